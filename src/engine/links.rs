//! The function `follow_link`. Its answers are not remembered, since few links are written twice.

use std::sync::Weak;

use minijinja::Error;

use super::facts;
use super::shared::Shared;
use crate::packs::LinkResolver;
use crate::repo::RepoPath;
use crate::template::{self, Value, failure};

pub(super) fn follow_link(shared: Weak<Shared>) -> Value {
    Value::from_function(
        move |sites: &Value, page: &str, path: &str, fragment: Option<&str>| -> Result<Value, Error> {
            let shared = shared.upgrade().ok_or_else(|| failure("the run has ended"))?;
            let resolver = (sites.downcast_object_ref::<LinkResolver>())
                .ok_or_else(|| failure("the first argument of `follow_link` must be `facts.sites`"))?;
            let view = facts::view(&shared, None);
            let is_ignored = |path: &str| {
                RepoPath::new(path).map_or(Ok(false), |path| shared.files.repo.is_ignored(&path))
            };
            let destination = resolver.follow(&view, &is_ignored, page, path, fragment.unwrap_or_default());
            Ok(template::from_serde(&destination.map_err(|error| failure(error.to_string()))?))
        },
    )
}
