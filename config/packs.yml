# The built-in rule files that `overseer check` runs. A stack's pack applies only where that stack is found.
packs: [repository, hygiene, secrets, portability, docs, docker, actions, compose, docs-style,
        rust, node, python, go, elixir, php, ruby, java, kubernetes, terraform, versions]

# Named lists of globs that the packs share.
path_sets:
  # Other people's code, and what a build leaves behind.
  vendored:
    - "**/{node_modules,vendor,vendored,_vendor,third_party,third-party,.yarn,.venv,venv,site-packages,Pods}/**"
    - "{target,_build,deps,dist}/**"
  # Inputs of tests, which may be wrong on purpose.
  fixtures:
    - "**/{fixtures,Fixtures,fixture,__fixtures__,testdata,test-data,test_data,__snapshots__,snapshots}/**"
  # Files that a generator fills in, which need not parse or resolve as they stand.
  templates:
    - "**/{template,templates,blueprints,skeleton}/**"
  # Tests, and code that only shows or tries something.
  tests:
    - "**/{test,tests,Tests,__tests__,spec,testing,e2e,benches,example,examples,.examples,_examples,samples,playground}/**"
    - "**/*{_test.go,_test.py,_test.exs,_tests.rs,.test.js,.test.ts,.test.tsx,.spec.js,.spec.ts,.spec.tsx}"
    - "**/tests.rs"
  # More code that is never deployed, where made-up passwords and paths are usual.
  demos:
    - "**/{demo,demos,sample,mock,mocks,__mocks__,benchmark,benchmarks,cypress,androidTest,integration-tests}/**"
    - "**/*{Tests,-tests,_tests}/**"
    - "**/{test_*.py,conftest.py,*_spec.rb,*.stories.tsx,*.test.jsx,*.test.mjs}"
  source:
    - "**/*.{c,h,cc,cpp,hpp,cs,go,java,kt,scala,swift,rs,py,rb,php,ex,exs,js,jsx,mjs,cjs,ts,tsx,vue,svelte,sh,tf}"
    - "**/*.{cxx,m,mm,kts,groovy,dart,mts,cts,astro,bash,ps1,lua,pl,r,R,jl,hs,ml,fs,vb,clj,erl,zig,sol,rake}"
  # What is written by hand and has comments, but is no program.
  other_source:
    - "**/*.{css,scss,less,html,erb,heex,sql,proto,graphql,yml,yaml,toml,xml,gradle,cmake,hcl,ini}"
    - "**/{Dockerfile,Containerfile,Makefile,Gemfile,Rakefile,Jenkinsfile,CMakeLists.txt}"
