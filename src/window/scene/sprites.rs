//! The atlas that every sprite is cut from, and the sizes that things are drawn at.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::egui;

use super::view::Depth;
use crate::basics::palette::Rgb;
use crate::battle::{Caste, Match};
use crate::window::base::art::{self, Picture};
use crate::window::base::map_camera::{LEAST_MOUND_SIDE, MapCamera};
use crate::window::base::text_size::PointSize;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Atlas>();
    app.add_systems(PostUpdate, cut_from_atlas.after(TransformSystems::Propagate));
}

pub const WHITE: Rgb = [255; 3];

#[derive(Resource)]
pub struct Atlas(Handle<Image>);

impl FromWorld for Atlas {
    fn from_world(world: &mut World) -> Self {
        let (texels, _) = art::ATLAS.as_chunks();
        let rgba = texels.iter().copied().flat_map(straight_and_linear).collect();
        Self(world.add_asset(image(art::ATLAS_WIDTH as usize, art::ATLAS_HEIGHT as usize, rgba)))
    }
}

/// Undoes a texel's premultiplied alpha and its gamma, for which squaring is near enough. A software renderer would
/// otherwise undo the gamma at every read.
fn straight_and_linear([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    if alpha == 0 {
        return [127, 127, 127, 0];
    }
    let linear = |channel: u8| {
        let straight = f32::from(channel) / f32::from(alpha);
        (straight.powi(2) * 255.0).round() as u8
    };
    [linear(red), linear(green), linear(blue), alpha]
}

impl Atlas {
    /// The sprite is one unit high, so that its `Transform`'s scale is its side.
    pub fn sprite(&self, picture: Picture, color: Color) -> (Sprite, Picture) {
        let custom_size = Some(Vec2::new(picture.width(), 1.0));
        (Sprite { image: self.0.clone(), color, custom_size, ..default() }, picture)
    }
}

/// Picks the copy of each picture that is nearest to the size at which it is drawn.
fn cut_from_atlas(
    mut sprites: Query<(&mut Sprite, &Picture, &GlobalTransform)>,
    camera: Res<MapCamera>,
    point: PointSize,
) {
    let pixels_per_cell = camera.zoom() * point.pixels();
    for (mut sprite, picture, transform) in &mut sprites {
        let side = transform.affine().y_axis.length();
        let texels = picture.texels(side * pixels_per_cell);
        let centre = Vec2::new(texels.center().x, texels.center().y);
        let size = Vec2::new(picture.width(), 1.0) * texels.height();
        // The sprite's size in the world stays the same, so Bevy need not work out its bounds again.
        sprite.bypass_change_detection().rect = Some(Rect::from_center_size(centre, size));
    }
}

/// The one sprite with this `Marker`, whose picture is painted by a system and stretched over the map.
#[derive(SystemParam)]
pub struct Overlay<'w, 's, Marker: Component> {
    canvas: Single<'w, 's, Canvas, With<Marker>>,
    images: ResMut<'w, Assets<Image>>,
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Canvas {
    sprite: &'static mut Sprite,
    transform: &'static mut Transform,
    visibility: &'static mut Visibility,
}

impl<Marker: Component> Overlay<'_, '_, Marker> {
    pub fn is_hidden(&self) -> bool {
        *self.canvas.visibility == Visibility::Hidden
    }

    pub fn hide(&mut self) {
        self.canvas.visibility.set_if_neq(Visibility::Hidden);
    }

    pub fn show(&mut self, area: egui::Rect, depth: Depth, columns: usize, texels: Vec<[u8; 4]>) {
        let rows = texels.len() / columns;
        self.canvas.sprite.image = self.images.add(image(columns, rows, texels.into_flattened()));
        self.canvas.sprite.custom_size = Some(Vec2::new(area.width(), area.height()));
        self.canvas.transform.translation = depth.at(area.center());
        *self.canvas.visibility = Visibility::Inherited;
    }
}

pub fn image(width: usize, height: usize, rgba: Vec<u8>) -> Image {
    let size = Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, rgba, TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD)
}

/// Makes a colour of the palette linear by squaring it, as the atlas is.
pub fn tint(colour: Rgb, opacity: f32) -> Color {
    let [red, green, blue] = colour.map(|channel| (f32::from(channel) / 255.0).powi(2));
    Color::linear_rgba(red, green, blue, opacity)
}

/// The scale at which a sprite from the [`Atlas`] is `side` units high.
pub fn square(side: f32) -> Vec3 {
    Vec3::new(side, side, 1.0)
}

/// Turns a sprite's top towards `heading`, which is a direction on the map.
pub fn facing(heading: egui::Vec2) -> Quat {
    Quat::from_rotation_z((-heading.x).atan2(-heading.y))
}

/// The sides of the sprites, in cells. From afar ants and mounds are drawn larger than life, or they would vanish.
pub struct Sizes {
    queen: f32,
    commander: f32,
    worker: f32,
    pub mound: f32,
    /// Whether the mound is at its least size on the screen.
    pub is_far: bool,
}

impl Sizes {
    pub fn of(game: &Match, camera: &MapCamera) -> Self {
        let zoom = camera.zoom();
        // A term that is divided by the zoom is a size in points, which stays the same on the screen.
        let usual = (5.2 / zoom + 1.35).min(10.0 / zoom + 1.05).max(1.25);
        let throng_scale = throng_scale(game, zoom);
        let queen = usual * 2.8;
        let true_mound = (2 * game.settings().mound_radius + 2) as f32;
        let mound = true_mound.max(queen * 1.2);
        let least_mound = LEAST_MOUND_SIDE / zoom;
        Self {
            queen: queen.max(least_mound * 0.68),
            commander: usual * (1.5 * throng_scale),
            worker: usual * throng_scale,
            mound: mound.max(least_mound),
            is_far: mound <= least_mound,
        }
    }

    pub fn ant(&self, caste: Caste) -> f32 {
        match caste {
            Caste::Queen => self.queen,
            Caste::Commander => self.commander,
            Caste::Worker => self.worker,
        }
    }
}

/// Thousands of ants seen from afar are drawn up to a quarter smaller, or their streams would merge into blots.
fn throng_scale(game: &Match, zoom: f32) -> f32 {
    let ants: u32 = game.colonies().map(|colony| colony.population()).sum();
    let crowding = (ants as f32 / 2000.0).min(1.0);
    let farness = (2.0 - zoom / 2.8).clamp(0.0, 1.0);
    1.0 - 0.25 * crowding * farness
}
