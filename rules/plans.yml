# What the `must_haves` of a GSD plan are bound to.
rules:
  - id: plans/contains
    description: A file that a plan promises holds what the plan says
    gate_only: true
    params: {file: "", text: "", pattern: ""}
    assert: (read(params.file) or '') is matching(params.pattern)
    message: "{{ params.file }} does not contain `{{ params.text }}`"
    help: add it, or correct the plan's `must_haves`
    examples:
      - {params: {file: a.py, text: def login, pattern: def login}, files: {a.py: "def login(): return 1"}, expect: pass}
      - {params: {file: a.py, text: def login, pattern: def login}, files: {a.py: "x = 1"}, expect: fail}

  - id: plans/min-lines
    description: A file that a plan promises is as long as the plan says
    gate_only: true
    params: {file: "", lines: 1}
    assert: (read(params.file) or '') | split('\n') | length >= params.lines
    message: "{{ params.file }} has fewer than the {{ params.lines }} lines that the plan promises"
    help: finish it, or correct the plan's `min_lines`
    examples:
      - {params: {file: a.py, lines: 2}, files: {a.py: "x = 1\ny = 2\n"}, expect: pass}
      - {params: {file: a.py, lines: 9}, files: {a.py: "x = 1\ny = 2\n"}, expect: fail}

  - id: plans/key-link
    description: One file uses another as a plan says
    gate_only: true
    params: {from: "", to: "", text: "", pattern: ""}
    assert: >-
      (read(params.from) or '') is matching(params.pattern)
      or (read(params.to) or '') is matching(params.pattern) and params.to | stem in (read(params.from) or '')
    message: "{{ params.from }} lacks a key link: nothing in it matches `{{ params.text }}`"
    help: connect them, or correct the plan's `key_links`
    examples:
      - params: {from: a.py, to: oven.py, text: bake, pattern: bake}
        files: {a.py: "from oven import bake", oven.py: "def bake(): return 1"}
        expect: pass
      - params: {from: a.py, to: oven.py, text: bake, pattern: bake}
        files: {a.py: "x = 1", oven.py: "def bake(): return 1"}
        expect: fail
