//! The protocol, the delays and each perk.

use std::collections::BTreeSet;
use std::time::Duration;

use super::outcome::Ending;
use super::*;
use crate::basics::chance::{Chance, Stream};

#[derive(Clone, Copy, Default)]
struct Delays {
    round: Duration,
    guess: Duration,
}

/// A player who answers rightly after its delays, or never if it has none.
struct Slow {
    regular: Regular,
    delays: Option<Delays>,
}

impl Player for Slow {
    fn hear(&mut self, message: &Message) {
        self.regular.hear(message);
    }

    fn guess(&mut self, place: usize, chance: &mut Chance) -> Option<Colour> {
        if self.delays.is_some() { self.regular.guess(place, chance) } else { None }
    }

    fn perks(&self) -> &[&'static str] {
        &["sleepy"]
    }

    fn round_delay(&self) -> Duration {
        self.delays.unwrap_or_default().round
    }

    fn guess_delay(&self) -> Duration {
        self.delays.unwrap_or_default().guess
    }
}

fn alone(delays: Option<Delays>) -> Game {
    let mut game = Game::with_perks(1);
    game.join("Sam", Slow { regular: Regular::default(), delays }).unwrap();
    game
}

fn of_three(seed: u64, perk: &str) -> Game {
    Options { seed, players: 3, rounds: 10, perks: perk.parse().unwrap() }.game().unwrap()
}

fn outcomes(perk: &str) -> Vec<Outcome> {
    (0..100).map(|seed| of_three(seed, perk).play().unwrap()).collect()
}

/// Every letter with its tick. `meddle` is called before each tick.
fn transcript(mut game: Game, mut meddle: impl FnMut(&mut Game)) -> Vec<(u32, Letter)> {
    game.start().unwrap();
    let mut letters = Vec::new();
    for tick in 0..10_000 {
        meddle(&mut game);
        game.tick();
        letters.extend(game.letters().map(|letter| (tick, letter.clone())));
        if game.server().outcome().is_some() {
            return letters;
        }
    }
    panic!("the game never ended");
}

fn letters(game: Game) -> Vec<Letter> {
    transcript(game, |_| {}).into_iter().map(|(_, letter)| letter).collect()
}

fn regular(perk: &'static str, heard: &[Message]) -> Regular {
    let mut player = Regular::default();
    player.hear(&Message::Welcome("Me".into(), Some(perk)));
    for message in heard {
        player.hear(message);
    }
    player
}

/// How many different colours the player comes up with for each place.
fn doubts<const PLACES: usize>(mut player: Regular) -> [usize; PLACES] {
    let mut chance = Chance::new(0, Stream::Simon);
    std::array::from_fn(|place| {
        (0..60).map(|_| player.guess(place, &mut chance).unwrap() as u8).collect::<BTreeSet<_>>().len()
    })
}

#[test]
fn a_round_is_announced_handed_to_one_player_and_answered_guess_by_guess() {
    let Outcome { sequence, players, .. } = of_three(7, "none").play().unwrap();
    let mut heard = letters(of_three(7, "none")).into_iter().skip(players.len());
    let mut picked = BTreeSet::new();
    let to_all = |message| Some(Letter { audience: Audience::Everyone, message });
    for round in 1..=10 {
        assert_eq!(heard.next(), to_all(Message::SequenceColor(sequence[..round].to_vec())));
        let Some(Letter { audience: Audience::Only(seat), message }) = heard.next() else {
            panic!("nobody was picked")
        };
        assert_eq!(message, Message::YourRound(round));
        assert_eq!(heard.next(), to_all(Message::CurrentPlayer(players[seat].name.clone())));
        for (place, &colour) in sequence[..round].iter().enumerate() {
            assert_eq!(heard.next(), Some(Letter { audience: Audience::Only(seat), message: Message::Ok }));
            assert_eq!(heard.next(), to_all(Message::Guess(players[seat].name.clone(), place, colour)));
        }
        picked.insert(seat);
    }
    assert_eq!((heard.next(), heard.next()), (to_all(Message::Win), None));
    assert!(picked.len() > 1);
}

#[test]
fn a_wrong_guess_is_answered_announced_and_loses() {
    let heard: Vec<_> = letters(of_three(7, "rebel")).into_iter().map(|Letter { message, .. }| message).collect();
    assert!(matches!(heard[..], [.., Message::BadGuess, Message::Guess(..), Message::Lose]), "{heard:?}");
}

#[test]
fn a_player_waits_its_round_delay_and_then_its_guess_delay_before_each_colour() {
    let delays = Delays { round: Duration::from_secs(2), guess: Duration::from_secs(1) };
    let heard = transcript(alone(Some(delays)), |_| {});
    let ticks: Vec<u32> = heard
        .into_iter()
        .skip_while(|(_, Letter { message, .. })| *message != Message::YourRound(2))
        .filter(|(_, Letter { message, .. })| matches!(message, Message::YourRound(_) | Message::Ok))
        .map(|(tick, _)| tick)
        .collect();
    assert_eq!([ticks[1] - ticks[0], ticks[2] - ticks[1]], [60, 20]);
}

#[test]
fn a_player_who_never_answers_loses_by_time_out() {
    for delays in [None, Some(Delays { round: Duration::MAX, guess: Duration::MAX })] {
        let outcome = alone(delays).play().unwrap();
        assert_eq!((outcome.is_win(), outcome.round(), outcome.ending), (false, 1, Ending::Timeout));
    }
}

#[test]
fn a_guess_out_of_turn_is_refused_and_changes_nothing() {
    let undisturbed = transcript(of_three(7, "none"), |_| {});
    let mut picked = None;
    let mut heard = transcript(of_three(7, "none"), |game| {
        for letter in game.letters() {
            if let Letter { audience: Audience::Only(seat), message: Message::YourRound(_) } = letter {
                picked = Some(*seat);
            }
        }
        game.send(Request::Guess { seat: picked.map_or(0, |seat| (seat + 1) % 3), colour: Colour::Red });
    });
    let refusals = heard.extract_if(.., |(_, Letter { message, .. })| *message == Message::NotYourTurn).count();
    assert_eq!(heard, undisturbed);
    let (last_tick, _) = undisturbed.last().unwrap();
    assert_eq!(refusals as u32, last_tick + 1);
}

#[test]
fn a_game_with_no_players_is_refused() {
    assert!(Game::new(1).play().unwrap_err().to_string().contains("no players"));
}

#[test]
fn one_kind_of_player_joins_many_times_under_different_names_until_the_game_is_full() {
    let mut game = Game::new(1);
    let mut joins = |name: &str| game.join(name, Regular::default()).is_ok();
    assert!(joins("0") && !joins("0") && !joins(" "));
    assert_eq!((1..200).filter(|number| joins(&number.to_string())).count(), 99);
    assert!(game.play().unwrap().is_win());
}

#[test]
fn each_player_is_dealt_one_of_its_own_perks() {
    let dealt: BTreeSet<_> = outcomes("random").iter().map(|outcome| outcome.players[0].perk.unwrap()).collect();
    assert_eq!(dealt, Regular::default().perks().iter().copied().collect());
    assert_eq!(alone(None).play().unwrap().players[0].perk, Some("sleepy"));
}

#[test]
fn players_without_perks_always_win() {
    assert!(outcomes("none").iter().all(|outcome| outcome.is_win() && outcome.round() == 10));
}

#[test]
fn each_perk_ends_most_games_early() {
    for perk in ["color_blind", "short_memory", "rebel", "liar", "random"] {
        let early = outcomes(perk).iter().filter(|outcome| !outcome.is_win() && outcome.round() < 10).count();
        assert!(early >= 90, "{perk} ended only {early} of 100");
    }
}

#[test]
fn the_colour_blind_mistake_only_red_and_blue() {
    assert_eq!(doubts(regular("color_blind", &[Message::SequenceColor(Colour::ALL.to_vec())])), [2, 1, 1, 2]);
    for outcome in outcomes("color_blind") {
        if let Ending::BadGuess { guessed, expected } = outcome.ending {
            assert!(matches!((guessed, expected), (Colour::Red, Colour::Blue) | (Colour::Blue, Colour::Red)));
        }
    }
}

#[test]
fn a_short_memory_keeps_the_last_five_colours() {
    assert_eq!(doubts(regular("short_memory", &[Message::SequenceColor(vec![Colour::Red; 7])])), [4, 4, 1, 1, 1, 1, 1]);
    assert!(outcomes("short_memory").iter().all(|outcome| outcome.round() > 5));
}

#[test]
fn a_rebel_learns_only_from_the_guesses_of_others() {
    let guess = |player: &str, place| Message::Guess(player.into(), place, Colour::Green);
    let heard = [Message::SequenceColor(vec![Colour::Red; 3]), guess("Me", 0), guess("Ada", 1)];
    assert_eq!(doubts(regular("rebel", &heard)), [4, 1, 4]);
}

#[test]
fn a_liar_sends_false_sequences_to_all_but_itself() {
    let mut truth = Vec::new();
    let mut lies = 0;
    for letter in (0..30).flat_map(|seed| letters(of_three(seed, "liar"))) {
        match letter {
            Letter { audience: Audience::Everyone, message: Message::SequenceColor(sequence) } => truth = sequence,
            Letter { audience: Audience::AllBut(_), message: Message::SequenceColor(lie) } => {
                assert!(lie != truth && lie.len() == truth.len());
                lies += 1;
            }
            _ => {}
        }
    }
    assert!(lies >= 30);
    let alone = Options { seed: 1, players: 1, rounds: 10, perks: Perks::Named("liar") };
    assert!(alone.game().unwrap().play().unwrap().is_win());
}

#[test]
fn a_seed_always_gives_the_same_game() {
    assert_eq!(letters(of_three(5, "random")), letters(of_three(5, "random")));
    assert_ne!(letters(of_three(5, "none")), letters(of_three(6, "none")));
}
