# What a README must tell a newcomer.
facts:
  readme:
    description: The README at the root, if there is one
    value: glob('(?i)readme.md') | first or glob('(?i)readme{,.markdown,.rst,.adoc,.txt}') | first
  readme_sections:
    value: load(facts.readme, 'markdown').headings or []
  quickstart_words:
    description: Patterns by which a quickstart is judged. Those for headings see them in lower case.
    data:
      headings: quick.?start|get(ting)? started
      other_headings: (^|[^a-z])install|set.?up|usage|how to (use|run|build)|from source|running|(^| )run($| )
      fallback_headings: development
      library_headings: example|synopsis|download
      removal_headings: uninstall|remov(e|al|ing)|clean.?up|tear.?down
      shells: "|sh|bash|zsh|fish|nu|shell|shellscript|shell-script|console|shellsession|shell-session|sh-session|bash-session|terminal|text|txt|plaintext|powershell|pwsh|ps|ps1|posh|cmd|bat|batch"
      placeholders: (?i)^[^a-z]*(todo|tb[acd]|fixme|wip|n/a|none|nothing|soon|later|placeholder|lorem|to be|not yet|under construction|work in progress|(\w+ ){0,3}(coming|to come|to follow|goes here))([^a-z0-9_./-]|[.]*$)
      chores: ^(rm|rmdir|del|cd [^&;]*$)( |$)|^[^&;]* (uninstall|fmt|format|lint|clippy)( [^&;]*)?$
      programs: >-
        docker|docker-compose|podman|kubectl|helm|make|just|task|cargo|go|mix|iex|npm|npx|pnpm|yarn|bun|deno|node|python3?|pip[3x]?|uvx?|poetry|pipenv|conda|flask|uvicorn|bundle|gem|rails|composer|php|mvn|gradle|java|dotnet|brew|apt|apt-get|nix|curl|(ba)?sh
  # "Development" stands in only where no section is named as the quickstart.
  quickstart_headings:
    description: A pattern for the headings, in lower case, under which this README may say how to start
    value: >-
      [facts.quickstart_words.headings, facts.quickstart_words.other_headings,
       not facts.named_quickstarts and facts.quickstart_words.fallback_headings,
       facts.kind == 'library' and facts.quickstart_words.library_headings] | select | join('|')
  named_quickstarts:
    each_item: facts.readme_sections
    where: value.text | lower is matching(facts.quickstart_words.headings)
  quickstart_sections:
    each_item: facts.readme_sections
    where: value.text | lower is matching(facts.quickstart_headings)
  removal_sections:
    each_item: facts.readme_sections
    where: value.text | lower is matching(facts.quickstart_words.removal_headings) and value not in facts.quickstart_sections
  is_quickstart_unfinished:
    value: >-
      facts.readme_sections | selectattr('text', 'matching', '(?i)' ~ facts.quickstart_headings ~ '|' ~ facts.quickstart_words.fallback_headings)
        | selectattr('body', 'matching', 'TODO[(]overseer[)]') | list
      or facts.named_quickstarts and facts.named_quickstarts | map(attribute='body') | join('\n') | split('\n') | select('matching', '[A-Za-z]') | list
        and not facts.named_quickstarts | map(attribute='body') | join('\n') | split('\n') | select('matching', '[A-Za-z]')
        | reject('matching', facts.quickstart_words.placeholders) | list
  quickstart_blocks:
    value: >-
      facts.quickstart_sections | map(attribute='code_blocks') | flatten
      | difference(facts.removal_sections | map(attribute='code_blocks') | flatten)
  # Code in a sentence is more often a name than a command, so it must start with a known program.
  quickstart_spans:
    value: >-
      facts.quickstart_sections | map(attribute='body') | map('parse', 'markdown') | map(attribute='code_spans') | flatten
      | difference(facts.removal_sections | map(attribute='body') | map('parse', 'markdown') | map(attribute='code_spans') | flatten)
      | select('matching', '^(?:[$] |sudo )?(?:(?:' ~ facts.quickstart_words.programs ~ ') +[^ 0-9<>=]|make$|(?:[.]/|bin/)[^ .]+(?: |[.]sh)|(?:[.]/)?bin/[a-z]+$)') | list
  # reStructuredText and AsciiDoc mark a block with a line of its own.
  quickstart_markup:
    when: facts.readme is matching('[.](rst|adoc)$')
    value: >-
      read(facts.readme) | lower | regex_find('(?:' ~ facts.quickstart_headings ~ ')(?s:.*?)(?:::(?: (?:'
        ~ ('[a-z]+' if facts.kind == 'library' else facts.quickstart_words.shells) ~ '))?\n\n|^----\n)(?<command>.+)')
  # A command starts in lower case, or as a path, an assignment or a cmdlet does, or has an option; a sentence does not.
  quickstart_commands:
    each_item: >-
      (facts.quickstart_blocks | selectattr('language', 'matching', '^(?:' ~ facts.quickstart_words.shells ~ ')$') | map(attribute='text') | list
       + facts.quickstart_spans + [facts.quickstart_markup.command or '']) | join('\n') | split('\n')
      | map('regex_replace', '^[ \t]*(?:(?:PS[^>]*>|[$>%❯]) +)?(?:sudo +)?[(]?', '')
    where: >-
      value is matching('^(?:[a-z.~/][A-Za-z0-9_./=\\\\-]*[A-Za-z0-9](?: |$)|[A-Z][A-Z0-9_]*=|[A-Z][a-z]+-[A-Z]|[A-Z][A-Za-z]* +(?:--?[a-z]|[^ ]+[.][A-Za-z]+$))')
      and value is not matching(facts.quickstart_words.placeholders) and value is not matching(facts.quickstart_words.chores)
  # A library is started by depending on it or calling it, in any language.
  quickstart_code:
    when: facts.kind == 'library'
    each_item: (facts.quickstart_blocks | map(attribute='text') | list + [facts.quickstart_markup.command or '']) | join('\n') | split('\n')
    where: >-
      value is matching('[=({<]|^ *(import|from|use|require|gem|implementation) ') and value is not matching('^[ \t]*(#|//)')
      and value is not matching(facts.quickstart_words.placeholders)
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
    assert: not facts.is_quickstart_unfinished and (facts.quickstart_commands or facts.quickstart_code)
    message: >-
      {{ 'there is no README' if not facts.readme else 'the quickstart is still a placeholder' if facts.is_quickstart_unfinished
        else 'no quickstart section has a command' }}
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
      - {files: {README.md: "## Quickstart\n\n```\nComing soon\n```"}, expect: fail}
      - {files: {README.md: "## Usage\n\n```\ndocs coming soon\nAsk the team\n```"}, expect: fail}
      - {files: {README.md: "## Uninstall\n\n```sh\nrm -rf app\n```"}, expect: fail}
      - {files: {README.md: "## Install\n\nAsk.\n\n### Uninstall\n\n```sh\ndocker compose down\n```"}, expect: fail}
      - {files: {README.md: "## Quickstart\n\nTBD\n\n## Development\n\n```sh\nmix format\n```"}, expect: fail}
      - {files: {README.md: "## Development\n\n```sh\nmix phx.server\n```"}, expect: pass}
      - {files: {README.md: "## Quickstart\n\n1. Copy `.env.example`.\n2. Run `docker compose up -d`."}, expect: pass}
      - {files: {README.md: "## Quickstart\n\n1. Read `config.yml`, and get `node 22`."}, expect: fail}
      - {files: {README.md: "## Quickstart\n\n```pwsh\n.\\start.ps1\n```"}, expect: pass}
      - {files: {README.md: "## Quickstart\n\n```shellscript\n(cd api && npm start)\n```"}, expect: pass}
      - {files: {Cargo.toml: "", README.md: &example "## Example\n\n```rust\nlet speed = knots::from(3);\n```"}, expect: pass}
      - {files: {Cargo.toml: "", README.md: "## Installation\n\n```toml\nknots = \"1\"\n```"}, expect: pass}
      - {files: {Cargo.toml: "", README.md: "## Example\n\n```rust\n// TODO(me)\n```"}, expect: fail}
      - {files: {Cargo.toml: "", src/main.rs: "", README.md: *example}, expect: fail}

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
