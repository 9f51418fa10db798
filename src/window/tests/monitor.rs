//! The window on its monitor.

use bevy::prelude::{Entity, IVec2, Window, With};
use bevy::window::{Monitor, OnMonitor};

use super::*;

impl Player {
    fn plug_in_monitor(&mut self, scale_factor: f64) -> Entity {
        let monitor = Monitor {
            name: None,
            physical_width: 1920,
            physical_height: 1080,
            physical_position: IVec2::ZERO,
            refresh_rate_millihertz: None,
            scale_factor,
            video_modes: Vec::new(),
        };
        let entity = self.0.world_mut().spawn(monitor).id();
        self.wait(2);
        entity
    }

    fn window(&mut self) -> Entity {
        let world = self.0.world_mut();
        world.query_filtered::<Entity, With<Window>>().single(world).expect("the window is still there")
    }

    fn window_size(&mut self) -> [f32; 2] {
        let window = self.window();
        self.0.world().get::<Window>(window).unwrap().size().round().into()
    }
}

#[test]
fn the_window_outlives_its_monitor() {
    let mut player = Player::new(&[]);
    let (monitor, window) = (player.plug_in_monitor(1.0), player.window());
    player.0.world_mut().entity_mut(window).insert(OnMonitor(monitor));
    player.wait(1);
    player.0.world_mut().despawn(monitor);
    player.wait(2);
    assert_eq!(player.window(), window);
}

#[test]
fn it_leaves_room_for_the_desktops_bars_by_its_own_scale_and_not_the_monitors() {
    for (own_scale, monitors_scale, size) in [(1.5, 1.5, [1228.0, 648.0]), (1.25, 2.0, [1280.0, 720.0])] {
        let mut player = Player::at_scale(own_scale);
        player.plug_in_monitor(monitors_scale);
        assert_eq!(player.window_size(), size);
    }
}
