//! Stack detection, the foundation's rules, and what is generated.

mod criteria;
mod merging;
mod oracles;
mod projects;
mod text;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::support::Sandbox;

const CONVENTIONS: &str = "
conventions: {service_prefix: quay, containers_network: ingress, default_time_zone: Europe/Oslo}
environments: [{id: live, base_path: /opt, default_domain_suffix: .quay.test}]
coding_standards: {docs_style: {headings: atx, line_width: 72}}
facts: {overseer_install: {data: cargo install --locked --path vendor/overseer}}
";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Project {
    name: String,
    #[serde(default)]
    runs: bool,
    files: BTreeMap<String, String>,
    found: Value,
    /// What the one marker in its Dockerfile says. Otherwise no generated file holds any.
    marker: Option<String>,
}

impl Project {
    fn all() -> Vec<Self> {
        serde_yaml::from_str(include_str!("../../cases/stacks/projects.yml")).unwrap()
    }

    /// The project with its first phase scaffolded, and a workflow for each provider.
    fn scaffolded(&self) -> Sandbox {
        let sandbox = Sandbox::new();
        for (path, text) in &self.files {
            sandbox.write(path, text);
        }
        let script =
            "overseer plan --summary Boats && overseer run && overseer generate-ci --provider gitlab-ci";
        sandbox.config(CONVENTIONS).sh(script).expect(0);
        sandbox
    }
}

fn eval(sandbox: &Sandbox, expression: &str) -> Value {
    sandbox.run(&["rules", "eval", expression]).expect(0).json()
}
