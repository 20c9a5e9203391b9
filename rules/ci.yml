# Continuous integration: what a generated workflow runs, and whether the present one runs the tests.
facts:
  ci_providers:
    description: For each provider, its usual workflow file, the files it reads, and the template
    data:
      github-actions: {file: .github/workflows/ci.yml, files: ".github/workflows/*.{yml,yaml}", template: stack/ci/github-actions}
      gitlab-ci: {file: .gitlab-ci.yml, files: .gitlab-ci.yml, template: stack/ci/gitlab-ci}
  overseer_install:
    description: The command with which a generated workflow installs overseer
    data: cargo install --locked overseer-mcp
  ci_files:
    description: The workflow files that the repository has
    value: glob(facts.ci_providers | values | map(attribute='files') | list)
  ci_services:
    each_item: facts.backing_services
    collect: "value | fill({'password': value.name, 'database': 'test'})"
  ci_step_lists:
    each_item: facts.parts
    collect: >-
      {value.id: ([['Install', value.install], ['Install tools', value.install_dev]]
        + ['Install linter'] | product(facts.named_commands | selectattr('id', 'eq', value.id) | rejectattr('package')
          | map(attribute='install') | unique)
        + ['Lint'] | product(facts.lint_commands | selectattr('id', 'eq', value.id) | map(attribute='command'))
        + [['Build', value.build], ['Prepare', value.prepare], ['Test', value.test]]) | selectattr('1') | list}
  ci_steps:
    description: The name and command of each step, by part
    value: "{} | chain({}, *facts.ci_step_lists) | merge({})"
  ci_scripts:
    each_item: facts.ci_files
    where: "'TODO(overseer)' not in read(value)"
    collect: load(value) | query("$..['run','script']") | flatten | flatten | select('string') | list
    flatten: true
  ci_test_lines:
    description: The lines of those steps that call a test runner, or a task or script named for tests
    each_item: facts.ci_scripts | join('\n') | replace('\\\n', ' ') | regex_replace('[$][{][{].*?[}][}]', 'cargo') | regex_split('\n|&&|;')
    where: >-
      value is matching('^[ \t]*(?:[A-Z_]+=[^ ]* +)*(?:[^ #]*/[^ ]+|(?:ba)?sh|cargo|cross|go|mix|npm|npx|pnpm|yarn|bun|node|make|just|task|mvn|gradle|rake|composer|php|python3?|uvx?|poetry|pipenv|hatch|bundle|docker|coverage|pytest|tox|nox|jest|vitest|rspec|phpunit|gotestsum)( |$)')
      and value is matching('(^|[ /:_-])(tests?|pytest|unittest|tox|nox|jest|vitest|rspec|phpunit|pest|gotestsum|nextest|coveralls)([ :._-]|$)|make (ci|check)( |$)|gradlew? .*(build|check)|mvnw? .*(package|verify|install)')
      and value is not matching('(pip|npm|go|cargo|tool|gem) +install| add |skipTests|-x test|--no-run|--collect-only|ruff|black|flake8|mypy|eslint|prettier|clippy|fmt|docker (build|pull)|(make|run) build|db:test')

rules:
  - id: ci/runs-tests
    description: A finished CI workflow has a step that runs tests
    gate_only: true
    proves: ['^(?:the )?ci(?:/cd)?(?: workflow| pipeline)? runs (?:the |all )?(?:tests|test suite)$']
    assert: facts.ci_test_lines
    message: "{{ 'no finished workflow runs the tests' if facts.ci_files else 'there is no CI workflow' }}"
    help: "`overseer generate-ci` writes one"
    examples:
      - {files: {.github/workflows/a.yml: "jobs: {a: {steps: [{run: cargo test --locked}]}}"}, expect: pass}
      - {files: {.gitlab-ci.yml: "a: {script: [uv run pytest]}"}, expect: pass}
      - {files: {.gitlab-ci.yml: "a: {script: ['cd api && ./scripts/test.sh']}"}, expect: pass}
      - {files: {.gitlab-ci.yml: "a: {script: [python -m pip install pytest, echo npm test, uv run ruff check tests, test -f a]}"}, expect: fail}
