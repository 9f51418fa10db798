//! What the pointer picks, and what it must leave alone.

use super::*;
use crate::map::Resource;
use crate::window::viewer::{Selection, Tab, Tool};

#[test]
fn nothing_done_in_the_panels_reaches_the_map() {
    for tool in [Tool::Inspect, Tool::Rock] {
        let mut player = Player::new(&[]);
        (player.viewer().desk.tool, player.viewer().desk.tab) = (tool, Tab::Inspect);
        player.settle();
        let state = |viewer: &mut Viewer| (viewer.lens.visible(), viewer.desk.selection, viewer.game().checksum());
        let (before, on_map) = (state(player.viewer()), player.viewer().lens.viewport().center());
        for point in [player.point_of("MYRMEX"), egui::pos2(1100.0, 600.0), player.point_of("tick 0")] {
            player.click(point);
            player.drag(point, on_map);
            player.wheel(point, 3.0);
            assert_eq!(state(player.viewer()), before, "{tool:?} at {point:?}");
        }
        player.wheel(on_map, 3.0);
        assert_ne!(state(player.viewer()), before);
    }
}

#[test]
fn typing_a_seed_sets_off_no_keys() {
    let mut player = Player::new(&[]);
    player.tap("Rules");
    player.click(player.point_of("Seed") + vec2(100.0, 0.0));
    [Key::R, Key::S, Key::Q, Key::Space].into_iter().for_each(|key| player.press(key));
    player.frame([Event::Text("1".into())]);
    let viewer = player.viewer();
    assert_eq!((viewer.generation, viewer.game().tick(), viewer.regent()), (0, 0, None));
    player.press(Key::Enter);
    assert_eq!(player.viewer().game().seed(), 71);
}

#[track_caller]
fn assert_picks_true(player: &mut Player) {
    let cell = player.open_cell();
    let lens = &player.viewer().lens;
    let (centre, nearly_half) = (lens.point_from_cell(cell), Vec2::splat(lens.zoom() * 0.45));
    for point in [centre - nearly_half, centre + nearly_half] {
        player.viewer().desk.selection = None;
        player.click(point);
        assert!(player.sees(&format!("Cell ({}, {})", cell.x, cell.y)), "{cell:?} at {point:?}");
    }
}

#[test]
fn the_cell_under_the_pointer_is_picked_after_any_zoom_resize_or_scale() {
    for scale in [1.0, 1.25, 2.0] {
        let mut player = Player::new(&[]);
        player.0.set_pixels_per_point(scale);
        player.settle();
        assert_picks_true(&mut player);

        let cell = player.open_cell();
        let point = player.viewer().lens.point_from_cell(cell);
        player.wheel(point, 4.0);
        assert!(player.viewer().lens.point_from_cell(cell).distance(point) < 1.0, "the wheel zooms on the pointer");
        assert_picks_true(&mut player);

        player.resize(1000.0, 640.0);
        assert_picks_true(&mut player);

        let edge = player.viewer().lens.viewport().right_center();
        player.drag(edge, edge - vec2(120.0, 0.0));
        player.settle();
        assert!(player.viewer().lens.viewport().right() < edge.x - 100.0, "the panel is widened");
        assert_picks_true(&mut player);
    }
}

#[test]
fn a_click_counts_where_it_was_made_however_slow_the_frames() {
    let mut player = Player::new(&[]);
    let cell = player.open_cell();
    let point = player.viewer().lens.point_from_cell(cell);
    player.frame([Event::PointerMoved(point)]);
    player.frame([button(point, true)]);
    player.wait(40);
    player.frame([button(point, false), Event::PointerMoved(point + vec2(40.0, 0.0))]);
    assert_eq!(player.viewer().desk.selection, Some(Selection::Cell(cell)));
}

#[test]
fn a_clicked_anthill_or_ant_is_inspected_and_an_ant_can_be_followed() {
    let mut player = Player::new(&["combat.enabled=false"]);
    (0..30).for_each(|_| player.viewer().pace.step());
    while player.viewer().game().tick() < 30 {
        player.wait(1);
    }
    player.press(Key::V);
    player.settle();
    let viewer = player.viewer();
    let nest = viewer.lens.point_from_cell(viewer.game().colony(1).nest);
    let inland = viewer.lens.viewport().shrink(160.0);
    let is_afield = |cell| viewer.game().colonies().all(|colony| !colony.nest.within(5, cell));
    let figures = viewer.show.gaits.figures().iter().filter(|figure| is_afield(figure.ant.cell));
    let ant = figures.map(|figure| viewer.lens.point_from_place(figure.place)).find(|&point| inland.contains(point));
    player.click(nest);
    assert!(player.sees("Sky colony"));

    player.click(ant.unwrap());
    let Some(Selection::Ant(id)) = player.viewer().desk.selection else { panic!("no ant was picked") };
    assert!(["Load", "Health", "Order", "Hears", "Trail"].into_iter().all(|fact| player.sees(fact)));
    player.tap("Follow (L)");
    (0..10).for_each(|_| player.press(Key::S));
    player.settle();
    let viewer = player.viewer();
    let point = viewer.lens.point_from_cell(viewer.game().portrait(id).unwrap().ant.cell);
    assert!(point.distance(viewer.lens.viewport().center()) < viewer.lens.zoom());
}

#[test]
fn the_minimap_moves_the_camera_and_picks_nothing() {
    let mut player = Player::new(&[]);
    let viewport = player.viewer().lens.viewport();
    player.click(viewport.right_bottom() - Vec2::splat(14.0));
    player.settle();
    let middle = player.viewer().lens.cell_from_point(viewport.center()).unwrap();
    assert!(middle.within(8, Cell::new(95, 79)), "{middle:?}");
    assert_eq!(player.viewer().desk.selection, None);
}

#[test]
fn brushes_paint_a_whole_stroke_and_leave_the_camera_still() {
    let mut player = Player::new(&["map.rock_share=0", "map.resource_share=0"]);
    player.tap("Play");
    player.viewer().desk.brush_radius = 0;
    let (start, view) = (player.open_cell(), player.viewer().lens.visible());
    let [from, to] = [start, start.shifted((4, 0))].map(|cell| player.viewer().lens.point_from_cell(cell));
    for (brush, painted) in
        [("Food", (30, 0, false)), ("Points", (30, 30, false)), ("Rock", (0, 0, true)), ("Erase", (0, 0, false))]
    {
        player.tap(brush);
        player.drag(from, to);
        let board = player.viewer().game().board();
        let at = |cell| (board.units(cell, Resource::Food), board.units(cell, Resource::Points), board.is_rock(cell));
        (0..=4).for_each(|along| assert_eq!(at(start.shifted((along, 0))), painted, "{brush}"));
        assert_eq!(at(start.shifted((2, 1))), (0, 0, false), "{brush}");
    }
    assert_eq!(player.viewer().lens.visible(), view);
}

#[test]
fn a_clicked_event_takes_the_camera_there() {
    let mut player = Player::new(&[]);
    player.press(Key::S);
    player.tap("Sky orders “food”");
    player.settle();
    let viewer = player.viewer();
    assert_eq!(viewer.lens.cell_from_point(viewer.lens.viewport().center()), Some(viewer.game().colony(1).nest));
}
