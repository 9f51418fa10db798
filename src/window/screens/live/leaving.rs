//! What happens to a live match when it gives way to another, or the window closes.

use bevy::prelude::*;

use super::live_match::LiveMatch;
use crate::basics::error::Error;
use crate::platform::{Job, Progress, output};
use crate::window::base::schedules::EndOfFrame;
use crate::window::base::screen::Screen;
use crate::window::story::Summary;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EndingMatches>().add_message::<RunLeft>();
    app.add_systems(OnEnter(Screen::Replay), |mut commands: Commands| commands.queue(leave_match));
    app.add_systems(OnEnter(Screen::Editor), |mut commands: Commands| commands.queue(leave_match));
    app.add_systems(EndOfFrame, (forget_ended_matches, save_on_exit.run_if(on_message::<AppExit>)));
}

/// A live match has given way to another, or to another course of itself.
#[derive(Message)]
pub struct RunLeft {
    pub summary: Summary,
    /// Whether it is how a match first went, which is played to its end and compared with.
    pub is_first_of_match: bool,
}

/// Matches that are being dropped. A bot may take a while to exit, and only the window's own end waits for that.
#[derive(Resource, Default)]
struct EndingMatches {
    jobs: Vec<Job<()>>,
}

impl Drop for EndingMatches {
    fn drop(&mut self) {
        for job in &mut self.jobs {
            job.wait();
        }
    }
}

pub fn leave_match(world: &mut World) {
    let Some(mut live) = world.remove_resource::<LiveMatch>() else { return };
    info!(tick = live.session().game().tick(), "left a match");
    if let Some(notice) = live.save_recording() {
        world.write_message(notice);
    }
    world.write_message(RunLeft { summary: live.summary(), is_first_of_match: false });

    let mut live = Some(live);
    world.resource_mut::<EndingMatches>().jobs.push(Job::start(move || {
        drop(live.take());
        Ok(Progress::Done(()))
    }));
}

fn forget_ended_matches(mut ending: ResMut<EndingMatches>) {
    ending.jobs.retain_mut(|job| job.poll().is_none());
}

fn save_on_exit(mut live: If<ResMut<LiveMatch>>, mut commands: Commands) {
    let Some(notice) = live.bypass_change_detection().save_recording() else { return };
    if notice.is_error {
        output::tell_error(Error::failure(notice.text));
        commands.write_message(AppExit::error());
    } else {
        output::tell(notice.text);
    }
}
