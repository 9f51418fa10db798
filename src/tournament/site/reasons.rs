//! Says in a few sentences why a colony lost. Each is drawn from its figures and from those of the winners.

use super::figures::Figures;
use crate::basics::format::counted;
use crate::tournament::wording::points as whole;

const MOST_REASONS: usize = 2;
/// A difference of less than this share is taken for chance.
const LEAST_WEIGHT: f64 = 0.12;
/// What stops a colony from working at all comes before any share.
const DECISIVE: f64 = 2.0;

struct Reason {
    /// About the share of the winners' score that this has cost.
    weight: f64,
    text: String,
}

/// One sentence on the scores, and one or two on the weightiest reasons. `ticks` is the length of a match.
pub fn why_it_lost(own: &Figures, winners: &Figures, ticks: u32) -> Vec<String> {
    let matches = if own.matches == 1 { "the match".to_owned() } else { format!("the {} matches", own.matches) };
    let mut sentences = vec![format!(
        "In {matches} that it lost, it scored {} points on average, and the winner {}.",
        whole(own.score),
        whole(winners.score)
    )];

    let mut reasons = Vec::from_iter([failures(own), faults(own, ticks)].into_iter().flatten());
    if let Some(reason) = idleness(own) {
        reasons.push(reason);
    } else {
        let comparisons = [few_workers, lost_fights, long_trips, idle_workers, too_much_food, late_loads];
        reasons.extend(comparisons.iter().filter_map(|compare| compare(own, winners)));
    }
    reasons.retain(|reason| reason.weight >= LEAST_WEIGHT);
    reasons.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    if reasons.is_empty() {
        sentences.push("None of the figures below explains much of that, so small gains may be enough.".to_owned());
    }
    sentences.extend(reasons.into_iter().take(MOST_REASONS).map(|reason| reason.text));
    sentences
}

/// The share by which `own` falls short of `other`.
fn shortfall(own: f64, other: f64) -> f64 {
    if other > 0.0 { 1.0 - own / other } else { 0.0 }
}

fn failures(own: &Figures) -> Option<Reason> {
    let text =
        format!("Its program was stopped in {} of them, which puts it last; the log below says why.", own.failures);
    (own.failures > 0).then_some(Reason { weight: DECISIVE + 2.0, text })
}

fn faults(own: &Figures, ticks: u32) -> Option<Reason> {
    let turns = (own.workers + own.commanders + 1.0) * f64::from(ticks);
    let share = own.faults / turns;
    let text = format!("Its ants lost {} turns a match to faults; the first ones are listed below.", whole(own.faults));
    (own.faults > 0.0).then_some(Reason { weight: if share > 0.5 { DECISIVE + 1.0 } else { share }, text })
}

fn idleness(own: &Figures) -> Option<Reason> {
    let work = own.work?;
    let text = if !work.has_left_home {
        "Its ants never left the anthill."
    } else if work.trips == 0.0 {
        "Its ants went out, but not one worker came home with a load."
    } else if own.score == 0.0 && work.food == 0.0 {
        "Its workers came home with loads, but never dropped them."
    } else {
        return None;
    };
    Some(Reason { weight: DECISIVE, text: text.to_owned() })
}

fn few_workers(own: &Figures, winners: &Figures) -> Option<Reason> {
    // The dead are added back, as they have a reason of their own.
    let weight = shortfall(own.workers + own.deaths, winners.workers + winners.deaths);
    if own.workers >= winners.workers {
        return None;
    }
    let mut text = format!("It ended with {} workers to the winner's {}", whole(own.workers), whole(winners.workers));
    if let (Some(work), Some(theirs)) = (own.work, winners.work) {
        if shortfall(work.food, theirs.food) >= LEAST_WEIGHT {
            text += &format!(
                ", having gathered {} food to hatch them from, against {}",
                whole(work.food),
                whole(theirs.food)
            );
        } else {
            text += &format!(", though it gathered {} food: its queen hatched few workers from that", whole(work.food));
        }
    }
    Some(Reason { weight, text: text + "." })
}

fn lost_fights(own: &Figures, winners: &Figures) -> Option<Reason> {
    let share_killed = |colony: &Figures| colony.deaths / (colony.workers + colony.commanders + colony.deaths).max(1.0);
    let text = format!(
        "Fights cost it {} a match and it killed {}, while the winner lost {} and killed {}.",
        counted(own.deaths.round() as u64, "ant"),
        whole(own.kills),
        whole(winners.deaths),
        whole(winners.kills)
    );
    Some(Reason { weight: share_killed(own) - share_killed(winners), text })
}

fn long_trips(own: &Figures, winners: &Figures) -> Option<Reason> {
    let own_ticks = own.work?.trip_ticks?;
    let their_ticks = winners.work?.trip_ticks?;
    let text = format!(
        "A trip for a load took its workers {} ticks and the winner's {}, so they searched longer or walked further.",
        whole(own_ticks),
        whole(their_ticks)
    );
    Some(Reason { weight: shortfall(their_ticks, own_ticks), text })
}

/// Workers that are lost, or find nothing, spend little of their time on trips that end with a load.
fn idle_workers(own: &Figures, winners: &Figures) -> Option<Reason> {
    let trips_each = |colony: &Figures| Some(colony.work?.trips / (colony.workers + colony.deaths / 2.0).max(1.0));
    let ticks_on_trips = |colony: &Figures| Some(trips_each(colony)? * colony.work?.trip_ticks?);
    let own_trips = trips_each(own)?;
    let their_trips = trips_each(winners)?;
    let weight = shortfall(ticks_on_trips(own)?, ticks_on_trips(winners)?).min(shortfall(own_trips, their_trips));
    let text = format!(
        "A worker brought home {own_trips:.1} loads to the winner's {their_trips:.1}: more of its time went on outings that brought nothing."
    );
    Some(Reason { weight, text })
}

fn too_much_food(own: &Figures, winners: &Figures) -> Option<Reason> {
    // Otherwise its share of food is high only because its score is low.
    if own.work?.food <= winners.work?.food {
        return None;
    }
    let share_of_points = |colony: &Figures| Some(colony.score / (colony.score + colony.work?.food).max(1.0));
    let own_share = share_of_points(own)?;
    let their_share = share_of_points(winners)?;
    let text = format!(
        "Food made up {:.0}% of what it gathered and {:.0}% of the winner's, and only points score.",
        100.0 * (1.0 - own_share),
        100.0 * (1.0 - their_share)
    );
    Some(Reason { weight: shortfall(own_share, their_share), text })
}

fn late_loads(own: &Figures, winners: &Figures) -> Option<Reason> {
    let text = format!(
        "When time ran out, its workers still carried {} points, which don't count.",
        whole(own.carried_points)
    );
    Some(Reason { weight: (own.carried_points - winners.carried_points) / winners.score.max(1.0), text })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tournament::site::figures::MeanWork;

    #[test]
    fn the_figure_that_differs_is_the_reason_given() {
        let work = MeanWork { food: 500.0, trips: 300.0, trip_ticks: Some(100.0), has_left_home: true };
        let winners = Figures { matches: 4, score: 1000.0, workers: 100.0, work: Some(work), ..Figures::default() };
        let like_them = || Figures { score: 900.0, ..winners.clone() };
        let working = |work| Figures { work: Some(work), ..like_them() };
        for (own, reason) in [
            (like_them(), "None of the figures"),
            (Figures { failures: 2, ..like_them() }, "stopped in 2"),
            (Figures { faults: 50_000.0, ..like_them() }, "50,000 turns"),
            (Figures { workers: 50.0, ..like_them() }, "hatched few workers"),
            (Figures { workers: 50.0, ..working(MeanWork { food: 100.0, ..work }) }, "100 food to hatch them from"),
            (Figures { workers: 40.0, deaths: 60.0, ..like_them() }, "Fights cost it 60 ants"),
            (Figures { carried_points: 300.0, ..like_them() }, "still carried 300"),
            (working(MeanWork::default()), "never left"),
            (working(MeanWork { trips: 0.0, trip_ticks: None, ..work }), "not one worker came home"),
            (working(MeanWork { trips: 150.0, trip_ticks: Some(200.0), ..work }), "200 ticks and the winner's 100"),
            (working(MeanWork { trips: 150.0, ..work }), "1.5 loads to the winner's 3.0"),
            (working(MeanWork { food: 2700.0, ..work }), "75% of what it gathered"),
        ] {
            let sentences = why_it_lost(&own, &winners, 600);
            assert!(sentences.len() == 2 && sentences[1].contains(reason), "{reason}: {sentences:?}");
        }
    }
}
