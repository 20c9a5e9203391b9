//! JSONPath on stored documents, with serde_json_path on trees as the oracle.

use overseer::internals::document::{Document, Selector, Tree};
use serde_json::json;
use serde_json_path::JsonPath;

use crate::support::seeds;

const KEYS: [&str; 6] = ["a", "b", "é", "it's", "q\"/~\\", "$ ]"];
const SEGMENTS: &str = r#".a|.b|.é|.*|..a|..*|[*]|[0]|[-1]|[7]|[1:]|[::-1]|[-2:0:-1]|[:9:2]|[::0]|[ 0 , 'a' ]| .a|['it\'s']
|["q\"/~\\"]|['q"/~\\']|['$ ]','\u00e9']|..[0,'b']|[?@.a]|[?@ == 1]|..[?@.a == $.b]|[?!@['a'] && @.b > 1]|[?@ .a]|[?@[0]]
|[?length(@) > 1]|[?count(@.*) == 2]|[?@[?@.a]]|[?@['a','b']]|[?match(@.a, '[$@x]')]|[?@..b,0]|[?$[?@ == 1]]|[?@.a.b == null]"#;

fn random_tree(rng: &mut fastrand::Rng, depth: u8) -> Tree {
    match rng.u8(if depth == 0 { 0..1 } else { u8::from(depth > 2)..4 }) {
        0 => rng.choice([json!(1), json!(2.5), json!(-3), json!("x"), json!(null), json!(true)]).unwrap(),
        1 => (0..rng.u8(..5)).map(|_| random_tree(rng, depth - 1)).collect(),
        _ => (0..rng.u8(..7)).map(|_| (rng.choice(KEYS).unwrap(), random_tree(rng, depth - 1))).collect(),
    }
}

#[apply(test!)]
fn a_selector_gives_the_nodes_and_pointers_that_the_library_gives() {
    let segments: Vec<&str> = SEGMENTS.split('\n').flat_map(|line| line.split_terminator('|')).collect();
    let mut matches = 0;
    for mut rng in seeds(600) {
        let tree = random_tree(&mut rng, 4);
        let path = (0..rng.u8(..4)).fold("$".to_owned(), |path, _| path + rng.choice(&segments).unwrap());
        let Ok(oracle) = JsonPath::parse(&path) else {
            assert!(Selector::parse(&path).is_err(), "{path}");
            continue;
        };
        let located = oracle.query_located(&tree);
        let expected: Vec<_> =
            located.iter().map(|found| (found.location().to_json_pointer(), found.node().clone())).collect();
        let (document, mut found) = (Document::of_tree(&tree), Vec::new());
        let visited = Selector::parse(&path).unwrap().try_for_each(document.root(0).unwrap(), |selected| {
            found.push((selected.pointer(), selected.node.to_tree()));
            Ok::<_, ()>(())
        });
        assert_eq!((visited, &found), (Ok(()), &expected), "{path} on {tree}");
        matches += found.len();
    }
    assert!(matches > 600, "{matches}");
}

#[apply(test!)]
fn a_path_that_could_select_without_end_is_refused() {
    for (path, limit) in [
        (format!("${}", "[*,*]".repeat(11)), "1024 alternatives"),
        (format!("$[?count(@{}) > 1]", "[0,0]".repeat(40)), "1024 alternatives"),
        (format!("$[?{}@{}]", "(".repeat(900), ")".repeat(900)), "32 deep"),
        (format!("${}", ".a".repeat(9_000)), "4096 bytes"),
    ] {
        assert!(Selector::parse(&path).unwrap_err().contains(limit), "{path}");
    }
}
