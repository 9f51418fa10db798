//! `myrmex run`, and `myrmex` where there is no display.

use crate::support::{SMALL, Sandbox, list, myrmex, number};

#[test]
fn the_json_result_is_one_object_of_the_published_shape() {
    let finished = myrmex(&format!("run --seed 7 --json {SMALL}"));
    assert_eq!((finished.stdout.lines().count(), &*finished.stderr), (1, ""));
    let result = finished.json();
    assert_eq!((number(&result["seed"]), number(&result["ticks"])), (7, 300));
    let checksum = result["checksum"].as_str().unwrap();
    assert!(checksum.len() == 16 && u64::from_str_radix(checksum, 16).is_ok(), "{checksum}");
    let colonies = list(&result["colonies"]);
    assert_eq!(colonies.len(), 3);
    for colony in colonies {
        let count = |key: &str| number(&colony[key]);
        assert_eq!(count("workers") + count("commanders") + count("deaths"), 25 + count("hatched"));
        assert!(["score", "food", "kills", "carried_points", "faults"].iter().all(|&key| colony[key].is_u64()));
        assert!(colony["brain"].is_string() && colony.get("error").is_none());
    }
    let total = |key: &str| colonies.iter().map(|colony| number(&colony[key])).sum::<u64>();
    assert_eq!([total("kills"), total("deaths")], [number(&result["fights"]); 2]);
    let best = colonies.iter().map(|colony| number(&colony["score"])).max().unwrap();
    let leaders: Vec<u64> = (0..3).filter(|&seat| colonies[seat as usize]["score"] == best).collect();
    assert_eq!(result["winner"].as_u64(), (leaders.len() == 1).then_some(leaders[0]));
}

#[test]
fn a_match_in_which_nobody_scores_is_a_draw() {
    let barren = format!("run --seed 1 {SMALL} --set map.resource_share=0");
    assert!(myrmex(&format!("{barren} --json")).json().get("winner").unwrap().is_null());
    assert!(myrmex(&barren).text().contains("draw"));
}

#[test]
fn equal_matches_print_equal_bytes_and_another_seed_does_not() {
    let run = |seed| myrmex(&format!("run --seed {seed} --json {SMALL}"));
    assert_eq!(run(u64::MAX).text(), run(u64::MAX).text());
    assert_ne!(run(1).json()["checksum"], run(2).json()["checksum"]);
}

#[test]
fn threads_never_change_a_result() {
    // Smaller matches are played on one thread whatever is asked for.
    let crowd = format!("run --seed 3 --json {SMALL} --set colony.workers=12000 --set match.seconds=1");
    let run = |threads| myrmex(&format!("{crowd} --threads {threads}")).text();
    assert_eq!(run(1), run(3));
}

#[test]
fn a_seed_left_out_is_drawn_and_shown_and_repeats_the_match() {
    let [first, second] = [(); 2].map(|()| myrmex(&format!("run --json {SMALL}")).json());
    assert_ne!(first["seed"], second["seed"]);
    assert_eq!(myrmex(&format!("run --json {SMALL} --seed {}", first["seed"])).json(), first);
}

#[test]
fn the_readable_result_tells_the_same_as_the_json() {
    let command = format!("run --seed 4242 {SMALL} --brain first=classic --brain second=random --set match.colonies=2");
    let (text, result) = (myrmex(&command).text().replace(',', ""), myrmex(&format!("{command} --json")).json());
    assert!(text.contains("4242") && text.contains(result["checksum"].as_str().unwrap()), "{text}");
    for colony in list(&result["colonies"]) {
        let row = text.lines().find(|line| line.contains(colony["brain"].as_str().unwrap())).unwrap();
        assert!(row.split_whitespace().any(|word| word.parse().ok() == colony["score"].as_u64()), "{text}");
    }
    assert!(text.lines().last().unwrap().contains("(first) wins"), "{text}");
}

#[test]
fn brains_take_the_seats_in_order_and_a_short_list_repeats() {
    let result = myrmex(&format!("run --json {SMALL} --set match.colonies=5 --brain random --brain 'my own=classic'"));
    let result = result.json();
    let brains: Vec<_> = list(&result["colonies"]).iter().map(|colony| &colony["brain"]).collect();
    assert_eq!(brains, ["random", "my own", "random", "my own", "random"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_match_is_played_as_run_does_after_one_line_of_notice() {
    let expected = myrmex(&format!("run --seed 7 {SMALL}")).text();
    for command in ["", "play"] {
        let finished = myrmex(&format!("{command} --seed 7 {SMALL}"));
        assert_eq!(finished.stderr.lines().count(), 1, "{finished:?}");
        assert_eq!(finished.text(), expected);
    }
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::new().command(&format!("run {SMALL}")).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn help_and_version_go_to_standard_output() {
    let help = myrmex("--help").text();
    assert!(["play", "run", "settings", "--seed"].iter().all(|word| help.contains(word)), "{help}");
    assert!(myrmex("--version").text().contains(env!("CARGO_PKG_VERSION")));
}
