# A proof that is offered after the pin must fail with the phase's work taken away.
- name: a test that passed before, one that checks nothing new and a command that cannot fail prove nothing
  config: &quiet {packs: []}
  files:
    package.json: '{"scripts": {"test": "node --test"}}'
    price.js: "exports.total = (items) => items.reduce((a, b) => a + b, 0);\n"
    price.test.js: &old |
      const test = require('node:test'), assert = require('assert');
      test('adds', () => assert.equal(require('./price').total([1, 2]), 3));
    PHASES.md: &plan "## Phase 1: Till\n- [ ] Add tax\n- [ ] Add rounding\n- [ ] Add limits\n"
  git: true
  steps:
    - run: overseer plan && overseer trust && overseer run
    - {run: overseer update tick tax --run true, exit: 2, says: [even without any of the project's files]}
    - write:
        tax.js: "exports.tax = (net) => net / 5;\nexports.round = (net) => Math.round(net);\n"
        tax.test.js: &new |
          const test = require('node:test'), assert = require('assert'), { tax, round } = require('./tax');
          require('fs').appendFileSync(process.env.HOME + '/runs', 'x');
          test('taxes', () => assert.equal(tax(10), 2));
          test('rounds', () => assert.equal(round(1.2), 1));
          test('imports', () => assert.equal(typeof tax, 'function'));
          test('calls', () => { tax(10); });
      run: overseer update tick tax --test adds
      exit: 2
      says: ["`test: adds` proves nothing", as it was when the gate was pinned]
    - {run: overseer update tick tax --run true, exit: 2, says: [proves nothing]}
    - {run: overseer update tick tax --defines price.js::total, exit: 2, says: [proves nothing]}
    - {run: overseer update tick tax --test imports, exit: 2, says: [return nothing]}
    - {run: overseer update tick tax --test calls, exit: 2, says: [proves nothing], files: {PHASES.md: {lacks: ["[x]"]}}}
    - {run: overseer update tick tax --test taxes, says: [which fails without the phase's work]}
    - {run: overseer update tick rounding --defines tax.js::round && overseer update tick limits, says: [which fails without]}
    - run: cp tax.test.js ~/kept && sed -i 's/assert.equal(tax(10), 2)/assert.ok(tax)/' tax.test.js && overseer advance
      exit: 1
      says: ["`test: taxes` proves nothing"]
    - run: cp ~/kept tax.test.js && overseer advance >&2 && overseer status --phase 1 --format json
      json: {items: [{challenged: true}, {challenged: true}, {state: attested, challenged: $absent}]}

- name: a lock runs the proofs' tests at most twice more, however many there are, and leaves no folder behind
  config: *quiet
  files:
    package.json: '{"scripts": {"test": "node --test"}}'
    other.test.js: "require('fs').appendFileSync(process.env.HOME + '/others', 'x');\nconst test = require('node:test');\ntest('is', () => require('assert').ok(process.pid));\n"
    PHASES.md: *plan
  steps:
    - run: overseer plan && overseer trust && overseer run && rm ~/others && mkdir ~/tmp
    - write:
        tax.js: "exports.tax = (net) => net / 5;\nexports.round = (net) => Math.round(net);\n"
        tax.test.js: *new
      run: >-
        sed -i -e 's/\] Add tax/&\n  - test: taxes/' -e 's/\] Add rounding/&\n  - test: rounds/' -e 's/\] Add limits/&\n  - test: tax.test.js/' PHASES.md
        && TMPDIR=~/tmp overseer advance && test -z "$(ls ~/tmp)"
      says: [3 verified]
      # The other test runs today and among the tests of the pin, and in neither copy of the challenge.
      files: {~/runs: {equals: xx}, ~/others: {equals: xx}}

- name: a planned test that is written to check nothing blocks, and a new test of old code needs no work to take away
  config: *quiet
  files:
    package.json: '{"scripts": {"test": "node --test"}}'
    price.js: "exports.total = (items) => items.reduce((a, b) => a + b, 0);\n"
    PHASES.md: "## Phase 1: Till\n- [ ] Test the total\n  - test: adds\n"
  steps:
    - run: overseer plan && overseer trust && overseer run
    - write: {price.test.js: "require('node:test')('adds', () => require('assert').ok(require('./price')));\n"}
      run: overseer advance
      exit: 1
      says: [proves nothing]
    - write: {price.test.js: *old}
      run: overseer advance >&2 && overseer status --phase 1 --format json
      json: {items: [{state: verified, challenged: false}]}

- name: a test that cannot load in a scratch copy verifies nothing
  config: *quiet
  files: {package.json: '{"scripts": {"test": "node --test"}}', PHASES.md: *plan}
  git: true
  steps:
    - run: overseer plan && overseer trust && overseer run
    - write:
        tax.js: "exports.tax = (net) => net / 5;\n"
        tax.test.js: |
          const test = require('node:test'), assert = require('assert'), { tax } = require('./tax');
          require('fs').readFileSync('.git/HEAD');
          test('taxes', () => assert.equal(tax(10), 2));
      run: overseer update tick tax --test taxes
      exit: 2
      says: [it runs in no scratch copy, tick it without one]
    - run: overseer update tick tax >&2 && overseer status --phase 1 --format json
      json: {items: [{state: attested}, {}, {}]}

- name: a route that answered before proves nothing, and a new one does
  config: *quiet
  files:
    package.json: '{"scripts": {"start": "node server.js"}}'
    server.js: "require('http').createServer((req, res) => res.writeHead(['/old'].includes(req.url) ? 200 : 404).end()).listen(process.env.PORT);\n"
    PHASES.md: *plan
  steps:
    - run: overseer plan && overseer trust && overseer run && sed -i "s|'/old'|'/old', '/tax'|" server.js
    - {run: overseer update tick tax --http 'GET /old 200', exit: 2, says: [proves nothing]}
    - {run: overseer update tick tax --http 'GET /tax 200', says: [which fails without]}

- name: Python's failure to import is no failure of the test
  needs: [pytest]
  config: *quiet
  files: {pyproject.toml: "", PHASES.md: *plan}
  steps:
    - run: overseer plan && overseer trust && overseer run
    - write:
        tax.py: |
          import functools
          RATE = 5
          def logged(work):
              @functools.wraps(work)
              def wrapper(*given): return work(*given)
              return wrapper
          @logged
          def tax(net):
              """A fifth."""
              if net < 0:
                  raise ValueError(net)
              return net / RATE
        test_tax.py: |
          import pytest
          from tax import RATE, tax
          @pytest.mark.parametrize("net", [5, 10])
          def test_tax(net): assert tax(net) * 5 == net
          def test_exists():
              from tax import tax
              assert callable(tax)
          def test_rate(): assert RATE == 5
      run: overseer update tick tax --test test_exists
      exit: 2
      says: [return nothing]
    - {run: overseer update tick tax --test test_tax.py::test_tax, says: [which fails without]}
    - {run: overseer update tick limits --test test_rate, says: [but not challenged, cannot be emptied]}
    - {run: overseer update add_item 'Coverage is at least 95%' && overseer advance, exit: 1, says: [the tests cover 90.9%, tax.py]}

- name: Go that does not build is no failure of the test, and a panic in one test spares the others
  needs: [go]
  config: *quiet
  files: {go.mod: "module till\ngo 1.22\n", till.go: "package till\n\nfunc Total(a, b int) int { return a + b }\n", PHASES.md: *plan,
    till_test.go: "package till\n\nimport \"testing\"\n\nfunc TestTotal(t *testing.T) {\n\tif Total(1, 2) != 3 {\n\t\tt.Fail()\n\t}\n}\n"}
  steps:
    - run: overseer plan && overseer trust && overseer run && sed -i 's/a + b/b + a/' till.go
    - write:
        tax.go: |
          package till
          import "net/url"
          type Bill struct{ Net int }
          func Parse(url2 string) (*url.URL, error) { return url.Parse(url2) }
          func NewBill(net int) *Bill { return &Bill{net} }
          func (b Bill) Tax() (tax int) { tax = b.Net / 5; return }
        tax_test.go: |
          package till
          import "testing"
          func TestTax(t *testing.T) { if NewBill(10).Tax() != 2 { t.Fail() } }
          func TestParse(t *testing.T) { if _, err := Parse("/a"); err != nil { t.Fail() } }
        ticks.yml: "[{op: tick, item: tax, test: TestTax}, {op: tick, item: limits, test: TestParse}]"
      run: overseer update --operations ticks.yml
      exit: 2
      says: ["`test: TestParse` proves nothing"]
    - {run: overseer update tick tax --test TestTotal, exit: 2, says: [as it was when the gate was pinned]}
    - {run: overseer update tick tax --test TestTax, says: [which fails without]}

- name: Rust is emptied where its type has a value for nothing, and a copy that cannot build challenges nothing
  config: *quiet
  files: {Cargo.toml: "[package]\nname = \"till\"\nedition = \"2021\"\n[lib]\ndoctest = false\n", src/lib.rs: "pub const A: u8 = 1;\n", .gitignore: "target\nCargo.lock\n", PHASES.md: *plan}
  steps:
    - run: overseer plan && overseer trust && overseer run
    - write:
        src/lib.rs: |
          pub struct Bill(pub u8);
          pub fn tax(net: u8) -> Result<u8, String> { Ok(net / 5) }
          pub fn bill(net: u8) -> Bill { Bill(net) }
          #[cfg(test)]
          mod tests {
              #[test] fn taxes() { assert_eq!(super::tax(10), Ok(2)); }
              #[test] fn is_ok() { assert!(super::tax(10).is_ok()); }
              #[test] fn bills() { assert_eq!(super::bill(3).0, 3); }
          }
        ticks.yml: "[{op: tick, item: tax, test: taxes}, {op: tick, item: limits, test: tests::bills}]"
      run: overseer update --operations ticks.yml
      says: ["`test: taxes`, which fails without", "`test: tests::bills`, but not challenged"]
    - {run: overseer update tick rounding --test is_ok, exit: 2, says: [return nothing]}
