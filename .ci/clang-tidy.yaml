Checks: "clang-analyzer-*,bugprone-*,-bugprone-easily-swappable-parameters,-bugprone-narrowing-conversions,readability-braces-around-statements"
WarningsAsErrors: "*"
HeaderFilterRegex: ".*"
