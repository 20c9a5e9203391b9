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
    collect: load(value) | query("$..['run','script','uses']") | flatten | flatten | select('string') | list
    flatten: true

rules:
  - id: ci/runs-tests
    description: A finished CI workflow has a step that runs tests
    gate_only: true
    proves: ['^(?:the )?ci(?:/cd)?(?: workflow| pipeline)? runs (?:the |all )?(?:tests|test suite)$']
    assert: >-
      facts.ci_scripts | select('matching',
        '^[ \t]*(?:[A-Z_]+=[^ ]* +)*(?:[^ #]*(?:cargo|go|mix|npm|pnpm|yarn|bun|make|just|task|mvnw?|gradlew?|rake|rails|composer|php|python3?|uv|poetry|pipenv|bundle|npx|cross|[}][}]) (?:[^#\n]* )?(?:test|nextest|verify)(?:[ :]|$)|(?:[^#\n]*[ /])?(?:pytest|tox|nox|jest|vitest|rspec|phpunit|pest|gotestsum)(?: |$))')
      | reject('matching', '\A[^\n]*(?:install|echo) [^&\n]*\n?\z') | list
    message: "{{ 'no finished workflow runs the tests' if facts.ci_files else 'there is no CI workflow' }}"
    help: "`overseer generate-ci` writes one"
    examples:
      - {files: {.github/workflows/a.yml: "jobs: {a: {steps: [{run: cargo test --locked}]}}"}, expect: pass}
      - {files: {.gitlab-ci.yml: "a: {script: [uv run pytest]}"}, expect: pass}
      - {files: {.gitlab-ci.yml: "a: {script: [pip install pytest, echo npm test]}"}, expect: fail}
