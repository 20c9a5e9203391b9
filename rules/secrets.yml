description: Credentials that must not be committed. No finding quotes one.

# The examples spell their made-up credentials with YAML escapes, so that no scanner takes this file for a leak.
rules:
  - id: secrets/none
    description: No rule of the secrets pack finds anything, in any file
    gate_only: true
    exhaustive: true
    all: [secrets/private-keys-anywhere, secrets/tokens-anywhere, secrets/assignments-anywhere,
          secrets/url-passwords, secrets/env-files, secrets/credential-files]
    proves:
      - '^(there are )?no (hard-?coded |plain-?text )?(secrets|credentials|api keys)( or (secrets|credentials|api keys|tokens))?(( are)? (committed|checked in|hard-?coded))?( (in|to|into) (the )?(repo|repository|code|codebase|source( code)?))?$'
      - '^(secrets|credentials) are not (committed|checked in|hard-?coded)$'
    examples:
      - {files: {app.py: 'key = os.environ["API_KEY"]'}, expect: pass}
      - {files: {.env: "DB_PASSWORD=k8\x56q2mZx7Lp"}, expect: fail}
      - {files: {vendor/a.js: "T=gh\x70_q7Zt0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO"}, expect: fail}

  - id: secrets/private-keys
    description: No file outside tests and examples holds a private key
    params:
      allow_paths: '(?i)tests?[^a-z]|localhost|snakeoil|dummy|fake|mock|example|sample|demo[^a-z]|self.?signed'
      # What follows this in a file is a test: Rust's inline tests, and the samples beside a pattern for secrets.
      tests_from: &tests_from '^#\[cfg\(test\)\]\s*(pub )?mod [a-z_]+ \{|(AKIA|gh[a-z]_|xox[a-z]-|glpat-|sk_live_|sk-ant-[a-z0-9-]*)[\[(]'
      forms:
        # The header alone is common in parsers and manuals, so some of the key itself must follow.
        PEM: '-----BEGIN [A-Z0-9 ]{0,16}PRIVATE KEY(?: BLOCK)?-----(?:[ \t\r\n"'',+#]|\\+[rn]|&#[x0-9AD]+;|[A-Za-z-]+: .*)+[A-Za-z0-9+/]{60}'
        PEM in base64: 'LS0tLS1CRUdJTiB(?:QUklWQVRFIEtFWS0t|SU0EgUFJJVkFURSBLRVkt|FQyBQUklWQVRFIEtFWS0t|PUEVOU1NIIFBSSVZBVEUgS0VZ)[A-Za-z0-9+/]{60}'
        PuTTY: '^Private-Lines: [0-9]+\r?\n[A-Za-z0-9+/]{40}'
    files: "**"
    # A build's output is shipped, so here it does not count as vendored.
    exclude: &not_shipped ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}", "{{ path_sets.tests }}", "!dist/**"]
    forbids: '{{ params.forms | values | select | join("|") }}'
    where: >-
      not (params.allow_paths and path | replace("latest", "") is matching(params.allow_paths))
      and not (params.tests_from and file.text | regex_count(params.tests_from, 1, line_number))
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

  - id: secrets/private-keys-anywhere
    use: secrets/private-keys
    description: No file holds a private key, whatever its name
    gate_only: true
    params: {allow_paths: "", tests_from: ""}
    examples:
      - {files: {a.txt: Text.}, expect: pass}
      - {files: {localhost.key: *key}, expect: fail}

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
        a GitLab token: 'gl(?:pat|ptt|rt|dt|oas|soat|agent)-[A-Za-z0-9_-]{20}'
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
        a 1Password service token: 'ops_eyJ[A-Za-z0-9+/_-]{80}'
        an Atlassian token: 'ATATT3[A-Za-z0-9_=-]{80}'
        a Brevo key: 'xkeysib-[0-9a-f]{64}'
        a Discord webhook: 'discord(?:app)?\.com/api/webhooks/[0-9]{17,20}/[A-Za-z0-9_-]{60}'
        a Doppler token: 'dp\.(?:pt|st|sa)\.(?:[a-z0-9_-]+\.)?[A-Za-z0-9]{40}'
        a Grafana token: 'glc_eyJ[A-Za-z0-9+/]{60}|glsa_[A-Za-z0-9]{32}_[0-9a-f]{8}'
        a Linear key: 'lin_api_[A-Za-z0-9]{40}'
        an OpenRouter key: 'sk-or-v1-[0-9a-f]{64}'
        a PlanetScale secret: 'pscale_(?:tkn|pw|oauth)_[A-Za-z0-9_-]{32}'
        a Postman key: 'PMAK-[0-9a-f]{24}-[0-9a-f]{34}'
        a Sentry token: 'sntrys_eyJ[A-Za-z0-9+/]{60}|sntryu_[0-9a-f]{64}'
        a Slack app token: 'xapp-1-[A-Z0-9]{9,12}-[0-9]{10,14}-[0-9a-f]{40}'
        a Supabase secret key: 'sb_secret_[A-Za-z0-9_-]{30}'
        a Terraform Cloud token: '\.atlasv1\.[A-Za-z0-9_-]{60}'
        a Vault token: 'hv[sb]\.(?:CAES|AAAA)[A-Za-z0-9_-]{60}'
      # Matches that are known to be harmless. The default ends with the published key of Azure's emulator.
      allow: '(?i)example|sample|dummy|fake|xxxx|123456|abcdef|abc123|000000|your|redacted|Eby8vdM02x'
      # A signed link names a key, and does not give it away.
      other_lines: '([?&;]|u0026)(X-Amz-Credential|AWSAccessKeyId|SubscriptionId)=A[KS]IA'
      tests_from: *tests_from
    files: "**"
    exclude: *not_shipped
    forbids: '(?-u:\b)(?:{{ params.known | merge(params.more) | values | select | join("|") }})'
    where: >-
      match is not matching(params.allow) and match[-16:] | entropy > 2.75 and line is not matching(params.other_lines)
      and not file.text | regex_count(params.tests_from, 1, line_number)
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

  - id: secrets/tokens-anywhere
    use: secrets/tokens
    description: No file holds a token that looks real, whether or not it is a test
    gate_only: true
    where: >-
      match is not matching(params.allow) and match[-16:] | entropy > 2.75 and line is not matching(params.other_lines)
    examples:
      - {files: {src/a.rs: "// Set GH_TOKEN."}, expect: pass}
      - {files: {src/a.rs: "#[cfg(test)]\nmod tests {\n// gh\x70_q7Zt0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO"}, expect: fail}

  - id: secrets/tokens-in-tests
    use: secrets/tokens-anywhere
    description: Tests, fixtures and examples hold no token that looks real
    severity: warning
    files: ["{{ path_sets.fixtures }}", "{{ path_sets.tests }}"]
    exclude: "{{ path_sets.vendored }}"
    help: &if_real if it is real, revoke it; if it is made up, put `fake` or `example` in it
    examples:
      - {files: {tests/a.py: "T=gh\x70_fake0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO"}, expect: pass}
      - {files: {tests/a.py: *token}, expect: fail}

  - id: secrets/tokens-in-samples
    use: secrets/tokens
    description: Nor do inline tests, or the samples beside a pattern for tokens
    severity: warning
    where: >-
      match is not matching(params.allow) and match[-16:] | entropy > 2.75 and line is not matching(params.other_lines)
      and file.text | regex_count(params.tests_from, 1, line_number)
    help: *if_real
    examples:
      - {files: {ci.sh: *token}, expect: pass}
      - {files: {redact.py: "PATTERN = 'gh\x70_[a-z]+'\nSAMPLE = 'gh\x70_q7Zt0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO'"}, expect: fail}

  - id: secrets/assignments
    description: No random-looking text is assigned to a name such as password or api_key
    severity: warning
    params:
      min_entropy: 3.5
      # How a name ends, in any letter case.
      names:
        password: 'pass(?:word|wd|phrase)|_pass|[_;]pwd|pass"?:|pwd:|"pwd":|requirepass|identified by'
        secret: 'secret|credentials?'
        token: 'token|bearer|authorization|:_auth|"auth"'
        key: '(?<api>api[_.-]?key)|(?:access|private|signing|encryption|account|master|license|subscription)[_.-]?key|(?:app|auth|role)_key|(?-i:_KEY)'
      endings: '(?:[_.-]?(?:key|base|value|prod|production|live|staging|[0-9]))*'
      # What stands between the name and the text.
      forms:
        block scalar: '"?: [>|][+-]?\r?\n[ \t]+'
        default of a variable: ':[-=]'
        assignment: '(?:\\?["''\]]){0,2}[ \t]*(?:: ?&?[A-Za-z]+ )?(?:=>|[:?]=|[:=])[ \t]*(?:["'']?Basic )?'
        fallback: '["''\])]*[ \t]*(?:\|\||\?\?|\?:|or )[ \t]*'
        next argument: '["''],[ \t]*(?:default=)?'
        name and value: '["'']?,?[ \t\r\n]+["'']?(?:value|defaultValue)["'']?[ \t]*[:=][ \t]*'
        Terraform variable: '" \{(?:[ \t\r\n]+(?:type|description|sensitive) .*)*[ \t\r\n]+default += +'
        XML: '"?>(?:<!\[CDATA\[)?|</key>[ \t\r\n]*<string>'
        setter or directive: '\(|[ \t]+'
      # The text, with a digit or a mix of letter cases that no word has.
      texts:
        in double quotes: '"[!#-~]*(?:[0-9]|[A-Z][a-z][A-Z])[!#-~]*"'
        in single quotes: "'[!-&(-~]*(?:[0-9]|[A-Z][a-z][A-Z])[!-&(-~]*'"
        bare: '(?:\\"|`)?[!#-&*+\--:=?-Z^_a-z~]*(?:[0-9]|[A-Z][a-z][A-Z])[!#-&(*+\--:=?-Z^_a-z~]*'
      # Texts that are no secret. `P@ssw0rd` and base64 are matched as what they spell, too.
      harmless:
        placeholder: '(?i-u)example|sample|dummy|fake|change|test|your|xxxx|1234|abcde|qwerty|insecure|placeholder|redacted|replace'
        default: '(?i-u)^[!-~]{0,12}(passw|secret|token)[!-~]{0,10}$|^(admin|administrator|root|guest|user|postgres|mysql|minio|local|dev)[!-~]{0,8}$'
        words: '^[a-z0-9 _-]*[ _-](password|secret|token|key)[a-z _-]*$|^[a-z_-]+:$'
        reference: '^(\$[A-Za-z_][A-Za-z0-9_.:>-]*$|[{<\\]|[%@&*][A-Za-z_][A-Za-z0-9_.]*[%@]?$|\(\(|\.{0,2}/[a-z_.-]+/|~/|arn:|projects/)|[$#%][{(]|\{\{|://'
        code: '^[A-Za-z_$!][A-Za-z0-9_.:$?!-]*\([A-Za-z0-9_.:(&*$]*$|^[A-Za-z_]+(\.|::|\?\.)[A-Za-z_]+[0-9]{0,3}[A-Za-z_.]*$|\[[a-zA-Z0-9]-[a-zA-Z0-9]'
        code between two strings: '\)[,;}].*[({]|\)=>'
        file or version: '\.(json|ya?ml|pem|key|txt|[jt]sx?|png|svg)$|^[v^~>=]*[0-9]+\.[0-9]+[.-]'
        ciphertext: &ciphertext '^(ENC[\[(]|EJ\[|\{cipher\}|\$ANSIBLE_VAULT|!vault|encrypted:|enc:|vault:v[0-9]|AQICAH|CiQA|U2FsdGVkX1|age-encryption)'
        sealed: '^Ag[A-Za-z0-9+/]{100,}=*$|^[A-Za-z0-9+/]{180,}=*$'
        hash: &hash '^(\$+([0-9][a-z]?|argon2[a-z]*|apr1|scrypt|pbkdf2[a-z0-9-]*|[yPH])\$|pbkdf2[_:]|scrypt:|sha[0-9]+[-:$]|SCRAM-|h1:|md5)'
        meant to be public: '^(pk[_.]|phc_|pub[_-]|sb_publishable_|age1|0x[0-9a-fA-F]{1,40}$)'
        fingerprint: '^([0-9A-F]{16}|[0-9A-F]{40})$'
      # Lines on which the name means something else, signed links, samples in comments, and what `docker/secret-variables` reports.
      other_lines: '(?i-u:(public|publishable|anon|csrf|xsrf|verification|page|next|continuation|encrypted|hashed|mixpanel(_project)?)_?(api_?)?(key|token|pass|secret))|(GPG|PGP|SITE|CACHE|STORAGE|PUB|CLIENT|PROJECT|SEARCH|HOST|PARTITION)_KEY|[?&;](token|X-Amz-Credential)=|iex>|>>> |^[ \t]*(#|;|// |\* )|^ENV '
      # Near these words an API key is one that browsers are given.
      public: '(?i-u)algolia|docsearch|indexName|authDomain|firebase|typesense|posthog|amplitude|inkeep'
      tests_from: *tests_from
    files:
      - "**"
      - "!**/*.{md,markdown,mdx,rst,adoc,txt,svg,po,csv,tsv,lock,sum,map,snap,log,patch,diff,min.js}"
      - "!**/{package-lock.json,pnpm-lock.yaml,config/dev.exs,config/test.exs}"
      - "!**/.env{,.local,.prod,.production,.staging,.development.local,.production.local,.test.local}"
    exclude: &not_own ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}", "{{ path_sets.tests }}", "{{ path_sets.demos }}"]
    forbids: >-
      (?i-u:(?:{{ params.names | values | select | join("|") }}){{ params.endings }})(?:{{
      params.forms | values | select | join("|") }})(?<text>{{ params.texts | values | select | join("|") }})
    where: >-
      value.text is secret(params, line) and not file.text | regex_count(params.tests_from, 1, line_number)
      and not (value.api and file.text | regex_count(params.public, line_number - 6, line_number + 6))
    message: a secret seems to be written out here
    help: read it from the environment or a secret store, and replace it if it was ever pushed
    examples:
      - {files: {a.py: "password = read_password_from_file\napi_key = 'your-api-key-goes-here'"}, expect: pass}
      - {files: {a.py: "API_KEY = 'q7Zt0bVn\x33KxW8sLm1RcY'"}, expect: fail}
      - {files: {.env.example: "MAIL_TOKEN=q7Zt0bVn\x33KxW8sLm1RcY\n"}, expect: fail}
      - {files: {a.yml: "db:\n  password: q7Zt0bVn\x33KxW8sLm1RcY\n"}, expect: fail, findings: ["a.yml:2"]}

  - id: secrets/assignments-anywhere
    use: secrets/assignments
    description: No file of any kind assigns random-looking text to a name such as password or api_key
    gate_only: true
    params: {other_lines: '(?i-u)(public|publishable|anon|csrf|encrypted|hashed)_?(api_?)?(key|token|pass|secret)|(gpg|pgp|site|cache|pub|host)_key|[?&;](token|X-Amz-Credential)='}
    where: >-
      value.text is secret(params, line)
      and not (value.api and file.text | regex_count(params.public, line_number - 6, line_number + 6))
    files: "**"
    examples:
      - {files: {README.md: "Set `API_KEY=your-key-here`."}, expect: pass}
      - {files: {Dockerfile: "ENV API_KEY=q7Zt0bVn\x33KxW8sLm1RcY\n"}, expect: fail}

  - id: secrets/url-passwords
    description: No address of a remote service has a password in it
    severity: warning
    params:
      placeholders: '(?i-u)pass|p@ss|secret|token|change|your|xxxx|1234|example|^\$[A-Z_]'
      local_hosts: '(?i-u)example|^127\.|^0\.|^host\.|\.(test|local|localhost|invalid)$|docker\.internal'
    files: "**"
    exclude: *not_shipped
    forbids: '://[A-Za-z0-9_.%+-]*:(?<password>[A-Za-z0-9_.%!~+=$^*&#-]{8,})@(?:tcp\()?(?<host>[A-Za-z0-9-]+\.[A-Za-z0-9.-]+)'
    where: >-
      value.password is matching("[0-9].*[A-Za-z]|[A-Za-z].*[0-9]")
      and value.password | urldecode is not matching(params.placeholders) and value.host is not matching(params.local_hosts)
    message: this address has a password in it
    help: read the address from the environment, and change the password if it was ever pushed
    examples:
      - {files: {a.yml: "url: postgres://app:k8Vq2mZx7Lp\x40db/app\nb: https://u:password1\x40corp.net"}, expect: pass}
      - {files: {a.yml: "url: postgres://app:k8Vq2mZx7Lp\x40db.corp.net/app"}, expect: fail}

  - id: secrets/env-files
    description: An env file that holds a secret is ignored
    severity: warning
    params:
      names: '[A-Za-z0-9_]*(?i-u:password|passwd|_pass|_pwd|secret|token|_key|apikey|secret_key_base)|(?i-u:pwd)'
      public_names: '(?i-u)public|publishable|anon_key|site_?key'
      harmless:
        placeholder: '(?i-u:change|example|your|xxx|todo|dummy|placeholder|replace)'
        default: '^(?i-u:true|false|null|none|secret|password|postgres|root|admin|guest|test|[0-9]{1,6})$'
        reference: '^(op://|\.{0,2}/[a-z_.-]+/|\{\{)'
        ciphertext: *ciphertext
        hash: *hash
    files: "**/.env{,.local,.prod,.production,.staging,.development.local,.production.local,.test.local}"
    exclude: *not_own
    # A name starts a line, or a part of a connection string.
    forbids: '(?:^[ \t]*(?:export[ \t]+)?|[;?&])(?<name>{{ params.names }})[ \t]*=[ \t]*["'']?(?<text>[^ \t\r\n"''#$<][^ \t\r\n"'']{3,})'
    where: >-
      value.name is not matching(params.public_names)
      and value.text is not matching(params.harmless | values | select | join("|"))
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
      - "**/{.netrc,_netrc,.git-credentials,.pgpass,.vault-token,.aws/credentials,config/master.key,config/credentials/*.key}"
      - "**/*.{p12,pfx,jks,keystore,ppk,tfstate,tfstate.backup}"
      # The first is the same for everyone, and the others hold only certificates.
      - "!**/{debug.keystore,*trust*.{p12,jks},cacerts.*}"
    exclude: *not_own
    exists: false
    message: a file such as {{ file.name }} usually holds credentials
    help: ignore it, and if it was committed remove it and replace what it held
    examples:
      - {files: {android/debug.keystore: ""}, expect: pass}
      - {files: {infra/terraform.tfstate: "{}"}, expect: fail}
