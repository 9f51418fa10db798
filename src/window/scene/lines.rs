//! Rings and lines on the map: ripples, the layers of orders, and the selection. They are one mesh.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use bevy_egui::egui::{self, Pos2};

use super::ants::DrawnAnts;
use super::effects::{Effect, Kind};
use super::sprites::{WHITE, tint};
use super::view::{Depth, SceneSystems};
use crate::battle::{Ant, Caste, Match, Speaker};
use crate::palette::{self, COLONY_COLOURS};
use crate::window::base::choices::Selected;
use crate::window::base::map_camera::{LEAST_MOUND_SIDE, MapCamera, centre_of};
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::layers::ShownLayers;
use crate::window::controls::selection::Selection;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    let draw = (draw_ripples, draw_orders, draw_selection, hand_over).chain();
    app.init_resource::<Pen>()
        .add_systems(OnEnter(ShowsMatch), spawn)
        .add_systems(Update, draw.in_set(SceneSystems::Rest));
}

const MOST_COMMANDERS: usize = 400;
const MOST_TRAIL_STEPS: usize = 4000;

#[derive(Component)]
struct Lines;

/// This frame's lines, on their way into the mesh.
#[derive(Resource, Default)]
struct Pen {
    positions: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

/// `width` is in points, at any zoom.
#[derive(Clone, Copy)]
struct Stroke {
    width: f32,
    colour: Color,
}

fn stroke(width: f32, colour: palette::Rgb, opacity: f32) -> Stroke {
    // Blending is linear, in which a faint line over dark ground shows far more.
    Stroke { width, colour: tint(colour, opacity * opacity) }
}

impl Pen {
    /// A strip that fades out towards both edges, through places that each have a direction across it.
    fn strip(&mut self, camera: &MapCamera, stroke: Stroke, places: impl Iterator<Item = (Pos2, egui::Vec2)>) {
        let (reach, colour) = (stroke.width.max(1.2) / camera.zoom(), stroke.colour.to_linear());
        for (count, (place, across)) in places.enumerate() {
            let first = self.positions.len() as u32;
            self.positions
                .extend([-reach, 0.0, reach].map(|aside| Depth::Ground.at(place + across * aside).to_array()));
            self.colours
                .extend([colour.with_alpha(0.0), colour, colour.with_alpha(0.0)].map(|colour| colour.to_f32_array()));
            if count > 0 {
                self.indices.extend([0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4].map(|corner| first - 3 + corner));
            }
        }
    }

    fn line(&mut self, camera: &MapCamera, stroke: Stroke, [from, to]: [Pos2; 2]) {
        let across = (to - from).normalized().rot90();
        self.strip(camera, stroke, [(from, across), (to, across)].into_iter());
    }

    fn ring(&mut self, camera: &MapCamera, stroke: Stroke, centre: Pos2, cells: f32) {
        // So many that no side strays a quarter of a point from the circle.
        let sides = ((cells * camera.zoom()).sqrt() * 4.5).clamp(12.0, 512.0) as u32;
        let outwards = (0..=sides).map(|corner| egui::Vec2::angled(TAU * corner as f32 / sides as f32));
        self.strip(camera, stroke, outwards.map(|outward| (centre + outward * cells, outward)));
    }
}

fn spawn(mut commands: Commands, meshes: Res<Assets<Mesh>>, mut materials: ResMut<Assets<ColorMaterial>>) {
    commands.spawn((
        Lines,
        Mesh2d(meshes.reserve_handle()),
        MeshMaterial2d(materials.add(ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() })),
        Transform::from_translation(Depth::Lines.at(Pos2::ZERO)),
        Visibility::Hidden,
        NoFrustumCulling,
        DespawnOnExit(ShowsMatch),
    ));
}

fn draw_ripples(mut pen: ResMut<Pen>, effects: Query<&Effect>, camera: Res<MapCamera>) {
    for effect in effects.iter().filter(|effect| effect.progress >= 0.0) {
        let mut ring = |radius: f32, width, strength: f32| {
            let stroke = stroke(width, COLONY_COLOURS[effect.colony], strength * effect.opacity());
            pen.ring(&camera, stroke, centre_of(effect.cell), radius * effect.progress);
        };
        match effect.kind {
            Kind::QueenRipple(radius) => {
                ring(radius as f32, 2.6, 1.0);
                ring(radius as f32 * 0.85, 1.0, 0.5);
            }
            Kind::RelayRipple(radius) => ring(radius as f32, 1.2, 0.55),
            _ => {}
        }
    }
}

fn draw_orders(mut pen: ResMut<Pen>, layers: Res<ShownLayers>, shown: ShownMatch, camera: Res<MapCamera>) {
    let game = shown.game();
    let commanders = || game.officers().filter(|ant| ant.caste == Caste::Commander).take(MOST_COMMANDERS);
    if layers.reach {
        let (queen_radius, commander_radius) =
            (game.settings().queen_radius as f32, game.settings().commander_radius as f32);
        for ant in commanders() {
            pen.ring(&camera, stroke(1.0, COLONY_COLOURS[ant.colony()], 0.3), centre_of(ant.cell), commander_radius);
        }
        for (colony, colour) in game.colonies().zip(COLONY_COLOURS) {
            pen.ring(&camera, stroke(2.0, colour, 0.85), centre_of(colony.nest), queen_radius);
        }
    }
    if layers.relays {
        relays(&mut pen, &camera, game, &commanders().copied().collect::<Vec<_>>());
    }
}

fn relays(pen: &mut Pen, camera: &MapCamera, game: &Match, commanders: &[Ant]) {
    for (ant, speaker) in commanders.iter().zip(game.speakers(commanders)) {
        let (at, colour) = (centre_of(ant.cell), COLONY_COLOURS[ant.colony()]);
        match speaker {
            Some(Speaker::Queen(from)) => pen.line(camera, stroke(1.0, colour, 0.55), [centre_of(from), at]),
            Some(Speaker::Commander(from)) => pen.line(camera, stroke(2.0, colour, 1.0), [centre_of(from), at]),
            None if game.tick() > 0 => pen.ring(camera, stroke(1.5, [255, 0, 0], 1.0), at, 1.0 + 8.0 / camera.zoom()),
            None => {}
        }
    }
}

fn draw_selection(
    mut pen: ResMut<Pen>,
    selection: Res<Selection>,
    (shown, drawn): (ShownMatch, DrawnAnts),
    camera: Res<MapCamera>,
) {
    let (game, zoom, outline) = (shown.game(), camera.zoom(), stroke(1.5, WHITE, 1.0));
    match selection.get() {
        Some(Selected::Cell(cell)) => {
            let half_side = (0.5_f32).max(3.5 / zoom) + 0.75 / zoom;
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(egui::Vec2::from);
            pen.strip(
                &camera,
                outline,
                corners.into_iter().map(|corner| (centre_of(cell) + corner * half_side, corner)),
            );
        }
        Some(Selected::Colony(colony)) => {
            let cells = (game.settings().mound_radius as f32 + 1.0).max(LEAST_MOUND_SIDE / 2.0 / zoom);
            pen.ring(&camera, outline, centre_of(game.colony(colony).nest), cells);
        }
        Some(Selected::Ant(id)) => {
            let Some(details) = game.details(id) else { return };
            let (at, skipped) =
                (drawn.place_of(details.ant), (details.trail.len() as usize).saturating_sub(MOST_TRAIL_STEPS));
            let trail: Vec<_> =
                details.trail.cells(game.colony(id.colony()).nest).skip(skipped).map(centre_of).collect();
            trail.array_windows().for_each(|&step| pen.line(&camera, stroke(1.5, WHITE, 0.7), step));
            for (_, cell) in game.flags_of(details.ant).on_map(game.colony(id.colony()).nest) {
                pen.ring(&camera, stroke(2.0, COLONY_COLOURS[id.colony()], 1.0), centre_of(cell), 1.0 + 8.0 / zoom);
            }
            pen.ring(&camera, outline, at, 0.8 + 6.0 / zoom);
            if let [Some(Speaker::Queen(from) | Speaker::Commander(from))] = game.speakers(&[*details.ant])[..] {
                pen.line(&camera, stroke(1.0, palette::GOLD, 1.0), [at, centre_of(from)]);
            }
        }
        None => {}
    }
}

fn hand_over(
    mut pen: ResMut<Pen>,
    lines: Single<(&Mesh2d, &mut Visibility), With<Lines>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let ((mesh, mut visibility), Pen { positions, colours, indices }) = (lines.into_inner(), std::mem::take(&mut *pen));
    visibility.set_if_neq(if indices.is_empty() { Visibility::Hidden } else { Visibility::Inherited });
    if !indices.is_empty() {
        let lines = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
            .with_inserted_indices(Indices::U32(indices));
        meshes.insert(mesh, lines)?;
    }
    Ok(())
}
