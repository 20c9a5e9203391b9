//! What tests put in and expect back, for finding code that answers just those.

use rayon::prelude::*;

use super::inventory::FileTests;
use super::layout::TestLayout;
use super::model::{Check, TestDefinition};
use super::sources::TestSources;
use super::syntax::Literal;
use super::table::FRAMEWORKS;
use super::term::{Relation, Term};
use super::vocabulary::Vocabularies;
use crate::error::Result;
use crate::stack::RepoView;

/// One check, with its variables, helpers and row worked out.
#[derive(Debug, Clone)]
pub struct Example {
    pub test: String,
    pub file: String,
    pub line: u32,
    /// The last word of each function or method that its subject calls, outermost first.
    pub called: Vec<String>,
    pub inputs: Vec<Literal>,
    pub expected: Vec<Literal>,
}

/// The files that may define tests.
pub fn test_files(view: &dyn RepoView) -> Result<Vec<String>> {
    let layout = TestLayout::of(view)?;
    Ok(layout.list(view)?.into_iter().filter(|path| layout.may_define_tests(path)).collect())
}

pub fn examples(view: &dyn RepoView, paths: &[String]) -> Result<Vec<Example>> {
    let (layout, frameworks) = (TestLayout::of(view)?, view.get(&FRAMEWORKS)?);
    let (vocabularies, listed) = (Vocabularies::new(&frameworks), layout.list(view)?);
    let sources = TestSources::new(view, &layout, &[], &listed);
    let of_file = |path: &String| {
        let tests = FileTests::of(path, &sources, &vocabularies).follow(|_| true);
        let of_test = |test: &TestDefinition| -> Vec<Example> {
            let checks =
                test.conduct.checks.iter().filter(|check| !check.is_incidental && !check.claim.is_constant());
            checks.map(|check| example(test, check)).collect()
        };
        tests.iter().flat_map(of_test).collect::<Vec<_>>()
    };
    let examples = paths.par_iter().flat_map_iter(of_file).collect();
    sources.finish()?;
    Ok(examples)
}

fn example(test: &TestDefinition, check: &Check) -> Example {
    let claim = check.parts();
    let expected = match claim.relation {
        Some(Relation::Truthy) => vec![Literal::Bool(!claim.is_negated)],
        Some(Relation::Raises) => claim
            .expected
            .iter()
            .flat_map(Term::literals)
            .filter(|value| **value != Literal::Null)
            .cloned()
            .collect(),
        _ => claim.expected.iter().take(1).flat_map(Term::literals).cloned().collect(),
    };
    Example {
        test: test.id.clone(),
        file: check.site.source.path.clone(),
        line: check.site.line(),
        called: claim.subject.callees().filter_map(Term::word).map(str::to_owned).collect(),
        inputs: claim.subject.literals().into_iter().cloned().collect(),
        expected,
    }
}
