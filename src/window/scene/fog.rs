//! "See as this colony": darkness over all that the colony's ants have never sensed.

use bevy::prelude::*;

use super::region::Region;
use super::sprites::Overlay;
use super::view::{Depth, SceneSystems};
use crate::window::base::map_camera::MapCamera;
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::layers::{ShownLayers, Viewpoint};
use crate::window::screens::shown::{ShownGame, ShownStory};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(ShowsMatch), spawn_fog);
    app.add_systems(Update, repaint_fog.in_set(SceneSystems::Fog));
}

const CLEAR: [u8; 4] = [0; 4];
const DARK: [u8; 4] = [0, 0, 0, 250];

#[derive(Component)]
#[require(Name::new("Fog"), Sprite, Visibility::Hidden, DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct Fog;

fn spawn_fog(mut commands: Commands) {
    commands.spawn(Fog);
}

fn repaint_fog(
    mut overlay: Overlay<Fog>,
    game: ShownGame,
    story: ShownStory,
    layers: Res<ShownLayers>,
    viewpoint: Viewpoint,
    camera: Res<MapCamera>,
) {
    let (Some(viewer), Some(heatmaps)) = (viewpoint.viewer(), story.heatmaps()) else {
        overlay.hide();
        return;
    };
    if !camera.visible().is_positive() {
        overlay.hide();
        return;
    }
    let is_outdated = game.is_changed() || layers.is_changed() || camera.is_changed() || overlay.is_hidden();
    if !is_outdated {
        return;
    }
    let region = Region::covering(camera.visible(), camera.map());
    let mut texels = vec![CLEAR; region.texel_count()];
    region.for_each_texel(|texel, cell| texels[texel] = if heatmaps.has_sensed(viewer, cell) { CLEAR } else { DARK });
    overlay.show(region.area(), Depth::Fog, region.columns, texels);
}
