//! The `schema` check. Schemas come from a layer or the repository, never from the network.

use jsonschema::{Retrieve, Uri, Validator};

use super::examination::Examination;
use super::nodes::Node;
use super::subject::Fault;
use crate::config::Folder;
use crate::document::{self, Format, Tree};
use crate::engine::edits::Target;
use crate::engine::shared::Shared;
use crate::repo::Repo;
use crate::rules::spec::SchemaSpec;
use crate::rules::{Check, Rule};
use crate::template::{self, Value};
use crate::text::{self, Lines};

/// Relative references resolve against this. Its folders are there for `..` to use up.
const BASE: &str = "overseer:///up/up/up/up/here/";

/// Finds schema files beside a layer's `sentinel.yml`, among its rules, or in the repository.
#[derive(Clone)]
struct SchemaResolver {
    folder: Option<Folder>,
    repo: Repo,
}

impl SchemaResolver {
    fn read(&self, name: &str) -> Result<Tree, String> {
        let root = Folder::InRepo(String::new());
        let in_layer = self
            .folder
            .iter()
            .flat_map(|folder| [(folder, name.to_owned()), (folder, format!("rules/{name}"))]);
        let mut first_failure = None;
        for (folder, name) in in_layer.chain([(&root, name.to_owned())]) {
            let Some(bytes) = folder
                .read(Some(&self.repo), &name)
                .map_err(|error| first_failure.get_or_insert(error.to_string()).clone())
                .ok()
                .flatten()
            else {
                continue;
            };
            let text = text::decode(&bytes);
            let format =
                if text::extension(&name).starts_with("json") { Format::Jsonc } else { Format::Yaml };
            let trees = document::parse(format, &text).map_err(|error| {
                format!(
                    "{}:{}: the schema does not parse",
                    folder.show(&name),
                    Lines::new(text.as_bytes()).position(error.offset).line
                )
            })?;
            // The reason would quote the file, and this may be any file of the repository.
            return trees
                .into_iter()
                .next()
                .filter(|tree| tree.is_object() || tree.is_boolean())
                .ok_or_else(|| format!("{} is not a JSON Schema", folder.show(&name)));
        }
        Err(first_failure.unwrap_or_else(|| {
            format!("there is no schema file `{name}`; put it beside sentinel.yml or in the repository")
        }))
    }
}

impl Retrieve for SchemaResolver {
    fn retrieve(&self, uri: &Uri<String>) -> Result<Tree, Box<dyn std::error::Error + Send + Sync>> {
        let outside =
            || format!("{uri} is not fetched; save it beside the schema and refer to it by a relative path");
        let path = uri.as_str().strip_prefix("overseer:///").ok_or_else(outside)?;
        let steps = BASE.trim_start_matches("overseer:///").split_terminator('/');
        let shared = steps.clone().zip(path.split('/')).take_while(|(a, b)| a == b).count();
        let name: Vec<&str> = steps.skip(shared).map(|_| "..").chain(path.split('/').skip(shared)).collect();
        Ok(self.read(&percent_encoding::percent_decode_str(&name.join("/")).decode_utf8_lossy())?)
    }
}

/// `None` for a rule with another check.
pub(super) fn validator(shared: &Shared, rule: &Rule) -> Result<Option<Validator>, String> {
    let Check::Schema(source) = &rule.check else { return Ok(None) };
    let resolver = SchemaResolver {
        folder: source.folder.clone(),
        repo: shared.options.layer_repo.clone().unwrap_or_else(|| shared.files.repo.clone()),
    };
    let (schema, name) = match &source.spec {
        SchemaSpec::Inline(schema) => (Tree::Object(schema.clone()), ""),
        SchemaSpec::File(name) => (resolver.read(name)?, name.as_str()),
    };
    let base = format!(
        "{BASE}{}",
        name.split('/')
            .map(|step| percent_encoding::utf8_percent_encode(step, UNSAFE_IN_PATH).to_string())
            .collect::<Vec<_>>()
            .join("/")
    );
    let options = jsonschema::options()
        .with_base_uri(base)
        .with_retriever(resolver)
        .with_pattern_options(jsonschema::PatternOptions::fancy_regex());
    options.build(&schema).map(Some).map_err(|error| {
        format!("the schema {name} is not valid at `{}`: {}", error.instance_path(), error.masked())
    })
}

const UNSAFE_IN_PATH: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

pub(super) fn check<'a, 's>(
    examination: &Examination<'a, 's>,
    node: &Node<'_, 'a, 's>,
    scope: &dyn Fn() -> Result<Value, Fault>,
) -> Result<(), Fault> {
    let Some(validator) = &examination.form.validator else { return Ok(()) };
    let Node::Tree(found) = node else {
        let tree = template::to_tree(&scope()?.get_attr("value").unwrap_or_default())?;
        return validator.iter_errors(&tree).try_for_each(|error| {
            examination.fail(node.place(examination), error.masked().to_string(), node.target(), scope)
        });
    };
    let checked = found.selected.node;
    let text_bytes = examination.subject.body()?.map_or(0, |body| body.bytes.len());
    // The validator takes a tree, which needs some four times this size.
    if checked.size() > (16 << 20) + 3 * text_bytes {
        return Err(Fault::OverLimit(
            "it has too many values to validate at once; select its parts with `each`".to_owned(),
        ));
    }
    let tree = &checked.to_tree();
    if validator.is_valid(tree) {
        return Ok(());
    }
    validator.iter_errors(tree).try_for_each(|error| {
        let below = error.instance_path().to_string();
        let pointer = format!("{}{below}", found.pointer());
        let subject = if pointer.is_empty() { "the document".to_owned() } else { format!("`{pointer}`") };
        let detail = error.masked_with(subject).to_string();
        let node = checked.pointer(&below).unwrap_or_else(|ancestor| ancestor);
        let place = examination.place_of_node(found.format, node, &pointer, &error.masked().to_string());
        examination.fail(
            place,
            text::shorten(&detail, 400).into_owned(),
            Target::Node { document: found.document, pointer: &pointer },
            scope,
        )
    })
}
