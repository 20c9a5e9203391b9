# What a README must tell a newcomer.
facts:
  readme:
    description: The README at the root, if there is one
    value: glob('(?i)readme.md') | first or glob('(?i)readme{,.markdown,.rst,.adoc,.txt}') | first
  readme_sections:
    value: load(facts.readme, 'markdown').headings or []
  quickstart_headings:
    description: A pattern for the headings, in lower case, under which a README says how to start
    data: quick.?start|get(ting)? started|install|set.?up|usage|how to (use|run|build)|running|(^| )run($| )|development
  quickstart_sections:
    each_item: facts.readme_sections
    where: value.text | lower is matching(facts.quickstart_headings)
  quickstart_blocks:
    when: "'TODO(overseer)' not in facts.quickstart_sections | map(attribute='body') | join"
    each_item: facts.quickstart_sections
    collect: >-
      value.code_blocks | selectattr('language', 'in',
        ['', 'sh', 'bash', 'zsh', 'fish', 'shell', 'console', 'shell-session', 'sh-session', 'terminal', 'text', 'powershell', 'cmd', 'bat'])
      | map(attribute='text') | list
    flatten: true
  # reStructuredText and AsciiDoc mark a block of commands with a line of its own.
  quickstart_markup:
    when: facts.readme is matching('[.](rst|adoc)$')
    value: >-
      read(facts.readme) | lower | regex_find('(?:' ~ facts.quickstart_headings
        ~ ')(?s:.*?)(?:::(?: (?:ba)?sh| shell| console)?\n\n|^----\n)(?<command>.+)')
  quickstart_parts:
    each_item: facts.parts | selectattr('manifest')
    collect: >-
      ['(cd ' ~ value.dir ~ ' && ' if value.prefix else '']
      | product([value.install, value.start or value.build or value.test] | select) | map('join')
      | product([')' if value.prefix else '']) | map('join') | list
    flatten: true
  quickstart:
    description: The commands that start the project
    value: >-
      (['cp ' ~ facts.env_example ~ ' .env'] if facts.env_example else [])
      + (['docker network create ' ~ conventions.containers_network | shell] if facts.shared_network_keys else [])
      + ['docker compose up --build'] if facts.compose_file and facts.kind != 'library' else facts.quickstart_parts

rules:
  - id: readme/quickstart
    description: The README has a quickstart section with a command in it
    gate_only: true
    proves:
      - '^(?:the )?readme(?:\.[a-z]+)? (?:includes|has|contains|with) (?:an? )?(?:quick.?start|getting.started|setup|install(?:ation)?)(?: section| guide| instructions| steps)?$'
    each_item: "[{'path': facts.readme or 'README.md', 'line': 1}]"
    assert: >-
      (facts.quickstart_blocks + [facts.quickstart_markup.command]) | select('matching', '^[ \t]*(?:[$>] +)?[A-Za-z.][A-Za-z0-9_./=-]*[A-Za-z0-9]( |$)')
      | reject('matching', '^[ \t]*(?:TODO|TBD|todo)') | list
    message: "{{ 'no quickstart section has a command in a code block' if facts.readme else 'there is no README' }}"
    help: under a heading such as "Quickstart", put the commands that start the project in a fenced block, with no `TODO(overseer)` left
    fix:
      append: |

        ## Quickstart

        ```sh
        {{ facts.quickstart | join('\n') }}
        ```
    examples:
      - {files: {README.md: "# App\n\n## Quick start\n\n```sh\nmake run\n```"}, expect: pass}
      - {files: {README.rst: "Installing\n==========\n\nWith pip::\n\n    pip install app\n"}, expect: pass}
      - {files: {README.md: "# App\n\n## Quickstart\n\nSoon."}, expect: fail}
      - {files: {README.md: "## Quickstart\n\n```sh\n# later\n```"}, expect: fail}
      - {files: {README.md: "## Quickstart\n\nTODO(overseer): check\n\n## Development\n\n```sh\nmake\n```"}, expect: fail}

  - id: readme/section
    description: The README has a finished section with this title
    gate_only: true
    proves: ['^(?:the )?readme(?:\.md)? (?:includes|has|contains) an? "?(?<title>[a-z0-9-]+(?: [a-z0-9-]+)?)"? section$']
    params: {title: Usage}
    each_item: "[{'path': facts.readme or 'README.md', 'line': 1}]"
    assert: >-
      facts.readme_sections | selectattr('text', 'matching', '(?i)' ~ params.title | regex_escape) | selectattr('body')
      | rejectattr('body', 'matching', 'TODO[(]overseer[)]') | list
    message: the README has no finished section titled "{{ params.title }}"
    examples:
      - {params: {title: deployment}, files: {README.md: "## Deployment\n\nPush a tag."}, expect: pass}
      - {params: {title: deployment}, files: {README.md: "## Deployment\n"}, expect: fail}
