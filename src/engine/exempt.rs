//! Leaves out findings that a waiver or the baseline accepts, and reports waivers that do nothing.

use super::baseline::Baseline;
use super::report::{Exempted, Finding, Verdict};
use super::scope;
use super::shared::Shared;
use crate::config::LayerKind;
use crate::config::settings::Severity;
use crate::error::Result;
use crate::rules::spec::Outcome;
use crate::rules::{PlacedWaiver, Rule};

/// The id under which idle waivers are reported.
const WAIVERS_RULE: &str = "overseer/waivers";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exempt {
    WaivedAndBaselined,
    Waived,
}

pub(super) struct Exemptions<'a> {
    shared: &'a Shared,
    baseline: Baseline,
    /// Each waiver, and whether it has accepted anything.
    waivers: Vec<(&'a PlacedWaiver, bool)>,
    today: jiff::civil::Date,
    exempted: Exempted,
}

impl<'a> Exemptions<'a> {
    pub fn read(shared: &'a Shared, exempt: Exempt) -> Result<Self> {
        let baseline =
            if exempt == Exempt::Waived { Baseline::default() } else { Baseline::read(&shared.files.repo)? };
        let (reach, settings) = (&shared.graph.reach, &shared.graph.config.settings);
        let own = shared.waivers.get_or_init(|| reach.waivers_for(shared.files.repo.root(), settings));
        let waivers = own.iter().map(|&position| (&reach.waivers[position], false)).collect();
        Ok(Self { shared, baseline, waivers, today: scope::today(), exempted: Exempted::default() })
    }

    /// The baseline is the repository's own, so it does not reach a locked rule, or a part of one.
    pub fn apply(&mut self, rule: &Rule, findings: &mut Vec<Finding>) {
        let lock = if findings.is_empty() { None } else { self.shared.graph.lock_over(&rule.id) };
        let is_overruled = |placed: &PlacedWaiver| {
            placed.origin.source.kind == LayerKind::Repository
                && !rule.locked
                && lock.is_some_and(|lock| lock.source.kind == LayerKind::User)
        };
        let mut waivers: Vec<_> = self
            .waivers
            .iter_mut()
            .filter(|(placed, _)| *placed.waiver.rule == *rule.id && placed.waiver.expires >= self.today)
            .filter(|(placed, _)| !is_overruled(placed))
            .collect();
        findings.retain(|finding| {
            if finding.unchecked {
                return true;
            }
            let covers = |placed: &PlacedWaiver| {
                placed.paths.is_empty()
                    || finding.path.as_deref().is_some_and(|path| placed.paths.matches(path))
            };
            if let Some((_, is_used)) = waivers.iter_mut().find(|(placed, _)| covers(placed)) {
                *is_used = true;
                self.exempted.waived += 1;
                return false;
            }
            let is_accepted = lock.is_none() && !finding.hides_more && self.baseline.accept(finding);
            self.exempted.baselined += usize::from(is_accepted);
            !is_accepted
        });
        if rule.is_built_in && lock.is_none() {
            let before = findings.len();
            findings.retain(|finding| {
                finding.unchecked || finding.hides_more || !self.baseline.accept_rewritten(finding)
            });
            self.exempted.baselined += before - findings.len();
        }
    }

    pub fn finish(self, verdicts: &mut Vec<Verdict>) -> Exempted {
        let idle = |&(placed, is_used): &(&PlacedWaiver, bool)| {
            let verdict = verdicts.iter().find(|verdict| *verdict.id == *placed.waiver.rule)?;
            let saw_all = self.shared.options.only_paths.is_none()
                && self.shared.options.folder.is_none()
                && matches!(verdict.outcome, Outcome::Pass | Outcome::Fail | Outcome::Skipped);
            if placed.waiver.expires < self.today {
                return Some(at_waiver(
                    placed,
                    &format!("expired on {}", placed.waiver.expires),
                    "fix the findings and remove it, or renew it",
                ));
            }
            (!is_used && saw_all).then(|| at_waiver(placed, "accepts no finding", "remove it"))
        };
        let findings: Vec<Finding> = self.waivers.iter().filter_map(idle).collect();
        if !findings.is_empty() {
            verdicts.push(Verdict {
                severity: Severity::Warning,
                description: Some("Every waiver is in force and in use".into()),
                ..Verdict::of(WAIVERS_RULE, findings)
            });
        }
        self.exempted
    }
}

/// A shared layer's waiver may be meant for other repositories, so there it is only a note.
fn at_waiver(placed: &PlacedWaiver, fault: &str, help: &str) -> Finding {
    let (source, line, rule) = (&placed.origin.source, placed.origin.line(), &placed.waiver.rule);
    let finding = if source.kind == LayerKind::Repository && source.is_in_repository() {
        let finding =
            Finding::new(WAIVERS_RULE, Severity::Warning, format!("the waiver of `{rule}` {fault}"));
        Finding { path: Some(source.name.as_str().into()), line: Some(line), ..finding }
    } else {
        Finding::new(
            WAIVERS_RULE,
            Severity::Note,
            format!("the waiver of `{rule}` at {}:{line} {fault}", source.name),
        )
    };
    Finding { help: Some(help.into()), ..finding }
}
