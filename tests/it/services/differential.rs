//! Seeded projects, read by overseer and by `docker-compose config`.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use regex::Regex;
use serde_json::{Value, json};

use super::{eval, items, sandbox_with, text};
use crate::support::{Sandbox, seeds};

const VALUES: [&str; 14] = [
    "plain",
    "a=b",
    "$BARE",
    "${BRACED}x",
    "${SOFT:-one}",
    "${DASH-two}",
    "${OUTER:-${INNER:-three}}",
    "${FIRST:-${LAST}}",
    "${PLUS:+${UNUSED}}four",
    "$$ESCAPED",
    "5$ and $$$AFTER",
    "${JSON:-{a:{b:1}}}!",
    "${A1:-x}-${A2:-y}",
    "${EMPTY:-}",
];
const PORTS: [&str; 10] = [
    "80",
    "'8080:80'",
    "'8080:80/tcp'",
    "'8080:80/udp'",
    "'127.0.0.1:8080:80'",
    "'127.0.0.1::81'",
    "'[::1]:9000:90'",
    "'${WEB:-8081}:80'",
    "{target: 80, published: '8080'}",
    "{target: 82, published: 8082, host_ip: 127.0.0.1, protocol: udp}",
];
const KEYS: [&str; 4] = ["ONE", "TWO", "THREE", "FOUR"];
const DECLARED: &str = "networks: {front: {}, back: {}}\nvolumes: {data: {}}\n";

#[derive(Clone, Copy)]
enum Role {
    Base,
    Lent,
    Extends,
    Overrides,
}

struct Generator {
    rng: Rng,
    files: BTreeMap<String, String>,
}

impl Generator {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn some<'a>(&mut self, choices: &[&'a str]) -> Vec<&'a str> {
        let count = self.rng.usize(1..=choices.len().min(3));
        self.rng.choose_multiple(choices.iter().copied(), count)
    }

    /// No entry comes twice in a chain of `extends`, where Compose keeps the earlier against its specification.
    fn assignments(&mut self, may_be_bare: bool) -> String {
        let is_list = self.rng.bool();
        let entries: Vec<String> = (self.some(&KEYS).into_iter())
            .map(|key| match (is_list, may_be_bare && self.rng.u8(..6) == 0, self.pick(&VALUES)) {
                (true, true, _) => key.to_owned(),
                (true, false, value) => format!("'{key}={value}.{}'", self.rng.u32(..)),
                (false, true, _) => format!("{key}: null"),
                (false, false, value) => format!("{key}: '{value}.{}'", self.rng.u32(..)),
            })
            .collect();
        if is_list { format!("[{}]", entries.join(", ")) } else { format!("{{{}}}", entries.join(", ")) }
    }

    /// The lines of a service. Where it is laid over another, some replace or remove what came before.
    fn fields(&mut self, role: Role) -> String {
        let rare_mistake = |generator: &mut Self, usual: &[&'static str], wrong| {
            if generator.rng.u8(..40) == 0 { wrong } else { generator.pick(usual) }
        };
        let fields = [
            ("environment", self.assignments(matches!(role, Role::Base | Role::Overrides))),
            ("labels", self.assignments(false)),
            ("ports", format!("[{}]", self.some(&PORTS).join(", "))),
            ("command", format!("[run, '{}']", self.pick(&VALUES))),
            (
                "networks",
                rare_mistake(self, &["[front]", "[back]", "{back: {aliases: [b]}, front: null}"], "[absent]")
                    .to_owned(),
            ),
            (
                "volumes",
                rare_mistake(
                    self,
                    &["['data:/a']", "['./here:/a:ro']", "[{type: volume, source: data, target: /b}]"],
                    "['gone:/a']",
                )
                .to_owned(),
            ),
            ("build", self.pick(&["app", "./x/../y", "{context: ./z}", "{args: [A=1]}"]).to_owned()),
        ];
        let mut lines = String::new();
        for (key, value) in fields {
            let tag = if matches!(role, Role::Extends | Role::Overrides) {
                self.pick(&["", "", "", "!override ", "!reset "])
            } else {
                ""
            };
            if self.rng.u8(..5) < 2 {
                lines += &format!("    {key}: {tag}{value}\n");
            }
        }
        lines
    }

    /// An `extends` that leads through new files, each in a folder of its own.
    fn extends(&mut self, folder: &str, depth: u8) -> String {
        let name = format!("lend{}", self.files.len());
        let path = format!("{folder}{name}/base.yml");
        self.files.insert(path.clone(), String::new());
        let further =
            if depth > 0 { self.extends(&format!("{folder}{name}/"), depth - 1) } else { String::new() };
        let (inner, outer) = (self.fields(Role::Lent), self.fields(Role::Lent));
        self.files.insert(
            path,
            format!(
                "services:\n  {name}-inner:\n    init: true\n{inner}{further}  {name}:\n    extends: {name}-inner\n{outer}"
            ),
        );
        format!("    extends: {{file: {name}/base.yml, service: {name}}}\n")
    }

    /// Writes a file, and those that it includes. Returns the services that they define.
    fn file(&mut self, folder: &str, depth: u8) -> Vec<String> {
        let (number, path) = (self.files.len(), format!("{folder}compose.yml"));
        self.files.insert(path.clone(), String::new());
        let (mut source, mut names) =
            (format!("x-common: &common\n    init: true\n{}", self.fields(Role::Base)), Vec::new());
        if depth > 0 {
            names = self.file(&format!("{folder}part/"), depth - 1);
            source +=
                self.pick(&["include: [part/compose.yml]\n", "include: [{path: [./part/compose.yml]}]\n"]);
        }
        source += "services:\n";
        for index in 0..self.rng.usize(1..4) {
            let depth = self.rng.u8(..3);
            let origin = match self.rng.u8(..4) {
                0 => self.extends(folder, depth),
                1 if index > 0 => format!("    extends: {{service: s{number}x{}}}\n", index - 1),
                2 => "    <<: *common\n".to_owned(),
                _ => String::new(),
            };
            let fields = self.fields(if origin.contains("extends") { Role::Extends } else { Role::Base });
            source += &format!("  s{number}x{index}:\n    image: 'i:${{TAG:-{index}}}'\n{origin}{fields}");
            names.push(format!("s{number}x{index}"));
        }
        self.files.insert(path, source + if folder.is_empty() { DECLARED } else { "" });
        names
    }

    fn project(rng: Rng) -> BTreeMap<String, String> {
        let mut generator = Self { rng, files: BTreeMap::new() };
        let depth = generator.rng.u8(..4);
        let mut names = generator.file("", depth);
        names.retain(|_| generator.rng.bool());
        if !names.is_empty() {
            let services: String = names
                .iter()
                .map(|name| format!("  {name}:\n    init: true\n{}", generator.fields(Role::Overrides)))
                .collect();
            generator.files.insert("compose.override.yml".to_owned(), format!("services:\n{services}"));
        }
        generator.files
    }
}

fn port(port: &Value) -> String {
    let address = port["host_ip"].as_str().unwrap_or("0.0.0.0");
    format!("{address} {} {} {}", text(&port["published"]), text(&port["target"]), text(&port["protocol"]))
}

fn set(texts: impl Iterator<Item = String>) -> Value {
    texts.collect::<BTreeSet<_>>().into_iter().collect()
}

/// Compose doubles each dollar sign, and gives paths from the file system's root.
fn as_compose_reads(service: &Value, sandbox: &Sandbox) -> Value {
    let plain = |value: &Value| text(value).replace("$$", "$");
    let entries = |key: &str| service[key].as_object().into_iter().flatten();
    let assignments = |key: &str| {
        set(entries(key).map(
            |(key, value)| if value.is_null() { key.clone() } else { format!("{key}={}", plain(value)) },
        ))
    };
    let root = sandbox.path("").canonicalize().unwrap();
    let context = service["build"]["context"]
        .as_str()
        .map(|path| std::path::Path::new(path).strip_prefix(&root).unwrap().to_owned());
    json!({
        "image": service["image"],
        "environment": assignments("environment"),
        "labels": assignments("labels"),
        "ports": set(items(&service["ports"]).map(port)),
        "command": items(&service["command"]).map(plain).collect::<Vec<_>>(),
        "networks": set(entries("networks").map(|(key, _)| key.clone()).filter(|key| key != "default")),
        "context": context,
    })
}

/// overseer keeps a variable that Compose leaves blank.
fn as_overseer_reads(service: &Value, unset: &Regex) -> Value {
    let texts =
        |key: &str| items(&service[key]).map(|value| unset.replace_all(&text(value), "").into_owned());
    json!({
        "image": service["image"],
        "environment": set(texts("environment")),
        "labels": set(texts("labels")),
        "ports": set(items(&service["ports"]).map(port)),
        "command": texts("command").collect::<Vec<_>>(),
        "networks": set(texts("networks")),
        "context": service["build"]["context"],
    })
}

/// Needs docker-compose.
#[apply(test_needing!)]
fn compose_reads_the_same_project() {
    let (unset, mut compared) = (Regex::new(r"\$\{\w+\}").unwrap(), 0);
    for (seed, rng) in seeds(60).enumerate() {
        let files = Generator::project(rng);
        let shown: String = files.iter().map(|(path, text)| format!("--- {path}\n{text}")).collect();
        let sandbox = sandbox_with(&files);
        let theirs = sandbox.sh("docker-compose config --format json || true");
        let ours = eval(
            &sandbox,
            "[facts.compose_services, facts.required_variables, facts.compose_faults | selectattr('text') | list]",
        );
        let context = format!("seed {seed}\n{shown}\n{}\n{}", theirs.stderr, ours[2]);
        assert_eq!(theirs.stdout.is_empty(), items(&ours[2]).next().is_some(), "{context}");
        if theirs.stdout.is_empty() {
            continue;
        }
        let services = theirs.json()["services"].take();
        assert_eq!(services.as_object().unwrap().len(), items(&ours[0]).count(), "{context}");
        for service in items(&ours[0]) {
            let name = text(&service["name"]);
            assert_eq!(
                as_overseer_reads(service, &unset),
                as_compose_reads(&services[&name], &sandbox),
                "{name}, {context}"
            );
            compared += 1;
        }
        let warned = set(theirs.stderr.split("\\\"").skip(1).step_by(2).map(str::to_owned));
        assert_eq!(set(items(&ours[1]).map(|variable| text(&variable["name"]))), warned, "{context}");
    }
    assert!(compared > 100, "Compose accepted only {compared} services");
}
