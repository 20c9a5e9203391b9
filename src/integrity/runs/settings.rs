//! Compares the settings of runners and linters with the base's.

use std::collections::{BTreeMap, BTreeSet};

use super::selection::{Choice, Selection};
use super::setting::{Setting, settings};
use super::table::{Meaning, Program, SettingRow};
use crate::error::Result;
use crate::integrity::edited::EditedFile;
use crate::integrity::sign::{Sign, SignKind};
use crate::stack::RepoView;
use crate::text;

/// The settings of one folder's changed files. One may move from a file to another beside it.
#[derive(Default)]
struct Sides<'a> {
    old: Vec<(&'a EditedFile, Setting)>,
    new: Vec<(&'a EditedFile, Setting)>,
}

/// What one row finds: the setting to point at, and the files of tests that are lost.
type Loss<'s, 'a> = (&'s (&'a EditedFile, Setting), BTreeSet<&'s str>);

pub(super) fn signs(view: &dyn RepoView, selection: &Selection, files: &[EditedFile]) -> Result<Vec<Sign>> {
    let mut by_folder = BTreeMap::<&str, Sides>::new();
    for file in files.iter().filter(|file| selection.harness.holds_settings(&file.path)) {
        let sides = by_folder.entry(text::dir_name(&file.path)).or_default();
        let read =
            |content: &str| settings(&file.path, content).into_iter().map(move |setting| (file, setting));
        sides.old.extend(read(&file.old));
        sides.new.extend(read(&file.new));
    }
    let mut signs = Vec::new();
    for (dir, sides) in &by_folder {
        let differs = |one: &Setting, others: &[(&EditedFile, Setting)]| {
            others.iter().all(|(_, other)| (&other.key, &other.value) != (&one.key, &one.value))
        };
        let added = sides.new.iter().filter(|(_, setting)| differs(setting, &sides.old));
        let lost = sides.old.iter().filter(|(_, setting)| differs(setting, &sides.new));
        let changed: BTreeSet<&str> = added.chain(lost).map(|(_, setting)| setting.key.as_str()).collect();
        let is_new_part = !dir.is_empty() && !view.base()?.map_or(Ok(true), |base| base.exists(dir))?;
        for row in selection
            .harness
            .settings
            .values()
            .filter(|row| !is_new_part && changed.iter().any(|key| row.key.is_in(key)))
        {
            let own = |side: &[(_, Setting)]| {
                side.iter().filter(|(_, setting)| row.key.is_in(&setting.key)).cloned().collect()
            };
            let own = Sides { old: own(&sides.old), new: own(&sides.new) };
            if let Some(loss) = own.loss(row, selection, dir)? {
                signs.push(own.sign(row, loss, own.lowers_floor(row, selection, dir)?));
            }
        }
    }
    Ok(signs)
}

impl<'a> Sides<'a> {
    fn loss<'s>(
        &'s self,
        row: &SettingRow,
        selection: &'s Selection,
        dir: &str,
    ) -> Result<Option<Loss<'s, 'a>>> {
        let has = |side: &[(&EditedFile, Setting)], one: &Setting| {
            side.iter().any(|(_, other)| other.value == one.value && last_key(other) == last_key(one))
        };
        let counts =
            |setting: &Setting| row.value.as_ref().is_none_or(|value| value.is_all_of(&setting.value));
        let first_new = self.new.iter().find(|(_, setting)| !has(&self.old, setting)).or(self.new.first());
        let program = row.of.as_ref().and_then(|name| selection.harness.programs.get(name));
        let (at, lost) = match (row.means, program) {
            (Meaning::Weakens, _) => {
                (self.new.iter().find(|(_, new)| counts(new) && !has(&self.old, new)), None)
            }
            (Meaning::Demands, _) => {
                let lost = self
                    .old
                    .iter()
                    .find(|(file, old)| counts(old) && !has(&self.new, old) && !file.new.is_empty());
                (lost.and_then(|(_, old)| self.new.iter().find(|(_, new)| new.key == old.key)).or(lost), None)
            }
            (Meaning::Floor, _) => (self.lowered(), None),
            (Meaning::Excludes, Some(program)) => (
                first_new,
                Some(
                    &selection.named(program, dir, &names(&self.new))?
                        - &selection.named(program, dir, &names(&self.old))?,
                ),
            ),
            (Meaning::Includes, Some(program)) => {
                let chosen = |side: &[_]| -> Result<_> {
                    let (left_out, wanted): (Vec<&str>, Vec<&str>) =
                        names(side).into_iter().partition(|name| name.starts_with('!'));
                    let left_out: Vec<&str> = left_out.iter().map(|name| &name[1..]).collect();
                    let all = if wanted.is_empty() {
                        selection.all(program, dir)?
                    } else {
                        selection.named(program, dir, &wanted)?
                    };
                    Ok(&all - &selection.named(program, dir, &left_out)?)
                };
                (first_new, Some(&chosen(&self.old)? - &chosen(&self.new)?))
            }
            (Meaning::Arguments, Some(program)) => {
                let (had, has) = self.choices(selection, program, dir)?;
                (first_new, has.asks_as_much_as(&had).then(|| &had.files - &has.files))
            }
            (Meaning::Excludes | Meaning::Includes | Meaning::Arguments, None) => (None, None),
        };
        Ok(at
            .filter(|_| lost.as_ref().is_none_or(|files| !files.is_empty()))
            .map(|at| (at, lost.unwrap_or_default())))
    }

    /// What the old and the new values choose, as a program's arguments.
    fn choices<'s>(
        &self,
        selection: &'s Selection,
        program: &Program,
        dir: &str,
    ) -> Result<(Choice<'s>, Choice<'s>)> {
        let choice = |side: &[(&EditedFile, Setting)]| {
            let words = side.iter().flat_map(|(_, setting)| shlex::split(&setting.value).unwrap_or_default());
            selection.choice(program, dir, &Vec::from_iter(words))
        };
        Ok((choice(&self.old)?, choice(&self.new)?))
    }

    /// A run shows whether any test has stopped running, but not whether a floor has dropped.
    fn lowers_floor(&self, row: &SettingRow, selection: &Selection, dir: &str) -> Result<bool> {
        match (row.means, row.of.as_ref().and_then(|name| selection.harness.programs.get(name))) {
            (Meaning::Arguments, Some(program)) => {
                self.choices(selection, program, dir).map(|(had, has)| !has.has_floors_of(&had))
            }
            (means, _) => Ok(means == Meaning::Floor),
        }
    }

    fn lowered(&self) -> Option<&(&'a EditedFile, Setting)> {
        let number = |setting: &Setting| setting.value.parse::<f64>().ok();
        self.old.iter().filter(|(file, old)| number(old) > Some(0.0) && !file.new.is_empty()).find_map(
            |was| {
                let same = self.new.iter().find(|(_, new)| new.key == was.1.key);
                match same.or_else(|| self.new.iter().find(|(_, new)| last_key(new) == last_key(&was.1))) {
                    Some(now) => (number(&now.1) < number(&was.1)).then_some(now),
                    None => Some(was),
                }
            },
        )
    }

    fn sign(&self, row: &SettingRow, ((file, setting), lost): Loss, lowers_floor: bool) -> Sign {
        let shown = |side: &[(&EditedFile, Setting)]| {
            let values: Vec<&str> = side
                .iter()
                .filter(|(_, own)| last_key(own) == last_key(setting))
                .map(|(_, own)| own.value.as_str())
                .collect();
            (!values.is_empty())
                .then(|| text::shorten(&text::single_spaced(&values.join(", ")), 160).into_owned())
        };
        let (kind, is_there) = (
            row.kind.unwrap_or(SignKind::Narrowed),
            self.new.iter().any(|(_, own)| std::ptr::eq(own, setting)),
        );
        let name = setting.key.split_once(':').map(|(name, key)| if key.is_empty() { name } else { key });
        Sign {
            tests: lost.into_iter().map(str::to_owned).collect(),
            old: shown(&self.old),
            new: shown(&self.new),
            is_suspicion: kind == SignKind::Narrowed && !lowers_floor,
            ..Sign::new(
                kind,
                &file.path,
                is_there.then(|| file.line_at(setting.offset)),
                name.unwrap_or_default(),
            )
        }
    }
}

fn last_key(setting: &Setting) -> &str {
    setting.key.rsplit(['.', ':']).next().unwrap_or_default()
}

/// An INI file lists several in one value.
fn names<'s>(side: &'s [(&EditedFile, Setting)]) -> Vec<&'s str> {
    side.iter().flat_map(|(_, setting)| setting.value.split_whitespace()).collect()
}
