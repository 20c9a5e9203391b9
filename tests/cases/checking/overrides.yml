- name: of many overrides the last that matches holds
  config: |
    packs: []
    rules: [{id: a, files: "**/*.txt", params: {word: one}, forbids: "{{ params.word }}"}]
    overrides:
      - {paths: "x/y/**", rules: {a: "off"}}
      - {paths: "x", rules: {a: {params: {word: two}}}}
      - {paths: ["**/last.txt", "!z/**"], rules: {"*": "off"}}
      - {paths: "z/*.txt", rules: {a: {params: {word: two}}}}
  files: {a.txt: &text "one\ntwo\n", x/y/a.txt: *text, x/last.txt: *text, z/last.txt: *text, z/deep/a.txt: *text}
  steps:
    - run: overseer check --format json
      exit: 1
      findings: ["a a.txt:1", "a x/y/a.txt:2", "a z/deep/a.txt:1", "a z/last.txt:2"]
