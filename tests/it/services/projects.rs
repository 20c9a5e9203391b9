//! Projects that Compose accepts or refuses, and that overseer must judge alike.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::sandbox_with;
use crate::support::expect::{findings, mentions};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    name: String,
    files: BTreeMap<String, String>,
    /// Each finding's place. There are none if Compose accepts the project.
    #[serde(default)]
    at: Vec<String>,
    #[serde(default)]
    says: Vec<String>,
}

table!("services/validity", is_judged_as_stated);

fn is_judged_as_stated(sample: Sample) {
    let arguments = ["check", "--only", "compose/parses,compose/loads,compose/runnable", "--format", "json"];
    let ran = sandbox_with(&sample.files).run(&arguments).expect(i32::from(!sample.at.is_empty()));
    let mut places: Vec<String> =
        findings(&ran.json()).iter().filter_map(|it| Some(it.split_once(' ')?.1.to_owned())).collect();
    places.sort();
    assert_eq!(places, sample.at, "{}: {}", sample.name, ran.stdout);
    mentions(&ran.stdout, &sample.says, &[]).unwrap();
}

/// Needs docker-compose.
#[apply(test_needing!)]
fn compose_agrees_on_which_are_valid() {
    let samples: Vec<Sample> =
        serde_yaml::from_str(include_str!("../../cases/services/validity.yml")).unwrap();
    let disagrees = |sample: &&Sample| {
        let ran = sandbox_with(&sample.files)
            .sh("docker-compose version >&2; docker-compose config --quiet && echo valid || true");
        ran.expect(0).stdout.contains("valid") != sample.at.is_empty()
    };
    assert_eq!(
        samples.iter().filter(disagrees).map(|sample| &sample.name).collect::<Vec<_>>(),
        Vec::<&String>::new()
    );
}
