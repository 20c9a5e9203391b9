//! Compares what the test scripts and the workflows come to, at the base and now.

use std::collections::BTreeSet;

use super::selection::Selection;
use super::table::Program;
use crate::error::Result;
use crate::integrity::edited::EditedFile;
use crate::integrity::sign::{Sign, SignKind};
use crate::stack::{self, CI_PROVIDERS, RepoView, TracedCall};
use crate::text;

/// A call of a program that checks something.
struct Check<'a> {
    /// The file that it is traced from.
    path: &'a str,
    call: &'a TracedCall,
    /// `None` for tests that are run by a program which the table lacks.
    program: Option<(&'a String, &'a Program)>,
    arguments: Vec<String>,
}

type Traced = Vec<(String, TracedCall)>;

pub(super) fn signs(
    view: &dyn RepoView,
    base: &dyn RepoView,
    selection: &Selection,
    files: &[EditedFile],
) -> Result<Vec<Sign>> {
    let harness = selection.harness;
    let workflows = view.get(&CI_PROVIDERS)?;
    let is_script = |file: &&EditedFile| {
        harness.entries.contains_key(text::base_name(&file.path))
            || ["sh", "bash"].contains(&text::extension(&file.path))
    };
    let scripts: Vec<&EditedFile> =
        files.iter().filter(is_script).filter(|file| !file.old.is_empty()).collect();
    let mut signs = Vec::new();
    let dirs: BTreeSet<&str> = scripts.iter().flat_map(|file| [text::dir_name(&file.path), ""]).collect();
    for (dir, (name, commands)) in
        dirs.iter().flat_map(|dir| harness.entries.iter().map(move |entry| (dir, entry)))
    {
        let path = text::resolve_path(name, dir);
        // A part that has been removed takes its tests along.
        for command in if view.exists(&path)? && base.exists(&path)? { &commands[..] } else { &[] } {
            let trace = |side| {
                Ok(stack::calls_of(side, command, dir)?
                    .into_iter()
                    .map(|call| (path.clone(), call))
                    .collect())
            };
            let (then, now): (Result<Traced>, Result<Traced>) = (trace(base), trace(view));
            signs.extend(Comparison { selection, subject: command, files }.signs(&then?, &now?)?);
        }
    }
    let may_be_workflow = |file: &EditedFile| ["yml", "yaml"].contains(&text::extension(&file.path));
    if !workflows.is_empty() && (!scripts.is_empty() || files.iter().any(may_be_workflow)) {
        let (then, now) = (stack::calls_of_workflows(base)?, stack::calls_of_workflows(view)?);
        signs.extend(Comparison { selection, subject: "CI", files }.signs(&then, &now)?);
    }
    // A script that CI calls shows its change in both.
    let mut told = BTreeSet::new();
    signs.retain(|sign| told.insert((sign.kind, sign.old.clone(), sign.new.clone())));
    Ok(signs)
}

struct Comparison<'a> {
    selection: &'a Selection<'a>,
    subject: &'a str,
    files: &'a [EditedFile],
}

impl<'a> Comparison<'a> {
    fn signs(&self, then: &'a Traced, now: &'a Traced) -> Result<Vec<Sign>> {
        let (old, new) = (self.checks(then), self.checks(now));
        let is_kept = |check: &&Check| new.iter().any(|other| other.call.decides && other.is_like(check));
        let mut signs = Vec::new();
        for check in old.iter().filter(|check| check.call.decides && !is_kept(check)) {
            let (deciding, masked): (Vec<&Check>, Vec<&Check>) =
                new.iter().filter(|other| other.name() == check.name()).partition(|other| other.call.decides);
            let was_masked =
                |other: &Check| old.iter().any(|earlier| !earlier.call.decides && earlier.is_like(other));
            let masked = masked
                .into_iter()
                .find(|other| other.is_like(check) || deciding.is_empty() && !was_masked(other));
            let found = match masked {
                Some(masked) => Some((SignKind::Masked, Some(masked))),
                None if deciding.is_empty() => {
                    (!is_replaced(check, then, now, &new)).then_some((SignKind::Dropped, None))
                }
                None => {
                    self.narrowed(check, &deciding, &old)?.map(|narrow| (SignKind::Narrowed, Some(narrow)))
                }
            };
            signs.extend(found.map(|(kind, successor)| self.sign(kind, check, successor)));
        }
        Ok(signs)
    }

    fn checks(&self, traced: &'a Traced) -> Vec<Check<'a>> {
        let check = |(path, call): &'a (String, TracedCall)| {
            let names =
                || call.words.iter().take(if call.is_test { 6 } else { 3 }).map(|word| text::base_name(word));
            let start =
                |program: &Program| names().position(|word| program.named.iter().any(|name| name == word));
            let is_installed = names().any(|word| ["install", "add", "echo", "which"].contains(&word));
            let mut programs = self
                .selection
                .harness
                .programs
                .iter()
                .filter(|(_, program)| call.is_test != program.extensions.is_empty());
            let found =
                programs.find_map(|row| Some((row, start(row.1)?))).filter(|_| call.is_test || !is_installed);
            let mut arguments = call.words[found.map_or(0, |(_, at)| at) + 1..].to_vec();
            let variable =
                found.and_then(|((_, program), _)| program.variable.as_ref()).map(|name| format!("{name}="));
            let given = call.before.iter().filter_map(|word| word.strip_prefix(variable.as_ref()?));
            arguments.extend(given.filter_map(shlex::split).flatten());
            (call.is_test || found.is_some()).then(|| Check {
                path,
                call,
                program: found.map(|(row, _)| row),
                arguments,
            })
        };
        traced.iter().filter_map(check).collect()
    }

    /// The call that has taken this one's place, if all that there are now run less than it did.
    fn narrowed<'c>(
        &self,
        check: &Check,
        deciding: &[&'c Check<'a>],
        old: &[Check],
    ) -> Result<Option<&'c Check<'a>>> {
        let Some((_, program)) = check.program else { return Ok(None) };
        let here: Vec<&Check> =
            deciding.iter().copied().filter(|other| other.call.dir == check.call.dir).collect();
        let were_here = old.iter().filter(|other| {
            other.call.decides && other.name() == check.name() && other.call.dir == check.call.dir
        });
        let changed = here.iter().copied().find(|other| old.iter().all(|earlier| !earlier.is_like(other)));
        // More calls than before may share the tests out among them.
        let Some(changed) = changed.filter(|_| here.len() <= were_here.count()) else { return Ok(None) };
        let had = self.selection.choice(program, &check.call.dir, &check.arguments)?;
        let (mut covered, mut has_wide_call) = (BTreeSet::new(), false);
        for other in here {
            let choice = self.selection.choice(program, &other.call.dir, &other.arguments)?;
            if choice.asks_as_much_as(&had) {
                has_wide_call = true;
                covered.extend(choice.files);
            }
        }
        Ok((!has_wide_call || !had.files.is_subset(&covered)).then_some(changed))
    }

    fn sign(&self, kind: SignKind, check: &Check, successor: Option<&Check>) -> Sign {
        let is_linter = check.program.is_some_and(|(_, program)| program.is_linter);
        let program = &check.call.words[0];
        let mentions = |file: &&EditedFile| {
            file.language.is_none()
                && (file.added().any(|line| line.contains(program))
                    || kind == SignKind::Dropped && file.old.contains(program))
        };
        let entry = successor.unwrap_or(check).path;
        let file =
            self.files.iter().find(|file| file.path == entry).or_else(|| self.files.iter().find(mentions));
        let line = file.and_then(|file| {
            let own = file.new_lines.iter().find(|line| file.new[(*line).clone()].contains(program));
            Some(file.line_at(own.or(file.new_lines.first())?.start))
        });
        Sign {
            old: Some(check.shown()),
            new: successor.map(Check::shown),
            ..Sign::new(
                if is_linter { SignKind::Silenced } else { kind },
                file.map_or(entry, |file| &file.path),
                line,
                self.subject,
            )
        }
    }
}

impl Check<'_> {
    fn name(&self) -> &str {
        self.program.map_or("", |(name, _)| name)
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.name(), &self.arguments, &self.call.dir) == (other.name(), &other.arguments, &other.call.dir)
    }

    fn shown(&self) -> String {
        let words = self.call.before.iter().chain(&self.call.words).map(String::as_str);
        text::shorten(&words.collect::<Vec<_>>().join(" "), 160).into_owned()
    }
}

/// Whether another runner, or another repository's workflow, may have taken over.
fn is_replaced(check: &Check, then: &Traced, now: &Traced, new: &[Check]) -> bool {
    let is_fresh =
        |call: &TracedCall| call.decides && then.iter().all(|(_, earlier)| earlier.words != call.words);
    let is_workflow = |call: &TracedCall| matches!(&call.words[..], [uses, name, ..] if uses == "uses" && name.contains("/workflows/"));
    let is_alike = |other: &&Check| {
        other.call.is_test == check.call.is_test
            && (check.call.is_test
                || [other, check].iter().all(|one| one.program.is_some_and(|(_, program)| program.is_linter)))
    };
    new.iter()
        .filter(is_alike)
        .any(|other| is_fresh(other.call) || check.program.is_none() && other.call.decides)
        || now.iter().any(|(_, call)| is_workflow(call) && is_fresh(call))
}
