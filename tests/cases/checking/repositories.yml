- name: tracked files count even if ignored, and ignored ones do not
  config: &every_file {packs: [], rules: [{id: f, files: "**", exclude: "**/.gitignore", exists: false}]}
  files: {.gitignore: "*.log\nbuild/\n", build/kept: "", build/junk: "", a.log: "", sub/.gitignore: "!b.log\n", sub/b.log: ""}
  steps:
    - {run: overseer check --format json, exit: 1, findings: [f sub/b.log]}
    - {run: git init -q && overseer check --format json, exit: 1, findings: [f sub/b.log]}
    - {run: git add -f build/kept && overseer check --format json, exit: 1, findings: [f build/kept, f sub/b.log]}
    - {run: rm build/kept && echo b.log > .git/info/exclude && overseer check sub --format json, exit: 1, findings: [f b.log]}

- name: a worktree, a shallow clone and a submodule
  config: *every_file
  files: {a: "", ~/lib/inner: ""}
  git: true
  steps:
    - {run: git worktree add -q ../tree && overseer check ../tree --format json, exit: 1, findings: [f a]}
    - {run: "git clone -q --depth 1 file://$PWD ../shallow && overseer check ../shallow --format json", exit: 1, findings: [f a]}
    - run: |
        (cd ~/lib && git init -q && git add -A && git commit -qm one)
        git -c protocol.file.allow=always submodule add -q ~/lib lib && overseer check --format json
      exit: 1
      findings: [f .gitmodules, f a]

- name: an excluded directory is never entered
  config: {packs: [], exclude: [third_party], rules: [{id: f, files: "**", exclude: "**/node_modules/**", forbids: x}]}
  files: {a: x, web/node_modules/b: x, third_party/c: x}
  steps:
    - run: strace -fo ~/trace -e trace=%file overseer check --format json
      exit: 1
      findings: ["f a:1"]
      files: {~/trace: {has: [project/web], lacks: [node_modules, third_party]}}

- name: links are not followed
  config: {packs: [], rules: [{id: text, files: "**", forbids: x}, {id: link, files: "**", assert: not file.symlink}]}
  files: {~/outside/a: x}
  steps:
    - {run: "ln -s ~/outside dir; ln -s ~/outside/a file; ln -s loop loop; mkfifo pipe; overseer check --format json", exit: 1, findings: [link dir, link file, link loop]}

- name: what cannot be read has not passed
  config: {packs: [], rules: [{id: f, files: "**", forbids: x}]}
  files: {closed: "", shut/a: ""}
  steps:
    - run: |
        chmod 0 closed shut
        if [ "$(id -u)" = 0 ]; then set -- setpriv --bounding-set=-dac_override,-dac_read_search; fi
        "$@" overseer check --format json; code=$?; chmod 700 shut; exit $code
      exit: 2
      findings: [f closed, f shut]
      json: {ok: false, rules: [{outcome: error}]}

- name: names that are not UTF-8, and names that steer a terminal
  config: {packs: [], rules: [{id: f, files: "**", forbids: x}]}
  steps:
    - {run: "echo x > \"$(printf 'caf\\351.txt')\"; overseer check --format json", exit: 1, findings: ["f caf\uFFFD.txt:1"]}
    - {run: "echo x > \"$(printf 'a\\033[2J\\nok')\"; overseer check", exit: 1, says: ['a\u{1b}[2J\nok:1:1'], never: ["\e"]}

- name: UTF-16, a byte-order mark and Latin-1 read as the clean file does
  config: {packs: [], rules: [{id: f, files: "*.yml", forbids: '^name: caf.$'}, {id: d, files: "*.yml", each: $.name, assert: false}]}
  files: {clean: "a: 1\nname: café\n"}
  steps:
    - run: |
        iconv -f utf-8 -t utf-16 clean > a.yml; iconv -f utf-8 -t latin1 clean > b.yml; { printf '\357\273\277'; sed 's/$/\r/' clean; } > c.yml
        overseer check --format json
      exit: 1
      findings: ["d a.yml:2", "f a.yml:2", "d b.yml:2", "f b.yml:2", "d c.yml:2", "f c.yml:2"]

- name: configuration as Windows saves it
  files: {a.txt: "x\n", clean: "packs: []\nrules:\n  - id: é\n    files: '*.txt'\n    forbids: '^x$'\n    message: |\n      two\n      lines"}
  steps:
    - &same
      run: "mkdir -p .overseer; sed 's/$/\\r/' clean | iconv -f utf-8 -t utf-16 > .overseer/sentinel.yml; overseer check --format json"
      exit: 1
      json: {findings: [{rule: é, message: "two\nlines"}]}
    - {<<: *same, run: "rm .overseer/*; { printf '\\357\\273\\277'; cat clean; } > .overseer/sentinel.yaml; overseer check --format json"}

- name: a closed pipe is no failure
  config: {packs: [], rules: [{id: f, files: a, forbids: '\d'}]}
  steps:
    - {run: "seq 20000 > a; overseer check | head -1", exit: 1, says: ["a:1"], never: [panicked, cannot write]}

- name: a sparse checkout has not been checked in full
  config: {packs: [], rules: [{id: f, files: "**", forbids: bad}]}
  files: {in/a: "", out/b: bad}
  git: true
  steps:
    - {run: git sparse-checkout set in && overseer check --format json, exit: 2, findings: [overseer/sparse-checkout out/b]}
    - {run: overseer check --changed}
    - {write: {.overseer/sentinel.yml: "exclude: out"}, run: overseer check}

- name: the untracked files of a change are those that git names
  files:
    .gitignore: "*.log\n"
    .overseer/sentinel.yml: "packs: []\nrules: [{id: no-mould, files: '**/*.{txt,log}', forbids: mould}]\n"
    old.txt: "mould\n"
    Menu.txt: "mould\n"
  git: true
  steps:
    - write: {new/deep/a.txt: "mould\n", b.log: "mould\n", other/c.txt: "mould\n", menu.txt: "mould\n"}
      run: git -C other init -q && overseer check --changed --format json
      exit: 1
      findings: ["no-mould menu.txt:1", "no-mould new/deep/a.txt:1"]
    - run: git config core.ignorecase true && test -z "$(git ls-files --others menu.txt)" && overseer check --changed --format json
      exit: 1
      findings: ["no-mould new/deep/a.txt:1"]
