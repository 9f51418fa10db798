//! Standings as people read them.

use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::results::Record;
use super::standings::Standings;
use crate::escape::printable;
use crate::format::{self, counted, grouped};
use crate::statistics::Interval;

const LABEL_COLUMNS: usize = 48;

impl Standings {
    /// With `every_match`, it ends in a list of all matches and the commands that open them.
    pub fn report(&self, every_match: bool) -> String {
        let Some(first_seed) = self.first_seed else { return "No matches were played.\n".into() };
        let matches =
            format!("{} {}", grouped(self.matches as u64), if self.matches == 1 { "match" } else { "matches" });
        let mut text = format!(
            "{matches} on {}, from seed {first_seed}. In brackets: 95% intervals.\n\n",
            counted(self.maps as u64, "map")
        );
        text += &self.table();
        text += &format!("\n{}\n{}\n", self.duels(), self.verdict());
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
        } else if let Some(closest) = self.records.iter().min_by_key(|record| margin(record)) {
            text += &format!("\nWatch the closest match (--list shows them all). {}", match_with_command(closest));
        }
        text
    }

    fn table(&self) -> String {
        let headings = ["", "Brain", "Rating", "", "Wins", "", "", "Mean score", "", "Faults", "Failures"];
        let rows = self.standings.iter().enumerate().map(|(place, standing)| {
            vec![
                format!("{}.", place + 1),
                label(&standing.brain),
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

    fn duels(&self) -> String {
        let rows = self.head_to_head.iter().map(|pair| {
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

    fn verdict(&self) -> String {
        let [first, second] = [0, 1].map(|place| label(&self.standings[place].brain));
        if self.too_close_to_call {
            format!("{first} and {second} are too close to call. More --maps may tell them apart.")
        } else {
            format!("{first} is the best.")
        }
    }
}

/// Shortened in the middle, as two bots' commands tend to differ only near the end.
fn label(brain: &str) -> String {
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

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

fn bracketed(interval: Option<Interval>, show: impl Fn(f64) -> String) -> String {
    interval.map_or_else(String::new, |[low, high]| format!("({} to {})", show(low), show(high)))
}

fn margin(record: &Record) -> u64 {
    let mut scores: Vec<u64> = record.result.colonies.iter().map(|colony| colony.score).collect();
    scores.sort_unstable_by(|a, b| b.cmp(a));
    scores[0] - scores[1]
}

fn match_with_command(record: &Record) -> String {
    let scores =
        record.result.colonies.iter().map(|colony| format!("{} {}", label(&colony.brain), grouped(colony.score)));
    format!("{}:\n  {}\n", scores.collect::<Vec<_>>().join(", "), printable(&record.command, usize::MAX))
}
