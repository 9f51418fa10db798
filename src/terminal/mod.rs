//! A live match in the terminal.

mod draw;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event, KeyEventKind};
use ratatui::{DefaultTerminal, crossterm};

use crate::error::{Error, Result};
use crate::interrupt::OnInterrupt;
use crate::session::Session;
use view::View;

const FRAME: Duration = Duration::from_millis(50);

pub fn is_available() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb")
}

/// Returns when the player quits, with the terminal as it was.
pub fn show(session: &mut Session, paused: bool) -> Result<()> {
    let _on_signal = OnInterrupt::new(|| {
        // Never unlocked, or another frame could be drawn over the shell before the process ends.
        std::mem::forget(io::stdout().lock());
        restore();
    });
    // This also restores the terminal before a panic's message is printed.
    let shown = ratatui::try_init().and_then(|mut terminal| watch(&mut terminal, session, paused));
    restore();
    shown.map_err(|cause| Error::failure(format!("the terminal can't be used: {cause}")))
}

fn restore() {
    // If the terminal has gone, there is nothing to restore.
    let _ = ratatui::try_restore().and_then(|()| crossterm::execute!(io::stdout(), crossterm::cursor::Show));
}

fn watch(terminal: &mut DefaultTerminal, session: &mut Session, paused: bool) -> io::Result<()> {
    let (mut view, colours) = (View::new(session.game(), paused), draw::Colours::of_this_terminal());
    let mut last_frame = Instant::now();
    loop {
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        view.pace.play(elapsed, || session.advance(FRAME / 2));
        terminal.draw(|frame| draw::draw(frame, session.game(), &mut view, colours))?;
        while event::poll(FRAME.saturating_sub(last_frame.elapsed()))? {
            if let Event::Key(key) = event::read()?
                && key.kind != KeyEventKind::Release
                && view.obey(key, session.game()).is_break()
            {
                return Ok(());
            }
        }
    }
}
