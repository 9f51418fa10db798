//! Each colony's brain, with its dials or its command.

use bevy_egui::egui::{ComboBox, RichText, Slider, TextEdit, Ui};

use super::widgets::Actions;
use super::{theme, widgets};
use crate::bots::PYTHON;
use crate::brains::BrainSpec;
use crate::play::setup::Setup;
use crate::window::screens::next_match::NextMatch;
use crate::window::screens::next_match::NextMatchAction;

/// `past` is what was in force at the moment that the match is rewound to.
pub fn show(ui: &mut Ui, next: &NextMatch, playing: Option<&Setup>, past: Option<&Setup>, actions: &mut Actions) {
    for colony in 0..next.setup().colonies() {
        let chosen = next.setup().brain(colony);
        let before = past.filter(|past| past.seats(colony, chosen)).map_or(chosen, |past| past.brain(colony));
        let mut spec = before.clone();
        ui.push_id(colony, |ui| {
            picker(ui, next, playing, colony, &mut spec);
            command(ui, next, colony, &spec, actions);
            dials(ui, &mut spec);
        });
        if spec.to_string() != before.to_string() {
            actions.send(NextMatchAction::ChangeBrain(colony, spec));
        }
        ui.add_space(4.0);
    }
    widgets::hint(ui, "A dial that shares out jobs, such as Escorts, shapes only the ants that hatch from now on.");
}

fn name(spec: &BrainSpec) -> &str {
    spec.entry().map_or("your bot", |entry| &entry.name)
}

fn picker(ui: &mut Ui, next: &NextMatch, playing: Option<&Setup>, colony: usize, spec: &mut BrainSpec) {
    let is_playing = playing.is_some_and(|setup| setup.seats(colony, spec));
    ui.horizontal(|ui| {
        ui.label(widgets::colony_name(colony).size(15.0));
        let chosen =
            RichText::new(format!("{} *", name(spec))).color(if is_playing { theme::TEXT } else { theme::ACCENT });
        ComboBox::from_id_salt("brain").selected_text(chosen).height(320.0).show_ui(ui, |ui| {
            for entry in next.roster().entries() {
                if ui.selectable_label(entry.name == name(spec), &entry.name).on_hover_text(entry.blurb).clicked() {
                    *spec = BrainSpec::of(entry);
                }
            }
            let is_bot = spec.entry().is_none();
            if ui
                .selectable_label(is_bot, "your bot")
                .on_hover_text("A .wasm file, which is sandboxed, or a program, which runs with your rights.")
                .clicked()
                && !is_bot
            {
                let mut brains = [next.setup()].into_iter().chain(playing).flat_map(|setup| &setup.brains);
                let known = brains.find(|other| other.entry().is_none()).cloned();
                *spec = known
                    .or_else(|| BrainSpec::of_bot(&format!("{PYTHON} bot.py")).ok())
                    .unwrap_or_else(|| spec.clone());
            }
        });
    });
}

fn command(ui: &mut Ui, next: &NextMatch, colony: usize, spec: &BrainSpec, actions: &mut Actions) {
    let Some(line) = spec.program().map(|program| program.line()).or(spec.module().map(|module| &*module.path)) else {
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
    let Some((dials, mut usual)) = spec.entry().map(|entry| (entry.dials, entry.usual)) else { return };
    for dial in dials {
        let value = (dial.value)(&mut spec.dials);
        if dial.max == 1 {
            widgets::setting_row(ui, RichText::new(dial.label), dial.help, value, 1, |ui, value| {
                let (mut is_on, word) = (*value == 1, ["off", "on"][*value as usize]);
                ui.checkbox(&mut is_on, word).on_hover_text(dial.help);
                *value = is_on.into();
            });
            continue;
        }
        let (mut number, usual) = (f64::from(*value), f64::from(*(dial.value)(&mut usual)));
        widgets::slider_row(ui, RichText::new(dial.label), dial.help, &mut number, usual, |number| {
            Slider::new(number, 0.0..=dial.max.into()).integer().suffix(format!(" {}", dial.unit))
        });
        *value = number as u32;
    }
}
