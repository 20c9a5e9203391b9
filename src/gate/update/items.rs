//! Operations on the items of one phase.

use super::{Editor, check_item};
use crate::error::{Code, Error, Result};
use crate::gate::boxes::{BoxChange, Change};
use crate::gate::deliverable::identity;
use crate::gate::gate::{Gate, Item};
use crate::gate::ledger::{Pin, Pinned};
use crate::gate::model::{Declared, Phase, PhaseId, quoted};
use crate::gate::project::Field;
use crate::gate::source::Edit;
use crate::gate::{judge, weakened};

impl Editor<'_, '_> {
    fn open_item(&self, id: PhaseId, text: &str) -> Result<(Gate, Item)> {
        self.refuse_locked(id)?;
        let gate = Gate::of(self.project, id)?;
        let item = gate.item(text)?.clone();
        Ok((gate, item))
    }

    pub(super) fn tick(
        &mut self,
        id: PhaseId,
        text: &str,
        ticked: bool,
        evidence: Option<&str>,
    ) -> Result<()> {
        let (mut gate, mut item) = self.open_item(id, text)?;
        if item.mentions.iter().all(|mention| mention.entry.checkbox.is_none()) {
            self.project.list_items(id, &[(item.list, item.text.clone())])?;
            (gate, item) = self.open_item(id, &item.text)?;
        }
        let evidence = if ticked {
            evidence.map_or(Change::Keep, |text| Change::Set(text.to_owned()))
        } else {
            Change::Remove
        };
        self.project.mark(&gate, &[BoxChange { item: &item, ticked, evidence, note: Change::Remove }])?;
        let checked_by =
            item.path.clone().or_else(|| Some(judge::bindings(self.judge.run.graph(), &item).pop()?.rule));
        let caveat = checked_by
            .filter(|_| ticked)
            .map(|by| format!(", but where `{by}` can be checked a tick counts for nothing"));
        self.say(
            id,
            format!(
                "{} {}{}",
                if ticked { "ticked" } else { "unticked" },
                quoted(&item.text),
                caveat.unwrap_or_default()
            ),
        );
        Ok(())
    }

    pub(super) fn add_item(&mut self, id: PhaseId, item: Declared) -> Result<()> {
        self.refuse_locked(id)?;
        check_item(self.judge, &item)?;
        let gates = &self.judge.config().settings.gates;
        let key = identity(&item.text, gates);
        if Gate::of(self.project, id)?
            .items
            .iter()
            .any(|other| other.is_written() && identity(&other.text, gates) == key)
        {
            self.say(id, format!("already has {}", quoted(&item.text)));
            return Ok(());
        }
        self.project.declare(id, &item)?;
        self.project.list_items(id, &[(item.list, item.text.clone())])?;
        self.say(id, format!("added {} to {}", quoted(&item.text), item.list.key()));
        Ok(())
    }

    pub(super) fn edit_item(
        &mut self,
        id: PhaseId,
        old: &str,
        text: Option<&str>,
        rule: Option<&str>,
    ) -> Result<()> {
        let (gate, item) = self.open_item(id, old)?;
        super::need("text` or `rule", text.or(rule))?;
        let mut new = Declared::new(item.list, text.unwrap_or(&item.text));
        match (rule, item.declared.first()) {
            (Some(rule), _) => new.rule = Some(rule.to_owned()).filter(|rule| !rule.is_empty()),
            (None, Some(declared)) => {
                (new.rule, new.params) = (declared.rule.clone(), declared.params.clone())
            }
            (None, None) => {}
        }
        check_item(self.judge, &new)?;
        let bound = new.rule.as_ref().map(|rule| format!(", bound to {rule}")).unwrap_or_default();
        let change = format!("changed {} to {}{bound}", quoted(&item.text), quoted(&new.text));
        self.unpin(id, &item, &change)?;
        let shown = self.project.shown(item.list.into(), &new.text);
        self.project
            .edit_mentions(&gate, &item, |entry| Edit::replace(entry.text_span.clone(), shown.clone()))?;
        let field = |declared: &Declared| Field {
            phase: id,
            pointer: declared.pointer.clone(),
            value: Some(new.to_value()),
        };
        self.project.set_fields(item.declared.iter().map(field).collect())?;
        if item.declared.is_empty() && new.rule.is_some() {
            self.project.declare(id, &new)?;
        }
        self.project.list_items(id, &[(new.list, new.text)])?;
        self.say(id, change);
        Ok(())
    }

    pub(super) fn remove_item(&mut self, id: PhaseId, text: &str) -> Result<()> {
        let (gate, item) = self.open_item(id, text)?;
        if item.required {
            let message = format!("{} is required by `ci_cd.workflows`", quoted(&item.text));
            return Err(Error::new(Code::REFUSED, message).with_help("`waive` it instead"));
        }
        let change = format!("removed {}", quoted(&item.text));
        self.unpin(id, &item, &change)?;
        self.project
            .edit_mentions(&gate, &item, |entry| Edit::remove(entry.lines.start..entry.details_end))?;
        let field = |declared: &Declared| Field { phase: id, pointer: declared.pointer.clone(), value: None };
        self.project.set_fields(item.declared.iter().rev().map(field).collect())?;
        self.say(id, change);
        Ok(())
    }

    pub(super) fn move_item(&mut self, id: PhaseId, text: &str, position: usize) -> Result<()> {
        let (gate, item) = self.open_item(id, text)?;
        self.project.reorder(&gate, &item, position.saturating_sub(1))?;
        self.say(id, format!("moved {} to place {position}", quoted(&item.text)));
        Ok(())
    }

    /// Works on a locked phase too, whose deliverable may since have been retired on purpose.
    pub(super) fn waive(&mut self, id: PhaseId, text: &str) -> Result<()> {
        let gate = Gate::of(self.project, id)?;
        let item = gate.item(text)?;
        let change = format!("waived {}", quoted(&item.text));
        if item.waiver().is_none() {
            let reason = self.record(id, change.clone())?;
            let name = self.project.plan.phase(id)?.name.clone();
            let pin = self.project.lock.phases.entry(id).or_insert_with(|| Pin {
                name,
                allow_attested: gate.allow_attested,
                ..Pin::default()
            });
            if item.pinned.is_none() {
                pin.items.push(item.to_pinned(Vec::new()));
            }
            let gates = &self.judge.config().settings.gates;
            let is_it = |pinned: &&mut Pinned| identity(&pinned.text, gates) == identity(&item.text, gates);
            pin.items.iter_mut().filter(is_it).for_each(|pinned| pinned.waived = Some(reason.to_owned()));
        }
        self.say(id, change);
        Ok(())
    }

    /// Pins one item, or the whole gate, as the files now have it. Amending an item ends its waiver.
    pub(super) fn amend(&mut self, id: PhaseId, text: Option<&str>) -> Result<()> {
        let is_locked = self.project.plan.get(id).is_none_or(Phase::is_locked);
        if let Some(old) = self.project.lock.phases.get(&id).filter(|_| is_locked).cloned() {
            return self.accept_rules(id, &old, text);
        }
        self.refuse_locked(id)?;
        let (gate, gates) = (Gate::of(self.project, id)?, &self.judge.config().settings.gates);
        let only = text.map(|text| gate.item(text).map(|item| identity(&item.text, gates))).transpose()?;
        let Some(pin) = self.project.lock.phases.get_mut(&id) else {
            return Err(
                Error::invalid_input(format!("phase {id} is not pinned yet")).with_help("edit it freely")
            );
        };
        let old = pin.clone();
        match &only {
            Some(key) => pin.items.retain(|pinned| identity(&pinned.text, gates) != *key),
            None => {
                pin.items.retain(|pinned| pinned.waived.is_some());
                (pin.dependencies, pin.allow_attested) = (Vec::new(), true);
            }
        }
        let judged = self.judge.phase(self.project, id)?;
        self.project.pin(&judged)?;
        self.record_losses(id, &old)
    }

    /// A locked phase keeps its items, but may take their rules as the repository now defines them.
    fn accept_rules(&mut self, id: PhaseId, old: &Pin, text: Option<&str>) -> Result<()> {
        let gate = Gate::of_receipt(id, old);
        let only = text.map(|text| gate.item(text)).transpose()?;
        let items = self.project.lock.phases.get_mut(&id).into_iter().flat_map(|pin| &mut pin.items);
        for pinned in items.filter(|pinned| only.is_none_or(|only| only.text == pinned.text)) {
            pinned.rules = pinned.rules.iter().map(|rule| rule.as_in(self.judge.run.graph())).collect();
        }
        self.record_losses(id, old)
    }

    fn record_losses(&mut self, id: PhaseId, old: &Pin) -> Result<()> {
        let changes = weakened::between(old, self.project.lock.phases.get(&id));
        if changes.is_empty() {
            self.say(id, "nothing was weakened");
        }
        for change in changes {
            self.record(id, change.clone())?;
            self.say(id, change);
        }
        Ok(())
    }

    fn unpin(&mut self, id: PhaseId, item: &Item, change: &str) -> Result<()> {
        let gates = &self.judge.config().settings.gates;
        if item.pinned.is_some() {
            self.record(id, change.to_owned())?;
        }
        if let Some(pin) = self.project.lock.phases.get_mut(&id) {
            pin.items.retain(|pinned| identity(&pinned.text, gates) != identity(&item.text, gates));
        }
        Ok(())
    }
}
