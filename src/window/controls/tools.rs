//! What the left button does on the map, and the size of the brushes.

use bevy::prelude::*;

use crate::battle::Brush;
use crate::map::Resource::{Food, Points};
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::Tool;
use crate::window::base::events::ReignChanged;
use crate::window::base::screen::Screen;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>()
        .add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(Update, put_brush_down)
        .add_systems(OnEnter(Screen::Editor), |mut tools: ResMut<Tools>| tools.tool = Tool::Rock)
        .add_systems(OnExit(Screen::Editor), |mut tools: ResMut<Tools>| tools.tool = Tool::Pointer);
}

#[derive(Resource)]
pub struct Tools {
    tool: Tool,
    radius: u32,
    units: u32,
}

impl Default for Tools {
    fn default() -> Self {
        Self { tool: Tool::Pointer, radius: 4, units: 30 }
    }
}

impl Tools {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn radius(&self) -> u32 {
        self.radius
    }

    /// What food and points are topped up to.
    pub fn units(&self) -> u32 {
        self.units
    }

    pub fn brush(&self) -> Option<Brush> {
        match self.tool {
            Tool::Pointer | Tool::Anthill => None,
            Tool::Food => Some(Brush::Heap(Food, self.units)),
            Tool::Points => Some(Brush::Heap(Points, self.units)),
            Tool::Rock => Some(Brush::Rock),
            Tool::Erase => Some(Brush::Erase),
        }
    }
}

fn put_brush_down(mut reigns: MessageReader<ReignChanged>, mut tools: ResMut<Tools>) {
    if reigns.read().last().is_some_and(|reign| reign.colony.is_some()) {
        tools.tool = Tool::Pointer;
    }
}

fn obey(
    mut actions: MessageReader<PlayerAction>,
    screen: Res<State<Screen>>,
    shown: ShownMatch,
    mut tools: ResMut<Tools>,
) {
    for action in actions.read() {
        match *action {
            PlayerAction::ChooseTool(tool) => tools.tool = tool,
            // A queen's clicks plant her flags.
            PlayerAction::NextTool if shown.reigning().is_none() => {
                let offered = Tool::offered(**screen == Screen::Editor);
                let next = offered.iter().position(|&tool| tool == tools.tool).map_or(0, |place| place + 1);
                tools.tool = offered[next % offered.len()];
            }
            PlayerAction::SetBrush { radius, units } => (tools.radius, tools.units) = (radius, units),
            _ => {}
        }
    }
}
