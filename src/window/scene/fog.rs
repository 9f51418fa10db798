//! "See as this colony": a mist over all that the colony's ants have never been near.

use bevy::prelude::*;

use super::blur::blurred;
use super::noise;
use super::region::Region;
use super::sprites::Overlay;
use super::view::{Depth, SceneSystems};
use crate::basics::grid::Cell;
use crate::basics::palette;
use crate::watch::tracking::Explored;
use crate::window::base::action::any;
use crate::window::base::colours::{MIST_DARK, MIST_LIGHT};
use crate::window::base::events::MatchJumped;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::layers::Viewpoint;
use crate::window::screens::shown::ShownStory;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(ShowsMatch), spawn_fog);
    app.add_systems(Update, repaint_fog.in_set(SceneSystems::Fog));
}

/// The mist is painted with two texels along each side of a patch, so that its edge is round.
const TEXEL_CELLS: i32 = Explored::PATCH_CELLS / 2;

#[derive(Component, Default)]
#[require(Name::new("Fog"), Sprite, Visibility::Hidden, DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct Fog;

/// What the mist was last painted for.
#[derive(Clone, Copy, PartialEq)]
struct Painted {
    viewer: usize,
    explored_patches: u32,
    region: Region,
}

/// The colours of the mist in a region, which are dear to work out and never change.
#[derive(Default)]
struct Clouds {
    region: Region,
    colours: Vec<palette::Rgb>,
}

fn spawn_fog(mut commands: Commands) {
    commands.spawn(Fog);
}

fn repaint_fog(
    mut overlay: Overlay<Fog>,
    mut painted: Local<Option<Painted>>,
    mut clouds: Local<Clouds>,
    mut jumped: MessageReader<MatchJumped>,
    story: ShownStory,
    viewpoint: Viewpoint,
    camera: Res<MapCamera>,
) {
    let has_jumped = any(&mut jumped);
    let (Some(viewer), Some(heatmaps)) = (viewpoint.viewer(), story.heatmaps()) else {
        overlay.hide();
        return;
    };
    if !camera.visible().is_positive() {
        overlay.hide();
        return;
    }
    let explored = heatmaps.explored();
    let region = Region::covering(camera.visible(), camera.map()).widened(camera.map()).coarsened(TEXEL_CELLS);
    let wanted = Painted { viewer, explored_patches: explored.count(viewer), region };
    if *painted == Some(wanted) && !has_jumped && !overlay.is_hidden() {
        return;
    }
    *painted = Some(wanted);
    if clouds.region != region {
        *clouds = Clouds::over(region);
    }
    let opacities = opacities(region, |cell| explored.by(viewer, cell));
    let texels = clouds.colours.iter().zip(opacities).map(|(&[red, green, blue], opacity)| [red, green, blue, opacity]);
    overlay.show(region.area(), Depth::Fog, region.columns, texels.collect());
}

impl Clouds {
    fn over(region: Region) -> Self {
        let mut colours = Vec::with_capacity(region.texel_count());
        region.for_each_texel(|_, cell| {
            let colour = palette::blend(MIST_DARK, MIST_LIGHT, noise::clouds(cell));
            // An overlay's texture is linear, and a colour of the palette is made so by squaring it.
            colours.push(colour.map(|channel| (u16::from(channel).pow(2) / 255) as u8));
        });
        Self { region, colours }
    }
}

/// The mist thins out only over what has been explored, so that nothing else can show through it.
fn opacities(region: Region, is_explored: impl Fn(Cell) -> bool) -> Vec<u8> {
    let mut explored = Vec::with_capacity(region.texel_count());
    region.for_each_texel(|_, cell| explored.push(if is_explored(cell) { 1.0 } else { 0.0 }));
    let mut soft = blurred(&explored, region.columns);
    for _ in 0..3 {
        soft = blurred(&soft, region.columns);
    }
    let opacity_of = |(&explored, &soft): (&f32, &f32)| {
        // At a straight edge, half of what lies around is explored.
        let depth = ((soft - 0.5) * 2.0).max(0.0) * explored;
        let clearness = depth * depth * (3.0 - 2.0 * depth);
        (255.0 * (1.0 - clearness)).round() as u8
    };
    explored.iter().zip(&soft).map(opacity_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mist_hides_all_that_is_unexplored_and_thins_out_softly_over_the_rest() {
        let region = Region { x: 0, y: 0, columns: 40, rows: 40, stride: 2 };
        let is_explored = |cell: Cell| cell.x < 40 && cell != Cell::new(10, 10);
        let opacities = opacities(region, is_explored);
        region.for_each_texel(|texel, cell| assert!(is_explored(cell) || opacities[texel] == 255, "{cell:?}"));
        let row = &opacities[30 * 40..31 * 40];
        assert!(
            row.is_sorted() && row[0] == 0 && row.iter().filter(|&opacity| (1..255).contains(opacity)).count() >= 3
        );
    }
}
