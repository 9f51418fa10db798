//! Replays, the map editor and bots, as the window offers them.

use super::*;
use crate::map::Map;
use crate::replay::{Cursor, Replay};
use crate::watch::Speed;
use crate::window::base::pace::PaceAction;
use crate::window::controls::tools::Tool;
use crate::window::controls::tools::Tools;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::screens::editor::EditorAction;
#[cfg(unix)]
use crate::window::screens::live::LiveMatch;
use crate::window::screens::live::MatchChange;
use crate::window::screens::live::QueenAction;
#[cfg(unix)]
use crate::window::screens::next_match::NextMatchAction;
use crate::window::screens::replay::WatchedReplay;

impl Player {
    /// Says whether the window does close.
    fn asks_to_close(&mut self) -> bool {
        self.act([EditorAction::CloseWindow]);
        self.0.should_exit().is_some()
    }

    /// Or the unsaved map would be rescued into the current folder.
    fn discard_and_close(mut self) {
        assert_eq!([(); 2].map(|()| self.asks_to_close()), [false, true]);
    }

    fn open_editor(&mut self) {
        self.tap("File");
        self.tap("Edit this map");
        self.press("v");
        self.settle();
    }
}

#[test]
fn a_rewatched_match_shows_each_tick_as_it_was_played_in_any_order() {
    let mut player = Player::new(&[]);
    let mut checksums = vec![player.game().checksum()];
    while !player.game().is_over() {
        player.step(1);
        checksums.push(player.game().checksum());
    }
    player.wait(3);
    player.tap("Watch replay");
    player.press(" ");
    for tick in [300, 0, 241, 239, 120, 1, 299] {
        player.seek(tick);
        assert_eq!(player.game().checksum(), checksums[tick as usize], "tick {tick}");
    }
    player.tap("Back");
    player.press("a");
    assert_eq!(player.game().checksum(), checksums[297]);

    let viewport = player.camera().viewport();
    let on_timeline = |share: f32| viewport.left_bottom() + vec2(90.0 + (viewport.width() - 105.0) * share, 45.0);
    player.drag(on_timeline(0.9), on_timeline(0.5));
    assert!((145..=155).contains(&player.game().tick()));
}

#[test]
fn a_replay_opens_at_normal_speed() {
    let mut player = Player::new(&[]);
    player.act([PaceAction::SetSpeed(Speed::FASTEST)]);
    player.play_to_the_end();
    player.tap("Watch replay");
    assert!(player.sees("1×") && player.screen() == Screen::Replay && player.game().tick() < 5);
}

#[test]
fn what_the_player_did_is_in_the_recording_however_the_match_is_left() {
    let ways: [fn(Player); 3] = [
        |mut player| player.press("r"),
        |mut player| assert!(player.asks_to_close()),
        // As after a graphics error.
        drop,
    ];
    for leave in ways {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("left.replay");
        let record = Some(crate::platform::disk::StagedFile::create(&path).unwrap());
        let mut player = Player::opening(Opening::Match { setup: Box::new(setup(&[])), paused: true, record }, 1.0);
        player.act([
            MatchChange::TakeQueen(Some(1)),
            MatchChange::Queen(QueenAction::GiveOrder(crate::battle::Order::Raid)),
        ]);
        player.step(30);
        let played = player.game().result();
        leave(player);

        let mut cursor = Cursor::new(Replay::open(&NamedFile::at(&path)).unwrap(), Default::default()).unwrap();
        while cursor.advance().unwrap() {}
        assert_eq!((cursor.game().result(), cursor.game().colony(1).order), (played, crate::battle::Order::Raid));
    }
}

#[test]
fn a_dropped_file_is_known_by_its_content_and_a_bad_one_changes_nothing() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), Player::new(&[]));
    let path = folder.path().join("dropped");
    let open = |player: &mut Player, content: &[u8]| {
        std::fs::write(&path, content).unwrap();
        player.use_file(FilePurpose::Open, &path);
        player.wait(3);
    };
    open(&mut player, b"# Mine\n[colony]\ncapacity = 9\n");
    assert_eq!(player.game().settings().capacity, 9);
    open(&mut player, b"C - 30 - 20\nN - 4 - 4\nN - 25 - 15\n");
    assert_eq!((player.game().board().size().width, player.game().colonies().len()), (30, 2));
    open(&mut player, b"C - 9 - 9\nM - 9 - 1\n");
    assert!(player.notice().contains("line 2"), "{}", player.notice());
    assert_eq!(player.game().board().size().width, 30);

    player.play_to_the_end();
    player.use_file(FilePurpose::SaveReplay, &path);
    let replay = std::fs::read(&path).unwrap();
    open(&mut player, &replay[..replay.len() - 200]);
    player.wait(40);
    assert!(player.get::<WatchedReplay>().flaw().unwrap().contains("cut off"));
}

#[test]
fn the_editor_paints_moves_anthills_undoes_and_saves() {
    let mut player = Player::new(&[]);
    player.open_editor();
    let original = player.map();
    let cell = player.open_cell();
    let point = player.camera().point_from_cell(cell);
    player.drag(point, point + vec2(12.0, 0.0));
    let painted = player.map();
    assert!(painted.rock[cell] && !original.rock[cell]);

    player.tap("Anthill");
    let nest = player.camera().point_from_cell(original.nests[1]);
    player.drag(nest, point);
    let moved = player.map();
    assert_eq!((moved.nests[1], moved.rock[cell]), (cell, false));
    player.click(nest);
    assert_eq!(player.map().nests[3], original.nests[1]);
    player.click(point);
    assert_eq!(player.map().nests.len(), 3);

    player.tap("Undo");
    for expected in [&moved, &painted, &original] {
        player.tap("Undo");
        assert!(player.map() == *expected);
    }
    player.tap("Redo");
    assert!(player.map() == painted);

    let folder = tempfile::tempdir().unwrap();
    player.use_file(FilePurpose::SaveMap, &folder.path().join("map.txt"));
    assert!(Map::from_text(&std::fs::read_to_string(folder.path().join("map.txt")).unwrap()).unwrap() == painted);
    player.tap("Play this map");
    assert!(player.screen() == Screen::Live && player.game().board().is_rock(cell));
    assert_eq!(player.get::<Tools>().tool(), Tool::Pointer);
}

#[test]
fn an_unsaved_map_survives_a_new_match_and_a_first_request_to_close() {
    let mut player = Player::new(&[]);
    player.open_editor();
    player.tap("Bare map");
    player.settle();
    let point = player.camera().viewport().center();
    player.click(point);
    let edited = player.map();
    assert!(edited.nests.is_empty() && edited.rocks().count() > 0);

    player.press("n");
    player.tap("File");
    player.tap("Back to the unsaved map");
    assert!(player.map() == edited);
    player.discard_and_close();
}

#[test]
fn an_opened_map_replaces_unsaved_edits_only_when_asked_for_twice_with_no_edit_between() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), Player::new(&[]));
    let path = folder.path().join("other.txt");
    std::fs::write(&path, "C - 30 - 20\n").unwrap();
    let width_after_opening = |player: &mut Player| {
        player.use_file(FilePurpose::Open, &path);
        player.map().size().width
    };
    player.open_editor();
    for _ in 0..2 {
        let cell = player.open_cell();
        let point = player.camera().point_from_cell(cell);
        player.click(point);
        assert_eq!(width_after_opening(&mut player), 96);
        assert!(player.notice().contains("not saved"));
    }
    assert_eq!(width_after_opening(&mut player), 30);
}

#[test]
fn an_anthill_that_is_undone_while_it_is_dragged_is_let_go() {
    let mut player = Player::new(&[]);
    player.open_editor();
    let (original, cell) = (player.map(), player.open_cell());
    let from = player.camera().point_from_cell(cell);
    let to = from + vec2(30.0, 0.0);
    player.tap("Anthill");
    player.click(from);
    player.frame([button(from, true)]);
    player.frame([Event::PointerMoved(to)]);
    assert_eq!(player.map().nests.len(), 4);
    player.strike(&[(LogicalKey::Control, KeyCode::ControlLeft), printed('z', KeyCode::KeyZ)]);
    player.wait(1);
    player.frame([button(to, false)]);
    player.wait(2);
    assert!(player.map() == original);
    player.discard_and_close();
}

#[cfg(unix)]
#[test]
fn what_is_done_in_a_pause_while_a_bot_thinks_takes_effect_once_it_answers() {
    let folder = tempfile::tempdir().unwrap();
    let (script, go) = (folder.path().join("bot.sh"), folder.path().join("go"));
    let wait = format!("echo hello >&2; until [ -e '{}' ]; do sleep 0.01; done", go.display());
    std::fs::write(&script, format!("{wait}; echo ready 1; echo done; cat > /dev/null")).unwrap();
    let mut setup = setup(&[]);
    setup.bots.limits.lifted = true;
    setup.set_brain(2, brain(&format!("exec:sh '{}'", script.display())));
    let mut player = Player::of(setup);
    player.press(" ");
    let said_hello = |player: &Player| {
        let lines = player.get::<LiveMatch>().session().log_until(2, None, u32::MAX);
        lines.len() == 1 && lines[0].text == "hello"
    };
    player.wait_until("the bot says hello", said_hello);
    player.act([NextMatchAction::ChangeBrain(0, brain("exec:no-such-program")), NextMatchAction::NewMatch]);
    assert!(said_hello(&player), "a refused match leaves the running one's remarks alone");

    player.also(PaceAction::TogglePause).act([MatchChange::TakeQueen(Some(0)), MatchChange::TakeQueen(Some(1))]);
    std::fs::write(&go, "").unwrap();
    player.wait_until("the tick has ended", |player| player.game().tick() == 1);
    let ruled: Vec<bool> = player.game().colonies().map(|colony| colony.player_queen.is_some()).collect();
    assert_eq!(ruled, [false, true, false]);
}

#[cfg(unix)]
#[test]
fn a_bot_is_chosen_in_the_panel_and_frames_go_on_while_it_thinks() {
    let mut player = Player::new(&["match.colonies=1"]);
    ["Rules", "BRAINS", "classic *", "your bot", &format!("{} bot.py", crate::bots::PYTHON)]
        .into_iter()
        .for_each(|text| player.tap(text));
    let retype = |player: &mut Player, command: &str| {
        player.retype(command);
        player.tap("New match");
    };
    retype(&mut player, "no-such-program");
    assert!(player.notice().contains("cannot start the bot"), "{}", player.notice());

    player.tap("no-such-program");
    retype(&mut player, "sleep 600");
    player.wait(5);
    let game = player.game();
    assert_eq!((game.tick(), &*game.colony(0).label, &game.colony(0).error), (0, "exec:sleep 600", &None));
}
