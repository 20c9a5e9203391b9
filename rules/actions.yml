description: GitHub Actions workflows that start, and that a stranger's pull request cannot take over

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
    assert: not [value] | flatten | map("lower") | difference(document.jobs | keys | map("lower"))
    message: there is no job named {{ [value] | flatten | difference(document.jobs | keys) | join(" or ") }}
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

  - id: actions/local-files
    description: The repository's own actions and workflows exist where they are used
    severity: warning
    files: *workflows
    lenient: true
    each: $.jobs..uses
    where: value is matching("^\./\.github/")
    assert: exists(value | resolve)
    message: "{{ value }} does not exist"
    help: the path is relative to the root of the repository
    examples:
      - {files: {.github/workflows/ci.yml: &local "jobs: {a: {steps: [{uses: ./.github/actions/a}]}}", .github/actions/a/action.yml: ""}, expect: pass}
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
    description: Text that a stranger writes is not pasted into a script
    params:
      untrusted: >-
        \$\{\{ *(github\.event\.(?:(?:issue|pull_request|discussion|comment|review|review_comment)\.(?:title|body)|pull_request\.head\.(?:ref|label)|workflow_run\.(?:head_branch|display_title))|github\.head_ref) *\}\}
    files: *workflows
    lenient: true
    each: $.jobs.*.steps[*]
    # On `pull_request` a stranger's code runs anyway, without secrets.
    where: &privileged >-
      ([document.on] | flatten + document.on | keys) | intersect(["pull_request_target", "workflow_run", "issues",
        "issue_comment", "discussion", "discussion_comment"])
    assert: (value.run or value.with.script) is not matching(params.untrusted)
    message: whoever writes {{ (value.run or value.with.script) | regex_find(params.untrusted) }} can run commands in this job
    help: pass it through `env`, and use the variable in quotes
    examples:
      - files: {.github/workflows/a.yml: "{on: issues, jobs: {a: {steps: [{run: 'echo \"$T\"', env: {T: '${{ github.event.issue.title }}'}}]}}}"}
        expect: pass
      - files: {.github/workflows/a.yml: "{on: {issues: }, jobs: {a: {steps: [{run: 'echo ${{ github.event.issue.title }}'}]}}}"}
        expect: fail
        says: github.event.issue.title

  - id: actions/untrusted-checkout
    description: A workflow that has secrets does not check out a pull request's code
    severity: warning
    files: *workflows
    lenient: true
    each: $.jobs[?!@.environment && !@.if].steps[*].with.ref
    where: *privileged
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
    params: {trusted: []}
    files: *all_files
    each: $['jobs', 'runs']..uses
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
