//! Takes stored results over into the present field, in which entrants may have come, gone or changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::field::Field;
use super::fixture::Seating;
use super::record::Record;
use crate::basics::escape::quoted;
use crate::basics::format::counted;

impl Field {
    /// Gives the `records` that these very entrants played, as records of this field, and a remark on those left out.
    pub fn adopt(self: &Arc<Self>, mut records: Vec<Record>) -> (Vec<Record>, Option<String>) {
        let stored = records.len();
        let mut adoption = Adoption::by(self);
        records.retain_mut(|record| adoption.take_over(record));
        let remark = adoption.remark(stored - records.len());
        (records, remark)
    }
}

struct Adoption {
    present: Arc<Field>,
    /// The field of the last record. Records come in long runs of one field, so `places` is seldom worked out anew.
    former: Arc<Field>,
    /// For each entrant of `former`, its place in the present field.
    places: Vec<Option<usize>>,
    /// The quoted labels of those who have changed or left.
    gone: BTreeSet<String>,
}

impl Adoption {
    fn by(field: &Arc<Field>) -> Self {
        let places = (0..field.entrants.len()).map(Some).collect();
        Self { present: field.clone(), former: field.clone(), places, gone: BTreeSet::new() }
    }

    /// Makes `record` one of the present field if it still counts, and says whether it does.
    fn take_over(&mut self, record: &mut Record) -> bool {
        if !Arc::ptr_eq(&self.former, &record.field) {
            self.former = record.field.clone();
            self.places = self.former.entrants.iter().map(|entrant| self.present.place_of_unchanged(entrant)).collect();
        }
        let mut seating = Seating::new();
        for &brain in &record.seating {
            if let Some(place) = self.places[brain] {
                seating.push(place);
            } else {
                self.gone.insert(quoted(&self.former.entrants[brain].label));
            }
        }
        let are_all_present = seating.len() == record.seating.len();
        if !are_all_present || seating.len() != self.present.seats || !self.present.follows(&self.former) {
            return false;
        }
        record.seating = seating;
        record.field = self.present.clone();
        true
    }

    fn remark(self, left_out: usize) -> Option<String> {
        if left_out == 0 {
            return None;
        }
        let reason = if self.gone.is_empty() {
            "they are from a smaller field".to_owned()
        } else {
            format!("these have changed or left since: {}", Vec::from_iter(self.gone).join(", "))
        };
        Some(format!("Leaving out {}, as {reason}.", counted(left_out as u64, "stored result")))
    }
}
