//! Small pieces that several panels use.

use bevy::ecs::system::SystemParam;
use bevy::prelude::Commands;
use bevy_egui::egui::{
    self, Button, Color32, Event, Frame, Grid, Label, PointerButton, Rect, Response, RichText, Ui, WidgetText, vec2,
};

use super::theme;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Caste;
use crate::window::base::action::Action;
use crate::window::base::art::Picture;

/// How long it takes to see that a button has changed.
const SECONDS_TO_NOTICE: f64 = 0.8;

/// How a panel asks for anything.
#[derive(SystemParam)]
pub struct Actions<'w, 's> {
    commands: Commands<'w, 's>,
}

impl Actions<'_, '_> {
    pub fn send(&mut self, action: impl Action) {
        self.commands.write_message(action);
    }

    pub fn on_click(&mut self, response: Response, action: impl Action) {
        let is_accident = action.discards_work() && has_just_come_under_the_pointer(&response, &action);
        if response.clicked() && !is_accident {
            self.send(action);
        }
    }

    /// egui reports several clicks in one slow frame as one, so this counts them itself.
    pub fn on_each_click(&mut self, response: Response, action: impl Action) {
        if !response.clicked() {
            return;
        }
        let is_release = |event: &&Event| match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                response.rect.contains(*pos)
            }
            _ => false,
        };
        let releases = response.ctx.input(|input| input.events.iter().filter(is_release).count());
        for _ in 0..releases.max(1) {
            self.send(action.clone());
        }
    }
}

/// Where a button was last drawn, and when it came there if the pointer was on that place and has stayed.
#[derive(Clone, Copy)]
struct Arrival {
    area: Rect,
    pass: u64,
    under_pointer_at: Option<f64>,
}

/// If so, a click on the button is the rest of a double click on what was there before.
fn has_just_come_under_the_pointer<A: Action>(button: &Response, action: &A) -> bool {
    let (context, area) = (&button.ctx, button.rect);
    let id = button.id.with((std::any::TypeId::of::<A>(), std::mem::discriminant(action)));
    let pass = context.cumulative_pass_nr();
    let (now, pointer) = context.input(|input| (input.time, input.pointer.latest_pos()));
    let under_pointer_at = match context.data(|data| data.get_temp::<Arrival>(id)) {
        _ if !pointer.is_some_and(|pointer| area.contains(pointer)) => None,
        Some(before) if before.area.contains(area.center()) && before.pass + 1 >= pass => before.under_pointer_at,
        _ => Some(now),
    };
    context.data_mut(|data| data.insert_temp(id, Arrival { area, pass, under_pointer_at }));
    under_pointer_at.is_some_and(|then| now - then < SECONDS_TO_NOTICE)
}

pub fn title(text: &str) -> RichText {
    RichText::new(text).size(17.0).color(theme::ACCENT).extra_letter_spacing(3.0)
}

/// A thin line, filled from 0 to 1.
pub fn progress(ui: &mut Ui, share: f32) {
    ui.add(egui::ProgressBar::new(share).desired_height(3.0).corner_radius(0).fill(theme::ACCENT));
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(heading(title));
}

pub fn heading(title: &str) -> RichText {
    RichText::new(title.to_uppercase()).small().color(theme::ACCENT).extra_letter_spacing(1.2)
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

pub fn icon(ui: &mut Ui, picture: Picture, side: f32, tint: Color32) -> Response {
    ui.add(picture.icon(ui.ctx(), side, tint))
}

pub fn colony_name(colony: usize) -> RichText {
    RichText::new(COLONY_NAMES[colony]).color(theme::colony_text(colony))
}

pub fn ant_button(ui: &mut Ui, colony: usize, caste: Caste, text: impl Into<WidgetText>) -> Button<'static> {
    Button::image_and_text(Picture::of_caste(caste).icon(ui.ctx(), 18.0, theme::colony(colony)), text.into())
}

pub fn primary(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).color(Color32::BLACK)).fill(theme::ACCENT)
}

/// Unlike egui's own, it looks like a button while it is off.
pub fn toggle(ui: &mut Ui, on: bool, text: &str) -> Response {
    ui.add(Button::new(text).selected(on))
}

/// A row of buttons that fills the width, one of which is on. Returns the one that was clicked.
pub fn segments<T: Copy + PartialEq>(ui: &mut Ui, chosen: T, options: &[(T, &str)]) -> Option<T> {
    hovered_segments(ui, chosen, options).0
}

/// Also returns the one under the pointer.
pub fn hovered_segments<T: Copy + PartialEq>(ui: &mut Ui, chosen: T, options: &[(T, &str)]) -> (Option<T>, Option<T>) {
    let (mut clicked, mut hovered) = (None, None);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let font = egui::TextStyle::Button.resolve(ui.style());
        let width_of = |name: &str| ui.painter().layout_no_wrap(name.into(), font.clone(), theme::TEXT).size().x;
        let widths = Vec::from_iter(options.iter().map(|(_, name)| width_of(name)));
        let spare = (ui.available_width() + 2.0 - widths.iter().sum::<f32>()) / options.len() as f32 - 2.0;
        for (&(option, name), width) in options.iter().zip(widths) {
            let button = Button::new(name).selected(chosen == option);
            let response = ui.add_sized([(width + spare).floor().max(8.0), 24.0], button);
            clicked = clicked.or(response.clicked().then_some(option));
            hovered = hovered.or(response.hovered().then_some(option));
        }
    });
    (clicked, hovered)
}

/// Names on the left and their values on the right.
pub fn facts(ui: &mut Ui, id: &str, rows: impl IntoIterator<Item = (&'static str, String)>) {
    let value_width = ui.available_width() - 104.0;
    Grid::new(id).num_columns(2).min_col_width(90.0).max_col_width(value_width).min_row_height(17.0).show(ui, |ui| {
        for (name, value) in rows {
            ui.weak(name);
            ui.add(Label::new(value).wrap());
            ui.end_row();
        }
    });
}

/// A label, a slider with its number, and a button that puts it back to `usual`. Says whether the slider is held.
pub fn slider_row(
    ui: &mut Ui,
    label: RichText,
    help: &str,
    value: &mut f64,
    usual: f64,
    slider: impl FnOnce(&mut f64) -> egui::Slider<'_>,
) -> bool {
    let mut is_held = false;
    setting_row(ui, label, help, value, usual, |ui, value| {
        ui.spacing_mut().slider_width = (ui.available_width() - 116.0).max(30.0);
        ui.spacing_mut().interact_size.x = 84.0;
        ui.spacing_mut().button_padding.x = 2.0;
        ui.style_mut().drag_value_text_style = egui::TextStyle::Small;
        // Or typing "120" would pass through a match of 1 second.
        is_held = ui.add(slider(value).update_while_editing(false)).on_hover_text(help).dragged();
    });
    is_held
}

pub fn setting_row<T: PartialEq>(
    ui: &mut Ui,
    label: RichText,
    help: &str,
    value: &mut T,
    usual: T,
    control: impl FnOnce(&mut Ui, &mut T),
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.allocate_ui_with_layout(vec2(118.0, 22.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_width(118.0);
            ui.add(Label::new(label.size(12.5)).truncate()).on_hover_text(help);
        });
        ui.scope(|ui| control(ui, value));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui
                .add_enabled(*value != usual, Button::new("↺").frame(false))
                .on_hover_text("Back to the usual value")
                .clicked()
            {
                *value = usual;
            }
        });
    });
}

/// A side game's name, and how many of its turns or rounds have come.
pub fn game_header(ui: &mut Ui, name: &str, unit: &str, reached: usize, total: usize) {
    ui.horizontal(|ui| {
        ui.label(title(name));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.label(RichText::new(format!("{unit} {reached} of {total}")).size(15.0).color(theme::TEXT));
        });
    });
    progress(ui, reached as f32 / total.max(1) as f32);
}

pub fn dialog_frame(context: &egui::Context) -> Frame {
    Frame::window(&context.global_style()).inner_margin(14)
}
