//! ls-lint 2.3: rules for names, by folder and extension.
//!
//! Only the section of a path's nearest folder applies to it. An extension is all that follows the first dot.

use indexmap::IndexMap;
use serde_json::json;

use super::draft::{Draft, one_or_list, quoted, quoted_all, verbatim};
use super::options::Options;
use super::{ConfigFile, Loss, Translation, regexes};
use crate::document::Tree;
use crate::error::Result;
use crate::pattern::Globs;
use crate::rules::spec::Fields;

const FOLDERS: &str = ".dir";
/// ls-lint allows two capitals in a row only after a small letter.
const HUMPS: &str = r"(?:\p{Ll}\p{Lu}{0,2}|\d\p{Lu}?|\p{Lo})*";

/// The rules for a folder, or for each that a glob matches.
struct Section {
    /// Empty for the root.
    key: String,
    /// By extension.
    rules: IndexMap<String, String>,
}

pub(super) fn translate(file: &ConfigFile, tree: Tree, all: &mut Translation) -> Result<()> {
    let read = || {
        let mut options = Options::of(tree)?;
        let (top, ignored): (Fields, _) = (options.need("ls")?, options.list("ignore")?);
        let mut sections = Vec::new();
        gather("", top, &mut sections)?;
        Ok((sections, ignored))
    };
    let (mut sections, ignored) = read().map_err(|fault: String| file.misshapen(&fault))?;
    let is_dead = |path: &str| !is_glob(path) && path.split('/').any(|step| matches!(step, "" | "."));
    for section in sections.extract_if(.., |section| !section.key.is_empty() && is_dead(&section.key)) {
        all.lose(Loss::Dropped, &section.key, "ls-lint matches no folder with a key that is written so");
    }
    let (dead, ignored): (Vec<String>, Vec<String>) = ignored.into_iter().partition(|path| is_dead(path));
    for path in dead {
        all.lose(
            Loss::Dropped,
            &format!("ignore {path}"),
            "ls-lint ignores nothing for a path that is written so",
        );
    }
    let ignored: Vec<String> = ignored.iter().map(|path| as_glob(path)).collect();
    for section in &sections {
        for (extensions, rules) in section.groups() {
            let name = format!("{} {}", section.key, extensions.join(" "));
            let draft = section.draft(&sections, &extensions, rules).map(|mut draft| {
                draft.exclude(&ignored);
                draft
            });
            all.add(name.trim_start(), draft);
        }
    }
    Ok(())
}

fn gather(key: &str, entries: Fields, sections: &mut Vec<Section>) -> Result<(), String> {
    let position = sections.iter().position(|section| section.key == key).unwrap_or_else(|| {
        sections.push(Section { key: key.to_owned(), rules: IndexMap::new() });
        sections.len() - 1
    });
    for (name, value) in entries {
        match value {
            Tree::Object(inner) => gather(&joined(key, &name), inner, sections)?,
            Tree::String(rules) => drop(sections[position].rules.insert(name, rules)),
            Tree::Null => {}
            _ => return Err(format!("`{name}` is neither rules nor a folder")),
        }
    }
    Ok(())
}

fn joined(folder: &str, rest: &str) -> String {
    if folder.is_empty() { rest.to_owned() } else { format!("{folder}/{rest}") }
}

fn is_glob(path: &str) -> bool {
    path.contains(['*', '{', '}'])
}

fn as_glob(path: &str) -> String {
    if is_glob(path) {
        path.trim_end_matches('/').to_owned()
    } else {
        globset::escape(path).replace('!', "\\!")
    }
}

fn dots(extension: &str) -> usize {
    if extension == "." { 0 } else { extension.matches('.').count() }
}

fn may_be_same(left: &str, right: &str) -> bool {
    let matches = |glob: &str, name: &str| Globs::new([glob]).is_ok_and(|glob| glob.matches(name));
    match (is_glob(left), is_glob(right)) {
        (false, false) => left == right,
        (true, false) => matches(left, right),
        (false, true) => matches(right, left),
        (true, true) => true,
    }
}

impl Section {
    /// Extensions with the same rules and as many dots share one rule. `exists` counts each apart.
    fn groups(&self) -> Vec<(Vec<&str>, &str)> {
        let mut groups = IndexMap::<_, Vec<&str>>::new();
        for (extension, rules) in &self.rules {
            let is_plain = extension.starts_with('.') && extension != FOLDERS && !is_glob(extension);
            let apart = (!is_plain || rules.contains("exists")).then_some(extension);
            groups.entry((rules.as_str(), dots(extension), apart)).or_default().push(extension);
        }
        groups.into_iter().map(|((rules, ..), extensions)| (extensions, rules)).collect()
    }

    fn steps(&self) -> Vec<&str> {
        self.key.split('/').filter(|step| !step.is_empty()).collect()
    }

    fn draft(&self, sections: &[Self], extensions: &[&str], written: &str) -> Result<Draft, String> {
        let is_for_folders = extensions == [FOLDERS];
        let is_usable = |extension: &&str| {
            extension.starts_with('.') && extension.split('.').all(|part| part == "*" || !is_glob(part))
        };
        if !extensions.iter().all(is_usable) {
            return Err("ls-lint matches no name with a key that is written so".to_owned());
        }
        let (counts, demands): (Vec<&str>, Vec<&str>) =
            written.split(" | ").map(str::trim).partition(|rule| rule.split(':').next() == Some("exists"));
        let mut draft = Draft::default();
        if !demands.is_empty() {
            let mut rule = check(&demands, is_for_folders)?;
            let globs = self.globs(sections, extensions, &mut draft);
            rule[if is_for_folders { "dirs" } else { "files" }] = one_or_list(globs);
            rule["message"] = verbatim(&format!("the name must be {}", demands.join(" or "))).into();
            draft.rule(rule);
        }
        for count in counts {
            self.count(count, extensions, &mut draft)?;
        }
        Ok(draft)
    }

    /// Globs of base names: one to match, and those that take names away.
    fn names(&self, extensions: &[&str]) -> (String, Vec<String>) {
        let (first, count) = (extensions[0], dots(extensions[0]));
        let glob = |extension: &str| extension.split('*').map(globset::escape).collect::<Vec<_>>().join("*");
        let wanted = match extensions {
            ["."] => "*".to_owned(),
            [only] => format!("*{}", glob(only)),
            _ => format!(
                "*.{{{}}}",
                extensions.iter().map(|one| glob(&one[1..])).collect::<Vec<_>>().join(",")
            ),
        };
        // Of the keys that match a name, the one with its wildcards furthest to the right applies.
        let stars = |extension: &str| extension.split('.').map(|part| part == "*").collect::<Vec<_>>();
        let outranks = |other: &&String| {
            other.starts_with('.')
                && *other != FOLDERS
                && dots(other) == count
                && stars(other) < stars(first)
                && other.split('.').zip(first.split('.')).all(|(left, right)| may_be_same(left, right))
        };
        let rivals = self.rules.keys().filter(outranks).map(|other| format!("*{}", glob(other)));
        (wanted, std::iter::once(format!("*{}", ".*".repeat(count + 1))).chain(rivals).collect())
    }

    fn globs(&self, sections: &[Self], extensions: &[&str], draft: &mut Draft) -> Vec<String> {
        let (own, is_for_folders) = (as_glob(&self.key), extensions == [FOLDERS]);
        let below = if own.ends_with("**") { own.clone() } else { joined(&own, "**") };
        let mut globs = if is_for_folders {
            let itself = own.trim_end_matches("**").trim_end_matches('/');
            [itself, &below].into_iter().filter(|glob| !glob.is_empty()).map(str::to_owned).collect()
        } else {
            let (wanted, unwanted) = self.names(extensions);
            let unwanted = unwanted.into_iter().map(|glob| format!("!**/{glob}"));
            std::iter::once(format!("{below}/{wanted}")).chain(unwanted).collect::<Vec<_>>()
        };
        for other in sections.iter().filter(|other| other.key != self.key) {
            for (folder, is_whole) in self.lost_to(other, draft) {
                globs.extend(is_for_folders.then(|| format!("!{folder}")));
                globs.extend(is_whole.then(|| format!("!{folder}/**")));
                globs.extend((!is_whole && !is_for_folders).then(|| format!("!{folder}/*")));
            }
        }
        globs.dedup();
        globs
    }

    /// The folders that another section takes from this one, each with whether it takes all that is below.
    fn lost_to(&self, other: &Self, draft: &mut Draft) -> Vec<(String, bool)> {
        let (own, theirs) = (self.steps(), other.steps());
        let fixed = |steps: &[&str]| steps.iter().position(|step| *step == "**").unwrap_or(steps.len());
        let (own_fixed, their_fixed) = (fixed(&own), fixed(&theirs));
        if !own[..own_fixed].iter().zip(&theirs[..their_fixed]).all(|(left, right)| may_be_same(left, right))
        {
            return Vec::new();
        }
        let (is_deep, is_other_deep) = (own_fixed < own.len(), their_fixed < theirs.len());
        let (folder, are_globs) = (as_glob(&other.key), is_glob(&self.key) && is_glob(&other.key));
        if are_globs && (is_deep || is_other_deep || own.len() == theirs.len()) {
            draft.differs(format!(
                "where `{}` matches the same folder, ls-lint picks one of the two at random",
                other.key
            ));
        }
        match (is_deep, is_other_deep) {
            // Its `**` reaches below each folder of this section, and so is nearer.
            (false, true) if their_fixed <= own.len() && !own.is_empty() => {
                let nearer = theirs[their_fixed + 1..].join("/");
                vec![(
                    joined(
                        &as_glob(&self.key),
                        &if nearer.is_empty() { "*".to_owned() } else { format!("**/{nearer}") },
                    ),
                    true,
                )]
            }
            (false, true) => vec![(folder.trim_end_matches("/**").to_owned(), true)],
            (false, false)
                if theirs.len() > own.len() || theirs.len() == own.len() && !is_glob(&other.key) =>
            {
                vec![(folder, true)]
            }
            (true, false) if own.last() == Some(&"**") && theirs.len() >= own_fixed => vec![(folder, false)],
            (true, false)
                if theirs.len() > own_fixed
                    && Globs::covering([&self.key]).is_ok_and(|own| own.matches(&other.key)) =>
            {
                vec![(folder, true)]
            }
            (true, true) if theirs.len() > own.len() => {
                vec![(folder.trim_end_matches("/**").to_owned(), true)]
            }
            _ => Vec::new(),
        }
    }

    /// `exists`, `exists:N` or `exists:N-M`, of the files directly in the folder, or of the folder itself.
    fn count(&self, written: &str, extensions: &[&str], draft: &mut Draft) -> Result<(), String> {
        let number =
            |text: &str| text.trim().parse::<u32>().map_err(|_| format!("`{written}` has no valid count"));
        let (min, max) =
            match written.split_once(':').map(|(_, range)| range.split_once('-').unwrap_or((range, range))) {
                Some((min, max)) => (number(min)?, Some(number(max)?)),
                None => (1, None),
            };
        let own = if self.key.is_empty() { ".".to_owned() } else { as_glob(&self.key) };
        let itself = own.strip_suffix("/**").or((own == "**").then_some(".")).map(str::to_owned);
        let dirs = one_or_list(itself.into_iter().chain([own]).collect());
        if extensions != [FOLDERS] {
            let (wanted, unwanted) = self.names(extensions);
            let names: Vec<String> =
                std::iter::once(wanted).chain(unwanted.iter().map(|glob| format!("!{glob}"))).collect();
            let count = format!("dir.files | select(\"globbing\", {}) | list | length", quoted_all(&names));
            let assertion = match max {
                Some(max) if max == min => format!("{count} == {min}"),
                Some(max) => format!("{min} <= {count} <= {max}"),
                None => format!("{count} >= {min}"),
            };
            let message =
                verbatim(&format!("the number of `{}` files here fails `{written}`", extensions[0]));
            draft.rule(json!({"dirs": dirs, "assert": assertion, "message": message}));
        } else if max == Some(0) {
            draft.rule(json!({"dirs": dirs, "exists": false}));
        } else if min > 1 {
            return Err(format!("ls-lint counts only the folder itself, so `{written}` never holds"));
        }
        if min > 0 && !self.key.is_empty() {
            draft.rule(json!({"dirs": dirs, "exists": true}));
        }
        Ok(())
    }
}

/// Of a name without its extensions, or of a folder's whole name.
fn case_pattern(rule: &str, is_for_folders: bool) -> Option<String> {
    Some(match rule.to_lowercase().replace(['-', '_', '.'], "").as_str() {
        "lowercase" if is_for_folders => r"[^\p{Lu}\p{Lo}]*".to_owned(),
        "lowercase" => r"[^.\p{Lu}\p{Lo}]*".to_owned(),
        "kebabcase" => r"[\p{Ll}\d-]*".to_owned(),
        "snakecase" => r"[\p{Ll}\d_]*".to_owned(),
        "screamingsnakecase" => r"[\p{Lu}\d_]*".to_owned(),
        "pointcase" if is_for_folders => r"[\p{Ll}\d.]*".to_owned(),
        "pointcase" => r"[\p{Ll}\d]*".to_owned(),
        "camelcase" => HUMPS.to_owned(),
        "pascalcase" => format!(r"(?:(?:[\p{{Lu}}\p{{Lo}}]|\d\p{{Lu}}?){HUMPS})?"),
        _ => return None,
    })
}

/// A name must meet one of the demands.
fn check(demands: &[&str], is_for_folders: bool) -> Result<Tree, String> {
    let (patterns, cases): (Vec<&str>, Vec<&str>) =
        demands.iter().partition(|rule| rule.starts_with("regex:"));
    let case = |rule: &&str| {
        case_pattern(rule, is_for_folders).ok_or_else(|| format!("ls-lint has no rule `{rule}`"))
    };
    let cases = cases.iter().map(case).collect::<Result<Vec<_>, _>>()?;
    let any_case = if cases.len() > 1 { format!("(?:{})", cases.join("|")) } else { cases.concat() };
    if patterns.is_empty() {
        return Ok(
            json!({"name": {"matches": format!("^{any_case}{}", if is_for_folders { "$" } else { r"(?:\.|$)" })}}),
        );
    }
    let (name, folder) =
        if is_for_folders { ("dir.name", "path") } else { ("file.name | split(\".\") | first", "file.dir") };
    let mut ways = Vec::from_iter(
        (!cases.is_empty()).then(|| format!("{name} is matching({})", quoted(&format!("^{any_case}$")))),
    );
    for written in patterns.iter().map(|rule| &rule["regex:".len()..]) {
        let (test, pattern) = written.strip_prefix('!').map_or(("is", written), |rest| ("is not", rest));
        ways.push(format!("{name} {test} matching({})", with_folders(&format!("^{pattern}$"), folder)?));
    }
    Ok(json!({"assert": ways.join(" or ")}))
}

/// `${0}` is the name of the nearest folder, `${1}` that of the next, and so on.
fn with_folders(pattern: &str, folder: &str) -> Result<String, String> {
    let mut pieces = pattern.split("${");
    let start = pieces.next().unwrap_or_default();
    let (mut parts, mut plain) = (vec![quoted(start)], start.to_owned());
    for piece in pieces {
        let step = piece.split_once('}').and_then(|(number, rest)| Some((number.parse::<u8>().ok()?, rest)));
        let (steps_up, rest) = step.ok_or("`${` must be followed by a number and `}`")?;
        parts.push(format!("{folder}{} | basename | regex_escape", " | dirname".repeat(steps_up.into())));
        parts.push(quoted(rest));
        plain = format!("{plain}x{rest}");
    }
    regexes::of_name(&plain).map(|_| parts.join(" ~ "))
}
