//! Rings and lines on the map. Any system may draw with the [`Pen`], and all of a frame's become one mesh.

use std::f32::consts::TAU;
use std::ops::Range;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use bevy_egui::egui::{self, Pos2};

use super::sprites::tint;
use super::view::{Depth, SceneSystems};
use crate::basics::palette;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::screen::ShowsMatch;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pen>()
        .add_systems(OnEnter(ShowsMatch), spawn)
        .add_systems(Update, hand_over.in_set(SceneSystems::Lines));
}

#[derive(Component)]
struct Lines;

/// This frame's lines, on their way into the mesh.
#[derive(Resource, Default)]
pub struct Pen {
    positions: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

/// `width` is in points, at any zoom.
#[derive(Clone, Copy)]
pub struct Stroke {
    width: f32,
    colour: Color,
}

pub fn stroke(width: f32, colour: palette::Rgb, opacity: f32) -> Stroke {
    // Blending is linear, in which a faint line over dark ground shows far more.
    Stroke { width, colour: tint(colour, opacity * opacity) }
}

impl Pen {
    /// A strip that fades out towards both edges, through places that each have a direction across it.
    pub fn strip(&mut self, camera: &MapCamera, stroke: Stroke, places: impl Iterator<Item = (Pos2, egui::Vec2)>) {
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

    pub fn line(&mut self, camera: &MapCamera, stroke: Stroke, [from, to]: [Pos2; 2]) {
        let across = (to - from).normalized().rot90();
        self.strip(camera, stroke, [(from, across), (to, across)].into_iter());
    }

    pub fn ring(&mut self, camera: &MapCamera, stroke: Stroke, centre: Pos2, cells: f32) {
        self.arc(camera, stroke, centre, cells, 0.0..TAU);
    }

    /// `angles` go from the east to the south.
    pub fn arc(&mut self, camera: &MapCamera, stroke: Stroke, centre: Pos2, cells: f32, angles: Range<f32>) {
        // So many that no side strays a quarter of a point from the circle.
        let sides =
            (((cells * camera.zoom()).sqrt() * 4.5).clamp(12.0, 512.0) * (angles.end - angles.start) / TAU).ceil();
        let outwards =
            (0..=sides as u32).map(|corner| egui::Vec2::angled(angles.start.lerp(angles.end, corner as f32 / sides)));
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
