description: GitHub Actions workflows that start, and that a stranger's pull request cannot take over

facts:
  github_owners:
    description: The GitHub accounts that the README and the manifests link to, among them this repository's
    private: true
    files: "{README*,readme*,CONTRIBUTING*,SECURITY*,package.json,Cargo.toml,go.mod,pyproject.toml,composer.json,mix.exs,pom.xml,*.gemspec}"
    each_match: '(?:^module |//|@)github\.com[/:]([A-Za-z0-9-]+)/'
    collect: value | lower
    unique: true

rules:
  - id: actions/workflow
    description: A workflow parses, and has triggers and jobs
    files: &workflows ".github/workflows/*.{yml,yaml}"
    # Commenting out a whole file is a common way to pause a workflow.
    assert: document is none or document.on and document.jobs is mapping and document.jobs
    message: the workflow has no {{ "`jobs`" if document.on else "`on`" }}
    help: a workflow needs `on`, its triggers, and a map of `jobs`
    examples:
      - {files: {.github/workflows/ci.yml: &sound "{on: push, jobs: {a: {runs-on: ubuntu-latest, steps: [{run: make}]}}}"}, expect: pass}
      - {files: {.github/workflows/ci.yml: "on: push"}, expect: fail, says: jobs}
      - {files: {.github/workflows/ci.yml: "on: [push"}, expect: fail}

  - id: actions/jobs
    description: A job has a runner and steps, or calls a workflow
    files: *workflows
    lenient: true
    each: $.jobs.*
    assert: value.uses or value["runs-on"] and value.steps
    message: the job {{ key }} has no {{ "`steps`" if value["runs-on"] else "`runs-on`" }}
    help: give it `runs-on` and `steps`, or `uses`
    examples:
      - {files: {.github/workflows/ci.yml: *sound}, expect: pass}
      - {files: {.github/workflows/ci.yml: "jobs: {a: {steps: [{run: make}]}}"}, expect: fail, says: runs-on}

  - id: actions/steps
    description: A step does not have both `run` and `uses`, nor only a name
    files: *workflows
    lenient: true
    each: $.jobs.*.steps[*]
    assert: not (value.run and value.uses) and value | keys | difference(["name", "id", "if", "env", "with", "shell"])
    message: a step needs exactly one of `run` and `uses`
    help: check the dashes; each starts a new step
    examples:
      - {files: {.github/workflows/ci.yml: *sound}, expect: pass}
      - {files: {.github/workflows/ci.yml: "jobs: {a: {steps: [{uses: a/b@v1, run: make}]}}"}, expect: fail}
      - {files: {.github/workflows/ci.yml: "jobs: {a: {steps: [{name: Build}, {run: make}]}}"}, expect: fail}

  - id: actions/needs
    description: Jobs need only jobs that exist
    files: *workflows
    lenient: true
    each: $.jobs.*.needs
    assert: not [value] | flatten | map("lower") | reject("in", (document | workflow).jobs) | list
    message: there is no job named {{ [value] | flatten | map("lower") | reject("in", (document | workflow).jobs) | join(" or ") }}
    help: use the job's key under `jobs`, not its `name`
    examples:
      - {files: {.github/workflows/ci.yml: "jobs: {a: {}, b: {needs: a}, c: {needs: [a, b]}}"}, expect: pass}
      - {files: {.github/workflows/ci.yml: "jobs: {a: {}, b: {needs: [a, lint]}}"}, expect: fail, says: lint}

  - id: actions/versions
    description: Each action is used at a version
    files: &all_files [".github/workflows/*.{yml,yaml}", "{,.github/actions/**/}action.{yml,yaml}"]
    lenient: true
    each: $..steps[*].uses
    assert: value is matching("@.|^[.$]/|^docker://")
    message: "{{ value }} has no version"
    help: append `@` and a tag or a commit
    examples:
      - {files: {.github/workflows/ci.yml: "jobs: {a: {steps: [{uses: a/b@v1}, {uses: ./own}]}}"}, expect: pass}
      - {files: {action.yml: "runs: {steps: [{uses: actions/checkout}]}"}, expect: fail}

  - id: actions/branches
    description: Other people's actions and workflows are used at a release or a commit, not at a branch
    severity: warning
    params:
      # GitHub's own, and those whose makers publish no other kind of name, or choose a tool by it.
      trusted: [actions/**, github/**, "*/.github/**", dtolnay/*, taiki-e/install-action, homebrew/actions/**,
                google/oss-fuzz/**, google/clusterfuzzlite/**]
      fixed: '@([0-9a-f]{7,64}$|([^@]*[/_-])?[vV]?[0-9]+(\.|$|-(alpha|beta|rc))|[vV][0-9]|[^@]*\$)'
    files: *all_files
    lenient: true
    each: &used $['jobs', 'runs']..uses
    where: value is matching("^[A-Za-z0-9-]+/[^@]+@") and value is not matching(params.fixed)
    assert: >-
      value | lower | split("/") | first in facts.github_owners
      or value | lower | split("@") | first is globbing(params.trusted)
    message: "{{ value }} names no release, so it runs whatever its owner pushes next"
    help: use a release's tag, or better its commit id
    examples:
      - {files: {.github/workflows/a.yml: "jobs: {a: {steps: [{uses: a/b@v1}, {uses: a/c@release/v1}]}}"}, expect: skipped}
      - {files: {.github/workflows/a.yml: &branch "jobs: {a: {steps: [{uses: acme/b@main}]}}", go.mod: module github.com/acme/a}, expect: pass}
      - {files: {.github/workflows/a.yml: *branch}, expect: fail}

  - id: actions/local-files
    description: The repository's own actions and workflows exist where they are used
    severity: warning
    files: *workflows
    lenient: true
    each: $.jobs..uses
    where: value is matching("^\./[^$]*$")
    assert: exists(value | resolve or ".") or pointer in (document | workflow).fetched
    message: "{{ value }} does not exist"
    help: the path is relative to the root of the repository
    examples:
      - {files: {.github/workflows/ci.yml: &local "jobs: {a: {steps: [{uses: ./.github/actions/a}]}}", .github/actions/a/action.yml: ""}, expect: pass}
      - files: {.github/workflows/ci.yml: "jobs: {a: {steps: [{uses: actions/checkout@v5, with: {path: .github/b}}, {uses: ./.github/b/c}]}}"}
        expect: pass
      - {files: {.github/workflows/ci.yml: *local}, expect: fail}

  - id: actions/location
    description: Workflows lie where GitHub looks for them
    severity: warning
    files: ".github/{workflow,Workflows}/*.{yml,yaml}"
    exists: false
    message: GitHub never runs this file
    help: move it to .github/workflows
    examples:
      - {files: {.github/workflows/ci.yml: *sound}, expect: pass}
      - {files: {.github/workflow/ci.yml: *sound}, expect: fail}

  - id: actions/script-injection
    description: Text that a stranger writes is not pasted into a script that can reach secrets
    params:
      # By event, the gravest first: the contexts whose text a stranger chooses.
      contexts:
        issues: [github.event.issue.title, github.event.issue.body, github.event.changes.*.from]
        issue_comment: [github.event.issue.title, github.event.issue.body, github.event.comment.body, github.event.changes.body.from]
        discussion: [github.event.discussion.title, github.event.discussion.body, github.event.answer.body]
        discussion_comment: [github.event.discussion.title, github.event.discussion.body, github.event.comment.body]
        commit_comment: [github.event.comment.body]
        gollum: [github.event.pages.*.page_name, github.event.pages.*.title]
        fork: [github.event.forkee.description, github.event.forkee.homepage, github.event.forkee.default_branch]
        pull_request_target: &pull_request
          - github.head_ref
          - github.event.pull_request.title
          - github.event.pull_request.body
          - github.event.pull_request.head.ref
          - github.event.pull_request.head.label
          - github.event.pull_request.head.repo.default_branch
          - github.event.pull_request.head.repo.description
          - github.event.pull_request.head.repo.homepage
        workflow_run:
          - github.event.workflow_run.head_branch
          - github.event.workflow_run.display_title
          - github.event.workflow_run.head_commit.message
          - github.event.workflow_run.head_commit.*.name
          - github.event.workflow_run.head_commit.*.email
          - github.event.workflow_run.head_repository.description
          - github.event.workflow_run.pull_requests.*.head.ref
        check_suite: [github.event.check_suite.head_branch, github.event.check_suite.head_commit.message]
        check_run: [github.event.check_run.check_suite.head_branch]
        merge_group: [github.event.merge_group.head_commit.message, github.event.merge_group.head_commit.*.name]
        push:
          - github.event.head_commit.message
          - github.event.head_commit.*.name
          - github.event.head_commit.*.email
          - github.event.commits.*.message
          - github.event.commits.*.*.name
          - github.event.commits.*.*.email
        pull_request_review: [github.event.review.body, github.event.pull_request.title, github.event.pull_request.body, github.event.pull_request.head.ref]
        pull_request_review_comment: [github.event.comment.body, github.event.pull_request.title, github.event.pull_request.body, github.event.pull_request.head.ref]
        pull_request: *pull_request
      # There a stranger's code runs anyway, without secrets.
      milder_events: [pull_request]
      script_inputs: [script, inlineScript]
      # A pattern for more text that no script may hold.
      untrusted: ""
    files: *all_files
    lenient: true
    each: $['jobs', 'runs']..steps[*]
    assert: >-
      (document | pasted_text(params))[pointer].event | default(none) in params.milder_events + [none]
      and not (params.untrusted and (value.run or value.with.script) is matching(params.untrusted))
    message: >-
      whoever writes {{ (document | pasted_text(params))[pointer].context
      or (value.run or value.with.script) | regex_find(params.untrusted) }} can run commands in this job
    help: pass it through `env`, and use the variable in quotes
    examples:
      - files: {.github/workflows/a.yml: "{on: issues, jobs: {a: {steps: [{run: 'echo \"$T\"', env: {T: '${{ github.event.issue.title }}'}}]}}}"}
        expect: pass
      - files: {.github/workflows/a.yml: &title "{on: {issues: }, jobs: {a: {steps: [{run: 'echo ${{ github.event.issue.title }}'}]}}}"}
        expect: fail
        says: github.event.issue.title
      - params: {untrusted: 'inputs\.name'}
        files: {.github/workflows/a.yml: "{on: issues, jobs: {a: {steps: [{run: 'echo ${{ inputs.name }}'}]}}}"}
        expect: fail
        says: inputs.name

  - id: actions/pull-request-injection
    use: actions/script-injection
    description: Nor is it pasted into a script that runs for a pull request, without secrets
    severity: warning
    assert: (document | pasted_text(params))[pointer].event not in params.milder_events
    examples:
      - {files: {.github/workflows/a.yml: *title}, expect: pass}
      - {files: {.github/workflows/a.yml: "{on: pull_request, jobs: {a: {steps: [{run: 'echo ${{ github.head_ref }}'}]}}}"}, expect: fail}

  - id: actions/untrusted-checkout
    description: A workflow that has secrets does not check out a pull request's code
    severity: warning
    files: *workflows
    lenient: true
    params: {events: [pull_request_target, workflow_run, issues, issue_comment, discussion, discussion_comment]}
    each: $.jobs[?!@.environment && !@.if].steps[*].with.ref
    where: (document | workflow).triggers | intersect(params.events)
    assert: value is not matching("pull_request\.head\.|github\.head_ref|refs/pull/")
    message: this checks out a stranger's code in a job that can hold secrets and write access
    help: build it on `pull_request` instead, or put the job behind an environment that needs approval
    examples:
      - {files: {.github/workflows/a.yml: "{on: pull_request_target, jobs: {a: {steps: [{with: {ref: main}}]}}}"}, expect: pass}
      - files: {.github/workflows/a.yml: "{on: pull_request_target, jobs: {a: {steps: [{with: {ref: '${{ github.head_ref }}'}}]}}}"}
        expect: fail

  - id: actions/retired
    description: Workflows use no runner, action or command that GitHub has retired or deprecated
    severity: warning
    files: *all_files
    forbids: 'runs-on: *["'']?(?:ubuntu-(?:16|18|20)\.04|macos-(?:10\.15|11|12|13)|windows-20(?:16|19))["'']? *$|actions/(?:(?:up|down)load-artifact@v[123]|cache@v[12])(?-u:\b)|::(?:set-output|save-state|set-env) name=|::add-path::'
    where: line is not matching("^\s*#")
    message: "`{{ match | trim }}` is retired or deprecated"
    help: move to a current version; write outputs, state, variables and paths to $GITHUB_OUTPUT and its siblings
    examples:
      - {files: {.github/workflows/a.yml: "runs-on: ubuntu-24.04\nuses: actions/upload-artifact@v4"}, expect: pass}
      - {files: {.github/workflows/a.yml: "runs-on: ubuntu-18.04\nuses: actions/upload-artifact@v3.1"}, expect: fail, findings: [".github/workflows/a.yml:1", ".github/workflows/a.yml:2"]}

  - id: actions/masked-tests
    description: A workflow does not hide the failure of its tests
    severity: warning
    files: *workflows
    forbids: '(?:(?:cargo|go|mix|npm|pnpm|yarn|make|mvn|gradlew)(?: run)? test|pytest|rspec|phpunit)(?: [^|&;\r\n]*)? \|\| *(?:true|exit 0|echo )'
    where: line is not matching("^\s*#") and "GITHUB_" not in line
    message: the step succeeds even when the tests fail
    help: delete what follows `||`, and mend or skip the failing tests by name
    examples:
      - {files: {.github/workflows/a.yml: "run: npm test\nb: rm -r test || true"}, expect: pass}
      - {files: {.github/workflows/a.yml: "run: pytest -q || true"}, expect: fail}

  - id: actions/pinned
    description: Other people's actions and workflows are pinned to a commit
    severity: "off"
    exhaustive: true
    params: {trusted: []}
    files: [*workflows, "**/action.{yml,yaml}"]
    exclude: ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}"]
    each: *used
    where: value is not matching("^[.$]/")
    assert: value is matching("@([0-9a-f]{40}|sha256:[0-9a-f]{64})$") or value | split("@") | first is globbing(params.trusted)
    message: the owner of {{ value }} can change what it runs
    help: use the full commit id, and keep the version in a comment
    proves: ['^(all )?(github )?actions are pinned (to|by) (a )?(full )?(commit( shas?| ids?| hash(es)?)?|shas?)$']
    examples:
      - {files: {.github/workflows/a.yml: "jobs: {a: {steps: [{uses: a/b@0123456789abcdef0123456789abcdef01234567}]}}"}, expect: pass}
      - {files: {.github/workflows/a.yml: &tagged "jobs: {a: {steps: [{uses: actions/checkout@v4}]}}"}, expect: fail}
      - {params: {trusted: [actions/*]}, files: {.github/workflows/a.yml: *tagged}, expect: pass}

  - id: actions/permissions
    description: Each job's token has stated permissions
    severity: "off"
    files: *workflows
    each: $.jobs.*
    assert: (value.permissions if value.permissions is defined else document.permissions) | default("write-all") != "write-all"
    message: nothing limits the token of the job {{ key }}
    help: "add `permissions: {contents: read}` at the top, and more only where a job needs it"
    examples:
      - {files: {.github/workflows/a.yml: "{permissions: {}, jobs: {a: {}}}"}, expect: pass}
      - {files: {.github/workflows/a.yml: *sound}, expect: fail}

  - id: actions/timeouts
    description: Each job has a time limit
    severity: "off"
    files: *workflows
    each: $.jobs[?!@.uses]
    assert: value["timeout-minutes"]
    message: the job {{ key }} can hang for six hours
    help: set `timeout-minutes`
    examples:
      - {files: {.github/workflows/a.yml: "jobs: {a: {timeout-minutes: 10}}"}, expect: pass}
      - {files: {.github/workflows/a.yml: *sound}, expect: fail}
