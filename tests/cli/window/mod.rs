//! The real window. The ignored tests need Xvfb, xdotool, ImageMagick, and drivers for Vulkan and OpenGL:
//! `cargo test --test cli window:: -- --ignored`.

mod desktop;

use serde_json::Value;

use crate::support::{SMALL, Sandbox, list, number};
use desktop::{Desktop, Window};

const SIDE: f64 = 64.0;
/// Scattered heaps differ from their neighbours, so a pick that is one cell off shows.
const MATCH: &str = "--seed 7 --brain classic --set map.width=64 --set map.height=64 --set match.seconds=1 \
    --set match.colonies=1 --set map.layout=scattered --set map.resource_share=0.25";

/// Where the map must be on the screen, worked out here rather than asked of the window.
struct View {
    corner: [f64; 2],
    pixels_per_cell: f64,
}

impl View {
    fn of_whole_map(window: &mut Window) -> Self {
        window.xdotool("key v");
        let [left, top, right, bottom] = window.settle().viewport();
        let side = (right - left).min(bottom - top);
        Self { corner: [(left + right - side) / 2.0, (top + bottom - side) / 2.0], pixels_per_cell: side / SIDE }
    }

    fn zoom_in(&mut self, window: &mut Window, point: [f64; 2]) {
        window.click(point, 4);
        // How far a simulated notch turns the wheel is up to the X server.
        let zoom = window.settle().pixels_per_cell() / self.pixels_per_cell;
        assert!(zoom > 1.1, "the wheel zoomed by {zoom}");
        self.corner = [0, 1].map(|axis| point[axis] + (self.corner[axis] - point[axis]) * zoom);
        self.pixels_per_cell *= zoom;
    }

    fn point_of(&self, cell: [u64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + (cell[axis] as f64 + 0.5) * self.pixels_per_cell)
    }
}

/// The first line of the match's trace.
fn map() -> Value {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run {MATCH} --trace trace.jsonl")).text();
    serde_json::from_str(sandbox.read("trace.jsonl").lines().next().unwrap()).unwrap()
}

/// Clicks the cell in view that is richest in food, and the one richest in points.
fn assert_cells_are_shown_true(window: &mut Window, view: &View, map: &Value) {
    let [_, _, width, height] = window.settle().viewport();
    let nest = [0, 1].map(|axis| number(&map["nests"][0][axis]));
    // Away from the legend, the minimap and the anthill's name.
    let is_clear = |&[x, y, ..]: &[u64; 4]| {
        let [across, down] = view.point_of([x, y]);
        let is_inland = (0.1..0.7).contains(&(across / width)) && (0.2..0.9).contains(&(down / height));
        is_inland && x.abs_diff(nest[0]).max(y.abs_diff(nest[1])) > 10
    };
    let cells = list(&map["cells"]).iter().map(|cell| [0, 1, 2, 3].map(|field| number(&cell[field]))).filter(is_clear);
    let surplus = |&[_, _, food, points]: &[u64; 4]| food as i64 - points as i64;
    for (cell, is_food) in [(cells.clone().max_by_key(surplus), true), (cells.min_by_key(surplus), false)] {
        let [x, y, food, points] = cell.unwrap();
        let point = view.point_of([x, y]);
        let [red, green, blue] = window.colour(point, view.pixels_per_cell * 0.5);
        let fits = if is_food { green > red.max(blue) + 10.0 } else { blue > red.max(green) + 10.0 };
        assert!(fits, "({x}, {y}) holds {food} food and {points} points, but looks ({red}, {green}, {blue})");

        window.click(point, 1);
        let heading = format!("Cell ({x}, {y})");
        let frame = window.wait_for(&heading, |frame| frame.after(&heading) == Some("Ground"));
        assert_eq!(
            [frame.after("Food"), frame.after("Points")],
            [Some(&*food.to_string()), Some(&*points.to_string())]
        );
    }
}

fn assert_picking_works(mut window: Window) {
    let (map, mut view) = (map(), View::of_whole_map(&mut window));
    assert_cells_are_shown_true(&mut window, &view, &map);
    let anchor = view.point_of([40, 24]).map(f64::round);
    (0..2).for_each(|_| view.zoom_in(&mut window, anchor));
    assert_cells_are_shown_true(&mut window, &view, &map);
}

#[test]
#[ignore = "opens a real window"]
fn a_clicked_cell_is_the_one_that_is_drawn_and_inspected() {
    let window = Window::open(&format!("--paused {MATCH}"), "1");
    assert_eq!(window.title(), "Myrmex");
    assert_picking_works(window);
}

#[test]
#[ignore = "opens a real window"]
fn with_no_vulkan_driver_it_draws_with_opengl() {
    let variables =
        [("VK_ICD_FILENAMES", "missing.json"), ("VK_DRIVER_FILES", "missing.json"), ("WINIT_X11_SCALE_FACTOR", "1")];
    assert_picking_works(Window::open_with(&format!("--paused {MATCH}"), &variables));
}

#[test]
#[ignore = "opens a real window"]
fn picking_holds_in_a_resized_window_at_scale_factors_above_one() {
    for (scale_factor, width, height) in [("1.25", 1100, 800), ("2", 1600, 1200)] {
        let mut window = Window::open(&format!("--paused {MATCH}"), scale_factor);
        window.resize(width, height);
        assert_picking_works(window);
    }
}

#[test]
#[ignore = "opens a real window"]
fn restarts_and_tiny_windows_leave_no_entities_behind() {
    let mut window = Window::open(&format!("{SMALL} --set match.seconds=3600"), "1");
    // Behind a side game a match has no entities, however it stands.
    let entities = |window: &mut Window| {
        ["Games", "Simon"].into_iter().for_each(|text| window.tap(text));
        let count = number(&window.settle().0["entities"]);
        window.tap("Back to the battle");
        count
    };
    // The system that ends a match is an entity too, from its first run.
    window.xdotool("key r");
    window.wait_for("the first restart", |frame| number(&frame.0["restarts"]) == 1);
    let before = entities(&mut window);
    for (width, height) in [(1, 1), (200, 400), (800, 600)] {
        window.resize(width, height);
    }
    for restart in 2..=51 {
        window.xdotool(if restart % 2 == 0 { "key r" } else { "key n" });
        window.wait_for("a restart", |frame| number(&frame.0["restarts"]) == restart);
    }
    assert_eq!(entities(&mut window), before);
}

#[test]
#[ignore = "opens a real window"]
fn the_window_fits_its_monitor() {
    let [width, height] = Window::open(&format!("--paused {MATCH}"), "2").size();
    assert!((2000..=2200).contains(&width) && (1100..=1300).contains(&height), "{width} by {height}");
}

#[test]
#[ignore = "opens a real window"]
fn a_signal_or_a_lost_display_loses_neither_a_recording_nor_an_edited_map() {
    for signal in [Some(nix::sys::signal::SIGTERM), None] {
        let mut window = Window::open(&format!("--paused {MATCH} --record m.myrmex"), "1");
        window.xdotool("key F3 s s s");
        window.wait_for("three ticks", |frame| frame.texts().any(|text| text.starts_with("tick 3 ")));
        assert_eq!(window.cut_short(signal).run("replay m.myrmex --check --json").json()["ticks"], 3);

        let mut window = Window::open(&format!("--paused {MATCH}"), "1");
        ["File", "Edit this map", "Bare map"].into_iter().for_each(|text| window.tap(text));
        window.click([400.0, 300.0], 1);
        window.wait_for("an edit", |frame| frame.texts().any(|text| text.ends_with("not saved")));
        window.settle();
        assert!(window.cut_short(signal).read("myrmex-unsaved-map-001.txt").starts_with("C - 160 - 120\nM - "));
    }
}

#[test]
#[ignore = "needs an X server"]
fn with_no_graphics_driver_it_says_what_to_install() {
    let (desktop, sandbox) = (Desktop::start(), Sandbox::new());
    let mut command = sandbox.command(SMALL);
    let missing = sandbox.path("missing.json");
    command.env("DISPLAY", &desktop.display).env("VK_ICD_FILENAMES", &missing).env("VK_DRIVER_FILES", &missing);
    command.env("__EGL_VENDOR_LIBRARY_FILENAMES", &missing);
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("mesa-vulkan-drivers") && !message.contains("panicked"), "{message}");
}
