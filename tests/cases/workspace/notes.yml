- name: without a vault it says what to add
  steps:
    - run: overseer note search anything
      exit: 2
      says: ["notes: {vault: ~/Notes}"]

- name: a name outranks a heading, a whole word, and part of a word
  config: &vault {notes: {vault: ~/dev/project}}
  files:
    a.md: I trust it.
    b.md: "Intro\nSome Rust today."
    c.md: "# Rust\nSome today."
    d/Rust.md: "---\nkind: index\n---\n\nA language."
    e.md: Nothing.
  steps:
    - run: overseer note search rust --format json
      json:
        total: 4
        results:
          - {file: d/Rust.md, line_num: 5, line: A language.}
          - {file: c.md}
          - {file: b.md, line_num: 2, line: Some Rust today.}
          - {file: a.md}
    - run: overseer note search some rust --limit 1
      says: ["c.md\n    1  # Rust\n    2  Some today.\n2 notes match; add --offset 1 for more"]

- name: phrases, exclusions, patterns and operators
  config: *vault
  files:
    Daily notes/one.md: "call main() with --force at /etc/hosts\nsee https://example.com on 2025-01-31"
    two.md: "a wrapped\r\nphrase, and \"quoted\" words"
    three.md: phrase wrapped
  steps:
    - run: |
        q() { overseer note search "$1" | grep '\.md$' | sort | xargs; }
        test "$(q '"wrapped phrase"')" = two.md &&
        test "$(q '“and \"quoted\"”')" = two.md &&
        test "$(q '-quoted phrase')" = three.md &&
        test "$(q 'phrase AND quoted OR force')" = "Daily notes/one.md two.md" &&
        test "$(q 'main() --force /etc/hosts https://example.com')" = "Daily notes/one.md" &&
        test "$(q '/\d{4}-\d\d/ Path:"daily notes"')" = "Daily notes/one.md" &&
        test "$(q 'file:(two OR daily)')" = two.md &&
        test "$(q 'three')" = three.md && test -z "$(q 'content:three')"

- name: a search can be confined to a line, a task, a block, a section or a property
  config: *vault
  files:
    plan.md: |
      ---
      Status: Draft
      owners:
        - platform
      reviewed:
      ---
      # Bread
      Mix flour
      and water.

      Add salt.
      # Errands
      - [x] call the Bank
      1. [ ] call the mill about [[Flour]]
    other.md: "status: draft, platform\nmix salt with water\n* [link](call)"
  steps:
    - run: |
        found() { test "$(overseer note search "$1" | grep '\.md$' | sort | xargs)" = "$2" || { echo "$1"; exit 1; }; }
        found 'line:(mix water)' other.md
        found 'block:(flour water) -block:(flour salt)' plan.md
        found 'section:(flour salt) -section:(salt bank)' plan.md
        found 'task:call' plan.md
        found 'task-todo:bank OR task-done:mill' ''
        found '[status:draft OR final] [owners:platform] [reviewed]' plan.md
        found '[status:platform]' ''
        found '-[status]' other.md
        found 'match-case:Draft [[flour]]' plan.md
        found 'match-case:bank' ''
    - run: overseer note search 'task-todo:""' --format json
      json: {results: [{line_num: 14, other_lines: $absent}]}

- name: snippets show every term before any twice, and text before properties
  config: *vault
  files:
    a.md: "---\nabout: sync\n---\nsync\nsync\nsync\nconflict"
  steps:
    - run: overseer note search sync conflict --format json
      json: {results: [{line_num: 4, other_lines: [{line_num: 7}, {line_num: 5}]}]}

- name: tags come from properties and text, never from code or links
  config: *vault
  files:
    list.md: "---\r\nTags:\r\n  - Work/Meetings\r\n---\r\nbody"
    commas.md: "---\ntags: home, work\n---\n"
    inline.md: "Done. #work, and more"
    longer.md: "#workshop #work-life #home/work"
    code.md: "` #work `\n\n```\n#work\n```\n"
    link.md: "https://example.com/#work [[Note#work]]\n# work"
    property.md: "---\ntitle: work\n---\n"
  steps:
    - run: overseer note search 'tag:#work' --format json
      json: {total: 3}
      says: [list.md, commas.md, inline.md]
    - run: overseer note search tag:work/meetings --format json
      json: {results: [{file: list.md, line_num: 3}]}

- name: Obsidian's exclusions apply, and git's do not
  config: *vault
  files:
    .obsidian/app.json: '{"userIgnoreFilters": ["Private/", "/draft-\\d+/"]}'
    .gitignore: "ignored/\n"
    .trash/gone.md: needle
    Private/diary.md: needle
    draft-12.md: needle
    picture.svg: needle
    ignored/kept.MD: needle
    Privateers.md: needle
  git: true
  steps:
    - run: overseer note search needle --format json
      json: {results: [{file: Privateers.md}, {file: ignored/kept.MD}]}
    - write: {.obsidian/app.json: '{"userIgnoreFilters": ["Priv'}
      run: overseer note search needle
      exit: 2
      says: [cannot tell which notes, app.json]

- name: encodings and accents make no difference
  config: *vault
  files:
    plain.md: "\uFEFF---\ntags: [food]\n---\nCAFÉ"
    decomposed.md: "#food cafe\u0301"
  steps:
    - run: iconv -f UTF-8 -t UTF-16 decomposed.md > wide.md && overseer note search café tag:food --format json
      json: {total: 3}

- name: a long line is cut around its match, and a binary note is a warning
  config: *vault
  steps:
    - run: |
        { printf 'é%.0s' {1..5000}; printf ' needle '; printf 'x%.0s' {1..5000}; } > long.md
        truncate -s 1M sealed.md
        overseer note search needle | tee out && test $(wc -c < out) -lt 500
      says: ["…éé", "é needle x", "warning: cannot read sealed.md: it is not text"]

- name: a query that cannot be honoured is refused
  config: *vault
  steps:
    - {run: "overseer note search '\"open'", exit: 2, says: [never closed]}
    - {run: "overseer note search 'a OR'", exit: 2, says: [lacks a word]}
    - {run: "overseer note search '/[/'", exit: 2, says: [pattern that cannot be used]}
    - {run: "overseer note search '((((((((((((((((((a))))))))))))))))))'", exit: 2, says: [nested more than 16]}
