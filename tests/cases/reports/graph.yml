- name: each relation is an edge
  config:
    packs: []
    facts:
      docs: {files: "*.md"}
    rules:
      - {id: t/a, files: a, exists: true, severity: warning, description: 'Say "hi" \ now'}
      - {id: t/b, files: b, exists: true, when: facts.docs}
      - {id: t/either, any: [t/a, t/b]}
      - {id: t/last, files: c, exists: true, needs: t/either}
  steps:
    - run: overseer graph --only t/last --format json
      json:
        nodes: [{name: t/last}, {name: t/either}, {name: t/a, severity: warning}, {name: t/b}, {name: facts.docs}]
        edges:
          - {from: 0, to: 1, relation: needs}
          - {from: 1, to: 2, relation: any}
          - {from: 1, to: 3, relation: any}
          - {from: 3, to: 4, relation: reads}
    - {run: overseer graph --only t/last, says: [flowchart LR, 'n2["t/a"]:::warning', "n0 -->|needs| n1", "n3 -.-> n4"]}
    - {run: overseer graph --format dot --no-facts, says: [digraph, 'tooltip="Say \"hi\" \\ now"'], never: [facts.docs]}
    - {run: overseer graph --only t/lsat, exit: 2, says: ["did you mean `t/last`?"]}
