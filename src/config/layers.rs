//! Finds and reads the user's and the repository's layers, and those that they extend.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::settings::{Parent, Parents};
use super::{Folder, LayerKind, Mistake, Source, TemplateOverrides, pointer, remote, typed};
use crate::document::Tree;
use crate::error::{Code, Error, Problem, Result};
use crate::repo::{OVERSEER_DIR, Repo};
use crate::template::Override;
use crate::{paths, text};

pub const MAX_EXTENDS_DEPTH: usize = 16;
const MAX_EXPANSION_MIB: usize = 4;
const SETTINGS_NAMES: [&str; 2] = ["sentinel.yml", "sentinel.yaml"];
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
    /// Whether the repository's layer may have git fetch a parent.
    pub trusted: bool,
}

/// Everything over the built-in layer, earliest first. Equal digests give equal configurations.
#[derive(Debug, Clone, Default)]
pub struct Layers {
    pub(super) settings_files: Vec<Arc<Source>>,
    /// Includes each `sentinel.yml`, after the rule files beside it.
    pub(super) rule_files: Vec<Arc<Source>>,
    pub(super) templates: TemplateOverrides,
    pub(super) problems: Vec<Problem>,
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
        };
        match Self::chosen_user_file(options.user_file) {
            Some(file) => {
                let here = Folder::Own(std::env::current_dir().unwrap_or_default());
                reader.named(&here, &file.to_string_lossy(), LayerKind::User)?;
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

    /// Whether any of these layers could hold a rule on `calls`. Most hold none, and need no graph for a call.
    pub fn may_guard_calls(&self) -> bool {
        let mut rules =
            self.rule_files.iter().filter_map(|file| file.tree.get("rules")?.as_array()).flatten();
        !self.problems.is_empty() || rules.any(|rule| rule.get("calls").is_some())
    }

    /// The text of a template as these layers leave it, with nothing compiled.
    pub fn template_text(&self, name: &str) -> Option<&str> {
        self.templates.get(name).map(|own| &*own.text).or_else(|| crate::template::Templates::built_in(name))
    }

    pub fn digest(&self) -> String {
        let files = self
            .rule_files
            .iter()
            .map(|file| format!("{:?}{}{:?}", file.kind, file.rank, (&file.name, &file.folder, &file.text)));
        let templates =
            self.templates.iter().map(|(name, own)| format!("{:?}", (name, &own.file, own.rank, &own.text)));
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
            (settings.rank, settings.holds_settings) = (self.rank, true);
            self.layers.add_settings(settings);
        }
        self.done.push(place);
        Ok(())
    }

    fn parents(&mut self, child: &Source, folder: &Folder) {
        let Some(written) = child.tree.get("extends").filter(|written| !written.is_null()) else { return };
        let parents = match typed::<Parents>(written) {
            Ok(parents) => parents.into_vec(),
            Err(mistakes) => {
                return self
                    .layers
                    .problems
                    .extend(mistakes.into_iter().map(|mistake| child.report(mistake.under("/extends"))));
            }
        };
        for (index, parent) in parents.iter().enumerate() {
            let read = match parent {
                Parent::Path(path) => self.named(folder, path, child.kind),
                Parent::Git(parent) => {
                    let may_fetch = child.kind == LayerKind::User || self.options.trusted;
                    remote::checkout(parent, may_fetch)
                        .and_then(|root| self.named(&root, &parent.path, child.kind))
                }
            };
            if let Err(error) = read {
                self.layers.problems.push(child.report(Mistake::of(pointer("/extends", index), &error)));
            }
        }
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
                file.rank = self.rank;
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
                    text: text::decode(&bytes).replace("\r\n", "\n").into(),
                };
                self.layers.templates.insert(name.strip_suffix(".j2").unwrap_or(&name).to_owned(), own);
            }
        }
        Ok(())
    }

    fn parse(&mut self, folder: &Folder, name: &str, bytes: &[u8], kind: LayerKind) -> Option<Source> {
        let parsed = Source::parse(folder.show(name), text::decode(bytes).into_owned(), kind, folder);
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
