//! A file that the user has asked for by name, such as a report.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{git, ownership};
use crate::error::{Code, Error, Result};

pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Refuses a path through a link that came with a repository, which would choose the file that is
    /// overwritten. `roots` are the folders being checked, since they need not be in git.
    pub fn new(path: &Path, roots: &[&Path]) -> Result<Self> {
        let here = std::env::current_dir().unwrap_or_default();
        let is_foreign = |link: &&Path| {
            let Some(folder) = link.parent().and_then(|folder| dunce::canonicalize(folder).ok()) else {
                return false;
            };
            let name = link.file_name().unwrap_or_default().to_string_lossy();
            let is_tracked = |_| {
                git::output(&folder, &["ls-files", "--", &format!(":(literal){name}")])
                    .map_or(true, |listed| !listed.is_empty())
            };
            roots.iter().any(|root| folder.starts_with(root))
                || git::top_level(&folder).is_some_and(is_tracked)
        };
        match here.join(path).ancestors().filter(|part| part.is_symlink()).find(is_foreign) {
            Some(link) => Err(Error::new(
                Code::REFUSED,
                format!(
                    "{} is a symbolic link in a repository, so nothing is written through it",
                    link.display()
                ),
            )
            .with_help("remove the link, or name another file")),
            None => Ok(Self(path.to_owned())),
        }
    }

    /// A file in one of the user's own folders.
    pub fn own(path: PathBuf) -> Self {
        Self(path)
    }

    /// Replaces the file in one step, so that a failure leaves it as it was.
    pub fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let fill = |file: &File| {
            let mut buffered = BufWriter::new(file);
            contents(&mut buffered).and_then(|()| buffered.flush())
        };
        let path = &self.0;
        let is_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name))
            || path.metadata().is_ok_and(|metadata| !metadata.is_file());
        let written = match is_stream {
            true => File::options().append(true).open(path).and_then(|stream| fill(&stream)),
            false => replace(path, fill),
        };
        written.map_err(|error| Error::io("write", path, &error))
    }
}

fn replace(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let draft =
        tempfile::Builder::new().prefix(".overseer-").make_in(folder, |name| File::create_new(name))?;
    if let Ok(replaced) = path.metadata() {
        ownership::check_writable(&path)?;
        ownership::inherit(draft.as_file(), &replaced)?;
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|error| error.error)
}
