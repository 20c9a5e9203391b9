description: Comments that suppress findings

rules:
  # The engine drops the finding of each comment that does its job.
  - id: suppressions/in-use
    description: Every `overseer-ignore` comment has a reason, and suppresses a finding
    severity: warning
    files: "**"
    exclude: ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}"]
    each_match: overseer-ignore
    exists: false
    message: this comment has no effect
    help: mend it or remove it
    examples:
      - {files: {a.py: "a = 1\n"}, expect: pass}
      - {files: {a.py: "a = 1  # overseer-ignore secrets/tokens\n"}, expect: fail, findings: ["a.py:1"]}
