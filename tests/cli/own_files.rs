//! No command spoils a file that the user made, or one of its own.

use std::fs;

use crate::support::{SMALL, Sandbox};

fn duels() -> String {
    format!("tournament --seed 1 --maps 1 {SMALL} --set match.seconds=1 --brain classic --brain random")
}

#[test]
fn a_site_never_takes_the_place_of_the_users_own_front_page_or_table() {
    for name in ["site/index.html", "site/standings.csv"] {
        let sandbox = Sandbox::new();
        fs::create_dir(sandbox.path("site")).unwrap();
        sandbox.write(name, "mine");
        sandbox.run(&format!("{} --report site --out r.jsonl", duels())).assert_bad_input(&["not written by Myrmex"]);
        assert_eq!(sandbox.read(name), "mine");
        assert!(!sandbox.path("r.jsonl").exists(), "it is refused before any match");
    }
}

#[test]
fn a_site_leaves_files_that_only_look_like_its_pages() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{} --report site", duels())).text();
    let names = ["site/entrant-list-20261229.html", "site/entrant-old-0123abcd.html", "site/notes.txt"];
    names.iter().for_each(|name| sandbox.write(name, "mine"));
    sandbox.run(&format!("{} --brain grower --report site", duels())).text();
    assert_eq!(names.map(|name| sandbox.read(name)), ["mine"; 3]);
    assert!(sandbox.read("site/index.html").contains("grower"));
}

#[test]
fn no_output_takes_the_place_of_another_or_of_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "[match]\nseconds = 1\n");
    let run = format!("run --seed 1 {SMALL}");
    for command in [
        format!("{run} --record out --trace ./out"),
        format!("{run} --csv out --bot-log out"),
        format!("{run} --config mine.toml --csv mine.toml"),
        format!("{} --report site --out site/standings.csv", duels()),
        format!("{} --report site --bot-log site/index.html", duels()),
        format!("{} --report out --out out", duels()),
        format!("{} --record replays --out replays/1.myrmex", duels()),
    ] {
        sandbox.run(&command).assert_bad_input(&["is given twice"]);
    }
    assert_eq!(sandbox.read("mine.toml"), "[match]\nseconds = 1\n");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn the_drafts_that_a_kill_left_go_when_a_tournament_is_resumed() {
    let sandbox = Sandbox::new();
    let command = format!("{} --out r.jsonl --record replays", duels());
    sandbox.run(&command).text();
    sandbox.write("replays/.myrmex-a1B2c3.part", "half a replay");
    sandbox.run(&command).text();
    assert!(!sandbox.path("replays/.myrmex-a1B2c3.part").exists());
}
