//! The address of the game's page, which takes what the command line takes.

use super::match_args::MatchArgs;
use super::seconds::parse_tick;
use crate::basics::chance;
use crate::basics::error::{Error, Result};
use crate::basics::escape::{nearest, quoted};
use crate::play::presets::Preset;

const NAMES: [&str; 10] = ["preset", "seed", "set", "brain", "map", "challenge", "replay", "at", "paused", "speed"];
const MOST_OPTIONS: usize = 100;

#[derive(Default)]
pub struct Address {
    pub game: MatchArgs,
    pub challenge: Option<String>,
    pub replay: Option<String>,
    /// The tick at which the replay opens.
    pub tick: Option<u32>,
    pub is_paused: bool,
    pub is_flat_out: bool,
}

impl Address {
    pub fn read(options: Vec<(String, String)>) -> Result<Self> {
        if options.len() > MOST_OPTIONS {
            return Err(Error::bad_input(format!("an address takes at most {MOST_OPTIONS} options")));
        }
        let mut address = Self::default();
        for (name, value) in options {
            address.take(&name, value)?;
        }
        if address.tick.is_some() && address.replay.is_none() {
            return Err(Error::bad_input("`at` needs a `replay`"));
        }
        Ok(address)
    }

    fn take(&mut self, name: &str, value: String) -> Result<()> {
        match name {
            "preset" => self.game.preset = Some(Preset::named(&value)?),
            "seed" => self.game.seed = Some(chance::parse_seed(&value)?),
            "set" => self.game.set.push(value),
            "brain" => self.game.brain.push(value),
            "map" => self.game.map = Some(value.into()),
            "challenge" => self.challenge = Some(value),
            "replay" => self.replay = Some(value),
            "at" => self.tick = Some(parse_tick(&value).map_err(|error| error.at("`at`"))?),
            "paused" => self.is_paused = true,
            "speed" if value == "max" => self.is_flat_out = true,
            "speed" => return Err(Error::bad_input(format!("`speed` can't be {}; it takes `max`", quoted(&value)))),
            // Mail and social sites add these to a link that is passed on.
            _ if name.starts_with("utm_") || name.ends_with("clid") => {}
            _ => {
                let likely = nearest(name, NAMES.into_iter()).unwrap_or_default();
                return Err(Error::bad_input(format!("unknown option {}; did you mean `{likely}`?", quoted(name))));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brains::Roster;

    fn read(query: &str) -> Result<Address> {
        let pairs = query.split('&').map(|option| option.split_once('=').unwrap_or((option, "")));
        Address::read(pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
    }

    #[test]
    fn the_options_of_a_match_lead_back_to_it() {
        let roster = Roster::default();
        let address =
            read("preset=arena&seed=7&set=colony.workers=200&brain=classic&brain=warlord:army=9&paused&fbclid=1");
        let address = address.unwrap();
        assert!(address.is_paused && !address.is_flat_out && address.challenge.is_none());
        let setup = address.game.for_watching().setup(&roster).unwrap();
        assert!(setup.seed == 7 && setup.settings.workers == 200 && setup.settings.flags);

        let query = Vec::from_iter(setup.options().iter().map(|(name, value)| format!("{name}={value}"))).join("&");
        let again = read(&query).unwrap().game.for_watching().setup(&roster).unwrap();
        assert_eq!(again.command_line(), setup.command_line());
    }

    #[test]
    fn a_mistake_is_named() {
        for (query, cause) in [
            ("sede=7", "did you mean `seed`"),
            ("seed=ants", "the seed can't be `ants`"),
            ("preset=arna", "did you mean `arena`"),
            ("replay=a.myrmex&at=-1", "from 0 to 3600"),
            ("at=3", "needs a `replay`"),
            ("speed=9", "takes `max`"),
        ] {
            let error = read(query).err().unwrap().to_string();
            assert!(error.contains(cause), "{query}: {error}");
        }
    }
}
