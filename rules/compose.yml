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
    description: Each service of each of those files, with `labels` (those of `deploy` too) and `environment` as `KEY=value` lists
    each_item: facts.compose_entries
    collect: >-
      value | merge({
        'labels': (value.labels | items | map('join', '=') | list if value.labels is mapping else value.labels or [])
          + (value.deploy.labels | items | map('join', '=') | list if value.deploy.labels is mapping else value.deploy.labels or []),
        'environment': value.environment | items | map('reject', 'none') | map('join', '=') | list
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
  unrouted_services:
    each_item: facts.compose_services
    where: "'traefik.enable=false' in value.labels | map('lower') or value.network_mode"
    collect: value.name
  # Traefik exposes a container by default, so a router needs no `traefik.enable`.
  routed_services:
    each_item: facts.compose_services
    where: >-
      'traefik.enable=true' in value.labels | map('lower')
      or value.labels | select('matching', '^traefik[.][a-z]+[.]routers[.]') | list and value.name not in facts.unrouted_services
    collect: value.name
  compose_routes:
    each_item: facts.compose_services
    collect: >-
      value.labels | select('matching', '^traefik[.].*[.]rule=') | join(' ') | regex_findall('Host(?:SNI)?[(][^)]*[)]') | join
      | regex_replace('[$][{][A-Za-z0-9_]+:?-([^{}]*)[}]', '$1') | regex_findall('[`"]([^`"]*)[`"]') | product([value])
    flatten: true
  # A name that ends in a variable with no default cannot be judged.
  compose_hosts:
    each_item: facts.compose_routes
    where: value[0] is not matching('[$][A-Za-z0-9_]+$|[}*]$')
    collect: "{'host': value[0] | lower, 'name': value[1].name, 'path': value[1].path, 'line': value[1].line}"

  compose_service_keys:
    description: The keys that a Compose service may have, besides those that start with `x-`
    data:
      specification: >-
        annotations attach blkio_config build cap_add cap_drop cgroup cgroup_parent command configs container_name cpu_count
        cpu_percent cpu_period cpu_quota cpu_rt_period cpu_rt_runtime cpu_shares cpus cpuset credential_spec depends_on deploy
        develop device_cgroup_rules devices dns dns_opt dns_search domainname entrypoint env_file environment expose extends
        external_links extra_hosts gpus group_add healthcheck hostname image init ipc isolation label_file labels links logging
        mac_address mem_limit mem_reservation mem_swappiness memswap_limit models network_mode networks oom_kill_disable
        oom_score_adj pid pids_limit platform ports post_start pre_start pre_stop privileged profiles provider pull_policy
        pull_refresh_after read_only restart runtime scale secrets security_opt shm_size stdin_open stop_grace_period stop_signal
        storage_opt sysctls tmpfs tty ulimits use_api_socket user userns_mode uts volumes volumes_from working_dir
  compose_known_keys:
    value: facts.compose_service_keys | values | select | join(' ') | split
  compose_includes:
    each_item: facts.compose_roots or []
    collect: &includes >-
      (load(value) | query('$.include.*') + load(value) | query('$.include.*.path') | flatten)
      | select('string') | map('resolve', value | dirname) | list
    flatten: true
  compose_nested_includes: {each_item: facts.compose_includes | unique, collect: *includes, flatten: true}
  # A file that is only extended lends single services, and declares nothing. An override comes after what it overrides.
  compose_project_files:
    value: (facts.compose_nested_includes + facts.compose_includes + (facts.compose_roots or [])) | unique(case_sensitive=true)
  # What a remote or deeper file declares is unknown.
  compose_unseen_files:
    each_item: facts.compose_project_files
    where: value not in facts.compose_files and value not in facts.compose_roots or load(value).include and value in facts.compose_nested_includes
  # The tree of a file does not say which values these tags replace.
  compose_tagged_files:
    each_item: facts.compose_files
    where: read(value) is matching('!(reset|override)')
  compose_definitions:
    each_item: facts.compose_project_files | product(facts.compose_entries)
    where: value[0] == value[1].path
    collect: >-
      {'name': value[1].name, 'path': value[0], 'line': value[1].line, 'source': value[0],
       'layers': [load(value[0]).services[value[1].name] | merge({})]}
  compose_extended:
    each_item: facts.compose_definitions
    collect: &extend >-
      value if not value.layers[0].extends else value | merge({
        'source': (value.layers[0].extends.file or value.source | basename) | resolve(value.source | dirname),
        'layers': [load((value.layers[0].extends.file or value.source | basename) | resolve(value.source | dirname))
          .services[value.layers[0].extends.service or value.layers[0].extends]] | select('mapping') | list + value.layers})
  compose_extended_twice: {each_item: facts.compose_extended, collect: *extend}
  compose_layered:
    each_item: facts.compose_extended_twice | groupby('name', case_sensitive=true)
    collect: >-
      value.list[0] | merge({'layers': value.list | map(attribute='layers') | flatten,
        'is_partial': value.list | selectattr('layers.0.extends') | list | bool,
        'merged': {} | chain({}, *(value.list | map(attribute='layers') | flatten)) | merge({})})
  # Compose looks no further than the keys of a service whose profile is off.
  compose_active:
    each_item: facts.compose_layered
    where: not (value.merged.profiles or value.is_partial or facts.compose_unseen_files)
    collect: "{'name': value.name, 'layers': [value.merged] if facts.compose_tagged_files else value.layers}"
  compose_sections:
    each_item: facts.compose_project_files
    collect: load(value) | merge({})
  compose_mentions:
    each_item: facts.compose_active | product(['depends_on', 'networks', 'secrets', 'configs'])
    collect: >-
      [{'name': value[0].name, 'section': 'services' if value[1] == 'depends_on' else value[1]}] | product(
        value[0].layers | map(attribute=value[1]) | map('keys') | flatten
        + value[0].layers | query('$[*].' ~ value[1] ~ '[*]') | select('string') | list
        + value[0].layers | query('$[*].' ~ value[1] ~ '[*].source'))
    flatten: true
  compose_mount_entries:
    each_item: facts.compose_active
    collect: "[value.name] | product(value.layers | query('$[*].volumes[*]'))"
    flatten: true
  # A source is a volume's name unless it starts as a path does, or is a drive letter.
  compose_mounts:
    each_item: facts.compose_mount_entries
    collect: >-
      {'name': value[0],
       'place': value[0] ~ ' ' ~ (value[1].target or value[1] | string | regex_find('^(?:[^/]|.*?:)?(/[^:]*)(?::[^/]*)?$') or value[1]),
       'volume': value[1] | regex_find('^([A-Za-z0-9_][^:]+):') if value[1] is string else value[1].type == 'volume' and value[1].source}
  # Of two mounts at one place, the later stands.
  compose_volume_mentions:
    each_item: facts.compose_mounts | reverse | unique(attribute='place', case_sensitive=true) | selectattr('volume')
    collect: "[{'name': value.name, 'section': 'volumes'}, value.volume]"
  compose_declared:
    each_item: "['services', 'networks', 'volumes', 'secrets', 'configs']"
    collect: >-
      {value: facts.compose_sections | map(attribute=value) | map('keys') | flatten | map('string') | list
        + (['default'] if value == 'networks' else [])}
  compose_undeclared:
    each_item: facts.compose_mentions + facts.compose_volume_mentions
    where: >-
      '$' not in value[1] | string
      and value[1] | string not in facts.compose_declared | map(attribute=value[0].section) | select | first | default([])
    collect: >-
      {'name': value[0].name, 'fault': 'depends on ' ~ value[1] ~ ', which is not defined' if value[0].section == 'services'
        else 'uses ' ~ value[1] ~ ', which the top-level `' ~ value[0].section ~ '` does not declare'}
  compose_verdicts:
    description: Each service with the `faults` for which Compose would refuse it
    each_item: facts.compose_layered
    collect: >-
      {'name': value.name, 'path': value.path, 'line': value.line, 'faults':
        ['has the unknown key `'] | product(value.merged | keys | difference(facts.compose_known_keys) | reject('matching', '^x-'))
          | map('join') | product(['`']) | map('join') | list
        + (['has an empty `image`'] if value.merged.image is none and not facts.compose_tagged_files
          else [] if value.merged.image or value.merged.build or value.merged.build is mapping or value.merged.provider
            or value.merged.profiles or value.is_partial or facts.compose_unseen_files
          else ['has neither `image` nor `build`'])
        + facts.compose_undeclared | selectattr('name', 'eq', value.name) | map(attribute='fault') | unique | list}

rules:
  - id: compose/present
    description: There is a Compose file
    gate_only: true
    files: "{docker-,}compose.{yml,yaml}"
    exists: true
    message: there is no Compose file
    examples:
      - {files: {docker-compose.yml: "services: {}"}, expect: pass}
      - {files: {compose.override.yml: "services: {}"}, expect: fail}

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
    description: Each service has an image or a build, has only known keys, and names only what is declared
    gate_only: true
    each_item: facts.compose_verdicts
    assert: not value.faults
    message: "{{ value.name }} {{ value.faults | join('; it ') }}"
    examples:
      - {files: {compose.yml: "services: {web: {}}", compose.override.yml: "services: {web: {image: a}}"}, expect: pass}
      - {files: {compose.yml: "services:\n  web:\n"}, expect: fail, findings: ["compose.yml:2"]}
      - {files: {compose.yml: "services: {web: {image: a, depends_on: [db]}}"}, expect: fail, says: depends on db}
      - {files: {compose.yml: "services: {web: {image: a, networks: [edge, back]}}\nnetworks: {edge: }"}, expect: fail, says: uses back}
      - {files: {compose.yml: "services: {web: {image: a, volumes: ['data:/x']}}"}, expect: fail, says: uses data}
      - {files: {compose.yml: "services: {web: {image: a, secrets: [{source: key}]}}"}, expect: fail, says: uses key}
      - {files: {compose.yml: "services: {web: {image: ''}}"}, expect: fail, says: neither}
      - {files: {compose.yml: "services: {web: {image: , build: .}}"}, expect: fail, says: empty `image`}
      - {files: {compose.yml: "services: {web: {image: a, enviroment: [A=1]}}"}, expect: fail, says: "`enviroment`"}
      - name: paths, variables, extensions and idle profiles
        files:
          compose.yml: |
            services:
              web: {image: a, x-note: b, networks: [default], volumes: [/a, "./b:/b", "~/c:/c", "${D:-./d}:/d"]}
              tool: {profiles: [debug], networks: [absent]}
        expect: pass
      - name: an include declares, and an override replaces
        files:
          compose.yml: "include: [parts/db.yml]\nservices: {web: {image: a, depends_on: [db], volumes: ['data:/x', 'old:/y']}}"
          compose.override.yml: "services: {web: {volumes: ['./new:/y']}}"
          parts/db.yml: "services: {db: {image: b}}\nvolumes: {data: }"
        expect: pass
      - name: only the service that is extended counts
        files:
          compose.yml: "services: {web: {image: a, extends: {file: base.yml, service: plain}}}"
          base.yml: &base "services: {plain: {init: true}, joined: {networks: [back]}}\nnetworks: {back: }"
        expect: pass
      - name: an extended file declares nothing
        files: {compose.yml: "services: {web: {image: a, extends: {file: base.yml, service: joined}}}", base.yml: *base}
        expect: fail
        says: uses back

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
      - {config: *prefix, files: {compose.yml: "services: {a: {deploy: {labels: [traefik.http.routers.acme-a.tls=true]}}}"}, expect: pass}
      - {config: *prefix, files: {compose.yml: "services: {a: {deploy: {labels: [traefik.http.routers.a.tls=true]}}}"}, expect: fail}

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
      - config: *domains
        files: {compose.yml: "services: {a: {labels: ['traefik.http.routers.a.rule=Host(\"a.acme.test\")']}}"}
        expect: pass
      - config: *domains
        files: {compose.yml: "services: {a: {deploy: {labels: {traefik.http.routers.a.rule: 'Host(\"a.other.test\")'}}}}"}
        expect: fail
        says: a.other.test

  - id: compose/network
    description: The project joins `conventions.containers_network`, as does each service that Traefik routes
    when: conventions.containers_network
    needs: [compose/readable]
    each_item: facts.compose_services | selectattr('labels') | selectattr('name', 'in', facts.routed_services) | list
      or facts.compose_services[:1]
    assert: >-
      (facts.compose_services | selectattr('name', 'eq', value.name) if value.name in facts.routed_services else facts.compose_services)
        | map(attribute='networks') | flatten | chain(['default'] if not value.networks else []) | intersect(facts.shared_network_keys)
      and not value.labels | map('regex_find', '^traefik[.](?:docker|swarm)[.]network=([^$]+)$') | select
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
      - config: *network
        files:
          compose.yml: "services: {a: {networks: [proxy]}, b: {labels: [traefik.http.routers.b.tls=true]}}\nnetworks: {proxy: {external: true}}"
        expect: fail
        says: b is not routed
      - config: *network
        files:
          compose.yml: |
            services: {a: {networks: [proxy]}, b: {labels: [traefik.enable=false, traefik.http.routers.b.tls=true]}}
            networks: {proxy: {external: true}}
        expect: pass

  - id: compose/time-zone
    description: A service that sets `TZ` uses `conventions.default_time_zone`
    when: conventions.default_time_zone
    needs: [compose/readable]
    each_item: facts.compose_services
    assert: >-
      not value.environment | map('regex_find', '^TZ=(?:[$][{][A-Za-z0-9_]+:?-)*([^$}]+)') | select
        | reject('eq', conventions.default_time_zone) | list
    message: the time zone of {{ value.name }} is not {{ conventions.default_time_zone }}
    examples:
      - {config: &zone {conventions: {default_time_zone: Europe/Oslo}}, files: {compose.yml: "services: {a: {environment: [TZ=Europe/Oslo]}}"}, expect: pass}
      - {config: *zone, files: {compose.yml: "services: {a: {environment: {TZ: UTC}}}"}, expect: fail}
      - {config: *zone, files: {compose.yml: "services: {a: {environment: ['TZ=${ZONE:-Europe/Oslo}']}}"}, expect: pass}
      - {config: *zone, files: {compose.yml: "services: {a: {environment: ['TZ=${ZONE:-UTC}']}}"}, expect: fail}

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
