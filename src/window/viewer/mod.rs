//! The state behind the window, free of Bevy's renderer so that tests can drive it.

mod desk;
mod rates;

use std::path::Path;
use std::time::Duration;

pub use desk::{Desk, Layers, Selection, Tab, Tool};
use rates::Rates;

use super::dialogs::Errand;
use super::effects::Effects;
use super::gaits::Gaits;
use super::lens::Lens;
use super::sound::{Cue, Sound};
use crate::battle::{Intervention, Match, Wish};
use crate::brains::Roster;
use crate::error::Result;
use crate::session::Session;
use crate::settings::{CATALOG, Setting, Settings, TICKS_PER_SECOND, Value};
use crate::setup::Setup;
use crate::watch::{Chronicle, Footprints, Pace};
use crate::{chance, files};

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
    /// Rises with each new match.
    pub(super) generation: u64,
}

/// A match, and all that is dropped with it.
pub struct Show {
    session: Session,
    pub chronicle: Chronicle,
    pub footprints: Footprints,
    pub effects: Effects,
    pub gaits: Gaits,
}

impl Show {
    fn new(session: Session) -> Self {
        let game = session.game();
        Self {
            chronicle: Chronicle::new(game),
            footprints: Footprints::new(game),
            effects: Effects::new(game),
            gaits: Gaits::default(),
            session,
        }
    }

    pub fn game(&self) -> &Match {
        self.session.game()
    }

    fn play_tick(&mut self, sound: &mut Sound) -> bool {
        if !self.session.advance() {
            return false;
        }
        let game = self.session.game();
        self.chronicle.record(game);
        self.footprints.record(game);
        self.effects.record(game, &mut |effect| Cue::of(effect).into_iter().for_each(|cue| sound.play(cue)));
        if game.is_over() {
            sound.play(Cue::Fanfare);
        }
        true
    }
}

impl Viewer {
    pub fn new(setup: Setup, roster: &Roster, paused: bool) -> Result<Self> {
        let show = Show::new(Session::start(&setup)?);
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
        };
        viewer.frame_anthills();
        Ok(viewer)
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
        self.desk.age(seconds);
        self.sound.age(seconds);
        self.show.effects.age(seconds);

        let (tick, glide) = (self.game().tick(), self.pace.glide());
        self.pace.play(elapsed, || self.show.play_tick(&mut self.sound));
        let played = self.game().tick() - tick;
        self.revision += u64::from(played);
        self.rates.count(seconds, played);

        // While the match stands still, ants settle onto their cells in real time.
        let standing_still = self.pace.is_paused() || self.game().is_over();
        let ticks =
            if standing_still { seconds * TICKS_PER_SECOND as f32 } else { played as f32 + self.pace.glide() - glide };
        self.keep_following();
        self.lens.follow_aim(seconds);
        self.show.gaits.update(self.show.session.game(), self.lens.visible(), ticks.max(0.0), self.pace.glide());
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

    pub(super) fn intervene(&mut self, intervention: Intervention) {
        self.revision += 1;
        if let Err(error) = self.show.session.intervene(intervention) {
            self.desk.report(Err(error));
        }
    }

    pub(super) fn wish(&mut self, colony: usize, wish: Wish) {
        self.intervene(Intervention::Colony { colony, wish });
    }

    /// The colony whose queen the player is.
    pub(super) fn regent(&self) -> Option<usize> {
        self.game().colonies().position(|colony| colony.regency.is_some())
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
        if setting.live && changed.is_ok() && setting.get(&self.setup.settings) != value {
            changed = setting.set(&mut self.setup.settings, value);
            self.intervene(Intervention::Set { key: setting.key.into(), value });
        }
        if let Err(error) = changed {
            self.desk.report(Err(error));
        }
    }

    pub(super) fn rematch(&mut self) {
        self.start(self.setup.clone());
    }

    pub(super) fn new_match(&mut self) {
        match chance::parse_seed(&self.desk.seed_text) {
            Ok(seed) => self.start(Setup { seed, ..self.draft.clone() }),
            Err(error) => self.desk.report(Err(error)),
        }
    }

    pub(super) fn new_map(&mut self) {
        self.desk.seed_text = chance::draw_seed().to_string();
        self.new_match();
    }

    /// If the set-up is refused, the match that is on goes on.
    fn start(&mut self, setup: Setup) {
        let session = match Session::start(&setup) {
            Ok(session) => session,
            Err(error) => return self.desk.report(Err(error)),
        };
        let same_ground = session.map() == self.show.session.map();
        self.show = Show::new(session);
        self.setup = setup;
        self.desk.clear_for_new_match();
        self.pace.set_paused(false);
        self.revision += 1;
        self.generation += 1;
        if !same_ground {
            let viewport = self.lens.viewport();
            self.lens = Lens::new(self.game().board().size());
            self.lens.set_viewport(viewport);
            self.frame_anthills();
        }
    }

    pub(super) fn run_errand(&mut self, errand: Errand, path: &Path) {
        let done = match errand {
            Errand::LoadSettings => self.load_settings(path),
            Errand::SaveSettings => files::save(path, self.draft.settings.to_toml().as_bytes()),
        };
        let verb = if errand.saves() { "Saved" } else { "Loaded" };
        self.desk.report(done.map(|()| format!("{verb} {}", path.display())));
    }

    fn load_settings(&mut self, path: &Path) -> Result<()> {
        let settings = Settings::load(path)?;
        CATALOG.iter().for_each(|setting| self.change_setting(setting, setting.get(&settings)));
        self.desk.tab = Tab::Rules;
        Ok(())
    }
}
