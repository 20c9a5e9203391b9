//! Which template makes a missing file, by the `generators` setting.

use crate::config;
use crate::config::settings::Generator;
use crate::engine::Run;
use crate::error::{Code, Error, Result};
use crate::pattern::Globs;
use crate::repo::{Contents, RepoPath};
use crate::template::{Expression, Value, context};

/// It only holds a file's place until the real one is written.
pub const STUB_TEMPLATE: &str = "stack/stub";

/// What a missing file would hold. The template sees `path` and whatever `extra` maps.
pub fn generate(run: &Run, path: &RepoPath, extra: Value) -> Result<Option<Contents>> {
    if run.repo().check_changeable(path).is_err() {
        return Ok(None);
    }
    let extra = with_path(path, extra);
    let Some((template, executable)) = generator(run, path, &extra)? else { return Ok(None) };
    Ok(Some(Contents { bytes: run.render(template, extra)?.into_bytes(), executable }))
}

/// The template of the last entry that matches, and whether its file is executable.
pub(super) fn generator<'a>(run: &'a Run, path: &RepoPath, extra: &Value) -> Result<Option<(&'a str, bool)>> {
    let config = &run.graph().config;
    for (glob, generator) in config.settings.generators.iter().rev() {
        let mistake = |cause: String| {
            Error::from_problems(
                Code::INVALID_CONFIG,
                vec![config.problem(&config::pointer("/generators", glob), cause)],
            )
        };
        if !Globs::new([glob]).map_err(mistake)?.matches(path.as_str()) {
            continue;
        }
        let (template, when, executable) = match generator {
            Generator::Template(template) => (template, None, false),
            Generator::Detailed(detailed) => {
                (&detailed.template, detailed.when.as_ref(), detailed.executable)
            }
        };
        let applies = when
            .map(|when| run.eval(&Expression::new(when), extra.clone()))
            .transpose()
            .map_err(|error| mistake(error.to_string()))?;
        if applies.is_none_or(|applies| applies.is_true()) {
            return Ok(Some((template, executable)));
        }
    }
    Ok(None)
}

pub(super) fn with_path(path: &RepoPath, extra: Value) -> Value {
    minijinja::value::merge_maps([context! {path => path.as_str()}, extra])
}
