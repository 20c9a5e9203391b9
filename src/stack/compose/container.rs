//! What a service's container would do: the Dockerfile that builds it, its command, and its health check.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::node::Node;
use super::spelling::{is_inside, locate};
use crate::document::{self, Format};
use crate::error::Result;
use crate::stack::{MARKER, RepoView, TablePattern};
use crate::text;

/// Patterns, by any names, for what does no work. Each must match the whole of what it judges.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct IdleTable {
    /// One command of a shell line, with its program's folder left out.
    commands: BTreeMap<String, Option<TablePattern>>,
    /// Images that start only a shell or a prompt, with their registry left out.
    images: BTreeMap<String, Option<TablePattern>>,
}

/// Why a Dockerfile cannot be built.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unbuildable {
    Missing,
    Placeholder,
    Unparsed(String),
    NoStage(String),
}

impl std::fmt::Display for Unbuildable {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Missing => write!(out, "does not exist"),
            Self::Placeholder => write!(out, "is still a placeholder"),
            Self::Unparsed(cause) => write!(out, "does not parse: {cause}"),
            Self::NoStage(target) => write!(out, "has no stage `{target}`"),
        }
    }
}

/// What is known of an image. What a pulled image holds is not.
#[derive(Debug, Clone, Default)]
pub struct Image {
    /// The pulled image that it starts from.
    base: String,
    entrypoint: Option<String>,
    /// The entry point is a shell line, which takes no arguments.
    ignores_command: bool,
    command: Option<String>,
    has_health_check: bool,
}

#[derive(Deserialize)]
struct Dockerfile {
    stages: Vec<Stage>,
}

#[derive(Deserialize)]
struct Stage {
    name: Option<String>,
    image: String,
    instructions: Vec<Instruction>,
}

#[derive(Deserialize)]
struct Instruction {
    name: String,
    words: Vec<String>,
    form: String,
}

/// The image of each stage, by its name in lower case. The last stage is under the empty name too.
type Stages = std::result::Result<FxHashMap<String, Image>, Unbuildable>;

/// Reads each Dockerfile once.
pub struct Images<'a> {
    view: &'a dyn RepoView,
    dockerfiles: FxHashMap<String, Arc<Stages>>,
}

impl<'a> Images<'a> {
    pub fn new(view: &'a dyn RepoView) -> Self {
        Self { view, dockerfiles: FxHashMap::default() }
    }

    pub fn of(&mut self, service: &Node) -> Result<std::result::Result<Image, Unbuildable>> {
        let stages = match (service.str_at("build.dockerfile_inline"), dockerfile_of(service)) {
            (Some(inline), _) => Arc::new(stages(inline)),
            (None, Some(path)) => match self.dockerfiles.get(&path) {
                Some(known) => known.clone(),
                None => {
                    let read = Arc::new(
                        self.view.read(&path)?.map_or(Err(Unbuildable::Missing), |text| stages(&text)),
                    );
                    self.dockerfiles.entry(path).or_insert(read).clone()
                }
            },
            (None, None) => {
                let pulled = if service.get("build").is_none() { service.str_at("image") } else { None };
                return Ok(Ok(Image { base: pulled.unwrap_or_default().to_owned(), ..Image::default() }));
            }
        };
        let target = service.str_at("build.target").unwrap_or_default();
        Ok(
            match stages
                .as_ref()
                .as_ref()
                .map(|stages| (stages.get(&target.to_lowercase()), stages.is_empty()))
            {
                Ok((Some(image), _)) => Ok(image.clone()),
                Ok((None, is_opaque)) if is_opaque || target.contains('$') => Ok(Image::default()),
                Ok((None, _)) => Err(Unbuildable::NoStage(target.to_owned())),
                Err(cause) => Err(cause.clone()),
            },
        )
    }
}

/// The file of the repository that a service is built from.
pub fn dockerfile_of(service: &Node) -> Option<String> {
    let context = service.str_at("build.context").filter(|context| is_inside(context))?;
    let name = service.str_at("build.dockerfile").filter(|name| !name.is_empty()).unwrap_or("Dockerfile");
    let path = locate(name, context);
    (service.at("build.dockerfile_inline").is_none() && is_inside(&path)).then_some(path)
}

fn stages(source: &str) -> Stages {
    if source.contains(MARKER) {
        return Err(Unbuildable::Placeholder);
    }
    let tree = match document::parse(Format::Dockerfile, source) {
        Ok(mut trees) => trees.pop().unwrap_or_default(),
        // Such a line can choose another language.
        Err(_) if source.lines().next().is_some_and(|first| first.contains("syntax")) => {
            return Ok(FxHashMap::default());
        }
        Err(error) => return Err(Unbuildable::Unparsed(error.message)),
    };
    let dockerfile =
        Dockerfile::deserialize(tree).map_err(|error| Unbuildable::Unparsed(error.to_string()))?;
    let mut images = FxHashMap::<String, Image>::default();
    for stage in dockerfile.stages {
        let inherited = images.get(&stage.image.to_lowercase()).cloned();
        let image = inherited
            .unwrap_or_else(|| Image { base: stage.image, ..Image::default() })
            .after(&stage.instructions);
        images.extend(stage.name.map(|name| (name.to_lowercase(), image.clone())));
        images.insert(String::new(), image);
    }
    Ok(images)
}

impl Image {
    fn after(mut self, instructions: &[Instruction]) -> Self {
        // An entry point clears the command of the image below, but not one of its own stage.
        if instructions.iter().any(|instruction| instruction.name == "ENTRYPOINT") {
            self.command = None;
        }
        for Instruction { name, words, form } in instructions {
            let line = words.join(" ");
            match name.as_str() {
                "CMD" => self.command = Some(line),
                "ENTRYPOINT" => (self.entrypoint, self.ignores_command) = (Some(line), form == "shell"),
                "HEALTHCHECK" => self.has_health_check = !line.eq_ignore_ascii_case("none"),
                _ => {}
            }
        }
        self
    }

    pub fn has_health_check(&self, service: &Node) -> bool {
        let test = service.at("healthcheck.test").and_then(|test| test.one_or_many().first()?.as_str());
        !service.says("healthcheck.disable", "true")
            && test.map_or(self.has_health_check, |word| word != "NONE")
    }

    /// `None` if the base image decides.
    fn command_line(&self, service: &Node) -> Option<String> {
        let written = |key: &str| {
            let node = service.get(key).filter(|node| !node.is_null())?;
            let words = || node.items().iter().filter_map(Node::scalar).collect::<Vec<_>>().join(" ");
            Some(node.scalar().map_or_else(words, Into::into))
        };
        let (entrypoint, command) = match written("entrypoint") {
            Some(own) => (Some(own), written("command")),
            None if self.ignores_command => (self.entrypoint.clone(), None),
            None => (self.entrypoint.clone(), written("command").or_else(|| self.command.clone())),
        };
        match (entrypoint, command) {
            (Some(entrypoint), command) => Some(format!("{entrypoint} {}", command.unwrap_or_default())),
            // An empty command leaves the base image's entry point to run.
            (None, command) => command.filter(|line| !line.trim().is_empty()),
        }
    }
}

impl IdleTable {
    /// Why the container would do no work, if it would do none. A command is never quoted: it may hold a secret.
    pub fn idleness(&self, image: &Image, service: &Node) -> Option<String> {
        let Some(line) = image.command_line(service) else {
            let is_bare =
                self.images.values().flatten().any(|bare| bare.is_all_of(text::base_name(&image.base)));
            return is_bare
                .then(|| format!("it has no command, and {} starts no program of its own", image.base));
        };
        let mut commands =
            line.split([';', '&', '|', '\n']).map(bare_command).filter(|command| !command.is_empty());
        commands
            .all(|command| self.commands.values().flatten().any(|idle| idle.is_all_of(&command)))
            .then(|| "its command does no work".to_owned())
    }
}

/// One command of a shell line, without quotes, the words that only lead up to it, and its program's folder.
fn bare_command(command: &str) -> String {
    let unquoted = command.replace(['"', '\'', '(', ')'], " ");
    let words: Vec<&str> = unquoted.split_whitespace().collect();
    let mut rest = &words[..];
    loop {
        rest = match rest {
            [shell, flag, rest @ ..]
                if shell.ends_with("sh") && flag.starts_with('-') && flag.ends_with('c') =>
            {
                rest
            }
            ["exec" | "while" | "do" | "done", rest @ ..] => rest,
            [program, arguments @ ..] => return [&[text::base_name(program)], arguments].concat().join(" "),
            [] => return String::new(),
        };
    }
}
