# The built-in layer is every file in this folder. Your own sentinel.yml is merged over it.
project_defaults:
  repo_root_base: "~/dev"
  phases_file: PHASES.md
  phase_file_pattern: PHASE-%02d.md
  aggression_level: normal

conventions: {}

environments: []

coding_standards:
  language_defaults: {}
  docs_style: {}

ci_cd:
  default_provider: github-actions
  workflows: []

exclude: []
