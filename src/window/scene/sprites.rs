//! The atlas that every sprite is cut from, and the sizes that things are drawn at.

use bevy::asset::RenderAssetUsages;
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
    app.init_resource::<Atlas>().add_systems(PostUpdate, cut_from_atlas.after(TransformSystems::Propagate));
}

pub const WHITE: Rgb = [255; 3];

#[derive(Resource)]
pub struct Atlas(Handle<Image>);

impl FromWorld for Atlas {
    fn from_world(world: &mut World) -> Self {
        // Made linear here, as a software renderer would otherwise do that at every read. Squaring is near enough.
        let straight_and_linear = |&[red, green, blue, alpha]: &[u8; 4]| {
            let linear = |channel| ((f32::from(channel) / f32::from(alpha)).powi(2) * 255.0).round() as u8;
            if alpha == 0 { [127, 127, 127, 0] } else { [linear(red), linear(green), linear(blue), alpha] }
        };
        let texels = art::ATLAS.as_chunks().0.iter().flat_map(straight_and_linear).collect();
        Self(world.add_asset(image(art::ATLAS_WIDTH as usize, art::ATLAS_HEIGHT as usize, texels)))
    }
}

impl Atlas {
    /// One unit high, so that its `Transform`'s scale is its side.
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
        let texels = picture.texels(transform.affine().y_axis.length() * pixels_per_cell);
        let centre = Vec2::new(texels.center().x, texels.center().y);
        let rect = Rect::from_center_size(centre, Vec2::new(picture.width(), 1.0) * texels.height());
        // Its size stays the same, so nothing need be worked out again.
        sprite.bypass_change_detection().rect = Some(rect);
    }
}

/// The one sprite marked `M`, whose picture is painted by a system and stretched over the map.
#[derive(SystemParam)]
pub struct Overlay<'w, 's, M: Component> {
    sprite: Single<'w, 's, (&'static mut Sprite, &'static mut Transform, &'static mut Visibility), With<M>>,
    images: ResMut<'w, Assets<Image>>,
}

impl<M: Component> Overlay<'_, '_, M> {
    pub fn is_hidden(&self) -> bool {
        *self.sprite.2 == Visibility::Hidden
    }

    pub fn hide(&mut self) {
        self.sprite.2.set_if_neq(Visibility::Hidden);
    }

    pub fn show(&mut self, area: egui::Rect, depth: Depth, columns: usize, texels: Vec<[u8; 4]>) {
        let (sprite, transform, visibility) = &mut *self.sprite;
        sprite.image = self.images.add(image(columns, texels.len() / columns, texels.into_flattened()));
        sprite.custom_size = Some(Vec2::new(area.width(), area.height()));
        (transform.translation, **visibility) = (depth.at(area.center()), Visibility::Inherited);
    }
}

pub fn image(width: usize, height: usize, rgba: Vec<u8>) -> Image {
    let size = Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, rgba, TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD)
}

pub fn tint(colour: Rgb, opacity: f32) -> Color {
    let [red, green, blue] = colour.map(|channel| (f32::from(channel) / 255.0).powi(2));
    Color::linear_rgba(red, green, blue, opacity)
}

pub fn square(side: f32) -> Vec3 {
    Vec3::new(side, side, 1.0)
}

/// In cells. From afar ants and mounds are drawn larger than life, or they would vanish.
pub struct Sizes {
    by_caste: [f32; 3],
    pub mound: f32,
    /// Whether the mound is at its least size on the screen.
    pub is_far: bool,
}

impl Sizes {
    pub fn of(game: &Match, camera: &MapCamera) -> Self {
        let zoom = camera.zoom();
        // Thousands of ants seen from afar are drawn smaller, or their streams would merge into blots.
        let ants: u32 = game.colonies().map(|colony| colony.population()).sum();
        let throng = 1.0 - 0.25 * (ants as f32 / 2000.0).min(1.0) * (2.0 - zoom / 2.8).clamp(0.0, 1.0);
        let usual = (5.2 / zoom + 1.35).min(10.0 / zoom + 1.05).max(1.25);
        let [queen, commander, worker] = [2.8, 1.5 * throng, throng].map(|scale| usual * scale);
        let (mound, least) =
            (((2 * game.settings().mound_radius + 2) as f32).max(queen * 1.2), LEAST_MOUND_SIDE / zoom);
        Self { by_caste: [queen.max(least * 0.68), commander, worker], mound: mound.max(least), is_far: mound <= least }
    }

    pub fn ant(&self, caste: Caste) -> f32 {
        self.by_caste[caste as usize]
    }
}
