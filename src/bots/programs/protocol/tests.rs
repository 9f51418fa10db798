//! What a bot is told, and how its replies are read.

use super::{Question, Reply, Version};
use crate::basics::grid::Direction;
use crate::battle::tests::{FIELD, Plan};
use crate::battle::{Action, Caste, Decision, Flag, Order, Rules};
use crate::map::Resource;

#[test]
fn each_caste_is_told_exactly_what_it_senses() {
    let mut scene = Plan::new("").rock([(20, 19)]).stock((21, 20), [3, 41]).start();
    scene.put(0, Caste::Worker, FIELD);
    scene.put(0, Caste::Commander, (30, 30));
    scene.put(1, Caste::Worker, (29, 30));
    let mut question = Question::new(Version::V1);
    scene.turn(0).sense(|serial, senses, _| question.add(serial, senses));
    let question = question.headed(Some(&Rules::of(scene.settings())));
    let bare = "0,0,0,0,0,0";
    let expected = format!(
        "rules capacity=5 commander_cost=8 commander_radius=50 commanders=0 decay_ticks=40 pheromone_enabled=1 \
         queen_radius=100 sight=8 worker_cost=5 workers=0 workers_hear_queen=0\n\
         tick 3\n\
         0 queen gather 0 1 0 0 0 - 0,0,0,0,0,1 {bare} {bare} {bare} {bare} 2400 0 0 1 1 0 0\n\
         1 worker gather 0 1 0 0 0 - {bare} 1,0,0,0,0,0 0,3,41,0,0,0 {bare} {bare}\n\
         2 commander gather 0 1 0 0 0 - {bare} {bare} {bare} {bare} 0,0,0,0,1,0 1 -1,0,worker\n"
    );
    assert_eq!(String::from_utf8(question.text).unwrap(), expected);
}

#[test]
fn a_reply_gives_actions_orders_and_notes_in_any_order_and_the_rest_wait() {
    let mut reply = Reply::new(Version::V1, vec![0, 4, 9]);
    let lines = ["9  mark west # to \u{1b}[2J#home\r", "", "0 hatch worker order raid", "done\r"];
    assert_eq!(lines.map(|line| reply.read(line).unwrap()), [false, false, false, true]);
    assert_eq!(reply.decision(0), Action::Hatch(Caste::Worker).and_order(Order::Raid));
    assert_eq!(reply.decision(4), Action::Wait.into());
    assert_eq!(reply.decision(9), Action::MarkAndMove(Direction::West).into());
    assert_eq!(reply.notes, [(9, "to \\u{1b}[2J#home".to_owned())]);
}

#[test]
fn version_2_adds_the_flags_and_the_queens_news_to_the_end_of_each_line() {
    let mut scene = Plan::new("orders.flags=true").stock((2, 2), [0, 1]).start();
    let worker = scene.worker(0, (2, 2));
    scene.play(&[(worker, Action::Take(Resource::Points))]);
    for place in [FIELD, (1, 30)] {
        scene.worker(0, place);
        scene.commander(1, place);
    }
    let flag = Decision::from(Action::Wait).and_flag(Flag::War, Some((-3, 9)));
    scene.play(&[(worker, Action::Drop(Resource::Points).into()), (crate::battle::tests::queen(0), flag)]);
    scene.sense(worker, |_| ());
    let [old, new] = [Version::V1, Version::V2].map(|version| {
        let mut question = Question::new(version);
        scene.turn(0).sense(|serial, senses, _| question.add(serial, senses));
        String::from_utf8(question.headed(Some(&Rules::of(scene.settings()))).text).unwrap()
    });
    let added: Vec<_> = old.lines().zip(new.lines()).map(|(old, new)| new.strip_prefix(old).unwrap()).collect();
    assert_eq!(added, [" flags=1", "", " - -3,9 18,18,worker;-1,28,worker 0,0,points", " - -3,9"]);
}

#[test]
fn only_version_2_moves_flags() {
    let read = |version, line| {
        let mut reply = Reply::new(version, vec![0]);
        reply.read(line).map(|_| reply.decision(0))
    };
    let moved = Action::Wait.and_order(Order::Food).and_flag(Flag::Forage, Some((4, -5))).and_flag(Flag::War, None);
    assert_eq!(read(Version::V2, "0 wait flag war - order food flag forage 4,-5 # off"), Ok(moved));
    assert!(read(Version::V1, "0 wait flag war -").unwrap_err().contains("ready 2"));
    for (line, why) in [
        ("0 wait flag peace 1,1", "forage or war"),
        ("0 wait flag war", "EAST,SOUTH"),
        ("0 wait flag war 1, 2", "EAST,SOUTH"),
        ("0 wait flag war 4097,0", "4096"),
        ("0 wait flag war - flag war -", "only once"),
    ] {
        assert!(read(Version::V2, line).unwrap_err().contains(why), "{line}");
    }
}

#[test]
fn nonsense_is_quoted_with_what_would_be_accepted() {
    for (line, why) in [
        ("hello", "an ant's id"),
        ("-1 wait", "an ant's id"),
        ("5 wait", "no living ant"),
        ("0 wait", "already has an action"),
        ("4", "an action is"),
        ("4 move up", "north, east"),
        ("4 take", "food or points"),
        ("4 wait order flee", "gather, food"),
        ("4 heal now", "may follow"),
    ] {
        let mut reply = Reply::new(Version::V1, vec![0, 4]);
        reply.read("0 heal").unwrap();
        let offence = reply.read(line).unwrap_err();
        assert!(offence.contains(line) && offence.contains(why), "{offence}");
    }
}
