//! `myrmex settings`, `--config` and `--set`.

use crate::support::{SMALL, Sandbox, myrmex};

fn in_force(sandbox: &Sandbox, options: &str) -> toml::Table {
    sandbox.run(&format!("settings {options}")).text().parse().unwrap()
}

#[test]
fn the_settings_are_printed_as_commented_toml() {
    let text = myrmex("settings").text();
    assert_eq!(text.parse::<toml::Table>().unwrap()["match"]["seconds"].as_integer(), Some(120));
    let lines: Vec<&str> = text.lines().collect();
    assert!(lines.windows(2).filter(|pair| pair[1].contains(" = ")).all(|pair| pair[0].starts_with('#')), "{text}");
}

#[test]
fn printed_settings_read_back_and_play_the_same_match() {
    let (sandbox, options) = (Sandbox::new(), format!("{SMALL} --set map.layout=scattered --set map.rock_share=0.123"));
    sandbox.write("saved.toml", sandbox.run(&format!("settings {options}")).text());
    assert_eq!(sandbox.run("settings --config saved.toml").text(), sandbox.read("saved.toml"));
    let play = |options: &str| sandbox.run(&format!("run --seed 5 --json {options}")).text();
    assert_eq!(play("--config saved.toml"), play(&options));
}

#[test]
fn set_wins_over_the_file_and_the_last_set_over_the_first() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "[colony]\nworkers = 7\ncapacity = 9\n");
    let settings = in_force(&sandbox, "--set colony.workers=1 --set colony.workers=2 --config mine.toml");
    let values = ["workers", "capacity", "sight"].map(|key| settings["colony"][key].as_integer().unwrap());
    assert_eq!(values, [2, 9, 8]);
}

#[test]
fn set_can_mend_a_contradiction_in_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("rich.toml", "map.cell_min = 100");
    sandbox.run("settings --config rich.toml").assert_bad_input(&["map.cell_min", "map.cell_max"]);
    assert_eq!(in_force(&sandbox, "--config rich.toml --set map.cell_max=200")["map"]["cell_min"], 100.into());
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let sandbox = Sandbox::new();
    let expected = in_force(&sandbox, "--set map.layout=scattered");
    let files: [Vec<u8>; 3] = [
        "\u{feff}[map]\r\nlayout\u{a0}= “scattered”\r\n".into(),
        "\u{feff}[map]\r\nlayout = 'scattered'".encode_utf16().flat_map(u16::to_le_bytes).collect(),
        b"# Zo\xe9\r[MAP]\r\tLayout=\"Scattered\"".into(),
    ];
    for bytes in files {
        sandbox.write("saved.toml", bytes);
        assert_eq!(in_force(&sandbox, "--config saved.toml"), expected);
    }
}

#[test]
fn settings_that_do_not_go_together_are_refused_with_their_file() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "map.cell_min = 60\n");
    for command in ["run", "bench", "tournament", "settings --set map.cell_max=59"] {
        sandbox.run(&format!("{command} --config mine.toml")).assert_bad_input(&["mine.toml", "`map.cell_min` (60)"]);
    }
    assert_eq!(
        in_force(&sandbox, "--config mine.toml --set map.cell_max=60")["map"]["cell_min"].as_integer(),
        Some(60)
    );
}
