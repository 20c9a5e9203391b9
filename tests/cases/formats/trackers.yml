- name: Task Master is read, with a plan for each tag
  files:
    .taskmaster/tasks/tasks.json: |
      {"van": {"tasks": [{"id": "1", "title": "Hire it", "status": "pending"}]},
       "master": {"tasks": [
        {"id": 1, "title": "Yard", "status": "done"},
        {"id": 2, "title": "Oven", "status": "pending", "details": "Implement heating in src/oven.py.",
         "subtasks": [{"id": 1, "title": "Bricks", "status": "done"}, {"id": 2, "title": "Gold", "status": "cancelled"}]}]}}
  git: true
  steps:
    - run: overseer status --format json
      json:
        phases: [{name: Yard, status: locked}, {name: Oven, status: in_progress}]
        progress: {met: 1, total: 2}
        plans: [{format: task-master, name: master}, {name: van}]
    - {run: overseer status --plan van, says: [Hire it]}
    - {run: overseer advance, exit: 2, says: [read and never written]}
    - run: sed -i '/Oven/s/pending/done/' .taskmaster/tasks/tasks.json && overseer verify --no-commands --format json
      exit: 1
      findings: ["ticks/missing .taskmaster/tasks/tasks.json:4"]

- name: Backlog.md is read
  files:
    backlog/config.yml: "statuses: [To Do, Baking, Sold]\n"
    backlog/completed/task-2 - Yard.md: "---\nid: task-2\ntitle: Yard\nstatus: Sold\n---\n"
    backlog/tasks/task-10 - Oven.md: |
      ---
      id: TASK-10
      title: 'Oven: heating'
      status: To Do
      ---
      ## Acceptance Criteria
      <!-- AC:BEGIN -->
      - [ ] #1 Heating is implemented in `src/oven.py`
      <!-- AC:END -->
  git: true
  steps:
    - run: overseer status --format json
      json: {phases: [{id: 2, status: locked}, {id: 10, name: "Oven: heating"}], plans: [{path: backlog/config.yml, format: backlog}]}
    - run: sed -i 's/\[ \]/[x]/' backlog/tasks/*.md && overseer verify --no-commands
      exit: 1
      says: [src/oven.py does not exist]

- name: Ralph's stories are read, and another prd.json is not
  files:
    config/prd.json: '{"database": "main"}'
    prd.json: |
      {"userStories": [
        {"id": "US-001", "title": "Yard", "passes": true},
        {"id": "US-002", "title": "Oven", "acceptanceCriteria": ["Add heating to src/oven.py"], "passes": false}]}
  git: true
  steps:
    - {run: overseer status --format json, json: {current_phase: US-002, plans: [{path: prd.json, format: ralph}]}}
    - run: sed -i s/false/true/ prd.json && overseer verify --no-commands --format json
      exit: 1
      findings: ["ticks/missing prd.json:3"]

- name: a status is read without its spaces, and one that Task Master lacks is named
  files:
    .taskmaster/tasks/tasks.json: '{"tasks": [{"id": 1.0, "title": "Oven", "status": " Done "}, {"id": 2, "title": "Van", "status": "done."}]}'
  steps:
    - run: overseer status --format json
      json: {phases: [{id: 1, status: locked}, {id: 2, status: in_progress}]}
      says: ["`done.` is no status"]

- name: a backlog whose only task cannot be read says why
  steps:
    - run: >-
        mkdir -p backlog/tasks && printf -- '---\rid: task-1\rstatus: Done\r---\r' > backlog/tasks/task-1.md && overseer status
      exit: 2
      says: [a bare CR]
