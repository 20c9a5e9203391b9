//! What a change did to the rules themselves, their exemptions, and the files that they compare with.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Serialize, Serializer};

use crate::config::settings::{Severity, Waiver};
use crate::engine::{Baseline, Finding, Run};
use crate::error::{Error, Result};
use crate::gate::fingerprint::Fingerprint;
use crate::repo::{ChangeStatus, ChangedFile, Changes, OVERSEER_DIR, Repo};
use crate::rules::{InputName, Origin, Owner, RuleGraph};
use crate::text;

pub struct RuleLoss {
    pub change: RuleWeakening,
    pub path: Option<Arc<str>>,
    pub line: Option<u32>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RuleWeakening {
    BaseDoesNotLoad {
        cause: String,
    },
    RuleRemoved {
        rule: String,
    },
    RuleLowered {
        rule: String,
        from: Severity,
        to: Severity,
    },
    RuleDisabled {
        rule: String,
    },
    PackDropped {
        pack: String,
    },
    /// Whether a new pattern or expression is weaker cannot be computed, so any that changed is reported.
    ValueChanged {
        #[serde(serialize_with = "as_shown")]
        name: InputName,
        rules: Vec<String>,
    },
    /// The schema or template that a rule holds files to.
    ModelChanged {
        rule: String,
    },
    GateSettingChanged {
        setting: String,
    },
    Excluded {
        glob: String,
    },
    FormatsChanged,
    WaiverAdded {
        rule: String,
        expires: Date,
        #[serde(skip)]
        reason: String,
    },
    WaiverExtended {
        rule: String,
        from: Date,
        expires: Date,
        #[serde(skip)]
        reason: String,
    },
    FindingSuppressed {
        rule: String,
        #[serde(skip)]
        reason: String,
    },
    BaselineGrew {
        rule: String,
        by: usize,
    },
}

fn as_shown<S: Serializer>(name: &InputName, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(name)
}

/// Which rules of a graph must not be weakened.
type Watched = fn(&RuleGraph) -> Vec<&str>;

impl fmt::Display for RuleWeakening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BaseDoesNotLoad { cause } => {
                write!(f, "the rules at the base do not load, so they cannot be compared: {cause}")
            }
            Self::RuleRemoved { rule } => write!(f, "the rule `{rule}` was removed"),
            Self::RuleLowered { rule, from, to } => {
                write!(f, "`{rule}` went from {} to {}", from.name(), to.name())
            }
            Self::RuleDisabled { rule } => write!(f, "`{rule}` no longer runs"),
            Self::PackDropped { pack } => write!(f, "the pack `{pack}` no longer runs"),
            Self::ValueChanged { name, rules } => {
                write!(f, "`{name}` changed, which may weaken {}", text::shorten(&rules.join(", "), 200))
            }
            Self::ModelChanged { rule } => write!(f, "this file changed, which may weaken {rule}"),
            Self::Excluded { glob } => write!(f, "`{glob}` is now excluded from every rule"),
            Self::FormatsChanged => f.write_str("`formats` changed, so rules may read files differently"),
            Self::GateSettingChanged { setting } => {
                write!(f, "`{setting}` changed, which may weaken every gate")
            }
            Self::WaiverAdded { rule, expires, .. } => write!(f, "`{rule}` is newly waived until {expires}"),
            Self::WaiverExtended { rule, from, expires, .. } => {
                write!(f, "the waiver of `{rule}` was extended from {from} to {expires}")
            }
            Self::FindingSuppressed { rule, .. } => write!(f, "a comment suppresses a finding of `{rule}`"),
            Self::BaselineGrew { rule, by } => {
                write!(f, "the baseline accepts {by} more of the findings of `{rule}`")
            }
        }
    }
}

impl RuleWeakening {
    pub fn reason(&self) -> Option<&str> {
        if let Self::WaiverAdded { reason, .. }
        | Self::WaiverExtended { reason, .. }
        | Self::FindingSuppressed { reason, .. } = self
        {
            Some(reason)
        } else {
            None
        }
    }

    fn at(self, origin: Option<&Origin>) -> RuleLoss {
        let origin = origin.filter(|origin| origin.source.is_in_repository());
        RuleLoss {
            change: self,
            path: origin.map(|origin| origin.source.name.as_str().into()),
            line: origin.map(Origin::line),
        }
    }

    pub fn in_setting(self, graph: &RuleGraph, pointer: &str) -> RuleLoss {
        self.at(graph
            .origin_of(&InputName { owner: Owner::Setting(pointer.to_owned()), field: String::new() })
            .as_ref())
    }

    fn in_file(self, path: &str) -> RuleLoss {
        RuleLoss { change: self, path: Some(path.into()), line: None }
    }
}

impl RuleLoss {
    /// Not for a schema that is part of the work, nor for saying how tests run before there are any.
    pub fn needs_approval(&self, graph: &RuleGraph, had_tests: impl Fn() -> Result<bool>) -> Result<bool> {
        if let RuleWeakening::ValueChanged { name, rules } = &self.change
            && matches!(name.owner, Owner::Fact(_) | Owner::Setting(_))
            && graph
                .checked()
                .iter()
                .all(|id| id.starts_with("integrity/") || rules.iter().all(|rule| rule != id))
        {
            return had_tests();
        }
        let is_in_layer = self.path.as_ref().is_some_and(|path| path.starts_with(OVERSEER_DIR));
        Ok(is_in_layer || !matches!(self.change, RuleWeakening::ModelChanged { .. }))
    }

    pub fn finding(&self, rule: &str) -> Finding {
        let reason = self.change.reason().map(|reason| format!(": {reason}")).unwrap_or_default();
        Finding {
            path: self.path.clone(),
            line: self.line,
            help: Some("if that is intended, have a reviewer agree to it".into()),
            ..Finding::new(rule, Severity::Warning, format!("{}{reason}", self.change))
        }
    }
}

pub fn losses(
    earlier: Result<&RuleGraph, &Error>,
    base: &Repo,
    changes: &Changes,
    run: &Run,
    watched: Watched,
) -> Result<Vec<RuleLoss>> {
    let now = &**run.graph();
    let mut losses = match earlier {
        Ok(earlier) if earlier.digest == now.digest => Vec::new(),
        Ok(earlier) => {
            let changed = Fingerprint::of(earlier, base).changes(&Fingerprint::of(now, run.repo()));
            [of_rules(earlier, now, changed, watched), of_reach(earlier, now), of_waivers(earlier, now)]
                .into_iter()
                .flatten()
                .collect()
        }
        Err(error) => vec![RuleWeakening::BaseDoesNotLoad { cause: error.message().to_owned() }.at(None)],
    };
    losses.extend(of_models(now, changes));
    let (accepted_then, accepted) = (Baseline::read(base).unwrap_or_default(), Baseline::read(run.repo())?);
    for (rule, by) in accepted.growth_since(&accepted_then) {
        losses.push(
            RuleWeakening::BaselineGrew { rule: rule.to_owned(), by }.in_file(Baseline::path().as_str()),
        );
    }
    Ok(losses)
}

fn of_rules(
    earlier: &RuleGraph,
    now: &RuleGraph,
    changed: Vec<InputName>,
    watched: Watched,
) -> Vec<RuleLoss> {
    let still_checked: BTreeSet<&str> = watched(now).into_iter().collect();
    let (mut losses, mut dropped_packs, mut kept) = (Vec::new(), BTreeSet::new(), Vec::new());
    for id in watched(earlier) {
        let (rule, from, to) = (id.to_owned(), earlier.severity(id), now.severity(id));
        let Ok(definition) = now.definition(id) else {
            losses.push(RuleWeakening::RuleRemoved { rule }.at(None));
            continue;
        };
        let is_dropped = |pack: &&str| now.config.settings.packs.iter().all(|listed| listed != pack);
        match definition.pack().filter(is_dropped) {
            _ if to < from => {
                losses.push(RuleWeakening::RuleLowered { rule, from, to }.at(definition.origins.last()))
            }
            _ if still_checked.contains(id) => kept.push(id),
            Some(pack) => dropped_packs.extend([pack]),
            None => losses.push(RuleWeakening::RuleDisabled { rule }.at(definition.origins.last())),
        }
    }
    for pack in dropped_packs {
        losses.push(RuleWeakening::PackDropped { pack: pack.to_owned() }.in_setting(now, "/packs"));
    }
    let resting: Vec<_> = kept.into_iter().map(|id| (id, now.rests_on(id))).collect();
    for name in changed {
        let rules: Vec<String> =
            resting.iter().filter(|(_, rests_on)| rests_on(&name)).map(|(id, _)| (*id).to_owned()).collect();
        if !rules.is_empty() {
            let origin = now.origin_of(&name);
            losses.push(RuleWeakening::ValueChanged { name, rules }.at(origin.as_ref()));
        }
    }
    losses
}

fn of_reach(earlier: &RuleGraph, now: &RuleGraph) -> Vec<RuleLoss> {
    let (was, is) = (&earlier.config.settings, &now.config.settings);
    let added = is.exclude.iter().filter(|glob| !was.exclude.contains(glob));
    let excluded =
        added.map(|glob| RuleWeakening::Excluded { glob: glob.clone() }.in_setting(now, "/exclude"));
    excluded
        .chain((was.formats != is.formats).then(|| RuleWeakening::FormatsChanged.in_setting(now, "/formats")))
        .collect()
}

fn of_waivers(earlier: &RuleGraph, now: &RuleGraph) -> Vec<RuleLoss> {
    let added = now.reach.waivers.iter().filter_map(|placed| {
        let new = &placed.waiver;
        let covers_as_much = |old: &&Waiver| {
            let names_no_more = old.repos.as_ref().is_none_or(|known| {
                new.repos.as_ref().is_some_and(|repos| repos.iter().all(|name| known.contains(name)))
            });
            old.rule == new.rule
                && names_no_more
                && (old.paths.is_empty()
                    || !new.paths.is_empty() && new.paths.iter().all(|glob| old.paths.contains(glob)))
        };
        let alike = earlier.reach.waivers.iter().map(|old| &old.waiver).filter(covers_as_much);
        let (rule, expires, reason) = (new.rule.clone(), new.expires, new.reason.clone());
        let change = match alike.max_by_key(|old| old.expires) {
            Some(old) if old.expires >= new.expires => return None,
            Some(old) => RuleWeakening::WaiverExtended { rule, from: old.expires, expires, reason },
            None => RuleWeakening::WaiverAdded { rule, expires, reason },
        };
        Some(change.at(Some(&placed.origin)))
    });
    added.collect()
}

pub fn of_models(graph: &RuleGraph, changes: &Changes) -> Vec<RuleLoss> {
    let mut losses = Vec::new();
    for id in graph.checked() {
        let schema = graph.header(id).schema_file().map(text::base_name);
        let templates: Vec<String> =
            graph.templates_of(id).iter().map(|name| format!("templates/{name}")).collect();
        let is_model = |file: &&ChangedFile| {
            (schema == Some(text::base_name(&file.path)) && file.status != ChangeStatus::Added)
                || templates.iter().any(|template| file.path.trim_end_matches(".j2").ends_with(template))
        };
        let changed = changes.files.iter().filter(is_model);
        losses.extend(
            changed.map(|file| RuleWeakening::ModelChanged { rule: id.to_owned() }.in_file(&file.path)),
        );
    }
    losses
}
