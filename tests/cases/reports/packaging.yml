- name: bash completes commands and formats
  steps:
    - run: |
        overseer completions bash > script
        bash -c '. ./script
          try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _overseer overseer "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"; }
          try overseer fle; try overseer check --format sa'
      says: ["fleet\nsarif\n"]
    - {run: "for shell in zsh fish powershell elvish; do overseer completions $shell | grep -q no-commands || exit 1; done"}

- name: every command has a manual page
  steps:
    - {run: overseer man, says: [".TH overseer 1", 'overseer\-check(1)']}
    - {run: overseer man --dir man1, files: {man1/overseer-fleet-merge.1: {has: [shard]}}}
