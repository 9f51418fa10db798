//! The state behind the window, free of Bevy's renderer so that tests can drive it.

mod desk;
mod editor;
mod errands;
mod rates;
mod show;
mod side;

use std::sync::Arc;
use std::time::Duration;

pub use desk::{Desk, Layers, Selection, Tab, Tool};
use editor::Editor;
use rates::Rates;
pub use show::Show;
use show::Source;
pub use side::{HuntShow, SideGame, SimonShow};

use super::lens::Lens;
use super::sound::Sound;
use crate::battle::{Crew, Intervention, Match, Wish};
use crate::brains::Roster;
use crate::chance;
use crate::error::{Error, Result};
use crate::files::StagedFile;
use crate::replay::Replay;
use crate::session::Session;
use crate::settings::{Setting, Settings, TICKS_PER_SECOND, Value};
use crate::setup::Setup;
use crate::watch::{Pace, Playback};

pub struct Viewer {
    /// What "Rematch" plays: this match's set-up, with the live changes since.
    pub(super) setup: Setup,
    /// What "New match" plays.
    pub(super) draft: Setup,
    pub(super) roster: Roster,
    pub(super) show: Show,
    pub(super) pace: Pace,
    pub(super) lens: Lens,
    pub(super) desk: Desk,
    pub(super) sound: Sound,
    pub(super) rates: Rates,
    /// Rises whenever the match may look different.
    pub(super) revision: u64,
    /// Rises whenever the ground is another one.
    pub(super) generation: u64,
    /// An edited map that is not saved, while something else is shown.
    shelved: Option<Box<Editor>>,
    /// Shown instead of the battle.
    pub(super) side_game: Option<SideGame>,
    /// Put aside while `pace` is a side game's.
    battle_pace: Option<Pace>,
}

impl Viewer {
    pub fn new(setup: Setup, roster: &Roster, paused: bool) -> Result<Self> {
        Ok(Self::showing(Source::live(Session::start(&setup, true)?), setup, roster, paused))
    }

    pub fn of_replay(replay: Arc<Replay>, roster: &Roster, crew: Crew) -> Result<Self> {
        let setup = Setup { crew: crew.clone(), ..Setup::new(Settings::default(), replay.seed, roster.line_up()) };
        Ok(Self::showing(Source::Replay(Box::new(Playback::new(replay, crew)?)), setup, roster, false))
    }

    /// The first match goes there when it ends, or is left.
    pub fn recording_to(mut self, file: Option<StagedFile>) -> Self {
        if let (Source::Live(live), Some(file)) = (&mut self.show.source, file) {
            live.session.record_to(file);
        }
        self
    }

    fn showing(source: Source, setup: Setup, roster: &Roster, paused: bool) -> Self {
        let show = Show::new(source);
        let mut viewer = Self {
            lens: Lens::new(show.game().board().size()),
            desk: Desk::new(setup.seed),
            draft: setup.clone(),
            setup,
            roster: roster.clone(),
            show,
            pace: Pace::new(paused),
            sound: Sound::new(),
            rates: Rates::default(),
            revision: 0,
            generation: 0,
            shelved: None,
            side_game: None,
            battle_pace: None,
        };
        viewer.frame_anthills();
        viewer
    }

    pub(super) fn game(&self) -> &Match {
        self.show.game()
    }

    /// One frame's worth of everything that moves.
    pub(super) fn advance(&mut self, elapsed: Duration) {
        let seconds = elapsed.as_secs_f32();
        if let Some((errand, path)) = self.desk.dialog.poll() {
            self.run_errand(errand, &path);
        }
        if let Source::Live(live) = &mut self.show.source {
            live.session.take_warnings().into_iter().for_each(|text| self.desk.report(Err(Error::bad_input(text))));
        }
        self.desk.age(seconds);
        self.sound.age(seconds);
        if let Some(game) = &mut self.side_game {
            self.rates.count(seconds, 0);
            return game.advance(elapsed, &mut self.pace, &mut self.sound);
        }
        self.show.effects.age(seconds);
        if self.show.work() {
            self.revision += 1;
            self.desk.result_dismissed = true;
        }

        if !self.show.held_back().is_empty() {
            self.pace.finish_tick();
        }
        let (tick, glide) = (self.game().tick(), self.pace.glide());
        self.pace.play(elapsed, || self.show.play_tick(&mut self.sound));
        let played = self.game().tick() - tick;
        self.revision += u64::from(played);
        self.rates.count(seconds, played);
        self.desk.result_dismissed &= played == 0;
        if self.game().is_over() {
            let recorded = self.show.finish_recording();
            self.complain(recorded);
        }

        // While the match stands still, ants settle onto their cells in real time.
        let standing_still = self.pace.is_paused() || self.game().is_over();
        let ticks =
            if standing_still { seconds * TICKS_PER_SECOND as f32 } else { played as f32 + self.pace.glide() - glide };
        self.keep_following();
        self.lens.follow_aim(seconds);
        self.show.move_figures(self.lens.visible(), ticks.max(0.0), self.pace.glide());
    }

    fn keep_following(&mut self) {
        let Some(Selection::Ant(id)) = self.desk.selection.filter(|_| self.desk.following) else { return };
        if let Some(portrait) = self.show.game().portrait(id) {
            self.lens.look_at(self.show.gaits.place_of(portrait.ant));
        }
    }

    pub(super) fn frame_anthills(&mut self) {
        self.desk.following = false;
        self.lens.frame_cells(self.show.game().colonies().map(|colony| colony.nest));
    }

    pub(super) fn frame_map(&mut self) {
        self.desk.following = false;
        self.lens.frame_map();
    }

    pub(super) fn complain(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.desk.report(Err(error));
        }
    }

    pub(super) fn intervene(&mut self, intervention: Intervention) {
        self.revision += 1;
        let done = match (&mut self.show.source, intervention) {
            (Source::Live(live), intervention) => live.session.intervene(intervention),
            (Source::Editing(editor), Intervention::Paint { brush, centre, radius }) => {
                self.desk.warning = None;
                editor.paint(brush, centre, radius)
            }
            (Source::Editing(_), _) => Ok(()),
            (Source::Replay(_), _) => return self.desk.report(Ok("A replay can't be changed.".into())),
        };
        self.complain(done);
    }

    /// For what the editor does besides painting.
    pub(super) fn change_map(&mut self, change: impl FnOnce(&mut Editor)) {
        if let Some(editor) = self.show.editor() {
            change(editor);
            // Anthills are known by their places in a list, which may have changed.
            (self.desk.held_anthill, self.desk.selection, self.desk.warning) = (None, None, None);
            self.revision += 1;
            self.generation += 1;
        }
    }

    /// One tick on, or in a replay also back, and pauses.
    pub(super) fn step(&mut self, ticks: i32) {
        if let Some(game) = &mut self.side_game {
            self.pace.set_paused(true);
            return game.step(&mut self.sound);
        }
        match self.show.playback() {
            Some(playback) => {
                playback.seek(playback.position().saturating_add_signed(ticks));
                self.pace.set_paused(true);
            }
            None => (0..ticks).for_each(|_| self.pace.step()),
        }
    }

    pub(super) fn wish(&mut self, colony: usize, wish: Wish) {
        self.intervene(Intervention::Colony { colony, wish });
    }

    /// The colony whose queen the player is.
    pub(super) fn regent(&self) -> Option<usize> {
        let reigning = self.game().colonies().position(|colony| colony.regency.is_some());
        self.show.held_back().iter().fold(reigning, |regent, waiting| match *waiting {
            Intervention::Colony { colony, wish: Wish::TakeQueen } => Some(colony),
            Intervention::Colony { wish: Wish::ReturnQueen, .. } => None,
            _ => regent,
        })
    }

    pub(super) fn take_queen(&mut self, colony: Option<usize>) {
        if let Some(former) = self.regent() {
            self.wish(former, Wish::ReturnQueen);
        }
        if let Some(colony) = colony {
            self.wish(colony, Wish::TakeQueen);
        }
    }

    /// A live setting acts at once; any other waits in the draft.
    pub(super) fn change_setting(&mut self, setting: &Setting, value: Value) {
        let mut changed = setting.set(&mut self.draft.settings, value);
        if setting.live && self.show.is_live() && changed.is_ok() && setting.get(&self.setup.settings) != value {
            changed = setting.set(&mut self.setup.settings, value);
            self.intervene(Intervention::Set { key: setting.key.into(), value });
        }
        self.complain(changed);
    }

    pub(super) fn rematch(&mut self) {
        if let Some(restarted) = self.side_game.as_mut().map(SideGame::restart) {
            self.pace.set_paused(false);
            return self.complain(restarted);
        }
        match self.show.playback() {
            Some(playback) => {
                playback.seek(0);
                self.pace.set_paused(false);
            }
            None => self.start(self.setup.clone()),
        }
    }

    pub(super) fn new_match(&mut self) {
        match chance::parse_seed(&self.desk.seed_text) {
            Ok(seed) => self.start(Setup { seed, ..self.draft.clone() }),
            Err(error) => self.desk.report(Err(error)),
        }
    }

    pub(super) fn new_map(&mut self) {
        self.desk.seed_text = chance::draw_seed().to_string();
        self.draft.given_map = None;
        self.new_match();
    }

    /// If the set-up is refused, the match that is on goes on.
    fn start(&mut self, setup: Setup) {
        match Session::start(&setup, true) {
            Ok(session) => {
                self.setup = setup;
                self.present(Source::live(session));
            }
            Err(error) => self.desk.report(Err(error)),
        }
    }

    fn present(&mut self, source: Source) {
        let mut former = std::mem::replace(&mut self.show, Show::new(source));
        self.desk.clear_for_new_match();
        self.complain(former.finish_recording());
        self.pace.set_paused(false);
        self.revision += 1;
        self.generation += 1;
        if former.map() != self.show.map() {
            let viewport = self.lens.viewport();
            self.lens = Lens::new(self.game().board().size());
            self.lens.set_viewport(viewport);
            self.frame_anthills();
        }
        if let Source::Editing(editor) = former.source {
            self.desk.tool = Tool::Inspect;
            self.shelved = Some(editor).filter(|editor| editor.unsaved);
        }
    }

    /// An unsaved map holds the window open until the player asks a second time.
    pub(super) fn may_close(&mut self) -> bool {
        let may =
            !self.has_unsaved_map() || self.desk.insists("The edited map is not saved. Close again to discard it.");
        self.show.editor().into_iter().chain(self.shelved.as_deref_mut()).filter(|_| may).for_each(Editor::release);
        may
    }
}
