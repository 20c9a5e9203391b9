//! What a project's summary asks for: its routes, commands, functions, features and criteria.
//!
//! It is read by lists of words, so it finds what is listed in plain English, and routes in any language.

mod vocabulary;
mod words;

mod technologies;

mod clauses;

mod lists;
mod routes;
mod tidying;

mod reading;

use self::reading::{SummaryAsks, SummaryReader};
use self::technologies::Technologies;
use self::vocabulary::SummaryVocabulary;
use super::detection::STACK_TABLE;
use super::services::service_names;
use super::{AnyFact, RepoView, TypedFact};
use crate::error::{Code, Error, Result};

/// A brief of many pages is a plan already, and is better adopted as one.
const LONGEST_SUMMARY: usize = 64 << 10;

pub static FACTS: &[&dyn AnyFact] = &[&VOCABULARY, &SUMMARY];

static VOCABULARY: TypedFact<SummaryVocabulary> = TypedFact::table("summary_vocabulary");
static SUMMARY: TypedFact<SummaryAsks> = TypedFact::computed(
    "summary",
    &["facts.summary_vocabulary", "facts.stack_table", "facts.service_table"],
    read,
);

fn read(view: &dyn RepoView) -> Result<SummaryAsks> {
    let summary = view.project().summary;
    if summary.len() > LONGEST_SUMMARY {
        let message = format!("the summary is longer than the limit of {} KiB", LONGEST_SUMMARY >> 10);
        return Err(
            Error::new(Code::LIMIT_EXCEEDED, message).with_help("shorten it, or give your own phases")
        );
    }
    let stacks = view.get(&STACK_TABLE)?;
    let hints = stacks.values().flat_map(|stack| stack.hints.iter().cloned());
    let technologies = Technologies {
        vocabulary: &*view.get(&VOCABULARY)?,
        hints: hints.chain(service_names(view)?).collect(),
    };
    Ok(SummaryReader::read(&summary, &technologies))
}
