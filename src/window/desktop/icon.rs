//! The icon in the window's title bar and on the task bar. Wayland and macOS take none from a program.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use resvg::{tiny_skia, usvg};
use winit::window::Icon;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, set_icon.run_if(on_message::<WindowCreated>));
}

const PIXELS: u32 = 64;

/// The windows can be reached only from the main thread.
fn set_icon(_: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|open| {
        for window in open.windows.values() {
            window.set_window_icon(icon());
        }
    });
}

fn icon() -> Option<Icon> {
    let svg = include_str!("../../../assets/icon.svg");
    let source = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).expect("the icon is valid SVG");
    let scale = PIXELS as f32 / source.size().width();
    let mut pixmap = tiny_skia::Pixmap::new(PIXELS, PIXELS)?;
    resvg::render(&source, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Icon::from_rgba(pixmap.take_demultiplied(), PIXELS, PIXELS).ok()
}
