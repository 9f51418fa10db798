//! Rings and lines on the map. Any system may draw with the [`Pen`], and all lines of a frame become one mesh.

use std::f32::consts::TAU;
use std::ops::Range;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use bevy_egui::egui::{self, Pos2};

use super::sprites::tint;
use super::view::{Depth, SceneSystems};
use crate::basics::palette::Rgb;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::screen::ShowsMatch;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drawing>();
    app.add_systems(OnEnter(ShowsMatch), spawn_lines);
    app.add_systems(Update, turn_drawing_into_mesh.in_set(SceneSystems::Lines));
}

/// No line is drawn thinner than this many points.
const LEAST_WIDTH: f32 = 1.2;
/// These four triangles join the vertices 0 to 2 of one place on a strip to the vertices 3 to 5 of the next.
const JOINING_TRIANGLES: [u32; 12] = [0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4];

#[derive(Component)]
#[require(Name::new("Lines"), NoFrustumCulling, DespawnOnExit::<ShowsMatch>(ShowsMatch))]
struct Lines;

/// The triangles that have been drawn so far in this frame.
#[derive(Resource, Default)]
struct Drawing {
    positions: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Stroke {
    width: f32,
    colour: Color,
}

impl Stroke {
    /// `width` is in points, at any zoom.
    pub fn new(width: f32, colour: Rgb, opacity: f32) -> Self {
        // The opacity is squared, as with linear blending a faint line over dark ground shows far more than it should.
        Self { width, colour: tint(colour, opacity * opacity) }
    }
}

/// Draws lines that last for this frame. Places and radii are on the map, in cells.
#[derive(SystemParam)]
pub struct Pen<'w> {
    drawing: ResMut<'w, Drawing>,
    camera: Res<'w, MapCamera>,
}

impl Pen<'_> {
    /// The cells that so many points of the screen cover.
    pub fn cells(&self, points: f32) -> f32 {
        points / self.camera.zoom()
    }

    /// Draws a strip through places that each come with the direction across it. It fades out towards both edges.
    pub fn strip(&mut self, stroke: Stroke, places: impl IntoIterator<Item = (Pos2, egui::Vec2)>) {
        let to_edge = self.cells(stroke.width.max(LEAST_WIDTH));
        let middle_colour = stroke.colour.to_linear().to_f32_array();
        let edge_colour = stroke.colour.to_linear().with_alpha(0.0).to_f32_array();
        let Drawing { positions, colours, indices } = &mut *self.drawing;
        for (index, (place, across)) in places.into_iter().enumerate() {
            if index > 0 {
                let previous_place = positions.len() as u32 - 3;
                indices.extend(JOINING_TRIANGLES.map(|vertex| previous_place + vertex));
            }
            let vertex = |aside: f32| Depth::Ground.at(place + across * aside).to_array();
            positions.extend([vertex(-to_edge), vertex(0.0), vertex(to_edge)]);
            colours.extend([edge_colour, middle_colour, edge_colour]);
        }
    }

    pub fn line(&mut self, stroke: Stroke, from: Pos2, to: Pos2) {
        let across = (to - from).normalized().rot90();
        self.strip(stroke, [(from, across), (to, across)]);
    }

    pub fn ring(&mut self, stroke: Stroke, centre: Pos2, radius: f32) {
        self.arc(stroke, centre, radius, 0.0..TAU);
    }

    /// `angles` start in the east, and grow towards the south.
    pub fn arc(&mut self, stroke: Stroke, centre: Pos2, radius: f32, angles: Range<f32>) {
        // With so many sides, none strays a quarter of a point from the circle.
        let sides_of_circle = ((radius * self.camera.zoom()).sqrt() * 4.5).clamp(12.0, 512.0);
        let sides = (sides_of_circle * (angles.end - angles.start) / TAU).ceil();
        let corners = (0..=sides as u32).map(|corner| {
            let outward = egui::Vec2::angled(angles.start.lerp(angles.end, corner as f32 / sides));
            (centre + outward * radius, outward)
        });
        self.strip(stroke, corners);
    }
}

fn spawn_lines(mut commands: Commands, meshes: Res<Assets<Mesh>>, mut materials: ResMut<Assets<ColorMaterial>>) {
    commands.spawn((
        Lines,
        Mesh2d(meshes.reserve_handle()),
        MeshMaterial2d(materials.add(ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() })),
        Transform::from_translation(Depth::Lines.at(Pos2::ZERO)),
        Visibility::Hidden,
    ));
}

fn turn_drawing_into_mesh(
    mut drawing: ResMut<Drawing>,
    lines: Single<(&Mesh2d, &mut Visibility), With<Lines>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let (handle, mut visibility) = lines.into_inner();
    let Drawing { positions, colours, indices } = std::mem::take(&mut *drawing);
    // A mesh can't be empty, so the last one is hidden instead.
    if indices.is_empty() {
        visibility.set_if_neq(Visibility::Hidden);
        return Ok(());
    }
    visibility.set_if_neq(Visibility::Inherited);
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_indices(Indices::U32(indices));
    meshes.insert(handle, mesh)?;
    Ok(())
}
