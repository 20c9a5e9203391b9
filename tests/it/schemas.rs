//! `schemas/` must equal what the types generate. `UPDATE=1 cargo test schemas` rewrites the files.

use std::path::{Path, PathBuf};

use overseer::internals::document::{self, Format};
use serde_json::json;

use crate::support::Sandbox;

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn validator(name: &str) -> jsonschema::Validator {
    jsonschema::validator_for(&Sandbox::new().run(&["schema", name]).json()).unwrap()
}

#[apply(test!)]
fn schemas_match_the_types() {
    for name in ["sentinel", "rules"] {
        let generated = Sandbox::new().run(&["schema", name]).expect(0).stdout;
        crate::support::expect_current(&format!("schemas/{name}.schema.json"), &generated, "schemas");
    }
}

#[apply(test!)]
fn every_built_in_file_is_valid() {
    let mut mistakes = Vec::new();
    for (folder, schema) in [("config", "sentinel"), ("rules", "rules")] {
        let validator = validator(schema);
        for entry in std::fs::read_dir(in_project(folder)).unwrap() {
            let path = entry.unwrap().path();
            let trees = document::parse(Format::Yaml, &std::fs::read_to_string(&path).unwrap()).unwrap();
            let errors = validator.iter_errors(&trees[0]);
            mistakes
                .extend(errors.map(|error| {
                    format!("{}#{}: {}", path.display(), error.instance_path(), error.masked())
                }));
        }
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

#[apply(test!)]
fn the_schema_and_the_loader_agree_on_partial_layers() {
    let validator = validator("sentinel");
    for (layer, is_valid) in [
        (json!({"x-anchors": [1], "project_defaults": {"repo_root_base": "~/src"}}), true),
        (json!({"packs": null, "formats": {"*.toml": null, "*.conf": "ini"}}), true),
        (json!({"pakcs": []}), false),
        (json!({"formats": {"*.conf": "conf"}}), false),
        (json!({"rules": [{"files": "a", "exists": true}]}), false),
        (json!({"waivers": [{"rule": "a"}]}), false),
    ] {
        assert_eq!(validator.is_valid(&layer), is_valid, "{layer}");
        Sandbox::new().config(&layer.to_string()).run(&["rules", "list"]).expect(if is_valid {
            0
        } else {
            2
        });
    }
}
