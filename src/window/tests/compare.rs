//! Comparing from the window.

use bevy::prelude::Messages;
use bevy::window::RequestRedraw;
use bevy::winit::{UpdateMode, WinitSettings};

use super::*;
use crate::window::base::screen::ScreenAction;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::screens::comparison::CompareAction;
use crate::window::screens::comparison::Comparison;

#[test]
fn a_ready_question_is_answered_saved_and_one_of_its_matches_opened() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), Player::new(&["match.seconds=5"]));
    ["Compare", "What does fighting cost?"].into_iter().for_each(|text| player.tap(text));
    assert_eq!(player.screen(), Screen::Comparison);
    player.wait_for_thread("all is played", |player| !player.get::<Comparison>().is_running());
    let Comparison { report, question, .. } = player.get();
    assert!(report.maps == 20 && player.sees(&report.verdict));
    let (table, total) = (report.to_csv(question).unwrap(), report.values[0].ends[0].figures[0] as u64);
    player.use_file(FilePurpose::SaveTable, &folder.path().join("table.csv"));
    assert_eq!(std::fs::read(folder.path().join("table.csv")).unwrap(), table);
    player.use_file(FilePurpose::SaveChart, &folder.path().join("chart.png"));
    player.answer_screenshots();
    assert!(folder.path().join("chart.png").is_file());

    let (seed, off) = (player.point_of("Seed"), crate::window::base::numbers::compact(total));
    let buttons = player.texts().iter().filter(|text| text.text == off && text.area.min.x > seed.x);
    player.click(buttons.map(|text| text.area.center()).next().unwrap());
    player.play_to_the_end();
    assert!(!player.game().settings().combat_enabled);
    assert_eq!(player.game().colonies().map(|colony| colony.score).sum::<u64>(), total);
}

#[test]
fn the_question_of_relays_is_answered_by_earshot_and_the_time_that_orders_take() {
    let mut player = Player::new(&["match.seconds=5", "orders.queen_radius=5"]);
    ["Compare", "Do relays matter?"].into_iter().for_each(|text| player.tap(text));
    player.wait_for_thread("all is played", |player| !player.get::<Comparison>().is_running());
    let headline = player.get::<Comparison>().headline();
    assert!(headline.contains("in earshot instead of") && headline.contains("an order takes"), "{headline}");
    assert!(player.sees(&headline) && !player.sees_part("orders.commander_radius"));
}

#[test]
fn a_bad_value_is_refused_and_a_long_comparison_can_be_left_and_stopped() {
    let mut player = Player::new(&["match.seconds=3600"]);
    player.act([CompareAction::Start { vary: "colony.capacity=0,5".into(), maps: 5, asks_about: &[] }]);
    assert!(player.notice().contains("from 1 to 100") && player.screen() == Screen::Live);
    ["Compare", "Start", "Back to the battle", "Stop"].into_iter().for_each(|text| player.tap(text));
    player.wait_for_thread("it stops", |player| !player.get::<Comparison>().is_running());
    assert!(player.screen() == Screen::Live && player.get::<Comparison>().counted < 40);
}

#[test]
fn a_screen_on_which_nothing_moves_asks_for_no_frames() {
    let mut player = Player::new(&["match.seconds=3600"]);
    let assert_rests = |player: &mut Player| {
        player.wait(20);
        assert!(!player.screen().has_pace());
        assert!(player.get::<Messages<RequestRedraw>>().is_empty(), "{:?}", player.screen());
        assert!(matches!(player.get::<WinitSettings>().focused_mode, UpdateMode::Reactive { .. }));
        // Input must still bring a frame, which also shows that a request would have been seen above.
        player.frame([Event::PointerMoved(egui::pos2(5.0, 5.0))]);
        assert!(!player.get::<Messages<RequestRedraw>>().is_empty());
        player.frame([Event::PointerGone]);
    };
    player.act([CompareAction::Start { vary: "colony.capacity=5,10".into(), maps: 5, asks_about: &[] }]);
    assert_rests(&mut player);
    player.act([ScreenAction::ShowChallenges]);
    assert_rests(&mut player);
    player.act([ScreenAction::ReturnToBattle]);
    assert_eq!(player.get::<WinitSettings>().focused_mode, UpdateMode::Continuous);
}
