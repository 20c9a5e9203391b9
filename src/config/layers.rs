//! Finds and reads the user's and the repository's layers, and those that they extend.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::policies::{NamedPolicies, PolicyVersion};
use super::settings::{GitParent, Parent, Parents, Policy};
use super::{Folder, LayerKind, Linter, Mistake, Precedence, SETTINGS_NAMES, Source, pointer, remote, typed};
use crate::document::Tree;
use crate::error::{Code, Error, Problem, Result};
use crate::repo::{OVERSEER_DIR, Repo};
use crate::template::Override;
use crate::{paths, text};

pub const MAX_EXTENDS_DEPTH: usize = 16;
const MAX_EXPANSION_MIB: usize = 4;
/// These templates state verdicts, or instruct an assistant, in overseer's name.
const USERS_TEMPLATES: [&str; 4] = ["report/", "cli/", "mcp/", "context.md"];

/// Whether a template is one that a repository's layer cannot replace.
pub fn is_users_template(name: &str) -> bool {
    USERS_TEMPLATES.iter().any(|start| name.starts_with(start))
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// From `--config`; otherwise `OVERSEER_CONFIG` or the default place.
    pub user_file: Option<&'a Path>,
    pub repo: Option<&'a Repo>,
    /// Whether the repository's layer may have git fetch a parent that the user's layer does not name.
    pub trusted: bool,
    /// A file or folder of `repo` to read in the place of all other layers. Its paths cannot leave `repo`.
    pub only_layer: Option<&'a str>,
    /// Nothing is fetched, whoever names it.
    pub is_offline: bool,
    /// Texts that take the place of the user's files, by their real paths.
    pub unsaved: &'a [(&'a Path, &'a str)],
}

/// Everything over the built-in layer, earliest first. Equal digests give equal configurations.
#[derive(Debug, Clone, Default)]
pub struct Layers {
    pub(super) settings_files: Vec<Arc<Source>>,
    /// Includes each `sentinel.yml`, after the rule files beside it.
    pub(super) rule_files: Vec<Arc<Source>>,
    pub(super) templates: Vec<LayerTemplate>,
    pub(super) problems: Vec<Problem>,
    inherited: Vec<PolicyVersion>,
}

#[derive(Debug, Clone)]
pub struct LayerTemplate {
    pub name: String,
    pub own: Override,
    pub kind: LayerKind,
    pub precedence: Precedence,
    pub is_in_repository: bool,
}

/// Something that one layer says.
#[derive(Debug, Clone)]
pub enum Passage {
    Value { source: Arc<Source>, pointer: String },
    Template { rank: usize, name: String },
}

impl Layers {
    pub fn read(options: Options) -> Result<Self> {
        let mut reader = LayerReader {
            options,
            layers: Self::default(),
            open: Vec::new(),
            done: Vec::new(),
            folders_read: Vec::new(),
            rank: 0,
            expansion: 0,
            policies: NamedPolicies::default(),
            of_parents: Precedence::InOrder,
            precedence: Precedence::InOrder,
        };
        if let Some(path) = options.only_layer {
            reader.named(&Folder::InRepo(String::new()), path, LayerKind::User)?;
            return Ok(reader.layers);
        }
        match Self::chosen_user_file(options.user_file) {
            Some(file) => {
                let here = Folder::Own(std::env::current_dir().unwrap_or_default());
                reader.named(&here, &file.to_string_lossy(), LayerKind::User)?;
                reader.of_parents = Precedence::Outranked;
                // Gates pin what the repository inherits, so it is read even if the user's layer has it too.
                (reader.done, reader.folders_read) = (Vec::new(), Vec::new());
            }
            // With no home there is no default place, and so no user layer.
            None => {
                paths::config_dir().map_or(Ok(()), |dir| reader.folder(Folder::Own(dir), LayerKind::User))?
            }
        }
        if options.repo.is_some() {
            reader.folder(Folder::InRepo(OVERSEER_DIR.to_owned()), LayerKind::Repository)?;
        }
        Ok(reader.layers)
    }

    /// The user's `sentinel.yml`, which need not exist.
    pub fn user_file(given: Option<&Path>) -> Result<PathBuf> {
        match Self::chosen_user_file(given).map(paths::expand_home).transpose()? {
            Some(dir) if dir.is_dir() => Ok(dir.join(SETTINGS_NAMES[0])),
            Some(file) => Ok(file),
            None => Ok(paths::config_dir()?.join(SETTINGS_NAMES[0])),
        }
    }

    fn chosen_user_file(given: Option<&Path>) -> Option<PathBuf> {
        let from_environment = || std::env::var_os("OVERSEER_CONFIG").filter(|file| !file.is_empty());
        given.map(Path::to_owned).or_else(|| from_environment().map(PathBuf::from))
    }

    /// These layers with further settings on top, as a rule's example gives them. No lock stops these.
    pub fn with_settings(mut self, name: &str, settings: &Tree) -> Self {
        match Source::parse(
            name.to_owned(),
            settings.to_string(),
            LayerKind::User,
            &Folder::InRepo(String::new()),
        ) {
            Ok(mut source) => {
                source.holds_settings = true;
                self.add_settings(source);
            }
            Err(problem) => self.problems.push(problem),
        }
        self
    }

    fn add_settings(&mut self, source: Source) {
        let source = Arc::new(source);
        self.settings_files.push(source.clone());
        self.rule_files.push(source);
    }

    /// These layers, as if they did not have some passages.
    #[must_use]
    pub fn without(&self, passages: &[Passage]) -> Self {
        let mut layers = self.clone();
        for file in &mut layers.rule_files {
            let pointers = passages.iter().filter_map(|passage| match passage {
                Passage::Value { source, pointer } if Arc::ptr_eq(source, file) => Some(pointer.as_str()),
                _ => None,
            });
            let pointers: Vec<&str> = pointers.collect();
            if !pointers.is_empty() {
                *file = Arc::new(file.without(&pointers));
            }
        }
        layers.settings_files =
            layers.rule_files.iter().filter(|file| file.holds_settings).cloned().collect();
        layers.templates.retain(|template| {
            !passages.iter().any(|passage| {
                matches!(passage, Passage::Template { rank, name } if *rank == template.own.rank && *name == template.name)
            })
        });
        layers
    }

    /// Earliest first.
    pub fn templates(&self) -> &[LayerTemplate] {
        &self.templates
    }

    /// The policies that the repository extends, whether or not they could be read.
    pub fn inherited(&self) -> &[PolicyVersion] {
        &self.inherited
    }

    pub fn has_outranked(&self) -> bool {
        let of_templates = self.templates.iter().map(|template| template.precedence);
        self.rule_files
            .iter()
            .map(|file| file.precedence)
            .chain(of_templates)
            .any(|own| own != Precedence::InOrder)
    }

    /// Whether any of these layers could hold a rule on `calls`. Most hold none, and need no graph for a call.
    pub fn may_guard_calls(&self) -> bool {
        let mut rules =
            self.rule_files.iter().filter_map(|file| file.tree.get("rules")?.as_array()).flatten();
        !self.problems.is_empty() || rules.any(|rule| rule.get("calls").is_some())
    }

    /// The text of a template as these layers leave it, with nothing compiled.
    pub fn template_text(&self, name: &str) -> Option<&str> {
        let own = self.templates.iter().rfind(|template| template.name == name);
        own.map(|template| &*template.own.text).or_else(|| crate::template::Templates::built_in(name))
    }

    pub fn digest(&self) -> String {
        let files = self.rule_files.iter().map(|file| {
            format!("{:?}", (file.kind, file.rank, file.precedence, &file.name, &file.folder, &file.text))
        });
        let templates = self.templates.iter().map(|template| format!("{template:?}"));
        let problems = self.problems.iter().map(Problem::to_string);
        text::sha256(files.chain(templates).chain(problems).collect::<String>().as_bytes())
    }
}

struct LayerReader<'a> {
    options: Options<'a>,
    layers: Layers,
    /// The chain of files whose parents are being read.
    open: Vec<(Folder, String)>,
    done: Vec<(Folder, String)>,
    folders_read: Vec<Folder>,
    rank: usize,
    expansion: usize,
    policies: NamedPolicies,
    /// That of what the repository extends, and that of the layer being read.
    of_parents: Precedence,
    precedence: Precedence,
}

impl LayerReader<'_> {
    /// A folder whose `sentinel.yml` is optional.
    fn folder(&mut self, folder: Folder, kind: LayerKind) -> Result<()> {
        for name in SETTINGS_NAMES {
            if let Some(bytes) = folder.read(self.options.repo, name)? {
                return self.layer(folder, name, Some(&bytes), kind);
            }
        }
        self.layer(folder, SETTINGS_NAMES[0], None, kind)
    }

    /// A file, or a folder that holds some part of a layer.
    fn named(&mut self, from: &Folder, written: &str, kind: LayerKind) -> Result<()> {
        let (folder, name) = from.locate(written)?;
        if !name.is_empty()
            && let Some(bytes) = folder.read(self.options.repo, &name)?
        {
            return self.layer(folder, &name, Some(&bytes), kind);
        }
        let (inner, _) = from.locate(&format!(
            "{}/{}",
            if written.is_empty() { "." } else { written },
            SETTINGS_NAMES[0]
        ))?;
        let mut is_layer = false;
        for (file, dir) in SETTINGS_NAMES.into_iter().zip(["rules", "templates"]) {
            is_layer |= inner.read(self.options.repo, file)?.is_some()
                || !inner.files_under(self.options.repo, dir)?.is_empty();
        }
        if is_layer {
            return self.folder(inner, kind);
        }
        Err(Error::new(Code::NOT_FOUND, format!("there is no configuration at {}", folder.show(&name)))
            .with_help("name a sentinel.yml, or a folder that holds one"))
    }

    fn layer(&mut self, folder: Folder, name: &str, bytes: Option<&[u8]>, kind: LayerKind) -> Result<()> {
        let place = (folder.clone(), name.to_owned());
        if self.open.contains(&place) {
            let message = format!("{} extends itself", folder.show(name));
            return Err(
                Error::new(Code::INVALID_CONFIG, message).with_help("remove one `extends` of the circle")
            );
        }
        if self.open.len() > MAX_EXTENDS_DEPTH {
            let message = format!("`extends` goes deeper than the limit of {MAX_EXTENDS_DEPTH}");
            return Err(Error::new(Code::LIMIT_EXCEEDED, message).with_help("list the parents side by side"));
        }
        if self.done.contains(&place) {
            return Ok(());
        }
        let settings = bytes.and_then(|bytes| self.parse(&folder, name, bytes, kind));
        if let Some(linter) =
            bytes.and_then(|_| Linter::of_layer(name, settings.as_ref().map(|read| &*read.tree)))
        {
            return Err(linter.refusal(&folder.show(name)));
        }
        let of_child = self.precedence;
        self.recognise(&folder, name, settings.as_ref(), kind);
        if let Some(settings) = &settings {
            self.open.push(place.clone());
            self.parents(settings, &folder);
            self.open.pop();
        }
        self.rank += 1;
        // Files that extend one another in one folder share what lies beside them; the last takes it.
        if !self.open.iter().any(|(other, _)| *other == folder) && !self.folders_read.contains(&folder) {
            self.beside(&folder, kind)?;
            self.folders_read.push(folder);
        }
        if let Some(mut settings) = settings {
            (settings.rank, settings.precedence, settings.holds_settings) =
                (self.rank, self.precedence, true);
            self.layers.add_settings(settings);
        }
        self.done.push(place);
        self.precedence = of_child;
        Ok(())
    }

    /// Notes which policy a layer is, and how it stands to the user's.
    fn recognise(&mut self, folder: &Folder, name: &str, settings: Option<&Source>, kind: LayerKind) {
        let policy = settings.and_then(|file| self.section::<Policy>(file, "policy"));
        if kind == LayerKind::User {
            return self.policies.add(folder, name, policy, settings);
        }
        if self.open.is_empty() {
            return;
        }
        let is_superseded =
            self.of_parents == Precedence::Outranked && self.policies.holds(folder, name, policy.as_ref());
        self.precedence =
            self.precedence.max(if is_superseded { Precedence::Superseded } else { self.of_parents });
        if matches!(folder, Folder::InRepo(_)) {
            self.layers.inherited.extend(policy.map(PolicyVersion::declared));
        }
    }

    fn section<T: DeserializeOwned + JsonSchema>(&mut self, file: &Source, key: &str) -> Option<T> {
        let written = file.tree.get(key).filter(|written| !written.is_null())?;
        let report = |mistake: Mistake| file.report(mistake.under(&pointer("", key)));
        typed(written).map_err(|mistakes| self.layers.problems.extend(mistakes.into_iter().map(report))).ok()
    }

    fn parents(&mut self, child: &Source, folder: &Folder) {
        let parents: Parents = self.section(child, "extends").unwrap_or_default();
        for (index, parent) in parents.iter().enumerate() {
            let read = match parent {
                Parent::Path(path) => self.named(folder, path, child.kind),
                Parent::Git(parent) => self.fetched(parent, child.kind),
            };
            if let Err(error) = read {
                self.layers.problems.push(child.report(Mistake::of(pointer("/extends", index), &error)));
            }
        }
    }

    /// A repository that is not trusted chooses only the revision, and never where git connects.
    fn fetched(&mut self, parent: &GitParent, kind: LayerKind) -> Result<()> {
        if kind == LayerKind::Repository {
            self.layers.inherited.push(PolicyVersion::fetched(parent));
        }
        let is_free = kind == LayerKind::User || self.options.trusted;
        let permitted_url =
            || if is_free { Some(parent.git.as_str()) } else { self.policies.url_for(&parent.git) };
        let root = remote::checkout(parent, self.options.is_offline, permitted_url)?;
        self.named(&root, &parent.path, kind)
    }

    fn beside(&mut self, folder: &Folder, kind: LayerKind) -> Result<()> {
        let repo = self.options.repo;
        let is_yaml = |name: &String| {
            ["yml", "yaml"].contains(&text::extension(name).to_lowercase().as_str())
                && !text::base_name(name).starts_with('.')
        };
        for name in
            folder.files_under(repo, "rules")?.into_iter().filter(is_yaml).map(|name| format!("rules/{name}"))
        {
            let bytes = folder.read(repo, &name)?.unwrap_or_default();
            if let Some(mut file) = self.parse(folder, &name, &bytes, kind) {
                (file.rank, file.precedence) = (self.rank, self.precedence);
                self.layers.rule_files.push(Arc::new(file));
            }
        }
        for name in folder.files_under(repo, "templates")? {
            if kind == LayerKind::Repository && is_users_template(&name) {
                continue;
            }
            let path = format!("templates/{name}");
            if let Some(bytes) = folder.read(repo, &path)?.filter(|bytes| !text::is_binary(bytes)) {
                let own = Override {
                    file: folder.show(&path),
                    rank: self.rank,
                    text: self.text(folder, &path, &bytes).replace("\r\n", "\n").into(),
                };
                self.layers.templates.push(LayerTemplate {
                    name: name.strip_suffix(".j2").unwrap_or(&name).to_owned(),
                    precedence: self.precedence,
                    is_in_repository: matches!(folder, Folder::InRepo(_)),
                    own,
                    kind,
                });
            }
        }
        Ok(())
    }

    fn text(&self, folder: &Folder, name: &str, saved: &[u8]) -> String {
        let is_it = |path: &Path| matches!(folder, Folder::Own(dir) if dir.join(name) == path);
        let unsaved = self.options.unsaved.iter().find(|(path, _)| is_it(path));
        text::decode(unsaved.map_or(saved, |(_, text)| text.as_bytes())).into_owned()
    }

    fn parse(&mut self, folder: &Folder, name: &str, bytes: &[u8], kind: LayerKind) -> Option<Source> {
        let parsed = Source::parse(folder.show(name), self.text(folder, name, bytes), kind, folder);
        let parsed = parsed.and_then(|source| {
            self.expansion += source.expansion;
            if source.expansion > 0 && self.expansion > MAX_EXPANSION_MIB << 20 {
                let message =
                    format!("aliases expand the layers by more than the limit of {MAX_EXPANSION_MIB} MiB");
                return Err(source.report(super::Mistake::new("", message).with_help("use fewer of them")));
            }
            Ok(source)
        });
        parsed.map_err(|problem| self.layers.problems.push(problem)).ok()
    }
}
