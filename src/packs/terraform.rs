//! What the Terraform files of each folder, which are one module, declare and use.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::document::{Format, Tree};
use crate::error::{Code, Error, Result};
use crate::pattern::Globs;
use crate::stack::{RepoView, TypedFact};
use crate::text::{self, Lines};

pub static MODULES: TypedFact<Faults> = TypedFact::computed("terraform_modules", &["path_sets"], examine);

const FOREIGN_SETS: [&str; 4] = ["vendored", "fixtures", "templates", "tests"];
/// Arguments of a call that are Terraform's own.
const META_ARGUMENTS: [&str; 7] =
    ["source", "version", "count", "for_each", "providers", "depends_on", "lifecycle"];

#[derive(Default, Serialize)]
pub struct Faults {
    undeclared: Vec<Use>,
    bad_inputs: Vec<BadInput>,
}

#[derive(Serialize)]
struct Use {
    path: String,
    line: u32,
    /// As in `var.size`.
    name: String,
}

#[derive(Serialize)]
struct BadInput {
    #[serde(flatten)]
    at: Use,
    module: String,
    is_missing: bool,
}

struct SourceFile {
    path: String,
    text: String,
    tree: Tree,
}

#[derive(Default)]
struct Module {
    files: Vec<SourceFile>,
    /// It has files that are not read here, so what it declares is not known.
    is_partial: bool,
}

fn examine(view: &dyn RepoView) -> Result<Faults> {
    let sets = FOREIGN_SETS.iter().filter_map(|name| view.settings().path_sets.get(*name)).flatten();
    let foreign = Globs::new(sets).map_err(|cause| Error::new(Code::INVALID_CONFIG, cause))?;
    let mut modules = BTreeMap::<String, Module>::new();
    // Terragrunt and Terramate generate more files, and JSON and OpenTofu's are read beside these.
    for path in view.glob(["**/{*.tf,*.tf.json,*.tofu,terragrunt.hcl,*.tm.hcl}", "!**/.terraform/**"])? {
        let module = modules.entry(text::dir_name(&path).to_owned()).or_default();
        let is_read = text::extension(&path) == "tf" && !foreign.matches(&path);
        match is_read.then(|| load(view, path)).flatten() {
            Some(file) => module.files.push(file),
            None => module.is_partial = true,
        }
    }
    let mut faults = Faults::default();
    for (folder, module) in &modules {
        let declared = module.declared();
        for file in &module.files {
            if !module.is_partial {
                faults.undeclared.extend(file.undeclared(&declared));
            }
            // An override gives only what it changes.
            if !text::stem(&file.path).ends_with("override") {
                faults.bad_inputs.extend(file.bad_inputs(folder, &modules));
            }
        }
    }
    Ok(faults)
}

fn load(view: &dyn RepoView, path: String) -> Option<SourceFile> {
    let text = view.read(&path).ok()??;
    let tree = view.load(&path, Some(Format::Hcl)).ok()?.unwrap_or_default();
    Some(SourceFile { path, text, tree })
}

fn entries(tree: &Tree) -> impl Iterator<Item = (&String, &Tree)> {
    tree.as_object().into_iter().flatten()
}

impl Module {
    /// Each with whether it has a default.
    fn variables(&self) -> BTreeMap<&str, bool> {
        let mut variables = BTreeMap::<&str, bool>::new();
        for (name, blocks) in self.files.iter().flat_map(|file| entries(&file.tree["variable"])) {
            *variables.entry(name).or_default() |= blocks[0].get("default").is_some();
        }
        variables
    }

    fn declared(&self) -> BTreeSet<String> {
        let blocks = self.files.iter().flat_map(|file| file.tree["locals"].as_array().into_iter().flatten());
        let locals = blocks.flat_map(entries).map(|(name, _)| format!("local.{name}"));
        self.variables().into_keys().map(|name| format!("var.{name}")).chain(locals).collect()
    }
}

impl SourceFile {
    fn undeclared(&self, declared: &BTreeSet<String>) -> Vec<Use> {
        let mut used = BTreeSet::new();
        references(&self.tree, &mut used);
        used.difference(declared).map(|name| self.place(name, name)).collect()
    }

    fn bad_inputs(&self, folder: &str, modules: &BTreeMap<String, Module>) -> Vec<BadInput> {
        let mut found = Vec::new();
        for (label, calls) in entries(&self.tree["module"]) {
            let Some(source) = calls[0]["source"].as_str().filter(|source| source.starts_with('.')) else {
                continue;
            };
            let called = modules.get(&text::resolve_path(source, folder));
            let Some(variables) = called.filter(|called| !called.is_partial).map(Module::variables) else {
                continue;
            };
            let given = entries(&calls[0]).map(|(name, _)| name.as_str());
            let unknown =
                given.filter(|name| !variables.contains_key(name) && !META_ARGUMENTS.contains(name));
            let missing =
                variables.iter().filter(|(name, has_default)| !**has_default && calls[0].get(name).is_none());
            let faults = unknown.map(|name| (name, false)).chain(missing.map(|(name, _)| (*name, true)));
            found.extend(faults.map(|(name, is_missing)| BadInput {
                at: self.place(name, &format!("module \"{label}\"")),
                module: source.to_owned(),
                is_missing,
            }));
        }
        found
    }

    fn place(&self, name: &str, written: &str) -> Use {
        let line =
            Lines::new(self.text.as_bytes()).position(self.text.find(written).unwrap_or_default()).line;
        Use { path: self.path.clone(), line, name: name.to_owned() }
    }
}

fn references(tree: &Tree, used: &mut BTreeSet<String>) {
    match tree {
        Tree::String(text) => used.extend(names_in_expressions(text)),
        Tree::Array(items) => items.iter().for_each(|item| references(item, used)),
        // A description may show how a module is called.
        other => entries(other)
            .filter(|(key, _)| *key != "description")
            .for_each(|(_, value)| references(value, used)),
    }
}

/// `var.a` and `local.b` within `${}`, outside the texts and comments there.
fn names_in_expressions(text: &str) -> Vec<String> {
    let is_in_name = |c: char| c.is_alphanumeric() || "_-".contains(c);
    // For each construct that is open, whether it holds code.
    let (mut open, mut names, mut rest) = (vec![false], Vec::new(), text);
    while let Some(next) = rest.chars().next() {
        let (is_code, mut length) = (open.last() == Some(&true), next.len_utf8());
        match next {
            '$' if !is_code && rest.starts_with("$${") => length = 3,
            '$' if !is_code && rest.starts_with("${") => {
                open.push(true);
                length = 2;
            }
            '\\' if !is_code && open.len() > 1 => {
                length += rest[1..].chars().next().map_or(0, char::len_utf8)
            }
            '"' if is_code => open.push(false),
            '{' if is_code => open.push(true),
            '"' if open.len() > 1 => drop(open.pop()),
            '}' if is_code => drop(open.pop()),
            // A here-document within an expression is prose of unknown length.
            '<' if is_code && rest.starts_with("<<") => break,
            '#' | '/' if is_code && (next == '#' || rest.starts_with("//")) => {
                length = rest.find('\n').unwrap_or(rest.len())
            }
            '/' if is_code && rest.starts_with("/*") => {
                length = rest.find("*/").map_or(rest.len(), |end| end + 2)
            }
            _ if is_code && (is_in_name(next) || next == '.') && next != '-' => {
                length = rest.find(|c| !is_in_name(c) && c != '.').unwrap_or(rest.len());
                if let [kind @ ("var" | "local"), name, ..] =
                    rest[..length].split('.').collect::<Vec<_>>()[..]
                {
                    // `for var in` gives the word another meaning.
                    names.extend(
                        (!name.is_empty() && !text.contains(&format!(" {kind} in ")))
                            .then(|| format!("{kind}.{name}")),
                    );
                }
            }
            _ => {}
        }
        rest = &rest[length..];
    }
    names
}
