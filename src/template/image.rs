//! References to container images, read as Docker reads them.

use std::collections::HashMap;
use std::sync::LazyLock;

use minijinja::{Environment, Value, context};
use regex::{Captures, Regex};

use super::version::Version;

const HUB: &str = "docker.io";
const MAX_NAME_BYTES: usize = 255;

pub(super) fn register(environment: &mut Environment<'static>) {
    environment.add_filter("image", |value: &Value| Value::from(value.as_str().and_then(image)));
    environment.add_filter("with_args", with_args);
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

/// A `FROM` line's image, with the defaults of the `ARG`s before the Dockerfile's first stage.
fn with_args(written: &str, dockerfile: &Value) -> Result<String, minijinja::Error> {
    let mut defaults = HashMap::new();
    for instruction in dockerfile.get_attr("instructions")?.try_iter()? {
        match instruction.get_attr("name")?.as_str() {
            Some("ARG") => {}
            Some("FROM") => break,
            _ => continue,
        }
        for word in instruction.get_attr("words")?.try_iter()? {
            if let Some((name, default)) = word.as_str().and_then(|word| word.split_once('=')) {
                defaults.insert(name.to_owned(), expanded(default.trim_matches(['"', '\'']), &defaults));
            }
        }
    }
    Ok(expanded(written, &defaults))
}

/// A variable with no value stays as written, and so does a text too long for a reference, lest values multiply.
fn expanded(written: &str, values: &HashMap<String, String>) -> String {
    const MAX_BYTES: usize = 1024;
    static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\$([A-Za-z0-9_]+)|\$\{([A-Za-z0-9_]+)(?::-([^}]*))?\}").expect("a valid pattern")
    });
    let value = |found: &Captures| {
        let set =
            found.get(1).or(found.get(2)).and_then(|name| values.get(name.as_str())).map(String::as_str);
        let fallback = found.get(3).map(|fallback| fallback.as_str());
        set.filter(|set| !set.is_empty()).or(fallback).or(set).unwrap_or(&found[0]).to_owned()
    };
    let filled = (written.len() <= MAX_BYTES).then(|| VARIABLE.replace_all(written, value));
    filled.filter(|filled| filled.len() <= MAX_BYTES).map_or_else(|| written.to_owned(), Into::into)
}
