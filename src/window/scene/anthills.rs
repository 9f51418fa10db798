//! Each colony's mound, and its queen on top.

use bevy::prelude::*;

use super::sprites::{Atlas, Sizes, WHITE, square, tint};
use super::view::{Depth, SceneSystems};
use crate::basics::grid::Cell;
use crate::basics::palette::{self, COLONY_COLOURS};
use crate::battle::Caste;
use crate::window::base::art::Picture;
use crate::window::base::events::MatchJumped;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::screen::{Screen, ShowsMatch};
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    let after_an_edit = respawn.run_if(on_message::<MatchJumped>).run_if(in_state(Screen::Editor));
    app.add_systems(OnEnter(ShowsMatch), respawn)
        .add_systems(Update, (after_an_edit, resize).chain().in_set(SceneSystems::Anthills));
}

#[derive(Component)]
enum Anthill {
    Mound(Cell),
    Queen(Cell),
}

fn respawn(former: Query<Entity, With<Anthill>>, shown: ShownMatch, atlas: Res<Atlas>, mut commands: Commands) {
    former.iter().for_each(|entity| commands.entity(entity).despawn());
    let part = |picture, colour, ahead, above, side| {
        (atlas.sprite(picture, tint(colour, 1.0)), Transform::from_xyz(0.0, ahead, above).with_scale(square(side)))
    };
    for (colony, colour) in shown.game().colonies().zip(COLONY_COLOURS) {
        let mound = atlas.sprite(Picture::MOUND, tint(palette::blend(WHITE, colour, 0.15), 1.0));
        commands.spawn((Anthill::Mound(colony.nest), mound, DespawnOnExit(ShowsMatch)));
        commands.spawn((
            Anthill::Queen(colony.nest),
            atlas.sprite(Picture::QUEEN, tint(colour, 1.0)),
            DespawnOnExit(ShowsMatch),
            // A shadow lifts her out of the throng of her own colour.
            children![
                part(Picture::GLOW, [0; 3], 0.0, -0.2, 1.5),
                part(Picture::GLOW, [0; 3], 0.0, -0.1, 1.3),
                part(Picture::CROWN, WHITE, 0.42, 0.1, 0.24),
            ],
        ));
    }
}

fn resize(mut anthills: Query<(&Anthill, &mut Transform)>, shown: ShownMatch, camera: Res<MapCamera>) {
    let sizes = Sizes::of(shown.game(), &camera);
    for (anthill, mut transform) in &mut anthills {
        let (cell, depth, side) = match *anthill {
            Anthill::Mound(cell) => (cell, if sizes.is_far { Depth::FarMounds } else { Depth::Mounds }, sizes.mound),
            Anthill::Queen(cell) => (cell, Depth::Queens, sizes.ant(Caste::Queen)),
        };
        transform.set_if_neq(Transform::from_translation(depth.at(centre_of(cell))).with_scale(square(side)));
    }
}
