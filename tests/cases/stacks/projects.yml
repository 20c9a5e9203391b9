# Small projects, with what must be detected in each. With `runs`, CI runs the generated workflow's commands.
- name: an Axum service
  files:
    Cargo.toml: |
      [package]
      name = "ferry"
      description = "Books crossings"
      [dependencies]
      axum = "0.8"
      sqlx = { version = "0.8", features = ["postgres"] }
      [dev-dependencies]
      redis = "0.27"
    Cargo.lock: version = 4
    src/main.rs: |
      fn main() {
          let url = std::env::var("DATABASE_URL").unwrap();
          let key = std::env::var("TICKET_KEY").unwrap();
          let level = std::env::var("LEVEL")
              .unwrap_or_default();
          TcpListener::bind("0.0.0.0:7070");
      }
  found:
    kind: service
    port: 7070
    backing: [postgres]
    required: [TICKET_KEY]
    parts: [{stack: rust, framework: Axum, test: cargo test --workspace --locked, start: cargo run --bin ferry}]

- name: a Rust library
  runs: true
  files:
    Cargo.toml: "[package]\nname = 'knots'\ndescription = 'Speeds'\nedition = '2021'\n[dependencies]\n"
    src/lib.rs: "#[test]\nfn adds() {\n    assert_eq!(1 + 1, 2);\n}\n"
  found: {kind: library, backing: [], parts: [{stack: rust, test: cargo test --workspace, start: null}]}

- name: a pnpm workspace with Express
  files:
    package.json: '{"scripts": {"start": "node .", "test": "vitest", "build": "tsc"}, "dependencies": {"express": "5", "ioredis": "5"}}'
    pnpm-workspace.yaml: "packages: ['packages/*']"
    pnpm-lock.yaml: "lockfileVersion: '9.0'"
    tsconfig.json: "{}"
    .nvmrc: v24.1.0
    src/index.ts: |
      const port = process.env.PORT ?? 4100;
      connect(process.env.REDIS_URL, process.env["MAIL_TOKEN"]);
      if (process.env.TRACE) trace(process.env.TRACE);
      process.env.SET_HERE = "1";
  found:
    kind: service
    port: 4100
    backing: [redis]
    required: [MAIL_TOKEN]
    parts:
      - {language: typescript, manager: pnpm, version: "24", workspaces: ["packages/*"], test: pnpm run test, build: pnpm run build}

- name: a Node library
  runs: true
  files:
    package.json: '{"name": "knots", "description": "Speeds", "exports": "./a.js", "scripts": {"test": "node --test"}}'
    a.js: exports.knot = 1852;
    a.test.js: "require('node:test')('adds', () => require('node:assert').equal(1 + 1, 2));"
  found: {kind: library, parts: [{stack: node, manager: npm, install: npm install, test: npm run test}]}

- name: FastAPI with uv, and a React front end
  files:
    backend/pyproject.toml: "[project]\nname = 'api'\ndependencies = ['FastAPI[standard]>=0.1', 'asyncpg']\n[tool.ruff]\n"
    backend/uv.lock: version = 1
    backend/api/main.py: "app = FastAPI()\nurl = os.environ['DATABASE_URL']\nkey = os.getenv('MAP_KEY')\nmode = os.getenv('FLAVOUR', 'a')"
    frontend/package.json: '{"scripts": {"build": "vite build"}, "dependencies": {"react": "19"}}'
  found:
    kind: service
    port: 8000
    backing: [postgres]
    required: [MAP_KEY]
    parts:
      - {dir: backend, framework: FastAPI, test: uv run pytest, lint: uv run ruff check ., start: "uv run uvicorn api.main:app"}
      - {dir: frontend, framework: React, build: npm run build, test: $absent}

- name: a Python script
  runs: true
  files:
    requirements.txt: "# none yet"
    main.py: "def add(a, b):\n    return a + b\n"
    test_main.py: "from main import add\ndef test_add():\n    assert add(1, 1) == 2\n"
  found: {kind: application, parts: [{manager: pip, test: python3 -m pytest, start: python3 main.py}]}

- name: a Gin service
  files:
    go.mod: "module example.com/tide/v2\n\nrequire (\n\tgithub.com/gin-gonic/gin v1.10.0\n\tgithub.com/lib/pq v1.10.9 // indirect\n)\n"
    cmd/tide/main.go: "package main\n\nfunc main() {\n\tkey := os.Getenv(\"TIDE_KEY\")\n\tv, ok := os.LookupEnv(\"EXTRA\")\n\tr.Run()\n}"
    cmd/make-docs/main.go: "package main\n\nfunc main() {}"
  found:
    {kind: service, backing: [], required: [TIDE_KEY], parts: [{name: tide, framework: Gin, start: go run ./cmd/tide, test: go test -v ./...}]}

- name: a Phoenix service
  files:
    mix.exs: "[app: :buoy,\n  mod: {Buoy, []}]\n[\n  {:phoenix, \"~> 1.7\"},\n  {:postgrex, \">= 0.0.0\"}\n]"
    config/runtime.exs: "System.fetch_env!(\"DATABASE_URL\")\nSystem.get_env(\"KEY_BASE\") ||\n  raise \"unset\"\nSystem.get_env(\"PORT\") || \"4000\"\nSystem.get_env(\"POOL\") || \"5\""
  found: {kind: service, port: 4000, backing: [postgres], required: [KEY_BASE], parts: [{framework: Phoenix, test: mix test}]}

- name: a Laravel service
  files:
    composer.json: '{"require": {"laravel/framework": "^12"}, "require-dev": {"laravel/pint": "^1"}}'
    artisan: "<?php"
    public/index.php: "<?php $a = env('APP_NAME'); $b = getenv('DOCK_CODE');"
  found: {kind: service, required: [DOCK_CODE], parts: [{framework: Laravel, test: php artisan test, format: vendor/bin/pint --test}]}

- name: a Rails service
  marker: this runs Rails in development
  files:
    Gemfile: "gem 'rails'\ngem \"mysql2\"\ngem 'rspec-rails'"
    bin/rails: "#!/usr/bin/env ruby"
    config/puma.rb: "threads ENV.fetch('THREADS') { 5 }\nkey = ENV.fetch(\"PILOT_KEY\")"
  found: {kind: service, port: 3000, backing: [mysql], required: [PILOT_KEY], parts: [{framework: Rails, test: bundle exec rspec}]}

- name: a Spring Boot service
  files:
    mvnw: "#!/bin/sh"
    pom.xml: |
      <project>
        <properties><java.version>17</java.version></properties>
        <dependencies>
          <dependency><artifactId>spring-boot-starter-web</artifactId></dependency>
          <dependency><artifactId>spring-boot-starter-amqp</artifactId></dependency>
        </dependencies>
        <build><plugins><plugin><artifactId>spring-boot-maven-plugin</artifactId></plugin></plugins></build>
      </project>
    src/main/java/com/example/App.java: class App {}
    src/main/resources/application.properties: "a=${AMQP_URL}\nb=${BERTH_ID}\nc=${SHIFT:day}"
  found:
    kind: service
    backing: [rabbitmq]
    required: [BERTH_ID]
    parts: [{manager: maven, version: "17", test: ./mvnw -B test, start: "./mvnw spring-boot:run"}]
