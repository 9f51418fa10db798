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

/// A mound is never drawn smaller than this many points, so that it stays a landmark however far away it is.
pub const LEAST_MOUND_SIDE: f32 = 42.0;
const MIN_ZOOM: f32 = 0.001;
const MAX_ZOOM: f32 = 72.0;
/// At this zoom, single ants can be made out.
const CLOSE_ZOOM: f32 = 9.0;
/// The camera draws back no farther than to this share of the zoom at which the whole map fits.
const FARTHEST_SHARE: f32 = 0.8;
/// How quickly the camera reaches its aim, per second.
const AGILITY: f32 = 14.0;
const GLIDE_SECONDS: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
struct View {
    centre: Pos2,
    /// How many points wide a cell is.
    zoom: f32,
}

impl View {
    /// Roughly how many points the picture is away from that of `aim`, at 500 points from its middle.
    fn points_off(self, aim: Self) -> f32 {
        let by_centre = self.centre.distance(aim.centre) * aim.zoom;
        let by_zoom = (self.zoom / aim.zoom - 1.0).abs() * 500.0;
        by_centre + by_zoom
    }
}

/// A slow move to the aim.
#[derive(Clone, Copy, PartialEq)]
struct Glide {
    from: View,
    /// The share of the glide's time that has passed.
    progress: f32,
}

/// A move of the camera that belongs to the screen that is on.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum CameraMove {
    /// Gives the part of the window that is the map's.
    Resize(Rect),
    /// Moves by so many points.
    Pan(Vec2),
    /// Zooms by a factor, round a point or else the middle.
    Zoom(f32, Option<Pos2>),
    LookAt(Pos2),
    /// Looks at a place, and comes near enough to make out single ants.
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
    /// This area is kept in view, whatever the window's size, until the player moves the camera.
    framed: Option<Rect>,
    glide: Option<Glide>,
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
        let columns = area.min.x as i32..area.max.x.ceil() as i32;
        let rows = area.min.y as i32..area.max.y.ceil() as i32;
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    pub fn apply(&mut self, change: CameraMove, anthills: &[Cell]) {
        // Any move but a resize stops a glide where it has got to.
        if self.glide.is_some() && !matches!(change, CameraMove::Resize(_)) {
            self.glide = None;
            self.aim = self.view;
        }
        match change {
            CameraMove::Resize(viewport) => self.viewport = viewport,
            CameraMove::Pan(points) => self.look_at(self.aim.centre + points / self.view.zoom),
            CameraMove::Zoom(factor, point) => self.zoom_by(factor, point.unwrap_or(self.viewport.center())),
            CameraMove::LookAt(place) => self.look_at(place),
            CameraMove::CloseIn(place) => {
                self.look_at(place);
                self.aim.zoom = self.aim.zoom.max(CLOSE_ZOOM);
            }
            CameraMove::FrameAnthills => self.framed = Some(self.area_round(anthills)),
            CameraMove::GlideTo(area) => {
                self.framed = Some(area);
                self.glide = Some(Glide { from: self.view, progress: 0.0 });
            }
            CameraMove::FrameMap => self.framed = Some(self.map),
        }
    }

    /// The area that holds these anthills, and the ground that they fight over.
    pub fn area_round(&self, anthills: &[Cell]) -> Rect {
        // With no rival to face, a colony's story is the whole map.
        if anthills.len() < 2 {
            return self.map;
        }
        let bounds = Rect::from_points(&Vec::from_iter(anthills.iter().copied().map(centre_of)));
        let margin = (bounds.size().max_elem() * 0.3).max(45.0);
        bounds.expand(margin).intersect(self.map)
    }

    fn look_at(&mut self, place: Pos2) {
        self.framed = None;
        self.aim.centre = place;
    }

    /// Keeps the place under `point` where it is.
    fn zoom_by(&mut self, factor: f32, point: Pos2) {
        let anchor = self.place_from_point(point);
        let from_centre = point - self.viewport.center();
        self.aim.zoom = self.limited(self.aim.zoom * factor);
        self.look_at(anchor - from_centre / self.aim.zoom);
    }

    /// Call this once a frame.
    pub fn follow_aim(&mut self, seconds: f32) {
        if !self.viewport.is_positive() {
            return;
        }
        if let Some(area) = self.framed {
            self.aim = self.view_of(area);
        }
        self.aim = View { centre: self.map.clamp(self.aim.centre), zoom: self.limited(self.aim.zoom) };
        match self.glide {
            Some(glide) => self.glide_on(glide, seconds),
            None => self.ease_towards_aim(seconds),
        }
    }

    /// The view that frames `area`. It is slid along to show more of the map, rather than what lies beyond its edge.
    fn view_of(&self, area: Rect) -> View {
        let zoom = self.zoom_that_fits(area);
        let leeway = (self.map.size() - self.viewport.size() / zoom).max(Vec2::ZERO);
        let allowed_centres = Rect::from_center_size(self.map.center(), leeway);
        View { centre: allowed_centres.clamp(area.center()), zoom }
    }

    fn ease_towards_aim(&mut self, seconds: f32) {
        // The first frame has no earlier picture to ease from.
        let share = if self.settled_once { 1.0 - (-AGILITY * seconds).exp() } else { 1.0 };
        self.settled_once = true;
        // Easing the cells per point, rather than the zoom, keeps a zoom's anchor still all the way.
        let cells_per_point = (1.0 - share) / self.view.zoom + share / self.aim.zoom;
        self.view = View { centre: self.view.centre.lerp(self.aim.centre, share), zoom: 1.0 / cells_per_point };
        if self.view.points_off(self.aim) < 0.5 {
            self.view = self.aim;
        }
    }

    fn glide_on(&mut self, mut glide: Glide, seconds: f32) {
        glide.progress = (glide.progress + seconds / GLIDE_SECONDS).min(1.0);
        self.view = self.on_way_to_aim(glide.from, smooth_step(glide.progress));
        self.glide = if glide.progress < 1.0 { Some(glide) } else { None };
    }

    /// On a long way the camera draws back, most of all in the middle, so that the map doesn't rush past.
    fn on_way_to_aim(&self, from: View, share: f32) -> View {
        // All of these are in cells per point.
        let at_start = 1.0 / from.zoom;
        let at_end = 1.0 / self.aim.zoom;
        let showing_whole_way = from.centre.distance(self.aim.centre) / self.viewport.height();
        let drawn_back = (showing_whole_way - at_start.max(at_end) * 0.5).max(0.0);
        let arch = drawn_back * 3.0 * share * (1.0 - share);
        let cells_per_point = at_start + (at_end - at_start) * share + arch;
        View { centre: from.centre.lerp(self.aim.centre, share), zoom: 1.0 / cells_per_point }
    }

    fn zoom_that_fits(&self, area: Rect) -> f32 {
        (self.viewport.size() / area.size()).min_elem()
    }

    fn limited(&self, zoom: f32) -> f32 {
        let farthest = self.zoom_that_fits(self.map) * FARTHEST_SHARE;
        zoom.max(farthest).clamp(MIN_ZOOM, MAX_ZOOM)
    }
}

/// Goes from 0 to 1 as `progress` does, but starts and ends gently.
fn smooth_step(progress: f32) -> f32 {
    progress * progress * (3.0 - 2.0 * progress)
}
