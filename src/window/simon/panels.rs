//! Simon's screen.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{
    Align2, Button, Color32, ComboBox, CursorIcon, FontId, Frame, Rect, RichText, ScrollArea, Sense, Slider, Stroke,
    Ui, Vec2, vec2,
};

use super::watched::SimonAction;
use super::watched::WatchedSimon;
use crate::basics::chance;
use crate::basics::palette::{COLONY_COLOURS, Rgb, VOID, blend};
use crate::battle::Caste;
use crate::simon::{Audience, Colour, Letter, MOST_PLAYERS, MOST_ROUNDS, Message, Options, PERKS, Perks};
use crate::window::base::art::Picture;
use crate::window::ui::widgets::Actions;
use crate::window::ui::{theme, widgets};

pub const RULES: &str = "Each round the pads show a sequence that is one colour longer, and a player picked at random \
    must repeat it. One wrong colour, or ten seconds with none, loses the game for all. Join to take your turns on \
    the pads; with no computer players, every round is yours. If a second sequence shows, a liar sent it.";

const PAD_COLOURS: [Rgb; 4] = [[255, 66, 56], [255, 214, 40], [60, 220, 96], [60, 140, 255]];
const CAPTION_HEIGHT: f32 = 74.0;
const LARGEST_BOARD: f32 = 500.0;

pub fn board(InMut(ui): InMut<Ui>, simon: Res<WatchedSimon>, mut actions: Actions) {
    let (viewport, simon) = (ui.clip_rect(), &*simon);
    let side = (viewport.size() - vec2(24.0, CAPTION_HEIGHT + 24.0)).min_elem().clamp(40.0, LARGEST_BOARD);
    let board = Rect::from_center_size(viewport.center() + vec2(0.0, CAPTION_HEIGHT / 2.0), Vec2::splat(side));
    let (headline, colour, detail) = caption(simon);
    let painter = ui.painter().clone();
    let above = |points: f32| board.center_top() - vec2(0.0, points);
    painter.text(above(38.0), Align2::CENTER_BOTTOM, headline, FontId::proportional(26.0), colour);
    painter.text(above(14.0), Align2::CENTER_BOTTOM, detail, FontId::proportional(13.5), theme::FAINT);
    painter.circle(board.center(), side / 2.0, theme::WELL, Stroke::new(2.0, theme::EDGE));
    for colour in Colour::ALL {
        pad(ui, board, colour, simon, &mut actions);
    }

    painter.circle_filled(board.center(), side * 0.17, theme::WELL);
    let server = simon.game.server();
    if server.is_playing() {
        painter.text(
            board.center(),
            Align2::CENTER_CENTER,
            server.round(),
            FontId::proportional(side * 0.13),
            theme::TEXT,
        );
        return;
    }
    let start = Button::new(RichText::new("START").size(side * 0.05).color(Color32::BLACK)).fill(theme::ACCENT);
    let hub = Rect::from_center_size(board.center(), Vec2::splat(side * 0.27));
    actions.on_click(ui.place(hub, start.corner_radius(side * 0.135)), SimonAction::Start);
}

fn pad(ui: &Ui, board: Rect, colour: Colour, simon: &WatchedSimon, actions: &mut Actions) {
    let (index, side) = (colour as usize, board.width());
    let outwards = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)][index];
    let [near, far] = [0.015, 0.475].map(|share| board.center() + outwards * side * share);
    let area = Rect::from_two_pos(near, far);
    // egui has no sectors, so a pad is a whole disc, clipped.
    let painter = ui.painter().with_clip_rect(area);
    let response = ui.interact(area, ui.id().with(("pad", index)), Sense::CLICK);
    let is_on_pad = |point| (side * 0.17..side * 0.5).contains(&board.center().distance(point));
    let is_live = (simon.person.is_some() || !simon.game.server().is_playing())
        && response.interact_pointer_pos().or(response.hover_pos()).is_some_and(is_on_pad);
    let is_lit = simon.lit() == Some(colour);
    let fill = match (is_lit, is_live) {
        (true, _) => blend(PAD_COLOURS[index], [255; 3], 0.15),
        (false, true) => blend(VOID, PAD_COLOURS[index], 0.5),
        (false, false) => blend(VOID, PAD_COLOURS[index], 0.38),
    };
    painter.circle_filled(board.center(), side * 0.475, theme::colour(fill));
    let middle = board.center() + outwards * side * 0.225;
    let ink = if is_lit { Color32::BLACK } else { theme::TEXT };
    painter.text(middle, Align2::CENTER_CENTER, colour.name(), FontId::proportional((side * 0.04).max(12.0)), ink);
    let key = middle + vec2(0.0, (side * 0.06).max(18.0));
    painter.rect_stroke(
        Rect::from_center_size(key, Vec2::splat(19.0)),
        4,
        (1.0, ink),
        bevy_egui::egui::StrokeKind::Middle,
    );
    painter.text(key, Align2::CENTER_CENTER, index + 1, FontId::proportional(13.0), ink);
    if is_live {
        actions.on_each_click(response.on_hover_cursor(CursorIcon::PointingHand), SimonAction::PressPad(colour));
    }
}

fn caption(simon: &WatchedSimon) -> (String, Color32, String) {
    let server = simon.game.server();
    if let Some(outcome) = server.outcome() {
        let (headline, colour) = if outcome.is_win() { ("Won!", theme::ACCENT) } else { ("Lost", theme::ALARM) };
        return (headline.into(), colour, outcome.to_string());
    }
    let was_refused = matches!(simon.letters.front(), Some(Letter(_, Message::NotYourTurn)));
    let progress = |place: usize| format!("Colour {} of {}", place + 1, server.round());
    let (headline, detail) = match server.awaited() {
        _ if !server.is_playing() && simon.person.is_some() => {
            ("Press START".into(), "You play when you are picked.".into())
        }
        _ if !server.is_playing() => ("Press START".into(), "Or join first, to take your turns on the pads.".into()),
        Some((seat, place)) if Some(seat) == simon.person => {
            let detail = format!("{}: click its pad within {} s.", progress(place), server.seconds_left());
            return ("Your turn".into(), theme::ACCENT, detail);
        }
        Some((seat, place)) => (format!("{} repeats it", server.members()[seat].name), progress(place)),
        None => ("Watch the pads".into(), "Then one player must repeat the sequence.".into()),
    };
    (headline, theme::TEXT, if was_refused { "It is not your turn.".into() } else { detail })
}

pub fn panel(InMut(ui): InMut<Ui>, simon: Res<WatchedSimon>, mut actions: Actions) {
    let simon = &*simon;
    widgets::game_header(ui, "SIMON", "round", simon.game.server().round(), simon.options.rounds.into());
    let (mut options, mut joined) = (simon.options, simon.person.is_some());
    ui.add_enabled_ui(!simon.game.server().is_playing(), |ui| choices(ui, &mut options, &mut joined));
    widgets::section(ui, "Players");
    ScrollArea::vertical()
        .id_salt("players")
        .max_height(ui.available_height() * 0.5)
        .auto_shrink([false, true])
        .show(ui, |ui| players(ui, simon));
    widgets::section(ui, "Messages, newest first");
    ScrollArea::vertical().id_salt("letters").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 15.0;
        if simon.letters.is_empty() {
            widgets::hint(ui, "The server and the players talk only by messages, which will appear here.");
        }
        simon.letters.iter().for_each(|letter| letter_row(ui, letter, simon));
    });
    if (options, joined) != (simon.options, simon.person.is_some()) {
        if simon.game.server().outcome().is_some() {
            options.seed = chance::draw_seed();
        }
        options.players = options.players.min(MOST_PLAYERS - u8::from(joined));
        actions.send(SimonAction::Open { options, joined });
    }
}

fn choices(ui: &mut Ui, options: &mut Options, joined: &mut bool) {
    ui.add_space(4.0);
    ui.spacing_mut().slider_width = 120.0;
    ui.add(
        Slider::new(&mut options.players, 0..=MOST_PLAYERS)
            .logarithmic(true)
            .smallest_positive(0.5)
            .text("computer players"),
    );
    ui.add(Slider::new(&mut options.rounds, 1..=MOST_ROUNDS).logarithmic(true).text("rounds"));
    ui.horizontal(|ui| {
        ComboBox::from_id_salt("perks")
            .width(166.0)
            .selected_text(format!("Perks: {}", spoken(options.perks.name())))
            .show_ui(ui, |ui| {
                for perks in Perks::choices() {
                    ui.selectable_value(&mut options.perks, perks, spoken(perks.name()));
                }
            });
        *joined ^= ui.add(if *joined { Button::new("Leave") } else { widgets::primary("Join the game") }).clicked();
    });
}

fn spoken(perk: &str) -> String {
    perk.replace('_', " ").replace("color", "colour")
}

fn players(ui: &mut Ui, simon: &WatchedSimon) {
    let server = simon.game.server();
    if server.members().is_empty() {
        widgets::hint(ui, "Nobody yet. Join, or add a computer player.");
    }
    for (seat, member) in server.members().iter().enumerate() {
        let (colour, is_person) = (seat % COLONY_COLOURS.len(), Some(seat) == simon.person);
        let is_picked = server.awaited().is_some_and(|(picked, _)| picked == seat);
        let edge = if is_picked { theme::ACCENT } else { theme::CARD };
        let card = Frame::new().fill(theme::CARD).stroke((1.0, edge)).corner_radius(4).inner_margin(vec2(5.0, 1.0));
        card.show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal(|ui| {
                let picture = if is_person { Picture::QUEEN } else { Picture::of_caste(Caste::Worker) };
                widgets::icon(ui, picture, 20.0, theme::colony(colour));
                ui.colored_label(theme::colony_text(colour), &member.name);
                let without = if is_person { "click the pads, or press 1 to 4" } else { "no perk" };
                ui.label(spoken(member.perk.unwrap_or(without)));
            });
            if let Some((_, meaning)) = PERKS.into_iter().find(|&(name, _)| Some(name) == member.perk) {
                widgets::hint(ui, meaning);
            }
        });
    }
}

fn letter_row(ui: &mut Ui, Letter(audience, message): &Letter, simon: &WatchedSimon) {
    let name = |seat: usize| &simon.game.server().members()[seat].name;
    let to = if let Audience::Only(seat) = *audience { name(seat) } else { "Someone" };
    let (words, colours): (String, &[Colour]) = match (message, *audience) {
        (Message::Welcome(..) | Message::CurrentPlayer(_), _) => return,
        (Message::SequenceColor(sequence), Audience::AllBut(seat)) if !simon.keeps_secrets() => {
            (format!("{} lies that it is", name(seat)), sequence)
        }
        (Message::SequenceColor(sequence), _) => ("The sequence is".into(), sequence),
        (Message::YourRound(_), _) => (format!("{to} is picked to repeat it"), &[]),
        (Message::Ok, _) => ("Right".into(), &[]),
        (Message::BadGuess, _) => ("Wrong colour".into(), &[]),
        (Message::NotYourTurn, _) => (format!("{to} pressed out of turn"), &[]),
        (Message::Guess(player, _, colour), _) => (format!("{player} pressed"), std::slice::from_ref(colour)),
        (Message::Win, _) => ("Everyone wins".into(), &[]),
        (Message::Lose, _) => ("Everyone loses".into(), &[]),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(words);
        ui.spacing_mut().item_spacing.x = 2.0;
        for &colour in colours {
            let fill = if simon.keeps_secrets() { theme::EDGE } else { theme::colour(PAD_COLOURS[colour as usize]) };
            let (area, _) = ui.allocate_exact_size(Vec2::splat(11.0), Sense::hover());
            ui.painter().circle_filled(area.center(), 5.5, fill);
        }
    });
}
