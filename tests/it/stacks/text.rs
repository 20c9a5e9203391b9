//! Odd names, odd encodings and odd paths give sound files.

use rayon::prelude::*;
use serde_json::json;

use super::{CONVENTIONS, eval};
use crate::support::{Mcp, Sandbox, project_path};

#[apply(test!)]
fn a_project_name_stays_text() {
    let names = [
        "say \"hi\": {{ 7 * 7 }} # 'x'",
        "$(touch owned) `id` ${HOME} | <b>",
        "two\nlines: [a](b) *c*",
        "船",
        "123",
    ];
    names.par_iter().for_each(|name| {
        let sandbox = Sandbox::new();
        sandbox
            .config(CONVENTIONS)
            .write("package.json", r#"{"scripts": {"start": "a"}, "dependencies": {"koa": "3", "pg": "8"}}"#);
        let mcp = Mcp::start(&sandbox);
        mcp.call("plan_project", json!({"project_name": name, "project_summary": name}));
        mcp.call("run_phase", json!({}));
        let one_line = name.replace('\n', " ");
        let title = eval(&sandbox, "[load('README.md').headings[0].text, load('README.md').links | length]");
        assert_eq!(title, json!([one_line, 2]));
        let services = eval(
            &sandbox,
            "facts.compose_services | selectattr('name', 'matching', '^quay-[a-z0-9-]+$') | list | length",
        );
        assert_eq!(services, 2, "{name}");
        let variables = mcp.call("env_map", json!({}));
        assert_eq!(variables["variables"].as_array().unwrap().len(), 1, "{name}: {variables}");
        sandbox.run(&["check", "--only", "compose,docs-style", "--strict"]).expect(0);
    });
}

#[apply(test!)]
fn files_read_the_same_however_they_were_saved() {
    let files = [
        ("compose.yml", "services:\n  quay-a:\n    image: a:${TAG}\n  b:\n    image: ${IMAGE}\n"),
        (".env.example", "TAG=1\n"),
        ("README.md", "# A\n\n## Quickstart\n\n```sh\nmake\n```\n"),
        ("go.mod", "module a\n\nrequire github.com/lib/pq v1.0.0\n"),
        ("main.go", "package main\n\nfunc main() { os.Getenv(\"A_KEY\") }\n"),
    ];
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    ways.par_iter().for_each(|save| {
        let sandbox = Sandbox::new();
        for (path, text) in files {
            sandbox.config(CONVENTIONS).write(path, save(text));
        }
        let rules = "readme/quickstart,env/declared,compose/service-prefix,compose/backing-services";
        let report = sandbox.run(&["check", "--format=json", "--only", rules]).expect(1).json();
        assert_eq!(
            crate::support::expect::findings(&report),
            [
                "compose/backing-services",
                "compose/service-prefix compose.yml:4",
                "env/declared compose.yml:5",
                "env/declared main.go:3"
            ]
        );
    });
}

#[apply(test!)]
fn stubs_are_marked_and_valid_in_their_format() {
    let read = [
        "a.json",
        "a.yml",
        "a.toml",
        "a.xml",
        "a.svg",
        "a.tf",
        "a.ini",
        "docs/user-guide.md",
        "ops/Dockerfile",
    ];
    let others = ["run.sh", "a.py", "a.js", "pkg/store/a.go", ".github/workflows/deploy.yml"];
    let listed: String = read
        .iter()
        .chain(&others)
        .chain(&["logo.png", "Cargo.lock"])
        .map(|path| format!("- {path}\n"))
        .collect();
    let sandbox = Sandbox::new();
    sandbox
        .write("PHASES.md", format!("## Phase 1: Start\nDeliverables:\n{listed}"))
        .sh("overseer plan && overseer run")
        .expect(0);
    for path in read.iter().chain(&others) {
        assert!(sandbox.read(path).contains("TODO(overseer)"), "{path}");
    }
    for path in read {
        eval(&sandbox, &format!("load('{path}')"));
    }
    sandbox.sh("sh -n run.sh && test -x run.sh && ! ./run.sh && python3 a.py && ! test -e logo.png && ! test -e Cargo.lock").expect(0);
    assert!(sandbox.read("pkg/store/a.go").starts_with("package store\n"));
    assert_eq!(
        sandbox.run(&["advance", "--format=json"]).expect(1).json()["missing"].as_array().unwrap().len(),
        16
    );
}

#[apply(test!)]
fn eight_generators_at_once_lose_no_record() {
    let sandbox = Sandbox::new();
    sandbox.write("go.mod", "module a").write("main.go", "os.Getenv(\"A_KEY\")");
    let commands =
        "overseer generate-ci & overseer generate-ci --provider gitlab-ci & overseer secrets-template &";
    sandbox
        .sh(&format!("{commands} {commands} overseer generate-ci & overseer secrets-template & wait"))
        .expect(0);
    let recorded = eval(&sandbox, "load('.overseer/generated.json').files | keys");
    assert_eq!(recorded, json!([".env.example", ".github/workflows/ci.yml", ".gitlab-ci.yml"]));
}

#[apply(test!)]
fn the_pre_commit_hook_builds_once_and_passes_its_arguments_on() {
    let sandbox = Sandbox::new();
    sandbox
        .write("clone/packaging/hook.sh", std::fs::read(project_path("packaging/pre-commit.sh")).unwrap())
        .write("clone/Cargo.toml", "[package]\nname = 'overseer'\nedition = '2024'")
        .write("clone/src/main.rs", "fn main() { print!(\"{:?}\", std::env::args().nth(1)) }");
    let script = "bash clone/packaging/hook.sh check";
    let first = sandbox.sh(&format!("(cd clone && cargo generate-lockfile --offline) && {script}")).expect(0);
    assert_eq!(first.stdout, "Some(\"check\")");
    assert_eq!(sandbox.sh(script).expect(0).stderr, "");
}
