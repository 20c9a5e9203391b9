//! What a Dockerfile's stages leave in the image that the last one builds.

use std::collections::{HashMap, HashSet};

use minijinja::{Error, Value, context};
use serde::Deserialize;

use super::memo::{LastSubject, remembered};
use super::set_of;
use crate::template::failure;
use crate::template::filters::resolve;
use crate::text;

thread_local! {
    static IMAGES: LastSubject<Value> = LastSubject::default();
}

#[derive(Deserialize)]
struct Dockerfile {
    instructions: Vec<Instruction>,
}

#[derive(Deserialize)]
struct Instruction {
    name: String,
    flags: HashMap<String, String>,
    words: Vec<String>,
    stage: Option<usize>,
}

#[derive(Default)]
struct BuildStage {
    parent: Option<usize>,
    /// The image at the start of its line of parents.
    base: String,
    workdir: String,
    user: Option<String>,
    /// The final image is built on it, and so has its environment.
    is_inherited: bool,
    /// The folders that reach the final image whole. The root is empty.
    kept: HashSet<String>,
}

/// A `COPY` or `ADD`, with its paths from the root of the file system.
struct Transfer {
    from: Option<usize>,
    sources: Vec<String>,
    destination: String,
}

#[derive(Default)]
struct Build {
    stages: Vec<BuildStage>,
    stage_names: HashMap<String, usize>,
    variables: HashMap<String, String>,
    /// By the position of the instruction.
    transfers: HashMap<usize, Transfer>,
}

/// Its `base` image, its `user` if one is set, and as `instructions` the positions of the `ENV`, `COPY`
/// and `ADD` instructions whose whole effect it has.
pub(super) fn final_image(document: &Value) -> Result<Value, Error> {
    remembered(&IMAGES, document, &Value::UNDEFINED, || {
        let Dockerfile { instructions } =
            Dockerfile::deserialize(document).map_err(|_| failure("`final_image` needs a Dockerfile"))?;
        let mut build = Build::default();
        instructions
            .iter()
            .enumerate()
            .for_each(|(position, instruction)| build.apply(position, instruction));
        let Some(last) = build.stages.last_mut() else { return Ok(Value::from(())) };
        last.is_inherited = true;
        last.kept.insert(String::new());
        let (base, user) = (last.base.clone(), last.user.clone());
        let backwards = instructions.iter().enumerate().rev();
        let kept = backwards.filter(|(position, instruction)| build.keeps(*position, instruction));
        Ok(context! {base, user, instructions => set_of(kept.map(|(position, _)| position))})
    })
}

impl Build {
    fn apply(&mut self, position: usize, instruction: &Instruction) {
        let first = self.expanded(instruction.words.first().map_or("", String::as_str));
        match (instruction.name.as_str(), self.stages.last_mut()) {
            ("FROM", _) => self.start_stage(first, instruction.words.get(2)),
            ("ARG" | "ENV", _) => self.assign(instruction),
            ("USER", Some(stage)) => stage.user = Some(first),
            ("WORKDIR", Some(stage)) => stage.workdir = resolve(first, Some(stage.workdir.clone())),
            ("COPY" | "ADD", Some(_)) => {
                self.transfers.extend(self.transfer(instruction).map(|it| (position, it)))
            }
            _ => {}
        }
    }

    fn start_stage(&mut self, image: String, name: Option<&String>) {
        let parent = self.stage_names.get(&image.to_lowercase()).copied();
        let stage = match parent.map(|parent| &self.stages[parent]) {
            Some(BuildStage { base, workdir, user, .. }) => {
                let (base, workdir, user) = (base.clone(), workdir.clone(), user.clone());
                BuildStage { parent, base, workdir, user, ..BuildStage::default() }
            }
            None => BuildStage { base: image, ..BuildStage::default() },
        };
        self.stage_names.extend(name.map(|name| (name.to_lowercase(), self.stages.len())));
        self.stages.push(stage);
    }

    fn assign(&mut self, instruction: &Instruction) {
        let pairs: Vec<(&str, &str)> = match &instruction.words[..] {
            [name, value] if instruction.name == "ENV" && !name.contains('=') => vec![(name, value)],
            words => words.iter().filter_map(|word| word.split_once('=')).collect(),
        };
        for (name, value) in pairs {
            self.variables.insert(name.to_owned(), self.expanded(value));
        }
    }

    /// Only a leading variable is replaced, so values cannot multiply. An unknown one stays as written.
    fn expanded(&self, word: &str) -> String {
        let Some(reference) = word.strip_prefix('$') else { return word.to_owned() };
        let is_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
        let (inner, rest) =
            reference.strip_prefix('{').and_then(|open| open.split_once('}')).unwrap_or_else(|| {
                reference.split_at(reference.find(|character| !is_name(character)).unwrap_or(reference.len()))
            });
        let (name, default) = inner.split_once(":-").map_or((inner, None), |(name, or)| (name, Some(or)));
        let value = self.variables.get(name).map(String::as_str).or(default);
        value.map_or_else(|| word.to_owned(), |value| format!("{value}{rest}"))
    }

    fn transfer(&self, instruction: &Instruction) -> Option<Transfer> {
        let (destination, sources) = instruction.words.split_last()?;
        let stage_named = |name: &String| {
            let numbered = name.parse().ok().filter(|&number: &usize| number < self.stages.len());
            self.stage_names.get(&name.to_lowercase()).copied().or(numbered)
        };
        let folder = |source: &String| resolve(self.expanded(source.trim_end_matches('*')), None);
        Some(Transfer {
            from: instruction.flags.get("from").and_then(stage_named),
            sources: sources.iter().map(folder).collect(),
            destination: resolve(self.expanded(destination), Some(self.stages.last()?.workdir.clone())),
        })
    }

    /// Call it for each instruction from the last to the first: what is kept decides what earlier stages keep.
    fn keeps(&mut self, position: usize, instruction: &Instruction) -> bool {
        let Some(stage) = instruction.stage.and_then(|stage| self.stages.get_mut(stage)) else {
            return false;
        };
        if let Some(Transfer { from, sources, destination }) = self.transfers.remove(&position) {
            let is_kept = text::ancestors(&destination).chain([""]).any(|folder| stage.kept.contains(folder));
            if let Some(from) = from
                && is_kept
            {
                self.stages[from].kept.extend(sources);
            }
            return is_kept;
        }
        if let Some(parent) = stage.parent
            && instruction.name == "FROM"
        {
            let (is_inherited, mut kept) = (stage.is_inherited, std::mem::take(&mut stage.kept));
            let parent = &mut self.stages[parent];
            parent.is_inherited |= is_inherited;
            // Moving the smaller set keeps a long line of stages from being quadratic.
            if kept.len() > parent.kept.len() {
                std::mem::swap(&mut kept, &mut parent.kept);
            }
            parent.kept.extend(kept);
            return false;
        }
        instruction.name == "ENV" && stage.is_inherited
    }
}
