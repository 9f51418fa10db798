//! Map files, settings files and pictures.

use std::io::Cursor;

use crate::support::{SMALL, Sandbox, list, myrmex};

#[test]
fn a_map_written_out_and_read_back_gives_the_same_match() {
    let sandbox = Sandbox::new();
    for colonies in [1, 4] {
        let options = format!("{SMALL} --seed 5 --brain classic");
        let generated = format!("{options} --set match.colonies={colonies}");
        sandbox.write("map.txt", sandbox.run(&format!("map {generated}")).text());
        assert_eq!(
            sandbox.run(&format!("run --json {options} --map map.txt")).text(),
            sandbox.run(&format!("run --json {generated}")).text()
        );
    }
}

#[test]
fn a_shipped_map_is_found_by_its_name_and_sets_the_colonies() {
    for (name, colonies) in [("maze", 2), ("centre", 3), ("bridges", 1)] {
        let result = myrmex(&format!("run --json --brain classic --set match.seconds=1 --map {name}")).json();
        assert_eq!(list(&result["colonies"]).len(), colonies);
    }
    myrmex("run --map center").assert_bad_input(&["center", "maze, centre, bridges"]);
    myrmex("run --map bridges --brain classic --brain random").assert_bad_input(&["2 brains", "add anthills"]);
}

#[test]
fn a_bad_map_is_named_with_its_line_by_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "C - 9 - 9\r\n\r\nM - 9 - 1\r\n");
    for command in ["run", "play", "map", "settings", "tournament"] {
        sandbox.run(&format!("{command} --map map.txt")).assert_bad_input(&["map.txt: line 3", "off the map"]);
    }
}

#[test]
fn a_version_1_settings_file_opens_whole() {
    let (sandbox, settings) = (Sandbox::new(), include_str!("../fixtures/settings-v1.toml"));
    sandbox.write("old.toml", settings);
    let [given, in_force] =
        [settings, &sandbox.run("settings --config old.toml").text()].map(|text| text.parse::<toml::Table>().unwrap());
    for (section, table) in &given {
        table.as_table().unwrap().iter().for_each(|(key, value)| assert_eq!(&in_force[section][key], value, "{key}"));
    }
}

/// Its width, its height and its pixels.
fn picture_of(map: &str) -> (usize, usize, Vec<u8>) {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", map);
    let options = "--brain random --set match.seconds=1 --set colony.workers=0 --set colony.commanders=0";
    sandbox.run(&format!("run {options} --map map.txt --picture end.png")).text();
    let mut reader =
        png::Decoder::new(Cursor::new(std::fs::read(sandbox.path("end.png")).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width as usize, frame.height as usize, pixels)
}

#[test]
fn a_picture_shows_each_thing_in_its_place() {
    let (width, height, pixels) = picture_of("C - 20 - 10\nN - 2 - 2\nM - 10 - 1\nF - 12 - 8 - 50\nT - 19 - 9 - 50");
    assert_eq!((width, height), (1000, 500));
    let colour = |(x, y): (usize, usize)| &pixels[3 * ((50 * y + 25) * width + 50 * x + 25)..][..3];
    let [anthill, rock, food, points, earth] = [(2, 2), (10, 1), (12, 8), (19, 9), (15, 3)].map(colour);
    assert_eq!(std::collections::BTreeSet::from([anthill, rock, food, points, earth]).len(), 5);
    assert_eq!(colour((11, 1)), earth);
}

#[test]
fn the_smallest_and_the_thinnest_maps_can_be_played_and_drawn() {
    for (size, pixels) in [("1 - 1", (1000, 1000)), ("4096 - 1", (4096, 1)), ("1 - 300", (4, 1200))] {
        let (width, height, _) = picture_of(&format!("C - {size}\nN - 0 - 0"));
        assert_eq!((width, height), pixels);
    }
}

#[test]
fn the_terminal_view_is_refused_without_a_terminal() {
    myrmex("play --terminal").assert_bad_input(&["needs a terminal"]);
}
