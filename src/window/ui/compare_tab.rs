//! The "Compare" tab: what to vary, how far it has got, and its matches.

use bevy::prelude::{InMut, Local, Res, State};
use bevy_egui::egui::{Button, CollapsingHeader, ComboBox, DragValue, Grid, ProgressBar, TextEdit, Ui};

use super::widgets::Actions;
use super::{theme, widgets};
use crate::basics::format::{compact, grouped};
use crate::compare::{Knob, Question, ready_questions};
use crate::play::setup::Setup;
use crate::window::base::screen::Screen;
use crate::window::screens::comparison::CompareAction;
use crate::window::screens::comparison::Comparison;
use crate::window::screens::live::StartMatch;
use crate::window::screens::next_match::NextMatch;

const MOST_MAPS: u32 = 200;

pub struct Form {
    key: String,
    values: String,
    maps: u32,
}

impl Default for Form {
    fn default() -> Self {
        Self { key: "colony.capacity".into(), values: "5, 10".into(), maps: 20 }
    }
}

impl Form {
    fn vary(&self) -> String {
        format!("{}={}", self.key, self.values)
    }

    fn action(&self) -> CompareAction {
        CompareAction::Start { vary: self.vary(), maps: self.maps }
    }
}

pub fn show(
    InMut(ui): InMut<Ui>,
    mut form: Local<Form>,
    (next, comparison, screen): (Res<NextMatch>, Option<Res<Comparison>>, Res<State<Screen>>),
    mut actions: Actions,
) {
    if let Some(comparison) = &comparison {
        progress(ui, comparison, **screen, &mut actions);
    }
    widgets::section(ui, "Ask");
    for (words, vary) in ready_questions(next.setup()) {
        if ui.add_sized([ui.available_width(), 22.0], Button::new(words)).on_hover_text(&vary).clicked() {
            let (key, values) = vary.rsplit_once('=').unwrap_or_default();
            (form.key, form.values) = (key.into(), values.replace(',', ", "));
            actions.send(form.action());
        }
    }
    widgets::section(ui, "Or vary anything");
    own_question(ui, &mut form, next.setup(), &mut actions);
    widgets::hint(
        ui,
        &format!("Each value plays the same maps from seed {}, set up as under “Rules”.", next.seed_text()),
    );
    if let Some(comparison) = comparison.filter(|comparison| comparison.report.maps > 0) {
        let header = CollapsingHeader::new(widgets::heading("Its matches")).default_open(true);
        header.show_unindented(ui, |ui| matches(ui, &comparison, &mut actions));
    }
}

fn progress(ui: &mut Ui, comparison: &Comparison, screen: Screen, actions: &mut Actions) {
    ui.add_space(4.0);
    if comparison.is_running() {
        ui.horizontal(|ui| {
            actions.on_click(ui.button("Stop"), CompareAction::Stop);
            let (counted, all) = (comparison.counted, comparison.question.matches());
            ui.add(ProgressBar::new(counted as f32 / all as f32).text(format!("{counted} of {all} matches")));
        });
    }
    if screen != Screen::Comparison {
        ui.label(format!("{}.", comparison.report.verdict));
        actions.on_click(ui.add(widgets::primary("Show the chart")), CompareAction::Show);
    }
}

fn own_question(ui: &mut Ui, form: &mut Form, base: &Setup, actions: &mut Actions) {
    let knobs = Knob::all(base);
    let chosen = knobs.iter().find(|knob| knob.key() == form.key);
    let picker = ComboBox::from_id_salt("knob").width(ui.available_width()).height(400.0);
    picker.selected_text(chosen.map_or(form.key.clone(), Knob::label)).show_ui(ui, |ui| {
        for knob in &knobs {
            if ui.selectable_label(knob.key() == form.key, knob.label()).on_hover_text(knob.key()).clicked() {
                (form.key, form.values) = (knob.key(), knob.suggested_values(base));
            }
        }
    });
    let checked = Question::new(base, &form.vary(), form.maps);
    ui.horizontal(|ui| {
        let values = TextEdit::singleline(&mut form.values).char_limit(200).desired_width(ui.available_width() - 150.0);
        ui.add(values).on_hover_text("Values with commas, or a range such as 2..10 or 2..10:2");
        ui.add(DragValue::new(&mut form.maps).range(2..=MOST_MAPS).suffix(" maps"));
        actions.on_click(ui.add_enabled(checked.is_ok(), widgets::primary("Start")), form.action());
    });
    if let Err(error) = checked {
        ui.colored_label(theme::ALARM, error.to_string());
    }
}

/// A row for each map, and a button for each value with its score.
fn matches(ui: &mut Ui, Comparison { question, report, .. }: &Comparison, actions: &mut Actions) {
    widgets::hint(ui, "Click a score to watch that match.");
    bevy_egui::egui::ScrollArea::horizontal().show(ui, |ui| {
        Grid::new("matches").spacing([4.0, 2.0]).show(ui, |ui| {
            ui.weak("Seed");
            question.values.iter().for_each(|(value, _)| _ = ui.weak(value.spoken()));
            for (place, &(map, _)) in report.values[0].ends.iter().enumerate() {
                ui.end_row();
                ui.label(question.seed(map).to_string());
                for (value, row) in report.values.iter().enumerate() {
                    let score = row.ends[place].1[question.measure() as usize] as u64;
                    if ui.small_button(compact(score)).on_hover_text(grouped(score)).clicked() {
                        actions.send(StartMatch::Spectate(Box::new(question.setup(map, value))));
                    }
                }
            }
        });
    });
}
