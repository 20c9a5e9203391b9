//! Dockerfiles, as a list of instructions and the stages that they form.

use std::ops::Range;

use parse_dockerfile::{FromInstruction, Instruction};
use rustc_hash::FxHashSet;
use serde_json::{Map, json};

use super::node::Node;
use super::{SyntaxError, Tree, range_in};

pub fn outline(text: &str) -> Result<Node, SyntaxError> {
    let parsed = parse_dockerfile::parse(text)
        .map_err(|error| SyntaxError::at_position(text, error.line(), error.column(), &error.to_string()))?;
    let directives = &parsed.parser_directives;
    let escape = directives.escape.as_ref().map_or('\\', |escape| escape.value.value);
    let keywords: Vec<_> =
        parsed.instructions.iter().filter_map(|found| Some((found, keyword(found)?))).collect();

    let mut instructions = Vec::new();
    let mut stages: Vec<(&FromInstruction<'_>, Vec<Node>)> = Vec::new();
    for (index, (found, keyword)) in keywords.iter().enumerate() {
        if let Instruction::From(from) = found {
            stages.push((from, Vec::new()));
        }
        let end = keywords.get(index + 1).map_or(text.len(), |(_, next)| next.start);
        let written = without_trailing_comments(&text[keyword.start..end]);
        let record = instruction(&join_lines(written, escape), stages.len().checked_sub(1));
        let node = Node::leaf(range_in(text, written), record);
        if let Some((_, members)) = stages.last_mut() {
            members.push(node.clone());
        }
        instructions.push(node);
    }

    let mut names = FxHashSet::default();
    let stages = stages.into_iter().map(|(from, members)| stage(from, members, &mut names)).collect();
    let syntax = directives.syntax.as_ref().map(|syntax| syntax.value.value);
    let fields = [
        ("syntax", Node::leaf(0..0, syntax)),
        ("instructions", Node::list(0..0, instructions)),
        ("stages", Node::list(0..0, stages)),
    ];
    Ok(Node::record(0..text.len(), fields))
}

fn keyword(instruction: &Instruction<'_>) -> Option<Range<usize>> {
    let keyword = match instruction {
        Instruction::Add(it) => &it.add,
        Instruction::Arg(it) => &it.arg,
        Instruction::Cmd(it) => &it.cmd,
        Instruction::Copy(it) => &it.copy,
        Instruction::Entrypoint(it) => &it.entrypoint,
        Instruction::Env(it) => &it.env,
        Instruction::Expose(it) => &it.expose,
        Instruction::From(it) => &it.from,
        Instruction::Healthcheck(it) => &it.healthcheck,
        Instruction::Label(it) => &it.label,
        Instruction::Maintainer(it) => &it.maintainer,
        Instruction::Onbuild(it) => &it.onbuild,
        Instruction::Run(it) => &it.run,
        Instruction::Shell(it) => &it.shell,
        Instruction::Stopsignal(it) => &it.stopsignal,
        Instruction::User(it) => &it.user,
        Instruction::Volume(it) => &it.volume,
        Instruction::Workdir(it) => &it.workdir,
        _ => return None,
    };
    Some(keyword.span.clone())
}

fn is_comment_or_blank(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}

fn without_trailing_comments(written: &str) -> &str {
    let last = written.lines().rfind(|line| !is_comment_or_blank(line));
    last.map_or(written, |line| written[..range_in(written, line).end].trim_end())
}

/// Joins continued lines as the builder does. The lines of a here-document stay apart.
fn join_lines(written: &str, escape: char) -> String {
    let mut joined = String::new();
    let mut is_continued = false;
    for line in written.lines() {
        if is_continued && is_comment_or_blank(line) {
            continue;
        }
        let unfinished = line.trim_end().strip_suffix(escape);
        is_continued = unfinished.is_some();
        joined.extend(unfinished.map_or([line, "\n"], |start| [start, ""]));
    }
    joined
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn instruction(line: &str, stage: Option<usize>) -> Tree {
    let (name, mut value) = first_word(line.trim());
    let mut flags = Map::new();
    while let Some(flag) = value.strip_prefix("--") {
        let (flag, rest) = first_word(flag);
        let (flag, setting) = flag.split_once('=').unwrap_or((flag, "true"));
        match flags.get_mut(flag) {
            Some(Tree::String(earlier)) => earlier.extend([" ", setting]),
            _ => drop(flags.insert(flag.to_owned(), setting.into())),
        }
        value = rest;
    }
    let exec = serde_json::from_str::<Vec<String>>(value).ok();
    let form = if exec.is_some() { "exec" } else { "shell" };
    let words = exec.or_else(|| shlex::split(value));
    let words = words.unwrap_or_else(|| value.split_whitespace().map(str::to_owned).collect());
    json!({"name": name.to_uppercase(), "flags": flags, "value": value, "words": words, "form": form, "stage": stage})
}

fn stage(from: &FromInstruction<'_>, members: Vec<Node>, earlier: &mut FxHashSet<String>) -> Node {
    let range = members.first().map(|first| first.span.value.clone()).unwrap_or_default();
    let image = from.image.value.as_ref();
    let (named, digest) =
        image.split_once('@').map_or((image, None), |(named, digest)| (named, Some(digest)));
    // A colon before a slash gives a registry's port, and one inside `${...}` a default.
    let is_tag = |(before, tag): &(&str, &str)| {
        !tag.contains('/') && before.matches('{').count() == before.matches('}').count()
    };
    let colon = named.rfind('/').map_or(0, |slash| slash + 1);
    let tagged =
        named[colon..].find(':').map(|at| (&named[..colon + at], &named[colon + at + 1..])).filter(is_tag);
    let name = from.as_.as_ref().map(|(_, name)| name.value.as_ref());
    let fields = [
        ("name", json!(name)),
        ("image", json!(image)),
        ("repository", json!(tagged.map_or(named, |(repository, _)| repository))),
        ("tag", json!(tagged.map(|(_, tag)| tag))),
        ("digest", json!(digest)),
        ("from_stage", json!(earlier.contains(&image.to_lowercase()))),
    ];
    earlier.extend(name.map(str::to_lowercase));
    let fields = fields.map(|(field, value)| (field, Node::leaf(range.clone(), value)));
    Node::record(range.clone(), fields.into_iter().chain([("instructions", Node::list(range, members))]))
}
