- name: another tool's file given as a layer names the command
  files:
    .ls-lint.yml: "ls: {.js: kebab-case}\n"
    policy.json: '{"version": 2, "rules": {"a": {"level": "error", "rule": {"type": "apache-notice"}}}}'
    my rules.yml: "version: 1\nextends: ['alint://bundled/rust@v1']\n"
    slip.yml: "rules: {local/a: {files: a, exists: true}}\n"
  steps:
    - {run: overseer check --config .ls-lint.yml, exit: 2, says: [of ls-lint, overseer import]}
    - {run: overseer check --config policy.json, exit: 2, says: [of repolinter, overseer import]}
    - {run: overseer check --config 'my rules.yml', exit: 2, says: [of alint, overseer import]}
    - {run: overseer import .ls-lint.yml; mv .overseer/rules/ls-lint.yml .; overseer rules list --config ls-lint.yml, says: [ls-lint/js]}
    - {run: overseer check --config slip.yml, exit: 2, never: [overseer import]}

- name: an earlier import is never overwritten
  files: {.ls-lint.yml: "ls: {.js: kebab-case}\n", .overseer/rules/ls-lint.yml: "rules: [] # edited\n"}
  steps:
    - run: overseer import .ls-lint.yml
      exit: 1
      says: [exists already]
      files: {.overseer/rules/ls-lint.yml: {equals: "rules: [] # edited\n"}}
    - run: overseer import .ls-lint.yml --user; rm -r .overseer; touch Bad.js; overseer check --only 'ls-lint/*'
      exit: 1

- name: bad input is refused, with its place
  files:
    broken/.alint.yml: "version: 1\nrules: [\n"
    other.yml: "name: something\n"
    circle/.alint.yml: "version: 1\nextends: [./.alint.yml]\n"
  steps:
    - {run: overseer import missing.yml, exit: 2, says: [there is no file missing.yml]}
    - {run: overseer import broken/.alint.yml, exit: 2, says: ["broken/.alint.yml:"]}
    - {run: overseer import other.yml, exit: 2, says: ["no configuration of repolinter, ls-lint or alint"]}
    - {run: overseer import circle/.alint.yml, exit: 2, says: [goes in a circle], files: {.overseer/rules/alint.yml: null}}

- name: a configuration cannot have an ignored file read, or one outside
  files:
    .gitignore: "private.yml\n"
    private.yml: &private "version: 1\nrules: [{id: hunter2, kind: file_exists, paths: a, level: error}]\n"
    ~/outside.yml: *private
  git: true
  steps:
    - run: |
        printf 'version: 1\nextends: [./private.yml, ../outside.yml, %s/outside.yml]\n' "$HOME" > .alint.yml
        overseer import .alint.yml --dry-run
      says: [Not carried over]
      never: [hunter2]
