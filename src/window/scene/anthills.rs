//! Each colony's mound, and its queen on top.

use bevy::prelude::*;

use super::sprites::{Atlas, Sizes, WHITE, square, tint};
use super::view::{Depth, SceneSystems};
use crate::basics::grid::Cell;
use crate::basics::palette::{self, COLONY_COLOURS, Rgb};
use crate::battle::Caste;
use crate::window::base::art::Picture;
use crate::window::base::events::MatchJumped;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::screen::{Screen, ShowsMatch};
use crate::window::screens::shown::ShownGame;

pub(super) fn plugin(app: &mut App) {
    let respawn_after_an_edit = respawn_anthills.run_if(on_message::<MatchJumped>).run_if(in_state(Screen::Editor));
    app.add_systems(OnEnter(ShowsMatch), respawn_anthills);
    app.add_systems(Update, (respawn_after_an_edit, resize_anthills).chain().in_set(SceneSystems::Anthills));
}

/// One of the two sprites of the anthill on a cell.
#[derive(Component)]
#[require(DespawnOnExit::<ShowsMatch>(ShowsMatch))]
enum AnthillPart {
    Mound(Cell),
    Queen(Cell),
}

fn respawn_anthills(
    former: Query<Entity, With<AnthillPart>>,
    game: ShownGame,
    atlas: Res<Atlas>,
    mut commands: Commands,
) {
    for entity in &former {
        commands.entity(entity).despawn();
    }
    for (colony, colour) in game.colonies().zip(COLONY_COLOURS) {
        commands.spawn(mound(colony.nest, colour, &atlas));
        commands.spawn(queen(colony.nest, colour, &atlas));
    }
}

fn mound(nest: Cell, colour: Rgb, atlas: &Atlas) -> impl Bundle {
    let faint_colour = tint(palette::blend(WHITE, colour, 0.15), 1.0);
    (Name::new("Mound"), AnthillPart::Mound(nest), atlas.sprite(Picture::MOUND, faint_colour))
}

fn queen(nest: Cell, colour: Rgb, atlas: &Atlas) -> impl Bundle {
    // Two shadows lift the queen out of the throng of her own colour.
    let shadow = |below: f32, side: f32| {
        let transform = Transform::from_xyz(0.0, 0.0, -below).with_scale(square(side));
        (Name::new("Shadow"), atlas.sprite(Picture::GLOW, tint([0; 3], 1.0)), transform)
    };
    let crown = (
        Name::new("Crown"),
        atlas.sprite(Picture::CROWN, tint(WHITE, 1.0)),
        Transform::from_xyz(0.0, 0.42, 0.1).with_scale(square(0.24)),
    );
    (
        Name::new("Queen"),
        AnthillPart::Queen(nest),
        atlas.sprite(Picture::QUEEN, tint(colour, 1.0)),
        children![shadow(0.2, 1.5), shadow(0.1, 1.3), crown],
    )
}

fn resize_anthills(mut parts: Query<(&AnthillPart, &mut Transform)>, game: ShownGame, camera: Res<MapCamera>) {
    let sizes = Sizes::of(&game, &camera);
    let mound_depth = if sizes.is_far { Depth::FarMounds } else { Depth::Mounds };
    let placed = |nest: Cell, depth: Depth, side: f32| {
        Transform::from_translation(depth.at(centre_of(nest))).with_scale(square(side))
    };
    for (part, mut transform) in &mut parts {
        let wanted = match *part {
            AnthillPart::Mound(nest) => placed(nest, mound_depth, sizes.mound),
            AnthillPart::Queen(nest) => placed(nest, Depth::Queens, sizes.ant(Caste::Queen)),
        };
        transform.set_if_neq(wanted);
    }
}
