# Runs each part's own commands. `test-runners.yml` says how the results of tests are read.
facts:
  test_commands:
    description: The parts that have a test command
    value: facts.parts | selectattr('manifest') | selectattr('test') | list or facts.loose_test_commands
  missing_dependencies:
    description: For each stack, a pattern for what a command prints when the dependencies are not installed
    data:
      node: >-
        (:|command) not found(:|$)|is not recognized as|Cannot find (module|package) '[^./]|node_modules missing|node_modules state file
      python: No module named
      ruby: Bundler::GemNotFound|bundle install|command not found
      elixir: mix deps\.get
      php: vendor/autoload\.php
      go: missing go\.sum entry
      dart: pub get
      terraform: terraform init
      helm: helm dependency build

rules:
  - id: tests/command
    description: The project has a test command
    gate_only: true
    assert: facts.test_commands
    message: no test command was found
    help: add tests and a script that runs them, or set `test` under `facts.stack_overrides.data.STACK`
    examples:
      - {files: {package.json: '{"scripts": {"test": "node --test"}}'}, expect: pass}
      - {files: {package.json: '{"scripts": {"test": "echo \"Error: no test specified\" && exit 1"}}'}, expect: fail}

  - id: tests/pass
    description: Tests run and pass, and not all are skipped
    gate_only: true
    proves:
      - '^(?:all |the |all the )?(?:existing |unit |automated )?(?:tests|test suite) (?:still )?(?:pass(?:es|ing)?|(?:are|is) (?:passing|green)|green)(?: locally)?$'
      - '^(?:at least )(?<min>[0-9]+) tests pass$'
    params: {min: 1}
    needs: [tests/command]
    each_item: facts.test_commands
    command: ["{{ value.test }}"]
    cwd: "{{ value.dir }}"
    env: {CI: "true", NO_COLOR: "1"}
    timeout: 30m
    tests: {at_least: "{{ params.min }}", every_part: true}
    examples:
      - name: a report
        files: &reporting
          package.json: '{"scripts": {"test": "x"}}'
          results.xml: <testsuite><testcase name="a"/><testcase name="b"><skipped/></testcase></testsuite>
        programs: &copy {npm: cp results.xml junit.xml}
        expect: pass
        measures: {passed: 1, failed: 0, skipped: 1}
      - {name: too few, params: {min: 2}, files: *reporting, programs: *copy, expect: fail, says: at least 2}
      - name: a failure whose exit code is lost
        files: {<<: *reporting, results.xml: '<testsuite><testcase name="a"><failure/></testcase></testsuite>'}
        programs: *copy
        expect: fail
        says: the test `a` failed
      - {name: a summary is no report, files: *reporting, programs: {npm: "echo 'Tests: 12 passed, 12 total'"}, expect: not_run}
      - {name: no command, expect: blocked}

  - id: tests/named-command
    description: The named test command is the project's own, and its tests pass
    gate_only: true
    proves: ['^(?<command>(?:cargo|go|mix|npm|pnpm|yarn|bun|mvn)(?: run)? test(?: \./\.\.\.)?|pytest|rspec) (?:passe[sd]|succeeds|(?:is )?green)$']
    params: {command: ""}
    when: >-
      facts.test_commands | selectattr('test', 'matching', '(^|[ /])' ~ (params.command | lower | split | first or '') | regex_escape) | list
    all: [tests/pass]
    examples:
      - {params: {command: npm test}, files: *reporting, programs: *copy, expect: pass}
      - {params: {command: npm test}, files: *reporting, programs: {npm: exit 1}, expect: fail}
      - {params: {command: cargo test}, files: *reporting, expect: skipped}

  - id: build/pass
    description: The project builds
    gate_only: true
    when: facts.parts | selectattr('build') | list
    proves: ['^(?:the )?(?:(?:project|code|app|application) (?:builds|compiles)(?: successfully| without errors)?|build (?:passes|succeeds|is green))$']
    each_item: facts.parts | selectattr('manifest') | selectattr('build')
    command: ["{{ value.build }}"]
    cwd: "{{ value.dir }}"
    timeout: 30m
    help: >-
      {% if value.install and value.stack in facts.missing_dependencies and output is matching(facts.missing_dependencies[value.stack]) -%}
      install the dependencies with `{{ value.install }}`{{ ' in ' ~ value.dir if value.prefix }}
      {%- else %}make the build pass{% endif %}
    install: "{{ value.install_help or '' }}"
    examples:
      - {files: &go {go.mod: module a}, programs: {go: 'test "$1" = build'}, expect: pass}
      - {files: *go, programs: {go: exit 2}, expect: fail}
