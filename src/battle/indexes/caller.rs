//! A commander that has called out an order, as the indexes of calls know it.

use crate::basics::grid::Cell;
use crate::battle::state::ant::AntId;
use crate::battle::state::order::Call;

#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub id: AntId,
    pub cell: Cell,
    pub call: Call,
    /// Of two callers that are equally near, a worker listens to the one with the lower lot.
    pub lot: u32,
}

impl Caller {
    /// A key that sorts callers by their lots, and by their ids where two lots are equal.
    pub fn tie_break(&self) -> u64 {
        u64::from(self.lot) << 32 | u64::from(self.id.0)
    }
}
