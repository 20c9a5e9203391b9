//! Imports: test code is loaded when it is first used, and anything else is a name.

use super::scopes::ScopeId;
use super::state::Interpreter;
use crate::code::Language;
use crate::integrity::tests::folding;
use crate::integrity::tests::term::{Head, Local, Term};
use crate::text;

const SCRIPT_EXTENSIONS: [&str; 8] = ["ts", "js", "tsx", "jsx", "mjs", "cjs", "mts", "cts"];

impl Interpreter<'_> {
    pub(super) fn import(&mut self, written: &str) -> Term {
        let path = self.module_path(written);
        let name = Term::name(&path);
        self.imported.insert(path.into());
        match self.test_file(written) {
            Some(file) => Term::local(Local::Module(file.into()), vec![name]),
            None => name,
        }
    }

    /// Whether the members of a name are named by themselves alone. Those of a class are not.
    pub(super) fn is_module(&self, path: &str) -> bool {
        let is_plain = |word: &str| !word.starts_with(char::is_uppercase);
        self.imported.contains(path)
            || self.language == Language::Python
                && self.imported.contains(path.split('.').next().unwrap_or(path))
                && path.split('.').all(is_plain)
    }

    /// A module as a dotted path, which starts with a dot if it is a file of the repository.
    pub(super) fn module_path(&self, written: &str) -> String {
        match self.language {
            Language::JavaScript if written.starts_with('.') => {
                let file = text::resolve_path(written, text::dir_name(&self.source.path));
                format!(".{}", without_extension(&file).trim_end_matches("/index").replace('/', "."))
            }
            Language::JavaScript => without_extension(written.trim_start_matches("node:")).replace('/', "."),
            _ => written.replace("::", ".").replace('/', "."),
        }
    }

    /// The file of test code that an import means.
    pub(super) fn test_file(&self, written: &str) -> Option<String> {
        let folder = text::dir_name(&self.source.path);
        let candidates: Vec<String> = match self.language {
            Language::Python => {
                let name = written.trim_start_matches('.');
                let relative = name.replace('.', "/");
                let folders =
                    text::ancestors(folder).chain([""]).skip((written.len() - name.len()).saturating_sub(1));
                let stems = folders
                    .take(if name == written { usize::MAX } else { 1 })
                    .map(|at| text::resolve_path(&relative, at));
                stems.flat_map(|stem| [format!("{stem}.py"), format!("{stem}/__init__.py")]).collect()
            }
            Language::JavaScript if written.starts_with('.') => {
                let file = text::resolve_path(written, folder);
                let stems = [without_extension(&file).to_owned(), format!("{file}/index")];
                stems
                    .iter()
                    .flat_map(|stem| SCRIPT_EXTENSIONS.map(|extension| format!("{stem}.{extension}")))
                    .collect()
            }
            Language::Rust => {
                let relative =
                    written.trim_start_matches("crate::").trim_start_matches("super::").replace("::", "/");
                let stems = text::ancestors(folder).take(2).map(|at| text::resolve_path(&relative, at));
                stems.flat_map(|stem| [format!("{stem}.rs"), format!("{stem}/mod.rs")]).collect()
            }
            _ => Vec::new(),
        };
        candidates.into_iter().find(|path| *path != self.source.path && self.sources.has_test_file(path))
    }

    /// The scope of a file, after its top level has been followed.
    pub(super) fn load(&mut self, path: &str) -> Option<ScopeId> {
        if let Some(scope) = self.modules.get(path) {
            return Some(*scope);
        }
        let module = self.sources.module(path)?;
        let scope = self.scopes.open(None);
        self.modules.insert(path.to_owned(), scope);
        // What the file does on its own is no part of the test that happens to need it first.
        let (course, conduct) = (std::mem::take(&mut self.course), std::mem::take(&mut self.conduct));
        let plans = self.plans.len();
        let follow = |this: &mut Self| {
            this.within(scope, &module.source, |this| drop(this.statements(&module.statements)))
        };
        self.in_group(None, Vec::new(), follow);
        self.plans.truncate(plans);
        let own = std::mem::replace(&mut self.conduct, conduct);
        self.course = course;
        self.ambient.mocks.extend(own.mocks);
        self.ambient.variables.extend(own.variables);
        Some(scope)
    }

    /// What was imported from test code, in place of the import.
    pub(super) fn resolved(&mut self, term: Term) -> Term {
        let (Some(Local::Module(file)), [name, first, rest @ ..]) = (term.as_local(), term.parts()) else {
            return term;
        };
        let word = first.as_text().unwrap_or_default();
        let scope = self.load(file);
        let own = |this: &Self, name: &str| scope.and_then(|scope| this.scopes.own(scope, name)).cloned();
        let exported = own(self, "default").and_then(|all| folding::field(&all, first).cloned());
        let inner = format!("{}/{word}.py", text::dir_name(file));
        let found = match own(self, word).or(exported) {
            // A package's `__init__.py` may import its own module of that name.
            Some(found) if found != term && self.depth < 250 => found,
            _ if word == "default" => Term::local(Local::Module(file.clone()), vec![name.clone()]),
            _ if self.sources.has_test_file(&inner) => {
                Term::local(Local::Module(inner.into()), vec![Term::name(word)])
            }
            _ => Term::name(&format!("{}.{word}", name.dotted())),
        };
        self.depth += 10;
        let found = rest.iter().fold(self.resolved(found), |owner, key| self.member(&owner, key.clone()));
        let found = self.resolved(found);
        self.depth -= 10;
        found
    }

    /// Calling a module calls what it exports.
    pub(super) fn resolved_callee(&mut self, callee: Term) -> Term {
        let callee = self.resolved(callee);
        if !matches!(callee.head(), Head::Local(Local::Module(_))) {
            return callee;
        }
        let default = self.member(&callee, Term::text("default"));
        self.resolved(default)
    }

    pub(super) fn import_all(&mut self, written: &str) -> Term {
        if let Some(scope) = self.test_file(written).and_then(|file| self.load(&file)) {
            for (name, value) in self.scopes.variables(scope) {
                if self.language == Language::Python || self.scopes.own(self.scope, &name).is_none() {
                    self.scopes.set(self.scope, name, value);
                }
            }
        }
        Term::null()
    }

    /// What another test file of the same Go package declares.
    pub(super) fn in_package(&mut self, name: &str) -> Option<Term> {
        if self.language != Language::Go {
            return None;
        }
        let package = self.sources.package(text::dir_name(&self.source.path));
        let scope = self.load(package.get(name)?)?;
        self.scopes.own(scope, name).cloned()
    }
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.')
        .filter(|(_, extension)| SCRIPT_EXTENSIONS.contains(extension))
        .map_or(path, |(stem, _)| stem)
}
