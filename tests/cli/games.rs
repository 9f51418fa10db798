//! `myrmex hunt` and `myrmex simon`

use crate::support::{Sandbox, list, myrmex, number};

const START: &str = "C - 3 - 4\nM - 1 - 0\nM - 2 - 1\nT - 0 - 3 - 2\nT - 1 - 3 - 3\nA - Lara - 1 - 1 - S - AADADAGGA\n";
const END: &str = "C - 3 - 4\nM - 1 - 0\nM - 2 - 1\nT - 1 - 3 - 2\nA - Lara - 0 - 3 - S - 3\n";

fn with_hunt(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("hunt.txt", text);
    sandbox
}

#[test]
fn a_hunt_prints_its_final_map_or_writes_it() {
    let sandbox = with_hunt(START);
    assert_eq!(sandbox.run("hunt hunt.txt").text(), END);
    assert_eq!(sandbox.run("hunt hunt.txt -o end.txt").text(), "");
    assert_eq!(sandbox.read("end.txt"), END);
    sandbox.run("hunt hunt.txt -o missing/end.txt").assert_bad_input(&["missing/end.txt"]);
}

#[test]
fn the_grid_shows_the_start_and_the_end() {
    let start = ".     M        .\n.     A(Lara)  M\n.     .        .\nT(2)  T(3)     .\n";
    let end = ".        M     .\n.        .     M\n.        .     .\nA(Lara)  T(2)  .\n";
    assert_eq!(with_hunt(START).run("hunt hunt.txt --grid").text(), format!("Start\n{start}\nEnd\n{end}\n{END}"));
    with_hunt("C-4096-4096").run("hunt hunt.txt --grid").assert_bad_input(&["hunt.txt", "at most 1000"]);
}

#[test]
fn a_hunt_pasted_from_anywhere_reads_as_a_clean_one() {
    let sandbox =
        with_hunt("c\u{200b}-3-4\r\nt\u{200b} – 1-1-2\r\na\u{200b}-Jean-Luc-0-1-e-ag\r\nA - Zoé - 2 - 3 - w - a\r\n");
    let end = "C - 3 - 4\nT - 1 - 1 - 1\nA - Jean-Luc - 1 - 1 - N - 1\nA - Zoé - 1 - 3 - O - 0\n";
    assert_eq!(sandbox.run("hunt hunt.txt").text(), end);
}

#[test]
fn a_bad_hunt_names_its_file_and_line_and_spoils_no_output() {
    let sandbox = with_hunt(&format!("{START}A - Indy - 1 - 0 - N - A\n"));
    sandbox.write("end.txt", "kept");
    sandbox.run("hunt hunt.txt -o end.txt").assert_bad_input(&["hunt.txt: line 7", "mountain"]);
    assert_eq!(sandbox.read("end.txt"), "kept");
    sandbox.run("hunt nowhere.txt").assert_bad_input(&["nowhere.txt"]);
}

#[test]
fn with_no_display_both_games_say_so_and_print_their_result() {
    for (command, result) in [("hunt hunt.txt --watch", END), ("simon", "Won in round 10 of 10")] {
        let finished = with_hunt(START).run(command);
        assert!(finished.stderr.lines().count() == 1 && finished.stderr.contains(", so "), "{finished:?}");
        assert!(finished.text().contains(result));
    }
}

#[test]
fn three_players_with_no_perks_win_simon() {
    let outcome = myrmex("simon --headless --json").json();
    assert_eq!((outcome["outcome"].as_str(), number(&outcome["round"])), (Some("win"), 10));
    assert_eq!(list(&outcome["players"]).len(), 3);
}

#[test]
fn simon_follows_its_options_and_repeats_with_its_seed() {
    let command = "simon --headless --json --seed 3 --players 12 --rounds 20 --perk short_memory";
    let outcome = myrmex(command).json();
    assert_eq!(outcome, myrmex(command).json());
    assert!(outcome["outcome"] == "lose" && outcome["reason"] == "bad_guess", "{outcome}");
    assert_eq!(list(&outcome["sequence"]).len(), 20);
    assert_eq!(list(&outcome["players"]).iter().filter(|player| player["perk"] == "short_memory").count(), 12);
}

#[test]
fn simon_refuses_what_is_out_of_bounds_and_says_what_it_takes() {
    for (options, words) in [
        ("--players 0", "no players"),
        ("--players 1000000", "100"),
        ("--players -1", "100"),
        ("--rounds 0", "100"),
        ("--rounds 101", "100"),
        ("--perk lucky", "color_blind"),
        ("--seed x", "whole number"),
    ] {
        myrmex(&format!("simon --headless {options}")).assert_bad_input(&[words]);
    }
}
