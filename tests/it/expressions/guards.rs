//! The guards rewrite every expression, so plain minijinja is the oracle for all that they let through.

use minijinja::Environment;
use minijinja::syntax::SyntaxConfig;
use overseer::internals::{Expression, Snippet, Value, context};

use crate::support::seeds;

/// `N`, `B`, `S` and `L` stand for a number, a condition, a text and a list. The first few of each hold no other.
const NUMBERS: &str =
    "n;2;m.k;l[0];N + N;N * N;N - N;-N;(N);((N));L | length;(N if B else N);[N, N] | max;L | sum";
const CONDITIONS: &str = "true;n is odd;m;none;N < N;N>=N;N < N <= N;N == N;not B;B and B;B or B;(B);N in L;N not in L;\
    not N in L;N is not even;not (N) is not odd;N < N not in L;N is gt(N);(B) ~ '' == 'True';S is startingwith(S)";
const TEXTS: &str = "'é<';s;\"a\" 'b';m['t'];S ~ S;S~N;(S) + (S);(S) * 2;(S);S | upper;(S)[1:];s[:N][::-1];L | join(S);\
    (L)|join(d=S);S | replace('a', S,);(S if B else S);{'a': S}.a;dict(a=S).a;(not B) ~ S;-N ~ S;S | trim ();'%s' | format(S)";
const LISTS: &str = "l;[1, 2];range(3);[];[N, N];(L + L);([N] * 2);(N, N) | list;L | select('gt', N);(L)[1:];\
    L | map('int');L | reverse;L | sort(reverse=true);[{'a': N}] | map(attribute='a');L | chain(L) | list";
const TEMPLATES: [&str; 7] = [
    "{{S}} plain text here {{- N -}} \n{{ B }}",
    "some plain text\n  {%- for x in L if B -%}\n  more plain text {{ x }}\n  {% else %}\nnothing at all here{% endfor %}\nthe very end  ",
    "{% set a, b = N, S %}{% set c = namespace(d=L) %}{% set c.d = c.d + [a] %}{{ c.d | join }}{{ b }}",
    "{% macro f(a, b=S) %}plain text here{{ a ~ b }}{{ caller() }}{% endmacro %}{% call f(N, b=S) %}{{ N }}{% endcall %}",
    "{% filter upper | replace('A', S) %}a plain text{% endfilter %}{% set t | trim %} {{ S }} {% endset %}{{ t }}",
    "{% if B %}one plain text{% elif B %}{% raw %}{{ plain text }}{% endraw %}{# a remark #}{% else %}{% with x = S %}{{ x }}{% endwith %}{% endif %}",
    "{% for x in [[N], N] recursive %}{{ loop(x) if x is sequence else x }}{% endfor %}{% autoescape true %}{{ S | safe ~ s }}{% endautoescape %}",
];

fn expand(rng: &mut fastrand::Rng, shape: &str, depth: u8) -> String {
    let mut written = String::new();
    for character in shape.chars() {
        let shapes = match character {
            'N' => NUMBERS,
            'B' => CONDITIONS,
            'S' => TEXTS,
            'L' => LISTS,
            _ => {
                written.push(character);
                continue;
            }
        };
        let shapes: Vec<&str> = shapes.split(';').take(if depth == 0 { 4 } else { usize::MAX }).collect();
        let shape = *rng.choice(&shapes).unwrap();
        written += &expand(rng, shape, depth.saturating_sub(1));
    }
    written
}

fn variables() -> Value {
    context! {n => 3, s => "a<b", l => vec![4, 1], m => context! {k => 5, t => "x"}}
}

#[apply(test!)]
fn a_guarded_expression_gives_what_a_plain_one_does() {
    let (plain, mut compared) = (Environment::new(), 0);
    for mut rng in seeds(1500) {
        let shape = rng.choice(["N", "B", "S", "L", "[B, S]"]).unwrap();
        let source = expand(&mut rng, shape, 3);
        let Ok(expected) = plain.compile_expression(&source).and_then(|compiled| compiled.eval(variables()))
        else {
            continue;
        };
        match Expression::new(&source).eval(variables()) {
            Ok(value) => assert_eq!(value, expected, "{source}"),
            Err(error) => assert!(error.contains("order"), "{error}: {source}"),
        }
        compared += 1;
    }
    assert!(compared > 1000, "{compared}");
}

#[apply(test!)]
fn a_guarded_template_gives_what_a_plain_one_does() {
    let (mut plain, mut compared) = (Environment::new(), 0);
    plain.set_syntax(
        SyntaxConfig::builder()
            .trim_blocks(true)
            .lstrip_blocks(true)
            .keep_trailing_newline(true)
            .build()
            .unwrap(),
    );
    for mut rng in seeds(700) {
        let shape = rng.choice(TEMPLATES).unwrap();
        let source = expand(&mut rng, shape, 2);
        let Ok(expected) = plain.render_str(&source, variables()) else { continue };
        match Snippet::new(&source).render(variables()) {
            Ok(text) => {
                assert_eq!(text.to_lowercase().replace("null", "none"), expected.to_lowercase(), "{source}")
            }
            Err(error) => assert!(error.contains("order"), "{error}: {source}"),
        }
        compared += 1;
    }
    assert!(compared > 500, "{compared}");
}
