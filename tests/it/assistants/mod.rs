//! Hooks and registration. No assistant is run: the tests play its part.

mod guard;
mod install;
mod plugin;
mod replay;
