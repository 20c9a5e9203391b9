//! The Test Anything Protocol, with subtests.

use crate::testing::case::{CaseStatus, ReportedCase};

/// The comment above a case is its `class`: tape names only its assertions in points, and its tests so.
pub fn parse(report: &str) -> Vec<ReportedCase> {
    // Each with its indentation. Subtests come before the point that sums them up.
    let mut points: Vec<(usize, ReportedCase)> = Vec::new();
    let (mut planned, mut seen) = (0_usize, 0);
    let (mut heading, mut is_in_block) = (None, false);
    for line in report.lines() {
        let text = line.trim();
        let indent = line.len() - line.trim_start().len();
        if is_in_block || indent > 0 && text == "---" {
            is_in_block = text != "...";
            if let Some((_, case)) = points.last_mut().filter(|_| !matches!(text, "---" | "...")) {
                case.message.get_or_insert_default().extend([text, "\n"]);
            }
        } else if let Some(case) = point(text) {
            seen += usize::from(indent == 0);
            add(&mut points, indent, ReportedCase { class: heading.clone(), ..case });
        } else if let Some(count) = line.strip_prefix("1..") {
            let count = count.split_whitespace().next().and_then(|count| count.parse().ok());
            planned = planned.saturating_add(count.unwrap_or(0));
        } else if text.starts_with("Bail out!") {
            points.push((0, ReportedCase::general_failure(text)));
        } else if let Some(comment) = line.strip_prefix("# ") {
            heading = Some(comment.trim().to_owned());
        }
    }
    if seen < planned {
        points.push((
            0,
            ReportedCase::general_failure(format!("{planned} tests were planned, and {seen} ran")),
        ));
    }
    points.into_iter().map(|(_, case)| case).collect()
}

fn point(line: &str) -> Option<ReportedCase> {
    let (is_ok, rest) = match line.strip_prefix("not ok") {
        Some(rest) => (false, rest),
        None => (true, line.strip_prefix("ok")?),
    };
    if !rest.is_empty() && !rest.starts_with(' ') {
        return None;
    }
    let has_directive = |(at, _): &(usize, &str)| {
        let word = rest[at + 2..].trim_start().get(..4).unwrap_or_default();
        ["skip", "todo", "time"].iter().any(|known| word.eq_ignore_ascii_case(known))
    };
    let (title, directive) =
        rest.split_at(rest.match_indices(" #").find(has_directive).map_or(rest.len(), |(at, _)| at));
    let status = match directive.trim_start_matches([' ', '#']).to_ascii_lowercase() {
        word if word.starts_with("todo") || is_ok && word.starts_with("skip") => CaseStatus::Skipped,
        _ if is_ok => CaseStatus::Passed,
        _ => CaseStatus::Failed,
    };
    let unnumbered = title.trim().trim_start_matches(|c: char| c.is_ascii_digit()).trim_start();
    let name = unnumbered.strip_prefix("- ").unwrap_or(unnumbered).replace("\\#", "#");
    Some(ReportedCase { name: vec![name], status, ..ReportedCase::default() })
}

/// A point with subtests names them, and stands only for a failure of its own.
fn add(points: &mut Vec<(usize, ReportedCase)>, indent: usize, case: ReportedCase) {
    let (mut has_subtests, mut has_failed_subtest) = (false, false);
    for (depth, subtest) in points.iter_mut().rev().take_while(|(depth, _)| *depth > indent) {
        *depth = indent;
        subtest.name.splice(..0, case.name.iter().cloned());
        has_subtests = true;
        has_failed_subtest |= subtest.status == CaseStatus::Failed;
    }
    if !has_subtests || case.status == CaseStatus::Failed && !has_failed_subtest {
        points.push((indent, case));
    }
}
