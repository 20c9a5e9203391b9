- name: a template's change is merged into an edited file, and a conflict is left with its diff
  config: &rules
    packs: []
    rules:
      - {id: made, files: job.yml, exists: true, fix: job}
      - {id: current, files: job.yml, template: job, allow_edits: true}
  files: &template {.overseer/templates/job.j2: "a: 1\nb: 1\nc: 1\nd: 1\ne: 1\n"}
  steps:
    - run: "overseer fix && sed -i 's/a. 1/a:  ours/' job.yml && overseer check"
      files: {.overseer/generated.json: {has: ['"version": 2'], lacks: ["a: 1"]}}
    - {run: "sed -i 's/e. 1/e: 2/' .overseer/templates/job.j2; overseer check", exit: 1, says: [has not taken in the template]}
    - {run: overseer fix && overseer check, files: {job.yml: {equals: "a:  ours\nb: 1\nc: 1\nd: 1\ne: 2\n"}}}
    - run: "sed -i 's/a. 1/a: 3/; s/e. 2/e: 3/' .overseer/templates/job.j2; overseer fix"
      exit: 1
      says: ["--- job.yml\n+++ job.yml (template)\n", "\n-a:  ours\n+a: 3\n", overseer regenerate]
      never: ["+e: 3"]
      files: {job.yml: &before {equals: "a:  ours\nb: 1\nc: 1\nd: 1\ne: 2\n"}}
    - {run: overseer regenerate --format json, exit: 1, json: {files: [{path: job.yml, status: conflict}], changed_files: []}}
    - {run: overseer regenerate --resolve take --dry-run, says: ["+a: 3", "+e: 3", would be merged], files: {job.yml: *before}}
    - run: overseer regenerate --resolve mark --dry-run
      says: ["+<<<<<<< edited\n a:  ours\n+=======\n+a: 3\n+>>>>>>> template\n"]
    - run: overseer regenerate --file job.yml --resolve keep && overseer check && overseer regenerate
      says: [up to date]
      files: {job.yml: {equals: "a:  ours\nb: 1\nc: 1\nd: 1\ne: 3\n"}}
    - {run: overseer regenerate --file other.yml, exit: 2, says: [no template is known for other.yml]}

- name: a rule that allows no edits still loses none
  config: {packs: [], rules: [{id: made, files: job.yml, exists: true, fix: job}, {id: same, files: job.yml, template: job}]}
  files: *template
  steps:
    - run: "overseer fix; sed -i 's/a. 1/a: ours/' job.yml; sed -i 's/e. 1/e: 2/' .overseer/templates/job.j2; overseer fix"
      exit: 1
      says: [fixed job.yml, "not fixed job.yml: it holds edits"]
      files: {job.yml: {equals: "a: ours\nb: 1\nc: 1\nd: 1\ne: 2\n"}}
    - {run: overseer check --format json, exit: 1, json: {findings: [{rule: same, line: 1, fixable: $absent}]}}

- name: a merge keeps the way a file was saved, and is refused if it would not parse
  config: *rules
  files: *template
  steps:
    - run: |
        overseer fix; printf '\xef\xbb\xbfx: ours\r\na: 1\r\nb: 1\r\nc: 1\r\nd: 1\r\ne: 1' > job.yml
        sed -i 's/c. 1/c: 2/' .overseer/templates/job.j2; echo 'f: 2' >> .overseer/templates/job.j2; overseer fix
        cmp job.yml <(printf '\xef\xbb\xbfx: ours\r\na: 1\r\nb: 1\r\nc: 2\r\nd: 1\r\ne: 1\r\nf: 2\r\n')
    - {run: "echo 'x: theirs' >> .overseer/templates/job.j2; overseer fix", exit: 1, says: ["+x: theirs"], files: {job.yml: {lacks: [theirs]}}}

- name: a file that was never generated is only compared
  config: *rules
  files: {<<: *template, job.yml: "a: 1\nb: ours\n"}
  steps:
    - {run: overseer fix, exit: 1, says: ["-b: ours\n+b: 1\n"], files: {job.yml: {equals: "a: 1\nb: ours\n"}, .overseer/generated.json: null}}
    - {run: overseer regenerate --resolve keep && overseer check, files: {job.yml: {equals: "a: 1\nb: ours\n"}}}

- name: regenerate follows the template that made a file, and leaves deleted files and stubs alone
  config:
    packs: []
    rules:
      - {id: made, params: {who: us}, dirs: "parts/*", assert: "exists(path ~ '/README.md')", fix: {path: "{{ path }}/README.md", template: part}}
      - {id: stub, files: notes.py, exists: true, fix: true}
  files: {parts/a/x: "", parts/b/x: "", .overseer/templates/part.j2: "By {{ params.who }}\n"}
  steps:
    - run: overseer fix > /dev/null; rm parts/b/README.md; echo More >> .overseer/templates/part.j2; overseer regenerate --format json
      json: {files: [{path: parts/a/README.md, status: updated}]}
      files: {parts/a/README.md: {equals: "By us\nMore\n"}, parts/b/README.md: null}

- name: what version 1 of the record knows is merged, by the file's history
  config: *rules
  files: {<<: *template, job.yml: "a: 1\nb: 1\nc: 1\nd: 1\ne: 1\n"}
  git: true
  steps:
    - run: |
        echo "{\"version\": 1, \"files\": {\"job.yml\": \"$(sha256sum job.yml | cut -c-64)\"}}" > .overseer/generated.json
        sed -i 's/a. 1/a: ours/' job.yml; git add -A; git commit -qm edit; overseer check
    - run: "sed -i 's/e. 1/e: 2/' .overseer/templates/job.j2; cp -r . ../bare; rm -rf ../bare/.git; overseer fix ../bare"
      exit: 1
      says: ["-a: ours\n+a: 1\n"]
    - run: overseer fix
      files: {job.yml: {equals: "a: ours\nb: 1\nc: 1\nd: 1\ne: 2\n"}, .overseer/generated.json: {has: ['"version": 2']}}
    - {write: {.overseer/generated.json: '{"version": 3, "files": []}'}, run: overseer regenerate, exit: 2, says: [upgrade overseer]}

- name: a block is kept up to date inside a file that the team owns
  config:
    packs: []
    rules:
      - {id: made, files: .gitignore, exists: true, fix: {template: common, block: org}}
      - {id: common, files: [.gitignore, "*.md", "*.yml"], template: common, block: org}
      - {id: more, files: .gitignore, template: more, block: org-more}
  files:
    .overseer/templates/common.j2: "  one: 1\n  two: 1\n  three: 1\n"
    .overseer/templates/more.j2: "more\n"
    a.md: "# Ours\r\n"
    a.yml: "top:\n  # overseer:begin org\n  # overseer:end org\n  ours: 1\n"
  steps:
    - {run: overseer check --format json, exit: 1, says: ["lacks the block `org`"], findings: [made .gitignore, common a.md, "common a.yml:3"]}
    - run: overseer fix && overseer check
      files:
        .gitignore: {equals: "# overseer:begin org\n  one: 1\n  two: 1\n  three: 1\n# overseer:end org\n\n# overseer:begin org-more\nmore\n# overseer:end org-more\n"}
        a.md: {equals: "# Ours\r\n\r\n<!-- overseer:begin org -->\r\n  one: 1\r\n  two: 1\r\n  three: 1\r\n<!-- overseer:end org -->\r\n"}
    - run: "echo 'last: 1' >> a.yml; sed -i 's/three. 1/three: 2/' .overseer/templates/common.j2; overseer fix"
      files: {a.yml: {equals: "top:\n  # overseer:begin org\n  one: 1\n  two: 1\n  three: 2\n  # overseer:end org\n  ours: 1\nlast: 1\n"}}
    - {run: "sed -i 's/three. 2/three: ours/' a.yml; overseer check --format json", exit: 1, findings: ["common a.yml:5"]}
    - run: "sed -i 's/three. 2/three: 3/' .overseer/templates/common.j2; overseer fix"
      exit: 1
      says: ["-  three: ours\n+  three: 3\n"]
      files: {a.yml: {has: ["three: ours"]}, a.md: {has: ["three: 3"]}}
    - run: "sed -i /overseer:end/d a.yml; cp a.yml ../before; overseer fix || cmp a.yml ../before"
      says: ["not fixed a.yml: the markers of the block `org` do not pair up"]

- name: a block needs a template, a plain name and a file that has comments
  config: {packs: []}
  files: {.overseer/templates/t.j2: "x\n", a.json: "{}"}
  steps:
    - {write: {.overseer/sentinel.yml: "rules: [{id: r, files: a.json, forbids: x, block: b}]"}, run: overseer check, exit: 2, says: ["`block` belongs to `template`"]}
    - {write: {.overseer/sentinel.yml: "rules: [{id: r, files: a.json, template: t, block: 'a --> b'}]"}, run: overseer check, exit: 2, says: [name of a block]}
    - {write: {.overseer/sentinel.yml: "rules: [{id: r, files: a.json, template: t, block: b}]"}, run: overseer check, exit: 2, says: [no block can be marked]}
    - write: {.overseer/sentinel.yml: "{comment_styles: {a.json: '// %s'}, rules: [{id: r, files: a.json, template: t, block: b}]}"}
      run: overseer fix
      files: {a.json: {has: ["// overseer:begin b\nx\n"]}}
