//! All that a player can do to a running match.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::game::Match;
use super::indexes::occupancy::Occupancy;
use super::phases::act;
use super::state::board::Board;
use super::state::clock::ActiveSettings;
use super::state::pheromone::Pheromone;
use super::state::player_queen::{PlayerQueen, QueenCommand};
use crate::basics::error::{Error, Result};
use crate::basics::grid::Cell;
use crate::map::{Map, Resource};
use crate::settings::{Setting, Value};

/// Replays store these, so new kinds go at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intervention {
    Set { key: String, value: Value },
    Paint { brush: Brush, centre: Cell, radius: u32 },
    Colony { colony: usize, command: QueenCommand },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Brush {
    /// Tops each cell up to so many units, so that going over it twice adds nothing.
    Heap(Resource, u32),
    Rock,
    /// Takes away rock and resources.
    Erase,
}

impl Brush {
    pub const MAX_RADIUS: u32 = 32;
}

impl Match {
    /// Carries out an intervention, which must come between two ticks. One that is refused changes nothing.
    pub fn intervene(&mut self, intervention: &Intervention) -> Result<()> {
        match *intervention {
            Intervention::Set { ref key, value } => self.change_setting(Setting::named(key)?, value),
            Intervention::Paint { brush, centre, radius } => self.paint(brush, centre, radius),
            Intervention::Colony { colony, command } => self.command_queen(colony, command),
        }
    }

    fn change_setting(&mut self, setting: &Setting, value: Value) -> Result<()> {
        if !setting.live {
            return Err(Error::bad_input(format!("`{}` can't change during a match", setting.key)));
        }
        let ActiveSettings(settings) = self.world.resource_mut::<ActiveSettings>().into_inner();
        setting.set(settings, value)?;
        let decay_ticks = settings.decay_ticks();
        let now = self.tick();
        for mut pheromone in self.world.query::<&mut Pheromone>().iter_mut(&mut self.world) {
            pheromone.set_decay(decay_ticks, now);
        }
        Ok(())
    }

    fn paint(&mut self, brush: Brush, centre: Cell, radius: u32) -> Result<()> {
        if radius > Brush::MAX_RADIUS || !self.board().size().contains(centre) {
            return Err(Error::bad_input("a brush stroke is too wide, or off the map"));
        }
        self.world.run_system_cached_with(paint_disc, (brush, centre, radius)).map_err(Error::failure)?;
        if brush == Brush::Rock {
            self.world.run_system_cached(act::wall_off_trails).map_err(Error::failure)?;
        }
        Ok(())
    }

    fn command_queen(&mut self, index: usize, command: QueenCommand) -> Result<()> {
        if index >= self.anthills.len() {
            return Err(Error::bad_input(format!("there is no colony {index}")));
        }
        let colony = self.colony_mut(index).into_inner();
        if command == QueenCommand::ReturnQueen {
            colony.player_queen = None;
        } else if let Some(player_queen) = &mut colony.player_queen {
            player_queen.note_command(command, colony.flags.latest());
        } else if command == QueenCommand::TakeQueen {
            colony.player_queen = Some(PlayerQueen::new(colony.order));
        }
        Ok(())
    }
}

fn paint_disc(
    In((brush, centre, radius)): In<(Brush, Cell, u32)>,
    field: Single<(&mut Board, &Occupancy)>,
    mut pheromones: Query<&mut Pheromone>,
) {
    let (mut board, occupancy) = field.into_inner();
    for cell in board.size().disc(centre, radius) {
        match brush {
            Brush::Heap(resource, units) if !board.is_rock(cell) => {
                let mut stock = board.stock(cell);
                stock[resource as usize] = stock[resource as usize].max(units.min(Map::MAX_UNITS));
                board.set_stock(cell, stock);
            }
            Brush::Rock if board.mound(cell).is_none() && !occupancy.is_occupied(cell) => {
                board.set_rock(cell, true);
                for mut pheromone in &mut pheromones {
                    pheromone.wipe(cell);
                }
            }
            Brush::Erase => board.set_rock(cell, false),
            Brush::Heap(..) | Brush::Rock => {}
        }
    }
}
