//! Which part of the map is shown where on the screen.
//!
//! A *place* is on the map, in cells; a *point* is in the window, in egui's points. Input moves
//! only the aim, and the camera follows once a frame, so that the scene, the overlays and the
//! picking of cells all see the same one.

use bevy::prelude::{App, Message, Resource};
use bevy_egui::egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::action::Action;
use crate::basics::grid::{Cell, Size};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<CameraMove>();
}

/// In points, so that an anthill stays a landmark however far away it is.
pub const LEAST_MOUND_SIDE: f32 = 42.0;
const MAX_ZOOM: f32 = 72.0;
/// How quickly the camera reaches its aim, per second.
const AGILITY: f32 = 14.0;
const GLIDE_SECONDS: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
struct View {
    centre: Pos2,
    /// Points to a cell.
    zoom: f32,
}

/// For the camera of the screen that is on.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum CameraMove {
    /// The part of the window that is the map's.
    Resize(Rect),
    /// In points.
    Pan(Vec2),
    /// By a factor, round a point or else the middle.
    Zoom(f32, Option<Pos2>),
    LookAt(Pos2),
    /// Also comes near enough to make out single ants.
    CloseIn(Pos2),
    FrameAnthills,
    FrameMap,
    /// Frames an area, slowly.
    GlideTo(Rect),
}

impl Action for CameraMove {}

#[derive(Resource, Clone, PartialEq)]
pub struct MapCamera {
    view: View,
    aim: View,
    /// Kept in view, whatever the window's size, until the player moves the camera.
    framed: Option<Rect>,
    /// Where a glide began, and the share of its time that has passed.
    glide: Option<(View, f32)>,
    map: Rect,
    viewport: Rect,
    settled_once: bool,
}

pub fn centre_of(cell: Cell) -> Pos2 {
    pos2(f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.5)
}

/// A square round `cell` that is large enough for a battle, and small enough to make out its ants.
pub fn scene_at(cell: Cell) -> Rect {
    Rect::from_center_size(centre_of(cell), Vec2::splat(84.0))
}

impl MapCamera {
    pub fn new(size: Size) -> Self {
        let map = Rect::from_min_size(Pos2::ZERO, vec2(size.width as f32, size.height as f32));
        let view = View { centre: map.center(), zoom: 1.0 };
        Self { view, aim: view, framed: Some(map), glide: None, map, viewport: Rect::ZERO, settled_once: false }
    }

    pub fn zoom(&self) -> f32 {
        self.view.zoom
    }

    pub fn centre(&self) -> Pos2 {
        self.view.centre
    }

    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    pub fn map(&self) -> Rect {
        self.map
    }

    pub fn point_from_place(&self, place: Pos2) -> Pos2 {
        self.viewport.center() + (place - self.view.centre) * self.view.zoom
    }

    pub fn point_from_cell(&self, cell: Cell) -> Pos2 {
        self.point_from_place(centre_of(cell))
    }

    pub fn place_from_point(&self, point: Pos2) -> Pos2 {
        self.view.centre + (point - self.viewport.center()) / self.view.zoom
    }

    pub fn cell_from_point(&self, point: Pos2) -> Option<Cell> {
        let place = self.place_from_point(point).floor();
        let on_map = self.map.contains(place + Vec2::splat(0.5));
        on_map.then(|| Cell::new(place.x as i32, place.y as i32))
    }

    /// The part of the map in view.
    pub fn visible(&self) -> Rect {
        Rect::from_center_size(self.view.centre, self.viewport.size() / self.view.zoom).intersect(self.map)
    }

    /// The cells in view, and `margin` more on each side as far as the map goes.
    pub fn visible_cells(&self, margin: f32) -> impl Iterator<Item = Cell> + use<> {
        let area = self.visible().expand(margin).intersect(self.map);
        let span = |low: f32, high: f32| low as i32..high.ceil() as i32;
        span(area.min.y, area.max.y).flat_map(move |y| span(area.min.x, area.max.x).map(move |x| Cell::new(x, y)))
    }

    pub fn apply(&mut self, change: CameraMove, anthills: &[Cell]) {
        if !matches!(change, CameraMove::Resize(_)) && self.glide.take().is_some() {
            self.aim = self.view;
        }
        match change {
            CameraMove::Resize(viewport) => self.viewport = viewport,
            CameraMove::Pan(points) => self.look_at(self.aim.centre + points / self.view.zoom),
            CameraMove::Zoom(factor, point) => self.zoom_by(factor, point.unwrap_or(self.viewport.center())),
            CameraMove::LookAt(place) => self.look_at(place),
            CameraMove::CloseIn(place) => {
                self.look_at(place);
                self.aim.zoom = self.aim.zoom.max(9.0);
            }
            CameraMove::FrameAnthills => self.framed = Some(self.area_round(anthills)),
            CameraMove::GlideTo(area) => (self.framed, self.glide) = (Some(area), Some((self.view, 0.0))),
            CameraMove::FrameMap => self.framed = Some(self.map),
        }
    }

    /// These anthills, and the ground that they fight over.
    pub fn area_round(&self, anthills: &[Cell]) -> Rect {
        // With no rival to face, a colony's story is the whole map.
        if anthills.len() < 2 {
            return self.map;
        }
        let bounds = Rect::from_points(&Vec::from_iter(anthills.iter().copied().map(centre_of)));
        bounds.expand((bounds.size().max_elem() * 0.3).max(45.0)).intersect(self.map)
    }

    fn look_at(&mut self, place: Pos2) {
        self.framed = None;
        self.aim.centre = place;
    }

    /// Keeps the place under `point` where it is.
    fn zoom_by(&mut self, factor: f32, point: Pos2) {
        let (anchor, from_centre) = (self.place_from_point(point), point - self.viewport.center());
        self.aim.zoom = self.limited(self.aim.zoom * factor);
        self.look_at(anchor - from_centre / self.aim.zoom);
    }

    pub fn follow_aim(&mut self, seconds: f32) {
        if !self.viewport.is_positive() {
            return;
        }
        if let Some(area) = self.framed {
            // Slid along to show more of the map, rather than what lies beyond its edge.
            let zoom = self.fitting(area);
            let leeway = (self.map.size() - self.viewport.size() / zoom).max(Vec2::ZERO);
            self.aim = View { centre: Rect::from_center_size(self.map.center(), leeway).clamp(area.center()), zoom };
        }
        self.aim = View { centre: self.map.clamp(self.aim.centre), zoom: self.limited(self.aim.zoom) };
        if let Some((from, progress)) = self.glide {
            let progress = (progress + seconds / GLIDE_SECONDS).min(1.0);
            self.glide = (progress < 1.0).then_some((from, progress));
            self.view = self.between(from, progress * progress * (3.0 - 2.0 * progress));
            return;
        }
        // Cells per point, unlike their inverse, keep a zoom's anchor still all the way.
        let share =
            if std::mem::replace(&mut self.settled_once, true) { 1.0 - (-AGILITY * seconds).exp() } else { 1.0 };
        let span = (1.0 - share) / self.view.zoom + share / self.aim.zoom;
        self.view = View { centre: self.view.centre.lerp(self.aim.centre, share), zoom: 1.0 / span };
        let off_by = self.view.centre.distance(self.aim.centre) * self.aim.zoom
            + (self.view.zoom / self.aim.zoom - 1.0).abs() * 500.0;
        if off_by < 0.5 {
            self.view = self.aim;
        }
    }

    /// On a long way it draws back, so that the map doesn't rush past.
    fn between(&self, from: View, share: f32) -> View {
        let [start, end] = [from, self.aim].map(|view| 1.0 / view.zoom);
        let drawn_back =
            (from.centre.distance(self.aim.centre) / self.viewport.height() - start.max(end) * 0.5).max(0.0);
        let span = start + (end - start) * share + drawn_back * 3.0 * share * (1.0 - share);
        View { centre: from.centre.lerp(self.aim.centre, share), zoom: 1.0 / span }
    }

    fn fitting(&self, area: Rect) -> f32 {
        (self.viewport.size() / area.size()).min_elem()
    }

    fn limited(&self, zoom: f32) -> f32 {
        zoom.max(self.fitting(self.map) * 0.8).clamp(0.001, MAX_ZOOM)
    }
}
