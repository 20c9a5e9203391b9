//! Which manifests belong to which workspace.

use std::collections::HashMap;

use super::fields::Fields;
use super::manifests::Manifest;
use crate::pattern::Globs;

/// The manifests by place, with what each has been found to claim and to belong to.
pub struct Workspaces<'a> {
    manifests: &'a [Manifest],
    by_place: HashMap<(&'a str, &'a str), usize>,
    claims: Vec<Option<Claim>>,
    roots: Vec<Option<usize>>,
}

struct Claim {
    listed: Globs,
    encloses: bool,
    excluded: Globs,
}

impl<'a> Workspaces<'a> {
    pub fn new(manifests: &'a [Manifest]) -> Self {
        let place = |(index, manifest): (usize, &'a Manifest)| ((&*manifest.stack, &*manifest.prefix), index);
        Self {
            manifests,
            by_place: manifests.iter().enumerate().map(place).collect(),
            claims: manifests.iter().map(|_| None).collect(),
            roots: vec![None; manifests.len()],
        }
    }

    /// The manifests of a stack in the folders above a path, the nearest first.
    pub fn above<'b>(&'b self, stack: &'b str, path: &'b str) -> impl Iterator<Item = usize> + 'b {
        let prefixes = path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""]);
        prefixes.filter_map(move |prefix| self.by_place.get(&(stack, prefix)).copied())
    }

    pub fn root_of(&self, index: usize) -> Option<usize> {
        self.roots[index]
    }

    /// Whether a path is the concern of a manifest, or of one that has joined its workspace.
    pub fn owns(&self, index: usize, path: &str) -> bool {
        let nearest = self.above(&self.manifests[index].stack, path).next();
        nearest.is_some_and(|nearest| nearest == index || self.roots[nearest] == Some(index))
    }

    /// Adds a manifest, after all that lie above it. A module of a module belongs to the outermost.
    pub fn add(&mut self, index: usize, fields: &Fields) {
        let (manifest, encloses) = (&self.manifests[index], fields.is_on("encloses"));
        let claims = |&outer: &usize| {
            let Some(claim) = &self.claims[outer] else { return false };
            let dir = manifest.prefix[self.manifests[outer].prefix.len()..].trim_end_matches('/');
            !claim.excluded.matches(dir) && (claim.listed.matches(dir) || claim.encloses && !encloses)
        };
        let claimant = self.above(&manifest.stack, &manifest.path).find(claims);
        self.roots[index] = claimant.map(|outer| self.roots[outer].unwrap_or(outer));
        self.claims[index] = Some(Claim {
            listed: Globs::new(folder_globs(fields, "workspaces")).unwrap_or_default(),
            excluded: Globs::covering(folder_globs(fields, "excluded")).unwrap_or_default(),
            encloses,
        });
    }
}

/// One that overseer cannot read claims nothing, which leaves its folders parts of their own.
fn folder_globs<'a>(fields: &'a Fields, name: &'a str) -> impl Iterator<Item = &'a str> {
    fields.texts(name).map(|glob| glob.trim_end_matches('/')).filter(|glob| Globs::new([glob]).is_ok())
}
