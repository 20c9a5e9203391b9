//! The items that a change ticks or locks, for `verify`.

use schemars::JsonSchema;
use serde::Serialize;

use super::claims::Claims;
use super::definitions::read;
use super::history::WorkHistory;
use super::phantoms::{self, JudgedTick, Phantom, PhantomKind};
use super::tracing::{self, TracedRequirement};
use crate::config::settings::Severity;
use crate::engine::{Finding, Options, Run, Verdict};
use crate::error::{Error, Result};
use crate::gate::judge::Judge;
use crate::gate::ledger::Ledger;
use crate::gate::phase_gate::Stage;
use crate::gate::project::Project;
use crate::gate::requirement::brief;
use crate::gate::standing::ItemState;
use crate::gate::trial::Outcomes;
use crate::plan::{self, ItemName, OpenPlan, PhaseId, PlanCatalog, PlanPlace, PlanSearch};
use crate::repo::{ChangeStatus, ChangedFile, Changes, RepoPath};
use crate::text;

const UNREAD: &str = "ticks/unread";

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct TickedItem {
    pub plan: RepoPath,
    pub phase: PhaseId,
    pub phase_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub text: String,
    pub state: ItemState,
    /// Its phase has a receipt.
    pub locked: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    pub proofs: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenged: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    /// Why it is unmet, not run or waived.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Default)]
pub struct Ticks {
    pub items: Vec<TickedItem>,
    /// Of the plans in which something was ticked.
    pub requirements: Vec<TracedRequirement>,
    findings: Vec<Finding>,
}

/// `run` has the changes. A plan is opened only if one of its files is among them.
pub fn ticks_since(run: &Run, changes: &Changes) -> Result<Ticks> {
    let (config, mut ticks) = (&run.graph().config, Ticks::default());
    let any = |is_it: &dyn Fn(&str) -> bool| changes.files.iter().any(|file| is_it(&file.path));
    let has_ledger = any(&Ledger::is_path);
    let may_be_native = has_ledger || any(&|path| text::extension(path).eq_ignore_ascii_case("md"));
    let may_be_foreign = has_ledger || any(&|path| plan::may_belong_to_one(path, &config.settings.plan));
    if !may_be_native && !may_be_foreign {
        return Ok(ticks);
    }
    let view = config.plan_view(run.repo());
    let catalog = PlanCatalog::new(&view, config);
    let is_changed = |path: &RepoPath| changes.status_of(path.as_str()).is_some();
    let native = may_be_native.then(|| catalog.native(PlanSearch::Any).ok()?).flatten();
    let native =
        native.filter(|files| has_ledger || files.files().is_ok_and(|files| files.iter().any(is_changed)));
    let places = if may_be_foreign { catalog.places() } else { &[] };
    let places: Vec<&PlanPlace> = places.iter().filter(|place| is_touched(place, changes)).collect();
    if native.is_none() && places.is_empty() {
        return Ok(ticks);
    }
    let Some(base) = run.base()? else { return Ok(ticks) };
    let base_view = config.plan_view(base.repo());
    // A tick is contradicted by a file that did not change as surely as by one that did.
    let whole = Run::new(run.graph(), run.repo(), Options { only_paths: None, ..run.options().clone() });
    let judge = Judge { run: &whole, commands: &Outcomes::new() };
    let comparer =
        Comparer { now: &catalog, base: &PlanCatalog::new(&base_view, config), judge: &judge, changes };
    if let Some(files) = native {
        let earlier = comparer.base.native(PlanSearch::Any).ok().flatten();
        let path = files.plan().path.clone();
        comparer
            .add(&mut ticks, files, earlier)
            .unwrap_or_else(|error| ticks.findings.push(unread(&path, &error, true)));
    }
    for place in places {
        let earlier = comparer.earlier(place);
        if earlier.is_none() && comparer.is_only_moved(place) {
            continue;
        }
        let was_readable = earlier.is_some();
        let added = catalog.open(place).and_then(|files| comparer.add(&mut ticks, files, earlier));
        added.unwrap_or_else(|error| ticks.findings.push(unread(&place.path, &error, was_readable)));
    }
    Ok(ticks)
}

/// A plan that has a folder to itself keeps there all that can mark its tasks as done.
fn is_touched(place: &PlanPlace, changes: &Changes) -> bool {
    let is_changed = |path: &RepoPath| changes.status_of(path.as_str()).is_some();
    let folder = place
        .path
        .parent()
        .filter(|folder| folder.as_str() != place.project)
        .map(|folder| format!("{folder}/"));
    let is_in_folder = folder.is_some_and(|folder| {
        let first = changes.files.partition_point(|file| file.path < folder);
        changes.files.get(first).is_some_and(|file| file.path.starts_with(&folder))
    });
    is_in_folder
        || is_changed(&place.path)
        || Ledger::path(&place.key).is_ok_and(|ledger| is_changed(&ledger))
}

/// A plan that this change has made unreadable may hide ticks. One that never was readable hides none.
fn unread(path: &RepoPath, error: &Error, was_readable: bool) -> Finding {
    let message = format!("its ticks were not checked: {}", error.message());
    let finding = if was_readable {
        Finding::unchecked(UNREAD, message)
    } else {
        Finding::new(UNREAD, Severity::Warning, message)
    };
    Finding { path: Some(path.as_str().into()), help: error.help().map(Into::into), ..finding }
}

struct Comparer<'a> {
    now: &'a PlanCatalog<'a>,
    base: &'a PlanCatalog<'a>,
    judge: &'a Judge<'a>,
    changes: &'a Changes,
}

impl<'a> Comparer<'a> {
    /// The plan as it was. One whose folder was renamed is the one that has gone and had the same phases.
    fn earlier(&self, place: &PlanPlace) -> Option<Box<dyn OpenPlan + 'a>> {
        if let Some(earlier) = self.base.places().iter().find(|earlier| earlier.key == place.key) {
            return self.base.open(earlier).ok();
        }
        let names = |files: &dyn OpenPlan| {
            files.plan().phases.iter().map(|phase| phase.name.clone()).collect::<Vec<_>>()
        };
        let is_gone = |earlier: &&PlanPlace| {
            self.changes.status_of(earlier.path.as_str()).is_some()
                && self.now.places().iter().all(|other| other.key != earlier.key)
        };
        let mut gone =
            self.base.places().iter().filter(is_gone).filter_map(|earlier| self.base.open(earlier).ok());
        gone.find(|earlier| self.now.open(place).is_ok_and(|files| names(&*files) == names(&**earlier)))
    }

    /// It lay where no plan is looked for, and has come here as it was.
    fn is_only_moved(&self, place: &PlanPlace) -> bool {
        fn tail(path: &str) -> [&str; 2] {
            [text::base_name(text::dir_name(path)), text::base_name(path)]
        }
        let is_namesake = |file: &&ChangedFile| {
            file.status == ChangeStatus::Deleted && tail(&file.path) == tail(place.path.as_str())
        };
        let mut gone = self.changes.files.iter().filter(is_namesake);
        gone.any(|file| {
            read(self.base.repo, &file.path)
                .is_some_and(|old| Some(old) == read(self.now.repo, place.path.as_str()))
        })
    }

    fn add(
        &self,
        ticks: &mut Ticks,
        files: Box<dyn OpenPlan + 'a>,
        earlier: Option<Box<dyn OpenPlan + 'a>>,
    ) -> Result<()> {
        let graph = self.judge.graph();
        let project = Project::of(self.now.repo, graph, files)?;
        let earlier = earlier.and_then(|files| Project::of(self.base.repo, graph, files).ok());
        let receipt = |project: &Project, phase| project.ledger().phases.get(&phase)?.receipt.clone();
        let (claims, old) = (
            Claims::of(&project, |_| true)?,
            earlier.as_ref().map(|earlier| Claims::of(earlier, |_| true)).transpose()?,
        );
        let old: Vec<ItemName> = old.iter().flat_map(Claims::names).cloned().collect();
        let mut is_new = vec![true; claims.names().count()];
        for at in plan::pair(&old, &claims.names().collect::<Vec<_>>(), project.gates()).into_iter().flatten()
        {
            is_new[at] = false;
        }
        let mut is_new = is_new.into_iter();
        let gates = claims.gates_of(|gate| {
            let is_newly_locked = gate.stage == Stage::Receipted
                && earlier.as_ref().and_then(|earlier| receipt(earlier, gate.phase))
                    != receipt(&project, gate.phase);
            is_new.next() == Some(true) || is_newly_locked
        });
        if gates.is_empty() {
            return Ok(());
        }
        let history = WorkHistory::new(self.now.repo, self.changes, &project.plan().path);
        let judged = phantoms::judge(self.judge, &project, gates, Some(&history))?;
        for tick in &judged {
            ticks.findings.extend(tick.phantom.as_ref().map(|phantom| finding(&project, tick, phantom)));
            ticks.items.push(item(&project, tick)?);
        }
        ticks.requirements.extend(tracing::trace(&project, &judged)?);
        Ok(())
    }
}

fn item(project: &Project, tick: &JudgedTick) -> Result<TickedItem> {
    let JudgedTick { phase, requirement, standing, phantom } = tick;
    let shortfall = standing
        .shortfall
        .as_ref()
        .filter(|_| matches!(standing.state, ItemState::Unmet | ItemState::NotRun));
    let reason =
        phantom.as_ref().map(|phantom| &phantom.reason).or(shortfall.map(|shortfall| &shortfall.reason));
    Ok(TickedItem {
        plan: project.plan().path.clone(),
        phase: *phase,
        phase_name: project.plan().phase(*phase)?.name.clone(),
        id: requirement.name.id.clone(),
        text: brief(&requirement.name.to_string()),
        state: standing.state,
        locked: project.ledger().phases.get(phase).is_some_and(|pin| pin.receipt.is_some()),
        files: requirement.path.iter().chain(&requirement.files).cloned().collect(),
        proofs: standing.rules.iter().map(tracing::shown_proof).collect(),
        challenged: standing.challenged(),
        evidence: requirement.evidence().map(brief),
        reason: reason.map(String::as_str).or(requirement.waiver()).map(brief),
    })
}

impl PhantomKind {
    const ALL: [Self; 5] = [Self::Missing, Self::Stub, Self::Untouched, Self::FailedProof, Self::Differs];

    /// The id of its findings, and what holds if there are none.
    fn rule(self) -> (&'static str, &'static str) {
        match self {
            Self::Missing => ("ticks/missing", "The files of newly ticked items exist"),
            Self::Stub => ("ticks/stub", "The files of newly ticked items hold more than stubs"),
            Self::Untouched => ("ticks/untouched", "The files of newly ticked items have been worked on"),
            Self::FailedProof => ("ticks/proof", "The proofs of newly ticked items hold"),
            Self::Differs => ("ticks/differs", "The work of newly ticked items is where the plan says"),
        }
    }
}

fn finding(project: &Project, tick: &JudgedTick, phantom: &Phantom) -> Finding {
    let checkbox = tick.requirement.written.as_ref().and_then(|item| item.boxes.first());
    let name = plan::wording::quoted(&text::shorten(&tick.requirement.name.to_string(), 120));
    let help = match phantom.kind {
        PhantomKind::Missing | PhantomKind::Untouched => {
            "do the work, or untick it; if the work is in another file, name that one in the task"
        }
        PhantomKind::Stub | PhantomKind::FailedProof => "finish the work, or untick it",
        PhantomKind::Differs => "if the work is done, make the plan say where and how; if not, untick it",
    };
    let severity = if phantom.kind == PhantomKind::Differs { Severity::Warning } else { Severity::Error };
    Finding {
        path: Some(checkbox.map_or(&project.plan().path, |checkbox| &checkbox.file).as_str().into()),
        line: checkbox.and_then(|checkbox| u32::try_from(checkbox.line).ok()),
        help: Some(help.into()),
        ..Finding::new(phantom.kind.rule().0, severity, format!("{name} is ticked, but {}", phantom.reason))
    }
}

impl Ticks {
    /// None if nothing was ticked.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let verdict = |(id, description): (&str, &str)| {
            let findings = self.findings.iter().filter(|finding| *finding.rule == *id).cloned().collect();
            Verdict { description: Some(description.into()), ..Verdict::of(id, findings) }
        };
        let kinds = if self.items.is_empty() { &[][..] } else { &PhantomKind::ALL };
        let unread = Some(verdict((UNREAD, "The plans that changed can be read")))
            .filter(|unread| !unread.findings.is_empty());
        kinds.iter().map(|kind| verdict(kind.rule())).chain(unread).collect()
    }
}
