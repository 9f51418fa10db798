//! Bevy as it is set up for a real window. Tests run the game's plugins without this.

use bevy::app::PanicHandlerPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::winit::WinitPlugin;

use crate::basics::error::Result;
use crate::platform::IS_BROWSER;
use crate::platform::display::{self, Found};

/// Bevy, connected to a display and a graphics driver that are known to work.
pub struct Display {
    app: App,
}

impl Display {
    pub fn find() -> Result<Found<Self>> {
        display::connect(|| Ok(Self { app: new_app()? }))
    }

    pub(super) fn into_app(mut self, size: Option<Vec2>) -> App {
        let world = self.app.world_mut();
        if let Some(size) = size
            && !IS_BROWSER
            && let Ok(mut window) = world.query::<&mut Window>().single_mut(world)
        {
            window.resolution.set(size.x, size.y);
        }
        self.app
    }
}

fn new_app() -> Result<App> {
    // The display comes first, as the choice of a graphics device depends on it.
    let mut app = App::new();
    app.add_plugins(WinitPlugin::default());
    let render_creation = display::renderer(&app)?;

    let window =
        Window { title: "Myrmex".into(), name: Some("myrmex".into()), resolution: (1280, 720).into(), ..default() };
    #[cfg(target_family = "wasm")]
    let window = Window { canvas: Some(crate::platform::page::CANVAS.into()), fit_canvas_to_parent: true, ..window };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        // A desktop with no portal is no error: paths are typed instead, and the title bar keeps its usual colours.
        .set(LogPlugin { level: Level::ERROR, filter: "rfd=off,sctk_adwaita=off".into(), ..default() })
        // Otherwise the ground would vanish for a moment when a zoom first needs another shader.
        .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        .disable::<PanicHandlerPlugin>();
    app.add_plugins(display::without_signal_handler(plugins));
    Ok(app)
}
