//! Changes to the settings by which every gate is read, such as which marks tick a box.

use super::rules::{RuleLoss, RuleWeakening};
use crate::rules::RuleGraph;

/// More entries in these let more through.
const LENIENT_LISTS: [&str; 4] = ["/plan/ticks", "/plan/done", "/plan/dropped", "/gates/comment_only_files"];

pub fn losses(earlier: &RuleGraph, now: &RuleGraph) -> Vec<RuleLoss> {
    const COMMENTS: &str = "/gates/comments";
    let (was, is) = (earlier.config.tree(), now.config.tree());
    let has_grown = |pointer: &&str| {
        let [old, new] = [was, is].map(|tree| tree.pointer(pointer).and_then(|list| list.as_array()));
        new.into_iter().flatten().any(|entry| old.is_none_or(|old| !old.contains(entry)))
    };
    let styles = was.pointer(COMMENTS).and_then(|styles| styles.as_object());
    let has_lost_style = styles
        .into_iter()
        .flatten()
        .any(|(name, style)| is.pointer(COMMENTS).is_none_or(|now| now[name] != *style));
    let changed = LENIENT_LISTS.into_iter().filter(has_grown).chain(has_lost_style.then_some(COMMENTS));
    let loss = |pointer: &str| {
        RuleWeakening::GateSettingChanged { setting: pointer[1..].replace('/', ".") }.in_setting(now, pointer)
    };
    changed.map(loss).collect()
}
