//! `fix`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Scope, chosen_rules};
use crate::engine::{Baseline, Exempt, Summary};
use crate::error::{Code, Error, Result};
use crate::gate::Ledger;
use crate::repo::{ChangeSet, RepoPath};
use crate::rules::Binding;
use crate::scaffold::{self, Fixed, Fixes, Unfixed};
use crate::tools::page::{LIST_BYTES, leading};
use crate::tools::{Context, Effect, Tool, Toolset, written};

pub struct Fix;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository; otherwise the one around the current folder")]
    repo_root: Option<String>,
    /// Only these rules: ids, globs of ids, or packs
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    #[serde(default)]
    only: Vec<String>,
    /// Only uncommitted files
    #[arg(long)]
    #[serde(default)]
    changed: bool,
    /// Only changes since this ref
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    #[arg(long, help = "Show the diff and write nothing")]
    #[serde(default)]
    dry_run: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    /// Whether a check without commands passes afterwards.
    ok: bool,
    dry_run: bool,
    changed_files: Vec<RepoPath>,
    fixed: Vec<Fixed>,
    unfixed: Vec<Unfixed>,
    /// How many entries of those three lists were left out, to keep the reply small.
    #[serde(skip_serializing_if = "Option::is_none")]
    omitted: Option<usize>,
    /// What that check finds.
    remaining: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
    #[serde(skip)]
    exit_code: u8,
}

impl Tool for Fix {
    const NAME: &str = "fix";
    const COMMAND: &[&str] = &["fix"];
    const TOOLSET: Toolset = Toolset::Quality;
    const EFFECT: Effect = Effect::Destroys;
    const DESCRIPTION: &str = "Apply the rules' safe fixes, and count what is left. Runs no command.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let Input { repo_root, only, changed, base, dry_run } = input;
        let (ref context, repo) = context.within(repo_root.as_deref())?;
        let scope = Scope { only, changed, base };
        let ((fixed, unfixed, after), changes) = written::write(&repo, dry_run, &context.cancel, |repo| {
            let run = scope.run(context, repo, false)?;
            let ids = chosen_rules(run.graph(), &scope.only)?;
            let bindings: Vec<Binding> = ids.iter().map(|id| Binding::of(*id)).collect();
            let Fixes { changes, fixed, unfixed, .. } =
                scaffold::fixes(&run, &bindings, Some(Exempt::Waived))?;
            if !context.consent.is_owner() {
                refuse_records(&changes)?;
            }
            let after = run.on(&repo.after(&changes)).check(&ids, Exempt::WaivedAndBaselined)?;
            Ok(((fixed, unfixed, after), changes))
        })?;
        let output = Output {
            ok: after.ok,
            exit_code: after.exit_code(),
            remaining: after.summary,
            changed_files: changes.paths(),
            diff: dry_run.then(|| changes.diff()),
            omitted: None,
            dry_run,
            fixed,
            unfixed,
        };
        Ok(if context.host.options.from_shell { output } else { output.shortened() })
    }

    fn exit_code(output: &Output) -> u8 {
        output.exit_code
    }
}

/// A rule can aim its fix at any file, so a client could otherwise rewrite a gate with one.
fn refuse_records(changes: &ChangeSet) -> Result<()> {
    match changes.paths().into_iter().find(|path| Ledger::is_path(path.as_str()) || *path == Baseline::path())
    {
        Some(path) => {
            Err(Error::new(Code::REFUSED, format!("a fix would change {path}, which only the owner may"))
                .with_help("leave its rule out with `only`, or ask the owner"))
        }
        None => Ok(()),
    }
}

impl Output {
    fn entries(&self) -> usize {
        self.changed_files.len() + self.fixed.len() + self.unfixed.len()
    }

    fn shortened(mut self) -> Self {
        self.unfixed.iter_mut().for_each(|site| scaffold::shorten_diff(&mut site.diff));
        let (all, share) = (self.entries(), LIST_BYTES / 3);
        let short = Self {
            changed_files: leading(self.changed_files, share),
            fixed: leading(self.fixed, share),
            unfixed: leading(self.unfixed, share),
            ..self
        };
        Self { omitted: (short.entries() < all).then(|| all - short.entries()), ..short }
    }
}
