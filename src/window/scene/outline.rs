//! The outline of the area that several circles cover together.

use std::f32::consts::TAU;
use std::ops::Range;

use bevy_egui::egui::Pos2;

#[derive(Clone, Copy)]
pub struct Circle {
    pub centre: Pos2,
    pub radius: f32,
}

pub struct Arc {
    pub circle: Circle,
    pub angles: Range<f32>,
}

/// The arcs of these circles that no other circle covers.
pub fn outline(circles: &[Circle]) -> Vec<Arc> {
    let mut arcs = Vec::new();
    for (index, &circle) in circles.iter().enumerate() {
        let Some(mut covered) = covered_angles(circles, index) else { continue };
        covered.sort_by(|one, other| one.start.total_cmp(&other.start));
        let mut reached = 0.0_f32;
        for angles in covered {
            if angles.start > reached {
                arcs.push(Arc { circle, angles: reached..angles.start });
            }
            reached = reached.max(angles.end);
        }
    }
    arcs
}

/// The angles at which the others cover the rim of `circles[index]`, or `None` if one of them covers it all.
fn covered_angles(circles: &[Circle], index: usize) -> Option<Vec<Range<f32>>> {
    let circle = circles[index];
    // This empty range ends the last arc at a full turn.
    let mut covered = Vec::from([Range { start: TAU, end: TAU }]);
    for (other_index, &other) in circles.iter().enumerate() {
        let apart = circle.centre.distance(other.centre);
        let lies_within_other = apart + circle.radius <= other.radius;
        // Two equal circles lie within each other, and then the first one counts.
        let gives_way = circle.radius < other.radius || other_index < index;
        if lies_within_other && gives_way {
            return None;
        }
        let rims_cross = apart < circle.radius + other.radius && apart + other.radius > circle.radius;
        if rims_cross {
            let half = half_covered_angle(circle.radius, other.radius, apart);
            let start = ((other.centre - circle.centre).angle() - half).rem_euclid(TAU);
            // A copy one turn earlier covers the first angles, if the range runs past a full turn.
            covered.extend([start, start - TAU].map(|start| start..start + 2.0 * half));
        }
    }
    Some(covered)
}

/// The angle between the way to the other circle and a crossing of the two rims, by the law of cosines.
fn half_covered_angle(radius: f32, other_radius: f32, apart: f32) -> f32 {
    let cosine = (apart * apart + radius * radius - other_radius * other_radius) / (2.0 * apart * radius);
    cosine.clamp(-1.0, 1.0).acos()
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    fn circle(east: f32, radius: f32) -> Circle {
        Circle { centre: pos2(east, 0.0), radius }
    }

    /// The length is divided by a full turn, so a whole circle counts as its radius.
    fn outline_length(circles: &[Circle]) -> f32 {
        outline(circles).iter().map(|arc| arc.circle.radius * (arc.angles.end - arc.angles.start) / TAU).sum()
    }

    #[test]
    fn an_outline_leaves_out_all_that_lies_within() {
        let nested_and_apart = [circle(0.0, 9.0), circle(0.0, 9.0), circle(2.0, 3.0), circle(50.0, 1.0)];
        assert!((outline_length(&nested_and_apart) - 10.0).abs() < 0.01);
        let crossing = [circle(0.0, 3.0), circle(3.0, 3.0)];
        assert!((outline_length(&crossing) - 4.0).abs() < 0.01, "each keeps two thirds");
    }
}
