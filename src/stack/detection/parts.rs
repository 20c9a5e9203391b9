//! Turns manifests, or else the project's summary, into parts.

use serde::Deserialize;

use super::fields::Fields;
use super::manifests::{MANIFESTS, Manifest, Standing};
use super::reading::{self, Description, Folder, ManifestReader};
use super::table::{OVERRIDES, Overrides, STACK_TABLE, StackTable};
use super::workspaces::Workspaces;
use crate::document::Tree;
use crate::error::Result;
use crate::stack::naming::{SLUG, summary_words};
use crate::stack::table_pattern::{below, invalid};
use crate::stack::{Part, RepoView, blanks, ci};
use crate::text;

/// Every part, each followed by the members of its workspace.
pub fn detect(view: &dyn RepoView) -> Result<Vec<Part>> {
    let (table, manifests) = (view.get(&STACK_TABLE)?, view.get(&MANIFESTS)?);
    let assembler = Assembler { overrides: &*view.get(&OVERRIDES)?, slug: &view.get(&SLUG)? };
    if !manifests.iter().any(|manifest| manifest.standing == Standing::Part) {
        return from_summary(view, &table, &assembler);
    }
    let (mut reader, mut workspaces) = (ManifestReader::new(view)?, Workspaces::new(&manifests));
    let mut describe = |workspaces: &Workspaces, index: usize| {
        let Manifest { stack, prefix, .. } = &manifests[index];
        reader.describe(&table[stack], &Folder { prefix, owns: &|path| workspaces.owns(index, path) })
    };
    let mut alone = vec![Description::default(); manifests.len()];
    let mut members = vec![Vec::new(); manifests.len()];
    for (index, manifest) in
        manifests.iter().enumerate().filter(|(_, found)| found.standing != Standing::Aside)
    {
        alone[index] = describe(&workspaces, index)?;
        workspaces.add(index, &assembler.overridden(&manifest.stack, &manifest.prefix, &alone[index].fields));
        if let Some(root) = workspaces.root_of(index) {
            members[root].push(index);
        }
    }
    let (mut parts, in_ci) = (Vec::new(), ci::ci_commands(view)?);
    for (index, manifest) in manifests.iter().enumerate() {
        if manifest.standing != Standing::Part || workspaces.root_of(index).is_some() {
            continue;
        }
        // Now that its members are known, their files speak for it too.
        let mut whole =
            if members[index].is_empty() { alone[index].clone() } else { describe(&workspaces, index)? };
        let folders = members[index].iter().map(|&member| manifests[member].prefix.trim_end_matches('/'));
        whole.fields.set("members", folders.collect::<Vec<_>>());
        let believed = ci::believed(view, &in_ci, &assembler.guessed(manifest, whole.clone())?)?;
        if !believed.is_empty() {
            whole.fields.set("from_ci", believed.iter().map(|(role, _)| role.as_str()).collect::<Vec<_>>());
            believed.into_iter().for_each(|(role, command)| whole.fields.set(&role, command));
        }
        let root = assembler.of_manifest(manifest, whole)?;
        let is_inner = workspaces.above(&manifest.stack, &manifest.path).nth(1).is_some();
        if is_inner && members[index].is_empty() && is_shim(view, &root)? {
            continue;
        }
        let own = members[index].iter().map(|&member| {
            let description = inheriting(alone[member].clone(), &manifests[member], &root, &table);
            assembler.of_manifest(&manifests[member], description)
        });
        let own = own.collect::<Result<Vec<_>>>()?;
        parts.push(root);
        parts.extend(own);
    }
    Ok(parts)
}

/// A package.json that only sets a folder's module type, or a path to import by, has no commands and no tests.
fn is_shim(view: &dyn RepoView, part: &Part) -> Result<bool> {
    let tests = view.settings().path_sets.get("tests").into_iter().flatten();
    Ok([&part.build, &part.test, &part.start] == [&None; 3]
        && view.glob(below(&part.prefix, tests))?.is_empty())
}

/// A wrapper such as `./mvnw` lies beside the root.
fn inheriting(mut member: Description, manifest: &Manifest, root: &Part, table: &StackTable) -> Description {
    let up = "../".repeat(manifest.prefix[root.prefix.len()..].matches('/').count());
    for name in &table[&manifest.stack].inherited {
        let Some(value) = root.fields.get(name) else { continue };
        let wrapper = value.as_str().and_then(|text| text.strip_prefix("./"));
        member
            .fields
            .set(name, wrapper.map_or_else(|| value.clone(), |wrapper| format!("{up}{wrapper}").into()));
    }
    member.fields.set("workspace", root.id.as_str());
    member
}

/// The stacks that a summary's words hint at, each with those words.
pub fn hinted<'a>(table: &'a StackTable, words: &[String]) -> Vec<(&'a String, Vec<String>)> {
    let hints = |known: &[String]| {
        words.iter().filter(|word| known.contains(word)).cloned().collect::<indexmap::IndexSet<_>>()
    };
    let all = table.iter().map(|(name, stack)| (name, Vec::from_iter(hints(&stack.hints))));
    let mut found: Vec<_> = all.filter(|(_, hints)| !hints.is_empty()).collect();
    if found.iter().any(|(name, _)| !table[*name].supports_others) {
        found.retain(|(name, _)| !table[*name].supports_others);
    }
    found
}

fn from_summary(view: &dyn RepoView, table: &StackTable, assembler: &Assembler) -> Result<Vec<Part>> {
    let words = summary_words(view);
    let part = |(stack, hints): (&String, Vec<String>)| {
        let mut fields = reading::variants(&table[stack], &words, &|_| Ok(false))?;
        fields.set("hints", hints);
        assembler.part(stack, "", None, Description { fields, clues: words.clone() })
    };
    hinted(table, &words).into_iter().map(part).collect()
}

struct Assembler<'a> {
    overrides: &'a Overrides,
    slug: &'a str,
}

impl Assembler<'_> {
    fn overridden(&self, stack: &str, prefix: &str, detected: &Fields) -> Fields {
        let mut fields = Fields::default();
        fields.set("name", self.slug);
        fields.set("title", stack);
        fields.set("kind", "application");
        fields.0.extend(detected.0.clone());
        let own = (!prefix.is_empty()).then(|| format!("{prefix}{stack}"));
        let keys = [Some(stack), own.as_deref()].into_iter().flatten();
        for changes in keys.filter_map(|key| self.overrides.get(key)?.as_ref()) {
            fields.lay(&changes.0);
            let is_open = |field: &&str| !changes.0.0.contains_key(*field);
            let guessed: Vec<Tree> = fields.texts("guessed").filter(is_open).map(Tree::from).collect();
            fields.set("guessed", guessed);
            // The owner's word settles the port.
            if changes.0.0.contains_key("port") {
                fields.set("is_port_given", true);
            }
        }
        fields
    }

    fn of_manifest(&self, manifest: &Manifest, description: Description) -> Result<Part> {
        self.part(&manifest.stack, &manifest.prefix, Some(&manifest.path), description)
    }

    /// As the table alone has it.
    fn guessed(&self, manifest: &Manifest, description: Description) -> Result<Part> {
        Assembler { overrides: &Overrides::new(), slug: self.slug }.of_manifest(manifest, description)
    }

    fn part(&self, stack: &str, prefix: &str, manifest: Option<&str>, found: Description) -> Result<Part> {
        let mut fields = self.overridden(stack, prefix, &found.fields);
        if fields.text("serve").is_some_and(|serve| serve.contains("{port}")) {
            fields.set("is_told_port", true);
        }
        let dir = prefix.strip_suffix('/').unwrap_or(".");
        let id = format!("{prefix}{stack}");
        let place = [("stack", stack), ("prefix", prefix), ("dir", dir), ("id", &id)];
        let locate = |fields: &mut Fields| {
            place.iter().for_each(|(name, value)| fields.set(name, *value));
            fields.set("manifest", manifest);
        };
        name_packages(&mut fields);
        locate(&mut fields);
        fields.fill_blanks()?;
        // A folder's name may look like a blank, and so may a file's.
        name_manifest(&mut fields, manifest);
        locate(&mut fields);
        for command in ["start", "serve"] {
            let is_known = fields.text(command).is_some_and(|text| blanks::names(text).next().is_none());
            if !is_known || command == "start" && fields.text("kind") == Some("library") {
                fields.set(command, Tree::Null);
            }
        }
        let part =
            Part::deserialize(&fields.0).map_err(|cause| invalid(format!("the part `{id}`: {cause}")))?;
        Ok(Part { clues: found.clues, fields: fields.0, ..part })
    }
}

/// A tool that finds several manifests in a folder must be told which.
fn name_manifest(fields: &mut Fields, manifest: Option<&str>) {
    let name = manifest.map(|path| format!("./{}", text::base_name(path)));
    let word = name.as_deref().map_or(".".into(), |name| shlex::try_quote(name).unwrap_or_default());
    let mut fill = |text: &mut String| *text = text.replace("{manifest_name}", &word);
    fields.0.values_mut().for_each(|value| blanks::each_text(value, &mut fill));
}

/// Go's `./...` does not reach into the modules of a workspace, so each is named.
fn name_packages(fields: &mut Fields) {
    let Some(argument) = fields.text("member_argument") else { return };
    let name = |member: &str| {
        let folder = if member.starts_with('.') { member.to_owned() } else { format!("./{member}") };
        let argument = argument.replace("{member}", folder.trim_end_matches('/'));
        shlex::try_quote(&argument).unwrap_or_default().into_owned()
    };
    let packages: Vec<String> = fields.texts("workspaces").map(name).collect();
    if !packages.is_empty() {
        fields.set("packages", packages.join(" "));
    }
}
