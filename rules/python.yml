description: pyproject.toml, requirements and Python sources
when: '"python" in facts.stacks'

rules:
  - id: python/project
    description: pyproject.toml parses, and its `[project]` has a name and a version
    files: &manifests "{,*/}pyproject.toml"
    exclude: &not_shipped
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "{{ path_sets.tests }}"
      - "*cookiecutter*"
    each: $.project
    # Some projects use the table only to tell their linters which Python they need.
    where: document["build-system"]
    # Poetry and maturin take the version from elsewhere.
    assert: value.name and (value.version or "version" in [value.dynamic] | flatten or document.tool.poetry or document.tool.maturin)
    message: "`[project]` has no {{ 'version' if value.name else 'name' }}"
    help: set `name`, and either set `version` or list it under `dynamic`
    examples:
      - {files: {pyproject.toml: &project "build-system.requires = []\nproject = {name = 'a', dynamic = ['version']}"}, expect: pass}
      - {files: {pyproject.toml: "build-system.requires = []\nproject.name = 'a'"}, expect: fail, says: version}
      - {files: {pyproject.toml: "[project"}, expect: fail}

  - id: python/project-files
    description: The README and licence that pyproject.toml names exist
    severity: warning
    files: *manifests
    exclude: *not_shipped
    lenient: true
    each: $.project['readme', 'license']
    where: value.file is string or key == "readme" and value is string
    assert: exists((value.file or value) | resolve(file.dir))
    message: "{{ value.file or value }} does not exist, so the package cannot be built"
    help: create the file, or correct its name
    examples:
      - {files: {pyproject.toml: &described "project = {readme = 'README.md', license = 'MIT'}", README.md: Text.}, expect: pass}
      - {files: {pyproject.toml: *described}, expect: fail}

  - id: python/requirements-includes
    description: The files that a requirements file includes exist
    severity: warning
    files: &requirements "{,*/}{requirements*.txt,requirements/*.txt}"
    exclude: *not_shipped
    each_match: '^(?:-r|-c|--requirement|--constraint)[ =]+([A-Za-z0-9_./-]+)(?: |$)'
    assert: exists(value | resolve(file.dir))
    message: "{{ value }} does not exist"
    help: the path is relative to this file
    examples:
      - {files: {requirements.txt: -r base.txt, base.txt: flask}, expect: pass}
      - {files: {requirements.txt: -r base.txt}, expect: fail}

  - id: python/local-requirements
    description: No requirement points at a folder of one computer
    severity: warning
    files: *requirements
    exclude: *not_shipped
    forbids: '^[^#\r\n]*file:///'
    message: this requirement installs only on the computer where it was frozen
    help: write the package's name and version instead
    examples:
      - {files: {requirements.txt: flask==3.1.0}, expect: pass}
      - {files: {requirements.txt: "flask @ file:///opt/conda/work"}, expect: fail}

  - id: python/environment-ignored
    description: Virtual environments are ignored
    severity: warning
    files: ["{,*/}*/pyvenv.cfg", "!**/.venv/*"]
    exclude: ["{{ path_sets.fixtures }}", "{{ path_sets.tests }}"]
    exists: false
    message: the virtual environment {{ file.dir }}/ is not ignored
    help: add it to .gitignore, and if it was committed run `git rm -r --cached {{ file.dir | shell }}`
    fix: {path: .gitignore, append: "/{{ file.dir }}/"}
    examples:
      - {files: {pyproject.toml: *project, .gitignore: env/, env/pyvenv.cfg: ""}, expect: pass}
      - {files: {pyproject.toml: *project, env/pyvenv.cfg: ""}, expect: fail, fixed: {.gitignore: "/env/\n"}}

  - id: python/debugging
    description: No breakpoint is left in the code
    severity: warning
    files: &sources "**/*.py"
    exclude: &foreign ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}"]
    forbids: '^[ \t]*(?:import i?pu?db; *)?(?:breakpoint|i?pu?db\.set_trace)\(\)[ \t]*$'
    message: this stops the program and waits for input
    help: delete it
    examples:
      - {files: {pyproject.toml: *project, a.py: "# breakpoint()\n"}, expect: pass}
      - {files: {pyproject.toml: *project, a.py: "import pdb; pdb.set_trace()\nbreakpoint()\n"}, expect: fail, findings: ["a.py:1", "a.py:2"]}

  - id: python/swallowed-errors
    description: No bare `except` discards an error
    severity: note
    files: *sources
    exclude: *not_shipped
    forbids: '^[ \t]*except:[ \t\r\n]*pass[ \t]*$'
    message: this hides every error, and Ctrl-C too
    help: name the exceptions that you expect
    examples:
      - {files: {pyproject.toml: *project, a.py: "except OSError:\n    pass\n"}, expect: pass}
      - {files: {pyproject.toml: *project, a.py: "except:\n    pass\n"}, expect: fail}

  - id: python/pinned-requirements
    description: Each line of requirements.txt names an exact version
    severity: "off"
    files: "{,*/}requirements.txt"
    exclude: *not_shipped
    each_match: '^([A-Za-z0-9][A-Za-z0-9_.-]*)[^#;\r\n]*'
    assert: match is matching("==[^*]*$|@")
    message: "{{ value }} is not pinned"
    help: write `{{ value }}==VERSION`, or generate the file with a locking tool
    examples:
      - {files: {requirements.txt: "# Web\nflask==3.1.0\n"}, expect: pass}
      - {files: {requirements.txt: "flask>=3\n"}, expect: fail}

  - id: python/module-names
    description: Modules have names that can be imported
    severity: "off"
    files: *sources
    exclude: *foreign
    name: {case: snake}
    message: "{{ file.name }} is not in snake_case"
    help: rename it, and update its imports
    examples:
      - {files: {pyproject.toml: *project, a/__init__.py: "", a/http_client.py: ""}, expect: pass}
      - {files: {pyproject.toml: *project, a/http-client.py: ""}, expect: fail}
