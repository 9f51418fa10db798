//! The territory layer: who has the most ants about each place, and where two colonies' grounds meet.
//!
//! The map is cut into coarse squares. A colony's *presence* in a square counts its ants in and around it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2, pos2};

use super::blur::blurred;
use super::pen::{Pen, Stroke};
use super::sprites::{Overlay, WHITE};
use super::view::{Depth, SceneSystems};
use crate::basics::grid::{Cell, Size};
use crate::basics::palette::COLONY_COLOURS;
use crate::battle::{Caste, Match};
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::layers::ShownLayers;
use crate::window::screens::shown::{ShownGame, ShownSource};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(ShowsMatch), spawn_territory);
    app.add_systems(Update, (survey_territory, draw_borders).chain().in_set(SceneSystems::Territory));
}

const SQUARES_ALONG_LONGER_SIDE: f32 = 80.0;
/// Each blur spreads an ant's presence one square further.
const BLURS: usize = 7;
/// A colony needs more presence than this to hold a square, so that a lone worker holds nothing.
const LEAST_PRESENCE: f32 = 0.07;

#[derive(Component, Default)]
#[require(Name::new("Territory"), Sprite, Visibility::Hidden, DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct Territory {
    pub borders: Vec<Border>,
}

/// A short, straight piece of the line round a colony's ground.
pub struct Border {
    ends: [Pos2; 2],
    colony: usize,
    /// Whether a rival holds the other side.
    pub is_front: bool,
}

fn spawn_territory(mut commands: Commands) {
    commands.spawn(Territory::default());
}

fn survey_territory(
    mut territory: Single<&mut Territory>,
    mut overlay: Overlay<Territory>,
    game: ShownGame,
    source: ShownSource,
    layers: Res<ShownLayers>,
) {
    if !layers.territory || source.is_edited() {
        territory.borders.clear();
        overlay.hide();
        return;
    }
    if !game.is_changed() && !overlay.is_hidden() {
        return;
    }
    let squares = Squares::over(game.board().size());
    let presences = Presences::of(&game, &squares);
    let mut texels = vec![[0; 4]; squares.count()];
    territory.borders.clear();
    for colony in 0..game.colonies().len() {
        let leads: Vec<f32> = (0..squares.count()).map(|square| presences.lead(colony, square)).collect();
        tint_held_squares(&mut texels, &leads, colony);
        for Crossing { square, ends } in crossings(&leads, squares.columns) {
            let is_front = presences.strongest_rival(colony, square) > LEAST_PRESENCE;
            territory.borders.push(Border { ends: ends.map(|end| squares.place_on_map(end)), colony, is_front });
        }
    }
    overlay.show(squares.map, Depth::Territory, squares.columns, texels);
}

/// The tint is faint, and grows a little with the colony's lead.
fn tint_held_squares(texels: &mut [[u8; 4]], leads: &[f32], colony: usize) {
    // Squaring makes the colour linear, as the overlay's texture is.
    let [red, green, blue] = COLONY_COLOURS[colony].map(|channel| (u32::from(channel).pow(2) / 255) as u8);
    for (texel, &lead) in texels.iter_mut().zip(leads) {
        if lead > 0.0 {
            let alpha = 3.0 + 9.0 * lead / (lead + 0.3);
            *texel = [red, green, blue, alpha as u8];
        }
    }
}

fn draw_borders(mut pen: Pen, territory: Single<&Territory>) {
    for &Border { ends: [from, to], colony, is_front } in &territory.borders {
        let stroke =
            if is_front { Stroke::new(2.2, WHITE, 0.75) } else { Stroke::new(1.2, COLONY_COLOURS[colony], 0.7) };
        pen.line(stroke, from, to);
    }
}

/// The grid of squares over the map. They are numbered in reading order.
struct Squares {
    map: egui::Rect,
    columns: usize,
    rows: usize,
    /// A square is stretched a little to this size in cells, so that a whole number of them fits the map.
    size: egui::Vec2,
}

impl Squares {
    fn over(map_size: Size) -> Self {
        let cells = egui::vec2(map_size.width as f32, map_size.height as f32);
        let squares = (cells * SQUARES_ALONG_LONGER_SIDE / cells.max_elem()).ceil();
        Self {
            map: egui::Rect::from_min_size(Pos2::ZERO, cells),
            columns: squares.x as usize,
            rows: squares.y as usize,
            size: cells / squares,
        }
    }

    fn count(&self) -> usize {
        self.columns * self.rows
    }

    #[inline]
    fn containing(&self, cell: Cell) -> usize {
        let column = (f32::from(cell.x) / self.size.x) as usize;
        let row = (f32::from(cell.y) / self.size.y) as usize;
        row * self.columns + column
    }

    /// `place` is counted in squares, from the middle of the first.
    fn place_on_map(&self, place: Pos2) -> Pos2 {
        ((place.to_vec2() + egui::Vec2::splat(0.5)) * self.size).to_pos2()
    }
}

/// Each colony's presence in each square.
struct Presences {
    by_colony: Vec<Vec<f32>>,
}

impl Presences {
    fn of(game: &Match, squares: &Squares) -> Self {
        let mut by_colony = vec![vec![0.0; squares.count()]; game.colonies().len()];
        // The ants lie in several tables, which `for_each` walks more quickly than a `for` loop does.
        game.ants().for_each(|ant| by_colony[ant.colony()][squares.containing(ant.cell)] += weight_of(ant.caste));
        for presence in &mut by_colony {
            for _ in 0..BLURS {
                *presence = blurred(presence, squares.columns);
            }
        }
        Self { by_colony }
    }

    fn strongest_rival(&self, colony: usize, square: usize) -> f32 {
        let rivals = self.by_colony.iter().enumerate().filter(|&(other, _)| other != colony);
        rivals.map(|(_, presence)| presence[square]).fold(0.0, f32::max)
    }

    /// A colony holds the squares in which its lead is above 0.
    fn lead(&self, colony: usize, square: usize) -> f32 {
        self.by_colony[colony][square] - self.strongest_rival(colony, square).max(LEAST_PRESENCE)
    }
}

fn weight_of(caste: Caste) -> f32 {
    match caste {
        Caste::Queen => 20.0,
        Caste::Commander => 3.0,
        Caste::Worker => 1.0,
    }
}

/// A piece of a line, which runs among four neighbouring squares.
struct Crossing {
    /// This is the north-western one of the four.
    square: usize,
    /// The ends are counted in squares, from the middle of the first.
    ends: [Pos2; 2],
}

/// The pieces of the line along which `values` are 0, by marching squares.
fn crossings(values: &[f32], columns: usize) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    let above_last_row = 0..values.len() - columns;
    for square in above_last_row.filter(|square| square % columns + 1 < columns) {
        // A walk round the four squares crosses the line an even number of times, and each pair is one piece.
        let round_trip = [square, square + 1, square + columns + 1, square + columns, square];
        let zeros: Vec<Pos2> =
            round_trip.array_windows().filter_map(|&[from, to]| zero_between(values, columns, from, to)).collect();
        let (pairs, _) = zeros.as_chunks();
        crossings.extend(pairs.iter().map(|&ends| Crossing { square, ends }));
    }
    crossings
}

/// The place between the middles of two squares at which `values` pass 0, if they do.
fn zero_between(values: &[f32], columns: usize, from: usize, to: usize) -> Option<Pos2> {
    if (values[from] > 0.0) == (values[to] > 0.0) {
        return None;
    }
    let middle_of = |square: usize| pos2((square % columns) as f32, (square / columns) as f32);
    let share_of_way = values[from] / (values[from] - values[to]);
    Some(middle_of(from).lerp(middle_of(to), share_of_way))
}
