//! The colours and names by which every view shows a match.

use crate::basics::limits::MAX_COLONIES;

pub type Rgb = [u8; 3];

pub const COLONY_NAMES: [&str; MAX_COLONIES] = ["Ember", "Sky", "Lemon", "Rose", "Cobalt", "Snow", "Teal", "Wine"];

/// The colours are spread in lightness as well as hue, so that they stay apart for colour-blind players.
pub const COLONY_COLOURS: [Rgb; MAX_COLONIES] = [
    [255, 112, 16],
    [84, 209, 253],
    [255, 224, 40],
    [255, 150, 176],
    [64, 84, 255],
    [255, 255, 255],
    [0, 143, 112],
    [204, 6, 46],
];

pub const VOID: Rgb = [20, 17, 16];
/// The earth is dark, so that all that lives is brighter.
pub const EARTH: Rgb = [33, 27, 24];
#[cfg(any(test, feature = "window"))]
pub const WORN_EARTH: Rgb = [59, 48, 41];
pub const MOUND: Rgb = [130, 98, 64];
pub const ROCK: Rgb = [74, 75, 86];
/// The layers' colours at their strongest, which are duller than any colony's.
#[cfg(any(test, feature = "window"))]
pub const BLOOD: Rgb = [92, 18, 30];
#[cfg(any(test, feature = "window"))]
pub const TRAFFIC: Rgb = [180, 170, 110];
pub const FOOD: Rgb = [112, 196, 84];
pub const POINTS: Rgb = [176, 128, 240];

pub fn blend(under: Rgb, over: Rgb, opacity: f32) -> Rgb {
    std::array::from_fn(|channel| {
        let under = f32::from(under[channel]);
        let over = f32::from(over[channel]);
        (under + (over - under) * opacity) as u8
    })
}

/// How full a cell looks, from 0 to 1.
pub fn fullness(units: u32, cell_max: u32) -> f32 {
    // The limits keep a single unit from looking like a full cell, and from vanishing.
    let units_of_full_cell = cell_max.clamp(5, 200);
    let share = (units as f32 / units_of_full_cell as f32).min(1.0);
    // The eye judges a heap by its area, so its width goes by the square root.
    share.sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    type Matrix = [[f32; 3]; 3];

    /// What each kind of eye makes of linear RGB, by the model of Machado, Oliveira and Fernandes.
    const EYES: [(&str, Matrix); 4] = [
        ("full colour vision", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
        ("protanopia", [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]]),
        ("deuteranopia", [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]]),
        ("tritanopia", [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]]),
    ];
    /// The rows are scaled so that white is 1 on each axis.
    const XYZ_FROM_RGB: Matrix = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8728]];

    fn lab(colour: Rgb, eye: Matrix) -> [f32; 3] {
        let apply =
            |matrix: Matrix, [a, b, c]: [f32; 3]| matrix.map(|[x, y, z]| (x * a + y * b + z * c).clamp(0.0, 1.0));
        let linear = colour
            .map(|channel| f32::from(channel) / 255.0)
            .map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) });
        let [x, y, z] = apply(XYZ_FROM_RGB, apply(eye, linear))
            .map(|value| if value > 0.008856 { value.cbrt() } else { 7.787 * value + 16.0 / 116.0 });
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    fn assert_apart((name, colour): (&str, Rgb), (other_name, other_colour): (&str, Rgb), least: f32) {
        for (sight, eye) in EYES {
            let squares = lab(colour, eye).into_iter().zip(lab(other_colour, eye)).map(|(a, b)| (a - b) * (a - b));
            let distance = squares.sum::<f32>().sqrt();
            assert!(distance >= least, "{name} and {other_name} are {distance:.1} apart with {sight}");
        }
    }

    #[test]
    fn colour_blind_players_can_tell_the_colonies_apart() {
        let colonies: Vec<_> = COLONY_NAMES.into_iter().zip(COLONY_COLOURS).collect();
        for (index, &colony) in colonies.iter().enumerate() {
            for &rival in &colonies[..index] {
                assert_apart(colony, rival, 22.0);
            }
        }
    }

    /// Less is asked here, as ants and the ground also differ in shape.
    #[test]
    fn colour_blind_players_can_tell_ants_from_what_they_walk_on() {
        let ground = [
            ("food", FOOD),
            ("points", POINTS),
            ("earth", EARTH),
            ("paths", WORN_EARTH),
            ("rock", ROCK),
            ("blood", BLOOD),
            ("traffic", TRAFFIC),
        ];
        for colony in COLONY_NAMES.into_iter().zip(COLONY_COLOURS) {
            for under in ground {
                assert_apart(colony, under, 16.0);
            }
        }
        assert_apart(("food", FOOD), ("points", POINTS), 22.0);
    }
}
