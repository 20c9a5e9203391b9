//! Opens a repository's plans with the states that their ledgers give them, and says which is the active one.

use std::cell::LazyCell;
use std::cmp::Reverse;

use super::ledger::Ledger;
use crate::config::Config;
use crate::error::{Code, Error, Result};
use crate::plan::{
    FormatName, OpenPlan, Phase, PhaseId, PhaseState, PlanCatalog, PlanEdit, PlanKey, PlanPlace, PlanSearch,
};
use crate::repo::{ChangeStatus, Changes, Repo, RepoPath};
use crate::text;

const PLAN_NOT_FOUND: Code = Code("plan_not_found");

pub struct ListedPlan<'a> {
    pub path: RepoPath,
    pub format: FormatName,
    pub name: String,
    pub is_archived: bool,
    pub files: Result<Box<dyn OpenPlan + 'a>>,
    claim: Claim,
}

/// Why a plan may be the active one, the best reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Wanted,
    /// The configuration or the environment names it.
    Demanded,
    /// It is overseer's own, and unfinished.
    Own,
    /// Its position among those that a branch or a tool's own record points at.
    PointedAt(usize),
    Edited,
    Pinned,
    Begun,
    NotBegun,
    Finished,
    /// A document that only stands in for overseer's own plan.
    StandIn,
    Unreadable,
    Archived,
}

/// The plan that `wanted` names, or else the active one, if there is any.
pub fn find<'a>(
    repo: &'a Repo,
    config: &'a Config,
    wanted: Option<&str>,
) -> Result<Option<Box<dyn OpenPlan + 'a>>> {
    let catalog = PlanCatalog::new(repo, config);
    match wanted.and_then(|wanted| catalog.named(wanted)) {
        Some(place) => foreign(&catalog, place, &LazyCell::new(|| repo.changes(None).ok())).files.map(Some),
        None => listed(&catalog, wanted)?.into_iter().next().map(|plan| plan.files).transpose(),
    }
}

pub fn not_found(repo: &Repo, config: &Config) -> Error {
    let file = &config.settings.project_defaults.phases_file;
    Error::new(PLAN_NOT_FOUND, format!("{} has no plan in {file}", repo.root().display()))
        .with_help("call plan_project (`overseer plan`) to make one")
}

/// Every plan, with the one that `find` gives first.
pub fn listed<'a>(catalog: &PlanCatalog<'a>, wanted: Option<&str>) -> Result<Vec<ListedPlan<'a>>> {
    let uncommitted = LazyCell::new(|| catalog.repo.changes(None).ok());
    let (named, demanded) = (wanted.and_then(|wanted| catalog.named(wanted)), catalog.demanded());
    let pointed_at = catalog.pointed_at();
    let mut plans: Vec<ListedPlan> = native(catalog, wanted).into_iter().collect();
    for place in catalog.places() {
        let is_it = |other: &PlanPlace| std::ptr::eq(other, place);
        let mut plan = foreign(catalog, place, &uncommitted);
        plan.claim = match pointed_at.iter().position(|other| is_it(other)) {
            _ if named.is_some_and(is_it) => Claim::Wanted,
            _ if demanded.is_some_and(is_it) => Claim::Demanded,
            Some(at) => Claim::PointedAt(at),
            None => plan.claim,
        };
        plans.push(plan);
    }
    // Among equals, the highest feature number and the latest archive come first.
    plans.sort_by_cached_key(|plan| {
        let is_numbered = plan.is_archived || plan.format == FormatName::SpecKit;
        (
            plan.claim,
            Reverse(is_numbered.then(|| text::base_name(text::dir_name(plan.path.as_str())).to_owned())),
        )
    });
    match wanted {
        Some(wanted) if plans.first().is_none_or(|first| first.claim != Claim::Wanted) => {
            let help = match plans.as_slice() {
                [] => "the repository has none; `plan.formats` in sentinel.yml says where to look".to_owned(),
                _ => text::shorten(&text::suggest(wanted, plans.iter().map(|plan| plan.path.as_str())), 600)
                    .into_owned(),
            };
            Err(Error::new(PLAN_NOT_FOUND, format!("`{wanted}` is not one of the repository's plans"))
                .with_help(help))
        }
        _ => Ok(plans),
    }
}

fn native<'a>(catalog: &PlanCatalog<'a>, wanted: Option<&str>) -> Option<ListedPlan<'a>> {
    let (files, own) =
        (catalog.native(PlanSearch::Any).transpose()?, &catalog.config.settings.project_defaults.phases_file);
    let path = files.as_ref().map_or(own, |files| &files.plan().path).clone();
    let is_own = path.file_name().eq_ignore_ascii_case(own.file_name());
    let claim = match &files {
        _ if wanted.and_then(|wanted| catalog.path_in_repository(wanted)).as_deref()
            == Some(path.as_str()) =>
        {
            Claim::Wanted
        }
        Ok(files) if is_own && files.plan().current().is_some() => Claim::Own,
        Ok(_) if is_own => Claim::Finished,
        Ok(_) => Claim::StandIn,
        Err(_) if Ledger::path(&PlanKey::NATIVE).is_ok_and(|ledger| catalog.repo.has(&ledger)) => Claim::Own,
        Err(_) => Claim::Unreadable,
    };
    Some(ListedPlan {
        path,
        format: FormatName::Overseer,
        name: String::new(),
        is_archived: false,
        files,
        claim,
    })
}

fn foreign<'a>(
    catalog: &PlanCatalog<'a>,
    place: &PlanPlace,
    uncommitted: &LazyCell<Option<Changes>, impl FnOnce() -> Option<Changes>>,
) -> ListedPlan<'a> {
    let change =
        uncommitted.as_ref().and_then(|changes| Some((changes, changes.status_of(place.path.as_str())?)));
    let mut claim = Claim::Unreadable;
    let files = catalog.open(place).and_then(|mut files| {
        let ledger = Ledger::read(catalog.repo, &place.key)?;
        match change {
            Some((changes, ChangeStatus::Modified)) if !ledger.exists() && place.format.is_gated() => {
                open_what_was_just_ticked(&mut *files, catalog, place, changes)?;
            }
            _ => settle(&mut *files, &ledger)?,
        }
        claim = match files.plan().current() {
            _ if change.is_some_and(|(_, status)| status == ChangeStatus::Modified) => Claim::Edited,
            None => Claim::Finished,
            Some(_) if ledger.exists() => Claim::Pinned,
            Some(_) if files.boxes()?.ticked > 0 => Claim::Begun,
            Some(_) => Claim::NotBegun,
        };
        Ok(files)
    });
    let PlanPlace { path, format, name, is_archived, .. } = place.clone();
    ListedPlan {
        path,
        format,
        name,
        is_archived,
        files,
        claim: if is_archived { Claim::Archived } else { claim },
    }
}

/// Once another tool's plan has a ledger, ticks lock nothing: a phase needs a receipt, or to have been done
/// before the ledger began.
pub fn settle(files: &mut dyn OpenPlan, ledger: &Ledger) -> Result<()> {
    if !files.plan().format.is_foreign() || !ledger.exists() {
        return Ok(());
    }
    set_locked(files, |phase| match ledger.phases.get(&phase.id) {
        Some(pin) if pin.receipt.is_some() => true,
        Some(pin) if pin.is_unfinished() => false,
        _ => phase.is_locked() && ledger.adopted.contains(&phase.id),
    })
}

/// Without a ledger, a phase whose last box is not yet committed has just been finished, and awaits its gate.
fn open_what_was_just_ticked(
    files: &mut dyn OpenPlan,
    catalog: &PlanCatalog,
    place: &PlanPlace,
    changes: &Changes,
) -> Result<()> {
    let committed = catalog.repo.before(changes, |path| path == place.path.as_str())?;
    let Ok(earlier) = PlanCatalog::new(&committed, catalog.config).open(place) else { return Ok(()) };
    set_locked(files, |phase| phase.is_locked() && earlier.plan().get(phase.id).is_some_and(Phase::is_locked))
}

/// The first phase that is not locked becomes the current one.
pub fn set_locked(files: &mut dyn OpenPlan, is_locked: impl Fn(&Phase) -> bool) -> Result<()> {
    let phases = &files.plan().phases;
    let current: Option<PhaseId> = phases.iter().find(|phase| !is_locked(phase)).map(|phase| phase.id);
    let state = |phase: &Phase| match is_locked(phase) {
        true => PhaseState::Locked,
        false if Some(phase.id) == current => PhaseState::Current,
        false => PhaseState::Pending,
    };
    files.edit(PlanEdit::SetStates(&phases.iter().map(state).collect::<Vec<_>>()))
}
