//! Whether a rule may start its programs.

use super::facts;
use super::options::Commands;
use super::report::{Cause, Finding, Verdict};
use super::shared::Shared;
use crate::error::Result;
use crate::proofs::{self, CommandStanding};
use crate::repo::approvals;
use crate::rules::Rule;
use crate::rules::spec::Outcome;

pub(super) struct Permission {
    pub refusal: Option<Verdict>,
    /// A line names a script or tool that the project does not have yet.
    pub lacks_definition: bool,
}

impl Permission {
    /// `lines` are those of the rule's commands that a plan gave.
    pub fn of<'a>(shared: &Shared, rule: &Rule, lines: impl Iterator<Item = &'a str>) -> Self {
        let (mut of_plan, mut lacks_definition) = (None, false);
        for line in lines {
            let standing = proofs::standing_of(&facts::view(shared, None), line);
            if matches!(standing, Ok(CommandStanding::Defined))
                || approvals::is_approved(&shared.files.repo, line)
            {
                continue;
            }
            lacks_definition |= matches!(standing, Ok(CommandStanding::Awaited { .. }));
            of_plan = of_plan.or_else(|| refusal_of_plan(shared, rule, line, standing));
        }
        Self { refusal: of_plan.or_else(|| refusal(shared, rule)), lacks_definition }
    }
}

/// The verdict of a rule that would start a program, if this run starts none.
pub(super) fn refusal(shared: &Shared, rule: &Rule) -> Option<Verdict> {
    let (cause, reason) = match shared.options.commands {
        Commands::Untrusted => (
            Cause::Untrusted,
            "it runs a command, and this repository is not trusted; run `overseer trust`, or pass --trust",
        ),
        Commands::LeftOut => (
            Cause::CommandsLeftOut,
            "it runs a command, and this run leaves those out; a plain `overseer check` runs them",
        ),
        Commands::Run if shared.files.repo.is_preview() && shared.options.tests.scratch.is_none() => {
            (Cause::CommandsLeftOut, "it runs a command, which would not see changes that are only previewed")
        }
        Commands::Run => return None,
    };
    Some(Verdict::new(rule.id.clone(), Outcome::NotRun).because(Some(cause), reason))
}

/// The verdict on a plan's command that may not run. Whoever can edit a plan must not gain a shell by it.
fn refusal_of_plan(
    shared: &Shared,
    rule: &Rule,
    line: &str,
    standing: Result<CommandStanding>,
) -> Option<Verdict> {
    let id = rule.id.clone();
    match standing {
        Ok(CommandStanding::Defined) => None,
        Ok(CommandStanding::Foreign) if shared.options.is_for_owner => None,
        Ok(CommandStanding::Awaited { falls_back: false })
            if shared.options.is_for_owner && shared.options.commands != Commands::Untrusted =>
        {
            None
        }
        Ok(CommandStanding::Foreign) => {
            let reason = format!("the project does not define `{line}`, and the owner has not approved it");
            let help = "use a script or make target of the project's, or call advance_phase (`overseer advance`), which asks the owner";
            Some(Verdict {
                help: Some(help.to_owned()),
                ..Verdict::new(id, Outcome::NotRun).because(Some(Cause::Unapproved), reason)
            })
        }
        Ok(CommandStanding::Awaited { .. }) => {
            let finding =
                Finding::new(id.clone(), rule.severity, format!("the project does not define `{line}`"));
            let finding = Finding { help: Some("add that script, target or tool".into()), ..finding };
            Some(Verdict { cause: Some(Cause::Undefined), ..Verdict::of(id, vec![finding]) })
        }
        Err(error) => Some(Verdict::of(id.clone(), vec![Finding::unchecked(id, error.to_string())])),
    }
}
