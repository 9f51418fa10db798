//! Why a bot's program didn't start. The system's own error often points away from the cause.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::program::{PYTHON, Program};
use crate::basics::escape::{quoted, shell_word};

const SHELLS: [&str; 4] = ["sh", "bash", "dash", "zsh"];
/// For each ending of a file's name, the command that runs such a file.
const RUNNERS: [(&str, &str); 7] = [
    ("py", PYTHON),
    ("java", "java"),
    ("jar", "java -jar"),
    ("js", "node"),
    ("rb", "ruby"),
    ("lua", "lua"),
    ("sh", "sh"),
];

pub fn explain(program: &Program, cause: &io::Error) -> String {
    match locate(program.name()) {
        Some(file) => why_it_did_not_run(program, &file, cause),
        None => why_it_was_not_found(program, cause),
    }
}

fn why_it_did_not_run(program: &Program, file: &Path, cause: &io::Error) -> String {
    let name = program.name();
    let shown = quoted(name);
    if file.is_dir() {
        return format!("{shown} is a folder; name the program in it");
    }
    if cause.kind() == ErrorKind::PermissionDenied {
        let mut advice = format!("allow it with `chmod +x {}`", shell_word(name));
        if let Some(command) = with_runner(name) {
            advice += &format!(", or give `exec:{command}`");
        }
        return format!("permission to run {shown} is denied; {advice}");
    }
    if let Some(flaw) = script_flaw(program) {
        return flaw;
    }
    match interpreter(&first_line(file)) {
        Some(interpreter) => format!("the first line of {shown} asks for {}: {cause}", quoted(interpreter)),
        None => format!("{shown} is no program for this machine, nor a script that starts with `#!`: {cause}"),
    }
}

fn why_it_was_not_found(program: &Program, cause: &io::Error) -> String {
    let name = program.name();
    let shown = quoted(name);
    if Path::new(name).is_file() {
        let command = with_runner(name).unwrap_or_else(|| shell_word(&format!("./{name}")));
        return format!("{shown} is in this folder, but programs are looked for on the PATH; give `exec:{command}`");
    }
    if let Some(warning) = program.warning() {
        return format!("{shown} was not found; {warning}");
    }
    if locate(&format!("{name}3")).is_some() {
        return format!("{shown} is not on the PATH, but `{name}3` is");
    }
    if let Some((first_word, _)) = name.split_once(' ')
        && locate(first_word).is_some()
    {
        return format!("the quotes make all of {shown} the program's name; leave the inner ones out");
    }
    format!(
        "{shown}: {cause}. After `exec:` comes a program on the PATH or the path of an executable file, then its \
         arguments"
    )
}

/// What an editor has done to a script, which then fails in ways that don't mention it.
pub fn script_flaw(program: &Program) -> Option<String> {
    match program.words() {
        [shell, script, ..] if SHELLS.contains(&shell.as_str()) => flaw_of(script, Path::new(script)),
        _ => flaw_of(program.name(), &locate(program.name())?),
    }
}

fn flaw_of(name: &str, file: &Path) -> Option<String> {
    let shown = quoted(name);
    let line = first_line(file);
    let is_binary = line.contains('\0');
    if line.starts_with("\u{feff}#!") {
        Some(format!("{shown} has a byte-order mark before its `#!`; save it as plain UTF-8"))
    } else if line.ends_with("\r\n") && !is_binary {
        Some(format!("{shown} has Windows line endings (CRLF), which a script can't have; save it with LF"))
    } else {
        None
    }
}

/// Looks for a program where the system does.
fn locate(name: &str) -> Option<PathBuf> {
    if name.contains(std::path::is_separator) {
        let file = PathBuf::from(name);
        return file.exists().then_some(file);
    }
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|file| file.is_file())
}

fn with_runner(name: &str) -> Option<String> {
    let own_ending = Path::new(name).extension()?;
    let (_, runner) = RUNNERS.into_iter().find(|&(ending, _)| own_ending == ending)?;
    Some(format!("{runner} {}", shell_word(name)))
}

fn first_line(path: &Path) -> String {
    let mut line = Vec::new();
    // Opening a pipe would block. A file that can't be read has no flaw to find.
    if path.is_file()
        && let Ok(file) = File::open(path)
    {
        let _ = BufReader::new(file.take(256)).read_until(b'\n', &mut line);
    }
    String::from_utf8_lossy(&line).into_owned()
}

fn interpreter(first_line: &str) -> Option<&str> {
    first_line.strip_prefix("#!")?.split_whitespace().next()
}
