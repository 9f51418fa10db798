//! Turns the player's actions into changes to the match.

use bevy::prelude::*;

use super::last_setup::LastSetup;
use super::live_match::LiveMatch;
use crate::basics::error::Result;
use crate::basics::format::grouped;
use crate::basics::grid::Cell;
use crate::battle::{Brush, Caste, Flag, Hatchery, Intervention, Order, QueenCommand, Rules};
use crate::brains::BrainSpec;
use crate::settings::{Setting, Value};
use crate::window::base::action::Action;
use crate::window::base::notices::Notice;
use crate::window::story::Change;

/// What the player does to the match that is on.
#[derive(Message, Clone)]
pub enum MatchChange {
    /// `None` hands the player's queen back to her brain.
    TakeQueen(Option<usize>),
    Queen(QueenAction),
    Paint {
        brush: Brush,
        centre: Cell,
        radius: u32,
    },
    /// The next match's plugin passes these two on, so that they hold in both matches.
    Setting(&'static Setting, Value),
    Dials(usize, BrainSpec),
}

/// What a player who is queen can do.
#[derive(Clone, Copy)]
pub enum QueenAction {
    GiveOrder(Order),
    Hatch(Caste),
    SetHatchery(Hatchery),
    /// On a cell of the map. `None` lifts the flag.
    PlantFlag(Flag, Option<Cell>),
}

impl Action for MatchChange {}

impl MatchChange {
    fn is_allowed_in_a_challenge(&self) -> bool {
        matches!(self, Self::Queen(_))
    }
}

pub fn change_match(
    mut changes: MessageReader<MatchChange>,
    live: Option<ResMut<LiveMatch>>,
    mut last: ResMut<LastSetup>,
    mut commands: Commands,
) {
    let Some(mut live) = live else { return changes.clear() };
    for change in changes.read() {
        match carry_out(change, &mut live, &mut last) {
            Ok(None) => {}
            Ok(Some(remark)) => {
                commands.write_message(Notice::info(remark));
            }
            Err(error) => {
                commands.write_message(Notice::of_error(error));
            }
        }
    }
}

/// What the player should be told, if nothing seems to happen otherwise.
type Remark = Option<String>;

fn carry_out(change: &MatchChange, live: &mut LiveMatch, last: &mut LastSetup) -> Result<Remark> {
    if live.challenge.is_some() && !change.is_allowed_in_a_challenge() {
        return Ok(Some("In a challenge you are this queen, and brushes and settings are locked.".into()));
    }
    match *change {
        MatchChange::TakeQueen(colony) => {
            if !live.game().is_over() {
                crown(live, colony)?;
            } else if colony.is_none() {
                last.crown = None;
                return Ok(Some("The brains will play every queen in the next match.".into()));
            }
        }
        MatchChange::Queen(action) => return rule(live, action),
        MatchChange::Paint { brush, centre, radius } => {
            if live.player_colony().is_some() {
                return Ok(Some("A queen can't paint. Hand her back first (Q).".into()));
            }
            live.change(Change::Intervention(Intervention::Paint { brush, centre, radius }))?;
        }
        MatchChange::Setting(setting, value) => {
            if setting.live {
                if live.setting(setting) != value {
                    live.change(Change::Intervention(Intervention::Set { key: setting.key.into(), value }))?;
                }
                setting.set(&mut last.setup.settings, value)?;
            }
        }
        MatchChange::Dials(colony, ref spec) => {
            // Another brain has to wait for the next match.
            if last.seats(colony, spec) {
                live.change(Change::Dials(colony, spec.clone()))?;
                last.setup.set_brain(colony, spec.clone());
            }
        }
    }
    Ok(None)
}

/// Hands back the queen that the player has, and takes that of `colony`, whose flags stay where they are.
fn crown(live: &mut LiveMatch, colony: Option<usize>) -> Result<()> {
    let wanted = colony.and_then(|colony| live.game().colonies().nth(colony));
    let flags = wanted.map(|colony| colony.flags.latest()).unwrap_or_default();
    if let Some(former) = live.player_colony() {
        send_to_queen(live, former, QueenCommand::ReturnQueen)?;
    }
    if let Some(colony) = colony {
        for command in QueenCommand::crowning(flags) {
            send_to_queen(live, colony, command)?;
        }
    }
    Ok(())
}

fn rule(live: &mut LiveMatch, action: QueenAction) -> Result<Remark> {
    let Some(colony) = live.player_colony() else {
        return Ok(Some("Take over a queen first: press Q, or “Play as queen”.".into()));
    };
    let command = match action {
        QueenAction::GiveOrder(order) => QueenCommand::Order(order),
        QueenAction::Hatch(caste) => QueenCommand::Hatch(caste),
        QueenAction::SetHatchery(hatchery) => QueenCommand::Hatchery(hatchery),
        QueenAction::PlantFlag(flag, None) => QueenCommand::Flag(flag, None),
        QueenAction::PlantFlag(flag, Some(cell)) => {
            // Ants know places only as offsets from their anthill.
            let (east, south) = live.game().colony(colony).nest.offset_to(cell);
            QueenCommand::Flag(flag, Some(Cell::new(east, south)))
        }
    };
    send_to_queen(live, colony, command)?;

    if let QueenAction::Hatch(caste) = action
        && let Some(cost) = Rules::of(live.game().settings()).cost(caste)
        && live.game().colony(colony).food < cost
    {
        return Ok(Some(format!("It waits for food: a {} costs {}.", caste.name(), grouped(cost))));
    }
    Ok(None)
}

fn send_to_queen(live: &mut LiveMatch, colony: usize, command: QueenCommand) -> Result<()> {
    live.change(Change::Intervention(Intervention::Colony { colony, command }))
}
