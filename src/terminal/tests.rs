//! What the terminal shows, and what its keys do.

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::Color;

use super::colours::Colours;
use super::draw::draw;
use super::view::View;
use crate::basics::palette::COLONY_COLOURS;
use crate::battle::tests::{NESTS, Plan, at};
use crate::battle::{Controller, Match, Seat, Turn};

fn frame(game: &Match, view: &mut View, (columns, rows): (u16, u16), colours: Colours) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
    terminal.draw(|frame| draw(frame, game, view, colours)).unwrap().buffer.clone()
}

fn text(game: &Match, view: &mut View) -> String {
    frame(game, view, (120, 30), Colours::None).content.iter().map(|cell| cell.symbol()).collect()
}

fn press(view: &mut View, game: &Match, keys: &str) {
    for key in keys.chars() {
        let code = if key == '\t' { KeyCode::Tab } else { KeyCode::Char(key) };
        let modifiers = if key.is_uppercase() { KeyModifiers::SHIFT } else { KeyModifiers::NONE };
        assert!(view.handle_key(KeyEvent::new(code, modifiers), game).is_continue());
    }
}

#[test]
fn the_cursor_stays_in_sight_at_any_size_and_zoom() {
    for map in ["", "map.width=4096 map.height=16", "map.width=24 map.height=16"] {
        let scene = Plan::new(map).start();
        let mut view = View::new(&scene, true);
        for keys in ["", "i", "iiiiiiiiiLJ", "\t", "HHHKKK", "oLLLLLLLLLJJJJJJJJJ", "v"] {
            for (columns, rows) in [(0, 0), (1, 1), (0, 9), (9, 0), (33, 3), (32, 40), (40, 5), (80, 24), (200, 3)] {
                press(&mut view, &scene, keys);
                let frame = frame(&scene, &mut view, (columns, rows), Colours::True);
                let cursors = frame.content.iter().filter(|cell| cell.symbol() == "+" && cell.bg != Color::Reset);
                let has_room_for_map = columns > 32 && rows > 2;
                assert_eq!(cursors.count(), usize::from(has_room_for_map), "{map}, {keys}, {columns} by {rows}");
            }
        }
    }
}

#[test]
fn the_whole_map_fits_with_each_colony_in_its_colour() {
    let scene = Plan::new("map.width=500 map.height=500").nests(&[(9, 9), (490, 9), (490, 490)]).start();
    let frame = frame(&scene, &mut View::new(&scene, true), (80, 24), Colours::True);
    for [red, green, blue] in COLONY_COLOURS.into_iter().take(3) {
        let colour = Color::Rgb(red, green, blue);
        assert!(frame.content.iter().any(|cell| cell.symbol() == "▀" && [cell.fg, cell.bg].contains(&colour)));
    }
}

#[test]
fn a_terminal_gets_only_the_colours_that_it_has() {
    let scene = Plan::new("").rock([(30, 30)]).start();
    let colours = |colours| {
        let frame = frame(&scene, &mut View::new(&scene, true), (120, 30), colours);
        frame.content.into_iter().flat_map(|cell| [cell.fg, cell.bg]).filter(|&colour| colour != Color::Reset)
    };
    assert!(colours(Colours::Indexed).all(|colour| matches!(colour, Color::Indexed(16..))));
    assert_eq!(colours(Colours::None).count(), 0);
    let text = text(&scene, &mut View::new(&scene, true));
    assert!(["EE", "SS", "LL", "#"].iter().all(|glyphs| text.contains(glyphs)), "{text}");
}

#[test]
fn the_cursor_inspects_its_cell() {
    let mut scene = Plan::new("").stock((41, 24), [3, 1200]).start();
    scene.worker(1, (41, 24));
    scene.worker(1, (41, 24));
    let mut view = View::new(&scene, true);
    press(&mut view, &scene, "l");
    let text = text(&scene, &mut view);
    for words in ["Cell (41, 24)", "food   3", "points 1,200", "Sky    2 workers"] {
        assert!(text.contains(words), "`{words}` is missing from {text}");
    }
}

#[test]
fn tab_visits_the_anthills_in_turn_and_the_cursor_stays_on_the_map() {
    let scene = Plan::new("").start();
    let mut view = View::new(&scene, true);
    for nest in NESTS.into_iter().cycle().take(4) {
        press(&mut view, &scene, "\t");
        assert_eq!(view.cursor, at(nest));
    }
    press(&mut view, &scene, "HK");
    assert_eq!(view.cursor, at((0, 0)));
    press(&mut view, &scene, &"LJ".repeat(9));
    assert_eq!(view.cursor, at((79, 47)));
}

#[test]
fn zoom_goes_in_and_back_out_to_the_whole_map() {
    let scene = Plan::new("map.width=500 map.height=500").start();
    let mut view = View::new(&scene, true);
    view.scroll_to_cursor(50, 50);
    for (keys, zoom) in [("", 10.0), ("i", 4.0), ("iiiiii", 0.5), ("o", 1.0), ("oooooo", 10.0), ("iiv", 10.0)] {
        press(&mut view, &scene, keys);
        assert_eq!(view.cells_per_pixel(), zoom, "{keys}");
    }
}

#[test]
fn keys_pause_step_and_set_the_speed() {
    let scene = Plan::new("").start();
    let mut view = View::new(&scene, false);
    for (keys, state) in [("", "1×"), ("++", "4×"), ("-------", "¼×"), (" ", "paused"), (" ", "¼×"), ("ss", "paused")]
    {
        press(&mut view, &scene, keys);
        assert!(text(&scene, &mut view).contains(&format!("2:00 left  {state}")), "{keys}");
    }
    let mut ticks = 0;
    for _ in 0..9 {
        view.pace.play(Duration::from_secs(1), || {
            ticks += 1;
            true
        });
    }
    assert_eq!(ticks, 2);
}

#[test]
fn q_escape_and_control_c_quit() {
    let scene = Plan::new("").start();
    for key in
        [KeyCode::Char('q').into(), KeyCode::Esc.into(), KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)]
    {
        assert!(View::new(&scene, false).handle_key(key, &scene).is_break());
    }
}

#[test]
fn a_failed_bot_and_the_winner_are_announced() {
    struct Broken;
    impl Controller for Broken {
        fn answer(&self, _: &mut Turn) -> Result<(), String> {
            Err("It broke.".into())
        }
    }
    let seat = Seat { label: "broken".into(), controller: std::sync::Arc::new(Broken) };
    let mut scene = Plan::new("match.seconds=1").nests(&NESTS[..2]).brain(seat).start();
    scene.wait(20);
    let text = text(&scene, &mut View::new(&scene, false));
    assert!(text.contains("Sky wins!") && text.contains("its bot has failed"), "{text}");
}

#[test]
fn a_wide_label_leaves_the_score_on_the_panel() {
    let seat = crate::battle::tests::seat("蟻の女王と働き蟻=classic");
    let scene = Plan::new("").brain(seat).start();
    let frame = frame(&scene, &mut View::new(&scene, true), (120, 30), Colours::None);
    let row = frame.content.chunks(120).find(|row| row.iter().any(|cell| cell.symbol() == "蟻")).unwrap();
    assert_eq!(row[119].symbol(), "0");
}
