# What overseer knows of each stack. The first one found is a repository's main stack.
# `reads` turns manifests into clues; each variant with a clue present is laid over `defaults`.
x-development: &development this is a development server. Run one that is meant for production
facts:
  stack_table:
    description: How to recognise, build, test and run each stack
    data:
      rust:
        manifests: [Cargo.toml]
        hints: [rust, cargo, crate, axum, actix, actix-web, tokio, leptos, tauri]
        inherited: [locked]
        reads:
          dependencies: {files: &crates "**/Cargo.toml", query: $.dependencies}
          features: {files: *crates, query: "$..dependencies['sqlx','diesel','sea-orm'].features.*"}
          members: {files: Cargo.toml, query: $.workspace.members.*, set: workspaces, many: true}
          excluded: {files: Cargo.toml, query: $.workspace.exclude.*, set: excluded, many: true}
          name: {files: Cargo.toml, query: $.package.name, set: name}
          binary: {files: Cargo.toml, query: "$.bin[*].name", set: binary}
          extra_binary: {files: "src/bin/*.rs", pattern: 'fn main\(', set: extra_binary, take: stem}
          targets: {files: Cargo.toml, query: $, as: "has:"}
        defaults:
          title: Rust
          language: rust
          manager: cargo
          ecosystem: cargo
          install_help: install Rust from https://rustup.rs
          dockerfile: rust
          kind: library
          binary: "{name}"
          locked: ""
          build: cargo build --workspace{locked}
          test: cargo test --workspace{locked}
          lint: cargo clippy --workspace --all-targets{locked}
          format: cargo fmt --all --check
          image: rust:1-trixie
          runtime_image: debian:13-slim
          image_setup: rustup component add clippy rustfmt
          setup: [{run: "{image_setup}"}]
          ignore: [target/]
        variants:
          has:workspace: {encloses: true}
          ./Cargo.lock: {locked: " --locked"}
          "./{,.}clippy.toml has:lints": {lint: "cargo clippy --workspace --all-targets{locked} -- -D warnings"}
          "./{*,crates/*}/src/main.rs": {kind: application}
          ./src/bin/*: {binary: "{extra_binary}"}
          ./src/main.rs: {binary: "{name}"}
          "./src/{main.rs,bin/**} has:bin": {kind: application, start: "cargo run --bin {binary}"}
          axum: {framework: Axum, port: 3000}
          actix-web actix: {framework: Actix Web, port: 8080}
          rocket: {framework: Rocket, port: 8000, port_variable: ROCKET_PORT, environment: {ROCKET_ADDRESS: 0.0.0.0}}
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
          release: {files: .tool-versions, pattern: '^elixir ([0-9]+\.[0-9]+)', as: "elixir:"}
          otp: {files: .tool-versions, pattern: '^erlang ([0-9]+)', set: otp}
          built_for: {files: .tool-versions, pattern: '^elixir .*-otp-([0-9]+)', set: otp}
        defaults:
          title: Elixir
          language: elixir
          manager: mix
          ecosystem: mix
          install_help: install Elixir from https://elixir-lang.org
          dockerfile: elixir
          kind: library
          version: "1.20"
          otp: "28"
          install: mix deps.get
          build: mix compile
          test: mix test
          format: mix format --check-formatted
          image: elixir:{version}
          runtime_image: "{image}-slim"
          image_setup: mix local.hex --force && mix local.rebar --force
          setup: [{uses: erlef/setup-beam@v1, with: {elixir-version: "{version}", otp-version: "{otp}"}}]
          ignore: [_build/, deps/, erl_crash.dump]
        variants:
          # The newest Erlang that each release supports.
          elixir:1.17 elixir:1.18: {otp: "27"}
          elixir:1.15 elixir:1.16: {otp: "26"}
          elixir:1.14: {otp: "25"}
          elixir:1.11 elixir:1.12 elixir:1.13: {otp: "24"}
          has:apps_path: {encloses: true, image_doubt: an umbrella needs a release in mix.exs. Check its name on the last line}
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
          dependencies: {files: "**/go.mod", pattern: '^(?:require |[ \t]+)(?:github\.com/)?([!-~]+?)(?:/v[0-9]+)? v[!-~]+$'}
          name: {files: go.mod, pattern: '^module (?:[!-~]*?/)??([A-Za-z0-9_.-]+)(?:/v[0-9]+)?$', set: name}
          members: {files: go.work, pattern: '^(?:use)?[ \t]+"?([A-Za-z0-9_./-]+)"?[ \t]*(?://.*)?$', set: workspaces, many: true}
          entry: {files: "{,cmd/,cmd/*/}*.go", pattern: '^func main\(\)', set: entry, take: dir}
          main: {files: "{,cmd/,cmd/*/}*.go", pattern: '^func (main)\(\)', as: "has:"}
          server: {files: "{,cmd/,cmd/*/}main.go", pattern: '\.(ListenAndServe)', as: "has:"}
        defaults:
          title: Go
          language: go
          manager: go
          ecosystem: gomod
          install_help: install Go from https://go.dev/dl
          dockerfile: go
          kind: library
          entry: .
          install: go mod download
          packages: ./...
          member_argument: "{member}/..."
          build: go build {packages}
          test: go test -v {packages}
          lint: go vet {packages}
          format: sh -c 'files=$(gofmt -l .) && echo "$files" && test -z "$files"'
          image: golang:1-trixie
          runtime_image: debian:13-slim
          setup: [{uses: actions/setup-go@v6, with: {go-version: stable}}]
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
        sources: ["**/*.{py,pyi,pyx,ipynb}", "{pyproject.toml,setup.cfg}"]
        inherited: [manager, run, launcher, install, version]
        reads:
          dependencies: {files: "**/pyproject.toml", query: $.project.dependencies.*}
          poetry: {files: pyproject.toml, query: $.tool.poetry.dependencies}
          pipenv: {files: Pipfile, query: $.packages}
          requirements: {files: "requirements{,/*}.txt", pattern: '^[A-Za-z][A-Za-z0-9_.-]*'}
          tools: {files: pyproject.toml, query: $.tool, as: "tool:"}
          keys: {files: pyproject.toml, query: "$['project']", as: "has:"}
          tables: {files: pyproject.toml, query: $, as: "has:"}
          extra: {files: pyproject.toml, query: "$.project['optional-dependencies']", as: "extra:"}
          group: {files: pyproject.toml, query: "$['dependency-groups']", as: "group:"}
          members: {files: pyproject.toml, query: $.tool.uv.workspace.members.*, set: workspaces, many: true}
          excluded: {files: pyproject.toml, query: $.tool.uv.workspace.exclude.*, set: excluded, many: true}
          bundled: {files: "{**/pyproject.toml,requirements.txt}", pattern: '(?i)fastapi\[(standard|all)', as: "fastapi:"}
          name: {files: pyproject.toml, query: $.project.name, set: name}
          script: {files: pyproject.toml, query: $.project.scripts, set: binary}
          version: {files: .python-version, pattern: '^[0-9]+\.[0-9]+', set: version}
          tool_version: {files: .tool-versions, pattern: '^python ([0-9]+\.[0-9]+)', set: version}
          only_version: {files: pyproject.toml, pattern: '^requires-python = "(?:==|~=)(3\.[0-9]+)\.', set: version}
          pipenv_version: {files: Pipfile, query: $.requires.python_version, set: version}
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
          ecosystem: pip
          install_help: install Python 3 and {manager}
          kind: library
          version: "3.13"
          run: python3 -m
          launcher: ""
          add: python3 -m pip install
          install: python3 -m pip install -e .
          install_dev: python3 -m pip install pytest{tools}
          no_uvicorn: uvicorn is not among the dependencies
          linter: ""
          formatter: ""
          tools: "{linter}{formatter}"
          test: "{run} pytest"
          image: python:{version}
          setup: [&python {uses: actions/setup-python@v6, with: {python-version: "{version}"}}]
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
          ./Pipfile.lock: {install: pipenv sync --dev}
          ./uv.lock: {<<: *managed, manager: uv, ecosystem: uv, install: uv sync --locked}
          has:scripts: {kind: application, start: "{launcher}{binary} --help"}
          ./main.py: {kind: application, start: "{launcher}python3 main.py"}
          django: {framework: Django, port: 8000, serve: "{start} --noreload 0.0.0.0:{port}", serve_doubt: *development}
          has:app: {kind: application, target: "{entry}:app"}
          has:create_app: {kind: application, target: "'{entry}:create_app()'"}
          flask:
            framework: Flask
            port: 5000
            start: "{run} flask --app {entry} run"
            serve: "{start} --host 0.0.0.0 --port {port}"
            serve_doubt: *development
          gunicorn: {serve: "{run} gunicorn --bind 0.0.0.0:{port} {target}"}
          fastapi:
            framework: FastAPI
            port: 8000
            start: "{run} uvicorn {entry}:app"
            serve: "{start} --host 0.0.0.0 --port {port}"
            serve_doubt: "{no_uvicorn}"
          uvicorn fastapi:standard fastapi:all: {no_uvicorn: ""}
          ./manage.py:
            kind: application
            test: "{launcher}python3 manage.py test"
            start: "{launcher}python3 manage.py runserver"
            start_doubt: *development
            target: "{entry}"
          "tool:pytest ./{pytest.ini,conftest.py} pytest": {test: "{run} pytest"}

      php:
        manifests: [composer.json]
        hints: [php, laravel, symfony, wordpress]
        reads:
          dependencies: {files: composer.json, query: $.require}
          keys: {files: composer.json, query: $, as: "has:"}
          extensions: {files: composer.json, pattern: '"(ext)-[a-z_]+"', as: "needs:"}
          version: {files: "{.php-version,.tool-versions}", pattern: '^(?:php )?([0-9]+\.[0-9]+)', set: version}
          tools: {files: composer.json, query: "$['require-dev']", as: "dev:"}
        defaults:
          title: PHP
          language: php
          manager: composer
          ecosystem: composer
          install_help: install PHP and run `composer install`
          dockerfile: php
          kind: library
          version: "8.4"
          install: composer install --no-interaction
          image: composer:2
          runtime_image: php:{version}-apache
          is_told_port: true
          setup: [{uses: shivammathur/setup-php@v2, with: {php-version: "{version}"}}]
          ignore: [vendor/, .phpunit.cache/]
        variants:
          "dev:phpunit/phpunit ./{phpunit.xml*,phpunit.dist.xml,tests}": {test: vendor/bin/phpunit}
          needs:ext: {image_doubt: composer.json asks for PHP extensions. Install those that the image lacks}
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
        sources: ["{,{app,bin,config,lib,spec,src,test}/**/}*.{rb,ru,rake,gemspec}", "{Rakefile,_config.yml}"]
        reads:
          dependencies: {files: Gemfile, pattern: '^ *gem ["'']([A-Za-z0-9_-]+)'}
          gemspec: {files: "*.gemspec", pattern: '_dependency[( ]["'']([A-Za-z0-9_-]+)'}
          tasks: {files: "{Rakefile,rakefile}", pattern: '(?i)(test)Task|task[ (]+:?(test)\b', as: "task:"}
          version: {files: .ruby-version, pattern: '[0-9]+\.[0-9]+(?:\.[0-9]+)?', set: version}
          pinned: {files: "{Gemfile,.tool-versions}", pattern: '^ruby ["'']?([0-9]+\.[0-9]+(?:\.[0-9]+)?)', set: version}
        defaults:
          title: Ruby
          language: ruby
          manager: bundler
          ecosystem: bundler
          install_help: install Ruby and run `bundle install`
          kind: application
          version: "3.4"
          install: bundle install
          image: ruby:{version}
          setup: [{uses: ruby/setup-ruby@v1, with: {ruby-version: "{version}"}}]
          ignore: [.bundle/, vendor/bundle/, log/, tmp/]
        variants:
          "./test/**/*.rb task:test": {test: bundle exec rake test}
          ./.rubocop.yml: {lint: bundle exec rubocop}
          standard: {lint: bundle exec standardrb}
          ./config.ru:
            port: 9292
            start: bundle exec rackup
            serve: "{start} --env production --host 0.0.0.0 --port {port}"
            serve_doubt: *development
          puma falcon thin: {serve_doubt: ""}
          sinatra: {framework: Sinatra, port: 9292}
          rails: {framework: Rails, port: 3000, understands: [DATABASE_URL, REDIS_URL]}
          ./bin/rails:
            test: bin/rails test
            start: bin/rails server
            serve: "{start} --binding 0.0.0.0 --port {port}"
            serve_doubt: this runs Rails in development. Set RAILS_ENV and SECRET_KEY_BASE, and compile the assets
          ./db/schema.rb: {prepare: "bin/rails db:test:prepare"}
          ./.rspec rspec rspec-rails: {test: bundle exec rspec}
          ./*.gemspec: {kind: library, start: ""}

      java:
        manifests: [pom.xml, build.gradle, build.gradle.kts, settings.gradle, settings.gradle.kts]
        hints: [java, kotlin, spring, quarkus, maven, gradle]
        inherited: [mvn, gradle, version]
        reads:
          maven: {files: "**/pom.xml", query: "$.project.dependencies..artifactId"}
          plugins: {files: pom.xml, query: "$.project.build.plugins..artifactId", as: "plugin:"}
          in_modules: {files: "**/{pom.xml,build.gradle{,.kts}}", pattern: 'spring-(boot)-maven-plugin|org\.springframework\.(boot)["'']', as: "module:"}
          port: {files: src/main/resources/application.properties, pattern: '^(?:server|quarkus\.http)\.port ?= ?([0-9]{2,4})$', set: port}
          modules: {files: pom.xml, pattern: '<module>([^<]+)<', set: workspaces, many: true}
          gradle: {files: "**/build.gradle{,.kts}", pattern: '(?:implementation|api|runtimeOnly)[( ]+["''][A-Za-z0-9_.-]+:([A-Za-z0-9_.-]+)'}
          gradle_plugins: {files: "build.gradle{,.kts}", pattern: '^[ \t]*id[( ]+["'']([A-Za-z0-9_.-]+)', as: "plugin:"}
          version: {files: "{pom.xml,build.gradle{,.kts}}", pattern: '(?:<(?:java\.version|maven\.compiler\.(?:release|target))>|JavaLanguageVersion\.of\(|jvmToolchain\()([0-9]{2})', set: version}
        defaults:
          title: Java
          language: java
          manager: maven
          ecosystem: maven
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
          runtime_image: eclipse-temurin:{version}-jre
          setup: [{uses: actions/setup-java@v5, with: {distribution: temurin, java-version: "{version}"}}]
          ignore: [target/, build/, .gradle/]
        variants:
          ./mvnw: {mvn: ./mvnw}
          ./gradlew: {gradle: ./gradlew}
          "./settings.gradle{,.kts}": {encloses: true}
          "./{build,settings}.gradle{,.kts}":
            manager: gradle
            ecosystem: gradle
            build: "{gradle} assemble"
            test: "{gradle} cleanTest test --no-build-cache"
            boot: "{gradle} bootRun"
            spotless: "{gradle} spotlessCheck"
            jars: build/libs
            image: gradle:jdk{version}
          plugin:spotless-maven-plugin plugin:com.diffplug.spotless: {format: "{spotless}"}
          ./src/main/kotlin/**: {language: kotlin}
          module:boot: {kind: application}
          plugin:spring-boot-maven-plugin plugin:org.springframework.boot: {kind: application, start: "{boot}"}
          spring-boot-starter-web spring-boot-starter-webmvc spring-boot-starter-webflux spring:
            {framework: Spring Boot, port: 8080, port_variable: SERVER_PORT}
          quarkus-rest quarkus-resteasy quarkus:
            framework: Quarkus
            kind: application
            port: 8080
            port_variable: QUARKUS_HTTP_PORT
            image_doubt: Quarkus builds a folder, quarkus-app, and not one jar. Copy that, and run quarkus-run.jar

      dotnet:
        manifests: ["*.sln", "*.slnx", "*.csproj", "*.fsproj", "*.vbproj"]
        hints: [dotnet, asp.net, csharp, blazor]
        inherited: [version]
        reads:
          dependencies: {files: &projects "**/*.{cs,fs,vb}proj", pattern: '<PackageReference +Include="([^"]+)"'}
          sdk: {files: *projects, pattern: 'Sdk="Microsoft\.NET\.Sdk\.(Web|Worker)"', as: "sdk:"}
          program: {files: *projects, pattern: '<OutputType>(?:Win)?(Exe)<', as: "output:"}
          entry: {files: *projects, pattern: 'Sdk="Microsoft\.NET\.Sdk\.Web"', set: entry, take: dir}
          program_entry: {files: *projects, pattern: '<OutputType>(?:Win)?Exe<|Sdk\.Worker"', set: entry, take: dir}
          binary: {files: *projects, pattern: 'Sdk="Microsoft\.NET\.Sdk\.Web"', set: binary, take: stem}
          program_binary: {files: *projects, pattern: '<OutputType>(?:Win)?Exe<|Sdk\.Worker"', set: binary, take: stem}
          version: {files: global.json, pattern: '"version": *"([0-9]+\.[0-9]+)\.', set: version}
          target: {files: "{**/*.{cs,fs,vb}proj,Directory.Build.props}", pattern: '<TargetFramework>net([0-9]+\.[0-9]+)<', set: version}
        defaults:
          title: .NET
          language: csharp
          manager: dotnet
          ecosystem: nuget
          install_help: install the .NET SDK from https://dot.net
          dockerfile: dotnet
          kind: library
          version: "10.0"
          entry: .
          binary: "{name}"
          install: dotnet restore {manifest_name}
          build: dotnet build {manifest_name}
          image: mcr.microsoft.com/dotnet/sdk:{version}
          runtime_image: mcr.microsoft.com/dotnet/runtime:{version}
          setup: [{uses: actions/setup-dotnet@v5, with: {dotnet-version: "{version}.x"}}]
          ignore: [bin/, obj/, TestResults/]
        variants:
          "./*.sln{,x}": {workspaces: ["**"], test: "dotnet test {manifest_name}"}
          microsoft.net.test.sdk: {test: "dotnet test {manifest_name}"}
          ./*.fsproj: {language: fsharp}
          output:exe sdk:worker: {kind: application, start: "dotnet run --project {entry}"}
          sdk:web asp.net blazor:
            framework: ASP.NET Core
            kind: application
            start: dotnet run --project {entry}
            port: 8080
            port_variable: ASPNETCORE_HTTP_PORTS
            runtime_image: mcr.microsoft.com/dotnet/aspnet:{version}

      dart:
        manifests: [pubspec.yaml]
        hints: [dart, flutter]
        sources: ["**/*.dart"]
        inherited: [manager]
        reads:
          dependencies: {files: "**/pubspec.yaml", query: $.dependencies}
          name: {files: pubspec.yaml, query: $.name, set: name}
          members: {files: pubspec.yaml, query: $.workspace.*, set: workspaces, many: true}
          binary: {files: "bin/*.dart", pattern: '\bmain\(', set: binary, take: stem}
        defaults:
          title: Dart
          language: dart
          manager: dart
          ecosystem: pub
          install_help: install {title} and run `{install}`
          kind: library
          install: "{manager} pub get"
          lint: "{manager} analyze"
          format: dart format --output=none --set-exit-if-changed .
          image: dart:stable
          setup: [{uses: dart-lang/setup-dart@v1}]
          ignore: [.dart_tool/, build/]
        variants:
          ./test/**/*_test.dart: {test: "{manager} test"}
          ./bin/*.dart: {kind: application, start: "dart run bin/{binary}.dart"}
          shelf: {framework: Shelf, port: 8080}
          flutter:
            {title: Flutter, framework: Flutter, manager: flutter, port: null, image: null, setup: [{uses: subosito/flutter-action@v2}]}
          ./**/lib/main*.dart: {kind: application, is_client: true}
          ./lib/main*.dart: {start: "{manager} run"}

      cmake:
        manifests: [CMakeLists.txt]
        hints: [cmake, cpp]
        supports_others: true
        reads:
          name: {files: CMakeLists.txt, pattern: '(?i)^\s*project\s*\(\s*([A-Za-z0-9_-]+)', set: name}
          targets: {files: "{,src/}CMakeLists.txt", pattern: '(?i)^\s*add_(executable|library)\s*\(', as: "adds:"}
          tests: {files: CMakeLists.txt, pattern: '(?i)^\s*(?:enable_(test)ing\s*\(|include\s*\(\s*C(Test)\b)', as: "has:"}
        defaults:
          title: CMake
          language: cpp
          manager: cmake
          install_help: install CMake 3.21 or later, and a compiler
          kind: library
          workspaces: ["**"]
          compile: cmake -S . -B build && cmake --build build
          build: sh -c '{compile}'
          ignore: [build/]
        variants:
          adds:executable: {kind: application}
          adds:library: {kind: library}
          has:test: {test: "sh -c '{compile} && ctest --test-dir build --output-on-failure'"}

      # `terraform test` creates real infrastructure, so it is never guessed.
      terraform:
        manifests: [main.tf, "*.tf"]
        hints: [terraform, opentofu]
        supports_others: true
        defaults:
          title: Terraform
          language: hcl
          manager: terraform
          ecosystem: terraform
          install_help: install {manager} and run `{install}`
          kind: library
          workspaces: ["**"]
          install: "{manager} init -backend=false -input=false"
          build: "{manager} validate"
          format: "{manager} fmt -check -recursive"
          setup: [{uses: hashicorp/setup-terraform@v3}]
          ignore: [.terraform/, "*.tfstate", "*.tfstate.*"]
        variants:
          "./{*.tofu,.opentofu-version} opentofu": {title: OpenTofu, manager: tofu, setup: [{uses: opentofu/setup-opentofu@v1}]}
          ./.tflint.hcl: {lint: tflint}

      helm:
        manifests: [Chart.yaml]
        hints: [helm]
        supports_others: true
        reads:
          name: {files: Chart.yaml, query: $.name, set: name}
          keys: {files: Chart.yaml, query: $, as: "has:"}
        defaults:
          title: Helm
          language: yaml
          manager: helm
          ecosystem: helm
          install_help: install Helm from https://helm.sh
          kind: library
          code: ["templates/**/*.{yaml,yml,tpl}"]
          workspaces: [charts/*]
          lint: helm lint .
          setup: [{uses: azure/setup-helm@v4}]
          ignore: ["charts/*.tgz"]
        variants:
          has:dependencies: {install: helm dependency build}

      # Last, because many repositories have a package.json only for their assets.
      node:
        manifests: [package.json]
        hints: [node, node.js, nodejs, typescript, javascript, npm, react, next.js, nextjs, vue, nuxt, svelte, sveltekit, express, nestjs, fastify]
        inherited: [manager, install, version]
        reads:
          dependencies: {files: "{,{apps,services}/*/}package.json", query: $.dependencies}
          tools: {files: package.json, query: $.devDependencies, as: "dev:"}
          scripts: {files: package.json, query: $.scripts, as: "script:"}
          keys: {files: package.json, query: $, as: "has:"}
          manager: {files: package.json, pattern: '"packageManager": *"([a-z]+)@', as: "manager:"}
          placeholder: {files: package.json, pattern: 'Error: (no) test specified', as: "test:"}
          development: {files: package.json, pattern: '"(start)": *"[^"]*(?:nodemon|ts-node-dev|watch| dev[ "]|vite[ "]|ng serve|react-scripts start|webpack.*serve|nest start)', as: "development:"}
          # A script that cannot fail, or that rewrites files, checks nothing.
          hollow: {files: package.json, pattern: '"(lint|format:check)": *"(?:(?:echo|true|exit)[^"&]*"|(?:[^"\\]|\\.)*(?:[|;] *(?:true|exit 0|echo|:)|--fix[ "]|--write))', as: "hollow:"}
          port: {files: package.json, pattern: '"start": *"[^"]* (?:-p|--port)[ =]([0-9]{2,4})[ "]', set: port}
          members: {files: "{package.json,pnpm-workspace.yaml,lerna.json}", query: "$['workspaces','packages'][?search(@, '.')]", set: workspaces, many: true}
          yarn_members: {files: package.json, query: $.workspaces.packages.*, set: workspaces, many: true}
          version: {files: "{.nvmrc,.node-version}", pattern: '^v?([0-9]+)', set: version}
          pinned: {files: "{package.json,.tool-versions}", pattern: '(?:^nodejs |"node": *"[~^]?)([0-9]{2})[0-9.x]*(?:"|$)', set: version}
          least: {files: package.json, pattern: '"node": *">= ?(2[3-9]|[3-9][0-9])', set: version}
        defaults:
          title: Node.js
          language: javascript
          manager: npm
          ecosystem: npm
          install_help: install {manager} and run `{install}`
          kind: application
          version: "22"
          run: "{manager} run"
          install: "{manager} install"
          own_linter: ""
          own_formatter: ""
          image: node:{version}
          setup: [&node {uses: actions/setup-node@v6, with: {node-version: "{version}", package-manager-cache: false}}]
          ignore: [node_modules/, dist/, coverage/]
        variants:
          ./tsconfig.json typescript dev:typescript: {language: typescript, title: TypeScript}
          ./package-lock.json: {install: npm ci}
          ./yarn.lock manager:yarn: &corepack
            manager: yarn
            install: "{manager} install"
            image_setup: npm install --global --force corepack && corepack enable
            setup: [*node, {run: "{image_setup}"}]
          ./yarn.lock: {install: yarn install --frozen-lockfile}
          ./.yarnrc.yml: {install: yarn install --immutable}
          ./pnpm-lock.yaml manager:pnpm: {<<: *corepack, manager: pnpm}
          ./pnpm-lock.yaml: {install: pnpm install --frozen-lockfile}
          "./bun.lock{,b} manager:bun":
            {manager: bun, ecosystem: bun, install: bun install, image: "oven/bun:1", image_setup: "", setup: [{uses: oven-sh/setup-bun@v2}]}
          "./bun.lock{,b}": {install: bun install --frozen-lockfile}
          script:build: {build: "{run} build"}
          dev:jest: {test: node_modules/.bin/jest}
          dev:vitest: {test: node_modules/.bin/vitest run}
          script:test: {test: "{run} test"}
          test:no: {test: ""}
          dev:eslint: {own_linter: node_modules/.bin/eslint ., lint: "{own_linter}"}
          script:lint: {lint: "{run} lint"}
          hollow:lint: {lint: "{own_linter}"}
          "./{.prettierrc*,prettier.config.*} has:prettier": {own_formatter: node_modules/.bin/prettier --check ., format: "{own_formatter}"}
          script:format:check: {format: "{run} format:check"}
          hollow:format:check: {format: "{own_formatter}"}
          has:exports has:types has:files has:peerdependencies: {kind: library}
          has:bin: {kind: application}
          script:start: {kind: application, start: "{run} start", serve: "{run} start"}
          development:start: {serve_doubt: *development}
          script:dev: {start: "{run} dev", start_doubt: *development}
          script:start:prod: {serve: "{run} start:prod"}
          react: {framework: React}
          vue: {framework: Vue}
          express: {framework: Express, port: 3000}
          fastify: {framework: Fastify, port: 3000, loopback: true}
          koa: {framework: Koa, port: 3000}
          hono: {framework: Hono, port: 3000}
          "@nestjs/core nestjs": {framework: NestJS, port: 3000}
          "dev:@sveltejs/kit sveltekit": {framework: SvelteKit, port: 3000}
          "dev:@sveltejs/adapter-node": {serve: node build, port_variable: PORT}
          nuxt dev:nuxt: {framework: Nuxt, port: 3000, port_variable: PORT, serve: node .output/server/index.mjs}
          next next.js nextjs: {framework: Next.js, port: 3000, port_variable: PORT}
