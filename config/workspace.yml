integrations:
  timeout: 30s

secrets:
  op_timeout: 60s

run_command:
  timeout: 60s
  max_output_bytes: 8000

journal:
  # `updated` holds only an issue's latest change, so the other two clauses keep past days full.
  jira_query: >-
    (assignee = currentUser() AND updated >= "{start}" AND updated < "{end}")
    OR (reporter = currentUser() AND created >= "{start}" AND created < "{end}")
    OR status CHANGED BY currentUser() DURING ("{start}", "{end}")
    ORDER BY updated DESC
  meeting_link: 'https://([A-Za-z0-9.-]+\.)?(zoom\.us|meet\.google\.com|teams\.microsoft\.com|teams\.live\.com|webex\.com|whereby\.com|meet\.jit\.si)/[^\s<>"]*[^\s<>".,;)]'
