"""Prints the licences of every crate in the game, for the targets given as arguments.

Most of these licences ask that their text and their copyright lines go with each copy of a program.
"""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

NOTICE_NAMES = ("licen", "copying", "copyright", "notice", "unlicense")
RULE = "=" * 100


@dataclass
class Crate:
    name: str
    version: str
    licence: str
    authors: list[str]
    repository: str
    folder: Path

    def notices(self) -> list[str]:
        """The texts that came with the crate, at its top or with code that it has taken in."""
        files = (file for file in sorted(self.folder.rglob("*")) if file.is_file() and file.suffix != ".rs")
        wanted = (file for file in files if file.name.lower().startswith(NOTICE_NAMES))
        return [file.read_text(encoding="utf-8", errors="replace").strip() for file in wanted]


def cargo(*words: str) -> str:
    command = ["cargo", *words, "--locked", "--features", "sound"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def crates_in(targets: list[str]) -> list[Crate]:
    used = set()
    for target in targets:
        tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
        used |= {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [
        Crate(
            name=package["name"],
            version=package["version"],
            licence=package["license"] or "see its own text",
            authors=package["authors"],
            repository=package["repository"] or "",
            folder=Path(package["manifest_path"]).parent,
        )
        for package in json.loads(cargo("metadata", "--format-version", "1"))["packages"]
        if package["source"] and (package["name"], f"v{package['version']}") in used
    ]


def main() -> None:
    crates = crates_in(sys.argv[1:])
    lines = [
        "Myrmex is built with these Rust crates, whose source is published on crates.io and in their repositories.",
        "",
    ]
    holders_by_text: dict[str, list[str]] = {}
    for crate in crates:
        lines.append(f"{crate.name} {crate.version}: {crate.licence}. {crate.repository}".rstrip())
        texts = crate.notices()
        if not texts:
            authors = ", ".join(crate.authors) or f"the authors of {crate.name}"
            lines.append(f"    Copyright {authors}. It comes with no text of its own; that of its licence is below.")
        for text in dict.fromkeys(texts):
            holders_by_text.setdefault(text, []).append(f"{crate.name} {crate.version}")
    for text, holders in holders_by_text.items():
        lines += ["", RULE, "From " + ", ".join(holders), RULE, "", text]
    sys.stdout.buffer.write(("\n".join(lines) + "\n").encode())


if __name__ == "__main__":
    main()
