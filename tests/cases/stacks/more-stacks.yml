- name: a solution is one part, and its web project is what is served
  files:
    My Shop.sln: ""
    global.json: '{"sdk": {"version": "9.0.100"}}'
    src/Core/Core.csproj: <Project Sdk="Microsoft.NET.Sdk"/>
    src/Web/Shop.Web.csproj: <Project Sdk="Microsoft.NET.Sdk.Web"/>
    src/Web/Program.cs: app.Run();
    tests/Core.Tests/Core.Tests.csproj: <Project Sdk="Microsoft.NET.Sdk"/>
  steps:
    - run: &parts overseer rules eval facts.parts
      json:
        - id: dotnet
          members: [src/Core, src/Web]
          framework: ASP.NET Core
          test: dotnet test './My Shop.sln'
          start: dotnet run --project ./src/Web
    - run: overseer plan > /dev/null && overseer run
      files: {Dockerfile: {has: ["dotnet/sdk:9.0", "dotnet/aspnet:9.0", dotnet publish ./src/Web, Shop.Web.dll]}}

- name: a CMake tree is one part, and is none beside the code that it helps to build
  files:
    CMakeLists.txt: "project(kiln CXX)\nenable_testing()\nadd_library(kiln a.cpp)\n"
    src/door/CMakeLists.txt: "project(door)\n"
    python/setup.py: "setup()\n"
  steps:
    - {run: *parts, json: [{id: cmake, name: kiln, kind: library, members: [src/door]}, {id: python/python}]}
    - {run: mv python/setup.py . && overseer rules eval facts.stacks, json: [python]}

- name: Terraform and Helm are parts where nothing else is, and their files are code
  files:
    infra/network.tf: 'variable "a" {}'
    infra/modules/vpc/main.tf: 'variable "a" {}'
    chart/Chart.yaml: "name: shop\nversion: 1.0.0\n"
    chart/templates/service.yaml: "kind: Service\n"
  steps:
    - {run: *parts, json: [{id: chart/helm, lint: helm lint .}, {id: infra/terraform, build: terraform validate, test: $absent}]}
    - {run: rm -r infra && overseer rules eval facts.has_own_code, json: true}
    - {write: {api/go.mod: module a}, run: overseer rules eval facts.stacks, json: [go]}
    - write: {.overseer/sentinel.yml: "facts: {part_folders: {data: ['**', chart]}}"}
      run: overseer rules eval facts.stacks
      json: [go, helm]

- name: a Flutter app is the main part beside a small server, and its platforms' shells are no parts
  files:
    app/pubspec.yaml: "name: shop\ndependencies: {flutter: {sdk: flutter}}\n"
    app/lib/main.dart: void main() {}
    app/test/shop_test.dart: void main() {}
    app/linux/CMakeLists.txt: project(runner)
    server/Cargo.toml: "[package]\nname = 'relay'\n[dependencies]\naxum = '1'"
    server/src/main.rs: fn main() {}
  steps:
    - {run: *parts, json: [{id: app/dart, test: flutter test, lint: flutter analyze}, {id: server/rust}]}
    - {run: overseer rules eval facts.main, json: {id: server/rust}}
    - {run: "for n in 1 2 3 4; do echo 'int a = 1;' > app/lib/$n.dart; done; overseer rules eval facts.main", json: {id: app/dart, kind: application}}

- name: a stray Gemfile gives a Node.js project no Ruby tests
  files:
    package.json: '{"scripts": {"test": "node --test"}}'
    test/a.test.js: ""
    Gemfile: gem "fastlane"
    ios/scripts/pods.rb: "puts 1"
  steps:
    - {run: *parts, json: [{id: node}]}
    - {write: {Rakefile: "task :docs"}, run: *parts, json: [{id: ruby, test: $absent}, {id: node}]}
    - {write: {Rakefile: "Rake::TestTask.new"}, run: *parts, json: [{id: ruby, test: bundle exec rake test}, {id: node}]}
