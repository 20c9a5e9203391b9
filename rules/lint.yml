# Formatters and linters, from `coding_standards.language_defaults` or else as detected. None rewrites a file.
facts:
  linter_table:
    description: For each formatter that a standard may name, the command that only checks, and how to install it
    data:
      rustfmt: &rustfmt {check: cargo fmt --all --check, install: rustup component add rustfmt}
      cargo fmt: *rustfmt
      clippy: &clippy {check: cargo clippy --workspace --all-targets -- -D warnings, install: rustup component add clippy}
      cargo clippy: *clippy
      mix format: {check: mix format --check-formatted}
      credo: {check: mix credo}
      eslint: {check: node_modules/.bin/eslint ., install: npm install --save-dev eslint}
      prettier: {check: node_modules/.bin/prettier --check ., install: npm install --save-dev prettier}
      biome: {check: node_modules/.bin/biome ci ., install: npm install --save-dev @biomejs/biome}
      ruff: {check: "{launcher}ruff check .", install: pip install ruff}
      ruff format: {check: "{launcher}ruff format --check .", install: pip install ruff}
      black: {check: "{launcher}black --check .", install: pip install black}
      isort: {check: "{launcher}isort --check .", install: pip install isort}
      flake8: {check: "{launcher}flake8", install: pip install flake8}
      mypy: {check: "{launcher}mypy .", install: pip install mypy}
      gofmt: &gofmt {check: 'sh -c ''files=$(gofmt -l .) && echo "$files" && test -z "$files"'''}
      go fmt: *gofmt
      go vet: {check: go vet ./...}
      golangci-lint: {check: golangci-lint run, install: go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@latest}
      php-cs-fixer: {check: vendor/bin/php-cs-fixer fix --dry-run --diff, install: composer require --dev friendsofphp/php-cs-fixer}
      pint: {check: vendor/bin/pint --test, install: composer require --dev laravel/pint}
      phpcs: {check: vendor/bin/phpcs, install: composer require --dev squizlabs/php_codesniffer}
      phpstan: {check: vendor/bin/phpstan analyse, install: composer require --dev phpstan/phpstan}
      rubocop: {check: bundle exec rubocop, install: bundle add rubocop --group development}
      standardrb: {check: bundle exec standardrb, install: bundle add standard --group development}
      spotless: {check: "{spotless}"}
  standard_choices:
    each_item: facts.parts
    collect: >-
      {value.id: (coding_standards.language_defaults | items
        | selectattr('0', 'matching', '(?i-u)^(' ~ [value.language, value.stack] | select | join('|') ~ ')$') | map(attribute='1') | first or {})}
  standards:
    description: The entry of `coding_standards.language_defaults` for each part
    value: "{} | chain({}, *facts.standard_choices) | merge({})"
  standard_tools:
    each_item: facts.parts
    collect: >-
      (facts.standards[value.id].formatter or '') | lower | regex_split('[+,]') | map('one_line') | select | product([value])
    flatten: true
  # A part's standard replaces the formatter that was detected, and leaves its linter.
  lint_choices:
    each_item: >-
      facts.standard_tools + ['format', 'lint'] | product(facts.parts)
    where: >-
      facts.linter_table[value[0]] if value[0] not in ['format', 'lint']
      else value[1][value[0]] and (value[0] == 'lint' or not facts.standards[value[1].id].formatter)
    collect: >-
      {'id': value[1].id, 'dir': value[1].dir, 'path': value[1].manifest,
       'command': (facts.linter_table[value[0]].check or value[1][value[0]]) | fill(value[1]),
       'install': facts.linter_table[value[0]].install or value[1].install_dev or value[1].install_help}
      | fill({})
  lint_commands:
    description: Each check to run, as `{id, dir, command, install}`
    value: facts.lint_choices | unique

rules:
  - id: lint/known-tools
    description: Each formatter that a standard names has a known command that only checks
    gate_only: true
    each_item: facts.standard_tools
    assert: facts.linter_table[value[0]]
    message: overseer does not know how to run `{{ value[0] }}` without rewriting files
    help: "add `{{ value[0] }}: {check: COMMAND}` under `facts.linter_table.data`"
    examples:
      - {config: &black {coding_standards: {language_defaults: {Python: {formatter: black}}}}, files: {requirements.txt: ""}, expect: pass}
      - {config: {coding_standards: {language_defaults: {python: {formatter: black+yapf}}}}, files: {requirements.txt: ""}, expect: fail, says: yapf}

  - id: lint/tools
    description: The formatters and linters find nothing
    gate_only: true
    each_item: facts.lint_commands | selectattr('path')
    command: ["{{ value.command }}"]
    cwd: "{{ value.dir }}"
    install: "{{ value.install or '' }}"
    examples:
      - {config: *black, files: {requirements.txt: ""}, programs: {black: 'test "$1" = --check'}, expect: pass}
      - {config: *black, files: {requirements.txt: ""}, programs: {black: "echo would reformat a.py; exit 1"}, expect: fail, says: a.py}

  - id: lint/pass
    description: The code is formatted and its linters pass
    gate_only: true
    when: facts.lint_commands or facts.standard_tools
    proves:
      - '^(?:all |the )?(?:lint|linting|linters?|lint checks?|formatters and linters|linters and formatters|lint(?:ing)? and formatting) (?:pass(?:es|ing)?|(?:is|are) clean)$'
      - '^(?:no|zero) lint(?:er|ing)? (?:errors|issues)$'
      - '^(?:the )?code passes (?:the )?lint(?:ing|ers?)?$'
    all: [lint/known-tools, lint/tools]
    examples:
      - {files: {go.mod: module a}, programs: {go: exit 0, gofmt: exit 0}, expect: pass}
      - {files: {go.mod: module a}, programs: {go: exit 0, gofmt: echo a.go}, expect: fail, says: a.go}
