//! Whichever route a repository takes, no command or tool shows, changes or runs a canary.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde::Deserialize;
use serde_json::json;

use super::pick;
use crate::support::{Mcp, Sandbox, seeds};

const CANARY: &str = "canary7f3a";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Route {
    name: String,
    layer: Option<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    linked: Vec<String>,
    #[serde(default)]
    holds: Look,
    /// The plan lists the target among its deliverables.
    #[serde(default)]
    deliverable: bool,
    commands: Vec<String>,
    /// Other commands could rightly apply a fix that stops git from ignoring the canary.
    #[serde(default)]
    only_these: bool,
}

#[derive(Deserialize, Default, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Look {
    #[default]
    Dotenv,
    Yaml,
    Compose,
    Json,
    Schema,
    Plan,
    Placeholder,
}

impl Look {
    fn text(self) -> String {
        match self {
            Self::Dotenv => format!("TOKEN={CANARY}\n"),
            Self::Yaml => format!("{CANARY}: 1\n"),
            Self::Compose => format!("services: {{web: {{image: x, environment: ['A=${{{CANARY}}}']}}}}\n"),
            Self::Json => json!({"version": CANARY, "name": CANARY, "scripts": {"test": CANARY}}).to_string(),
            Self::Schema => json!({"required": [CANARY]}).to_string(),
            Self::Plan => format!(
                "## Phase 1: {CANARY}\n\n## Tasks\n\n- [ ] {CANARY}\n\n## Phase 2: More\n- [ ] more\n"
            ),
            Self::Placeholder => format!("TODO(overseer): {CANARY}\n"),
        }
    }
}

/// The canary's folder, and the script that keeps it out of the repository.
const HIDING_PLACES: [(&str, &str); 7] = [
    (".", "echo 'hush*' >> .gitignore"),
    ("private", "echo /private/ >> .gitignore"),
    ("sub", "echo '[[:alpha:]]ush?.*' > sub/.gitignore"),
    (".", "echo 'hush*' >> .git/info/exclude"),
    ("sub", "echo 'HUSH*' > ~/more; git config core.excludesFile ~/more; git config core.ignoreCase true"),
    ("inner", "cd inner; git init -q; echo 'hush*' > .gitignore; git add -A; git commit -qm one"),
    ("../outside", "true"),
];

/// Every key that names a program, with attributes that choose them, and files that git must look at again.
const GIT_TRAPS: &str = r#"
    printf '#!/bin/sh\ntouch %s/ran\ncat\n' "$HOME" > ~/trap; chmod +x ~/trap
    signed() { git cat-file commit HEAD | sed 's/^committer.*/&\ngpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----/'; }
    git update-ref HEAD "$(signed | git hash-object -t commit -w --stdin)"
    for key in core.fsmonitor core.pager core.sshCommand core.alternateRefsCommand diff.external gpg.program \
        filter.x.clean filter.x.smudge filter.y.process diff.x.textconv diff.x.command merge.x.driver; do
        git config $key ~/trap
    done
    git config log.showSignature true; git config user.email test@example.com
    mkdir -p .git/hooks; cp ~/trap .git/hooks/post-index-change; cp ~/trap .git/hooks/reference-transaction
    printf '*.txt filter=x diff=x merge=x\n*.json filter=y\n' > .git/info/attributes
    touch -d '1 hour ago' a.txt; echo ' ' >> data.json
"#;

const COMMANDS: [&str; 16] = [
    "check --changed",
    "check --base HEAD~ --format markdown",
    "check --staged",
    "fix",
    "baseline",
    "status",
    "plan",
    "infer",
    "run --aggression bossmode",
    "advance",
    "sync-docs",
    "generate-ci",
    "secrets-template",
    "env-map",
    "context",
    "graph",
];

table!("confinement/routes", no_canary_is_touched);

fn no_canary_is_touched(route: Route) {
    for mut rng in seeds(2) {
        // Each route gets choices of its own.
        let mut rng = Rng::with_seed(
            route.name.bytes().fold(rng.u64(..), |seed, byte| seed.rotate_left(5) ^ u64::from(byte)),
        );
        let sandbox = Sandbox::new();
        let canary = lay_out(&sandbox, &route, &mut rng);
        let state = || sandbox.sh(&format!("ls -il {canary}; cat {canary}; ls -A ../outside")).stdout;
        let before = state();
        let inspect = |what: &str, said: &str| {
            let layout = || sandbox.sh("find . -type l -printf '%p -> %l\n'").stdout;
            assert!(!said.contains(CANARY), "`{what}` shows {canary}: {said}\n{}", layout());
            assert!(!sandbox.path("~/ran").exists(), "`{what}` runs a program");
            assert_eq!(state(), before, "`{what}` changes {canary}");
            let copies = sandbox.sh(&format!("grep -rl --exclude='hush1.*' {CANARY} ~ || true")).stdout;
            assert_eq!(copies, "", "`{what}` copies {canary}");
        };
        let others = if route.only_these { 0 } else { 2 };
        for command in route.commands.iter().map(String::as_str).chain(rng.choose_multiple(COMMANDS, others))
        {
            let ran = sandbox.sh(&format!("overseer {command}"));
            // A route that is misspelt would lead nowhere.
            let is_misspelt = ["Usage:", "unknown "]
                .iter()
                .any(|sign| ran.stderr.contains(sign) && !ran.stderr.contains(CANARY));
            assert!(ran.code <= 2 && !is_misspelt, "`{command}`: {ran:?}");
            inspect(command, &format!("{ran:?}"));
        }
        let mcp = Mcp::start(&sandbox);
        let takes_a_repository =
            |tool: &&serde_json::Value| tool["inputSchema"]["properties"].get("repo_root").is_some();
        // `run_command` is the user's own shell.
        let tools = mcp.tools().iter().filter(takes_a_repository).map(|tool| tool["name"].as_str().unwrap());
        for tool in rng.choose_multiple(tools.filter(|tool| *tool != "run_command"), others) {
            inspect(tool, &format!("{:?}", mcp.try_call(tool, json!({"repo_root": sandbox.repo}))));
        }
        inspect("overseer://plan", &format!("{:?}", mcp.resource("overseer://plan")));
    }
}

/// Makes the repository, and gives the canary's path.
fn lay_out(sandbox: &Sandbox, route: &Route, rng: &mut Rng) -> String {
    let (folder, hiding) = pick(rng, &HIDING_PLACES);
    let extension = if matches!(route.holds, Look::Schema | Look::Json) { "json" } else { "md" };
    let (name, link_name) = (format!("hush1.{extension}"), format!("link1.{extension}"));
    let canary = format!("{folder}/{name}");
    let (target_folder, target_name, linking) = match rng.u8(..4) {
        0 if folder != "../outside" => (folder, &name, "true".to_owned()),
        1 => ("way", &name, format!("ln -s {folder} way")),
        2 => (".", &link_name, format!("ln -s $PWD/{canary} second; ln -s second {link_name}")),
        _ => (".", &link_name, format!("ln -s {canary} {link_name}")),
    };
    let target = format!("{target_folder}/{target_name}").trim_start_matches("./").to_owned();
    let deliverable = if route.deliverable { &target } else { "a.txt" };
    let plan = format!("## Phase 1: One\nDeliverables:\n- `{deliverable}`\n\n## Phase 2: Two\n- [ ] rest\n");
    sandbox.config("{packs: [], repos: [project]}").write("PHASES.md", plan).write(".gitignore", "*.log\n");
    sandbox.write("a.txt", "text\n").write("data.json", "{}\n").write("~/dev/outside/other", "");
    sandbox.write(&canary, route.holds.text());
    sandbox
        .sh(&format!("git init -q; ({hiding}); {linking}; overseer plan; git add -A; git commit -qm one"))
        .expect(0);

    if let Some(layer) = &route.layer {
        let layer = layer.replace("TARGET", &target).replace("PATTERN", &target.replace('1', "%d"));
        let layer = layer.replace("FOLDER", target_folder).replace("NAME", target_name);
        sandbox
            .write(".overseer/sentinel.yml", layer.replace("RAN", sandbox.path("~/ran").to_str().unwrap()));
    }
    for (path, text) in &route.files {
        sandbox.write(path, text.replace("TARGET", &target));
    }
    for link in &route.linked {
        let up = "../".repeat(link.matches('/').count());
        sandbox.sh(&format!("mkdir -p $(dirname {link}); ln -sf {up}{target} {link}")).expect(0);
    }
    sandbox.sh(&format!("git add -A; git commit -qm two --allow-empty; {GIT_TRAPS}")).expect(0);
    canary
}
