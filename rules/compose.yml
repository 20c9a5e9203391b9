description: The Compose project follows the organisation's `conventions`
facts:
  compose_file:
    description: The Compose file that `docker compose` would choose
    value: "['compose.yaml', 'compose.yml', 'docker-compose.yml', 'docker-compose.yaml'] | intersect(glob('*')) | first"
  compose_files:
    description: That file, its override, and the files that they include or extend
    computed: true
  compose_services:
    description: Each service, merged and interpolated, with `labels` (those of `deploy` too) and `environment` as `KEY=value` lists
    computed: true
  compose_sources:
    description: Each of those files, and each `problem` (`syntax`, `unresolved` or `invalid`) that loading it met, with its `text`
    private: true
    computed: true
  compose_faults:
    description: Each service, with the `text` of each fault for which Compose would refuse it
    computed: true
  compose_builds:
    description: Each `dockerfile` of the repository that a service is built from, with any `fault`
    private: true
    computed: true
  compose_containers:
    description: Each service, with `is_job`, `has_health_check`, and why it is `idle` if it would do no work
    private: true
    computed: true
  compose_names: {description: The name of each service and container as `text`, computed: true, private: true}
  compose_routers: {description: The name of each Traefik router and service as `text`, computed: true, private: true}
  compose_hosts: {description: Each host name that Traefik routes as `text`, computed: true, private: true}
  compose_time_zones: {description: Each service's `TZ` as `text`, computed: true, private: true}
  compose_networks:
    description: The `key` and `name` of each network that other projects can join
    private: true
    computed: true
  compose_memberships:
    description: Each service that Traefik routes, or else the project, with the shared `networks` that it joins
    private: true
    computed: true
  compose_ports:
    description: For each Compose file of the repository, the ports of its project, with the place of any `clash`
    computed: true
  shared_network_keys:
    description: The keys under which the Compose files declare `conventions.containers_network`
    value: facts.compose_networks | selectattr('name', 'eq', conventions.containers_network) | map(attribute='key')
  routed_services:
    description: The names of the services that Traefik routes
    value: facts.compose_memberships | selectattr('routed') | map(attribute='name')
  compose_images:
    description: The images that services name
    private: true
    value: facts.compose_services | map(attribute='image') | select | unique
  compose_built_images:
    description: The images that any Compose file of the repository builds, and so need not pull
    files: "**/*compose*.{yml,yaml}"
    lenient: true
    each: $.services[?@.build].image
    unique: true
  # Any database will do for a database, since a driver does not always say which one it is for.
  backing_images:
    description: Each backing service, with a `pattern` for the images that can run it
    private: true
    each_item: facts.backing_services
    collect: >-
      value | merge({'pattern':
        facts.services_used | selectattr('role', 'eq', value.role) | map(attribute='images') | select | join('|') or value.name})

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
  compose_idle:
    description: Patterns for the commands and images with which a container does no work
    data:
      commands:
        ends: '(?:true|false|:|exit|return)(?: .*)?'
        waits: 'sleep(?: .*)?|tail -[fF] ?/dev/null|cat|yes|wait|pause'
        prints: '(?:echo|printf)(?: [^>]*)?'
        prompts: '(?:ba|a|da|z)?sh|node|python[0-9.]*|irb|iex'
        empty_scripts: '(?:python[0-9.]* -c|node -e|ruby -e)(?: pass| 0| (?:print|console[.]log|puts|exit|process[.]exit)\b.*)?'
      images:
        systems: '(?:scratch|alpine|busybox|debian|ubuntu|fedora|hello-world)(?:[:@].*)?'
        languages: '(?:node|python|ruby|golang|rust|elixir|openjdk|eclipse-temurin)(?:[:@].*)?'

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
    each_item: facts.compose_sources
    assert: value.problem != 'syntax'
    message: "{{ value.text }}"
    examples:
      - {files: {compose.yml: "services: {}"}, expect: pass}
      - {files: {compose.yml: "services: ["}, expect: fail}

  - id: compose/loads
    description: Each `include` and `extends` can be followed, and each variable is well formed
    gate_only: true
    needs: [compose/parses]
    each_item: facts.compose_sources
    assert: value.problem not in ['unresolved', 'invalid']
    message: "{{ value.text }}"
    help: "{{ 'name a file of this repository, and a service in it' if value.problem == 'unresolved' else 'Compose would refuse the file' }}"
    examples:
      - {files: {compose.yml: "include: [db.yml]", db.yml: "services: {db: {image: a}}"}, expect: pass}
      - {files: {compose.yml: "name: a\ninclude: [db.yml]"}, expect: fail, findings: ["compose.yml:2"], says: db.yml does not exist}
      - {files: {compose.yml: "services: {a: {extends: b}, b: {extends: a}}"}, expect: fail, says: a -> b -> a}
      - {files: {compose.yml: "services: {a: {image: '${TAG'}}"}, expect: fail, says: starts no variable}

  - id: compose/has-services
    description: There is a Compose file, with a service
    gate_only: true
    needs: [compose/parses]
    each_item: "[{'path': facts.compose_file or 'docker-compose.yml', 'line': 1}]"
    assert: facts.compose_services | length > 0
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
    needs: [compose/parses]
    each_item: facts.compose_faults
    assert: not value.text
    message: "{{ value.name }} {{ value.text }}"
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
    needs: [compose/parses]
    each_item: facts.compose_builds
    assert: not value.fault
    message: "{{ value.name }} is built from {{ value.dockerfile }}, which {{ value.fault }}"
    fix: {path: "{{ value.dockerfile }}", template: stack/Dockerfile}
    examples:
      - {files: {compose.yml: "services: {web: {build: app}}", app/Dockerfile: FROM scratch}, expect: pass}
      - {files: {compose.yml: "services: {web: {build: {dockerfile: Web.Dockerfile}}}"}, expect: fail, says: Web.Dockerfile}

  - id: compose/does-work
    description: Each service has something to run
    gate_only: true
    needs: [compose/parses]
    each_item: facts.compose_containers
    assert: not value.idle
    message: "{{ value.name }} has nothing to run: {{ value.idle }}"
    help: start the application in the Dockerfile's CMD or the service's `command`; put a mere tool under `profiles`
    examples:
      - {files: {compose.yml: &built "services: {web: {build: .}}", Dockerfile: "FROM node:24\nCMD [\"node\", \".\"]"}, expect: pass}
      - {files: {compose.yml: *built, Dockerfile: "FROM nginx:1\nCOPY site /srv"}, expect: pass}
      - {files: {compose.yml: *built, Dockerfile: "FROM node:24\nCMD [\"false\"]"}, expect: fail, says: does no work}
      - {files: {compose.yml: "services: {web: {image: 'alpine:3'}}"}, expect: fail, says: has no command}

  - id: compose/backing-services
    description: Compose runs each database, cache and queue that the code uses
    gate_only: true
    needs: [compose/parses]
    each_item: facts.backing_images
    assert: >-
      facts.compose_images | select('matching', value.pattern) | first
      or facts.compose_services | selectattr('name', 'endingwith', value.name) | first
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
    all: [compose/finished, compose/loads, compose/runnable, compose/dockerfiles, compose/does-work, compose/backing-services]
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
    each_item: facts.compose_names
    assert: not value.text or value.text is startingwith(facts.service_prefix)
    message: rename {{ value.text }} to {{ facts.service_prefix }}{{ value.text }}
    examples:
      - {config: *prefix, files: {compose.yml: "services: {acme-web: {}}"}, expect: pass}
      - {config: *prefix, files: {compose.yml: "services: {web: {}}"}, expect: fail, says: acme-web}
      - {config: *prefix, files: {compose.yml: "services: {acme-web: {container_name: www}}"}, expect: fail, says: acme-www}

  - id: compose/router-prefix
    description: Traefik routers and services are named with `conventions.service_prefix`
    when: conventions.service_prefix
    needs: [compose/readable]
    each_item: facts.compose_routers
    assert: not value.text or value.text is startingwith(facts.service_prefix)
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
    where: value.text
    assert: value.text is matching('(^|[.])(localhost|' ~ facts.domains | map('regex_escape') | join('|') ~ ')$')
    message: "{{ value.name }} is routed at {{ value.text }}, which is not under {{ facts.domains | join(' or ') }}"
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
    each_item: facts.compose_memberships
    assert: conventions.containers_network in value.networks and value.route_network in [none, conventions.containers_network]
    message: >-
      {{ value.name ~ ' is not routed over' if value.routed else 'no service joins' }}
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
    each_item: facts.compose_time_zones
    assert: value.text in [none, conventions.default_time_zone]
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
    all: [compose/finished, compose/loads, compose/service-prefix, compose/router-prefix, compose/hosts, compose/network, compose/time-zone]
    examples:
      - {config: *prefix, files: {compose.yml: "services: {acme-web: {image: a}}"}, expect: pass}
      - {config: *prefix, files: {compose.yml: "services: {web: {image: a}}"}, expect: fail}
      - {config: *prefix, expect: blocked}

  - id: compose/health-checks
    description: Each long-running service has a health check, in Compose or in its Dockerfile
    gate_only: true
    proves: ['^(?:all|every|each) (?:compose )?(?:service|container)s? (?:has|have) (?:a )?health.?checks?$']
    needs: [compose/has-services, compose/loads]
    each_item: facts.compose_containers
    where: not value.is_job
    assert: value.has_health_check
    message: "{{ value.name }} has no health check"
    examples:
      - {files: {compose.yml: "services: {a: {healthcheck: {test: [CMD, ping]}}, job: {restart: 'no'}}"}, expect: pass}
      - {files: {compose.yml: "services: {a: {image: a}}"}, expect: fail}
      - {files: {compose.yml: "services: {a: {healthcheck: {test: [NONE]}}}"}, expect: fail}
      - {files: {compose.yml: *built, Dockerfile: "FROM a:1\nHEALTHCHECK CMD ping"}, expect: pass}
      - {files: {compose.yml: *built, Dockerfile: "FROM a:1\nHEALTHCHECK CMD ping\nFROM b:1"}, expect: fail}
