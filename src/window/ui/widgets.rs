//! The small pieces that panels are made of, and [`Actions`], through which they answer.

use bevy::ecs::system::SystemParam;
use bevy::prelude::Commands;
use bevy_egui::egui::{
    self, Align, Button, Color32, Event, Frame, Grid, Label, Layout, PointerButton, Rect, Response, RichText, Ui,
    WidgetText, vec2,
};

use super::theme;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Caste;
use crate::window::base::action::Action;
use crate::window::base::art::Picture;

/// How long a player takes to see that a button has changed.
const SECONDS_TO_NOTICE: f64 = 0.8;

/// A panel changes nothing itself, but sends actions through this.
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

/// What is remembered of a button from one of egui's passes to the next.
#[derive(Clone, Copy)]
struct DrawnButton {
    area: Rect,
    pass: u64,
    /// When the button appeared under the pointer, if it did and the pointer has stayed on it.
    appeared_under_pointer_at: Option<f64>,
}

/// A click on such a button is the rest of a double click on what was there before.
fn has_just_come_under_the_pointer<A: Action>(button: &Response, action: &A) -> bool {
    let context = &button.ctx;
    let area = button.rect;
    let id = button.id.with((std::any::TypeId::of::<A>(), std::mem::discriminant(action)));
    let pass = context.cumulative_pass_nr();
    let now = context.input(|input| input.time);
    let pointer = context.input(|input| input.pointer.latest_pos());
    let before = context.data(|data| data.get_temp::<DrawnButton>(id));

    let appeared_under_pointer_at = if !pointer.is_some_and(|pointer| area.contains(pointer)) {
        None
    } else if let Some(before) = before
        && before.area.contains(area.center())
        && before.pass + 1 >= pass
    {
        // The button was in the same place in the last pass.
        before.appeared_under_pointer_at
    } else {
        Some(now)
    };
    context.data_mut(|data| data.insert_temp(id, DrawnButton { area, pass, appeared_under_pointer_at }));
    appeared_under_pointer_at.is_some_and(|then| now - then < SECONDS_TO_NOTICE)
}

/// Lays out `add` from the right end of a row, leftwards.
pub fn from_the_right(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), add);
}

/// A label in the room that [`from_the_right`] has left, which is cut short if it doesn't fit.
pub fn label_in_the_rest(ui: &mut Ui, text: RichText) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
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

/// Unlike egui's own toggle, this one looks like a button while it is off.
pub fn toggle(ui: &mut Ui, on: bool, text: &str) -> Response {
    ui.add(Button::new(text).selected(on))
}

/// A checkbox that says whether it is on or off.
pub fn switch(ui: &mut Ui, is_on: &mut bool) {
    let word = if *is_on { "on" } else { "off" };
    ui.checkbox(is_on, word);
}

/// A row of buttons that fills the width, one of which is on. Returns the one that was clicked.
pub fn segments<T: Copy + PartialEq>(ui: &mut Ui, chosen: T, options: &[(T, &str)]) -> Option<T> {
    hovered_segments(ui, chosen, options).clicked
}

pub struct SegmentsResponse<T> {
    pub clicked: Option<T>,
    pub hovered: Option<T>,
}

/// Like [`segments`], but also says which one is under the pointer.
pub fn hovered_segments<T: Copy + PartialEq>(ui: &mut Ui, chosen: T, options: &[(T, &str)]) -> SegmentsResponse<T> {
    const GAP: f32 = 2.0;
    let mut found = SegmentsResponse { clicked: None, hovered: None };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = 2.0;
        // Each button is as wide as its text, and an equal share of the room that is left.
        let text_widths: Vec<f32> = options.iter().map(|(_, name)| button_text_width(ui, name)).collect();
        let room_left = ui.available_width() + GAP - text_widths.iter().sum::<f32>();
        let share = room_left / options.len() as f32 - GAP;
        for (&(option, name), text_width) in options.iter().zip(text_widths) {
            let width = (text_width + share).floor().max(8.0);
            let response = ui.add_sized([width, 24.0], Button::new(name).selected(chosen == option));
            if response.clicked() {
                found.clicked.get_or_insert(option);
            }
            if response.hovered() {
                found.hovered.get_or_insert(option);
            }
        }
    });
    found
}

fn button_text_width(ui: &Ui, text: &str) -> f32 {
    let font = egui::TextStyle::Button.resolve(ui.style());
    ui.painter().layout_no_wrap(text.into(), font, theme::TEXT).size().x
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
        // Typing "120" would otherwise pass through a match of 1 second.
        is_held = ui.add(slider(value).update_while_editing(false)).dragged();
    });
    is_held
}

/// A label, any control, and a button that puts the value back to `usual`. Only the label shows the `help`, which
/// would otherwise cover what the control changes.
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
        ui.allocate_ui_with_layout(vec2(118.0, 22.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(118.0);
            ui.add(Label::new(label.size(12.5)).truncate()).on_hover_text(help);
        });
        ui.scope(|ui| control(ui, value));
        from_the_right(ui, |ui| {
            let reset = ui.add_enabled(*value != usual, Button::new("↺").frame(false));
            if reset.on_hover_text("Back to the usual value").clicked() {
                *value = usual;
            }
        });
    });
}

/// A side game's name, and how many of its turns or rounds have come.
pub fn game_header(ui: &mut Ui, name: &str, unit: &str, reached: usize, total: usize) {
    ui.horizontal(|ui| {
        ui.label(title(name));
        from_the_right(ui, |ui| {
            ui.label(RichText::new(format!("{unit} {reached} of {total}")).size(15.0).color(theme::TEXT));
        });
    });
    progress(ui, reached as f32 / total.max(1) as f32);
}

pub fn dialog_frame(context: &egui::Context) -> Frame {
    Frame::window(&context.global_style()).inner_margin(14)
}
