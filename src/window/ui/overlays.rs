//! Lines and words over the map: orders, the selection, amounts and the anthills' names.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::theme;
use crate::battle::{Ant, Caste, Match, Speaker};
use crate::grid::Cell;
use crate::palette::{self, COLONY_NAMES};
use crate::window::art::Sprite;
use crate::window::effects::Kind;
use crate::window::lens::{LEAST_MOUND_SIDE, Lens};
use crate::window::viewer::{Selection, Viewer};
use crate::words::{compact, grouped};

/// From this zoom on, cells show their amounts in figures.
const FIGURES_ZOOM: f32 = 38.0;
const PLATE_ICON_SIDE: f32 = 18.0;
const MOST_OFFICERS: usize = 400;
const MOST_TRAIL_STEPS: usize = 4000;

pub fn paint(ui: &Ui, viewer: &Viewer) {
    let pen = Pen { ui, painter: ui.painter(), lens: &viewer.lens, game: viewer.game() };
    if viewer.desk.layers.reach {
        pen.reach();
    }
    if viewer.desk.layers.relays {
        pen.relays();
    }
    if viewer.lens.zoom() >= FIGURES_ZOOM {
        pen.amounts();
    }
    pen.selection(viewer);
    pen.effects(viewer);
    pen.names();
}

struct Pen<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    lens: &'a Lens,
    game: &'a Match,
}

impl Pen<'_> {
    fn ring(&self, centre: Cell, cells: f32, width: f32, colour: Color32) {
        self.painter.circle_stroke(
            self.lens.point_from_cell(centre),
            cells * self.lens.zoom(),
            Stroke::new(width, colour),
        );
    }

    fn words(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        let shadow = Color32::from_black_alpha(colour.a());
        self.painter.text(at + Vec2::splat(1.0), anchor, text, FontId::proportional(size), shadow);
        self.painter.text(at, anchor, text, FontId::proportional(size), colour);
    }

    /// Words on a dark ground, so that they can be read over a crowd.
    fn plate(&self, at: Pos2, anchor: Align2, icon: Option<Sprite>, text: String, colour: Color32, opacity: f32) {
        let faded = |colour: Color32| colour.gamma_multiply(opacity);
        let galley = self.painter.layout_no_wrap(text, FontId::proportional(13.5), faded(colour));
        let icon_room = vec2(if icon.is_some() { PLATE_ICON_SIDE + 2.0 } else { 0.0 }, 0.0);
        let plate = anchor.anchor_size(at, galley.size() + icon_room);
        self.painter.rect_filled(plate.expand2(vec2(7.0, 2.0)), 9, faded(theme::VEIL));
        self.painter.galley(plate.min + icon_room, galley, theme::TEXT);
        if let Some(icon) = icon {
            let area = Align2::LEFT_CENTER.anchor_size(plate.left_center(), Vec2::splat(PLATE_ICON_SIDE));
            icon.icon(self.ui.ctx(), PLATE_ICON_SIDE, faded(Color32::WHITE)).paint_at(self.ui, area);
        }
    }

    fn reach(&self) {
        let settings = self.game.settings();
        for commander in self.commanders() {
            self.ring(
                commander.cell,
                settings.commander_radius as f32,
                1.0,
                theme::colony(commander.colony()).gamma_multiply(0.3),
            );
        }
        for colony in self.game.colonies() {
            self.ring(colony.nest, settings.queen_radius as f32, 2.0, theme::colony(colony.index).gamma_multiply(0.85));
        }
    }

    fn commanders(&self) -> impl Iterator<Item = &Ant> {
        self.game.officers().filter(|ant| ant.caste == Caste::Commander).take(MOST_OFFICERS)
    }

    fn relays(&self) {
        let voices = self.game.voices();
        for commander in self.commanders() {
            let (at, colour) = (self.lens.point_from_cell(commander.cell), theme::colony(commander.colony()));
            match voices[commander.colony()].heard_by(commander, self.game.settings()) {
                Some((_, Speaker::Queen(from))) => {
                    self.painter
                        .line_segment([self.lens.point_from_cell(from), at], (1.0, colour.gamma_multiply(0.55)));
                }
                Some((_, Speaker::Commander(from))) => {
                    self.painter.line_segment([self.lens.point_from_cell(from), at], (2.0, colour));
                }
                None if self.game.tick() > 0 => {
                    self.painter.circle_stroke(at, self.lens.zoom() + 8.0, (1.5, Color32::RED));
                }
                None => {}
            }
        }
    }

    fn amounts(&self) {
        for cell in self.lens.visible_cells(0.0) {
            let corner = self.lens.point_from_cell(cell) + Vec2::splat(self.lens.zoom() * 0.46);
            let [food, points] = self.game.board().stock(cell);
            for (units, at, anchor, tint) in [
                (food, corner - vec2(self.lens.zoom() * 0.9, 0.0), Align2::LEFT_BOTTOM, palette::FOOD),
                (points, corner, Align2::RIGHT_BOTTOM, palette::POINTS),
            ] {
                if units > 0 {
                    self.words(
                        at,
                        anchor,
                        &compact(units.into()),
                        12.0,
                        theme::colour(palette::blend(tint, [255; 3], 0.75)),
                    );
                }
            }
        }
    }

    fn selection(&self, viewer: &Viewer) {
        let (zoom, outline) = (self.lens.zoom(), Stroke::new(1.5, Color32::WHITE));
        match viewer.desk.selection {
            Some(Selection::Cell(cell)) => {
                let square = Rect::from_center_size(self.lens.point_from_cell(cell), Vec2::splat(zoom.max(7.0)));
                self.painter.rect_stroke(square, 0, outline, StrokeKind::Outside);
            }
            Some(Selection::Colony(colony)) => {
                let cells = (self.game.settings().mound_radius as f32 + 1.0).max(LEAST_MOUND_SIDE / 2.0 / zoom);
                self.ring(self.game.colony(colony).nest, cells, outline.width, outline.color);
            }
            Some(Selection::Ant(id)) => {
                let Some(portrait) = self.game.portrait(id) else { return };
                let at = self.lens.point_from_place(viewer.show.gaits.place_of(portrait.ant));
                let skipped = (portrait.trail.len() as usize).saturating_sub(MOST_TRAIL_STEPS);
                let trail = portrait.trail.cells(self.game.colony(id.colony()).nest).skip(skipped);
                self.painter.add(Shape::line(
                    trail.map(|cell| self.lens.point_from_cell(cell)).collect(),
                    (1.5, Color32::from_white_alpha(170)),
                ));
                self.painter.circle_stroke(at, zoom * 0.8 + 6.0, outline);
                if let Some((_, Speaker::Queen(from) | Speaker::Commander(from))) =
                    self.game.voices()[id.colony()].heard_by(portrait.ant, self.game.settings())
                {
                    self.painter.line_segment([at, self.lens.point_from_cell(from)], (1.0, theme::ACCENT));
                }
            }
            None => {}
        }
    }

    fn effects(&self, viewer: &Viewer) {
        for effect in viewer.show.effects.iter() {
            let fading = (2.5 * (1.0 - effect.progress)).min(1.0);
            let colour = theme::colony(effect.colony).gamma_multiply(fading);
            match effect.kind {
                Kind::Proclamation(radius) => {
                    self.ring(effect.cell, radius as f32 * effect.progress, 3.0, colour);
                    self.ring(effect.cell, radius as f32 * effect.progress * 0.85, 1.0, colour.gamma_multiply(0.5));
                }
                Kind::Relay(radius) => {
                    self.ring(effect.cell, radius as f32 * effect.progress, 1.2, colour.gamma_multiply(0.55))
                }
                Kind::Delivery(points) => {
                    let rise = vec2(self.clearance() + 4.0, 26.0 - 52.0 * effect.progress);
                    let (at, text) = (self.lens.point_from_cell(effect.cell) + rise, format!("+{}", compact(points)));
                    self.plate(at, Align2::LEFT_CENTER, Some(Sprite::GEM), text, theme::TEXT, fading);
                }
                Kind::Clash | Kind::Corpse(_) | Kind::Hatching => {}
            }
        }
    }

    /// From an anthill to beyond its mound, in points.
    fn clearance(&self) -> f32 {
        ((self.game.settings().mound_radius as f32 + 0.5) * self.lens.zoom()).max(LEAST_MOUND_SIDE / 2.0 - 8.0) + 10.0
    }

    fn names(&self) {
        let leader = self.game.leader();
        for colony in self.game.colonies() {
            let name = COLONY_NAMES[colony.index];
            let text = if colony.score == 0 { name.to_owned() } else { format!("{name}  {}", grouped(colony.score)) };
            let at = self.lens.point_from_cell(colony.nest) - vec2(0.0, self.clearance() + 4.0);
            let crown = (leader == Some(colony.index)).then_some(Sprite::CROWN);
            self.plate(at, Align2::CENTER_BOTTOM, crown, text, theme::colony_text(colony.index), 1.0);
        }
    }
}
