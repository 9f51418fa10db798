//! Each colony's brain, and its dials.

use bevy_egui::egui::{ComboBox, RichText, Slider, Ui};

use super::{theme, widgets};
use crate::battle::{Temper, Wish};
use crate::brains::BrainSpec;
use crate::window::viewer::Viewer;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    for colony in 0..viewer.draft.colonies() {
        let before = viewer.draft.brain(colony).clone();
        let mut spec = before.clone();
        let is_playing =
            colony < viewer.game().colonies().len() && viewer.setup.brain(colony).entry.name == spec.entry.name;
        ui.push_id(colony, |ui| {
            picker(ui, viewer, colony, &mut spec, is_playing);
            dials(ui, &mut spec);
        });
        if spec.to_string() != before.to_string() {
            if is_playing && spec.entry.name == before.entry.name {
                viewer.wish(colony, Wish::Temper(spec.temper));
                viewer.setup.set_brain(colony, spec.clone());
            }
            viewer.draft.set_brain(colony, spec);
        }
        ui.add_space(4.0);
    }
}

fn picker(ui: &mut Ui, viewer: &Viewer, colony: usize, spec: &mut BrainSpec, is_playing: bool) {
    ui.horizontal(|ui| {
        ui.label(widgets::colony_name(colony).size(15.0));
        let chosen =
            RichText::new(format!("{} *", spec.entry.name)).color(if is_playing { theme::TEXT } else { theme::ACCENT });
        ComboBox::from_id_salt("brain").selected_text(chosen).show_ui(ui, |ui| {
            for entry in viewer.roster.entries() {
                if ui.selectable_label(entry.name == spec.entry.name, &entry.name).on_hover_text(entry.blurb).clicked()
                {
                    *spec = BrainSpec::of(entry);
                }
            }
        });
    });
}

fn dials(ui: &mut Ui, spec: &mut BrainSpec) {
    let Some(mut usual) = spec.entry.temper else { return };
    for dial in &Temper::DIALS {
        let value = (dial.value)(&mut spec.temper);
        let (mut number, usual) = (f64::from(*value), f64::from(*(dial.value)(&mut usual)));
        widgets::slider_row(ui, RichText::new(dial.label), dial.help, &mut number, usual, |number| {
            Slider::new(number, 0.0..=dial.max.into()).integer().suffix(format!(" {}", dial.unit))
        });
        *value = number as u32;
    }
}
