//! Finds out whether a window can be opened, which Bevy would answer with a panic.

use std::panic::{self, AssertUnwindSafe};

use bevy::prelude::{App, Vec2, Window};

use super::app;
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::jobs;

/// For scripts and tests on systems where a display can't be taken away.
const NO_WINDOW: &str = "MYRMEX_NO_WINDOW";
const NO_DRIVER: &str = if cfg!(any(windows, target_os = "macos")) {
    "no graphics driver for DirectX 12, Vulkan or Metal was found, and OpenGL alone won't do. `myrmex --terminal` and \
     `myrmex run` need none"
} else {
    "no graphics driver for Vulkan was found, and OpenGL alone won't do. Install your card's Vulkan driver or, if it \
     has none, Mesa's software one (Debian and Ubuntu: `apt install mesa-vulkan-drivers libvulkan1`; Fedora: `dnf \
     install mesa-vulkan-drivers`). `myrmex --terminal` and `myrmex run` need none"
};
const NO_LIBRARY: &str = "a desktop library is missing (Debian and Ubuntu: \
    `apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`)";

/// A display and a graphics driver that are known to work.
pub struct Display(App);

impl Display {
    /// The inner error says why there is no display to use, as the start of a sentence.
    pub fn find() -> Result<std::result::Result<Self, String>> {
        if variable(NO_WINDOW).is_some() {
            return Ok(Err(format!("There is no display while {NO_WINDOW} is set")));
        }
        let needs_variable = cfg!(all(unix, not(target_os = "macos")));
        if needs_variable && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].map(variable) == [None, None, None] {
            return Ok(Err(why_no_display()));
        }
        // A process may connect to the display only once, so with a driver Bevy must be the one to try.
        let attempt = if has_driver() {
            without_panic(|| Ok(Ok(Self(app::new()))))
        } else {
            without_panic(|| match winit::event_loop::EventLoop::new() {
                Ok(_) => Err(Error::failure(NO_DRIVER)),
                Err(_) => Ok(Err(why_no_display())),
            })
        };
        attempt.unwrap_or_else(|cause| match cause {
            _ if cause.contains(".so") => Err(Error::failure(format!("{NO_LIBRARY}: {cause}"))),
            _ if cause.contains("event loop") => Ok(Err(why_no_display())),
            _ => Err(Error::failure(format!("cannot open a window: {cause}"))),
        })
    }

    pub(super) fn into_app(mut self, size: Option<Vec2>) -> App {
        let world = self.0.world_mut();
        if let Some((size, mut window)) = size.zip(world.query::<&mut Window>().iter_mut(world).next()) {
            window.resolution.set(size.x, size.y);
        }
        self.0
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

fn has_driver() -> bool {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    !bevy::tasks::block_on(instance.enumerate_adapters(wgpu::Backends::all())).is_empty()
}

/// Turns a panic into its message, and keeps it off the terminal.
fn without_panic<T>(attempt: impl FnOnce() -> T) -> std::result::Result<T, String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(attempt));
    panic::set_hook(hook);
    outcome.map_err(|payload| jobs::panic_message(&*payload).to_owned())
}
