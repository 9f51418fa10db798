//! Frames what matters, until the player takes the camera.

use bevy::prelude::*;
use bevy_egui::egui;

use super::camera::Steer;
use super::view::SceneSystems;
use crate::battle::Match;
use crate::settings::TICKS_PER_SECOND;
use crate::watch::{Battle, Event, EventKind};
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::Tool;
use crate::window::base::events::{MatchJumped, MatchOpened, ReignChanged};
use crate::window::base::map_camera::{CameraMove, MapCamera, centre_of, scene_at};
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::tools::Tools;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Director { is_on: true, ..default() })
        .add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(
            Update,
            (start_over, give_way_to_queen, direct).chain().before(SceneSystems::Camera).run_if(in_state(ShowsMatch)),
        );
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
    Battle(u32),
    LastRun,
}

fn obey(mut actions: MessageReader<PlayerAction>, mut director: ResMut<Director>) {
    for action in actions.read() {
        let is_on = match action {
            PlayerAction::ToggleDirector => !director.is_on,
            PlayerAction::Camera(CameraMove::Resize(_)) => continue,
            PlayerAction::Camera(_) | PlayerAction::ToggleFollow => false,
            _ => continue,
        };
        *director = Director { is_on, ..default() };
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
    let game = shown.game();
    let anthills = (Subject::Anthills, camera.area_round(&Vec::from_iter(game.colonies().map(|colony| colony.nest))));
    let (subject, area) = director.pick(&shown).filter(|_| time.relative_speed() <= FASTEST).unwrap_or(anthills);
    let is_held = match (director.subject, subject) {
        (None, _) => false,
        (Some(Subject::Anthills), Subject::First(_)) => director.held_seconds < LEAST_HOLD_BEFORE_A_FIRST,
        _ => director.held_seconds < LEAST_HOLD,
    };
    if director.subject != Some(subject) && !is_held {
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
        let first = shown.history()?.events().iter().rfind(|event| self.is_fresh_first(event, now));
        let first = first.map(|first| (Subject::First(first.tick), scene_at(first.cell)));
        first.or_else(|| {
            let battle = self.pick_battle(&shown.recent()?.raging_battles())?;
            Some((Subject::Battle(battle.id), scene_at(battle.centre())))
        })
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

/// The leader's anthill, and the second's too if it is close.
fn last_run(game: &Match) -> egui::Rect {
    let ranking = game.ranking();
    let contenders = ranking.iter().take(2).filter(|colony| colony.score * 10 >= ranking[0].score * 9);
    egui::Rect::from_points(&Vec::from_iter(contenders.map(|colony| centre_of(colony.nest)))).expand(48.0)
}
