//! A server and its players, in a world of their own.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;

use super::messages::{self, Letter, Request};
use super::options::{MOST_PLAYERS, Options, Perks, USUAL_ROUNDS};
use super::outcome::Outcome;
use super::player::{self, Player, Seat};
use super::regular::Regular;
use super::server::{self, Server};
use crate::basics::chance::{Chance, Stream};
use crate::basics::error::Error;
use crate::basics::escape::quoted;

/// Why a player can't join, or a game can't start.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

/// A server and the players who have joined it.
pub struct Game {
    world: World,
    schedule: Schedule,
    names: Vec<String>,
    chance: Chance,
}

impl Game {
    /// A game of ten rounds. The same seed and players always give the same game.
    pub fn new(seed: u64) -> Self {
        Self::with_rules(seed, USUAL_ROUNDS, Perks::None)
    }

    /// The same, but each player is dealt one of its own [perks](Player::perks) at random.
    pub fn with_perks(seed: u64) -> Self {
        Self::with_rules(seed, USUAL_ROUNDS, Perks::Random)
    }

    /// Seats a player.
    ///
    /// # Errors
    /// If the name is blank or taken, or 100 players have joined.
    pub fn join(&mut self, name: &str, player: impl Player) -> Result<(), Refusal> {
        if name.trim().is_empty() || self.names.iter().any(|taken| taken == name) {
            return Err(Refusal(format!("{} is blank or taken; each player needs a name of its own", quoted(name))));
        }
        let seat = self.names.len();
        if seat == usize::from(MOST_PLAYERS) {
            return Err(Refusal(format!("the game is full; it takes at most {MOST_PLAYERS} players")));
        }
        self.names.push(name.to_owned());
        self.send(Request::Join { name: name.to_owned(), perks: player.perks().to_vec() });
        self.world.spawn(Seat::new(seat, player, self.chance.fork(seat as u64)));
        Ok(())
    }

    /// Plays to the end in game time, so without waiting.
    ///
    /// # Errors
    /// If nobody has joined.
    pub fn play(mut self) -> Result<Outcome, Refusal> {
        self.start()?;
        loop {
            self.tick();
            if let Some(outcome) = self.server().outcome() {
                return Ok(outcome.clone());
            }
        }
    }

    fn with_rules(seed: u64, rounds: u8, perks: Perks) -> Self {
        let chance = Chance::new(seed, Stream::Simon);
        let mut world = World::new();
        world.init_resource::<Messages<Letter>>();
        world.init_resource::<Messages<Request>>();
        // Each seat forks its chance by its number, so the server takes the first number that no seat can have.
        let server_chance = chance.fork(u64::from(MOST_PLAYERS));
        world.insert_resource(Server::new(seed, rounds, perks, server_chance));
        let mut schedule = Schedule::default();
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.add_systems((messages::clear_old, server::serve, player::play).chain());
        Self { world, schedule, names: Vec::new(), chance }
    }

    pub(crate) fn start(&mut self) -> Result<(), Refusal> {
        if self.names.is_empty() {
            return Err(Refusal(format!("a game with no players can't start; it takes 1 to {MOST_PLAYERS}")));
        }
        self.send(Request::Start);
        Ok(())
    }

    pub(crate) fn send(&mut self, request: Request) {
        self.world.write_message(request);
    }

    pub(crate) fn tick(&mut self) {
        self.schedule.run(&mut self.world);
    }

    pub(crate) fn server(&self) -> &Server {
        self.world.resource()
    }

    /// All that was sent to players in the last tick.
    #[cfg(any(test, feature = "window"))]
    pub(crate) fn letters(&self) -> impl Iterator<Item = &Letter> {
        self.world.resource::<Messages<Letter>>().iter_current_update_messages()
    }
}

impl Options {
    /// A game that the built-in players have joined.
    pub fn game(self) -> Result<Game, Refusal> {
        let mut game = Game::with_rules(self.seed, self.rounds, self.perks);
        for seat in 0..usize::from(self.players) {
            game.join(&name_for(seat), Regular::default())?;
        }
        Ok(game)
    }
}

/// When the names run out they are used again with a number, as in `Ada 2`.
fn name_for(seat: usize) -> String {
    const NAMES: [&str; 8] = ["Ada", "Bruno", "Chloé", "Dev", "Emeka", "Farah", "Gus", "Hana"];
    let name = NAMES[seat % NAMES.len()];
    let namesakes = seat / NAMES.len();
    if namesakes == 0 { name.to_owned() } else { format!("{name} {}", namesakes + 1) }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::bad_input(refusal)
    }
}
