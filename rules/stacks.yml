# The inspector: applies `stack_table` and `service_table` to the repository.
facts:
  part_folders:
    description: Folders that may hold a part of the project with a manifest of its own
    data: [api, app, backend, client, frontend, server, service, ui, web]
  summary_words:
    description: The words of the project's summary, in lower case
    value: >-
      project.summary | regex_replace('(^|[^A-Za-z])Go($|[^A-Za-z])', ' golang ') | lower
      | regex_findall('[a-z0-9]+(?:[.-][a-z0-9]+)*')
  stack_folders:
    value: "[''] + dirs('*') | intersect(facts.part_folders) | product(['/']) | map('join') | list"
  stack_candidates:
    each_item: facts.stack_folders | product(facts.stack_table | items)
    where: value[1][1] and [value[0]] | product(value[1][1].manifests) | map('join') | intersect(facts.stack_files)
    collect: >-
      {'stack': value[1][0], 'prefix': value[0], 'dir': value[0][:-1] or '.', 'id': value[0] ~ value[1][0],
       'manifest': [value[0]] | product(value[1][1].manifests) | map('join') | intersect(facts.stack_files) | first}
  stack_files:
    value: glob(facts.stack_folders | product(['*']) | map('join') | list)
  stack_hinted:
    when: not facts.stack_candidates
    each_item: facts.stack_table
    where: value and facts.summary_words | intersect(value.hints or [])
    collect: >-
      {'stack': key, 'prefix': '', 'dir': '.', 'id': key, 'manifest': none,
       'hints': facts.summary_words | intersect(value.hints) | unique | list}
  # A folder below a manifest of the same stack belongs to that one's workspace.
  stack_roots:
    each_item: facts.stack_candidates + facts.stack_hinted
    where: not value.prefix or value.stack not in facts.stack_candidates | map(attribute='id')
  stacks:
    description: The names of the stacks in use, the main one first
    value: facts.stack_roots | map(attribute='stack') | unique

  stack_readers:
    each_item: facts.stack_roots
    collect: facts.stack_table[value.stack].reads | values | select | map('merge', value) | list
    flatten: true
  # The shortest path comes first, so `cmd/app` wins over `cmd/gen-docs`.
  stack_sources:
    each_item: facts.stack_readers
    collect: >-
      (glob(value.prefix ~ value.files) | map('length') | zip(glob(value.prefix ~ value.files)) | sort)[:200]
      | map(attribute='1') | product([value])
    flatten: true
  stack_nodes:
    each_item: facts.stack_sources
    collect: >-
      value[1] | merge({'path': value[0], 'nodes':
        load(value[0]) | query(value[1].query) if value[1].query else read(value[0]) | regex_findall(value[1].pattern)})
  # A map stands for its keys, and a requirement such as `flask>=3` for its name.
  stack_readings:
    each_item: facts.stack_nodes
    where: value.nodes
    collect: >-
      value | merge({'found':
        [('./' ~ value.path | relative_to(value.dir)) | dirname] if value.take == 'dir'
        else [value.path | relative_to(value.dir) | regex_replace('^(src|backend|server)/|(/__init__)?[.]py$', '') | replace('/', '.')]
          if value.take == 'module'
        else (value.nodes | map('keys') | flatten + value.nodes | select('string') | list)
          | map('regex_find', '\A[A-Za-z0-9@_./:*-]+') | select | list})
  stack_clues:
    description: What the manifests say, as `{id, clue, path}`
    each_item: facts.stack_readings
    where: not value.set
    collect: "{'id': value.id, 'path': value.path, 'clues': [value['as'] or ''] | product(value.found) | map('join') | map('lower') | list}"
  stack_settings:
    each_item: facts.stack_readings | reverse
    where: value.set and value.found and (value.many or value.found[0] is matching('\A[A-Za-z0-9_.][A-Za-z0-9_./-]*\z'))
    collect: "{'id': value.id, 'changes': {value.set: value.found if value.many else value.found[0]}}"
  stack_variants:
    each_item: facts.stack_roots
    collect: >-
      facts.stack_table[value.stack].variants | default({}) | items | product([value | merge({'clues':
        facts.stack_clues | selectattr('id', 'eq', value.id) | map(attribute='clues') | flatten
        if value.manifest else facts.summary_words})])
    flatten: true
  stack_matches:
    each_item: facts.stack_variants
    where: >-
      value[0][0] | split | intersect(value[1].clues) or './' in value[0][0] and value[1].manifest
      and glob(value[0][0] | split | select('startingwith', './') | map('replace', './', value[1].prefix) | list)
    collect: "{'id': value[1].id, 'changes': value[0][1] or {}}"
  stack_rows:
    each_item: facts.stack_roots
    collect: >-
      {'name': facts.slug, 'title': value.stack, 'kind': 'application'}
      | chain(facts.stack_table[value.stack].defaults or {},
          *((facts.stack_matches + facts.stack_settings) | selectattr('id', 'eq', value.id) | map(attribute='changes')))
      | merge(value) | merge(facts.stack_overrides[value.stack]) | merge(facts.stack_overrides[value.id])
  stack_overrides:
    description: Fields that replace what was detected, by stack, or by `FOLDER/STACK`
    data: {}
  # A blank may be filled with a field that has blanks of its own. A command left with one is unknown.
  stack_filled:
    each_item: facts.stack_rows
    collect: value | fill(value) | fill(value) | fill(value)
  parts:
    description: Each stack in use with its folder, framework, package manager and commands
    each_item: facts.stack_filled
    collect: >-
      value | merge({'start': none if value.start is matching('[{][a-z]+[}]') or value.kind == 'library' else value.start,
                     'serve': none if value.serve is matching('[{][a-z]+[}]') else value.serve})
  main:
    description: The part that serves requests, else the first
    value: >-
      facts.parts | selectattr('port') | rejectattr('kind', 'eq', 'library') | first or facts.parts | first or {}
  slug:
    description: The project's name as it appears in service and host names
    value: project.name | lower | regex_findall('[a-z0-9]+') | join('-') | regex_find('^.{0,40}[a-z0-9]|^.') or 'app'

  kind_hints:
    description: Words of a summary that say what is being built, where there is no code yet
    data:
      library: [library, sdk, crate, gem, package]
      application: [cli, command-line, tui, desktop]
      service: [api, backend, dashboard, microservice, saas, server, service, site, web, webapp, website]
  kind:
    description: What the project is, `service`, `application`, `library`, or `unknown`
    value: >-
      ('service' if facts.main.port and facts.main.kind != 'library' or facts.main.kind == 'service'
        or facts.main.kind == 'application' and facts.exposed_port or facts.composes_a_server else facts.main.kind)
      if facts.main.manifest
      else 'library' if facts.summary_words | intersect(facts.kind_hints.library) and not facts.main.port
      else 'application' if facts.summary_words | intersect(facts.kind_hints.application) and not facts.main.port
      else 'service' if facts.main.port or facts.compose_file or facts.summary_words | intersect(facts.kind_hints.service)
      else 'unknown'
  composes_a_server:
    when: facts.compose_file
    value: >-
      read(facts.compose_file) is matching('^ +build:') and read(facts.compose_file) is matching('^ +(ports|expose|labels):')
      and 'TODO(overseer)' not in read(facts.compose_file)
  exposed_port:
    value: read((facts.main.prefix or '') ~ 'Dockerfile') | regex_find('^EXPOSE +([0-9]+)')
  source_ports:
    files: "{,*/,src/*/,cmd/*/,*/src/}{main,index,server,app}.{rs,go,js,mjs,ts,py}"
    exclude: ["{examples,test,tests,docs}"]
    each_match: >-
      (?:PORT["'\])]* *(?:\|\||\?\?|,) *["']?|\.listen\(|(?:Run|Start|Listen|ListenAndServe|bind)\(\(?"[0-9.]*(?::|", *))([0-9]{4,5})
  port:
    description: The port that the main part listens on
    value: >-
      (facts.stack_overrides[facts.main.stack].port or facts.exposed_port or facts.source_ports | first
       or facts.main.port or 8080) | int
  stack_summary:
    description: The stacks in words
    each_item: facts.parts
    collect: >-
      value.title ~ (' with ' ~ value.framework if value.framework else '') ~ ', from '
      ~ (value.manifest or 'the summary (' ~ value.hints | join(', ') ~ ')')

  dependencies:
    description: The names of the packages that the project needs at run time; with no code, the summary's words
    value: facts.stack_clues | map(attribute='clues') | flatten if facts.main.manifest else facts.summary_words
  services_used:
    description: The rows of `service_table` that the project uses, each with its `name` and the `clue` for it
    each_item: facts.service_table
    where: value and facts.dependencies | intersect(value.packages if facts.main.manifest else value.hints or [key])
    collect: >-
      {'title': key} | merge(value) | merge({'name': key,
        'clue': facts.dependencies | intersect(value.packages if facts.main.manifest else value.hints or [key]) | first})
  backing_services:
    description: What Compose should run beside the application, one of each role that is not hosted elsewhere
    when: facts.kind != 'library'
    each_item: facts.services_used | selectattr('image') | unique(attribute='role')
    where: >-
      value.name not in (conventions.external_services or [])
      and value.role not in facts.services_used | map(attribute='replaces')

  environment:
    description: The environment that files are generated for
    value: >-
      environments | selectattr('id', 'eq', project.environment or project_defaults.environment) | first
      or project_defaults.environment and fail('`project_defaults.environment` is not the id of one of the `environments`')
      or environments | first or {}
  service_prefix:
    value: conventions.service_prefix | string | trim('-') ~ '-' if conventions.service_prefix else ''
  service_name:
    description: The name of the application's Compose service
    value: facts.slug if facts.slug is startingwith(facts.service_prefix) else facts.service_prefix ~ facts.slug
  domains:
    description: The domains that host names may lie under
    value: >-
      (conventions.domains | values + environments | map(attribute='default_domain_suffix') | list)
      | select('string') | map('trim', '.') | map('lower') | unique
  # A domain whose first label is the project's name is the project's own.
  own_domain:
    value: facts.domains | select('startingwith', facts.slug ~ '.') | first
  deployments:
    description: Each environment with the project's `path` and `host` there
    each_item: environments
    collect: >-
      {'id': value.id, 'description': value.description or none,
       'path': value.base_path | regex_replace('/$', '') ~ '/' ~ facts.slug if value.base_path else none,
       'host': (facts.own_domain if value.id == environments[0].id and facts.own_domain
         else facts.slug ~ '.' ~ value.default_domain_suffix | trim('.')) if value.default_domain_suffix else none}
  host:
    description: The application's host name in the chosen environment, if it has one
    value: >-
      (facts.deployments | selectattr('id', 'eq', facts.environment.id) | first).host if environments
      else facts.own_domain or (facts.slug ~ '.' ~ facts.domains[0] if facts.domains else none)
  compose_backing:
    description: The backing services with their blanks filled for a generated Compose file
    each_item: facts.backing_services
    collect: >-
      value | merge({'host': '{host}'}) | fill({'host': facts.service_name ~ '-' ~ value.name,
        'password': '${' ~ value.password ~ '}', 'database': facts.slug | replace('-', '_')})
  description:
    description: What the main manifest says the project is
    value: >-
      load(facts.main.manifest).description if facts.main.manifest is matching('[.]json$') else read(facts.main.manifest or '')
      | regex_find('^[ \t]{0,4}(?:description ?[=:] *["\']|<description>)([^"<\n]+?)(?:["\'],?|</description>)$')
