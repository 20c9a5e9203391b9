//! Functions with which an expression looks at other files. They see only the repository's own.

use std::collections::HashMap;
use std::sync::{Mutex, Weak};

use minijinja::Error;

use super::file_object::FileObject;
use super::pass::{no_reader, refuse_huge_document};
use super::shared::Shared;
use crate::document::{Document, Format};
use crate::error::{self, Code, Problem};
use crate::pattern::Globs;
use crate::process::lock;
use crate::proofs;
use crate::repo::RepoPath;
use crate::stack::RepoView;
use crate::symbols::{Outline, STUB_TABLE};
use crate::template::{self, Value, failure};

/// Answers that many subjects ask for alike, by function and arguments.
#[derive(Default)]
struct Answers {
    known: HashMap<Question, Result<Value, String>>,
    bytes: usize,
    largest: usize,
}

impl Answers {
    /// Past this, beside the largest two, all are forgotten.
    const MAX_BYTES: usize = 32 << 20;

    fn remember(&mut self, question: Question, answer: &Result<Value, String>) {
        let size = |value: &Value| template::size_within(value, usize::MAX).unwrap_or_default();
        let bytes = size_of::<Question>() + question.1.len() + answer.as_ref().map_or_else(String::len, size);
        (self.bytes, self.largest) = (self.bytes + bytes, self.largest.max(bytes));
        if self.bytes > Self::MAX_BYTES + 2 * self.largest {
            (self.known, self.bytes) = (HashMap::new(), bytes);
        }
        self.known.insert(question, answer.clone());
    }
}

/// Far beyond any real path, since some rules ask about whatever a link or an image names.
const MAX_PATH_KIB: usize = 1024;

type Question = (&'static str, String);

type Function = fn(&Shared, &Value, Option<&str>) -> Result<Value, String>;

pub(super) fn named(name: &str, shared: &Weak<Shared>) -> Option<Value> {
    let (name, function): (&'static str, Function) = match name {
        "exists" => ("exists", exists),
        "glob" => ("glob", |shared, globs, _| matching(shared, globs, false)),
        "dirs" => ("dirs", |shared, globs, _| matching(shared, globs, true)),
        "read" => {
            ("read", |shared, path, _| Ok(read(shared, path)?.map(|text| text.replace("\r\n", "\n")).into()))
        }
        "load" => ("load", load),
        "symbols" => ("symbols", symbols),
        "definitions" => ("definitions", |shared, wanted, _| {
            let found =
                proofs::definitions(&super::facts::view(shared, None), wanted.as_str().unwrap_or_default());
            Ok(template::from_serde(&found.map_err(|error| error.to_string())?))
        }),
        "file_at" => ("file_at", file_at),
        "owners" => ("owners", super::owners::owners),
        "codeowners" => return Some(super::owners::codeowners(shared.clone())),
        "follow_link" => return Some(super::links::follow_link(shared.clone())),
        _ => return None,
    };
    let shared = shared.clone();
    Some(Value::from_function(move |argument: &Value, option: Option<&str>| -> Result<Value, Error> {
        let shared = shared.upgrade().ok_or_else(|| failure("the run has ended"))?;
        shared.options.cancel.check().map_err(|error| failure(error.to_string()))?;
        if argument.as_str().is_some_and(|path| path.len() > MAX_PATH_KIB << 10) {
            return Err(failure(format!(
                "`{name}` takes no path longer than the limit of {MAX_PATH_KIB} KiB"
            )));
        }
        let key = (name, format!("{argument}\0{}", option.unwrap_or_default()));
        let answers = shared.memo::<Mutex<Answers>>();
        let known = lock(&answers).known.get(&key).cloned();
        let answer = known.unwrap_or_else(|| {
            let answer = function(&shared, argument, option);
            lock(&answers).remember(key, &answer);
            answer
        });
        answer.map_err(failure)
    }))
}

/// A path is taken literally first, since real names have brackets in them.
fn exists(shared: &Shared, argument: &Value, _: Option<&str>) -> Result<Value, String> {
    if let Some(path) = argument.as_str() {
        let found = shared.files.exists(path).map_err(|error| error.to_string())?;
        if found || !path.contains(['*', '{']) && !path.starts_with("(?i)") {
            return Ok(found.into());
        }
    }
    let Ok(globs) = globs_of(argument) else { return Ok(false.into()) };
    Ok((!shared.files.matching(&globs, |_| true).map_err(|error| error.to_string())?.is_empty()).into())
}

fn globs_of(argument: &Value) -> Result<Globs, String> {
    Globs::new(
        template::strings(argument).map_err(|_| format!("`{argument}` is not a glob or a list of them"))?,
    )
}

fn matching(shared: &Shared, globs: &Value, dirs: bool) -> Result<Value, String> {
    let paths = shared.files.matching(&globs_of(globs)?, |entry| entry.is_dir() == dirs);
    Ok(paths.map_err(|error| error.to_string())?.into())
}

fn read(shared: &Shared, path: &Value) -> Result<Option<String>, String> {
    path.as_str().map_or(Ok(None), |path| text_of(shared, path)).map_err(|error| error.to_string())
}

pub(super) fn text_of(shared: &Shared, path: &str) -> error::Result<Option<String>> {
    shared.files.text(path)
}

/// The first document of a file, or null if there is no such file.
fn load(shared: &Shared, path: &Value, format: Option<&str>) -> Result<Value, String> {
    let Some(path) = path.as_str() else { return Ok(Value::from(())) };
    let format = format.map(|name| serde_json::from_value(name.into())).transpose();
    let document = document_of(shared, path, format.map_err(|error| error.to_string())?)
        .map_err(|error| shared.files.faults.describe(&error))?;
    Ok(document.iter().flat_map(Document::roots).find(|root| !root.is_null()).map(template::from_node).into())
}

pub(super) fn document_of(
    shared: &Shared,
    path: &str,
    format: Option<Format>,
) -> error::Result<Option<Document>> {
    let Some(text) = text_of(shared, path)? else { return Ok(None) };
    let refusal = |cause: &dyn std::fmt::Display| error::Error::invalid_input(format!("{path}: {cause}"));
    let format =
        format.or_else(|| shared.graph.reach.format_of(path)).ok_or_else(|| refusal(&no_reader()))?;
    refuse_huge_document(text.len()).map_err(|cause| shared.files.faults.over_limit(path, &cause))?;
    super::documents::read(shared, format, &text).map(Some).map_err(|cause| {
        let message = format!("the file does not parse: {}", cause.message);
        // The line could hold a secret, so no excerpt is drawn.
        let problem =
            Problem { is_private: true, ..Problem::new(path, text, cause.offset..cause.offset, message) };
        error::Error::from_problems(Code::INVALID_INPUT, vec![problem])
    })
}

/// What a source file defines. A file that is missing, or in no known language, defines nothing.
fn symbols(shared: &Shared, path: &Value, _: Option<&str>) -> Result<Value, String> {
    let view: &dyn RepoView = &super::facts::view(shared, None);
    let table = view.get(&STUB_TABLE).map_err(|error| error.to_string())?;
    let outline =
        path.as_str().zip(read(shared, path)?).and_then(|(path, text)| Outline::of_file(path, &text, &table));
    Ok(template::from_serde(&outline.map(|outline| outline.symbols).unwrap_or_default()))
}

fn file_at(shared: &Shared, path: &Value, _: Option<&str>) -> Result<Value, String> {
    let Some(path) = path.as_str().and_then(|path| RepoPath::new(path).ok()) else {
        return Ok(Value::from(()));
    };
    let found = shared.files.find(path.as_str()).map_err(|error| error.to_string())?;
    Ok(found.map(|(listing, index)| FileObject::value(&shared.files, &listing, Some(index))).into())
}
