//! Lets a test read the real window: with `MYRMEX_PROBE=FILE`, every frame writes there the text
//! that was painted and where.

use bevy::prelude::{App, Deref, Last, Local, MessageReader, Query, Res, ResMut, Resource, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Rect, Shape};
use serde_json::json;

use crate::platform::NamedFile;
use crate::window::base::events::MatchOpened;
use crate::window::base::map_camera::MapCamera;

pub(super) fn plugin(app: &mut App) {
    if let Some(file) = NamedFile::from_variable("MYRMEX_PROBE") {
        app.init_resource::<Probe>().insert_resource(ReportFile(file));
        app.add_systems(Last, write_report);
    }
}

/// The last frame, as egui painted it.
#[derive(Resource, Default)]
pub struct Probe {
    pub texts: Vec<PaintedText>,
    /// Rectangles, with how opaque each is.
    pub fills: Vec<(Rect, u8)>,
}

#[derive(Resource, Deref)]
struct ReportFile(NamedFile);

pub struct PaintedText {
    pub text: String,
    pub area: Rect,
    pub clip: Rect,
    /// Whether an ellipsis stands for its end.
    pub is_shortened: bool,
}

/// Notes what egui has painted, so it must run after all of a frame's drawing.
pub fn read_texts(mut egui: EguiContexts, mut probe: ResMut<Probe>) -> Result {
    let context = egui.ctx_mut()?;
    let mut layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
    if !layers.contains(&egui::LayerId::background()) {
        layers.insert(0, egui::LayerId::background());
    }
    *probe = Probe::default();
    context.graphics(|graphics| {
        for clipped in layers.iter().filter_map(|&layer| graphics.get(layer)).flat_map(|list| list.all_entries()) {
            match &clipped.shape {
                Shape::Text(shape) => probe.texts.push(PaintedText {
                    text: shape.galley.text().to_owned(),
                    area: shape.galley.rect.translate(shape.pos.to_vec2()),
                    clip: clipped.clip_rect,
                    is_shortened: shape.galley.elided,
                }),
                Shape::Rect(shape) => probe.fills.push((shape.rect, shape.fill.a())),
                _ => {}
            }
        }
    });
    Ok(())
}

fn write_report(
    probe: Res<Probe>,
    file: Res<ReportFile>,
    mut egui: EguiContexts,
    camera: Res<MapCamera>,
    entities: Query<()>,
    mut opened: MessageReader<MatchOpened>,
    mut restarts: Local<usize>,
) -> Result {
    *restarts += opened.read().count();
    let context = egui.ctx_mut()?;
    let in_pixels = |area: Rect| corners(area * context.pixels_per_point());
    let visible_texts: Vec<_> = probe
        .texts
        .iter()
        .filter(|text| text.clip.contains(text.area.center()))
        .map(|text| json!({"text": text.text, "area": in_pixels(text.area), "shortened": text.is_shortened}))
        .collect();
    let report = json!({
        "frame": context.cumulative_frame_nr(),
        "entities": entities.count(),
        "restarts": *restarts,
        "visible": corners(camera.visible()),
        "viewport": in_pixels(camera.viewport()),
        "texts": visible_texts,
    });
    // An error needs no handling here, as a test that gets no report fails by itself.
    let _ = file.save_in_a_hurry(report.to_string().as_bytes());
    Ok(())
}

fn corners(area: Rect) -> [f32; 4] {
    [area.min.x, area.min.y, area.max.x, area.max.y]
}
