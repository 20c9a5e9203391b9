# Criteria that people often write in plans, and that a machine can judge.
facts:
  health_routes:
    description: The files that declare a route which reports the service's health
    files: "**/*.{rs,go,py,js,mjs,ts,tsx,ex,php,rb,java,kt}"
    exclude:
      - "**/{test,tests,spec,__tests__,e2e,testdata,fixtures,examples,docs,node_modules,vendor,dist,.*}"
      - "**/{*_test.go,*.{test,spec}.*,test_*.py}"
    each_match: '(?:["''/](?:health[a-z_-]*|livez|readyz)|/(?:up|ready|ping)|get ["'']up)/?["'']'
    where: >-
      line is not matching('^[ \t]*(#[^\[]|//)')
      and ('/' in match or line is matching('get|Get|path|Route|route|Controller|Mapping'))
    collect: path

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

  - id: delivery/no-placeholders
    description: No file still holds a marker that a generator left
    gate_only: true
    proves: ['^no (?:todo\(overseer\) markers|(?:generated )?placeholders)(?: remain| are left| left)?$']
    files: "**"
    exclude: [.overseer, "**/{PHASES,BUILD_PLAN,PHASE-*}.md", "**/{node_modules,vendor}"]
    forbids: "TODO\\(overseer\\): "
    message: this is still a placeholder
    examples:
      - {files: {a.py: "print(1)"}, expect: pass}
      - {files: {a.py: "# TODO(overseer): write this file"}, expect: fail}

  - id: delivery/health-route
    description: The code declares a route that reports the service's health
    gate_only: true
    proves: ['^(?:an? |the )?(?:health|health.?check) (?:endpoint|route) (?:exists|is defined|is declared)$']
    assert: >-
      facts.health_routes or 'spring-boot-starter-actuator' in facts.dependencies
      or glob('{,src/}{app,pages,routes}/{,api/}health*{,/**}')
    message: no route such as /health was found
    help: add one, or list the file that has yours in `facts.health_routes`
    examples:
      - {files: {app.py: "@app.get('/healthz')"}, expect: pass}
      - {files: {app.py: "# '/health' is to come\nstate = 'ready'", tests/a.py: "get('/health')"}, expect: fail}

  - id: delivery/changelog
    description: A changelog describes at least one release or the unreleased changes
    gate_only: true
    proves: ['^(?:the )?changelog(?:\.md)? (?:has|lists) (?:an entry|a release|at least one entry)$']
    files: "(?i){changelog,changes,history,news}{,.md,.rst,.txt}"
    where: >-
      file.text is matching('^[#\[ ]*(?:[Vv]ersion |v)?(?:[0-9]+[.][0-9]+|Unreleased).*\n(?:[-=~ ]*\n)*.*[A-Za-z]')
      and 'TODO(overseer)' not in file.text
    exists: true
    message: no changelog has an entry under a version or "Unreleased"
    examples:
      - {files: {CHANGELOG.md: "# Changes\n\n## [0.1.0]\n\n- First release"}, expect: pass}
      - {files: {CHANGELOG.md: "# Changes\n\n## Unreleased\n"}, expect: fail}

  - id: delivery/dependency-updates
    description: Dependabot or Renovate is configured
    gate_only: true
    proves: ['^(?:automated )?dependency updates are (?:automated|configured)$', '^(?:dependabot|renovate) (?:is )?configured$']
    files: [".github/dependabot.{yml,yaml}", "{,.github/,.gitlab/}renovate.json{,5}", ".renovaterc{,.json}"]
    where: "'TODO(overseer)' not in file.text and file.text is matching('package-ecosystem|[{]')"
    exists: true
    message: neither Dependabot nor Renovate is configured
    fix: {path: .github/dependabot.yml, template: stack/dependabot.yml}
    examples:
      - {files: {renovate.json: "{}"}, expect: pass}
      - {expect: fail}
