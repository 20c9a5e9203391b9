description: Dockerfiles and Compose files that build the same way twice, and expose no more than they must

rules:
  - id: docker/starts-with-from
    description: A Dockerfile parses, and only ARG comes before its first FROM
    files: &dockerfiles "**/{Dockerfile,Containerfile,*.Dockerfile,*.dockerfile,Dockerfile.{dev,prod,production,test,ci}}"
    exclude: &foreign
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
    # A `# syntax=` line can choose another language, and a template or a stub is not yet a Dockerfile.
    where: >-
      file.text is matching("^\s*[A-Za-z]") and file.text is not matching("\{\{|\{%|<%|^#include ")
      and ("docker/dockerfile" in file.text or file.text is not matching("^# ?syntax ?="))
    each: $.instructions[?@.stage == null && @.name != 'ARG']
    exists: false
    message: "{{ value.name }} comes before any FROM"
    help: start with `FROM image:tag`
    examples:
      - {files: {Dockerfile: "ARG V=3\nFROM alpine:$V\nRUN ls"}, expect: pass}
      - {files: {Dockerfile: "RUN ls\nFROM alpine:3"}, expect: fail, findings: ["Dockerfile:1"]}

  - id: docker/base-image-tag
    description: Base images name a version
    severity: warning
    files: *dockerfiles
    exclude: &not_shipped
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "{{ path_sets.tests }}"
    lenient: true
    each: &bases $.stages[?@.from_stage == false && @.image != 'scratch']
    # A bare name that is not an official image is often a build context, or an image built alongside.
    # Chainguard's free images have no tag but `latest`.
    assert: >-
      value.digest or value.image is matching("\$|^cgr\.dev/") or value.tag and value.tag != "latest"
      or not value.tag and value.image is matching("[_-]|^(base|builder)$|distroless")
    message: "{{ value.image }} names no version, so the build can change from one day to the next"
    help: add the tag of the release that you tested
    examples:
      - {files: {Dockerfile: "FROM rust:1.80 AS build\nFROM build\nFROM scratch"}, expect: pass}
      - {files: {Dockerfile: "FROM node\nFROM nginx:latest"}, expect: fail, findings: ["Dockerfile:1", "Dockerfile:2"]}

  - id: docker/base-image-digest
    description: Base images are pinned by digest
    severity: "off"
    files: *dockerfiles
    exclude: *not_shipped
    each: *bases
    assert: value.digest
    message: "{{ value.image }} is not pinned by digest"
    help: append `@sha256:...`, which `docker buildx imagetools inspect` shows
    examples:
      - {files: {Dockerfile: "FROM alpine:3@sha256:0a1b"}, expect: pass}
      - {files: {Dockerfile: "FROM alpine:3"}, expect: fail}

  - id: docker/non-root
    description: The final image runs as a user other than root
    severity: "off"
    exhaustive: true
    params: {unprivileged_bases: nonroot|unprivileged|rootless}
    files:
      - "(?i)**/{{Dockerfile,Containerfile}{,.*,-*,_*},*.{dockerfile,containerfile}}"
      - "!**/*.{dockerignore,md,j2,tmpl,template,py,rs,go,js,ts,json,yml,yaml,rb}"
    exclude: ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}", "{{ path_sets.templates }}", "{{ path_sets.tests }}", "**/.devcontainer"]
    read_as: dockerfile
    each: $.stages[-1]
    assert: >-
      (document | final_image).user is not matching("^(root|0+)(:|$)|^\$") if (document | final_image).user
      else (document | final_image).base is matching(params.unprivileged_bases)
    message: the image {{ "may run" if "$" in (document | final_image).user | string else "runs" }} as root
    help: create a user in the last stage, and switch to it with USER
    proves: ['^(the |all )?(docker )?images? runs? as (an? )?non-?root( user)?$']
    examples:
      - {files: {Dockerfile: "FROM alpine:3 AS base\nUSER app\nFROM base"}, expect: pass}
      - {files: {Dockerfile: "FROM alpine:3\nUSER app\nFROM debian:12"}, expect: fail}
      - {files: {Dockerfile: "FROM alpine:3\nUSER app\nUSER 0:0"}, expect: fail}

  - id: docker/secret-variables
    description: ENV does not put a secret into the image
    severity: warning
    files: *dockerfiles
    exclude: *not_shipped
    lenient: true
    params:
      assignment: '(?:^|\s)[A-Z0-9_]*(?:PASSWORD|SECRET|SECRET_KEY|TOKEN|API_KEY|ACCESS_KEY)[= ]["'']?([^"''\s]+)'
      placeholders: '(?i)change|example|dummy|fake|your|xxx|placeholder|build|^[/<]|^(true|false|none|null|[0-9]|admin|root|postgres|password|secret)$'
    each: $.instructions[?@.name == 'ENV']
    assert: >-
      not value.value | regex_findall(params.assignment) | reject("matching", params.placeholders) | list
      or key not in (document | final_image).instructions
    message: whoever pulls the image can read this secret
    help: pass it when the container starts, or to one step with `RUN --mount=type=secret`
    examples:
      - {files: {Dockerfile: "FROM a:1\nENV PORT=80 API_TOKEN=\"\" PASSWORD_FILE=/run/p"}, expect: pass}
      - {files: {Dockerfile: "FROM a:1\nARG T\nENV NPM_TOKEN=$T"}, expect: fail, findings: ["Dockerfile:3"]}

  - id: docker/apt-update
    description: "`apt-get update` shares its RUN with the installation"
    severity: warning
    files: *dockerfiles
    exclude: *not_shipped
    lenient: true
    each: $.instructions[?@.name == 'RUN']
    assert: value.value is not matching("\A\s*apt(-get)?( -[a-z]+)* update( -[a-z]+)*\s*\z")
    message: this layer is cached, so later installations use an old package list
    help: write `RUN apt-get update && apt-get install -y ...`
    examples:
      - {files: {Dockerfile: "FROM debian:12\nRUN apt-get update && apt-get install -y git"}, expect: pass}
      - {files: {Dockerfile: "FROM debian:12\nRUN apt-get update\nRUN apt-get install -y git"}, expect: fail}

  - id: docker/one-command
    description: A stage has at most one CMD and one ENTRYPOINT
    severity: warning
    files: *dockerfiles
    exclude: *foreign
    lenient: true
    each: $.stages[*]
    assert: not value.instructions | map(attribute="name") | select("in", ["CMD", "ENTRYPOINT"]) | duplicates
    message: the stage repeats CMD or ENTRYPOINT, and only the last has any effect
    help: keep one; use RUN for steps of the build
    examples:
      - {files: {Dockerfile: "FROM a:1\nCMD a\nFROM b:1\nCMD b"}, expect: pass}
      - {files: {Dockerfile: "FROM a:1\nCMD migrate\nCMD serve"}, expect: fail}

  - id: docker/exec-form
    description: A CMD or ENTRYPOINT written as a list is valid JSON
    files: *dockerfiles
    exclude: *foreign
    lenient: true
    each: $.instructions[?@.name == 'CMD' || @.name == 'ENTRYPOINT']
    assert: value.form != "shell" or value.value is not matching("\A\[ *'.*' *\]\z")
    message: with single quotes this is not a list, so a shell runs it and fails
    help: use double quotes
    examples:
      - {files: {Dockerfile: "FROM a:1\nCMD [\"node\", \"app.js\"]"}, expect: pass}
      - {files: {Dockerfile: "FROM a:1\nCMD ['node', 'app.js']"}, expect: fail}

  - id: docker/ignore-file
    description: A Dockerfile that copies the whole context into its final image has a .dockerignore
    severity: warning
    files: "{,*/}{Dockerfile,Containerfile}"
    exclude: *not_shipped
    lenient: true
    each: $.instructions[?(@.name == 'COPY' || @.name == 'ADD') && !@.flags.from && (@.words[0] == '.' || @.words[0] == './')]
    where: key in (document | final_image).instructions and ".env" not in (value.flags.exclude or "")
    assert: exists(file.dir ~ "/.dockerignore") or exists(path ~ ".dockerignore") or exists("{.dockerignore,.containerignore}")
    message: with no .dockerignore this copies .git and any .env into the image
    help: add a .dockerignore that lists .git, .env and build output
    examples:
      - {files: {Dockerfile: &copies "FROM a:1\nCOPY . /app", .dockerignore: .git}, expect: pass}
      - {files: {Dockerfile: "FROM a:1\nCOPY --exclude=.git --exclude=**/.env . ."}, expect: skipped}
      - {files: {Dockerfile: "FROM a:1 AS build\nCOPY . /src\nFROM b:1\nCOPY --from=build /src/app /app"}, expect: skipped}
      - {files: {Dockerfile: *copies}, expect: fail}

  - id: docker/compose-structure
    description: A Compose file parses, and its services are a map
    files: &compose "**/{docker-,}compose{,.override,.dev,.prod,.production,.test}.{yml,yaml}"
    exclude: *foreign
    where: >-
      file.text is not matching("^\s*(\{\{|\{%|<%)|: \{\{")
    each: $.services
    assert: value is mapping or value is none
    message: "`services` must map names to services"
    help: "write each as `name:`, without a dash"
    examples:
      - {files: {compose.yml: "services: {web: {image: 'a:1'}}"}, expect: pass}
      - {files: {compose.yml: "services:\n  - web: {image: 'a:1'}"}, expect: fail}
      - {files: {compose.yml: "services: ["}, expect: fail}

  - id: docker/compose-image-tag
    description: Compose pulls images by version
    severity: warning
    files: *compose
    exclude: *not_shipped
    lenient: true
    each: &pulled $.services[?!@.build && @.pull_policy != 'never'].image
    assert: >-
      value is matching("[$@]|:[^/]+$") and value is not matching("^[^$]*:latest$")
      or ".devcontainer/" in path or value in facts.compose_built_images
    message: "{{ value }} names no version, so two machines can run different ones"
    help: add the tag of the release that you tested
    examples:
      - {files: {compose.yml: "services: {db: {image: 'postgres:17'}, app: {image: app, build: .}}"}, expect: pass}
      - {files: {compose.yml: "services: {db: {image: 'registry:5000/postgres'}}"}, expect: fail}
      - {files: {compose.yml: "services: {db: {image: 'postgres:latest'}}"}, expect: fail}
      - {files: {compose.yml: "services: {app: {image: app, build: .}, worker: {image: app}}"}, expect: pass}

  - id: docker/compose-image-digest
    description: Compose pulls images by digest
    severity: "off"
    files: *compose
    exclude: *not_shipped
    each: *pulled
    assert: value is matching("@sha256:")
    message: "{{ value }} is not pinned by digest"
    help: append `@sha256:...`, which `docker buildx imagetools inspect` shows
    examples:
      - {files: {compose.yml: "services: {db: {image: 'postgres:17@sha256:0a1b'}}"}, expect: pass}
      - {files: {compose.yml: "services: {db: {image: 'postgres:17'}}"}, expect: fail}

  - id: docker/compose-dependencies
    description: Services depend only on services that are defined
    severity: warning
    files: &main "{docker-,}compose.{yml,yaml}"
    # With a second file, or an include, the definition may lie elsewhere.
    when: &alone glob("*compose*.{yml,yaml}") | length == 1
    lenient: true
    each: $.services.*.depends_on.*
    where: not document.include
    assert: (value if value is string else key) in document.services or value.required is false
    message: there is no service named {{ value if value is string else key }}
    help: correct the name, or define the service
    examples:
      - {files: {compose.yml: "services: {db: {}, a: {depends_on: [db]}, b: {depends_on: {db: {}}}}"}, expect: pass}
      - {files: {compose.yml: "services: {a: {depends_on: {db: {condition: service_healthy}}}}"}, expect: fail, says: db}

  - id: docker/compose-volumes
    description: The named volumes that services mount are declared
    severity: warning
    files: *main
    when: *alone
    lenient: true
    each: $.services.*.volumes[*]
    where: not document.include and value is matching("^[A-Za-z0-9][A-Za-z0-9_.-]+:")
    assert: value | split(":") | first in (document.volumes or {})
    message: the volume {{ value | split(":") | first }} is not declared
    help: list it under the top-level `volumes`, or start the path with ./ to mount a folder
    examples:
      - {files: {compose.yml: "{services: {db: {volumes: ['data:/d', './a:/a']}}, volumes: {data: }}"}, expect: pass}
      - {files: {compose.yml: "services: {db: {volumes: ['data:/d']}}"}, expect: fail}

  - id: docker/compose-port-clash
    description: No two services publish the same port
    severity: warning
    files: *compose
    exclude: *foreign
    each_item: facts.compose_ports[path]
    assert: not value.clash
    message: port {{ value.published }} is already published at {{ value.clash }}
    help: publish one of them on another port of the host
    examples:
      - {files: {compose.yml: "services: {a: {ports: ['53:53', '53:53/udp']}, b: {ports: ['54:53']}}"}, expect: pass}
      - {files: {compose.yml: "services: {a: {ports: ['80:80']}, b: {ports: ['80:3000']}}"}, expect: fail}
      - {files: {compose.yml: "services: {a: {ports: ['127.0.0.1:80:80']}, b: {ports: ['127.0.0.2:80:80']}}"}, expect: pass}
      - {files: {compose.yml: "services: {a: {ports: ['0.0.0.0:80:80/tcp']}, b: {ports: [{published: 80, target: 1}]}}"}, expect: fail}

  - id: docker/compose-exposed-stores
    description: Databases and caches are published only on the loopback address
    severity: note
    params: {ports: ["1433", "3306", "5432", "6379", "9200", "11211", "27017"]}
    files: *main
    each_item: facts.compose_ports[path]
    assert: not value.public or value.target not in params.ports | map('string')
    message: "{{ value.published }}:{{ value.target }} opens a data store to the whole network, and Docker's rules bypass most firewalls"
    help: put `127.0.0.1:` before it, or remove it if only other services connect
    examples:
      - {files: {compose.yml: "services: {db: {ports: ['127.0.0.1:5432:5432', 80]}}"}, expect: pass}
      - {files: {compose.yml: "services: {db: {ports: ['5432:5432']}}"}, expect: fail}

  - id: docker/compose-privileged
    description: No service is privileged
    severity: warning
    files: *compose
    exclude: *not_shipped
    lenient: true
    each: $.services.*.privileged
    where: value is true
    exists: false
    message: a privileged container has root's power over its host
    help: grant only what it needs, with `cap_add` or `devices`
    examples:
      - {files: {compose.yml: "services: {a: {privileged: false}}"}, expect: pass}
      - {files: {compose.yml: "services: {a: {privileged: true}}"}, expect: fail}

  - id: docker/compose-version
    description: Compose files have no `version` key
    severity: note
    files: *main
    lenient: true
    each: $.version
    exists: false
    message: Compose ignores `version`, and warns about it
    help: delete the line
    fix: {remove: true}
    examples:
      - {files: {compose.yml: "services: {}\n"}, expect: pass}
      - {files: {compose.yml: "version: '3'\nservices: {}\n"}, expect: fail, fixed: {compose.yml: "services: {}\n"}}
