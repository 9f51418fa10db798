//! A live match in the terminal.

mod draw;
mod pace;
#[cfg(test)]
mod tests;
mod view;

use crate::platform::Instant;
use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::crossterm::event::{self, KeyEvent};
use ratatui::{DefaultTerminal, crossterm};

use crate::basics::error::{Error, Result};
use crate::platform::interrupt::OnInterrupt;
use crate::platform::output;
use crate::play::session::Session;
use view::View;

const FRAME: Duration = Duration::from_millis(50);
const NOTICE_TICKS: u32 = 200;

pub fn is_available() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb")
}

/// Returns when the player quits, with the terminal as it was. `warnings` gets those that were shown.
pub fn show(session: &mut Session, paused: bool, warnings: &mut Vec<String>) -> Result<()> {
    let _on_signal = OnInterrupt::new(|| {
        // Never unlocked, or another frame could be drawn over the shell before the process ends.
        std::mem::forget(io::stdout().lock());
        restore();
    });
    // This also restores the terminal before a panic's message is printed.
    // Never dropped: ratatui would report a terminal that has gone on that terminal, and panic.
    let terminal = ratatui::try_init().map(ManuallyDrop::new);
    let (mut saved, mut last_warned) = (Ok(()), 0);
    let shown = terminal.and_then(|mut terminal| {
        watch(&mut terminal, session, paused, |session| {
            if session.game().is_over() && saved.is_ok() {
                saved = session.save_recording();
            }
            for warning in session.take_warnings() {
                warnings.push(warning);
                last_warned = session.game().tick();
            }
            let is_recent = session.game().tick() < last_warned + NOTICE_TICKS;
            saved.as_ref().err().map(Error::to_string).or_else(|| warnings.last().filter(|_| is_recent).cloned())
        })
    });
    restore();
    output::all_of([shown.map_err(|cause| Error::failure(format!("the terminal can't be used: {cause}"))), saved])
}

fn restore() {
    // If the terminal has gone, there is nothing to restore.
    let _ = ratatui::try_restore().and_then(|()| crossterm::execute!(io::stdout(), crossterm::cursor::Show));
}

/// `each_frame` returns the notice to show, if any.
fn watch(
    terminal: &mut DefaultTerminal,
    session: &mut Session,
    paused: bool,
    mut each_frame: impl FnMut(&mut Session) -> Option<String>,
) -> io::Result<()> {
    let (mut view, colours) = (View::new(session.game(), paused), draw::Colours::of_this_terminal());
    let (mut last_frame, keys) = (Instant::now(), read_keys());
    loop {
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        view.pace.play(elapsed, || session.advance(FRAME / 2));
        let waiting = session.awaited().and_then(|wait| wait.remark(session.game()));
        view.notice = each_frame(session).or(waiting);
        if !is_available() {
            return Err(io::Error::other("it has been closed"));
        }
        terminal.draw(|frame| draw::draw(frame, session.game(), &mut view, colours))?;
        while let Ok(key) = keys.recv_timeout(FRAME.saturating_sub(last_frame.elapsed())) {
            if key?.is_some_and(|key| view.obey(key, session.game()).is_break()) {
                return Ok(());
            }
        }
    }
}

/// On a thread, because crossterm never returns from reading a terminal that has hung up.
fn read_keys() -> Receiver<io::Result<Option<KeyEvent>>> {
    let (sender, keys) = mpsc::channel();
    let next =
        || Ok(if event::poll(FRAME)? { event::read()?.as_key_event().filter(|key| !key.is_release()) } else { None });
    std::thread::spawn(move || while sender.send(next()).is_ok() {});
    keys
}
