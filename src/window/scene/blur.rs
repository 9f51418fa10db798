//! A box blur, for the shape of rock, for territory and for the fog.

/// Gives each value of a grid the mean of the nine around it. At an edge, a value stands in for its missing neighbour.
pub fn blurred(values: &[f32], columns: usize) -> Vec<f32> {
    blurred_down(&blurred_across(values, columns), columns)
}

fn blurred_across(values: &[f32], columns: usize) -> Vec<f32> {
    let mut means = Vec::with_capacity(values.len());
    for row in values.chunks(columns) {
        means.extend((0..columns).map(|column| {
            let west = row[column.saturating_sub(1)];
            let east = row[(column + 1).min(columns - 1)];
            (west + row[column] + east) / 3.0
        }));
    }
    means
}

fn blurred_down(values: &[f32], columns: usize) -> Vec<f32> {
    let mean_at = |index: usize| {
        let here = values[index];
        let north = if index >= columns { values[index - columns] } else { here };
        let south = values.get(index + columns).copied().unwrap_or(here);
        (north + here + south) / 3.0
    };
    (0..values.len()).map(mean_at).collect()
}
