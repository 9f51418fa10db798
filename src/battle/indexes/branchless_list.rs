//! A list that takes or drops an item without a branch, for choices that can't be predicted.

pub struct BranchlessList<T> {
    items: Vec<T>,
    kept: usize,
}

impl<T: Copy + Default> BranchlessList<T> {
    /// With room to be offered `offers` items.
    pub fn new(offers: usize) -> Self {
        Self { items: vec![T::default(); offers], kept: 0 }
    }

    #[inline]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.kept] = item;
        self.kept += usize::from(wanted);
    }

    pub fn kept(&self) -> &[T] {
        &self.items[..self.kept]
    }
}
