//! Tools that keep a status for each task. Each task is a phase. They are read, and never written.

pub mod backlog;
mod prose;
pub mod ralph;
pub mod task_master;
