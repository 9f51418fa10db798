//! The whole map beside the timeline. Clicking or dragging on it moves the camera.

use bevy::prelude::{DetectChanges, InMut, Local, Res};
use bevy_egui::egui::emath::RectTransform;
use bevy_egui::egui::{
    Color32, ColorImage, Rect, Sense, StrokeKind, TextureHandle, TextureId, TextureOptions, Ui, pos2,
};

use super::sizes;
use crate::basics::grid::Cell;
use crate::battle::Match;
use crate::watch::Overview;
use crate::window::base::colours::MIST_DARK;
use crate::window::base::map_camera::{CameraMove, MapCamera};
use crate::window::controls::layers::{ShownLayers, Viewpoint};
use crate::window::screens::shown::ShownGame;
use crate::window::ui::theme;
use crate::window::ui::widgets::Actions;

const PIXELS: u32 = 128;
const REPAINT_SECONDS: f64 = 0.3;
const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub fn show(
    InMut(ui): InMut<Ui>,
    mut minimap: Local<Minimap>,
    game: ShownGame,
    camera: Res<MapCamera>,
    layers: Res<ShownLayers>,
    viewpoint: Viewpoint,
    mut actions: Actions,
) {
    if game.is_changed() || layers.is_changed() {
        minimap.is_stale = true;
    }
    if !layers.minimap {
        return;
    }
    let map = camera.map();
    let height = sizes::row_height(ui);
    let most_width = 2.0 * height;
    let scale = (height / map.height()).min(most_width / map.width());
    let (area, response) = ui.allocate_exact_size(map.size() * scale, Sense::click_and_drag());
    let from_map = RectTransform::from_to(map, area);

    let painter = ui.painter();
    painter.image(minimap.texture(ui, &game, &viewpoint), area, WHOLE_TEXTURE, Color32::WHITE);
    painter.rect_stroke(area, 0, (1.0, theme::EDGE), StrokeKind::Outside);
    painter.rect_stroke(from_map.transform_rect(camera.visible()), 0, (1.0, theme::TEXT), StrokeKind::Middle);
    if let Some(point) = response.interact_pointer_pos() {
        actions.send(CameraMove::LookAt(from_map.inverse().transform_pos(point)));
    }
}

/// The picture of the map, which is painted again at most a few times a second.
#[derive(Default)]
pub struct Minimap {
    texture: Option<TextureHandle>,
    painted_at: f64,
    is_stale: bool,
}

impl Minimap {
    fn texture(&mut self, ui: &Ui, game: &Match, viewpoint: &Viewpoint) -> TextureId {
        let now = ui.input(|input| input.time);
        let is_due = self.is_stale && now >= self.painted_at + REPAINT_SECONDS;
        if !is_due && let Some(texture) = &self.texture {
            return texture.id();
        }
        let mut overview = Overview::of_whole_map(game, PIXELS);
        cover_with_fog(&mut overview, game, |cell| viewpoint.is_dark(cell));
        let image = ColorImage::from_rgb([overview.width, overview.height], overview.pixels.as_flattened());
        self.painted_at = now;
        self.is_stale = false;
        // Replacing the whole texture would leave a frame without one, so one of the right size is painted over.
        if let Some(texture) = &mut self.texture
            && texture.size() == image.size
        {
            texture.set_partial([0, 0], image, TextureOptions::LINEAR);
            return texture.id();
        }
        let texture = ui.ctx().load_texture("minimap", image, TextureOptions::LINEAR);
        self.texture.insert(texture).id()
    }
}

/// The picture must show the whole map.
fn cover_with_fog(overview: &mut Overview, game: &Match, is_dark: impl Fn(Cell) -> bool) {
    let size = game.board().size();
    for (index, pixel) in overview.pixels.iter_mut().enumerate() {
        let x = cell_under_middle(index % overview.width, overview.width, size.width);
        let y = cell_under_middle(index / overview.width, overview.height, size.height);
        if is_dark(Cell::new(x, y)) {
            *pixel = MIST_DARK;
        }
    }
}

/// The cell under the middle of `pixel`, on a side of the whole map that has so many `pixels` and `cells`.
fn cell_under_middle(pixel: usize, pixels: usize, cells: u32) -> i32 {
    ((2 * pixel + 1) * cells as usize / (2 * pixels)) as i32
}
