//! Why a bot's program didn't start. The system's own error often points away from the cause.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::program::{PYTHON, Program};
use crate::basics::escape::{quoted, shell_word};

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
    let name = &program.words()[0];
    let shown = quoted(name);
    match locate(name) {
        Some(file) if file.is_dir() => format!("{shown} is a folder; name the program in it"),
        Some(_) if cause.kind() == ErrorKind::PermissionDenied => {
            let otherwise = with_runner(name).map_or_else(String::new, |command| format!(", or give `exec:{command}`"));
            format!("permission to run {shown} is denied; allow it with `chmod +x {}`{otherwise}", shell_word(name))
        }
        Some(file) => script_flaw(program).unwrap_or_else(|| match interpreter(&first_line(&file)) {
            Some(interpreter) => format!("the first line of {shown} asks for {}: {cause}", quoted(interpreter)),
            None => format!("{shown} is no program for this machine, nor a script that starts with `#!`: {cause}"),
        }),
        None if Path::new(name).is_file() => {
            let command = with_runner(name).unwrap_or_else(|| shell_word(&format!("./{name}")));
            format!("{shown} is in this folder, but programs are looked for on the PATH; give `exec:{command}`")
        }
        None if let Some(warning) = program.warning() => format!("{shown} was not found; {warning}"),
        None if locate(&format!("{name}3")).is_some() => format!("{shown} is not on the PATH, but `{name}3` is"),
        None if name.split_once(' ').is_some_and(|(first, _)| locate(first).is_some()) => {
            format!("the quotes make all of {shown} the program's name; leave the inner ones out")
        }
        None => format!(
            "{shown}: {cause}. After `exec:` comes a program on the PATH or the path of an executable file, then its \
             arguments"
        ),
    }
}

/// What an editor has done to a script, which then fails in ways that don't mention it.
pub fn script_flaw(program: &Program) -> Option<String> {
    let (name, script) = match program.words() {
        [shell, script, ..] if ["sh", "bash", "dash", "zsh"].contains(&&**shell) => (script, script.into()),
        [name, ..] => (name, locate(name)?),
        [] => return None,
    };
    let (line, shown) = (first_line(&script), quoted(name));
    if line.starts_with("\u{feff}#!") {
        Some(format!("{shown} has a byte-order mark before its `#!`; save it as plain UTF-8"))
    } else {
        (line.ends_with("\r\n") && !line.contains('\0'))
            .then(|| format!("{shown} has Windows line endings (CRLF), which a script can't have; save it with LF"))
    }
}

/// Where the system looks for it.
fn locate(name: &str) -> Option<PathBuf> {
    if name.contains(std::path::is_separator) {
        return Some(PathBuf::from(name)).filter(|file| file.exists());
    }
    std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(name)).find(|file| file.is_file())
}

fn with_runner(name: &str) -> Option<String> {
    let (_, runner) = RUNNERS.into_iter().find(|(ending, _)| Path::new(name).extension() == Some(ending.as_ref()))?;
    Some(format!("{runner} {}", shell_word(name)))
}

fn first_line(file: &Path) -> String {
    let mut line = Vec::new();
    // One that can't be read has no flaw to find, and opening a pipe would block.
    if let Some(Ok(file)) = file.is_file().then(|| File::open(file)) {
        let _ = BufReader::new(file.take(256)).read_until(b'\n', &mut line);
    }
    String::from_utf8_lossy(&line).into_owned()
}

fn interpreter(first_line: &str) -> Option<&str> {
    first_line.strip_prefix("#!")?.split_whitespace().next()
}
