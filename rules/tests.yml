# Runs each part's own commands. Test counts are read from what the runners print, or from JUnit XML.
facts:
  test_commands:
    description: The parts that have a test command
    value: facts.parts | selectattr('manifest') | selectattr('test')
  test_counts:
    description: For each runner, patterns whose one group is a number of tests. `total` includes the others.
    data:
      cargo:
        passed: '^test result: [a-zA-Z]+\. ([0-9]+) passed'
        failed: '^test result: .* ([0-9]+) failed'
        skipped: '^test result: .* ([0-9]+) ignored'
      nextest:
        passed: '^ *Summary .* tests? run: ([0-9]+) passed'
      pytest:
        passed: '^(?:=+ )?(?:[0-9]+ [a-z]+, )*([0-9]+) passed(?:, [0-9]+ [a-z ]+)* in [0-9.]+s'
        failed: '^(?:=+ )?([0-9]+) failed(?:, [0-9]+ [a-z ]+)* in [0-9.]+s'
        skipped: '^(?:=+ )?(?:[0-9]+ [a-z]+, )*([0-9]+) skipped(?:, [0-9]+ [a-z ]+)* in [0-9.]+s'
      unittest:
        total: '^Ran ([0-9]+) tests? in [0-9]'
        not_passed: '^(?:OK|FAILED) \(.*skipped=([0-9]+)'
      jest_and_vitest:
        passed: '^ *Tests:? +(?:[0-9]+ [a-z]+(?:,| \|) )*([0-9]+) passed'
        failed: '^ *Tests:? +([0-9]+) failed'
        skipped: '^ *Tests:? +(?:[0-9]+ [a-z]+(?:,| \|) )*([0-9]+) skipped'
      node_and_tap:
        passed: '^(?:#|ℹ) pass +([0-9]+)$'
        failed: '^(?:#|ℹ) fail +([0-9]+)$'
        skipped: '^(?:#|ℹ) skip(?:ped)? +([0-9]+)$'
      mocha_ava_bun_playwright:
        passed: '^ +([0-9]+) (?:passing \(|tests? passed$|pass$|passed \()'
        failed: '^ +([0-9]+) (?:failing|tests? failed|fail)$'
        skipped: '^ +([0-9]+) (?:pending|tests? skipped|skip)$'
      exunit:
        passed: '^Result: ([0-9]+) passed'
        total: '^(?:[0-9]+ (?:doctests?|propert[a-z]+), )*([0-9]+) (?:doc)?tests?, [0-9]+ failures?'
        not_passed: '^[0-9].*tests?, [0-9]+ failures?(?:, [0-9]+ [a-z]+)*, ([0-9]+) skipped'
      exunit_excluded:
        not_passed: '^[0-9].*tests?, [0-9]+ failures?, ([0-9]+) excluded'
      rspec:
        total: '^([0-9]+) examples?, [0-9]+ failures?'
        not_passed: '^[0-9]+ examples?, [0-9]+ failures?, ([0-9]+) pending'
      minitest:
        total: '^([0-9]+) runs, [0-9]+ assertions'
        not_passed: '^[0-9]+ runs, .* ([0-9]+) skips'
      phpunit:
        total: '^(?:OK \(|Tests: )([0-9]+)(?: tests?, [0-9]+ assertion|, Assertions)'
        not_passed: '^Tests: [0-9]+, Assertions.* Skipped: ([0-9]+)'
      phpunit_incomplete:
        not_passed: '^Tests: [0-9]+, Assertions.* Incomplete: ([0-9]+)'
  test_pattern_lists:
    each_item: "['passed', 'failed', 'skipped', 'total', 'not_passed']"
    collect: "{value: facts.test_counts | values | map(attribute=value) | select | join('|')}"
  test_patterns:
    value: "{} | chain(*facts.test_pattern_lists) | merge({})"
  # `node --test` reports a file that defines no test as one passed test, under the file's name.
  file_as_test:
    data: '(?:^ok [0-9]+ - |^✔ |<testcase name=")((?:/|[A-Z]:\\)[^"\n]+\.[cm]?[jt]s|[^ "\n]*(?:test|spec)[^ "\n]*\.[cm]?[jt]s)(?:$| \([0-9]|")'
  asserting_scripts:
    description: The names of the scripts that are tests even so, because they assert something as they run
    files: "**/*.{js,cjs,mjs,ts,cts,mts}"
    exclude: ["**/node_modules"]
    where: >-
      path is matching('test|spec') and file.text is not matching('node:test')
      and file.text is matching('^[ \t]*(?:[^ \t/*\n].*)?(?:(?:assert[\'")]*(?:[.][A-Za-z]+)*|expect|[eE]qual)[(]|throw )')
    collect: file.name
  missing_dependencies:
    description: For each stack, a pattern for what a command prints when the dependencies are not installed
    data:
      node: >-
        (:|command) not found(:|$)|is not recognized as|Cannot find (module|package) '[^./]|node_modules missing|node_modules state file
      python: No module named
      ruby: Bundler::GemNotFound|bundle install|command not found
      elixir: mix deps\.get
      php: vendor/autoload\.php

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
    reports: ["target/surefire-reports/TEST-*.xml", "*/target/surefire-reports/TEST-*.xml", "build/test-results/*/*.xml",
      "*/build/test-results/*/*.xml", "junit*.xml", "test-results/*.xml", "reports/junit*.xml"]
    measure:
      passed: >-
        output | regex_findall(facts.test_patterns.passed) | flatten | select | map('int') | sum
        + output | regex_findall(facts.test_patterns.total) | flatten | select | map('int') | sum
        - output | regex_findall(facts.test_patterns.not_passed) | flatten | select | map('int') | sum
        + output | regex_findall('^--- PASS: ') | length
        - (output | regex_findall(facts.file_as_test) | map('regex_find', '[^/\\\\]+$') | reject('in', facts.asserting_scripts) | list | length
          if output is matching('^(#|ℹ) duration_ms ') else 0)
        or reports | join | regex_findall('<testcase[ >]') | length - reports | join | regex_findall('<(?:skipped|failure|error)[ />]') | length
        - (reports | join | regex_findall(facts.file_as_test) | map('regex_find', '[^/\\\\]+$') | reject('in', facts.asserting_scripts) | list | length
          if '<!-- duration_ms ' in reports | join else 0)
      failed: >-
        output | regex_findall(facts.test_patterns.failed) | flatten | select | map('int') | sum + output | regex_findall('^--- FAIL: ') | length
        or reports | join | regex_findall('<(?:failure|error)[ />]') | length
      skipped: >-
        output | regex_findall(facts.test_patterns.skipped) | flatten | select | map('int') | sum
        + output | regex_findall(facts.test_patterns.not_passed) | flatten | select | map('int') | sum
        + output | regex_findall('^--- SKIP: ') | length
        or reports | join | regex_findall('<skipped[ />]') | length
    expect: measures.passed >= params.min and measures.failed == 0
    message: >-
      {% if exit_code != 0 %}{{ detail }}{% else -%}
      `{{ value.test }}` exited 0, but {{ measures.passed }} tests passed, {{ measures.failed }} failed and {{ measures.skipped }} were skipped
      {%- endif %}
    help: >-
      {{ 'install the dependencies with `' ~ value.install ~ '`' ~ (' in ' ~ value.dir if value.prefix else '')
        if exit_code != 0 and value.install and value.stack in facts.missing_dependencies
          and output is matching(facts.missing_dependencies[value.stack])
        else 'make the tests pass' if exit_code != 0 or measures.failed else 'at least ' ~ params.min
        ~ ' must run and pass; if they do, have the runner write junit.xml or add its summary line to `facts.test_counts`' }}
    install: "{{ value.install_help or value.install or '' }}"
    examples:
      - name: cargo
        files: &cargo {Cargo.toml: ""}
        programs: {cargo: "echo 'test result: ok. 3 passed; 0 failed; 1 ignored'; echo 'test result: ok. 2 passed; 0 failed; 0 ignored'"}
        expect: pass
        measures: {passed: 5, failed: 0, skipped: 1}
      - {name: no tests, files: *cargo, programs: {cargo: "echo 'test result: ok. 0 passed; 0 failed; 0 ignored'"}, expect: fail, says: 0 tests passed}
      - {name: all skipped, files: &python {requirements.txt: ""}, programs: {python3: "echo '=== 2 skipped in 0.01s ==='"}, expect: fail, says: 2 were skipped}
      - {name: pytest, files: *python, programs: {python3: "echo '4 passed, 1 skipped, 2 warnings in 0.2s'"}, expect: pass, measures: {passed: 4, failed: 0, skipped: 1}}
      - {name: unittest, files: *python, programs: {python3: "printf 'Ran 2 tests in 0.1s\\n\\nOK (skipped=2)\\n'"}, expect: fail}
      - {name: go, files: &go {go.mod: module a}, programs: {go: "printf -- '--- PASS: TestA\\n--- SKIP: TestB\\n'"}, expect: pass, measures: {passed: 1, failed: 0, skipped: 1}}
      - {name: go without tests, files: *go, programs: {go: "echo '? a [no test files]'"}, expect: fail}
      - name: jest
        files: &node {package.json: '{"scripts": {"test": "x"}}'}
        programs: {npm: "echo 'Test Suites: 1 passed, 1 total'; echo 'Tests:       1 skipped, 6 passed, 7 total'"}
        expect: pass
        measures: {passed: 6, failed: 0, skipped: 1}
      - {name: vitest, files: *node, programs: {npm: "echo '      Tests  2 passed | 1 skipped (3)'"}, expect: pass, measures: {passed: 2, failed: 0, skipped: 1}}
      - {name: a swallowed failure, files: *node, programs: {npm: "echo 'Tests: 1 failed, 6 passed, 7 total'"}, expect: fail}
      - {name: a script that runs nothing, files: *node, programs: {npm: echo ok}, expect: fail}
      - {name: mix, files: &mix {mix.exs: ""}, programs: {mix: "echo '5 tests, 0 failures, 2 skipped'"}, expect: pass, measures: {passed: 3, failed: 0, skipped: 2}}
      - {name: mix with all excluded, files: *mix, programs: {mix: "echo '5 tests, 0 failures, 5 excluded'"}, expect: fail}
      - {name: rspec, files: {Gemfile: gem 'rspec'}, programs: {bundle: "echo '3 examples, 0 failures, 3 pending'"}, expect: fail}
      - name: JUnit XML
        files: {pom.xml: <project/>}
        programs:
          mvn: mkdir -p target/surefire-reports; echo '<testsuite><testcase name="a"/><testcase name="b"><skipped/></testcase></testsuite>' > target/surefire-reports/TEST-a.xml
        expect: pass
        measures: {passed: 1, failed: 0, skipped: 1}
      - name: an empty file under node --test
        files: {<<: *node, a.test.js: ""}
        programs: &file_only {npm: "printf 'ok 1 - /app/a.test.js\\n# pass 1\\n# duration_ms 9\\n'"}
        expect: fail
        says: 0 tests passed
      - {name: a script of bare assertions, files: {<<: *node, a.test.js: "assert.equal(1, 1)"}, programs: *file_only, expect: pass}
      - name: a test beside an empty file
        files: *node
        programs: {npm: "printf '✔ a.test.js (1ms)\\n✔ reads a.js (1ms)\\nℹ pass 2\\nℹ duration_ms 9\\n'"}
        expect: pass
        measures: {passed: 1, failed: 0, skipped: 0}
      - {name: too few, params: {min: 9}, files: *node, programs: {npm: "echo '# pass 8'"}, expect: fail}
      - {name: no command, expect: blocked}

  - id: tests/named-command
    description: The named test command is the project's own, and its tests pass
    gate_only: true
    proves: ['^(?<command>(?:cargo|go|mix|npm|pnpm|yarn|bun|mvn)(?: run)? test(?: \./\.\.\.)?|pytest|rspec) (?:passes|succeeds|is green)$']
    params: {command: ""}
    when: >-
      facts.test_commands | selectattr('test', 'matching', '(^|[ /])' ~ (params.command | lower | split | first or '') | regex_escape) | list
    all: [tests/pass]
    examples:
      - {params: {command: npm test}, files: *node, programs: {npm: "echo '# pass 8'"}, expect: pass}
      - {params: {command: npm test}, files: *node, programs: {npm: exit 1}, expect: fail}
      - {params: {command: cargo test}, files: *node, expect: skipped}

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
      {{ 'install the dependencies with `' ~ value.install ~ '`' ~ (' in ' ~ value.dir if value.prefix else '')
        if value.install and value.stack in facts.missing_dependencies
          and output is matching(facts.missing_dependencies[value.stack]) else 'make the build pass' }}
    install: "{{ value.install_help or '' }}"
    examples:
      - {files: *go, programs: {go: 'test "$1" = build'}, expect: pass}
      - {files: *go, programs: {go: exit 2}, expect: fail}
