//! MCP on every transport, and registration with assistants.

mod access;
mod approval;
mod arguments;
mod catalogue;
mod elicitation;
mod help;
mod load;
mod long_calls;
mod protocol;
mod roots;
pub mod wire;

use crate::support::Sandbox;

const PLAN: &str = "\
## Phase 1: Groundwork

```yaml
id: 1
status: current
deliverables: [NOTES.md]
done_criteria:
  - {text: The notes are dated, rule: notes/dated}
```
";

const CONFIG: &str = r"
packs: []
rules:
  - {id: notes/dated, description: Notes carry a date, gate_only: true, files: NOTES.md, contains: '\d{4}-\d\d-\d\d'}
";

/// A repository with a plan of one phase, which wants a dated `NOTES.md`.
fn planned() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.config(CONFIG).write("PHASES.md", PLAN).write("PHASE-01.md", "# Phase 1: Groundwork\n");
    sandbox
}
