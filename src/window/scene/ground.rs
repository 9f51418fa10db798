//! Keeps the picture of soil, rock and pheromone up to date.
//!
//! The picture is built in stages, each on the one before, and a stage is painted again only when it is outdated:
//!
//! | Stage | Adds | Changes with |
//! |---|---|---|
//! | Land | Rock and its shadows | An edit of rock |
//! | Weathered soil | Worn paths, and the stains of heaps | Every few ticks |
//! | Soil | The stains of fights, the halo of pheromone, a crowd | Every tick |
//! | Threads | Pheromone, as fine as the screen | Every tick, and every move of the camera |

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui;

use super::ants::Crowded;
use super::ground_surface::{GroundAssets, GroundSurface, Shading};
use super::pheromone::{Marks, Threads};
use super::region::Region;
use super::relief::Land;
use super::soil::Soil;
use super::sprites::image;
use super::view::SceneSystems;
use crate::basics::palette::COLONY_COLOURS;
use crate::battle::{Board, Match};
use crate::window::base::action::any;
use crate::window::base::events::MatchJumped;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::screen::ShowsMatch;
use crate::window::base::text_size::PointSize;
use crate::window::controls::layers::{Layers, ShownLayers};
use crate::window::screens::shown::{ShownGame, ShownSource, ShownStory};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(ShowsMatch), spawn_ground);
    app.add_systems(Update, (forget_stages_after_jump, repaint_ground).chain().in_set(SceneSystems::Ground));
}

/// From this zoom on, soil and rock show their grain.
const NEAR_ZOOM: f32 = 8.0;
/// Below this zoom, a thread of pheromone would be a mere speck.
const THREADS_ZOOM: f32 = 0.8;
/// Wear and stains are painted afresh once in so many ticks.
const WEATHERING_TICKS: u32 = 10;

/// The stages that have been painted. Each has a key that says what it was painted for, or `None` if it is outdated.
#[derive(Component, Default)]
#[require(Name::new("Ground"), Transform, Visibility, DespawnOnExit::<ShowsMatch>(ShowsMatch))]
struct Ground {
    land: Land,
    land_key: Option<LandKey>,
    weathered: Soil,
    weathered_key: Option<WeatheredKey>,
    soil: Soil,
    /// The marks of each colony whose pheromone is shown. They are gathered whenever the soil is painted.
    marks: Vec<Marks>,
    soil_key: Option<SoilKey>,
}

#[derive(Clone, Copy, PartialEq)]
struct LandKey {
    region: Region,
    rock_edits: u32,
}

#[derive(Clone, Copy, PartialEq)]
struct WeatheredKey {
    region: Region,
    layers: Layers,
    /// This counts the spans of [`WEATHERING_TICKS`] that have passed.
    period: u32,
}

#[derive(Clone, Copy, PartialEq)]
struct SoilKey {
    region: Region,
    layers: Layers,
    has_threads: bool,
    is_crowded: bool,
}

/// All that decides how the soil is painted, apart from the match itself.
#[derive(SystemParam)]
struct SoilChoices<'w> {
    layers: Res<'w, ShownLayers>,
    crowded: Res<'w, Crowded>,
    source: ShownSource<'w>,
}

impl SoilChoices<'_> {
    fn key(&self, camera: &MapCamera) -> SoilKey {
        let region = Region::covering(camera.visible(), camera.map());
        let is_crowded = self.crowded.0;
        let is_near_enough = camera.zoom() >= THREADS_ZOOM && region.stride == 1;
        let has_threads = is_near_enough && !is_crowded && !self.source.is_edited();
        SoilKey { region, layers: **self.layers, has_threads, is_crowded }
    }
}

fn spawn_ground(assets: Res<GroundAssets>, mut commands: Commands) {
    let ground = commands.spawn(Ground::default()).id();
    for part in assets.part_bundles() {
        commands.spawn((part, ChildOf(ground)));
    }
}

/// After a jump, a stage may be outdated although its key is the same.
fn forget_stages_after_jump(
    mut jumped: MessageReader<MatchJumped>,
    source: ShownSource,
    mut ground: Single<&mut Ground>,
) {
    if !any(&mut jumped) {
        return;
    }
    ground.weathered_key = None;
    // The editor builds its board anew, and so counts its edits of rock from 0 again.
    if source.is_edited() {
        ground.land_key = None;
    }
}

fn repaint_ground(
    mut ground: Single<&mut Ground>,
    game: ShownGame,
    story: ShownStory,
    choices: SoilChoices,
    camera: Res<MapCamera>,
    point: PointSize,
    mut surface: GroundSurface,
) -> Result {
    if !camera.visible().is_positive() {
        ground.soil_key = None;
        return Ok(());
    }
    let key = choices.key(&camera);
    let is_soil_outdated = ground.soil_key != Some(key) || game.is_changed();
    if !is_soil_outdated && !camera.is_changed() {
        return Ok(());
    }

    let land_region = key.region.widened(camera.map());
    if let Some(relief_rgba) = ground.survey_if_outdated(game.board(), land_region) {
        surface.set_land(&ground.land, relief_rgba, camera.map())?;
    }
    if is_soil_outdated {
        ground.weather_if_outdated(key, &game, &story);
        ground.paint_soil(key, &game, &story);
    }
    let (soil_area, picture) = ground.picture(key, &game, &story, &camera);
    surface.set_soil(picture)?;
    surface.set_shading(Shading {
        soil_area,
        relief_area: land_region.area(),
        pixels_per_texel: camera.zoom() * point.pixels() * key.region.stride as f32,
        is_near: camera.zoom() >= NEAR_ZOOM,
        has_bloom: key.has_threads && key.layers.bloom,
    });
    Ok(())
}

impl Ground {
    /// If the land had to be surveyed again, this returns the new texture of its relief.
    fn survey_if_outdated(&mut self, board: &Board, region: Region) -> Option<Vec<u8>> {
        let key = LandKey { region, rock_edits: board.rock_edits() };
        if self.land_key == Some(key) {
            return None;
        }
        let (land, relief_rgba) = Land::survey(board, region);
        self.land = land;
        self.land_key = Some(key);
        self.weathered_key = None;
        Some(relief_rgba)
    }

    fn weather_if_outdated(&mut self, SoilKey { region, layers, .. }: SoilKey, game: &ShownGame, story: &ShownStory) {
        let key = WeatheredKey { region, layers, period: game.tick() / WEATHERING_TICKS };
        if self.weathered_key != Some(key) {
            self.weathered = Soil::weathered(&self.land, region, game, game.map(), story.heatmaps(), layers);
            self.weathered_key = Some(key);
        }
    }

    fn paint_soil(&mut self, key: SoilKey, game: &Match, story: &ShownStory) {
        let shown_colonies = (0..game.colonies().len()).filter(|&colony| key.layers.pheromone[colony]);
        self.marks = shown_colonies.map(|colony| Marks::of(game, colony, key.region)).collect();

        let mut soil = self.weathered.clone();
        if let Some(recent) = story.recent() {
            soil.add_fights(recent, game.tick());
        }
        // Without threads, the halo is all that shows a trail, so it is stronger.
        let halo = if key.has_threads { 0.2 } else { 0.3 };
        for marks in &self.marks {
            let colour = COLONY_COLOURS[marks.colony];
            for (texel, strength) in marks.texels() {
                soil.cover(texel, colour, halo * strength);
            }
        }
        if key.is_crowded {
            soil.add_crowd(game);
        }
        self.soil = soil;
        self.soil_key = Some(key);
    }

    /// The area of the map that the finished picture covers, and the picture.
    fn picture(&self, key: SoilKey, game: &Match, story: &ShownStory, camera: &MapCamera) -> (egui::Rect, Image) {
        if key.has_threads
            && let Some(heatmaps) = story.heatmaps()
        {
            let mut threads = Threads::over(&self.soil, camera);
            for marks in &self.marks {
                threads.add(marks, heatmaps, game.tick());
            }
            (threads.area, image(threads.columns, threads.rows, threads.into_rgba()))
        } else {
            (key.region.area(), image(key.region.columns, key.region.rows, self.soil.to_rgba()))
        }
    }
}
