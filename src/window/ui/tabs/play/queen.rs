//! The queen's controls: her order, her flags, what she hatches and whom she plays.

use bevy_egui::egui::{ProgressBar, RichText, Slider, Ui};

use crate::basics::format::grouped;
use crate::battle::{Caste, Flag, Flags, Hatchery, Match, Order, Rules};
use crate::challenge::Rivals;
use crate::play::setup::Setup;
use crate::window::base::art::Picture;
use crate::window::screens::live::{LiveMatch, MatchChange, QueenAction};
use crate::window::screens::next_match::NextMatchAction;
use crate::window::story::reign;
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

const MOST_RESERVE: f64 = 5000.0;

pub fn show(ui: &mut Ui, live: &LiveMatch, colony: usize, actions: &mut Actions) {
    let game = live.game();
    let Some(queen) = &game.colony(colony).player_queen else { return };
    order(ui, queen.order, actions);
    share_that_has_heard(ui, game, colony);
    if game.settings().flags {
        flags(ui, live.setup(), colony, queen.flags.unwrap_or_default(), actions);
    }
    hatchery(ui, queen.hatchery.unwrap_or(Hatchery::USUAL), actions);
    hatch_buttons(ui, game, colony, actions);
    if !queen.hatchings.is_empty() {
        widgets::hint(ui, &format!("{} waiting", queen.hatchings.len()));
    }
    if live.challenge.is_none() {
        rivals(ui, live.setup(), colony, actions);
        ui.add_space(4.0);
        actions.on_click(ui.button("Hand her back (Q)"), MatchChange::TakeQueen(None));
    }
}

fn order(ui: &mut Ui, given: Order, actions: &mut Actions) {
    widgets::section(ui, "Order");
    let names = Order::ALL.map(|order| format!("{} {}", order as u8 + 1, order.name()));
    let options: Vec<_> = Order::ALL.into_iter().zip(names.iter().map(String::as_str)).collect();
    let segments = widgets::hovered_segments(ui, given, &options);
    if let Some(order) = segments.clicked {
        actions.send(MatchChange::Queen(QueenAction::GiveOrder(order)));
    }
    ui.scope(|ui| {
        // The meaning always takes the room of two lines, so that what follows keeps still.
        ui.set_min_height(28.0);
        widgets::hint(ui, segments.hovered.unwrap_or(given).meaning());
    });
}

fn share_that_has_heard(ui: &mut Ui, game: &Match, colony: usize) {
    let ants = game.colony(colony).population().max(1) as f32;
    let heard = 1.0 - reign::unaware(game, colony).count() as f32 / ants;
    let text = RichText::new(format!("{:.0}% have heard your latest word", (heard * 100.0).floor())).small();
    ui.add(ProgressBar::new(heard).desired_height(15.0).corner_radius(3).text(text)).on_hover_text(
        "Workers hear only from a commander, or in the anthill. The outline on the map is how far your word carries.",
    );
}

fn flags(ui: &mut Ui, setup: &Setup, colony: usize, planted: Flags, actions: &mut Actions) {
    widgets::section(ui, "Flags");
    let entry = setup.brain(colony).entry();
    let has_no_dial_for_flags = entry.is_some_and(|entry| entry.dials.iter().all(|dial| dial.name != "flags"));
    if has_no_dial_for_flags {
        widgets::hint(ui, "This colony's brain may pay them no heed. harvester, warlord and warden do.");
        return;
    }
    for (flag, how, help) in [
        (Flag::Forage, "Click: workers forage there", "Workers who read flags go there. The rest follow their trail."),
        (Flag::War, "Right-click: commanders fight there", "Those who are near it or have no other duty come."),
    ] {
        ui.horizontal(|ui| {
            widgets::icon(ui, Picture::of_flag(flag), 18.0, theme::colony(colony));
            ui.label(how).on_hover_text(help);
            if planted.get(flag).is_some() {
                widgets::from_the_right(ui, |ui| {
                    actions.on_click(ui.small_button("Lift"), MatchChange::Queen(QueenAction::PlantFlag(flag, None)));
                });
            }
        });
    }
}

fn hatchery(ui: &mut Ui, before: Hatchery, actions: &mut Actions) {
    widgets::section(ui, "Hatching");
    let mut commanders = f64::from(before.commanders);
    let help = "Their share of the hatchings. They relay your word and fight, and carry nothing.";
    widgets::slider_row(ui, "Commanders".into(), help, &mut commanders, Hatchery::USUAL.commanders.into(), |number| {
        Slider::new(number, 0.0..=100.0).integer().step_by(5.0).suffix(" %")
    });
    let mut reserve = f64::from(before.reserve);
    let help = "She hatches by herself only with food above this, and saves the rest for when you lower it.";
    widgets::slider_row(ui, "Food to keep".into(), help, &mut reserve, 0.0, |number| {
        Slider::new(number, 0.0..=MOST_RESERVE).integer().logarithmic(true).smallest_positive(10.0)
    });
    let hatchery = Hatchery { commanders: commanders as u8, reserve: reserve as u32 };
    if hatchery != before {
        actions.send(MatchChange::Queen(QueenAction::SetHatchery(hatchery)));
    }
}

fn hatch_buttons(ui: &mut Ui, game: &Match, colony: usize, actions: &mut Actions) {
    ui.horizontal(|ui| {
        for (caste, text) in [(Caste::Worker, "Worker (W)"), (Caste::Commander, "Commander (C)")] {
            let cost = grouped(Rules::of(game.settings()).cost(caste).unwrap_or_default());
            let button = widgets::ant_button(ui, colony, caste, text);
            let button = ui.add(button).on_hover_text(format!("Hatch one next, for {cost} food"));
            actions.on_each_click(button, MatchChange::Queen(QueenAction::Hatch(caste)));
        }
    });
}

fn rivals(ui: &mut Ui, setup: &Setup, own_colony: usize, actions: &mut Actions) {
    widgets::section(ui, "Rematch against");
    let offered = [&Rivals::EASY, &Rivals::FAIR, &Rivals::HARD];
    let playing = offered.into_iter().find(|rivals| rivals.are_seated_in(setup, own_colony));
    let options = offered.map(|rivals| (Some(rivals), rivals.name));
    if let Some(rivals) = widgets::segments(ui, playing, &options).flatten() {
        actions.send(NextMatchAction::PlayRivals { own_colony, rivals });
    }
}
