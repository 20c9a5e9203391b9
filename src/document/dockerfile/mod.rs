//! Dockerfiles, as a list of instructions and the stages that they form.

mod lines;

use rustc_hash::FxHashSet;
use serde_json::{Map, json};

use super::builder::StoreBuilder;
use super::outline::Outline;
use super::store::NodeId;
use super::{SyntaxError, Tree};
use crate::text;

const INSTRUCTIONS: &str = "ADD ARG CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL MAINTAINER ONBUILD \
    RUN SHELL STOPSIGNAL USER VOLUME WORKDIR";

/// What a `FROM` says.
struct Base {
    image: String,
    name: Option<String>,
}

pub fn read(text: &str, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
    let mut instructions = Vec::new();
    let mut stages: Vec<(Base, Vec<NodeId>)> = Vec::new();
    for statement in lines::statements(text)? {
        let refuse = |message: &str| SyntaxError::new(statement.range.start, message);
        let (name, arguments) = first_word(&statement.line);
        let (name, (flags, value)) = (name.to_uppercase(), flags(arguments));
        if !INSTRUCTIONS.split(' ').any(|known| known == name) {
            return Err(refuse(&format!("unknown instruction `{}`", text::shorten(&name, 40))));
        } else if name == "FROM" {
            stages.push((
                Base::of(value).ok_or_else(|| refuse("expected `FROM image [AS name]`"))?,
                Vec::new(),
            ));
        } else if stages.is_empty() && name != "ARG" {
            return Err(refuse("only ARG may come before the first FROM"));
        }
        let exec = serde_json::from_str::<Vec<String>>(value).ok();
        let form = if exec.is_some() { "exec" } else { "shell" };
        let words = exec.or_else(|| shlex::split(value));
        let record = json!({
            "name": name,
            "flags": flags,
            "value": format!("{value}{}", statement.documents),
            "words": words.unwrap_or_else(|| value.split_whitespace().map(str::to_owned).collect()),
            "form": form,
            "stage": stages.len().checked_sub(1),
        });
        builder.refuse_density(text, statement.range.start)?;
        let node = builder.value(statement.range, record);
        if let Some((_, members)) = stages.last_mut() {
            members.push(node);
        }
        instructions.push(node);
    }
    if stages.is_empty() {
        return Err(SyntaxError::new(0, "there is no FROM instruction"));
    }
    let mut names = FxHashSet::default();
    let stages: Vec<NodeId> =
        stages.into_iter().map(|(base, members)| stage(&base, &members, &mut names, builder)).collect();
    let fields = [
        ("syntax", builder.value(0..0, lines::directive(text, "syntax"))),
        ("instructions", builder.list(0..0, &instructions)),
        ("stages", builder.list(0..0, &stages)),
    ];
    Ok(builder.record(0..text.len(), fields))
}

impl Base {
    fn of(value: &str) -> Option<Self> {
        let (image, name) = match value.split_whitespace().collect::<Vec<_>>()[..] {
            [image] => (image, None),
            [image, word, name] if word.eq_ignore_ascii_case("as") => (image, Some(name.to_owned())),
            _ => return None,
        };
        Some(Self { image: image.trim_matches('"').to_owned(), name })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// The leading `--flag=value` words, and the rest.
fn flags(mut arguments: &str) -> (Map<String, Tree>, &str) {
    let mut flags = Map::new();
    while let Some(flag) = arguments.strip_prefix("--") {
        let (flag, rest) = first_word(flag);
        let (flag, setting) = flag.split_once('=').unwrap_or((flag, "true"));
        match flags.get_mut(flag) {
            Some(Tree::String(earlier)) => earlier.extend([" ", setting]),
            _ => drop(flags.insert(flag.to_owned(), setting.into())),
        }
        arguments = rest;
    }
    (flags, arguments)
}

fn stage(
    base: &Base,
    members: &[NodeId],
    earlier: &mut FxHashSet<String>,
    builder: &mut StoreBuilder,
) -> NodeId {
    let range = members.first().map(|&first| builder.range(first)).unwrap_or_default();
    let image = base.image.as_str();
    let (named, digest) =
        image.split_once('@').map_or((image, None), |(named, digest)| (named, Some(digest)));
    // A colon before a slash gives a registry's port, and one inside `${...}` a default.
    let is_tag = |(before, tag): &(&str, &str)| {
        !tag.contains('/') && before.matches('{').count() == before.matches('}').count()
    };
    let colon = named.rfind('/').map_or(0, |slash| slash + 1);
    let tagged =
        named[colon..].find(':').map(|at| (&named[..colon + at], &named[colon + at + 1..])).filter(is_tag);
    let name = base.name.as_deref();
    let fields = [
        ("name", json!(name)),
        ("image", json!(image)),
        ("repository", json!(tagged.map_or(named, |(repository, _)| repository))),
        ("tag", json!(tagged.map(|(_, tag)| tag))),
        ("digest", json!(digest)),
        ("from_stage", json!(earlier.contains(&image.to_lowercase()))),
    ];
    earlier.extend(name.map(str::to_lowercase));
    let fields = fields.map(|(field, value)| (field, Outline::leaf(range.clone(), value)));
    let instructions = Outline::stored(range.clone(), builder.list(range.clone(), members));
    builder.add(Outline::record(range, fields.into_iter().chain([("instructions", instructions)])))
}
