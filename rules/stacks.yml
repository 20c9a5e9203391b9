# What is detected in a repository. `src/stack` computes it from these tables, `stack_table` and `service_table`.
facts:
  part_folders:
    description: Globs of the folders that may hold a part. One that is named exactly counts even if it is a side path.
    data: ["**"]
  side_paths:
    description: What is not the project's own code, besides the path sets `vendored`, `fixtures`, `templates` and `tests`
    data:
      - "**/{.*,doc,docs,demo,demos,sample,bench,benchmark,benchmarks,fuzz,*[{][{]*}/**"
      - "**/{target,_build,deps,dist,build,buildSrc,build-logic,build-support,bower_components}/**"
      - "**/{hack,internal}/tools/**"
      # The shells that Flutter and React Native put around an app.
      - "**/{android,ios}/**"
      - "**/{test_*.py,conftest.py,setup.py,mix.exs,*.{test,spec}.*,*.config.{js,cjs,mjs,ts}}"
  stack_overrides:
    description: Fields that replace what was detected, by stack, or by `FOLDER/STACK`
    data: {}
  stack_manifests: {computed: true, private: true}
  parts_and_members: {computed: true, private: true}
  stacks:
    description: The names of the stacks in use, the shallowest first
    computed: true
  parts:
    description: Each stack in use with its folder, framework, package manager and commands
    computed: true
  workspace_members:
    description: The members of the parts' workspaces, each with the fields of a part
    computed: true
  main:
    description: The part that serves requests, else the first
    computed: true
  has_own_code:
    description: Whether some source file, outside the side paths, holds more than comments and no marker
    computed: true
  description:
    description: What the main manifest says the project is
    computed: true
  stack_summary:
    description: The stacks in words
    each_item: facts.parts
    collect: >-
      value.title ~ (' with ' ~ value.framework if value.framework else '') ~ ', from '
      ~ (value.manifest or 'the summary (' ~ value.hints | join(', ') ~ ')')

  kind_hints:
    description: Words of a summary that say what is being built, where there is no code yet
    data:
      library: [library, sdk, crate, gem, package]
      application: [cli, command-line, tui, desktop]
      service: [api, backend, dashboard, microservice, saas, server, service, site, web, webapp, website]
  detected_kind: {computed: true, private: true}
  kind:
    description: What the project is, `service`, `application`, `library`, or `unknown`
    value: facts.detected_kind

  listen_patterns:
    description: How code says where it listens
    data:
      port: >-
        (?x) (?: (?-u:\b)PORT["'\])]*\ *(?:\|\||\?\?|,|or)\ *["']?
               | "PORT"\)\s*(?:\.[a-z_]+\([^()"]*\)\s*)*\.unwrap_or(?:_else)?\((?:\|_?\|\ *)?"?
               | \.listen\(\s*(?:\{[^}]*?port:\ *)?
               | (?:Run|Start|Listen|ListenAndServe|bind)\(\(?"[0-9a-z.\[\]]*(?::|",\ *)
               | Addr:\ *"[0-9.]*:
               | \(\[[0-9,\ ]+\],\ *
               | ^(?:const|let|var)\ (?:port|PORT)(?::\ [a-z0-9]+)?\ =\ "?:?
             ) ([0-9]{2,5}) (?-u:\b)
      variable: '(?:[Ee]nv|var|ENV|environ|get|fetch)[.(\[ ]+["'']?PORT(?-u:\b)|\{[^}]*PORT[^}]*\} = process\.env|(?:r|router|engine)\.Run\(\)'
      loopback: '(?:[Ll]isten[A-Za-z]*|Run|Start|bind|Addr:|SocketAddr::from)[( ][^\n]*(?:["''](?:127\.0\.0\.1|localhost)|127, 0, 0, 1)'
      everywhere: '0\.0\.0\.0|0, 0, 0, 0|["''](?:::|\[::\])[:"'']|UNSPECIFIED'
  main_listener:
    description: The main part's `port`, whether that `is_guess`, and whether it `is_loopback`
    computed: true
  port:
    description: The port that the main part listens on
    value: facts.main_listener.port
  port_probes:
    description: How a Compose health check asks whether a port is open, by the image that it runs in
    data:
      busybox: {images: "alpine|busybox", test: [CMD, nc, -z, 127.0.0.1, "{port}"]}
      no_shell: {images: "distroless|chiseled|[$]"}
      bash:
        images: '^(?:docker\.io/)?(?:library/)?(?:debian|ubuntu|node|python|ruby|php|golang|rust|elixir|erlang|eclipse-temurin|maven|gradle|oven/bun|nginx|httpd)(?:[:@]|$)'
        test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/{port}"]
  main_health_check:
    description: Whether the main part's health check `is_in_dockerfile`, and else the `test` that its image can run
    computed: true

  dependencies:
    description: The names of the packages that the project needs at run time; with no code, the summary's words
    computed: true
  services_used:
    description: The rows of `service_table` that the project uses, each with its `name` and the `clue` for it
    computed: true
  backing_services:
    description: What Compose should run beside the application, one of each role that is not hosted elsewhere
    computed: true
  compose_backing:
    description: The backing services with their blanks filled for a generated Compose file
    computed: true

  slug:
    description: The project's name as it appears in service and host names
    computed: true
  environment:
    description: The environment that files are generated for
    computed: true
  service_prefix:
    description: What the names of Compose services start with
    computed: true
  service_name:
    description: The name of the application's Compose service
    computed: true
  domains:
    description: The domains that host names may lie under
    computed: true
  deployments:
    description: Each environment with the project's `path` and `host` there
    computed: true
  host:
    description: The application's host name in the chosen environment, if it has one
    computed: true
