//! The clock, and a card for each colony with the best on top.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{Align, Color32, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use crate::basics::format::{clock, grouped};
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Caste, Colony, Match};
use crate::brains::label_in_words;
use crate::watch::tracking::Recent;
use crate::window::base::art::Picture;
use crate::window::base::numbers::compact;
use crate::window::controls::selection::{Selected, SelectionAction};
use crate::window::controls::shortcuts::Shortcut;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::shown::{ShownGame, ShownStory};
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

const LEAST_ROOM_FOR_TABS: f32 = 200.0;
/// An order is shown for at least so long, so that it can be read, and at most so long.
const NEW_ORDER_TICKS: u32 = 3 * TICKS_PER_SECOND;
const LONGEST_SPREAD_TICKS: u32 = 30 * TICKS_PER_SECOND;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: ShownGame,
    story: ShownStory,
    live: Option<Res<LiveMatch>>,
    mut actions: Actions,
) {
    let offers_crown = live.is_some_and(|live| live.player_colony().is_none()) && !game.is_over();
    header(ui, &game, offers_crown, &mut actions);

    let best_score = game.colonies().map(|colony| colony.score).fold(1, u64::max);
    // Many colonies in a low window get one line each, which leaves room for the tabs.
    let has_details = game.colonies().len() as f32 * 44.0 < ui.available_height() - LEAST_ROOM_FOR_TABS;
    let card_height = if has_details { 42.0 } else { 20.0 };
    let headline_top = if has_details { 2.0 } else { 0.0 };
    for colony in game.ranking() {
        let (card, _) = ui.allocate_exact_size(vec2(ui.available_width(), card_height), Sense::hover());
        let response = ui.interact(card, ui.id().with(("standing", colony.index)), Sense::click());
        if response.hovered() {
            ui.painter().rect_filled(card, 5, theme::CARD);
        }
        score_bar(ui, card, colony, best_score);
        let points_a_second =
            story.history().map_or(0, |history| history.curves().points_a_second(colony.index, game.tick()));
        headline(&mut line_of_card(ui, card, headline_top, "headline", colony), colony, points_a_second);
        if has_details {
            let spread = story.recent().and_then(|recent| spread_of_order(&game, recent, colony));
            details(&mut line_of_card(ui, card, 20.0, "details", colony), colony, spread);
        }
        actions.on_click(response, SelectionAction::Select(Some(Selected::Colony(colony.index))));
    }
}

fn header(ui: &mut Ui, game: &Match, offers_crown: bool, actions: &mut Actions) {
    ui.horizontal(|ui| {
        ui.label(widgets::title("MYRMEX"));
        widgets::from_the_right(ui, |ui| {
            let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
            ui.label(RichText::new(format!("/{}", clock(game.tick() + game.ticks_left()))).size(12.0).weak());
            ui.spacing_mut().item_spacing.x = gap;
            ui.label(RichText::new(clock(game.tick())).size(22.0).color(Color32::WHITE));
            if offers_crown {
                actions.on_click(ui.add(widgets::primary("Play as queen")), Shortcut::ToggleQueen);
            }
        });
    });
    let played = game.tick() as f32 / (game.tick() + game.ticks_left()) as f32;
    widgets::progress(ui, played);
}

/// A line along the foot of the card, which the best score fills.
fn score_bar(ui: &Ui, card: Rect, colony: &Colony, best_score: u64) {
    ui.painter().hline(card.x_range(), card.bottom() - 1.0, (1.0, theme::EDGE));
    let size = vec2(card.width() * colony.score as f32 / best_score as f32, 2.0);
    let bar = Rect::from_min_size(card.left_bottom() - vec2(0.0, 2.0), size);
    ui.painter().rect_filled(bar, 0, theme::colony(colony.index));
}

/// The room for one line of a card, which begins `top` points below the card's own top.
fn line_of_card(ui: &mut Ui, card: Rect, top: f32, name: &str, colony: &Colony) -> Ui {
    let area = Rect::from_min_size(card.min + vec2(6.0, top), vec2(card.width() - 12.0, 19.0));
    let layout = Layout::left_to_right(Align::Center);
    ui.new_child(UiBuilder::new().id_salt((name, colony.index)).max_rect(area).layout(layout))
}

fn headline(ui: &mut Ui, colony: &Colony, points_a_second: u64) {
    ui.label(widgets::colony_name(colony.index).size(15.0));
    widgets::from_the_right(ui, |ui| {
        ui.label(RichText::new(grouped(colony.score)).size(17.0).color(Color32::WHITE));
        widgets::icon(ui, Picture::GEM, 14.0, Color32::WHITE);
        let rate = RichText::new(format!("{}/s", compact(points_a_second))).size(12.0).weak();
        ui.label(rate).on_hover_text("Points a second");
        widgets::label_in_the_rest(ui, who_plays(colony));
    });
}

fn who_plays(colony: &Colony) -> RichText {
    if colony.error.is_some() {
        RichText::new(format!("failed: {}", colony.label)).color(theme::ALARM)
    } else if colony.player_queen.is_some() {
        RichText::new("you").color(theme::ACCENT)
    } else {
        RichText::new(label_in_words(&colony.label)).weak()
    }
}

fn details(ui: &mut Ui, colony: &Colony, spread: Option<u64>) {
    ui.spacing_mut().item_spacing.x = 1.0;
    let own_colour = theme::colony_text(colony.index);
    figure(ui, Picture::of_caste(Caste::Worker), own_colour, colony.workers.into(), "Workers");
    figure(ui, Picture::of_caste(Caste::Commander), own_colour, colony.commanders.into(), "Commanders");
    figure(ui, Picture::LEAF, Color32::WHITE, colony.food, "Food in store");
    figure(ui, Picture::SPARK, theme::ALARM, colony.kills.into(), "Kills");
    if let Some(percent) = spread {
        widgets::from_the_right(ui, |ui| {
            let order = RichText::new(format!("“{}” {percent}%", colony.order.name())).size(12.0);
            ui.label(order).on_hover_text("The queen's new order, and the share of her ants that have heard it");
        });
    }
}

/// A picture and a number. Its width is fixed, so that the cards' figures stand in columns.
fn figure(ui: &mut Ui, picture: Picture, tint: Color32, number: u64, meaning: &str) {
    const WIDTH: f32 = 49.0;
    ui.allocate_ui(vec2(WIDTH, 18.0), |ui| {
        ui.set_min_width(WIDTH);
        let icon = widgets::icon(ui, picture, 15.0, tint);
        let label = ui.add(Label::new(RichText::new(compact(number)).size(12.0)).extend());
        icon.union(label).on_hover_text(meaning);
    });
}

/// The percentage of a colony's ants that hold its order, while that is new or has yet to reach nine in ten.
fn spread_of_order(game: &Match, recent: &Recent, colony: &Colony) -> Option<u64> {
    let age = game.tick() - recent.order_given_at(colony.index)?;
    if age > LONGEST_SPREAD_TICKS {
        return None;
    }
    let obeying = game.ants().filter(|ant| ant.colony() == colony.index && ant.call.order() == colony.order).count();
    let ants_with_queen = colony.population() + 1;
    let percent = obeying as u64 * 100 / u64::from(ants_with_queen);
    if age <= NEW_ORDER_TICKS || percent < 90 { Some(percent) } else { None }
}
