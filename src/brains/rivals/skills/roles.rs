//! The jobs of commanders, and where each job takes them.

use crate::basics::chance::Chance;
use crate::basics::grid::Cell;
use crate::battle::Senses;
use crate::brains::common::{Bearing, HOME};

/// Chains run along so many fixed headings, which is how links that never meet line up.
const SPOKES: u8 = 4;
/// A hunter with a call this old goes to hear the queen before hunting on.
const STALE_CALL_TICKS: u32 = 400;

/// How one brain's commanders differ from another's.
pub struct CommanderStyle {
    /// A commander draws one of these when it hatches, and keeps it.
    pub roles: &'static [Role],
    /// The rounds that the first commanders make as guards. With none, nobody rallies to a siege either.
    pub guard_rounds: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It keeps a post at the edge of the queen's call.
    Picket,
    /// It keeps a post in a chain.
    Link,
    /// It roams where rivals forage, and stays where it finds them.
    Hunter,
    /// It makes short rounds from the anthill, where its wounds heal at once.
    Guard,
    /// It walks the colony's own trails, out and back.
    Escort,
    /// It carries the latest call to the ground between the chains.
    Courier,
}

impl Role {
    pub fn on_its_way(self) -> &'static str {
        match self {
            Self::Picket => "marching to its post",
            Self::Link => "marching to its place in a chain",
            Self::Hunter => "hunting for a supply line",
            Self::Guard => "guarding the anthill",
            Self::Escort => "patrolling a trail",
            Self::Courier => "carrying the order afield",
        }
    }

    pub fn on_post(self) -> &'static str {
        match self {
            Self::Link => "relaying orders along its chain",
            Self::Hunter => "lying in wait",
            _ => "relaying orders from its post",
        }
    }

    /// Whether it turns home on reaching its post.
    pub fn makes_rounds(self) -> bool {
        matches!(self, Self::Guard | Self::Escort | Self::Courier)
    }

    /// How long a post is kept when nothing happens there.
    pub fn patience_ticks(self, seen_enemy: bool) -> u16 {
        match self {
            Self::Link => 400,
            Self::Hunter if !seen_enemy => 0,
            _ => 160,
        }
    }

    /// Chooses a post on about this `bearing` from home.
    pub fn post(self, bearing: Bearing, senses: &Senses, chance: &mut Chance) -> Cell {
        let queen_radius = senses.rules().queen_radius.clamp(10, 130) as i32;
        let relay_radius = senses.rules().commander_radius.min(80) as i32;
        let cells = match self {
            // A picket stands mostly within the queen's call, and sometimes beyond, to hear it second-hand.
            Self::Picket => chance.between(queen_radius * 11 / 20, queen_radius + relay_radius * 2 / 5),
            // A chain has four places, each within earshot of the next, and the second just inside the queen's call.
            Self::Link => queen_radius * 9 / 10 + chance.between(-1, 2) * relay_radius * 4 / 5,
            Self::Hunter if senses.call_age().is_some_and(|age| age > STALE_CALL_TICKS) => queen_radius * 4 / 5,
            Self::Hunter => chance.between(80, 160),
            Self::Guard => chance.between(5, 14),
            Self::Escort => 30,
            Self::Courier => queen_radius + relay_radius / 2,
        };
        let bearing = if self == Self::Link { bearing.nearest_of(SPOKES) } else { bearing };
        HOME.shifted(bearing.reach(cells))
    }
}
