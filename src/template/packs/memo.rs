//! A rule asks about each match or node in turn. What concerns the whole file is worked out only once.

use std::cell::RefCell;
use std::thread::LocalKey;

use minijinja::tests::is_sameas;
use minijinja::{Error, Value};

/// Arguments can be made from a file's contents, so their number needs a bound.
const MAX_ANSWERS: usize = 8;

/// The answers about the text or document that this thread saw last, by argument.
pub(super) struct LastSubject<T>(RefCell<(Value, Vec<(Value, T)>)>);

impl<T> Default for LastSubject<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

pub(super) fn remembered<T: Clone>(
    memo: &'static LocalKey<LastSubject<T>>,
    subject: &Value,
    argument: &Value,
    compute: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    let known = memo.with(|memo| {
        let (last, answers) = &*memo.0.borrow();
        let answer = answers.iter().find(|(asked, _)| is_sameas(asked, argument));
        if is_identical(last, subject) { answer.map(|(_, answer)| answer.clone()) } else { None }
    });
    if let Some(answer) = known {
        return Ok(answer);
    }
    let answer = compute()?;
    memo.with(|memo| {
        let (last, answers) = &mut *memo.0.borrow_mut();
        if !is_identical(last, subject) || answers.len() == MAX_ANSWERS {
            answers.clear();
        }
        *last = subject.clone();
        answers.push((argument.clone(), answer.clone()));
    });
    Ok(answer)
}

/// By address, which cannot be reused while the memo holds the value.
fn is_identical(kept: &Value, other: &Value) -> bool {
    match (kept.as_str(), other.as_str()) {
        (Some(kept), Some(other)) => std::ptr::eq(kept, other),
        _ => is_sameas(kept, other),
    }
}
