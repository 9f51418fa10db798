//! The lines that pass between the game and a bot. `docs/programs.md` describes them.

use crate::basics::escape::{printable, quoted};
use crate::basics::grid::Direction;
use crate::battle::{Action, Caste, Decision, Flag, Flags, Order, Patch, Rules, Senses};
use crate::map::Resource;

/// What a bot asks for after `ready`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, strum::VariantArray)]
#[repr(u32)]
pub enum Version {
    V1 = 1,
    /// Adds flags, and the queen's news.
    V2 = 2,
}

pub const MAX_LINE_BYTES: usize = 4096;
pub const MAX_NOTE_CHARS: usize = 120;
/// Those that both versions know. Any later one is sent as `gather`.
const ORDERS: [Order; 5] = [Order::Gather, Order::Food, Order::Points, Order::Home, Order::Raid];
pub const FAREWELL: &str = "end\n";

/// The same for every version, as the bot has not chosen one yet.
pub fn greeting(seed: u32) -> Vec<u8> {
    format!("myrmex 1 {seed}\n").into()
}

/// A launcher may leave a prompt or a colour code in front, with no line break.
pub fn readiness(line: &str) -> Result<Option<Version>, String> {
    let (front, version) = line.trim().rsplit_once(char::is_whitespace).unwrap_or_default();
    match (front.trim_end().strip_suffix("ready"), version.parse().map(Version::from_repr)) {
        (Some(front), Ok(Some(version))) => {
            Ok((!front.ends_with(' ') || front.contains(['.', '…', ':', '>'])).then_some(version))
        }
        (Some("" | "\u{feff}"), Ok(None)) => {
            Err(format!("asked for protocol version {}, but this game speaks 1 and 2", quoted(version)))
        }
        _ => Ok(None),
    }
}

pub fn is_done(line: &str) -> bool {
    line.split('#').next().is_some_and(|command| command.trim_ascii() == "done")
}

fn nonsense(line: &str, why: &str) -> String {
    format!("sent nonsense, {}: {why}", quoted(line.trim()))
}

/// One tick's senses.
pub struct Question {
    pub version: Version,
    pub text: Vec<u8>,
    /// The ants asked about, in rising order.
    pub serials: Vec<u32>,
}

impl Question {
    pub fn new(version: Version) -> Self {
        Self { version, text: Vec::new(), serials: Vec::new() }
    }

    /// Once all ants are added.
    pub fn headed(mut self, changed_rules: Option<&Rules>) -> Self {
        let mut text = String::new();
        if let Some(serde_json::Value::Object(rules)) = changed_rules.and_then(|rules| serde_json::to_value(rules).ok())
        {
            let pairs = rules.iter().map(|(name, value)| match value.as_bool() {
                Some(on) => format!(" {name}={}", u8::from(on)),
                None => format!(" {name}={value}"),
            });
            let flags = changed_rules.filter(|_| self.version != Version::V1);
            let flags = flags.map(|rules| format!(" flags={}", u8::from(rules.flags)));
            text = format!("rules{}\n", pairs.chain(flags).collect::<String>());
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
        if self.version != Version::V1 {
            self.flags_and_news(senses);
        }
        self.end_with(b'\n');
    }

    fn flags_and_news(&mut self, senses: &Senses) {
        for flag in Flag::ALL {
            self.list(senses.flag(flag).map(|(east, south)| format!("{east},{south}")));
        }
        if senses.caste() == Caste::Queen {
            let named = |(east, south), name| format!("{east},{south},{name}");
            self.list(senses.losses().iter().map(|loss| named(loss.place, loss.caste.name())));
            self.list(senses.deliveries().iter().map(|load| named(load.place, load.resource.name())));
        }
    }

    fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let items = Vec::from_iter(items).join(";");
        self.word(if items.is_empty() { "-" } else { &items });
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
    pub version: Version,
    serials: Vec<u32>,
    decisions: Vec<Option<Decision>>,
    pub notes: Vec<(u32, String)>,
    pub took: std::time::Duration,
}

impl Reply {
    pub fn new(version: Version, serials: Vec<u32>) -> Self {
        Self { version, decisions: vec![None; serials.len()], serials, notes: Vec::new(), took: Default::default() }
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
        let decision = decision(words, self.version).map_err(|why| nonsense(line, why))?;
        if self.decisions[place].replace(decision).is_some() {
            return Err(nonsense(line, "this ant already has an action for this tick"));
        }
        self.notes.extend(note.map(|note| (serial, printable(note.trim(), MAX_NOTE_CHARS))));
        Ok(false)
    }
}

fn decision<'a>(mut words: impl Iterator<Item = &'a str>, version: Version) -> Result<Decision, &'static str> {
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
    let (mut decision, mut moved) = (Decision::from(action), [false; 2]);
    while let Some(word) = words.next() {
        match (word, version) {
            ("order", _) if decision.order.is_none() => {
                let order = one_of(words.next(), ORDERS, Order::name);
                decision.order = Some(order.ok_or("an order is gather, food, points, home or raid")?);
            }
            ("flag", Version::V2) => {
                let flag = one_of(words.next(), Flag::ALL, Flag::name).ok_or("a flag is forage or war")?;
                if std::mem::replace(&mut moved[flag as usize], true) {
                    return Err("a flag is moved only once a tick");
                }
                decision = decision.and_flag(flag, place(words.next().unwrap_or_default())?);
            }
            ("flag", Version::V1) => return Err("flags are for bots that answer `ready 2`"),
            (_, Version::V1) => return Err("only `order NAME` and `# a note` may follow an action"),
            (_, Version::V2) => return Err("only `order NAME`, `flag NAME PLACE` and `# a note` may follow an action"),
        }
    }
    Ok(decision)
}

fn place(word: &str) -> Result<Option<(i32, i32)>, &'static str> {
    let cells = |text: &str| text.parse().ok().filter(|cells| (-Flags::REACH..=Flags::REACH).contains(cells));
    let place = word.split_once(',').and_then(|(east, south)| cells(east).zip(cells(south)));
    if place.is_none() && word != "-" {
        return Err("a flag's place is EAST,SOUTH in whole cells from -4096 to 4096, such as 40,-25, or - to lift it");
    }
    Ok(place)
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
        let mut question = Question::new(Version::V1);
        scene.turn(0).sense(|serial, senses, _| question.add(serial, senses));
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
        let mut reply = Reply::new(Version::V1, vec![0, 4, 9]);
        let lines = ["9  mark west # to \u{1b}[2J#home\r", "", "0 hatch worker order raid", "done\r"];
        assert_eq!(lines.map(|line| reply.read(line).unwrap()), [false, false, false, true]);
        assert_eq!(reply.decision(0), Action::Hatch(Caste::Worker).and_order(Order::Raid));
        assert_eq!(reply.decision(4), Action::Wait.into());
        assert_eq!(reply.decision(9), Action::MarkAndMove(Direction::West).into());
        assert_eq!(reply.notes, [(9, "to \\u{1b}[2J#home".to_owned())]);
    }

    #[test]
    fn version_2_adds_the_flags_and_the_queens_news_to_the_end_of_each_line() {
        let mut scene = Plan::new("orders.flags=true").stock((2, 2), [0, 1]).start();
        let worker = scene.worker(0, (2, 2));
        scene.play(&[(worker, Action::Take(Resource::Points))]);
        for place in [FIELD, (1, 30)] {
            scene.worker(0, place);
            scene.commander(1, place);
        }
        let flag = Decision::from(Action::Wait).and_flag(Flag::War, Some((-3, 9)));
        scene.play(&[(worker, Action::Drop(Resource::Points).into()), (crate::battle::tests::queen(0), flag)]);
        scene.sense(worker, |_| ());
        let [old, new] = [Version::V1, Version::V2].map(|version| {
            let mut question = Question::new(version);
            scene.turn(0).sense(|serial, senses, _| question.add(serial, senses));
            String::from_utf8(question.headed(Some(&Rules::of(scene.settings()))).text).unwrap()
        });
        let added: Vec<_> = old.lines().zip(new.lines()).map(|(old, new)| new.strip_prefix(old).unwrap()).collect();
        assert_eq!(added, [" flags=1", "", " - -3,9 18,18,worker;-1,28,worker 0,0,points", " - -3,9"]);
    }

    #[test]
    fn only_version_2_moves_flags() {
        let read = |version, line| {
            let mut reply = Reply::new(version, vec![0]);
            reply.read(line).map(|_| reply.decision(0))
        };
        let moved = Action::Wait.and_order(Order::Food).and_flag(Flag::Forage, Some((4, -5))).and_flag(Flag::War, None);
        assert_eq!(read(Version::V2, "0 wait flag war - order food flag forage 4,-5 # off"), Ok(moved));
        assert!(read(Version::V1, "0 wait flag war -").unwrap_err().contains("ready 2"));
        for (line, why) in [
            ("0 wait flag peace 1,1", "forage or war"),
            ("0 wait flag war", "EAST,SOUTH"),
            ("0 wait flag war 1, 2", "EAST,SOUTH"),
            ("0 wait flag war 4097,0", "4096"),
            ("0 wait flag war - flag war -", "only once"),
        ] {
            assert!(read(Version::V2, line).unwrap_err().contains(why), "{line}");
        }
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
            let mut reply = Reply::new(Version::V1, vec![0, 4]);
            reply.read("0 heal").unwrap();
            let offence = reply.read(line).unwrap_err();
            assert!(offence.contains(line) && offence.contains(why), "{offence}");
        }
    }
}
