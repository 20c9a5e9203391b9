//! How the tests are run: scripts, runners' settings and CI steps, compared with the base's.

mod calls;
mod selection;
mod setting;
mod settings;
mod table;

use selection::Selection;
pub use table::{HARNESS, Harness};

use super::edited::EditedFile;
use super::sign::Sign;
use crate::error::Result;
use crate::stack::RepoView;

pub(super) fn signs(view: &dyn RepoView, harness: &Harness, files: &[EditedFile]) -> Result<Vec<Sign>> {
    let Some(base) = view.base()? else { return Ok(Vec::new()) };
    let selection = Selection::new(view, harness);
    let mut signs = calls::signs(view, &*base, &selection, files)?;
    signs.extend(settings::signs(view, &selection, files)?);
    Ok(signs)
}
