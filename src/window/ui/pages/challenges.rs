//! The list of challenges: a card for each, and the stars earned so far in the side panel.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{
    Align, Color32, ColorImage, CursorIcon, Frame, Image, Layout, Rect, RichText, ScrollArea, Sense, TextureHandle,
    TextureOptions, Ui, UiBuilder, vec2,
};

use crate::challenge::{Challenge, Kept};
use crate::watch::Overview;
use crate::window::desktop::files::FileAction;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::screens::challenges::{Challenges, Listed};
use crate::window::screens::live::StartMatch;
use crate::window::ui::common::{menus, stars};
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

pub const HELP: &str = "In each challenge you are the queen for a minute or two, with one goal and up to three \
    stars. You may pause and give orders at any time. Your best try is kept, with its replay.";

const LEAST_CARD_WIDTH: f32 = 205.0;
const PICTURE_PIXELS: u32 = 240;

pub fn side_panel(InMut(ui): InMut<Ui>, challenges: Res<Challenges>, mut actions: Actions) {
    ui.label(widgets::title("CHALLENGES"));
    let all = challenges.shipped();
    let earned: u8 = all.iter().map(stars_earned).sum();
    let possible = usize::from(stars::MOST) * all.len();
    ui.label(RichText::new(format!("★ {earned} of {possible}")).size(22.0).color(Color32::WHITE));
    widgets::progress(ui, f32::from(earned) / possible as f32);
    ui.add_space(6.0);
    ui.label(HELP);
    widgets::section(ui, "Your own");
    widgets::hint(ui, "A challenge is a short text file. The manual says how to write one.");
    menus::file_button(ui, FilePurpose::Open, &mut actions);
}

pub fn show(
    InMut(ui): InMut<Ui>,
    challenges: Res<Challenges>,
    mut pictures: Local<Vec<Option<TextureHandle>>>,
    mut actions: Actions,
) {
    let all = challenges.shipped();
    if pictures.is_empty() {
        *pictures = all.iter().map(|listed| picture_of_map(ui, &listed.challenge)).collect();
    }
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(ui.clip_rect().shrink(12.0)));
    let cards_that_fit = (ui.available_width() / LEAST_CARD_WIDTH) as usize;
    let cards_in_a_row = match cards_that_fit {
        0 | 1 => 1,
        2 | 3 => 2,
        _ => 4,
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for first_in_row in (0..all.len()).step_by(cards_in_a_row) {
            ui.columns(cards_in_a_row, |columns| {
                for (ui, index) in columns.iter_mut().zip(first_in_row..all.len()) {
                    card(ui, index + 1, &all[index], pictures[index].as_ref(), &mut actions);
                }
            });
            ui.add_space(4.0);
        }
    });
}

fn stars_earned(listed: &Listed) -> u8 {
    listed.kept.as_ref().map_or(0, |kept| kept.best.stars)
}

fn card(ui: &mut Ui, number: usize, listed: &Listed, picture: Option<&TextureHandle>, actions: &mut Actions) {
    let challenge = &listed.challenge;
    let card = ui.scope_builder(UiBuilder::new().sense(Sense::click()).layout(Layout::top_down(Align::Min)), |ui| {
        let edge = if ui.response().hovered() { theme::ACCENT } else { theme::CARD };
        Frame::new().fill(theme::CARD).stroke((1.0, edge)).corner_radius(6).inner_margin(8).show(ui, |ui| {
            framed_picture(ui, picture);
            ui.label(RichText::new(format!("{number}. {}", challenge.title)).size(15.0).color(Color32::WHITE));
            ui.scope(|ui| {
                ui.set_min_height(80.0);
                ui.label(RichText::new(&challenge.goal).size(12.5).weak());
            });
            ui.horizontal(|ui| best_try(ui, listed, actions));
            if let Some(kept) = &listed.kept_before_change {
                ui.horizontal_wrapped(|ui| try_before_change(ui, kept, actions));
            }
        });
    });
    let response = card.response.on_hover_cursor(CursorIcon::PointingHand);
    actions.on_click(response, StartMatch::Challenge(challenge.clone()));
}

fn framed_picture(ui: &mut Ui, picture: Option<&TextureHandle>) {
    let (frame, _) = ui.allocate_exact_size(vec2(1.0, 0.7) * ui.available_width(), Sense::hover());
    ui.painter().rect_filled(frame, 3, theme::WELL);
    if let Some(picture) = picture {
        let scale = (frame.size() / picture.size_vec2()).min_elem();
        Image::new(picture).paint_at(ui, Rect::from_center_size(frame.center(), picture.size_vec2() * scale));
    }
}

fn best_try(ui: &mut Ui, listed: &Listed, actions: &mut Actions) {
    ui.label(stars::earned(stars_earned(listed), 17.0));
    if let Some(Kept { best, replay: Some(replay) }) = &listed.kept {
        let watch = ui.small_button(format!("Watch {}", listed.challenge.measure.figure(best.value)));
        let watch = watch.on_hover_text("The replay of your best try");
        actions.on_click(watch, FileAction::Use(FilePurpose::Open, replay.clone()));
    }
}

fn try_before_change(ui: &mut Ui, kept: &Kept, actions: &mut Actions) {
    widgets::hint(ui, "This challenge has changed. Before that you had");
    ui.label(stars::earned(kept.best.stars, 12.0));
    if let Some(replay) = &kept.replay {
        actions.on_click(ui.small_button("Watch it"), FileAction::Use(FilePurpose::Open, replay.clone()));
    }
}

fn picture_of_map(ui: &Ui, challenge: &Challenge) -> Option<TextureHandle> {
    let map = challenge.setup.map().ok()?;
    let game = challenge.setup.preview(&map);
    let Overview { width, height, pixels } = Overview::of_whole_map(&game, PICTURE_PIXELS);
    let image = ColorImage::from_rgb([width, height], pixels.as_flattened());
    Some(ui.ctx().load_texture(&challenge.name, image, TextureOptions::LINEAR))
}
