- name: a NUL or a wide encoding hides no source or text file from a locked rule
  config:
    packs: []
    rules:
      - {id: t/text, locked: true, files: "**", forbids: danger}
      - {id: t/code, locked: true, files: "*.{js,py}", each_code: "danger($A)", exists: false}
      - {id: t/file, locked: true, files: "**", assert: "'danger' not in (file.text or '')"}
  steps:
    - run: |
        printf '// \0\ndanger(1)\n' > a.js
        printf '#\0#\0\001\377\ndanger(1)\n' > b.py
        printf '#!/bin/sh\n# \0\001\002\ndanger\n' > run
        printf '# \0\nRUN danger\n' > Dockerfile.dev
        printf 'a long enough line of plain words \0\ndanger\n' > notes.unknown
        printf '\ndanger(1)\n' | iconv -t UTF-16 > marked.js
        printf '\ndanger(1)\n' | iconv -t UTF-16BE > unmarked.js
        printf '\ndanger\n' | iconv -t UTF-32 > wide.txt
        printf '\211PNG\r\n\032\n\0\0\0\rdanger' > image.png
        printf 'G@\0\020\0\0\260danger' > video.ts
        overseer check --only t/text --format json
      exit: 1
      findings: ["t/text Dockerfile.dev:2", "t/text a.js:2", "t/text b.py:2", "t/text marked.js:2", "t/text notes.unknown:2",
                 "t/text run:3", "t/text unmarked.js:2", "t/text wide.txt:2"]
    - run: overseer check --only t/code --format json
      exit: 1
      findings: ["t/code a.js:2", "t/code b.py:2", "t/code marked.js:2", "t/code unmarked.js:2"]
    - {run: overseer check --only t/file, exit: 1, says: [8 errors], never: [image.png, video.ts]}

- name: the secrets pack reads past a NUL, and past the first part of a long file
  steps:
    - run: |
        { printf '// \0\n'; python3 -c 'print("let a;\n" * 40000)'; echo "const key = 'AK""IAQ7ZT2BVN3KXW4SLM';"; } > app.js
        overseer check --only secrets/tokens --format json
      exit: 1
      findings: ["secrets/tokens app.js:40003"]

- name: files that a lenient rule or fact passes over are counted and shown
  config:
    packs: []
    facts: {names: {files: "*.json", each: $.name, lenient: true}}
    rules:
      - {id: t/kind, files: "*.yml", assert: document.kind, lenient: true}
      - {id: t/names, assert: facts.names | length == 1}
  files: {good.yml: "kind: a", good.json: '{"name": "a"}', bad.json: "{"}
  steps:
    - run: for n in 1 2 3 4 5 6 7; do echo '[ }' > $n.yml; done; overseer check
      says: ["8 files passed over for not parsing: 1.yml, 2.yml, 3.yml, 4.yml, 5.yml and 3 more"]
    - run: overseer check --format json
      json:
        rules:
          - {id: t/kind, outcome: pass, left_out: [{why: unparsed, files: 7}]}
          - {id: t/names, outcome: pass, left_out: [{why: unparsed, files: 1, paths: [bad.json]}]}
    - {run: overseer explain t/kind, says: [7 files passed over]}
    - {run: overseer check --format markdown, says: [8 files passed over]}
    - {run: overseer check --format html, says: [8 files passed over]}
    - {run: overseer check --format github, says: ["::notice title=overseer::8 files passed over"]}
    - {run: overseer check --format sarif, says: [8 files passed over]}

- name: a pointer of Git LFS is counted, and is no broken document
  config:
    packs: []
    rules:
      - {id: t/parses, files: "*.json", assert: document.a}
      - {id: t/text, files: "*.png", contains: word}
      - {id: t/loads, assert: load("data.json") is none}
  files:
    data.json: |
      version https://git-lfs.github.com/spec/v1
      oid sha256:4d7a214614ab2935c943f9e0ff69d22eadbb8f32b1258daaa5e2ca24d17e2393
      size 12345
  steps:
    - {run: cp data.json image.png; overseer check --strict, says: ["1 file kept in Git LFS and not fetched: data.json"]}

- name: under the default packs a huge file is named, and the rest is checked
  files: {README.md: "# A\n\n[a](missing.md)\n", .gitignore: "x\n"}
  steps:
    - run: |
        python3 -c 'print("a,b\n" * 50000)' > data.csv; truncate -s 270M data.csv
        python3 -c 'print("word " * 5300000)' > big.md
        overseer check
      says: ["data.csv: warning: not examined by", "limit of 256 MiB", "big.md: warning: not examined by", missing.md]
    - {run: overseer check --strict --only secrets/tokens, exit: 1, says: [data.csv]}
    - {run: "rm big.md; mv data.csv README.md; overseer check", says: ["README.md: warning: not examined by"]}

- name: a file that stops many rules through a fact is reported once, at its line
  config:
    packs: []
    facts: {manifest: {value: load("app.json")}}
    rules:
      - {id: t/a, when: facts.manifest.a, assert: true}
      - {id: t/b, assert: facts.manifest.b}
  files: {app.json: "{\n  \"a\": 1,\n}\n"}
  steps:
    - run: overseer check --format json
      exit: 2
      findings: ["t/a app.json:3"]
      json: {rules: [{outcome: error}, {outcome: error}]}
      never: ["failed:"]

- name: a node that aliases lead to is reported once, and other nodes of the line each
  config:
    packs: []
    rules:
      - {id: t/tag, files: a.yml, each: $.services.*.image, assert: "':' in value", message: "{{ pointer }} has no tag"}
      - {id: t/shape, files: a.yml, each: $.services.*.limits, schema: {required: [cpu, memory]}}
  files:
    a.yml: |
      base: &base {image: nginx, limits: {}}
      services:
        a: {<<: *base}
        b: {<<: *base}
        c: *base
        d: {image: one}
      ---
      services: {e: {image: two}, f: {image: two}}
  steps:
    - run: overseer check --format json
      exit: 1
      findings: ["t/tag a.yml:1", "t/shape a.yml:1", "t/shape a.yml:1", "t/tag a.yml:6", "t/tag a.yml:8", "t/tag a.yml:8"]

- name: a slip in a key of conventions is a mistake, wherever it was made
  config:
    packs: []
    rules: [{id: t/deny, files: "*.txt", assert: file.stem not in conventions.deny.packages}]
  files: {leftpad.txt: ""}
  steps:
    - {run: overseer check, says: [ok]}
    - write: {.overseer/sentinel.yml: "conventions:\n  deny: {pakages: [leftpad]}\n"}
      run: overseer check
      exit: 2
      says: ["no layer sets `conventions.deny.packages`", ".overseer/sentinel.yml:2 sets `pakages`"]
    - write: {.overseer/sentinel.yml: "conventions: {deny: {packages: [leftpad], package: 1, images: []}}"}
      run: overseer check
      exit: 1
    - write:
        .overseer/sentinel.yml: |
          conventions: {deny: {packages: [leftpad]}}
          rules: [{id: t/second, files: "*.md", assert: file.stem not in conventions.deny.pakages}]
      run: overseer check
      exit: 2
      says: ["no layer sets `conventions.deny.pakages`"]
    - write:
        .overseer/sentinel.yml: |
          conventions: {refused: [leftpad]}
          rules: [{id: t/far, files: "*.txt", assert: 'file.stem not in conventions["banned"]'}]
      run: overseer check
      exit: 2
      says: ["no layer sets `conventions.banned`", "sets `refused`"]
    - run: sed -i 's/"banned"]/& | default([])/' .overseer/sentinel.yml; overseer check

- name: a baseline from before built-in rules were rewritten accepts as many findings in each file
  files:
    a.txt: "<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n"
    .overseer/baseline.json: '{"version": 1, "rules": {"hygiene/merge-conflicts": {"a.txt": {"00": 1}}}}'
  steps:
    - {run: overseer check --only hygiene/merge-conflicts, says: [1 in the baseline]}
    - {run: cat a.txt a.txt > b; mv b a.txt; overseer check --only hygiene/merge-conflicts, exit: 1}

- name: the digest of a large binary file is that of all of it
  config:
    packs: []
    rules: [{id: t/digest, files: a.bin, assert: "file.binary and file.sha256 == read('sum')[:64]"}]
  steps:
    - {run: head -c 400000 /dev/zero > a.bin; sha256sum a.bin > sum; overseer check, says: [1 of 1 rule passed]}
