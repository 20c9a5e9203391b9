//! CODEOWNERS files, matched as GitHub and GitLab document it.

use serde::Serialize;

use super::{GlobIndex, Globs};

/// GitHub ignores a larger file.
const MAX_MIB: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Forge {
    GitHub,
    GitLab,
}

/// A line that gives paths to owners.
#[derive(Debug, Serialize)]
pub struct Ownership {
    pub line: usize,
    pub pattern: String,
    pub owners: Vec<String>,
    pub section: Option<String>,
    /// What the pattern matches, in overseer's syntax. Empty for one that the forge does not accept.
    pub globs: Vec<String>,
    /// GitLab's `!pattern`, which takes paths out of its section for good.
    pub excludes: bool,
}

#[derive(Debug, Default)]
pub struct CodeOwners {
    pub entries: Vec<Ownership>,
    /// Each has owners of its own for a path. A file without headings is one.
    sections: Vec<Section>,
}

#[derive(Debug, Default)]
struct Section {
    name: Option<String>,
    index: GlobIndex,
    /// For each list of the index, its position in `entries`.
    entries: Vec<usize>,
}

impl Forge {
    /// Only GitLab has sections.
    pub fn of_text(text: &str) -> Self {
        if text.lines().any(|line| heading(line.trim()).is_some()) { Self::GitLab } else { Self::GitHub }
    }
}

impl CodeOwners {
    pub fn parse(text: &str, forge: Forge) -> Result<Self, String> {
        if text.len() > MAX_MIB << 20 {
            return Err(format!("it is larger than the limit of {MAX_MIB} MiB"));
        }
        let mut file = Self { entries: Vec::new(), sections: vec![Section::default()] };
        let (mut current, mut default_owners) = (0, Vec::new());
        for (index, line) in text.lines().map(str::trim).enumerate() {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            if let Some((name, rest)) = heading(line).filter(|_| forge == Forge::GitLab) {
                (current, default_owners) =
                    (file.section_named(name), owners_in(rest, forge).unwrap_or_default());
                continue;
            }
            let (pattern, rest) = split_pattern(line);
            let excluded = pattern.strip_prefix('!').filter(|_| forge == Forge::GitLab);
            let owners = owners_in(rest, forge);
            let globs = owners.as_ref().and_then(|_| globs_of(excluded.unwrap_or(pattern), forge));
            let compiled = globs.as_ref().and_then(|globs| Globs::new(globs).ok());
            let section = &mut file.sections[current];
            file.entries.push(Ownership {
                line: index + 1,
                pattern: pattern.to_owned(),
                owners: if rest.is_empty() { default_owners.clone() } else { owners.unwrap_or_default() },
                section: section.name.clone(),
                globs: globs.filter(|_| compiled.is_some()).unwrap_or_default(),
                excludes: excluded.is_some(),
            });
            section.index.push(compiled.unwrap_or_default());
            section.entries.push(file.entries.len() - 1);
        }
        Ok(file)
    }

    /// Sections whose names differ only in case are one.
    fn section_named(&mut self, name: &str) -> usize {
        let is_same =
            |section: &Section| section.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name));
        self.sections.iter().position(is_same).unwrap_or_else(|| {
            self.sections.push(Section { name: Some(name.to_owned()), ..Section::default() });
            self.sections.len() - 1
        })
    }

    /// In each section the last line that matches decides.
    pub fn owners_of(&self, file: &str) -> Vec<&str> {
        let deciding = self.sections.iter().filter_map(|section| {
            let entry = |position: usize| &self.entries[section.entries[position]];
            let is_excluded = section.index.last_match(file, |position| entry(position).excludes).is_some();
            if is_excluded { None } else { section.index.last_match(file, |_| true).map(entry) }
        });
        let owners: indexmap::IndexSet<&str> =
            deciding.flat_map(|entry| &entry.owners).map(String::as_str).collect();
        owners.into_iter().collect()
    }
}

/// The name of `[Name]`, `^[Name]` or `[Name][2]`, and what follows it.
fn heading(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.trim_start_matches('^').strip_prefix('[')?.split_once(']')?;
    let rest = rest.strip_prefix('[').and_then(|count| count.split_once(']')).map_or(rest, |(_, rest)| rest);
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some((name, rest))
}

/// A backslash keeps a space in the pattern.
fn split_pattern(line: &str) -> (&str, &str) {
    let is_end = |&(at, c): &(usize, char)| c.is_whitespace() && !line[..at].ends_with('\\');
    let (pattern, rest) = line.split_at(line.char_indices().find(is_end).map_or(line.len(), |(at, _)| at));
    (pattern, rest.trim_start())
}

/// `None` if GitHub skips the line for a word that is no owner. GitLab skips only the word, and has no
/// comments at the end of a line.
fn owners_in(text: &str, forge: Forge) -> Option<Vec<String>> {
    let is_owner = |word: &&str| word.rsplit_once('@').is_some_and(|(_, name)| !name.is_empty());
    let words = text.split_whitespace();
    match forge {
        Forge::GitLab => Some(words.filter(is_owner).map(str::to_owned).collect()),
        Forge::GitHub => (words.take_while(|word| !word.starts_with('#')))
            .map(|word| is_owner(&word).then(|| word.to_owned()))
            .collect(),
    }
}

fn globs_of(pattern: &str, forge: Forge) -> Option<Vec<String>> {
    if forge == Forge::GitHub
        && (pattern.starts_with('!') || pattern.starts_with(r"\#") || pattern.contains("***"))
    {
        return None;
    }
    let path = pattern.trim_matches('/');
    let is_rooted = pattern.starts_with('/') || forge == Forge::GitHub && path.contains('/');
    let (mut glob, mut characters) = (String::from(if is_rooted { "" } else { "**/" }), path.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => glob.push_str(&literal(characters.next()?)),
            '*' | '?' | '/' => glob.push(character),
            '[' | ']' if forge == Forge::GitLab => glob.push(character),
            other => glob.push_str(&literal(other)),
        }
    }
    // Within a name two stars are one.
    let step = |step: &str| if step == "**" { step.to_owned() } else { step.replace("**", "*") };
    let glob = glob.split('/').map(step).collect::<Vec<_>>().join("/");
    Some(match forge {
        _ if path.is_empty() => vec!["**".to_owned()],
        _ if pattern.ends_with('/') => vec![format!("{glob}/**")],
        // `docs/*` does not reach into folders.
        Forge::GitHub if !pattern.ends_with("/*") => vec![format!("{glob}/**"), glob],
        Forge::GitLab if glob.ends_with("/**") => vec![glob[..glob.len() - 1].to_owned()],
        Forge::GitHub | Forge::GitLab => vec![glob],
    })
}

fn literal(character: char) -> String {
    if "*?[]{}()!\\".contains(character) { format!("\\{character}") } else { character.to_string() }
}
