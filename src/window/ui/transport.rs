//! The bar under the map: pause, step, speed and restart.

use bevy_egui::egui::{Button, Label, RichText, Slider, Ui};

use super::{menus, side, timeline, widgets};
use crate::watch::Pace;
use crate::window::viewer::Viewer;
use crate::words::grouped;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    if viewer.side_game.is_some() {
        return side::controls(ui, viewer);
    }
    if let Some(playback) = viewer.show.playback() {
        timeline::show(ui, playback);
    }
    ui.horizontal_wrapped(|ui| {
        let has_match = viewer.show.editor().is_none();
        if has_match {
            pace_controls(ui, viewer);
            restart_buttons(ui, viewer);
        }
        if ui.button("Anthills").on_hover_text("Frame the anthills (F)").clicked() {
            viewer.frame_anthills();
        }
        if ui.button("Whole map").on_hover_text("V").clicked() {
            viewer.frame_map();
        }
        menus::file(ui, viewer);
        side::menu(ui, viewer);
        widgets::toggle(ui, &mut viewer.desk.help_open, "Help (H)");
        if has_match {
            ui.add(Label::new(RichText::new(format!("tick {}", grouped(viewer.game().tick()))).weak()).extend());
        }
    });
}

pub fn pace_controls(ui: &mut Ui, viewer: &mut Viewer) {
    let paused = viewer.pace.is_paused();
    let toggle = if paused { widgets::primary("Resume") } else { Button::new("Pause") };
    if ui.add_sized([68.0, 22.0], toggle).on_hover_text("Space").clicked() {
        viewer.pace.set_paused(!paused);
    }
    if !viewer.show.is_live() && viewer.side_game.is_none() {
        (0..widgets::clicks(&ui.button("Back").on_hover_text("One tick back (A)"))).for_each(|_| viewer.step(-1));
    }
    (0..widgets::clicks(&ui.button("Step").on_hover_text("One step (S)"))).for_each(|_| viewer.step(1));

    let mut speed = viewer.pace.speed();
    ui.spacing_mut().slider_width = 84.0;
    ui.add(Slider::new(&mut speed, 0..=Pace::FASTEST).show_value(false)).on_hover_text("Speed (+ and -)");
    viewer.pace.set_speed(speed);
    ui.add_sized([28.0, 22.0], Label::new(viewer.pace.speed_name()));
}

pub fn restart_buttons(ui: &mut Ui, viewer: &mut Viewer) {
    let again = if viewer.show.is_live() { "Rematch" } else { "From the start" };
    if ui.button(again).on_hover_text("The same map again (R)").clicked() {
        viewer.rematch();
    }
    if ui.button("New map").on_hover_text("A fresh seed (N)").clicked() {
        viewer.new_map();
    }
}
