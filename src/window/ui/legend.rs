//! The strip above the map: the legend, or a caption in its place.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{Button, Color32, FontId, RichText, Sense, Ui, vec2};

use super::theme;
use super::widgets::Actions;
use crate::battle::{Caste, Flags, Match};
use crate::settings::Settings;
use crate::window::base::art::Picture;
use crate::window::controls::captions::{self, Captions, DismissCaptions};
use crate::window::controls::layers::ShownLayers;
use crate::window::screens::shown::{ShownGame, ShownSource};
use crate::window::story::reign;

pub fn show(
    InMut(ui): InMut<Ui>,
    layers: Res<ShownLayers>,
    captions: Res<Captions>,
    game: ShownGame,
    source: ShownSource,
    mut actions: Actions,
) {
    let mut caption = source.reigning().and_then(|colony| advice_to_queen(&game, colony));
    if caption.is_none() && captions::are_shown_over(&source) {
        caption = captions.current(game.settings());
    }
    // The legend is laid out unseen under a caption, so that the map keeps its size.
    let strip = ui.scope(|ui| {
        ui.set_min_size(vec2(ui.available_width(), 22.0));
        if caption.is_some() {
            ui.set_invisible();
        }
        if layers.legend {
            legend(ui, game.settings());
        }
    });
    let Some(caption) = caption else { return };
    let area = strip.response.rect;
    let font = FontId::proportional((area.width() / 36.0).clamp(11.0, 17.0));
    let lines = ui.painter().layout(caption.to_owned(), font, theme::ACCENT, area.width());
    ui.painter().galley(area.center() - lines.size() / 2.0, lines, theme::ACCENT);
    if source.reigning().is_none() {
        let response = ui.interact(area, ui.id().with("caption"), Sense::click());
        actions.on_click(response.on_hover_text("Click to skip these"), DismissCaptions);
    }
}

/// What a player who is queen should do now.
fn advice_to_queen(game: &Match, colony: usize) -> Option<&'static str> {
    if reign::is_time_to_recall(game, colony) {
        return Some("Time to call everyone home: press 4.");
    }
    let queen = game.colony(colony).player_queen.as_ref()?;
    let has_planted_none = queen.flags == Some(Flags::default());
    if game.settings().flags && has_planted_none {
        return Some("Click a heap to send workers there. Right-click to send commanders.");
    }
    None
}

fn legend(ui: &mut Ui, settings: &Settings) {
    // This colour is no colony's, and is light enough to make out at this size.
    let neutral = theme::TEXT;
    let worker = Picture::of_caste(Caste::Worker);
    ui.spacing_mut().item_spacing = vec2(12.0, 0.0);
    ui.spacing_mut().icon_spacing = 3.0;
    ui.horizontal_wrapped(|ui| {
        entry(ui, Picture::GEM, Color32::WHITE, "points win");
        entry(ui, Picture::LEAF, Color32::WHITE, "food");
        if settings.has_few_flag_readers() {
            // A reader is told from her sisters by being paler, so they need a colour here.
            entry(ui, worker, theme::colony(0), "worker");
            entry(ui, worker, Color32::WHITE, "flag reader");
        } else {
            entry(ui, worker, neutral, "worker");
        }
        entry(ui, Picture::of_caste(Caste::Commander), neutral, "commander");
        entry(ui, worker, Color32::from_gray(130), "old orders");
        entry(ui, Picture::GLOW, theme::colony(0), "trail");
        entry(ui, Picture::RING, neutral, "new order");
        entry(ui, Picture::SPARK, theme::ALARM, "fight");
        entry(ui, Picture::WOUND, Color32::WHITE, "wounded");
        if settings.flags {
            entry(ui, Picture::FORAGE_FLAG, neutral, "forage");
            entry(ui, Picture::WAR_FLAG, neutral, "war");
        }
    });
}

/// An entry is a button with no frame, which keeps its picture and its words on one line.
fn entry(ui: &mut Ui, picture: Picture, tint: Color32, meaning: &str) {
    let button = Button::image_and_text(picture.icon(ui.ctx(), 16.0, tint), RichText::new(meaning).size(12.0).weak());
    ui.add(button.frame(false).sense(Sense::hover()));
}
