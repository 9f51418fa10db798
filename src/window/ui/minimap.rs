//! The whole map beside the timeline. Clicking or dragging on it moves the camera.

use bevy::prelude::{DetectChanges, InMut, Local, Res};
use bevy_egui::egui::emath::RectTransform;
use bevy_egui::egui::{
    Color32, ColorImage, Rect, Sense, StrokeKind, TextureHandle, TextureId, TextureOptions, Ui, pos2,
};

use super::theme;
use super::timeline;
use super::widgets::Actions;
use crate::basics::grid::Cell;
use crate::battle::Match;
use crate::watch::Overview;
use crate::window::base::map_camera::{CameraMove, MapCamera};
use crate::window::controls::layers::{ShownLayers, Viewpoint};
use crate::window::screens::shown::ShownMatch;

const PIXELS: u32 = 128;
const REPAINT_SECONDS: f64 = 0.3;

#[derive(Default)]
pub struct Minimap {
    texture: Option<TextureHandle>,
    painted_at: f64,
    is_stale: bool,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    mut minimap: Local<Minimap>,
    (shown, camera, layers, viewpoint): (ShownMatch, Res<MapCamera>, Res<ShownLayers>, Viewpoint),
    mut actions: Actions,
) {
    minimap.is_stale |= shown.is_changed() || layers.is_changed();
    if !layers.minimap {
        return;
    }
    let (map, height) = (camera.map(), timeline::height(ui));
    let (area, response) = ui.allocate_exact_size(
        map.size() * (height / map.height()).min(2.0 * height / map.width()),
        Sense::click_and_drag(),
    );
    let from_map = RectTransform::from_to(map, area);
    let painter = ui.painter();
    painter.image(
        minimap.texture(ui, shown.game(), |cell| viewpoint.is_dark(cell)),
        area,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    painter.rect_stroke(area, 0, (1.0, theme::EDGE), StrokeKind::Outside);
    painter.rect_stroke(from_map.transform_rect(camera.visible()), 0, (1.0, theme::TEXT), StrokeKind::Middle);
    if let Some(point) = response.interact_pointer_pos() {
        actions.send(CameraMove::LookAt(from_map.inverse().transform_pos(point)));
    }
}

impl Minimap {
    fn texture(&mut self, ui: &Ui, game: &Match, is_dark: impl Fn(Cell) -> bool) -> TextureId {
        let now = ui.input(|input| input.time);
        if let Some(texture) =
            self.texture.as_ref().filter(|_| !self.is_stale || now < self.painted_at + REPAINT_SECONDS)
        {
            return texture.id();
        }
        let overview = Overview::of_whole_map(game, PIXELS).darkened(game, is_dark);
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
