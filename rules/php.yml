description: Composer packages and PHP sources
when: '"php" in facts.stacks'

rules:
  - id: php/manifest
    description: composer.json parses, and its name has the form vendor/package
    files: &manifests "{,*/}composer.json"
    exclude: &not_shipped
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "{{ path_sets.tests }}"
    each: $.name
    assert: value is matching("^[a-z0-9][a-z0-9_.-]*/[a-z0-9][a-z0-9_.-]*$")
    message: Composer refuses the name {{ value }}
    help: write it as vendor/package, in lower case
    examples:
      - {files: {composer.json: &package '{"name": "example/app"}'}, expect: pass}
      - {files: {composer.json: '{"name": "My App"}'}, expect: fail}

  - id: php/autoload-paths
    description: The paths that Composer loads classes from exist
    severity: warning
    files: *manifests
    exclude: *not_shipped
    lenient: true
    each: $.autoload['psr-4', 'psr-0', 'files', 'classmap'].*
    where: value is string and "*" not in value
    assert: exists(value | resolve(file.dir) or ".")
    message: "{{ value }} does not exist"
    help: correct the path, then run `composer dump-autoload`
    examples:
      - {files: {composer.json: &autoload '{"autoload": {"psr-4": {"App\\": "src/"}}}', src/A.php: ""}, expect: pass}
      - {files: {composer.json: *autoload, app/A.php: ""}, expect: fail}

  - id: php/lock-in-step
    description: composer.lock has the packages that composer.json asks for
    severity: warning
    when: exists("composer.lock")
    files: composer.json
    lenient: true
    each: $['require', 'require-dev'].*
    where: key is matching("/")
    # A package that another provides or replaces is named in the lock file too.
    assert: key | lower in read("composer.lock") | regex_set('"([a-z0-9_.-]+/[a-z0-9_.-]+)"')
    message: "{{ key }} is not in composer.lock, so `composer install` fails"
    help: run `composer update {{ key }}`, and commit the lock file
    examples:
      - {files: {composer.json: &requires '{"require": {"php": "^8.2", "a/b": "^1"}}', composer.lock: '{"packages": [{"name": "a/b"}]}'}, expect: pass}
      - {files: {composer.json: *requires, composer.lock: "{}"}, expect: fail}

  - id: php/vendor-ignored
    description: Composer's vendor folder is ignored
    severity: warning
    files: vendor/autoload.php
    exists: false
    message: vendor/ is not ignored
    help: add it to .gitignore, and if it was committed run `git rm -r --cached vendor`
    fix: {path: .gitignore, append: /vendor/}
    examples:
      - {files: {composer.json: *package, .gitignore: /vendor, vendor/autoload.php: ""}, expect: pass}
      - {files: {composer.json: *package, vendor/autoload.php: ""}, expect: fail, fixed: {.gitignore: "/vendor/\n"}}

  - id: php/debugging
    description: No `dd` or `var_dump` is left in the code
    severity: warning
    files: &sources ["**/*.php", "!**/*.blade.php"]
    exclude: *not_shipped
    forbids: '^[ \t]*(?:dd|var_dump)\(.*\);[ \t]*$'
    where: match and not file.text | regex_count("function (dd|dump)\(|ob_start\(")
    message: this prints internal data into the response
    help: delete it, or log instead
    examples:
      - {files: {composer.json: *package, a.php: "<?php\nadd($a);\n"}, expect: pass}
      - {files: {composer.json: *package, a.php: "<?php\ndd($a);\n"}, expect: fail}

  - id: php/early-output
    description: No white space comes before the opening tag
    severity: warning
    files: *sources
    exclude: *not_shipped
    forbids: '\A[ \t\r\n]+<\?php[ \t\r\n]+(?:declare|namespace)'
    message: what precedes `<?php` is output, which PHP refuses before `declare` and `namespace`
    help: start the file with `<?php`
    fix: {replace: "{{ match | trim }}"}
    examples:
      - {files: {composer.json: *package, a.php: "<?php\nnamespace A;\n"}, expect: pass}
      - {files: {composer.json: *package, a.php: "\n<?php\nnamespace A;\n"}, expect: fail, fixed: {a.php: "<?php\nnamespace A;\n"}}

  - id: php/strict-types
    description: Source files declare strict types
    severity: "off"
    files: "{src,app}/**/*.php"
    contains: 'declare *\( *strict_types *= *1 *\)'
    message: the file does not declare strict types
    help: add `declare(strict_types=1);` after the opening tag
    examples:
      - {files: {composer.json: *package, src/A.php: "<?php declare(strict_types=1);"}, expect: pass}
      - {files: {composer.json: *package, src/A.php: "<?php"}, expect: fail}
