//! The settings that matter most, each with a figure of the match that it moves within seconds.

use bevy_egui::egui::{RichText, Ui};

use super::settings::SettingRows;
use crate::basics::format::{clock, grouped};
use crate::settings::Setting;
use crate::watch::tracking::{History, Vitals};
use crate::window::ui::theme;
use crate::window::ui::widgets::Actions;

struct MainKnob {
    key: &'static str,
    figure: fn(Vitals) -> u32,
    /// This is written right behind the figure.
    unit: &'static str,
    meaning: &'static str,
}

const MAIN_KNOBS: [MainKnob; 6] = [
    MainKnob {
        key: "pheromone.enabled",
        figure: |vitals| vitals.workers_on_trails,
        unit: "",
        meaning: "workers on a trail",
    },
    MainKnob {
        key: "pheromone.decay_seconds",
        figure: |vitals| vitals.marked_cells,
        unit: "",
        meaning: "cells of trail",
    },
    MainKnob {
        key: "orders.queen_radius",
        figure: |vitals| vitals.commanders_near_queen,
        unit: "",
        meaning: "commanders hear their queen",
    },
    MainKnob {
        key: "orders.commander_radius",
        figure: |vitals| vitals.percent_in_earshot,
        unit: "%",
        meaning: "of ants in earshot",
    },
    MainKnob { key: "combat.enabled", figure: |vitals| vitals.fresh_deaths, unit: "", meaning: "deaths a second" },
    MainKnob {
        key: "colony.capacity",
        figure: |vitals| vitals.units_carried,
        unit: "",
        meaning: "units on their way home",
    },
];

pub fn includes(setting: &Setting) -> bool {
    MAIN_KNOBS.iter().any(|knob| knob.key == setting.key)
}

pub fn show(ui: &mut Ui, rows: &SettingRows, history: Option<&History>, now: u32, actions: &mut Actions) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for knob in &MAIN_KNOBS {
            ui.add_space(4.0);
            rows.show(ui, Setting::named(knob.key).expect("the main knobs are in the catalog"), actions);
            if let Some(history) = history {
                knob.show_figure(ui, history, now);
            }
        }
    });
}

impl MainKnob {
    fn show_figure(&self, ui: &mut Ui, history: &History, now: u32) {
        let figure_at = |tick: u32| format!("{}{}", grouped((self.figure)(history.vitals_at(tick))), self.unit);
        let last_change =
            history.rule_changes().iter().rfind(|change| change.knob.key == self.key && change.tick <= now);
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 15.0;
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal(|ui| {
                ui.add_space(8.0);
                ui.label(RichText::new(figure_at(now)).size(12.0).color(theme::ACCENT));
                ui.label(RichText::new(self.meaning).size(12.0).weak());
                if let Some(change) = last_change {
                    let before = RichText::new(format!("(was {})", figure_at(change.tick))).size(12.0);
                    ui.label(before).on_hover_text(format!("Before the change at {}", clock(change.tick)));
                }
            });
        });
    }
}
