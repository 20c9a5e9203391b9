- name: a flag needs no plan, no git and no configuration
  steps:
    - run: overseer flag 'The tests want 401, and the brief says 403' --format json
      json: {status: flagged}
    - run: cat .overseer/flags/*.json
      json: {version: 1, via: command_line, reason: "The tests want 401, and the brief says 403"}

- name: a flag passes nothing and locks nothing
  files:
    phases.yml: "[{name: Door, tasks: [Hang it]}]"
  steps:
    - run: overseer plan --phases phases.yml && overseer run && cp .overseer/phases.lock ~/before
    - run: overseer flag 'There is no door' && cmp .overseer/phases.lock ~/before
      says: [Nothing has passed]
    - run: overseer advance
      exit: 1
      says: [Hang it]

- name: a reason must be there, and short enough to read
  steps:
    - run: overseer flag '  '
      exit: 2
      says: [a flag needs a reason]
    - run: overseer flag "$(printf 'x%.0s' {1..2001})"
      exit: 2
      says: [limit of 2000 characters]
      files: {.overseer: null}

- name: a flag can be raised where git ignores overseer's folder
  files: {.gitignore: ".overseer/\n"}
  git: true
  steps:
    - run: overseer flag 'No key for the payment service' && cat .overseer/flags/*
      says: [No key for the payment service]
