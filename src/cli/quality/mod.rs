//! Commands that run, test and edit rules.

mod adopt;
mod check;
mod eject;
mod rules;
mod setup;
mod trust;

pub(super) use check::CheckOptions;

use super::Declared;

pub fn commands() -> Vec<Declared> {
    vec![
        Declared::of::<check::Check>(),
        Declared::of::<adopt::Fix>(),
        Declared::of::<adopt::WriteBaseline>(),
        Declared::of::<setup::Init>(),
        Declared::of::<trust::Trust>(),
        Declared::of::<rules::List>(),
        Declared::of::<rules::Test>(),
        Declared::of::<rules::Eval>(),
        Declared::of::<eject::Eject>(),
    ]
}
