//! The line of a bot's standard error that says best why it ended: the exception, not its stack.

/// How runtimes begin the lines that they print after the cause.
const TRAILERS: [&str; 15] = [
    "at ",
    "}",
    "^",
    "note: ",
    "stack backtrace:",
    "stack traceback:",
    "Stack trace:",
    "#",
    "Node.js v",
    "goroutine ",
    "created by ",
    "[signal ",
    "exit status ",
    "Aborted",
    "Execution halted",
];

#[derive(Default)]
pub struct LastWords {
    line: String,
    /// A compiler's first error explains all that it prints afterwards.
    first_compile_error: Option<String>,
    in_go_stack: bool,
}

impl LastWords {
    pub fn read(&mut self, line: &str) {
        if line.starts_with("goroutine ") && line.ends_with("]:") {
            self.in_go_stack = true;
        }
        if self.first_compile_error.is_none() && is_compile_error(line) {
            self.first_compile_error = Some(line.to_owned());
        }
        if line.trim().is_empty() {
            return;
        }
        // Even a line of a stack is better than no last words at all.
        if self.line.is_empty() || !self.follows_the_cause(line) {
            line.trim().clone_into(&mut self.line);
        }
    }

    fn follows_the_cause(&self, line: &str) -> bool {
        // Indented lines are a stack's frames, except that C++ indents the cause itself.
        let is_frame = line.starts_with(char::is_whitespace) && !line.trim_start().starts_with("what():");
        self.in_go_stack || is_frame || TRAILERS.iter().any(|start| line.starts_with(start))
    }

    /// The cause is empty if the bot has written nothing.
    pub fn cause(&self) -> &str {
        self.first_compile_error.as_ref().unwrap_or(&self.line)
    }
}

fn is_compile_error(line: &str) -> bool {
    let is_from_java = line.contains(".java:") && line.contains(": error: ");
    let is_from_rust = line.starts_with("error[E");
    is_from_java || is_from_rust
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_picked_from_each_usual_runtimes_report() {
        // The line to pick is marked with `>`.
        for report in [
            "Traceback (most recent call last):\n  File \"bot.py\", line 3\n    rules['x']\n>KeyError: 'x'",
            ">Exception in thread \"main\" java.lang.NullPointerException\n\tat Bot.main(Bot.java:1)",
            "Exception in thread \"main\" Wrapped\n\tat A.b(A.java:1)\n>Caused by: java.io.IOException\n\t... 3 more",
            ">Bot.java:1: error: ';' expected\nclass Bot { int a }\n    ^\n1 error\nerror: compilation failed",
            "/bot.js:1\nx.y\n^\n\n>ReferenceError: x is not defined\n    at /bot.js:1:1 {\n  code: 1\n}\n\nNode.js v20.1.0",
            "thread 'main' panicked at main.rs:2:5:\n>index out of bounds\nnote: run with `RUST_BACKTRACE=1`",
            ">panic: no ants\n\ngoroutine 1 [running]:\nmain.main()\n\t/bot.go:4 +0x1d\nexit status 2",
            "terminate called after throwing an instance of 'std::out_of_range'\n>  what():  map::at\nAborted",
            ">bot.rb:1:in `main': no ants (RuntimeError)\n\tfrom bot.rb:2:in `<main>'",
            ">lua: bot.lua:1: no ants\nstack traceback:\n\t[C]: in ?",
            ">Unhandled exception. System.Exception: no ants\n   at Bot.Main()",
            ">my own last words\n",
        ] {
            let mut words = LastWords::default();
            words.read("earlier chatter");
            for line in report.lines() {
                words.read(line.trim_start_matches('>'));
            }
            assert_eq!(Some(words.cause()), report.lines().find_map(|line| Some(line.strip_prefix('>')?.trim())));
        }
    }
}
