//! How large all text is drawn, and with it everything else that is measured in points.

use std::ops::RangeInclusive;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::actions::{ActionSystems, PlayerAction};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(TextSize { wanted: 1.0, shown: 1.0 })
        .add_systems(PreUpdate, (obey, zoom_panels).chain().in_set(ActionSystems::Apply));
}

const TEXT_SIZES: RangeInclusive<f32> = 0.8..=2.0;
/// In points. Text grows only while this much still fits, so its own control stays within reach.
const LEAST_ROOM: Vec2 = Vec2::new(720.0, 460.0);

#[derive(Resource)]
pub struct TextSize {
    pub wanted: f32,
    shown: f32,
}

#[derive(SystemParam)]
pub struct PointSize<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    text: Res<'w, TextSize>,
}

impl PointSize<'_, '_> {
    pub fn pixels(&self) -> f32 {
        self.window.scale_factor() * self.text.shown
    }

    /// In the window's logical pixels, which Bevy's cameras go by.
    pub fn logical(&self) -> f32 {
        self.text.shown
    }
}

fn obey(mut actions: MessageReader<PlayerAction>, mut size: ResMut<TextSize>) {
    for action in actions.read() {
        if let PlayerAction::SetTextSize(wanted) = *action {
            size.wanted = wanted.max(*TEXT_SIZES.start()).min(*TEXT_SIZES.end());
        }
    }
}

fn zoom_panels(mut size: ResMut<TextSize>, window: Single<&Window>, mut egui: EguiContexts) -> Result {
    size.shown = size.wanted.min((window.size() / LEAST_ROOM).min_element().max(1.0));
    egui.ctx_mut()?.set_zoom_factor(size.shown);
    Ok(())
}
