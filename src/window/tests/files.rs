//! Replays, the map editor and bots, as the window offers them.

use super::*;
use crate::map::Map;
use crate::replay::{Cursor, Replay};
use crate::window::dialogs::Errand;
use crate::window::viewer::Tool;

impl Player {
    fn notice(&mut self) -> String {
        self.viewer().desk.notice.as_ref().map(|notice| notice.text.clone()).unwrap_or_default()
    }

    fn until_tick(&mut self, tick: u32) {
        for _ in 0..2000 {
            if self.viewer().game().tick() == tick {
                return;
            }
            self.frame([]);
        }
        panic!("tick {tick} never came; it is {}", self.viewer().game().tick());
    }

    fn open_editor(&mut self) {
        self.tap("File");
        self.tap("Edit this map");
        self.press(Key::V);
        self.settle();
    }
}

#[test]
fn a_rewatched_match_shows_each_tick_as_it_was_played_in_any_order() {
    let mut player = Player::new(&[]);
    let mut checksums = vec![player.viewer().game().checksum()];
    while !player.viewer().game().is_over() {
        player.viewer().step(1);
        player.viewer().advance(FRAME);
        checksums.push(player.viewer().game().checksum());
    }
    player.wait(3);
    player.tap("Watch replay");
    player.viewer().pace.set_paused(true);
    for tick in [300, 0, 241, 239, 120, 1, 299] {
        player.viewer().show.playback().unwrap().seek(tick);
        player.until_tick(tick);
        assert_eq!(player.viewer().game().checksum(), checksums[tick as usize], "tick {tick}");
    }
    player.tap("Back");
    player.press(Key::A);
    assert_eq!(player.viewer().game().checksum(), checksums[297]);

    let viewport = player.viewer().lens.viewport();
    let on_timeline = |share: f32| viewport.left_bottom() + vec2(viewport.width() * share, 25.0);
    player.drag(on_timeline(0.9), on_timeline(0.5));
    assert!((145..=155).contains(&player.viewer().game().tick()));
}

#[test]
fn what_the_player_did_is_in_the_recording_even_if_the_match_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("left.replay");
    let file = crate::files::StagedFile::create(&path).unwrap();
    let mut viewer = Viewer::new(setup(&[]), &Roster::default(), false).unwrap().recording_to(Some(file));
    viewer.take_queen(Some(1));
    viewer.wish(1, crate::battle::Wish::Order(crate::battle::Order::Raid));
    (0..10).for_each(|_| viewer.advance(3 * FRAME));
    let played = viewer.game().outcome();
    viewer.rematch();

    let mut cursor = Cursor::new(Replay::open(&path).unwrap(), Default::default()).unwrap();
    while cursor.advance().unwrap() {}
    assert_eq!((cursor.game().outcome(), cursor.game().colony(1).order), (played, crate::battle::Order::Raid));
}

#[test]
fn a_dropped_file_is_known_by_its_content_and_a_bad_one_changes_nothing() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), Player::new(&[]));
    let path = folder.path().join("dropped");
    let open = |player: &mut Player, content: &[u8]| {
        std::fs::write(&path, content).unwrap();
        player.viewer().run_errand(Errand::Open, &path);
        player.wait(3);
    };
    open(&mut player, b"# Mine\n[colony]\ncapacity = 9\n");
    assert_eq!(player.viewer().game().settings().capacity, 9);
    open(&mut player, b"C - 30 - 20\nN - 4 - 4\nN - 25 - 15\n");
    assert_eq!((player.viewer().game().board().size().width, player.viewer().game().colonies().len()), (30, 2));
    open(&mut player, b"C - 9 - 9\nM - 9 - 1\n");
    assert!(player.notice().contains("line 2"), "{}", player.notice());
    assert_eq!(player.viewer().game().board().size().width, 30);

    player.play_to_the_end();
    player.viewer().run_errand(Errand::SaveReplay, &path);
    let replay = std::fs::read(&path).unwrap();
    open(&mut player, &replay[..replay.len() - 200]);
    player.wait(40);
    assert!(player.viewer().show.playback().unwrap().flaw().unwrap().contains("cut off"));
}

#[test]
fn the_editor_paints_moves_anthills_undoes_and_saves() {
    let mut player = Player::new(&[]);
    player.open_editor();
    let original = player.viewer().show.map();
    let cell = player.open_cell();
    let point = player.viewer().lens.point_from_cell(cell);
    player.drag(point, point + vec2(12.0, 0.0));
    let painted = player.viewer().show.map();
    assert!(painted.rock[cell] && !original.rock[cell]);

    player.tap("Anthill");
    let nest = player.viewer().lens.point_from_cell(original.nests[1]);
    player.drag(nest, point);
    let moved = player.viewer().show.map();
    assert_eq!((moved.nests[1], moved.rock[cell]), (cell, false));
    player.click(nest);
    assert_eq!(player.viewer().show.map().nests[3], original.nests[1]);
    player.click(point);
    assert_eq!(player.viewer().show.map().nests.len(), 3);

    player.tap("Undo");
    for expected in [&moved, &painted, &original] {
        player.tap("Undo");
        assert!(player.viewer().show.map() == *expected);
    }
    player.tap("Redo");
    assert!(player.viewer().show.map() == painted);

    let folder = tempfile::tempdir().unwrap();
    player.viewer().run_errand(Errand::SaveMap, &folder.path().join("map.txt"));
    assert!(Map::from_text(&std::fs::read_to_string(folder.path().join("map.txt")).unwrap()).unwrap() == *painted);
    player.tap("Play this map");
    assert!(player.viewer().show.is_live() && player.viewer().game().board().is_rock(cell));
    assert_eq!(player.viewer().desk.tool, Tool::Inspect);
}

#[test]
fn an_unsaved_map_survives_a_new_match_and_a_first_request_to_close() {
    let mut player = Player::new(&[]);
    player.open_editor();
    player.tap("Bare map");
    player.settle();
    let point = player.viewer().lens.viewport().center();
    player.click(point);
    let edited = player.viewer().show.map();
    assert!(edited.nests.is_empty() && edited.rocks().count() > 0);

    player.press(Key::N);
    player.tap("File");
    player.tap("Back to the unsaved map");
    assert!(player.viewer().show.map() == edited);
    assert_eq!([(); 2].map(|()| player.viewer().may_close()), [false, true]);
}

#[test]
fn an_opened_map_replaces_unsaved_edits_only_when_asked_for_twice_with_no_edit_between() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), Player::new(&[]));
    let path = folder.path().join("other.txt");
    std::fs::write(&path, "C - 30 - 20\n").unwrap();
    let width_after_opening = |player: &mut Player| {
        player.viewer().run_errand(Errand::Open, &path);
        player.viewer().show.map().size().width
    };
    player.open_editor();
    for _ in 0..2 {
        let cell = player.open_cell();
        let point = player.viewer().lens.point_from_cell(cell);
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
    let (original, cell) = (player.viewer().show.map(), player.open_cell());
    let from = player.viewer().lens.point_from_cell(cell);
    let to = from + vec2(30.0, 0.0);
    player.tap("Anthill");
    player.click(from);
    player.frame([button(from, true)]);
    player.frame([Event::PointerMoved(to)]);
    assert_eq!(player.viewer().desk.held_anthill, Some(3));
    player.viewer().change_map(|editor| editor.undo());
    player.frame([button(to, false)]);
    assert!(player.viewer().show.map() == original);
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
    setup.set_brain(2, BrainSpec::parse(&format!("exec:sh '{}'", script.display()), &Roster::default()).unwrap());
    let mut viewer = Viewer::new(setup, &Roster::default(), false).unwrap();
    let until = |viewer: &mut Viewer, holds: &dyn Fn(&Viewer) -> bool| {
        let comes = (0..4000).any(|_| {
            viewer.advance(FRAME);
            holds(viewer)
        });
        assert!(comes);
    };
    let said_hello = |viewer: &Viewer| viewer.show.session().is_some_and(|session| session.remarks(2) == ["hello"]);
    until(&mut viewer, &said_hello);
    viewer.draft.set_brain(0, BrainSpec::parse("exec:no-such-program", &Roster::default()).unwrap());
    viewer.new_match();
    assert!(said_hello(&viewer), "a refused match leaves the running one's remarks alone");

    viewer.pace.set_paused(true);
    [0, 1].into_iter().for_each(|colony| viewer.take_queen(Some(colony)));
    std::fs::write(&go, "").unwrap();
    until(&mut viewer, &|viewer| viewer.game().tick() == 1);
    let ruled: Vec<bool> = viewer.game().colonies().map(|colony| colony.regency.is_some()).collect();
    assert_eq!(ruled, [false, true, false]);
}

#[cfg(unix)]
#[test]
fn a_bot_is_chosen_in_the_panel_and_frames_go_on_while_it_thinks() {
    let mut player = Player::new(&["match.colonies=1"]);
    ["Rules", "BRAINS", "classic *", "a program", "python3 bot.py"].into_iter().for_each(|text| player.tap(text));
    let retype = |player: &mut Player, command: &str| {
        let select_all =
            Event::Key { key: Key::A, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND };
        player.frame([select_all, Event::Text(command.into())]);
        player.tap("New match");
    };
    retype(&mut player, "no-such-program");
    assert!(player.notice().contains("cannot start the bot"), "{}", player.notice());

    player.tap("no-such-program");
    retype(&mut player, "sleep 600");
    player.wait(5);
    let game = player.viewer().game();
    assert_eq!((game.tick(), &*game.colony(0).label, &game.colony(0).error), (0, "exec:sleep 600", &None));
}
