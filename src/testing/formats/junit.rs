//! JUnit XML, as Maven, Gradle, PHPUnit and most others write it.

use roxmltree::{Document, Node};

use crate::testing::case::{CaseStatus, ReportedCase};

pub fn parse(report: &str) -> Result<Vec<ReportedCase>, String> {
    let document = Document::parse(report).map_err(|error| error.to_string())?;
    let root = document.root_element();
    if !matches!(root.tag_name().name(), "testsuites" | "testsuite") {
        return Err(format!("it holds <{}>, not <testsuite>", root.tag_name().name()));
    }
    let mut cases: Vec<_> =
        root.descendants().filter(|node| node.has_tag_name("testcase")).map(case).collect();
    // A suite that cannot load may have no case to carry its error.
    let counts_failures = |suite: &Node| {
        let counts =
            ["failures", "errors"].map(|name| suite.attribute(name).and_then(|count| count.parse().ok()));
        counts.iter().any(|count: &Option<u64>| count.is_some_and(|count| count > 0))
    };
    let is_bare = |suite: &Node| {
        !suite.children().any(|node| matches!(node.tag_name().name(), "testcase" | "testsuite"))
    };
    for suite in root.descendants().filter(|node| node.has_tag_name("testsuite")) {
        let fault = suite.children().find(is_fault);
        if fault.is_some() || counts_failures(&suite) && is_bare(&suite) {
            let message = fault.map_or_else(|| "the suite did not run".to_owned(), explanation);
            let class = suite.attribute("name").map(str::to_owned);
            cases.push(ReportedCase { class, ..ReportedCase::general_failure(message) });
        }
    }
    Ok(cases)
}

fn case(node: Node) -> ReportedCase {
    let has = |name: &str| node.children().any(|child| child.has_tag_name(name));
    let fault = node.children().find(is_fault);
    // PHPUnit 9 stands a warning in for the tests of a class that has none.
    let is_stand_in = has("warning") && node.attribute("assertions") == Some("0");
    let was_not_run = matches!(node.attribute("status"), Some("notrun" | "disabled" | "skipped"));
    let status = match fault {
        Some(_) => CaseStatus::Failed,
        None if has("skipped") || is_stand_in || was_not_run => CaseStatus::Skipped,
        None => CaseStatus::Passed,
    };
    // Pest writes the test's name after its file.
    let file = node.ancestors().find_map(|outer| outer.attribute("file")?.split("::").next());
    // Bun writes a suite with a line for each `describe`, and a class name that has them backwards.
    let groups =
        node.ancestors().filter(|outer| outer.has_tag_name("testsuite") && outer.has_attribute("line"));
    let mut name: Vec<String> =
        groups.filter_map(|group| group.attribute("name")).map(str::to_owned).collect();
    // CTest repeats a test's name as its class.
    let class =
        node.attribute("classname").filter(|class| name.is_empty() && node.attribute("name") != Some(class));
    name.reverse();
    name.push(node.attribute("name").unwrap_or_default().trim_end_matches("()").to_owned());
    ReportedCase {
        file: file.map(Into::into),
        line: node.attribute("line").and_then(|line| line.parse().ok()),
        class: class.map(str::to_owned),
        name,
        message: fault.map(explanation),
        flaky: has("flakyFailure") || has("flakyError"),
        package: None,
        status,
    }
}

/// PHPUnit 9 writes an error for a test that passes but is "risky".
fn is_fault(node: &Node) -> bool {
    matches!(node.tag_name().name(), "failure" | "error")
        && !node.attribute("type").is_some_and(|kind| kind.ends_with("RiskyTestError"))
}

fn explanation(fault: Node) -> String {
    fault
        .attribute("message")
        .filter(|message| !message.is_empty())
        .or(fault.text())
        .unwrap_or_default()
        .to_owned()
}
