- name: a stranger's text is followed through an expression
  only: [actions/script-injection]
  found:
    .github/workflows/dumped.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ toJSON(github.event.issue) }}\"}]}}"
    .github/workflows/event.yml: "on: issue_comment\njobs: {a: {steps: [{run: \"echo ${{ toJson(github) }}\"}]}}"
    .github/workflows/either.yml: "on: pull_request_target\njobs: {a: {steps: [{run: \"echo ${{ github.ref_name || github.head_ref }}\"}]}}"
    .github/workflows/chosen.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ github.actor == 'a' && github.event.issue.title || 'none' }}\"}]}}"
    .github/workflows/formatted.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ format('{0} it''s }}', github.event.issue.body) }}\"}]}}"
    .github/workflows/indexed.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ GitHub['event'].Issue['title'] }}\"}]}}"
    .github/workflows/joined.yml: "on: [push]\njobs: {a: {steps: [{run: \"echo ${{ join(github.event.commits.*.message, ' ') }}\"}]}}"
    .github/workflows/first.yml: "on: {push: }\njobs: {a: {steps: [{run: \"echo ${{ github.event.commits[0].author.name }}\"}]}}"
    .github/workflows/run.yml: "on: workflow_run\njobs: {a: {steps: [{run: \"echo ${{ github.event.workflow_run.head_commit.message }}\"}]}}"
    .github/workflows/wildcard.yml: "on: {workflow_run: {branches: ['fix/**']}}\njobs: {a: {steps: [{run: 'echo ${{ github.event.workflow_run.head_branch }}'}]}}"
    .github/workflows/review.yml: "on: pull_request_review\njobs: {a: {steps: [{run: \"echo ${{ github.event.review.body }}\"}]}}"
    .github/workflows/wiki.yml: "on: gollum\njobs: {a: {steps: [{run: \"echo ${{ github.event.pages[0].page_name }}\"}]}}"
    .github/workflows/called.yml: "on: workflow_call\njobs: {a: {steps: [{run: \"echo ${{ github.event.issue.title }}\"}]}}"
    .github/workflows/variable.yml: "{on: issues, env: {T: '${{ github.event.issue.title }}'}, jobs: {a: {steps: [{run: 'echo ${{ env.T }}'}]}}}"
    .github/workflows/script.yml: "{on: issues, jobs: {a: {steps: [{uses: actions/github-script@v8, with: {script: 'log(`${{ github.event.issue.body }}`)'}}]}}}"
    .github/workflows/anchor.yml: "on: issues\njobs:\n  a: {steps: [&say {run: 'echo ${{ github.event.issue.title }}'}]}\n  b: {steps: [*say]}\n"
    .github/actions/a/action.yml: "runs: {using: composite, steps: [{run: 'echo ${{ github.event.issue.title }}'}]}"
  silent:
    .github/workflows/number.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ github.event.issue.number }}\"}]}}"
    .github/workflows/object.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ github.event.issue }}\"}]}}"
    .github/workflows/compared.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ github.event.issue.title == 'a' }}\"}]}}"
    .github/workflows/tested.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ contains(github.event.issue.body, 'a') }}\"}]}}"
    .github/workflows/negated.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ !github.event.issue.body }}\"}]}}"
    .github/workflows/condition.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ github.event.issue.body && 'yes' || 'no' }}\"}]}}"
    .github/workflows/text.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ 'github.event.issue.title' }}\"}]}}"
    .github/workflows/labels.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ toJSON(github.event.issue.number) }}\"}]}}"
    .github/workflows/other-event.yml: "on: [push, pull_request]\njobs: {a: {steps: [{run: \"echo ${{ github.head_ref }}\"}]}}"
    .github/workflows/listed.yml: "on: {workflow_run: {branches: [main]}}\njobs: {a: {steps: [{run: 'echo ${{ github.event.workflow_run.head_branch }}'}]}}"
    .github/workflows/hidden.yml: "{on: issues, env: {T: '${{ github.event.issue.title }}'}, jobs: {a: {steps: [{run: 'echo ${{ env.T }}', env: {T: safe}}]}}}"
    .github/workflows/document.yml: "on: issues\njobs:\n  a:\n    steps:\n      - run: |\n          cat <<'EOF'\n          ${{ toJSON(github.event) }}\n          EOF\n"
    .github/workflows/unfinished.yml: "on: issues\njobs: {a: {steps: [{run: \"echo ${{ ((( [ '  }}\"}]}}"

- name: on a pull request it is one warning
  only: [actions/script-injection, actions/pull-request-injection]
  found:
    .github/workflows/title.yml: "on: pull_request\njobs: {a: {steps: [{run: \"echo ${{ github.event.pull_request.title }}\"}]}}"
    .github/workflows/both.yml: "on: [pull_request, pull_request_target]\njobs: {a: {steps: [{run: \"echo ${{ github.head_ref }}\"}]}}"
    .github/workflows/called.yml: "on: workflow_call\njobs: {a: {steps: [{run: \"echo ${{ github.head_ref }}\"}]}}"
  silent:
    .github/workflows/sha.yml: "on: pull_request\njobs: {a: {steps: [{run: \"echo ${{ github.event.pull_request.head.sha }}\"}]}}"

- name: another's action on a branch
  only: [actions/branches]
  found:
    .github/workflows/main.yml: "{on: push, jobs: {a: {steps: [{uses: other/tool@main}]}}}"
    .github/workflows/alias.yml: "jobs:\n  a: {steps: [{uses: &tool other/tool@main}]}\n  b: {steps: [{uses: *tool}, {uses: *tool}]}\n"
    .github/workflows/named.yml: "{on: push, jobs: {a: {steps: [{uses: other/tool/sub@fix/node-upgrade}]}}}"
    .github/workflows/workflow.yml: "jobs: {a: {uses: other/ci/.github/workflows/a.yml@master}}"
  silent:
    .github/workflows/releases.yml: "{on: push, jobs: {a: {steps: [{uses: other/a@v4}, {uses: other/b@1.2.3}, {uses: other/c@release/v1}, {uses: other/d@tool-v2.1}]}}}"
    .github/workflows/commit.yml: "{on: push, jobs: {a: {steps: [{uses: other/a@0123456789abcdef0123456789abcdef01234567}, {uses: 'docker://a@sha256:0a'}]}}}"
    .github/workflows/own.yml: "{on: push, jobs: {a: {steps: [{uses: Acme/tool@main}, {uses: actions/checkout@main}, {uses: dtolnay/rust-toolchain@stable}]}}}"
    README.md: "![CI](https://github.com/acme/app/actions/workflows/ci.yml/badge.svg)\n"

- name: an action that an earlier step fetches
  only: [actions/local-files]
  found:
    .github/workflows/plain.yml: "{on: push, jobs: {a: {steps: [{uses: actions/checkout@v5}, {uses: ./tools/a}]}}}"
    .github/workflows/later.yml: "{on: push, jobs: {a: {steps: [{uses: ./.github/b}, {uses: actions/checkout@v5, with: {repository: o/b, path: .github/b}}]}}}"
    .github/workflows/elsewhere.yml: "{on: push, jobs: {a: {steps: [{uses: actions/checkout@v5, with: {path: .github/bb}}, {uses: ./.github/b}]}}}"
    .github/workflows/other-job.yml: "jobs: {a: {steps: [{uses: actions/checkout@v5, with: {path: b}}]}, b: {steps: [{uses: ./b}]}}"
  silent:
    .github/workflows/path.yml: "{on: push, jobs: {a: {steps: [{uses: actions/checkout@v5, with: {repository: o/b, path: ./.github/b/}}, {uses: ./.github/b/c}]}}}"
    .github/workflows/root.yml: "{on: push, jobs: {a: {steps: [{uses: actions/checkout@v5, with: {repository: o/b}}, {uses: ./.github/actions/c}]}}}"
    .github/workflows/cloned.yml: "{on: push, jobs: {a: {steps: [{run: 'git clone $URL'}, {uses: ./b}]}}}"
    .github/workflows/copied.yml: "{on: push, jobs: {a: {steps: [{run: 'cp -r /opt/b .github/b'}, {uses: ./.github/b}]}}}"
    .github/workflows/itself.yml: "{on: push, jobs: {a: {steps: [{uses: ./}]}}}"
