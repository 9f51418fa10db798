//! Stepping, being a queen, and watching to the end.

use super::*;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Order;
use crate::play::session::Session;
use crate::watch::Speed;
use crate::window::base::map_camera::CameraMove;
use crate::window::base::pace::FrameBudget;
use crate::window::base::pace::PaceAction;
use crate::window::controls::panels::PanelAction;
use crate::window::controls::tools::Tool;
use crate::window::screens::live::LiveMatch;

#[test]
fn a_hundred_presses_of_step_are_a_hundred_ticks() {
    let mut player = Player::new(&[]);
    player.act([PanelAction::ToggleRates]);
    let step = player.point_of("Step");
    player.frame([Event::PointerMoved(step)]);
    // Slow frames bring several presses at once.
    for at_once in [1, 2, 3, 4].repeat(10) {
        player.frame((0..at_once).flat_map(|_| [button(step, true), button(step, false)]));
    }
    player.wait(2);
    assert!(player.sees_part("tick 100 "));
    // Even where a frame has time for only one tick.
    player.0.insert_resource(FrameBudget(Duration::ZERO));
    (0..100).for_each(|_| player.strike(&[printed('s', KeyCode::KeyS)]));
    player.wait(10);
    assert!(player.sees_part("tick 110 "));
    player.wait(100);
    assert!(player.sees_part("tick 200 "));
}

#[test]
fn ticks_follow_the_speed_and_any_frame_rate_gives_the_same_match() {
    let mut straight = Session::start(&setup(&["match.seconds=4"]), false).unwrap();
    while straight.advance(TICK) {}
    for (frames_per_second, speed) in [(5, 1), (20, 2), (50, 3), (125, 4), (8, 5)] {
        let mut player = Player::new(&["match.seconds=4"]);
        player.set_frame_time(Duration::from_secs(1) / frames_per_second);
        player.act([PaceAction::SetSpeed(Speed(speed)), PaceAction::TogglePause]);
        let frames = (4.0 * frames_per_second as f32 / Speed(speed).factor()) as u32;
        player.wait(frames - 1);
        assert!(!player.game().is_over(), "at {frames_per_second} frames a second");
        player.wait(1);
        assert_eq!(player.game().result(), straight.game().result(), "at {frames_per_second} frames a second");
    }
}

#[test]
fn time_spent_suspended_or_on_slow_ticks_is_not_made_up_for() {
    let mut player = Player::new(&[]);
    player.set_frame_time(Duration::from_secs(30));
    player.act([PaceAction::TogglePause]);
    player.wait(1);
    assert_eq!(player.game().tick(), 5);
    player.0.insert_resource(FrameBudget(Duration::ZERO));
    player.act([PaceAction::SetSpeed(Speed::FASTEST)]);
    player.wait(3);
    player.0.insert_resource(FrameBudget(Duration::MAX));
    player.set_frame_time(Duration::ZERO);
    player.wait(3);
    assert_eq!(player.game().tick(), 8);
}

#[test]
fn a_pause_holds_at_once_and_piles_up_no_messages() {
    let mut player = Player::new(&[]);
    player.press(" ");
    let tick = player.game().tick();
    player.press(" vvvv");
    assert_eq!(player.game().tick(), tick);
    assert!(player.get::<bevy::prelude::Messages<CameraMove>>().is_empty());
}

#[test]
fn watching_a_match_does_not_change_it() {
    let mut straight = Session::start(&setup(&[]), false).unwrap();
    while straight.advance(TICK) {}

    let mut player = Player::new(&[]);
    player.press(" ");
    for label in ["Rules", "MAP", "BRAINS", "Play", "Layers", "Traffic", "Relay chain", "Sky", "Its queen", "Story"] {
        player.tap(label);
    }
    player.press("+isv");
    player.play_to_the_end();
    assert_eq!(player.game().checksum(), straight.game().checksum());
    assert!(player.sees(&format!("{} wins", COLONY_NAMES[straight.game().leader().unwrap()])));
}

#[test]
fn a_queen_obeys_the_keys_on_qwerty_and_azerty() {
    let digits = [KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3, KeyCode::Digit4, KeyCode::Digit5];
    for (row, place_of_q, place_of_w) in
        [("12345", KeyCode::KeyQ, KeyCode::KeyW), ("&é\"'(", KeyCode::KeyA, KeyCode::KeyZ)]
    {
        let mut player = Player::new(&[]);
        player.tap("Sky");
        player.strike(&[printed('q', place_of_q)]);
        player.wait(1);
        assert_eq!(player.own_colony(), Some(1));
        for ((character, place), order) in row.chars().zip(digits).zip(Order::ALL) {
            player.strike(&[printed(character, place)]);
            player.press("s");
            assert_eq!(player.game().colony(1).order, order);
        }
        player.strike(&[printed('w', place_of_w)]);
        player.press("c");
        let player_queen = player.game().colony(1).player_queen.as_ref().unwrap();
        let queued: Vec<_> = player_queen.hatchings.iter().map(|caste| caste.name()).collect();
        assert_eq!(queued, ["worker", "commander"]);
        assert!(player.sees("It waits for food: a commander costs 8."));
        player.strike(&[printed('q', place_of_q)]);
        player.wait(1);
        assert_eq!(player.own_colony(), None);
    }
}

#[test]
fn an_order_by_button_runs_out_to_the_commanders() {
    let mut player = Player::new(&[]);
    player.step(20);
    player.press("q");
    player.tap("5 raid");
    player.step(1);
    assert_eq!(player.game().colony(0).order, Order::Raid);
    let broadcast = player.get::<LiveMatch>().recent().latest_broadcast(0).unwrap();
    assert!(broadcast.tick == 21 && !broadcast.links.is_empty());
    player.tap("Hand her back (Q)");
    assert_eq!(player.own_colony(), None);
}

#[test]
fn the_numpad_gives_orders_only_with_numlock_on() {
    let mut player = Player::new(&[]);
    player.press("qii");
    player.settle();
    let centre = player.camera().centre();
    player.strike(&[(LogicalKey::ArrowDown, KeyCode::Numpad2), (LogicalKey::ArrowLeft, KeyCode::Numpad4)]);
    player.strike(&[(LogicalKey::PageDown, KeyCode::Numpad3), (LogicalKey::Clear, KeyCode::Numpad5)]);
    player.press("s");
    assert_eq!(player.game().colony(0).order, Order::Gather);
    assert!(player.camera().centre().x < centre.x && player.camera().centre().y > centre.y);
    player.strike(&[printed('2', KeyCode::Numpad2)]);
    player.press("s");
    assert_eq!(player.game().colony(0).order, Order::Food);
}

#[test]
fn escape_closes_one_thing_at_a_time() {
    let mut player = Player::new(&[]);
    player.tap("Sky");
    player.press("bh");
    player.play_to_the_end();
    let open = |player: &Player| {
        let has_brush = player.get::<crate::window::controls::tools::Tools>().tool() == Tool::Food;
        [player.sees("This help"), player.sees("See the map"), has_brush, player.selected().is_some()]
    };
    for closed in 0..=4 {
        assert_eq!(open(&player), [0, 1, 2, 3].map(|thing| thing >= closed));
        player.press("\x1b");
        player.settle();
    }
}
