//! `verify` in every format.

use overseer::internals::document::{self, Format};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use crate::support::Sandbox;

const ODD: &str = "<script>x</script> | [l](http://u) **b** $m$ {{ 1 }} \u{1b}[31m";

/// A change that locks a phase with a waiver, and is flagged.
fn changed() -> Sandbox {
    let sandbox = Sandbox::new();
    let phases =
        json!([{"name": "Shop", "tasks": [format!("Sweep {ODD}"), "Paint"], "deliverables": ["sign.txt"]}]);
    sandbox.write("~/phases.json", phases.to_string()).write("sign.txt", "Open");
    sandbox.sh("overseer plan --phases ~/phases.json && overseer run").expect(0);
    sandbox.commit();
    sandbox.run(&["update", "waive", "Paint", "--reason", &format!("Why {ODD}")]).expect(0);
    sandbox.run(&["flag", &format!("Stuck {ODD}\n## Passed")]).expect(0);
    sandbox.sh("overseer update tick Sweep && overseer advance").expect(0);
    sandbox
}

fn report(sandbox: &Sandbox, format: &str) -> String {
    sandbox.run(&["verify", "--no-commands", "--format", format]).expect(1).stdout
}

#[apply(test!)]
fn the_review_comes_in_order_and_users_text_stays_text() {
    let sandbox = changed();
    sandbox.write(".overseer/templates/report/verify.md.j2", "All is well");
    sandbox
        .write(".overseer/templates/report/parts.md.j2", "{% macro count(a, b) %}All is well{% endmacro %}");
    sandbox.write(".overseer/templates/report/verify.html.j2", "All is well");
    let markdown = report(&sandbox, "markdown");
    let (mut words, mut headings, mut is_heading) = (String::new(), Vec::new(), false);
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH) {
        match event {
            Event::Start(Tag::Heading { .. }) => is_heading = true,
            Event::Text(text) if std::mem::take(&mut is_heading) => headings.push(text.into_string()),
            Event::Text(text) => words.push_str(&text),
            Event::InlineHtml(tag) => assert!(["<br>", "<code>", "</code>"].contains(&&*tag), "{tag}"),
            Event::Html(_) | Event::InlineMath(_) | Event::Start(Tag::Link { .. } | Tag::Strong) => {
                panic!("{event:?} in {markdown}")
            }
            _ => {}
        }
    }
    assert_eq!(
        headings[1..],
        ["Items ticked or locked", "Weakenings", "Flagged for the owner"],
        "{markdown}"
    );
    for said in [
        "Why <script>x</script> | [l](http://u) **b** $m$ {{ 1 }}",
        "Stuck <script>",
        "on the command line",
        "attestedSweep <script>",
        "verifiedsign.txt",
    ] {
        assert!(words.contains(said), "{said} in {markdown}");
    }

    let html = report(&sandbox, "html");
    assert!(html.contains("Why &lt;script&gt;") && html.contains("Stuck &lt;script&gt;"), "{html}");
    assert!(html.matches("<script>").count() == 1 && !(html + &markdown).contains("All is well"));
}

#[apply(test!)]
fn no_format_leaves_out_a_weakening_or_a_flag() {
    let sandbox = changed();
    for (format, syntax) in [
        ("human", None),
        ("github", None),
        ("json", Some(Format::Json)),
        ("sarif", Some(Format::Json)),
        ("gitlab", Some(Format::Json)),
        ("junit", Some(Format::Xml)),
    ] {
        let text = report(&sandbox, format);
        assert!(
            text.contains("integrity/weakened") && text.contains("Why ") && text.contains("Stuck "),
            "{text}"
        );
        assert!(syntax.is_none_or(|syntax| document::parse(syntax, &text).is_ok()), "{text}");
        assert!(format != "human" || !text.contains('\u{1b}'), "{text}");
    }
}

#[apply(test!)]
fn the_markdown_fits_a_job_summary() {
    let sandbox = Sandbox::new();
    let test = |name: &str, at: usize| format!("def test_{name}_{at}():\n    assert {at} == int('{at}')\n");
    let tests = |name| (0..150).map(|at| test(name, at)).collect::<String>();
    sandbox.write("test_a.py", tests("old")).commit().write("test_b.py", tests(&"𠀀".repeat(200)));
    for at in 0..150 {
        let flag =
            json!({"version": 1, "at": "2026-01-01T00:00:00Z", "via": "mcp", "reason": "𠀀".repeat(2000)});
        sandbox.write(&format!(".overseer/flags/{at}.json"), flag.to_string());
    }
    let waivers: Vec<_> = (0..150).map(|at| json!({"rule": "tests/pass", "paths": [format!("{at}")], "reason": "𠀀".repeat(600), "expires": "2999-01-01"})).collect();
    let markdown =
        report(sandbox.write(".overseer/sentinel.yml", json!({"waivers": waivers}).to_string()), "markdown");
    assert!(markdown.len() < 1 << 20 && markdown.contains("And 100 more"), "{}", markdown.len());
}
