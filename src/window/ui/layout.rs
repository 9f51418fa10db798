//! Divides the window into the side panel, the bar, the legend and the map, and has each of them drawn.

use bevy::prelude::{Result, State, With, World};
use bevy_egui::egui::{Frame, LayerId, Margin, Panel, Ui, UiBuilder};
use bevy_egui::{EguiContext, PrimaryEguiContext};

pub use super::panel::run;
use super::side_games::SideGames;
use super::{bar, legend, over_map, pages, popups, side, theme};
use crate::platform::IS_BROWSER;
use crate::window::base::map_camera::{CameraMove, MapCamera};
use crate::window::base::screen::Screen;
use crate::window::desktop::clip::Clip;
use crate::window::desktop::screenshot::TakesMapAlone;

const SIDE_PANEL_WIDTH: f32 = 340.0;
const LEAST_SIDE_PANEL_WIDTH: f32 = 310.0;
const MOST_SIDE_PANEL_SHARE: f32 = 0.55;
const WIDEST_UPRIGHT: f32 = 1100.0;
/// In a tiny window, a part that would have less room than this is left out.
const LEAST_ROOM: f32 = 60.0;
const LEAST_ROOM_FOR_LEGEND: f32 = 120.0;

pub fn show(world: &mut World) -> Result {
    let screen = **world.resource::<State<Screen>>();
    let ui = &mut whole_window(world)?;
    theme::apply(ui);

    // The window is cleared to the panels' colour, which is far cheaper than filling them.
    let frame = Frame::new().inner_margin(Margin::symmetric(10, 6));
    side_panel(ui).frame(frame).show(ui, |ui| side::show(world, ui, screen));
    if ui.available_width() > LEAST_ROOM {
        Panel::bottom("transport").frame(frame).resizable(false).show(ui, |ui| bar::show(world, ui, screen));
    }
    let map_and_legend = ui.available_rect_before_wrap();
    if !screen.hides_match() && map_and_legend.size().min_elem() > LEAST_ROOM_FOR_LEGEND {
        let frame = frame.inner_margin(Margin::symmetric(10, 3));
        Panel::top("guide").frame(frame).resizable(false).show(ui, |ui| run(world, ui, legend::show));
    }

    let map_area = ui.available_rect_before_wrap();
    ui.set_clip_rect(map_area);
    if !screen.is_side_game() && world.resource::<MapCamera>().viewport() != map_area {
        world.write_message(CameraMove::Resize(map_area));
    }
    let is_captured = is_map_being_captured(world);
    if map_area.size().min_elem() > LEAST_ROOM {
        fill_map_area(world, ui, screen, is_captured);
    }

    ui.set_clip_rect(map_and_legend);
    popups::show(world, ui, is_captured);
    Ok(())
}

/// On a phone or tablet that is held upright, the panel lies under the map.
fn side_panel(ui: &Ui) -> Panel {
    let room = ui.available_size();
    let is_upright = room.y > room.x && (LEAST_SIDE_PANEL_WIDTH..WIDEST_UPRIGHT).contains(&room.x);
    if IS_BROWSER && is_upright {
        let heights = LEAST_ROOM..=room.y * MOST_SIDE_PANEL_SHARE;
        return Panel::bottom("panel under the map").resizable(true).default_size(room.y * 0.4).size_range(heights);
    }
    let widest = (room.x * MOST_SIDE_PANEL_SHARE).max(LEAST_SIDE_PANEL_WIDTH);
    Panel::right("side panel").default_size(SIDE_PANEL_WIDTH).size_range(LEAST_SIDE_PANEL_WIDTH..=widest)
}

fn whole_window(world: &mut World) -> Result<Ui> {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let context = contexts.single_mut(world)?.get_mut().clone();
    let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    Ok(Ui::new(context, "window".into(), builder))
}

/// Whether this frame's map goes into a picture or a GIF, so that nothing may cover it.
fn is_map_being_captured(world: &World) -> bool {
    world.resource::<TakesMapAlone>().0 || world.resource::<Clip>().progress().is_some()
}

fn fill_map_area(world: &mut World, ui: &mut Ui, screen: Screen, is_captured: bool) {
    match screen {
        Screen::Live | Screen::Replay | Screen::Editor => over_map::show(world, ui, is_captured),
        Screen::Comparison => run(world, ui, pages::comparison::show),
        Screen::Challenges => run(world, ui, pages::challenges::show),
        Screen::SideGame(game) => {
            let board = world.resource::<SideGames>().of(game).board;
            board(world, ui);
        }
    }
}
