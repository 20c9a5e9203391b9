//! Child processes with a deadline, masked and bounded output, and no survivors; and the threads that wait for them.

mod cancel;
mod child;
mod detach;
mod escapes;
mod group;
mod mask;
mod output;
mod program;
mod progress;
mod relay;
mod shield;
mod shim;
mod temporary;
mod threads;

pub use cancel::Cancel;
pub use child::{Attachment, Bounds, Ending, run, run_attached, run_watched};
pub use detach::detach;
pub use mask::Mask;
pub use output::{Captured, MAX_COMMAND_OUTPUT, last_lines};
pub use program::command;
pub use progress::{Progress, report_wait};
pub use shield::Shield;
pub use shim::{hand_over, wait_for};
pub use temporary::TemporaryFolder;
pub use threads::{WORKER_STACK_BYTES, lock, on_own_threads, own_workers, prepare_workers, while_waiting};
