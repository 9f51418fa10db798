//! Standings as people read them.

use super::head_to_head::HeadToHead;
use super::record::Record;
use super::standings::{CONTENDERS, Standing, Standings};
use super::wording::{bracketed, label, percent, points, rating};
use crate::basics::escape::printable;
use crate::basics::format::{self, counted, grouped};

impl Standings {
    /// With `every_match`, the report ends in a list of all matches and the commands that open them.
    pub fn report(&self, every_match: bool, gauntlet: Option<&str>) -> String {
        if self.records.is_empty() {
            return "No matches were played.\n".into();
        }
        let mut text = format!("{} In brackets: 95% intervals.\n\n{}", self.extent(), self.table());
        for refused in &self.refused {
            text += &format!("{} could not play: {}\n", label(&refused.entry), printable(&refused.reason, 400));
        }
        let verdict = match gauntlet {
            Some(own) => self.verdict_on(own),
            None if self.too_close_to_call => self.verdict() + " More --maps may tell them apart.",
            None => self.verdict(),
        };
        text += &format!("\n{}\n{verdict}\n", self.head_to_head_table(gauntlet));
        if let Some(failure) = self.first_failure() {
            text += &failure;
        }
        if every_match {
            for record in &self.records {
                text += &format!("\n{}", self.match_with_command(record));
            }
        } else if let Some(best) = self.worth_watching() {
            text += &format!("\nA match worth watching (--list shows them all). {}", self.match_with_command(best));
        }
        text
    }

    pub(super) fn extent(&self) -> String {
        let noun = if self.matches == 1 { "match" } else { "matches" };
        let matches = grouped(self.matches as u64);
        let maps = counted(self.maps as u64, "map");
        format!("{matches} {noun} on {maps}, from seed {}.", self.first_seed.unwrap_or_default())
    }

    fn table(&self) -> String {
        let headings = ["", "Brain", "Rating", "", "Wins", "", "", "Mean score", "", "Faults", "Failures"];
        let mut rows = vec![headings.map(String::from).to_vec()];
        for (place, standing) in (1..).zip(&self.standings) {
            let tag = if standing.is_outside_the_sandbox() { " (not sandboxed)" } else { "" };
            rows.push(vec![
                format!("{place}."),
                standing.name.clone() + tag,
                rating(standing.rating),
                bracketed(standing.rating_interval, rating),
                format!("{}/{}", standing.wins, standing.matches),
                percent(standing.win_rate),
                bracketed(standing.win_rate_interval, percent),
                points(standing.mean_score),
                bracketed(standing.mean_score_interval, points),
                grouped(standing.faults),
                standing.failures.to_string(),
            ]);
        }
        format::table(2, &rows)
    }

    /// The table has the pairs of the brain that runs the gauntlet, or else those among the contenders.
    fn head_to_head_table(&self, gauntlet: Option<&str>) -> String {
        let is_shown = |pair: &HeadToHead| match gauntlet {
            Some(own) => pair.brain == own || pair.rival == own,
            None => self.standings.iter().take(CONTENDERS).any(|contender| contender.brain == pair.rival),
        };
        let mut rows = vec![["Head to head", "Ahead", "Level", "Behind", "Share"].map(String::from).to_vec()];
        for pair in &self.head_to_head {
            if !is_shown(pair) || pair.outcomes().meetings() == 0 {
                continue;
            }
            let remark = if pair.too_close_to_call { "too close to call" } else { "" };
            rows.push(vec![
                format!("{} against {}", self.name_of(&pair.brain), self.name_of(&pair.rival)),
                pair.ahead.to_string(),
                pair.level.to_string(),
                pair.behind.to_string(),
                format!("{} {}", percent(pair.outcomes().share()), bracketed(pair.share_interval, percent)),
                remark.to_owned(),
            ]);
        }
        format::table(1, &rows)
    }

    fn first_failure(&self) -> Option<String> {
        self.records.iter().flat_map(|record| &record.result.colonies).find_map(|colony| {
            let error = colony.error.as_ref()?;
            Some(format!("The first failure, of {}: {}\n", self.name_of(&colony.brain), printable(error, 500)))
        })
    }

    /// Only the brain that runs a gauntlet is judged, as the others meet too seldom.
    fn verdict_on(&self, own: &str) -> String {
        let Some(place) = self.standings.iter().position(|standing| standing.brain == own) else {
            return String::new();
        };
        let mut ahead = 0;
        let mut meetings = 0;
        for other in (0..self.standings.len()).filter(|&other| other != place) {
            let outcomes = self.between(place, other);
            ahead += outcomes.ahead;
            meetings += outcomes.meetings();
        }
        let Standing { wins, matches, .. } = self.standings[place];
        format!("{} won {wins} of {matches}, and was ahead of a rival {ahead} times in {meetings}.", self.name_of(own))
    }

    /// The verdict claims no more than the head-to-head table shows.
    pub(super) fn verdict(&self) -> String {
        let first = &self.standings[0].name;
        let against_rivals = &self.head_to_head[..self.standings.len() - 1];
        let Some(place) = against_rivals.iter().position(|pair| !pair.is_clearly_won()) else {
            return format!("{first} is the best.");
        };
        let rival = self.name_of(&against_rivals[place].rival);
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

    fn match_with_command(&self, record: &Record) -> String {
        let colonies = record.result.colonies.iter();
        let scores =
            Vec::from_iter(colonies.map(|colony| format!("{} {}", self.name_of(&colony.brain), grouped(colony.score))));
        format!("{}:\n  {}\n", scores.join(", "), printable(&record.command, usize::MAX))
    }
}
