//! The kinds of ant.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// The three kinds of ant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Caste {
    /// Stays in the anthill, hatches ants and gives orders.
    Queen,
    /// Relays orders, sees enemies from afar, and beats any worker.
    Commander,
    /// Gathers, marks trails and fights other workers.
    Worker,
}

impl Caste {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}
