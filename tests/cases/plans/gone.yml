- name: sync-docs names the files that the README speaks of and that are gone
  files:
    PHASES.md: "## Phase 1: Oven\n- [x] Line it\n## Phase 2: Van\n**Deliverables:**\n- `src/van.py`\n"
    README.md: |
      The driver is `src/oven.py`, and `src/till.py` takes the money. `src/van.py` is to come.
      See [the menu](docs/menu.md) and [the web](https://example.com/a.md).

      Create `src/settings.py` in your own shop.

      ```
      src/
      ├── oven.py
      └── flour.py
      ```
    src/oven.py: "heat = 1\n"
    src/till.py: "coins = 1\n"
    src/flour.py: "sacks = 1\n"
    docs/menu.md: "Rye\n"
  git: true
  steps:
    - run: overseer plan && overseer sync-docs && overseer sync-docs --check
    - run: rm src/till.py src/flour.py docs/menu.md && overseer sync-docs --check --format json
      exit: 1
      json:
        in_sync: false
        gone: [{path: src/till.py, line: 1}, {path: docs/menu.md, line: 2}, {path: flour.py, line: 9}]
    - {run: overseer sync-docs, says: ["README.md:1: names src/till.py"], never: [in step]}
