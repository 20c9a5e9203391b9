//! Reads one file after another into the same buffer.

use std::fs::File;
use std::io::{self, Read};

use super::contents;
use crate::repo::{self, Entry, Opener, Repo, Stamp};

/// Most files fit, and a large binary one is known as such before more of it is read.
const FIRST_READ: usize = 128 << 10;

/// Whether these, from [`FileReader::read`], are surely all of a file's bytes.
pub(super) fn is_whole(entry: &Entry, bytes: &[u8]) -> bool {
    bytes.len() < FIRST_READ || !contents::is_binary(&entry.path, bytes)
}

#[derive(Default)]
pub struct FileReader {
    /// Initialised to its full length, so that no read has to clear it first.
    buffer: Vec<u8>,
    opener: Opener,
}

impl FileReader {
    /// The file's bytes, or only the first of them if it is binary.
    pub fn read(&mut self, repo: &Repo, entry: &Entry) -> io::Result<&[u8]> {
        self.read_while(repo, entry, |start| !contents::is_binary(&entry.path, start))
    }

    pub(super) fn read_whole(&mut self, repo: &Repo, entry: &Entry) -> io::Result<&[u8]> {
        self.read_while(repo, entry, |_| true)
    }

    fn read_while(
        &mut self,
        repo: &Repo,
        entry: &Entry,
        wants_more: impl Fn(&[u8]) -> bool,
    ) -> io::Result<&[u8]> {
        if let Some(contents) = repo.stand_in(&entry.path)? {
            self.buffer.clone_from(&contents.bytes);
            return Ok(&self.buffer);
        }
        let mut file = self.opener.open(repo, entry)?;
        let mut filled = self.fill(&mut file, 0, FIRST_READ)?;
        let mut room = FIRST_READ;
        while filled == room && wants_more(&self.buffer[..filled]) {
            let size = file.metadata()?.len().max(room as u64);
            if size > repo::MAX_FILE_BYTES {
                return Err(repo::too_large(repo::MAX_FILE_BYTES));
            }
            room = size as usize + FIRST_READ;
            filled = self.fill(&mut file, filled, room)?;
        }
        Ok(&self.buffer[..filled])
    }

    pub(super) fn into_bytes(mut self, repo: &Repo, entry: &Entry) -> io::Result<Vec<u8>> {
        let length = self.read(repo, entry)?.len();
        self.buffer.truncate(length);
        self.buffer.shrink_to_fit();
        Ok(self.buffer)
    }

    fn fill(&mut self, file: &mut File, mut filled: usize, room: usize) -> io::Result<usize> {
        if self.buffer.len() < room {
            // Fresh zeroed memory costs nothing until it is written.
            let mut larger = vec![0; room.next_power_of_two()];
            larger[..filled].copy_from_slice(&self.buffer[..filled]);
            self.buffer = larger;
        }
        while filled < room {
            match file.read(&mut self.buffer[filled..room]) {
                Ok(0) => break,
                Ok(read) => filled += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(filled)
    }

    /// `None` where a change could go unnoticed.
    pub(super) fn stamp(&mut self, repo: &Repo, entry: &Entry) -> Option<Stamp> {
        self.opener.stamp(repo, entry)
    }
}
