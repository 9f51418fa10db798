//! The keys, the pointer and everything that egui draws. A panel is a system that is handed a `Ui`,
//! borrows only what it shows, and answers with [`Action`](super::base::action::Action)s.

mod axes;
pub mod bindings;
mod challenge_list;
mod challenge_progress;
mod clip;
mod command;
mod compare_tab;
mod comparison_sheet;
mod editing;
mod end_screen;
mod footer;
mod guides;
mod heap;
mod inspector;
mod keyboard;
mod labels;
mod layers;
pub mod layout;
mod line_up;
pub mod map_input;
mod menus;
mod minimap;
mod past_controls;
mod play;
mod plots;
mod popups;
pub mod probe;
mod queen;
mod queen_labels;
mod road_labels;
mod runs;
pub mod side_games;
mod standings;
mod story;
pub mod theme;
mod timeline;
mod transport;
mod tuning;
pub mod widgets;

use bevy::camera::CameraOutputMode;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_egui::{
    EguiGlobalSettings, EguiInput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

use super::scene::camera::NO_POST_PROCESSING;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin { bindless_mode_array_size: None }, keyboard::plugin, probe::plugin))
        .init_resource::<side_games::SideGames>()
        .insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() })
        .add_systems(Startup, spawn_camera)
        .add_systems(PreUpdate, drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput))
        .add_systems(
            EguiPrimaryContextPass,
            (layout::show, probe::read_texts.run_if(resource_exists::<probe::Probe>)).chain(),
        );
}

fn spawn_camera(mut commands: Commands) {
    // Bevy would blend a second camera into the window, though its picture already holds the first's.
    let blend_state = Some(bevy::render::render_resource::BlendState::REPLACE);
    let output_mode = CameraOutputMode::Write { blend_state, clear_color: ClearColorConfig::Default };
    let camera = Camera { order: 1, clear_color: ClearColorConfig::None, output_mode, ..default() };
    commands.spawn((
        Name::new("Panel camera"),
        PrimaryEguiContext,
        Camera2d,
        camera,
        RenderLayers::none(),
        NO_POST_PROCESSING,
    ));
}

/// bevy_egui reports them on every frame, and egui answers any input by asking for another frame.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
        _ => true,
    });
}
