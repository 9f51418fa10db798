//! The clock, and a card for each colony with the best on top.

use bevy::prelude::InMut;
use bevy_egui::egui::{Align, Color32, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use super::widgets::Actions;
use super::{theme, widgets};
use crate::basics::format::{clock, compact, grouped};
use crate::basics::limits::MAX_COLONIES;
use crate::battle::{Caste, Colony, Match};
use crate::window::base::art::Picture;
use crate::window::controls::selection::Selected;
use crate::window::controls::selection::SelectionAction;
use crate::window::controls::shortcuts::Shortcut;
use crate::window::screens::shown::ShownMatch;

pub fn show(InMut(ui): InMut<Ui>, shown: ShownMatch, mut actions: Actions) {
    let game = shown.game();
    let is_offered = shown.live().is_some_and(|live| live.player_colony().is_none()) && !game.is_over();
    header(ui, game, is_offered, &mut actions);
    let best = game.colonies().map(|colony| colony.score).max().unwrap_or(0).max(1);
    let obeying = obeying(game);
    // Many colonies in a low window get one line each, which leaves room for the tabs.
    let has_details = game.colonies().len() as f32 * 44.0 < ui.available_height() - 200.0;
    for colony in game.ranking() {
        let (area, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), if has_details { 42.0 } else { 20.0 }), Sense::hover());
        let response = ui.interact(area, ui.id().with(("standing", colony.index)), Sense::click());
        if response.hovered() {
            ui.painter().rect_filled(area, 5, theme::CARD);
        }
        ui.painter().hline(area.x_range(), area.bottom() - 1.0, (1.0, theme::EDGE));
        let bar = vec2(area.width() * colony.score as f32 / best as f32, 2.0);
        ui.painter().rect_filled(
            Rect::from_min_size(area.left_bottom() - vec2(0.0, 2.0), bar),
            0,
            theme::colony(colony.index),
        );

        let pace = shown.history().map_or(0, |history| history.curves().points_a_second(colony.index, game.tick()));
        let mut line = |name: &str, top: f32, add: &dyn Fn(&mut Ui)| {
            let line = Rect::from_min_size(area.min + vec2(6.0, top), vec2(area.width() - 12.0, 19.0));
            let builder = UiBuilder::new()
                .id_salt((name, colony.index))
                .max_rect(line)
                .layout(Layout::left_to_right(Align::Center));
            add(&mut ui.new_child(builder));
        };
        line("headline", if has_details { 2.0 } else { 0.0 }, &|ui| headline(ui, colony, pace));
        if has_details {
            line("details", 20.0, &|ui| details(ui, colony, obeying[colony.index]));
        }
        actions.on_click(response, SelectionAction::Select(Some(Selected::Colony(colony.index))));
    }
}

fn header(ui: &mut Ui, game: &Match, offers_crown: bool, actions: &mut Actions) {
    ui.horizontal(|ui| {
        ui.label(widgets::title("MYRMEX"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(clock(game.ticks_left())).size(22.0).color(Color32::WHITE))
                .on_hover_text("Time left");
            if offers_crown {
                actions.on_click(ui.add(widgets::primary("Play as queen")), Shortcut::ToggleQueen);
            } else {
                ui.weak("time left");
            }
        });
    });
    let played = game.tick() as f32 / (game.tick() + game.ticks_left()) as f32;
    widgets::progress(ui, played);
}

fn headline(ui: &mut Ui, colony: &Colony, points_a_second: u64) {
    ui.label(widgets::colony_name(colony.index).size(15.0));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(RichText::new(grouped(colony.score)).size(17.0).color(Color32::WHITE));
        widgets::icon(ui, Picture::GEM, 14.0, Color32::WHITE);
        ui.label(RichText::new(format!("{}/s", compact(points_a_second))).size(12.0).weak())
            .on_hover_text("Points a second");
        let player = match (&colony.error, &colony.player_queen) {
            (Some(_), _) => RichText::new(format!("failed: {}", colony.label)).color(theme::ALARM),
            (_, Some(_)) => RichText::new("you").color(theme::ACCENT),
            _ => RichText::new(&colony.label).weak(),
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(player).truncate()));
    });
}

fn details(ui: &mut Ui, colony: &Colony, obeying: u32) {
    ui.spacing_mut().item_spacing.x = 1.0;
    let own = theme::colony_text(colony.index);
    for (picture, tint, number, meaning) in [
        (Picture::of_caste(Caste::Worker), own, colony.workers.into(), "Workers"),
        (Picture::of_caste(Caste::Commander), own, colony.commanders.into(), "Commanders"),
        (Picture::LEAF, Color32::WHITE, colony.food, "Food in store"),
        (Picture::SPARK, theme::ALARM, colony.kills.into(), "Kills"),
    ] {
        ui.allocate_ui(vec2(49.0, 18.0), |ui| {
            ui.set_min_width(49.0);
            let shown = widgets::icon(ui, picture, 15.0, tint)
                | ui.add(Label::new(RichText::new(compact(number)).size(12.0)).extend());
            shown.on_hover_text(meaning);
        });
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let share = u64::from(obeying) * 100 / u64::from(colony.population() + 1);
        let order = RichText::new(format!("“{}” {share}%", colony.order.name())).size(12.0);
        ui.label(order).on_hover_text("The queen's order, and the share of her ants that hold it");
    });
}

/// How many ants of each colony hold their queen's order.
fn obeying(game: &Match) -> [u32; MAX_COLONIES] {
    let orders: Vec<_> = game.colonies().map(|colony| colony.order).collect();
    let mut counts = [0; MAX_COLONIES];
    game.ants().for_each(|ant| counts[ant.colony()] += u32::from(ant.call.order() == orders[ant.colony()]));
    counts
}
