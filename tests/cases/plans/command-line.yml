- name: the repository is the last word, whatever the operation takes
  files: {~/other/PHASES.md: "## Phase 1: Clay\n- [ ] Wedge\n", ~/more.yml: "[{op: add_item, item: Glaze}]"}
  steps:
    - run: overseer plan ~/other; overseer update add_item Throw ~/other; overseer update add_phase --name Fire ~/other
      files: {~/other/PHASES.md: {has: [Fire]}}
    - {run: overseer update --operations ~/more.yml ~/other; cat ~/other/*.md, says: [Throw, Glaze]}
    - {run: overseer update --operations ~/more.yml --phase 2 ~/other, exit: 2, says: [in the file]}
    - {run: overseer update reopen Wedge ~/other, exit: 2, says: [too many]}
    - {run: overseer update tikc Wedge ~/other, exit: 2, says: [tick]}
    - {run: overseer config ~/other --format json, says: [settings]}

- name: an item's rule takes parameters
  config: {rules: [{id: local/least, gate_only: true, params: {count: 0}, assert: params.count > 1}]}
  files: {PHASES.md: "## Phase 1: Clay\n- [ ] Wedge\n"}
  steps:
    - run: "overseer plan; overseer update add_item Enough --list done_criteria --rule local/least --with 'count: 2'"
    - {run: "overseer update edit_item Enough --with 'cuont: 3'", exit: 2, says: [no parameter]}
    - {run: "overseer update add_item More --with 'count: 3'", exit: 2, says: [needs `rule`]}
    - {run: overseer update tick Wedge; overseer advance, says: [locked]}
