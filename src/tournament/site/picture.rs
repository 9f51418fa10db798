//! The picture of where one colony's ants walked and died in a match.

use maud::{Markup, html};

use super::matches::Part;
use crate::tournament::sketch::{FOOD, POINTS, ROCK, TOP_LEVEL};

/// Gives `None` if the match has no sketch, or a damaged one.
pub fn of(part: Part) -> Option<Markup> {
    let sketch = part.record.sketch.as_ref()?;
    let own = sketch.colonies.get(part.seat)?;
    let columns = usize::from(sketch.columns).max(1);
    let ground = sketch.ground.squares()?;
    let walks = own.walks.squares()?;
    let deaths = own.deaths.squares()?;
    let centre = |[column, row]: [usize; 2]| (column as f64 + 0.5, row as f64 + 0.5);
    Some(html! {
        svg.sketch viewBox=(format!("0 0 {columns} {}", sketch.rows)) role="img" aria-label="Where its ants walked and died" {
            path.rock d=(outline(&ground, columns, ROCK)) { }
            @for level in 1..=TOP_LEVEL {
                @let opacity = (f64::from(level) / f64::from(TOP_LEVEL)).powf(1.6);
                path.walked opacity=(format!("{opacity:.2}")) d=(outline(&walks, columns, level)) { }
            }
            path.food d=(outline(&ground, columns, FOOD)) { }
            path.points d=(outline(&ground, columns, POINTS)) { }
            @for (seat, colony) in sketch.colonies.iter().enumerate() {
                @let (x, y) = centre(colony.nest.map(usize::from));
                circle.nest.own[seat == part.seat] cx=(x) cy=(y) r="1.2" { }
            }
            @for (square, &dead) in deaths.iter().enumerate() {
                @if dead > 0 {
                    @let (x, y) = centre([square % columns, square / columns]);
                    @let radius = (0.35 * f64::from(dead).sqrt()).min(1.6);
                    circle.died cx=(x) cy=(y) r=(format!("{radius:.2}")) { }
                }
            }
        }
    })
}

pub fn legend() -> Markup {
    html! {
        p.legend.faint {
            @for (class, meaning) in [
                ("walked", "walked, the brighter the more"), ("died", "died"), ("food", "food"), ("points", "points"),
                ("rock", "rock"), ("nest own", "its anthill"), ("nest", "a rival's"),
            ] {
                span { svg viewBox="-1.6 -1.6 3.2 3.2" aria-hidden="true" { circle class=(class) r="1.2" { } } (meaning) }
                " "
            }
        }
    }
}

/// A path that covers the squares which hold `value`, with a rectangle for each run of them in a row.
fn outline(squares: &[u8], columns: usize, value: u8) -> String {
    let mut path = String::new();
    for (row, squares_of_row) in squares.chunks(columns).enumerate() {
        let mut column = 0;
        for run in squares_of_row.chunk_by(|a, b| a == b) {
            let length = run.len();
            if run[0] == value {
                path += &format!("M{column} {row}h{length}v1h-{length}z");
            }
            column += length;
        }
    }
    path
}
