//! What every view of a match needs: its speed, a picture of it, and what has happened in it.

pub mod figures;
mod ground;
mod overview;
mod speed;
pub mod stain;
#[cfg_attr(
    not(feature = "window"),
    allow(
        dead_code,
        unused_imports,
        reason = "without the window only `bench --seeks` runs this, and it reads none of it"
    )
)]
pub mod tracking;

pub use ground::ground_name;
pub use overview::Overview;
pub use speed::{FRAME_BUDGET, LONGEST_FRAME, Speed};
