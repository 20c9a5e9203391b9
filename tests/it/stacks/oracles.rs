//! Generated files before the programs that read them. `.ci/steps/30-stacks.sh` installs those.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Project, eval};
use crate::support::Sandbox;

/// Needs docker-compose and actionlint.
#[apply(test_needing!)]
fn generated_files_are_valid() {
    Project::all().par_iter().for_each(|project| {
        let sandbox = project.scaffolded();
        sandbox.sh("git init -q && actionlint").expect(0);
        if project.found["kind"] == "service" {
            let ran = sandbox.sh("docker-compose --env-file .env.example config --quiet").expect(0);
            assert_eq!(ran.stderr, "", "{}", project.name);
        }
    });
}

/// Needs cargo, npm and pytest.
#[apply(test_needing!)]
fn generated_workflows_run() {
    for project in Project::all().iter().filter(|project| project.runs) {
        let sandbox = project.scaffolded();
        let steps =
            "load('.github/workflows/ci.yml').jobs.test.steps | selectattr('name') | map(attribute='run')
            | reject('eq', facts.overseer_install) | join(' && ')";
        let pull_request =
            "git init -q && git add -A && git -c user.name=a -c user.email=a@a.test commit -qm base
            git update-ref refs/remotes/origin/main HEAD && export GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=~/summary.md";
        let script = format!(
            "{pull_request} && {} && overseer check --trust --only tests/pass",
            eval(&sandbox, steps).as_str().unwrap()
        );
        sandbox.sh(&script).expect(0);
    }
}

/// Needs docker-compose.
#[apply(test_needing!)]
fn required_variables_are_those_that_compose_warns_of() {
    let sandbox = Sandbox::new();
    sandbox
        .write("parts/db.yml", "services: {db: {image: 'db:${INCLUDED}1'}}")
        .write("compose.override.yaml", "services: {app: {ports: !reset [], hostname: a$OVERRIDE}}")
        .write(
            "compose.yaml",
            r#"
# ${IN_COMMENT}
include: [parts/db.yml]
x-base: &base {image: "app:${ANCHORED}1"}
services:
  app:
    <<: *base
    environment: [HANDED_ON]
    command: echo $$ESCAPED $${ALSO} $$$AFTER_ESCAPE $BARE ${lower_case} ${COMPOSE_PROJECT_NAME} ${HOME}
    labels: {a: "${EMPTY:-}${DASH-x}${PLUS:+x}", b: "${OUTER:-${INNER}}", c: "${FIRST:-${SECOND:-x}}"}
"#,
        );
    let warnings = sandbox.sh("docker-compose config --quiet").expect(0).stderr;
    let warned: BTreeSet<&str> = warnings.split("\\\"").skip(1).step_by(2).collect();
    let required = eval(&sandbox, "facts.required_variables | map(attribute='name') | list");
    assert_eq!(
        required.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect::<BTreeSet<_>>(),
        warned
    );
    assert_eq!(warned.len(), 7);
}
