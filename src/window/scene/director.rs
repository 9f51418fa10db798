//! Frames what matters, until the player takes the camera.

use bevy::prelude::*;
use bevy_egui::egui;

use super::camera::Steer;
use super::view::SceneSystems;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::Match;
use crate::watch::{Battle, Event, EventKind, Recent, Road, Stage};
use crate::window::base::action::Action;
use crate::window::base::events::{MatchJumped, MatchOpened, ReignChanged};
use crate::window::base::map_camera::{CameraMove, MapCamera, centre_of, scene_at};
use crate::window::base::schedules::ActionSystems;
use crate::window::base::schedules::HandleActions;
use crate::window::controls::selection::Selection;
use crate::window::controls::tools::Tool;
use crate::window::controls::tools::Tools;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Director { is_on: true, ..default() })
        .add_message::<ToggleDirector>()
        .add_systems(HandleActions, switch_on_or_off.in_set(ActionSystems::View))
        .add_systems(Update, (start_over, give_way_to_queen, direct).chain().in_set(SceneSystems::Director));
}

/// In real seconds, with the glide. The view of all the anthills gives way sooner to a first.
const LEAST_HOLD: f32 = 6.0;
const LEAST_HOLD_BEFORE_A_FIRST: f32 = 3.0;
const MOST_HOLD: f32 = 12.0;
/// A first find or first blood is still worth showing for so long.
const NEWS_TICKS: u32 = 6 * TICKS_PER_SECOND;
const LAST_RUN_TICKS: u32 = 8 * TICKS_PER_SECOND;
/// Any faster, and all would be over before the camera arrived.
const FASTEST: f32 = 4.0;
/// How far round her anthill a new queen is shown.
const QUEEN_CELLS: f32 = 135.0;
/// A road that is followed from its report on is at least so long, and is shown for at most so many ticks.
const LONG_ROAD_CELLS: u32 = 50;
const ROAD_TICKS: u32 = 16 * TICKS_PER_SECOND;
/// The cells that are shown beyond the end of a road.
const ROAD_MARGIN: f32 = 16.0;

#[derive(Message, Clone, Copy)]
pub struct ToggleDirector;

impl Action for ToggleDirector {}

#[derive(Resource, Default)]
pub struct Director {
    pub is_on: bool,
    /// `None` while the camera is where the player left it.
    subject: Option<Subject>,
    held_seconds: f32,
    shown_before: Vec<Subject>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Anthills,
    /// The first find or first blood, by its tick.
    First(u32),
    /// By the tick of its flag.
    Road(u32),
    Battle(u32),
    LastRun,
}

/// The director also stops as soon as the player takes the camera.
fn switch_on_or_off(
    mut toggles: MessageReader<ToggleDirector>,
    mut camera_moves: MessageReader<CameraMove>,
    selection: Res<Selection>,
    mut was_following: Local<bool>,
    mut director: ResMut<Director>,
) {
    let moves_by_player =
        camera_moves.read().filter(|camera_move| !matches!(camera_move, CameraMove::Resize(_))).count();
    let begins_to_follow = selection.is_followed() && !*was_following;
    *was_following = selection.is_followed();
    if moves_by_player > 0 || begins_to_follow {
        *director = Director::default();
    }
    for _ in toggles.read() {
        *director = Director { is_on: !director.is_on, ..default() };
    }
}

fn start_over(
    mut opened: MessageReader<MatchOpened>,
    mut jumped: MessageReader<MatchJumped>,
    mut director: ResMut<Director>,
) {
    if opened.read().count() + jumped.read().count() > 0 {
        *director = Director { is_on: director.is_on, ..default() };
    }
}

/// A queen points at places, so the map must keep still.
fn give_way_to_queen(
    mut reigns: MessageReader<ReignChanged>,
    mut director: ResMut<Director>,
    (shown, camera): (ShownMatch, Res<MapCamera>),
    mut steers: MessageWriter<Steer>,
) {
    let Some(own) = reigns.read().last().and_then(|reign| shown.game().colonies().nth(reign.colony?)) else { return };
    *director = Director::default();
    let around = egui::Rect::from_pos(centre_of(own.nest)).expand(QUEEN_CELLS).intersect(camera.map());
    let is_drawn = shown.live().and_then(|live| live.challenge.as_ref()).is_some_and(|challenge| !challenge.fog);
    steers.write(Steer(if is_drawn { CameraMove::FrameMap } else { CameraMove::GlideTo(around) }));
}

fn direct(
    mut director: ResMut<Director>,
    (shown, camera, tools): (ShownMatch, Res<MapCamera>, Res<Tools>),
    (time, real): (Res<Time<Virtual>>, Res<Time<Real>>),
    mut steers: MessageWriter<Steer>,
) {
    // A brush needs the map to keep still.
    if !director.is_on || time.is_paused() || tools.tool() != Tool::Pointer || shown.is_edited() {
        return;
    }
    director.held_seconds += real.delta_secs();
    let closer_look = if time.relative_speed() <= FASTEST { director.pick(&shown) } else { None };
    let (subject, area) = closer_look.unwrap_or_else(|| (Subject::Anthills, wide_view(&shown, &camera)));
    // The wide view grows as the roads do.
    let is_outgrown = subject == Subject::Anthills && !camera.visible().expand(ROAD_MARGIN).contains_rect(area);
    let is_held = match (director.subject, subject) {
        (None, _) => false,
        (Some(Subject::Anthills), Subject::First(_) | Subject::Road(_)) => {
            director.held_seconds < LEAST_HOLD_BEFORE_A_FIRST
        }
        _ => director.held_seconds < LEAST_HOLD,
    };
    if (director.subject != Some(subject) || is_outgrown) && !is_held {
        (director.subject, director.held_seconds) = (Some(subject), 0.0);
        director.shown_before.push(subject);
        steers.write(Steer(CameraMove::GlideTo(area)));
    }
}

impl Director {
    fn pick(&self, shown: &ShownMatch) -> Option<(Subject, egui::Rect)> {
        let (game, now) = (shown.game(), shown.game().tick());
        if game.ticks_left() <= LAST_RUN_TICKS.min(now / 4) {
            return Some((Subject::LastRun, last_run(game)));
        }
        if let Some(road) = self.pick_road(shown.recent()?.roads(), game) {
            let way = [game.colony(road.colony).nest, road.end].map(centre_of);
            return Some((Subject::Road(road.flagged), egui::Rect::from_points(&way).expand(2.0 * ROAD_MARGIN)));
        }
        let first = shown.history()?.events().iter().rfind(|event| self.is_fresh_first(event, now));
        let first = first.map(|first| (Subject::First(first.tick), scene_at(first.cell)));
        first.or_else(|| {
            let battle = self.pick_battle(&shown.recent()?.raging_battles())?;
            Some((Subject::Battle(battle.id), scene_at(battle.centre())))
        })
    }

    /// The first road of some length, from its report until it has been open for a moment.
    fn pick_road<'a>(&self, roads: &'a [Road], game: &Match) -> Option<&'a Road> {
        let now = game.tick();
        if let Some(Subject::Road(flagged)) = self.subject {
            let road = roads.iter().find(|road| road.flagged == flagged)?;
            let is_told = road.stage == Stage::Open && now > road.since + 2 * TICKS_PER_SECOND;
            return if is_told || now > flagged + ROAD_TICKS { None } else { Some(road) };
        }
        if self.shown_before.iter().any(|subject| matches!(subject, Subject::Road(_))) {
            return None;
        }
        let is_long = |road: &Road| !game.colony(road.colony).nest.within(LONG_ROAD_CELLS, road.end);
        roads.iter().find(|road| is_long(road) && now < road.flagged + TICKS_PER_SECOND)
    }

    fn is_fresh_first(&self, event: &Event, now: u32) -> bool {
        matches!(event.kind, EventKind::FirstFind | EventKind::FirstBlood)
            && (event.tick..event.tick + NEWS_TICKS).contains(&now)
            && !self.shown_before.contains(&Subject::First(event.tick))
    }

    /// `raging` has the fiercest first.
    fn pick_battle<'a>(&self, raging: &[&'a Battle]) -> Option<&'a Battle> {
        let (fiercest, is_long_shot) = (raging.first()?.heat, self.held_seconds > MOST_HOLD);
        let current = raging.iter().find(|battle| self.subject == Some(Subject::Battle(battle.id)));
        if let Some(current) = current.filter(|current| !is_long_shot && current.heat * 2.0 > fiercest) {
            return Some(current);
        }
        // Between two battles comes a look at the whole, unless the first was short.
        let may_cut = matches!(self.subject, None | Some(Subject::Anthills)) || self.held_seconds < LEAST_HOLD + 1.0;
        let is_due = |battle: &&Battle| is_long_shot || !self.shown_before.contains(&Subject::Battle(battle.id));
        raging.iter().copied().find(is_due).filter(|_| may_cut)
    }
}

/// The anthills, the ground that they fight over, and the far end of every road.
fn wide_view(shown: &ShownMatch, camera: &MapCamera) -> egui::Rect {
    let mut area = camera.area_round(&Vec::from_iter(shown.game().colonies().map(|colony| colony.nest)));
    for road in shown.recent().map(Recent::roads).unwrap_or_default() {
        area |= egui::Rect::from_pos(centre_of(road.end)).expand(ROAD_MARGIN);
    }
    area.intersect(camera.map())
}

/// The leader's anthill, and the second's too if it is close.
fn last_run(game: &Match) -> egui::Rect {
    let ranking = game.ranking();
    let contenders = ranking.iter().take(2).filter(|colony| colony.score * 10 >= ranking[0].score * 9);
    egui::Rect::from_points(&Vec::from_iter(contenders.map(|colony| centre_of(colony.nest)))).expand(48.0)
}
