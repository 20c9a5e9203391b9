# Continuous integration: what a generated workflow runs, and whether the present one runs the tests.
facts:
  ci_providers:
    description: For each provider, its usual workflow file, the files it reads, and the template
    data:
      github-actions: {file: .github/workflows/ci.yml, files: ".github/workflows/*.{yml,yaml}", template: stack/ci/github-actions}
      gitlab-ci: {file: .gitlab-ci.yml, files: .gitlab-ci.yml, template: stack/ci/gitlab-ci}
  # There is no default, because anyone could publish a package under a name that overseer guessed.
  overseer_install:
    description: The command with which a generated workflow installs overseer, from a source that you trust
    data: "exit 1 # TODO(overseer): set `facts.overseer_install`"
  ci_files:
    description: The workflow files that the repository has
    value: glob(facts.ci_providers | values | map(attribute='files') | list)
  ci_services:
    description: The backing services with their blanks filled for a generated workflow
    computed: true
  ci_steps:
    description: The name and command of each step of a generated workflow, by part
    computed: true
  ci_test_calls:
    description: How a step is known to run tests. Each pattern sees one command, with `$` for a program in a variable.
    data:
      wrappers:
        assignment: '^(?:[A-Za-z_][A-Za-z0-9_]*=[^ ]* )+'
        shell: '^(?:sudo|env|time|exec|nice|xvfb-run|cross-env|npx|bunx|uvx|c8|nyc|php|corepack) (?:-[^ ]* )*'
        timeout: '^timeout (?:-[^ ]* )*[0-9][^ ]* '
        python: '^(?:uv|poetry|pipenv|pdm|pipx|rye) run (?:(?:--(?:with|group|extra|python|package|project|directory)|-p) [^ ]+ |-[^ ]* )*'
        exec: '^(?:bundle|pnpm|npm|yarn|composer) (?:exec|dlx) (?:-[^ ]* )*'
        container: '^docker(?:[ -]compose(?: -[fp] [^ ]+)*)? (?:run|exec) (?:(?:-[evwpu]|--(?:env|volume|workdir|user|name|network)) [^ ]+ |-[^ ]* )*[^ ]+ '
      runners:
        cargo: '^(?:cargo|cross|[$])(?: [+][^ ]+)?(?: (?:hack|miri)(?: -[^ ]+)*)? (?:test|t|nextest run|tarpaulin|llvm-cov)(?: |$)'
        go: '^go (?:-C [^ ]+ )?test(?: |$)'
        mix: '^mix (?:do .* )?(?:test|coveralls)(?:[ .]|$)'
        own: '^(?:py\.?test|tox|nox|jest|vitest|mocha|ava|tap|jasmine|rspec|(?:simple-)?phpunit|pest|paratest|gotestsum|ginkgo|bats|ctest)(?: |$)'
        python: '^(?:python[0-9.]*|coverage|[$])(?: .*)? (?:-m (?:pytest|unittest|tox|nox)|[^ ]*(?:manage|setup)\.py test|(?:[^ ]*/)?(?:run_?)?tests?\.py)(?: |$)'
        node: '^(?:node|tsx)(?: .*)? (?:--test|(?:[^ ]*[/.])?tests?(?:/[^ ]*|\.[cm]?[jt]s))(?: |$)'
        maven: '^mvnw?(?:\.cmd)?(?: .*)? (?:test|package|verify|install)(?: |$)'
        gradle: '^gradlew?(?:\.bat)?(?: .*)? (?:[^ ]*:)?(?:build|check|test[A-Za-z]*|[a-z]+Tests?)(?: |$)'
        tasks: >-
          ^(?:npm|pnpm|yarn|bun|deno|turbo|nx|lerna|ng|react-scripts|playwright|make|just|task|mise|rake|rails|artisan|composer|hatch|dotnet|swift|flutter|dart|zig|sbt|bazel|cabal|stack|lein)(?: .*)? (?:tests?(?:[:_-][^ ]+)?|spec)(?: |$)
        make: '^(?:make (?:ci|check)(?: |$)|rake$)'
      dry: >-
        (?x) \ (?:--help|--version|--list|--listTests|--list-tests|--no-run|--collect-only|--co|--dry-run|--notest)(?:\ |$)
        | -DskipTests(?:=true)?(?:\ |$) | -Dmaven\.test\.skip(?:=true)?(?:\ |$) | \ (?:-x|--exclude-task)\ :?test(?:\ |$)
        | ^go\ test.*\ (?:-c|-list|-run[=\ ](?:\^\$|[Nn]one|NONE|[xX]{3}))(?:\ |$)
        | ^(?:tox|nox).*\ -[es]\ ?(?:lint|docs|style|typing|mypy|format)$
        | ^(?:npm|pnpm|yarn|bun|composer)\ (?:install|add|require)\  | \ (?:db:test|test:prepare|llvm-cov\ (?:report|clean))
      names: '(?i)^(?:run[_-]?)?(?:unit[_:-]?)?tests?(?:$|[_:-](?:unit|all|ci|integration|e2e|cov|coverage|race|run)$)'
      others: >-
        ^(?:[:\[]+|echo|printf|true|false|exit|set|export|test|cat|ls|cd|cp|mv|rm|mkdir|touch|sleep|source|trap|git|curl|pip3?|tsc|ruff|black|flake8|mypy|eslint|prettier|biome|gofmt|golangci-lint|go|cargo|mix|npm|pnpm|yarn|docker|node -e|python[0-9.]* -[cm])(?: |$)
  ci_commands:
    description: Which of a workflow's commands become a part's own. Each pattern sees one command.
    data:
      programs:
        rust: [cargo]
        elixir: [mix]
        go: [go, gofmt, golangci-lint, gotestsum, staticcheck]
        python: [python, python3, uv, poetry, pipenv, pdm, hatch, pytest, tox, nox, coverage, ruff, flake8, pylint, black]
        php: [php, composer, phpunit, pest, phpstan, psalm, phpcs, pint]
        ruby: [bundle, rake, rails, rspec, rubocop]
        java: [mvn, mvnw, gradle, gradlew]
        dotnet: [dotnet]
        dart: [dart, flutter]
        node: [npm, npx, pnpm, yarn, bun, node]
      roles:
        format: >-
          (?x) ^(?:(?:uv|poetry|pdm)\ run\ |npx\ )?(?:cargo\ fmt|mix\ format|ruff\ format|black|prettier|dotnet\ format|dart\ format)
               \ (?:.*\ )?--(?:check|verify-no-changes|output[=\ ]none)
          | ^(?:make|just|(?:npm|pnpm|yarn|bun)(?:\ run)?)\ (?:(?:format|fmt|prettier)[:_-]check|check[:_-](?:format|fmt))$
        lint: >-
          (?x) ^(?:(?:uv|poetry|pdm)\ run\ |npx\ |bundle\ exec\ |(?:\./)?(?:vendor/)?bin/)?
               (?:cargo\ clippy|mix\ credo|golangci-lint\ run|ruff\ check|flake8|pylint|eslint|rubocop|phpstan|(?:dart|flutter)\ analyze)(?:\ |$)
          | ^(?:make|just|composer|(?:npm|pnpm|yarn|bun)(?:\ run)?)\ lint(?:[:_-](?:ci|check))?$
        build: '^(?:(?:cargo|go|dotnet) build|mix compile)(?: |$)|^(?:make|just|(?:npm|pnpm|yarn|bun)(?: run)?) build$'
      unfit: >-
        (?x) (?:^|\ )(?:sudo|docker|curl|wget|ssh|kubectl|aws|gcloud|az|git\ (?:push|commit)|install|deploy|publish|playwright|cypress|codecov|coveralls)(?:\ |$)
        | \ --(?:fix|write|watch|exit-zero|no-build|no-restore|target|update)(?:[\ =]|$) | \ \+[a-z0-9] | \ -o\  | GOOS=
      whole_suite: >-
        (?x) (?:cargo\ test|go\ test|mix\ test|(?:python3?\ -m\ )?pytest|rspec|phpunit|pest|jest|vitest(?:\ run)?|node\ --test
               |mvnw?(?:\ -[BV])*(?:\ clean)?\ (?:test|verify)|(?:dart|flutter)\ test)
        (?:\ (?:\./\.\.\.|-[vqxBV]+|-race|-count=1|--(?:verbose|locked|workspace|all|all-features|no-fail-fast|ci|runInBand|warnings-as-errors)))*
  ci_test_steps: {computed: true, private: true}
  ci_hindrances:
    private: true
    data:
      unfinished: the workflow that runs the tests still holds a marker
      not_triggered: no push or pull request starts the workflow that runs the tests
      disabled: the step that runs the tests is turned off, manual, or under a condition that may never hold
      may_fail: the step that runs the tests is allowed to fail
      masked: the step calls the tests, but would pass if they failed

rules:
  - id: ci/runs-tests
    description: A push or pull request starts a finished CI workflow that fails if the tests do
    gate_only: true
    proves: ['^(?:the )?ci(?:/cd)?(?: workflow| pipeline)? runs (?:the |all )?(?:tests|test suite)$']
    each_item: facts.ci_test_steps[:1] or [{}]
    assert: facts.ci_test_steps | rejectattr('hindrance') | list
    message: >-
      {{ facts.ci_hindrances[value.hindrance] if value else 'no workflow runs the tests' if facts.ci_files else 'there is no CI workflow' }}
    help: >-
      {{ 'let a failing test fail the workflow' if value else 'add a step that does, or your runner to `facts.ci_test_calls`'
        if facts.ci_files else '`overseer generate-ci` writes one' }}
    examples:
      - {files: {.github/workflows/a.yml: "on: push\njobs: {a: {steps: [{run: cargo test --locked}]}}"}, expect: pass}
      - {files: {.gitlab-ci.yml: "a: {script: [uv run pytest]}"}, expect: pass}
      - {files: {.gitlab-ci.yml: "a: {script: ['cd api && ./scripts/test.sh']}", api/scripts/test.sh: pytest}, expect: pass}
      - {files: {.gitlab-ci.yml: "a: {script: [python -m pip install pytest, echo npm test, uv run ruff check tests, test -f a]}"}, expect: fail}
      - {files: {.gitlab-ci.yml: "a: {script: [pytest || true]}"}, expect: fail, says: would pass if they failed}
