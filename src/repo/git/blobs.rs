//! Files as git's object store holds them.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use super::Git;
use crate::repo::disk::{MAX_FILE_BYTES, too_large};

/// One `git cat-file` that answers question after question.
#[derive(Debug)]
pub struct Blobs {
    child: Child,
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Blobs {
    pub fn start(git: &Git) -> io::Result<Self> {
        let command = git.command(&["cat-file", "--batch=%(objecttype) %(objectsize)"]);
        let mut command = command.map_err(|error| io::Error::other(error.to_string()))?;
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (questions, answers) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, questions, answers: BufReader::new(answers) })
    }

    /// `name` is an id or `COMMIT:PATH`, on one line. `None` if it names no file. After an error, start again.
    pub fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.questions.write_all(format!("{name}\n").as_bytes())?;
        let mut header = String::new();
        if self.answers.read_line(&mut header)? == 0 {
            return Err(io::Error::other("git does not have its contents"));
        }
        let (kind, size) = header.trim_end().rsplit_once(' ').unwrap_or_default();
        let Ok(size) = size.parse::<u64>() else { return Ok(None) };
        if size > MAX_FILE_BYTES {
            return Err(too_large(MAX_FILE_BYTES));
        }
        let mut bytes = vec![0; size as usize + 1];
        self.answers.read_exact(&mut bytes)?;
        bytes.pop();
        Ok((kind == "blob").then_some(bytes))
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
