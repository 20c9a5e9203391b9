- name: fix previews, applies, keeps modes and endings, and is idempotent
  config: |
    packs: []
    rules:
      - {id: tidy, files: "*.{sh,txt}", text: {trailing_whitespace: false, final_newline: true}}
      - {id: header, files: "*.sh", contains: Copyright, fix: {prepend: "# Copyright"}}
      - {id: https, files: "*.txt", forbids: 'http://(\w+)', fix: {replace: "https://{{ value }}"}}
      - {id: ignore, each_item: "['a', 'b']", assert: "value in (read('.gitignore') or '')", fix: {path: .gitignore, append: "{{ value }}"}}
      - {id: case, files: "*.py", name: {case: snake}, fix: {rename: "{{ file.stem | case('snake') }}.py"}}
      - {id: drop, files: "*.yml", each: "$.list[*]", assert: value != 'x', fix: {remove: true}}
  files: {run.sh: "#!/bin/sh\necho  ", a.txt: "http://a \r\nhttp://b", MyFile.py: code, c.yml: "list:\n  - x\n  - y # kept\n  - x\n"}
  git: true
  steps:
    - {run: chmod 750 run.sh && overseer fix --dry-run, says: ["+# Copyright"], files: {MyFile.py: {}, .gitignore: null, .overseer: null}}
    - run: overseer fix && stat -c %a run.sh
      says: ["750"]
      files:
        run.sh: {equals: "#!/bin/sh\n# Copyright\necho\n"}
        a.txt: {equals: "https://a\r\nhttps://b\r\n"}
        .gitignore: {equals: "a\nb\n"}
        my_file.py: {equals: code}
        MyFile.py: null
        c.yml: {equals: "list:\n  - y # kept\n"}
    - {run: overseer fix --format json, json: {changed_files: []}}
    - {run: overseer check}

- name: a newline fix never corrupts UTF-16 or Latin-1
  config: {packs: [], rules: [{id: tidy, files: "*.txt", text: {final_newline: true}}]}
  steps:
    - run: printf 'é' | iconv -f utf-8 -t utf-16 > a.txt; printf '\351' > b.txt; overseer fix
      exit: 1
      says: ["not fixed b.txt: it is not UTF-8"]
    - {run: "printf 'é\\n' | iconv -f utf-8 -t utf-16 | cmp - a.txt && printf '\\351' | cmp - b.txt"}

- name: a text fix leaves packed data alone
  config: {packs: [], rules: [{id: tidy, files: "*", text: {final_newline: true}}]}
  files: {a.pdf: "%PDF-1.4", b.dat: "\x01\x02"}
  steps:
    - {run: overseer fix --format json, exit: 1, json: {changed_files: []}}

- name: a fix that does not satisfy its rule, fights another or would overwrite is withdrawn
  config: |
    packs: []
    rules:
      - {id: useless, files: a, contains: wanted, fix: {append: other}}
      - {id: one, files: b, forbids: x, fix: {replace: y}}
      - {id: two, files: b, forbids: y, fix: {replace: x}}
      - {id: move, files: c, exists: false, fix: {rename: a}}
  files: {a: text, b: x, c: mine}
  steps:
    - run: overseer fix --format json
      exit: 1
      files: {a: {equals: text}, b: {equals: x}, c: {equals: mine}}
      json: {changed_files: []}
      says: [a exists already, does not satisfy the rule]

- name: a generated file is regenerated until someone edits it
  config: {packs: [], conventions: {v: 1}, rules: [{id: has, files: out, exists: true, fix: out}, {id: same, files: out, template: out}]}
  files: {.overseer/templates/out.j2: "v{{ conventions.v }}\n"}
  steps:
    - {run: overseer fix, files: {out: {equals: "v1\n"}}}
    - {write: {.overseer/sentinel.yml: "conventions: {v: 2}"}, run: overseer fix, files: {out: {equals: "v2\n"}}}
    - write: {out: "v2\nmine\n", .overseer/sentinel.yml: "conventions: {v: 3}"}
      run: overseer fix
      exit: 1
      says: ["-mine\n+v3"]
      files: {out: {equals: "v2\nmine\n"}}

- name: the baseline survives moved lines and lets nothing new through
  config: {packs: [], rules: [{id: r, files: "*.txt", forbids: bad}, {id: n, files: "*.yml", each: "$[*]", assert: false}]}
  files: {a.txt: "bad one\nbad two\n", a.yml: "[x, y]"}
  steps:
    - {run: overseer baseline, says: [accepts 4], files: {.overseer/baseline.json: {has: ['"version": 1'], lacks: [bad]}}}
    - write: {a.txt: "new\r\n\r\n  bad two\r\nbad one\r\n", a.yml: "- y\n- x\n"}
      run: overseer check --format json
      json: {ok: true, exempted: {baselined: 4}}
    - {write: {a.txt: "bad one\nbad one\nbad three\n"}, run: overseer check --format json, exit: 1, findings: ["r a.txt:2", "r a.txt:3"]}
    - {run: overseer baseline --prune, says: [accepts 3]}
    - {write: {.overseer/baseline.json: '{"version": 2, "rules": 1}'}, run: overseer check, exit: 2, says: [upgrade overseer]}

- name: waivers need a reason, expire by UTC in every time zone, and are reported when idle
  config: {packs: [], rules: [{id: r, files: "**/*.txt", forbids: bad}]}
  files: {old/a.txt: bad}
  steps:
    - {write: {.overseer/sentinel.yml: "waivers: [{rule: r}]"}, run: overseer check, exit: 2, says: ["`reason` is missing", "`expires` is missing"]}
    - run: |
        echo "waivers: [{rule: r, paths: old, reason: legacy, expires: $(date -u +%F)}]" > .overseer/sentinel.yml
        TZ=Pacific/Kiritimati overseer check && TZ=Pacific/Pago_Pago overseer check
      says: [1 waived]
    - run: |
        echo "waivers: [{rule: r, paths: old, reason: legacy, expires: $(date -u -d yesterday +%F)}]" > .overseer/sentinel.yml
        ! TZ=Pacific/Kiritimati overseer check > /dev/null && TZ=Pacific/Pago_Pago overseer check --format json
      exit: 1
      findings: ["overseer/waivers .overseer/sentinel.yml:1", "r old/a.txt:1"]
    - write: {.overseer/sentinel.yml: "waivers: [{rule: r, reason: legacy, expires: 2999-01-01}]", old/a.txt: good}
      run: overseer check
      says: [accepts no finding]

- name: changed examines what is uncommitted, but cross-file rules see everything
  config: |
    packs: []
    rules:
      - {id: r, files: "**/*.txt", forbids: bad}
      - {id: pair, files: "*.c", assert: "exists(file.stem ~ '.h')"}
  files: {old/a.txt: bad, b.txt: good, x.c: "", x.h: ""}
  git: true
  steps:
    - {run: overseer check --changed}
    - {write: {b.txt: bad, new/c.txt: bad}, run: rm x.h; overseer check --changed --format json, exit: 1, findings: ["r b.txt:1", "r new/c.txt:1", pair x.c]}
    - {run: "git checkout -qb work; git add -A; git commit -qm work; touch x.h; overseer check --changed"}
    - {run: overseer check --base main --format json, exit: 1, findings: ["r b.txt:1", "r new/c.txt:1"]}
    - {run: overseer check --base nowhere, exit: 2, says: [no commit in common]}

- name: base reports each rule, waiver and exclusion that a change weakened
  files:
    a.txt: bad
    .overseer/sentinel.yml: |
      packs: []
      rules:
        - {id: gone, files: "*.txt", forbids: a}
        - {id: lowered, files: "*.txt", forbids: none}
        - {id: narrowed, files: "*.txt", forbids: b}
        - {id: raised, files: "*.txt", forbids: none, severity: note}
        - {id: waived, files: "*.txt", forbids: d}
        - {id: accepted, files: "*.txt", forbids: ba}
  git: true
  steps:
    - write:
        .overseer/sentinel.yml: |
          packs: []
          exclude: [src]
          waivers: [{rule: waived, reason: later, expires: 2999-01-01}]
          rules:
            - {id: lowered, files: "*.txt", forbids: none, severity: note}
            - {id: narrowed, files: "*.md", forbids: b}
            - {id: raised, files: "*.txt", forbids: none, message: reworded}
            - {id: waived, files: "*.txt", forbids: d}
            - {id: accepted, files: "*.txt", forbids: ba}
      run: overseer baseline && overseer check --base HEAD --strict
      exit: 1
      says:
        - the rule `gone` was removed
        - "`lowered` went from error to note"
        - "`narrowed: files` changed"
        - "`waived` is newly waived"
        - "`src` is now excluded"
        - the baseline accepts 1 more
        - 6 warnings

- name: the baseline tells one schema violation from another
  config: {packs: [], rules: [{id: s, files: a.json, schema: {required: [a, b]}}]}
  files: {a.json: '{"a": 1}'}
  steps:
    - {run: overseer baseline && overseer check}
    - {write: {a.json: '{"b": 1}'}, run: overseer check, exit: 1}

- name: a change that switches a rule on is held to it everywhere, and an edited schema is reported
  config: {packs: [], rules: [{id: r, when: "exists('Cargo.toml')", files: "*.js", forbids: TODO}, {id: s, files: a.yml, schema: s.json}]}
  files: {a.js: TODO, s.json: '{"type": "object"}'}
  git: true
  steps:
    - {write: {Cargo.toml: "", s.json: "{}"}, run: overseer check --base HEAD --format json, exit: 1, findings: ["r a.js:1", overseer/weakened s.json]}

- name: a fix leaves an ignored file and a first line where they are
  config: {packs: [], rules: [{id: x, files: x.txt, exists: true, fix: {append: hi}}, {id: h, files: "*.{xml,sh}", contains: mark, fix: {prepend: mark}}]}
  files: {.gitignore: x.txt, x.txt: mine, a.xml: "<?xml version='1.0'?>\n<a/>", a.sh: "#!/bin/sh"}
  steps:
    - run: overseer fix
      exit: 1
      files: {x.txt: {equals: mine}, a.xml: {equals: "<?xml version='1.0'?>\nmark\n<a/>"}, a.sh: {equals: "#!/bin/sh\nmark\n"}}

- name: eject copies a rule or template out once
  steps:
    - {run: overseer eject repository/readme && overseer eject init/sentinel.yml && overseer rules test --own, files: {.overseer/templates/init/sentinel.yml.j2: {}}}
    - {run: overseer explain repository/readme --format json, json: {layer: repository}}
    - {run: overseer eject repository, exit: 2, says: [already]}

- name: a folder is checked, explained and fixed under the policy of the repository around it
  files:
    .overseer/sentinel.yml: |
      packs: []
      rules:
        - {id: tidy, files: "**/*.py", text: {trailing_whitespace: false}}
        - {id: names, files: "**/*.py", unique: file.name}
        - {id: licence, files: LICENSE, exists: true}
    apps/glaze/a.py: "a \n"
    apps/kiln/a.py: "a \n"
    apps/kiln-old/a.py: "a \n"
  git: true
  steps:
    - {run: overseer check apps/kiln --format json, exit: 1, findings: [names apps/kiln/a.py, "tidy apps/kiln/a.py:1"]}
    - {run: overseer explain tidy apps/kiln, says: ["examined 1, findings 1"]}
    - run: overseer fix apps/glaze
      files: {apps/glaze/a.py: {equals: "a\n"}, apps/kiln/a.py: {equals: "a \n"}}
