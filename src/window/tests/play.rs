//! Stepping, being a queen, and watching to the end.

use super::*;
use crate::battle::{Order, Wish};
use crate::palette::COLONY_NAMES;
use crate::session::Session;
use crate::window::effects::{Kind, MAX_EFFECTS};

#[test]
fn a_hundred_presses_of_step_are_a_hundred_ticks() {
    let mut player = Player::new(&[]);
    let step = player.point_of("Step");
    player.frame([Event::PointerMoved(step)]);
    // Slow frames bring several presses at once.
    for at_once in [1, 2, 3, 4].repeat(10) {
        player.frame((0..at_once).flat_map(|_| [button(step, true), button(step, false)]));
    }
    player.wait(100);
    assert!(player.sees("tick 100"));
    player.frame((0..100).flat_map(|_| keystroke(Key::S, Key::S)));
    player.wait(120);
    assert!(player.sees("tick 200"));
}

#[test]
fn watching_a_match_does_not_change_it() {
    let mut straight = Session::start(&setup(&[]), false).unwrap();
    while straight.advance(FRAME) {}

    let mut player = Player::new(&[]);
    player.press(Key::Space);
    for label in ["Rules", "MAP", "BRAINS", "Play", "Layers", "Traffic", "Relay chain", "Sky", "Its queen", "Story"] {
        player.tap(label);
    }
    [Key::Plus, Key::I, Key::S, Key::V].into_iter().for_each(|key| player.press(key));
    player.play_to_the_end();
    assert_eq!(player.viewer().game().checksum(), straight.game().checksum());
    assert!(player.sees(&format!("{} wins", COLONY_NAMES[straight.game().leader().unwrap()])));
}

#[test]
fn a_queen_obeys_the_keys_on_qwerty_and_azerty() {
    let digits = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
    // Of AZERTY's `&é"'(`, egui knows only the apostrophe, and names the others by their place.
    let azerty = [Key::Num1, Key::Num2, Key::Num3, Key::Quote, Key::Num5];
    for (row, place_of_q, place_of_w) in [(digits, Key::Q, Key::W), (azerty, Key::A, Key::Z)] {
        let mut player = Player::new(&[]);
        player.tap("Sky");
        player.frame(keystroke(Key::Q, place_of_q));
        assert_eq!(player.viewer().regent(), Some(1));
        for ((printed, place), order) in row.into_iter().zip(digits).zip(Order::ALL) {
            player.frame(keystroke(printed, place));
            player.press(Key::S);
            assert_eq!(player.viewer().game().colony(1).order, order);
        }
        player.frame(keystroke(Key::W, place_of_w));
        player.press(Key::C);
        let regency = player.viewer().game().colony(1).regency.as_ref().unwrap();
        let queued: Vec<_> = regency.hatchings.iter().map(|caste| caste.name()).collect();
        assert_eq!(queued, ["worker", "commander"]);
        assert!(player.sees("Not enough food: a commander costs 8."));
        player.frame(keystroke(Key::Q, place_of_q));
        assert_eq!(player.viewer().regent(), None);
    }
}

#[test]
fn an_order_by_button_ripples_out_from_the_queen_and_her_commanders() {
    let mut player = Player::new(&[]);
    player.press(Key::Q);
    player.tap("5 raid");
    (0..3).for_each(|_| player.press(Key::S));
    assert_eq!(player.viewer().game().colony(0).order, Order::Raid);
    let effects = &player.viewer().show.effects;
    let kinds: Vec<_> = effects.iter().filter(|effect| effect.colony == 0).map(|effect| effect.kind).collect();
    assert!(kinds.contains(&Kind::Proclamation(100)) && kinds.contains(&Kind::Relay(50)));
    player.tap("Hand her back (Q)");
    assert_eq!(player.viewer().regent(), None);
}

#[test]
fn effects_are_bounded_and_die_away() {
    let melee = setup(&["match.colonies=8", "colony.workers=400", "map.width=48", "map.height=48"]);
    let mut viewer = Viewer::new(melee, &Roster::default(), true).unwrap();
    let mut most = 0;
    for _ in 0..100 {
        viewer.pace.step();
        viewer.advance(Duration::ZERO);
        most = most.max(viewer.show.effects.iter().count());
    }
    assert!((MAX_EFFECTS / 2..=MAX_EFFECTS).contains(&most), "{most}");
    viewer.advance(Duration::from_secs(10));
    assert_eq!(viewer.show.effects.iter().count(), 0);
}

#[test]
fn a_fickle_queen_makes_few_ripples_at_a_time() {
    let mut viewer =
        Viewer::new(setup(&["match.colonies=1", "colony.commanders=40"]), &Roster::default(), false).unwrap();
    viewer.take_queen(Some(0));
    let mut most = (0, 0);
    for order in [Order::Food, Order::Points].into_iter().cycle().take(40) {
        viewer.wish(0, Wish::Order(order));
        viewer.advance(FRAME);
        let count = |kind| viewer.show.effects.iter().filter(|effect| effect.kind == kind).count();
        most = (most.0.max(count(Kind::Proclamation(100))), most.1.max(count(Kind::Relay(50))));
    }
    assert_eq!(most, (2, 12));
}
