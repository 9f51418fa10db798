//! Food and points, and how much of each lies on a cell.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// The two things that workers gather.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Resource {
    /// Food hatches ants.
    Food,
    /// Points win the match.
    Points,
}

impl Resource {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// Units of each [`Resource`], indexed by it. It is a plain array, so that an empty grid of them
/// takes no memory until it is written to.
pub type Stock = [u32; 2];
