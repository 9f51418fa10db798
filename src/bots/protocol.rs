//! The lines that pass between the game and a bot. `docs/bots.md` describes them.

use crate::battle::{Action, Caste, Decision, Order, Patch, Rules, Senses};
use crate::escape::{printable, quoted};
use crate::grid::Direction;
use crate::map::Resource;

const VERSION: u32 = 1;
pub const MAX_LINE_BYTES: usize = 4096;
const MAX_NOTE_CHARS: usize = 120;
/// Those that this version knows. Any later one is sent as `gather`.
const ORDERS: [Order; 5] = [Order::Gather, Order::Food, Order::Points, Order::Home, Order::Raid];
pub const FAREWELL: &str = "end\n";

pub fn greeting(seed: u32) -> Vec<u8> {
    format!("myrmex {VERSION} {seed}\n").into()
}

/// A launcher may leave a prompt or a colour code in front, with no line break.
pub fn is_ready(line: &str) -> Result<bool, String> {
    let (front, version) = line.trim().rsplit_once(char::is_whitespace).unwrap_or_default();
    match (front.trim_end().strip_suffix("ready"), version.parse()) {
        (Some(front), Ok(VERSION)) => Ok(!front.ends_with(' ') || front.contains(['.', '…', ':', '>'])),
        (Some("" | "\u{feff}"), Ok(_)) => {
            Err(format!("asked for protocol version {}, but this game speaks {VERSION}", quoted(version)))
        }
        _ => Ok(false),
    }
}

pub fn is_done(line: &str) -> bool {
    line.split('#').next().is_some_and(|command| command.trim_ascii() == "done")
}

fn nonsense(line: &str, why: &str) -> String {
    format!("sent nonsense, {}: {why}", quoted(line.trim()))
}

/// One tick's senses.
#[derive(Default)]
pub struct Question {
    pub text: Vec<u8>,
    /// The ants asked about, in rising order.
    pub serials: Vec<u32>,
}

impl Question {
    /// Once all ants are added.
    pub fn headed(mut self, changed_rules: Option<&Rules>) -> Self {
        let mut text = String::new();
        if let Some(serde_json::Value::Object(rules)) = changed_rules.and_then(|rules| serde_json::to_value(rules).ok())
        {
            let pairs = rules.iter().map(|(name, value)| match value.as_bool() {
                Some(on) => format!(" {name}={}", u8::from(on)),
                None => format!(" {name}={value}"),
            });
            text = format!("rules{}\n", pairs.collect::<String>());
        }
        self.text.splice(..0, format!("{text}tick {}\n", self.serials.len()).into_bytes());
        self
    }

    pub fn add(&mut self, serial: u32, senses: &Senses) {
        self.serials.push(serial);
        self.numbers(b' ', [serial]);
        self.word(senses.caste().name());
        self.word(Some(senses.order()).filter(|order| ORDERS.contains(order)).unwrap_or_default().name());
        let [food, points] = Resource::ALL.map(|resource| senses.carried(resource));
        self.numbers(
            b' ',
            [senses.wounded().into(), senses.last_action_worked().into(), food, points, senses.trail_length()],
        );
        self.word(senses.step_back().map_or("-", Direction::name));
        self.patch(senses.here());
        Direction::ALL.into_iter().for_each(|direction| self.patch(senses.beside(direction)));
        if let Some(age) = senses.call_age() {
            self.numbers(b' ', [age]);
            let enemy = senses
                .nearest_enemy()
                .map(|enemy| format!("{},{},{}", enemy.offset.0, enemy.offset.1, enemy.caste.name()));
            self.word(enemy.as_deref().unwrap_or("-"));
        }
        if let Some(report) = senses.report() {
            self.numbers(b' ', [report.ticks_left.into(), report.score, report.food]);
            self.numbers(b' ', [report.workers, report.commanders, report.workers_lost, report.commanders_lost]);
        }
        self.end_with(b'\n');
    }

    fn patch(&mut self, patch: Patch) {
        let [food, points] = Resource::ALL.map(|resource| patch.units(resource));
        self.numbers(
            b',',
            [patch.is_blocked().into(), food, points, patch.pheromone(), patch.enemies(), patch.is_home().into()],
        );
    }

    /// Like [`word`](Self::word), it leaves a space behind.
    fn numbers<const N: usize>(&mut self, separator: u8, numbers: [impl Into<u64>; N]) {
        for number in numbers.map(Into::into) {
            // Nearly all are single digits, and formatting them would be most of a tick's work.
            if number < 10 {
                self.text.push(b'0' + number as u8)
            } else {
                self.text.extend(number.to_string().bytes())
            }
            self.text.push(separator);
        }
        self.end_with(b' ');
    }

    fn word(&mut self, word: &str) {
        self.text.extend(word.bytes().chain([b' ']));
    }

    fn end_with(&mut self, byte: u8) {
        self.text.pop();
        self.text.push(byte);
    }
}

/// One tick's choices.
pub struct Reply {
    serials: Vec<u32>,
    decisions: Vec<Option<Decision>>,
    pub notes: Vec<(u32, String)>,
}

impl Reply {
    pub fn new(serials: Vec<u32>) -> Self {
        Self { decisions: vec![None; serials.len()], serials, notes: Vec::new() }
    }

    /// An ant that wasn't mentioned waits.
    pub fn decision(&self, serial: u32) -> Decision {
        self.serials.binary_search(&serial).ok().and_then(|place| self.decisions[place]).unwrap_or_default()
    }

    /// Takes in one line, and says whether it was the last.
    pub fn read(&mut self, line: &str) -> Result<bool, String> {
        let (command, note) = line.split_once('#').map_or((line, None), |(command, note)| (command, Some(note)));
        let mut words = command.split_ascii_whitespace();
        let serial = match words.next() {
            None => return Ok(false),
            Some(_) if is_done(line) => return Ok(true),
            Some(word) => word.parse().map_err(|_| {
                nonsense(line, "a line is an ant's id and its action, or `done`; print remarks to standard error")
            })?,
        };
        let place = self
            .serials
            .binary_search(&serial)
            .map_err(|_| nonsense(line, "the colony has no living ant with this id"))?;
        let decision = decision(words).map_err(|why| nonsense(line, why))?;
        if self.decisions[place].replace(decision).is_some() {
            return Err(nonsense(line, "this ant already has an action for this tick"));
        }
        self.notes.extend(note.map(|note| (serial, printable(note.trim(), MAX_NOTE_CHARS))));
        Ok(false)
    }
}

fn decision<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Decision, &'static str> {
    fn one_of<T: Copy, const N: usize>(word: Option<&str>, all: [T; N], name: fn(T) -> &'static str) -> Option<T> {
        all.into_iter().find(|&item| Some(name(item)) == word)
    }
    let direction =
        |word| one_of(word, Direction::ALL, Direction::name).ok_or("a direction is north, east, south or west");
    let resource = |word| one_of(word, Resource::ALL, Resource::name).ok_or("a resource is food or points");
    let action = match words.next() {
        Some("wait") => Action::Wait,
        Some("move") => Action::Move(direction(words.next())?),
        Some("mark") => Action::MarkAndMove(direction(words.next())?),
        Some("take") => Action::Take(resource(words.next())?),
        Some("drop") => Action::Drop(resource(words.next())?),
        Some("heal") => Action::Heal,
        Some("hatch") => Action::Hatch(
            one_of(words.next(), Caste::ALL, Caste::name).ok_or("a queen can hatch a worker or a commander")?,
        ),
        _ => return Err("an action is move, mark, take, drop, heal, hatch or wait"),
    };
    match (words.next(), words.next(), words.next()) {
        (None, ..) => Ok(action.into()),
        (Some("order"), order, None) => Ok(action
            .and_order(one_of(order, ORDERS, Order::name).ok_or("an order is gather, food, points, home or raid")?)),
        _ => Err("only `order NAME` and `# a note` may follow an action"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::tests::{FIELD, Plan};

    #[test]
    fn each_caste_is_told_exactly_what_it_senses() {
        let mut scene = Plan::new("").rock([(20, 19)]).stock((21, 20), [3, 41]).start();
        scene.put(0, Caste::Worker, FIELD);
        scene.put(0, Caste::Commander, (30, 30));
        scene.put(1, Caste::Worker, (29, 30));
        let mut question = Question::default();
        scene.turn(0).sense(|serial, senses| question.add(serial, senses));
        let question = question.headed(Some(&Rules::of(scene.settings())));
        let bare = "0,0,0,0,0,0";
        let expected = format!(
            "rules capacity=5 commander_cost=8 commander_radius=50 commanders=0 decay_ticks=40 pheromone_enabled=1 \
             queen_radius=100 sight=8 worker_cost=5 workers=0 workers_hear_queen=0\n\
             tick 3\n\
             0 queen gather 0 1 0 0 0 - 0,0,0,0,0,1 {bare} {bare} {bare} {bare} 2400 0 0 1 1 0 0\n\
             1 worker gather 0 1 0 0 0 - {bare} 1,0,0,0,0,0 0,3,41,0,0,0 {bare} {bare}\n\
             2 commander gather 0 1 0 0 0 - {bare} {bare} {bare} {bare} 0,0,0,0,1,0 1 -1,0,worker\n"
        );
        assert_eq!(String::from_utf8(question.text).unwrap(), expected);
    }

    #[test]
    fn a_reply_gives_actions_orders_and_notes_in_any_order_and_the_rest_wait() {
        let mut reply = Reply::new(vec![0, 4, 9]);
        let lines = ["9  mark west # to \u{1b}[2J#home\r", "", "0 hatch worker order raid", "done\r"];
        assert_eq!(lines.map(|line| reply.read(line).unwrap()), [false, false, false, true]);
        assert_eq!(reply.decision(0), Action::Hatch(Caste::Worker).and_order(Order::Raid));
        assert_eq!(reply.decision(4), Action::Wait.into());
        assert_eq!(reply.decision(9), Action::MarkAndMove(Direction::West).into());
        assert_eq!(reply.notes, [(9, "to \\u{1b}[2J#home".to_owned())]);
    }

    #[test]
    fn nonsense_is_quoted_with_what_would_be_accepted() {
        for (line, why) in [
            ("hello", "an ant's id"),
            ("-1 wait", "an ant's id"),
            ("5 wait", "no living ant"),
            ("0 wait", "already has an action"),
            ("4", "an action is"),
            ("4 move up", "north, east"),
            ("4 take", "food or points"),
            ("4 wait order flee", "gather, food"),
            ("4 heal now", "may follow"),
        ] {
            let mut reply = Reply::new(vec![0, 4]);
            reply.read("0 heal").unwrap();
            let offence = reply.read(line).unwrap_err();
            assert!(offence.contains(line) && offence.contains(why), "{offence}");
        }
    }
}
