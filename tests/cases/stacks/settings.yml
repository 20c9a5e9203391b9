# The effect of each setting that describes an organisation.
- name: conventions and the first environment shape the Compose file
  config: &organisation
    packs: [compose, docs-style]
    conventions:
      service_prefix: quay
      default_time_zone: Europe/Oslo
      containers_network: ingress
      domains: {main: quay.test, shop: chandlery.test}
    environments:
      - {id: live, description: The rented rack, base_path: /opt/apps, default_domain_suffix: .live.quay.test}
      - {id: desk, base_path: ~/code}
    phase_templates:
      foundation:
        name: Keel
        default_deliverables: [docker-compose.yml, README.md]
        done_criteria: [Service names and labels follow Quay Marine conventions]
    coding_standards:
      language_defaults: {TypeScript: {formatter: eslint + prettier, style: terse}}
      docs_style: {headings: Setext, line_width: 50}
    ci_cd:
      workflows: [{name: Verify all, file: .github/workflows/checks.yml, required_in_phase: 1}]
  files: &service
    package.json: '{"scripts": {"start": "a", "test": "b"}, "dependencies": {"fastify": "5"}, "devDependencies": {"eslint": "9"}}'
    tsconfig.json: "{}"
  steps:
    - run: overseer plan --name Tender --summary 'Carries people from the ship to the shore, and back again at night.' && overseer run
      files:
        PHASES.md: {has: ["Phase 1: Keel"]}
        docker-compose.yml:
          has: ["quay-tender:", "TZ: Europe/Oslo", "networks: [default, ingress]", "routers.quay-tender.rule=Host(`tender.live.quay.test`)"]
        README.md:
          has: ["Tender\n======\n", "to the shore, and\nback", "Style: terse", The rented rack, /opt/apps/tender, docker network create ingress]
        .github/workflows/checks.yml: {has: ["name: Verify all", "run: node_modules/.bin/eslint .", "want prettier"]}
    - run: overseer status --phase 1 --format json
      says: [compose/conventions]
    - run: overseer check --only compose
    - run: sed -i 's/quay-tender:/tender:/; s/live.quay.test/elsewhere.test/; s/Oslo/Rome/; s/, ingress]/]/' docker-compose.yml; overseer check --only compose
      exit: 1
      says: [rename tender to quay-tender, tender.elsewhere.test, not Europe/Oslo, shared network ingress]
    - run: sed -i s/tender.elsewhere.test/www.chandlery.test/ docker-compose.yml; overseer check --only compose/hosts

- name: a project named after a domain is served from it
  config: *organisation
  files: *service
  steps:
    - run: overseer plan --name Chandlery && overseer run
      files: {docker-compose.yml: {has: ["Host(`chandlery.test`)"]}}

- name: an environment with no domain publishes a local port
  config: *organisation
  files: {<<: *service, .overseer/sentinel.yml: "project_defaults: {environment: desk}"}
  steps:
    - run: overseer plan && overseer run
      files: {docker-compose.yml: {has: ["127.0.0.1:${HOST_PORT:-3000}:3000"], lacks: [traefik]}}
    - write: {.overseer/sentinel.yml: "project_defaults: {environment: dsk}"}
      run: overseer rules eval facts.host
      exit: 2
      says: [project_defaults.environment]

- name: env-map gives each environment's path and host
  config: *organisation
  steps:
    - run: overseer env-map --format json
      json:
        environments:
          - {id: live, description: The rented rack, path: /opt/apps/project, host: project.live.quay.test}
          - {id: desk, path: ~/code/project, host: null}
        domains: [quay.test, chandlery.test, live.quay.test]
    - {run: overseer env-map --environment desk --format json, json: {environments: [{id: desk}]}}
    - {run: overseer env-map --environment lve, exit: 2, says: [did you mean `live`]}

- name: formatters and docs_style decide what lint checks
  config: *organisation
  files: {<<: *service, a.md: "# Title\n\nThis line of prose runs on past the fifty characters allowed.\n"}
  steps:
    - run: overseer lint --format json
      exit: 2
      json: {tools: [{command: node_modules/.bin/eslint ., outcome: not_run}, {command: prettier --check .}]}
      findings: ["docs-style/headings a.md:1", "docs-style/line-width a.md:3"]

- name: the default provider decides the workflow
  config: {ci_cd: {default_provider: gitlab-ci}}
  files: *service
  steps:
    - run: overseer plan && overseer run
      files: {.gitlab-ci.yml: {has: [npm run test, overseer check]}, .github/workflows/ci.yml: null}
    - {run: overseer generate-ci --format json, json: {provider: gitlab-ci, files: [{status: unchanged}]}}

- name: a bare name lies under repo_root_base
  config: {project_defaults: {repo_root_base: ~/yard}}
  files: {~/yard/hull/a.py: "os.environ['HULL_ID']"}
  steps:
    - {run: overseer env-map hull --format json, json: {variables: [{name: HULL_ID}]}}
