- name: generate-ci previews, creates, follows the project, and keeps an edit
  config: {facts: &install {overseer_install: {data: ./get-overseer}}}
  files: {Cargo.toml: "[package]\nname = 'a'"}
  steps:
    - {run: overseer generate-ci --dry-run, says: ["+        run: cargo test --workspace"], files: {.github/workflows/ci.yml: null}}
    - run: overseer generate-ci --format json
      json: {provider: github-actions, files: [{path: .github/workflows/ci.yml, status: created, placeholders: 0}]}
    - write: {Cargo.lock: ""}
      run: overseer generate-ci --format json
      json: {files: [{status: updated}]}
      files: {.github/workflows/ci.yml: {has: [cargo test --workspace --locked]}}
    - run: echo '# mine' >> .github/workflows/ci.yml; rm Cargo.lock; overseer generate-ci --format json
      json: {files: [{status: merged}]}
      files: {.github/workflows/ci.yml: {has: ["# mine"], lacks: [--locked]}}
    - {run: overseer generate-ci --format json, json: {files: [{status: kept}], changed_files: []}}
    - run: sed -i 's/cargo test --workspace/make test/' .github/workflows/ci.yml; touch Cargo.lock; overseer generate-ci
      exit: 1
      says: ["-        run: make test\n+        run: cargo test --workspace --locked\n", --resolve keep]
      files: {.github/workflows/ci.yml: {has: [make test], lacks: [--locked]}}
    - {run: overseer generate-ci --provider gitlab, exit: 2, says: [gitlab-ci]}

- name: a listed workflow that is not for tests is a marked stub
  config: {facts: *install, ci_cd: {workflows: [{name: test, file: .github/workflows/test.yml}, {name: ship, file: .github/workflows/ship.yml}]}}
  files: {go.mod: module a}
  steps:
    - {run: overseer generate-ci --format json, json: {files: [{placeholders: 0}, {placeholders: 1}]}}

- name: no value of a real env file, nor a secret's default, is copied or shown
  git: true
  files: &variables
    .env: "API_TOKEN=real-one\nREGION=real-two\nONLY_HERE=real-three"
    compose.yml: "services: {a: {image: 'a:${TAG:-stable}', environment: {GIVEN: x, P: '${DB_PASSWORD:-real-four}'}}}"
    requirements.txt: ""
    app.py: |
      token, region, given = os.environ["API_TOKEN"], os.environ["REGION"], os.environ["GIVEN"]
      url = os.getenv("QUEUE_URL", "amqp://me:real-five@host")
  steps:
    - run: overseer env-map --format json
      never: [real-]
      json:
        variables:
          - {name: API_TOKEN, required: true, missing: true, secret: true, used_in: ["app.py:1"], declared_in: []}
          - {name: REGION, missing: true, secret: false}
          - {name: DB_PASSWORD, required: false}
          - {name: GIVEN, required: false, declared_in: [compose.yml]}
          - {name: QUEUE_URL}
          - {name: TAG}
    - {run: overseer env-map --limit 2 --offset 2 --format json, json: {total: 6, next_offset: 4}}
    - run: overseer secrets-template --format json
      json: {file: .env.example, status: created, added: [API_TOKEN, REGION]}
      files: {.env.example: {has: ["\nAPI_TOKEN=\n", "# TAG=stable\n"], lacks: [real-, GIVEN, ONLY_HERE]}}
    - {run: overseer secrets-template --format json, json: {status: unchanged, changed_files: []}}

- name: someone's own example file only gains what it lacks
  files: {<<: *variables, example.env: "# Ours\r\nexport REGION=north"}
  steps:
    - run: overseer secrets-template --format json
      json: {file: example.env, status: conflict, added: [API_TOKEN]}
      files: {example.env: {equals: "# Ours\r\nexport REGION=north\r\nAPI_TOKEN=\r\n"}, .env.example: null}
    - {run: overseer secrets-template, says: [lacks nothing]}

- name: an example file that git ignores is refused
  git: true
  files: {<<: *variables, .gitignore: .env*}
  steps:
    - {run: overseer secrets-template, exit: 2, says: ["!.env.example"], files: {.env.example: null}}

- name: a Compose file that does not parse is an error at its line
  files: {compose.yml: "services:\n  a: [\n"}
  steps:
    - {run: overseer secrets-template, exit: 2, says: ["compose.yml:"], files: {.env.example: null}}

- name: lint runs each tool, and says how to get a missing one
  config: {coding_standards: {language_defaults: {php: {formatter: php-cs-fixer+pint}}}}
  files:
    composer.json: '{"require-dev": {"laravel/pint": "1", "phpstan/phpstan": "2"}}'
    vendor/bin/pint: "#!/bin/sh\ntest \"$1\" = --test"
    vendor/bin/phpstan: "#!/bin/sh\necho 'a.php: unknown class'; exit 1"
  steps:
    - run: chmod +x vendor/bin/*; overseer lint --format json
      exit: 2
      json: {ok: false, tools: [{outcome: not_run}, {outcome: not_run}, {outcome: not_run}]}
      says: [overseer trust]
    - run: overseer lint --trust --format json
      exit: 2
      json:
        tools:
          - {command: php-cs-fixer fix --dry-run --diff, outcome: not_run, help: composer require --dev friendsofphp/php-cs-fixer}
          - {command: vendor/bin/pint --test, outcome: pass}
          - {command: vendor/bin/phpstan analyse, outcome: fail}
      says: [unknown class]
    - write: {.overseer/sentinel.yml: "coding_standards: {language_defaults: {php: {formatter: pint}}}"}
      run: overseer lint --trust
      exit: 1
    - write: {vendor/bin/phpstan: "#!/bin/sh\necho 'sh: php: not found' >&2; exit 127"}
      run: overseer lint --trust --format json
      exit: 2
      json: {tools: [{}, {outcome: not_run}], findings: []}
    - {write: {vendor/bin/phpstan: "#!/bin/sh"}, run: overseer lint --trust}

- name: lint with nothing to check has not passed
  steps:
    - {run: overseer lint --trust, exit: 2, says: [Nothing was checked]}

- name: variables that Compose hands on by name are listed as optional
  files:
    compose.yml: |
      services:
        a: {image: a, environment: [LISTED, SET=1]}
        b: {image: a, environment: {MAPPED: , OFF_FLAG: 0}}
      secrets: {s: {environment: SOURCED}}
  steps:
    - run: overseer env-map --format json
      json: {variables: [{name: LISTED, required: false}, {name: MAPPED, used_in: ["compose.yml:3"]}, {name: SOURCED, missing: false}]}
    - run: overseer secrets-template
      files: {.env.example: {has: ["# LISTED=\n", "# MAPPED=\n", "# SOURCED=\n"], lacks: [OFF_FLAG]}}

- name: a failure for want of dependencies names the install command
  files:
    package.json: '{"scripts": {"build": "a", "test": "b"}}'
    package-lock.json: "{}"
    .overseer/sentinel.yml: "facts: {stack_overrides: {data: {node: {build: sh run.sh, test: sh run.sh}}}}"
    run.sh: "echo 'sh: 1: tsc: not found' >&2; exit 127"
  steps:
    - {run: overseer check --trust --only build/pass, exit: 1, says: [npm ci]}
    - {run: overseer check --trust --only tests/pass, exit: 2, says: [npm ci]}
    - write: {run.sh: "echo \"Cannot find module './mine'\"; exit 1"}
      run: overseer check --trust --only build/pass,tests/pass
      exit: 1
      never: [npm ci]

- name: workflows compare a request with its base, and say what they do not enforce
  files: {go.mod: module a}
  steps:
    - run: overseer generate-ci && overseer generate-ci --provider gitlab-ci
      files:
        .github/workflows/ci.yml: {has: ["overseer check --trust\n", overseer verify, "fetch-depth: 0", your own sentinel.yml]}
        .gitlab-ci.yml: {has: ["- overseer check --no-commands\n", overseer verify, GIT_DEPTH, your own sentinel.yml]}
