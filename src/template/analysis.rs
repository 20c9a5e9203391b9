//! Filters that need a loop, which an expression cannot hold: randomness, graphs and settings by path.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use minijinja::value::ValueKind;
use minijinja::{Environment, Error, Value};

use super::failure;
use super::matching::globbing;

pub(super) fn register(environment: &mut Environment<'static>) {
    environment.add_filter("entropy", entropy);
    environment.add_filter("cycles", cycles);
    environment.add_filter("reachable", reachable);
    environment.add_filter("for_path", for_path);
}

/// Shannon entropy, in bits for each byte.
pub(super) fn entropy(text: String) -> f64 {
    let mut counts = [0_usize; 256];
    text.bytes().for_each(|byte| counts[usize::from(byte)] += 1);
    let shares = counts.iter().filter(|&&count| count > 0).map(|&count| count as f64 / text.len() as f64);
    shares.fold(0.0, |bits, share| bits - share * share.log2())
}

/// The entries of a map, or the items of a list of two-item lists.
fn pairs(value: &Value) -> Result<Vec<(Value, Value)>, Error> {
    let pair = |item: Value| match (value.kind(), item.kind(), item.len()) {
        (ValueKind::Map, ..) => Ok((item.clone(), value.get_item(&item)?)),
        (_, ValueKind::Seq, Some(2)) => Ok((item.get_item_by_index(0)?, item.get_item_by_index(1)?)),
        _ => Err(failure("a map or a list of pairs is needed")),
    };
    value.try_iter()?.map(pair).collect()
}

/// Each pair leads from a node to another, or to a list of them.
fn graph(edges: &Value) -> Result<IndexMap<Value, Vec<Value>>, Error> {
    let mut graph = IndexMap::<_, Vec<_>>::new();
    for (from, to) in pairs(edges)? {
        let targets = graph.entry(from).or_default();
        match to.kind() {
            ValueKind::Seq | ValueKind::Iterable => targets.extend(to.try_iter()?),
            _ => targets.push(to),
        }
    }
    Ok(graph)
}

/// Only cycles that share no node are given, since all of them can be exponentially many.
fn cycles(edges: &Value) -> Result<Vec<Value>, Error> {
    let graph = graph(edges)?;
    let targets = |node: &Value| graph.get(node).map_or(&[][..], Vec::as_slice).iter();
    // A node's place on the trail, or `None` once it has been left.
    let mut places = HashMap::<&Value, Option<usize>>::new();
    let mut found = Vec::new();
    for start in graph.keys() {
        if places.contains_key(start) {
            continue;
        }
        places.insert(start, Some(0));
        let mut trail = vec![(start, targets(start))];
        // The trail before this place may be part of a cycle that was already given.
        let mut unused = 0;
        while let Some((node, ahead)) = trail.last_mut() {
            let Some(next) = ahead.next() else {
                places.insert(*node, None);
                trail.pop();
                unused = unused.min(trail.len());
                continue;
            };
            match places.get(next) {
                Some(&Some(place)) if place >= unused => {
                    found.push(
                        trail[place..].iter().map(|&(node, _)| node.clone()).collect::<Vec<_>>().into(),
                    );
                    unused = trail.len();
                }
                Some(_) => {}
                None => {
                    places.insert(next, Some(trail.len()));
                    trail.push((next, targets(next)));
                }
            }
        }
    }
    Ok(found)
}

fn reachable(edges: &Value, roots: Vec<Value>) -> Result<Vec<Value>, Error> {
    let graph = graph(edges)?;
    let mut reached: IndexSet<&Value> = roots.iter().collect();
    let mut done = 0;
    while let Some(&node) = reached.get_index(done) {
        reached.extend(graph.get(node).into_iter().flatten());
        done += 1;
    }
    Ok(reached.into_iter().cloned().collect())
}

/// Merges the maps whose globs match a path; a later one wins.
fn for_path(sections: &Value, path: &Value) -> Result<Value, Error> {
    let mut settings = Vec::new();
    for (globs, section) in pairs(sections)? {
        if globbing(path, &globs)? {
            settings.extend(pairs(&section)?);
        }
    }
    Ok(Value::from_pairs(settings))
}
