//! What is detected in a project of each stack, and that its scaffolding passes overseer's own rules.

use serde_json::json;

use super::{Project, eval};
use crate::support::expect::subset;

const FOUND: &str = "{'kind': facts.kind, 'port': facts.port, 'parts': facts.parts,
    'backing': facts.backing_services | map(attribute='name') | list,
    'required': facts.required_variables | rejectattr('path', 'endingwith', 'compose.yml') | map(attribute='name') | list}";

table!("stacks/projects", is_detected_and_scaffolded);

fn is_detected_and_scaffolded(project: Project) {
    let (sandbox, name) = (project.scaffolded(), &project.name);
    subset(&project.found, &eval(&sandbox, FOUND), name).unwrap();
    assert_eq!(sandbox.path("docker-compose.yml").exists(), project.found["kind"] == "service", "{name}");

    let again = sandbox.run(&["run", "--format=json"]).json();
    assert_eq!(again["changed_files"], json!([]), "{name}");
    let open = again["pending_tasks"].as_array().unwrap();
    match &project.marker {
        Some(marker) => {
            assert!(sandbox.read("Dockerfile").contains(&format!("TODO(overseer): {marker}")), "{name}")
        }
        None => assert!(open.iter().all(|item| item == "The project builds"), "{name}: {}", again["missing"]),
    }

    let generated = eval(&sandbox, "load('.overseer/generated.json').files");
    let report = sandbox.run(&["check", "--format=json"]).json();
    let is_generated = |path: &str| generated.get(path).is_some();
    let mut findings = report["findings"].as_array().unwrap().iter();
    assert_eq!(findings.find(|finding| finding["path"].as_str().is_some_and(is_generated)), None, "{name}");
}
