//! The list of challenges.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{
    Align, Color32, ColorImage, CursorIcon, Frame, Image, Layout, RichText, ScrollArea, Sense, TextureHandle,
    TextureOptions, Ui, UiBuilder, vec2,
};

use super::challenge_progress::stars;
use super::widgets::Actions;
use super::{menus, theme, widgets};
use crate::challenge::Challenge;
use crate::watch::Overview;
use crate::window::desktop::files::FileAction;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::screens::challenges::{Challenges, Listed};
use crate::window::screens::live::StartMatch;

pub const HELP: &str = "In each challenge you are the queen for a minute or two, with one goal and up to three \
    stars. You may pause and give orders at any time. Your best try is kept, with its replay.";

const LEAST_CARD_WIDTH: f32 = 205.0;
const PICTURE_PIXELS: u32 = 240;

pub fn panel(InMut(ui): InMut<Ui>, challenges: Res<Challenges>, mut actions: Actions) {
    ui.label(widgets::title("CHALLENGES"));
    let all = challenges.shipped();
    let earned: u8 = all.iter().filter_map(|listed| Some(listed.best?.stars)).sum();
    ui.label(RichText::new(format!("★ {earned} of {}", 3 * all.len())).size(22.0).color(Color32::WHITE));
    widgets::progress(ui, f32::from(earned) / (3 * all.len()) as f32);
    ui.add_space(6.0);
    ui.label(HELP);
    widgets::section(ui, "Your own");
    widgets::hint(ui, "A challenge is a short text file. The manual says how to write one.");
    menus::file_button(ui, FilePurpose::Open, &mut actions);
}

pub fn cards(
    InMut(ui): InMut<Ui>,
    challenges: Res<Challenges>,
    mut pictures: Local<Vec<Option<TextureHandle>>>,
    mut actions: Actions,
) {
    let all = challenges.shipped();
    if pictures.is_empty() {
        *pictures = all.iter().map(|listed| picture(ui, &listed.challenge)).collect();
    }
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(ui.clip_rect().shrink(12.0)));
    let columns = 1 << ((ui.available_width() / LEAST_CARD_WIDTH) as usize).clamp(1, 4).ilog2();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for first in (0..all.len()).step_by(columns) {
            ui.columns(columns, |columns| {
                for (ui, index) in columns.iter_mut().zip(first..all.len()) {
                    card(ui, index, &all[index], pictures[index].as_ref(), &mut actions);
                }
            });
            ui.add_space(4.0);
        }
    });
}

fn card(ui: &mut Ui, index: usize, listed: &Listed, picture: Option<&TextureHandle>, actions: &mut Actions) {
    let Listed { challenge, best, replay } = listed;
    let card = ui.scope_builder(UiBuilder::new().sense(Sense::click()).layout(Layout::top_down(Align::Min)), |ui| {
        let edge = if ui.response().hovered() { theme::ACCENT } else { theme::CARD };
        Frame::new().fill(theme::CARD).stroke((1.0, edge)).corner_radius(6).inner_margin(8).show(ui, |ui| {
            let (room, _) = ui.allocate_exact_size(vec2(1.0, 0.7) * ui.available_width(), Sense::hover());
            ui.painter().rect_filled(room, 3, theme::WELL);
            if let Some(picture) = picture {
                let size = picture.size_vec2() * (room.size() / picture.size_vec2()).min_elem();
                Image::new(picture).paint_at(ui, bevy_egui::egui::Rect::from_center_size(room.center(), size));
            }
            ui.label(RichText::new(format!("{}. {}", index + 1, challenge.title)).size(15.0).color(Color32::WHITE));
            ui.scope(|ui| {
                ui.set_min_height(80.0);
                ui.label(RichText::new(&challenge.goal).size(12.5).weak());
            });
            ui.horizontal(|ui| {
                ui.label(stars(best.map_or(0, |best| best.stars), 17.0));
                if let Some((best, replay)) = best.zip(replay.as_ref()) {
                    let watch = ui.small_button(format!("Watch {}", challenge.measure.figure(best.value)));
                    let watch = watch.on_hover_text("The replay of your best try");
                    actions.on_click(watch, FileAction::Use(FilePurpose::Open, replay.clone()));
                }
            });
        });
    });
    let response = card.response.on_hover_cursor(CursorIcon::PointingHand);
    actions.on_click(response, StartMatch::Challenge(challenge.clone()));
}

fn picture(ui: &Ui, Challenge { setup, name, .. }: &Challenge) -> Option<TextureHandle> {
    let map = setup.map().ok()?;
    let game = setup.preview(&map);
    let Overview { width, height, pixels } = Overview::of_whole_map(&game, PICTURE_PIXELS);
    let image = ColorImage::from_rgb([width, height], pixels.as_flattened());
    Some(ui.ctx().load_texture(name, image, TextureOptions::LINEAR))
}
