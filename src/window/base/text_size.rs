//! How large all text is drawn, and with it everything else that is measured in points.

use std::ops::RangeInclusive;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::action::Action;
use super::schedules::{ActionSystems, HandleActions};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(TextSize { wanted: 1.0, shown: 1.0 }).add_message::<SetTextSize>();
    app.add_systems(HandleActions, (set_text_size, zoom_panels).chain().in_set(ActionSystems::View));
}

const TEXT_SIZES: RangeInclusive<f32> = 0.8..=2.0;
/// In points. Text grows only while this much still fits, so its own control stays within reach.
const LEAST_ROOM: Vec2 = Vec2::new(720.0, 460.0);

/// As a factor of the usual size.
#[derive(Message, Clone, Copy)]
pub struct SetTextSize(pub f32);

impl Action for SetTextSize {}

#[derive(Resource)]
pub struct TextSize {
    pub wanted: f32,
    /// Less than what is wanted, while the window is too small for that.
    shown: f32,
}

/// How large one of egui's points is.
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

fn set_text_size(mut actions: MessageReader<SetTextSize>, mut size: ResMut<TextSize>) {
    for &SetTextSize(wanted) in actions.read() {
        // Unlike `clamp`, this turns a NaN from an edited file into the least size.
        size.wanted = wanted.max(*TEXT_SIZES.start()).min(*TEXT_SIZES.end());
    }
}

fn zoom_panels(mut size: ResMut<TextSize>, window: Single<&Window>, mut egui: EguiContexts) -> Result {
    let largest_that_fits = (window.size() / LEAST_ROOM).min_element().max(1.0);
    size.shown = size.wanted.min(largest_that_fits);
    egui.ctx_mut()?.set_zoom_factor(size.shown);
    Ok(())
}
