//! The way home.

use super::*;
use crate::basics::chance::{Chance, Stream};

fn outing(steps: &str) -> (Scene, AntId) {
    let mut scene = Plan::new("").nests(&[(5, 20)]).start();
    let worker = scene.worker(0, (5, 20));
    scene.walk(worker, steps);
    (scene, worker)
}

fn trail(scene: &mut Scene, ant: AntId) -> (u32, Option<Direction>) {
    scene.sense(ant, |senses| (senses.trail_length(), senses.step_back()))
}

fn way_back(scene: &mut Scene, ant: AntId) -> Option<Direction> {
    scene.sense(ant, |senses| senses.step_back())
}

/// Follows the trail for as long as it leads on, and returns the steps as letters.
fn retrace(scene: &mut Scene, ant: AntId) -> String {
    let mut steps = String::new();
    for _ in 0..500 {
        let Some(back) = way_back(scene, ant) else { break };
        scene.play(&[(ant, Move(back))]);
        steps.extend("NESW".chars().nth(back as usize));
    }
    steps
}

#[test]
fn a_trail_leads_home_the_way_the_ant_came() {
    let (mut scene, worker) = outing("EESSEN");
    assert_eq!(trail(&mut scene, worker), (6, Some(South)));
    assert_eq!(retrace(&mut scene, worker), "SWNNWW");
    assert_eq!((scene.place(worker), trail(&mut scene, worker)), ((5, 20), (0, None)));
}

#[test]
fn only_moves_really_made_are_on_the_trail() {
    let (mut scene, worker) = outing("WWWWWWWW");
    scene.wait(2);
    assert_eq!((scene.faults(), trail(&mut scene, worker)), (3, (5, Some(East))));
}

#[test]
fn steps_back_and_small_circles_are_cut_out() {
    for steps in ["EEEW", "EENNSS", "EENESW", "EESENW", "EEESWN"] {
        let (mut scene, worker) = outing(steps);
        assert_eq!(trail(&mut scene, worker), (2, Some(West)), "{steps}");
    }
}

#[test]
fn coming_home_by_another_way_ends_the_trail() {
    let (mut scene, worker) = outing("EEESSSWWWNNN");
    assert_eq!(trail(&mut scene, worker), (0, None));
}

#[test]
fn a_trail_survives_turning_back_and_circling_at_the_end_of_a_word() {
    for length in (29..=34).chain(62..=66) {
        let (mut scene, worker) = outing(&("E".repeat(length) + "NSWEEWNESW"));
        let (steps, _) = trail(&mut scene, worker);
        let way = retrace(&mut scene, worker);
        assert_eq!((scene.place(worker), way.len() as u32), ((5, 20), steps), "{length}");
        assert_eq!(way.trim_start_matches("ENWS"), "W".repeat(length));
    }
}

#[test]
fn after_any_walk_the_trail_joins_home_to_the_ant_over_cells_it_has_trodden() {
    let mut chance = Chance::new(1, Stream::Rules);
    let home = at((0, 0));
    for _ in 0..30 {
        let mut trail = Trail::default();
        let mut trodden = vec![home];
        for _ in 0..400 {
            let direction = Direction::from_bits(chance.bits());
            let cell = trodden[trodden.len() - 1].step(direction);
            trodden.push(cell);
            trail.walk(direction, cell, home);
            let cells: Vec<Cell> = trail.cells(home).collect();
            assert_eq!((cells.len() as u32, cells.last()), (trail.len() + 1, Some(&cell)));
            assert_eq!(trail.step_back().map(|back| cell.step(back)), cells.iter().rev().nth(1).copied());
        }
        let mut trodden = trodden.into_iter();
        assert!(trail.cells(home).all(|cell| trodden.any(|step| step == cell)));
    }
}

#[test]
fn a_walled_off_trail_leads_up_to_the_rock_and_goes_on_beyond_it() {
    let (mut scene, worker) = outing(&"E".repeat(40));
    scene.paint(Brush::Rock, (37, 20), 2);
    assert_eq!(retrace(&mut scene, worker), "WWWWW");
    scene.walk(worker, "NNNWWWWWWWWWSS");
    assert_eq!(way_back(&mut scene, worker), None);
    scene.walk(worker, "S");
    assert_eq!(trail(&mut scene, worker), (26, Some(West)));
    assert_eq!((retrace(&mut scene, worker).len(), scene.place(worker), scene.faults()), (26, (5, 20), 0));
}

#[test]
fn rock_painted_right_behind_an_ant_is_never_offered_as_its_way_back() {
    let (mut scene, worker) = outing("EEEE");
    scene.paint(Brush::Rock, (8, 20), 0);
    assert_eq!(way_back(&mut scene, worker), None);
    scene.walk(worker, "NS");
    assert_eq!(way_back(&mut scene, worker), None);
}

#[test]
fn a_lost_ant_that_finds_home_starts_a_new_trail() {
    let (mut scene, worker) = outing("EEEE");
    scene.paint(Brush::Rock, (8, 20), 0);
    scene.walk(worker, "NWWWWSS");
    assert_eq!(trail(&mut scene, worker), (1, Some(North)));
}
