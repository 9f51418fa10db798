//! What is on the stage: a live match, a replay or a map being edited.

use std::sync::Arc;
use std::time::Duration;

use bevy_egui::egui::Rect;

use super::editor::Editor;
use crate::battle::{Intervention, Match};
use crate::error::Result;
use crate::map::Map;
use crate::session::Session;
use crate::watch::{Chronicle, Footprints, Playback};
use crate::window::effects::Effects;
use crate::window::gaits::Gaits;
use crate::window::sound::{Cue, Sound};

/// How long a frame waits for bots before it is drawn without their tick.
const BOT_PATIENCE: Duration = Duration::from_millis(25);

pub enum Source {
    Live(Box<Live>),
    Replay(Box<Playback>),
    Editing(Box<Editor>),
}

pub struct Live {
    pub session: Session,
    chronicle: Chronicle,
    footprints: Footprints,
}

impl Source {
    pub fn live(session: Session) -> Self {
        let (chronicle, footprints) = (Chronicle::new(session.game()), Footprints::new(session.game()));
        Self::Live(Box::new(Live { session, chronicle, footprints }))
    }

    fn game(&self) -> &Match {
        match self {
            Self::Live(live) => live.session.game(),
            Self::Replay(playback) => playback.game(),
            Self::Editing(editor) => editor.preview(),
        }
    }
}

pub struct Show {
    pub source: Source,
    pub effects: Effects,
    pub gaits: Gaits,
}

impl Show {
    pub fn new(source: Source) -> Self {
        Self { effects: Effects::new(source.game()), gaits: Gaits::default(), source }
    }

    pub fn game(&self) -> &Match {
        self.source.game()
    }

    /// As it was at the start.
    pub fn map(&self) -> Arc<Map> {
        match &self.source {
            Source::Live(live) => live.session.map().clone(),
            Source::Replay(playback) => playback.replay().map.clone(),
            Source::Editing(editor) => editor.map().clone(),
        }
    }

    /// A replay's runs ahead of the tick that is shown.
    pub fn chronicle(&self) -> Option<&Chronicle> {
        match &self.source {
            Source::Live(live) => Some(&live.chronicle),
            Source::Replay(playback) => Some(playback.chronicle()),
            Source::Editing(_) => None,
        }
    }

    pub fn footprints(&self) -> Option<&Footprints> {
        match &self.source {
            Source::Live(live) => Some(&live.footprints),
            Source::Replay(playback) => Some(playback.footprints()),
            Source::Editing(_) => None,
        }
    }

    pub fn playback(&mut self) -> Option<&mut Playback> {
        if let Source::Replay(playback) = &mut self.source { Some(playback) } else { None }
    }

    pub fn editor(&mut self) -> Option<&mut Editor> {
        if let Source::Editing(editor) = &mut self.source { Some(editor) } else { None }
    }

    pub fn session(&self) -> Option<&Session> {
        if let Source::Live(live) = &self.source { Some(&live.session) } else { None }
    }

    pub fn held_back(&self) -> &[Intervention] {
        self.session().map_or(&[], Session::held_back)
    }

    pub fn is_live(&self) -> bool {
        matches!(self.source, Source::Live(_))
    }

    pub fn play_tick(&mut self, sound: &mut Sound) -> bool {
        let played = match &mut self.source {
            Source::Live(live) => live.advance(),
            Source::Replay(playback) => playback.advance(),
            Source::Editing(_) => false,
        };
        let game = self.source.game();
        if played {
            self.effects.record(game, &mut |effect| Cue::of(effect).into_iter().for_each(|cue| sound.play(cue)));
        }
        if played && game.is_over() {
            sound.play(Cue::Fanfare);
        }
        played
    }

    /// Lets a replay scout and seek. Says whether the tick that is shown has jumped.
    pub fn work(&mut self) -> bool {
        let jumped = self.playback().is_some_and(Playback::work);
        if jumped {
            (self.effects, self.gaits) = (Effects::new(self.game()), Gaits::default());
        }
        jumped
    }

    pub fn move_figures(&mut self, visible: Rect, ticks: f32, glide: f32) {
        self.gaits.update(self.source.game(), visible, ticks, glide);
    }

    /// Writes what `--record` asked for, once.
    pub fn finish_recording(&mut self) -> Result<()> {
        let Source::Live(live) = &mut self.source else { return Ok(()) };
        live.session.save_recording()
    }
}

impl Live {
    fn advance(&mut self) -> bool {
        let played = self.session.advance(BOT_PATIENCE);
        if played {
            self.chronicle.record(self.session.game());
            self.footprints.record(self.session.game());
        }
        played
    }
}
