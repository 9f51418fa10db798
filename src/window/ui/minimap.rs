//! The whole map in a corner. Clicking or dragging on it moves the camera.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::emath::RectTransform;
use bevy_egui::egui::{
    Align2, Color32, ColorImage, Rect, Sense, StrokeKind, TextureHandle, TextureId, TextureOptions, Ui, pos2,
};

use super::theme;
use super::widgets::Actions;
use crate::battle::Match;
use crate::watch::Overview;
use crate::window::base::actions::PlayerAction;
use crate::window::base::map_camera::{CameraMove, LEAST_MOUND_SIDE, MapCamera};
use crate::window::controls::layers::ShownLayers;
use crate::window::screens::shown::ShownMatch;

/// The legend has the top.
const CORNERS: [Align2; 2] = [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM];
const PIXELS: u32 = 140;
const REPAINT_SECONDS: f64 = 0.3;

#[derive(Default)]
pub struct Minimap {
    corner: usize,
    texture: Option<TextureHandle>,
    painted_at: f64,
    is_stale: bool,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    mut minimap: Local<Minimap>,
    (shown, camera, layers): (ShownMatch, Res<MapCamera>, Res<ShownLayers>),
    mut actions: Actions,
) {
    minimap.is_stale |= shown.is_changed();
    if !layers.minimap {
        return;
    }
    let viewport = ui.clip_rect();
    let map = camera.map();
    let longer_side = (viewport.size().min_elem() * 0.24).min(PIXELS as f32);
    let size = map.size() * longer_side / map.size().max_elem();
    let area_in = |corner: Align2| corner.align_size_within_rect(size, viewport.shrink(8.0));
    // Only then, so that it stays put under a player who is moving the camera.
    if camera.rests_on_frame() {
        let is_clear = |corner| !hides_an_anthill(area_in(corner), shown.game(), &camera);
        minimap.corner = CORNERS.into_iter().position(is_clear).unwrap_or(0);
    }
    let area = area_in(CORNERS[minimap.corner]);
    let from_map = RectTransform::from_to(map, area);
    let painter = ui.painter();
    painter.image(
        minimap.texture(ui, shown.game()),
        area,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    painter.rect_stroke(area, 0, (2.0, theme::EDGE), StrokeKind::Outside);
    painter.rect_stroke(from_map.transform_rect(camera.visible()), 0, (1.0, theme::TEXT), StrokeKind::Middle);
    if let Some(point) = ui.interact(area, ui.id().with("minimap"), Sense::click_and_drag()).interact_pointer_pos() {
        actions.send(PlayerAction::Camera(CameraMove::LookAt(from_map.inverse().transform_pos(point))));
    }
}

fn hides_an_anthill(area: Rect, game: &Match, camera: &MapCamera) -> bool {
    let area = area.expand(LEAST_MOUND_SIDE / 2.0);
    game.colonies().any(|colony| area.contains(camera.point_from_cell(colony.nest)))
}

impl Minimap {
    fn texture(&mut self, ui: &Ui, game: &Match) -> TextureId {
        let now = ui.input(|input| input.time);
        if let Some(texture) =
            self.texture.as_ref().filter(|_| !self.is_stale || now < self.painted_at + REPAINT_SECONDS)
        {
            return texture.id();
        }
        let overview = Overview::of_whole_map(game, PIXELS);
        let image = ColorImage::from_rgb([overview.width, overview.height], overview.pixels.as_flattened());
        (self.painted_at, self.is_stale) = (now, false);
        match &mut self.texture {
            // Replacing the whole texture would leave a frame without one.
            Some(texture) if texture.size() == image.size => {
                texture.set_partial([0, 0], image, TextureOptions::LINEAR);
                texture.id()
            }
            other => other.insert(ui.ctx().load_texture("minimap", image, TextureOptions::LINEAR)).id(),
        }
    }
}
