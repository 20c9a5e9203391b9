# What docs/security.md promises holds because there is one way to do each of these things.
rules:
  - id: local/one-git
    description: Only repo::git starts git
    files: ["src/**/*.rs", "!src/repo/git/mod.rs"]
    forbids: '::new\(\s*"git"'
    help: use `repo::git::Git`, which switches off whatever a repository has configured
    examples:
      - {files: {src/gate/a.rs: 'Command::new("git")'}, expect: fail}
      - {files: {src/repo/git/mod.rs: 'Command::new("git")', src/gate/a.rs: "Git::at(dir)"}, expect: pass}

  - id: local/one-reader
    description: What acts on a repository's word opens its files through Repo, which knows what git ignores
    files: &on_its_word "src/{code,document,engine,gate,plan,report,rules,scaffold,stack,template,tools/quality,tools/stack}/**/*.rs"
    # It opens the report that a trusted command wrote.
    exclude: [src/engine/command.rs]
    forbids: '\b(fs::(read|read_to_string|copy)|File::open|open_regular)\b'
    help: use `Repo::read`
    examples:
      - {files: {src/gate/a.rs: "std::fs::read(repo.root().join(path))"}, expect: fail}
      - {files: {src/gate/a.rs: "repo.read(&path)", src/repo/a.rs: "File::open(path)"}, expect: pass}

  - id: local/one-writer
    description: What acts on a repository's word writes through a ChangeSet
    files: *on_its_word
    forbids: '\b(fs::(write|rename|copy|remove_\w+|create_dir\w*|set_permissions)|File::(create\w*|options)|OpenOptions)\b'
    help: gather the change in a `ChangeSet`, or use `repo::OutputFile` for a file that the user names
    examples:
      - {files: {src/scaffold/a.rs: "fs::write(path, text)"}, expect: fail}
      - {files: {src/scaffold/a.rs: "changes.write(repo, &path, text)"}, expect: pass}

  - id: local/ignored-by-consent
    description: Only the user's own settings and folders open what git ignores
    files: ["src/**/*.rs", "!src/{repo,config,workspace,clients}/"]
    forbids: '\.admitting\(|\bopen_plain\b|\.list_all\('
    help: use `Config::plan_view` for a plan
    examples:
      - {files: {src/gate/a.rs: "repo.admitting(names)"}, expect: fail}
      - {files: {src/gate/a.rs: "config.plan_view(repo)"}, expect: pass}
