//! A `?` selector. serde_json_path decides it, on a copy of only the members that it names.

use serde_json_path::JsonPath;

use crate::document::{NodeRef, Tree};

#[derive(Debug)]
pub struct Filter {
    /// Runs on `[root, [candidate]]`.
    path: JsonPath,
    of_root: Members,
    of_candidate: Members,
}

/// The members of a node that a filter looks at; `None` for all of it.
type Members = Option<Vec<String>>;

impl Filter {
    /// `written` starts with its `?`. `marks` has each `$` and `@` in it, and the one name that follows, if any.
    pub fn new(written: &str, marks: impl Iterator<Item = (usize, Option<String>)>) -> Option<Self> {
        let (mut of_root, mut of_candidate) = (Some(Vec::new()), Some(Vec::new()));
        let (mut path, mut done) = (String::from("$[1]["), 0);
        for (at, name) in marks {
            let is_root = written[at..].starts_with('$');
            match (if is_root { &mut of_root } else { &mut of_candidate }, name) {
                (Some(names), Some(name)) => names.push(name),
                (members, _) => *members = None,
            }
            if is_root {
                path.extend([&written[done..=at], "[0]"]);
                done = at + 1;
            }
        }
        path.extend([&written[done..], "]"]);
        Some(Self { path: JsonPath::parse(&path).ok()?, of_root, of_candidate })
    }

    /// The input for `keeps`, which serves for every candidate in one document.
    pub fn input(&self, root: NodeRef) -> Tree {
        Tree::Array(vec![copy(root, &self.of_root), Tree::Array(vec![Tree::Null])])
    }

    pub fn keeps(&self, input: &mut Tree, candidate: NodeRef) -> bool {
        input[1][0] = copy(candidate, &self.of_candidate);
        !self.path.query(input).is_empty()
    }
}

fn copy(node: NodeRef, members: &Members) -> Tree {
    let Some(names) = members else { return node.to_tree() };
    names.iter().filter_map(|name| Some((name, node.get(name)?.to_tree()))).collect()
}
