//! Takes the terminal over, runs the loop of frames and keys, and hands the terminal back.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::crossterm;
use ratatui::crossterm::event::{self, KeyEvent};

use super::colours::Colours;
use super::draw::draw;
use super::notices::Notices;
use super::view::View;
use crate::basics::error::{Error, Result};
use crate::platform::interrupt::OnInterrupt;
use crate::platform::{Instant, output};
use crate::play::session::Session;

const FRAME: Duration = Duration::from_millis(50);

pub fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// Returns when the player quits, with the terminal as it was. The match's warnings are added to `warnings`.
pub fn show(session: &mut Session, paused: bool, warnings: &mut Vec<String>) -> Result<()> {
    let _on_signal = OnInterrupt::new(|| {
        // The output is never unlocked, or another frame could be drawn over the shell before the process ends.
        std::mem::forget(io::stdout().lock());
        restore();
    });
    let mut notices = Notices::new(warnings);
    let shown = run_frames(session, paused, &mut notices);
    restore();
    let shown = shown.map_err(|cause| Error::failure(format!("the terminal can't be used: {cause}")));
    output::all_of([shown, notices.into_saving_outcome()])
}

fn restore() {
    // If the terminal has gone, there is nothing to restore.
    let _ = ratatui::try_restore().and_then(|()| crossterm::execute!(io::stdout(), crossterm::cursor::Show));
}

fn run_frames(session: &mut Session, paused: bool, notices: &mut Notices) -> io::Result<()> {
    // `try_init` also sees to it that the terminal is restored before a panic's message is printed.
    // The terminal is never dropped: if it had gone, ratatui would try to say so on it, and panic.
    let mut terminal = ManuallyDrop::new(ratatui::try_init()?);
    let mut view = View::new(session.game(), paused);
    let colours = Colours::of_this_terminal();
    let keys = read_keys();
    let mut frame_start = Instant::now();
    loop {
        let elapsed = frame_start.elapsed();
        frame_start = Instant::now();
        view.pace.play(elapsed, || session.advance(FRAME / 2));
        view.notice = notices.update(session);
        if !is_available() {
            return Err(io::Error::other("it has been closed"));
        }
        terminal.draw(|frame| draw(frame, session.game(), &mut view, colours))?;
        // The rest of the frame is spent waiting for keys.
        while let Ok(key) = keys.recv_timeout(FRAME.saturating_sub(frame_start.elapsed())) {
            let Some(key) = key? else { continue };
            if view.handle_key(key, session.game()).is_break() {
                return Ok(());
            }
        }
    }
}

/// Keys are read on a thread, because crossterm never returns from reading a terminal that has hung up.
fn read_keys() -> Receiver<io::Result<Option<KeyEvent>>> {
    let (sender, keys) = mpsc::channel();
    // The thread sends `None` when no key came, and so finds out when nobody listens any more.
    std::thread::spawn(move || while sender.send(next_key()).is_ok() {});
    keys
}

/// Waits for a key to be pressed, but no longer than a frame.
fn next_key() -> io::Result<Option<KeyEvent>> {
    if !event::poll(FRAME)? {
        return Ok(None);
    }
    Ok(event::read()?.as_key_event().filter(|key| !key.is_release()))
}
