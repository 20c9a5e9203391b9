# Real tasks may replace these without the owner.
placeholder_tasks:
  - List the features here, one box each, and build them
  - List the public functions and types here, one box each, and build them
  - Test each of them, failures included

# The phases that a new plan may get. A criterion is verified by the rule whose `proves` pattern matches it.
phase_templates:
  foundation:
    name: Foundation / Bootstrap
    order: 10
    description: A newcomer can build and run the project from a fresh clone.
    evidence: |
      {{ facts.stack_summary | join('\n') or 'no manifest or summary names a stack' }}
      {{ 'it is ' ~ {'service': 'a service', 'application': 'an application', 'library': 'a library'}[facts.kind] if facts.kind != 'unknown' else '' }}
      {% for service in facts.backing_services %}
      {{ service.title }}, from `{{ service.clue }}`
      {% endfor %}
    tasks:
      - each: phase.files
        when: not exists(value) and value not in [phase.file, phase.plan_file]
        text: Create {{ value }}
    default_deliverables:
      - "{{ facts.readme or 'README.md' }}"
      - .gitignore
      - {text: "{{ facts.compose_file or 'docker-compose.yml' }}", when: facts.kind == 'service'}
      - when: facts.kind == 'service' and not facts.compose_file
        text: |
          {{ facts.main.prefix or '' }}Dockerfile
          {{ facts.main.prefix or '' }}.dockerignore
      - {text: "{{ facts.env_example_path }}", when: facts.kind == 'service'}
      - text: "{{ facts.ci_providers[ci_cd.default_provider].file or '' }}"
        when: facts.stacks and not facts.ci_files and not ci_cd.workflows
    done_criteria:
      - "{{ facts.readme or 'README.md' }} has a quickstart"
      - {text: Services are defined in the Compose file, when: facts.kind == 'service'}
      - text: Service names, labels and networks follow the conventions
        when: facts.kind == 'service' and (conventions.service_prefix or conventions.containers_network or facts.domains)
      - {text: "{{ facts.env_example_path }} lists every required variable", when: facts.kind == 'service'}
      # The source files of a stack that a layer added, which has no `ecosystem`, may be unknown to overseer.
      - text: The project has code
        when: (facts.main.ecosystem or not facts.stacks and facts.kind == 'service' and not facts.compose_file) and not facts.has_own_code
      - {text: The project builds, when: facts.parts | selectattr('build') | list}

  core_features:
    name: "{{ 'Tests & Checks' if facts.is_mature and not facts.summary.names_work else 'Core Features' }}"
    order: 20
    description: What the project is for works, and tests show it.
    evidence: |
      {% for what in ['routes', 'commands', 'functions', 'features'] if facts.summary[what] %}
      the summary names {{ facts.summary[what] | length }} {{ what if facts.summary[what][1:] else what[:-1] }}
      {% endfor %}
      {{ 'its code is written already' if facts.is_mature else '' }}
      {% for part in facts.test_commands %}
      tests run with `{{ part.test }}`
      {% else %}
      no test command was found yet
      {% endfor %}
    tasks:
      - each: facts.summary.routes
        when: value.purpose or not value.status
        text: "{{ value.method ~ ' ' if value.method else '' }}{{ value.path }} {{ value.purpose or 'is served' }}"
      - each: facts.summary.commands
        text: "The `{{ value.name }}` command{{ ': ' ~ value.purpose if value.purpose else ' works' }}"
      - each: facts.summary.functions
        text: "`{{ value.name }}`{{ ': ' ~ value.purpose if value.purpose else ' works, failures included' }}"
      - each: facts.summary.features
        text: "{{ 'A test shows this: ' if facts.is_mature and value is not matching('^(Add|Implement|Support) ') else '' }}{{ value }}"
      - when: not facts.is_mature and not facts.summary.names_work
        text: |
          List the {{ 'public functions and types' if facts.kind == 'library' else 'features' }} here, one box each, and build them
          Test each of them, failures included
    done_criteria:
      - each: facts.summary.routes
        when: value.status
        text: "{{ value.method }} {{ value.path }} returns {{ value.status }}"
      - each: facts.summary.functions
        text: "`{{ value.name }}` is defined, and is no stub"
        proofs: {defines: "{{ value.name }}"}
      - {each: facts.summary.criteria, text: "{{ value }}"}
      - Tests pass
      - {text: Formatters and linters pass, when: facts.lint_commands}
      - {text: CI runs the tests, when: facts.stacks}

  integrations_auth:
    name: Integrations & Auth
    order: 30
    description: Outside services and sign-in work, and fail safely.
    when: facts.kind == 'service' or facts.kind != 'library' and facts.services_used | rejectattr('role', 'eq', 'monitoring') | list
    evidence: |
      {% for service in facts.services_used if service.role != 'monitoring' %}
      {{ service.title }}, from `{{ service.clue }}`
      {% else %}
      a service has callers to admit or refuse
      {% endfor %}
    tasks:
      - |
        {% for service in facts.services_used if service.role not in ['auth', 'monitoring'] %}
        {{ 'Test what happens when ' ~ service.title if facts.is_mature else 'Connect to ' ~ service.title ~ ', and test what happens when it' }} is down
        {% endfor %}
      - {text: "Test that sign-in admits the right users and refuses the rest", when: "'auth' in facts.services_used | map(attribute='role')"}
      - text: Decide who may call the service, and enforce it
        when: facts.kind == 'service' and 'auth' not in facts.services_used | map(attribute='role')
    done_criteria:
      - "{{ facts.env_example_path }} lists every required variable"
      - No secrets are committed
      - Tests pass

  observability_hardening:
    name: Observability & Hardening
    order: 40
    description: Faults are seen before users report them, and little is exposed.
    when: facts.kind == 'service'
    evidence: |
      it serves requests{{ ' with ' ~ facts.main.framework if facts.main.framework else '' }}
      {% for service in facts.services_used if service.role == 'monitoring' %}
      {{ service.title }}, from `{{ service.clue }}`
      {% endfor %}
    tasks:
      - Log requests and errors, with no secrets in them
      - |
        {% for service in facts.services_used if service.role == 'monitoring' %}
        Check that a failure shows up in {{ service.title }}
        {% else %}
        Choose where errors and metrics are sent
        {% endfor %}
      - |
        {% for service in facts.backing_services if service.role == 'database' %}
        Back up {{ service.title }}, and try a restore
        {% endfor %}
    done_criteria:
      - A health endpoint exists
      - Every service has a health check
      - Images run as a non-root user
      - Dependency updates are automated
      - Tests pass

  polish_deployment:
    name: "{{ 'Polish & Deployment' if facts.kind == 'service' else 'Polish & Release' }}"
    order: 50
    description: Others can {{ 'deploy and operate' if facts.kind == 'service' else 'install and use' }} it from its documents.
    evidence: |
      {% for place in facts.deployments if facts.kind == 'service' %}
      the environment {{ place.id | one_line }}{{ ' at ' ~ place.host if place.host else '' }}
      {% else %}
      {{ 'a service must be deployed' if facts.kind == 'service' else 'it is finished when it is released' }}
      {% endfor %}
    tasks:
      - |
        {% if facts.kind == 'service' %}
        Deploy{{ ' to ' ~ facts.environment.id | markdown if facts.environment else '' }}, and try a rollback
        {% else %}
        Publish {{ 'the next' if facts.is_mature else 'a' }} release, and try it on a clean machine
        {% endif %}
    default_deliverables:
      - "{{ glob('(?i){changelog,changes,history,news}{,.md,.rst,.txt}') | first or 'CHANGELOG.md' }}"
      - {text: "{{ glob('(?i){licen[cs]e,copying}*') | select('matching', '[.]|^[A-Z]+$') | first or 'LICENSE*' }}", when: facts.kind == 'library'}
    done_criteria:
      - The changelog has an entry
      - {text: The README has a Deployment section, when: facts.kind == 'service'}
      - No placeholders remain
      - Tests pass
