# Formatters and linters, from `coding_standards.language_defaults` or else as detected. None rewrites a file.
facts:
  linter_table:
    description: For each formatter that a standard may name, the command that only checks, and how to install it
    data:
      # Where the project depends on `package`, its own copy under `bin` runs; otherwise the one on PATH.
      rustfmt: &rustfmt {stack: rust, check: cargo fmt --all --check, install: rustup component add rustfmt}
      cargo fmt: *rustfmt
      clippy: &clippy {stack: rust, check: cargo clippy --workspace --all-targets -- -D warnings, install: rustup component add clippy}
      cargo clippy: *clippy
      mix format: {check: mix format --check-formatted}
      credo: {stack: elixir, check: mix credo}
      eslint: {stack: node, check: eslint ., package: eslint, bin: node_modules/.bin/, install: npm install --save-dev eslint}
      prettier: {stack: node, check: prettier --check ., package: prettier, bin: node_modules/.bin/, install: npm install --save-dev prettier}
      biome: {stack: node, check: biome ci ., package: "@biomejs/biome", bin: node_modules/.bin/, install: npm install --save-dev @biomejs/biome}
      ruff: {stack: python, check: "{launcher}ruff check .", install: "{add} ruff"}
      ruff format: {check: "{launcher}ruff format --check .", install: "{add} ruff"}
      black: {stack: python, check: "{launcher}black --check .", install: "{add} black"}
      isort: {stack: python, check: "{launcher}isort --check .", install: "{add} isort"}
      flake8: {stack: python, check: "{launcher}flake8", install: "{add} flake8"}
      pylint: {stack: python, check: "{launcher}pylint --recursive=y .", install: "{add} pylint"}
      pyright: {stack: python, check: "{launcher}pyright", install: "{add} pyright", checks_types_if: [tool:pyright, ./pyrightconfig.json]}
      mypy: {stack: python, check: "{launcher}mypy .", install: "{add} mypy", checks_types_if: ["./**/*.py"]}
      tsc:
        {stack: node, check: tsc --noEmit, package: typescript, bin: node_modules/.bin/, install: npm install --save-dev typescript, checks_types_if: [./tsconfig.json]}
      cargo check: {stack: rust, check: cargo check --workspace --all-targets, checks_types_if: [./Cargo.toml]}
      staticcheck: {stack: go, check: "staticcheck {packages}", install: go install honnef.co/go/tools/cmd/staticcheck@latest}
      gofmt: &gofmt {stack: go, check: 'sh -c ''files=$(gofmt -l .) && echo "$files" && test -z "$files"'''}
      go fmt: *gofmt
      go vet: {stack: go, check: go vet ./..., checks_types_if: [./go.mod]}
      golangci-lint: {stack: go, check: golangci-lint run, install: go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@latest}
      php-cs-fixer: {package: friendsofphp/php-cs-fixer, bin: vendor/bin/, check: php-cs-fixer fix --dry-run --diff, install: composer require --dev friendsofphp/php-cs-fixer}
      pint: {package: laravel/pint, bin: vendor/bin/, check: pint --test, install: composer require --dev laravel/pint}
      phpcs: {package: squizlabs/php_codesniffer, bin: vendor/bin/, check: phpcs, install: composer require --dev squizlabs/php_codesniffer}
      phpstan: {stack: php, checks_types_if: [dev:phpstan/phpstan], package: phpstan/phpstan, bin: vendor/bin/, check: phpstan analyse, install: composer require --dev phpstan/phpstan}
      rubocop: {stack: ruby, check: bundle exec rubocop, install: bundle add rubocop --group development}
      standardrb: {check: bundle exec standardrb, install: bundle add standard --group development}
      spotless: {check: "{spotless}"}
  standards:
    description: The entry of `coding_standards.language_defaults` for each part
    computed: true
  unknown_linters: {computed: true, private: true}
  lint_commands:
    description: Each formatter and linter, as `{id, dir, command, install}`
    computed: true
  tool_commands:
    description: For each tool of `linter_table`, its command on each part of its stack; under `types`, each part's type checker
    computed: true
  linters:
    description: Those of them that have code to check
    value: facts.lint_commands | selectattr('path')
  missing_tool:
    private: true
    data: no such command|is not installed for the toolchain|No module named|Failed to spawn|[Cc]ommand not found|could not be found
  lint_rules:
    description: The rules and packs that `lint_repo` checks besides
    data: [lint/known-tools, docs-style]

rules:
  - id: lint/known-tools
    description: Each formatter that a standard names has a known command that only checks
    gate_only: true
    when: facts.standards | values | selectattr('formatter') | list
    assert: not facts.unknown_linters
    message: overseer does not know how to run `{{ facts.unknown_linters | join('`, `') }}` without rewriting files
    help: "add `{{ facts.unknown_linters[0] }}: {check: COMMAND}` under `facts.linter_table.data`"
    examples:
      - {config: &black {coding_standards: {language_defaults: {Python: {formatter: black}}}}, files: {requirements.txt: ""}, expect: pass}
      - {config: {coding_standards: {language_defaults: {python: {formatter: black+yapf}}}}, files: {requirements.txt: ""}, expect: fail, says: yapf}

  - id: lint/has-code
    description: There is a part for the formatters and linters to check
    gate_only: true
    assert: facts.parts | selectattr('manifest') | list
    message: there is no manifest yet, so no linter has run
    examples:
      - {files: {go.mod: module a}, expect: pass}
      - {expect: fail}

  - id: lint/tools
    description: The formatters and linters find nothing
    gate_only: true
    params: {only: -1}
    each_item: facts.linters if params.only < 0 else [facts.linters[params.only]]
    command: ["{{ value.command }}"]
    cwd: "{{ value.dir }}"
    install: "{{ value.install or '' }}"
    help: >-
      {{ 'run `mix format`, which needs a .formatter.exs that lists its `inputs`' if 'mix format' in value.command
      else 'mend what it reports; a formatter does that when it is not told to check' }}
    # A launcher, such as npm or cargo, is there but the tool behind it is not.
    measure:
      tools_missing: >-
        (exit_code == 127 or exit_code != 0 and stderr is matching(facts.missing_tool)) | int
    examples:
      - {config: *black, files: {requirements.txt: ""}, programs: {black: 'test "$1" = --check'}, expect: pass}
      - {config: *black, files: {requirements.txt: ""}, programs: {black: "echo would reformat a.py; exit 1"}, expect: fail, says: a.py}

  - id: lint/pass
    description: The code is formatted and its linters pass
    gate_only: true
    when: facts.lint_commands or facts.unknown_linters
    proves:
      - '^(?:all |the )?(?:lint|linting|linters?|lint checks?|formatters and linters|linters and formatters|lint(?:ing)? and formatting) (?:pass(?:es|ing)?|(?:is|are) clean)$'
      - '^(?:no|zero) lint(?:er|ing)? (?:errors|issues)$'
      - '^(?:the )?code passes (?:the )?lint(?:ing|ers?)?$'
    all: [lint/known-tools, lint/has-code, lint/tools]
    examples:
      - {files: {go.mod: module a}, programs: {go: exit 0, gofmt: exit 0}, expect: pass}
      - {files: {go.mod: module a}, programs: {go: exit 0, gofmt: echo a.go}, expect: fail, says: a.go}
