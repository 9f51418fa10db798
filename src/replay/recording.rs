//! A match's recorder, and the file that it is saved to however the match or the process ends.

use std::sync::{Arc, Mutex, MutexGuard};

use super::recorder::Recorder;
use crate::basics::error::Result;
use crate::basics::sync::lock;
use crate::platform::disk::StagedFile;
use crate::platform::interrupt::OnInterrupt;
use crate::platform::{NamedFile, output};

pub struct Recording {
    shared: Arc<Shared>,
    on_interrupt: Option<OnInterrupt>,
}

struct Shared {
    recorder: Mutex<Recorder>,
    /// This stays locked while the file is written, so that the process doesn't end meanwhile.
    destination: Mutex<Option<StagedFile>>,
}

impl Recording {
    pub fn new(recorder: Recorder) -> Self {
        let shared = Shared { recorder: Mutex::new(recorder), destination: Mutex::new(None) };
        Self { shared: Arc::new(shared), on_interrupt: None }
    }

    pub fn recorder(&self) -> MutexGuard<'_, Recorder> {
        lock(&self.shared.recorder)
    }

    /// From now on the recording is saved by [`save`](Self::save), by being dropped, or by an interrupt.
    pub fn send_to(&mut self, file: StagedFile) {
        *lock(&self.shared.destination) = Some(file);
        let shared = self.shared.clone();
        self.on_interrupt = Some(OnInterrupt::new(move || shared.save_or_tell_why_not()));
    }

    /// Saves the recording, if it has a destination. Only the first call writes.
    pub fn save(&self) -> Result<()> {
        self.shared.save()
    }

    /// Takes the destination away, so that the recording is not saved after all.
    pub fn take_destination(&self) -> Option<StagedFile> {
        lock(&self.shared.destination).take()
    }

    /// Where the recording will be saved. This is `None` once it has been.
    pub fn destination(&self) -> Option<NamedFile> {
        lock(&self.shared.destination).as_ref().map(|file| NamedFile::at(file.name()))
    }
}

impl Shared {
    fn save(&self) -> Result<()> {
        let mut destination = lock(&self.destination);
        let Some(file) = destination.take() else { return Ok(()) };
        file.finish_with(&lock(&self.recorder).file())
    }

    fn save_or_tell_why_not(&self) {
        if let Err(error) = self.save() {
            output::tell_error(error);
        }
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.shared.save_or_tell_why_not();
    }
}
