//! Moves the [`MapCamera`] as the player asks, and points a `Camera2d` where it looks.

use bevy::camera::{CameraOutputMode, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;

use super::view::{Depth, SceneSystems};
use crate::basics::grid::{Cell, Size};
use crate::basics::palette;
use crate::battle::Match;
use crate::window::base::events::{MatchJumped, MatchOpened};
use crate::window::base::map_camera::{CameraMove, MapCamera};
use crate::window::base::schedules::ActionSystems;
use crate::window::base::schedules::HandleActions;
use crate::window::base::screen::Screen;
use crate::window::base::text_size::PointSize;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    let [red, green, blue] = palette::VOID;
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        .add_message::<Steer>()
        .add_systems(Startup, spawn)
        .add_systems(HandleActions, move_as_asked.in_set(ActionSystems::View))
        .add_systems(Update, (frame_new_ground, follow_aim, place).chain().in_set(SceneSystems::Camera));
}

/// Each of these would cost a software renderer a large share of its frames.
pub const NO_POST_PROCESSING: (Msaa, Tonemapping, DebandDither) =
    (Msaa::Off, Tonemapping::None, DebandDither::Disabled);

#[derive(Component)]
pub struct SceneCamera;

/// A move that doesn't count as one of the player's.
#[derive(Message)]
pub struct Steer(pub CameraMove);

/// The map's size and its anthills, by which a rematch is told from a match on other ground.
#[derive(Resource, PartialEq)]
struct Landmarks(Size, Vec<Cell>);

impl Landmarks {
    fn of(game: &Match) -> Self {
        Self(game.board().size(), game.colonies().map(|colony| colony.nest).collect())
    }

    fn framed(&self) -> MapCamera {
        let mut camera = MapCamera::new(self.0);
        camera.apply(CameraMove::FrameAnthills, &self.1);
        camera
    }
}

fn spawn(mut commands: Commands, shown: ShownMatch) {
    // The panels' camera draws over its picture, and writes both to the window in one pass.
    let camera = Camera { output_mode: CameraOutputMode::Skip, ..default() };
    commands.spawn((SceneCamera, Camera2d, camera, NO_POST_PROCESSING));
    let landmarks = Landmarks::of(shown.game());
    commands.insert_resource(landmarks.framed());
    commands.insert_resource(landmarks);
}

fn move_as_asked(
    mut camera_moves: MessageReader<CameraMove>,
    screen: Res<State<Screen>>,
    landmarks: Res<Landmarks>,
    mut camera: ResMut<MapCamera>,
) {
    // A side game has a camera of its own.
    if screen.is_side_game() {
        return camera_moves.clear();
    }
    for &camera_move in camera_moves.read() {
        camera.apply(camera_move, &landmarks.1);
    }
}

fn frame_new_ground(
    mut opened: MessageReader<MatchOpened>,
    mut jumped: MessageReader<MatchJumped>,
    shown: ShownMatch,
    mut landmarks: ResMut<Landmarks>,
    mut camera: ResMut<MapCamera>,
) {
    let (is_opened, has_jumped) = (opened.read().count() > 0, jumped.read().count() > 0);
    let is_other_ground = (is_opened || has_jumped) && landmarks.set_if_neq(Landmarks::of(shown.game()));
    if is_opened && is_other_ground {
        let viewport = camera.viewport();
        *camera = landmarks.framed();
        camera.apply(CameraMove::Resize(viewport), &[]);
    }
}

fn follow_aim(mut steers: MessageReader<Steer>, mut camera: ResMut<MapCamera>, time: Res<Time<Real>>) {
    let mut moved = camera.clone();
    steers.read().for_each(|&Steer(change)| moved.apply(change, &[]));
    moved.follow_aim(time.delta_secs());
    camera.set_if_neq(moved);
}

fn place(
    map_camera: Res<MapCamera>,
    (window, point): (Single<&Window>, PointSize),
    scene_camera: Single<(&mut Camera, &mut Transform, &mut Projection), With<SceneCamera>>,
) {
    let (mut camera, mut transform, mut projection) = scene_camera.into_inner();
    let (area, room) = (map_camera.viewport() * point.pixels(), window.physical_size().max(UVec2::ONE));
    let physical_position = Vec2::new(area.min.x, area.min.y).round().as_uvec2().min(room - 1);
    let physical_size =
        Vec2::new(area.width(), area.height()).round().as_uvec2().clamp(UVec2::ONE, room - physical_position);
    let is_right = |old: &Viewport| (old.physical_position, old.physical_size) == (physical_position, physical_size);
    if !camera.viewport.as_ref().is_some_and(is_right) {
        camera.viewport = Some(Viewport { physical_position, physical_size, ..default() });
    }
    if let (true, Projection::Orthographic(orthographic)) = (map_camera.is_changed(), &mut *projection) {
        orthographic.scale = 1.0 / (map_camera.zoom() * point.logical());
        transform.translation = Depth::Ground.at(map_camera.centre());
    }
}
