//! A part's fields as tables write them, and how they are laid over one another.

use std::borrow::Cow;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use crate::config::{self, Mistake};
use crate::document::Tree;
use crate::error::Result;
use crate::stack::table_pattern::invalid;
use crate::stack::{ProjectKind, blanks};

/// How often a blank may be filled with a field that has blanks of its own.
const MAX_NESTING: usize = 8;
const MAX_FILLED_BYTES: usize = 64 << 10;
const FLAGS: [&str; 4] = ["encloses", "is_client", "loopback", "is_told_port"];

/// The fields of a part. `{name}` in a text stands for another field, and an empty text takes a command away.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[allow(dead_code, reason = "this gives the schema and finds mistakes; `Part` is what is read")]
struct PartFields {
    name: Option<String>,
    title: Option<String>,
    kind: Option<ProjectKind>,
    language: Option<String>,
    framework: Option<String>,
    manager: Option<String>,
    /// Dependabot's name for the package manager.
    ecosystem: Option<String>,
    /// Of the language's runtime.
    version: Option<TextOrNumber>,
    /// Of Erlang, under Elixir.
    otp: Option<TextOrNumber>,

    /// It is an app that people install, and so is the main part beside a much smaller server.
    is_client: Option<bool>,
    /// Globs of its code, where that is not in a programming language.
    code: Option<Vec<String>>,

    /// Globs of the folders whose manifests belong to this part.
    workspaces: Option<Vec<String>>,
    /// Every manifest below belongs to this part, unless it encloses too or lies in `excluded`.
    encloses: Option<bool>,
    excluded: Option<Vec<String>>,
    /// An argument with a `{member}` blank. `{packages}` then holds one for each of `workspaces`.
    member_argument: Option<String>,
    packages: Option<String>,

    install: Option<String>,
    /// Installs the test runner and linters.
    install_dev: Option<String>,
    /// What to say where the tools are missing.
    install_help: Option<String>,
    build: Option<String>,
    /// Runs before the tests, in CI.
    prepare: Option<String>,
    test: Option<String>,
    lint: Option<String>,
    format: Option<String>,
    /// Starts it on a developer's machine.
    start: Option<String>,
    /// Why `start` is wrong for an image. It becomes a marker, and whatever sets `start` alone clears it.
    start_doubt: Option<String>,
    /// Starts it in an image; otherwise `start` does.
    serve: Option<String>,
    /// The same for `serve`.
    serve_doubt: Option<String>,
    /// Runs a script or module of the project.
    run: Option<String>,
    /// Goes before a tool that the package manager installed.
    launcher: Option<String>,
    /// Adds a development dependency.
    add: Option<String>,
    /// The flag that holds to the lock file.
    locked: Option<String>,
    mvn: Option<String>,
    gradle: Option<String>,

    /// A part with a port serves requests.
    port: Option<u16>,
    /// The environment variable from which the framework takes its port.
    port_variable: Option<String>,
    /// The image passes the port to the server. So does a `serve` that has a `{port}` blank.
    is_told_port: Option<bool>,
    /// The framework listens on loopback unless the code names another address.
    loopback: Option<bool>,
    /// Variables that it needs in a container.
    environment: Option<IndexMap<String, TextOrNumber>>,
    /// Variables that the framework reads, though the code does not.
    understands: Option<Vec<String>>,

    /// The template under `stack/docker/`.
    dockerfile: Option<String>,
    /// The image that builds and tests it.
    image: Option<String>,
    image_setup: Option<String>,
    /// The image that runs it, if that is another.
    runtime_image: Option<String>,
    /// Why the generated image may be wrong. It becomes a marker.
    image_doubt: Option<String>,
    /// The package or module that holds the entry point.
    entry: Option<String>,
    binary: Option<String>,
    /// Builds the assets for a release.
    assets: Option<String>,
    /// The folder that jars are built into.
    jars: Option<String>,
    /// Steps of a GitHub workflow that install the language.
    setup: Option<Vec<IndexMap<String, Tree>>>,
    /// Patterns for .gitignore.
    ignore: Option<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[allow(dead_code, reason = "as for `PartFields`")]
enum TextOrNumber {
    Text(String),
    Number(f64),
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(transparent)]
pub struct Fields(pub serde_json::Map<String, Tree>);

/// A stack's row may add fields of its own, to fill blanks with.
impl JsonSchema for Fields {
    fn schema_name() -> Cow<'static, str> {
        "StackFields".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = PartFields::json_schema(generator);
        schema.remove("additionalProperties");
        schema
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Override(#[schemars(with = "PartFields")] pub Fields);

impl Fields {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_str()
    }

    pub fn texts(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.get(name).and_then(Tree::as_array).into_iter().flatten().filter_map(Tree::as_str)
    }

    pub fn is_on(&self, flag: &str) -> bool {
        self.0.get(flag) == Some(&Tree::Bool(true))
    }

    pub fn set(&mut self, name: &str, value: impl Into<Tree>) {
        self.0.insert(name.to_owned(), value.into());
    }

    /// A null takes a field away, and a field's own blank stands for what it was, as in `test: "{test} -q"`.
    pub fn lay(&mut self, later: &Self) {
        for (command, doubt) in [("start", "start_doubt"), ("serve", "serve_doubt")] {
            if later.0.contains_key(command) {
                self.0.shift_remove(doubt);
            }
        }
        for (name, value) in &later.0 {
            match normal(name, value) {
                Tree::Null => drop(self.0.shift_remove(name)),
                Tree::String(text) => {
                    let earlier = self.text(name).unwrap_or_default();
                    self.set(name, text.replace(&format!("{{{name}}}"), earlier));
                }
                other => self.set(name, other),
            }
        }
    }

    pub fn fill_blanks(&mut self) -> Result<()> {
        for _ in 0..MAX_NESTING {
            let (known, mut room) = (self.0.clone(), MAX_FILLED_BYTES);
            let mut fill = |text: &mut String| {
                let added = blanks::names(text).filter_map(|name| known.get(name)?.as_str()).map(str::len);
                room = room.saturating_sub(added.sum());
                if room > 0 {
                    *text = blanks::fill(text, &|name| known.get(name).and_then(blanks::text_of));
                }
            };
            self.0.values_mut().for_each(|value| blanks::each_text(value, &mut fill));
            if room == 0 {
                let limit = MAX_FILLED_BYTES >> 10;
                return Err(invalid(format!("a part's blanks fill to more than the limit of {limit} KiB"))
                    .with_help(
                        "in `stack_table` or `stack_overrides`, look for fields that name each other",
                    ));
            }
            if self.0 == known {
                break;
            }
        }
        Ok(())
    }

    /// `is_blank` tells the names that some text uses as a blank, which any field may have.
    pub fn mistakes(&self, is_blank: &dyn Fn(&str) -> bool) -> Vec<Mistake> {
        let schema = config::schema_of::<PartFields>();
        let checked =
            self.0.iter().filter(|(name, _)| schema["properties"].get(name).is_some() || !is_blank(name));
        let tree = Tree::Object(checked.map(|(name, value)| (name.clone(), normal(name, value))).collect());
        config::typed::<PartFields>(&tree).err().unwrap_or_default()
    }
}

/// A port may be written as text, and a command turned off with `false`.
fn normal(name: &str, value: &Tree) -> Tree {
    match value {
        Tree::String(text) if name == "port" => {
            text.parse::<u16>().map_or_else(|_| value.clone(), Tree::from)
        }
        Tree::Bool(false) if !FLAGS.contains(&name) => Tree::Null,
        _ => value.clone(),
    }
}
