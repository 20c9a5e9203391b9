# Whatever a generated file guesses carries the marker.
- name: a workflow installs overseer only from a source that the owner gave
  files: {go.mod: module a}
  steps:
    - run: &both overseer generate-ci && overseer generate-ci --provider gitlab-ci
      files:
        .github/workflows/ci.yml: &marked {has: ["TODO(overseer): install overseer", exit 1], lacks: [cargo install]}
        .gitlab-ci.yml: *marked
    - {run: overseer check --only ci/runs-tests, exit: 1, says: [still holds a marker]}
    - write: {.overseer/sentinel.yml: "facts: {overseer_install: {data: cargo install --locked --git https://git.test/overseer}}"}
      run: *both
      files:
        .github/workflows/ci.yml: &given {has: [--git https://git.test/overseer], lacks: [TODO]}
        .gitlab-ci.yml: *given
    - run: rm .gitlab-ci.yml; overseer check --only ci/runs-tests

- name: deleting the markers does not make a project with no code done
  steps:
    - run: overseer plan --summary 'An Express API' && overseer run --aggression bossmode
      files: {Dockerfile: {has: [there is no code]}}
    - run: grep -rl 'TODO(overseer)' . | xargs sed -i '/TODO(overseer)/d'; overseer advance
      exit: 1
      says: [The project has code, no source code yet]

- name: a port is a guess until the code, the framework or the owner settles it
  files: &express
    package.json: '{"scripts": {"start": "node ."}, "dependencies": {"express": "5"}}'
    index.js: "// app.listen(4000)\napp.listen(config.port); connect(process.env.DB_PORT || 5432)"
  steps:
    - run: overseer plan && overseer run
      files:
        Dockerfile: &guessed {has: [the port is a guess, "3000"]}
        docker-compose.yml: *guessed
        README.md: {lacks: [localhost]}
    - write: {lib/http/serve.js: "app.listen({port: 4100})"}
      run: &again rm Dockerfile docker-compose.yml; overseer run
      files: {Dockerfile: {has: [EXPOSE 4100], lacks: [TODO]}, docker-compose.yml: {has: ["4100"], lacks: [TODO]}}
    - {run: &listener rm -f Dockerfile; overseer rules eval facts.main_listener, json: {port: 4100, is_guess: false, is_loopback: false}}
    - {write: {index.js: app.listen(9100)}, run: *listener, json: {is_guess: true}}
    - {write: {index.js: "app.listen(process.env.PORT, '127.0.0.1')", lib/http/serve.js: ""}, run: *listener, json: {is_guess: false, is_loopback: true}}
    - write: {index.js: app.listen(a), .overseer/sentinel.yml: "facts: {stack_overrides: {data: {node: {port: 81}}}}"}
      run: *listener
      json: {port: 81, is_guess: false}

- name: a development server is marked
  files: {requirements.txt: flask, app.py: app = Flask(__name__)}
  steps:
    - {run: overseer plan && overseer run, files: {Dockerfile: &development {has: [this is a development server]}}}
    - {write: {requirements.txt: "flask\ngunicorn"}, run: *again, files: {Dockerfile: {has: [gunicorn], lacks: [TODO]}}}
    - {write: {requirements.txt: fastapi}, run: *again, files: {Dockerfile: {has: [uvicorn is not among]}}}
    - write: {package.json: '{"scripts": {"dev": "next dev"}, "dependencies": {"next": "16"}}', index.js: a()}
      run: rm requirements.txt Dockerfile; overseer run
      files: {Dockerfile: *development}
    - {write: {package.json: '{"scripts": {"start": "nodemon ."}, "dependencies": {"next": "16"}}'}, run: *again, files: {Dockerfile: *development}}
    - write: {.overseer/sentinel.yml: "facts: {stack_overrides: {data: {node: {serve: node . && true}}}}"}
      run: *again
      files: {Dockerfile: {has: ['CMD ["sh",'], lacks: [TODO]}}

- name: a health check uses what the image has
  files: {<<: *express, Dockerfile: "FROM node:22-alpine AS base\nFROM node:22 AS build\nFROM base\nEXPOSE 7000\nCMD [\"node\", \".\"]"}
  steps:
    - run: overseer plan && overseer run
      files: {docker-compose.yml: {has: [nc, "7000"], lacks: [bash, TODO]}}
    - {run: "sed -i s/node:22-alpine/scratch/ Dockerfile; rm docker-compose.yml; overseer run", files: {docker-compose.yml: {has: [add a health check], lacks: ["healthcheck:"]}}}
    - {run: "printf '\\nHEALTHCHECK CMD [\"/a\"]' >> Dockerfile; rm docker-compose.yml; overseer run", files: {docker-compose.yml: {lacks: [TODO, "healthcheck:"]}}}

- name: a choice among programs, databases or servers is marked
  files:
    go.mod: "module a\nrequire github.com/lib/pq v1.0.0\nrequire github.com/go-sql-driver/mysql v1.0.0"
    cmd/one/main.go: "func main() { http.ListenAndServe(\":81\", nil) }"
    cmd/other/main.go: "func main() {}"
    web/package.json: '{"dependencies": {"next": "16"}}'
  steps:
    - run: overseer plan && overseer run
      files:
        Dockerfile: {has: [several entry points, EXPOSE 81]}
        docker-compose.yml: {has: [depends on MySQL too, web serves requests too]}

- name: Elixir gets an Erlang that it supports
  files: {mix.exs: "[app: :a]"}
  steps:
    - {run: &beam "overseer rules eval 'facts.main.setup[0].with'", json: {elixir-version: "1.20", otp-version: "28"}}
    - {write: {.tool-versions: elixir 1.16.3}, run: *beam, json: {elixir-version: "1.16", otp-version: "26"}}
    - {write: {.tool-versions: elixir 1.20.1-otp-27}, run: *beam, json: {elixir-version: "1.20", otp-version: "27"}}
    - {write: {.tool-versions: "erlang 29.0\nelixir 1.20.1"}, run: *beam, json: {otp-version: "29"}}

- name: each part is set up with its own version, and holds to its lock file
  files:
    a/package.json: '{"engines": {"node": "20.x"}, "scripts": {"test": "a"}}'
    b/package.json: '{"engines": {"node": ">=24"}, "scripts": {"test": "a"}, "packageManager": "pnpm@10.0.0"}'
    c/Cargo.toml: ""
    c/Cargo.lock: ""
  steps:
    - run: >-
        overseer generate-ci; grep -o 'node-version: "[0-9]*"\|Test (.*)\|run: .*\(pnpm install\|clippy --\).*' .github/workflows/ci.yml > order
      files:
        order:
          equals: |
            node-version: "20"
            Test (a/node)
            node-version: "24"
            run: pnpm install
            Test (b/node)
            run: cargo clippy --workspace --all-targets --locked
            Test (c/rust)
