//! alint's rules that apply other rules to each of some files or folders.

use serde_json::json;

use super::conditions::Surroundings;
use super::{check, globs, paths, tokens};
use crate::document::Tree;
use crate::import::draft::{Draft, one_or_list, verbatim};
use crate::import::options::Options;
use crate::rules::spec::Fields;
use crate::text;

pub(super) const KINDS: [&str; 3] = ["for_each_dir", "for_each_file", "every_matching_has"];

struct Loop<'a> {
    kind: &'a str,
    selected: Vec<String>,
    condition: Option<String>,
    around: &'a Surroundings<'a>,
}

pub(super) fn translate(
    kind: &str,
    rule: &mut Options,
    around: &Surroundings,
    draft: &mut Draft,
) -> Result<(), String> {
    let each = Loop { kind, selected: globs(rule, "select")?, condition: rule.take("when_iter")?, around };
    for demand in rule.need::<Vec<Tree>>("require")? {
        let (mut demand, mut part) = (Options::of(demand)?, Draft::default());
        let own_condition = demand.take::<String>("when")?;
        let item = match demand.0.get("kind").and_then(Tree::as_str) {
            Some("file_exists") => each.presence("glob", demand, &mut part),
            Some("dir_exists") => each.presence("dirs", demand, &mut part),
            _ => each.on_paths_below(demand, &mut part),
        }?;
        for condition in each.condition.iter().chain(&own_condition) {
            let condition = around.condition(condition, item.as_deref(), &mut part)?;
            part.only_where(&condition);
        }
        draft.rules.extend(part.rules);
        draft.facts.extend(part.facts);
        draft.notes.extend(part.notes);
    }
    Ok(())
}

impl Loop<'_> {
    /// Gives the expression for the path that the loop is at, as does `on_paths_below`.
    fn presence(
        &self,
        function: &str,
        mut demand: Options,
        part: &mut Draft,
    ) -> Result<Option<String>, String> {
        let wanted = paths(&mut demand)?;
        let list: Vec<String> = wanted.iter().map(|glob| tokens::glob(glob, "path")).collect();
        let argument = if list.len() == 1 { list.concat() } else { format!("[{}]", list.join(", ")) };
        let missing = format!(
            "there is no {}",
            wanted.iter().map(|glob| tokens::snippet(glob)).collect::<Vec<_>>().join(" or ")
        );
        let message =
            demand.take::<String>("message")?.map_or(missing, |text| verbatim(&text::one_line(&text)));
        demand.discard(&["kind", "policy_url", "sensitive"]);
        demand.finish()?;
        let selected = one_or_list(self.selected.clone());
        part.rule(json!({
            "files": (self.kind != "for_each_dir").then_some(&selected),
            "dirs": (self.kind != "for_each_file").then_some(&selected),
            "assert": format!("{function}({argument})"),
            "message": message,
        }));
        Ok(Some("path".to_owned()))
    }

    /// A rule on `{path}/x` for each `a/*` is a rule on `a/*/x`.
    fn on_paths_below(&self, mut demand: Options, part: &mut Draft) -> Result<Option<String>, String> {
        let no_counterpart = || {
            "a nested rule whose paths or options are made from the loop's path has no counterpart here"
                .to_owned()
        };
        let kind = demand.0.get("kind").and_then(Tree::as_str).unwrap_or_default().to_owned();
        let key = if demand.0.contains_key("select") { "select" } else { "paths" };
        let (mut spliced, mut depths) = (Vec::new(), Vec::new());
        for written in globs(&mut demand, key)? {
            let (sign, glob) = written.strip_prefix('!').map_or(("", &*written), |rest| ("!", rest));
            let rest = glob
                .strip_prefix("{path}")
                .filter(|rest| (rest.is_empty() || rest.starts_with('/')) && !tokens::has_any(rest));
            match rest {
                Some(rest) => {
                    let applies = |folder: &&String| sign.is_empty() || !folder.starts_with('!');
                    spliced.extend(
                        self.selected.iter().filter(applies).map(|folder| format!("{sign}{folder}{rest}")),
                    );
                    depths.extend(
                        sign.is_empty().then(|| (!rest.contains("**")).then(|| rest.matches('/').count())),
                    );
                }
                None if !sign.is_empty() && !tokens::has_any(glob) => spliced.push(written),
                None => return Err(no_counterpart()),
            }
        }
        // An inner loop's tokens are taken for its own.
        let has_tokens = |(key, value): (&String, &Tree)| {
            !["message", "require"].contains(&key.as_str()) && tokens::has_any(&value.to_string())
        };
        if demand.0.iter().any(has_tokens) || kind == "command" {
            return Err(no_counterpart());
        }
        let selection = one_or_list(spliced);
        demand.0.insert(key.to_owned(), selection.clone());
        check(demand, self.around, part)?;
        depths.dedup();
        // The way back to the loop's path is known only if the rules examine what was selected, or its files.
        let is_on_selection =
            |rule: &Fields| rule.get("dirs") == Some(&selection) || rule.get("files") == Some(&selection);
        let further = match kind.as_str() {
            "dir_only_contains" => Some(1),
            _ => part.rules.iter().all(is_on_selection).then_some(0),
        };
        let depth =
            if let [Some(depth)] = depths[..] { further.map(|further| depth + further) } else { None };
        Ok(depth.map(|depth| format!("path{}", " | dirname".repeat(depth))))
    }
}
