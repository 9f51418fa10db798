//! A line above the map that says for a while how something went.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::error::Error;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>().init_resource::<CurrentNotice>().add_systems(Update, show_latest);
}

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

    pub fn of_saving(outcome: Result<PathBuf, Error>) -> Self {
        match outcome {
            Ok(path) => Self::info(format!("Saved {}", path.display())),
            Err(error) => Self::warning(error.to_string()),
        }
    }

    /// For `write_batch`: nothing if all went well.
    pub fn of_failure<T>(outcome: Result<T, Error>) -> Option<Self> {
        outcome.err().map(|error| Self::warning(error.to_string()))
    }
}

#[derive(Resource, Default)]
pub struct CurrentNotice(Option<(Notice, Timer)>);

impl CurrentNotice {
    pub fn get(&self) -> Option<&Notice> {
        self.0.as_ref().map(|(notice, _)| notice)
    }
}

fn show_latest(
    mut notices: MessageReader<Notice>,
    mut opened: MessageReader<super::events::MatchOpened>,
    mut current: ResMut<CurrentNotice>,
    time: Res<Time<Real>>,
) {
    // What was wrong with the last match says nothing about this one.
    let is_new_match = opened.read().count() > 0;
    current.0.take_if(|(notice, timer)| timer.tick(time.delta()).is_finished() || notice.is_error && is_new_match);
    // Of those that come together, an error matters most.
    if let Some(notice) = notices.read().max_by_key(|notice| notice.is_error) {
        let seconds = if notice.is_error { 15.0 } else { 4.0 };
        current.0 = Some((notice.clone(), Timer::from_seconds(seconds, TimerMode::Once)));
    }
}
