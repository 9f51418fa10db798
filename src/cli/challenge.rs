//! `myrmex challenge`

use std::sync::Arc;

use serde::Serialize;

use super::args::ChallengeArgs;
use super::window::show_window_or_explain;
use crate::basics::error::{Error, Result};
use crate::basics::format::{counted, table};
use crate::brains::Roster;
use crate::challenge::{Best, Bests, Challenge};
use crate::platform::NamedFile;
use crate::platform::output;

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    title: &'a str,
    goal: &'a str,
    /// Those that the player has earned.
    stars: u8,
    best: Option<i64>,
    targets: [i64; 3],
}

pub fn challenge(args: &ChallengeArgs, roster: &Roster) -> Result<()> {
    let chosen =
        args.name.as_deref().map(|name| Challenge::open(&NamedFile::at(name), roster).map(Arc::new)).transpose()?;
    if let Some(challenge) = chosen.as_ref().filter(|_| args.check) {
        return check(challenge);
    }
    if let Some(challenge) = &chosen {
        for remark in &challenge.left_out {
            output::warn(format_args!("{}: {remark}", challenge.name));
        }
    }
    if !args.list && !args.json {
        let no_window = show_window_or_explain!(roster, Challenges(chosen));
        if chosen.is_some() {
            return Err(Error::failure(format!("{no_window}, and a challenge is played in one")));
        }
        output::tell(format_args!("{no_window}, so the challenges are only listed."));
    }
    let all = chosen.map_or_else(|| Challenge::shipped().into_iter().map(Arc::new).collect(), |one| vec![one]);
    list(&all, args.json)
}

fn list(challenges: &[Arc<Challenge>], json: bool) -> Result<()> {
    let bests = Bests::within(NamedFile::own_folder().as_ref());
    let listed = Vec::from_iter(challenges.iter().map(|challenge| {
        let (Challenge { name, title, goal, targets, .. }, best) = (&**challenge, bests.of(challenge));
        let stars = best.map_or(0, |best| best.stars);
        Listed { name, title, goal, stars, best: best.map(|best| best.value), targets: *targets }
    }));
    if json {
        return output::print_json(&listed);
    }
    let rows = listed.iter().map(|one| vec![one.name.into(), format!("{} of 3", one.stars), one.goal.into()]);
    let head = ["Challenge", "Stars", "Goal"].map(String::from).to_vec();
    output::print(&table(3, &Vec::from_iter([head].into_iter().chain(rows))))
}

fn check(challenge: &Challenge) -> Result<()> {
    output::all_of(challenge.left_out.iter().map(|remark| Err(Error::bad_input(remark).at(&challenge.name))))?;
    challenge.setup.foresee_warnings()?.into_iter().for_each(output::warn);
    let (idle, solved) = (challenge.play(&[])?, challenge.play(&challenge.solution)?);
    let told = |Best { stars, value }| format!("{}, {}", challenge.measure.in_words(value), counted(stars, "star"));
    output::print(&format!("Doing nothing: {}\nThe solution: {}\n", told(idle), told(solved)))?;
    match (idle.stars, solved.stars) {
        (0, 3) => Ok(()),
        _ => Err(Error::failure("doing nothing should earn no star, and the solution three")),
    }
}
