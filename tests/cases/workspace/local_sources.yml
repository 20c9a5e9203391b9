- name: with nothing configured it says what to add and writes nothing
  steps:
    - run: overseer journal context --format json
      json: {note_path: null, note_exists: false, calendar: [], warnings: [], unconfigured: {commits: "repo_dirs: [~/dev]"}}
    - run: test -z "$(find ~ -type f)" && test "$(ls -A ~)" = dev
    - {run: 'overseer journal context --date Yesterday | grep $(date -u -d yesterday +%F)', says: ["-"]}
    - {run: overseer journal context --date 2026-02-30, exit: 2, says: [is not a date]}

- name: commits go by their author's date, on any branch, each once
  config: {repo_dirs: [~/dev], journal: {time_zone: Europe/Paris, emails: [Old+x@example.com]}}
  steps:
    - run: |
        git init -q -b main && git config user.email test@example.com
        commit() { GIT_AUTHOR_EMAIL=${4:-test@example.com} GIT_COMMITTER_DATE=${3:-$2} git commit -q --allow-empty --date "$2" -m "$1"; }
        commit 'The day before' 2026-03-28T22:59:59Z
        commit 'First' 2026-03-28T23:00:00Z
        commit 'An old patch on top' 2020-01-01T00:00:00Z
        commit 'Not mine' 2026-03-29T09:00:00Z '' contest@example.com
        commit 'Another address' 2026-03-29T09:30:00Z '' old+x@example.com
        git branch before-the-rebase
        commit 'Rebased later' 2026-03-29T10:00:00Z 2026-05-01T00:00:00Z
        git switch -q before-the-rebase
        commit 'Rebased later' 2026-03-29T10:00:00Z
        commit 'On a branch' 2026-03-29T21:59:59Z
        commit 'The day after' 2026-03-29T22:00:00Z
        echo x > x && git add x && GIT_AUTHOR_DATE=2026-03-29T11:00:00Z git stash -q
        git switch -q main && git worktree add -q ../tree before-the-rebase && git init -q ../unborn
    - run: overseer journal context --date 2026-03-29 --format json
      json:
        warnings: []
        commits:
          - {repo: project, subject: First, time: "2026-03-29T00:00:00+01:00"}
          - {subject: Another address}
          - {subject: Rebased later}
          - {subject: On a branch, time: "2026-03-29T23:59:59+02:00"}

- name: repositories without an address share one warning
  config: {repo_dirs: [~/dev]}
  steps:
    - run: git init -q && git init -q ../other && overseer journal context
      says: ["commits: other, project: git has no user.email here", "journal: {emails: [ADDRESS]}"]

- name: sessions hold only what was typed and edited that day
  files:
    ~/.claude/projects/-work-api/one.jsonl: |
      {"type":"user","timestamp":"2026-03-09T23:00:00Z","cwd":"/work/old","message":{"content":"Yesterday"}}
      {"type":"user","timestamp":"2026-03-10T08:00:00.120Z","isMeta":true,"cwd":"/work/api","gitBranch":"main","message":{"content":"Caveat"}}
      {"type":"user","timestamp":"2026-03-10T08:01:00Z","message":{"content":"<command-name>/clear</command-name>"}}
      {"type":"user","timestamp":"2026-03-10T08:02:00Z","message":{"content":[{"type":"text","text":"<ide_selection>x"},{"type":"text","text":"Fix the login"}]}}
      {"type":"assistant","timestamp":"2026-03-10T08:03:00Z","message":{"content":[{"type":"tool_use","name":"Edit","input":{"file_path":"/work/api/a.rs"}},{"type":"tool_use","name":"Read","input":{"file_path":"/b"}}]}}
      {"type":"user","timestamp":"2026-03-10T08:04:00Z","message":{"content":[{"type":"tool_result","content":"ok"}]}}
      {"type":"user","timestamp":"2026-03-10T08:05:00Z","isSidechain":true,"message":{"content":"A helper's task"}}
      {"type":"user","timestamp":"2026-03-10T09:00:00Z","cwd":"/work/api","gitBranch":"fix","message":{"content":"Now test it"}}
      {"type":"custom-title","customTitle":"Login"}
      {"type":"ai-title","aiTitle":"Guessed"}
      {"type":"user","timestamp":"2026-03-10T09:30:00Z","message":{"cont
    ~/.claude/projects/-work-api/one/subagents/helper.jsonl: |
      {"type":"user","timestamp":"2026-03-10T08:00:00Z","message":{"content":"Hidden"}}
    ~/.claude/projects/-work-web/two.jsonl: |
      {"type":"user","timestamp":"2026-03-10T07:00:00Z","message":{"content":"Untitled work"}}
    ~/.claude/projects/-work-web/other-day.jsonl: |
      {"type":"user","timestamp":"2026-03-11T00:00:00Z","message":{"content":"Tomorrow"}}
  steps:
    - run: overseer journal context --date 2026-03-10 --format json
      json:
        warnings: []
        worklog:
          - {session: two, title: Untitled work}
          - session: one
            title: Login
            started_at: "2026-03-10T08:00:00+00:00"
            ended_at: "2026-03-10T09:00:00+00:00"
            workdirs: [{root: /work/api, branch: main}, {root: /work/api, branch: fix}]
            prompts: [Fix the login, Now test it]
            files: [/work/api/a.rs]

- name: what was learnt and locked today
  config: {repo_dirs: [~/dev], journal: {emails: [test@example.com]}}
  git: true
  files:
    PHASES.md: "## Phase 1: Groundwork\n\n```yaml\nid: 1\nstatus: current\ndeliverables: [a.txt]\n```\n"
    PHASE-01.md: "# Phase 1\n\n## Tasks\n\n- [x] Begin\n"
    a.txt: done
  steps:
    - run: overseer advance && overseer learning add Lifetimes --description 'They end' --quiz 'When?'
    - run: overseer journal context --format json
      json: {phases: [{repo: project, id: 1, name: Groundwork}], learning: [{topic: Lifetimes, description: They end}]}
    - {run: overseer journal render, says: ["project: phase 1, Groundwork", "Lifetimes: They end", Add files]}
    - {run: overseer journal context, says: ["phase 1: Groundwork", Lifetimes, Add files]}
    - {run: overseer journal context --date yesterday --format json, json: {phases: [], learning: []}}
