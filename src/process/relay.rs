//! Passes a child's stream on as it comes, masked.

use std::io::{self, Write};

use super::Mask;
use super::mask::HIDDEN;

pub(super) struct Relay {
    mask: Mask,
    out: Box<dyn Write + Send>,
    /// What is held back, after as much of what was passed on as a secret could reach into.
    recent: Vec<u8>,
    /// How much of `recent` has been passed on.
    passed: usize,
}

impl Relay {
    pub fn new(mask: &Mask, out: impl Write + Send + 'static) -> Self {
        Self { mask: mask.clone(), out: Box::new(out), recent: Vec::new(), passed: 0 }
    }

    /// Holds back only an ending that more output could turn into a secret.
    pub fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.recent.extend(bytes);
        let text = self.searchable();
        self.pass_on(&text, self.mask.unfinished_from(&text).max(self.passed))?;
        let forgotten = self.passed.saturating_sub(self.mask.longest_spelling());
        self.recent.drain(..forgotten);
        self.passed -= forgotten;
        Ok(())
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.pass_on(&self.searchable(), self.recent.len())
    }

    /// Byte for byte as long as `recent`, so that output which is not text passes unchanged.
    fn searchable(&self) -> String {
        let chunks = self.recent.utf8_chunks();
        chunks.map(|chunk| chunk.valid().to_owned() + &"\0".repeat(chunk.invalid().len())).collect()
    }

    fn pass_on(&mut self, text: &str, end: usize) -> io::Result<()> {
        let mut masked = Vec::with_capacity(end - self.passed);
        for hidden in self.mask.hidden_in(text, self.passed..end) {
            masked.extend(&self.recent[self.passed..hidden.start]);
            masked.extend(HIDDEN.as_bytes());
            self.passed = hidden.end;
        }
        masked.extend(&self.recent[self.passed..end]);
        self.passed = end;
        self.out.write_all(&masked).and_then(|()| self.out.flush())
    }
}
