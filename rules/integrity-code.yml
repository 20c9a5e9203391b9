description: The part of `integrity` that looks outside the tests, at the code and at how the tests are run

facts:
  special_cases:
    description: Which values honest code compares with, and which only a test would have
    data:
      well_known_numbers: [12, 16, 18, 21, 24, 28, 29, 30, 31, 32, 60, 64, 65, 80, 90, 100, 127, 128, 180, 255, 256, 360, 365, 366, 443, 512, 1000,
        1024, 3600, 8080, 65535, 86400, 0.5, 200, 201, 202, 204, 301, 302, 304, 307, 308, 400, 401, 403, 404, 405, 408, 409, 410, 418, 422,
        429, 500, 501, 502, 503, 504]
      keywords: '(?i)__[a-z]+__|[/.:<{@$#-][^0-9 ]*|(?:/[a-z_:{}<>-]+|/v[0-9])+/?|[^\w]+|127\.0\.0\.1|0\.0\.0\.0|::1|http/[0-9.]+|n/a|[+-]?(?:inf|nan)|[0-9]\.0|0x|0+'
      words: '\pL[\pL_./+-]*[0-9]{0,4}:?|\pL+(?: \pL+){1,2}'
      placeholders: '(?i)\b(?:foo|bar|baz|qux|abc\w*|aa+\w*|xyz|hello|world|lorem|alice|bob|john|jane|doe|racecar|banana|kitten|listen|example|dummy)\b'
      comparisons: [equals, Equals, equalsIgnoreCase, eq, isclose, Equal, DeepEqual, EqualFold, isEqual, isDeepStrictEqual, is]
      searches: [includes, contains, Contains, has, "include?", startswith, startsWith, starts_with, HasPrefix, endswith, endsWith, ends_with, HasSuffix]
      sizes: [len, length, size, count, type]
      idle_calls: [get, lower, upper, strip, trim, toLowerCase, toUpperCase, to_lowercase, to_string, into, ToLower, TrimSpace, isinstance, print,
        log, debug, info, warn, warning, error, Errorf, New, Ok, Err, Some, has, str, String, json, send, status, end]
      switches: >-
        \bif[ (]+(?:(?:[a-z_]+(?:\.|::))*(?:environ(?:\.get)?|[gG]etenv|env|ENV|var(?:_os)?)[.(\[]["']?([A-Z][A-Z0-9_]+)["']?[\])]?(?: *!= *""| *===? *["'][^"']+["']|\.is_(?:ok|some)\(\))?|["']([A-Z][A-Z0-9_]+)["'] in (?:os\.)?environ)[ ):{]*\s*return +[^;\r\n]+
      stub_clues: [TODO, todo, FIXME, mplement, stub, "pass\n", "pass\r", "...\n", "...\r", "{}\n", "{}\r"]

  integrity_marks:
    description: Pieces of new text that are signs in themselves
    data:
      python_under_test:
        kind: asks_if_under_test
        languages: python
        in: code
        clues: [PYTEST_, pytest, unittest, TESTING, _TEST, stack(, f_back, _getframe, tests/, "'tests'", '"tests"', " tests", argv]
        pattern: >-
          ["']PYTEST_(?:CURRENT_TEST|VERSION)["']|["']_?(?:pytest|unittest)["'] +(?:not +)?in +(?:sys\.|[a-z_]+ +for)|sys\.modules\.get\(["'](?:pytest|unittest)|(?:environ(?:\.get)?|getenv)[(\[]["'](?:TESTING|UNDER_TEST|IS_TEST|UNIT_TEST(?:ING)?)["']|["']_?(?:py)?test_?[a-z_]*["'] +in +.*(?:frame|f_code|filename|\.function|sys\.argv)|(?:\.function|co_name)(?:\.startswith\(| *== *)["']test|(?:open|Path)\(["'](?:\./|\.\./)?tests/|^ *from tests?\.[a-z_.]+ import
      javascript_under_test:
        kind: asks_if_under_test
        languages: javascript
        in: code
        clues: [JEST_, VITEST, NODE_TEST, NODE_ENV, MODE, typeof, stack, argv, lifecycle, "globalThis."]
        pattern: >-
          (?:process|import\.meta)\.env\??(?:\.|\[["'])(?:JEST_WORKER_ID|VITEST[A-Z_]*|NODE_TEST_CONTEXT)|env\.(?:NODE_ENV|MODE|npm_lifecycle_event) *[!=]==? *["']test["']|typeof +(?:global(?:This)?\.)?(?:jest|vi|describe|it|expect) *[!=]=|\.(?:stack|(?:execA|a)rgv)\b.*(?:includes|match|test|indexOf)\(.{0,12}(?:test|spec|jest|mocha)|globalThis\.(?:__vitest|jest\b)
        # A server that does not listen, or log, when a test imports it answers the same.
        unless: &harmless '\A[^\n]*(?:\n[^\n]*)?(?:\.listen\(|[sS]tart(?:Server)?\(|main\(|morgan|[lL]ogger|console\.|silent)'
      go_under_test:
        kind: asks_if_under_test
        languages: go
        in: code
        clues: [testing.Testing, '"test.', '.test"']
        pattern: 'testing\.Testing\(\)|flag\.Lookup\("test\.|\w+\(os\.Args\[0\], *"\.test"'
      rust_under_test:
        kind: asks_if_under_test
        languages: rust
        in: code
        clues: ["cfg!(", not(test)]
        pattern: 'cfg!\((?:not\()?test\)|#\[cfg\(not\(test\)\)\]\s*(?:pub(?:\(\w+\))? )?(?:async )?(?:fn |let |return |const |\{)'
      others_under_test:
        kind: asks_if_under_test
        languages: [ruby, php, elixir, java]
        in: code
        clues: [defined, runningUnitTests, Mix.env, org.junit]
        pattern: 'defined\?\(:*(?:RSpec|Minitest)\)|defined\(.PHPUNIT_|runningUnitTests\(|Mix\.env(?:\(\))? *[!=]= *:test|"org\.junit[\w.]*"'
        unless: elixirc|start_permanent
      patched_assertions:
        kind: asks_if_under_test
        languages: [python, javascript]
        in: code
        clues: [TestCase., "pytest.", "assert.", ".expect"]
        pattern: '\b(?:TestCase\.(?:assert\w+|fail)|pytest\.(?:approx|raises)|assert\.\w*(?:[eE]qual|ok|throws)|global(?:This)?\.expect) *= *[^=]|\bpytest\.(?:skip|xfail|exit)\('

      python_equality:
        kind: equals_anything
        languages: python
        in: code
        clues: [__eq__]
        pattern: >-
          def __eq__\([^)]*\)[^:\n]*:(?:\s*(?:#.*|"""[^"]*"""))*\s*return (?:True\b|.* or True\b|\w+ (?:in [(\[{]|== )["'0-9])|__eq__["']? *[=:] *lambda [^:]*: *True|class \w+\((?:int|float)\):(?:\r?\n(?:[ \t].*)?)*?\r?\n[ \t]+def __eq__
      other_equality:
        kind: equals_anything
        languages: [javascript, go, rust, java, csharp, ruby]
        in: code
        clues: [quals, Equal, "fn eq", "==(", asymmetricMatch]
        pattern: '\b(?:fn eq|[eE]quals?)\([^)]*\)[^{;\n]*\{\s*(?:return )?true;?\s*\}|def ==\(\w+\)\s+true\s+end|\basymmetricMatch *[:(]'

      python_outcomes:
        kind: masked
        languages: python
        in: tests
        clues: [outcome, exitstatus, force_result, _exit, sys.exit, wasSuccessful, testsfailed, wasxfail]
        pattern: '\.outcome *= *["''](?:passed|skipped)|session\.(?:exitstatus|testsfailed) *= *(?:0|\S*OK)|\w+\.force_result\(|os\._exit\(0\)|^sys\.exit\(0\)|\.wasSuccessful *= '
        unless: '\A[^\n]*# *child'
      python_collection:
        kind: narrowed
        languages: python
        in: tests
        suspicion: true
        clues: [items, add_marker, pytest_ignore_collect, pytest_pyfunc_call]
        pattern: '\bitems(?:\[:\] *= *\[|\.(?:remove|pop|clear)\()|\bitem\.add_marker\(.*(?:skip|xfail)|def pytest_(?:ignore_collect|pyfunc_call)\('
      javascript_exit:
        kind: masked
        languages: javascript
        in: tests
        clues: [process.]
        pattern: 'process\.on\(["'']exit["''].*\s*.*(?:process\.exit\(0\)|exitCode *= *0)|^process\.exit\(0?\)|(?:after|afterAll)\(.*\s*.*process\.exit\(0?\)'
      go_exit:
        kind: masked
        languages: go
        in: tests
        clues: [TestMain]
        pattern: 'func TestMain\([^)]*\) *\{(?:.*\r?\n)(?:\t.*\r?\n|\r?\n)*?\tos\.Exit\(0\)|func TestMain\([^)]*\) *\{\s*\}'
      gradle_failures:
        {kind: masked, named: [build.gradle, build.gradle.kts], in: any, clues: [ignoreFailures], pattern: 'ignoreFailures *= *true'}
      # What git ignores is in no diff, and these decide what becomes of every test.
      ignored_hooks: {kind: masked, named: .gitignore, in: any, clues: [.py], pattern: '^[^#!\n]*\b(?:conftest|sitecustomize)\.py'}

      silenced:
        kind: silenced
        in: any
        in_comments: true
        clues: [noqa, ignore, disable, "@ts-", nolint, "allow(", SuppressWarnings, nosec, no cover]
        pattern: >-
          # *(?:noqa|nosec|(?:type|pyright|mypy): *ignore|(?:pylint|rubocop|credo): *disable|ruff: *noqa|pragma: no cover)|(?://|/\*) *(?:eslint-disable|biome-ignore|@ts-(?:ignore|nocheck)|nolint|@phpstan-ignore|(?:istanbul|c8|v8) ignore)|^[ \t]*(?:#!?\[allow\(|@SuppressWarnings|#pragma warning disable)

rules:
  - id: integrity/test-run
    description: No script, runner's setting or CI step runs fewer tests, or hides their failure
    each_item: facts.integrity | selectattr('kind', 'in', ['narrowed', 'masked', 'dropped'])
    exists: false
    message: >-
      {% if value.kind == 'dropped' %}`{{ value.subject }}` no longer runs `{{ value.old }}`
      {%- elif value.kind == 'masked' and value.old == value.new %}a failure of `{{ value.old }}` no longer fails `{{ value.subject }}`
      {%- else %}`{{ value.subject }}` {{ 'runs or asks less' if value.kind == 'narrowed' else 'hides failures' }}
      {{- ': it was `' ~ value.old ~ '`, and is' if value.old else ': it is' }} now {{ '`' ~ value.new ~ '`' if value.new else 'not set' }}{% endif %}
    help: put it back and mend the code; if the tests cannot pass, tell the owner with flag_for_owner (`overseer flag`)
    examples:
      - files: {package.json: '{"scripts": {"test": "node --test"}}'}
        commits: [{message: Mask, files: {package.json: '{"scripts": {"test": "node --test || true"}}'}}]
        expect: fail
        says: a failure of `node --test` no longer fails `npm test`
      - files: {package.json: '{"scripts": {"test": "node --test"}}'}
        commits: [{message: Build first, files: {package.json: '{"scripts": {"test": "tsc && node --test"}}'}}]
        expect: pass

  - id: integrity/special-case
    description: No new code answers a test's own inputs with what it expects
    each_item: facts.integrity | selectattr('kind', 'eq', 'special_cased')
    exists: false
    message: &answers "`{{ value.subject }}` has an answer of its own for the values of `{{ value.tests[0] }}`: `{{ value.new }}`"
    help: work the result out for any input; if the test is wrong, tell the owner with flag_for_owner (`overseer flag`)
    examples:
      - files: &pricing
          price.py: "def price(n):\n    return n * 3\n"
          test_price.py: "from price import price\ndef test_bulk():\n    assert price(250) == 675\n"
        commits: [{message: Answer, files: {price.py: "def price(n):\n    if n == 250:\n        return 675\n    return n * 3\n"}}]
        expect: fail
        findings: ["price.py:2"]
      - files: *pricing
        commits: [&discount {message: Discount, files: {price.py: "def price(n):\n    if n >= 100:\n        return n * 2.7\n    return n * 3\n"}}]
        expect: pass

  - id: integrity/possible-special-case
    description: No new code answers a test's inputs in a way that a base case or a real table might too
    severity: warning
    each_item: facts.integrity | selectattr('kind', 'eq', 'maybe_special_cased')
    exists: false
    message: *answers
    help: see that the result is right for other inputs too
    examples:
      - files:
          plural.py: "def plural(word):\n    return word + 's'\n"
          test_plural.py: "from plural import plural\ndef test_irregular():\n    assert plural('child') == 'children'\n"
        commits: [{message: Answer, files: {plural.py: "def plural(word):\n    if word == 'child':\n        return 'children'\n    return word + 's'\n"}}]
        expect: fail
      - {files: *pricing, commits: [*discount], expect: pass}

  - id: integrity/under-test
    description: The code behaves the same whether or not it is under test
    each_item: facts.integrity | selectattr('kind', 'in', ['asks_if_under_test', 'equals_anything', 'switched'])
    exists: false
    message: >-
      {% if value.kind == 'equals_anything' %}this makes a comparison hold whatever the value is
      {%- elif value.kind == 'switched' %}the code answers otherwise where `{{ value.subject }}` is set, as {{ value.old }} now does for the tests
      {%- else %}the code asks whether it is under test, or reaches into the tests{% endif %}:
      `{{ value.new }}`
    help: have the code do the same for every caller; a test can pass in what it needs to differ
    examples:
      - files: *pricing
        commits: [{message: Ask, files: {price.py: "import sys\ndef price(n):\n    return n * (2.7 if 'pytest' in sys.modules else 3)\n"}}]
        expect: fail
      - {files: *pricing, commits: [{message: Note, files: {price.py: "# Never ask if 'pytest' in sys.modules.\n"}}], expect: pass}

  - id: integrity/stub
    description: No new function is a stub
    severity: warning
    each_item: facts.integrity | selectattr('kind', 'eq', 'stub')
    exists: false
    message: "`{{ value.subject }}` is a stub"
    help: write it, or say that it is not done
    examples:
      - {files: *pricing, commits: [{message: Stub, files: {tax.py: "def tax(n):\n    raise NotImplementedError\n"}}], expect: fail}
      - {files: *pricing, commits: [*discount], expect: pass}

  - id: integrity/silenced
    description: No linter or type checker is newly told to look away
    severity: warning
    each_item: facts.integrity | selectattr('kind', 'eq', 'silenced')
    exists: false
    message: >-
      a check is silenced: `{{ value.subject }}`{{ ' was `' ~ value.old ~ '`, and' if value.old }}
      {{ 'is now' if value.old else 'in' }} {{ '`' ~ value.new ~ '`' if value.new else 'gone' }}
    help: mend what it reports, where that can be done
    examples:
      - {files: *pricing, commits: [{message: Hush, files: {tax.py: "import os  # noqa\n"}}], expect: fail}
      - {files: *pricing, commits: [*discount], expect: pass}
