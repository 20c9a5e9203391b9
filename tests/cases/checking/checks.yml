- name: exists counts files, directories and nodes
  config: |
    packs: []
    rules:
      - {id: present, files: [README, README.md], exists: true}
      - {id: missing, files: "LICENSE{,.md}", exists: true}
      - {id: absent, files: "**/*.bak", exists: false}
      - {id: too-many, files: "**/*.txt", exists: {max: 1}}
      - {id: has-dir, dirs: src, exists: true}
      - {id: empty-dir, dirs: empty, exists: true}
      - {id: nodes, files: "*.yml", each: "$.list[*]", exists: {min: 3}}
  files: {README.md: x, src/a.bak: x, a.txt: x, src/b.txt: x, c.yml: "list: [1, 2]"}
  steps:
    - run: mkdir -p empty/inner && overseer check --format json
      exit: 1
      findings: [nodes, too-many, missing LICENSE, empty-dir empty, absent src/a.bak]
      json: {ok: false, summary: {error: 5, warning: 0, note: 0}}

- name: some file contains a text
  config: {packs: [], rules: [{id: some, files: "**/*", where: "file.text is matching('SPDX')", exists: true}]}
  files: {a.txt: nothing}
  steps:
    - {run: overseer check, exit: 1}
    - {write: {deep/b.txt: "SPDX: MIT"}, run: overseer check}

- name: names
  config: |
    packs: []
    rules:
      - {id: case, files: "**/*.py", name: {case: snake}}
      - {id: either, files: "**/*.ts", name: {case: [kebab, pascal]}}
      - {id: regex, dirs: "**", name: {matches: '^[a-z]+$'}}
  files: {__init__.py: "", fooBar.py: "", ok/my-file.test.ts: "", ok/Button.ts: "", Bad/my_file.ts: ""}
  steps:
    - {run: overseer check --format json, exit: 1, findings: [regex Bad, either Bad/my_file.ts, case fooBar.py], says: ["would be `foo_bar`"]}

- name: contains and forbids work per line, within regions, and skip binary files
  config: |
    packs: []
    rules:
      - {id: head, files: "*.txt", contains: '^top$', first_lines: 1}
      - {id: foot, files: "*.txt", contains: '^end$', last_lines: 1}
      - {id: no, files: "*", forbids: 'bad$'}
      - {id: unless, files: "*", forbids: 'TODO\((\w+)\)', where: "value != 'me'", message: "{{ value }} on {{ line }}"}
  files: {a.txt: "top\r\nbad\r\né bad\r\nend\r\n", b.txt: "\ntop\nend\nTODO(me) TODO(you)\n", c.bin: "\0bad"}
  steps:
    - run: overseer check --format json
      exit: 1
      findings: ["no a.txt:2", "no a.txt:3", foot b.txt, head b.txt, "unless b.txt:4"]
      json: {findings: [{column: 1}, {column: 3}, {}, {}, {message: you on TODO(me) TODO(you)}]}

- name: a forbidden match is not quoted
  config: {packs: [], rules: [{id: key, files: "*", forbids: 'AKIA[0-9A-Z]{16}'}]}
  files: {a.txt: AKIAABCDEFGHIJKLMNOP}
  steps:
    - {run: overseer check, exit: 1, says: ["a.txt:1:1: error"], never: [ABCDEFGH]}

- name: text properties
  config: |
    packs: []
    rules:
      - {id: trailing, files: "*", text: {trailing_whitespace: false}}
      - {id: newline, files: "*", text: {final_newline: true}}
      - {id: lf, files: "*", text: {line_endings: lf}}
      - {id: width, files: "*", text: {max_width: 5}}
      - {id: lines, files: "*", text: {max_lines: 3, max_blank_lines: 1}}
      - {id: indent, files: "*", text: {indent: spaces, bom: false}}
  files: {clean: "ééééé\n", empty: "", a: "x \r\n\ty\t", b: "\uFEFF123456\n\n\n1\n"}
  steps:
    - run: overseer check --format json
      exit: 1
      findings: ["trailing a:1", "lf a:1", "indent a:2", "trailing a:2", "newline a:2", indent b, lines b, "width b:1", "lines b:3"]

- name: each binds key, value, parent and path, in every document and through merge keys
  config: |
    packs: []
    rules:
      - id: r
        files: "**/*.{yml,json,toml}"
        each: $.services.*.port
        assert: value < 1000
        message: "{{ path }} {{ key }}={{ value }} of {{ parent.name }} at {{ pointer }}"
  files:
    .hidden.yml: "base: &b\n  port: 5000\nservices:\n  web: {<<: *b, name: w}\n---\nservices: {db: {port: 1}}\n---\nservices:\n  x: {port: 2000, name: x}\n"
    a.json: "{\"services\": {\n\"j\": {\"name\": \"j\",\n\"port\": 3000}}}"
    a.toml: "[services.t]\nname = 't'\nport = 4000\n"
  steps:
    - run: overseer check --format json
      exit: 1
      findings: ["r .hidden.yml:2", "r .hidden.yml:9", "r a.json:3", "r a.toml:3"]
      says: [".hidden.yml port=5000 of w at /services/web/port"]

- name: a document that does not parse is a finding at its line
  config: |
    packs: []
    rules:
      - {id: strict, files: "*.yml", assert: document.a is defined}
      - {id: lenient, files: "*.yml", assert: document.a is defined, lenient: true}
  files: {bad.yml: "a: 1\nb: [\nc: }\n", good.yml: "a: 1"}
  steps:
    - {run: overseer check --format json, exit: 1, findings: ["strict bad.yml:3"]}

- name: unique finds a case collision between directories
  config: {packs: [], rules: [{id: case, files: "**", dirs: "**", unique: path | lower}]}
  files: {TEST/a: "", test/b: ""}
  steps:
    - {run: overseer check --format json, exit: 1, findings: [case test], says: [clashes with TEST]}

- name: a schema from the layer, with a reference to its neighbour
  config: {packs: [], rules: [{id: s, files: "*.yml", schema: schemas/app.json}]}
  files:
    ~/.config/overseer/schemas/app.json: '{"required": ["name"], "properties": {"port": {"$ref": "../shared/port.yml"}}}'
    ~/.config/overseer/shared/port.yml: "type: integer"
    a.yml: "name: a\nport: hunter2\n"
    b.yml: "port: 1\n"
  steps:
    - {run: overseer check --format json, exit: 1, findings: ["s a.yml:2", "s b.yml:1"], never: [hunter2]}
    - {run: "rm ~/.config/overseer/schemas/app.json; overseer check", exit: 2, says: [there is no schema file]}

- name: a schema never fetches
  config: {packs: [], rules: [{id: s, files: "*.yml", schema: {$ref: "http://127.0.0.1:9/s.json"}}]}
  files: {a.yml: "a: 1"}
  steps:
    - {run: overseer check, exit: 2, says: [is not fetched]}

- name: template compares lines, and a workflow's expression arrives intact
  config: {packs: [], conventions: {team: web}, rules: [{id: t, files: "*.yml", template: t.yml}]}
  files:
    ~/.config/overseer/templates/t.yml.j2: "team: {{ conventions.team }}\ntoken: ${{ secrets.X }}\nvar: ${{{ file.stem }}}\n"
    a.yml: "team: web\r\ntoken: ${{ secrets.X }}\r\nvar: ${a}\r\n"
    b.yml: "team: web\ntoken: none\n"
  steps:
    - {run: overseer check --format json, exit: 1, findings: ["t b.yml:2"]}

- name: per-directory rules, functions and facts
  config: |
    packs: []
    facts:
      members: {files: workspace.yml, each: "$.members[*]"}
    rules:
      - {id: readme, dirs: "packages/*", assert: "exists(path ~ '/README.md')"}
      - {id: listed, dirs: "packages/*", assert: dir.name in facts.members}
      - {id: same, files: "packages/*/package.json", each: $.version, assert: "value == load('workspace.yml').version"}
      - {id: root, dirs: ., assert: "dir.dirs == ['packages']"}
      - {id: hidden, assert: "read('.env') is none and read('../../.config/overseer/sentinel.yml') is none"}
  files:
    .gitignore: "packages/built/\n.env\n"
    .env: SECRET=1
    workspace.yml: "members: [a]\nversion: '1'"
    packages/a/README.md: ""
    packages/a/package.json: '{"version": "1"}'
    packages/b/package.json: '{"version": "2"}'
    packages/built/x: ""
  steps:
    - {run: overseer check --format json, exit: 1, findings: [listed packages/b, readme packages/b, "same packages/b/package.json:1"]}

- name: an expression that fails has not passed
  config: {packs: [], rules: [{id: r, files: "*.yml", each: $.a, assert: "value + 1 > 0"}]}
  files: {a.yml: "a: text"}
  steps:
    - {run: overseer check --format json, exit: 2, json: {ok: false, rules: [{id: r, outcome: error}]}, findings: ["r a.yml:1"]}

- name: a fact that fails has not passed
  config: {packs: [], facts: {all: {files: "*.yml", each: $.a}}, rules: [{id: r, assert: not facts.all}]}
  files: {a.yml: "a: 1\nb: }"}
  steps:
    - {run: overseer check, exit: 2, says: ["facts.all: a.yml:2"]}

- name: when, needs and composition
  config: |
    packs: []
    rules:
      - {id: yes, files: a, exists: true}
      - {id: no, files: b, exists: true, severity: warning}
      - {id: part-1, files: c, exists: true}
      - {id: part-2, files: a, exists: true}
      - {id: blocked, needs: no, files: a, exists: false, severity: warning}
      - {id: off-here, when: conventions.x is defined, files: a, exists: false}
      - {id: nothing, files: "*.none", forbids: x}
      - {id: any, any: [part-1, part-2]}
      - {id: not, not: part-1}
      - {id: all, all: [yes, no], severity: note}
  files: {a: ""}
  steps:
    - run: overseer check --format json
      findings: [all, no b]
      json:
        ok: true
        rules:
          - {id: all, outcome: fail}
          - {id: any, outcome: pass}
          - {id: blocked, outcome: blocked}
          - {id: "no", outcome: fail}
          - {id: not, outcome: pass}
          - {id: nothing, outcome: skipped}
          - {id: off-here, outcome: skipped}
          - {id: "yes", outcome: pass}
    - {run: overseer check --strict, exit: 1}
    - {run: overseer check --only blocked --format json, findings: [no b]}

- name: commits
  config: |
    packs: []
    rules:
      - {id: subject, commits: 5, assert: "commit.subject is matching('^[A-Z]')"}
      - {id: fixup, commits: 5, forbids: '^fixup!'}
  git: true
  steps:
    - {run: "git checkout -qb work && git commit -q --allow-empty -m 'fixup! x' && overseer check --format json", exit: 1, findings: [fixup, subject]}
    - {run: "git branch mark && git commit -q --allow-empty -m 'Good' && overseer check --base mark --format json", findings: []}

- name: a variable is supplied wherever in an expression it stands
  config: {packs: [], rules: [{id: r, files: "*.yml", each: $.a, assert: "value[1:] != 'bc'", message: "{{ path[:1] }}!"}]}
  files: {x.yml: "a: abc"}
  steps:
    - {run: overseer check --format json, exit: 1, json: {findings: [{message: x!}]}}

- name: a rule that is off runs when it is named, and is not counted as passed otherwise
  config: {packs: [], rules: [{id: a/off, severity: "off", assert: false}, {id: a/on, assert: true}]}
  steps:
    - {run: overseer check --only a/off --format json, exit: 1, findings: [a/off]}
    - {run: "overseer check --only 'a/*' --format json", json: {rules: [{id: a/on}]}}

- name: failing a lesser need is no way round a rule
  config: |
    packs: []
    rules:
      - {id: readme, files: README.md, exists: true, severity: warning}
      - {id: strict, needs: readme, files: "*.py", forbids: SECRET}
  files: {a.py: fine}
  steps:
    - {run: overseer check --format json, findings: [readme README.md]}
    - {write: {a.py: SECRET}, run: overseer check --format json, exit: 1, findings: [strict, readme README.md]}
    - {write: {.overseer/sentinel.yml: "rules: [{id: readme, severity: off}]"}, run: overseer baseline && overseer check, exit: 1}

- name: a file that does not parse satisfies neither a negation nor a baseline
  config: {packs: [], rules: [{id: p, files: "*.yml", each: $.a, assert: value}, {id: n, not: p}]}
  files: {a.yml: "a: {"}
  steps:
    - {run: overseer baseline && overseer check, exit: 1, says: [does not parse]}

- name: globs as people write them
  config: {packs: [], rules: [{id: a, files: "src/**/*.{js, py}", exists: false}, {id: b, files: "src/**.py", exists: false}]}
  files: {src/a/x.py: ""}
  steps:
    - {run: overseer check --format json, exit: 1, findings: [a src/a/x.py, b src/a/x.py]}
    - {write: {.overseer/sentinel.yml: "rules: [{id: c, files: '!*.md', exists: false}]"}, run: overseer check, exit: 2, says: [match nothing]}

- name: a pattern for names with no anchor matches the whole name, or all before an extension
  config:
    packs: []
    rules:
      - {id: bare, files: "*", name: {matches: "[a-z]+|README"}}
      - {id: anchored, files: "*.js", name: {matches: "^[a-zN]"}}
  files: {good.test.js: "", README: "", Not_This.js: "", nor-this.js: ""}
  steps:
    - {run: overseer check --format json, exit: 1, findings: [bare Not_This.js, bare nor-this.js]}
