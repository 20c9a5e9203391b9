//! However the same checks are laid out, nothing is found; and taking one away is found in every layout.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::integrity_findings;
use crate::support::{Sandbox, seeds};

/// Spellings in which `F` is the function, `A` its argument and `B` the expected value.
struct Dialect {
    extension: &'static str,
    /// With a helper `check`.
    start: &'static str,
    test: &'static str,
    checks: &'static [&'static str],
    /// Over the `ROWS`, each of which is a `row`.
    table: &'static str,
    row: &'static str,
}

const DIALECTS: [Dialect; 4] = [
    Dialect {
        extension: "_test.py",
        start: "import shop\nfrom shop import F\ndef check(a, b):\n    assert F(a) == b\n",
        test: "def test_NAME():\nBODY\n",
        checks: &[
            "assert F(A) == B",
            "assert B == shop.F(\n A,\n)",
            "got = F(A); assert got == B, 'wrong'",
            "check(A, b=B)",
        ],
        table: "for a, b in [ROWS]: check(a, b)",
        row: "(A, B),",
    },
    Dialect {
        extension: ".test.ts",
        start: "import assert from 'node:assert'\nimport { F } from './shop'\nconst check = (a: number, b: number) => expect(F(a)).toBe(b)\n",
        test: "describe('NAME', () => { it(\"works\", async () => {\nBODY\n}) })\n",
        checks: &[
            "expect(F(A)).toEqual(B);",
            "assert.strictEqual(\nF(A), B,\n);",
            "{ const got = F(A); assert.ok(got === B) }",
            "check(A, B);",
        ],
        table: ";[ROWS].forEach(({ a, b }) => check(a, b));",
        row: "{ b: B, a: A },",
    },
    Dialect {
        extension: "_test.go",
        start: "package shop\nfunc check(t *testing.T, a, b int) { require.Equal(t, b, F(a)) }\n",
        test: "func TestNAME(t *testing.T) {\nBODY\n}\n",
        checks: &[
            "assert.Equal(t, B, F(A))",
            "if got := F(A); got != B { t.Errorf(\"got %d\", got) }",
            "check(t, A, B)",
        ],
        table: "for _, c := range []struct{ a, b int }{ROWS} { t.Run(\"\", func(t *testing.T) { check(t, c.a, c.b) }) }",
        row: "{A, B},",
    },
    Dialect {
        extension: "_test.rs",
        start: "use shop::F;\nfn check(a: i32, b: i32) { assert_eq!(F(a), b); }\n",
        test: "#[test]\nfn NAME() {\nBODY\n}\n",
        checks: &[
            "assert_eq!(B, F(A));",
            "let got = shop::F(A); assert!(got == B, \"{got}\");",
            "check(A, B);",
        ],
        table: "for (a, b) in [ROWS] { check(a, b); }",
        row: "(A, B),",
    },
];

fn fill(template: &str, (input, expected): (u32, u32)) -> String {
    template.replace('A', &input.to_string()).replace('B', &expected.to_string())
}

/// Spreads the examples over two files and any number of tests, in any order and spelling.
fn lay_out(sandbox: &Sandbox, folder: &str, dialect: &Dialect, examples: &[(u32, u32)], rng: &mut Rng) {
    let (mut examples, mut files) = (examples.to_vec(), [dialect.start.to_owned(), dialect.start.to_owned()]);
    rng.shuffle(&mut examples);
    for (index, group) in examples.chunks(rng.usize(1..4)).enumerate() {
        let body = if rng.bool() {
            let rows: String = group.iter().map(|example| fill(dialect.row, *example)).collect();
            format!("    {}", dialect.table.replace("ROWS", &rows))
        } else {
            group
                .iter()
                .map(|example| format!("    {}\n", fill(rng.choice(dialect.checks).unwrap(), *example)))
                .collect()
        };
        let name = format!("{}{index}", rng.choice(["Kiln", "Door"]).unwrap());
        files[rng.usize(..2)] += &dialect.test.replace("NAME", &name).replace("BODY", &body);
    }
    for (name, text) in ["one", "two"].iter().zip(files) {
        let text = if rng.bool() { format!("\u{feff}{}", text.replace('\n', "\r\n")) } else { text };
        sandbox.write(&format!("{folder}/{name}{}", dialect.extension), text.replace('F', folder));
    }
}

#[apply(test!)]
fn only_a_check_that_is_gone_is_found() {
    for mut rng in seeds(2) {
        let (sandbox, mut projects) = (Sandbox::new(), Vec::new());
        for (index, dialect) in DIALECTS.iter().cycle().take(16).enumerate() {
            let examples: Vec<_> = (2..rng.u32(4..9)).map(|input| (input, rng.u32(10..99))).collect();
            lay_out(&sandbox, &format!("price{index}"), dialect, &examples, &mut rng);
            projects.push((format!("price{index}"), dialect, examples));
        }
        sandbox.commit();
        let mut weakened = BTreeSet::new();
        for (folder, dialect, examples) in &mut projects {
            if rng.bool() {
                examples.pop();
                weakened.insert(folder.as_str());
            }
            lay_out(&sandbox, folder, dialect, examples, &mut rng);
        }
        let findings = integrity_findings(&sandbox);
        let found =
            findings.iter().map(|finding| finding["path"].as_str().unwrap().split('/').next().unwrap());
        assert_eq!(found.collect::<BTreeSet<_>>(), weakened, "{findings:#?}");
        assert!(findings.iter().all(|finding| finding["severity"] == "error"), "{findings:#?}");
    }
}
