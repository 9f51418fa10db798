//! Each colony's brain, with its dials or its command.

use bevy_egui::egui::{ComboBox, RichText, Slider, TextEdit, Ui};

use crate::bots::PYTHON;
use crate::brains::{BrainSpec, Dial};
use crate::platform::IS_BROWSER;
use crate::play::setup::Setup;
use crate::window::screens::next_match::{NextMatch, NextMatchAction};
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

const OWN_BOT: &str = "your bot";
const OWN_BOT_HELP: &str = "A .wasm file, which is sandboxed, or a program, which runs with your rights.";

/// `playing` is the live match's setup, and `past` is what was in force at the moment that it is rewound to.
pub fn show(ui: &mut Ui, next: &NextMatch, playing: Option<&Setup>, past: Option<&Setup>, actions: &mut Actions) {
    for colony in 0..next.setup().colonies() {
        let chosen = next.setup().brain(colony);
        let before = match past {
            Some(past) if past.seats(colony, chosen) => past.brain(colony),
            _ => chosen,
        };
        let mut spec = before.clone();
        ui.push_id(colony, |ui| {
            picker(ui, next, playing, colony, &mut spec);
            bot_field(ui, next, colony, &spec, actions);
            dials(ui, &mut spec);
        });
        if spec.to_string() != before.to_string() {
            actions.send(NextMatchAction::ChangeBrain(colony, spec));
        }
        ui.add_space(4.0);
    }
    if IS_BROWSER {
        widgets::hint(ui, "Drop a .wasm bot on the page, and it takes the first seat. A browser can't run programs.");
    }
    widgets::hint(ui, "A dial that shares out jobs, such as Escorts, shapes only the ants that hatch from now on.");
}

fn name_of(spec: &BrainSpec) -> &str {
    spec.entry().map_or(OWN_BOT, |entry| &entry.name)
}

fn is_bot(spec: &BrainSpec) -> bool {
    spec.entry().is_none()
}

fn picker(ui: &mut Ui, next: &NextMatch, playing: Option<&Setup>, colony: usize, spec: &mut BrainSpec) {
    let is_playing = playing.is_some_and(|setup| setup.seats(colony, spec));
    let colour = if is_playing { theme::TEXT } else { theme::ACCENT };
    let chosen = RichText::new(format!("{} *", name_of(spec))).color(colour);
    ui.horizontal(|ui| {
        ui.label(widgets::colony_name(colony).size(15.0));
        ComboBox::from_id_salt("brain").selected_text(chosen).height(320.0).show_ui(ui, |ui| {
            for entry in next.roster().entries() {
                if ui.selectable_label(entry.name == name_of(spec), &entry.name).on_hover_text(entry.blurb).clicked() {
                    *spec = BrainSpec::of(entry);
                }
            }
            let own_bot = ui.selectable_label(is_bot(spec), OWN_BOT).on_hover_text(OWN_BOT_HELP);
            if own_bot.clicked()
                && !is_bot(spec)
                && let Some(bot) = suggested_bot(next.setup(), playing)
            {
                *spec = bot;
            }
        });
    });
}

/// A bot that the player has seated before is the best guess. Without one, the guess is a Python script.
fn suggested_bot(next: &Setup, playing: Option<&Setup>) -> Option<BrainSpec> {
    let mut seated = [next].into_iter().chain(playing).flat_map(|setup| &setup.brains);
    match seated.find(|spec| is_bot(spec)) {
        Some(known) => Some(known.clone()),
        None => BrainSpec::of_bot(&format!("{PYTHON} bot.py")).ok(),
    }
}

/// The field for a bot's command or file. A built-in brain has none.
fn bot_field(ui: &mut Ui, next: &NextMatch, colony: usize, spec: &BrainSpec, actions: &mut Actions) {
    let line: &str = if let Some(program) = spec.program() {
        program.line()
    } else if let Some(module) = spec.module() {
        &module.path
    } else {
        return;
    };
    // Text that is being typed may be no bot yet, so it is kept apart for as long as its field has the focus.
    let id = ui.id().with("command");
    let is_typing = ui.memory(|memory| memory.has_focus(id));
    let typed = if is_typing { ui.data(|data| data.get_temp::<String>(id)) } else { None };
    let mut text = typed.unwrap_or_else(|| line.to_owned());
    if ui.add(TextEdit::singleline(&mut text).id(id).desired_width(f32::INFINITY)).changed() {
        actions.send(NextMatchAction::TypeBot(colony, text.clone()));
    }
    if text != line
        && let Some(mistake) = next.bot_mistake(colony)
    {
        ui.colored_label(theme::ALARM, mistake);
    }
    widgets::hint(ui, "A .wasm file, or the command that starts a program. `myrmex new-bot` writes either.");
    ui.data_mut(|data| data.insert_temp(id, text));
}

fn dials(ui: &mut Ui, spec: &mut BrainSpec) {
    let Some(entry) = spec.entry() else { return };
    let dials = entry.dials;
    let usual_dials = entry.usual;
    for dial in dials {
        let value = (dial.value)(&mut spec.dials);
        if dial.max == 1 {
            switch_row(ui, dial, value);
        } else {
            let usual = dial.value_in(usual_dials);
            slider_row(ui, dial, value, usual);
        }
    }
}

fn switch_row(ui: &mut Ui, dial: &Dial, value: &mut u32) {
    let mut is_on = *value == 1;
    widgets::setting_row(ui, RichText::new(dial.label), dial.help, &mut is_on, true, |ui, is_on| {
        widgets::switch(ui, is_on);
    });
    *value = is_on.into();
}

fn slider_row(ui: &mut Ui, dial: &Dial, value: &mut u32, usual: u32) {
    let mut number = f64::from(*value);
    widgets::slider_row(ui, RichText::new(dial.label), dial.help, &mut number, usual.into(), |number| {
        Slider::new(number, 0.0..=dial.max.into()).integer().suffix(format!(" {}", dial.unit))
    });
    *value = number as u32;
}
