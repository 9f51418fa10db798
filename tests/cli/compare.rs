//! `myrmex compare`

use crate::support::{SMALL, Sandbox, list, myrmex, number};

#[test]
fn a_comparison_is_made_of_the_matches_that_run_plays_and_is_the_same_for_any_jobs() {
    let sandbox = Sandbox::new();
    let compare = |jobs| {
        let options = format!("--seed 4 --maps 3 --vary colony.capacity=2,8 --jobs {jobs} --csv {jobs}.csv");
        sandbox.run(&format!("compare {SMALL} {options} --json")).json()
    };
    let report = compare(1);
    assert_eq!((compare(3), sandbox.read("3.csv")), (report.clone(), sandbox.read("1.csv")));
    assert_eq!((number(&report["maps"]), number(&report["first_seed"])), (3, 4));
    let total = |seed| {
        let result = myrmex(&format!("run {SMALL} --seed {seed} --set colony.capacity=8 --json")).json();
        list(&result["colonies"]).iter().map(|colony| number(&colony["score"])).sum::<u64>()
    };
    let row = &report["values"][1];
    assert_eq!(row["value"], "8");
    let mean = (4..7).map(total).sum::<u64>() as f64 / 3.0;
    assert!((row["total_score"]["mean"].as_f64().unwrap() - mean).abs() < 0.001, "{row} against {mean}");
}

#[test]
fn what_could_not_be_played_is_refused_before_any_match() {
    let sandbox = Sandbox::new();
    for (vary, mention) in [
        ("colony.capacity=5,101", "from 1 to 100"),
        ("colony.capacity=5", "2 to 16 values"),
        ("colony.capacty=5,6", "colony.capacity"),
        ("grower.explore=0,200", "from 0 to 100"),
        ("warden.relays=0,1", "a brain that plays"),
        ("map.cell_min=10,60", "map.cell_max"),
    ] {
        sandbox.run(&format!("compare --maps 5000 --vary {vary} --csv out.csv")).assert_bad_input(&[mention]);
        assert!(!sandbox.path("out.csv").exists());
    }
}

#[test]
fn the_list_of_matches_has_a_line_for_each_match_and_colony() {
    let sandbox = Sandbox::new();
    sandbox.write("all.csv", "an older file");
    sandbox.run(&format!("compare {SMALL} --vary colony.capacity=0,8 --matches all.csv")).assert_bad_input(&["1 to"]);
    assert_eq!(sandbox.read("all.csv"), "an older file");
    sandbox.run("compare --vary colony.capacity=2,8 --csv all.csv --matches all.csv").assert_bad_input(&["twice"]);

    sandbox.run(&format!("compare {SMALL} --seed 4 --maps 2 --vary colony.capacity=2,8 --matches all.csv")).text();
    let file = sandbox.read("all.csv");
    assert!(file.starts_with("key,value,seed,colony,brain,score,won,") && file.lines().count() == 1 + 2 * 2 * 3);
    let result = myrmex(&format!("run {SMALL} --seed 5 --set colony.capacity=8 --json")).json();
    let sky = &result["colonies"][1];
    let line = format!("colony.capacity,8,5,Sky,{},{},", sky["brain"].as_str().unwrap(), sky["score"]);
    assert!(file.lines().any(|written| written.starts_with(&line)), "{line} in {file}");
}
