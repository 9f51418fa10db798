//! A plate: words on a dark ground, so that they can be read over a crowd of ants.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Rect, TextFormat, Ui, Vec2, vec2};

use crate::window::base::art::Picture;
use crate::window::ui::theme;

const ICON_SIDE: f32 = 18.0;

pub struct Plate {
    pub icon: Option<Picture>,
    /// These are written one after another on a single line, each in its colour.
    pub words: Vec<(String, Color32)>,
    pub opacity: f32,
}

impl Plate {
    pub fn new(text: impl Into<String>, colour: Color32) -> Self {
        Self { icon: None, words: vec![(text.into(), colour)], opacity: 1.0 }
    }

    pub fn with_icon(self, icon: Picture) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// A plate that would cross the edge of the map's area is moved in.
    pub fn paint(&self, ui: &Ui, at: Pos2, anchor: Align2) {
        let faded = |colour: Color32| colour.gamma_multiply(self.opacity);
        let mut line = LayoutJob::default();
        for (text, colour) in &self.words {
            line.append(text, 0.0, TextFormat::simple(FontId::proportional(13.5), faded(*colour)));
        }
        let galley = ui.painter().layout_job(line);
        let icon_room = if self.icon.is_some() { vec2(ICON_SIDE + 2.0, 0.0) } else { Vec2::ZERO };
        let wanted = anchor.anchor_size(at, galley.size() + icon_room);
        let allowed = ui.clip_rect().shrink2(vec2(9.0, 4.0));
        let corner = wanted.min.min(allowed.max - wanted.size()).max(allowed.min);
        let area = Rect::from_min_size(corner, wanted.size());

        ui.painter().rect_filled(area.expand2(vec2(7.0, 2.0)), 9, faded(theme::VEIL));
        ui.painter().galley(area.min + icon_room, galley, theme::TEXT);
        if let Some(icon) = self.icon {
            let icon_area = Align2::LEFT_CENTER.anchor_size(area.left_center(), Vec2::splat(ICON_SIDE));
            icon.icon(ui.ctx(), ICON_SIDE, faded(Color32::WHITE)).paint_at(ui, icon_area);
        }
    }
}
