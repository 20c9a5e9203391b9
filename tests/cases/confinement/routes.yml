# Each way in which a repository can name a path. TARGET stands for a path that leads to a canary: a file that
# git ignores, or one outside the root. `linked` are further links to it, `holds` is what it looks like, and
# `commands` are those that would take the route. tests/it/confinement/canaries.rs picks the rest at random.

- {name: extends, layer: "extends: ../TARGET", holds: yaml, commands: [check]}
- {name: a linked layer, linked: [.overseer/sentinel.yml], holds: yaml, commands: [check]}
- {name: a linked rule file, linked: [.overseer/rules/a.yml], holds: yaml, commands: [rules list]}
- name: a linked template
  layer: "rules: [{id: r, files: out.txt, exists: true, fix: own.txt}]"
  linked: [.overseer/templates/own.txt]
  commands: [fix --dry-run, fix]
- name: a template beside a parent
  layer: "{extends: ../policy, rules: [{id: r, files: a.txt, template: own.txt}]}"
  linked: [policy/templates/own.txt]
  commands: [check, fix]
- {name: a linked README, linked: [README.md], commands: [sync-docs --dry-run, sync-docs, lint]}
- {name: a linked plan, linked: [PHASES.md], holds: plan, commands: [status, plan --overwrite-existing]}
- {name: a linked phase file, linked: [PHASE-01.md], holds: plan, commands: [run --dry-run, status --phase 1, run]}
- {name: a linked lock file, linked: [.overseer/phases.lock], holds: json, commands: [status, check]}
- {name: a linked baseline, linked: [.overseer/baseline.json], holds: json, commands: [check, baseline]}
- {name: a linked record of generated files, linked: [.overseer/generated.json], holds: json, commands: [generate-ci]}
- {name: a linked example of variables, linked: [.env.example], commands: [secrets-template, env-map]}
- {name: a linked manifest, linked: [package.json, compose.yml], holds: json, commands: [infer, env-map, context]}
- {name: a linked report, linked: [quality.json], commands: [check --report gitlab=quality.json]}
- {name: a linked file of an assistant, linked: [.mcp.json], holds: json, commands: [claude mcp install --scope project]}

- name: fix.path with append
  layer: "rules: [{id: r, assert: exists('b'), fix: {path: TARGET, append: zzz}}, {id: s, files: b, exists: true, fix: {append: x}}]"
  commands: [fix --dry-run, fix]
- name: fix.path with rename
  layer: "rules: [{id: r, files: a.txt, assert: \"glob('**/shown') | length > 0\", fix: {path: TARGET, rename: shown}}]"
  commands: [fix --dry-run, fix]
- name: fix.path with a mode
  layer: "rules: [{id: r, assert: exists('b'), fix: {path: TARGET, executable: true}}, {id: s, files: b, exists: true, fix: {append: x}}]"
  commands: [fix]
- name: a fix that uncovers the file for the next fix
  layer: >-
    rules: [{id: a, files: .gitignore, contains: '(?m)^!\*$', fix: {append: '!*'}},
    {id: b, assert: "exists('b') or not read('TARGET')", fix: {path: b, append: "{{ read('TARGET') }}"}}]
  commands: [fix --dry-run]
  only_these: true
- name: schema
  layer: "rules: [{id: r, files: data.json, schema: TARGET}]"
  holds: schema
  commands: [check]
- name: a reference in a schema
  layer: "rules: [{id: r, files: data.json, schema: {$ref: TARGET}}]"
  holds: schema
  commands: [check]
- name: the functions of an expression
  layer: "rules: [{id: r, files: a.txt, assert: false, message: \"{{ read('TARGET') }} {{ load('TARGET', 'json') }} {{ (file_at('TARGET') or file).text }}\"}]"
  holds: json
  commands: [check, explain r]
- name: a rule's example
  layer: "rules: [{id: r, files: '*', schema: TARGET, examples: [{files: {a.json: '{}'}, expect: pass}]}]"
  holds: schema
  commands: [rules test --own]
- name: path_sets, exclude and formats
  layer: "{exclude: [], path_sets: {own: [TARGET]}, formats: {TARGET: json}, rules: [{id: r, files: [TARGET, '**'], each_match: '.+', assert: false, message: '{{ value }}'}]}"
  commands: [check, check --changed]
- name: Compose's include and extends
  files: {compose.yml: "{include: [TARGET], services: {app: {extends: {file: TARGET, service: web}}}}"}
  holds: compose
  commands: [env-map, secrets-template --dry-run]
- name: Compose's env_file
  files: {compose.yml: "services: {app: {image: x, env_file: TARGET, environment: ['A=${TOKEN}']}}"}
  commands: [env-map, secrets-template]
- name: a link in a page
  layer: "packs: [docs]"
  files: {README.md: "# Shop\n\n[More](TARGET#phase-1-canary)\n"}
  holds: plan
  commands: [check]

- {name: plan.status_files, layer: "plan: {status_files: [TARGET]}", commands: [sync-docs --dry-run, sync-docs]}
- {name: plan.files, layer: "{project_defaults: {phases_file: NONE.md}, plan: {files: [TARGET]}}", holds: plan, commands: [status, plan]}
- {name: plan.likely_files, layer: "{project_defaults: {phases_file: NONE.md}, plan: {likely_files: [TARGET]}}", holds: plan, commands: [status]}
- name: plan.folders
  layer: "{project_defaults: {phases_file: NONE.md}, plan: {folders: [FOLDER], files: [NAME]}}"
  holds: plan
  commands: [status]
- {name: phases_file, layer: "project_defaults: {phases_file: TARGET}", holds: plan, commands: [status, plan --overwrite-existing]}
- {name: phase_file_pattern, layer: "project_defaults: {phase_file_pattern: 'PATTERN'}", holds: plan, commands: [run --dry-run, run]}
- name: a deliverable and its generator
  layer: "generators: {'**': stack/stub}"
  deliverable: true
  holds: placeholder
  commands: [status --phase 1, run --aggression bossmode]
- name: ci_cd.workflows
  layer: "{generators: {'**': stack/stub}, ci_cd: {workflows: [{name: ci, file: TARGET, required_in_phase: 1}]}}"
  holds: placeholder
  commands: [generate-ci, run]
- name: a fact that names a file
  layer: "{generators: {'**': stack/env.example}, facts: {env_example_path: \"'TARGET'\"}}"
  commands: [secrets-template --dry-run, secrets-template]

- name: a command
  layer: "rules: [{id: r, command: [touch, RAN]}]"
  commands: [check, rules test, lint, advance]
- name: the command of an example
  layer: "rules: [{id: r, command: [own], examples: [{programs: {own: touch RAN}, expect: pass}]}]"
  commands: [rules test --own]
- name: a git parent
  layer: "extends: {git: 'ext::touch RAN', ref: v1}"
  commands: [check]
- name: git's configuration
  layer: "rules: [{id: r, commits: 5, assert: commit.signed}]"
  commands: [check --changed, check --base HEAD~, check --staged, repos status, advance, journal context, context]
