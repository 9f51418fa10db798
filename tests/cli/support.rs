//! Runs the built program with no display, in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

/// A short match on a small map, with fights and hatchings in it.
pub const SMALL: &str = "--set map.width=64 --set map.height=64 --set match.seconds=15 --set colony.workers=20";

/// Shell for a well-behaved bot, whose script may redefine `turn` before it calls `play`.
const BOT_PRELUDE: &str = r#"
turn() { :; }
play() {
  read -r greeting; echo ready 1; tick=0
  while read -r word ants; do
    [ "$word" = tick ] || continue
    while [ "$ants" -gt 0 ]; do read -r senses; ants=$((ants - 1)); done
    tick=$((tick + 1)); turn; echo done
  done
}
"#;

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// For a command that needs no files.
pub fn myrmex(arguments: &str) -> Finished {
    Sandbox::new().run(arguments)
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of the folder `release` of `tests/fixtures`.
    pub fn with_fixtures(release: &str) -> Self {
        let sandbox = Self::new();
        copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(release), sandbox.0.path());
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes a shell script, and returns the option that seats it under the label `name`.
    #[cfg_attr(not(unix), expect(dead_code, reason = "the scripts need a Unix shell"))]
    pub fn bot(&self, name: &str, script: &str) -> String {
        self.write(&format!("{name}.sh"), format!("{BOT_PRELUDE}{script}\n"));
        format!("--brain '{name}=exec:sh {name}.sh'")
    }

    /// The arguments are split and unquoted as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_myrmex"));
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0).stdin(Stdio::null());
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(variable);
        }
        // These find their display without a variable.
        command.envs(cfg!(any(windows, target_os = "macos")).then_some(("MYRMEX_NO_WINDOW", "1")));
        command
    }

    pub fn run(&self, arguments: &str) -> Finished {
        Finished::of(&mut self.command(arguments))
    }

    /// For what only a shell can set up. In the script, `"$0"` is the program.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.envs(cfg!(target_os = "macos").then_some(("MYRMEX_NO_WINDOW", "1")));
        command.args(["-c", script, env!("CARGO_BIN_EXE_myrmex")]).current_dir(&self.0).stdin(Stdio::null());
        command
    }
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}

impl Finished {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// The standard output of a command that must have succeeded.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// Asserts exit status 2, no result, and a message with all of `mentions` in it.
    #[track_caller]
    pub fn assert_bad_input(&self, mentions: &[&str]) {
        assert_eq!((self.status, &*self.stdout), (Some(2), ""), "{self:?}");
        for words in mentions {
            assert!(self.stderr.contains(words), "`{words}` is missing from: {}", self.stderr);
        }
    }
}

/// The limit only keeps a broken build from hanging the suite.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120), "still waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
pub fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("{value} is not a count"))
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::write(to.join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

pub fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Every key of a release's JSON is still there with its value, but for the corrected results of
/// `docs/compatibility.md`, which keep only their type.
#[track_caller]
pub fn assert_holds_released(now: &Value, released: &Value) {
    const CORRECTED: [&str; 4] = ["win_rate_interval", "rating_interval", "share_interval", "too_close_to_call"];
    match released {
        Value::Object(fields) => {
            for (key, value) in fields {
                if CORRECTED.contains(&&**key) {
                    assert_eq!(std::mem::discriminant(&now[key]), std::mem::discriminant(value), "{key}");
                } else if key == "fuel" {
                    // Ants used to pay for code that they didn't run. No bot may pay more than it did.
                    assert_eq!(now[key]["decisions"], value["decisions"]);
                    assert!(["total", "most"].iter().all(|part| number(&now[key][part]) <= number(&value[part])));
                } else if key == "mean_score_interval" {
                    // The first release approximated Student's quantile.
                    let [low, high, low_now] = [&value[0], &value[1], &now[key][0]].map(|end| end.as_f64().unwrap());
                    assert!((low - low_now).abs() <= (high - low) / 1000.0, "{key}: {now}");
                } else {
                    assert_holds_released(&now[key], value);
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(list(now).len(), items.len());
            list(now).iter().zip(items).for_each(|(now, released)| assert_holds_released(now, released));
        }
        _ => assert_eq!(now, released),
    }
}
