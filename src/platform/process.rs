//! Starts a bot's process, and ends it together with all its children.

use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::interrupt::OnInterrupt;
use crate::basics::error::{Error, Result};
use crate::basics::sync::lock;

/// Every process that descends from a bot inherits this variable.
const TAG: &str = "MYRMEX_BOT";

/// This script leads the bot's process group and waits for its input to close, which happens however we end, even by
/// SIGKILL. Then it kills the processes that have left the group, if there is a /proc to find them in, and the group.
#[cfg(unix)]
const WATCHDOG: &str = r#"trap '' HUP INT TERM TSTP TTIN TTOU
read -r line
for round in 1 2; do
  for file in $(grep -ls "$1" /proc/[0-9]*/environ); do pid=${file#/proc/}; kill -s KILL "${pid%/*}"; done
done
kill -s KILL 0"#;

pub struct Pipes {
    pub input: ChildStdin,
    pub output: ChildStdout,
    pub errors: ChildStderr,
}

impl Pipes {
    fn take_from(bot: &mut dyn ChildWrapper) -> Option<Self> {
        Some(Self { input: bot.stdin().take()?, output: bot.stdout().take()?, errors: bot.stderr().take()? })
    }
}

#[derive(Clone)]
pub struct Process {
    tree: Arc<Mutex<ProcessTree>>,
    _on_interrupt: Arc<OnInterrupt>,
}

struct ProcessTree {
    bot: Box<dyn ChildWrapper>,
    watchdog: Option<Child>,
}

impl ProcessTree {
    fn stop(&mut self) {
        // An error only means that the bot is gone already.
        let _ = self.bot.start_kill();
        if let Some(watchdog) = self.watchdog.take() {
            release(watchdog);
        }
        let _ = self.bot.wait();
    }
}

/// Lets the watchdog do its work, and waits for it. An error only means that it is gone already.
fn release(mut watchdog: Child) {
    // The watchdog is suspended whenever the bot's whole group is, and would then be waited for in vain.
    #[cfg(unix)]
    let _ = nix::sys::signal::kill(nix::unistd::Pid::from_raw(watchdog.id() as i32), nix::sys::signal::SIGCONT);
    // Waiting for a child first closes its input.
    let _ = watchdog.wait();
}

impl Process {
    /// `words` are the program and its arguments. `explain` words the error if the system won't start it.
    pub fn start(words: &[String], explain: impl FnOnce(std::io::Error) -> Error) -> Result<(Self, Pipes)> {
        // macOS marks a new pipe as private only after making it, and a bot that starts in between would inherit it.
        static STARTING: Mutex<()> = Mutex::new(());
        let _alone = lock(&STARTING);
        let tag = format!("{:016x}", rand::random::<u64>());
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env(TAG, &tag).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let watchdog = watch_over(&mut command, &tag)?;
        let mut bot = match in_job(command).spawn() {
            Ok(bot) => bot,
            Err(cause) => {
                if let Some(watchdog) = watchdog {
                    release(watchdog);
                }
                return Err(explain(cause));
            }
        };
        let pipes = Pipes::take_from(&mut *bot).expect("all three streams were piped");
        let tree = Arc::new(Mutex::new(ProcessTree { bot, watchdog }));
        let tree_to_stop = tree.clone();
        let on_interrupt = OnInterrupt::new(move || lock(&tree_to_stop).stop());
        Ok((Self { tree, _on_interrupt: Arc::new(on_interrupt) }, pipes))
    }

    pub fn exit_status(&self) -> Option<ExitStatus> {
        lock(&self.tree).bot.try_wait().ok().flatten()
    }

    pub fn stop(&self) {
        lock(&self.tree).stop();
    }
}

/// Windows has no process groups, but ends all the processes of a job together.
fn in_job(command: Command) -> CommandWrap {
    #[cfg_attr(not(windows), expect(unused_mut, reason = "elsewhere the watchdog does this"))]
    let mut command = CommandWrap::from(command);
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject).wrap(super::windows::NoConsoleWindow);
    command
}

/// Starts a watchdog, and has `bot` join its process group.
#[cfg(unix)]
fn watch_over(bot: &mut Command, tag: &str) -> Result<Option<Child>> {
    use std::os::unix::process::CommandExt;

    let watchdog = Command::new("/bin/sh")
        .args(["-c", WATCHDOG, "myrmex-watchdog", &format!("{TAG}={tag}")])
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|cause| Error::failure(format!("cannot start /bin/sh to watch over a bot: {cause}")))?;
    bot.process_group(watchdog.id() as i32);
    Ok(Some(watchdog))
}

/// Windows itself does the watchdog's work.
#[cfg(windows)]
fn watch_over(_: &mut Command, _: &str) -> Result<Option<Child>> {
    static IS_WATCHED: std::sync::OnceLock<std::io::Result<()>> = std::sync::OnceLock::new();
    match IS_WATCHED.get_or_init(super::windows::end_children_with_the_game) {
        Ok(()) => Ok(None),
        Err(cause) => Err(Error::failure(format!("cannot have Windows watch over a bot: {cause}"))),
    }
}

#[cfg(not(any(unix, windows)))]
fn watch_over(_: &mut Command, _: &str) -> Result<Option<Child>> {
    Ok(None)
}
