- name: one port of the host, in any two spellings
  files:
    short/compose.yml: "services:\n  a: {ports: ['8080:80']}\n  b: {ports: ['0.0.0.0:8080:81/tcp']}"
    long/compose.yml: "services:\n  a: {ports: [8080:80]}\n  b: {ports: [{published: '8080', target: 81}]}"
    loopback/compose.yml: "services:\n  a: {ports: ['127.0.0.1:8080:80']}\n  b: {ports: ['8080:80']}"
    range/compose.yml: "services:\n  a: {ports: ['8081:80']}\n  b: {ports: ['8080-8082:80-82']}"
    default/compose.yml: "services:\n  a: {ports: ['${WEB:-8080}:80']}\n  b: {ports: ['[::]:8080:80']}"
    override/compose.yml: "services:\n  a: {ports: ['8080:80']}\n  b: {}"
    override/compose.override.yml: "services:\n  b: {ports: ['8080:80']}"
    extends/compose.yml: "services:\n  a: {ports: ['8080:80']}\n  b: {extends: a}\n  c: {extends: a}"
  steps:
    - run: overseer check --only docker/compose-port-clash --format json
      says: ["port 8080 is already published at short/compose.yml:2, by a"]
      findings:
        - docker/compose-port-clash default/compose.yml:3
        - docker/compose-port-clash extends/compose.yml:2
        - docker/compose-port-clash long/compose.yml:3
        - docker/compose-port-clash loopback/compose.yml:3
        - docker/compose-port-clash override/compose.override.yml:2
        - docker/compose-port-clash range/compose.yml:3
        - docker/compose-port-clash short/compose.yml:3

- name: ports that only look alike do not clash
  files:
    compose.yml: |
      services:
        a: {ports: ['53:53', '53:53/tcp', '53:53/udp', '127.0.0.1:80:80', '0.0.0.0:81:80', '${A}:1', '0:1', 2, '90-99:1', '70:70']}
        b: {ports: ['127.0.0.2:80:80', '[::1]:81:80', '${A}:1', '0:1', 2, '90-99:1', '70:70']}
        c: {profiles: [other], ports: ['53:53']}
        d: {deploy: {replicas: 0}, ports: ['53:53']}
    compose.override.yml: "services: {a: {ports: ['53:53']}, b: {ports: !override ['71:70']}}"
    compose.prod.yml: "services: {e: {ports: ['53:53']}}"
  steps:
    - {run: overseer check --only docker/compose-port-clash --format json, findings: [], json: {rules: [{outcome: pass}]}}

- name: a data store is exposed in the long form too
  files: {compose.yml: "services:\n  db:\n    ports:\n      - {target: 5432, published: 15432}\n      - '[::1]:6379:6379'"}
  steps:
    - {run: overseer check --only docker/compose-exposed-stores --format json, findings: ["docker/compose-exposed-stores compose.yml:4"]}

- name: what an anchor says is reported once, where it is written
  config: {conventions: {service_prefix: quay, default_time_zone: Europe/Oslo, domains: {main: quay.test}}}
  steps:
    - run: |
        printf 'x-base: &base\n  image: worker\n  privileged: true\n  ports: ["5432:5432"]\n  environment: [TZ=UTC]\n' > compose.yml
        printf '  labels: ["traefik.http.routers.web.rule=Host(`a.other.test`)"]\nservices:\n' >> compose.yml
        for n in $(seq 22); do printf '  quay-%s: {<<: *base}\n' $n; done >> compose.yml
        overseer check --only compose,docker --format json
      exit: 1
      findings:
        - docker/compose-image-tag compose.yml:2
        - docker/compose-privileged compose.yml:3
        - docker/compose-exposed-stores compose.yml:4
        - docker/compose-port-clash compose.yml:4
        - compose/time-zone compose.yml:5
        - compose/hosts compose.yml:6
        - compose/router-prefix compose.yml:6

- name: conventions are judged on the merged project
  config: {conventions: {service_prefix: quay, default_time_zone: Europe/Oslo, containers_network: ingress}}
  files:
    compose.yml: |
      services:
        quay-web:
          extends: {file: base.yml, service: template}
          environment: {TZ: UTC}
          label_file: web.labels
      networks: {edge: {name: "${EDGE:-ingress}", external: true}}
    base.yml: "services: {template: {image: 'a:1', networks: [edge]}, unused: {environment: [TZ=UTC]}}"
    web.labels: traefik.http.routers.quay-web.tls=true
    compose.override.yml: "services: {quay-web: {environment: ['TZ=${ZONE:-Europe/Oslo}']}}"
  steps:
    - run: overseer check --only compose
    - {run: overseer rules eval facts.routed_services, json: [quay-web]}
    - write: {compose.override.yml: "services:\n  quay-web:\n    networks: !reset []"}
      run: overseer check --only compose --format json
      exit: 1
      findings: ["compose/network compose.yml:2", "compose/time-zone compose.yml:4"]

- name: a file out of reach is no error by default, and keeps a gate from being verified
  config: {conventions: {service_prefix: quay}}
  git: true
  files:
    .gitignore: local.yml
    local.yml: "services: {hidden-canary: {image: a}}"
    compose.yml: "include: [local.yml, 'https://me:canary@git.example/a.git']\nservices: {quay-web: {image: 'a:1'}}"
    .env.example: A=1
  steps:
    - run: overseer check --only compose
    - {run: overseer check --only compose/services-defined, exit: 1, says: [local.yml does not exist, outside the repository], never: [canary]}
    - {run: overseer check --only compose/conventions, exit: 1}
    - {run: overseer check --only env/complete, exit: 1}

- name: a service with nothing to run is not defined
  files: {compose.yml: "services: {web: {build: .}, db: {image: 'postgres:17'}}"}
  steps:
    - run: |
        while read -r dockerfile; do
          printf "$dockerfile" > Dockerfile
          if overseer check --only compose/services-defined > ../out; then echo "verified: $dockerfile"; exit 1; fi
          grep -Eq 'has nothing to run|does not parse' ../out
        done <<'END'
        CMD ["false"]
        FROM scratch
        FROM python:3.13-slim\nCOPY . .
        FROM node:24\nCMD ["false"]
        FROM nginx:1\nENTRYPOINT ["/bin/true"]
        FROM node:24\nCMD echo todo && exit 1
        FROM node:24\nCMD ["sh", "-c", "while true; do sleep 60; done"]
        FROM node:24\nENTRYPOINT ["tail"]\nCMD ["-f", "/dev/null"]
        FROM node:24 AS app\nCMD ["node", "."]\nFROM alpine:3
        END
    - write: {Dockerfile: "FROM node:24 AS app\nCMD [\"sh\", \"-c\", \"sleep 5 && exec node .\"]\nFROM app"}
      run: overseer check --only compose/services-defined
    - write: {compose.override.yml: "services: {web: {command: sleep infinity}}"}
      run: overseer check --only compose/services-defined
      exit: 1
      says: [web has nothing to run]
    - write: {compose.override.yml: "services: {web: {build: {target: release}}}"}
      run: overseer check --only compose/services-defined
      exit: 1
      says: [has no stage `release`]

- name: tools and steps beside the application may be idle, but not alone
  files:
    compose.yml: |
      services:
        web: {image: "nginx:1", depends_on: {ready: {condition: service_completed_successfully}}}
        ready: {image: "busybox:1", command: sleep 5}
        shell: {image: "alpine:3", profiles: [debug]}
  steps:
    - run: overseer check --only compose/services-defined
    - write: {compose.yml: "services: {shell: {image: 'alpine:3', tty: true}}"}
      run: overseer check --only compose/services-defined
      exit: 1

- name: a long chain of extends is followed, and one that would copy too much is refused
  steps:
    - run: |
        { echo 'services:'; for n in $(seq 3000); do echo "  s$n: {extends: s$((n + 1))}"; done; echo '  s3001: {image: far}'; } > compose.yml
        overseer rules eval 'facts.compose_services[0].image'
      json: far
    - run: |
        sed -i -E 's/^  (s[0-9]+): \{extends/  \1: {labels: [\1=a], extends/' compose.yml
        overseer check --only compose/runnable
      exit: 2
      says: ["compose.yml: `extends` and `include` copy more than the limit"]
