//! The kinds of varied map, each as a wish for one colony's heaps. Distances are in cells from the anthill, on a map
//! of 500 a side.

use std::ops::Range;

use strum::VariantArray;

use crate::basics::chance::Chance;
use crate::map::even::geometry::between;
use crate::map::even::heaps::Wall;
use crate::map::resource::Resource::{self, Food, Points};

/// These lie within the queen's usual call of 100 cells, and beyond it.
const NEAR: Range<f64> = 68.0..90.0;
const FAR: Range<f64> = 141.0..159.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Theme {
    /// One great heap in the middle, for all to fight over.
    GreatHeap,
    /// Many small heaps, each of which soon runs out.
    Crumbs,
    /// The riches lie between neighbours, inside rims of rock.
    Passes,
    /// The riches lie behind screens of rock.
    LongWayRound,
    /// A string of heaps runs outwards along each border.
    Borderlands,
    /// Close neighbours, each with riches far out behind it.
    Hinterlands,
}

#[derive(Clone)]
pub enum Site {
    /// The heap lies in any direction from the anthill, and nearer to it than to any other.
    Own(Range<f64>),
    /// The heap lies as far from the anthill as from its neighbour.
    Border(Range<f64>),
    /// The heap lies on the straight line to the neighbour.
    Halfway,
    Centre,
}

#[derive(Clone)]
pub struct Wish {
    pub site: Site,
    pub resource: Resource,
    /// Its size beside the other wishes for the same resource.
    pub weight: f64,
    pub wall: Wall,
}

fn food(site: Site, weight: f64) -> Wish {
    Wish { site, resource: Food, weight, wall: Wall::None }
}

fn points(site: Site, weight: f64) -> Wish {
    Wish { site, resource: Points, weight, wall: Wall::None }
}

fn walled(wall: Wall, wish: Wish) -> Wish {
    Wish { wall, ..wish }
}

impl Theme {
    /// Where the anthills' spacing lies, from the least that the settings allow (0) to the most (1).
    pub fn spacing(self) -> Range<f64> {
        match self {
            Self::GreatHeap => 0.75..0.95,
            Self::Hinterlands => 0.05..0.25,
            Self::Passes | Self::LongWayRound => 0.2..0.6,
            Self::Crumbs | Self::Borderlands => 0.1..0.7,
        }
    }

    /// Every theme has the same start: food to grow on, a few points, and food that neighbours meet over.
    pub fn wishes(self, chance: &mut Chance) -> Vec<Wish> {
        let mut wishes = vec![
            food(Site::Own(20.0..25.0), 40.0),
            food(Site::Own(32.0..40.0), 40.0),
            food(Site::Halfway, 20.0),
            points(Site::Own(34.0..40.0), 4.5),
        ];
        for wish in self.riches(chance) {
            wishes.push(Wish { weight: wish.weight * between(0.75, 1.25, chance), ..wish });
        }
        wishes
    }

    /// The weights of each theme add up to about 90.
    fn riches(self, chance: &mut Chance) -> Vec<Wish> {
        // This splits `weight` evenly among a number of heaps that is drawn from `least` to `most`.
        let mut several = |least: i32, most: i32, site: Site, weight: f64| {
            let count = chance.between(least, most);
            vec![points(site, weight / f64::from(count)); count as usize]
        };
        match self {
            Self::GreatHeap => [
                vec![walled(Wall::Rim, points(Site::Centre, 30.0))],
                several(1, 2, Site::Own(NEAR), 7.5),
                several(1, 2, Site::Own(FAR), 42.0),
            ]
            .concat(),
            Self::Crumbs => [
                vec![points(Site::Centre, 2.0), points(Site::Border(FAR), 22.0)],
                several(2, 3, Site::Own(NEAR), 7.5),
                several(4, 6, Site::Own(FAR), 59.0),
            ]
            .concat(),
            Self::Passes => [
                vec![walled(Wall::Rim, points(Site::Border(FAR), 56.0)), points(Site::Centre, 3.0)],
                several(1, 2, Site::Own(NEAR), 6.0),
                several(1, 1, Site::Own(FAR), 26.0),
            ]
            .concat(),
            Self::LongWayRound => [
                vec![walled(Wall::Screen, points(Site::Own(122.0..137.0), 38.0))],
                vec![points(Site::Border(FAR), 43.0), points(Site::Centre, 3.5)],
                several(1, 2, Site::Own(NEAR), 6.0),
            ]
            .concat(),
            Self::Borderlands => [
                vec![points(Site::Border(88.0..95.0), 4.0), points(Site::Border(141.0..147.0), 34.0)],
                vec![points(Site::Border(177.0..187.0), 25.0)],
                several(1, 2, Site::Own(NEAR), 5.5),
                several(1, 1, Site::Own(FAR), 22.0),
            ]
            .concat(),
            Self::Hinterlands => [
                vec![points(Site::Centre, 5.0), points(Site::Border(FAR), 22.0)],
                several(2, 3, Site::Own(FAR), 60.0),
                several(1, 1, Site::Own(NEAR), 4.0),
            ]
            .concat(),
        }
    }
}
