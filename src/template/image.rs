//! References to container images, read as Docker reads them.

use std::sync::LazyLock;

use minijinja::{Environment, Value, context};
use regex::Regex;

use super::version::Version;

const HUB: &str = "docker.io";
const MAX_NAME_BYTES: usize = 255;

pub(super) fn register(environment: &mut Environment<'static>) {
    environment.add_filter("image", |value: &Value| Value::from(value.as_str().and_then(image)));
}

/// The grammar of the OCI distribution specification, whose names and tags are ASCII.
static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    let host = r"(?:[a-zA-Z0-9](?:[a-zA-Z0-9.-]*[a-zA-Z0-9])?|\[[0-9a-fA-F:]+\])(?::[0-9]+)?";
    let step = "[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*";
    let tag = "[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}";
    let digest = "sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128}";
    Regex::new(&format!("^((?:{host}/)?{step}(?:/{step})*)(?::({tag}))?(?:@({digest}))?$"))
        .expect("a valid pattern")
});

/// `None` for what is no reference, such as one that still holds a variable.
fn image(written: &str) -> Option<Value> {
    let parts = REFERENCE.captures(written.trim())?;
    let [name, tag, digest] = [1, 2, 3].map(|group| parts.get(group).map(|part| part.as_str()));
    let name = name.filter(|name| name.len() <= MAX_NAME_BYTES)?;
    let is_host = |first: &str| {
        first == "localhost" || first.contains(|c: char| matches!(c, '.' | ':') || c.is_ascii_uppercase())
    };
    let (registry, path) = name.split_once('/').filter(|(first, _)| is_host(first)).unwrap_or((HUB, name));
    let registry = registry.to_ascii_lowercase();
    let registry = if registry == "index.docker.io" { HUB } else { &registry };
    let repository =
        if registry == HUB && !path.contains('/') { format!("library/{path}") } else { path.to_owned() };
    let (version, variant) = tag.and_then(numbered).unzip();
    Some(context! {
        name => format!("{registry}/{repository}"),
        registry,
        repository,
        tag,
        digest,
        version => version.map(Value::from_object),
        variant => variant.filter(|variant| !variant.is_empty()),
        is_latest => digest.is_none() && tag.is_none_or(|tag| tag == "latest"),
    })
}

/// The version and the variant of a tag such as `20.11-alpine`, where the second marks no pre-release.
fn numbered(tag: &str) -> Option<(Version, &str)> {
    let (number, variant) = tag.split_once(['-', '_']).unwrap_or((tag, ""));
    let digits = number.trim_start_matches('v');
    // A commit's hash may start with digits too.
    let is_version = digits.starts_with(|c: char| c.is_ascii_digit())
        && (digits.contains('.') || digits.bytes().all(|byte| byte.is_ascii_digit()));
    Some((Version::of(&number.into()).ok().filter(|_| is_version)?, variant))
}
