//! `myrmex challenge`, which opens, lists or checks challenges.

use std::sync::Arc;

use serde::Serialize;

use super::args::ChallengeArgs;
use super::window::{self, Subject, Window};
use crate::basics::error::{Error, Result};
use crate::basics::format::{counted, table};
use crate::brains::Roster;
use crate::challenge::{Best, Bests, Challenge, Kept};
use crate::platform::{NamedFile, output};

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    title: &'a str,
    goal: &'a str,
    /// The stars that the player has earned.
    stars: u8,
    best: Option<i64>,
    targets: [i64; 3],
    /// Whether `stars` and `best` are from before the challenge changed, as it has not been tried since.
    changed: bool,
}

impl<'a> Listed<'a> {
    fn new(challenge: &'a Challenge, bests: &Bests) -> Self {
        let present = bests.of(challenge);
        let former = bests.before_change(challenge);
        let changed = present.is_none() && former.is_some();
        let best = present.or(former).map(|Kept { best, .. }| best);
        Self {
            name: &challenge.name,
            title: &challenge.title,
            goal: &challenge.goal,
            stars: best.map_or(0, |best| best.stars),
            best: best.map(|best| best.value),
            targets: challenge.targets,
            changed,
        }
    }
}

pub fn challenge(args: &ChallengeArgs, roster: &Roster) -> Result<()> {
    let chosen = match &args.name {
        Some(name) => Some(Arc::new(Challenge::open(&NamedFile::at(name), roster)?)),
        None => None,
    };
    if let Some(challenge) = &chosen {
        if args.check {
            return check(challenge);
        }
        for remark in &challenge.left_out {
            output::warn(format_args!("{}: {remark}", challenge.name));
        }
    }
    if !args.list && !args.json {
        let subject = Subject::Challenges { chosen: chosen.as_ref() };
        let Window::Unavailable(no_window) = window::show(subject, roster)? else { return Ok(()) };
        if chosen.is_some() {
            return Err(Error::failure(format!("{no_window}, and a challenge is played in one")));
        }
        output::tell(format_args!("{no_window}, so the challenges are only listed."));
    }
    let challenges = match chosen {
        Some(challenge) => vec![challenge],
        None => Challenge::shipped().into_iter().map(Arc::new).collect(),
    };
    list(&challenges, args.json)
}

fn list(challenges: &[Arc<Challenge>], json: bool) -> Result<()> {
    let bests = Bests::within(NamedFile::own_folder().as_ref());
    let listed: Vec<Listed> = challenges.iter().map(|challenge| Listed::new(challenge, &bests)).collect();
    if json {
        return output::print_json(&listed);
    }
    let mut rows = vec![["Challenge", "Stars", "Goal"].map(String::from).to_vec()];
    for Listed { name, stars, goal, changed, .. } in listed {
        let remark = if changed { ", before it changed" } else { "" };
        rows.push(vec![name.to_owned(), format!("{stars} of 3{remark}"), goal.to_owned()]);
    }
    output::print(&table(3, &rows))
}

fn check(challenge: &Challenge) -> Result<()> {
    // What is only a warning to a player is an error to the challenge's author.
    output::all_of(challenge.left_out.iter().map(|remark| Err(Error::bad_input(remark).at(&challenge.name))))?;
    for warning in challenge.setup.foresee_warnings()? {
        output::warn(warning);
    }
    let idle = challenge.play(&[])?;
    let solved = challenge.play(&challenge.solution)?;
    let in_words = |best: Best| format!("{}, {}", challenge.measure.in_words(best.value), counted(best.stars, "star"));
    output::print(&format!("Doing nothing: {}\nThe solution: {}\n", in_words(idle), in_words(solved)))?;
    if idle.stars == 0 && solved.stars == 3 {
        Ok(())
    } else {
        Err(Error::failure("doing nothing should earn no star, and the solution three"))
    }
}
