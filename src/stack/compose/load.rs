//! Follows override files, `include` and `extends` from a Compose file to the whole project.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::merge::{Merger, untagged};
use super::node::{Node, Place, Tag};
use super::project::{Definitions, Model, ProblemKind, Project, Section};
use super::source::{self, Documents};
use super::spelling::{canonical, is_inside, locate};
use crate::document::Format;
use crate::error::{Code, Error, Result};
use crate::stack::RepoView;
use crate::text;

/// In the order in which Compose looks for them. It takes only the first.
const MAIN_NAMES: [&str; 4] = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];
pub const OVERRIDE_NAMES: [&str; 4] = [
    "compose.override.yml",
    "compose.override.yaml",
    "docker-compose.override.yml",
    "docker-compose.override.yaml",
];

/// Each level of `include` takes some of the stack.
const MAX_INCLUDE_DEPTH: usize = 200;
/// Merging may copy this many values, and one more for each few bytes that were read.
const FREE_COPIES: usize = 1_000_000;
const BYTES_PER_COPY: usize = 12;

/// The project of a main file, with the override file beside it.
pub fn load(view: &dyn RepoView, main: &str) -> Result<Project> {
    let folder = text::dir_name(main);
    let mut loader = Loader { view, project: Project::default(), state: State::default() };
    let mut paths = vec![main.to_owned()];
    if loader.documents(main)?.is_none() {
        return Ok(Project::default());
    }
    if MAIN_NAMES.contains(&text::base_name(main)) {
        for path in OVERRIDE_NAMES.map(|name| locate(name, folder)) {
            if loader.documents(&path)?.is_some() {
                paths.push(path);
                break;
            }
        }
    }
    let mut model = loader.model(&paths, folder)?;
    for service in model[Section::Services].values_mut() {
        *service = loader.with_label_files(service)?;
    }
    Ok(Project { model, ..loader.project })
}

struct Loader<'a> {
    view: &'a dyn RepoView,
    project: Project,
    state: State,
}

#[derive(Default)]
struct State {
    merger: Merger,
    files: FxHashMap<String, Option<Documents>>,
    /// The files whose `include` is being followed, outermost first.
    including: Vec<String>,
    /// By the files and the folder that they are read from.
    included: FxHashMap<(Vec<String>, String), Rc<Model>>,
    scopes: Vec<Scope>,
    /// The scope of each file that `extends` names.
    lenders: FxHashMap<String, usize>,
}

/// Services that may extend one another by name alone.
struct Scope {
    path: String,
    /// What its relative paths start from.
    folder: String,
    services: Definitions,
}

/// A service: the index of its scope, and its index there.
type ServiceId = (usize, usize);

impl Loader<'_> {
    fn documents(&mut self, path: &str) -> Result<Option<Documents>> {
        if let Some(known) = self.state.files.get(path) {
            return Ok(known.clone());
        }
        let documents =
            if is_inside(path) { source::read(self.view, path, &mut self.project)? } else { None };
        self.state.files.insert(path.to_owned(), documents.clone());
        Ok(documents)
    }

    /// The documents of a file that `reference` names. If it is out of reach, that is a problem.
    fn reach(&mut self, path: &str, reference: Place) -> Result<Option<Documents>> {
        let documents = self.documents(path)?;
        if documents.is_none() {
            let cause = if is_inside(path) {
                "does not exist, or is ignored or excluded"
            } else if path.contains("${") {
                "depends on a variable with no default"
            } else {
                "is outside the repository"
            };
            let message = format!("{} {cause}", text::shorten(&text::without_credentials(path), 200));
            self.project.complain(reference, ProblemKind::Unresolved, message);
        }
        Ok(documents)
    }

    /// Each file laid over those before it.
    fn model(&mut self, paths: &[String], folder: &str) -> Result<Model> {
        let mut model = Model::default();
        for path in paths {
            self.state.including.push(path.clone());
            for document in self.documents(path)?.iter().flat_map(|documents| documents.iter()) {
                let layer = self.layer(document, path, folder)?;
                for (key, _) in
                    document.written_entries().iter().filter(|(_, written)| written.tag != Tag::Merge)
                {
                    if let Some(section) = Section::named(key) {
                        model[section].clear();
                    }
                }
                self.lay_over(&mut model, &layer, path)?;
            }
            self.state.including.pop();
        }
        for section in Section::ALL {
            model[section].retain(|_, definition| definition.tag != Tag::Remove);
            model[section].values_mut().for_each(|definition| *definition = untagged(definition));
        }
        for service in model[Section::Services].values_mut() {
            if let Some(build) =
                service.get("build").filter(|build| build.is_map() && build.get("context").is_none())
            {
                *service =
                    service.with("build", build.with("context", build.holding_text(&locate(".", folder))));
            }
        }
        Ok(model)
    }

    /// What one document defines and includes, with `extends` applied.
    fn layer(&mut self, document: &Node, path: &str, folder: &str) -> Result<Model> {
        let mut layer = Model::default();
        for entry in document.items_at("include") {
            if let Some(included) = self.include(entry, folder)? {
                self.lay_under(&mut layer, &included, path)?;
            }
        }
        self.lay_over(&mut layer, &own_definitions(document, folder), path)?;
        let services = std::mem::take(&mut layer[Section::Services]);
        let (scope, count) = (self.state.scopes.len(), services.len());
        self.state.scopes.push(Scope { path: path.to_owned(), folder: folder.to_owned(), services });
        for index in 0..count {
            self.extend((scope, index))?;
        }
        layer[Section::Services] = std::mem::take(&mut self.state.scopes[scope].services);
        Ok(layer)
    }

    fn lay_over(&mut self, model: &mut Model, layer: &Model, path: &str) -> Result<()> {
        for section in Section::ALL {
            for (name, later) in &layer[section] {
                let earlier = model[section].get(name);
                let merged =
                    earlier.map_or_else(|| later.clone(), |base| self.state.merger.merge(base, later));
                model[section].insert(name.clone(), merged);
            }
        }
        self.refuse_growth(path)
    }

    /// Of two included files that define one name, the first stands.
    fn lay_under(&mut self, model: &mut Model, included: &Model, path: &str) -> Result<()> {
        for section in Section::ALL {
            self.state.merger.copied += included[section].len();
            for (name, later) in &included[section] {
                let first = model[section].get(name);
                let merged =
                    first.map_or_else(|| later.clone(), |first| self.state.merger.merge(later, first));
                model[section].insert(name.clone(), merged);
            }
        }
        self.refuse_growth(path)
    }

    fn refuse_growth(&self, path: &str) -> Result<()> {
        let limit = FREE_COPIES + self.project.bytes / BYTES_PER_COPY;
        if self.state.merger.copied <= limit {
            return Ok(());
        }
        let message = format!("{path}: `extends` and `include` copy more than the limit of {limit} values");
        Err(Error::new(Code::LIMIT_EXCEEDED, message).with_help("shorten the chains that they form"))
    }

    fn include(&mut self, entry: &Node, folder: &str) -> Result<Option<Rc<Model>>> {
        let mut paths = Vec::new();
        for written in entry.get("path").unwrap_or(entry).one_or_many() {
            let path = locate(written.as_str().unwrap_or_default(), folder);
            let including = &self.state.including;
            let fault = match including.iter().position(|outer| *outer == path) {
                Some(first) => {
                    format!("the files include one another: {} -> {path}", including[first..].join(" -> "))
                }
                None if including.len() >= MAX_INCLUDE_DEPTH => {
                    format!("`include` goes deeper than the limit of {MAX_INCLUDE_DEPTH} files")
                }
                None => {
                    paths.extend(self.reach(&path, written.place)?.map(|_| path));
                    continue;
                }
            };
            self.project.complain(written.place, ProblemKind::Unresolved, fault);
        }
        let Some(first) = paths.first() else { return Ok(None) };
        let own_folder = entry.str_at("project_directory").map(|written| locate(written, folder));
        let key = (paths.clone(), own_folder.unwrap_or_else(|| text::dir_name(first).to_owned()));
        if !self.state.included.contains_key(&key) {
            let model = self.model(&key.0, &key.1)?;
            self.state.included.insert(key.clone(), Rc::new(model));
        }
        Ok(self.state.included.get(&key).cloned())
    }

    fn service(&self, (scope, index): ServiceId) -> (&Arc<str>, &Node) {
        self.state.scopes[scope].services.get_index(index).expect("ids come from their scope")
    }

    /// Replaces a service, and each that it extends, with its merged form, which has no `extends`.
    fn extend(&mut self, start: ServiceId) -> Result<()> {
        let (mut chain, mut base, mut current) = (IndexSet::new(), None, Some(start));
        while let Some(id) = current {
            let service = self.service(id).1.clone();
            let Some(extends) = service.get("extends") else {
                base = Some(service);
                break;
            };
            let (first, is_new) = chain.insert_full(id);
            if !is_new {
                let names: Vec<&str> =
                    chain[first..].iter().chain([&id]).map(|&id| &**self.service(id).0).collect();
                let message =
                    format!("the services extend one another: {}", text::shorten(&names.join(" -> "), 300));
                self.project.complain(extends.place, ProblemKind::Unresolved, message);
                break;
            }
            current = self.extended(id.0, extends)?;
        }
        for &(scope, index) in chain.iter().rev() {
            let own = self.service((scope, index)).1.without("extends");
            let merged = match base.as_ref().map(untagged) {
                Some(base) => Node { tag: own.tag, place: own.place, ..self.state.merger.merge(&base, &own) },
                None => own,
            };
            self.state.scopes[scope].services[index] = merged.clone();
            self.refuse_growth(&self.state.scopes[scope].path)?;
            base = Some(merged);
        }
        Ok(())
    }

    /// The service that an `extends` names.
    fn extended(&mut self, own_scope: usize, extends: &Node) -> Result<Option<ServiceId>> {
        let scope = match extends.get("file") {
            Some(file) => {
                let path = locate(file.as_str().unwrap_or_default(), &self.state.scopes[own_scope].folder);
                let Some(scope) = self.lender(path, file.place)? else { return Ok(None) };
                scope
            }
            None => own_scope,
        };
        let name = extends.get("service").unwrap_or(extends).scalar();
        let Scope { path, services, .. } = &self.state.scopes[scope];
        let index = name.as_deref().and_then(|name| services.get_index_of(name));
        if index.is_none() {
            let message = match name {
                Some(name) => format!("{path} has no service `{}` to extend", text::shorten(&name, 100)),
                None => "`extends` names no `service`".to_owned(),
            };
            self.project.complain(extends.place, ProblemKind::Unresolved, message);
        }
        Ok(index.map(|index| (scope, index)))
    }

    /// A file that is extended lends single services. It declares nothing, and its `include` is not followed.
    fn lender(&mut self, path: String, reference: Place) -> Result<Option<usize>> {
        if let Some(&scope) = self.state.lenders.get(&path) {
            return Ok(Some(scope));
        }
        let Some(documents) = self.reach(&path, reference)? else { return Ok(None) };
        let (folder, mut model) = (text::dir_name(&path).to_owned(), Model::default());
        for document in documents.iter() {
            self.lay_over(&mut model, &own_definitions(document, &folder), &path)?;
        }
        let services = std::mem::take(&mut model[Section::Services]);
        self.state.lenders.insert(path.clone(), self.state.scopes.len());
        self.state.scopes.push(Scope { path, folder, services });
        Ok(Some(self.state.scopes.len() - 1))
    }

    /// The labels from a file count as written where the service names it.
    fn with_label_files(&mut self, service: &Node) -> Result<Node> {
        let Some(files) = service.get("label_file") else { return Ok(service.clone()) };
        let mut labels = IndexMap::new();
        for file in files.items() {
            let path = file.as_str().unwrap_or_default();
            let Some(tree) = self.view.load(path, Some(Format::Dotenv))? else {
                let message = format!("the label file {path} does not exist, or is ignored or excluded");
                self.project.complain(file.place, ProblemKind::Unresolved, message);
                continue;
            };
            for (key, value) in tree.as_object().into_iter().flatten() {
                labels.insert(key.as_str().into(), file.holding_text(value.as_str().unwrap_or_default()));
            }
        }
        labels.extend(service.entries_at("labels").map(|(key, value)| (key.clone(), value.clone())));
        Ok(service.with("labels", files.holding_entries(labels)))
    }
}

fn own_definitions(document: &Node, folder: &str) -> Model {
    let mut model = Model::default();
    for section in Section::ALL {
        let written = document.get(section.key()).map_or(&[][..], Node::written_entries);
        let spelt =
            |node: &Node| if section == Section::Services { canonical(node, folder) } else { node.clone() };
        model[section] = written.iter().map(|(name, node)| (name.clone(), spelt(node))).collect();
    }
    model
}
