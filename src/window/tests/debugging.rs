//! An author looks into a sandboxed bot's faults and log.

use super::player::{Player, setup};
use crate::battle::AntId;
use crate::brains::{BrainSpec, Roster};
use crate::window::controls::selection::{Selected, Selection, SelectionAction};
use crate::window::screens::replay::WatchReplay;

/// Every ant says "hello" on every tick, and traps on its third.
const BOT: &str = r#"(module (import "myrmex" "log_line" (func $log (param i32 i32))) (memory (export "memory") 1 1)
    (data (i32.const 512) "hello") (global $age (mut i32) (i32.const 0))
    (func (export "myrmex_1") (result i32) (i32.const 0))
    (func $decide (export "decide") (result i32)
        (call $log (i32.const 512) (i32.const 5))
        (global.set $age (i32.add (global.get $age) (i32.const 1)))
        (if (i32.eq (global.get $age) (i32.const 3)) (then (unreachable))) (i32.const 0)))"#;

fn with_bot(workers: &str) -> Player {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bot.wasm");
    std::fs::write(&file, wat::parse_str(BOT).unwrap()).unwrap();
    let mut setup = setup(&[workers, "colony.commanders=0"]);
    setup.bots.log.keep_off_the_terminal();
    setup.set_brain(0, BrainSpec::parse(&format!("wasm:{}", file.display()), &Roster::default()).unwrap());
    Player::of(setup)
}

fn assert_click_leads_to(player: &mut Player, line: &str, tick: u32, serial: u32) {
    player.act([SelectionAction::Select(Some(Selected::Colony(0)))]);
    player.wait(3);
    player.tap(line);
    player.settle();
    let selection = player.get::<Selection>();
    assert_eq!((player.game().tick(), selection.get()), (tick, Some(Selected::Ant(AntId::new(0, serial)))));
    assert!(selection.is_followed());
}

#[test]
fn a_click_on_a_line_of_the_log_or_on_a_fault_in_a_replay_goes_to_that_ant_and_tick() {
    let mut player = with_bot("colony.workers=1");
    player.resize(1280.0, 1400.0);
    player.step(8);
    assert_click_leads_to(&mut player, "tick 7, ant 1: hello", 7, 1);

    player.act([WatchReplay::OfLiveMatch]);
    player.seek(8);
    assert_click_leads_to(
        &mut player,
        "tick 3, ant 1: trapped in `decide`: it panicked, or reached `unreachable`",
        3,
        1,
    );
}

#[test]
fn the_selected_ant_is_heard_on_every_tick_however_much_her_sisters_log() {
    let mut player = with_bot("colony.workers=600");
    player.resize(1280.0, 1400.0);
    player.act([SelectionAction::Select(Some(Selected::Ant(AntId::new(0, 555))))]);
    player.step(12);
    player.wait(2);
    assert!((9..=12).all(|tick| player.sees(&format!("tick {tick}, ant 555: hello"))));
}
