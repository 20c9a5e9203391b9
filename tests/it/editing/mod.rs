//! `overseer lsp`, through its standard streams. `tests/editors` has Neovim drive it.

mod client;
mod findings;
mod glossary;
mod layers;
mod plans;
