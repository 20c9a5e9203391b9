# How each test runner is asked for its results, and where each stack keeps its tests.
facts:
  test_runners:
    description: How each test runner is made to report, through whatever command starts it
    data:
      pytest:
        env:
          PYTHONPATH: {path: "{plugins}"}
          # For where the plug-in cannot be found.
          PYTEST_ADDOPTS: {word: "--junitxml={reports}/pytest/junit.xml"}
          TOX_OVERRIDE: {word: "testenv.pass_env+=PYTHONPATH,PYTEST_ADDOPTS,OVERSEER_*;"}
        env_unless_ignored: {__pycache__/a.pyc: {PYTHONDONTWRITEBYTECODE: "1"}}
        restore_env_in: [python, python3, pytest]
        format: junit
        reports: "{reports}/pytest/junit.xml"
        separator: "::"
        lines:
          passed: '^(?<file>\S+\.py)::(?<name>.+) PASSED\b'
          failed: '^(?<file>\S+\.py)::(?<name>.+) (?:FAILED|ERROR)\b'
          skipped: '^(?<file>\S+\.py)::(?<name>.+) (?:SKIPPED|XFAIL)\b'
      unittest:
        env: {PYTHONPATH: {path: "{plugins}"}}

      # Also loads what follows into the Node.js processes that are runners.
      node:
        env:
          NODE_OPTIONS: {word: '--require="{plugins}/preload.cjs"'}
          # A task runner that replays its cache starts no test.
          TURBO_FORCE: "true"
          NX_SKIP_NX_CACHE: "true"
        restore_env_in: node
      jest:
        launch:
          scripts: [jest/bin/jest.js, jest-cli/bin/jest.js, react-scripts/scripts/test.js, craco/dist/scripts/test.js]
          arguments: [--testLocationInResults, --reporters=default, "--reporters={plugins}/reporter.cjs"]
      vitest:
        launch:
          scripts: vitest/vitest.mjs
          unless: [bench, list]
          arguments: [--reporter=default, "--reporter={plugins}/reporter.cjs"]
      mocha:
        launch: {scripts: [mocha/bin/mocha.js, mocha/bin/mocha, mocha/bin/_mocha]}
      jasmine:
        launch:
          - {scripts: jasmine/bin/jasmine.js, when: --parallel, arguments: ["--reporter={plugins}/reporter.cjs"]}
          - {scripts: jasmine/bin/jasmine.js, arguments: ["--helper={plugins}/reporter.cjs"]}
      ava:
        launch: {scripts: [ava/entrypoints/cli.mjs, ava/entrypoints/cli.js, ava/cli.js], arguments: [--tap], stdout: true}
        format: tap
        separator: " › "
      playwright:
        launch:
          scripts: ["@playwright/test/cli.js", playwright/cli.js]
          when: test
          unless: --list
          arguments: ["--reporter=list,junit"]
          env: {PLAYWRIGHT_JUNIT_OUTPUT_FILE: "{report}", PLAYWRIGHT_JUNIT_OUTPUT_NAME: "{report}"}
        format: junit
        separator: " › "
      bun:
        launch: {programs: bun, when: test, unless: --reporter, arguments: [--reporter=junit, "--reporter-outfile={report}"]}
        format: junit
        separator: " > "
        lines:
          passed: '^\(pass\) (?<name>.+?)(?: \[[0-9.]+m?s\])?$'
          failed: '^\(fail\) (?<name>.+?)(?: \[[0-9.]+m?s\])?$'
          skipped: '^\((?:skip|todo)\) (?<name>.+)$'

      go:
        # With -v, the lines that tests print are no longer told from those of `go test`.
        launch: {programs: go, when: test, unless: [-c, -list], remove: [-v, --v, -v=true], arguments: [-json], stdout: true}
        # `go run` and `go tool` put the real `go` before the shim.
        env: {GOTESTSUM_JSONFILE: "{reports}/gotestsum.jsonl"}
        reports: "{reports}/gotestsum.jsonl"
        format: go
        separator: /
        lines:
          passed: '--- PASS: (?<name>\S+)'
          failed: '--- FAIL: (?<name>\S+)'
          skipped: '--- SKIP: (?<name>\S+)'

      # nextest starts test programs through the same runner.
      cargo:
        env:
          CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER: &libtest {word: "{libtest}"}
          CARGO_TARGET_X86_64_UNKNOWN_LINUX_MUSL_RUNNER: *libtest
          CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER: *libtest
          CARGO_TARGET_AARCH64_UNKNOWN_LINUX_MUSL_RUNNER: *libtest
          CARGO_TARGET_X86_64_APPLE_DARWIN_RUNNER: *libtest
          CARGO_TARGET_AARCH64_APPLE_DARWIN_RUNNER: *libtest
        unless_file: &own_runner {"**/.cargo/config{,.toml}": '^[ \t]*runner[ \t]*='}
        separator: "::"
        details: &panics '(?s)^---- (?<name>[^\n]+) stdout ----\n+(?<message>.*?)\n(?:\n|note: run with)'
      cargo_custom_harness:
        format: lines
        separator: "::"
        details: *panics
        lines:
          passed: '^test (?<name>.+?)(?: - should panic)? +\.\.\. ok$'
          failed: '^test (?<name>.+?)(?: - should panic)? +\.\.\. FAILED$'
          skipped: '^test (?<name>.+?) +\.\.\. ignored'
      # Each doctest is a process of its own, so nothing that it prints lands among these lines.
      rustdoc:
        launch: {programs: rustdoc, when: --test, arguments: [--test-args, --format=pretty], stdout: true}
        unless_file: *own_runner
        details: '(?s)^---- [^\n]+? - (?<name>[^\n]*?) ?\(line [0-9]+\) stdout ----\n+(?<message>.*?)\n(?:\n\n|note: run with)'
        format: lines
        lines:
          passed: '^test (?<file>.+?) - (?<name>.*?) ?\(line (?<line>[0-9]+)\)[a-z -]* \.\.\. ok$'
          failed: '^test (?<file>.+?) - (?<name>.*?) ?\(line (?<line>[0-9]+)\)[a-z -]* \.\.\. FAILED$'
          skipped: '^test (?<file>.+?) - (?<name>.*?) ?\(line (?<line>[0-9]+)\)[a-z -]* \.\.\. ignored'

      # A class that ends its virtual machine leaves no report, and then only the exit code tells.
      maven:
        launch: {programs: mvn}
        format: junit
        reports: [target/surefire-reports/TEST-*.xml, target/failsafe-reports/TEST-*.xml]
      gradle:
        launch: {programs: gradle}
        format: junit
        reports: build/test-results/*/*.xml

      rspec: &ruby
        env: {RUBYOPT: {word: "-r{plugins}/report.rb"}}
        restore_env_in: ruby
      minitest: *ruby

      phpunit:
        env: {PHP_INI_SCAN_DIR: {path: "{plugins}", then_default: true}}
        launch:
          scripts: [phpunit, phpunit.phar, simple-phpunit, pest, paratest]
          arguments: [--log-junit, "{report}"]
        format: junit

      exunit:
        env:
          ELIXIR_ERL_OPTIONS:
            word: -eval application:ensure_all_started(elixir),'Elixir.Code':require_file(<<"{plugins}/formatter.exs">>)
        # The options win over formatters that test_helper.exs names.
        launch: {programs: mix, when: test, arguments: [--formatter, ExUnit.CLIFormatter, --formatter, OverseerFormatter]}

      dotnet:
        # MSBuild takes its properties from the environment, where the command gives none.
        env: {VSTestResultsDirectory: "{reports}/dotnet"}
        launch: {programs: dotnet, when: test, unless: [--list-tests, --project, --solution], arguments: [--logger, trx]}
        format: trx
        reports: ["{reports}/dotnet/*.trx", TestResults/*.trx]
      ctest:
        launch: {programs: ctest, unless: [-N, --show-only, --build-and-test, -S], arguments: [--output-junit, "{report}"]}
        format: junit
      dart:
        launch: {programs: [dart, flutter], when: test, arguments: ["--file-reporter=json:{report}"]}
        format: dart

      # Any other runner: what it writes to this folder is always read.
      any_junit:
        env: {OVERSEER_TEST_REPORTS: "{reports}"}
        format: junit
        reports: "{reports}/*.xml"
      tap:
        format: tap
        reports: "{reports}/*.tap"
      junit:
        last_resort: true
        format: junit
        reports: [junit*.xml, test-results/*.xml, reports/junit*.xml, "*/target/surefire-reports/TEST-*.xml", "*/build/test-results/*/*.xml"]

  test_counts:
    description: For a runner that names no test, patterns whose one group is a number of tests. `total` includes the others.
    data: {}

  test_reuse:
    description: When one run of the tests serves for another
    data:
      # The TypeScript SDK gives up after 60 seconds.
      answer_within: 40s
      ignored_env: [_, PWD, OLDPWD, SHLVL, COLUMNS, LINES, LS_COLORS, COLORTERM, TERM, TERM_*, ITERM_*, KITTY_*, WEZTERM_*, WT_*, TMUX*, STY,
        WINDOWID, GPG_TTY, SSH_CLIENT, SSH_CONNECTION, SSH_TTY, XDG_SESSION_*, CLAUDECODE, CLAUDE_CODE_*, CLAUDE_PROJECT_DIR, CODEX_THREAD_ID,
        CURSOR_TRACE_ID, VSCODE_*, GITHUB_ACTION, GITHUB_ACTION_*, GITHUB_ENV, GITHUB_OUTPUT, GITHUB_PATH, GITHUB_STATE, GITHUB_STEP_SUMMARY, OVERSEER_APPROVAL,
        CLAUDE_ENV_FILE, CLAUDE_PLUGIN_*, CURSOR_PROJECT_DIR, CURSOR_TRANSCRIPT_PATH, CURSOR_USER_EMAIL, CURSOR_VERSION, GEMINI_CWD,
        GEMINI_PLANS_DIR, GEMINI_PROJECT_DIR, GEMINI_SESSION_ID]
      # From the root, from the command's folder, and from the folder above its program's `bin`.
      watched: [.env, .env.*, node_modules/.package-lock.json, node_modules/.modules.yaml, node_modules/.yarn-*,
        lib/python*/site-packages, .venv/lib/python*/site-packages, vendor/composer/installed.json, vendor/bundle, deps]

  scratch_copy:
    description: What a scratch copy does with untracked files and folders, which it otherwise copies, and how commands run in it
    data:
      left_out:
        - "**/{__pycache__,.pytest_cache,.mypy_cache,.ruff_cache,.hypothesis,.tox,.nox,htmlcov,coverage,.nyc_output}"
        - "**/{.cache,.vite,.vite-temp,.next,.turbo,.nx,.parcel-cache,.svelte-kit/output,.gradle,.terraform,.idea,.vscode}"
        - "**/{.worktrees,.claude/worktrees,.overseer/backups,target,*.log,*.tsbuildinfo}"
      left_out_if_holding: [CACHEDIR.TAG, CMakeCache.txt]
      linked: ["**/{vendor/bundle,.yarn/cache,.yarn/unplugged,.pnpm-store,.direnv,.pixi,__pypackages__,Pods}"]
      linked_if_holding: [pyvenv.cfg, conda-meta]
      linked_by_entry: ["**/node_modules", "**/node_modules/{@*,.bin}"]
      env:
        # Package managers would point the original's installed packages at the copy.
        UV_NO_SYNC: "1"
        npm_config_verify_deps_before_run: "false"
        pnpm_config_verify_deps_before_run: "false"
        # One file of tests that does not load says nothing of the others.
        PYTEST_ADDOPTS: {word: --continue-on-collection-errors}
        CARGO_TARGET_DIR: "{cache}/cargo"
        TURBO_DAEMON: "false"
        NX_DAEMON: "false"
      env_from:
        poetry.lock: {VIRTUAL_ENV: [poetry, env, info, --path]}
        Pipfile: {VIRTUAL_ENV: [pipenv, --venv]}

  test_sources:
    description: For each stack, the files that hold tests and how a test is defined
    data:
      python:
        files: "**/{test_*,*_test,tests}.py"
        optional: &samples ["**/{example,examples,samples,playground,docs}/**"]
        defines: '^[ \t]*(?:async )?def (test\w*)\('
        without_manifest:
          - {if_file: "./{pytest.ini,.pytest.ini,tox.ini}", run: python3 -m pytest}
          - {if_file: "src/**/*.py", run: python3 -m pytest -o pythonpath=src}
          - {run: python3 -m pytest}
      node:
        files:
          - "**/{test,test-*,*{.,_,-}{test,spec},*Spec}.{js,jsx,cjs,mjs,ts,tsx,cts,mts}"
          - "**/{test,tests,spec,__tests__}/**/*.{js,jsx,cjs,mjs,ts,tsx,cts,mts}"
        optional: *samples
        defines: >-
          (?:^|[^.\w]|\bt\.)(?:x?it|x?test|specify)(?:\.(?:only|skip|todo|fails?|failing|serial|concurrent))*\(\s*(?:'([^'\n]+)'|"([^"\n]+)"|`([^`]+)`)
        expected_failure: '^[^(]*\(?[a-z.]+\.fail(?:s|ing)?[.(]'
        asserts: '^[ \t]*(?:[^ \t/*\n].*)?(?:(?:assert[''")]*(?:[.][A-Za-z]+)*|expect|[eE]qual)[(]|throw )'
        without_manifest: [{if_text: "['\"]node:test['\"]", run: node --test}]
      go:
        files: "**/*_test.go"
        optional: *samples
        defines: '^func ((?:Test|Fuzz)\w*)\(\w+ \*testing\.[TF]\)|^func (Example\w*)\(\) \{\s[^}]*// Output:'
      rust:
        files: "**/*.rs"
        optional: ["**/{example,examples,benches,fuzz}/**"]
        defines: '^[ \t]*#\[(?:\w+::)*(?:test|rstest|test_case)\b(?:[^\]]*\]\s*(?://.*\s*)*)+?(?:pub )?(?:async )?fn (\w+)'
      java:
        files: "**/src/*{t,T}est*/**/*.{java,kt,groovy,scala}"
        defines: '^[ \t]*@(?:\w+\.)*(?:Parameterized|Repeated)?Test\b(?s:.*?)\b(?:void|fun) +(?:`([^`]+)`|(\w+))\('
      ruby:
        files: "**/{*_spec,*_test,test_*}.rb"
        optional: *samples
        defines: '^[ \t]*(?:def (test_\w+)|(?:it|specify|test|scenario)[ (]+(?:''([^''\n]+)''|"([^"\n]+)"))'
      php:
        files: "**/*Test.php"
        optional: *samples
        defines: 'function (test\w*)\(|(?:@test\b|#\[Test\])(?s:.*?)function (\w+)\(|^(?:it|test)\([''"]([^''"\n]+)'
      elixir:
        files: "**/*_test.exs"
        optional: *samples
        defines: '^[ \t]*(?:test|property)[ (]+"([^"\n]+)"'
      dotnet:
        files: ["**/*{Test,Tests,Facts,Specs,Should}.cs", "**/{test,tests,Tests,*.Tests,*.UnitTests,*.IntegrationTests}/**/*.cs"]
        optional: *samples
        defines: '^[ \t]*\[(?:Fact|Theory|Test|TestCase|TestMethod|DataTestMethod)\b(?s:.*?)\b(?:void|Task) +(\w+)\('
      dart:
        files: "**/test/**/*_test.dart"
        optional: *samples
        defines: '\b(?:test|testWidgets)\(\s*(?:''([^''\n]+)''|"([^"\n]+)")'
      # A name that a runner prints as TAP must be in one of these, or of those above.
      other:
        files: ["**/*.{bats,t}", "**/*{t,T}est*.{sh,bash,c,cc,cpp,lua,pl,zig}", "{test,tests,t,spec}/**/*.{sh,bash,c,cc,cpp,lua,pl,py,rb}"]
  loose_test_commands:
    description: The commands for tests that no part has one for
    computed: true
  test_files:
    description: The files that define the project's own tests
    computed: true
