# What overseer knows of each stack. The first one found is a repository's main stack.
# `reads` turns manifests into clues; each variant with a clue present is laid over `defaults`.
facts:
  stack_table:
    description: How to recognise, build, test and run each stack
    data:
      rust:
        manifests: [Cargo.toml]
        hints: [rust, cargo, crate, axum, actix, actix-web, tokio, leptos, tauri]
        reads:
          dependencies: {files: &crates "{,*/,crates/*/}Cargo.toml", query: $.dependencies}
          features: {files: *crates, query: "$..dependencies['sqlx','diesel','sea-orm'].features.*"}
          members: {files: Cargo.toml, query: $.workspace.members.*, set: workspaces, many: true}
          name: {files: Cargo.toml, query: $.package.name, set: name}
          binary: {files: Cargo.toml, query: "$.bin[0].name", set: binary}
          targets: {files: Cargo.toml, query: $, as: "has:"}
        defaults:
          title: Rust
          language: rust
          manager: cargo
          install_help: install Rust from https://rustup.rs
          dockerfile: rust
          kind: library
          binary: "{name}"
          locked: ""
          build: cargo build --workspace{locked}
          test: cargo test --workspace{locked}
          lint: cargo clippy --workspace --all-targets
          format: cargo fmt --all --check
          image: rust:1-trixie
          image_setup: rustup component add clippy rustfmt
          setup: [{run: "{image_setup}"}]
          ignore: [target/]
        variants:
          ./Cargo.lock: {locked: " --locked"}
          "./{,.}clippy.toml has:lints": {lint: cargo clippy --workspace --all-targets -- -D warnings}
          "./{*,crates/*}/src/main.rs": {kind: application}
          "./src/{main.rs,bin/**} has:bin": {kind: application, start: "cargo run --bin {binary}"}
          axum: {framework: Axum, port: 3000}
          actix-web actix: {framework: Actix Web, port: 8080}
          rocket: {framework: Rocket, port: 8000}
          warp: {framework: warp, port: 3030}
          poem: {framework: Poem, port: 3000}

      elixir:
        manifests: [mix.exs]
        hints: [elixir, phoenix, liveview, ecto]
        reads:
          dependencies: {files: "{,apps/*/}mix.exs", pattern: '^[ \t\[]*\{:([a-z0-9_]+),'}
          keys: {files: mix.exs, pattern: '^ +(package|mod|apps_path):', as: "has:"}
          name: {files: mix.exs, pattern: 'app: :([a-z0-9_]+)', set: name}
          members: {files: mix.exs, pattern: 'apps_path: "([^"]+)"', set: workspaces, many: true}
          version: {files: .tool-versions, pattern: '^elixir ([0-9]+\.[0-9]+)', set: version}
        defaults:
          title: Elixir
          language: elixir
          manager: mix
          install_help: install Elixir from https://elixir-lang.org
          dockerfile: elixir
          kind: library
          version: "1.18"
          install: mix deps.get
          build: mix compile
          test: mix test
          format: mix format --check-formatted
          image: elixir:{version}
          image_setup: mix local.hex --force && mix local.rebar --force
          setup: [{uses: erlef/setup-beam@v1, with: {elixir-version: "{version}", otp-version: "26"}}]
          ignore: [_build/, deps/, erl_crash.dump]
        variants:
          has:mod has:apps_path: {kind: application, start: mix run --no-halt}
          credo: {lint: mix credo}
          phoenix liveview:
            framework: Phoenix
            kind: application
            port: 4000
            start: mix phx.server
            environment: {PHX_SERVER: "true"}
          phoenix_live_view liveview: {framework: Phoenix LiveView}
          ./assets/*: {assets: mix assets.deploy}
          has:package: {kind: library, start: ""}

      go:
        manifests: [go.mod, go.work]
        hints: [golang, gin, chi]
        reads:
          dependencies: {files: go.mod, pattern: '^(?:require |\t)(?:github\.com/)?([!-~]+?)(?:/v[0-9]+)? v[!-~]+$'}
          name: {files: go.mod, pattern: '^module (?:[!-~]*?/)??([A-Za-z0-9_.-]+)(?:/v[0-9]+)?$', set: name}
          members: {files: go.work, pattern: '^(?:use |\t)(\.[!-~]*)', set: workspaces, many: true}
          entry: {files: "{,cmd/,cmd/*/}*.go", pattern: '^func main\(\)', set: entry, take: dir}
          main: {files: "{,cmd/,cmd/*/}*.go", pattern: '^func (main)\(\)', as: "has:"}
          server: {files: "{,cmd/,cmd/*/}main.go", pattern: '\.(ListenAndServe)', as: "has:"}
        defaults:
          title: Go
          language: go
          manager: go
          install_help: install Go from https://go.dev/dl
          dockerfile: go
          kind: library
          entry: .
          install: go mod download
          build: go build ./...
          test: go test -v ./...
          lint: go vet ./...
          format: sh -c 'files=$(gofmt -l .) && echo "$files" && test -z "$files"'
          image: golang:1-trixie
          setup: [{uses: actions/setup-go@v5, with: {go-version: stable}}]
          ignore: [/bin/, "*.test", coverage.out]
        variants:
          has:main: {kind: application, start: "go run {entry}"}
          has:listenandserve: {port: 8080}
          gin-gonic/gin gin: {framework: Gin, port: 8080}
          labstack/echo: {framework: Echo, port: 1323}
          gofiber/fiber: {framework: Fiber, port: 3000}
          go-chi/chi chi: {framework: chi, port: 8080}
          gorilla/mux: {framework: Gorilla, port: 8080}
          "./.golangci.{yml,yaml,toml}":
            lint: golangci-lint run
            install_dev: go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@latest

      python:
        manifests: [pyproject.toml, requirements.txt, setup.py, setup.cfg, Pipfile]
        hints: [python, django, flask, fastapi, streamlit, pytest]
        reads:
          dependencies: {files: "{,*/}pyproject.toml", query: $.project.dependencies.*}
          poetry: {files: pyproject.toml, query: $.tool.poetry.dependencies}
          pipenv: {files: Pipfile, query: $.packages}
          requirements: {files: "requirements{,/*}.txt", pattern: '^[A-Za-z][A-Za-z0-9_.-]*'}
          tools: {files: pyproject.toml, query: $.tool, as: "tool:"}
          keys: {files: pyproject.toml, query: "$['project']", as: "has:"}
          tables: {files: pyproject.toml, query: $, as: "has:"}
          extra: {files: pyproject.toml, query: "$.project['optional-dependencies']", as: "extra:"}
          group: {files: pyproject.toml, query: "$['dependency-groups']", as: "group:"}
          members: {files: pyproject.toml, query: $.tool.uv.workspace.members.*, set: workspaces, many: true}
          name: {files: pyproject.toml, query: $.project.name, set: name}
          script: {files: pyproject.toml, query: $.project.scripts, set: binary}
          version: {files: .python-version, pattern: '^[0-9]+\.[0-9]+', set: version}
          entry:
            files: &entries "{,*/,src/*/,backend/*/,server/*/}{__init__,api,app,asgi,main,server,wsgi}.py"
            pattern: '^(?:app(?:: [A-Za-z]+)? = |application = get_wsgi|def create_app\()'
            set: entry
            take: module
          serves: {files: *entries, pattern: '^(?:def )?((?:create_)?app)(?:\(|(?:: [A-Za-z]+)? = )', as: "has:"}
        defaults:
          title: Python
          language: python
          manager: pip
          install_help: install Python 3 and {manager}
          kind: library
          version: "3.13"
          run: python3 -m
          launcher: ""
          add: python3 -m pip install
          install: python3 -m pip install -e .
          install_dev: python3 -m pip install pytest{tools}
          linter: ""
          formatter: ""
          tools: "{linter}{formatter}"
          test: "{run} pytest"
          image: python:{version}
          setup: [&python {uses: actions/setup-python@v5, with: {python-version: "{version}"}}]
          ignore: [__pycache__/, .venv/, "*.egg-info/", .pytest_cache/, dist/]
        variants:
          ./requirements.txt: {kind: application, install: python3 -m pip install -r requirements.txt}
          ./setup.py has:build-system: {kind: library, install: python3 -m pip install -e .}
          ./.flake8: {lint: "{launcher}flake8", linter: " flake8"}
          "tool:ruff ./{,.}ruff.toml":
            {lint: "{launcher}ruff check .", format: "{launcher}ruff format --check .", linter: " ruff"}
          tool:black: {format: "{launcher}black --check .", formatter: " black"}
          extra:dev: {install_dev: "python3 -m pip install pytest{tools} -e '.[dev]'"}
          extra:test: {install_dev: "python3 -m pip install pytest{tools} -e '.[test]'"}
          extra:tests: {install_dev: "python3 -m pip install pytest{tools} -e '.[tests]'"}
          group:dev: {install_dev: "python3 -m pip install pytest{tools} --group dev"}
          ./requirements-dev.txt: {install_dev: "python3 -m pip install pytest{tools} -r requirements-dev.txt"}
          ./poetry.lock tool:poetry: &managed
            manager: poetry
            run: "{manager} run"
            launcher: "{manager} run "
            add: "{manager} add --dev"
            install: poetry install
            install_dev: ""
            image_setup: pip install {manager}
            setup: [*python, {run: "pip install {manager}"}]
          ./Pipfile: {<<: *managed, manager: pipenv, install: pipenv install --dev, add: pipenv install --dev}
          ./uv.lock: {<<: *managed, manager: uv, install: uv sync --locked}
          has:scripts: {kind: application, start: "{launcher}{binary} --help"}
          ./main.py: {kind: application, start: "{launcher}python3 main.py"}
          django: {framework: Django, port: 8000, serve: "{start} --noreload 0.0.0.0:{port}"}
          has:app: {kind: application, target: "{entry}:app"}
          has:create_app: {kind: application, target: "'{entry}:create_app()'"}
          flask: {framework: Flask, port: 5000, start: "{run} flask --app {entry} run", serve: "{start} --host 0.0.0.0 --port {port}"}
          gunicorn: {serve: "{run} gunicorn --bind 0.0.0.0:{port} {target}"}
          fastapi:
            {framework: FastAPI, port: 8000, start: "{run} uvicorn {entry}:app", serve: "{start} --host 0.0.0.0 --port {port}"}
          ./manage.py:
            kind: application
            test: "{launcher}python3 manage.py test"
            start: "{launcher}python3 manage.py runserver"
            target: "{entry}"
          "tool:pytest ./{pytest.ini,conftest.py} pytest": {test: "{run} pytest"}

      php:
        manifests: [composer.json]
        hints: [php, laravel, symfony, wordpress]
        reads:
          dependencies: {files: composer.json, query: $.require}
          keys: {files: composer.json, query: $, as: "has:"}
          tools: {files: composer.json, query: "$['require-dev']", as: "dev:"}
        defaults:
          title: PHP
          language: php
          manager: composer
          install_help: install PHP and run `composer install`
          dockerfile: php
          kind: library
          version: "8.4"
          install: composer install --no-interaction
          test: vendor/bin/phpunit
          image: composer:2
          setup: [{uses: shivammathur/setup-php@v2, with: {php-version: "{version}"}}]
          ignore: [vendor/, .phpunit.cache/]
        variants:
          dev:pestphp/pest: {test: vendor/bin/pest}
          dev:phpstan/phpstan dev:larastan/larastan: {lint: vendor/bin/phpstan analyse}
          dev:squizlabs/php_codesniffer: {format: vendor/bin/phpcs}
          dev:friendsofphp/php-cs-fixer: {format: vendor/bin/php-cs-fixer fix --dry-run --diff}
          dev:laravel/pint: {format: vendor/bin/pint --test}
          has:bin: {kind: application}
          ./public/index.php: {kind: application, port: 8000, start: "php -S localhost:{port} -t public"}
          slim/slim: {framework: Slim}
          symfony/framework-bundle symfony: {framework: Symfony, port: 8000}
          laravel/framework laravel: {framework: Laravel, port: 8000}
          ./artisan:
            {prepare: cp .env.example .env && php artisan key:generate, test: php artisan test, start: php artisan serve}

      ruby:
        manifests: [Gemfile]
        hints: [ruby, rails, sinatra, gem]
        reads:
          dependencies: {files: Gemfile, pattern: '^ *gem ["'']([A-Za-z0-9_-]+)'}
          gemspec: {files: "*.gemspec", pattern: '_dependency[( ]["'']([A-Za-z0-9_-]+)'}
          version: {files: .ruby-version, pattern: '[0-9]+\.[0-9]+(?:\.[0-9]+)?', set: version}
        defaults:
          title: Ruby
          language: ruby
          manager: bundler
          install_help: install Ruby and run `bundle install`
          kind: application
          version: "3.4"
          install: bundle install
          test: bundle exec rake test
          image: ruby:{version}
          setup: [{uses: ruby/setup-ruby@v1, with: {ruby-version: "{version}"}}]
          ignore: [.bundle/, vendor/bundle/, log/, tmp/]
        variants:
          ./.rubocop.yml: {lint: bundle exec rubocop}
          standard: {lint: bundle exec standardrb}
          ./config.ru: {port: 9292, start: bundle exec rackup, serve: "{start} --host 0.0.0.0 --port {port}"}
          sinatra: {framework: Sinatra, port: 9292}
          rails: {framework: Rails, port: 3000, understands: [DATABASE_URL, REDIS_URL]}
          ./bin/rails: {test: bin/rails test, start: bin/rails server, serve: "{start} --binding 0.0.0.0 --port {port}"}
          ./db/schema.rb: {prepare: "bin/rails db:test:prepare"}
          ./.rspec rspec rspec-rails: {test: bundle exec rspec}
          ./*.gemspec: {kind: library, start: ""}

      java:
        manifests: [pom.xml, build.gradle, build.gradle.kts]
        hints: [java, kotlin, spring, quarkus, maven, gradle]
        reads:
          maven: {files: "{,*/}pom.xml", query: "$.project.dependencies..artifactId"}
          plugins: {files: pom.xml, query: "$.project.build.plugins..artifactId", as: "plugin:"}
          modules: {files: pom.xml, pattern: '<module>([^<]+)<', set: workspaces, many: true}
          gradle: {files: "{,*/}build.gradle{,.kts}", pattern: '(?:implementation|api|runtimeOnly)[( ]+["''][A-Za-z0-9_.-]+:([A-Za-z0-9_.-]+)'}
          gradle_plugins: {files: "build.gradle{,.kts}", pattern: '^[ \t]*id[( ]+["'']([A-Za-z0-9_.-]+)', as: "plugin:"}
          version: {files: "{pom.xml,build.gradle{,.kts}}", pattern: '(?:<java\.version>|JavaLanguageVersion\.of\()([0-9]{2})', set: version}
        defaults:
          title: Java
          language: java
          manager: maven
          install_help: install a JDK and {manager}
          dockerfile: java
          kind: library
          version: "21"
          mvn: mvn
          gradle: gradle
          build: "{mvn} -B package -DskipTests"
          test: "{mvn} -B test"
          boot: "{mvn} spring-boot:run"
          spotless: "{mvn} -B spotless:check"
          jars: target
          image: maven:3-eclipse-temurin-{version}
          setup: [{uses: actions/setup-java@v4, with: {distribution: temurin, java-version: "{version}"}}]
          ignore: [target/, build/, .gradle/]
        variants:
          ./mvnw: {mvn: ./mvnw}
          ./gradlew: {gradle: ./gradlew}
          "./build.gradle{,.kts}":
            manager: gradle
            build: "{gradle} assemble"
            test: "{gradle} cleanTest test --no-build-cache"
            boot: "{gradle} bootRun"
            spotless: "{gradle} spotlessCheck"
            jars: build/libs
            image: gradle:jdk{version}
          plugin:spotless-maven-plugin plugin:com.diffplug.spotless: {format: "{spotless}"}
          ./src/main/kotlin/**: {language: kotlin}
          plugin:spring-boot-maven-plugin plugin:org.springframework.boot: {kind: application, start: "{boot}"}
          spring-boot-starter-web spring-boot-starter-webmvc spring-boot-starter-webflux spring:
            {framework: Spring Boot, port: 8080}
          quarkus-rest quarkus-resteasy quarkus: {framework: Quarkus, kind: application, port: 8080}

      # Last, because many repositories have a package.json only for their assets.
      node:
        manifests: [package.json]
        hints: [node, node.js, nodejs, typescript, javascript, npm, react, next.js, nextjs, vue, nuxt, svelte, sveltekit, express, nestjs, fastify]
        reads:
          dependencies: {files: "{,apps/*/}package.json", query: $.dependencies}
          tools: {files: package.json, query: $.devDependencies, as: "dev:"}
          scripts: {files: package.json, query: $.scripts, as: "script:"}
          keys: {files: package.json, query: $, as: "has:"}
          manager: {files: package.json, pattern: '"packageManager": *"([a-z]+)@', as: "manager:"}
          placeholder: {files: package.json, pattern: 'Error: (no) test specified', as: "test:"}
          members: {files: "{package.json,pnpm-workspace.yaml}", query: "$['workspaces','packages'][?search(@, '.')]", set: workspaces, many: true}
          version: {files: "{.nvmrc,.node-version}", pattern: '^v?([0-9]+)', set: version}
        defaults:
          title: Node.js
          language: javascript
          manager: npm
          install_help: install {manager} and run `{install}`
          kind: application
          version: "22"
          run: "{manager} run"
          install: npm install
          image: node:{version}
          setup: [&node {uses: actions/setup-node@v4, with: {node-version: "{version}"}}]
          ignore: [node_modules/, dist/, coverage/]
        variants:
          ./tsconfig.json typescript dev:typescript: {language: typescript, title: TypeScript}
          ./package-lock.json: {install: npm ci}
          ./yarn.lock manager:yarn: &corepack
            manager: yarn
            install: yarn install --frozen-lockfile
            image_setup: npm install --global --force corepack && corepack enable
            setup: [*node, {run: "{image_setup}"}]
          ./.yarnrc.yml: {install: yarn install --immutable}
          ./pnpm-lock.yaml manager:pnpm: {<<: *corepack, manager: pnpm, install: pnpm install --frozen-lockfile}
          "./bun.lock{,b} manager:bun":
            {manager: bun, install: bun install --frozen-lockfile, image: "oven/bun:1", image_setup: "", setup: [{uses: oven-sh/setup-bun@v2}]}
          script:build: {build: "{run} build"}
          dev:jest: {test: node_modules/.bin/jest}
          dev:vitest: {test: node_modules/.bin/vitest run}
          script:test: {test: "{run} test"}
          test:no: {test: ""}
          dev:eslint: {lint: node_modules/.bin/eslint .}
          script:lint: {lint: "{run} lint"}
          "./{.prettierrc*,prettier.config.*} has:prettier": {format: node_modules/.bin/prettier --check .}
          script:format:check: {format: "{run} format:check"}
          has:exports has:types has:files has:peerdependencies: {kind: library}
          has:bin: {kind: application}
          script:start: {kind: application, start: "{run} start", serve: "{run} start"}
          script:dev: {start: "{run} dev"}
          script:start:prod: {serve: "{run} start:prod"}
          react: {framework: React}
          vue: {framework: Vue}
          express: {framework: Express, port: 3000}
          fastify: {framework: Fastify, port: 3000}
          koa: {framework: Koa, port: 3000}
          hono: {framework: Hono, port: 3000}
          "@nestjs/core nestjs": {framework: NestJS, port: 3000}
          "dev:@sveltejs/kit sveltekit": {framework: SvelteKit, port: 3000}
          nuxt dev:nuxt: {framework: Nuxt, port: 3000, serve: node .output/server/index.mjs}
          next next.js nextjs: {framework: Next.js, port: 3000}
