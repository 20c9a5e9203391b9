description: The Compose project follows the organisation's `conventions`
facts:
  compose_file:
    description: The Compose file that `docker compose` would choose
    value: "['compose.yaml', 'compose.yml', 'docker-compose.yml', 'docker-compose.yaml'] | intersect(glob('*')) | first"
  compose_roots:
    when: facts.compose_file
    value: "[facts.compose_file] + glob('{docker-,}compose.override.{yml,yaml}')"
  compose_included:
    each_item: facts.compose_roots or []
    collect: &references >-
      (load(value) | query('$.include.*') + load(value) | query('$.include.*.path') | flatten
       + load(value) | query('$.services.*.extends.file'))
      | select('string') | map('resolve', value | dirname) | list
    flatten: true
  compose_nested: {each_item: facts.compose_included | unique, collect: *references, flatten: true}
  compose_files:
    description: That file, its override, and the files they include or extend, two levels deep
    each_item: ((facts.compose_roots or []) + facts.compose_included + facts.compose_nested) | unique
    where: load(value) is mapping
  compose_entries:
    when: facts.compose_files
    files: "**/*.{yml,yaml}"
    where: path in facts.compose_files
    each: $.services.*
    collect: "value | merge({'name': key, 'path': path, 'line': line_number})"
  compose_services:
    description: Each service of each of those files, with `labels` and `environment` as `KEY=value` lists
    each_item: facts.compose_entries
    collect: >-
      value | merge({
        'labels': value.labels | items | map('join', '=') | list if value.labels is mapping else value.labels or [],
        'environment': value.environment | items | map('select') | map('join', '=') | list
          if value.environment is mapping else value.environment or [],
        'networks': value.networks | keys or value.networks or []})
  compose_networks:
    each_item: facts.compose_files
    collect: load(value).networks | merge({}) | items | list
    flatten: true
  shared_network_keys:
    description: The keys under which the Compose files declare `conventions.containers_network`
    each_item: facts.compose_networks
    where: >-
      (value[1].name or value[1].external.name or value[0]) | regex_replace('^[$][{][A-Za-z0-9_]+:?-(.*)[}]$', '$1')
      == conventions.containers_network and (value[1].name or value[1].external)
    collect: value[0]
  compose_builds:
    each_item: facts.compose_services | selectattr('build')
    where: >-
      not value.build.dockerfile_inline
      and [value.build.context or value.build, value.build.dockerfile] | select('string') | join is not matching('[$]|://|@|^[.][.]|^/')
    collect: >-
      {'name': value.name, 'path': value.path, 'line': value.line, 'dockerfile': (value.build.dockerfile or 'Dockerfile')
        | resolve((value.build if value.build is string else value.build.context or '.') | resolve(value.path | dirname))}
  routed_services:
    each_item: facts.compose_services
    where: "'traefik.enable=true' in value.labels | map('lower')"
    collect: value.name
  compose_routes:
    each_item: facts.compose_services
    collect: >-
      value.labels | select('matching', '^traefik[.].*[.]rule=') | join(' ') | regex_findall('Host(?:SNI)?[(][^)]*[)]') | join
      | regex_replace('[$][{][A-Za-z0-9_]+:?-([^{}]*)[}]', '$1') | regex_findall('`([^`]*)`') | product([value])
    flatten: true
  # A name that ends in a variable with no default cannot be judged.
  compose_hosts:
    each_item: facts.compose_routes
    where: value[0] is not matching('[$][A-Za-z0-9_]+$|[}*]$')
    collect: "{'host': value[0] | lower, 'name': value[1].name, 'path': value[1].path, 'line': value[1].line}"

rules:
  - id: compose/parses
    description: The Compose file is a YAML map
    gate_only: true
    files: "{docker-,}compose{,.override}.{yml,yaml}"
    assert: document is mapping or 'override' in path
    message: the file holds no Compose project
    examples:
      - {files: {compose.yml: "services: {}"}, expect: pass}
      - {files: {compose.yml: "services: ["}, expect: fail}

  - id: compose/has-services
    description: There is a Compose file, with a service
    gate_only: true
    needs: [compose/parses]
    each_item: "[{'path': facts.compose_file or 'docker-compose.yml', 'line': 1}]"
    assert: facts.compose_services
    message: "{{ 'no service is defined' if facts.compose_file else 'there is no Compose file' }}"
    help: define the application and what it needs under `services`
    fix: true
    examples:
      - {files: {compose.yml: "services: {web: {image: nginx}}"}, expect: pass}
      - {files: {compose.yml: "services: {}"}, expect: fail, says: no service}
      - {expect: fail, says: no Compose file}

  - id: compose/finished
    description: The Compose file holds no placeholder
    gate_only: true
    files: "{docker-,}compose.{yml,yaml}"
    forbids: TODO\(overseer\)
    message: this part of the Compose file is still a placeholder
    help: do what the comment says, then delete it
    examples:
      - {files: {compose.yml: "services: {}"}, expect: pass}
      - {files: {compose.yml: "# TODO(overseer): define it"}, expect: fail}

  - id: compose/runnable
    description: Each service has an image or a build, and depends only on services that exist
    gate_only: true
    each_item: facts.compose_services
    assert: >-
      facts.compose_services | selectattr('name', 'eq', value.name) | map('keys') | flatten
        | intersect(['image', 'build', 'extends', 'provider'])
      and not (value.depends_on | keys or value.depends_on or [])
        | difference(facts.compose_services | map(attribute='name'))
    message: >-
      {% set absent = (value.depends_on | keys or value.depends_on or []) | difference(facts.compose_services | map(attribute='name')) %}
      {{- value.name }} {{ 'depends on ' ~ absent | join(', ') ~ ', which is not defined' if absent else 'has neither `image` nor `build`' }}
    examples:
      - {files: {compose.yml: "services: {web: {}}", compose.override.yml: "services: {web: {image: a}}"}, expect: pass}
      - {files: {compose.yml: "services:\n  web:\n"}, expect: fail, findings: ["compose.yml:2"]}
      - {files: {compose.yml: "services: {web: {image: a, depends_on: [db]}}"}, expect: fail, says: depends on db}

  - id: compose/dockerfiles
    description: What Compose builds has a finished Dockerfile
    gate_only: true
    each_item: facts.compose_builds
    assert: read(value.dockerfile) is matching('(?i-u)^ *FROM ') and 'TODO(overseer)' not in read(value.dockerfile)
    message: >-
      {{ value.name }} is built from {{ value.dockerfile }}, which
      {{ 'is still a placeholder' if exists(value.dockerfile) else 'does not exist' }}
    fix: {path: "{{ value.dockerfile }}", template: stack/Dockerfile}
    examples:
      - {files: {compose.yml: "services: {web: {build: app}}", app/Dockerfile: FROM scratch}, expect: pass}
      - {files: {compose.yml: "services: {web: {build: {dockerfile: Web.Dockerfile}}}"}, expect: fail, says: Web.Dockerfile}

  - id: compose/backing-services
    description: Compose runs each database, cache and queue that the code uses
    gate_only: true
    each_item: facts.backing_services
    assert: >-
      facts.compose_services | map(attribute='image') | select('matching',
        facts.services_used | selectattr('role', 'eq', value.role) | map(attribute='images') | select | join('|') or value.name) | list
      or facts.compose_services | selectattr('name', 'endingwith', value.name) | list
    message: the project uses {{ value.title }} (`{{ value.clue }}`), but no service runs it
    help: add a service for it, or list `{{ value.name }}` in `conventions.external_services` if it is hosted elsewhere
    examples:
      - {files: {package.json: &pg '{"dependencies": {"pg": "8"}}', compose.yml: "services: {db: {image: 'postgres:17'}}"}, expect: pass}
      - {files: {package.json: *pg, compose.yml: "services: {web: {image: a}}"}, expect: fail, says: PostgreSQL}
      - {config: {conventions: {external_services: [postgres]}}, files: {package.json: *pg}, expect: skipped}

  - id: compose/services-defined
    description: Compose defines the application and the services it needs
    gate_only: true
    proves:
      - '^(?:all |the )?(?:core |required )?services (?:are )?defined in (?:the )?(?:docker.)?compose(?:\.ya?ml| file)?$'
      - '^(?:the )?(?:docker.)?compose(?:\.ya?ml| file) defines (?:all |the )?(?:core |required )?services$'
    needs: [compose/has-services]
    all: [compose/finished, compose/runnable, compose/dockerfiles, compose/backing-services]
    examples:
      - {files: {docker-compose.yml: "services: {web: {image: nginx}}"}, expect: pass}
      - {files: {docker-compose.yml: "services: {web: {build: .}}"}, expect: fail, says: Dockerfile}

  - id: compose/readable
    description: The Compose file parses, so that the conventions can be checked
    use: compose/parses
    when: conventions.service_prefix or conventions.containers_network or conventions.default_time_zone or facts.domains
    examples:
      - {config: &prefix {conventions: {service_prefix: acme}}, files: {compose.yml: "services: {}"}, expect: pass}
      - {config: *prefix, files: {compose.yml: "services: ["}, expect: fail}

  - id: compose/service-prefix
    description: Service and container names start with `conventions.service_prefix`
    when: conventions.service_prefix
    needs: [compose/readable]
    each_item: facts.compose_services
    assert: >-
      value.name is startingwith(facts.service_prefix)
      and (value.container_name or facts.service_prefix) is matching('^([$]|' ~ facts.service_prefix | regex_escape ~ ')')
    message: >-
      {% set name = value.container_name if value.name is startingwith(facts.service_prefix) else value.name -%}
      rename {{ name }} to {{ facts.service_prefix }}{{ name }}
    examples:
      - {config: *prefix, files: {compose.yml: "services: {acme-web: {}}"}, expect: pass}
      - {config: *prefix, files: {compose.yml: "services: {web: {}}"}, expect: fail, says: acme-web}
      - {config: *prefix, files: {compose.yml: "services: {acme-web: {container_name: www}}"}, expect: fail, says: acme-www}

  - id: compose/router-prefix
    description: Traefik routers and services are named with `conventions.service_prefix`
    when: conventions.service_prefix
    needs: [compose/readable]
    each_item: facts.compose_services
    assert: >-
      not value.labels | map('regex_find', '^traefik[.][a-z]+[.](?:routers|services)[.]([^.$][^.]*)') | select
        | reject('startingwith', facts.service_prefix) | list
    message: the Traefik routers and services of {{ value.name }} must be named {{ facts.service_prefix }}*
    examples:
      - {config: *prefix, files: {compose.yml: "services: {a: {labels: [traefik.http.routers.acme-a.tls=true]}}"}, expect: pass}
      - {config: *prefix, files: {compose.yml: "services: {a: {labels: {traefik.http.routers.a.tls: true}}}"}, expect: fail}

  - id: compose/hosts
    description: Routed host names lie under `conventions.domains` or an environment's domain
    when: facts.domains
    needs: [compose/readable]
    each_item: facts.compose_hosts
    assert: value.host is matching('(^|[.])(localhost|' ~ facts.domains | map('regex_escape') | join('|') ~ ')$')
    message: "{{ value.name }} is routed at {{ value.host }}, which is not under {{ facts.domains | join(' or ') }}"
    examples:
      - config: &domains {conventions: {domains: {main: acme.test}}}
        files: {compose.yml: "services: {a: {labels: ['traefik.http.routers.a.rule=Host(`${HOST:-a.acme.test}`)']}}"}
        expect: pass
      - config: *domains
        files: {compose.yml: "services: {a: {labels: ['traefik.http.routers.a.rule=Host(`a.acme.test`) || Host(`notacme.test`)']}}"}
        expect: fail
        says: notacme.test

  - id: compose/network
    description: The project joins `conventions.containers_network`, as does each service that Traefik routes
    when: conventions.containers_network
    needs: [compose/readable]
    each_item: facts.compose_services | selectattr('labels') | selectattr('name', 'in', facts.routed_services) | list
      or facts.compose_services[:1]
    assert: >-
      (facts.compose_services | selectattr('name', 'eq', value.name) if value.name in facts.routed_services else facts.compose_services)
        | map(attribute='networks') | flatten | chain(['default'] if not value.networks else []) | intersect(facts.shared_network_keys)
      and not value.labels | map('regex_find', '^traefik[.]docker[.]network=([^$]+)$') | select
        | reject('eq', conventions.containers_network) | list
    message: >-
      {{ value.name ~ ' is not routed over' if value.name in facts.routed_services else 'no service joins' }}
      the shared network {{ conventions.containers_network }}
    help: >-
      declare `{{ conventions.containers_network }}: {external: true}` under the top-level `networks`, and list it
      in the service's `networks`
    examples:
      - config: &network {conventions: {containers_network: proxy}}
        files: {compose.yml: "services: {db: {}, a: {networks: [proxy]}}\nnetworks: {proxy: {external: true}}"}
        expect: pass
      - {config: *network, files: {compose.yml: "services: {a: {}}"}, expect: fail, says: no service joins}
      - config: *network
        files: {compose.yml: "services: {a: {networks: [proxy]}, b: {labels: [traefik.enable=true]}}\nnetworks: {proxy: {external: true}}"}
        expect: fail
        says: b is not routed

  - id: compose/time-zone
    description: A service that sets `TZ` uses `conventions.default_time_zone`
    when: conventions.default_time_zone
    needs: [compose/readable]
    each_item: facts.compose_services
    assert: >-
      not value.environment | map('regex_find', '^TZ=(?:[$][{]TZ:?-)?([^$}]+)') | select
        | reject('eq', conventions.default_time_zone) | list
    message: the time zone of {{ value.name }} is not {{ conventions.default_time_zone }}
    examples:
      - {config: &zone {conventions: {default_time_zone: Europe/Oslo}}, files: {compose.yml: "services: {a: {environment: [TZ=Europe/Oslo]}}"}, expect: pass}
      - {config: *zone, files: {compose.yml: "services: {a: {environment: {TZ: UTC}}}"}, expect: fail}

  - id: compose/conventions
    description: Service names, labels and networks follow `conventions`
    gate_only: true
    when: conventions.service_prefix or conventions.containers_network or facts.domains
    proves:
      - '^(?:compose )?service names(?:(?:,| and|, and| &) (?:labels|networks?))* (?:follow|match) (?:[^ ,;]+ ){0,4}conventions?$'
    needs: [compose/has-services]
    all: [compose/finished, compose/service-prefix, compose/router-prefix, compose/hosts, compose/network, compose/time-zone]
    examples:
      - {config: *prefix, files: {compose.yml: "services: {acme-web: {image: a}}"}, expect: pass}
      - {config: *prefix, files: {compose.yml: "services: {web: {image: a}}"}, expect: fail}
      - {config: *prefix, expect: blocked}

  - id: compose/health-checks
    description: Each long-running service has a health check, in Compose or in its Dockerfile
    gate_only: true
    proves: ['^(?:all|every|each) (?:compose )?(?:service|container)s? (?:has|have) (?:a )?health.?checks?$']
    needs: [compose/has-services]
    each_item: facts.compose_services | unique(attribute='name') | rejectattr('restart', 'eq', 'no')
    assert: >-
      facts.compose_services | selectattr('name', 'eq', value.name) | list | query('$[*].healthcheck.test')
      or read((facts.compose_builds | selectattr('name', 'eq', value.name) | first).dockerfile or '') is matching('^HEALTHCHECK +[^N]')
    message: "{{ value.name }} has no health check"
    examples:
      - {files: {compose.yml: "services: {a: {healthcheck: {test: [CMD, ping]}}, job: {restart: 'no'}}"}, expect: pass}
      - {files: {compose.yml: "services: {a: {image: a}}"}, expect: fail}
