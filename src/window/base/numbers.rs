//! Numbers for places that have little room.

/// A number in at most four characters: `987`, `1.2k`, `35k`, `2.5M`.
pub fn compact(number: u64) -> String {
    let (scale, suffix) = match number {
        ..1000 => return number.to_string(),
        1000..1_000_000 => (1000, 'k'),
        1_000_000..1_000_000_000 => (1_000_000, 'M'),
        _ => (1_000_000_000, 'G'),
    };
    let whole = number / scale;
    let tenths = number % scale * 10 / scale;
    if whole < 10 && tenths > 0 { format!("{whole}.{tenths}{suffix}") } else { format!("{whole}{suffix}") }
}
