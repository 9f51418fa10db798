//! `--csv`, and the files that `replay` writes.

use crate::support::{SMALL, Sandbox, list};

#[test]
fn a_replay_writes_the_same_files_as_its_match() {
    let sandbox = Sandbox::new();
    let files = |stem: &str| format!("--json --trace {stem}.jsonl --picture {stem}.png --csv {stem}.csv");
    let played = sandbox.run(&format!("run {SMALL} --record m.myrmex {}", files("played"))).json();
    assert_eq!(sandbox.run(&format!("replay m.myrmex {}", files("again"))).json(), played);
    for ending in ["jsonl", "png", "csv"] {
        let [played, again] =
            ["played", "again"].map(|stem| std::fs::read(sandbox.path(&format!("{stem}.{ending}"))).unwrap());
        assert!(played == again, "{ending}");
    }
    sandbox.run("replay m.myrmex --csv m.myrmex").assert_bad_input(&["given twice"]);
    sandbox.run("replay m.myrmex --json").assert_bad_input(&["--check"]);

    let replay = std::fs::read(sandbox.path("m.myrmex")).unwrap();
    sandbox.write("cut.myrmex", &replay[..replay.len() - 20]);
    sandbox.run("replay cut.myrmex --csv again.csv").assert_bad_input(&["cut off"]);
    assert_eq!(sandbox.read("again.csv"), sandbox.read("played.csv"));
}

#[test]
fn the_csv_has_each_colonys_figures_for_every_second_and_labels_stay_text() {
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.command("run --seed 1 --set match.seconds=9 --set map.width=60 --set map.height=60 --json --csv c.csv");
    command.args(["--brain=@SUM(1,\"2\")=grower", "--brain=-1+2=raider", "--brain=marshal"]);
    let result = crate::support::Finished::of(&mut command).json();
    let mut file = csv::Reader::from_path(sandbox.path("c.csv")).unwrap();
    let header = Vec::from_iter(file.headers().unwrap().iter().map(str::to_owned));
    assert_eq!(header.join(","), "second,colony,brain,score,food,workers,commanders,hatched,kills,deaths");
    let rows = Vec::from_iter(file.records().map(Result::unwrap));
    assert_eq!(rows.len(), 10 * 3);
    assert_eq!(Vec::from_iter(rows[..3].iter().map(|row| &row[2])), ["'@SUM(1,\"2\")", "'-1+2", "marshal"]);
    for (row, colony) in rows[27..].iter().zip(list(&result["colonies"])) {
        assert_eq!(&row[0], "9");
        header
            .iter()
            .zip(row)
            .skip(3)
            .for_each(|(name, figure)| assert_eq!(colony[name].to_string(), figure, "{name}"));
    }
}

#[test]
fn pictures_of_moments_are_numbered_in_the_order_of_time() {
    let sandbox = Sandbox::new();
    let run = format!("run --seed 1 {SMALL} --set match.seconds=4");
    sandbox.run(&format!("{run} --record m.myrmex --picture end.png")).text();
    sandbox.run(&format!("{run} --picture at.png --picture-at 4,0,1.5")).text();
    sandbox.run("replay m.myrmex --picture again.png --picture-at 1.5").text();
    let picture = |name: &str| std::fs::read(sandbox.path(name)).unwrap();
    assert!(picture("at-3.png") == picture("end.png") && picture("at-2.png") == picture("again-1.png"));
    assert!(picture("at-1.png") != picture("at-2.png") && !sandbox.path("at.png").exists());

    sandbox.run(&format!("{run} --picture late.png --picture-at 9")).assert_bad_input(&["0:09", "ends at 0:04"]);
    sandbox.run(&format!("{run} --picture a.png --picture-at 1 --csv a-1.png")).assert_bad_input(&["given twice"]);
    sandbox.run(&format!("{run} --picture a.png --picture-at soon")).assert_bad_input(&["`soon` is no time"]);
    sandbox.run(&format!("{run} --picture-at 1")).assert_bad_input(&["--picture"]);
    sandbox.run("replay m.myrmex --check --at 1").assert_bad_input(&["--at"]);
}
