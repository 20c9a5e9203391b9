# Environment variables: where they are read, which are required, and whether the example file lists them.
facts:
  env_example:
    description: The example env file, if there is one
    value: >-
      ['.env.example', '.env.sample', '.env.template', '.env.dist', 'example.env', 'sample.env', 'env.example', 'env.sample']
      | intersect(glob('*')) | first
  env_example_path:
    value: facts.env_example or '.env.example'
  ambient_variables:
    description: Patterns for variables that a system, toolchain or CI runner supplies
    data:
      system: HOME|HOMEDRIVE|HOMEPATH|PATH|PWD|USER|USERNAME|USERPROFILE|SHELL|TERM|LANG|TMPDIR|TEMP|TMP|HOSTNAME|EDITOR|PAGER|APPDATA|(?:LC|XDG)_.*|(?:NO|FORCE)_COLOR
      toolchains: NODE_ENV|MIX_.*|RAILS_ENV|RACK_ENV|BUNDLE_.*|CARGO.*|RUST.*|OUT_DIR|GOPATH|VIRTUAL_ENV|PYTHON.*|DJANGO_SETTINGS_MODULE|DEV|PROD|MODE|SSR|BASE_URL
      ci: CI|(?:CI|RUNNER)_.*|GITHUB_(?:ACTIONS|API_URL|SERVER_URL|ENV|OUTPUT|REF|REPOSITORY|SHA|WORKSPACE)
  secret_names:
    description: A pattern for the names of variables that hold secrets
    data: SECRET|PASSWORD|PASSWD|TOKEN|CREDENTIAL|PRIVATE|SALT|(^|_)(KEY|PASS|DSN)($|_)

  # Only values are interpolated, so comments and keys do not count. `$$` is a plain dollar sign.
  compose_references:
    each_item: facts.compose_files
    collect: >-
      load(value) | query('$..*') | select('string') | join('\n') | replace('$$', '')
      | regex_findall('[$](?:[{](?<braced>[A-Za-z_][A-Za-z0-9_]*)(?:(?<operator>:?[-+?])(?<default>[^${}]*[}])?)?|(?<bare>[A-Za-z_][A-Za-z0-9_]*))')
      | unique | map('merge', {'path': value}) | list
    flatten: true
  compose_variables:
    description: Each variable that the Compose files interpolate, as `{name, required, default, path, line}`
    each_item: facts.compose_references
    where: (value.braced or value.bare) not in ['COMPOSE_PROJECT_NAME', 'HOME', 'PATH', 'PWD', 'USER']
    collect: >-
      {'name': value.braced or value.bare, 'required': not value.operator or '?' in value.operator,
       'default': value.default[:-1] if value.default and '-' in value.operator else none, 'path': value.path,
       'line': read(value.path) | split('${' ~ value.braced if value.braced else '$' ~ value.bare) | first | split('\n') | list | length}
  compose_passes:
    each_item: facts.compose_files
    collect: >-
      (load(value) | query('$.services.*.environment') + load(value) | query('$.services.*.build.args'))
      | select('mapping') | map('items') | flatten | selectattr('1', 'none') | map(attribute='0')
      | chain(load(value) | query('$.services.*.environment') | reject('mapping') | flatten,
          load(value) | query('$.services.*.build.args') | reject('mapping') | flatten,
          load(value) | query("$['secrets','configs'].*.environment"))
      | select('matching', '\A[A-Za-z_][A-Za-z0-9_]*\z') | unique(case_sensitive=true) | product([value])
    flatten: true
  # Compose does not warn of these when they are unset, so only the code can require them.
  passed_variables:
    description: Each variable that Compose hands on by name alone, in the same form
    each_item: facts.compose_passes
    collect: >-
      {'name': value[0], 'required': false, 'default': none, 'path': value[1],
       'line': read(value[1]) | regex_split('(?-u:\b)' ~ value[0] ~ '(?-u:\b)') | first | split('\n') | list | length}
  code_reads:
    files:
      - "**/*.{rs,go,py,js,mjs,cjs,jsx,ts,mts,tsx,svelte,vue,ex,exs,php,rb,java,kt,prisma}"
      - "**/config/{database,cable,storage}.yml"
    exclude:
      - "**/{test,tests,spec,__tests__,e2e,testdata,fixtures,examples,example,benches,benchmarks,docs,scripts}"
      - "**/{node_modules,vendor,third_party,dist,.*}"
      - "**/{*_test.go,*.{test,spec,min}.*,test_*.py,conftest.py,build.rs,test.exs}"
    each_match: >-
      (?<call>process\.env\.|import\.meta\.env\.|(?:process\.env\[|environ\[|environ\.get\(|[Gg]etenv\(|LookupEnv\(|env::var(?:_os)?\(|ENV\[|ENV\.fetch\(|_env!?\(|env\()["'])(?<name>[A-Z][A-Z0-9_]+)(?<handled>"\)\r?\n *\.(?:unwrap_or|ok|map|is_)|["']?[\])]?(?:[ \t\r\n]*(?:\|\||\?\?)|[ \t\r]*\n[ \t]*(?:\?|&&))(?:[ \t\r\n]|#.*\n)*(?<raises>raise|throw)?)?
    where: line is not matching('^[ \t]*(#|//|/?[*])')
    collect: >-
      value | merge({'path': path, 'line': line_number, 'key': path ~ ' ' ~ value.name,
        'tested': line | split(value.call ~ value.name) | select('matching', '(^|[^A-Za-z])if [(]?(os[.]|System[.]get)?$') | list,
        'before': line | split(value.call ~ value.name) | first, 'after': line | split(value.call ~ value.name) | last})
  # One test of a variable covers every read of it in that file.
  guarded_reads:
    each_item: facts.code_reads | groupby('key', case_sensitive=true)
    collect: "value.list | map('merge', {'guarded': value.list | selectattr('tested') | list | bool}) | list"
    flatten: true
  # A read is optional if it has a fallback, is only tested, or uses a call that expects to find nothing.
  code_variables:
    description: Each variable that the code reads, in the same form
    each_item: facts.guarded_reads
    where: >-
      value.after is not matching('^([a-z]|["\']?[\]]? *=[^=])') and value.before is not matching('(put|set|delete|remove) *$')
      and (value.call is endingwith('.') or value.after is matching('^["\']'))
    collect: >-
      {'name': value.name, 'path': value.path, 'line': value.line,
       'default': value.after | regex_find('^["\']?[\])]? *(?:,|[|][|]|[?][?]|or) *["\']?([A-Za-z0-9_./:-]+)["\']? *(?:[),;]|$)')
         if value.after is matching('^["\']?[\])]? *(?:,|[|][|]|[?][?]|or) *["\'0-9]') else none,
       'required': value.raises is string or value.after is matching('[|][|] *raise') or not (
         value.handled or value.guarded or
         value.after is matching('^["\'],|^["\']?[\])]* *([|][|]|[?][?:. ]|&&|[!=]=|or |in |do|[{]|[.](unwrap_or|ok|is_|map|present|presence|blank))')
         or value.before is matching('(^|[^A-Za-z])(if|unless|elif|match|case) |!$|&& *$')
         or value.call is matching('^(LookupEnv|env::var_os)') or value.call is startingwith('env(') and value.path is not endingwith('.prisma'))}
  placeholder_variables:
    description: Each variable in a Spring or Symfony configuration file, in the same form
    files: ["**/src/main/resources/application*.{properties,yml,yaml}", "config/{,packages/}*.yaml"]
    each_match: '(?:\$\{|%env\((?<processors>[a-z_:]*))(?<name>[A-Z][A-Z0-9_]+)(?::(?<default>[^}]*))?[})]'
    where: line is not matching('^[ \t]*#')
    collect: >-
      {'name': value.name, 'path': path, 'line': line_number, 'default': value.default,
       'required': value.default is none and 'default' not in (value.processors or '')}
  extra_variables:
    description: Further uses of variables that overseer cannot see, in the same form
    data: []

  compose_assignments:
    description: The variables that Compose itself gives to containers
    each_item: facts.compose_services
    collect: >-
      value.environment | map('regex_find', '\A(?<name>[^=]+)=') | select | map('merge', {'path': value.path, 'in': 'service'}) | list
    flatten: true
  compose_settings:
    value: facts.compose_assignments | map(attribute='name') | unique(case_sensitive=true)
  code_uses:
    each_item: facts.code_variables + facts.placeholder_variables + facts.extra_variables
    where: value.name is not matching('^(?:' ~ facts.ambient_variables | values | select | join('|') ~ ')$')
    collect: "value | merge({'in': 'code', 'required': value.required and value.name not in facts.compose_settings})"
  variable_uses:
    description: Every use of a variable, those of Compose first
    value: (facts.compose_variables + facts.passed_variables) | map('merge', {'in':'compose'}) | chain(facts.code_uses) | list
  env_examples:
    description: The example env files of the root and of each part
    value: >-
      glob(([''] + facts.parts | map(attribute='prefix') | map('glob_escape') | list) | product(['{.env.{example,sample,template,dist},{example,sample}.env,env.{example,sample}}'])
        | map('join') | list)
  env_declarations:
    description: Each entry of those files, as `{key, value, commented, path}`
    each_item: facts.env_examples
    collect: (load(value, 'dotenv-entries') or []) | map('merge', {'path':value}) | list
    flatten: true
  env_entries:
    each_item: facts.env_declarations
    collect: "{'name': value.key, 'commented': value.commented, 'path': value.path, 'in': 'example'}"
  variable_places:
    each_item: (facts.variable_uses + facts.env_entries + facts.compose_assignments) | groupby('name', case_sensitive=true)
    where: value.list | rejectattr('in', 'eq', 'service') | list
    collect: >-
      {'name': value.grouper, 'need': value.list | selectattr('required') | first or none,
       'uses': value.list | selectattr('in', 'in', ['compose', 'code']) | list,
       'entries': value.list | selectattr('in', 'eq', 'example') | list,
       'settings': value.list | selectattr('in', 'eq', 'service') | list}
  # Compose warns of a variable whose entry is commented out.
  variable_map:
    description: Each variable with the places that use and declare it, and no value
    each_item: facts.variable_places
    collect: >-
      {'name': value.name, 'path': value.need.path or none, 'line': value.need.line or none,
       'required': value.need is not none, 'secret': value.name is matching(facts.secret_names),
       'missing': value.need is not none
         and not (value.entries | rejectattr('commented') | list if value.need['in'] == 'compose' else value.entries),
       'uses': value.uses | length,
       'used_in': value.uses[:3] | map(attribute='path') | zip(value.uses | map(attribute='line')) | map('join', ':') | list,
       'declared_in': (value.entries + value.settings) | map(attribute='path') | unique | list}
  required_variables:
    description: The variables that must be set, each at its first use
    value: facts.variable_map | selectattr('required')
  undeclared_variables:
    description: Those of them that no example file lists
    value: facts.variable_map | selectattr('missing')

rules:
  - id: env/example
    description: There is an example env file, and it is no placeholder
    gate_only: true
    each_item: "[{'path': facts.env_example_path, 'line': 1}]"
    assert: facts.env_example and 'TODO(overseer)' not in (read(value.path) or '')
    message: "{{ 'the file is still a placeholder' if facts.env_example else 'there is no example env file, or git ignores it' }}"
    help: "`overseer secrets-template` writes one"
    fix: true
    examples:
      - {files: {example.env: A=1}, expect: pass}
      - {files: {.env.example: "# TODO(overseer): list them"}, expect: fail}
      - {expect: fail}

  - id: env/declared
    description: The example env file lists each variable that Compose or the code requires
    gate_only: true
    needs: [compose/parses]
    each_item: facts.required_variables
    assert: not value.missing
    message: "{{ value.name }} is required here, but {{ facts.env_example_path }} does not list it"
    help: add `{{ value.name }}=` to it, or give the variable a default
    fix: {path: "{{ facts.env_example_path }}", append: "{{ value.name }}="}
    examples:
      - files:
          compose.yml: "# ${NOTE}\nservices: {a: {image: '${IMAGE}:${TAG:-1}', command: 'echo $$HOME ${X-}'}}"
          .env.example: export IMAGE=a
        expect: pass
      - files: {compose.yml: "services: {a: {image: '${A:-${B}}'}}", .env.example: "# B=1"}
        expect: fail
        says: B is required
        fixed: {.env.example: "# B=1\nB=\n"}
      - files: {app.py: "a = os.getenv('A_A', 'x')\nb = os.environ['B_B']\n# os.environ['C_C']", tests/t.py: "os.environ['D_D']"}
        expect: fail
        findings: ["app.py:2"]
      - name: a fallback on the next line
        files: {compose.yml: "services: {a: {image: '${TAG}'}}", .env.example: TAG=1, a.js: "a = process.env.A_A\n  || 'x'\nb = process.env.B_B ||\n  'y'"}
        expect: pass
      - name: an error on the next line
        files: {a.exs: "System.get_env(\"A_A\") ||\n  raise \"unset\"", a.js: "a = process.env.B_B\nb = c || 'x'"}
        expect: fail
        findings: ["a.exs:1", "a.js:1"]
      - name: a variable that is handed on is required only if the code needs it
        files: {compose.yml: "services: {a: {environment: [A_A, B_B]}, b: {environment: {C_C: , D_D: 0}}}", a.py: "os.environ['B_B']\nos.environ['D_D']"}
        expect: fail
        findings: ["a.py:1"]

  - id: env/complete
    description: The example env file covers every required variable
    gate_only: true
    proves:
      - '^(?:the )?(?:\.env\.(?:example|sample|template)|(?:example|sample)\.env) (?:covers|lists|documents|includes|has) (?:all |every |the )*(?:required )?(?:env(?:ironment)? )?var(?:iable)?s?$'
      - '^(?:all )?(?:required )?env(?:ironment)? var(?:iable)?s (?:are )?(?:documented|listed) in \.env\.(?:example|sample|template)$'
    needs: [compose/parses]
    all: [env/example, env/declared]
    examples:
      - {files: {index.js: "connect(process.env.API_URL)", .env.example: API_URL=}, expect: pass}
      - {files: {index.js: "connect(process.env.API_URL)", .env.example: OTHER=}, expect: fail, says: API_URL}
