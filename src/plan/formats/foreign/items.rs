//! Turns a group's tasks into a phase's items, with the files and proofs that their words give.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::task::{Task, TaskGroup};
use crate::config::settings::Gates;
use crate::plan::item::{Checkbox, ItemName, List, PlanItem};
use crate::plan::{sentence, wording};

/// A name for each task that no other in the group has.
pub fn names(group: &TaskGroup) -> Vec<ItemName> {
    let mut ids = FxHashMap::<&str, usize>::default();
    let mut texts = FxHashMap::<String, usize>::default();
    for task in &group.tasks {
        task.id.iter().for_each(|id| *ids.entry(id).or_default() += 1);
        *texts.entry(wording::folded(&task.text)).or_default() += 1;
    }
    let mut places = FxHashMap::<(String, Option<String>), usize>::default();
    let name = |task: &Task| {
        let (id, text) = (task.id.clone().filter(|id| ids[id.as_str()] == 1), wording::folded(&task.text));
        let mut under = Vec::new();
        if texts[&text] > 1 {
            let count = places.entry((text, task.parent.as_deref().map(wording::folded))).or_default();
            *count += 1;
            under.extend(task.parent.clone().into_iter().chain((*count > 1).then(|| format!("#{count}"))));
        }
        ItemName { text: task.text.clone(), id, under }
    };
    group.tasks.iter().map(name).collect()
}

pub fn item(task: &Task, name: ItemName, gates: &Gates) -> PlanItem {
    let (mut files, mut proofs) = (task.files.iter().cloned().collect::<IndexSet<_>>(), IndexSet::new());
    // What a brief lists is surer than the line that sums it up.
    if task.brief.is_none() && !sentence::is_withdrawn(&task.text, gates) {
        let lines = task.lines().take(if sentence::only_removes(&task.text, gates) { 1 } else { usize::MAX });
        // GSD calls a plan by its file, which is no part of its work and is often kept out of git.
        let named = lines.flat_map(|line| sentence::named_files(line, gates));
        files.extend(named.filter(|file| !file.ends_with("-PLAN.md")));
        proofs.extend(task.lines().flat_map(|line| sentence::named_checks(line, gates)));
    }
    PlanItem {
        id: name.item_id(gates),
        name,
        list: List::Tasks,
        path: None,
        files: files.into_iter().collect(),
        rules: Vec::new(),
        proofs: proofs.into_iter().collect(),
        needs_tick: true,
        boxes: vec![Checkbox { ticked: task.is_ticked, file: task.file.clone(), line: task.line }],
        evidence: None,
    }
}
