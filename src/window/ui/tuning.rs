//! The "Rules" tab: the next match's seed and brains, and every setting.

use bevy_egui::egui::{self, CollapsingHeader, RichText, Slider, TextEdit, Ui};

use super::{line_up, menus, theme, widgets};
use crate::chance;
use crate::settings::{CATALOG, Kind, Layout, Setting, Settings, Value};
use crate::window::dialogs::Errand;
use crate::window::presets::PRESETS;
use crate::window::viewer::Viewer;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    ui.add_space(4.0);
    next_match(ui, viewer);
    if viewer.show.is_live() {
        widgets::hint(
            ui,
            "Changes act on the next tick. Those marked * wait for “New match”, and are gold until then.",
        );
    } else {
        let changes: String = viewer.game().settings().changes().map(|change| format!(", {change}")).collect();
        widgets::hint(ui, &format!("These are for “New match”. The replay has the defaults{changes}."));
    }
    CollapsingHeader::new(widgets::heading("brains")).show_unindented(ui, |ui| line_up::show(ui, viewer));
    for section in CATALOG.chunk_by(|a, b| a.section() == b.section()) {
        let is_live = section.iter().any(|setting| setting.live);
        CollapsingHeader::new(widgets::heading(section[0].section())).default_open(is_live).show_unindented(ui, |ui| {
            section.iter().for_each(|setting| row(ui, viewer, setting));
        });
    }
}

fn next_match(ui: &mut Ui, viewer: &mut Viewer) {
    ui.horizontal(|ui| {
        ui.label("Seed");
        let width = ui.available_width() - 128.0;
        let typed = ui.add(TextEdit::singleline(&mut viewer.desk.seed_text).desired_width(width).char_limit(40));
        if ui.button("🎲").on_hover_text("Draw a seed").clicked() {
            viewer.desk.seed_text = chance::draw_seed().to_string();
        }
        let entered = typed.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if ui.add(widgets::primary("New match")).clicked() || entered {
            viewer.new_match();
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.menu_button("Presets", |ui| {
            for preset in PRESETS {
                if ui.button(preset.name).on_hover_text(preset.blurb()).clicked() {
                    viewer.draft.settings = preset.settings();
                    viewer.choose_map(None);
                }
            }
        });
        menus::maps(ui, viewer);
    });
    ui.horizontal_wrapped(|ui| {
        [Errand::LoadSettings, Errand::SaveSettings].map(|errand| menus::errand_button(ui, viewer, errand))
    });
    if let Some(given) = &viewer.draft.given_map {
        widgets::hint(ui, &format!("“New match” plays on {}.", given.name));
    }
    if let Err(error) = viewer.draft.settings_in_force().check() {
        ui.colored_label(theme::ALARM, error.to_string());
    }
}

fn row(ui: &mut Ui, viewer: &mut Viewer, setting: &Setting) {
    let (before, usual) = (setting.get(&viewer.draft.settings), setting.get(&Settings::default()));
    let waiting = before != setting.get(&viewer.setup.settings);
    let label = RichText::new(format!("{}{}", setting.label, if setting.live { "" } else { " *" }));
    let label = if waiting { label.color(theme::ACCENT) } else { label };
    let help = format!("{}\n\n{} takes {}.", setting.help, setting.key, setting.kind);
    let mut value = before;
    ui.push_id(setting.key, |ui| match (setting.kind, before, usual) {
        (Kind::Whole(min, max), Value::Whole(number), Value::Whole(usual)) => {
            let mut number = f64::from(number);
            widgets::slider_row(ui, label, &help, &mut number, usual.into(), |number| {
                slider(number, min.into(), max.into(), setting.unit).integer().smallest_positive(1.0)
            });
            value = Value::Whole(number.round() as u32);
        }
        (Kind::Decimal(min, max), Value::Decimal(mut number), Value::Decimal(usual)) => {
            widgets::slider_row(ui, label, &help, &mut number, usual, |number| {
                slider(number, min, max, setting.unit).max_decimals(3)
            });
            value = Value::Decimal(number);
        }
        _ => widgets::setting_row(ui, label, &help, &mut value, usual, |ui, value| match value {
            Value::Switch(on) => drop(ui.checkbox(on, if *on { "on" } else { "off" }).on_hover_text(&help)),
            _ => Layout::ALL
                .into_iter()
                .for_each(|layout| drop(ui.selectable_value(value, Value::Layout(layout), layout.name()))),
        }),
    });
    if value != before {
        viewer.change_setting(setting, value);
    }
}

fn slider<'a>(number: &'a mut f64, min: f64, max: f64, unit: &str) -> Slider<'a> {
    // Clamping only edits keeps the slider from rounding a value that came from a file.
    Slider::new(number, min..=max)
        .logarithmic(max > 50.0)
        .clamping(egui::SliderClamping::Edits)
        .suffix(format!(" {unit}"))
}
