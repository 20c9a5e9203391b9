use std::collections::HashSet;

use overseer::internals::document::{self, Format, Tree};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use crate::support::Sandbox;

const RULES: &str = "
packs: []
rules:
  - {id: t/bad, files: '**/*.md', forbids: 'BAD.*', message: '{{ match }}', severity: warning}
  - {id: t/licence, files: LICENSE, exists: true}
";

fn reports(sandbox: &Sandbox, formats: &[&str]) -> Vec<String> {
    let files: Vec<String> =
        formats.iter().map(|format| format!("--report={format}=~/out/{format}")).collect();
    sandbox.sh(&format!("overseer check {} >/dev/null", files.join(" "))).expect(1);
    formats.iter().map(|format| sandbox.read(&format!("~/out/{format}"))).collect()
}

fn tree(format: Format, text: &str) -> Tree {
    document::parse(format, text).unwrap().remove(0)
}

#[apply(test!)]
fn names_and_messages_stay_text_in_every_format() {
    let (name, message) =
        ("a,b: 100%|\n::error::<script>.md", "BAD </p> \"q\" & `x` | {0} [l](u) {{ 1 }} ]]> \u{1b}[31m");
    let sandbox = Sandbox::new();
    sandbox.config(RULES).write(name, message);
    let formats = ["human", "json", "sarif", "github", "gitlab", "junit", "markdown", "html"];
    let [human, plain, sarif, github, gitlab, junit, markdown, html] =
        reports(&sandbox, &formats).try_into().unwrap();

    assert!(!human.contains('\u{1b}') && !human.contains("\n::error"), "{human}");
    assert!(
        tree(Format::Json, &plain)["findings"].as_array().unwrap().iter().any(|found| found["path"] == name)
    );

    let result = &tree(Format::Json, &sarif)["runs"][0]["results"][1];
    let uri = &result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
    assert_eq!(uri, "a%2Cb%3A%20100%25%7C%0A%3A%3Aerror%3A%3A%3Cscript%3E.md");
    assert!(result["message"]["text"].as_str().unwrap().contains(r"{{0}} \[l\](u)"));

    assert_eq!(github.lines().count(), 2);
    assert!(
        github.contains(
            "file=a%2Cb%3A 100%25|%0A%3A%3Aerror%3A%3A<script>.md,line=1,col=1,endLine=1,endColumn=50::"
        ),
        "{github}"
    );

    let issue = &tree(Format::Json, &gitlab)[1];
    assert_eq!([&issue["location"]["path"], &issue["description"]], [name, message]);

    let printed = &tree(Format::Xml, &junit)["testsuites"]["testsuite"]["testcase"][0]["system-out"];
    assert_eq!(printed, &format!("{name}:1:1: {}", message.replace('\u{1b}', "\u{fffd}")));

    let mut words = String::new();
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(text) => words.push_str(&text),
            Event::InlineHtml(tag) => assert_eq!(&*tag, "<br>"),
            Event::Html(_) | Event::Code(_) | Event::Start(Tag::Link { .. }) => {
                panic!("{event:?} in {markdown}")
            }
            _ => {}
        }
    }
    assert!(
        words.contains("100%| ::error::<script>.md:1:1BAD </p> \"q\" & `x` | {0} [l](u) {{ 1 }} ]]>"),
        "{words}"
    );

    assert_eq!(html.matches("<script>").count(), 1);
    assert!(html.contains("&lt;script&gt;.md"));
}

#[apply(test!)]
fn sarif_places_every_result_and_says_when_it_is_capped() {
    let sandbox = Sandbox::new();
    sandbox.config(RULES).write("a.md", "BAD\n".repeat(25_000)).write("z.md", "BAD\n");
    let [sarif, github, markdown] = reports(&sandbox, &["sarif", "github", "markdown"]).try_into().unwrap();
    let run = &tree(Format::Json, &sarif)["runs"][0];
    let results = run["results"].as_array().unwrap();
    assert_eq!(results.len(), 25_000);
    assert!(results.iter().any(|result| result["ruleId"] == "t/licence"));
    for result in results {
        assert_ne!(
            result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].as_str().unwrap(),
            ""
        );
        assert_eq!(
            run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
            result["ruleId"]
        );
    }
    let notice = &run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"];
    assert!(notice.as_str().unwrap().starts_with("Showing 25000 of 25002 findings"));
    assert!(github.contains("Showing 1000 of 25002") && markdown.contains("Showing 100 of 25002"));
}

#[apply(test!)]
fn fingerprints_are_distinct_and_survive_moved_lines() {
    let sandbox = Sandbox::new();
    let fingerprints = |text: &str| {
        sandbox.config(RULES).write("a.md", text).write("b.md", text);
        let issues = sandbox.run(&["check", "--format", "gitlab"]).json();
        issues.as_array().unwrap().iter().map(|issue| issue["fingerprint"].clone()).collect::<HashSet<_>>()
    };
    let before = fingerprints("BAD 1\nBAD 1\nBAD 2\n");
    assert_eq!(before.len(), 7);
    assert_eq!(before, fingerprints("new\nBAD 2\n\nBAD 1\nBAD 1\n"));
}

#[apply(test!)]
fn junit_fails_only_what_fails_the_check() {
    let sandbox = Sandbox::new();
    sandbox.config(RULES).write("a.md", "BAD").write("LICENSE", "text");
    for (arguments, failures) in
        [(&["check", "--format=junit"][..], "0"), (&["check", "--format=junit", "--strict"], "1")]
    {
        let suites = &tree(Format::Xml, &sandbox.run(arguments).stdout)["testsuites"];
        assert_eq!(
            json!([suites["@tests"], suites["@failures"], suites["@errors"]]),
            json!(["2", failures, "0"])
        );
    }
}
