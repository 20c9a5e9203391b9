//! The one test binary. Blank lines keep the modules of different areas apart.

pub mod support;

mod checking;

mod docs;

mod documents;

mod learning;

mod local;

mod plans;

mod packs;

mod reports;

mod schemas;

mod serving;

mod stacks;

mod workspace;
