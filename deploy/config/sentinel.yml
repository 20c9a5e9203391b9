# The server's configuration. Put rules/ and templates/ beside it; edits apply on the next call.
project_defaults:
  repo_root_base: /repos
