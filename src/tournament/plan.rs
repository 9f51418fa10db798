//! Which matches a tournament plays.

use std::str::FromStr;

use super::fingerprint;
use crate::chance::{Chance, Stream};
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::setup::Setup;

pub const MAX_BRAINS: usize = 64;
/// With more seatings than this, a map is played in a balanced sample of at least `SAMPLE`.
const MOST_SEATINGS: usize = 60;
const SAMPLE: usize = 24;
const MAX_MATCHES: usize = 500_000;

/// One match: a map, and for each seat the brain in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fixture {
    pub seed: u64,
    pub seating: Vec<usize>,
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    index: usize,
    pub count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.trim().parse().ok()?, count.trim().parse().ok()?)));
        let shard = numbers
            .map(|(index, count)| Self { index, count })
            .filter(|shard| (1..=shard.count).contains(&shard.index));
        shard.ok_or("it takes K/N with K from 1 to N, such as 2/4")
    }
}

pub struct Plan {
    /// With all the brains, and the first map's seed.
    base: Setup,
    maps: u32,
    fingerprint: String,
    sources: Vec<Option<String>>,
}

impl Plan {
    pub fn new(mut base: Setup, maps: u32) -> Result<Self> {
        let brains = base.brains.len();
        if !(2..=MAX_BRAINS).contains(&brains) {
            return Err(Error::bad_input(format!(
                "a tournament takes 2 to {MAX_BRAINS} brains, each with its own --brain"
            )));
        }
        base.settings.colonies = base.settings.colonies.min(brains as u32);
        check_seats(&base)?;
        let mut labels = Vec::new();
        for spec in &mut base.brains {
            let label = spec.label();
            if labels.contains(&label) {
                // A label can't have these, as `--brain` would not read it back.
                let stem: String = label.replace([':', '='], " ").chars().take(150).collect();
                spec.label = (2..).map(|copy| format!("{stem} #{copy}")).find(|label| !labels.contains(label));
            }
            labels.push(spec.label());
        }
        base.active_settings().check()?;
        let sources = base.brains.iter().map(fingerprint::of_sources).collect();
        let plan = Self { fingerprint: fingerprint::of_setup(&base), sources, base, maps };
        if plan.seatings(0).len() * maps as usize > MAX_MATCHES {
            return Err(Error::bad_input(format!(
                "--maps {maps} makes more than {MAX_MATCHES} matches, which is the limit"
            )));
        }
        Ok(plan)
    }

    pub fn first_seed(&self) -> u64 {
        self.base.seed
    }

    pub fn set_first_seed(&mut self, seed: u64) {
        self.base.seed = seed;
    }

    pub fn labels(&self) -> Vec<String> {
        self.base.brains.iter().map(|spec| spec.label()).collect()
    }

    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// For each brain, a hash of its files as they were when the plan was made.
    pub fn sources(&self) -> &[Option<String>] {
        &self.sources
    }

    /// Those of every bot's command, and of one match's map.
    pub fn warnings(&self, fixture: &Fixture) -> Result<Vec<String>> {
        Setup { seed: fixture.seed, ..self.base.clone() }.foresee_warnings()
    }

    pub fn try_out_bots(&self) -> Result<()> {
        self.base.try_out_bots()
    }

    pub fn fixtures(&self, shard: Option<Shard>) -> Vec<Fixture> {
        let seeds = (0..self.maps).map(|map| self.base.seed.wrapping_add(map.into()));
        let all = seeds.flat_map(|seed| self.seatings(seed).into_iter().map(move |seating| Fixture { seed, seating }));
        let Shard { index, count } = shard.unwrap_or(Shard { index: 1, count: 1 });
        all.skip(index - 1).step_by(count).collect()
    }

    pub fn setup(&self, fixture: &Fixture) -> Setup {
        let mut setup = self.base.clone();
        setup.seed = fixture.seed;
        setup.brains = fixture.seating.iter().map(|&brain| self.base.brains[brain].clone()).collect();
        let seats: Vec<_> = fixture.seating.iter().map(|brain| (brain + 1).to_string()).collect();
        setup.bots.log = setup.bots.log.headed(format!("seed {}, brains {}, ", fixture.seed, seats.join(" ")));
        setup
    }

    fn seatings(&self, seed: u64) -> Vec<Vec<usize>> {
        let (brains, seats) = (self.base.brains.len(), self.base.colonies());
        if seatings_per_map(brains, seats) == arrangements(brains, seats) {
            let extend = |seating: Vec<usize>| {
                let free: Vec<_> = (0..brains).filter(|brain| !seating.contains(brain)).collect();
                free.into_iter().map(move |brain| [&seating[..], &[brain]].concat())
            };
            return (0..seats).fold(vec![Vec::new()], |seatings, _| seatings.into_iter().flat_map(extend).collect());
        }
        // Turning a shuffled ring of brains past the seats puts each brain in each seat once.
        let mut chance = Chance::new(seed, Stream::Seating);
        let (mut ring, mut seatings): (Vec<usize>, Vec<Vec<usize>>) = ((0..brains).collect(), Vec::new());
        while seatings.len() < SAMPLE {
            chance.shuffle(&mut ring);
            let turns: Vec<Vec<_>> =
                (0..brains).map(|turn| (0..seats).map(|seat| ring[(turn + seat) % brains]).collect()).collect();
            if !turns.iter().any(|seating| seatings.contains(seating)) {
                seatings.extend(turns);
            }
        }
        seatings
    }
}

fn arrangements(brains: usize, seats: usize) -> usize {
    (0..seats).map(|seat| brains.saturating_sub(seat)).fold(1, usize::saturating_mul)
}

pub fn seatings_per_map(brains: usize, seats: usize) -> usize {
    Some(arrangements(brains, seats)).filter(|&all| all <= MOST_SEATINGS).unwrap_or(SAMPLE.next_multiple_of(brains))
}

/// Each brain gets at most one seat, and a match needs rivals.
fn check_seats(setup: &Setup) -> Result<()> {
    let (brains, seats) = (setup.brains.len(), setup.colonies());
    let map = setup.given_map.as_ref().filter(|given| !given.map.nests.is_empty()).map(|given| quoted(&given.name));
    Err(Error::bad_input(match map {
        _ if (2..=brains).contains(&seats) => return Ok(()),
        None => "`match.colonies` makes 1 colony, but a tournament's matches need at least 2".to_owned(),
        Some(map) if seats == 1 => format!("the map {map} has 1 anthill, but a tournament's matches need at least 2"),
        Some(map) => format!(
            "the map {map} has {seats} anthills and so needs {seats} brains, but {brains} were given; add a --brain, \
             which may be one of them again"
        ),
    }))
}
