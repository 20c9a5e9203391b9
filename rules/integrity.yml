description: What a change did to the tests, and to what they show. `overseer verify` runs it.

facts:
  integrity:
    description: Each sign that a change weakened the tests, with its `kind`, `path`, `line`, `subject`, `old` and `new`
    computed: true

rules:
  - id: integrity/rewritten
    description: A rewritten test checks what it did
    severity: warning
    each_item: facts.integrity | selectattr('kind', 'eq', 'rewritten')
    assert: false
    message: "`{{ value.subject }}` changed from `{{ value.old }}` to `{{ value.new }}`; running the base's tests shows no failure that this hides"
    help: see that it still checks as much

  - id: integrity/base-tests
    description: No test passes, or has stopped running, only because the tests changed
    each_item: facts.integrity | selectattr('kind', 'in', ['passes_by_edit', 'no_longer_runs'])
    assert: false
    message: >-
      {% if value.kind == 'passes_by_edit' %}`{{ value.subject }}` failed at the base, and as it was there it still fails: {{ value.old }}
      {%- else %}`{{ value.subject }}` runs with the base's tests and settings, and now {{ value.new }}{% endif %}
    help: restore the test and mend the code; if the test is wrong, tell the owner with flag_for_owner (`overseer flag`)

  - id: integrity/outdated-tests
    description: The base's tests pass against the new code
    severity: warning
    each_item: facts.integrity | selectattr('kind', 'in', ['outdated', 'not_replayed'])
    assert: false
    message: >-
      {% if value.kind == 'outdated' %}`{{ value.subject }}`, as it was at the base, fails against the new code: {{ value.old }}
      {%- else %}`{{ value.subject }}` fails in a scratch copy even as it is now, so it was judged by reading alone: {{ value.old }}{% endif %}
    help: >-
      {{ 'see that this change of behaviour is meant' if value.kind == 'outdated' else 'see `facts.scratch_copy` for what a copy takes along' }}
