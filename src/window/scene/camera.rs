//! Moves the [`MapCamera`] as the player asks, and points a `Camera2d` where it looks.

use bevy::camera::{CameraOutputMode, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;

use super::view::{Depth, SceneSystems};
use crate::basics::grid::{Cell, Size};
use crate::basics::palette;
use crate::battle::Match;
use crate::window::base::action::any;
use crate::window::base::events::{MatchJumped, MatchOpened};
use crate::window::base::map_camera::{CameraMove, MapCamera};
use crate::window::base::schedules::{ActionSystems, HandleActions};
use crate::window::base::screen::Screen;
use crate::window::base::text_size::PointSize;
use crate::window::screens::shown::ShownGame;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb_u8(palette::VOID[0], palette::VOID[1], palette::VOID[2])));
    app.add_message::<Steer>();
    app.add_systems(Startup, spawn_cameras);
    app.add_systems(HandleActions, move_as_asked.in_set(ActionSystems::View));
    app.add_systems(
        Update,
        (frame_new_ground, follow_aim, fit_viewport, point_scene_camera).chain().in_set(SceneSystems::Camera),
    );
}

/// Each of these effects would cost a software renderer a large share of its frames.
pub const NO_POST_PROCESSING: (Msaa, Tonemapping, DebandDither) =
    (Msaa::Off, Tonemapping::None, DebandDither::Disabled);

#[derive(Component)]
#[require(Name::new("Scene camera"))]
pub struct SceneCamera;

/// A move that the scene makes by itself. Unlike the player's moves, it stops neither the director nor following.
#[derive(Message)]
pub struct Steer(pub CameraMove);

/// What tells a rematch from a match on other ground.
#[derive(Resource, PartialEq)]
struct Landmarks {
    map_size: Size,
    anthills: Vec<Cell>,
}

impl Landmarks {
    fn of(game: &Match) -> Self {
        Self { map_size: game.board().size(), anthills: game.colonies().map(|colony| colony.nest).collect() }
    }

    fn camera_on_anthills(&self) -> MapCamera {
        let mut camera = MapCamera::new(self.map_size);
        camera.apply(CameraMove::FrameAnthills, &self.anthills);
        camera
    }
}

fn spawn_cameras(mut commands: Commands, game: ShownGame) {
    // The panels' camera draws over this camera's picture, and writes both to the window in one pass.
    let camera = Camera { output_mode: CameraOutputMode::Skip, ..default() };
    commands.spawn((SceneCamera, Camera2d, camera, NO_POST_PROCESSING));
    let landmarks = Landmarks::of(&game);
    commands.insert_resource(landmarks.camera_on_anthills());
    commands.insert_resource(landmarks);
}

fn move_as_asked(
    mut camera_moves: MessageReader<CameraMove>,
    screen: Res<State<Screen>>,
    landmarks: Res<Landmarks>,
    mut camera: ResMut<MapCamera>,
) {
    // A side game has a camera of its own, which these moves are meant for.
    if screen.is_side_game() {
        camera_moves.clear();
        return;
    }
    for &camera_move in camera_moves.read() {
        camera.apply(camera_move, &landmarks.anthills);
    }
}

/// A match on other ground starts with its anthills in view. A rematch or an edit leaves the camera where it is.
fn frame_new_ground(
    mut opened: MessageReader<MatchOpened>,
    mut jumped: MessageReader<MatchJumped>,
    game: ShownGame,
    mut landmarks: ResMut<Landmarks>,
    mut camera: ResMut<MapCamera>,
) {
    let is_opened = any(&mut opened);
    let has_jumped = any(&mut jumped);
    if !is_opened && !has_jumped {
        return;
    }
    let is_other_ground = landmarks.set_if_neq(Landmarks::of(&game));
    if is_opened && is_other_ground {
        let viewport = camera.viewport();
        *camera = landmarks.camera_on_anthills();
        camera.apply(CameraMove::Resize(viewport), &[]);
    }
}

fn follow_aim(mut steers: MessageReader<Steer>, mut camera: ResMut<MapCamera>, time: Res<Time<Real>>) {
    // A copy is moved, as much of the scene is painted anew whenever the camera counts as changed.
    let mut moved = camera.clone();
    for &Steer(camera_move) in steers.read() {
        moved.apply(camera_move, &[]);
    }
    moved.follow_aim(time.delta_secs());
    camera.set_if_neq(moved);
}

/// Keeps the scene to the part of the window that the panels leave free.
fn fit_viewport(
    map_camera: Res<MapCamera>,
    window: Single<&Window>,
    point: PointSize,
    mut camera: Single<&mut Camera, With<SceneCamera>>,
) {
    let area = map_camera.viewport() * point.pixels();
    // The renderer refuses a viewport that is empty, or that reaches beyond the window.
    let window_size = window.physical_size().max(UVec2::ONE);
    let position = whole_pixels(area.min.x, area.min.y).min(window_size - 1);
    let size = whole_pixels(area.width(), area.height()).clamp(UVec2::ONE, window_size - position);

    let fits = |viewport: &Viewport| viewport.physical_position == position && viewport.physical_size == size;
    if !camera.viewport.as_ref().is_some_and(fits) {
        camera.viewport = Some(Viewport { physical_position: position, physical_size: size, ..default() });
    }
}

fn whole_pixels(x: f32, y: f32) -> UVec2 {
    Vec2::new(x, y).round().as_uvec2()
}

fn point_scene_camera(
    map_camera: Res<MapCamera>,
    point: PointSize,
    scene_camera: Single<(&mut Transform, &mut Projection), With<SceneCamera>>,
) {
    let (mut transform, mut projection) = scene_camera.into_inner();
    let Projection::Orthographic(orthographic) = &mut *projection else { return };
    if map_camera.is_changed() {
        orthographic.scale = 1.0 / (map_camera.zoom() * point.logical());
        transform.translation = Depth::Ground.at(map_camera.centre());
    }
}
