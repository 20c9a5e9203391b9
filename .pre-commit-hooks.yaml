# Rules look across files, so the hooks take no file names and also run when a commit only deletes.
- id: overseer
  name: overseer check
  description: Check rules and locked phases, building overseer with cargo
  language: script
  entry: packaging/pre-commit.sh check --staged --no-commands
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]

- id: overseer-system
  name: overseer check
  description: Check rules and locked phases with the overseer on your PATH
  language: system
  entry: overseer check --staged --no-commands
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]

- id: overseer-fix
  name: overseer fix
  description: Apply safe fixes with the overseer on your PATH
  language: system
  entry: overseer fix
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
