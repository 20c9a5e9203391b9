//! Variables and fields, with a trail of their changes so that a branch or a test can be undone.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::integrity::tests::syntax::Word;
use crate::integrity::tests::term::Term;

pub(super) type ScopeId = usize;

#[derive(Default)]
pub(super) struct Scopes {
    all: Vec<Scope>,
    trail: Vec<Write>,
}

struct Scope {
    parent: Option<ScopeId>,
    variables: FxHashMap<Word, Term>,
}

/// In the trail it holds the value before; from `undo`, the value after.
pub(super) struct Write {
    pub scope: ScopeId,
    pub name: Word,
    pub value: Option<Term>,
}

#[derive(Clone, Copy)]
pub(super) struct Moment {
    scopes: usize,
    trail: usize,
}

impl Scopes {
    pub fn open(&mut self, parent: Option<ScopeId>) -> ScopeId {
        self.all.push(Scope { parent, variables: FxHashMap::default() });
        self.all.len() - 1
    }

    pub fn parent(&self, scope: ScopeId) -> Option<ScopeId> {
        self.all[scope].parent
    }

    pub fn own(&self, scope: ScopeId, name: &str) -> Option<&Term> {
        self.all[scope].variables.get(name)
    }

    pub fn variables(&self, scope: ScopeId) -> Vec<(Word, Term)> {
        let mut all: Vec<_> = self.all[scope].variables.clone().into_iter().collect();
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all
    }

    pub fn find(&self, from: ScopeId, name: &str) -> Option<(ScopeId, &Term)> {
        let mut outwards = std::iter::successors(Some(from), |scope| self.parent(*scope));
        outwards.find_map(|scope| Some((scope, self.own(scope, name)?)))
    }

    pub fn set(&mut self, scope: ScopeId, name: Word, value: Term) {
        let value = self.all[scope].variables.insert(name.clone(), value);
        self.trail.push(Write { scope, name, value });
    }

    pub fn now(&self) -> Moment {
        Moment { scopes: self.all.len(), trail: self.trail.len() }
    }

    /// Takes back what was written since, to the scopes that there were then.
    pub fn undo(&mut self, moment: Moment) -> Vec<Write> {
        let (mut undone, mut seen) = (Vec::new(), FxHashSet::default());
        for Write { scope, name, value } in self.trail.drain(moment.trail..).rev() {
            if scope < moment.scopes {
                let variables = &mut self.all[scope].variables;
                let value = match value {
                    Some(before) => variables.insert(name.clone(), before),
                    None => variables.remove(&name),
                };
                if seen.insert((scope, name.clone())) {
                    undone.push(Write { scope, name, value });
                }
            }
        }
        undone
    }

    /// Frees the scopes opened since, to which nothing may refer any more.
    pub fn discard(&mut self, moment: Moment) {
        self.all.truncate(moment.scopes);
    }
}
