//! `myrmex challenge`

use crate::support::{Finished, Sandbox, list};

const OWN: &str = include_str!("../fixtures/release-2/challenge.toml");

#[test]
fn the_list_has_eight_with_their_goals_and_the_stars_earned() {
    let folder = Sandbox::new();
    let mut command = folder.command("challenge --list --json");
    let listed = Finished::of(command.env("XDG_CONFIG_HOME", folder.path("none"))).json();
    assert_eq!(list(&listed).len(), 8);
    assert!(
        list(&listed).iter().all(|one| one["name"].is_string() && one["goal"].is_string() && one["stars"].is_u64())
    );
}

#[test]
fn a_file_of_ones_own_is_checked_and_never_starts_a_program() {
    let folder = Sandbox::new();
    folder.write("own.toml", OWN);
    assert_eq!(folder.run("challenge own.toml --check").status, Some(1), "doing nothing earns two stars");
    folder.write("own.toml", OWN.replace("[100, 200, 300]", "[300, 320, 340]").replace('\n', "\r\n"));
    assert!(folder.run("challenge own.toml --check").text().contains("3 stars"));
    folder.write("own.toml", OWN.replace("classic", "exec:touch started"));
    folder.run("challenge own.toml --check").assert_bad_input(&["own.toml", "line 8", "built-in"]);
    assert!(!folder.path("started").exists());
    folder.run("challenge gorw").assert_bad_input(&["gorw", "grow, recall"]);
}
