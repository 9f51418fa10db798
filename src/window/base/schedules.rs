//! The order of the systems in a frame.

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_after(PreUpdate, HandleActions);
    order.insert_after(Last, EndOfFrame);

    app.configure_sets(
        HandleActions,
        (
            ActionSystems::Input,
            ActionSystems::Shortcuts,
            ActionSystems::Pace,
            ActionSystems::Files,
            ActionSystems::Clip,
            ActionSystems::NextMatch,
            ActionSystems::LiveMatch,
            ActionSystems::OtherScreens,
            ActionSystems::Choices,
            ActionSystems::View,
            ActionSystems::Desktop,
        )
            .chain(),
    );
    app.configure_sets(
        Update,
        (UpdateSystems::Screens, UpdateSystems::Controls, UpdateSystems::Scene, UpdateSystems::Desktop).chain(),
    );
}

/// Runs before the frame's change of screen and its ticks. It gets this frame's keys, and the last frame's clicks.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct HandleActions;

/// Runs after all of Bevy's own schedules, so it sees an `AppExit` before the app ends.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct EndOfFrame;

/// The steps of [`HandleActions`], in order. An action that is sent to a later step is carried out in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ActionSystems {
    /// Keys, dropped files and dialogs become actions.
    Input,
    /// An action whose meaning depends on what is on screen becomes plainer ones.
    Shortcuts,
    Pace,
    Files,
    Clip,
    NextMatch,
    LiveMatch,
    OtherScreens,
    /// The selection, the tools and the layers.
    Choices,
    /// The panels, the camera and the size of text.
    View,
    /// Dialogs, screenshots and sound.
    Desktop,
}

/// The steps of `Update`, one for each of the window's folders that has work there.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UpdateSystems {
    Screens,
    Controls,
    Scene,
    Desktop,
}
