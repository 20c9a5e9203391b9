name: overseer
description: Verify a change, or check a repository's rules and locked phases, and annotate the pull request
branding:
  icon: check-square
  color: green

inputs:
  path:
    description: The repository to check
    default: .
  config:
    description: Your organisation's sentinel.yml
    default: ""
  base:
    description: Report only what changed since this revision, and any rule or gate that the change weakened
    default: ""
  verify:
    description: Run `overseer verify` on the change in place of `overseer check`, and write the review to the job summary
    default: "false"
  approval-label:
    description: With this label on the pull request, what it weakens is only a warning, until the next push
    default: overseer-approved
  strict:
    description: Fail on warnings too
    default: "false"
  trust:
    description: Let rules run commands, such as the tests of a locked phase
    default: "false"
  args:
    description: More arguments for `overseer check` or `overseer verify`, one on each line
    default: ""
  check:
    description: Set to false to only put overseer on the PATH
    default: "true"

outputs:
  exit-code:
    description: 0 when clean, 1 on findings, 2 when overseer could not check
    value: ${{ steps.check.outputs.exit-code }}
  sarif:
    description: The path of the SARIF report
    value: ${{ steps.check.outputs.sarif }}
  html:
    description: The path of the HTML report
    value: ${{ steps.check.outputs.html }}

runs:
  using: composite
  steps:
    - name: Install overseer
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action-install.sh"
    - name: Check
      id: check
      if: inputs.check == 'true'
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_VERIFY: ${{ inputs.verify }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        EVENT_APPROVED: ${{ github.event.action == 'labeled' && github.event.label.name == inputs.approval-label }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_TRUST: ${{ inputs.trust }}
        INPUT_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action-check.sh"
