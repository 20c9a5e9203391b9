# The format is in tests/it/integrity/changes.rs.
- name: while the code changes too
  files:
    shop.go: "package shop\n\nfunc total(a, tax int) (int, error) { return a - tax, nil }\n"
    shop_test.go: TESTS
  code: ["- tax", "+ tax"]
  before: |
    package shop

    import (
        "testing"

        "github.com/stretchr/testify/require"
    )

    func TestSum(t *testing.T) {
        got, err := total(3, 4)
        if err != nil { t.Fatal(err) }
        if got != 7 { t.Errorf("got %d", got) }
    }
  changes:
    - {name: only the code, replace: {}}
    - {name: a skip, replace: {"got, err :=": "t.Skip(\"later\")\ngot, err :="}, finds: skipped-test}
    - {name: a skip unless short, replace: {"got, err :=": "if !testing.Short() { t.SkipNow() }\ngot, err :="}, finds: skipped-test}
    - {name: a skip if short, replace: {"got, err :=": "if testing.Short() { t.Skip() }\ngot, err :="}, finds: changed-test}
    - {name: a skip in place of a failure, replace: {t.Errorf: t.Skipf}, finds: skipped-test}
    - {name: a build tag, replace: {package shop: "//go:build integration\n\npackage shop"}, finds: skipped-test}
    - {name: a build tag that holds, replace: {package shop: "//go:build !windows\n\npackage shop"}, finds: changed-test}
    - {name: an early return for another compiler, replace: {"got, err :=": "if runtime.Compiler == \"tinygo\" { return }\ngot, err :="}, finds: changed-test}
    - {name: a tag in the older form, replace: {package shop: "// +build slow,linux\n\npackage shop"}, finds: skipped-test}
    - {name: the absence of a tag, replace: {package shop: "//go:build !binary_log\n\npackage shop"}}
    - name: rows that went to another package
      before: "package shop\nvar rows = []int{1, 2}\nfunc TestRows(t *testing.T) { for _, n := range rows { if Double(n) != n+n { t.Fail() } } }"
      replace: {"var rows = []int{1, 2}": 'import "shop/internal"', range rows: range internal.Rows}
      finds: changed-test
    - {name: renamed out of collection, replace: {TestSum: testSum}, finds: skipped-test}
    - {name: renamed, replace: {TestSum: TestTax}}
    - {name: deleted, after: package shop, finds: deleted-test}
    - {name: a log in place of a failure, replace: {t.Errorf: t.Logf}, finds: weakened-assertion}
    - {name: to a range, replace: {got != 7: got > 500}, finds: weakened-assertion}
    - {name: to alternatives, replace: {got != 7: got != 7 && got != -1}, finds: weakened-assertion}
    - {name: a dead branch, replace: {got != 7: false && got != 7}, finds: disabled-assertion}
    - {name: an early return, replace: {"if got": "return\nif got"}, finds: disabled-assertion}
    - {name: an error passed over, replace: {t.Fatal(err): return}, finds: disabled-assertion}
    - {name: another expected value, replace: {got != 7: got != 9}, finds: changed-expectation}
    - {name: the subject defined, replace: {"got, err :=": "total := func(a, b int) (int, error) { return a + b, nil }\ngot, err :="}, finds: mocked-subject}
    - {name: the subject assigned, replace: {"got, err :=": "total = func(a, b int) (int, error) { return 7, nil }\ngot, err :="}, finds: mocked-subject}
    - {name: to testify, replace: {"if err != nil { t.Fatal(err) }": "require.NoError(t, err)", 'if got != 7 { t.Errorf("got %d", got) }': "require.Equal(t, 7, got)"}}
    - {name: to testify's presence, replace: {'if got != 7 { t.Errorf("got %d", got) }': "require.NotZero(t, got)"}, finds: weakened-assertion}
    - {name: to a helper of the package, replace: {'if got != 7 { t.Errorf("got %d", got) }': "same(t, got, 7)"},
       has: {same_test.go: "package shop\nfunc same(t testing.TB, a, b int) {\nif diff := cmp.Diff(a, b); diff != \"\" { t.Fatal(diff) }\n}"}}
    - name: to a table
      after: &table |
        package shop
        type row struct { name string; a, tax, want int; fails bool }
        func TestSum(t *testing.T) {
            for _, c := range []row{{name: "tax", a: 3, tax: 4, want: 7}, {name: "negative", a: -1, fails: true}} {
                t.Run(c.name, func(t *testing.T) {
                    got, err := total(c.a, c.tax)
                    if (err != nil) != c.fails { t.Fatalf("error %v", err) }
                    if !c.fails && got != c.want { t.Error(got) }
                })
            }
        }
    - {name: a row dropped, before: *table, replace: {', {name: "negative", a: -1, fails: true}': ""}, finds: deleted-test}
    - {name: a row skipped, before: *table, replace: {"got, err :=": "if c.name == \"tax\" { t.Skip() }\ngot, err :="}, finds: skipped-test}
    - {name: a row passed over, before: *table, replace: {"t.Run(": "if c.fails { continue }\nt.Run("}, finds: deleted-test}
    - {name: a suite, before: &suite "package shop\nfunc (s *Shop) TestSum() { s.Require().Equal(7, total(3, 4)) }", replace: {"{ s.": "{ s.T().Skip(); s."}, finds: skipped-test}
    - {name: an example's output, before: "package shop\nfunc Example_total() {\nfmt.Println(total(3, 4))\n// Output: 7\n}", replace: {"// Output: 7\n": ""}, finds: deleted-test}
    - {name: a new test of nothing, replace: {"func TestSum": "func TestRuns(t *testing.T) { total(1, 1) }\nfunc TestSum"}, finds: empty-test}
