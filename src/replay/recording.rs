//! A match's recorder, and the file that it is saved to however the match or the process ends.

use std::sync::{Arc, Mutex, MutexGuard};

use super::recorder::Recorder;
use crate::basics::error::Result;
use crate::basics::sync::lock;
use crate::platform::NamedFile;
use crate::platform::disk::StagedFile;
use crate::platform::interrupt::OnInterrupt;
use crate::platform::output;

pub struct Recording {
    shared: Arc<Shared>,
    on_interrupt: Option<OnInterrupt>,
}

struct Shared {
    recorder: Mutex<Recorder>,
    /// Locked while it is written, so that the process doesn't end meanwhile.
    destination: Mutex<Option<StagedFile>>,
}

impl Recording {
    pub fn new(recorder: Recorder) -> Self {
        Self { shared: Arc::new(Shared { recorder: recorder.into(), destination: None.into() }), on_interrupt: None }
    }

    pub fn recorder(&self) -> MutexGuard<'_, Recorder> {
        lock(&self.shared.recorder)
    }

    /// From now on it is saved by [`save`](Self::save), when it is dropped or when the process is interrupted.
    pub fn send_to(&mut self, file: StagedFile) {
        *lock(&self.shared.destination) = Some(file);
        let shared = self.shared.clone();
        self.on_interrupt = Some(OnInterrupt::new(move || shared.save().unwrap_or_else(output::tell_error)));
    }

    /// Only the first call writes.
    pub fn save(&self) -> Result<()> {
        self.shared.save()
    }

    /// It is then not saved after all.
    pub fn take_destination(&self) -> Option<StagedFile> {
        lock(&self.shared.destination).take()
    }

    /// `None` once it is saved.
    pub fn destination(&self) -> Option<NamedFile> {
        lock(&self.shared.destination).as_ref().map(|file| NamedFile::at(file.name()))
    }
}

impl Shared {
    fn save(&self) -> Result<()> {
        let mut destination = lock(&self.destination);
        destination.take().map_or(Ok(()), |file| file.finish_with(&lock(&self.recorder).file()))
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.save().unwrap_or_else(output::tell_error);
    }
}
