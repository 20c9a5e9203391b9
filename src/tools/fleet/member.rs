//! One repository of a fleet: its check, and what another policy would make of it.

use std::path::Path;
use std::sync::Arc;

use crate::config::ManagedRepo;
use crate::engine::Report;
use crate::error::{Code, Error, Result};
use crate::repo::Repo;
use crate::report::Checked;
use crate::report::fleet::{Comparison, Row};
use crate::tools::quality::CheckOptions;
use crate::tools::{Context, Host, HostOptions};

pub(super) struct Inspection<'a> {
    pub context: Context,
    pub options: &'a CheckOptions,
    /// The same, with the layer of `--candidate` in the place of the user's.
    pub candidate: Option<Context>,
}

pub(super) fn under_layer(context: &Context, file: &Path) -> Context {
    let options = HostOptions { config_file: Some(file.to_owned()), ..context.host.options.clone() };
    Context { host: Arc::new(Host::new(options)), ..context.clone() }
}

impl Inspection<'_> {
    pub fn row(&self, member: &ManagedRepo) -> Row {
        let unchecked = |error: Error| Row::unchecked(member.name.clone(), &error);
        let repo = match open(member) {
            Ok(repo) => repo,
            Err(error) => return unchecked(error),
        };
        // This comes first since the candidate may be all that lets today's version be fetched.
        let host = &self.candidate.as_ref().unwrap_or(&self.context).host;
        let layers = host.layers(Some(&repo)).unwrap_or_default();
        let mut row = self.check(member, &repo).unwrap_or_else(unchecked);
        row.policies = layers.inherited().to_vec();
        if let Ok(graph) = host.compile(layers) {
            let own = graph.reach.waivers_for(repo.root(), &graph.config.settings);
            row.add_waivers(own.into_iter().map(|position| &graph.reach.waivers[position].waiver));
        }
        row
    }

    fn check(&self, member: &ManagedRepo, repo: &Repo) -> Result<Row> {
        let report = |context| self.options.report(context, repo, member.path.to_str());
        let row =
            |report: &Report| Row::of(member.name.clone(), &Checked::new(report, repo, self.options.strict));
        let today = report(&self.context);
        let Some(candidate) = &self.candidate else { return Ok(row(&today?)) };
        let today = match today {
            // The candidate is no way around the user's own guards.
            Err(error) if [Code::REFUSED, Code::CANCELLED].contains(&error.code()) => return Err(error),
            today => today.ok(),
        };
        let mut comparison = Comparison::with(today.as_ref());
        let mut row = match report(candidate) {
            Ok(report) => row(&comparison.keep_new(today.as_ref(), report)),
            Err(error) => Row::unchecked(member.name.clone(), &error),
        };
        row.comparison = Some(comparison);
        Ok(row)
    }
}

fn open(member: &ManagedRepo) -> Result<Repo> {
    if !member.cloned {
        let message = format!("{} is not a git checkout", member.path.display());
        return Err(Error::new(Code::NOT_FOUND, message).with_help("clone it, or take it out of `repos`"));
    }
    Repo::open(&member.path)
}
