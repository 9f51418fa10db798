//! A line above the map that says for a while how something went.

use bevy::prelude::*;

use super::action::any;
use super::events::MatchOpened;
use super::schedules::UpdateSystems;
use crate::basics::error::Error;
use crate::platform::NamedFile;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>().init_resource::<CurrentNotice>();
    app.add_systems(Update, (drop_old_notice, show_latest_notice).chain().after(UpdateSystems::Desktop));
}

const INFO_SECONDS: f32 = 4.0;
const WARNING_SECONDS: f32 = 15.0;

#[derive(Message, Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl Notice {
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: false }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: true }
    }

    pub fn of_error(error: Error) -> Self {
        Self::warning(error.to_string())
    }

    pub fn of_saving(outcome: Result<NamedFile, Error>) -> Self {
        match outcome {
            Ok(file) => Self::info(format!("Saved {file}")),
            Err(error) => Self::of_error(error),
        }
    }
}

#[derive(Resource, Default)]
pub struct CurrentNotice {
    notice: Option<Notice>,
    time_left: Timer,
}

impl CurrentNotice {
    pub fn get(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }
}

fn drop_old_notice(mut opened: MessageReader<MatchOpened>, mut current: ResMut<CurrentNotice>, time: Res<Time<Real>>) {
    let has_run_out = current.time_left.tick(time.delta()).is_finished();
    // What was wrong with the last match says nothing about a new one.
    let is_outdated = any(&mut opened) && current.get().is_some_and(|notice| notice.is_error);
    if has_run_out || is_outdated {
        current.notice = None;
    }
}

fn show_latest_notice(mut notices: MessageReader<Notice>, mut current: ResMut<CurrentNotice>) {
    // Of the notices that come together, an error matters most.
    let Some(notice) = notices.read().max_by_key(|notice| notice.is_error) else { return };
    let seconds = if notice.is_error { WARNING_SECONDS } else { INFO_SECONDS };
    current.notice = Some(notice.clone());
    current.time_left = Timer::from_seconds(seconds, TimerMode::Once);
}
