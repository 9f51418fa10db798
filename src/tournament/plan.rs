//! Which matches a tournament plays.

use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::battle::RULES_VERSION;
use crate::chance::{Chance, Stream};
use crate::error::{Error, Result};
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
        if !(2..=brains).contains(&base.colonies()) {
            return Err(Error::bad_input(format!(
                "a match would have {} colonies; with {brains} brains, which get one seat each, `match.colonies` or \
                 the map file's anthills must make it 2 to {brains}",
                base.colonies()
            )));
        }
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
        base.settings_in_force().check()?;
        let plan = Self { fingerprint: fingerprint(&base), base, maps };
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
        setup.bots.journal = setup.bots.journal.headed(format!("seed {}, brains {}, ", fixture.seed, seats.join(" ")));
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

/// The same for two plans whose results may be put together. Settings count only where they
/// differ from the default, so that a new setting leaves older results usable.
fn fingerprint(setup: &Setup) -> String {
    let Setup { settings, brains, given_map, .. } = setup;
    let map = given_map.as_ref().map(|given| given.map.to_text()).unwrap_or_default();
    let parts = [RULES_VERSION.to_string(), map]
        .into_iter()
        .chain(settings.changes())
        .chain(brains.iter().map(ToString::to_string));
    let digest = parts.fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0])).finalize();
    digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}
