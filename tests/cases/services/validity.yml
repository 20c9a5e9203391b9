# Compose itself is asked about each of these too: it must refuse just those that have `at`.
- name: includes and extends go to any depth
  files:
    compose.yml: "include: [a/one.yml]\nservices: {web: {image: a, depends_on: [deep], networks: [far]}}"
    a/one.yml: "include: [b/two.yml]"
    a/b/two.yml: "include: [{path: [c/three.yml, c/more.yml]}]"
    a/b/c/three.yml: "services: {deep: {extends: {file: ../../../base/1.yml, service: s}}}"
    a/b/c/more.yml: "networks: {far: }"
    base/1.yml: "services: {s: {extends: {file: 2.yml, service: s}}}"
    base/2.yml: "services: {s: {extends: t}, t: {extends: {file: 3.yml, service: s}}}"
    base/3.yml: "services: {s: {image: b}}"
- name: a fault four files down is reported where it is written
  files:
    compose.yml: "services: {web: {extends: {file: 1.yml, service: s}}}"
    1.yml: "services: {s: {extends: {file: 2.yml, service: s}}}"
    2.yml: "services: {s: {extends: {file: 3.yml, service: s}}}"
    3.yml: "services:\n  s:\n    image: a\n    volumes:\n      - data:/data"
  at: ["3.yml:5"]
  says: [web uses data]
- name: one file included by two routes
  files:
    compose.yml: "include: [a.yml, b.yml]"
    a.yml: "include: [db.yml]"
    b.yml: "include: [db.yml]"
    db.yml: "services: {db: {image: a, ports: ['1:1']}}"
- name: files that include one another
  files: {compose.yml: "include: [a.yml]", a.yml: "services: {a: {image: a}}\ninclude: [compose.yml]"}
  at: ["a.yml:2"]
  says: [compose.yml -> a.yml -> compose.yml]
- name: services that extend one another across files
  files:
    compose.yml: "services: {a: {image: a, extends: {file: b.yml, service: b}}}"
    b.yml: "services:\n  b: {extends: {file: compose.yml, service: a}}"
  at: ["b.yml:2"]
  says: [b -> a -> b]
- name: an included file that is missing hides no other fault and invents none
  files: {compose.yml: "include: [db.yml]\nservices:\n  a: {image: a, depends_on: [db]}\n  b: {imag: b}"}
  at: ["compose.yml:1", "compose.yml:4"]
  says: [db.yml does not exist, did you mean `image`]
- name: a file outside the repository
  files: {compose.yml: "services: {a: {extends: {file: ../../nowhere.yml, service: a}}}"}
  at: ["compose.yml:1"]
  says: [outside the repository]
- name: an extended service that is missing
  files: {compose.yml: "services: {a: {image: a, extends: b}}"}
  at: ["compose.yml:1"]
  says: [has no service `b`]
- name: an included file that does not parse
  files: {compose.yml: "include: [db.yml]", db.yml: "services:\n  db: a: b"}
  at: ["db.yml:2"]
  says: [does not parse]
- name: a path with a default is followed
  files: {compose.yml: "include: ['${PART:-db}.yml']\nservices: {a: {image: a, depends_on: [db]}}", db.yml: "services: {db: {image: a}}"}
- name: only the first override file counts
  files:
    compose.yml: "services: {a: {image: a}}"
    compose.override.yml: "services: {a: {init: true}}"
    docker-compose.override.yml: "services: {a: {networks: [absent]}}"
- name: an override removes a service that another needs
  files: {compose.yml: "services:\n  a: {image: a, depends_on: [b]}\n  b: {image: b}", compose.override.yml: "services: {b: !reset null}"}
  at: ["compose.yml:2"]
- name: an override resets a dependency and the image
  files:
    compose.yml: "services: {a: {image: a, build: ., depends_on: [b]}}"
    compose.override.yml: "services: {a: {image: !reset null, depends_on: !reset []}}"
- name: a later document overrides an earlier one
  files: {compose.yml: "services: {a: {init: true}}\n---\nservices: {a: {image: a}}"}
- name: a fault in an anchor is one finding
  files:
    compose.yml: |
      x-base: &base
        image: a
        networks: [absent]
      services:
        a: *base
        b: {<<: *base}
        c: {<<: [*base], init: true}
  at: ["compose.yml:3"]
- name: lines that end in CRLF, after a byte-order mark
  files: {compose.yml: "\uFEFFservices:\r\n  a:\r\n    image: a\r\n    links: ['b:c']\r\n"}
  at: ["compose.yml:4"]
- name: services that wait for one another
  files: {compose.yml: "services:\n  a: {image: a, depends_on: [b]}\n  b: {image: a, network_mode: 'service:a'}"}
  at: ["compose.yml:2"]
  says: [a -> b -> a]
- name: a dependency that only a profile starts
  files: {compose.yml: "services:\n  a: {image: a, depends_on: [b]}\n  b: {image: a, profiles: [x]}"}
  at: ["compose.yml:2"]
- name: an optional dependency that only a profile starts
  files: {compose.yml: "services: {a: {image: a, depends_on: {b: {condition: service_started, required: false}}}, b: {image: a, profiles: [x]}}"}
- name: two containers of one name
  files: {compose.yml: "services:\n  a: {image: a, container_name: one}\n  b: {image: a, container_name: one}"}
  at: ["compose.yml:3"]
- {name: a malformed variable, files: {compose.yml: "services: {a: {image: 'a:${1}'}}"}, at: ["compose.yml:1"]}
- {name: a lone dollar sign, files: {compose.yml: "services: {a: {image: a, command: 'echo $ 5$ $(date) $${x'}}"}}
- {name: a malformed port, files: {compose.yml: "services: {a: {image: a, ports: ['80:http']}}"}, at: ["compose.yml:1"]}
- {name: ranges of two widths, files: {compose.yml: "services: {a: {image: a, ports: ['80-82:90-91']}}"}, at: ["compose.yml:1"]}
- {name: unusual ports, files: {compose.yml: "services: {a: {image: a, ports: ['80-90:80', '::1:6000:6000', '[::]:1:1/sctp', 3000-3005]}}"}}
- {name: ports that are no list, files: {compose.yml: "services: {a: {image: a, ports: '80:80'}}"}, at: ["compose.yml:1"]}
- {name: an empty environment, files: {compose.yml: "services: {a: {image: a, environment: }}"}, at: ["compose.yml:1"]}
- {name: an empty deploy, files: {compose.yml: "services: {a: {image: a, deploy: }}\nvolumes: {}"}}
- {name: a mode and networks, files: {compose.yml: "services: {a: {image: a, network_mode: host, networks: [default]}}"}, at: ["compose.yml:1"]}
- {name: a health check with no kind, files: {compose.yml: "services: {a: {image: a, healthcheck: {test: [ping]}}}"}, at: ["compose.yml:1"]}
- {name: a build secret that is not declared, files: {compose.yml: "services: {a: {build: {secrets: [k]}}}"}, at: ["compose.yml:1"]}
- {name: an unknown top-level key, files: {compose.yml: "services: {a: {image: a}}\nvolume: {}"}, at: ["compose.yml:2"]}
- {name: a name with a space, files: {compose.yml: "services: {a b: {image: a}}"}, at: ["compose.yml:1"]}
- {name: a drive letter is no volume, files: {compose.yml: "services: {a: {image: a, volumes: ['C:\\data:/data', '.:/app']}}"}}
