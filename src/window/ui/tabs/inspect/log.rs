//! The faults and the log of a colony or of one ant. A click on a line goes to that ant at that tick.

use bevy::ecs::system::SystemParam;
use bevy::prelude::Res;
use bevy_egui::egui::{Button, Label, RichText, Ui};

use crate::basics::escape::printable;
use crate::battle::AntId;
use crate::watch::tracking::KeptFault;
use crate::window::controls::shortcuts::Shortcut;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::shown::{ShownGame, ShownStory};
use crate::window::ui::widgets::{self, Actions};

const MOST_CHARS: usize = 300;

#[derive(SystemParam)]
pub struct Logs<'w> {
    game: ShownGame<'w>,
    story: ShownStory<'w>,
    live: Option<Res<'w, LiveMatch>>,
}

impl Logs<'_> {
    /// `only` is the serial of the one ant whose lines are wanted.
    pub fn show(&self, ui: &mut Ui, colony: usize, only: Option<u32>, actions: &mut Actions) {
        self.show_faults(ui, colony, only, actions);
        self.show_log(ui, colony, only, actions);
    }

    fn show_faults(&self, ui: &mut Ui, colony: usize, only: Option<u32>, actions: &mut Actions) {
        let Some(history) = self.story.history() else { return };
        let is_wanted = |fault: &&KeptFault| only.is_none_or(|serial| serial == fault.ant.serial());
        let faults = Vec::from_iter(history.faults(colony, self.game.tick()).iter().filter(is_wanted));
        if !faults.is_empty() {
            widgets::section(ui, "The first faults of each kind");
        }
        for fault in faults {
            ants_line(ui, fault.tick, fault.ant, &fault.cause, actions);
        }
    }

    /// A replay holds no log.
    fn show_log(&self, ui: &mut Ui, colony: usize, only: Option<u32>, actions: &mut Actions) {
        let Some(live) = &self.live else { return };
        let lines = live.session().log_until(colony, only, self.game.tick());
        if !lines.is_empty() {
            widgets::section(ui, "Log, newest first");
        }
        for line in lines {
            match line.ant {
                Some(serial) => ants_line(ui, line.tick, AntId::new(colony, serial), &line.text, actions),
                None => {
                    ui.add(Label::new(typed(&format!("tick {}: {}", line.tick, line.text))).wrap());
                }
            }
        }
    }
}

fn ants_line(ui: &mut Ui, tick: u32, ant: AntId, text: &str, actions: &mut Actions) {
    let text = typed(&format!("tick {tick}, ant {}: {text}", ant.serial()));
    let button = ui.add(Button::new(text).frame(false).wrap()).on_hover_text("Go to this ant at that tick");
    actions.on_click(button, Shortcut::VisitAnt(tick, ant));
}

fn typed(text: &str) -> RichText {
    RichText::new(printable(text, MOST_CHARS)).monospace().size(11.0)
}
