# How code reads its environment. docs/services.md explains each key.
facts:
  variable_table:
    description: The ways in which code reads environment variables
    data:
      skipped:
        tests:
          - "**/{test,tests,Tests,spec,__tests__,__mocks__,e2e,cypress,testdata,fixtures,*.Tests,*[-_]test,*[-_]tests}/**"
          - "!**/{app,pages,routes}/api/**"
        test_files:
          - "**/{*_test.go,*.{test,spec,e2e-spec,stories}.*,test_*.py,*_test.py,tests.py,conftest.py,tests.rs,test.exs,test.rb}"
          - "**/{playwright,cypress,jest,vitest,karma}.{config,conf,setup}.*"
        aside:
          - "**/{examples,example,samples,benches,benchmarks,docs,scripts}/**"
          - "!**/{src,app,lib,internal}/**/{examples,example,samples,benches,benchmarks,docs,scripts}/**"
        aside_at_the_root: ["{examples,example,samples,benches,benchmarks,docs,scripts}/**"]
        foreign: ["**/{node_modules,vendor,third_party,site-packages,.*}/**", "**/{.*,*.d.ts,build.rs}"]
        built: ["**/dist/**", "{target,_build,deps}/**", "**/*.min.*", "**/{static,public,wwwroot}/**/*.js"]

      readers:
        python:
          getenv: {call: '(?:\w*os\.)?getenv'}
          renamed_getenv: {objects: ['\bgetenv as (\w+)'], call: '\w+'}
          get:
            # A web server's `environ` is a request, so the bare word counts only where it is imported.
            objects: &environs
              - '\b(\w*os\.environ)\b'
              - '\b(\w+) = os\.environ *$'
              - 'from os import (?:.*|\([^)]*)\benviron as (\w+)|from os import (?:.*|\([^)]*)\b(environ)\b'
            call: '[\w.]+\.get'
          index: {objects: *environs, code: ["$OBJECT[$NAME]"], call: '[\w.]+\.pop', unset: fails}
          setdefault: {objects: *environs, call: '[\w.]+\.setdefault', declares: true}
          is_set: {objects: *environs, code: ["$NAME in $OBJECT"], unset: "no"}
          is_unset: {objects: *environs, code: ["$NAME not in $OBJECT"], unset: "yes"}
          # django-environ and environs
          django_database: {call: 'env\.db(?:_url)?', variable: DATABASE_URL, unset: fails}
          django_cache: {call: 'env\.cache(?:_url)?', variable: CACHE_URL, unset: fails}
          env_object: {call: '(?:\w+\.)?env(?:\.[a-z_]+)?', with: 'environs|environ\.Env|import environ$|import .*\benv\b', unset: fails, upper_only: true}
          env_of_other_settings: {call: 'env(?:\.[a-z_]+)?', with: 'import \*', upper_only: true}
          django_environ_scheme:
            code: [{kind: keyword_argument, has: {field: name, pattern: $KEY}, inside: {inside: {has: {field: function, regex: 'Env$'}}}}]
            with: 'environ'
            upper_only: true
            declares: true
            unset: fails
            default: '=\s*\([\w.]+,\s*(.*)\)'
          decouple: {call: '(?:decouple\.)?config', with: 'decouple|starlette\.config', unset: fails, upper_only: true}
          pydantic:
            with: BaseSettings|SettingsConfigDict
            code:
              - kind: assignment
                all: [{has: {field: left, pattern: $KEY}}, {has: {field: type, kind: type}}]
                not: {regex: '\A(?:_|model_config)|\A\w+\s*:\s*(?:\w+\.)?ClassVar'}
                inside:
                  inside:
                    inside:
                      kind: class_definition
                      any:
                        - {pattern: $SCOPE, has: {field: superclasses, regex: '\bBaseSettings\b'}}
                        - {pattern: $SCOPE, regex: env_prefix, has: {field: superclasses, regex: Settings|Config}}
                        - {has: {field: superclasses, regex: Settings|Config}}
            declares: true
            unset: fails
            case: upper
            prefix: 'env_prefix["'']?\s*[=:]\s*["''](\w*)'
            alias: '\b(?:validation_alias|alias|env)\s*=\s*(?:AliasChoices\(\s*|\[)?["''](\w+)'
            default: '\bdefault(?:_factory)?\s*=\s*([^.,)][^,)]*)|\A[^=(]*=\s*(?:(?:\w+\.)?Field\(\s*)?("[^"]*"|''[^'']*''|[0-9.]*[0-9]|True|False)'
            required: '=\s*(?:\w+\.)?Field\(\s*(?:\.\.\.|\)|\w+\s*=)'
            optional: '(?s)\A[^\[=]*(?:\[.*\][^\[=]*)?=|\A\w+\s*:\s*\w*(?:Settings|Config|Model)\b'
          helpers: &helpers
            call: 'env|(?:.*[.:>])?(?i:get_?env\w*|(?:get|read|load)\w*env(?:_?var)?|env_?(?:var|str|string|int|bool|or\w*))'
            with: '(?i)env\w*\(\s*["''][A-Z]'
            upper_only: true
          demanding_helpers: &demanding_helpers
            call: '(?:.*[.:>])?(?i:(?:must|required?|fetch|ensure)_?(?:get_?)?env\w*!?)'
            upper_only: true
            unset: fails

        javascript:
          member:
            objects: &environments
              - '\b(process\??\.env|import\.meta\.env|Bun\.env)\b'
              - '(\((?:process|import\.meta)\.env as [^()]*\)|\(import\.meta as any\)\.env|global(?:This)?\.process\??\.env)'
              - '(process\[["'']env["'']\]|require\(["''](?:node:)?process["'']\)\.env)'
              - '\b(\w+)\s*(?::[^=\n]+)?=\s*(?:process|import\.meta|Bun)\.env\s*(?:[;,)\n]|as\b|\z)'
              - '\{[^{}]*\b(env)\b[^{}:]*\}\s*(?:=\s*process\b|from\s*["''](?:(?:node:)?process|\$env/dynamic/\w+)["''])'
            code:
              - {kind: member_expression, all: [{has: {field: object, pattern: $OBJECT}}, {has: {field: property, pattern: $KEY}}]}
              - {kind: subscript_expression, all: [{has: {field: object, pattern: $OBJECT}}, {has: {field: index, pattern: $NAME}}]}
          destructured:
            objects: *environments
            code:
              - any: [{kind: shorthand_property_identifier_pattern}, {kind: pair_pattern}, {kind: object_assignment_pattern}]
                inside:
                  kind: object_pattern
                  inside:
                    any:
                      - {has: {field: value, has: {nthChild: 1, pattern: $OBJECT, inside: {regex: '\sas\s|!\z'}}}}
                      - {has: {field: value, pattern: $OBJECT}}
                      - {has: {field: right, pattern: $OBJECT}}
            name: '\A["'']?(\w+)'
            default: '(?s)=\s*(.*)'
          destructured_from_process:
            with: '\}\s*\}\s*=\s*process\b'
            code:
              - any: [{kind: shorthand_property_identifier_pattern}, {kind: pair_pattern}, {kind: object_assignment_pattern}]
                inside: {inside: {kind: pair_pattern, regex: '\Aenv\s*:'}}
            name: '\A["'']?(\w+)'
            default: '(?s)=\s*(.*)'
          is_in: {objects: *environments, code: ["$NAME in $OBJECT"], unset: "no"}
          is_set: {call: 'Deno\.env\.has|process\.env\.hasOwnProperty', unset: "no"}
          deno: {call: '(?:Deno|Netlify)\.env\.get'}
          sveltekit:
            with: '\$env/static/'
            code: [{kind: import_specifier, has: {field: name, pattern: $KEY}, inside: {stopBy: end, kind: import_statement, regex: '\$env/static/'}}]
            unset: fails
          envalid:
            with: envalid|cleanEnv
            code: &entries [{kind: pair, has: {field: key, pattern: $KEY}}]
            only: '\A[^:]*:\s*(?:envalid\.)?(?:str|bool|num|email|host|port|url|json)\s*[(<]'
            upper_only: true
            declares: true
            unset: fails
            default: '\bdefault\s*:\s*([^,}]*)'
          # zod, t3-env and valibot
          schema:
            with: &schemas '(?i)createEnv|process\.env|import\.meta\.env|env\w*\s*=\s*\w+\s*\.object|ConfigModule|validationSchema'
            code: *entries
            only: '\A[^:]*:\s*[zv]\s*\.'
            upper_only: true
            declares: true
            unset: fails
            default: '\.(?:default|prefault|catch)\(\s*([^)]*)'
            optional: '\b(?:optional|nullish)\('
          joi:
            with: *schemas
            code: *entries
            only: '\A[^:]*:\s*(?i:joi|yup)\s*\.'
            upper_only: true
            declares: true
            default: '\.default\(\s*([^)]*)'
            required: '\A[^{]*\.required\('
            optional: '.'
          next_config:
            with: nextConfig|NextConfig|reactStrictMode
            code: [{any: [{kind: pair}, {kind: shorthand_property_identifier}], inside: {inside: {kind: pair, regex: '\Aenv\s*:'}}}]
            name: '\A["'']?(\w+)'
            declares: true
            unset: sets
          convict: {with: convict, code: [{kind: pair, regex: '\Aenv\s*:', has: {field: value, pattern: $NAME}}], optional: '.', declares: true}
          env_var:
            with: '["'']env-var["'']'
            call: '(?:env\.)?get'
            upper_only: true
            unset: expected
          nestjs: {call: '(?:this\.)?\w*(?i:config)\w*\.get', with: &nest ConfigService, upper_only: true}
          nestjs_or_throw: {call: '(?:this\.)?\w*(?i:config)\w*\.getOrThrow', with: *nest, upper_only: true, unset: fails}
          helpers: {<<: *helpers, unset: expected}
          demanding_helpers: *demanding_helpers

        typescript:
          class_validator:
            with: '(?s)class-validator.*(?:class \w*Env|process\.env)'
            code: [{kind: public_field_definition, has: {field: name, pattern: $KEY}}]
            only: '\A@'
            upper_only: true
            declares: true
            unset: fails
            default: '\w\s*(?::[^=(]*)?=\s*([^>=].*)\z'
            optional: '@(?:IsOptional|ValidateIf)\('

        go:
          getenv: {call: '(?:os|syscall)\.Getenv'}
          setenv: {call: 'os\.Setenv', unset: sets}
          lookup: {call: 'os\.LookupEnv', unset: expected}
          # caarlos0/env, sethvargo/go-envconfig, cleanenv and Netflix/go-env
          tags:
            with: '[` ]env:"'
            code: &fields
              - kind: field_declaration
                all: [{has: {field: name, pattern: $KEY}}, {not: {has: {field: type, kind: struct_type}}}]
                any:
                  - {inside: {inside: {inside: {kind: field_declaration, has: {field: tag, pattern: $SCOPE}}}}}
                  - {inside: {inside: {inside: {kind: type_spec, has: {field: name, pattern: $OWNER}}}}}
                  - {kind: field_declaration}
            only: '[` ]env:"\w'
            name: '[` ]env:"(\w+)'
            declares: true
            across_files: true
            prefix: 'env\.Options\{[^}]*\bPrefix:\s*"(\w+)"|PrefixLookuper\(\s*"(\w+)"|\A`.*(?:envPrefix:"|env-prefix:"|prefix=)(\w+)'
            nesting: '(?<owner>\w+)\s+`[^`]*(?:envPrefix:"|env-prefix:"|prefix=)(?<prefix>\w+)'
            default: '(?:(?:envDefault|env-default):"|\bdefault=)(?<text>[^"]*)'
            required: 'env:"[^"]*, ?(?:required|notEmpty)|env-required:"true"'
            optional: '.'
          envconfig_split: &envconfig
            with: 'envconfig|split_words:"|`required:"true"'
            code: *fields
            only: 'split_words:"true"'
            name: 'envconfig:"(\w+)'
            case: screaming_snake
            declares: true
            across_files: true
            prefix: 'envconfig\.(?:Must)?Process\(\s*"(\w*)"'
            separator: _
            prefix_optional: true
            default: '\bdefault:"(?<text>[^"]*)"'
            required: '\brequired:"true"'
            optional: '.'
          envconfig: {<<: *envconfig, only: '[` ](?:envconfig|required|default):"', case: upper}
          viper_bound_by_name: {call: '\w+\.(?:Must)?BindEnv', with: viper, only: '\(\s*"[^"]*",', alias: ',\s*"(\w+)"', optional: '.'}
          viper_defaults: &viper
            call: '(?:viper|v)\.SetDefault'
            declares: true
            with: 'AutomaticEnv|BindEnv'
            with_anywhere: true
            across_files: true
            prefix: 'SetEnvPrefix\(\s*"(\w+)"'
            separator: _
            case: upper
            unset: expected
          viper_bound: {<<: *viper, call: '(?:viper|v)\.(?:Must)?BindEnv', declares: false}
          viper: {<<: *viper, call: &viper_get 'viper\.Get\w*|v\.Get(?:String|Int|Duration)\w*', without: 'ReadInConfig|BindPFlag', unset: empty, declares: false}
          viper_with_files: {<<: *viper, call: *viper_get, declares: false}
          helpers: *helpers
          demanding_helpers: *demanding_helpers

        rust:
          var: {call: '(?:std::)?env::var|dotenvy?::var'}
          var_os: {call: '(?:std::)?env::var_os|option_env!', unset: expected}
          imported_var: {call: var, with: 'use std::env::(?:\{[^}]*)?\bvar\b'}
          at_build_time: {call: '(?:std::)?env!|dotenv!', unset: fails}
          # clap, structopt and envconfig
          attributes:
            with: '#\[(?:arg|clap|structopt|envconfig)\('
            code: [{kind: field_declaration, has: {field: name, pattern: $KEY}}]
            only: '#\[(?:(?:arg|clap|structopt)\((?:[^\]]*,)?\s*env\s*[,)=]|envconfig\(\s*(?:from|default))'
            alias: '\b(?:env|from)\s*=\s*"(\w+)"'
            case: upper
            declares: true
            unset: fails
            default: '\bdefault(?:_values?(?:_t|_os)?)?\b\s*(?:=\s*("[^"]*"|[^,)]*))?\s*[,)]'
            optional: ':\s*(?:Option<|Vec<|bool\b)'
          envy:
            code: [{kind: field_declaration, has: {field: name, pattern: $KEY}, inside: {inside: {has: {field: name, pattern: $OBJECT}}}}]
            objects:
              - 'envy::[^;]*?from_env::<(?:\w+::)*(\w+)>'
              - ':\s*(?:\w+::)*(\w+)\s*=\s*envy::'
              - '->\s*(?:[\w:]+<)?(\w+)[^{};]*\{[^{}]*envy::'
              - 'impl\s+(\w+)\s*\{[^{}]*\{[^{}]*envy::'
            across_files: true
            prefix: 'envy::prefixed\(\s*"(\w+)"'
            name: '\brename\s*=\s*"(\w+)"'
            case: upper
            declares: true
            unset: fails
            optional: 'serde\([^\]]*\b(?:default|skip|flatten)|:\s*Option<'
          helpers: *helpers
          demanding_helpers: *demanding_helpers

        java:
          getenv: {call: 'System\.getenv(?:\(\)\.get(?:OrDefault)?)?|dotenv\.get'}
          is_set: {call: 'System\.getenv\(\)\.containsKey', unset: "no"}
          spring_value:
            with: '"\$\{[A-Z]'
            code: [{kind: annotation}]
            name: '\$\{([A-Z][A-Z0-9_]+)[:}]'
            default: '\$\{\w+:(?<text>[^}]*)\}'
            unset: fails
          spring_property: {call: '(?i:env)\w*\.getProperty', upper_only: true}
          spring_required_property: {call: '(?i:env)\w*\.getRequiredProperty', upper_only: true, unset: fails}
          helpers: *helpers

        csharp:
          environment: {call: '(?:System\.)?(?:Environment\.)?GetEnvironmentVariable', no_fallback: true}
          configuration:
            with: '(?i)config\w*(?:\["|\.GetValue)[A-Z<]'
            call: '(?:\w+\.)*_?(?i:config)\w*\.GetValue'
            code: [{kind: element_access_expression, regex: '(?i)config\w*\[', has: {field: subscript, has: {has: {pattern: $NAME}}}}]
            optional: '<bool'
            upper_only: true

        ruby:
          index: {code: ["ENV[$NAME]", "::ENV[$NAME]"]}
          fetch: {call: '(?:::)?ENV\.fetch', unset: fails}
          is_set: {call: 'ENV\.(?:key|has_key|include|member)\?', unset: "no"}
          values_at:
            with: 'ENV\.values_at'
            code: [{kind: string, pattern: $NAME, inside: {inside: {regex: '\AENV\.values_at'}}}]
          required_keys:
            with: require_keys
            code: [{kind: string, pattern: $NAME, inside: {inside: {has: {field: method, regex: require_keys}}}}]
            unset: fails

        php:
          getenv: {call: '\\?getenv', no_fallback: true}
          superglobal: {code: [{kind: subscript_expression, regex: '\A\$_ENV\[', has: {nthChild: 2, pattern: $NAME}}], with: '\$_ENV'}
          laravel: {call: '\\?env|Env::get', unset: expected}
          phpdotenv: {call: '\$\w*dotenv->required|Env::getOrFail', required: '.'}

        elixir:
          get_env: {call: 'System\.get_env'}
          fetch_env: {call: 'System\.fetch_env', unset: expected}
          demand_env: {call: 'System\.fetch_env!', unset: fails}
          dotenvy: {call: '(?:Dotenvy\.)?env!', with: Dotenvy, upper_only: true, required: '\A[^,]*(?:,[^,]*)?\z', default: ',[^,]*,\s*(.*)\)\z'}

      embedded:
        components:
          files: ["**/*.{vue,svelte,astro}"]
          language: typescript
          pattern: '(?s)<!--.*?-->|(?:<script(?:"[^"]*"|[^>"])*>|\A---)(?<code>.*?)(?:</script>|^---)|\{(?<expression>[^{}#:@/][^{}]*\.env\.[^{}]*)\}'
        erb:
          files: ["**/*.erb", "**/config/*.yml"]
          language: ruby
          pattern: '^[ \t]*#.*$|(?s)<%#.*?%>|<%[=-]?(?<code>.*?)-?%>'

      texts:
        kotlin:
          files: ["**/*.kt"]
          pattern: >-
            (?x) //.* | /\*(?s:.*?)\*/ | "(?:\\.|[^"\\\n$])*"
            | (?:getenv\(|getenv\(\)\[|Value\("\\\$\{|dotenv\[) "? (?<name>[A-Z][A-Z0-9_]+) "? [)\]]?
            (?: \s*\?:\s*(?:throw|error|exitProcess) | (?:\s*\?:\s*"|:) (?<default>[^"}]*) ["}] | (?<optional>\s*(?:\?|[!=]=|\.(?:isNull|orEmpty|toBoolean))) )?
        prisma:
          files: ["**/*.prisma"]
          pattern: '//.*|\benv\("(?<name>\w+)"\)'
        spring:
          files: ["**/src/main/resources/{,config/}{application,bootstrap}*.{properties,yml,yaml}"]
          pattern: '^[ \t]*[#!].*|\$\{(?<name>[A-Z][A-Z0-9_]+)(?::(?<default>[^}]*))?\}'
        symfony:
          files: ["**/config/{,packages/}*.yaml"]
          pattern: '^[ \t]*#.*|%env\((?:[a-z_]*:)*?(?<optional>default:[\w.]*:)?(?:[a-z_]+:)*(?<name>[A-Z][A-Z0-9_]+)\)'

      unreadable:
        code:
          - "**/*.{c,cc,cpp,cxx,h,hpp,m,mm,swift,scala,groovy,clj,cljs,dart,lua,pl,pm,hs,ml,fs,vb,erl,gleam,zig,nim,cr,d,jl,r,R,coffee,elm,rkt,v}"
      signs:
        calls: '(?i:get_?env(?:ironmentvariable)?|lookup_?env|fetch_env|getEnvVarOwned)\b(?:\(\)\.get\b)?'
        objects: '\b(?:process|import\.meta|Bun|Deno)\.env\b|\benviron\b(?:\.get\b)?|\bENV[\[{]|\bENV\.fetch|\benv::var(?:_os)?\b'
        more_objects: '\bsys\.env\b|\b(?:Platform|processInfo)\.environment\b|\bEnvironment\.get\b|\benvoy\.get\b|\bfromEnvironment\b'
        libraries: '\(BaseSettings\)|\b(?:cleanEnv|createEnv)\(|[` ]env(?:config)?:"'

      idioms:
        falls_back:
          common: or Or orElse orElseGet getOrElse unwrap_or unwrap_or_else unwrap_or_default map_or map_or_else or_else
          helpers: requireNonNullElse defaultIfBlank defaultIfEmpty firstNonNull coalesce default
        demands:
          methods: unwrap expect context with_context wrap_err ok_or ok_or_else orElseThrow required
          functions: assert invariant requireNonNull checkNotNull ThrowIfNull ThrowIfNullOrEmpty ThrowIfNullOrWhiteSpace
        asks_if_set:
          methods: ok is_ok is_ok_and is_some is_some_and present? presence isPresent ifPresent
          functions: isset bool Boolean hasText isNotBlank isNotEmpty nonNull is_binary parseBoolean filter_var equals equalsIgnoreCase EqualFold ParseBool cast
        asks_if_unset:
          methods: is_err is_none is_empty nil? blank? empty? isEmpty isBlank
          functions: empty is_null is_nil isNull isNaN IsNullOrEmpty IsNullOrWhiteSpace
        converts:
          numbers: int float Number parseInt parseFloat intval Atoi ParseInt ParseFloat ParseDuration to_integer len
          texts: str String trim TrimSpace ToLower strtolower ofNullable
        failures:
          raising: '(?:raise|throw|fail|abort|die|exit|panic|unreachable|bail|anyhow::bail)\b.*'
          exiting: '(?:sys\.exit|process\.exit|os\.Exit|(?:std::)?process::exit|System\.(?:exit|halt)|Environment\.Exit|Deno\.exit)\b.*'
          logging: '[\w.()]*\.(?:Fatal|Panic|fatal)\w*\(.*'
          returning: 'return .*(?:errors\.New|Errorf|Err\(|\berr\b|\bErr[A-Z]).*'
