//! What the pointer picks, and what it must leave alone.

use super::*;
use crate::map::Resource;
use crate::window::controls::panels::PanelAction;
use crate::window::controls::panels::Tab;
use crate::window::controls::selection::Selected;
use crate::window::controls::selection::SelectionAction;
use crate::window::controls::tools::Tool;
use crate::window::controls::tools::ToolAction;

#[test]
fn nothing_done_in_the_panels_reaches_the_map() {
    for tool in [Tool::Pointer, Tool::Rock] {
        let mut player = Player::new(&[]);
        player.also(ToolAction::Choose(tool)).act([PanelAction::ShowTab(Tab::Inspect)]);
        player.settle();
        let state = |player: &Player| (player.camera().visible(), player.selected(), player.game().checksum());
        let (before, on_map) = (state(&player), player.camera().viewport().center());
        let on_timeline = player.point_of("What if…") - egui::vec2(100.0, 0.0);
        for point in [player.point_of("MYRMEX"), egui::pos2(1100.0, 600.0), on_timeline, egui::pos2(400.0, 12.0)] {
            player.click(point);
            player.drag(point, on_map);
            player.wheel(point, 3.0);
            assert_eq!(state(&player), before, "{tool:?} at {point:?}");
        }
        player.wheel(on_map, 3.0);
        assert_ne!(state(&player), before);
    }
}

#[test]
fn typing_a_seed_sets_off_no_keys() {
    let mut player = Player::new(&[]);
    player.tap("Rules");
    player.click(player.point_of("Seed") + vec2(100.0, 0.0));
    player.press("rsq ");
    assert_eq!((player.get::<NextMatch>().seed_text(), player.game().tick(), player.own_colony()), ("7rsq ", 0, None));
    (0..4).for_each(|_| player.strike(&[(LogicalKey::Backspace, KeyCode::Backspace)]));
    player.press("1");
    player.press("\n");
    assert_eq!(player.game().seed(), 71);
}

#[track_caller]
fn assert_picks_true(player: &mut Player) {
    let cell = player.open_cell();
    let camera = player.camera();
    let (centre, nearly_half) = (camera.point_from_cell(cell), Vec2::splat(camera.zoom() * 0.45));
    for point in [centre - nearly_half, centre + nearly_half] {
        player.act([SelectionAction::Select(None)]);
        player.click(point);
        assert!(player.sees(&format!("Cell ({}, {})", cell.x, cell.y)), "{cell:?} at {point:?}");
    }
}

#[test]
fn the_cell_under_the_pointer_is_picked_after_any_zoom_resize_or_scale() {
    for scale in [1.0, 1.25, 2.0] {
        let mut player = Player::at_scale(scale);
        player.settle();
        assert_picks_true(&mut player);

        let cell = player.open_cell();
        let point = player.camera().point_from_cell(cell);
        player.wheel(point, 4.0);
        assert!(player.camera().point_from_cell(cell).distance(point) < 1.0, "the wheel zooms on the pointer");
        assert_picks_true(&mut player);

        player.resize(1000.0, 640.0);
        assert_picks_true(&mut player);

        let edge = player.camera().viewport().right_center();
        player.drag(edge, edge - vec2(120.0, 0.0));
        player.settle();
        assert!(player.camera().viewport().right() < edge.x - 100.0, "the panel is widened");
        assert_picks_true(&mut player);
    }
}

#[test]
fn a_click_counts_where_it_was_made_however_slow_the_frames() {
    let mut player = Player::new(&[]);
    let cell = player.open_cell();
    let point = player.camera().point_from_cell(cell);
    player.frame([Event::PointerMoved(point)]);
    player.frame([button(point, true)]);
    player.wait(40);
    player.frame([button(point, false), Event::PointerMoved(point + vec2(40.0, 0.0))]);
    player.wait(1);
    assert_eq!(player.selected(), Some(Selected::Cell(cell)));
}

#[test]
fn a_clicked_anthill_or_ant_is_inspected_and_an_ant_can_be_followed() {
    let mut player = Player::new(&["combat.enabled=false"]);
    player.step(30);
    player.press("v");
    player.settle();
    let drawn = player.all::<crate::window::scene::ants::AntAnimation>();
    let nest = player.camera().point_from_cell(player.game().colony(1).nest);
    let inland = player.camera().viewport().shrink(160.0);
    let is_afield = |cell| player.game().colonies().all(|colony| !colony.nest.within(5, cell));
    let afield = drawn.iter().filter(|drawn| is_afield(Cell::new(drawn.place.x as i32, drawn.place.y as i32)));
    let ant = afield.map(|drawn| player.camera().point_from_place(drawn.place)).find(|&point| inland.contains(point));
    player.click(nest);
    assert!(player.sees("Sky colony"));

    player.click(ant.unwrap());
    let Some(Selected::Ant(id)) = player.selected() else { panic!("no ant was picked") };
    assert!(["Load", "Health", "Order", "Hears", "Trail"].into_iter().all(|fact| player.sees(fact)));
    player.tap("Follow (L)");
    player.tap("Slow time");
    assert!(player.sees("¼×") && player.sees("Real time"));
    (0..10).for_each(|_| player.press("s"));
    player.settle();
    let point = player.camera().point_from_cell(player.game().details(id).unwrap().ant.cell);
    assert!(point.distance(player.camera().viewport().center()) < player.camera().zoom());
}

#[test]
fn the_minimap_moves_the_camera_and_picks_nothing() {
    let mut player = Player::new(&[]);
    let viewport = player.camera().viewport();
    player.click(viewport.left_bottom() + vec2(80.0, 64.0));
    player.settle();
    let middle = player.camera().cell_from_point(viewport.center()).unwrap();
    assert!(middle.within(8, Cell::new(95, 79)), "{middle:?}");
    assert_eq!(player.selected(), None);
}

#[test]
fn brushes_paint_a_whole_stroke_and_leave_the_camera_still() {
    let mut player = Player::new(&["map.rock_share=0", "map.resource_share=0"]);
    player.tap("Play");
    player.act([ToolAction::SetBrush { radius: 0, units: 30 }]);
    let (start, view) = (player.open_cell(), player.camera().visible());
    let [from, to] = [start, start.shifted((4, 0))].map(|cell| player.camera().point_from_cell(cell));
    for (brush, painted) in
        [("Food", (30, 0, false)), ("Points", (30, 30, false)), ("Rock", (0, 0, true)), ("Erase", (0, 0, false))]
    {
        player.tap(brush);
        player.drag(from, to);
        let board = player.game().board();
        let at = |cell| (board.units(cell, Resource::Food), board.units(cell, Resource::Points), board.is_rock(cell));
        (0..=4).for_each(|along| assert_eq!(at(start.shifted((along, 0))), painted, "{brush}"));
        assert_eq!(at(start.shifted((2, 1))), (0, 0, false), "{brush}");
    }
    assert_eq!(player.camera().visible(), view);
}

impl Player {
    pub(super) fn at_scale(scale_factor: f32) -> Self {
        Self::opening(Opening::Match { setup: Box::new(setup(&[])), paused: true, record: None }, scale_factor)
    }
}

#[test]
fn a_trackpad_zooms_alike_at_any_scale() {
    let zooms = [1.0, 2.0].map(|scale| {
        let mut player = Player::at_scale(scale);
        player.settle();
        let before = player.camera().zoom();
        player.scroll(player.camera().viewport().center(), egui::MouseWheelUnit::Point, 100.0 * scale);
        player.camera().zoom() / before
    });
    assert!(zooms[0] > 1.5 && (zooms[0] - zooms[1]).abs() < 0.01, "{zooms:?}");
}
