//! Bringing an existing repository under its rules: `overseer fix` and `overseer baseline`.

use serde::Serialize;

use crate::cli::{Command, Format, Shell};
use crate::engine::{Baseline, Exempt, Summary};
use crate::error::{Code, Error, Result};
use crate::repo::{ChangeSet, RepoPath};
use crate::rules::Binding;
use crate::scaffold::{self, Fixed, Fixes, Unfixed};
use crate::tools::quality::{Scope, chosen_rules};

#[derive(clap::Args)]
pub struct Fix {
    /// The repository; otherwise the one around the current folder
    path: Option<String>,
    #[command(flatten)]
    scope: Scope,
    /// Show the diff and write nothing
    #[arg(long)]
    dry_run: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct FixOutput {
    dry_run: bool,
    changed_files: Vec<RepoPath>,
    fixed: Vec<Fixed>,
    unfixed: Vec<Unfixed>,
    /// What a check without commands finds afterwards.
    remaining: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

impl Command for Fix {
    const WORDS: &[&str] = &["fix"];
    const ABOUT: &str = "Apply the rules' safe fixes; exits 1 if errors remain";

    fn run(self, shell: &Shell) -> Result<u8> {
        let repo = shell.host().repo(self.path.as_deref())?;
        let lock = (!self.dry_run).then(|| repo.lock_for_writing(&shell.context.cancel)).transpose()?;
        let run = self.scope.run(&shell.context, &repo, false)?;
        let ids = chosen_rules(run.graph(), &self.scope.only)?;
        let bindings: Vec<Binding> = ids.iter().map(|id| Binding::of(*id)).collect();
        let Fixes { changes, fixed, unfixed } = scaffold::fixes(&run, &bindings, Some(Exempt::Waived))?;
        let after = run.on(&repo.after(&changes)).check(&ids, Exempt::WaivedAndBaselined)?;
        lock.map_or(Ok(()), |lock| lock.apply(&changes))?;
        let diff = self.dry_run.then(|| changes.diff());
        let output = FixOutput {
            dry_run: self.dry_run,
            changed_files: changes.paths(),
            fixed,
            unfixed,
            remaining: after.summary,
            diff,
        };
        shell.show("fix", &output, self.format)?;
        Ok(after.exit_code())
    }
}

#[derive(clap::Args)]
pub struct WriteBaseline {
    /// The repository; otherwise the one around the current folder
    path: Option<String>,
    /// Only drop what has been fixed; accept nothing new
    #[arg(long)]
    prune: bool,
    /// Show the diff and write nothing
    #[arg(long)]
    dry_run: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct BaselineOutput {
    dry_run: bool,
    file: RepoPath,
    accepted: usize,
    /// Findings of locked rules, files that do not parse, and with `--prune` new ones.
    not_accepted: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

impl Command for WriteBaseline {
    const WORDS: &[&str] = &["baseline"];
    const ABOUT: &str = "Accept today's findings, so that only new ones fail";

    fn run(self, shell: &Shell) -> Result<u8> {
        let repo = shell.host().repo(self.path.as_deref())?;
        let lock = (!self.dry_run).then(|| repo.lock_for_writing(&shell.context.cancel)).transpose()?;
        // A command's one finding stands for any number of failures, so accepting it would hide new ones.
        let run = shell.context.run(&repo, false)?;
        let report = run.check(&run.graph().checked(), Exempt::Waived)?;
        if let Some(finding) = report.findings.iter().find(|finding| finding.unchecked) {
            let place = finding.place().map(|place| format!("{place}: ")).unwrap_or_default();
            let message = format!("`{}` could not be checked: {place}{}", finding.rule, finding.message);
            return Err(Error::new(Code::CONFLICT, message)
                .with_help("mend that first; the baseline was not written"));
        }
        let mut earlier = self.prune.then(|| Baseline::read(&repo)).transpose()?;
        let accepted: Vec<_> = (report.findings.iter())
            .filter(|finding| {
                !finding.hides_more && run.graph().rule(&finding.rule).is_ok_and(|rule| !rule.locked)
            })
            .filter(|finding| earlier.as_mut().is_none_or(|earlier| earlier.accept(finding)))
            .collect();
        let mut changes = ChangeSet::default();
        changes.write(&repo, &Baseline::path(), Baseline::of(accepted.iter().copied()).to_json())?;
        lock.map_or(Ok(()), |lock| lock.apply(&changes))?;
        let (accepted, not_accepted) = (accepted.len(), report.findings.len() - accepted.len());
        let output = BaselineOutput {
            dry_run: self.dry_run,
            file: Baseline::path(),
            accepted,
            not_accepted,
            diff: self.dry_run.then(|| changes.diff()),
        };
        shell.show("baseline", &output, self.format).map(|()| 0)
    }
}
