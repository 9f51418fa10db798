//! A list that takes or drops an item without a branch, for choices that can't be predicted.

pub struct BranchlessList<T> {
    items: Vec<T>,
    kept: usize,
}

impl<T: Copy + Default> BranchlessList<T> {
    /// Makes room for `offers` calls of [`push_if`](Self::push_if).
    pub fn new(offers: usize) -> Self {
        Self { items: vec![T::default(); offers], kept: 0 }
    }

    /// The item is always written, and the next one overwrites it unless it was wanted.
    #[inline]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.kept] = item;
        self.kept += usize::from(wanted);
    }

    pub fn kept(&self) -> &[T] {
        &self.items[..self.kept]
    }
}
