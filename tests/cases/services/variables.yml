- name: a secret default is neither copied nor shown
  files:
    compose.yml: |
      services:
        a:
          image: "a:${TAG:-stable}"
          environment:
            - PAY=${STRIPE:-sk_live_canary}
            - LOGIN=${DB_PW:-canary}
            - URL=postgres://app:${WORD:-canary}@db/app
            - OTHER=${QUEUE:-amqp://app:canary@queue}
            - AGAIN=${SHARED:-canary}
            - ADMIN_PASSWORD=${SHARED:-canary}
    a.go: "package a\ntype C struct {\n\tKey string `env:\"MAIL\" envDefault:\"SG.canary\"`\n}"
  steps:
    - run: overseer secrets-template --dry-run; overseer secrets-template; overseer rules eval 'facts.example_entries'
      never: [canary]
      files: {.env.example: {has: ["# TAG=stable\n", "A secret. Used in compose.yml\n# STRIPE=\n", "# DB_PW=\n", "# MAIL=\n"], lacks: [canary]}}
    - run: overseer env-map --format json
      never: [canary]
      json:
        variables:
          - {name: DB_PW, secret: true}
          - {name: MAIL, secret: true}
          - {name: QUEUE, secret: true}
          - {name: SHARED, secret: true}
          - {name: STRIPE, secret: true}
          - {name: TAG, secret: false}
          - {name: WORD, secret: true}

- name: a file over the limit keeps the criterion from being verified, until someone vouches for it
  files: {.env.example: "A=1\n"}
  steps:
    - run: |
        seq -f 'row = %g' 300000 | tee data.py > app.py
        overseer check --only env/complete
    - run: echo 'os.environ["FAR_DOWN"]' >> app.py; overseer check --only env/complete
      exit: 1
      says: ["app.py:300001", larger than the limit, "path: app.py"]
    - write: {.overseer/sentinel.yml: "facts: {extra_variables: {data: [{name: FAR_DOWN, required: true, path: app.py}]}}"}
      run: overseer check --only env/complete
      exit: 1
      says: [FAR_DOWN is required]
      never: [larger than]
    - run: overseer secrets-template && overseer check --only env/complete

- name: env-map names the files that it could not examine
  files: {main.swift: 'let a = getenv("A_B")'}
  steps:
    - {run: overseer env-map --format json, json: {unexamined: [{path: main.swift, line: 1}], unexamined_total: 1}}
    - {run: overseer env-map, says: ["main.swift:1", cannot read its language]}

- name: an example file deep in a repository serves its own folder
  files:
    .env.example: ""
    apps/web/.env.example: "API_URL=\n"
    apps/web/src/a.ts: use(process.env.API_URL)
  steps:
    - run: overseer check --only env/complete
    - write: {apps/jobs/a.ts: use(process.env.API_URL)}
      run: overseer check --only env/declared --format json
      exit: 1
      findings: ["env/declared apps/jobs/a.ts:1"]

- name: a layer adds a reader, removes one, and changes what is ambient and secret
  config:
    facts:
      ambient_variables: {data: {platform: "FLY_.*"}}
      secret_names: {data: "^HUSH"}
      variable_table:
        data:
          readers:
            python:
              ours: {code: ["vault.setting[$NAME]"], unset: fails}
              getenv: null
              helpers: null
  files: {a.py: "vault.setting['HUSH_URL']\nos.environ['FLY_REGION']\nos.getenv('LEFT_OUT')"}
  steps:
    - {run: overseer env-map --format json, json: {variables: [{name: HUSH_URL, required: true, secret: true}]}}

- name: a mistake in a table is reported at the user's line
  files:
    .overseer/sentinel.yml: |
      facts:
        variable_table:
          data:
            readers:
              python:
                ours: {call: vault, unsett: fails}
  steps:
    - {run: overseer env-map, exit: 2, says: ["sentinel.yml:6", did you mean `unset`]}
    - run: "sed -i 's/{call.*/{code: [\"vault[$X]\"]}/' .overseer/sentinel.yml; overseer env-map"
      exit: 2
      says: ["sentinel.yml:6", names no variable]
    - run: "sed -i 's/{code.*/{call: \"vault(\"}/' .overseer/sentinel.yml; overseer env-map"
      exit: 2
      says: ["sentinel.yml:6", invalid regular expression]

- name: every built-in reader is well formed
  steps:
    # Only a table that a layer touches is reviewed.
    - write: {.overseer/sentinel.yml: "facts: {variable_table: {data: {skipped: {ours: [tools/**]}}}}", tools/a.py: "os.environ['A_A']"}
      run: overseer env-map --format json
      json: {variables: []}

- name: a variable far down a value is reported at its own line, with CRLF too
  files: {compose.yml: "services:\r\n  a:\r\n    image: a\r\n    command: |\r\n      echo $$NOT\r\n      echo ${FIRST}\r\n\r\n      echo $SECOND\r\n"}
  steps:
    - {run: overseer env-map --format json, json: {variables: [{used_in: ["compose.yml:6"]}, {used_in: ["compose.yml:8"]}]}}
