//! Everything that egui draws. Each part is a plain function of a `Ui` and the [`Viewer`].

mod editing;
mod end_screen;
mod guides;
mod inspector;
mod keys;
mod layers;
mod line_up;
mod map_input;
mod menus;
mod minimap;
mod overlays;
mod play;
mod plots;
mod popups;
mod side;
mod standings;
mod story;
mod theme;
mod timeline;
mod transport;
mod tuning;
mod widgets;

use bevy_egui::egui::{self, Frame, Margin, Panel, RichText, ScrollArea, Ui};

use super::viewer::{Tab, Viewer};

const PANEL_WIDTH: f32 = 340.0;
const LEAST_PANEL_WIDTH: f32 = 310.0;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    theme::apply(ui);
    keys::obey(ui.ctx(), viewer);
    // The window is cleared to the panels' colour, which is far cheaper than filling them.
    let frame = Frame::new().inner_margin(Margin::symmetric(10, 6));
    let widest = (ui.available_width() * 0.55).max(LEAST_PANEL_WIDTH);
    Panel::right("side panel")
        .frame(frame)
        .default_size(PANEL_WIDTH)
        .size_range(LEAST_PANEL_WIDTH..=widest)
        .show(ui, |ui| side_panel(ui, viewer));
    if ui.available_width() > 60.0 {
        Panel::bottom("transport").frame(frame).resizable(false).show(ui, |ui| transport::show(ui, viewer));
    }
    let viewport = ui.available_rect_before_wrap();
    viewer.lens.set_viewport(viewport);
    let has_room = viewport.size().min_elem() > 60.0;
    ui.set_clip_rect(viewport);
    if has_room && viewer.side_game.is_some() {
        side::stage(ui, viewport, viewer);
    } else if has_room && viewer.lens.viewport().is_positive() {
        map_input::obey(ui, viewport, viewer);
        overlays::paint(ui, viewer);
        minimap::show(ui, viewport, viewer);
        guides::legend(ui, viewport, viewer);
        end_screen::show(ui.ctx(), viewport, viewer);
    }
    guides::help(ui.ctx(), viewer);
    popups::show(ui.ctx(), viewport, viewer);
}

/// Only the tab's page scrolls, so the scores are always in sight.
fn side_panel(ui: &mut Ui, viewer: &mut Viewer) {
    Panel::bottom("footer")
        .frame(Frame::new().inner_margin(Margin { top: 4, ..Margin::ZERO }))
        .resizable(false)
        .show(ui, |ui| footer(ui, viewer));
    if viewer.side_game.is_some() {
        return side::panel(ui, viewer);
    }
    if viewer.show.editor().is_some() {
        return editing::panel(ui, viewer);
    }
    standings::show(ui, viewer);
    ui.add_space(2.0);
    let tabs = [
        (Tab::Story, "Story"),
        (Tab::Inspect, "Inspect"),
        (Tab::Play, "Play"),
        (Tab::Rules, "Rules"),
        (Tab::Layers, "Layers"),
    ];
    widgets::segments(ui, &mut viewer.desk.tab, &tabs);
    let tab = viewer.desk.tab;
    ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| match tab {
        Tab::Story => story::show(ui, viewer),
        Tab::Inspect => inspector::show(ui, viewer),
        Tab::Play => play::show(ui, viewer),
        Tab::Rules => tuning::show(ui, viewer),
        Tab::Layers => layers::show(ui, viewer),
    });
}

fn footer(ui: &mut Ui, viewer: &mut Viewer) {
    ui.horizontal(|ui| {
        let mut rates = format!("{:.0} frames/s", viewer.rates.frames_per_second);
        if viewer.side_game.is_none() {
            rates = format!("{:.0} ticks/s · {rates}", viewer.rates.ticks_per_second);
        }
        ui.label(RichText::new(rates).small().weak());
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if viewer.sound.has_device() {
                ui.spacing_mut().slider_width = 60.0;
                ui.add(egui::Slider::new(&mut viewer.sound.volume, 0.0..=1.0).show_value(false))
                    .on_hover_text("Volume");
                widgets::toggle(ui, &mut viewer.sound.muted, "Mute");
            } else {
                let why = if cfg!(feature = "sound") {
                    "No audio device was found."
                } else {
                    "Build with `--features sound` to hear the match."
                };
                ui.label(RichText::new("no sound").small().weak()).on_hover_text(why);
            }
        });
    });
}
