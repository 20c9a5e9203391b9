//! Whether a repository has Kubernetes manifests, so that others pay nothing for the rules on them.

use crate::error::Result;
use crate::stack::{RepoView, TypedFact};
use crate::text;

pub static HAS_KUBERNETES: TypedFact<bool> = TypedFact::computed("has_kubernetes", &[], has_manifests);

fn has_manifests(view: &dyn RepoView) -> Result<bool> {
    let paths = view.glob(["**/*.{yml,yaml}", "!.github/**", "!**/*-lock.yaml"])?;
    if paths.iter().any(|path| matches!(text::stem(path), "Chart" | "kustomization")) {
        return Ok(true);
    }
    // One that cannot be read is reported by the rules that parse YAML.
    let mut texts = paths.iter().filter_map(|path| view.read(path).ok()?);
    Ok(texts.any(|text| text.contains("apiVersion:") && text.contains("kind:")))
}
