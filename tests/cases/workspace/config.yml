- name: each setting names the layer that it came from
  config: |
    project_defaults: {aggression_level: bossmode, phases_file: PLAN.md}
    conventions: {team: core, a.b: {c: 1}}
  files: {.overseer/sentinel.yml: "project_defaults: {phases_file: ROADMAP.md}"}
  steps:
    - run: overseer config --format json
      json:
        settings: {project_defaults: {aggression_level: bossmode, phases_file: ROADMAP.md}}
        origins:
          project_defaults.aggression_level: {layer: user}
          project_defaults.phases_file: {layer: repository, file: .overseer/sentinel.yml}
          project_defaults.repo_root_base: {layer: built_in, file: $absent}
          conventions: {layer: user}
        layers: [{layer: user}, {layer: repository}]
    - {run: overseer config project_defaults, says: ["phases_file: ROADMAP.md  # .overseer/sentinel.yml", "# built in"]}
    - {run: overseer config conventions.a.b.c --format json, json: {settings: {conventions.a.b.c: 1}}}
    - {run: overseer config conventions.taem, exit: 2, says: ["did you mean `team`?"]}
    - {run: "overseer config project_defaults.phases_file ~", says: [PLAN.md]}

- name: the reply stays small, and says what it left out
  steps:
    - run: |
        mkdir -p ~/.config/overseer
        { echo conventions:; seq -f '  key%g: some value' 2000; } > ~/.config/overseer/sentinel.yml
        test $(overseer config --format json | tr -d ' \n' | wc -c) -lt 10000 && overseer config
      says: [Not shown, conventions, project_defaults]
      never: [key2000]
    - {run: overseer config --full, says: [key2000]}

- name: what it prints in full is a configuration that means the same
  config: {conventions: {odd: "a: b # c", "yes": [1, "2"]}}
  steps:
    - run: |
        overseer config --full > ~/again.yml
        show() { overseer "$@" config --full | sed 's/  # [/b].*//' | sort; }
        test "$(show)" = "$(show --config ~/again.yml)"

- name: a repository can neither set nor see private settings
  config: {integrations: {github: [{name: work, token: "env:T"}]}}
  steps:
    - write: {.overseer/templates/context.md.j2: "the repository's: {{ integrations }}"}
      run: overseer context
      says: [github.work]
      never: ["the repository's"]
    - write: {.overseer/sentinel.yml: "{integrations: {timeout: 1}, secrets: {}, journal: {}, run_command: {}}"}
      run: overseer config
      exit: 2
      says: ["cannot set `integrations`", "cannot set `secrets`", "cannot set `journal`", "cannot set `run_command`"]

- name: mistakes in the settings are placed
  steps:
    - write: {~/.config/overseer/sentinel.yml: "journal:\n  time_zone: Europe/Pariss\n"}
      run: overseer doctor
      exit: 2
      says: ["sentinel.yml:2", IANA time zone]
    - write: {~/.config/overseer/sentinel.yml: "integrations:\n  gitlab: [{name: a, token: 'env:T', base_url: 'ftp://x'}]\n"}
      run: overseer prs
      exit: 2
      says: ["sentinel.yml:2", "such as https://"]

- name: commands are listed with plugins and without mere headings
  files: {~/.config/overseer/plugins/overseer-deploy: "#!/bin/sh\n", ~/.config/overseer/plugins/overseer-deploy.json: '{"description": "Ship it"}'}
  steps:
    - run: chmod +x ~/.config/overseer/plugins/overseer-deploy && overseer commands --format json
      says: ['"journal context"', '"doctor"', '"deploy"', Ship it]
      never: ['"journal"']

- name: the context describes the plan and comes from a template
  config: {conventions: {prefix: "a*b"}, repo_dirs: [~/dev]}
  git: true
  files: {PHASES.md: "## Phase 1: Groundwork\n\n```yaml\nid: 1\nstatus: current\n```\n"}
  steps:
    - {run: overseer context, says: ["0 of 1 phases locked", "phase 1, Groundwork", 'a\*b', "- project: ", "`overseer doctor`"]}
    - {run: overseer context --format json, json: {tool: overseer, repository: {name: project}, repos: [{name: project}]}}
    - write: {~/.config/overseer/templates/context.md.j2: "mine: {{ repository.name }}"}
      run: overseer context
      says: ["mine: project"]

- name: the doctor passes a new installation and fails what is configured and broken
  steps:
    - {run: overseer doctor, says: [not created yet, "off", "repo_dirs: [~/dev]"], never: [failed]}
    - write: {~/.config/overseer/sentinel.yml: "{notes: {vault: ~/gone}, secrets: {environments: {e: {K: 'env:UNSET'}}}}"}
      run: overseer doctor | grep ^failed
      exit: 1
      says: [notes, environment.e, UNSET is not set]
    - write: {.overseer/sentinel.yml: "rules: [{id: broken, files: a, contains: '('}]"}
      run: overseer doctor | grep '^failed *rules'
      exit: 1
      says: ["sentinel.yml:1"]

- name: the personal keys that init suggests are valid together
  steps:
    - run: |
        overseer init --user
        sed -n '/^# repo_dirs/,$p' ~/.config/overseer/sentinel.yml | grep -v 'A secret' | cut -c3- > mine.yml
        overseer --config mine.yml config integrations.slack
      says: ["env:SLACK_TOKEN"]
