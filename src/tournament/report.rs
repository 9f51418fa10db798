//! Standings as people read them.

use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::record::Record;
use super::standings::{CONTENDERS, HeadToHead, Standing, Standings};
use crate::basics::escape::printable;
use crate::basics::format::{self, counted, grouped};
use crate::basics::statistics::Interval;

const LABEL_COLUMNS: usize = 48;

impl Standings {
    /// With `every_match`, it ends in a list of all matches and the commands that open them.
    pub fn report(&self, every_match: bool, gauntlet: Option<&str>) -> String {
        if self.records.is_empty() {
            return "No matches were played.\n".into();
        }
        let mut text = format!("{} In brackets: 95% intervals.\n\n{}", self.extent(), self.table());
        for refused in &self.refused {
            text += &format!("{} could not play: {}\n", label(&refused.entry), printable(&refused.reason, 400));
        }
        let best = Vec::from_iter(self.standings.iter().take(CONTENDERS).map(|standing| &*standing.brain));
        let is_shown = |pair: &&HeadToHead| match gauntlet {
            Some(own) => pair.brain == own || pair.rival == own,
            None => best.contains(&&*pair.rival),
        };
        let advice = if self.too_close_to_call { " More --maps may tell them apart." } else { "" };
        let verdict = gauntlet.map_or_else(|| self.verdict() + advice, |own| self.verdict_on(own));
        text += &format!("\n{}\n{verdict}\n", duels(self.head_to_head.iter().filter(is_shown)));
        if let Some(error) =
            self.records.iter().flat_map(|record| &record.result.colonies).find(|colony| colony.error.is_some())
        {
            text += &format!(
                "The first failure, of {}: {}\n",
                label(&error.brain),
                printable(error.error.as_deref().unwrap_or_default(), 500)
            );
        }
        if every_match {
            text.extend(self.records.iter().map(|record| format!("\n{}", match_with_command(record))));
        } else if let Some(best) = self.worth_watching() {
            text += &format!("\nA match worth watching (--list shows them all). {}", match_with_command(best));
        }
        text
    }

    pub(super) fn extent(&self) -> String {
        let noun = if self.matches == 1 { "match" } else { "matches" };
        let (matches, maps) = (grouped(self.matches as u64), counted(self.maps as u64, "map"));
        format!("{matches} {noun} on {maps}, from seed {}.", self.first_seed.unwrap_or_default())
    }

    fn table(&self) -> String {
        let headings = ["", "Brain", "Rating", "", "Wins", "", "", "Mean score", "", "Faults", "Failures"];
        let rows = self.standings.iter().enumerate().map(|(place, standing)| {
            vec![
                format!("{}.", place + 1),
                label(&standing.brain) + if standing.sandboxed == Some(false) { " (not sandboxed)" } else { "" },
                format!("{:.0}", standing.rating),
                bracketed(standing.rating_interval, |rating| format!("{rating:.0}")),
                format!("{}/{}", standing.wins, standing.matches),
                percent(standing.win_rate),
                bracketed(standing.win_rate_interval, percent),
                grouped(standing.mean_score.round() as u64),
                bracketed(standing.mean_score_interval, |score| grouped(score.round() as u64)),
                grouped(standing.faults),
                standing.failures.to_string(),
            ]
        });
        format::table(2, &[headings.map(String::from).to_vec()].into_iter().chain(rows).collect::<Vec<_>>())
    }

    /// In a gauntlet the others meet too seldom to be judged.
    fn verdict_on(&self, own: &str) -> String {
        let Some(place) = self.standings.iter().position(|standing| standing.brain == own) else {
            return String::new();
        };
        let rivals = (0..self.standings.len()).filter(|&other| other != place).map(|other| self.between(place, other));
        let [ahead, level, behind] = rivals.fold([0; 3], |sum, one| [0, 1, 2].map(|at| sum[at] + one[at]));
        let Standing { wins, matches, .. } = self.standings[place];
        let meetings = ahead + level + behind;
        format!("{} won {wins} of {matches}, and was ahead of a rival {ahead} times in {meetings}.", label(own))
    }

    /// It claims no more than the head-to-head table shows.
    pub(super) fn verdict(&self) -> String {
        let first = label(&self.standings[0].brain);
        let against_rivals = &self.head_to_head[..self.standings.len() - 1];
        let Some(place) = against_rivals.iter().position(|pair| !pair.is_clearly_won()) else {
            return format!("{first} is the best.");
        };
        let rival = label(&against_rivals[place].rival);
        if !self.too_close_to_call {
            format!("{first} is rated highest, and is clearly ahead of the next four.")
        } else if !against_rivals[place].too_close_to_call {
            format!("{first} is rated highest, but {rival} is ahead of it head to head.")
        } else if place == 0 {
            format!("{first} and {rival} are too close to call.")
        } else {
            format!("{first} is rated highest, but {first} and {rival} are too close to call.")
        }
    }
}

fn duels<'a>(pairs: impl Iterator<Item = &'a HeadToHead>) -> String {
    let rows = pairs.filter(|pair| pair.ahead + pair.level + pair.behind > 0).map(|pair| {
        vec![
            format!("{} against {}", label(&pair.brain), label(&pair.rival)),
            pair.ahead.to_string(),
            pair.level.to_string(),
            pair.behind.to_string(),
            bracketed(pair.share_interval, percent),
            if pair.too_close_to_call { "too close to call" } else { "" }.to_owned(),
        ]
    });
    let headings = ["Head to head", "Ahead", "Level", "Behind", "Share"].map(String::from).to_vec();
    format::table(1, &[headings].into_iter().chain(rows).collect::<Vec<_>>())
}

/// Shortened in the middle, as two bots' commands tend to differ only near the end.
pub(super) fn label(brain: &str) -> String {
    const HEAD_COLUMNS: usize = 12;
    let brain = printable(brain, usize::MAX);
    if brain.width() <= LABEL_COLUMNS {
        return brain;
    }
    format!(
        "{}…{}",
        brain.unicode_truncate(HEAD_COLUMNS).0,
        brain.unicode_truncate_start(LABEL_COLUMNS - HEAD_COLUMNS - 1).0
    )
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

pub(super) fn bracketed(interval: Option<Interval>, show: impl Fn(f64) -> String) -> String {
    interval.map_or_else(String::new, |[low, high]| format!("({} to {})", show(low), show(high)))
}

fn match_with_command(record: &Record) -> String {
    let scores =
        record.result.colonies.iter().map(|colony| format!("{} {}", label(&colony.brain), grouped(colony.score)));
    format!("{}:\n  {}\n", scores.collect::<Vec<_>>().join(", "), printable(&record.command, usize::MAX))
}
