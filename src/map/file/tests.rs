//! Map files: what they say, and what is said about their mistakes.

use proptest::prelude::*;

use super::*;
use crate::battle::tests::{at, settings};
use crate::map::walk;

const VERSION_1: &str = include_str!("../../../tests/fixtures/map-v1.txt");

#[test]
fn a_version_1_map_opens_whole_and_its_repeated_heaps_add_up() {
    let written =
        "C - 16 - 10\nN - 13 - 5\nN - 2 - 5\nM - 8 - 0\nM - 8 - 1\nF - 6 - 5 - 12\nT - 9 - 4 - 41\nT - 6 - 5 - 20\n";
    let map = Map::from_text(VERSION_1).unwrap();
    assert_eq!(map.to_text(), written);
    assert_eq!((map.stock[at((6, 5))], map.nests[0]), ([12, 20], at((13, 5))));
}

#[test]
fn a_generated_map_reads_back_as_it_was() {
    for (seed, changes) in [(1, ""), (2, "map.layout=scattered match.colonies=8"), (3, "map.resource_share=1")] {
        let map = Map::generate(&settings(&format!("map.width=60 map.height=40 {changes}")), seed);
        assert_eq!(Map::from_text(&map.to_text()).unwrap(), map);
    }
}

#[test]
fn every_mistake_names_its_line_and_what_would_do() {
    for (line, mentions) in [
        ("C - 5 - 5", "second size line"),
        ("C - 0 - 5", "1 to 4096"),
        ("C - 5 - 4097", "1 to 4096"),
        ("M - 5 - 0", "off the map; x takes 0 to 4 and y 0 to 3"),
        ("N - 0 - 4", "off the map"),
        ("F - -1 - 0 - 1", "(-1, 0) is off the map"),
        ("M - 99999999999999999999 - 0", "off the map"),
        ("T - 0 - 0 - -3", "-3 is negative"),
        ("T - 0 - 0 - 1000001", "0 to 1000000"),
        ("T - 3 - 3 - 1000000", "at most 1000000"),
        ("N - 1 - 1", "is rock"),
        ("T - 1 - 1 - 2", "is rock"),
        ("F - 1 - 1 - 2", "is rock"),
        ("N - 2 - 2", "already has an anthill"),
        ("X - 1 - 2", "unknown kind of line"),
        ("M 1 2", "and a dash"),
        ("M - 1", "`M - x - y`"),
        ("M - 1 - 2 - 3", "`M - x - y`"),
        ("T - 1 - 2 - 1.5", "whole numbers"),
    ] {
        // The rock comes last, as lines may come in any order.
        let text = format!("C - 5 - 4\n\n# Note\nN - 2 - 2\nT - 3 - 3 - 1\n{line}\nM - 1 - 1\n");
        let error = GivenMap::from_text("mine.txt", &text).err().unwrap();
        let message = error.to_string();
        assert!(message.starts_with("mine.txt: line 6: ") && message.contains(mentions), "{line}: {message}");
        assert_eq!(error.exit_status(), 2);
    }
}

#[test]
fn a_map_needs_a_size_and_has_at_most_eight_anthills() {
    for text in ["", "M - 1 - 1"] {
        assert!(Map::from_text(text).unwrap_err().to_string().contains("no size line"));
    }
    let nine: String = (0..9).map(|x| format!("N - {x} - 0\n")).collect();
    let message = Map::from_text(&format!("C - 9 - 1\n{nine}")).unwrap_err().to_string();
    assert!(message.starts_with("line 10: ") && message.contains("at most 8"), "{message}");
}

#[test]
fn a_map_reads_the_same_however_it_was_typed_or_saved() {
    let wide = |to_bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(to_bytes).collect();
    let files: [Vec<u8>; 12] = [
        VERSION_1.replace(' ', "").into(),
        VERSION_1.replace(' ', " \t ").into(),
        VERSION_1.to_lowercase().into(),
        VERSION_1.replace(" - ", "\u{a0}–\u{200b} ").into(),
        VERSION_1.replace('-', "—").into(),
        VERSION_1.replace('\n', "  # why\r\n\r\n").into(),
        VERSION_1.replace('\n', "\r").into(),
        format!("\u{feff}{}", VERSION_1.trim_end()).into(),
        wide(u16::to_le_bytes, &format!("\u{feff}{VERSION_1}")),
        wide(u16::to_be_bytes, &format!("\u{feff}{VERSION_1}")),
        wide(u16::to_le_bytes, VERSION_1),
        encoding_rs::WINDOWS_1252.encode(&VERSION_1.replace(" - ", " – ")).0.into(),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.txt");
    for bytes in files {
        std::fs::write(&path, &bytes).unwrap();
        assert_eq!(
            *GivenMap::open(&NamedFile::at(&path)).unwrap().map,
            Map::from_text(VERSION_1).unwrap(),
            "{bytes:?}"
        );
    }
}

#[test]
fn on_each_shipped_map_all_anthills_and_resources_can_be_reached() {
    for &(name, text) in SHIPPED_MAPS {
        let map = GivenMap::open(&NamedFile::at(name)).unwrap().map;
        let mut unreached = map.rock.map(|rock| !rock);
        walk::take_patch(&mut unreached, map.nests[0]);
        let mut places = map.stocked_cells().map(|(cell, _)| cell).chain(map.nests.iter().copied());
        assert!(places.all(|cell| !unreached[cell]), "{name}");
        assert!(text.starts_with("# ") && map.stocked_cells().any(|(_, [_, points])| points > 0), "{name}");
    }
}

#[test]
fn missing_anthills_are_placed_from_the_seed_where_they_can_meet() {
    let wall: String = (0..10).map(|y| format!("M - 3 - {y}\n")).collect();
    let map = Map::from_text(&format!("C - 20 - 10\n{wall}")).unwrap();
    let nests = |seed| map.with_anthills(&settings(""), seed).unwrap().nests;
    for seed in 0..10 {
        assert_eq!(nests(seed).iter().filter(|nest| nest.x > 3).count(), 3);
        assert_eq!(nests(seed), nests(seed));
    }
    assert_ne!(nests(1), nests(2));
    let cramped = Map::from_text("C - 2 - 1").unwrap().with_anthills(&settings(""), 1);
    assert!(cramped.unwrap_err().to_string().contains("2 open cells can't hold 3 anthills"));
}

proptest! {
    #[test]
    fn any_line_is_either_read_or_refused_by_its_number(line in "[MTFNAx]( ?-{1,2} ?([0-9]{0,2}|[0-9]{20}|é|S)){0,6}") {
        match Map::from_text(&format!("C - 50 - 50\n{line}")) {
            Ok(map) => prop_assert_eq!(Map::from_text(&map.to_text()).unwrap(), map),
            Err(error) => prop_assert!(error.to_string().starts_with("line 2: ")),
        }
    }
}
