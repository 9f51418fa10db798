//! Finds out whether a window can be opened. Where none can, Bevy would only panic.

use std::panic::{self, AssertUnwindSafe};

use bevy::app::{App, PluginGroupBuilder};
use bevy::render::settings::RenderCreation;

use super::{IS_BROWSER, threads};
use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;

/// For scripts and tests on systems where a display can't be taken away.
const NO_WINDOW: &str = "MYRMEX_NO_WINDOW";
const NO_LIBRARY: &str = "a desktop library is missing (Debian and Ubuntu: \
    `apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`)";

/// Having no display is no error, as the game can go on in a terminal.
pub enum Found<T> {
    Display(T),
    /// Why there is none, as the start of a sentence.
    Nothing(String),
}

/// Calls `start_bevy` if there seems to be a display, and turns its panic into a plain message.
pub fn connect<T>(start_bevy: impl FnOnce() -> Result<T>) -> Result<Found<T>> {
    if IS_BROWSER {
        return start_bevy().map(Found::Display);
    }
    if variable(NO_WINDOW).is_some() {
        return Ok(Found::Nothing(format!("There is no display while {NO_WINDOW} is set")));
    }
    let needs_variable = cfg!(all(unix, not(target_os = "macos")));
    let has_variable = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(|name| variable(name).is_some());
    if needs_variable && !has_variable {
        return Ok(Found::Nothing(why_no_display()));
    }
    match without_panic(start_bevy) {
        Ok(started) => started.map(Found::Display),
        Err(cause) if cause.contains(".so") => Err(Error::failure(format!("{NO_LIBRARY}: {cause}"))),
        Err(cause) if cause.contains("event loop") => Ok(Found::Nothing(why_no_display())),
        Err(cause) => Err(Error::failure(format!("cannot open a window: {cause}"))),
    }
}

/// What Bevy is to draw with. `app` must have its `WinitPlugin`, which has connected to the display.
#[cfg_attr(target_family = "wasm", expect(unused_variables, reason = "a page has one choice"))]
pub fn renderer(app: &App) -> Result<RenderCreation> {
    cfg_select! {
        target_family = "wasm" => Ok(RenderCreation::default()),
        _ => super::graphics::find(app.world().resource::<bevy::winit::DisplayHandleWrapper>()),
    }
}

/// The game answers Ctrl-C itself, in [`interrupt`](super::interrupt), so that it can save first.
pub fn without_signal_handler(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    cfg_select! {
        target_family = "wasm" => plugins,
        _ => plugins.disable::<bevy::app::TerminalCtrlCHandlerPlugin>(),
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(|value| quoted(&value.to_string_lossy()))
}

/// Wayland is used whenever it is named, even if only X would answer.
fn why_no_display() -> String {
    let wayland = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().find_map(|name| Some((name, variable(name)?)));
    match (wayland, variable("DISPLAY")) {
        (Some((name, value)), Some(x)) => {
            format!("{name} names {value}, which doesn't answer (`unset {name}` to use the X display {x} instead)")
        }
        (Some((name, value)), None) => format!("{name} names {value}, which doesn't answer"),
        (None, Some(x)) => format!("DISPLAY names {x}, which doesn't answer or refuses this user"),
        (None, None) => "There is no display".to_owned(),
    }
}

/// Turns a panic into its message, and keeps it off the terminal.
fn without_panic<T>(attempt: impl FnOnce() -> T) -> std::result::Result<T, String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(attempt));
    panic::set_hook(hook);
    outcome.map_err(|payload| threads::panic_message(&*payload).to_owned())
}
