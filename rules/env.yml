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
      networks: (?i:(?:https?|no|all)_proxy)|SSL_CERT_(?:FILE|DIR)|KUBERNETES_SERVICE_.*
      toolchains: NODE_ENV|MIX_.*|RAILS_ENV|RACK_ENV|BUNDLE_.*|CARGO.*|RUST.*|OUT_DIR|GOPATH|VIRTUAL_ENV|PYTHON.*|DJANGO_SETTINGS_MODULE|DEV|PROD|MODE|SSR|BASE_URL
      launchers: npm_.*|NODE_OPTIONS|NEXT_RUNTIME|NEXT_PHASE|VITEST|JEST_WORKER_ID|JAVA_HOME|RELEASE_(?:NAME|ROOT|NODE)|ASPNETCORE_ENVIRONMENT
      ci: CI|(?:CI|RUNNER)_.*|GITHUB_(?:ACTIONS|API_URL|SERVER_URL|ENV|OUTPUT|REF|REPOSITORY|SHA|WORKSPACE)
  secret_names:
    description: A pattern for the names of variables that hold secrets
    data: SECRET|PASSW|PASSPHRASE|TOKEN|CRED|PRIVATE|SALT|PEPPER|WEBHOOK|BEARER|(KEY|PASS|PWD)S?[0-9]*($|_)|(^|_)(PW|PSW|PIN|DSN|AUTH|JWT|PAT|PSK|SK|HMAC|SIG)[0-9]*($|_)
  secret_values:
    description: Patterns for defaults that are secrets, besides those that look generated
    data:
      keys: '^(?:[srp]k[_-](?:live|test|ant|proj)|sk[_-]|whsec_|gh[opsur]_|github_pat_|gl(?:pat|ptt|rt|dt)-|xox[a-z]-|xapp-|npm_|pypi-|hf_|shp(?:at|ca|pa|ss)_|dckr_|do[opr]_v1_|key-|re_)'
      cloud_keys: '^(?:A[KS]IA|AIza|GOCSPX-|SG\.|eyJ|AGE-SECRET|-----BEGIN)'
      addresses: '://[^/@]*@|^[^:/@ ]+:[^/@ ]+@|hooks\.slack\.com/|/webhooks?/.'
      words: '(?i)s[e3]cr[e3]t|p[a@4]ssw|token[=:]|(?:key|pwd|sig)=|hunter2|letmein'
      identifiers: '(?i)^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-'
  extra_variables:
    description: Uses of variables that overseer cannot see, as `{name, required, default, path, line}`
    data: []

  env_examples:
    description: The example env files of the root and of each part, which serve the whole repository
    private: true
    value: glob(([''] + facts.parts | map(attribute='prefix') | map('glob_escape') | list) | product([facts.env_example_names]) | map('join') | list)
  local_env_examples:
    description: All example env files. Each serves at least its own folder.
    private: true
    value: glob('**/' ~ facts.env_example_names)
  env_example_names:
    description: A glob for the names of example env files
    data: "{.env.{example,sample,template,dist,local.example},{example,sample}.env,env.{example,sample}}"
  code_variables:
    description: Each read of a variable in the code, as `{name, required, default, path, line}`
    computed: true
  variable_uses:
    description: Every use of a variable in the same form, those of Compose first
    computed: true
  variable_doubts:
    description: The places where variables may be read in a way that could not be examined
    computed: true
  variable_map:
    description: Each variable with the places that use and declare it, and no value
    computed: true
  example_entries:
    description: The variables that an example file should list, with any `default` that is no secret
    computed: true
  required_variables:
    description: The variables that must be set, each at its first use
    value: facts.variable_map | selectattr('required')
  # The first release's templates name these two, and people have ejected copies of those.
  placeholder_variables: {description: "Empty: `code_variables` has them", data: []}
  compose_settings:
    description: The variables to which Compose gives a value in some container
    each_item: facts.compose_services
    collect: value.environment | map('regex_find', '\A([^=]+)=') | select | list
    flatten: true
    unique: true

rules:
  - id: env/example
    description: There is an example env file, and it is no placeholder
    gate_only: true
    each_item: "[{'path': facts.env_example_path, 'line': 1}]"
    assert: facts.env_example and 'TODO(overseer)' not in (read(value.path) or '')
    message: "{{ 'the file is still a placeholder' if facts.env_example else 'there is no example env file, or git ignores it' }}"
    help: >-
      {{ 'list the variables there, and delete the line with the marker' if facts.env_example
      else '`overseer secrets-template` writes one, or says why it cannot' }}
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

  - id: env/examined
    description: No variable may be read in a way that could not be examined
    gate_only: true
    each_item: facts.variable_doubts or [{}]
    assert: not value.text
    message: "this file may read variables that were not found: {{ value.text }}"
    help: "mend that, or list what it reads in `facts.extra_variables`, as `{name: NAME, required: true, path: {{ value.path }}}`"
    examples:
      - {files: {a.py: "def broken(:", b.swift: "print(1)"}, expect: pass}
      - {files: {a.c: "int main() {\n  use(getenv(\"API_URL\"));\n}"}, expect: fail, findings: ["a.c:2"], says: its language}
      - {files: {a.py: "os.environ[region + '_URL']"}, expect: fail, says: worked out}

  - id: env/complete
    description: The example env file covers every required variable
    gate_only: true
    proves:
      - '^(?:the )?(?:\.env\.(?:example|sample|template)|(?:example|sample)\.env) (?:covers|lists|documents|includes|has) (?:all |every |the )*(?:required )?(?:env(?:ironment)? )?var(?:iable)?s?$'
      - '^(?:all )?(?:required )?env(?:ironment)? var(?:iable)?s (?:are )?(?:documented|listed) in \.env\.(?:example|sample|template)$'
    needs: [compose/parses]
    all: [env/example, env/declared, env/examined, compose/loads]
    examples:
      - {files: {index.js: "connect(process.env.API_URL)", .env.example: API_URL=}, expect: pass}
      - {files: {index.js: "connect(process.env.API_URL)", .env.example: OTHER=}, expect: fail, says: API_URL}
