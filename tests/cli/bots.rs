//! Bots, well and badly behaved, as small shell scripts.

use serde_json::Value;

use crate::support::{Finished, Sandbox, list, number};

/// Twenty ticks, and in each colony a queen, a commander and two workers.
pub const TINY: &str = "--seed 1 --set map.width=32 --set map.height=32 --set match.seconds=1 --set match.colonies=2 \
                        --set colony.workers=2 --set colony.commanders=1";

pub fn play(sandbox: &Sandbox, script: &str, options: &str) -> Finished {
    sandbox.run(&format!("run --json {TINY} {} --brain random {options}", sandbox.bot("mine", script)))
}

pub fn own_colony(finished: Finished) -> Value {
    finished.json()["colonies"][0].take()
}

#[track_caller]
pub fn assert_stopped(script: &str, options: &str, mentions: &[&str]) {
    let result = play(&Sandbox::new(), script, options).json();
    let error = result["colonies"][0]["error"].as_str().unwrap_or_default();
    assert!(mentions.iter().all(|words| error.contains(words)), "{script}: {result}");
    assert!(number(&result["ticks"]) >= 20 && result["winner"] == 1, "{script}: {result}");
}

#[test]
fn a_bot_is_greeted_told_the_rules_once_and_asked_on_every_tick() {
    let sandbox = Sandbox::new();
    let script = r#"echo ready 1
        while read -r line; do
          echo "$line" >> heard
          case $line in "3 worker"*) echo done;; esac
        done"#;
    assert_eq!(own_colony(play(&sandbox, script, "--set combat.enabled=false")).get("error"), None);
    let heard = sandbox.read("heard");
    let lines: Vec<&str> = heard.lines().collect();
    assert_eq!(lines[0], "myrmex 1 1017788069");
    assert!(lines[1].starts_with("rules capacity=5 "), "{heard}");
    let mut ticks = lines[2..].chunks_exact(5);
    assert!(ticks.len() == 20 && ticks.all(|tick| tick[0] == "tick 4" && tick[4].starts_with("3 worker ")), "{heard}");
}

#[test]
fn each_colony_of_each_match_has_a_seed_of_its_own() {
    let sandbox = Sandbox::new();
    let bot = sandbox.bot("mine", r#"turn() { echo "$greeting" >> seeds; }; play"#);
    for seed in ["--seed 1", "--seed 2", "--seed 1"] {
        sandbox.run(&format!("run {} {bot}", TINY.replace("--seed 1", seed))).text();
    }
    assert_eq!(std::collections::BTreeSet::from_iter(sandbox.read("seeds").lines()).len(), 4);
}

#[test]
fn a_bots_ants_do_as_it_says_and_the_others_wait() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "C - 20 - 20\nN - 5 - 5\nN - 18 - 18\nT - 6 - 5 - 9");
    let script = r#"turn() { case $tick in
        1) echo "2 move east"; echo "0 wait order raid";; 2) echo "2 take points # found some";;
        3) echo "2 mark west";; 4) printf '2 drop points\r\n\n';;
        esac; }; play"#;
    let colony = own_colony(play(&sandbox, script, "--map map.txt --set combat.enabled=false --trace t.jsonl"));
    assert_eq!((number(&colony["score"]), number(&colony["faults"]), colony.get("error")), (1, 0, None));
    let last: Value = serde_json::from_str(sandbox.read("t.jsonl").lines().last().unwrap()).unwrap();
    assert_eq!(last["colonies"][0]["order"], "raid");
    assert!(list(&last["ants"]).iter().filter(|ant| ant["colony"] == 0).all(|ant| ant["x"] == 5 && ant["y"] == 5));
}

#[test]
fn a_bot_that_exits_is_named_with_its_status_and_last_words() {
    assert_stopped("echo no such module >&2; exit 3", "", &["Before it was ready", "status 3", "no such module"]);
    assert_stopped("turn() { [ $tick = 5 ] && exit 0; }; play", "", &["On tick 5", "exited with status 0"]);
    assert_stopped("turn() { kill -s KILL $$; }; play", "", &["On tick 1", "was killed", "SIGKILL"]);
}

#[test]
fn an_exit_is_noticed_although_a_child_keeps_the_streams_open() {
    assert_stopped("exec 3<&0; sleep 600 <&3 & turn() { exit 4; }; play", "--no-time-limits", &["status 4"]);
}

#[test]
fn a_bot_that_never_gets_ready_runs_out_of_time() {
    let mentions = ["Before it was ready", "ran out of time", "0.3 s (--bot-start-time)", "flush"];
    assert_stopped("sleep 600", "--bot-start-time 0.3 --no-time-limits", &mentions);
}

#[test]
fn a_bot_that_hangs_runs_out_of_time_unless_the_limits_are_lifted() {
    let sandbox = Sandbox::new();
    let patient = sandbox.bot("patient", "turn() { touch asked; until [ -e go ]; do sleep 0.05; done; }; play");
    let mut unlimited = sandbox.command(&format!("run --json {TINY} {patient} --brain random --no-time-limits"));
    std::thread::scope(|scope| {
        let unlimited = scope.spawn(|| Finished::of(&mut unlimited));
        crate::support::eventually("the patient bot is asked", || sandbox.path("asked").exists());
        // It outwaits a bot that is asked later, and is stopped.
        let stopped = std::panic::catch_unwind(|| {
            assert_stopped(
                "turn() { [ $tick = 3 ] && sleep 600; }; play",
                "",
                &["On tick 3", "ran out of time", "--bot-reserve-time"],
            )
        });
        sandbox.write("go", "");
        stopped.unwrap();
        assert_eq!(own_colony(unlimited.join().unwrap()).get("error"), None);
    });
}

#[test]
fn a_bot_that_stops_reading_or_writing_is_stopped() {
    assert_stopped("echo ready 1; yes done", "--set colony.workers=500", &["stopped reading"]);
    assert_stopped("turn() { exec <&-; echo done; sleep 600; }; play", "", &["stopped reading"]);
    assert_stopped("turn() { exec >&-; sleep 600; }; play", "", &["closed its standard output"]);
}

#[test]
fn a_bot_that_floods_its_output_is_stopped() {
    for (flood, why) in [
        ("yes | tr -d '\\n'", "flooded its standard output with a line"),
        ("yes ''", "flooded its standard output with blank lines"),
        ("yes '0 wait'", "already has an action"),
    ] {
        assert_stopped(&format!("turn() {{ {flood}; }}; play"), "--no-time-limits", &["On tick 1", why]);
    }
}

#[test]
fn a_bot_that_sends_nonsense_is_quoted() {
    assert_stopped("echo READY", "", &["exited", "`READY`, not `ready 1`"]);
    assert_stopped("yes Hello", "", &["printed 1000 lines", "`Hello`"]);
    assert_stopped("turn() { echo Hello; }; play", "", &["`Hello`", "standard error"]);
    assert_stopped("echo ready 3; play", "", &["protocol version `3`"]);
    assert_stopped("turn() { echo 2 move up; }; play", "", &["On tick 1", "`2 move up`", "north"]);
    assert_stopped(r"turn() { printf '\377\033[2J\n'; }; play", "", &["nonsense", r"\u{1b}[2J"]);
}

#[test]
fn a_command_that_cannot_be_started_is_refused_by_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.txt", "not a program");
    for command in ["run", "play", "tournament"] {
        for (spec, mentions) in [
            ("exec:./absent --fast", ["cannot start", "./absent"]),
            ("exec:./plain.txt", ["cannot start", "denied"]),
            ("exec:", ["--brain", "needs a command"]),
            ("exec:sh \"open", ["--brain", "never closed"]),
        ] {
            sandbox.run(&format!("{command} {TINY} --brain random --brain '{spec}'")).assert_bad_input(&mentions);
        }
    }
}

#[test]
fn faults_and_remarks_are_shown_and_the_log_gets_them_all() {
    let sandbox = Sandbox::new();
    sandbox.write("bots.log", "older\n");
    let script = r#"turn() { echo 0 move north; [ $tick = 2 ] && echo "thinking hard" >&2; }; play"#;
    let finished = play(&sandbox, script, "--bot-log bots.log");
    let log = sandbox.read("bots.log");
    for (told, faults) in [(&finished.stderr, 10), (&log, 20)] {
        let fault = told.lines().find(|line| line.starts_with("[Ember] fault on tick 3: ant 0 ")).expect(told);
        assert!(fault.ends_with("a queen never leaves the anthill") && told.contains("[Ember] thinking hard\n"));
        assert_eq!(told.matches("[Ember] fault on tick").count(), faults);
    }
    assert!(log.starts_with("older\n"));
    let colony = own_colony(finished);
    assert_eq!((number(&colony["faults"]), colony.get("error")), (20, None));
    play(&sandbox, script, "--bot-log no/bots.log").assert_bad_input(&["no/bots.log"]);
}

#[test]
fn one_colonys_many_faults_do_not_hide_anothers() {
    let sandbox = Sandbox::new();
    let script = r#"turn() { for ant in $(seq 2 121); do echo $ant drop food; done; }; play"#;
    sandbox.run(&format!("run {TINY} --set colony.workers=120 --bot-log log {}", sandbox.bot("both", script))).text();
    let log = sandbox.read("log");
    assert_eq!(["[Ember]", "[Sky]"].map(|name| log.matches(&format!("{name} fault on tick 3:")).count()), [100, 100]);
}

#[test]
fn bots_think_at_the_same_time() {
    let sandbox = Sandbox::new();
    // Neither can finish a tick before the other has begun it.
    let meet = |own: &str, other: &str| {
        sandbox.bot(own, &format!("turn() {{ : > {own}$tick; until [ -e {other}$tick ]; do sleep 0.01; done; }}; play"))
    };
    let result = sandbox.run(&format!("run --json {TINY} {} {}", meet("a", "b"), meet("b", "a"))).json();
    assert!(list(&result["colonies"]).iter().all(|colony| colony.get("error").is_none()), "{result}");
    assert!(sandbox.path("a20").exists() && sandbox.path("b20").exists());
}

#[test]
fn a_replay_needs_neither_a_bot_nor_its_good_behaviour() {
    for ending in ["", "[ $tick = 9 ] && exit 1;"] {
        let sandbox = Sandbox::new();
        let script =
            format!(r#": > started; turn() {{ echo "2 move east # step $tick"; echo 0 heal; {ending} }}; play"#);
        let recorded = play(&sandbox, &script, "--record m.myrmex --set combat.enabled=false").text();
        assert_eq!(recorded.contains("On tick 9"), !ending.is_empty());
        std::fs::remove_file(sandbox.path("started")).unwrap();
        assert_eq!(sandbox.run("replay m.myrmex --check --json").text(), recorded);
        assert!(!sandbox.path("started").exists());
    }
}

#[test]
fn new_bot_writes_a_starter_and_its_command_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    for (language, runner, file) in [("python", "python3", "bot.py"), ("java", "java", "Bot.java")] {
        let (arguments, path) = (format!("new-bot {language} \"Zoé's bots/one\""), format!("Zoé's bots/one/{file}"));
        let words = shlex::split(&sandbox.run(&arguments).text()).unwrap();
        assert_eq!(shlex::split(words[3].strip_prefix("exec:").unwrap()).unwrap(), [runner, &path]);
        assert!(sandbox.read(&path).contains("ready 2"));
        sandbox.write(&path, "my work");
        sandbox.run(&arguments).assert_bad_input(&[file, "already there"]);
        assert_eq!(sandbox.read(&path), "my work");
    }
    sandbox.run("new-bot cobol here").assert_bad_input(&["python", "java"]);
}
