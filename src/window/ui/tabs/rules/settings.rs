//! The rows in which settings are changed.

use bevy_egui::egui::{CollapsingHeader, RichText, Slider, SliderClamping, Ui};

use crate::play::setup::Setup;
use crate::settings::{CATALOG, Kind, Setting, Settings, Value};
use crate::window::scene::radius::ShowRadius;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::next_match::NextMatchAction;
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

/// The values of one setting that its row is drawn from.
struct Values {
    /// The row's control shows this one.
    wanted: Value,
    /// While the match has another value than the wanted one, the row's label is gold.
    in_play: Value,
    /// The preset has this one, and the row's last button goes back to it.
    usual: Value,
}

pub struct SettingRows<'a> {
    next: &'a Settings,
    /// The last match was started with these.
    last: &'a Settings,
    preset: Settings,
    live: Option<&'a LiveMatch>,
}

impl<'a> SettingRows<'a> {
    pub fn new(next: &'a Setup, last: &'a Settings, live: Option<&'a LiveMatch>) -> Self {
        Self { next: &next.settings, last, preset: next.preset.settings(), live }
    }

    /// Shows the settings that are wanted, under a heading for each section that has any.
    pub fn show_by_section(&self, ui: &mut Ui, is_wanted: impl Fn(&Setting) -> bool, actions: &mut Actions) {
        let wanted = Vec::from_iter(CATALOG.iter().filter(|setting| is_wanted(setting)));
        for section in wanted.chunk_by(|one, other| one.section() == other.section()) {
            CollapsingHeader::new(widgets::heading(section[0].section())).show_unindented(ui, |ui| {
                for setting in section {
                    self.show(ui, setting, actions);
                }
            });
        }
    }

    pub fn show(&self, ui: &mut Ui, setting: &'static Setting, actions: &mut Actions) {
        let mut values = Values {
            wanted: setting.get(self.next),
            in_play: setting.get(self.last),
            usual: setting.get(&self.preset),
        };
        if let Some(live) = self.live
            && setting.live
            && !live.game().is_over()
        {
            values.in_play = live.setting(setting);
            // In the past, the row shows what was in force then.
            if live.playback().is_some() {
                values.wanted = values.in_play;
            }
        }
        row(ui, setting, values, actions);
    }
}

fn row(ui: &mut Ui, setting: &'static Setting, values: Values, actions: &mut Actions) {
    let Values { wanted, in_play, usual } = values;
    let mark = if setting.live { "" } else { " *" };
    let mut label = RichText::new(format!("{}{mark}", setting.label));
    if wanted != in_play {
        label = label.color(theme::ACCENT);
    }
    let help = format!("{}\n\nIn a file or a command it is {}.", setting.help, setting.key);
    let mut value = wanted;
    ui.push_id(setting.key, |ui| match (setting.kind, wanted, usual) {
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
        _ => widgets::setting_row(ui, label, &help, &mut value, usual, |ui, value| {
            switch_or_words(ui, setting, value);
        }),
    });
    if value != wanted {
        actions.send(NextMatchAction::ChangeSetting(setting, value));
    }
}

fn slider<'a>(number: &'a mut f64, min: f64, max: f64, unit: &str) -> Slider<'a> {
    // Clamping only edits keeps the slider from rounding a value that came from a file.
    Slider::new(number, min..=max).logarithmic(max > 50.0).clamping(SliderClamping::Edits).suffix(format!(" {unit}"))
}

fn switch_or_words(ui: &mut Ui, setting: &Setting, value: &mut Value) {
    if let Value::Switch(is_on) = value {
        widgets::switch(ui, is_on);
    } else {
        for word in setting.kind.words() {
            ui.selectable_value(value, word, word.bare());
        }
    }
}
