description: A checkout that works on Linux, macOS and Windows alike

rules:
  - id: portability/case-collisions
    description: No two paths differ only in letter case
    files: "**"
    dirs: "**"
    exclude: "**/node_modules"
    unique: path | lower
    help: the two differ only in letter case, so macOS and Windows check out just one; rename either
    examples:
      - {files: {a/x: "", b/X: ""}, expect: pass}
      - {files: {README.md: "", Readme.md: ""}, expect: fail, says: README.md}
      - {files: {TEST/a: "", test/b: ""}, expect: fail, findings: [test]}

  - id: portability/windows-characters
    description: No name has a character that Windows forbids, or ends in a dot or a space
    severity: warning
    files: "**"
    dirs: "**"
    exclude: &vendored "{{ path_sets.vendored }}"
    name: {matches: '\A[^<>:"|?*\\\x00-\x1F]*[^<>:"|?*\\\x00-\x1F. ]\z'}
    message: Windows cannot create this name, so the repository cannot be checked out there
    help: rename it without < > " | ? * \ or a colon, and without a final dot or space
    examples:
      - {files: {"docs/a b (é).md": ""}, expect: pass}
      - {files: {"logs/12:00.txt": "", "notes./a": ""}, expect: fail, findings: ["logs/12:00.txt", notes.]}

  - id: portability/windows-devices
    description: No name is that of a Windows device
    severity: warning
    files: "**"
    dirs: "**"
    exclude: *vendored
    assert: file.name is not matching("(?i-u)\A(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|\z)")
    message: Windows reserves the name {{ file.name | split(".") | first }}, whatever its extension
    help: rename it
    examples:
      - {files: {console.c: "", auxiliary/a: ""}, expect: pass}
      - {files: {src/aux.c: "", nul: "", COM1/a: ""}, expect: fail, findings: [COM1, nul, src/aux.c]}

  - id: portability/script-line-endings
    description: Shell scripts have LF line endings
    severity: warning
    files: "**/{*.sh,*.bash,gradlew,mvnw}"
    exclude: &foreign ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}"]
    text: {line_endings: lf}
    message: a shell takes the carriage returns in this script for part of its commands
    help: save it with LF, and put `*.sh text eol=lf` in .gitattributes
    examples:
      - {files: {run.sh: "ls\n"}, expect: pass}
      - {files: {run.sh: "ls\r\n"}, expect: fail, fixed: {run.sh: "ls\n"}}

  - id: portability/symlink-targets
    description: Symbolic links are relative, and stay inside the repository
    severity: warning
    files: "**"
    exclude: &not_shipped ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}", "{{ path_sets.tests }}"]
    where: file.symlink
    assert: file.target is not startingwith("/") and file.target | resolve(file.dir) is not matching("^\.\.(/|$)")
    message: the link leads out of the repository, to {{ file.target }}
    help: point it at a file in the repository, by a relative path
    examples:
      - {files: {README.md: Text., docs/index.md: {link: ../README.md}}, expect: pass}
      - {files: {a: {link: /opt/data}, b: {link: ../shared}}, expect: fail, findings: [a, b]}

  - id: portability/home-paths
    description: Code and configuration do not depend on one person's home folder
    # Most such paths turn out to be samples, or records of a run.
    severity: note
    params:
      allow: [user, username, me, you, name, yourname, example, foo, test, testuser, dev, admin, administrator, alice, bob,
              john, runner, runneradmin, ubuntu, node, app, vscode, vagrant, deploy, Shared, Public, Default]
      # What follows this in a file is a test.
      tests_from: '^#\[cfg\(test\)\]\s*(pub )?mod [a-z_]+ \{'
    files: ["{{ path_sets.source }}", "**/*.{json,toml}", "!**/{data,results,reports,logs}/**/*.json"]
    exclude: ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}", "{{ path_sets.tests }}", "{{ path_sets.demos }}"]
    # /home is left out: on servers and in containers it holds the folders of service accounts.
    forbids: '["''=](?:/Users/|[A-Z]:\\\\?Users\\\\?)(?<user>[A-Za-z][A-Za-z0-9._-]+)[/\\]'
    where: >-
      value.user | lower not in params.allow | map("lower") and line is not matching("^\s*(//|#|\*|/\*)")
      and not file.text | regex_count(params.tests_from, 1, line_number)
    message: this path exists only on {{ value.user }}'s computer
    help: make it relative to the project, or read it from the environment
    examples:
      - {files: {a.py: "get('/Users/me/x')\n# Such as '/Users/kim/data'\n"}, expect: pass}
      - {files: {a.py: "open('/Users/kim/data.csv')"}, expect: fail, says: kim}
      - {files: {a.json: '{"root": "C:\\Users\\kim\\app"}'}, expect: fail}

  - id: portability/broken-symlinks
    description: Symbolic links lead to something in the repository
    severity: "off"
    files: "**"
    exclude: *foreign
    where: file.symlink
    assert: exists(file.target | resolve(file.dir) or ".")
    message: the link leads to {{ file.target }}, which is not in the repository
    help: correct it or delete it
    examples:
      - {files: {a: Text., docs/b: {link: ../a}}, expect: pass}
      - {files: {b: {link: a}}, expect: fail}

  - id: portability/no-symlinks
    description: The repository has no symbolic links
    severity: "off"
    files: "**"
    exclude: *vendored
    where: file.symlink
    exists: false
    message: on Windows, git checks this link out as a text file by default
    help: replace it with a copy or a reference
    examples:
      - {files: {a: Text.}, expect: pass}
      - {files: {a: Text., b: {link: a}}, expect: fail}

  - id: portability/scripts-executable
    description: A file that starts with `#!` is executable
    severity: "off"
    files: "**"
    exclude: *foreign
    each_match: '\A#! ?/'
    assert: file.executable
    message: the script is not executable
    help: run `chmod +x {{ path | shell }}`
    fix: {executable: true}
    examples:
      - {files: {run: {text: "#!/bin/sh\n", executable: true}, lib.rs: "#![no_std]"}, expect: pass}
      - {files: {run: "#!/bin/sh\n"}, expect: fail, fixed: {run: "#!/bin/sh\n"}}

  - id: portability/executables-are-scripts
    description: An executable text file starts with `#!`
    severity: "off"
    files: ["**", "!**/*.{bat,cmd,ps1}"]
    exclude: *foreign
    where: file.executable
    contains: '\A#!'
    message: the file is executable, but does not say what runs it
    help: add a `#!` line, or run `chmod -x {{ path | shell }}`
    examples:
      - {files: {run: {text: "#!/bin/sh\n", executable: true}}, expect: pass}
      - {files: {notes.md: {text: Text., executable: true}}, expect: fail}

  - id: portability/path-length
    description: Paths are short enough for Windows, which allows 260 characters with the checkout's folder
    severity: "off"
    params: {max: 180}
    files: "**"
    exclude: *vendored
    assert: path | length <= params.max
    message: the path has {{ path | length }} characters, and the limit is {{ params.max }}
    help: shorten its names, or nest it less deeply
    examples:
      - {files: {src/a.c: ""}, expect: pass}
      - {params: {max: 5}, files: {src/a.c: ""}, expect: fail}
