description: Credentials that must not be committed. No finding quotes one.

# The examples spell their made-up credentials with YAML escapes, so that no scanner takes this file for a leak.
rules:
  - id: secrets/none
    description: No rule of the secrets pack finds anything
    gate_only: true
    all: [secrets/private-keys, secrets/tokens, secrets/tokens-in-tests, secrets/assignments, secrets/url-passwords,
          secrets/env-files, secrets/credential-files]
    help: "`overseer check --only secrets` shows the places"
    proves:
      - '^(there are )?no (hard-?coded |plain-?text )?(secrets|credentials|api keys)( or (secrets|credentials|api keys|tokens))?(( are)? (committed|checked in|hard-?coded))?( (in|to|into) (the )?(repo|repository|code|codebase|source( code)?))?$'
      - '^(secrets|credentials) are (not|never) (committed|checked in|hard-?coded)$'
    examples:
      - {files: {app.py: 'key = os.environ["API_KEY"]'}, expect: pass}
      - {files: {.env: "DB_PASSWORD=k8\x56q2mZx7Lp"}, expect: fail}

  - id: secrets/private-keys
    description: No file outside tests and examples holds a private key
    params: {allow_paths: '(?i)tests?[^a-z]|localhost|snakeoil|dummy|fake|mock|example|sample'}
    files: "**"
    exclude: &not_shipped ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}", "{{ path_sets.tests }}"]
    # The header alone is common in parsers and manuals, so some of the key itself must follow.
    forbids: '-----BEGIN [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----(?:[ \t\r\n"'',+#]|\\[rn]|[A-Za-z-]+: .*)+[A-Za-z0-9+/]{60}'
    where: match and path | replace("latest", "") is not matching(params.allow_paths)
    message: this is a private key
    help: &revoke revoke it, since history keeps it, and load the new one from the environment or a secret store
    examples:
      - {files: {pem.py: "HEADER = '-----BEGIN PRIV\x41TE KEY-----'"}, expect: pass}
      - files: {deploy/key: &key "-----BEGIN RSA PRIV\x41TE KEY-----\nq7Zt0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO4wXk0NzB7vQy3MrC8lJh1SfD5aGp\n"}
        expect: fail
        findings: ["deploy/key:1"]
      - files: {account.json: "{\"private_key\": \"-----BEGIN PRIV\x41TE KEY-----\\nq7Zt0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO4wXk0NzB7vQy3MrC8lJh1SfD5aGp\\n\"}"}
        expect: fail
      - {files: {main.go: "", testdata/server.key: *key, certs/localhost.key: *key}, expect: pass}

  - id: secrets/tokens
    description: No file holds a token in the format of a known service
    params:
      # Patterns of your own, by the name that a finding gives them.
      more: {}
      known:
        an AWS access key: 'A[KS]IA[A-Z2-7]{16}(?-u:\b)'
        an Azure storage key: 'AccountKey=[A-Za-z0-9+/]{86}=='
        a Google OAuth client secret: 'GOCSPX-[A-Za-z0-9_-]{28}'
        a DigitalOcean token: 'do[opr]_v1_[0-9a-f]{64}'
        a GitHub token: 'gh[opsur]_[A-Za-z0-9]{36}|github_pat_[A-Za-z0-9_]{70}'
        a GitLab token: 'gl(?:pat|ptt|rt|dt)-[A-Za-z0-9_-]{20}'
        an npm token: 'npm_[A-Za-z0-9]{36}(?-u:\b)'
        a PyPI token: 'pypi-AgE[A-Za-z0-9_-]{60}'
        a RubyGems key: 'rubygems_[0-9a-f]{48}'
        a Docker Hub token: 'dckr_pat_[A-Za-z0-9_-]{27}'
        an Anthropic key: 'sk-ant-[a-z]{3,5}[0-9]{2}-[A-Za-z0-9_-]{40}'
        an OpenAI key: 'sk-(?:proj|svcacct|admin)-[A-Za-z0-9_-]{40}|sk-[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20}'
        a Hugging Face token: 'hf_[A-Za-z]{34}(?-u:\b)'
        a SendGrid key: 'SG\.[A-Za-z0-9_-]{22}\.[A-Za-z0-9_-]{43}'
        a Slack token: 'xox[abpr]-[0-9]{8,14}-[A-Za-z0-9-]{24}'
        a Slack webhook: 'hooks\.slack\.com/services/T[A-Z0-9]{8,}/B[A-Z0-9]{8,}/[A-Za-z0-9]{24}'
        a live Stripe key: '[rs]k_live_[A-Za-z0-9]{24}'
        a Shopify token: 'shp(?:at|ca|pa|ss)_[0-9a-f]{32}'
        an age identity: 'AGE-SECRET-KEY-1[A-Z0-9]{58}'
      # Matches that are known to be harmless. The default ends with the published key of Azure's emulator.
      allow: '(?i)example|sample|dummy|fake|xxxx|123456|abcdef|000000|your|redacted|Eby8vdM02x'
    files: "**"
    exclude: *not_shipped
    forbids: '(?-u:\b)(?:{{ params.known | merge(params.more) | values | select | join("|") }})'
    where: match is not matching(params.allow) and match[-16:] | entropy > 2.75
    message: >-
      this is {% for name, pattern in params.known | merge(params.more) | items
      if pattern and match is matching(pattern) %}{{ name if loop.first else "" }}{% endfor %}
    help: *revoke
    examples:
      - {files: {README.md: "Set it to gh\x70_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx or AK\x49AIOSFODNN7EXAMPLE."}, expect: pass}
      - {files: {ci.sh: &token "T=gh\x70_q7Zt0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO"}, expect: fail, says: this is a GitHub token}
      - {files: {a.tf: "id = \"AK\x49AQ7ZT5BVN3KXW2SLM\""}, expect: fail, says: AWS}
      - {files: {a.py: "k = 'sk-\x61nt-api03-q7Zt0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO4wXk0NzB'"}, expect: fail, says: Anthropic}
      - {files: {a.js: "pay('sk_\x6cive_q7Zt0bVn3KxW8sLm1RcY5dHj')"}, expect: fail, says: Stripe}
      - params: {more: {an internal token: "corp_[a-z0-9]{16}"}}
        files: {a.txt: corp_q7zt0bvn3kxw8slm}
        expect: fail
        says: an internal token

  - id: secrets/tokens-in-tests
    use: secrets/tokens
    description: Tests, fixtures and examples hold no token that looks real
    severity: warning
    files: ["{{ path_sets.fixtures }}", "{{ path_sets.tests }}"]
    exclude: "{{ path_sets.vendored }}"
    help: if it is real, revoke it; if it is made up, put `fake` or `example` in it
    examples:
      - {files: {tests/a.py: "T=gh\x70_fake0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO"}, expect: pass}
      - {files: {tests/a.py: *token}, expect: fail}

  - id: secrets/assignments
    description: No random-looking text is assigned to a name such as password or api_key
    severity: warning
    params: {min_entropy: 3.5}
    files:
      - "{{ path_sets.source }}"
      - "**/*.{yml,yaml,json,toml,ini,cfg,conf,properties,tfvars,env,env.example,env.sample}"
      - "!**/{.env,config/dev.exs,config/test.exs}"
    exclude: *not_shipped
    forbids: '(?i-u:password|passwd|secret|secret_?key(?:_base)?|(?:access|api|private|role)_?key|_token|(?:api|auth|access|bot)token)["'']?[ \t]*(?::|=|:=|=>)[ \t]*["'']?(?<text>eyJ[A-Za-z0-9_.-]{60,}|[A-Za-z0-9+/_=!@#%^&*~-]{16,})(?:["'']|$)'
    # Names and phrases have long runs of letters or few digits; generated keys have neither.
    where: >-
      value.text | entropy >= params.min_entropy
      and value.text | regex_findall("[0-9]+") | length >= 3
      and value.text is not matching("(?i)example|sample|dummy|fake|change|test|your|xxxx|12345|abcde")
    message: a secret seems to be written out here
    help: read it from the environment or a secret store, and replace it if it was ever pushed
    examples:
      - {files: {a.py: "password = read_password_from_file\napi_key = 'your-api-key-goes-here'"}, expect: pass}
      - {files: {a.py: "API_KEY = 'q7Zt0bVn\x33KxW8sLm1RcY'"}, expect: fail}
      - {files: {.env.example: "MAIL_TOKEN=q7Zt0bVn\x33KxW8sLm1RcY\n"}, expect: fail}
      - {files: {a.yml: "db:\n  password: q7Zt0bVn\x33KxW8sLm1RcY\n"}, expect: fail, findings: ["a.yml:2"]}

  - id: secrets/url-passwords
    description: No address of a remote service has a password in it
    severity: warning
    files: "**"
    exclude: *not_shipped
    forbids: '(?:postgres|postgresql|mysql|mariadb|mongodb|mongodb\+srv|rediss?|amqps?|smtps?|https)://[A-Za-z0-9_.%-]*:(?<password>[A-Za-z0-9_.%!~+=-]{8,})@(?<host>[A-Za-z0-9-]+\.[A-Za-z0-9.-]+)'
    where: >-
      value.password is matching("[0-9]") and value.password is matching("[A-Za-z]")
      and value.password is not matching("(?i)pass|secret|token|change|your|xxxx|1234")
      and value.host is not matching("(?i)example|^127\.|^0\.|\.(test|local|localhost|invalid)$")
    message: this address has a password in it
    help: read the address from the environment, and change the password if it was ever pushed
    examples:
      - {files: {a.yml: "url: postgres://app:k8Vq2mZx7Lp\x40db/app\nb: https://u:password1\x40corp.net"}, expect: pass}
      - {files: {a.yml: "url: postgres://app:k8Vq2mZx7Lp\x40db.corp.net/app"}, expect: fail}

  - id: secrets/env-files
    description: An env file that holds a secret is ignored
    severity: warning
    files: "**/.env{,.local,.prod,.production,.staging,.development.local,.production.local,.test.local}"
    exclude: *not_shipped
    forbids: '^[ \t]*(?:export[ \t]+)?(?<name>[A-Za-z0-9_]*(?i-u:password|passwd|_pass|secret|token|_key|apikey|secret_key_base))[ \t]*=[ \t]*["'']?(?<text>[^ \t\r\n"''#$<][^ \t\r\n"'']{3,})'
    where: >-
      value.name is not matching("(?i)public|publishable")
      and value.text is not matching("(?i)change|example|your|xxx|todo|^(op://|true$|false$|null$|encrypted:)")
    message: "{{ value.name }} has a value here, and the file is not ignored"
    help: ignore the file, run `git rm --cached {{ path | shell }}` if it was committed, and list the names in .env.example
    fix: {path: .gitignore, append: "{{ file.name }}"}
    examples:
      - {files: {.env: "PORT=80\nAPP_SECRET=\nDB_PASSWORD=changeme\nAPI_KEY=${KEY}\n"}, expect: pass}
      - {files: {.env: "export DB_PASSWORD=k8\x56q2mZx7Lp\n"}, expect: fail, says: DB_PASSWORD, fixed: {.gitignore: ".env\n"}}

  - id: secrets/credential-files
    description: No file whose purpose is to hold credentials is in the repository
    severity: warning
    files:
      - "**/{.netrc,_netrc,.git-credentials,.pgpass,.vault-token,.aws/credentials,config/master.key}"
      - "**/*.{p12,pfx,jks,keystore,kdbx,ppk,tfstate,tfstate.backup}"
      - "!**/debug.keystore"
    exclude: *not_shipped
    exists: false
    message: a file such as {{ file.name }} usually holds credentials
    help: ignore it, and if it was committed remove it and replace what it held
    examples:
      - {files: {android/debug.keystore: ""}, expect: pass}
      - {files: {infra/terraform.tfstate: "{}"}, expect: fail}
