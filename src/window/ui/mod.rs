//! The keys, the pointer and everything that egui draws. A panel is a system that is handed a `Ui`,
//! borrows only what it shows, and answers with [`Action`](super::base::action::Action)s.
//!
//! [`layout`] divides the window, and each folder fills one part of it.
//!
//! | Folder | Draws |
//! |---|---|
//! | [`side`] | The panel on the right |
//! | [`tabs`] | The tabs in that panel |
//! | [`bar`] | The bar under the map |
//! | [`over_map`] | The labels and cards that lie on the map |
//! | [`pages`] | What takes the map's place on other screens |
//! | [`popups`] | What lies over everything else |
//! | [`common`] | Pieces that several of those folders use |

mod bar;
pub mod binding;
mod common;
mod keyboard;
mod keys;
pub mod layout;
mod legend;
pub mod map_input;
mod over_map;
mod pages;
mod panel;
mod popups;
pub mod probe;
mod side;
pub mod side_games;
mod tabs;
pub mod theme;
pub mod widgets;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraOutputMode;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_egui::{
    EguiGlobalSettings, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext, egui,
};

use super::scene::camera::NO_POST_PROCESSING;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin { bindless_mode_array_size: None }, keyboard::plugin, probe::plugin));
    app.init_resource::<side_games::SideGames>();
    app.insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() });
    // egui adds a letter to its font's image on first use. Without this order, the renderer hears of it a frame late.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_systems(Startup, spawn_camera);
    app.add_systems(PreUpdate, drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput));
    app.add_systems(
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

/// bevy_egui reports the modifier keys on every frame, and egui answers any input by asking for another frame.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| {
        let egui::Event::ModifiersChanged(now) = *event else { return true };
        let has_changed = now != *held;
        *held = now;
        has_changed
    });
}
