//! Turns the player's actions into changes to the match.

use bevy::prelude::*;

use super::last_setup::LastSetup;
use super::live_match::LiveMatch;
use crate::battle::{Caste, Intervention, QueenCommand, Rules};
use crate::format::grouped;
use crate::grid::Cell;
use crate::watch::Change;
use crate::window::base::actions::PlayerAction;
use crate::window::base::notices::Notice;
use crate::window::base::pace::PaceRequest;

pub fn obey(
    mut actions: MessageReader<PlayerAction>,
    mut live: Option<ResMut<LiveMatch>>,
    mut last: ResMut<LastSetup>,
    (mut notices, mut pace): (MessageWriter<Notice>, MessageWriter<PaceRequest>),
) {
    for action in actions.read() {
        let Some(live) = &mut live else { continue };
        notices.write_batch(match *action {
            _ if live.challenge.is_some() && action.goes_beyond_ruling() => {
                Some(Notice::info("In a challenge you are this queen, and brushes and settings are locked."))
            }
            PlayerAction::Paint { .. } if live.player_colony().is_some() => {
                Some(Notice::info("A queen can't paint. Hand her back first (Q)."))
            }
            PlayerAction::Branch => {
                // So that there is time to make the change.
                pace.write(PaceRequest::Pause);
                Notice::of_failure(live.branch_off())
            }
            PlayerAction::TakeQueen(colony) if !live.game().is_over() => live.crown(colony),
            PlayerAction::TakeQueen(None) => {
                last.crown = None;
                Some(Notice::info("The brains will play every queen in the next match."))
            }
            PlayerAction::SetHatchery(hatchery) => live.command_own_queen(QueenCommand::Hatchery(hatchery)),
            PlayerAction::PlantFlag(flag, cell) => {
                let nest = live.player_colony().map(|colony| live.game().colony(colony).nest);
                let place = nest.zip(cell).map(|(nest, cell)| nest.offset_to(cell)).map(|(x, y)| Cell::new(x, y));
                live.command_own_queen(QueenCommand::Flag(flag, place))
            }
            PlayerAction::GiveOrder(order) => live.command_own_queen(QueenCommand::Order(order)),
            PlayerAction::Hatch(caste) => {
                live.command_own_queen(QueenCommand::Hatch(caste)).or(live.lack_of_food(caste))
            }
            PlayerAction::Paint { brush, centre, radius } => {
                live.intervene(Intervention::Paint { brush, centre, radius })
            }
            // A value that is refused is reported by the next match's plugin.
            PlayerAction::ChangeSetting(setting, value) if setting.live && setting.kind.admits(value) => {
                let change = Change::Intervention(Intervention::Set { key: setting.key.into(), value });
                let outcome = if live.setting(setting) != value { live.change(change) } else { Ok(()) };
                Notice::of_failure(outcome.and_then(|()| setting.set(&mut last.setup.settings, value)))
            }
            PlayerAction::ChangeBrain(colony, ref spec) if last.seats(colony, spec) => {
                let outcome = live.change(Change::Dials(colony, spec.clone()));
                Notice::of_failure(outcome.map(|()| last.setup.set_brain(colony, spec.clone())))
            }
            _ => None,
        });
    }
}

impl LiveMatch {
    fn intervene(&mut self, intervention: Intervention) -> Option<Notice> {
        Notice::of_failure(self.change(Change::Intervention(intervention)))
    }

    fn command(&mut self, colony: Option<usize>, command: QueenCommand) -> Option<Notice> {
        self.intervene(Intervention::Colony { colony: colony?, command })
    }

    fn crown(&mut self, colony: Option<usize>) -> Option<Notice> {
        let flags = colony.and_then(|colony| self.game().colonies().nth(colony)).map(|own| own.flags.latest());
        self.command(self.player_colony(), QueenCommand::ReturnQueen).or_else(|| {
            QueenCommand::crowning(flags.unwrap_or_default()).into_iter().find_map(|one| self.command(colony, one))
        })
    }

    fn command_own_queen(&mut self, command: QueenCommand) -> Option<Notice> {
        match self.player_colony() {
            None => Some(Notice::info("Take over a queen first: press Q, or “Play as queen”.")),
            colony => self.command(colony, command),
        }
    }

    /// Otherwise it would seem that the key had done nothing.
    fn lack_of_food(&self, caste: Caste) -> Option<Notice> {
        let cost = Rules::of(self.game().settings()).cost(caste)?;
        (self.game().colony(self.player_colony()?).food < cost)
            .then(|| Notice::info(format!("It waits for food: a {} costs {}.", caste.name(), grouped(cost))))
    }
}
