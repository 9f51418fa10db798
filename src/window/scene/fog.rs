//! "See as this colony": darkness over all that its ants have never sensed.

use bevy::prelude::*;

use super::region::Region;
use super::sprites::Overlay;
use super::view::{Depth, SceneSystems};
use crate::window::base::map_camera::MapCamera;
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::layers::ShownLayers;
use crate::window::controls::layers::Viewpoint;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(ShowsMatch), |mut commands: Commands| _ = commands.spawn(Fog))
        .add_systems(Update, repaint.in_set(SceneSystems::Fog));
}

const OPACITY: u8 = 250;

#[derive(Component)]
#[require(Sprite, Visibility::Hidden, DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct Fog;

fn repaint(
    mut overlay: Overlay<Fog>,
    shown: ShownMatch,
    layers: Res<ShownLayers>,
    viewpoint: Viewpoint,
    camera: Res<MapCamera>,
) {
    let colony = viewpoint.viewer().filter(|_| camera.visible().is_positive());
    let Some((colony, heatmaps)) = colony.zip(shown.heatmaps()) else { return overlay.hide() };
    if shown.is_changed() || layers.is_changed() || camera.is_changed() || overlay.is_hidden() {
        let region = Region::covering(camera.visible(), camera.map());
        let mut texels = vec![[0; 4]; region.columns * region.rows];
        region.for_each(|texel, cell| texels[texel][3] = if heatmaps.has_sensed(colony, cell) { 0 } else { OPACITY });
        overlay.show(region.area(), Depth::Fog, region.columns, texels);
    }
}
