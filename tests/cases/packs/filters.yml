- name: entropy tells keys from words
  steps:
    - run: overseer rules eval '["", "aaaa", "abab", "abcdefgh"] | map("entropy") | list'
      json: [0.0, 0.0, 1.0, 3.0]

- name: cycles are found wherever they start, and share no node
  steps:
    - run: >-
        overseer rules eval '[{"a": ["b", "c"], "b": "d", "c": "d"} | cycles, [["a", "a"]] | cycles,
        {"r": ["a", "x"], "a": "b", "b": ["a", "r"], "x": "y", "y": "x"} | cycles]'
      json: [[], [[a]], [[a, b], [x, y]]]

- name: a long chain does not overflow the stack
  steps:
    - run: overseer rules eval 'range(50000) | zip(range(1, 50000) | list + [0]) | cycles | first | length'
      json: 50000

- name: reachable ends on cycles and keeps the roots
  steps:
    - run: >-
        overseer rules eval '{"a": "b", "b": ["a", "c"], "d": "a"} | reachable(["a", "z"])'
      json: [a, z, b, c]

- name: for_path lets a later section win
  steps:
    - run: >-
        overseer rules eval '{"**": {"a": 1, "b": 1}, "*.c": {"b": 2}, "*.h": {"a": 3}} | for_path("x.c")'
      json: {a: 1, b: 2}

- name: what is not a graph is refused
  steps:
    - run: overseer rules eval '["ab"] | cycles'
      exit: 2
      says: [a map or a list of pairs is needed]
