//! The director, which points the camera at what matters until the player takes it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2};

use super::camera::Steer;
use super::view::SceneSystems;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::Match;
use crate::watch::tracking::{Battle, Event, EventKind, Recent, Road, Stage};
use crate::window::base::action::{Action, any};
use crate::window::base::events::{MatchJumped, MatchOpened, ReignChanged};
use crate::window::base::map_camera::{CameraMove, MapCamera, centre_of, scene_at};
use crate::window::base::schedules::{ActionSystems, HandleActions};
use crate::window::controls::selection::Selection;
use crate::window::controls::tools::{Tool, Tools};
use crate::window::screens::shown::{ShownGame, ShownSource, ShownStory};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Director::fresh(true));
    app.add_message::<ToggleDirector>();
    app.add_systems(HandleActions, switch_on_or_off.in_set(ActionSystems::View));
    app.add_systems(Update, (start_over, give_way_to_queen, direct).chain().in_set(SceneSystems::Director));
}

/// A shot is held for at least so many real seconds, the glide to it included.
const LEAST_HOLD: f32 = 6.0;
/// The wide shot gives way sooner to a first or a road, as those don't last.
const LEAST_HOLD_BEFORE_NEWS: f32 = 3.0;
/// After so many real seconds, the director looks for a change.
const LONG_HOLD: f32 = 12.0;
/// A first find or first blood is still worth showing for so long.
const NEWS_TICKS: u32 = 6 * TICKS_PER_SECOND;
/// For so long before the end of a match, the leaders' anthills are shown.
const LAST_RUN_TICKS: u32 = 8 * TICKS_PER_SECOND;
/// Above this speed there are no close shots, as all would be over before the camera arrived.
const FASTEST_FOR_CLOSE_SHOTS: f32 = 4.0;
/// A new queen is shown so many cells round her anthill.
const QUEEN_CELLS: f32 = 135.0;
/// A road must be longer than this to get a shot.
const LONG_ROAD_CELLS: u32 = 50;
/// A road is shown until it has been open for a moment, but for at most [`MOST_ROAD_TICKS`].
const OPEN_ROAD_TICKS: u32 = 2 * TICKS_PER_SECOND;
const MOST_ROAD_TICKS: u32 = 16 * TICKS_PER_SECOND;
/// So many cells are shown beyond the end of a road.
const ROAD_MARGIN: f32 = 16.0;
const LAST_RUN_MARGIN: f32 = 48.0;

#[derive(Message, Clone, Copy)]
pub struct ToggleDirector;

impl Action for ToggleDirector {}

#[derive(Resource)]
pub struct Director {
    pub is_on: bool,
    /// The subject is `None` while the camera is where the player left it.
    subject: Option<Subject>,
    held_seconds: f32,
    shown_before: Vec<Subject>,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    /// This is the wide shot, to which the director returns when nothing else is worth showing.
    Anthills,
    /// A first is the match's first find or first blood.
    First {
        tick: u32,
    },
    /// A road is known by the tick of its flag.
    Road {
        flagged: u32,
    },
    Battle {
        id: u32,
    },
    LastRun,
}

/// A subject, and the area of the map that shows it.
struct Shot {
    subject: Subject,
    area: egui::Rect,
}

/// Besides its own switch, the director stops as soon as the player takes the camera.
fn switch_on_or_off(
    mut toggles: MessageReader<ToggleDirector>,
    mut camera_moves: MessageReader<CameraMove>,
    selection: Res<Selection>,
    mut was_following: Local<bool>,
    mut director: ResMut<Director>,
) {
    for camera_move in camera_moves.read() {
        let is_by_player = !matches!(camera_move, CameraMove::Resize(_));
        if is_by_player {
            *director = Director::fresh(false);
        }
    }
    if selection.is_followed() && !*was_following {
        *director = Director::fresh(false);
    }
    *was_following = selection.is_followed();
    for _ in toggles.read() {
        *director = Director::fresh(!director.is_on);
    }
}

/// In another match, or at another time, the director forgets what it has shown.
fn start_over(
    mut opened: MessageReader<MatchOpened>,
    mut jumped: MessageReader<MatchJumped>,
    mut director: ResMut<Director>,
) {
    let is_opened = any(&mut opened);
    let has_jumped = any(&mut jumped);
    if is_opened || has_jumped {
        *director = Director::fresh(director.is_on);
    }
}

/// A player who is queen points at places, so the director shows her the ground once and then keeps still.
fn give_way_to_queen(
    mut reigns: MessageReader<ReignChanged>,
    mut director: ResMut<Director>,
    game: ShownGame,
    source: ShownSource,
    camera: Res<MapCamera>,
    mut steers: MessageWriter<Steer>,
) {
    let Some(&ReignChanged { colony: Some(colony), .. }) = reigns.read().last() else { return };
    let Some(colony) = game.colonies().nth(colony) else { return };
    *director = Director::fresh(false);

    let challenge = source.live().and_then(|live| live.challenge.as_ref());
    let is_challenge_without_fog = challenge.is_some_and(|challenge| !challenge.fog);
    if is_challenge_without_fog {
        steers.write(Steer(CameraMove::FrameMap));
    } else {
        let round_anthill = square_round(colony.nest, QUEEN_CELLS).intersect(camera.map());
        steers.write(Steer(CameraMove::GlideTo(round_anthill)));
    }
}

/// What the player is doing, as far as it limits the director.
#[derive(SystemParam)]
struct Audience<'w> {
    time: Res<'w, Time<Virtual>>,
    tools: Res<'w, Tools>,
    source: ShownSource<'w>,
}

impl Audience<'_> {
    fn needs_still_map(&self) -> bool {
        let holds_brush = self.tools.tool() != Tool::Pointer;
        self.time.is_paused() || holds_brush || self.source.is_edited()
    }

    fn can_follow_close_shots(&self) -> bool {
        self.time.relative_speed() <= FASTEST_FOR_CLOSE_SHOTS
    }
}

fn direct(
    mut director: ResMut<Director>,
    audience: Audience,
    game: ShownGame,
    story: ShownStory,
    camera: Res<MapCamera>,
    real_time: Res<Time<Real>>,
    mut steers: MessageWriter<Steer>,
) {
    if !director.is_on || audience.needs_still_map() {
        return;
    }
    director.held_seconds += real_time.delta_secs();

    let close_shot = if audience.can_follow_close_shots() { director.close_shot(&game, &story) } else { None };
    let Shot { subject, area } = close_shot.unwrap_or_else(|| wide_shot(&game, &story, &camera));
    let is_new = director.subject != Some(subject);
    // The wide shot grows as the roads do.
    let is_outgrown = subject == Subject::Anthills && !camera.visible().expand(ROAD_MARGIN).contains_rect(area);
    if (is_new || is_outgrown) && director.may_cut_to(subject) {
        director.cut_to(subject);
        steers.write(Steer(CameraMove::GlideTo(area)));
    }
}

impl Director {
    /// A director that has shown nothing yet.
    fn fresh(is_on: bool) -> Self {
        Self { is_on, subject: None, held_seconds: 0.0, shown_before: Vec::new() }
    }

    fn may_cut_to(&self, next: Subject) -> bool {
        let Some(current) = self.subject else { return true };
        let is_news = matches!(next, Subject::First { .. } | Subject::Road { .. });
        let least_hold = if current == Subject::Anthills && is_news { LEAST_HOLD_BEFORE_NEWS } else { LEAST_HOLD };
        self.held_seconds >= least_hold
    }

    fn cut_to(&mut self, subject: Subject) {
        self.subject = Some(subject);
        self.held_seconds = 0.0;
        self.shown_before.push(subject);
    }

    fn has_shown(&self, subject: Subject) -> bool {
        self.shown_before.contains(&subject)
    }

    /// Tries the subjects in the order of their importance.
    fn close_shot(&self, game: &Match, story: &ShownStory) -> Option<Shot> {
        let now = game.tick();
        // In a short match, the last run takes at most a fifth of the time.
        if game.ticks_left() <= LAST_RUN_TICKS.min(now / 4) {
            return Some(last_run_shot(game));
        }
        let recent = story.recent()?;
        if let Some(road) = self.pick_road(recent.roads(), game) {
            return Some(road_shot(road, game));
        }
        if let Some(first) = story.history()?.events().iter().rfind(|event| self.is_fresh_first(event, now)) {
            return Some(Shot { subject: Subject::First { tick: first.tick }, area: scene_at(first.cell) });
        }
        let battle = self.pick_battle(&recent.raging_battles())?;
        Some(Shot { subject: Subject::Battle { id: battle.id }, area: scene_at(battle.centre()) })
    }

    /// Only one road is ever shown: the first long one, from its report until it has been open for a moment.
    fn pick_road<'a>(&self, roads: &'a [Road], game: &Match) -> Option<&'a Road> {
        let now = game.tick();
        if let Some(Subject::Road { flagged }) = self.subject {
            let road = roads.iter().find(|road| road.flagged == flagged)?;
            let is_finished = road.stage == Stage::Open && now > road.since + OPEN_ROAD_TICKS;
            let takes_too_long = now > flagged + MOST_ROAD_TICKS;
            return if is_finished || takes_too_long { None } else { Some(road) };
        }
        if self.shown_before.iter().any(|subject| matches!(subject, Subject::Road { .. })) {
            return None;
        }
        roads.iter().find(|road| {
            let is_long = !game.colony(road.colony).nest.within(LONG_ROAD_CELLS, road.end);
            let is_just_flagged = now < road.flagged + TICKS_PER_SECOND;
            is_long && is_just_flagged
        })
    }

    fn is_fresh_first(&self, event: &Event, now: u32) -> bool {
        matches!(event.kind, EventKind::FirstFind | EventKind::FirstBlood)
            && (event.tick..event.tick + NEWS_TICKS).contains(&now)
            && !self.has_shown(Subject::First { tick: event.tick })
    }

    /// `raging` has the fiercest battle first.
    fn pick_battle<'a>(&self, raging: &[&'a Battle]) -> Option<&'a Battle> {
        let fiercest = raging.first()?;
        let is_held_long = self.held_seconds > LONG_HOLD;
        // The director stays with a battle for a while, unless another grows twice as fierce.
        let current = raging.iter().find(|battle| self.subject == Some(Subject::Battle { id: battle.id }));
        if let Some(current) = current
            && !is_held_long
            && current.heat * 2.0 > fiercest.heat
        {
            return Some(current);
        }
        // A wide shot comes between two close ones, unless the first was short.
        let is_close = !matches!(self.subject, None | Some(Subject::Anthills));
        let is_short = self.held_seconds < LEAST_HOLD + 1.0;
        if is_close && !is_short {
            return None;
        }
        // A battle is shown a second time only after a long wide shot.
        raging.iter().copied().find(|battle| is_held_long || !self.has_shown(Subject::Battle { id: battle.id }))
    }
}

/// The wide shot has the anthills, the ground that they fight over, and the far end of every road.
fn wide_shot(game: &Match, story: &ShownStory, camera: &MapCamera) -> Shot {
    let anthills: Vec<Cell> = game.colonies().map(|colony| colony.nest).collect();
    let mut area = camera.area_round(&anthills);
    for road in story.recent().map(Recent::roads).unwrap_or_default() {
        area = area.union(square_round(road.end, ROAD_MARGIN));
    }
    Shot { subject: Subject::Anthills, area: area.intersect(camera.map()) }
}

fn road_shot(road: &Road, game: &Match) -> Shot {
    let ends = [centre_of(game.colony(road.colony).nest), centre_of(road.end)];
    let area = egui::Rect::from_points(&ends).expand(2.0 * ROAD_MARGIN);
    Shot { subject: Subject::Road { flagged: road.flagged }, area }
}

/// The last shot has the leader's anthill, and the second's too if it has nine tenths of the leader's score.
fn last_run_shot(game: &Match) -> Shot {
    let ranking = game.ranking();
    let contenders = ranking.iter().take(2).filter(|colony| colony.score * 10 >= ranking[0].score * 9);
    let anthills: Vec<Pos2> = contenders.map(|colony| centre_of(colony.nest)).collect();
    Shot { subject: Subject::LastRun, area: egui::Rect::from_points(&anthills).expand(LAST_RUN_MARGIN) }
}

fn square_round(cell: Cell, margin: f32) -> egui::Rect {
    egui::Rect::from_pos(centre_of(cell)).expand(margin)
}
