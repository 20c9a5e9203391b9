//! One of GSD's PLAN files: what it must deliver, and the commands that check it.

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use crate::config::settings::Gates;
use crate::document::Tree;
use crate::error::Result;
use crate::pattern;
use crate::plan::formats::foreign::documents::{self, members, scalar, scalars};
use crate::plan::formats::places::joined;
use crate::plan::formats::text_file::TextFile;
use crate::plan::item::PlanItem;
use crate::plan::proof::NamedRule;
use crate::plan::proof::Proof;
use crate::plan::sentence;
use crate::repo::{Repo, RepoPath};
use crate::text;

pub struct Brief {
    front_matter: Tree,
    text: String,
}

impl Brief {
    pub fn read(repo: &Repo, path: &RepoPath) -> Result<Self> {
        let source = TextFile::read_companion(repo, path)?
            .unwrap_or_else(|| TextFile::new(path.clone(), String::new()));
        Ok(Self { front_matter: documents::front_matter(&source)?, text: source.text })
    }

    /// The requirements that it says it serves.
    pub fn serves(&self) -> String {
        scalars(&self.front_matter["requirements"]).collect::<Vec<_>>().join(", ")
    }

    /// `project` is the folder that its paths start from.
    pub fn bind(&self, item: &mut PlanItem, project: &str, gates: &Gates) {
        let must_haves = &self.front_matter["must_haves"];
        let path = |written: &Tree| Some(joined(project, &sentence::listed_path(&scalar(written)?, gates)?));
        let (mut files, mut proofs) = (IndexSet::new(), IndexSet::new());
        for artifact in members(&must_haves["artifacts"]) {
            let provides = scalar(&artifact["provides"]).unwrap_or_default();
            let is_gone = sentence::tells_of_removal(&provides, gates);
            let Some(file) = path(artifact.get("path").unwrap_or(artifact)).filter(|_| !is_gone) else {
                continue;
            };
            let is_sketch = sentence::tells_of_sketch(&provides, gates);
            if !file.ends_with('/') {
                item.rules.extend(contents(artifact, &file));
                for name in scalars(&artifact["exports"]).filter_map(|export| identifier(&export)) {
                    if defines_its_exports(&file, gates) && name != "default" && !is_sketch {
                        proofs.insert(Proof::Defines(format!("{file}::{name}")));
                    } else {
                        item.rules.push(contains(&file, &name, &regex::escape(&name)));
                    }
                }
            }
            files.extend((!is_sketch).then_some(file));
        }
        if files.is_empty() && item.rules.is_empty() {
            files.extend(members(&self.front_matter["files_modified"]).iter().filter_map(path));
        }
        item.rules.extend(members(&must_haves["key_links"]).iter().filter_map(|link| key_link(link, &path)));
        proofs.extend(
            self.automated(gates).flat_map(|command| sentence::given_checks(&command, project, gates)),
        );
        (item.files, item.proofs) = (files.into_iter().collect(), proofs.into_iter().collect());
    }

    /// Each task's `<automated>` command, or its `<verify>` if that is all command.
    fn automated(&self, gates: &Gates) -> impl Iterator<Item = String> {
        between(&self.text, "verify").flat_map(|verify| {
            let commands: Vec<&str> = between(verify, "automated").collect();
            let bare = Some(verify)
                .filter(|verify| commands.is_empty() && verify.starts_with(|c: char| c.is_ascii_lowercase()));
            let bare =
                bare.filter(|verify| !verify.contains('\n') && sentence::is_only_command(verify, gates));
            commands.into_iter().chain(bare).map(unescaped)
        })
    }
}

fn between<'t>(text: &'t str, tag: &str) -> impl Iterator<Item = &'t str> {
    let (open, close) = (format!("<{tag}>"), format!("</{tag}>"));
    let starts: Vec<&str> = text.split(&open).skip(1).collect();
    starts.into_iter().filter_map(move |rest| Some(rest.split_once(&close)?.0.trim()))
}

fn unescaped(command: &str) -> String {
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    entities
        .iter()
        .fold(command.trim_matches('`').to_owned(), |text, (entity, plain)| text.replace(entity, plain))
}

fn rule(id: &str, params: Value) -> NamedRule {
    NamedRule {
        rule: format!("plans/{id}"),
        params: if let Value::Object(params) = params { params } else { Map::new() },
    }
}

fn contains(file: &str, text: &str, pattern: &str) -> NamedRule {
    rule("contains", json!({"file": file, "text": text, "pattern": pattern}))
}

/// Assistants write `contains` as text and as a pattern, so either will do.
fn contents(artifact: &Tree, file: &str) -> Vec<NamedRule> {
    let texts = scalars(&artifact["contains"]).filter(|text| !text.is_empty());
    let mut rules: Vec<NamedRule> =
        texts.map(|text| contains(file, &text, &text_or_pattern(&text))).collect();
    let lines = scalar(&artifact["min_lines"]).and_then(|lines| lines.parse::<u32>().ok());
    rules.extend(lines.map(|lines| rule("min-lines", json!({"file": file, "lines": lines}))));
    rules
}

/// A dot may cross lines, since a formatter may have wrapped the code.
fn text_or_pattern(text: &str) -> String {
    let literal = regex::escape(text);
    if literal != text && pattern::parse_regex(text).is_ok() {
        format!("{literal}|(?s:{text})")
    } else {
        literal
    }
}

/// A link without a pattern says nothing that can be looked for.
fn key_link(link: &Tree, path: &impl Fn(&Tree) -> Option<String>) -> Option<NamedRule> {
    let from = path(&link["from"]).filter(|from| !from.ends_with('/'))?;
    let text = scalar(&link["pattern"]).filter(|text| !text.is_empty())?;
    let to = path(&link["to"]).filter(|to| !to.ends_with('/')).unwrap_or_else(|| from.clone());
    let params = json!({"from": from, "to": to, "text": text, "pattern": text_or_pattern(&text)});
    Some(rule("key-link", params))
}

/// The name in `login`, `login()` or `Oven (class)`. A phrase has none.
fn identifier(export: &str) -> Option<String> {
    let name = export.split('(').next()?.trim();
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
    is_name.then(|| name.to_owned())
}

/// A package's front file hands on what others define.
fn defines_its_exports(file: &str, gates: &Gates) -> bool {
    crate::code::Language::of_path(file).is_some()
        && !gates.task_words.front_files.iter().any(|stem| stem == text::stem(file))
}
