//! The "Compare" tab: what to vary, how far it has got, and its matches.

use bevy::prelude::{InMut, Local, Res, State};
use bevy_egui::egui::{Button, CollapsingHeader, ComboBox, DragValue, Grid, ProgressBar, ScrollArea, TextEdit, Ui};

use super::ready_questions::READY_QUESTIONS;
use crate::basics::format::grouped;
use crate::compare::{Knob, Measure, Question};
use crate::play::setup::Setup;
use crate::window::base::numbers::compact;
use crate::window::base::screen::Screen;
use crate::window::screens::comparison::{CompareAction, Comparison};
use crate::window::screens::live::StartMatch;
use crate::window::screens::next_match::NextMatch;
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

const MOST_MAPS: u32 = 200;

/// The question as the player has typed it so far.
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
    /// The question as `--vary` takes it.
    fn vary(&self) -> String {
        format!("{}={}", self.key, self.values)
    }

    fn start_action(&self, asks_about: &'static [Measure]) -> CompareAction {
        CompareAction::Start { vary: self.vary(), maps: self.maps, asks_about }
    }
}

pub fn show(
    InMut(ui): InMut<Ui>,
    mut form: Local<Form>,
    next: Res<NextMatch>,
    comparison: Option<Res<Comparison>>,
    screen: Res<State<Screen>>,
    mut actions: Actions,
) {
    if let Some(comparison) = &comparison {
        progress(ui, comparison, **screen, &mut actions);
    }
    widgets::section(ui, "Ask");
    ready_question_buttons(ui, &mut form, &mut actions);
    widgets::section(ui, "Or vary anything");
    own_question(ui, &mut form, next.setup(), &mut actions);
    let seed = next.seed_text();
    widgets::hint(ui, &format!("Each value plays the same maps from seed {seed}, set up as under “Rules”."));
    if let Some(comparison) = &comparison
        && comparison.report.maps > 0
    {
        let header = CollapsingHeader::new(widgets::heading("Its matches")).default_open(true);
        header.show_unindented(ui, |ui| matches(ui, comparison, &mut actions));
    }
}

/// A click fills in the form and starts the comparison.
fn ready_question_buttons(ui: &mut Ui, form: &mut Form, actions: &mut Actions) {
    for question in &READY_QUESTIONS {
        if ui.add_sized([ui.available_width(), 22.0], Button::new(question.words)).clicked() {
            form.key = question.key.into();
            form.values = question.values.into();
            actions.send(form.start_action(question.asks_about));
        }
    }
}

fn progress(ui: &mut Ui, comparison: &Comparison, screen: Screen, actions: &mut Actions) {
    ui.add_space(4.0);
    if comparison.is_running() {
        ui.horizontal(|ui| {
            actions.on_click(ui.button("Stop"), CompareAction::Stop);
            let counted = comparison.counted;
            let all = comparison.question.matches();
            ui.add(ProgressBar::new(counted as f32 / all as f32).text(format!("{counted} of {all} matches")));
        });
    }
    if screen != Screen::Comparison {
        ui.label(format!("{}.", comparison.headline()));
        actions.on_click(ui.add(widgets::primary("Show the chart")), CompareAction::Show);
    }
}

fn knob_picker(ui: &mut Ui, form: &mut Form, base: &Setup) {
    let knobs = Knob::all(base);
    let chosen = knobs.iter().find(|knob| knob.key() == form.key);
    let picker = ComboBox::from_id_salt("knob").width(ui.available_width()).height(400.0);
    picker.selected_text(chosen.map_or(form.key.clone(), Knob::label)).show_ui(ui, |ui| {
        for knob in &knobs {
            if ui.selectable_label(knob.key() == form.key, knob.label()).clicked() {
                form.key = knob.key();
                form.values = knob.suggested_values(base);
            }
        }
    });
}

fn own_question(ui: &mut Ui, form: &mut Form, base: &Setup, actions: &mut Actions) {
    knob_picker(ui, form, base);
    let checked = Question::new(base, &form.vary(), form.maps);
    ui.horizontal(|ui| {
        let values = TextEdit::singleline(&mut form.values).char_limit(200).desired_width(ui.available_width() - 150.0);
        ui.add(values).on_hover_text("Values with commas, or a range such as 2..10 or 2..10:2");
        ui.add(DragValue::new(&mut form.maps).range(2..=MOST_MAPS).suffix(" maps"));
        actions.on_click(ui.add_enabled(checked.is_ok(), widgets::primary("Start")), form.start_action(&[]));
    });
    if let Err(error) = checked {
        ui.colored_label(theme::ALARM, error.to_string());
    }
}

/// A row for each map, and a button for each value with its score.
fn matches(ui: &mut Ui, comparison: &Comparison, actions: &mut Actions) {
    let Comparison { question, report, .. } = comparison;
    widgets::hint(ui, "Click a score to watch that match.");
    ScrollArea::horizontal().show(ui, |ui| {
        Grid::new("matches").spacing([4.0, 2.0]).show(ui, |ui| {
            ui.weak("Seed");
            for name in question.value_names() {
                ui.weak(name);
            }
            for (place, map) in report.values[0].ends.iter().map(|end| end.map).enumerate() {
                ui.end_row();
                ui.label(question.seed(map).to_string());
                for (value, row) in report.values.iter().enumerate() {
                    let figures = &row.ends[place].figures;
                    let score = figures[question.measure() as usize] as u64;
                    if ui.small_button(compact(score)).on_hover_text(grouped(score)).clicked() {
                        actions.send(StartMatch::Spectate(Box::new(question.setup(map, value))));
                    }
                }
            }
        });
    });
}
