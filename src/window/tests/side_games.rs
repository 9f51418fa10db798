//! The treasure hunt and Simon.

use super::layout::assert_legible;
use super::*;
use crate::simon::{Colour, Options, Perks};
use crate::window::base::screen::ScreenAction;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::hunt::WatchedHunt;
use crate::window::simon::SimonAction;
use crate::window::simon::WatchedSimon;

impl Player {
    fn in_side_game(name: &str) -> Self {
        let mut player = Self::new(&[]);
        player.tap("Games");
        player.tap(name);
        player
    }

    fn in_simon(players: u8, rounds: u8, perks: Perks) -> Self {
        let mut player = Self::new(&[]);
        player.act([SimonAction::Open { options: Options { seed: 7, players, rounds, perks }, joined: false }]);
        player.wait(3);
        player
    }

    /// Returns the pads that lit up meanwhile.
    #[track_caller]
    fn watch_until(&mut self, text: &str) -> Vec<Colour> {
        let (mut seen, mut lit) = (Vec::new(), self.get::<WatchedSimon>().lit());
        for _ in 0..2000 {
            if self.sees(text) {
                return seen;
            }
            self.wait(1);
            let was_lit = std::mem::replace(&mut lit, self.get::<WatchedSimon>().lit());
            seen.extend(lit.filter(|_| lit != was_lit));
        }
        panic!("`{text}` never showed");
    }
}

#[test]
fn the_battle_stands_still_behind_a_side_game_and_goes_on_afterwards() {
    for (name, title) in [("Treasure hunt", "TREASURE HUNT"), ("Simon", "SIMON")] {
        let mut player = Player::new(&[]);
        player.press(" ");
        player.tap("Games");
        player.tap(name);
        let tick = player.game().tick();
        player.press("nrs");
        player.wait(10);
        assert!(player.sees(title) && !player.sees("MYRMEX"));
        assert_eq!(player.game().tick(), tick);
        player.tap("Back to the battle");
        assert!(player.sees("MYRMEX") && player.game().tick() > tick);
    }
}

#[test]
fn a_hunt_is_paused_stepped_sped_up_and_restarted() {
    let mut player = Player::in_side_game("Treasure hunt");
    player.press(" ");
    player.wait(30);
    player.tap("Step");
    player.press("s");
    assert!(player.sees("turn 2 of 25") && player.sees("(2, 1) facing east: found a treasure"));
    (0..4).for_each(|_| player.press("+"));
    player.tap("Resume");
    player.wait(30);
    assert!(player.sees("turn 25 of 25") && player.texts().iter().any(|shown| shown.text.contains("found the most")));
    (0..4).for_each(|_| player.press("-"));
    player.press(" ");
    player.press("r");
    assert!(player.sees("turn 0 of 25") && player.sees("Pause"));
}

#[test]
fn a_hunt_opens_a_file_saves_its_result_and_survives_a_bad_file() {
    let (mut player, folder) = (Player::in_side_game("Treasure hunt"), tempfile::tempdir().unwrap());
    let path = folder.path().join("mine.txt");
    for text in ["C-4096-4096\nT-1-0-2\nA-Al-0-0-E-A", "C-2-2\nA-Al-5-0-E-A"] {
        std::fs::write(&path, text).unwrap();
        player.use_file(FilePurpose::Open, &path);
        player.wait(3);
        assert!(player.sees("mine.txt, 4096 by 4096"));
    }
    assert!(player.notice().contains("line 2"));
    player.use_file(FilePurpose::SaveResult, &path);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "C - 4096 - 4096\nT - 1 - 0 - 1\nA - Al - 1 - 0 - E - 1\n");
}

#[test]
fn simon_waits_for_start_then_lights_each_sequence_and_each_guess() {
    let mut player = Player::in_simon(3, 2, Perks::None);
    player.wait(40);
    assert!(player.sees("round 0 of 2") && player.sees("Chloé"));
    player.tap("START");
    let lit = player.watch_until("Won!");
    assert_eq!(lit, [lit[0], lit[0], lit[0], lit[3], lit[0], lit[3]]);
    assert!(player.sees("round 2 of 2") && player.sees("START"));
}

#[test]
fn a_person_who_clicks_the_pads_that_lit_up_wins() {
    let mut player = Player::in_simon(0, 3, Perks::None);
    player.tap("START");
    assert!(player.notice().contains("no players"));
    player.tap("Join the game");
    player.tap("START");
    player.tap("red");
    assert!(player.sees("It is not your turn."));
    for round in 1..=3 {
        let shown = player.watch_until("Your turn");
        assert_eq!(shown.len(), round);
        shown.iter().for_each(|colour| player.tap(colour.name()));
    }
    assert!(player.sees("Won!"));
}

#[test]
fn a_person_loses_by_a_wrong_key_or_by_waiting() {
    let mut player = Player::in_simon(0, 3, Perks::None);
    player.tap("Join the game");
    player.tap("START");
    let shown = player.watch_until("Your turn");
    player.press(if shown == [Colour::Red] { "2" } else { "1" });
    assert!(player.sees("Lost") && player.sees("Wrong colour"));
    player.tap("Restart");
    player.watch_until("Lost in round 1 of 3: You ran out of time.");
}

#[test]
fn a_step_of_simon_goes_to_the_next_thing_that_happens() {
    let mut player = Player::in_simon(1, 1, Perks::None);
    player.tap("START");
    for news in ["The sequence is", "is picked to repeat it", "Everyone wins"] {
        assert!(!player.sees_part(news));
        player.press("s");
        assert!(player.sees_part(news), "{news}");
    }
}

#[test]
fn both_screens_fit_800_by_600_and_survive_any_size() {
    let mut simon = Player::in_simon(8, 10, Perks::Random);
    simon.tap("Join the game");
    simon.tap("START");
    simon.watch_until("Lost");
    for mut player in [Player::in_side_game("Treasure hunt"), simon] {
        for (width, height) in [(0.0, 0.0), (345.0, 300.0), (420.0, 90.0), (420.0, 160.0), (800.0, 600.0)] {
            player.resize(width, height);
        }
        player.settle();
        assert_legible(&mut player);
        player.press("h");
        assert!(player.sees("This help") && !player.sees("New map"));
        assert_legible(&mut player);
    }
}

#[test]
fn a_window_that_opens_on_a_side_game_has_a_match_waiting_behind_it() {
    let mut player =
        Player::opening(Opening::Simon(Options { seed: 7, players: 1, rounds: 1, perks: Perks::None }), 1.0);
    assert!(player.sees("SIMON") && player.game().tick() == 0);
    player.press("\x1b");
    assert!(player.sees("MYRMEX") && player.game().tick() > 0);
}

#[test]
fn a_side_game_is_closed_by_any_other_screen() {
    let mut player = Player::new(&[]);
    for (game, screen) in [
        ("Simon", crate::window::simon::SCREEN),
        ("Treasure hunt", crate::window::hunt::SCREEN),
        ("Simon", crate::window::simon::SCREEN),
    ] {
        ["Games", game].into_iter().for_each(|text| player.tap(text));
        assert_eq!(player.screen(), screen);
        player.act([ScreenAction::ShowChallenges]);
        player.wait(2);
        let world = player.0.world();
        assert!(!world.contains_resource::<WatchedHunt>() && !world.contains_resource::<WatchedSimon>());
    }
}
