//! Lets a test read the real window: with `MYRMEX_PROBE=FILE`, every frame writes there the text
//! that was painted and where.

use std::path::PathBuf;

use bevy_egui::egui::{self, Rect, Shape};
use serde_json::json;

use super::Viewer;

pub struct Probe {
    path: Option<PathBuf>,
}

impl Default for Probe {
    fn default() -> Self {
        Self { path: std::env::var_os("MYRMEX_PROBE").map(PathBuf::from) }
    }
}

pub struct PaintedText {
    pub text: String,
    pub area: Rect,
    pub clip: Rect,
    /// Whether an ellipsis stands for its end.
    pub is_shortened: bool,
}

impl Probe {
    pub fn report(&self, context: &egui::Context, viewer: &Viewer, entities: usize) {
        let Some(path) = &self.path else { return };
        let pixels =
            |area: Rect| [area.min.x, area.min.y, area.max.x, area.max.y].map(|at| at * context.pixels_per_point());
        let texts = painted_texts(context).into_iter().filter(|text| text.clip.contains(text.area.center()));
        let visible = viewer.lens.visible();
        let report = json!({
            "frame": context.cumulative_frame_nr(),
            "entities": entities,
            "restarts": viewer.generation,
            "visible": [visible.min.x, visible.min.y, visible.max.x, visible.max.y],
            "viewport": pixels(viewer.lens.viewport()),
            "texts": texts.map(|text| json!({"text": text.text, "area": pixels(text.area), "shortened": text.is_shortened})).collect::<Vec<_>>(),
        });
        let draft = path.with_extension("part");
        // A test that gets no report fails by itself.
        let _ = std::fs::write(&draft, report.to_string()).and_then(|()| std::fs::rename(draft, path));
    }
}

/// Only complete at the end of a frame's drawing.
pub fn painted_texts(context: &egui::Context) -> Vec<PaintedText> {
    let mut layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
    if !layers.contains(&egui::LayerId::background()) {
        layers.insert(0, egui::LayerId::background());
    }
    context.graphics(|graphics| {
        let shapes = layers.iter().filter_map(|&layer| graphics.get(layer)).flat_map(|list| list.all_entries());
        shapes
            .filter_map(|clipped| match &clipped.shape {
                Shape::Text(shape) => Some(PaintedText {
                    text: shape.galley.text().to_owned(),
                    area: shape.galley.rect.translate(shape.pos.to_vec2()),
                    clip: clipped.clip_rect,
                    is_shortened: shape.galley.elided,
                }),
                _ => None,
            })
            .collect()
    })
}
