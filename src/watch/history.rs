//! The story of a match: its curves, and the events that changed it.

use super::battles::Battle;
use super::figures::{Curves, Sample};
use super::places::{self, NamedHeap};
use super::recent::{IncidentKind, Recent, commanders_in_touch};
use super::setting_changes::{SettingChange, SettingChanges};
use crate::basics::grid::Cell;
use crate::basics::limits::{MAX_COLONIES, TICKS_PER_SECOND};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Action, Caste, Colony, Match, Order};
use crate::map::Resource;

/// Beyond so many, the slightest is forgotten.
const MOST_EVENTS: usize = 500;
/// A battle is told once it has killed so many, and one in so many of the living.
const BATTLE_DEATHS: u32 = 12;
const BATTLE_SHARE: u32 = 50;
/// After one line on a colony's chain, or on its queen's order, there is none for this long.
const REST_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// Fewer relaying commanders than this are no chain.
const CHAIN_COMMANDERS: usize = 6;
/// A load takes longer than this to pick up, so looking this often misses few.
const HEAP_TICKS: u32 = 4;

#[derive(Clone)]
pub struct Event {
    pub tick: u32,
    pub colony: usize,
    pub cell: Cell,
    pub kind: EventKind,
    pub(super) text: String,
}

#[derive(Clone, PartialEq)]
pub enum EventKind {
    FirstFind,
    Find,
    HeapEmptied,
    FirstBlood,
    /// As it last stood, and where it was.
    Battle(Box<Battle>, String),
    ChainCut,
    Lead,
    Order,
    Out,
}

impl Event {
    /// A replay's history runs ahead, so a battle that is still on in `recent` is told as it stands there.
    pub fn text(&self, recent: &Recent) -> String {
        let EventKind::Battle(battle, place) = &self.kind else { return self.text.clone() };
        recent.battles().iter().find(|now| now.id == battle.id).unwrap_or(battle).told(place)
    }

    pub fn battle(&self) -> Option<&Battle> {
        if let EventKind::Battle(battle, _) = &self.kind { Some(battle) } else { None }
    }

    /// How much it matters, counted in deaths.
    pub(super) fn weight(&self) -> u32 {
        match &self.kind {
            EventKind::Battle(battle, _) => battle.deaths(),
            EventKind::Out => 100,
            EventKind::Lead => 10 + self.tick / TICKS_PER_SECOND,
            EventKind::ChainCut => 30,
            EventKind::Find | EventKind::HeapEmptied => 15,
            EventKind::FirstFind | EventKind::FirstBlood => 10,
            EventKind::Order => 1,
        }
    }
}

/// What was last seen of a colony.
#[derive(Clone, Default)]
struct Followed {
    order: Order,
    next_order_tick: u32,
    /// The commanders who heard the queen only through others, at each of the last two seconds.
    relayed: [usize; 2],
    next_chain_tick: u32,
    has_ants: bool,
    has_failed: bool,
}

#[derive(Clone)]
pub struct History {
    curves: Curves,
    settings: SettingChanges,
    events: Vec<Event>,
    colonies: Vec<Followed>,
    heaps: Vec<NamedHeap>,
    /// For each heap, how often each colony was seen taking from it. `None` once it is empty.
    takings: Vec<Option<[u32; MAX_COLONIES]>>,
    leader: Option<usize>,
    has_bled: bool,
}

impl History {
    pub fn new(game: &Match) -> Self {
        let (heaps, mut curves) = (places::name_heaps(game.board()), Curves::default());
        curves.record(game);
        let (colonies, takings) = (vec![Followed::default(); game.colonies().len()], vec![Some([0; _]); heaps.len()]);
        let settings = SettingChanges::new(game);
        Self { curves, settings, events: Vec::new(), colonies, heaps, takings, leader: None, has_bled: false }
    }

    pub fn curves(&self) -> &Curves {
        &self.curves
    }

    /// Between two ticks, as a shorter match may have no next one.
    pub fn record_settings(&mut self, game: &Match) {
        self.settings.record(game, game.tick());
    }

    pub fn setting_changes(&self) -> &[SettingChange] {
        &self.settings.list
    }

    /// The oldest first.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// As they lay at the start.
    pub fn heaps(&self) -> &[NamedHeap] {
        &self.heaps
    }

    pub fn name_of_heap(&self, cell: Cell, resource: Resource) -> Option<&str> {
        let named = self.heaps.iter().find(|named| named.heap.resource == resource && named.contains(cell));
        named.map(|named| &*named.name)
    }

    /// To be called after every tick, once `recent` has recorded it.
    pub fn record(&mut self, game: &Match, recent: &Recent) {
        self.curves.record(game);
        self.settings.record(game, game.tick() - 1);
        game.colonies().for_each(|colony| self.follow_colony(game, colony));
        self.follow_lead(game);
        self.follow_fights(game, recent);
        if game.tick().is_multiple_of(HEAP_TICKS) {
            self.follow_takings(game);
        }
        if game.tick().is_multiple_of(TICKS_PER_SECOND) {
            self.follow_heaps(game);
            game.colonies().for_each(|colony| self.follow_chain(game, recent, colony));
        }
    }

    /// Which resource to fetch is routine, unless the player orders it.
    fn follow_colony(&mut self, game: &Match, colony: &Colony) {
        let (followed, mut news) = (&mut self.colonies[colony.index], Vec::new());
        if std::mem::replace(&mut followed.order, colony.order) != colony.order {
            let deed = match colony.order {
                _ if colony.player_queen.is_some() => Some(format!(" orders “{}”", colony.order.name())),
                _ if game.tick() < followed.next_order_tick => None,
                Order::Home => Some(" calls everyone home".to_owned()),
                Order::Raid => Some(" sends everyone raiding".to_owned()),
                _ => None,
            };
            if let Some(deed) = deed {
                followed.next_order_tick = game.tick() + REST_TICKS;
                news.push((EventKind::Order, deed));
            }
        }
        if std::mem::replace(&mut followed.has_ants, colony.population() > 0) && colony.population() == 0 {
            news.push((EventKind::Out, " has only its queen left".to_owned()));
        }
        if let Some(error) = colony.error.as_ref().filter(|_| !std::mem::replace(&mut followed.has_failed, true)) {
            news.push((EventKind::Out, format!(" is out: {error}")));
        }
        news.into_iter().for_each(|(kind, deed)| self.tell(game, colony.index, colony.nest, kind, &deed));
    }

    /// A lead must be clear, or a close race would fill the feed, and in the opening it means nothing.
    fn follow_lead(&mut self, game: &Match) {
        let is_news = |&best: &usize| {
            self.leader != Some(best) && game.colonies().len() > 1 && game.tick() * 5 > game.ticks_left()
        };
        let Some(best) = game.leader().filter(is_news).map(|best| game.colony(best)) else { return };
        let to_beat = self.leader.map_or(0, |leader| game.colony(leader).score);
        if best.score > to_beat + (to_beat / 25 + 20).min(to_beat / 50 + 300) {
            let from = self.leader.replace(best.index).map(|former| format!(" from {}", COLONY_NAMES[former]));
            let deed = format!(" takes the lead{}", from.unwrap_or_default());
            let text = format!("{}{deed}", COLONY_NAMES[best.index]);
            // It is told once it is clear, but dated when it happened.
            let tick = self.ahead_since(game, best.index);
            self.add(Event { tick, colony: best.index, cell: best.nest, kind: EventKind::Lead, text });
        }
    }

    /// The first whole second from which the leader, `colony`, has been ahead of every rival.
    pub(super) fn ahead_since(&self, game: &Match, colony: usize) -> u32 {
        let is_ahead = |sample: &&Sample| {
            let mut rivals = game.colonies().filter(|rival| rival.index != colony && rival.error.is_none());
            rivals.all(|rival| sample.colonies[rival.index].score < sample.colonies[colony].score)
        };
        let since = self.curves.until(game.tick()).iter().rev().take_while(is_ahead).last();
        since.map_or(game.tick(), |sample| sample.tick)
    }

    fn follow_fights(&mut self, game: &Match, recent: &Recent) {
        let Some(duel) = game.log().duels.first() else { return };
        if !std::mem::replace(&mut self.has_bled, true) {
            let deed = format!(" draws first blood from {}", COLONY_NAMES[duel.loser.colony()]);
            self.tell(game, duel.winner.colony(), duel.cell, EventKind::FirstBlood, &deed);
        }
        let least = BATTLE_DEATHS.max(game.colonies().map(Colony::population).sum::<u32>() / BATTLE_SHARE);
        for battle in recent.battles().iter().filter(|battle| battle.is_raging()) {
            let told = self.events.iter().rposition(|event| event.battle().is_some_and(|told| told.id == battle.id));
            let is_news = told.map_or(battle.deaths() >= least, |told| self.events[told].weight() < battle.deaths());
            if !is_news {
                continue;
            }
            let (cell, place) = (battle.peak.cell, places::describe(battle.peak.cell, game, &self.heaps));
            let (text, kind) = (battle.told(&place), EventKind::Battle(Box::new(*battle), place));
            let event = Event { tick: game.tick(), colony: battle.sides()[0], cell, kind, text };
            match told {
                Some(told) => self.events[told] = Event { tick: self.events[told].tick, ..event },
                None => self.add(event),
            }
        }
    }

    /// Of food, only the match's first find is told.
    fn follow_takings(&mut self, game: &Match) {
        let mut takers = Vec::new();
        game.choices().for_each(|(ant, _, choice)| {
            if let (Action::Take(resource), true) = (choice.action, ant.last_action_worked) {
                let is_taken = |named: &NamedHeap| named.heap.resource == resource && named.contains(ant.cell);
                takers.extend(self.heaps.iter().position(is_taken).map(|heap| (ant.id(), heap, ant.cell)));
            }
        });
        takers.sort_unstable();
        for (ant, heap, cell) in takers {
            let is_first = self.takings.iter().all(|&takings| takings == Some([0; _]));
            let Some(takings) = &mut self.takings[heap] else { continue };
            let is_find = *takings == [0; _];
            takings[ant.colony()] += 1;
            if is_first || is_find && self.heaps[heap].heap.resource == Resource::Points {
                let kind = if is_first { EventKind::FirstFind } else { EventKind::Find };
                self.tell(game, ant.colony(), cell, kind, &format!(" finds {}", self.heaps[heap].name));
            }
        }
    }

    fn follow_heaps(&mut self, game: &Match) {
        for index in 0..self.heaps.len() {
            let NamedHeap { heap, name, centre, units, .. } = &self.heaps[index];
            let is_emptied = |takings: &mut [u32; MAX_COLONIES]| {
                heap.resource == Resource::Points && *takings != [0; _] && heap.units(game.board()) * 20 < *units
            };
            if let Some(takings) = self.takings[index].take_if(is_emptied) {
                let most = (0..MAX_COLONIES).max_by_key(|&colony| takings[colony]).unwrap_or(0);
                self.tell(game, most, *centre, EventKind::HeapEmptied, &format!(" empties {name}"));
            }
        }
    }

    /// Commanders also walk out of earshot, so a chain counts as cut only where one has just died.
    fn follow_chain(&mut self, game: &Match, recent: &Recent, colony: &Colony) {
        let is_relayed = |cell| !colony.nest.within(game.settings().queen_radius, cell);
        let relayed = commanders_in_touch(game, colony.index).filter(|ant| is_relayed(ant.cell)).count();
        let followed = &mut self.colonies[colony.index];
        let before = followed.relayed[0].min(followed.relayed[1]);
        followed.relayed = [followed.relayed[1], relayed];
        let had_chain = before >= CHAIN_COMMANDERS && colony.order != Order::Home;
        if !had_chain || relayed * 3 > before || game.tick() < followed.next_chain_tick {
            return;
        }
        let lately = recent.incidents().take_while(|incident| incident.tick + 2 * TICKS_PER_SECOND > game.tick());
        let mut own = lately.filter(|incident| incident.colony == colony.index);
        if let Some(death) =
            own.find(|incident| matches!(incident.kind, IncidentKind::Death { caste: Caste::Commander, .. }))
        {
            followed.next_chain_tick = game.tick() + REST_TICKS;
            self.tell(game, colony.index, death.cell, EventKind::ChainCut, "'s chain is cut");
        }
    }

    fn tell(&mut self, game: &Match, colony: usize, cell: Cell, kind: EventKind, deed: &str) {
        self.add(Event { tick: game.tick(), colony, cell, kind, text: format!("{}{deed}", COLONY_NAMES[colony]) });
    }

    fn add(&mut self, event: Event) {
        if self.events.len() == MOST_EVENTS {
            self.events.remove((0..MOST_EVENTS).min_by_key(|&index| self.events[index].weight()).unwrap_or(0));
        }
        self.events.insert(self.events.partition_point(|earlier| earlier.tick <= event.tick), event);
    }
}
