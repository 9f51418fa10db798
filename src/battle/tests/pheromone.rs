//! Marks, and how they fade.

use super::*;

/// So many loaded workers of colony 0 mark `FIELD` on one tick.
pub fn lay(scene: &mut Scene, marks: usize) {
    let steps: Vec<_> = (0..marks).map(|_| (scene.laden_worker(0, FIELD, [0, 1]), MarkAndMove(East))).collect();
    scene.play(&steps);
}

/// The count on `FIELD` now and after each further tick, until it is gone.
pub fn fading(scene: &mut Scene) -> Vec<u32> {
    let mut counts = Vec::new();
    while scene.marks(0, FIELD) > 0 && !scene.is_over() {
        counts.push(scene.marks(0, FIELD));
        scene.wait(1);
    }
    counts
}

#[test]
fn a_mark_goes_on_the_cell_she_leaves_and_only_her_colony_smells_it() {
    let mut scene = Plan::new("").start();
    lay(&mut scene, 1);
    assert_eq!((scene.marks(0, FIELD), scene.marks(0, (21, 20))), (1, 0));
    let sister = scene.commander(0, (19, 20));
    let rival = scene.worker(1, (20, 21));
    assert_eq!(scene.sense(sister, |senses| senses.beside(East).pheromone()), 1);
    assert_eq!(scene.sense(rival, |senses| senses.beside(North).pheromone()), 0);
}

#[test]
fn a_loaded_worker_need_not_mark() {
    let mut scene = Plan::new("").start();
    let worker = scene.laden_worker(0, FIELD, [1, 0]);
    scene.walk(worker, "E");
    assert_eq!(scene.marks(0, FIELD), 0);
}

#[test]
fn three_marks_laid_together_lose_one_every_two_seconds() {
    let mut scene = Plan::new("").start();
    lay(&mut scene, 3);
    assert_eq!(fading(&mut scene), [[3; 40], [2; 40], [1; 40]].concat());
}

#[test]
fn a_later_mark_does_not_restart_the_cells_clock() {
    let mut scene = Plan::new("").start();
    lay(&mut scene, 1);
    scene.wait(29);
    lay(&mut scene, 1);
    assert_eq!(fading(&mut scene), [vec![2; 10], vec![1; 40]].concat());
}

#[test]
fn a_cell_that_has_faded_starts_afresh() {
    let mut scene = Plan::new("").start();
    lay(&mut scene, 1);
    scene.wait(55);
    lay(&mut scene, 1);
    assert_eq!(fading(&mut scene), [1; 40]);
}

#[test]
fn the_shortest_lived_mark_is_smelt_for_one_tick() {
    let mut scene = Plan::new("pheromone.decay_seconds=0.05").start();
    let sister = scene.worker(0, FIELD);
    lay(&mut scene, 1);
    assert_eq!(scene.sense(sister, |senses| senses.here().pheromone()), 1);
    assert_eq!(fading(&mut scene), [1]);
}

#[test]
fn with_pheromone_off_marking_is_a_plain_move_and_no_fault() {
    let mut scene = Plan::new("pheromone.enabled=false").start();
    let ants = [scene.laden_worker(0, FIELD, [1, 0]), scene.worker(0, FIELD)];
    scene.play(&ants.map(|ant| (ant, MarkAndMove(East))));
    assert_eq!(ants.map(|ant| scene.place(ant)), [(21, 20); 2]);
    assert_eq!((scene.marks(0, FIELD), scene.faults()), (0, 0));
}
