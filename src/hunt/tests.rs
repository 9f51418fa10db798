//! The rules of a hunt, and its file.

use super::rules::Deed;
use super::*;
use crate::basics::grid::Cell;

fn result(text: &str) -> String {
    Hunt::from_text(text).unwrap().finished().to_text()
}

/// The result's lines after the size, on a map of 3 by 3.
fn ending(lines: &str) -> String {
    result(&format!("C-3-3\n{}", lines.replace(", ", "\n")))
        .lines()
        .skip(1)
        .collect::<Vec<_>>()
        .join(", ")
        .replace(" - ", "-")
}

#[test]
fn lara_ends_with_three_treasures() {
    let start = "C - 3 - 4\nM - 1 - 0\nM - 2 - 1\nT - 0 - 3 - 2\nT - 1 - 3 - 3\nA - Lara - 1 - 1 - S - AADADAGGA\n";
    assert_eq!(result(start), "C - 3 - 4\nM - 1 - 0\nM - 2 - 1\nT - 1 - 3 - 2\nA - Lara - 0 - 3 - S - 3\n");
}

#[test]
fn g_turns_left_and_d_turns_right() {
    for (moves, facing) in [("G", 'O'), ("GG", 'S'), ("GGG", 'E'), ("D", 'E'), ("DDD", 'O'), ("DDDD", 'N')] {
        assert_eq!(ending(&format!("A-Al-1-1-N-{moves}")), format!("A-Al-1-1-{facing}-0"));
    }
}

#[test]
fn an_advance_goes_one_cell_the_way_one_faces() {
    for (facing, end) in [("N", "1-0-N"), ("E", "2-1-E"), ("S", "1-2-S"), ("O", "0-1-O"), ("W", "0-1-O")] {
        assert_eq!(ending(&format!("A-Al-1-1-{facing}-A")), format!("A-Al-{end}-0"));
    }
}

#[test]
fn the_list_of_moves_may_be_empty() {
    assert_eq!(ending("A-Al-0-0-N-, A-Bo-1-1-S"), "A-Al-0-0-N-0, A-Bo-1-1-S-0");
}

#[test]
fn the_edge_a_mountain_and_an_adventurer_each_block_and_the_move_is_spent() {
    let mut hunt = Hunt::from_text("C-2-2\nM-1-0\nA-Al-0-0-N-ADADA\nA-Bo-0-1-N").unwrap();
    let mut deeds = Vec::new();
    for _ in 0..9 {
        hunt.play_turn(|_, deed| deeds.push(deed));
    }
    use Deed::*;
    assert_eq!(deeds, [BlockedByEdge, TurnedRight, BlockedByMountain, TurnedRight, BlockedByAdventurer]);
    assert_eq!((hunt.turn(), hunt.adventurers()[0].cell), (5, Cell::new(0, 0)));
}

#[test]
fn the_first_in_the_file_gets_a_contested_cell() {
    assert_eq!(ending("T-1-0-1, A-Bo-2-0-O-A, A-Al-0-0-E-A"), "A-Bo-1-0-O-1, A-Al-0-0-E-0");
}

#[test]
fn a_cell_is_free_as_soon_as_it_is_left() {
    assert_eq!(ending("A-Bo-1-0-E-A, A-Al-0-0-E-A"), "A-Bo-2-0-E-0, A-Al-1-0-E-0");
    assert_eq!(ending("A-Al-0-0-E-A, A-Bo-1-0-E-A"), "A-Al-0-0-E-0, A-Bo-2-0-E-0");
}

#[test]
fn adventurers_take_turns_move_by_move() {
    assert_eq!(ending("T-2-0-1, A-Al-0-0-E-AA, A-Bo-2-1-N-A"), "A-Al-1-0-E-0, A-Bo-2-0-N-1");
}

#[test]
fn starting_turning_and_being_blocked_on_treasure_take_none() {
    assert_eq!(ending("T-0-0-2, A-Al-0-0-N-AGAD"), "T-0-0-2, A-Al-0-0-N-0");
}

#[test]
fn each_entry_takes_one_treasure_until_none_is_left() {
    assert_eq!(ending("T-1-0-2, A-Al-0-0-E-A"), "T-1-0-1, A-Al-1-0-E-1");
    assert_eq!(ending("T-1-0-2, A-Al-0-0-E-AAGGAAGGA"), "A-Al-1-0-E-2");
}

#[test]
fn the_result_is_grouped_by_kind_and_keeps_file_order() {
    let lines = "A-Zoé-0-1-N, T-2-2-1, M-2-0, F-1-1-4, T-0-0-1, N-1-1, M-1-0, M-2-0, T-2-2-2, T-0-2-0, A-Al-1-2-N";
    assert_eq!(ending(lines), "M-2-0, M-1-0, T-2-2-3, T-0-0-1, A-Zoé-0-1-N-0, A-Al-1-2-N-0");
}

#[test]
fn a_bad_adventurer_is_refused_with_the_line_and_the_remedy() {
    let long_name = format!("A-{}-0-0-N", "x".repeat(101));
    for (line, words) in [
        ("A-Al-3-0-N-A", "off the map; x takes 0 to 2"),
        ("A-Al-0--1-N-A", "off the map"),
        ("A-Al-1-1-N-A", "a mountain; use an open cell"),
        ("A-Al-2-2-N-A", "occupied by `Bo`"),
        ("A-Al-0-0-Q-A", "`Q` is an unknown facing; use N, S, E"),
        ("A-Al-0-0-N-AAX", "`X` is an unknown move, at place 3"),
        ("A - Al - 1 - 0 - 0 - N", "a number too many"),
        (&long_name, "at most 100"),
    ] {
        let error = Hunt::from_text(&format!("C-3-3\nA-Bo-2-2-N\n{line}\nM-1-1")).unwrap_err();
        let message = error.to_string();
        assert!(error.exit_status() == 2 && message.starts_with("line 3: ") && message.contains(words), "{message}");
    }
}

#[test]
fn the_grid_is_aligned() {
    let hunt = Hunt::from_text("C-3-2\nM-1-0\nT-2-1-2\nA-Zoé-0-1-N").unwrap();
    assert_eq!(hunt.to_grid().unwrap(), ".       M  .\nA(Zoé)  .  T(2)\n");
}

#[test]
fn a_misshapen_adventurer_is_the_hunts_mistake_and_not_the_maps() {
    let text = "C - 3 - 4\nA - Lara";
    let message = Hunt::from_text(text).unwrap_err().to_string();
    assert!(message.contains("line 2: `A - Lara` is not `A - name - x - y - facing - moves`"), "{message}");
    assert!(crate::map::Map::from_text(text).is_ok());
}
