//! What the left button does on the map, and the size of the brushes.

use bevy::prelude::*;
use strum::{IntoStaticStr, VariantArray};

use super::panels::{PanelAction, Tab};
use crate::battle::Brush;
use crate::map::Resource::{Food, Points};
use crate::window::base::action::Action;
use crate::window::base::events::ReignChanged;
use crate::window::base::schedules::{ActionSystems, HandleActions, UpdateSystems};
use crate::window::base::screen::Screen;
use crate::window::screens::live::LiveMatch;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>().add_message::<ToolAction>();
    app.add_systems(HandleActions, change_tool.in_set(ActionSystems::Choices));
    app.add_systems(Update, put_brush_down_for_queen.in_set(UpdateSystems::Controls));
    app.add_systems(OnEnter(Screen::Editor), |mut tools: ResMut<Tools>| tools.tool = Tool::Rock);
    app.add_systems(OnExit(Screen::Editor), |mut tools: ResMut<Tools>| tools.tool = Tool::Pointer);
}

/// What the left button does on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Tool {
    Pointer,
    Food,
    Points,
    Rock,
    Erase,
    Anthill,
}

impl Tool {
    pub fn offered(is_editing: bool) -> Vec<Self> {
        let left_out = if is_editing { Self::Pointer } else { Self::Anthill };
        Self::VARIANTS.iter().copied().filter(|&tool| tool != left_out).collect()
    }
}

#[derive(Message, Clone, Copy)]
pub enum ToolAction {
    Choose(Tool),
    Next,
    SetBrush { radius: u32, units: u32 },
}

impl Action for ToolAction {}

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

fn put_brush_down_for_queen(mut reigns: MessageReader<ReignChanged>, mut tools: ResMut<Tools>) {
    if reigns.read().last().is_some_and(|reign| reign.colony.is_some()) {
        tools.tool = Tool::Pointer;
    }
}

fn change_tool(
    mut actions: MessageReader<ToolAction>,
    screen: Res<State<Screen>>,
    live: Option<Res<LiveMatch>>,
    mut tools: ResMut<Tools>,
    mut commands: Commands,
) {
    for action in actions.read() {
        match *action {
            ToolAction::Choose(tool) => tools.tool = tool,
            ToolAction::Next => {
                // A queen keeps the pointer, as her clicks plant her flags.
                let is_queen = live.as_ref().is_some_and(|live| live.reigning().is_some());
                if !is_queen {
                    tools.tool = tool_after(tools.tool, **screen);
                }
                commands.write_message(PanelAction::ShowTab(Tab::Play));
            }
            ToolAction::SetBrush { radius, units } => {
                tools.radius = radius;
                tools.units = units;
            }
        }
    }
}

fn tool_after(held: Tool, screen: Screen) -> Tool {
    let offered = Tool::offered(screen == Screen::Editor);
    match offered.iter().position(|&tool| tool == held) {
        Some(place) => offered[(place + 1) % offered.len()],
        None => offered[0],
    }
}
