# Criteria that people often write in plans, and that a machine can judge.
facts:
  health_signs:
    description: How code is known to serve a route that reports the service's health
    data:
      route: '["''`](?:GET |\^)?(?:[A-Za-z0-9_/{}$.-]*/[_-]?|)(?:health[a-z_-]*(?:/[a-z]+)?|livez|readyz|up|ready|ping)/?[$]?["''`]'
      declarations:
        method: '(?:[A-Za-z_$.]*|\))\s*(?:\.|->|::)(?:get|Get|GET|all|any|Any|head|use|route|mount|nest|at|Handle|HandleFunc|add_get|add_route|add_api_route|add_url_rule|MapGet)\(\s*ROUTE\s*,\s*[^\s"''0-9][^\n]*'
        chained: '(?:\.route|resource|MapHealthChecks|warp::path!?)\(\s*ROUTE\s*\)'
        decorator: '(?:@|#\[|^\s*\[)[A-Za-z_.:]*(?:get|Get|GET|route|Route|Mapping|Path|Controller)\(\s*(?:[a-z]+ ?[=:] ?)?[{\[]?ROUTE'
        django: '^\s*(?:urlpatterns[^\n]*?)?(?:re_)?path\(\s*r?ROUTE\s*,'
        dsl: '^\s*(?:get|match|forward)[ (]+ROUTE\)?\s*(?:,|=>|do|\{)'
        comparison: '(?:(?:url|[Pp]ath|pathname)\(?\)? *(?:===?|\.startsWith\()|case) *ROUTE'
        object: '(?:url|path): *ROUTE,[^}]*handler|ROUTE: *(?:async|\([a-z]*\) *=>|new Response)|withRouting\([^)]*health: *ROUTE'
      # A word without its slash is a route only to the frameworks that write it so.
      callers: >-
        (?x) ^[A-Za-z_$.]*(?i:axios|requests?|https?x?|client|session|ky|got|agent|cache|map|dict|config|environ)\s*(?:\.|->|::)(?:get|Get|head)\(
        | ^[^\n"'`]*(?:\.|->)(?:get|Get|use|all|at)\(\s*["'`][a-z_-]+["'`] | ^(?:case|url|[Pp]ath)[^/]*$
      files: ["**/{app,pages,routes,server}/{,api/}health*{,/**}"]
      packages: [spring-boot-starter-actuator, quarkus-smallrye-health, micronaut-management]
  declared_health_routes: {computed: true, private: true}
  health_routes:
    description: A file or package that declares a route which reports the service's health
    value: facts.declared_health_routes
  update_bots: {computed: true, private: true}

rules:
  - id: delivery/file
    description: The named file exists, is not empty and holds no placeholder
    gate_only: true
    proves:
      - '^(?:the |an? )?(?:file )?(?<path>(?:[a-z0-9_.-]+/)*(?:[a-z0-9_-]*(?:\.[a-z0-9_-]+)*\.(?:md|rst|txt|ya?ml|json|toml|example|sh|sql|html|py|rs|go|tsx?|exs?|rb|php|java)|dockerfile|makefile)|(?:[a-z0-9_.-]+/)+[a-z0-9_.-]+\.[a-z]+)(?: file)? (?:exists|is present|is created|created)$'
    params: {path: README.md}
    each_item: "[{'path': params.path | resolve, 'line': 1}]"
    assert: read(value.path) is matching('[^ \t\r\n]') and 'TODO(overseer)' not in read(value.path)
    message: "{{ value.path }} {{ 'is empty or still a placeholder' if exists(value.path) else 'does not exist' }}"
    fix: true
    examples:
      - {params: {path: docs/api.md}, files: {docs/api.md: "# API"}, expect: pass}
      - {params: {path: docs/api.md}, files: {docs/api.md: "TODO(overseer): write"}, expect: fail}

  - id: delivery/code
    description: The project has source code, apart from tests, examples and stubs
    gate_only: true
    proves: ['^the project has (?:source )?code$']
    assert: facts.has_own_code
    message: there is no source code yet
    help: write the first of it; if it is in a language that overseer does not know, add its files to `path_sets.source`
    examples:
      - {files: {app.py: "print(1)"}, expect: pass}
      - {files: {app.py: "# to come", tests/test_app.py: "assert True", mix.exs: "[app: :a]"}, expect: fail}

  - id: delivery/no-placeholders
    description: No file still holds a marker that a generator left
    gate_only: true
    proves: ['^no (?:todo\(overseer\) markers|(?:generated )?placeholders)(?: remain| are left| left)?$']
    files: "**"
    exclude: [.overseer, "**/{PHASES,BUILD_PLAN,PHASE-*}.md", "**/{node_modules,vendor}"]
    # In backticks it is only spoken of.
    forbids: 'TODO\(overseer\)(?:[^`]|$)'
    message: this is still a placeholder
    examples:
      - {files: {a.py: "print(1)", a.md: "Look for `TODO(overseer)`."}, expect: pass}
      - {files: {a.py: "# TODO(overseer)"}, expect: fail}
      - {files: {a.py: "# TODO(overseer): write this file"}, expect: fail}

  - id: delivery/health-route
    description: The code declares a route that reports the service's health
    gate_only: true
    proves: ['^(?:an? |the )?(?:health|health.?check) (?:endpoint|route) (?:is defined|is declared)$']
    assert: facts.health_routes
    message: no code serves a route such as /health
    help: add one, or list the file that has yours in `facts.health_routes`
    examples:
      - {files: {app.py: "@app.get('/healthz')\ndef health(): ..."}, expect: pass}
      - {files: {app.py: "# '/health' is to come\nstate = 'ready'", tests/a.py: "get('/health')"}, expect: fail}

  - id: delivery/changelog
    description: A changelog describes at least one release or the unreleased changes
    gate_only: true
    proves: ['^(?:the )?changelog(?:\.md)? (?:has|lists) (?:an entry|a release|at least one entry)$']
    assert: facts.written_changelogs
    message: no changelog has an entry under a version or "Unreleased"
    examples:
      - {files: {CHANGELOG.md: "# Changes\n\n## [0.1.0]\n\n- First release"}, expect: pass}
      - {files: {CHANGELOG.md: "# Changes\n\n## Unreleased\n"}, expect: fail}
      - {files: {CHANGELOG.md: "## Unreleased\n\n### Added\n\n<!-- list them -->\n- TBD\n\n[Unreleased]: https://a.test"}, expect: fail}

  - id: delivery/dependency-updates
    description: Dependabot or Renovate is configured
    gate_only: true
    proves: ['^(?:automated )?dependency updates are (?:automated|configured)$', '^(?<bot>dependabot|renovate) (?:is )?configured$']
    params: {bot: ""}
    assert: (facts.update_bots | selectattr('name', 'eq', params.bot | lower) if params.bot else facts.update_bots | selectattr('covers_code')) | list
    message: >-
      {{ params.bot ~ ' is not configured' if params.bot else 'Dependabot does not look after ' ~ facts.main.ecosystem
        if facts.update_bots else 'neither Dependabot nor Renovate is configured' }}
    fix: {path: .github/dependabot.yml, template: stack/dependabot.yml}
    examples:
      - {files: {renovate.json: "{}"}, expect: pass}
      - {expect: fail}
      - {files: {renovate.json: '{"enabled": false}'}, expect: fail}
      - {params: {bot: Dependabot}, files: {renovate.json: "{}"}, expect: fail}
