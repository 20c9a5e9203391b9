//! TRX, which `dotnet test` writes for xUnit, NUnit and MSTest alike.

use std::collections::HashMap;

use roxmltree::{Document, Node};

use crate::testing::case::{CaseStatus, ReportedCase};

pub fn parse(report: &str) -> Result<Vec<ReportedCase>, String> {
    let document =
        Document::parse(report.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
    let root = document.root_element();
    if !root.has_tag_name("TestRun") {
        return Err(format!("it holds <{}>, not <TestRun>", root.tag_name().name()));
    }
    let class_of = |test: Node<'_, '_>| {
        Some((
            test.attribute("id")?.to_owned(),
            named(test, "TestMethod").next()?.attribute("className")?.to_owned(),
        ))
    };
    let classes: HashMap<String, String> = named(root, "UnitTest").filter_map(class_of).collect();
    let mut cases: Vec<_> = named(root, "UnitTestResult").map(|result| case(result, &classes)).collect();
    // A test that ends its process leaves no result.
    if let Some(summary) = named(root, "ResultSummary").next()
        && summary.attribute("outcome") != Some("Completed")
        && !cases.iter().any(|case| case.status == CaseStatus::Failed)
    {
        let why = named(summary, "Text").last().and_then(|text| text.text());
        cases.push(ReportedCase::general_failure(why.unwrap_or("the run did not complete").to_owned()));
    }
    Ok(cases)
}

fn named<'a, 'i>(node: Node<'a, 'i>, name: &'a str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.descendants().filter(move |inner| inner.has_tag_name(name))
}

fn case(result: Node, classes: &HashMap<String, String>) -> ReportedCase {
    let class = result.attribute("testId").and_then(|id| classes.get(id));
    let name = result.attribute("testName").unwrap_or_default();
    // xUnit puts the class before the name, and the others do not.
    let name = class.and_then(|class| name.strip_prefix(class.as_str())?.strip_prefix('.')).unwrap_or(name);
    ReportedCase {
        class: class.cloned(),
        name: vec![name.to_owned()],
        message: named(result, "Message").next().and_then(|message| message.text()).map(str::to_owned),
        status: match result.attribute("outcome") {
            Some("Passed") => CaseStatus::Passed,
            Some("NotExecuted" | "Inconclusive") => CaseStatus::Skipped,
            _ => CaseStatus::Failed,
        },
        ..ReportedCase::default()
    }
}
