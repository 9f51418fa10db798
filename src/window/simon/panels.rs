//! Simon's screen: the board with its four pads, and a panel with the options, the players and their messages.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{
    Align2, Button, Color32, ComboBox, CursorIcon, FontId, Frame, Pos2, Rect, RichText, ScrollArea, Sense, Slider,
    Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::watched::{SimonAction, WatchedSimon};
use crate::basics::chance;
use crate::basics::palette::{COLONY_COLOURS, Rgb, VOID, blend};
use crate::battle::Caste;
use crate::simon::{
    Audience, AwaitedGuess, Colour, Letter, MOST_PLAYERS, MOST_ROUNDS, Message, Options, PERKS, Perk, Perks,
};
use crate::window::base::art::Picture;
use crate::window::ui::widgets::Actions;
use crate::window::ui::{theme, widgets};

pub const RULES: &str = "Each round the pads show a sequence that is one colour longer, and a player picked at random \
    must repeat it. One wrong colour, or ten seconds with none, loses the game for all. Join to take your turns on \
    the pads; with no computer players, every round is yours. If a second sequence shows, a liar sent it.";

const CAPTION_HEIGHT: f32 = 74.0;
const BOARD_MARGIN: f32 = 24.0;
const SMALLEST_BOARD: f32 = 40.0;
const LARGEST_BOARD: f32 = 500.0;
/// These radii are shares of the board's side.
const HUB_RADIUS: f32 = 0.17;
const PAD_RADIUS: f32 = 0.475;

pub fn board(InMut(ui): InMut<Ui>, simon: Res<WatchedSimon>, mut actions: Actions) {
    let viewport = ui.clip_rect();
    let room = viewport.size() - vec2(BOARD_MARGIN, CAPTION_HEIGHT + BOARD_MARGIN);
    let side = room.min_elem().clamp(SMALLEST_BOARD, LARGEST_BOARD);
    let board = Rect::from_center_size(viewport.center() + vec2(0.0, CAPTION_HEIGHT / 2.0), Vec2::splat(side));
    Caption::of(&simon).paint_above(ui, board);
    ui.painter().circle(board.center(), side / 2.0, theme::WELL, Stroke::new(2.0, theme::EDGE));
    for colour in Colour::ALL {
        pad(ui, board, colour, &simon, &mut actions);
    }
    hub(ui, board.center(), side, &simon, &mut actions);
}

/// The middle of the board, whose side is `side`, shows the round during a game, and START otherwise.
fn hub(ui: &mut Ui, centre: Pos2, side: f32, simon: &WatchedSimon, actions: &mut Actions) {
    ui.painter().circle_filled(centre, side * HUB_RADIUS, theme::WELL);
    let server = simon.game.server();
    if server.is_playing() {
        let font = FontId::proportional(side * 0.13);
        ui.painter().text(centre, Align2::CENTER_CENTER, server.round(), font, theme::TEXT);
    } else {
        let label = RichText::new("START").size(side * 0.05).color(Color32::BLACK);
        let button = Button::new(label).fill(theme::ACCENT).corner_radius(side * 0.135);
        let area = Rect::from_center_size(centre, Vec2::splat(side * 0.27));
        actions.on_click(ui.place(area, button), SimonAction::Start);
    }
}

fn pad(ui: &Ui, board: Rect, colour: Colour, simon: &WatchedSimon, actions: &mut Actions) {
    let side = board.width();
    let towards_corner = |share: f32| board.center() + corner_of_pad(colour) * side * share;
    let area = Rect::from_two_pos(towards_corner(0.015), towards_corner(PAD_RADIUS));
    let response = ui.interact(area, ui.id().with(("pad", colour as usize)), Sense::CLICK);

    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let ring = side * HUB_RADIUS..side * 0.5;
    let is_pointed_at = pointer.is_some_and(|point| ring.contains(&board.center().distance(point)));
    let takes_presses = simon.person.is_some() || !simon.game.server().is_playing();
    let is_ready = takes_presses && is_pointed_at;
    let is_lit = simon.lit() == Some(colour);
    let fill = if is_lit {
        blend(paint_of_pad(colour), [255; 3], 0.15)
    } else if is_ready {
        blend(VOID, paint_of_pad(colour), 0.5)
    } else {
        blend(VOID, paint_of_pad(colour), 0.38)
    };

    // egui has no sectors, so a pad is a whole disc, clipped.
    let painter = ui.painter().with_clip_rect(area);
    painter.circle_filled(board.center(), side * PAD_RADIUS, theme::colour(fill));
    let ink = if is_lit { Color32::BLACK } else { theme::TEXT };
    let middle = towards_corner(0.225);
    painter.text(middle, Align2::CENTER_CENTER, colour.name(), FontId::proportional((side * 0.04).max(12.0)), ink);

    let key_number = colour as usize + 1;
    let key_centre = middle + vec2(0.0, (side * 0.06).max(18.0));
    painter.rect_stroke(Rect::from_center_size(key_centre, Vec2::splat(19.0)), 4, (1.0, ink), StrokeKind::Middle);
    painter.text(key_centre, Align2::CENTER_CENTER, key_number, FontId::proportional(13.0), ink);
    if is_ready {
        actions.on_each_click(response.on_hover_cursor(CursorIcon::PointingHand), SimonAction::PressPad(colour));
    }
}

/// The way from the middle of the board to the pad's corner.
fn corner_of_pad(colour: Colour) -> Vec2 {
    match colour {
        Colour::Red => vec2(-1.0, -1.0),
        Colour::Yellow => vec2(1.0, -1.0),
        Colour::Green => vec2(-1.0, 1.0),
        Colour::Blue => vec2(1.0, 1.0),
    }
}

fn paint_of_pad(colour: Colour) -> Rgb {
    match colour {
        Colour::Red => [255, 66, 56],
        Colour::Yellow => [255, 214, 40],
        Colour::Green => [60, 220, 96],
        Colour::Blue => [60, 140, 255],
    }
}

/// The two lines above the board, which say what is going on.
struct Caption {
    headline: String,
    colour: Color32,
    detail: String,
}

impl Caption {
    fn new(headline: &str, colour: Color32, detail: &str) -> Self {
        Self { headline: headline.to_owned(), colour, detail: detail.to_owned() }
    }

    fn of(simon: &WatchedSimon) -> Self {
        let server = simon.game.server();
        if let Some(outcome) = server.outcome() {
            let (headline, colour) = if outcome.is_win() { ("Won!", theme::ACCENT) } else { ("Lost", theme::ALARM) };
            return Self::new(headline, colour, &outcome.to_string());
        }
        let mut caption = if !server.is_playing() {
            Self::before_start(simon)
        } else if let Some(AwaitedGuess { seat, place }) = server.awaited() {
            let progress = format!("Colour {} of {}", place + 1, server.round());
            if simon.person == Some(seat) {
                let detail = format!("{progress}: click its pad within {} s.", server.seconds_left());
                return Self::new("Your turn", theme::ACCENT, &detail);
            }
            Self::new(&format!("{} repeats it", server.members()[seat].name), theme::TEXT, &progress)
        } else {
            Self::new("Watch the pads", theme::TEXT, "Then one player must repeat the sequence.")
        };
        let was_refused = matches!(simon.letters.front(), Some(Letter { message: Message::NotYourTurn, .. }));
        if was_refused {
            caption.detail = "It is not your turn.".to_owned();
        }
        caption
    }

    fn before_start(simon: &WatchedSimon) -> Self {
        let detail = match simon.person {
            Some(_) => "You play when you are picked.",
            None => "Or join first, to take your turns on the pads.",
        };
        Self::new("Press START", theme::TEXT, detail)
    }

    fn paint_above(self, ui: &Ui, board: Rect) {
        let painter = ui.painter();
        let above = |points: f32| board.center_top() - vec2(0.0, points);
        painter.text(above(38.0), Align2::CENTER_BOTTOM, self.headline, FontId::proportional(26.0), self.colour);
        painter.text(above(14.0), Align2::CENTER_BOTTOM, self.detail, FontId::proportional(13.5), theme::FAINT);
    }
}

pub fn panel(InMut(ui): InMut<Ui>, simon: Res<WatchedSimon>, mut actions: Actions) {
    let simon = &*simon;
    widgets::game_header(ui, "SIMON", "round", simon.game.server().round(), simon.options.rounds.into());
    let mut options = simon.options;
    let mut joined = simon.person.is_some();
    ui.add_enabled_ui(!simon.game.server().is_playing(), |ui| choices(ui, &mut options, &mut joined));
    widgets::section(ui, "Players");
    ScrollArea::vertical()
        .id_salt("players")
        .max_height(ui.available_height() * 0.5)
        .auto_shrink([false, true])
        .show(ui, |ui| players(ui, simon));
    widgets::section(ui, "Messages, newest first");
    ScrollArea::vertical().id_salt("letters").auto_shrink(false).show(ui, |ui| letters(ui, simon));

    let has_changed = options != simon.options || joined != simon.person.is_some();
    if has_changed {
        let has_played = simon.game.server().outcome().is_some();
        if has_played {
            options.seed = chance::draw_seed();
        }
        let seats_for_computers = MOST_PLAYERS - u8::from(joined);
        options.players = options.players.min(seats_for_computers);
        actions.send(SimonAction::Open { options, joined });
    }
}

fn choices(ui: &mut Ui, options: &mut Options, joined: &mut bool) {
    ui.add_space(4.0);
    ui.spacing_mut().slider_width = 120.0;
    let players = Slider::new(&mut options.players, 0..=MOST_PLAYERS).logarithmic(true).smallest_positive(0.5);
    ui.add(players.text("computer players"));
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
        let button = if *joined { Button::new("Leave") } else { widgets::primary("Join the game") };
        if ui.add(button).clicked() {
            *joined = !*joined;
        }
    });
}

/// Turns a perk's name on the command line into the window's words.
fn spoken(perk: &str) -> String {
    perk.replace('_', " ").replace("color", "colour")
}

fn players(ui: &mut Ui, simon: &WatchedSimon) {
    let server = simon.game.server();
    if server.members().is_empty() {
        widgets::hint(ui, "Nobody yet. Join, or add a computer player.");
    }
    for seat in 0..server.members().len() {
        let is_picked = server.awaited().is_some_and(|guess| guess.seat == seat);
        let edge = if is_picked { theme::ACCENT } else { theme::CARD };
        let card = Frame::new().fill(theme::CARD).stroke((1.0, edge)).corner_radius(4).inner_margin(vec2(5.0, 1.0));
        card.show(ui, |ui| player_card(ui, seat, simon));
    }
}

fn player_card(ui: &mut Ui, seat: usize, simon: &WatchedSimon) {
    let member = &simon.game.server().members()[seat];
    let colour = seat % COLONY_COLOURS.len();
    let is_person = simon.person == Some(seat);
    ui.set_min_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.horizontal(|ui| {
        let picture = if is_person { Picture::QUEEN } else { Picture::of_caste(Caste::Worker) };
        widgets::icon(ui, picture, 20.0, theme::colony(colour));
        ui.colored_label(theme::colony_text(colour), &member.name);
        let without_perk = if is_person { "click the pads, or press 1 to 4" } else { "no perk" };
        ui.label(spoken(member.perk.unwrap_or(without_perk)));
    });
    if let Some(Perk { meaning, .. }) = PERKS.into_iter().find(|perk| Some(perk.name) == member.perk) {
        widgets::hint(ui, meaning);
    }
}

fn letters(ui: &mut Ui, simon: &WatchedSimon) {
    ui.spacing_mut().interact_size.y = 15.0;
    if simon.letters.is_empty() {
        widgets::hint(ui, "The server and the players talk only by messages, which will appear here.");
    }
    for letter in &simon.letters {
        letter_row(ui, letter, simon);
    }
}

fn letter_row(ui: &mut Ui, Letter { audience, message }: &Letter, simon: &WatchedSimon) {
    let name = |seat: usize| &simon.game.server().members()[seat].name;
    let receiver = if let Audience::Only(seat) = *audience { name(seat) } else { "Someone" };
    let (words, colours): (String, &[Colour]) = match (message, *audience) {
        (Message::Welcome(..) | Message::CurrentPlayer(_), _) => return,
        (Message::SequenceColor(sequence), Audience::AllBut(seat)) if !simon.keeps_secrets() => {
            (format!("{} lies that it is", name(seat)), sequence)
        }
        (Message::SequenceColor(sequence), _) => ("The sequence is".into(), sequence),
        (Message::YourRound(_), _) => (format!("{receiver} is picked to repeat it"), &[]),
        (Message::Ok, _) => ("Right".into(), &[]),
        (Message::BadGuess, _) => ("Wrong colour".into(), &[]),
        (Message::NotYourTurn, _) => (format!("{receiver} pressed out of turn"), &[]),
        (Message::Guess(player, _, colour), _) => (format!("{player} pressed"), std::slice::from_ref(colour)),
        (Message::Win, _) => ("Everyone wins".into(), &[]),
        (Message::Lose, _) => ("Everyone loses".into(), &[]),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(words);
        ui.spacing_mut().item_spacing.x = 2.0;
        for &colour in colours {
            let fill = if simon.keeps_secrets() { theme::EDGE } else { theme::colour(paint_of_pad(colour)) };
            let (area, _) = ui.allocate_exact_size(Vec2::splat(11.0), Sense::hover());
            ui.painter().circle_filled(area.center(), 5.5, fill);
        }
    });
}
