//! `run_journal_context`

use std::collections::BTreeMap;

use clap::Args;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::tools::{Context, Effect, Tool, Toolset};
use crate::workspace::day::Day;
use crate::workspace::http::Connector;
use crate::workspace::journal::{self, Activity, Journal, Section};

/// For the items of all sections. The rest of a reply comes to about a kilobyte.
const DEFAULT_BYTES: usize = crate::tools::page::REPLY_BYTES - 1_100;

pub struct RunJournalContext;

#[derive(Default, Serialize, Deserialize, JsonSchema, Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// YYYY-MM-DD; default today
    #[arg(long)]
    pub date: Option<String>,
    #[arg(long, help = "Gather only this section")]
    pub section: Option<Section>,
    /// From next_offsets, with section
    #[arg(long, value_name = "N", help = "How many of that section's items to skip")]
    pub offset: Option<usize>,
    /// Do not cut long sections
    #[arg(long)]
    #[serde(default)]
    pub full: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    #[serde(flatten)]
    pub journal: Journal,
    pub totals: BTreeMap<Section, usize>,
    /// For each section that was cut, the `offset` at which to ask for the rest.
    pub next_offsets: BTreeMap<Section, usize>,
}

impl Tool for RunJournalContext {
    const NAME: &str = "run_journal_context";
    const COMMAND: &[&str] = &["journal", "context"];
    const TOOLSET: Toolset = Toolset::Workspace;
    const EFFECT: Effect = Effect::Fetches;
    const DESCRIPTION: &str =
        "Gather one day's activity for the daily note. Writes nothing; a failing source is a warning.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let offset = input.offset.unwrap_or(0);
        if offset > 0 && input.section.is_none() {
            return Err(
                Error::invalid_input("`offset` counts within one section").with_help("give `section` too")
            );
        }
        let config = context.host.config()?;
        let day = Day::parse(input.date.as_deref(), config.settings.journal.zone())?;
        let mut journal =
            journal::gather(&Connector::new(&config.settings, &context.cancel), &day, input.section)?;

        let mut lists = lists(&mut journal.activity).map(|(section, list)| (section, list.sizes(), list));
        // The small sections take what they need first, and the large ones share what is left.
        lists.sort_by_key(|(_, sizes, _)| sizes.iter().sum::<usize>());
        let mut room = if input.full { usize::MAX } else { DEFAULT_BYTES };
        let (mut totals, mut next_offsets, count) = (BTreeMap::new(), BTreeMap::new(), lists.len());
        for (done, (section, sizes, list)) in lists.into_iter().enumerate() {
            let (share, start) = (room / (count - done), offset.min(sizes.len()));
            let (mut end, mut used) = (start, 0);
            while let Some(size) = sizes.get(end).filter(|&size| end == start || used + size <= share) {
                (end, used) = (end + 1, used + size);
            }
            room = room.saturating_sub(used);
            list.keep(start, end);
            totals.extend(input.section.is_none_or(|only| only == section).then_some((section, sizes.len())));
            next_offsets.extend((end < sizes.len()).then_some((section, end)));
        }
        Ok(Output { journal, totals, next_offsets })
    }
}

/// A section's items, whatever their type.
trait List {
    fn sizes(&self) -> Vec<usize>;
    fn keep(&mut self, start: usize, end: usize);
}

impl<T: Serialize> List for Vec<T> {
    fn sizes(&self) -> Vec<usize> {
        self.iter().map(|item| serde_json::to_vec(item).map_or(0, |json| json.len() + 1)).collect()
    }

    fn keep(&mut self, start: usize, end: usize) {
        self.truncate(end);
        self.drain(..start);
    }
}

fn lists(activity: &mut Activity) -> [(Section, &mut dyn List); 8] {
    [
        (Section::Calendar, &mut activity.calendar),
        (Section::Commits, &mut activity.commits),
        (Section::Mrs, &mut activity.mrs),
        (Section::Jira, &mut activity.jira),
        (Section::Slack, &mut activity.slack),
        (Section::Worklog, &mut activity.worklog),
        (Section::Learning, &mut activity.learning),
        (Section::Phases, &mut activity.phases),
    ]
}
