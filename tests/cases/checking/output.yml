- name: every check can examine what a command prints
  config:
    packs: []
    x-print: &print {files: "*.src", output_of: [cat, "{{ path }}"]}
    rules:
      - {<<: *print, id: t/assert, each: $.port, assert: value > 1024, message: "{{ path }} has {{ value }}"}
      - {<<: *print, id: t/unique, unique: document.metadata.name}
      - {<<: *print, id: t/schema, schema: {required: [port]}}
      - {<<: *print, id: t/exists, where: 'document.kind == "Budget"', exists: true}
      - {<<: *print, id: t/forbids, forbids: "port: 80$"}
      - {<<: *print, id: t/contains, contains: Budget}
      - {<<: *print, id: t/items, each_item: document.metadata, assert: key == "name"}
    overrides: [{paths: c.src, rules: {t/assert: warning}}]
  files:
    a.src: "kind: Budget\nmetadata: {name: web}\nport: 8080\n"
    b.src: "kind: Pod\nmetadata: {name: web, x: 1}\nport: 80\n---\nkind: Job\nmetadata: {name: web}\n"
    c.src: "kind: Budget\nmetadata: {name: db}\nport: 22\n"
  steps:
    - {run: overseer check, exit: 2, says: [not trusted]}
    - {run: overseer check --no-commands, says: [not run]}
    - run: overseer check --trust --format json
      exit: 1
      findings: [t/assert b.src, t/contains b.src, t/exists b.src, t/forbids b.src, t/items b.src, t/schema b.src, t/unique b.src, t/assert c.src]
      json: {summary: {error: 7, warning: 1}}
      says: ["Pod/web: b.src has 80", "Job/web: clashes with"]

- name: a command that fails, or prints what cannot be read, does not pass
  files:
    .overseer/sentinel.yml: |
      packs: []
      rules: [{id: t/out, output_of: [sh, print.sh], each: $.a, assert: value == 1, message: "a is {{ value }}"}]
  steps:
    - {write: {print.sh: "echo 'a: 1'"}, run: overseer check --trust, says: [1 of 1 rule passed]}
    - {write: {print.sh: "echo 'a: 1'; echo broken >&2; exit 3"}, run: overseer check --trust, exit: 1, says: [exited 3, broken]}
    - {write: {print.sh: "echo 'a: ['"}, run: overseer check --trust, exit: 1, says: ["the command's output: it does not parse"]}
    - {write: {print.sh: "true"}, run: overseer check --trust --format json, json: {rules: [{outcome: skipped}]}}
    - write: {print.sh: "echo 'a: 1'; yes '# padding' | head -c 17000000"}
      run: overseer check --trust
      exit: 2
      says: [more than the limit of 16 MiB]

- name: a rule that would not look at the output is a mistake
  files:
    .overseer/sentinel.yml: |
      rules:
        - {id: t/blind, output_of: [ls], assert: "true"}
        - {id: t/node, output_of: [ls, "{{ value }}"], each: $.a, assert: value}
        - {id: t/once, files: "*", output_of: [ls], each: $.a, assert: value == path}
        - {id: t/fix, output_of: [ls], forbids: a, fix: {replace: b}}
  steps:
    - run: overseer check
      exit: 2
      says: [to look at the output, "`value` means nothing here", "`path` means nothing here", "takes no `calls`, `fix`"]

- name: Helm's output is examined, and a finding names its template
  needs: [helm]
  config:
    packs: []
    rules:
      - id: t/limits
        files: charts/*/Chart.yaml
        output_of: [helm, template, "./{{ file.dir }}"]
        each: $..spec['containers','initContainers'][*]
        assert: value.resources.limits.memory
  steps:
    - run: mkdir charts; helm create charts/shop; rm -r charts/shop/templates/tests; mv charts/shop charts/web
    - run: overseer check --trust --format json
      exit: 1
      findings: [t/limits charts/web/templates/deployment.yaml]
      says: [Deployment/release-name-shop]
    - run: "sed -i 's/^resources: {}/resources: {limits: {memory: 1Gi}}/' charts/web/values.yaml; overseer check --trust"
      says: [1 of 1 rule passed]
    - write: {charts/web/templates/broken.yaml: "{{ .Values.none.such }}"}
      run: overseer check --trust --format json
      exit: 1
      findings: [t/limits charts/web/Chart.yaml]
