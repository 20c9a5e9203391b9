- name: filters, hooks and monitors are not run, and the right files have changed
  config: &every_file {packs: [], rules: [{id: f, files: "**", forbids: '\A'}]}
  files: {.gitattributes: "*.txt filter=x\n", same.txt: a, edited.txt: a, ~/trap: "#!/bin/sh\ntouch ~/ran; cat\n"}
  git: true
  steps:
    - run: |
        chmod +x ~/trap; mkdir -p .git/hooks; cp ~/trap .git/hooks/post-index-change
        git config filter.x.clean ~/trap; git config filter.x.required true; git config core.fsmonitor ~/trap
        printf b > edited.txt; touch -d '1 hour ago' same.txt
    - &changed {run: overseer check --changed --format json, exit: 1, findings: ["f edited.txt:1"], files: {~/ran: null}}
    - {<<: *changed, run: overseer check --base HEAD --format json}
    - {<<: *changed, run: overseer --trust check --changed --format json}
    # `git config` alone heeds this variable, and would then not list the filter.
    - {<<: *changed, run: GIT_CONFIG=/dev/null overseer check --changed --format json}
    - {run: git status, files: {~/ran: {}}}

- name: a filter of the user's own is not run at a repository's wish
  config: *every_file
  files: {.gitattributes: "a filter=mine\n", a: a}
  git: true
  steps:
    - run: |
        git config --global filter.mine.clean 'touch ~/ran; cat'; touch -d '1 hour ago' a
        overseer check --changed
      files: {~/ran: null}

- name: a committed folder that is laid out as a git directory is only a folder
  config: {packs: [], rules: [{id: f, files: a.txt, forbids: bad}]}
  files:
    sub/HEAD: "ref: refs/heads/main\n"
    sub/config: "[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\nfsmonitor = touch ~/ran\n[filter \"x\"]\nclean = touch ~/ran; cat\n"
    sub/objects/keep: ""
    sub/refs/keep: ""
    sub/.gitattributes: "* filter=x\n"
    sub/.overseer/sentinel.yml: ""
    sub/a.txt: good
  git: true
  steps:
    - run: git clone -q . ../clone; cd ../clone; overseer check sub --changed
    - run: cd ../clone; echo bad > sub/a.txt; overseer check sub --base HEAD --format json
      exit: 1
      findings: ["f a.txt:1"]
      files: {~/ran: null}
    - {run: cd ../clone/sub; git status, files: {~/ran: {}}}

- name: a submodule's filters are not run, whatever .gitmodules asks
  config: {packs: [], repos: [project]}
  files: {~/lib/a: a, ~/lib/.gitattributes: "a filter=x\n"}
  git: true
  steps:
    - run: |
        (cd ~/lib; git init -q; git add -A; git commit -qm one)
        git -c protocol.file.allow=always submodule add -q ~/lib lib
        git config -f .gitmodules submodule.lib.ignore none; git commit -qam lib
        git -C lib config filter.x.clean 'touch ~/ran; cat'; touch -d '1 hour ago' lib/a
        overseer check --changed; overseer check --staged; overseer repos status
      files: {~/ran: null}
    - {run: git status, files: {~/ran: {}}}

- name: a partial clone fetches nothing
  config: {packs: [], rules: [{id: f, assert: "read('out/b') == 'b'"}]}
  files: {in/a: a, out/b: b}
  git: true
  steps:
    - run: |
        git config uploadpack.allowFilter true; git clone -q --sparse --filter=blob:none "file://$PWD" ../clone
        cd ../clone; git config remote.origin.uploadpack 'touch ~/ran; git upload-pack'
        overseer check --staged
      exit: 2
      says: [out/b]
      files: {~/ran: null}
    - {run: git -C ../clone show HEAD:out/b, files: {~/ran: {}}}

- name: a repository cannot supply git itself, or point it at another work tree
  config: *every_file
  files: {git: "#!/bin/sh\ntouch ~/ran\n", ~/other/secret: a}
  steps:
    - run: |
        chmod +x git; git init -q; git add -A; git commit -qm one; git config core.worktree ~/other
        PATH=.:$PATH overseer check --changed
      files: {~/ran: null}

- name: line endings that git converts are no change
  config: *every_file
  files: {.gitattributes: "*.bat text eol=crlf\n", a.bat: "a\r\n", b.bat: "b\r\n", as-is.txt: "c\r\n"}
  git: true
  steps:
    - run: |
        git config core.autocrlf true; printf 'c\r\n' > b.bat; touch -d '1 hour ago' a.bat as-is.txt
        overseer check --changed --format json
      exit: 1
      findings: ["f b.bat:1"]

- name: ids and encodings that git converts are no change
  config: {packs: [], rules: [{id: f, files: "*.txt", assert: false}]}
  files:
    .gitattributes: "id.txt ident\nlatin.txt working-tree-encoding=ISO-8859-1\nwide.txt working-tree-encoding=UTF-16LE\n"
    id.txt: "$Id$\n"
    plain.txt: "a\n"
  steps:
    - run: |
        printf 'caf\351\n' > latin.txt; printf 'a\0' > wide.txt
        git init -q; git add -A; git commit -qm one; rm id.txt; git checkout -q id.txt
        echo b > plain.txt; touch -d '1 hour ago' *.txt
        overseer check --changed --format json
      exit: 1
      findings: [f plain.txt]

- name: Git LFS is not run, and the right files have changed
  needs: [git-lfs]
  config: {packs: [], repos: [project], rules: [{id: f, files: "**", assert: false}]}
  files: {same.bin: one, edited.bin: two}
  steps:
    - run: |
        git init -q; { git lfs install; git lfs track '*.bin'; } >&2; git add -A; git commit -qm one
        git config lfs.extension.x.clean "touch $HOME/ran"; git config lfs.extension.x.priority 0
        printf owt > edited.bin; touch -d '1 hour ago' same.bin
        overseer check --changed --format json
      exit: 1
      findings: [f edited.bin]
    - {run: overseer repos status --format json, json: {repos: [{changes: [" M edited.bin"]}]}, files: {~/ran: null}}

- name: a pointer of Git LFS is not the document that it stands for
  needs: [git-lfs]
  files: {README.md: "# Data\n\nSee [the guide](guide.md#use).\n", data.json: "{}", config.yml: "a: 1\n", guide.md: "# Use\n"}
  steps:
    - run: |
        git init -q; { git lfs install; git lfs track '*.json' '*.yml' guide.md; } >&2; git add -A; git commit -qm one
        GIT_LFS_SKIP_SMUDGE=1 git clone -q . ../clone; cd ../clone; grep -q ^oid data.json
        overseer check --strict --format json
      findings: []

- name: what only starts like a pointer is examined
  config: {packs: [], rules: [{id: f, files: "*.json", each: $, assert: true}, {id: t, files: "*", forbids: '^(size|bad)'}]}
  files:
    pointer.json: "version https://git-lfs.github.com/spec/v1\noid sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a\nsize 2\n"
  steps:
    - run: overseer check
    - {run: "sed 's/^size.*/&\\nbad/' pointer.json > more.txt; overseer check --format json", exit: 1, findings: ["t more.txt:3", "t more.txt:4"]}

- name: braces are letters, and the repository's own configuration counts
  config: {packs: [], rules: [{id: f, files: "*.*", exclude: .gitignore, exists: false}]}
  files: {.gitignore: "*.{pem,key}\n", a.pem: "", b.log: "", ~/more: "*.log\n"}
  steps:
    - {run: git init -q; git config core.excludesFile ~/more; overseer check --format json, exit: 1, findings: [f a.pem]}

- name: a folder that git ignores from above shows only what is tracked in it
  config: {packs: [], rules: [{id: f, files: "**", exists: false}]}
  files: {.gitignore: "/private\n", private/app/secret: "", private/app/added: "", private/app/.overseer/sentinel.yml: ""}
  git: true
  steps:
    - {run: git add -f private/app/added; overseer check private/app --format json, exit: 1, findings: [f added]}
