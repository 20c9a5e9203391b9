//! Changes to a plan. One that weakens a pinned gate needs a reason, which goes on the record.

mod batch;
mod items;
mod operation;
mod phases;
mod pins;
mod ticks;

use batch::Batch;
use operation::need;
pub use operation::{Op, Operation};
pub use ticks::gates_to_prove;

use super::binding::proofs_brought;
use super::judge::Judge;
use super::project::Project;
use crate::error::{Code, Error, Result};
use crate::plan::{List, NewItem, Proof};
use crate::rules::RuleGraph;

const MAX_OPERATIONS: usize = 500;

/// Makes every change or none, and says what each did.
pub fn update(
    project: &mut Project,
    judge: &Judge,
    operations: &[Operation],
    reason: Option<&str>,
) -> Result<Vec<String>> {
    let mut batch = applied(project, judge, operations, reason)?;
    ticks::refuse_unproved(&mut batch)?;
    batch.finish()
}

fn applied<'b, 'a>(
    project: &'b mut Project<'a>,
    judge: &'b Judge,
    operations: &[Operation],
    reason: Option<&'b str>,
) -> Result<Batch<'b, 'a>> {
    if operations.is_empty() || operations.len() > MAX_OPERATIONS {
        let code = if operations.is_empty() { Code::INVALID_INPUT } else { Code::LIMIT_EXCEEDED };
        return Err(Error::new(code, format!("give from 1 to {MAX_OPERATIONS} operations")));
    }
    let mut batch = Batch::new(project, judge, reason);
    for (at, operation) in operations.iter().enumerate() {
        let operation = &resolved(operation, batch.project);
        apply(&mut batch, operation).map_err(|error| error.with_detail("operation", at + 1))?;
    }
    Ok(batch)
}

/// Every proof that these operations bring, as a field or in a sentence.
pub fn proofs_given(graph: &RuleGraph, operations: &[Operation]) -> Result<Vec<Proof>> {
    let mut given = Vec::new();
    for operation in operations {
        let sentence = if operation.op == Op::AddItem { &operation.item } else { &operation.text };
        given.extend(proofs_brought(graph, sentence.as_deref(), &operation.proof.proofs()?));
    }
    Ok(given)
}

/// The operation with each phase's id in place of the number that the plan shows for it.
fn resolved(operation: &Operation, project: &Project) -> Operation {
    let mut operation = operation.clone();
    for id in operation.phase_id.iter_mut().chain(operation.dependencies.iter_mut().flatten()) {
        *id = project.plan().resolve(*id);
    }
    operation.phase_id = operation.phase_id.or_else(|| project.phase_with(operation.item.as_deref()?));
    operation
}

fn apply(batch: &mut Batch, operation: &Operation) -> Result<()> {
    operation.refuse_stray_fields()?;
    if operation.op != Op::AddItem {
        batch.write_additions()?;
    }
    let item = || need("item", operation.item.as_deref().filter(|text| !text.trim().is_empty()));
    let (position, named) =
        (|| need("position", operation.position), || need("phase_id", operation.phase_id));
    let meant = operation.phase_id.or(batch.added_phase).or_else(|| Some(batch.project.plan().current()?.id));
    let (id, rule) = (|| need("phase_id", meant), operation.rule.as_deref());
    let (proofs, with) = (operation.proof.proofs()?, operation.with.as_ref().filter(|with| !with.is_empty()));
    match operation.op {
        Op::Tick => ticks::tick(batch, id()?, item()?, operation.evidence.as_deref(), proofs),
        Op::Untick => ticks::untick(batch, id()?, item()?),
        Op::AddItem => {
            let new = NewItem::new(operation.list.unwrap_or(List::Tasks), item()?);
            let new = items::with_parameters(new.bound_to(rule.filter(|rule| !rule.is_empty())), with)?;
            items::add(batch, id()?, NewItem { proofs, ..new })
        }
        Op::EditItem => items::edit(batch, id()?, item()?, operation.text.as_deref(), (rule, with), proofs),
        Op::MoveItem => items::move_to(batch, id()?, item()?, position()?),
        Op::RemoveItem => items::remove(batch, id()?, item()?),
        Op::Waive => pins::waive(batch, id()?, item()?),
        Op::Amend => pins::amend(batch, id()?, operation.item.as_deref()),
        Op::Reopen => pins::reopen(batch, named()?),
        Op::AddPhase => phases::add(batch, operation),
        Op::EditPhase => phases::edit(batch, id()?, operation),
        Op::MovePhase => phases::move_to(batch, named()?, position()?),
        Op::RemovePhase => phases::remove(batch, named()?),
    }
}
