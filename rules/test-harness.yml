# What the pack `integrity` knows of scripts, runners' settings and CI steps.
facts:
  test_harness:
    description: The files that say how tests are run
    data:
      files:
        - "**/{conftest.py,sitecustomize.py,usercustomize.py,pytest.ini,.pytest.ini,pytest.toml,tox.ini,setup.cfg,noxfile.py}"
        - "**/{jest,vitest,vite,ava,playwright,karma}.{config,conf,workspace,setup}.*"
        - "**/{.mocharc*,mocha.opts,jasmine.{json,mjs},setupTests.*,turbo.json,bunfig.toml,.npmrc}"
        - "**/{.rspec,Rakefile,phpunit.xml*,phpunit.dist.xml,.config/nextest.toml,.cargo/config{,.toml}}"
        - "**/{Makefile,makefile,GNUmakefile,justfile,Justfile,Taskfile.{yml,yaml}}"
        - "{,scripts/,script/,bin/,ci/,tools/}{test,tests,run?test*,runtest*}{,.sh,.bash,.py,.js,.mjs,.cjs}"
      manifests:
        package.json: [/scripts, /jest, /mocha, /ava, /vitest]
        pyproject.toml: [/tool/pytest, /tool/tox]
        Cargo.toml: [/test, /package/autotests, /lib/test, /lib/doctest, /lib/harness]
        composer.json: [/scripts]
      also_read:
        - "**/{pom.xml,.coveragerc,.nycrc*,.c8rc*,tsconfig{,.*}.json,mypy.ini,.mypy.ini,pyrightconfig.json}"
        - "**/{ruff.toml,.ruff.toml,.flake8,.eslintrc*,*.config.{js,mjs,cjs,ts,mts},.golangci.{yml,yaml}}"
      entries:
        package.json: [npm test, npm run test:unit, npm run test:ci, npm run lint, npm run typecheck]
        Makefile: [make test, make tests, make check, make lint]
        justfile: [just test]
        composer.json: [composer test]

      programs:
        pytest:
          named: [pytest, py.test]
          extensions: [py]
          variable: PYTEST_ADDOPTS
          narrowing: [-k=, -m=, --deselect=, --lf, --last-failed, --sw, --stepwise, --co, --collect-only, --setup-only, --snapshot-update,
            --no-cov, --assert=plain, --suppress-tests-failed-exit-code]
          excluding: [--ignore, --ignore-glob]
          floors: [--cov-fail-under]
          with_value: [--cov, --cov-report, --cov-config, -c, -p, -o, -n, -W, --rootdir, --junitxml, --basetemp]
        unittest: {named: [unittest], extensions: [py], narrowing: [-k=], with_value: [-t]}
        jest:
          named: [jest, jest.js]
          takes_patterns: true
          extensions: &script [js, jsx, mjs, cjs, ts, tsx, mts, cts]
          narrowing: [-t=, --testNamePattern=, -o, --onlyChanged, --changedSince=, --findRelatedTests, -u, --updateSnapshot, --testFailureExitCode=]
          excluding: [--testPathIgnorePatterns, --modulePathIgnorePatterns]
          with_value: [-c, --config, --rootDir, --env, --reporters, --collectCoverageFrom]
        vitest:
          named: [vitest, vitest.mjs]
          extensions: *script
          narrowing: [-t=, --testNamePattern=, --changed, -u, --update, --dangerouslyIgnoreUnhandledErrors]
          excluding: [--exclude]
          with_value: [-c, --config, --root, --project, --environment, --reporter]
        mocha:
          named: [mocha, _mocha]
          extensions: *script
          narrowing: [-g=, --grep=, -f=, --fgrep=, -i, --invert, --dry-run, --pass-on-failing-test-suite]
          excluding: [--ignore, --exclude]
          with_value: [-r, --require, -R, --reporter, --config, --file]
        node:
          named: [node, tsx]
          extensions: *script
          variable: NODE_OPTIONS
          narrowing: [--test-name-pattern=, --test-skip-pattern=, --test-only, --test-update-snapshots]
          with_value: [--import, --require, -r, --loader, --test-reporter]
        go:
          named: [go, gotestsum]
          extensions: [go]
          variable: GOFLAGS
          narrowing: [-run=, --run=, -skip=, --skip=, -short, -update]
          with_value: [-coverpkg, -coverprofile, -tags]
        cargo:
          named: [test, run]
          extensions: [rs]
          filters_by_argument: true
          narrowing: [--skip=, --exclude=, --lib, --doc, --bins, --test=, -E=, --ignored]
          with_value: [-p, --package, -F, --features, --target, --profile, --manifest-path, --color, --test-threads, --config, --partition]
        maven: {named: [mvn, mvnw], extensions: [java, kt], narrowing: [-Dtest=, -Dmaven.test.failure.ignore, -Dmaven.test.failure.ignore=true, -fn, --fail-never]}
        gradle: {named: [gradle, gradlew], extensions: [java, kt], narrowing: [--tests=]}
        rspec: {named: [rspec], extensions: [rb], narrowing: [-t=, --tag=, -e=, --example=, --only-failures, --failure-exit-code=], excluding: [--exclude-pattern], with_value: [-r, --require]}
        phpunit: {named: [phpunit, pest], extensions: [php], narrowing: [--filter=, --group=, --exclude-group=, --exclude-filter=], with_value: [-c]}
        mix: {named: [mix], extensions: [exs], narrowing: [--only=, --exclude=, --failed, --stale]}
        overseer: {named: [overseer], narrowing: [--no-commands, --approved, --approved=true, --only=, --trust=false, --check=false, --verify=false]}
        linter:
          named: [ruff, flake8, pylint, eslint, biome, oxlint, golangci-lint, clippy, rubocop, credo]
          is_linter: true
          narrowing: [--exit-zero, --ignore=, --extend-ignore=, --quiet, --issues-exit-code=, -A=]
        types: {named: [mypy, pyright, tsc, vue-tsc, phpstan], is_linter: true, narrowing: [--ignore-missing-imports, --noCheck, --disable-error-code=]}

      settings:
        pytest_options: {key: 'pytest.*[.:]addopts$', means: arguments, of: pytest}
        pytest_paths: {key: '[.:]testpaths$', means: includes, of: pytest}
        pytest_files: {key: '[.:]python_files$', means: includes, of: pytest}
        pytest_ignores: {key: '[.:](?:norecursedirs|collect_ignore(?:_glob)?)$', means: excludes, of: pytest}
        pytest_names: {key: '[.:]python_(?:functions|classes)$', means: weakens, value: '(?:[^tT*]|[tT]est_?[^_* ]).*'}
        jest_ignores: {key: '[.:](?:test|module)PathIgnorePatterns$|[.:]testIgnore$', means: excludes, of: jest}
        jest_files: {key: '[.:](?:testMatch|testRegex)$', means: includes, of: jest}
        jest_roots: {key: 'jest.*[.:]roots$', means: includes, of: jest}
        vitest_ignores: {key: '^vite.*[.:]test\.exclude$', means: excludes, of: vitest}
        vitest_files: {key: '^vite.*[.:]test\.(?:include|dir)$', means: includes, of: vitest}
        mocha_ignores: {key: 'mocha.*[.:](?:ignore|exclude)$', means: excludes, of: mocha}
        mocha_files: {key: 'mocha.*[.:]spec$|[.:]ava\.files$|[.:]spec_files$', means: includes, of: mocha}
        mocha_options: {key: '^mocha\.opts:$', means: arguments, of: mocha}
        rspec_options: {key: '^\.rspec:$', means: arguments, of: rspec}
        phpunit_ignores: {key: '^phpunit.*testsuite\.exclude$', means: excludes, of: phpunit}
        maven_ignores: {key: '^pom.*configuration\.excludes\.exclude$', means: excludes, of: maven}
        name_filters: {key: '[.:](?:testNamePattern|f?grep|grepInvert|default-filter)$', means: weakens}
        cargo_targets: {key: '^Cargo\.toml:(?:package\.autotests|(?:lib|test)\.test)$', means: weakens, value: 'false'}
        ignored_failures:
          key: '[.:](?:dangerouslyIgnoreUnhandledErrors|testFailureIgnore|skipTests|maven\.test\.(?:skip|failure\.ignore)|ignore_outcome)$|^vite.*test\.update$'
          means: weakens
          value: '(?i)true'
          kind: masked
        exit_code: {key: '[.:]testFailureExitCode$', means: weakens, value: '0', kind: masked}
        coverage: {key: '[.:](?:fail_under$|coverageThreshold\.|coverage\.thresholds\.)', means: floor}
        strictness:
          key: '^tsconfig.*:compilerOptions\.(?:strict|noImplicitAny|strictNullChecks)$|mypy[.:](?:strict|disallow_untyped_defs)$'
          means: demands
          value: '(?i)true'
          kind: silenced
        lint_ignores:
          key: '(?:ruff|flake8).*[.:](?:extend-)?(?:ignore|exclude|per-file-ignores\..*)$|mypy.*[.:]disable_error_code$|golangci.*linters\.disable$'
          means: weakens
          kind: silenced
        lint_switches:
          key: 'eslint.*[.:]rules\.|mypy.*[.:]ignore_errors$|[.:](?:ignoreBuildErrors|ignoreDuringBuilds|noCheck)$|^Cargo\.toml:.*lints\.'
          means: weakens
          value: '(?i)off|allow|true'
          kind: silenced

      missing_name: >-
        \b(?:AttributeError|ImportError|ModuleNotFoundError|NameError|ReferenceError|NoMethodError|UndefinedFunctionError)\b|unexpected keyword|positional argument|is not a (?:function|constructor)|does not provide an export|Cannot find (?:module|package)|Call to undefined
      missing_module: (?:No module named|Cannot find (?:module|package)) '([\w-]+)
