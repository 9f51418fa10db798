//! Tests of the shipped challenges, of challenge files, and of keeping the best results.

use super::shipped::SHIPPED;
use super::{Best, Bests, Challenge};
use crate::basics::error::Result;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Flag, Match, QueenCommand};
use crate::brains::Roster;
use crate::platform::NamedFile;

const OWN: &str = include_str!("../../tests/fixtures/release-2/challenge.toml");

fn read(text: &str) -> Result<Challenge> {
    Challenge::from_text("own", text, &NamedFile::at(""), &Roster::default())
}

fn shipped(name: &str) -> Challenge {
    Challenge::open(&NamedFile::at(name), &Roster::default()).unwrap()
}

#[test]
fn doing_nothing_earns_no_star_and_the_solution_three() {
    for challenge in Challenge::shipped() {
        let [idle, solved] = [&[], &challenge.solution[..]].map(|commands| challenge.play(commands).unwrap());
        assert_eq!([idle.stars, solved.stars], [0, 3], "{}: {idle:?}, {solved:?}", challenge.name);
    }
}

#[test]
fn no_one_action_of_a_solution_earns_three_stars() {
    for challenge in Challenge::shipped().iter().filter(|challenge| challenge.name != "arena") {
        for action in &challenge.solution {
            assert!(challenge.play(&[*action]).unwrap().stars < 3, "{}: {action:?}", challenge.name);
        }
    }
}

/// The stars that a challenge's solution earns without the commands that `leaves_out` picks.
fn stars_without(challenge: &Challenge, leaves_out: impl Fn(&QueenCommand) -> bool) -> u8 {
    let rest = Vec::from_iter(challenge.solution.iter().copied().filter(|timed| !leaves_out(&timed.command)));
    challenge.play(&rest).unwrap().stars
}

#[test]
fn trail_is_won_by_pheromone_and_forgives_a_slow_hand() {
    let mut trail = shipped("trail");
    for seconds_for_each in [9, 15, 18] {
        let mut commands = trail.solution.clone();
        for (place, timed) in (0..).zip(&mut commands) {
            timed.tick = place * seconds_for_each * TICKS_PER_SECOND;
        }
        assert!(trail.play(&commands).unwrap().stars >= 2, "{seconds_for_each}");
    }
    trail.setup.settings.pheromone_enabled = false;
    assert_eq!(trail.play(&trail.solution).unwrap().stars, 0);
}

#[test]
fn relay_is_won_by_its_chain_and_not_by_luck() {
    let mut relay = shipped("relay");
    assert!(stars_without(&relay, |command| matches!(command, QueenCommand::Hatchery(_))) < 3);
    for seed in 1..=4 {
        relay.setup.seed = seed;
        assert!(relay.play(&relay.solution).unwrap().stars >= 2, "seed {seed}");
    }
    relay.setup.settings.commander_radius = 0;
    assert_eq!(relay.play(&relay.solution).unwrap().value, 0);
}

#[test]
fn in_pass_a_wave_comes_and_it_takes_the_war_flag_to_hold_it() {
    let pass = shipped("pass");
    for commands in [&[], &pass.solution[..]] {
        let mut largest_wave = 0;
        let count_wave = |game: &Match| {
            let wave = game.officers().filter(|ant| ant.colony() == 1 && ant.cell.within(30, Cell::new(122, 80)));
            largest_wave = largest_wave.max(wave.count());
        };
        pass.play_watched(commands, count_wave).unwrap();
        assert!(largest_wave >= 40, "{largest_wave}");
    }
    assert!(stars_without(&pass, |command| matches!(command, QueenCommand::Flag(Flag::War, _))) < 3);
}

#[test]
fn every_shipped_challenge_has_a_hint_and_a_map_on_which_all_can_score() {
    for (challenge, &(name, _)) in Challenge::shipped().iter().zip(SHIPPED) {
        assert!(!challenge.hint.is_empty() && challenge.left_out.is_empty(), "{name}");
        assert_eq!(challenge.setup.foresee_warnings().unwrap(), [""; 0], "{name}");
    }
}

#[test]
fn a_stored_file_keeps_its_match() {
    let challenge = read(OWN).unwrap();
    assert_eq!(challenge.play(&challenge.solution).unwrap(), Best { stars: 3, value: 360 });
}

#[test]
fn a_mistake_is_named_by_its_line() {
    for (right, wrong, cause) in [
        ("version = 1", "version = 2", "version 1, not 2"),
        ("title =", "titel =", "unknown field"),
        ("\"score\"", "\"fame\"", "unknown variant"),
        ("[100, 200, 300]", "[300, 200, 100]", "must rise"),
        ("\"classic\"", "\"exec:touch started\"", "not a built-in brain"),
        ("\"classic\"", "\"clasic\"", "did you mean `classic`"),
        ("order points", "order pints", "not an action"),
        ("0:04", "0:00", "earlier"),
        ("match.seconds = 15", "match.secs = 15", "unknown setting"),
        ("[80, 60]", "[80, 6000]", "a side takes"),
        ("[15, 30]", "[40, 5]", "no anthill can be"),
        ("[15, 50]", "[15, 500]", "off a map"),
        ("radius = 5", "radius = 5000", "at most 100"),
        (", units = 9", "", "needs `units`"),
    ] {
        let line = OWN.lines().position(|line| line.contains(right)).unwrap() + 1;
        let error = read(&OWN.replacen(right, wrong, 1)).err().unwrap().to_string();
        assert!(error.starts_with(&format!("line {line}: ")) && error.contains(cause), "{wrong}: {error}");
    }
    assert!(read("").err().unwrap().to_string().contains("missing field `version`"));
}

#[test]
fn only_a_better_result_is_kept_and_a_file_that_is_not_understood_stays() {
    let folder = tempfile::tempdir().unwrap();
    let challenge = Challenge::open(&NamedFile::at("grow"), &Roster::default()).unwrap();
    let bests = Bests::within(Some(&NamedFile::at(folder.path())));
    for (value, replay) in [(5, "first"), (9, "best"), (7, "worse"), (9, "level")] {
        bests.offer(&challenge, Best { stars: 1, value }, replay.as_bytes()).unwrap();
    }
    assert_eq!(bests.of(&challenge).map(|kept| kept.best), Some(Best { stars: 1, value: 9 }));
    assert_eq!(std::fs::read(bests.of(&challenge).unwrap().replay.unwrap().to_string()).unwrap(), b"best");

    let record = folder.path().join("challenges/grow.toml");
    std::fs::write(&record, include_str!("../../tests/fixtures/release-2/best.toml")).unwrap();
    assert_eq!(bests.of(&challenge).map(|kept| kept.best), Some(Best { stars: 2, value: 4321 }));
    std::fs::write(&record, "version = 2").unwrap();
    assert!(bests.offer(&challenge, Best { stars: 3, value: 9999 }, b"newer").is_err());
    assert_eq!(std::fs::read_to_string(record).unwrap(), "version = 2");
    assert_eq!(std::fs::read(folder.path().join("challenges/grow.myrmex")).unwrap(), b"best");
}

#[test]
fn a_result_from_before_its_challenge_changed_still_opens_and_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let released = include_str!("../../tests/fixtures/release-2/best.toml");
    let record = folder.path().join("challenges/relay.toml");
    std::fs::create_dir(folder.path().join("challenges")).unwrap();
    std::fs::write(&record, released).unwrap();
    let bests = Bests::within(Some(&NamedFile::at(folder.path())));
    let relay = shipped("relay");
    assert!(bests.of(&relay).is_none());
    bests.offer(&relay, Best { stars: 1, value: 9 }, b"replay").unwrap();
    assert_eq!(bests.of(&relay).unwrap().best, Best { stars: 1, value: 9 });
    assert_eq!(bests.before_change(&relay).unwrap().best, Best { stars: 2, value: 4321 });
    assert_eq!(std::fs::read_to_string(record).unwrap(), released);
}

#[test]
fn what_has_no_effect_is_named_by_its_line_and_the_file_still_opens() {
    for (right, wrong, remark) in [
        ("[15, 30]", "[15, 30, 60, 40]", "`anthills` has 4 numbers"),
        ("[15, 50]", "[15, 50, 3]", "3 numbers where it takes 2"),
        ("[80, 60]", "[80, 60, 1]", "`size`"),
        ("[100, 200, 300]", "[100, 200, 300, 400]", "`stars` has 4 numbers where it takes 3"),
        ("0:09", "14:00", "never comes, as the match ends at 0:15"),
    ] {
        let line = OWN.lines().position(|line| line.contains(right)).unwrap() + 1;
        let left_out = read(&OWN.replacen(right, wrong, 1)).unwrap().left_out;
        let is_named = |said: &String| said.starts_with(&format!("line {line}: ")) && said.contains(remark);
        assert!(left_out.iter().any(is_named), "{wrong}: {left_out:?}");
    }
}

#[test]
fn strings_stay_as_they_were_typed_and_name_the_files_that_they_seem_to() {
    let folder = tempfile::tempdir().unwrap();
    let map = "C - 20 - 20\nN - 5 - 5\nT - 9 - 9 - 9\n";
    // The second is how a released version read a name with a dash.
    for (named, stored) in [("Zoé’s – map.txt", "Zoé’s – map.txt"), ("old–map.txt", "old-map.txt")] {
        std::fs::write(folder.path().join(stored), map).unwrap();
        let text =
            format!("version = 1\ntitle = “A – Z”\ngoal = \"Score.\"\nstars = [1, 2, 3]\nmap.file = \"{named}\"");
        std::fs::write(folder.path().join("own.toml"), text).unwrap();
        let challenge = Challenge::open(&NamedFile::at(folder.path().join("own.toml")), &Roster::default()).unwrap();
        assert!(challenge.setup.given_map.unwrap().name.ends_with(stored));
        assert_eq!(challenge.title == "A – Z", named == stored);
    }
}
