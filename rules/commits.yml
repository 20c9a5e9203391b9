description: Commit messages and authors. It examines the last commit, or with `--base` all since the base.

rules:
  - id: commits/no-fixups
    description: No commit is waiting to be squashed
    commits: 1
    assert: commit.subject is not matching("^(fixup|squash|amend)! |^(?i:wip)($|[ :])")
    message: it is marked as unfinished, or to be squashed
    help: run `git rebase --interactive --autosquash`
    examples:
      - {commits: [{message: Wipe the cache}], expect: pass}
      - {commits: [{message: Add a parser}, {message: fixup! Add a parser}], expect: fail}

  - id: commits/subject-length
    description: The subject fits on one line of a log
    severity: warning
    params: {max: 72}
    commits: 1
    where: &authored commit.parents | length < 2 and commit.subject is not startingwith('Revert "')
    assert: 0 < commit.subject | length <= params.max
    message: the subject has {{ commit.subject | length }} characters, and should have 1 to {{ params.max }}
    help: say what changes in the subject, and why in the body
    examples:
      - {commits: [{message: Add a parser}], expect: pass}
      - {params: {max: 10}, commits: [{message: Add a parser}], expect: fail}

  - id: commits/blank-line
    description: A blank line follows the subject
    severity: warning
    commits: 1
    forbids: '\A.+\r?\n.'
    message: no blank line follows the subject, so git takes the next line for part of it
    help: reword it with `git commit --amend`
    examples:
      - {commits: [{message: "Add a parser\n\nIt reads dates."}], expect: pass}
      - {commits: [{message: "Add a parser\nIt reads dates."}], expect: fail}

  - id: commits/conventional
    description: Subjects follow Conventional Commits
    severity: "off"
    params: {types: [build, chore, ci, docs, feat, fix, perf, refactor, revert, style, test]}
    commits: 1
    where: *authored
    contains: '\A(?:{{ params.types | map("regex_escape") | join("|") }})(?:\([^()\n]+\))?!?: [^ \n]'
    message: "the subject is not of the form `type(scope): summary`"
    help: the types are {{ params.types | join(", ") }}
    examples:
      - {commits: [{message: "feat(api)!: drop v1"}], expect: pass}
      - {commits: [{message: Drop v1}], expect: fail}

  - id: commits/body
    description: Each commit has a body
    severity: "off"
    commits: 1
    where: *authored
    assert: >-
      commit.body | regex_replace("^[A-Za-z-]+-[Bb]y: .*", "") | trim
    message: the message has no body
    help: say why the change is needed
    examples:
      - {commits: [{message: "Add a cache\n\nStart-up was slow."}], expect: pass}
      - {commits: [{message: "Add a cache\n\nSigned-off-by: A <a@example.com>"}], expect: fail}

  - id: commits/signed-off
    description: Each commit is signed off by its author
    severity: "off"
    commits: 1
    where: commit.parents | length < 2
    assert: >-
      commit.message is matching("(?i)^Signed-off-by: .+ <" ~ commit.author_email | regex_escape ~ ">")
    message: there is no Signed-off-by line for {{ commit.author_email }}
    help: run `git commit --amend --signoff`
    examples:
      - {commits: [{author: A <a@example.com>, message: "Add\n\nSigned-off-by: A <a@example.com>"}], expect: pass}
      - {commits: [{author: B <b@example.com>, message: "Add\n\nSigned-off-by: A <a@example.com>"}], expect: fail}

  - id: commits/authors
    description: Authors use an approved address
    severity: "off"
    params: {emails: ["*@*.*", "!*.{local,localdomain,lan}"]}
    commits: 1
    assert: commit.author_email | lower is globbing(params.emails)
    message: "{{ commit.author_email }} is not an approved address"
    help: set `git config user.email`, then run `git commit --amend --reset-author`
    examples:
      - {commits: [{author: A <a@example.com>, message: Add}], expect: pass}
      - {commits: [{author: A <a@laptop.local>, message: Add}], expect: fail}
      - {params: {emails: ["*@example.org"]}, commits: [{author: A <a@example.com>, message: Add}], expect: fail}
