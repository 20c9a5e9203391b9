//! The functions `owners` and `codeowners`, which read the CODEOWNERS file that the forge would.

use std::sync::{Arc, Mutex, Weak};

use serde::Serialize;

use super::shared::Shared;
use crate::pattern::{CodeOwners, Forge, Ownership};
use crate::process::lock;
use crate::repo::Kind;
use crate::template::{self, Value, failure};
use crate::text;

/// In the order that the forges try them, each with the forge that alone reads it.
const PLACES: [(&str, Option<Forge>); 4] = [
    (".github/CODEOWNERS", Some(Forge::GitHub)),
    ("CODEOWNERS", None),
    ("docs/CODEOWNERS", None),
    (".gitlab/CODEOWNERS", Some(Forge::GitLab)),
];

#[derive(Default)]
struct OwnersFile {
    path: &'static str,
    owners: CodeOwners,
}

fn file(shared: &Shared) -> Result<Arc<OwnersFile>, String> {
    let memo = shared.memo::<Mutex<Option<Arc<OwnersFile>>>>();
    if let Some(known) = lock(&memo).clone() {
        return Ok(known);
    }
    // Read outside the lock: that may use the pool, whose threads may be asking too.
    let found = Arc::new(read(shared)?);
    Ok(lock(&memo).get_or_insert(found).clone())
}

fn read(shared: &Shared) -> Result<OwnersFile, String> {
    let has = |path: &str| shared.files.exists(path).map_err(|error| error.to_string());
    let is_on_gitlab = (has(".gitlab")? || has(".gitlab-ci.yml")?) && !has(".github")?;
    for (path, forge) in PLACES {
        let Some(text) = shared.files.text(path).map_err(|error| error.to_string())? else { continue };
        let forge = forge.unwrap_or_else(|| if is_on_gitlab { Forge::GitLab } else { Forge::of_text(&text) });
        let owners = CodeOwners::parse(&text, forge).map_err(|cause| format!("{path}: {cause}"))?;
        return Ok(OwnersFile { path, owners });
    }
    Ok(OwnersFile::default())
}

/// A folder's owners are those that any new file in it would have.
pub(super) fn owners(shared: &Shared, path: &Value, _: Option<&str>) -> Result<Value, String> {
    let written = path.as_str().ok_or("`owners` needs a path")?;
    let path = text::resolve_path(written, "");
    let found = shared.files.find(&path).map_err(|error| error.to_string())?;
    let is_folder = path.is_empty()
        || written.ends_with('/')
        || found.is_some_and(|(listing, index)| listing.entries[index].kind == Kind::Dir);
    // No pattern names a file that is called so, short of a wildcard.
    let file_path = if is_folder { format!("{path}/\u{1}\u{1}\u{1}\u{1}") } else { path };
    Ok(template::from_serde(&file(shared)?.owners.owners_of(file_path.trim_start_matches('/'))))
}

/// Each entry has the file's `path`, so that `each_item` reports it at its line.
pub(super) fn codeowners(shared: Weak<Shared>) -> Value {
    Value::from_function(move || -> Result<Vec<Value>, minijinja::Error> {
        let shared = shared.upgrade().ok_or_else(|| failure("the run has ended"))?;
        let file = file(&shared).map_err(failure)?;
        Ok(file
            .owners
            .entries
            .iter()
            .map(|entry| template::from_serde(&Located { path: file.path, entry }))
            .collect())
    })
}

#[derive(Serialize)]
struct Located<'a> {
    path: &'a str,
    #[serde(flatten)]
    entry: &'a Ownership,
}
