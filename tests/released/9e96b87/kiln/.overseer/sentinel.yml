packs: []
exclude: [vendor]
conventions: {prefix: kiln}
path_sets: {fixtures: [samples/**]}
facts:
  readme: {value: "'GUIDE.md'"}
  glazes: {data: {celadon: 1260}}
rules:
  - {id: prefixed, when: conventions.prefix is defined, files: names.txt, contains: "{{ conventions.prefix }}", gate_only: true}
  - {id: glazed, files: names.txt, assert: facts.glazes.celadon > 1000, gate_only: true}
  - {id: tidy, files: "*.txt", forbids: "dust|ash", gate_only: true}
  - {id: own-secrets, use: secrets/assignments, gate_only: true}
  - {id: secrets/assignments, exclude: [drafts]}
overrides:
  - {paths: old.txt, rules: {tidy: {forbids: cobwebs}}}
