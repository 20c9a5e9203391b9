//! What overseer adds to a phase's file: boxes, artifacts and the receipt.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::json;

use super::files::PlanFiles;
use super::phase_file::{PhaseFile, RECEIPT_MARK};
use super::read::entries::Listed;
use super::read::words::PhasePart;
use super::{inline, notes};
use crate::config::settings::Gates;
use crate::error::Result;
use crate::plan::address::PhaseId;
use crate::plan::deliverable;
use crate::plan::edit::ShownReceipt;
use crate::plan::formats::text_file::{Splice, TextFile};
use crate::plan::item::{List, NewItem, Wording};
use crate::plan::proof::Proof;
use crate::text;

/// Gives each of these items, and each that the phase declares, a box if it has none in either
/// file. The phase's file is made if need be.
pub fn items(files: &mut PlanFiles, id: PhaseId, more: &[NewItem]) -> Result<()> {
    let section = files.main.section(id)?;
    let file = files.phase_file(id)?.map_or_else(|| new_file(files, id), Ok)?;
    let wording = |text: &str| Wording::of(text, files.gates());
    let has_room = |entry: &&Listed| entry.checkbox.is_some() || entry.is_bullet;
    let mut listed: FxHashSet<Wording> =
        file.items().filter(has_room).chain(&section.boxes).map(|entry| wording(&entry.text)).collect();
    let wanted = section.declared.iter().map(|declared| &declared.item).chain(more);
    let missing: Vec<&NewItem> = wanted.filter(|item| listed.insert(wording(&item.text))).collect();

    let mut additions = Additions::default();
    for entry in file.items().filter(|entry| entry.checkbox.is_none() && entry.is_bullet) {
        additions.splices.push(Splice::replace(entry.text_span.start..entry.text_span.start, "[ ] "));
    }
    for list in List::ALL {
        let texts = missing.iter().filter(|item| item.list == list).map(|item| item.text.as_str());
        additions.extend(files, &file, list.into(), texts)?;
    }
    files.put(additions.made_to(file.source));
    let (gates, proved) = (files.gates(), more.iter().filter(|item| !item.proofs.is_empty()));
    let proofs: FxHashMap<Wording, &[Proof]> =
        proved.map(|item| (Wording::of(&item.text, gates), item.proofs.as_slice())).collect();
    if proofs.is_empty() {
        return Ok(());
    }
    notes::show_proofs(files, id, |_, text| Some((*proofs.get(&Wording::of(text, gates))?, &[][..])))
}

pub fn artifacts(files: &mut PlanFiles, id: PhaseId, paths: &[&str]) -> Result<()> {
    let Some(file) = files.phase_file(id)? else { return Ok(()) };
    let wording = |text: &str| Wording::of(text, files.gates());
    let listed: FxHashSet<Wording> = file.artifacts().map(wording).collect();
    let mut additions = Additions::default();
    let missing = paths.iter().copied().filter(|path| !listed.contains(&wording(path)));
    additions.extend(files, &file, PhasePart::Artifacts, missing)?;
    files.put(additions.made_to(file.source));
    Ok(())
}

pub fn receipt(files: &mut PlanFiles, id: PhaseId, receipt: Option<&ShownReceipt>) -> Result<()> {
    let Some(mut source) = files.read(&files.phase_path(id)?)? else { return Ok(()) };
    let shown = receipt.map(|receipt| files.render("locked", &receipt.0)).transpose()?;
    source.edit(source.mark(RECEIPT_MARK, shown.as_deref(), source.text.len())?);
    files.put(source);
    Ok(())
}

/// An item as a line of Markdown. A path goes in a code span, or its stars would be emphasis.
pub fn shown(part: PhasePart, text: &str, gates: &Gates) -> String {
    let is_path = part == PhasePart::Artifacts
        || (part == PhasePart::Deliverables && deliverable::path_in(text, gates).as_deref() == Some(text));
    if is_path && !text.contains('`') { format!("`{text}`") } else { inline::escape_tags(text) }
}

fn new_file(files: &PlanFiles, id: PhaseId) -> Result<PhaseFile> {
    let (main, phase) = (&files.main, files.main.plan.phase(id)?);
    let data = json!({
        "id": id,
        "label": phase.label,
        "name": phase.name,
        "description": phase.description,
        "plan_file": main.source.path.file_name(),
        "boxes_in_plan": main.section(id)?.boxes.len(),
    });
    let rendered = files.render("phase", &data)?.replace('\n', text::line_ending(&main.source.text));
    Ok(PhaseFile::new(TextFile::new(files.phase_path(id)?, rendered), &files.words))
}

#[derive(Default)]
struct Additions {
    splices: Vec<Splice>,
    /// For parts that the file lacks.
    sections: Vec<String>,
}

impl Additions {
    /// Adds lines after the last entry of a part, or under its heading, or else in a new section.
    fn extend<'t>(
        &mut self,
        files: &PlanFiles,
        file: &PhaseFile,
        part: PhasePart,
        texts: impl Iterator<Item = &'t str>,
    ) -> Result<()> {
        let shown: Vec<String> = texts.map(|text| shown(part, text, files.gates())).collect();
        if shown.is_empty() {
            return Ok(());
        }
        let last = file.entries.iter().rfind(|entry| entry.part == Some(part) && entry.is_bullet);
        let heading = file.headings.iter().find(|(other, _)| *other == part);
        let data = json!({"part": part, "items": shown, "heading": last.is_none() && heading.is_none()});
        let lines = files.render("list", &data)?;
        match (last, heading) {
            (Some(last), _) => self.splices.push(Splice::lines(last.details_end, lines)),
            (None, Some((_, at))) => self.splices.push(file.source.paragraph(*at, &lines)),
            (None, None) => self.sections.push(lines),
        }
        Ok(())
    }

    fn made_to(self, mut source: TextFile) -> TextFile {
        source.edit(self.splices);
        if !self.sections.is_empty() {
            source.edit([source.paragraph(source.text.len(), &self.sections.join("\n"))]);
        }
        source
    }
}
