description: The files that users of and contributors to a public project look for

rules:
  - id: community/license
    description: The repository has a licence
    severity: warning
    files: [LICENSE, "(?i){licen{s,c}e,copying,unlicense,mit-license}{,.*,-*}", LICENSES/*]
    where: &written >-
      file.symlink and exists(path) or file.binary or file.text is matching("[^ \t\n]") and "TODO(overseer)" not in file.text
    exists: true
    message: there is no licence file
    help: add LICENSE; without one, nobody may use the code
    proves: ['^(an? |the )?licen[sc]e( file)? (exists|is present|(is )?(created|added|included))$']
    examples:
      - {files: {LICENSE-MIT: Permission is granted.}, expect: pass}
      - {files: {LICENSE: ""}, expect: fail}

  - id: community/changelog
    description: The repository has a changelog
    severity: warning
    files: [CHANGELOG.md, "(?i){,docs/}{changelog,changes,history,news,releases}{,.md,.rst,.txt,.adoc}"]
    where: *written
    exists: true
    message: there is no changelog
    help: add CHANGELOG.md, and say what changed in each release
    proves: ['^(an? |the )?changelog( file)? (exists|is present|(is )?(created|added))$']
    examples:
      - {files: {CHANGES.rst: "1.0: first release"}, expect: pass}
      - {files: {README.md: Text.}, expect: fail}

  - id: community/contributing
    description: The repository says how to contribute
    severity: warning
    files: [CONTRIBUTING.md, "(?i){,.github/,docs/}contributing{,.*}"]
    where: *written
    exists: true
    message: there is no guide for contributors
    help: add CONTRIBUTING.md, and say how to build, test and propose a change
    proves: ['^(an? |the )?contribut(ing|ion|or) guide(lines)? (exists?|(is |are )?(created|added))$']
    examples:
      - {files: {.github/CONTRIBUTING.md: Open a pull request.}, expect: pass}
      - {files: {README.md: Text.}, expect: fail}

  - id: community/security-policy
    description: The repository says how to report a vulnerability
    severity: warning
    files: [SECURITY.md, "(?i){,.github/,docs/}security.{md,rst,txt,adoc}"]
    where: *written
    exists: true
    message: there is no security policy
    help: add SECURITY.md, with a private way to reach the maintainers
    proves: ['^(an? |the )?security policy (exists|is present|(is )?(created|added))$']
    examples:
      - {files: {SECURITY.md: Write to security@example.com.}, expect: pass}
      - {files: {README.md: Text.}, expect: fail}

  - id: community/code-of-conduct
    description: The repository has a code of conduct
    severity: note
    files: [CODE_OF_CONDUCT.md, "(?i){,.github/,docs/}code{_of_,-of-}conduct{,.*}"]
    where: *written
    exists: true
    message: there is no code of conduct
    help: add CODE_OF_CONDUCT.md
    proves: ['^(an? |the )?code of conduct (exists|is present|(is )?(created|added))$']
    examples:
      - {files: {docs/code-of-conduct.md: Be kind.}, expect: pass}
      - {files: {README.md: Text.}, expect: fail}

  - id: community/code-owners
    description: The repository names who reviews changes
    severity: note
    files: "{.github/,,docs/,.gitlab/}CODEOWNERS"
    where: *written
    exists: true
    message: there is no CODEOWNERS file
    help: add one with a line such as `* @organisation/team`
    examples:
      - {files: {CODEOWNERS: "* @example/web"}, expect: pass}
      - {files: {README.md: Text.}, expect: fail}

  - id: community/issue-template
    description: The repository has a template for issues
    severity: note
    files: [.github/ISSUE_TEMPLATE.md, "(?i){.github/issue_template{/*,.md},.gitlab/issue_templates/*}"]
    exists: true
    message: there is no issue template
    help: add one under .github/ISSUE_TEMPLATE
    examples:
      - {files: {.github/ISSUE_TEMPLATE/bug.md: What happened?}, expect: pass}
      - {files: {README.md: Text.}, expect: fail}

  - id: community/pull-request-template
    description: The repository has a template for pull requests
    severity: note
    files: "(?i){{.github/,,docs/}pull_request_template{/*,.md},.gitlab/merge_request_templates/*}"
    exists: true
    message: there is no pull request template
    help: add .github/pull_request_template.md
    examples:
      - {files: {.github/PULL_REQUEST_TEMPLATE.md: Why?}, expect: pass}
      - {files: {README.md: Text.}, expect: fail}
