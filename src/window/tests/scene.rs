//! The entities on the map.

use bevy::prelude::{
    Assets, Camera, Children, ColorMaterial, GlobalTransform, Image, Mesh, Sprite, Transform, Vec3, Visibility, With,
};

use super::*;
use crate::basics::grid::Direction;
use crate::battle::{Brush, Caste, Order};
use crate::map::Resource::Points;
use crate::window::base::map_camera::{CameraMove, centre_of};
use crate::window::base::pace::PaceAction;
use crate::window::base::screen::Restart;
use crate::window::controls::layers::Layers;
use crate::window::controls::layers::SetLayers;
use crate::window::scene::ants::{AntSprite, Crowded};
use crate::window::scene::battles::BattleRing;
use crate::window::scene::camera::SceneCamera;
use crate::window::scene::effects::{Effect, MAX_EFFECTS};
use crate::window::scene::fog::Fog;
use crate::window::scene::heaps::HeapPiece;
use crate::window::scene::territory::Territory;
use crate::window::screens::live::MatchChange;
use crate::window::screens::live::QueenAction;
use crate::window::screens::next_match::NextMatchAction;
use crate::window::screens::replay::WatchReplay;

impl Player {
    fn ant_sprites(&mut self) -> Vec<(AntSprite, Transform)> {
        let world = self.0.world_mut();
        let mut sprites = world.query_filtered::<(&AntSprite, &Transform), With<Sprite>>();
        sprites.iter(world).map(|(sprite, transform)| (*sprite, *transform)).collect()
    }
}

#[test]
fn an_ants_sprite_faces_the_way_it_moves() {
    let mut player = Player::new(&["match.colonies=1", "map.rock_share=0", "colony.workers=80"]);
    player.step(6);
    player.press(" ");
    let mut frames = Vec::new();
    for _ in 0..40 {
        player.wait(1);
        frames.push(std::collections::BTreeMap::from_iter(
            player.ant_sprites().into_iter().map(|drawn| (drawn.0.ant.id(), drawn)),
        ));
    }
    let mut ways_seen = [0; 4];
    for run in frames.windows(9) {
        for (id, (sprite, now)) in &run[8] {
            let keeps_on = |way: &Direction| {
                run.iter().all(|frame| frame.get(id).is_some_and(|(sprite, _)| sprite.ant.last_move == Some(*way)))
            };
            let Some(way) = sprite.ant.last_move.filter(keeps_on) else { continue };
            let (heading, top) =
                (Vec3::new(way.offset().0 as f32, -way.offset().1 as f32, 0.0), now.rotation * Vec3::Y);
            let moved = (now.translation - run[6][id].1.translation).normalize();
            assert!(
                top.dot(heading) > 0.9 && moved.dot(heading) > 0.9,
                "going {way:?}, it faces {top} and moves {moved}"
            );
            ways_seen[way as usize] += 1;
        }
    }
    assert!(ways_seen.iter().all(|&count| count > 0), "{ways_seen:?}");
}

#[test]
fn a_sprite_glides_between_two_ticks() {
    let mut player =
        Player::new(&["match.colonies=1", "colony.workers=1", "colony.commanders=0", "map.resource_share=0"]);
    player.set_frame_time(TICK / 5);
    player.press(" ");
    player.wait(20);
    let mut place = player.ant_sprites()[0].1.translation;
    for _ in 0..10 {
        player.wait(1);
        let moved = std::mem::replace(&mut place, player.ant_sprites()[0].1.translation).distance(place);
        assert!((0.05..0.3).contains(&moved), "{moved}");
    }
}

#[test]
fn only_the_ants_in_view_are_entities_and_a_crowd_is_pixels() {
    let mut player = Player::new(&["combat.enabled=false"]);
    player.step(60);
    player.press("v");
    player.settle();
    let all = player.ant_sprites().len();
    assert_eq!(all, player.game().ants().filter(|ant| ant.caste != Caste::Queen).count());

    let laden = *player.game().ants().find(|ant| ant.carried() > 0).unwrap();
    player.act([CameraMove::Zoom(20.0, None), CameraMove::LookAt(centre_of(laden.cell))]);
    player.settle();
    assert!((1..all / 2).contains(&player.ant_sprites().len()));
    let world = player.0.world_mut();
    assert!(
        world.query::<(&AntSprite, &Children)>().iter(world).any(|(sprite, _)| sprite.ant == laden),
        "she shows her load"
    );

    let mut player = Player::new(&["colony.workers=20000", "colony.commanders=2"]);
    assert!(player.get::<Crowded>().0);
    assert_eq!(Vec::from_iter(player.ant_sprites().iter().map(|(sprite, _)| sprite.ant.caste)), [Caste::Commander; 6]);
}

#[test]
fn the_scenes_camera_shows_a_place_where_the_pointer_picks_it() {
    let mut player = Player::new(&[]);
    player.wheel(egui::pos2(300.0, 200.0), 3.0);
    let cell = player.open_cell();
    let (picked_at, place) = (player.camera().point_from_cell(cell), centre_of(cell));
    let world = player.0.world_mut();
    let (camera, transform) =
        world.query_filtered::<(&Camera, &GlobalTransform), With<SceneCamera>>().single(world).unwrap();
    let drawn_at = camera.world_to_viewport(transform, Vec3::new(place.x, -place.y, 0.0)).unwrap();
    assert!(picked_at.distance(egui::pos2(drawn_at.x, drawn_at.y)) < 1.0, "{picked_at} and {drawn_at}");
}

#[test]
fn fifty_restarts_and_changes_of_screen_leave_nothing_behind() {
    let mut player = Player::new(&["map.width=40", "map.height=40", "map.resource_share=0.3"]);
    let census = |player: &mut Player| {
        player.act([Restart]);
        player.act([PaceAction::TogglePause]);
        player.settle();
        let assets = [
            player.get::<Assets<Mesh>>().len(),
            player.get::<Assets<Image>>().len(),
            player.get::<Assets<ColorMaterial>>().len(),
        ];
        (player.0.world().entities().count_spawned(), assets)
    };
    let mut after_a_round = None;
    for restart in 0..=50 {
        player.act([Restart]);
        player.step(60);
        player.wait(1);
        let busy = player.0.world().entities().count_spawned();
        match restart % 5 {
            0 => player.act([WatchReplay::OfLiveMatch]),
            1 => ["File", "Edit this map"].into_iter().for_each(|text| player.tap(text)),
            2 => ["Games", "Simon"].into_iter().for_each(|text| player.tap(text)),
            3 => ["Games", "Treasure hunt"].into_iter().for_each(|text| player.tap(text)),
            _ => player.press("iio"),
        }
        player.wait(3);
        assert_eq!(
            player.screen(),
            [Screen::Replay, Screen::Editor, crate::window::simon::SCREEN, crate::window::hunt::SCREEN, Screen::Live]
                [restart % 5]
        );
        if player.screen().is_side_game() {
            let world = player.0.world_mut();
            assert_eq!(world.query::<&Sprite>().iter(world).count(), 0);
        }
        player.also(CameraMove::FrameMap).act([NextMatchAction::TypeSeed("7".into()), NextMatchAction::NewMatch]);
        // Each panel is a system, and so an entity, from when it is first shown.
        if restart == 5 {
            after_a_round = Some(census(&mut player));
            assert!(after_a_round.unwrap().0 < busy, "a match in play has entities of its own");
        }
    }
    assert_eq!(Some(census(&mut player)), after_a_round);
}

#[test]
fn effects_are_bounded_freeze_in_a_pause_and_come_back_with_a_seek() {
    let mut player = Player::new(&["match.colonies=8", "colony.workers=400", "map.width=48", "map.height=48"]);
    player.press("v");
    player.settle();
    let effects = |player: &mut Player| {
        let mut effects = player.all::<Effect>();
        effects.sort_by_key(|effect| effect.incident.serial);
        effects
    };
    player.step(70);
    let at_the_time = effects(&mut player);
    assert_eq!(at_the_time.len(), MAX_EFFECTS);
    assert!([true, false].iter().all(|&is_grapple| at_the_time.iter().any(|effect| effect.is_grapple == is_grapple)));
    assert!(!player.all::<BattleRing>().is_empty() && player.sees_part(" is beating "));
    player.settle();
    assert!(effects(&mut player) == at_the_time);
    player.step(40);
    assert!(effects(&mut player) != at_the_time);
    player.seek(70);
    assert!(effects(&mut player) == at_the_time);
    player.seek(0);
    assert!(effects(&mut player).is_empty() && player.all::<BattleRing>().is_empty());
}

#[test]
fn a_heaps_pieces_keep_their_distance_on_the_screen_and_shrink_with_it() {
    let mut player = Player::new(&["map.width=300", "map.height=300", "map.resource_share=0", "map.rock_share=0"]);
    let centre = player.open_cell();
    let paint = |player: &mut Player, brush| player.act([MatchChange::Paint { brush, centre, radius: 12 }]);
    paint(&mut player, Brush::Heap(Points, 40));
    player.act([CameraMove::LookAt(centre_of(centre))]);
    for _ in 0..3 {
        player.settle();
        let pixels = std::f32::consts::PI * (12.5 * player.camera().zoom()).powi(2);
        let spacing = (pixels / player.all::<HeapPiece>().len() as f32).sqrt();
        assert!((6.0..15.0).contains(&spacing), "{spacing} at {}", player.camera().zoom());
        player.press("i");
    }
    let largest = |player: &mut Player| player.all::<HeapPiece>().iter().map(|piece| piece.size).max();
    let full = largest(&mut player);
    paint(&mut player, Brush::Erase);
    assert_eq!(largest(&mut player), None);
    paint(&mut player, Brush::Heap(Points, 3));
    assert!(largest(&mut player).unwrap() * 2 < full.unwrap());
}

#[test]
fn an_ant_out_of_earshot_looks_stale_once_the_order_has_changed() {
    let mut player = Player::new(&["match.colonies=1", "colony.commanders=0", "map.resource_share=0"]);
    player.press("qv");
    player.step(50);
    player.settle();
    assert!(player.all::<AntSprite>().iter().all(|sprite| !sprite.is_stale));
    player.also(MatchChange::Queen(QueenAction::GiveOrder(Order::Raid))).act([PaceAction::Step]);
    let sprites = player.all::<AntSprite>();
    assert!(sprites.iter().any(|sprite| sprite.is_stale));
    assert!(sprites.iter().all(|sprite| !sprite.is_stale || sprite.ant.call.order() != Order::Raid));
}

#[test]
fn territory_has_fronts_only_between_rivals_and_fog_shows_on_demand() {
    for (colonies, has_fronts) in [(1, false), (3, true)] {
        let mut player =
            Player::new(&[&format!("match.colonies={colonies}"), "colony.workers=300", "combat.enabled=false"]);
        player.step(60);
        ["Layers", "Territory"].into_iter().for_each(|text| player.tap(text));
        let world = player.0.world_mut();
        let borders = &world.query::<&Territory>().single(world).unwrap().borders;
        assert!(!borders.is_empty());
        assert_eq!(borders.iter().any(|border| border.is_front), has_fronts);
        for (seen_as, visibility) in [(Some(0), Visibility::Inherited), (Some(7), Visibility::Hidden)] {
            player.act([SetLayers(Layers { seen_as, ..Layers::default() })]);
            let world = player.0.world_mut();
            assert_eq!(*world.query_filtered::<&Visibility, With<Fog>>().single(world).unwrap(), visibility);
        }
    }
}
