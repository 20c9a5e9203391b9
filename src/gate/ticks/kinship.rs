//! What the names of two files say of whether one could stand for the other.

use heck::ToSnakeCase;

use crate::config::settings::TaskWords;
use crate::gate::whereabouts::{are_of_a_kind, named_folder};
use crate::text;

#[derive(Clone, Copy)]
pub struct Kinship<'a>(pub &'a TaskWords);

impl Kinship<'_> {
    /// Code is no sign of its test, nor a test of its code.
    pub fn is_like(self, one: &str, other: &str) -> bool {
        are_of_a_kind(one, other, self.0) && self.is_test(one) == self.is_test(other)
    }

    pub fn is_test(self, path: &str) -> bool {
        words_of(path).iter().any(|word| self.0.test_marks.contains(word))
    }

    pub fn is_source(self, path: &str) -> bool {
        self.0.source_extensions.iter().any(|known| known == text::extension(path))
    }

    /// A name that every folder has, such as `index`, goes by its folder.
    pub fn name_words(self, path: &str) -> Vec<String> {
        let telling = |name: &str| {
            let all = words_of(name).into_iter();
            all.filter(|word| !self.0.test_marks.contains(word) && !word.starts_with(char::is_numeric))
        };
        let own: Vec<String> = telling(text::stem(path)).collect();
        match own.as_slice() {
            [only] if self.0.common_names.contains(only) => telling(named_folder(path)).collect(),
            _ => own,
        }
    }
}

pub fn words_of(name: &str) -> Vec<String> {
    name.to_snake_case().split('_').filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
