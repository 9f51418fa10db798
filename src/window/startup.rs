//! Finds out whether a window can be opened, which Bevy would answer with a panic.

use std::panic::{self, AssertUnwindSafe};

use bevy::app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;

use crate::error::{Error, Result};

const NO_DRIVER: &str = "no graphics driver was found. Install your card's Vulkan driver, or Mesa's software one \
    (Debian and Ubuntu: `apt install mesa-vulkan-drivers libvulkan1`; Fedora: `dnf install mesa-vulkan-drivers`). \
    `myrmex run` needs none";
const NO_LIBRARY: &str = "a desktop library is missing (Debian and Ubuntu: \
    `apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`)";

/// A display and a graphics driver that are known to work.
pub struct Screen(App);

impl Screen {
    /// `None` if there is no display.
    pub fn find() -> Result<Option<Self>> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let needs_variable = cfg!(all(unix, not(target_os = "macos")));
        if needs_variable && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
            return Ok(None);
        }
        // A process may connect to the display only once, so with a driver Bevy must be the one to try.
        let attempt = if has_driver() {
            without_panic(|| Ok(Some(Self(new_app()))))
        } else {
            without_panic(|| match winit::event_loop::EventLoop::new() {
                Ok(_) => Err(Error::failure(NO_DRIVER)),
                Err(_) => Ok(None),
            })
        };
        attempt.unwrap_or_else(|cause| match cause {
            _ if cause.contains(".so") => Err(Error::failure(format!("{NO_LIBRARY}: {cause}"))),
            _ if cause.contains("event loop") => Ok(None),
            _ => Err(Error::failure(format!("cannot open a window: {cause}"))),
        })
    }

    pub(super) fn into_app(self) -> App {
        self.0
    }
}

fn new_app() -> App {
    let window =
        Window { title: "Myrmex".into(), name: Some("myrmex".into()), resolution: (1280, 720).into(), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        // A desktop with no file dialog is no error: the path is typed instead.
        .set(LogPlugin { level: Level::ERROR, filter: "rfd=off".into(), ..default() })
        // Or the ground would vanish for a moment when a zoom first needs another shader.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PanicHandlerPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    app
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
    outcome.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("unknown cause").to_owned()
    })
}
