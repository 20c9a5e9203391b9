//! Carries a change in a file's data over to its text, by the smallest edits that will do.

use crate::config::pointer;
use crate::document::{self, Format, Tree};
use crate::error::Result;

/// A JSON pointer and its new value, or `None` to remove it.
type Step<'a> = (String, Option<&'a Tree>);

/// `text`, which reads as `old`, edited to read as `new`.
pub fn rewrite(format: Format, text: &str, old: &Tree, new: &Tree) -> Result<String> {
    let mut steps = differences("", old, new).into_iter();
    steps.try_fold(text.to_owned(), |text, (at, value)| document::edit(format, &text, 0, &at, value))
}

fn differences<'a>(at: &str, old: &Tree, new: &'a Tree) -> Vec<Step<'a>> {
    match (old, new) {
        _ if old == new => Vec::new(),
        (Tree::Object(entries), Tree::Object(wanted)) => {
            let set = wanted.iter().flat_map(|(key, value)| differences(&pointer(at, key), &old[key], value));
            let gone = entries.keys().filter(|key| !wanted.contains_key(*key));
            set.chain(gone.map(|key| (pointer(at, key), None))).collect()
        }
        (Tree::Array(items), Tree::Array(wanted)) => {
            let same = items.iter().zip(wanted).take_while(|(item, wanted)| item == wanted).count();
            if same == items.len() {
                wanted[same..].iter().map(|item| (pointer(at, "-"), Some(item))).collect()
            } else if items[same + 1..] == wanted[same..] {
                vec![(pointer(at, same), None)]
            } else if items.len() == wanted.len() {
                let inner = |index| differences(&pointer(at, index), &old[index], &new[index]);
                (same..items.len()).flat_map(inner).collect()
            } else {
                vec![(at.to_owned(), Some(new))]
            }
        }
        _ => vec![(at.to_owned(), Some(new))],
    }
}
