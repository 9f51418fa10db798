//! Says in two sentences why the winner beat the runner-up.
//!
//! A score is the number of workers times what each brings home. The first sentence says which of the two made the
//! greater difference, and the second what lay behind that, or else how a close match was decided late.

use std::cmp::Reverse;

use crate::basics::format::{clock, counted, grouped};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::map::Resource;
use crate::watch::figures::Sample;
use crate::watch::tracking::{Harvest, History, NamedHeap};

/// A colony has reached a heap once it has taken so many units, which is more than a stray worker's load.
const REACHED_UNITS: u32 = 50;
/// A start of fewer seconds than this is not worth naming.
const LEAST_HEAD_START: usize = 5;

/// Gives `None` without a winner and a loser.
pub fn of_result(game: &Match, history: &History) -> Option<[String; 2]> {
    let winner = game.leader()?;
    let rival = *game.ranking().get(1)?;
    let rival_name = COLONY_NAMES[rival.index];
    if let Some(error) = &rival.error {
        let first = format!("{} won because its rivals' bots failed.", COLONY_NAMES[winner]);
        return Some([first, format!("{rival_name} was out: {error}.")]);
    }
    let race = Race { game, history, samples: history.curves().until(game.tick()), winner, rival: rival.index };
    Some(race.explained())
}

struct Race<'a> {
    game: &'a Match,
    history: &'a History,
    samples: &'a [Sample],
    winner: usize,
    rival: usize,
}

/// One reason for having more workers, and how many more it accounts for.
struct Cause {
    workers: u32,
    words: String,
}

/// What the winner took at one heap, beside what the rival took.
struct Gain<'a> {
    named: &'a NamedHeap,
    harvest: &'a Harvest,
    own: u32,
    other: u32,
    /// Whether the two figures are from two heaps, one by each colony's anthill.
    is_at_home: bool,
}

impl Race<'_> {
    fn explained(&self) -> [String; 2] {
        let rival = COLONY_NAMES[self.rival];
        let [score, rival_score] = [self.winner, self.rival].map(|colony| self.game.colony(colony).score);
        let beat = format!("{} beat {rival} by {}", COLONY_NAMES[self.winner], counted(score - rival_score, "point"));

        let [workers, rival_workers] = [self.winner, self.rival].map(|colony| self.mean_workers(colony));
        let each = score as f64 / workers.max(1) as f64;
        let rival_each = rival_score as f64 / rival_workers.max(1) as f64;
        // The two ratios are compared crosswise, so that nothing is divided by 0.
        let is_by_numbers = workers as f64 * rival_each > rival_workers as f64 * each;
        if is_by_numbers {
            let counts = format!("{} on average to {rival}'s {}", grouped(workers), grouped(rival_workers));
            let why = self.late_surge().unwrap_or_else(|| self.why_more_workers());
            [format!("{beat} because it had more workers, {counts}."), why]
        } else {
            let loads = format!("{each:.1} points to {rival}'s {rival_each:.1}");
            let why = self.late_surge().unwrap_or_else(|| self.why_richer_trips());
            [format!("{beat} because each of its workers brought more home, {loads}."), why]
        }
    }

    /// Tells of the last quarter, if the winner gained more than two thirds of its margin in it.
    fn late_surge(&self) -> Option<String> {
        let last_seconds = self.samples.len() / 4;
        let then = &self.samples[self.samples.len() - 1 - last_seconds];
        let since_then = |colony: usize| self.game.colony(colony).score - then.colonies[colony].score;
        let [own, other] = [self.winner, self.rival].map(since_then);
        let margin = self.game.colony(self.winner).score - self.game.colony(self.rival).score;
        if own.saturating_sub(other) * 3 <= margin * 2 {
            return None;
        }
        let rival = COLONY_NAMES[self.rival];
        let surge =
            format!("From {} to the end it scored {} to {rival}'s {}", clock(then.tick), grouped(own), grouped(other));

        let deaths_since = |colony: usize| self.game.colony(colony).deaths - then.colonies[colony].deaths;
        let [own_deaths, rival_deaths] = [self.winner, self.rival].map(deaths_since);
        let rate_before = |harvest: &Harvest| harvest.rate(self.rival, 2 * last_seconds + 1, last_seconds);
        let of_points = self.history.harvests().filter(|(named, _)| named.heap.resource == Resource::Points);
        if let Some((named, harvest)) = of_points.max_by_key(|(_, harvest)| rate_before(harvest))
            && rate_before(harvest) > 0
            && harvest.has_run_out()
        {
            Some(format!("{surge}, whose main source, {}, ran out.", named.name_for(self.rival)))
        } else if rival_deaths > own_deaths * 3 / 2 {
            Some(format!("{surge}, and lost {} to {rival}'s {}.", counted(own_deaths, "ant"), grouped(rival_deaths)))
        } else {
            Some(format!("{surge}."))
        }
    }

    fn mean_workers(&self, colony: usize) -> u64 {
        let sum: u64 = self.samples.iter().map(|sample| u64::from(sample.colonies[colony].workers)).sum();
        sum / self.samples.len() as u64
    }

    /// A colony's workers are those hatched, less the dead and the commanders. This names the parts that made the
    /// difference, at the moment when the winner's lead in workers was greatest.
    fn why_more_workers(&self) -> String {
        let lead_in_workers = |sample: &&Sample| {
            i64::from(sample.colonies[self.winner].workers) - i64::from(sample.colonies[self.rival].workers)
        };
        let sample = self.samples.iter().max_by_key(lead_in_workers).expect("there is a sample of the start");
        let own = sample.colonies[self.winner];
        let other = sample.colonies[self.rival];
        let beside_rival = |count: u32| format!("to {}'s {}", COLONY_NAMES[self.rival], grouped(count));
        let mut causes = [
            Cause {
                workers: own.hatched.saturating_sub(other.hatched),
                words: format!("hatched {} {}", counted(own.hatched, "ant"), beside_rival(other.hatched)),
            },
            Cause {
                workers: other.deaths.saturating_sub(own.deaths),
                words: format!("lost only {} {}", counted(own.deaths, "ant"), beside_rival(other.deaths)),
            },
            Cause {
                workers: other.commanders.saturating_sub(own.commanders),
                words: format!("kept only {} {}", counted(own.commanders, "commander"), beside_rival(other.commanders)),
            },
        ];
        causes.sort_by_key(|cause| Reverse(cause.workers));
        let [greatest, next, _] = causes;
        let time = clock(sample.tick);
        if next.workers * 3 > greatest.workers {
            format!("By {time} it had {}, and {}.", greatest.words, next.words)
        } else {
            format!("By {time} it had {}.", greatest.words)
        }
    }

    /// Names the heap of points at which the winner gained most.
    fn why_richer_trips(&self) -> String {
        let rival = COLONY_NAMES[self.rival];
        let of_points = self.history.harvests().filter(|(named, _)| named.heap.resource == Resource::Points);
        let gains = of_points.map(|(named, harvest)| self.gain_at(named, harvest));
        let Some(best) = gains.filter(|gain| gain.own > gain.other).max_by_key(|gain| gain.own - gain.other) else {
            let [own, other] = [self.winner, self.rival].map(|colony| self.game.colony(colony).deaths);
            return format!(
                "No large heap decided it; it lost {} to {rival}'s {}.",
                counted(own, "ant"),
                grouped(other)
            );
        };
        let Gain { named, harvest, own, other, is_at_home } = best;
        let [own, other] = [own, other].map(grouped);
        let heap = named.name_for(self.winner);
        if is_at_home {
            return format!("It gained most at {heap}, where it took {own}, while {rival} took {other} at its own.");
        }
        let [arrived, rival_arrived] =
            [self.winner, self.rival].map(|colony| harvest.second_of_taking(colony, REACHED_UNITS));
        if let (Some(arrived), Some(rival_arrived)) = (arrived, rival_arrived)
            && rival_arrived >= arrived + LEAST_HEAD_START
        {
            let seconds = rival_arrived - arrived;
            return format!("It reached {heap} {seconds} s sooner, and took {own} there to {rival}'s {other}.");
        }
        format!("It gained most at {heap}, where it took {own} to {rival}'s {other}.")
    }

    /// The rival seldom visits a heap by the winner's anthill. So the winner's home heap is compared with the rival's
    /// home heap, and its second heap with the rival's second. Any other heap is compared with itself.
    fn gain_at<'a>(&self, named: &'a NamedHeap, harvest: &'a Harvest) -> Gain<'a> {
        let name = named.name_for(self.winner);
        // Each colony calls its own "its home heap", so two heaps that correspond get the same name.
        let corresponds = |heap: &NamedHeap| heap.name != named.name && heap.name_for(self.rival) == name;
        let at_rivals_home = self.history.harvests().find(|(heap, _)| corresponds(heap)).map(|(_, harvest)| harvest);
        Gain {
            named,
            harvest,
            own: harvest.taken()[self.winner],
            other: at_rivals_home.unwrap_or(harvest).taken()[self.rival],
            is_at_home: at_rivals_home.is_some(),
        }
    }
}
