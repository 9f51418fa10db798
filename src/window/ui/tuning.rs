//! The "Rules" tab: the next match's seed and brains, and every setting.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{self, CollapsingHeader, RichText, Slider, TextEdit, Ui};

use super::widgets::Actions;
use super::{line_up, menus, theme, widgets};
use crate::basics::chance;
use crate::play::presets::PRESETS;
use crate::settings::{CATALOG, Kind, Setting, Settings, Value};
use crate::window::desktop::purpose::FilePurpose;
use crate::window::scene::radius::ShowRadius;
use crate::window::screens::live::LastSetup;
use crate::window::screens::next_match::NextMatch;
use crate::window::screens::next_match::NextMatchAction;
use crate::window::screens::shown::ShownMatch;

pub fn show(InMut(ui): InMut<Ui>, next: Res<NextMatch>, last: Res<LastSetup>, shown: ShownMatch, mut actions: Actions) {
    if shown.live().is_some_and(|live| live.challenge.is_some()) {
        ui.label("A challenge's rules are locked.");
        return actions.on_click(ui.button("Leave the challenge"), NextMatchAction::NewMatch);
    }
    let playing = shown.live().map(|_| &**last);
    ui.add_space(4.0);
    next_match(ui, &next, &shown, &mut actions);
    if let Some(live) = shown.live().filter(|live| live.playback().is_some()) {
        let offer = "What if? Change a setting here, or paint the map, and the match plays on from this moment.";
        ui.colored_label(theme::ACCENT, live.check_branching().map_or_else(|why| why.to_string(), |()| offer.into()));
    } else if playing.is_some() {
        widgets::hint(
            ui,
            "Changes act on the next tick. Those marked * wait for “New match”, and are gold until then.",
        );
    } else {
        let changes: String =
            shown.game().settings().changes_from(&Settings::default()).map(|change| format!(", {change}")).collect();
        widgets::hint(ui, &format!("These are for “New match”. The replay has the defaults{changes}."));
    }
    CollapsingHeader::new(widgets::heading("brains")).show_unindented(ui, |ui| {
        let past = shown.live().and_then(|live| Some(live.setup_at(live.playback()?.position())));
        line_up::show(ui, &next, playing, past.as_ref(), &mut actions);
    });
    let preset = next.setup().preset.settings();
    for section in CATALOG.chunk_by(|a, b| a.section() == b.section()) {
        let is_live = section.iter().any(|setting| setting.live);
        CollapsingHeader::new(widgets::heading(section[0].section())).default_open(is_live).show_unindented(ui, |ui| {
            for setting in section {
                let live = shown.live().filter(|live| setting.live && !live.game().is_over());
                let in_play = live.map_or(setting.get(&last.settings), |live| live.setting(setting));
                let is_past = live.is_some_and(|live| live.playback().is_some());
                let wanted = if is_past { in_play } else { setting.get(&next.setup().settings) };
                row(ui, setting, [wanted, in_play], setting.get(&preset), &mut actions);
            }
        });
    }
}

fn next_match(ui: &mut Ui, next: &NextMatch, shown: &ShownMatch, actions: &mut Actions) {
    ui.horizontal(|ui| {
        ui.label("Seed");
        let width = ui.available_width() - 128.0;
        let mut seed = next.seed_text().to_owned();
        let typed = ui.add(TextEdit::singleline(&mut seed).desired_width(width).char_limit(40));
        if ui.button("🎲").on_hover_text("Draw a seed").clicked() {
            seed = chance::draw_seed().to_string();
        }
        if seed != next.seed_text() {
            actions.send(NextMatchAction::TypeSeed(seed));
        }
        let entered = typed.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        actions.on_click(ui.add(widgets::primary("New match")), NextMatchAction::NewMatch);
        if entered {
            actions.send(NextMatchAction::NewMatch);
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.menu_button("Presets", |ui| {
            for preset in PRESETS {
                if ui.button(preset.name).on_hover_text(preset.blurb()).clicked() {
                    actions.send(NextMatchAction::PlayPreset(preset));
                }
            }
        });
        menus::maps(ui, shown, actions);
    });
    ui.horizontal_wrapped(|ui| {
        [FilePurpose::LoadSettings, FilePurpose::SaveSettings].map(|purpose| menus::file_button(ui, purpose, actions))
    });
    if let Some(given) = &next.setup().given_map {
        widgets::hint(ui, &format!("“New match” plays on {}.", given.name));
    }
    if let Err(error) = next.setup().active_settings().check() {
        ui.colored_label(theme::ALARM, error.to_string());
    }
}

fn row(ui: &mut Ui, setting: &'static Setting, [before, in_play]: [Value; 2], usual: Value, actions: &mut Actions) {
    let waiting = before != in_play;
    let label = RichText::new(format!("{}{}", setting.label, if setting.live { "" } else { " *" }));
    let label = if waiting { label.color(theme::ACCENT) } else { label };
    let help = format!("{}\n\n{} takes {}.", setting.help, setting.key, setting.kind);
    let mut value = before;
    ui.push_id(setting.key, |ui| match (setting.kind, before, usual) {
        (Kind::Whole(min, max), Value::Whole(number), Value::Whole(usual)) => {
            let mut number = f64::from(number);
            let is_held = widgets::slider_row(ui, label, &help, &mut number, usual.into(), |number| {
                slider(number, min.into(), max.into(), setting.unit).integer().smallest_positive(1.0)
            });
            value = Value::Whole(number.round() as u32);
            if is_held {
                actions.send(ShowRadius(setting, value));
            }
        }
        (Kind::Decimal(min, max), Value::Decimal(mut number), Value::Decimal(usual)) => {
            widgets::slider_row(ui, label, &help, &mut number, usual, |number| {
                slider(number, min, max, setting.unit).max_decimals(3)
            });
            value = Value::Decimal(number);
        }
        _ => widgets::setting_row(ui, label, &help, &mut value, usual, |ui, value| match value {
            Value::Switch(on) => drop(ui.checkbox(on, if *on { "on" } else { "off" }).on_hover_text(&help)),
            _ => setting.kind.words().into_iter().for_each(|word| drop(ui.selectable_value(value, word, word.bare()))),
        }),
    });
    if value != before {
        actions.send(NextMatchAction::ChangeSetting(setting, value));
    }
}

fn slider<'a>(number: &'a mut f64, min: f64, max: f64, unit: &str) -> Slider<'a> {
    // Clamping only edits keeps the slider from rounding a value that came from a file.
    Slider::new(number, min..=max)
        .logarithmic(max > 50.0)
        .clamping(egui::SliderClamping::Edits)
        .suffix(format!(" {unit}"))
}
