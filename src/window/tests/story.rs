//! The director, the captions, the feed and going back in time.

use super::*;
use crate::battle::{Brush, Order};
use crate::map::Resource::Points;
use crate::watch::tracking::EventKind;
use crate::window::base::map_camera::centre_of;
use crate::window::controls::captions::CAPTIONS;
use crate::window::controls::selection::Selected;
use crate::window::controls::selection::SelectionAction;
use crate::window::scene::director::Director;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::live::MatchChange;
use crate::window::screens::live::QueenAction;

const WAR: [&str; 4] = ["map.width=200", "map.height=200", "colony.workers=400", "match.seconds=24"];

impl Player {
    fn event(&self, is_wanted: impl Fn(&EventKind) -> bool) -> crate::watch::tracking::Event {
        self.get::<LiveMatch>().history().events().iter().find(|event| is_wanted(&event.kind)).unwrap().clone()
    }
}

#[test]
fn the_director_goes_to_the_fighting_calmly_and_gives_way_to_the_player() {
    let mut player = Player::new(&WAR);
    player.set_frame_time(4 * TICK);
    player.press(" ");
    let (mut rests, mut views) = (vec![0], vec![(player.camera().centre(), player.camera().zoom())]);
    while !player.game().is_over() {
        player.wait(1);
        let (before, now) = (*views.last().unwrap(), (player.camera().centre(), player.camera().zoom()));
        assert!(
            before.0.distance(now.0) * now.1 < 200.0 && (now.1 / before.1).ln().abs() < 0.3,
            "{before:?} to {now:?}"
        );
        if now == before {
            *rests.last_mut().unwrap() += 1
        } else {
            rests.push(0)
        }
        views.push(now);
    }
    let rests = Vec::from_iter(rests.into_iter().filter(|&frames| frames > 0));
    assert!(rests.len() >= 3 && rests[1..rests.len() - 1].iter().all(|&frames| frames >= 4), "{rests:?}");
    let blood = centre_of(player.event(|kind| *kind == EventKind::FirstBlood).cell);
    assert!(views.iter().any(|&(centre, zoom)| zoom > 6.0 && centre.distance(blood) < 30.0));

    player.press("rv");
    player.settle();
    let view = player.camera().visible();
    player.set_frame_time(4 * TICK);
    player.wait(40);
    assert!(player.camera().visible() == view && !player.get::<Director>().is_on);
    player.press("d");
    assert_ne!(player.camera().visible(), view);
}

#[test]
fn three_captions_come_in_the_first_half_minute_and_never_again() {
    let mut player = Player::new(&["colony.workers=1"]);
    player.set_frame_time(5 * TICK);
    player.wait(60);
    player.press(" ");
    let mut seen = Vec::new();
    for _ in 0..120 {
        seen.extend(CAPTIONS.into_iter().filter(|caption| player.sees(caption)));
        player.wait(1);
    }
    seen.dedup();
    assert_eq!(seen, CAPTIONS);
    player.press("r");
    assert!(!CAPTIONS.iter().any(|caption| player.sees(caption)));
}

#[test]
fn a_live_match_is_rewound_and_caught_up_and_ends_as_it_would_have() {
    let mut straight = Player::new(&[]);
    straight.step(40);
    let at_forty = straight.game().checksum();
    straight.play_to_the_end();

    let mut player = Player::new(&[]);
    player.step(100);
    player.seek(40);
    assert_eq!(player.game().checksum(), at_forty);
    player.wait(2);
    player.tap("Catch up");
    assert_eq!(player.game().tick(), 100);
    player.press("aa");
    player.wait_until("two ticks back", |player| player.game().tick() == 98);
    player.step(5);
    player.wait(2);
    assert!(player.game().tick() == 103 && !player.sees("Catch up"));
    player.play_to_the_end();
    assert_eq!(player.game().checksum(), straight.game().checksum());
}

#[test]
fn the_feed_and_the_end_card_go_to_the_time_and_the_place() {
    let mut player = Player::new(&WAR);
    player.play_to_the_end();
    assert!(player.sees_part(" because ") && player.sees("SEE AGAIN"));
    let live = player.get::<LiveMatch>();
    let moments = live.history().best_moments();
    assert_eq!(moments.len(), 3);
    let battle = (*moments.iter().find(|event| event.battle().is_some()).unwrap()).clone();
    let text = battle.text(live.recent());
    let on_card = player.texts().iter().rfind(|painted| painted.text == text).unwrap().area.center();
    assert!(player.camera().viewport().contains(on_card));
    player.click(on_card);
    player.wait_until("it is back", |player| player.game().tick() == battle.tick);
    (0..2).for_each(|_| player.settle());
    assert!(player.camera().visible().contains(centre_of(battle.cell)) && player.camera().zoom() > 6.0);
    assert!(
        !player.sees("SEE AGAIN")
            && player.texts().iter().any(|painted| painted.text.contains(" is beating ")
                && player.camera().viewport().contains(painted.area.center()))
    );

    let blood = player.event(|kind| *kind == EventKind::FirstBlood);
    player.tap(&blood.text(player.get::<LiveMatch>().recent()));
    player.wait_until("it is at first blood", |player| player.game().tick() == blood.tick);
}

#[test]
fn a_clicked_heap_gives_its_total_who_takes_it_and_when_it_will_be_gone() {
    let mut player =
        Player::new(&["match.colonies=1", "map.resource_share=0", "map.rock_share=0", "colony.workers=200"]);
    let centre = player.game().colony(0).nest.shifted((9, 0));
    player.act([MatchChange::Paint { brush: Brush::Heap(Points, 1000), centre, radius: 2 }]);
    player.act([SelectionAction::Select(Some(Selected::Cell(centre.shifted((2, 2)))))]);
    player.wait(2);
    assert!(player.sees("13,000 points") && player.sees("nobody"));
    player.act([MatchChange::TakeQueen(Some(0)), MatchChange::Queen(QueenAction::GiveOrder(Order::Points))]);
    player.wait(2);
    player.tap("Inspect");
    let is_harvested = (0..14).any(|_| {
        player.step(20);
        player.texts().iter().any(|painted| painted.text.starts_with("Ember, "))
    });
    assert!(is_harvested && player.texts().iter().any(|painted| painted.text.starts_with("12,")));
    assert!(player.sees_part(" a second") && player.sees("it outlasts the match"));
}
