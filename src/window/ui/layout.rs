//! Which panels each screen has, and where.

use bevy::prelude::{InMut, IntoSystem, Result, State, With, World};
use bevy_egui::egui::{self, Frame, Margin, Panel, ScrollArea, Ui};
use bevy_egui::{EguiContext, PrimaryEguiContext};
use strum::VariantArray;

use super::side_games::SideGames;
use super::{
    challenge_list, challenge_progress, clip, command, compare_tab, comparison_sheet, editing, end_screen, footer,
    guides, inspector, labels, layers, map_input, minimap, past_controls, play, popups, queen_labels, road_labels,
    standings, story, theme, timeline, transport, tuning, widgets,
};
use crate::window::base::map_camera::{CameraMove, MapCamera};
use crate::window::base::screen::Screen;
use crate::window::controls::panels::PanelAction;
use crate::window::controls::panels::PanelState;
use crate::window::controls::panels::Tab;
use crate::window::desktop::clip::Clip;
use crate::window::desktop::screenshot::TakesMapAlone;

const PANEL_WIDTH: f32 = 340.0;
const LEAST_PANEL_WIDTH: f32 = 310.0;

pub fn show(world: &mut World) -> Result {
    let context =
        world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>().single_mut(world)?.get_mut().clone();
    let whole_window = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let (ui, screen) = (&mut Ui::new(context, "window".into(), whole_window), **world.resource::<State<Screen>>());
    theme::apply(ui);
    // The window is cleared to the panels' colour, which is far cheaper than filling them.
    let frame = Frame::new().inner_margin(Margin::symmetric(10, 6));
    let widths = LEAST_PANEL_WIDTH..=(ui.available_width() * 0.55).max(LEAST_PANEL_WIDTH);
    let side = Panel::right("side panel").frame(frame).default_size(PANEL_WIDTH).size_range(widths);
    side.show(ui, |ui| side_panel(world, ui, screen));
    if ui.available_width() > 60.0 {
        Panel::bottom("transport").frame(frame).resizable(false).show(ui, |ui| bottom_panel(world, ui, screen));
    }
    let with_guide = ui.available_rect_before_wrap();
    if !screen.hides_match() && with_guide.size().min_elem() > 120.0 {
        let guide = Panel::top("guide").frame(frame.inner_margin(Margin::symmetric(10, 3))).resizable(false);
        guide.show(ui, |ui| run(world, ui, guides::legend_or_caption));
    }
    let area = ui.available_rect_before_wrap();
    ui.set_clip_rect(area);
    if !screen.is_side_game() && world.resource::<MapCamera>().viewport() != area {
        world.write_message(CameraMove::Resize(area));
    }
    let is_captured = world.resource::<TakesMapAlone>().0 || world.resource::<Clip>().progress().is_some();
    if area.size().min_elem() > 60.0 {
        over_the_map(world, ui, screen, is_captured);
    }
    ui.set_clip_rect(with_guide);
    run(world, ui, clip::progress);
    if !is_captured {
        run(world, ui, guides::help);
        run(world, ui, popups::typed_path);
        run(world, ui, popups::notice);
    }
    Ok(())
}

pub fn run<Marker>(world: &mut World, ui: &mut Ui, panel: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static) {
    world.run_system_cached_with(panel, ui).expect("a screen's panels borrow only what exists on that screen");
}

fn side_panel(world: &mut World, ui: &mut Ui, screen: Screen) {
    let frame = Frame::new().inner_margin(Margin { top: 4, ..Margin::ZERO });
    Panel::bottom("footer").frame(frame).resizable(false).show(ui, |ui| {
        if matches!(screen, Screen::Live | Screen::Replay) {
            run(world, ui, command::show);
        }
        run(world, ui, footer::show);
    });
    match screen {
        Screen::Live | Screen::Replay => tabs(world, ui),
        Screen::Editor => run(world, ui, editing::panel),
        Screen::Comparison => {
            ui.label(widgets::title("COMPARE"));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| run(world, ui, compare_tab::show));
        }
        Screen::Challenges => run(world, ui, challenge_list::panel),
        Screen::SideGame(game) => {
            let panel = world.resource::<SideGames>().of(game).panel;
            panel(world, ui);
        }
    }
}

/// Only the tab's page scrolls, so the scores are always in sight.
fn tabs(world: &mut World, ui: &mut Ui) {
    run(world, ui, standings::show);
    run(world, ui, challenge_progress::progress);
    ui.add_space(2.0);
    let tab = world.resource::<PanelState>().tab();
    let names: Vec<_> = Tab::VARIANTS.iter().map(|&tab| (tab, tab.into())).collect();
    world.write_message_batch(widgets::segments(ui, tab, &names).map(PanelAction::ShowTab));
    ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| match tab {
        Tab::Story => run(world, ui, story::show),
        Tab::Inspect => run(world, ui, inspector::show),
        Tab::Play => run(world, ui, play::show),
        Tab::Rules => run(world, ui, tuning::show),
        Tab::Compare => run(world, ui, compare_tab::show),
        Tab::Layers => run(world, ui, layers::show),
    });
}

fn bottom_panel(world: &mut World, ui: &mut Ui, screen: Screen) {
    if !screen.hides_match() {
        ui.horizontal(|ui| {
            run(world, ui, minimap::show);
            if screen != Screen::Editor {
                run(world, ui, timeline::show);
                run(world, ui, past_controls::show);
            }
        });
        run(world, ui, timeline::flaw);
    }
    if world.resource::<Clip>().stretch().is_some() {
        ui.horizontal_wrapped(|ui| run(world, ui, clip::controls));
        return;
    }
    ui.horizontal_wrapped(|ui| {
        if screen != Screen::Editor && screen.has_pace() {
            run(world, ui, transport::pace_controls);
        }
        if screen.hides_match() {
            run(world, ui, transport::other_controls);
        } else {
            run(world, ui, transport::match_controls);
        }
    });
}

fn over_the_map(world: &mut World, ui: &mut Ui, screen: Screen, is_captured: bool) {
    match screen {
        Screen::Comparison => run(world, ui, comparison_sheet::sheet),
        Screen::Challenges => run(world, ui, challenge_list::cards),
        Screen::SideGame(game) => {
            let board = world.resource::<SideGames>().of(game).board;
            board(world, ui);
        }
        _ if world.resource::<MapCamera>().viewport().is_positive() => {
            run(world, ui, road_labels::show);
            run(world, ui, labels::show);
            if !is_captured {
                run(world, ui, queen_labels::show);
                run(world, ui, map_input::obey);
                run(world, ui, challenge_progress::briefing);
                run(world, ui, end_screen::show);
            }
        }
        _ => {}
    }
}
