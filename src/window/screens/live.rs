//! A match as it is played, with all that the player does to it.

use std::thread::JoinHandle;
use std::time::Duration;

use bevy::prelude::*;

use super::rewind::Rewind;
use crate::battle::{Caste, Intervention, QueenCommand, Rules};
use crate::error::Result;
use crate::files::StagedFile;
use crate::format::grouped;
use crate::map::GivenMap;
use crate::output;
use crate::replay::Replay;
use crate::session::Session;
use crate::setup::Setup;
use crate::watch::{Heatmaps, History, Playback, Recent};
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::events::{MatchJumped, MatchOpened, TickPlayed};
use crate::window::base::notices::Notice;
use crate::window::base::pace::{PaceRequest, TickSystems};
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EndingSessions>()
        .add_systems(
            PreUpdate,
            (seek.run_if(in_state(Screen::Live)), start_match, intervene, tune, rewatch)
                .chain()
                .in_set(ActionSystems::Apply),
        )
        .add_systems(FixedUpdate, play_tick.in_set(TickSystems::Play).run_if(in_state(Screen::Live)))
        .add_systems(Update, look_after_session.run_if(in_state(Screen::Live)))
        .add_systems(OnEnter(Screen::Replay), leave_match)
        .add_systems(OnEnter(Screen::Editor), leave_match)
        .add_systems(Last, save_on_exit.run_if(on_message::<AppExit>));
}

/// How long a frame waits for bots before it is drawn without their tick.
const BOT_PATIENCE: Duration = Duration::from_millis(25);

#[derive(Resource)]
pub struct LiveMatch {
    session: Session,
    history: History,
    heatmaps: Heatmaps,
    recent: Recent,
    rewind: Option<Rewind>,
}

/// What "Rematch" plays: the last live match's set-up, with the live changes since.
#[derive(Resource, Deref)]
pub struct LastSetup {
    #[deref]
    setup: Setup,
    /// What repeats that match as it began; `None` on a map that has no file.
    pub command: Option<String>,
}

impl LastSetup {
    pub(super) fn new(setup: Setup) -> Self {
        let has_file = setup.given_map.as_ref().is_none_or(|given| given.name != GivenMap::EDITED);
        Self { command: has_file.then(|| setup.command_line()), setup }
    }
}

/// A bot may take a while to exit, and only the window's own end waits for that.
#[derive(Resource, Default)]
struct EndingSessions(Vec<JoinHandle<()>>);

impl Drop for EndingSessions {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl LiveMatch {
    pub(super) fn start(setup: &Setup, record: Option<StagedFile>) -> Result<Self> {
        let mut session = Session::start(setup, true)?;
        record.into_iter().for_each(|file| session.record_to(file));
        let game = session.game();
        let (history, heatmaps, recent) = (History::new(game), Heatmaps::new(game), Recent::new(game));
        Ok(Self { session, history, heatmaps, recent, rewind: None })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn heatmaps(&self) -> &Heatmaps {
        &self.heatmaps
    }

    pub fn recent(&self) -> &Recent {
        &self.recent
    }

    /// While it is rewound, or on its way there.
    pub fn playback(&self) -> Option<&Playback> {
        self.rewind.as_ref().map(Rewind::playback)
    }

    /// The past, if that is what is on screen.
    pub fn shown_past(&self) -> Option<&Playback> {
        self.rewind.as_ref()?.shown()
    }

    /// The colony whose queen the player is, or will be once the bots have finished this tick.
    pub fn player_colony(&self) -> Option<usize> {
        let played = self.session.game().colonies().position(|colony| colony.player_queen.is_some());
        self.session.held_back().iter().fold(played, |played, waiting| match *waiting {
            Intervention::Colony { colony, command: QueenCommand::TakeQueen } => Some(colony),
            Intervention::Colony { command: QueenCommand::ReturnQueen, .. } => None,
            _ => played,
        })
    }

    fn command(&mut self, colony: Option<usize>, command: QueenCommand) -> Option<Notice> {
        Notice::of_failure(self.session.intervene(Intervention::Colony { colony: colony?, command }))
    }

    fn command_own_queen(&mut self, command: QueenCommand) -> Option<Notice> {
        match self.player_colony() {
            None => Some(Notice::info("Take over a queen first: press Q, or pick one under “Play”.")),
            colony => self.command(colony, command),
        }
    }

    /// The rules drop a hatching that can't be paid for without a word.
    fn lack_of_food(&self, caste: Caste) -> Option<Notice> {
        let game = self.session.game();
        let cost = Rules::of(game.settings()).cost(caste)?;
        (game.colony(self.player_colony()?).food < cost)
            .then(|| Notice::info(format!("Not enough food: a {} costs {}.", caste.name(), grouped(cost))))
    }
}

/// If the set-up is refused, the match that is on goes on.
fn start_match(
    mut actions: MessageReader<PlayerAction>,
    screen: Res<State<Screen>>,
    mut last: ResMut<LastSetup>,
    mut next: ResMut<NextState<Screen>>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let asked = actions.read().filter_map(|action| match action {
        PlayerAction::Start(setup) => Some(&**setup),
        PlayerAction::Restart if matches!(**screen, Screen::Live | Screen::Editor) => Some(&last.setup),
        _ => None,
    });
    let Some(setup) = asked.last().cloned() else { return };
    notices.write_batch(Notice::of_failure(LiveMatch::start(&setup, None).map(|live| {
        *last = LastSetup::new(setup);
        commands.run_system_cached(leave_match);
        commands.insert_resource(live);
        commands.write_message(MatchOpened);
        next.set(Screen::Live);
    })));
}

fn intervene(
    mut actions: MessageReader<PlayerAction>,
    mut live: Option<ResMut<LiveMatch>>,
    mut notices: MessageWriter<Notice>,
) {
    for action in actions.read() {
        let Some(live) = &mut live else { continue };
        notices.write_batch(match *action {
            _ if action.changes_the_match() && live.rewind.is_some() => {
                Some(Notice::info("The past can't be changed. Catch up first."))
            }
            PlayerAction::TakeQueen(colony) => {
                let former = live.player_colony();
                live.command(former, QueenCommand::ReturnQueen).or(live.command(colony, QueenCommand::TakeQueen))
            }
            PlayerAction::GiveOrder(order) => live.command_own_queen(QueenCommand::Order(order)),
            PlayerAction::Hatch(caste) => {
                live.command_own_queen(QueenCommand::Hatch(caste)).or(live.lack_of_food(caste))
            }
            PlayerAction::Paint { brush, centre, radius } => {
                Notice::of_failure(live.session.intervene(Intervention::Paint { brush, centre, radius }))
            }
            _ => None,
        });
    }
}

/// Live settings and dials act at once. A value that is refused is reported by the next match's plugin.
fn tune(mut actions: MessageReader<PlayerAction>, mut live: Option<ResMut<LiveMatch>>, mut last: ResMut<LastSetup>) {
    for action in actions.read() {
        let Some(live) = &mut live else { continue };
        match *action {
            PlayerAction::ChangeSetting(setting, value) if setting.live && setting.get(&last.settings) != value => {
                let change = Intervention::Set { key: setting.key.into(), value };
                let _ = setting.set(&mut last.setup.settings, value).and_then(|()| live.session.intervene(change));
            }
            PlayerAction::ChangeBrain(colony, ref spec) if last.seats(colony, spec) => {
                live.session.turn_dials(colony, spec);
                last.setup.set_brain(colony, spec.clone());
            }
            _ => {}
        }
    }
}

fn rewatch(mut actions: MessageReader<PlayerAction>, live: Option<Res<LiveMatch>>, mut commands: Commands) {
    let is_asked = actions.read().filter(|action| matches!(action, PlayerAction::Rewatch)).count() > 0;
    match live.filter(|_| is_asked).map(|live| live.session.replay().and_then(Replay::from_bytes)) {
        Some(Ok(replay)) => _ = commands.write_message(PlayerAction::Watch(replay)),
        Some(Err(error)) => _ = commands.write_message(Notice::warning(error.to_string())),
        None => {}
    }
}

fn seek(
    mut actions: MessageReader<PlayerAction>,
    mut live: ResMut<LiveMatch>,
    last: Res<LastSetup>,
    mut pace: MessageWriter<PaceRequest>,
    mut notices: MessageWriter<Notice>,
    mut jumped: MessageWriter<MatchJumped>,
) {
    let LiveMatch { session, rewind, .. } = live.bypass_change_detection();
    let (present, mut has_jumped) = (session.game().tick(), false);
    for action in actions.read() {
        let tick = match *action {
            PlayerAction::Seek(tick) => tick,
            PlayerAction::CatchUp => present,
            PlayerAction::StepBack => {
                pace.write(PaceRequest::Pause);
                rewind.as_ref().map_or(present, |rewind| rewind.playback().position()).saturating_sub(1)
            }
            _ => continue,
        };
        if tick >= present {
            has_jumped |= rewind.take().is_some();
            continue;
        }
        match rewind.take().map_or_else(|| Rewind::of(session, last.threads.clone()), Ok) {
            Ok(past) => rewind.insert(past).seek(tick),
            Err(error) => _ = notices.write(Notice::warning(error.to_string())),
        }
    }
    if rewind.as_mut().is_some_and(Rewind::work) || has_jumped {
        live.set_changed();
        jumped.write(MatchJumped);
    }
}

fn play_tick(mut live: ResMut<LiveMatch>, mut played: MessageWriter<TickPlayed>) {
    let LiveMatch { session, history, heatmaps, recent, rewind } = live.bypass_change_detection();
    let has_caught_up = rewind.take_if(|rewind| rewind.is_at_its_end()).is_some();
    let has_played = match rewind {
        Some(rewind) => rewind.advance(),
        None if has_caught_up => true,
        None if session.advance(BOT_PATIENCE) => {
            heatmaps.record(session.game());
            recent.record(session.game());
            history.record(session.game(), recent);
            true
        }
        None => false,
    };
    if has_played {
        live.set_changed();
        played.write(TickPlayed);
    }
}

fn look_after_session(
    mut live: ResMut<LiveMatch>,
    mut notices: MessageWriter<Notice>,
    mut pace: MessageWriter<PaceRequest>,
) {
    let LiveMatch { session, rewind, .. } = live.bypass_change_detection();
    let warnings = session.take_warnings();
    if !warnings.is_empty() {
        notices.write(Notice::warning(warnings.join("\n")));
    }
    if !session.held_back().is_empty() && rewind.is_none() {
        pace.write(PaceRequest::FinishTick);
    }
    if session.game().is_over() {
        notices.write_batch(Notice::of_failure(session.save_recording()));
    }
}

fn leave_match(world: &mut World) {
    let Some(LiveMatch { session, .. }) = world.remove_resource() else { return };
    world.write_message_batch(Notice::of_failure(session.save_recording()));
    let ending = &mut world.resource_mut::<EndingSessions>().0;
    ending.retain(|thread| !thread.is_finished());
    ending.push(std::thread::spawn(|| drop(session)));
}

fn save_on_exit(live: Option<Res<LiveMatch>>, mut exit: MessageWriter<AppExit>) {
    if let Some(Err(error)) = live.map(|live| live.session.save_recording()) {
        output::tell_error(error);
        exit.write(AppExit::error());
    }
}
