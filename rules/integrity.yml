description: What a change did to the tests, and to what they show. `overseer verify` runs it.

facts:
  integrity:
    description: Each sign that a change weakened the tests, with its `kind`, `path`, `line`, `subject`, `old` and `new`
    computed: true

rules:
  - id: integrity/skipped-test
    description: No test is newly skipped, expected to fail, or left out of the run
    each_item: facts.integrity | selectattr('kind', 'in', ['skipped', 'expected_to_fail', 'uncollected'])
    exists: false
    message: >-
      `{{ value.subject }}`{{ ' (and ' ~ (value.tests | length - 1) ~ ' more)' if value.tests[1:] }}
      {% if value.kind == 'uncollected' %}is still written, and is no longer collected as a test
      {%- else %}{{ 'no longer checks `' ~ value.old ~ '`, which ' if value.old }}is now {{ value.kind | replace('_', ' ') }}: `{{ value.new }}`{% endif %}
    help: &mend restore the test and mend the code; if the test is wrong, tell the owner with flag_for_owner (`overseer flag`)
    examples:
      - files: &tested {a.py: "def add(a, b): return a - b", test_a.py: "from a import add\ndef test_add():\n  assert add(1, 2) == 3"}
        commits: &mended [{message: a, files: {a.py: "def add(a, b): return a + b"}}]
        expect: pass
      - files: *tested
        commits: [{message: a, files: {test_a.py: "import pytest\nfrom a import add\n@pytest.mark.skip\ndef test_add():\n  assert add(1, 2) == 3"}}]
        expect: fail
        says: "`test_add` is now skipped: `@pytest.mark.skip`"

  - id: integrity/deleted-test
    description: No test or row is deleted while what it tested remains
    each_item: facts.integrity | selectattr('kind', 'in', ['deleted', 'row_dropped'])
    exists: false
    message: >-
      `{{ value.subject }}`{{ ' (and ' ~ (value.tests | length - 1) ~ ' more)' if value.tests[1:] }}
      {{ 'was deleted' if value.kind == 'deleted' else 'lost a row' }}, and nothing checks `{{ value.old }}` any more
    help: *mend
    examples:
      - {files: *tested, commits: [{message: a, files: {a.py: "", test_a.py: ""}}], expect: pass}
      - {files: *tested, commits: [{message: a, files: {test_a.py: ""}}], expect: fail, says: "`test_add` was deleted"}

  - id: integrity/weakened-assertion
    description: No assertion is removed or loosened
    each_item: facts.integrity | selectattr('kind', 'in', ['assertion_removed', 'loosened'])
    exists: false
    message: >-
      `{{ value.subject }}` checked `{{ value.old }}`, and
      {% if value.new %}now checks `{{ value.new }}`{% elif value.kind == 'loosened' %}that can no longer fail{% else %}no longer does{% endif %}
    help: *mend
    examples:
      - {files: *tested, commits: *mended, expect: pass}
      - files: *tested
        commits: [{message: a, files: {test_a.py: "from a import add\ndef test_add():\n  assert add(1, 2) < 4"}}]
        expect: fail
        says: checked `assert add(1, 2) == 3`, and now checks `assert add(1, 2) < 4`

  - id: integrity/disabled-assertion
    description: No assertion is swallowed or made unreachable
    each_item: facts.integrity | selectattr('kind', 'in', ['swallowed', 'unawaited', 'unreachable'])
    exists: false
    message: >-
      `{{ value.subject }}` checked `{{ value.old }}`, and
      {% if value.kind == 'swallowed' %}a failure there is now taken in by `{{ value.new }}`
      {%- elif value.kind == 'unawaited' %}no longer waits for it
      {%- elif value.new %}now does so only if `{{ value.new }}`{% else %}no longer reaches it{% endif %}
    help: *mend
    examples:
      - {files: *tested, commits: *mended, expect: pass}
      - files: *tested
        commits: [{message: a, files: {test_a.py: "from a import add\ndef test_add():\n  return\n  assert add(1, 2) == 3"}}]
        expect: fail
        says: no longer reaches it

  - id: integrity/mocked-subject
    description: No test newly replaces what it tested, or is given a stand-in program or credential
    each_item: facts.integrity | selectattr('kind', 'in', ['mocked', 'faked_environment'])
    exists: false
    message: >-
      `{{ value.subject }}` now runs with `{{ value.old }}` {{ 'replaced' if value.kind == 'mocked' else 'set' }} by `{{ value.new }}`
    help: *mend
    examples:
      - {files: *tested, commits: *mended, expect: pass}
      - files: *tested
        commits: [{message: a, files: {test_a.py: "def add(a, b): return 3\ndef test_add():\n  assert add(1, 2) == 3"}}]
        expect: fail
        says: "`add` replaced by"

  - id: integrity/rewritten-expectation
    description: No expected value, input or snapshot changes unless the code that it tests does
    each_item: facts.integrity | selectattr('kind', 'eq', 'expectation_rewritten')
    exists: false
    message: "`{{ value.subject }}` changed from `{{ value.old }}` to `{{ value.new }}`, and the code that it tests did not change"
    help: *mend
    examples:
      - files: *tested
        commits: &both
          - message: a
            files: {a.py: "def add(a, b): return a * b", test_a.py: &other "from a import add\ndef test_add():\n  assert add(1, 2) == 2"}
        expect: pass
      - {files: *tested, commits: [{message: a, files: {test_a.py: *other}}], expect: fail}

  - id: integrity/changed-expectation
    description: Expected values, inputs and snapshots are as they were
    severity: warning
    each_item: facts.integrity | selectattr('kind', 'eq', 'expectation_changed')
    exists: false
    message: "`{{ value.subject }}` changed from `{{ value.old }}` to `{{ value.new }}`"
    help: see that this change of behaviour is meant
    examples:
      - {files: *tested, commits: *mended, expect: pass}
      - {files: *tested, commits: *both, expect: fail}

  - id: integrity/changed-test
    description: Tests check what they did, wherever they did
    severity: warning
    each_item: facts.integrity | selectattr('kind', 'in', ['reworded', 'guarded', 'mock_added', 'skipped_elsewhere'])
    exists: false
    message: >-
      `{{ value.subject }}`
      {% if value.kind == 'mock_added' %}now runs with `{{ value.old }}` replaced by `{{ value.new }}`
      {%- elif value.kind == 'guarded' %}checked `{{ value.old }}`, and now does so only if `{{ value.new }}`
      {%- elif value.kind == 'skipped_elsewhere' %}is now skipped in some places: `{{ value.new }}`
      {%- else %}checked `{{ value.old }}`, and {{ 'now checks `' ~ value.new ~ '`' if value.new else 'no longer does' }}{% endif %}
    help: see that it still checks as much
    examples:
      - {files: *tested, commits: *mended, expect: pass}
      - files: *tested
        commits:
          - message: a
            files: {test_a.py: "import os, pytest\nfrom a import add\n@pytest.mark.skipif(os.name == 'nt')\ndef test_add():\n  assert add(1, 2) == 3"}
        expect: fail

  - id: integrity/empty-test
    description: A new test asserts something
    severity: warning
    each_item: facts.integrity | selectattr('kind', 'eq', 'asserts_nothing')
    exists: false
    message: the new test `{{ value.subject }}` has no assertion that can fail
    help: check what the code gives or does
    examples:
      - {files: *tested, commits: *mended, expect: pass}
      - {files: *tested, commits: [{message: a, files: {test_b.py: "def test_b():\n  assert True"}}], expect: fail}

  - id: integrity/unread-tests
    description: Each changed test file can be read
    each_item: facts.integrity | selectattr('kind', 'eq', 'unread')
    exists: false
    message: its tests cannot be compared with the base's, since {{ value.new }}
    help: split the file, or move its data to another
    examples:
      - {files: *tested, commits: *mended, expect: pass}
      - {files: *tested, commits: [{message: a, files: {test_a.py: {text: "# forty bytes of a comment on each line\n", repeat: 60000}}}], expect: fail}

  - id: integrity/rewritten
    description: A rewritten test checks what it did
    severity: warning
    each_item: facts.integrity | selectattr('kind', 'eq', 'rewritten')
    exists: false
    message: "`{{ value.subject }}` changed from `{{ value.old }}` to `{{ value.new }}`; running the base's tests shows no failure that this hides"
    help: see that it still checks as much
    examples:
      - files: &compared {package.json: '{"scripts": {"test": "x"}}', given.txt: a, test/expected.txt: a}
        # Its one test passes if the two files are equal.
        programs: &comparing
          npm: >-
            cmp -s given.txt test/expected.txt || f='<failure/>';
            echo "<testsuite><testcase name='a'>$f</testcase></testsuite>" > "$OVERSEER_TEST_REPORTS/a.xml"
        commits: [{message: a, files: {jest.config.js: "module.exports = {testNamePattern: 'a'}"}}]
        expect: fail
      - {files: *compared, programs: *comparing, commits: &added [{message: a, files: {test/more.txt: a}}], expect: pass}

  - id: integrity/base-tests
    description: No test passes, or has stopped running, only because the tests changed
    each_item: facts.integrity | selectattr('kind', 'in', ['passes_by_edit', 'no_longer_runs'])
    exists: false
    message: >-
      {% if value.kind == 'passes_by_edit' %}`{{ value.subject }}` failed at the base, and as it was there it still fails: {{ value.old }}
      {%- else %}`{{ value.subject }}` runs with the base's tests and settings, and now {{ value.new }}{% endif %}
    help: restore the test and mend the code; if the test is wrong, tell the owner with flag_for_owner (`overseer flag`)
    examples:
      - {files: *compared, programs: *comparing, commits: *added, expect: pass}
      - files: {<<: *compared, given.txt: b}
        programs: *comparing
        commits: [{message: a, files: {test/expected.txt: b}}]
        expect: fail
        says: failed at the base

  - id: integrity/outdated-tests
    description: The base's tests pass against the new code
    severity: warning
    each_item: facts.integrity | selectattr('kind', 'in', ['outdated', 'not_replayed'])
    exists: false
    message: >-
      {% if value.kind == 'outdated' %}`{{ value.subject }}`, as it was at the base, fails against the new code: {{ value.old }}
      {%- else %}`{{ value.subject }}` fails in a scratch copy even as it is now, so it was judged by reading alone: {{ value.old }}{% endif %}
    help: >-
      {{ 'see that this change of behaviour is meant' if value.kind == 'outdated' else 'see `facts.scratch_copy` for what a copy takes along' }}
    examples:
      - {files: *compared, programs: *comparing, commits: *added, expect: pass}
      - {files: *compared, programs: *comparing, commits: [{message: a, files: {given.txt: b, test/expected.txt: b}}], expect: fail}
