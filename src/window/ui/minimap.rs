//! The whole map in a corner. Clicking or dragging on it moves the camera.

use bevy_egui::egui::emath::RectTransform;
use bevy_egui::egui::{Align2, Color32, ColorImage, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, pos2};

use super::theme;
use crate::watch::Overview;
use crate::window::lens::LEAST_MOUND_SIDE;
use crate::window::viewer::Viewer;

/// The legend has the top.
const CORNERS: [Align2; 2] = [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM];
const PIXELS: u32 = 140;
const REPAINT_SECONDS: f64 = 0.3;

#[derive(Clone)]
struct Painted {
    texture: TextureHandle,
    revision: u64,
    time: f64,
}

pub fn show(ui: &mut Ui, viewport: Rect, viewer: &mut Viewer) {
    if !viewer.desk.layers.minimap {
        return;
    }
    let map = viewer.lens.map();
    let longer_side = (viewport.size().min_elem() * 0.24).min(PIXELS as f32);
    let size = map.size() * longer_side / map.size().max_elem();
    let area_in = |corner: Align2| corner.align_size_within_rect(size, viewport.shrink(8.0));
    // Only then, so that it stays put under a player who is moving the camera.
    if viewer.lens.rests_on_frame() {
        let is_clear = |&corner: &Align2| !hides_an_anthill(area_in(corner), viewer);
        viewer.desk.minimap_corner = CORNERS.into_iter().find(is_clear).unwrap_or(CORNERS[0]);
    }
    let area = area_in(viewer.desk.minimap_corner);
    let from_map = RectTransform::from_to(map, area);
    let painter = ui.painter();
    painter.image(texture(ui, viewer).id(), area, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    painter.rect_stroke(area, 0, (2.0, theme::EDGE), StrokeKind::Outside);
    painter.rect_stroke(from_map.transform_rect(viewer.lens.visible()), 0, (1.0, theme::TEXT), StrokeKind::Middle);
    if let Some(point) = ui.interact(area, ui.id().with("minimap"), Sense::click_and_drag()).interact_pointer_pos() {
        viewer.desk.following = false;
        viewer.lens.look_at(from_map.inverse().transform_pos(point));
    }
}

fn hides_an_anthill(area: Rect, viewer: &Viewer) -> bool {
    let area = area.expand(LEAST_MOUND_SIDE / 2.0);
    viewer.game().colonies().any(|colony| area.contains(viewer.lens.point_from_cell(colony.nest)))
}

fn texture(ui: &Ui, viewer: &Viewer) -> TextureHandle {
    let (key, now) = (ui.id().with("minimap texture"), ui.input(|input| input.time));
    let kept = ui.data(|data| data.get_temp::<Painted>(key));
    if let Some(kept) =
        kept.as_ref().filter(|kept| kept.revision == viewer.revision || now < kept.time + REPAINT_SECONDS)
    {
        return kept.texture.clone();
    }
    let overview = Overview::of_whole_map(viewer.game(), PIXELS);
    let image = ColorImage::from_rgb([overview.width, overview.height], overview.pixels.as_flattened());
    let texture = match kept {
        // Replacing the whole texture would leave a frame without one.
        Some(Painted { mut texture, .. }) if texture.size() == image.size => {
            texture.set_partial([0, 0], image, TextureOptions::LINEAR);
            texture
        }
        _ => ui.ctx().load_texture("minimap", image, TextureOptions::LINEAR),
    };
    ui.data_mut(|data| {
        data.insert_temp(key, Painted { texture: texture.clone(), revision: viewer.revision, time: now })
    });
    texture
}
