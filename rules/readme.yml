# What a README must tell a newcomer.
facts:
  readme:
    description: The README at the root, if there is one
    value: glob('(?i)readme.md') | first or glob('(?i)readme{,.markdown,.rst,.adoc,.txt}') | first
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
      chores: ^(rm|rmdir|del|(cd|echo|true|false|exit|ls)( [^&;|]*)?$)( |$)|^[^&;]* (uninstall|fmt|format|lint|clippy)( [^&;]*)?$
      programs: >-
        docker|docker-compose|podman|kubectl|helm|make|just|task|cargo|go|mix|iex|npm|npx|pnpm|yarn|bun|deno|node|python3?|pip[3x]?|uvx?|poetry|pipenv|conda|flask|uvicorn|bundle|gem|rails|composer|php|mvn|gradle|java|dotnet|brew|apt|apt-get|nix|curl|(ba)?sh
      prompt: '^[ \t]*(?:(?:PS[^>]*>|[$>%❯]) +)?(?:sudo +)?[(]?'
      # A command starts in lower case, or as a path, an assignment or a cmdlet does, or has an option.
      command: '^(?:[a-z.~/][A-Za-z0-9_./=\\-]*[A-Za-z0-9](?: |$)|[A-Z][A-Z0-9_]*=|[A-Z][a-z]+-[A-Z]|[A-Z][A-Za-z]* +(?:--?[a-z]|[^ ]+[.][A-Za-z]+$))'
      code: "[=({<]|^ *(import|from|use|require|gem|implementation) "
      release: '^(?:#+ .*?|[\[* ]*(?:[Vv]ersion |[Rr]elease )?)v?(?:[0-9]+[.][0-9]+|[0-9]{4}-[0-9]{2}|(?i:unreleased))'
  quickstart_state: {computed: true, private: true}
  written_readme_sections: {computed: true, private: true}
  written_changelogs:
    description: The changelogs that have an entry under a version or "Unreleased"
    computed: true
  quickstart_parts: {computed: true, private: true}
  quickstart_setup:
    private: true
    value: >-
      (['cp ' ~ facts.env_example ~ ' .env'] if facts.env_example else [])
      + (['docker network create ' ~ conventions.containers_network | shell] if facts.shared_network_keys else [])
  quickstart:
    description: The commands that start the project
    value: facts.quickstart_setup + ['docker compose up --build'] if facts.compose_file and facts.kind != 'library' else facts.quickstart_parts

rules:
  - id: readme/quickstart
    description: The README has a quickstart section with a command in it
    gate_only: true
    proves:
      - '^(?:the )?readme(?:\.[a-z]+)? (?:includes|has|contains|with) (?:an? )?(?:quick.?start|getting.started|setup|install(?:ation)?)(?: section| guide| instructions| steps)?$'
    each_item: "[{'path': facts.readme or 'README.md', 'line': 1}]"
    assert: facts.quickstart_state == 'written'
    message: >-
      {{ {'no_readme': 'there is no README', 'placeholder': 'the quickstart is still a placeholder',
          'no_command': 'no quickstart section has a command'}[facts.quickstart_state] }}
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
    assert: facts.written_readme_sections | select('matching', '(?i)(^|[^a-z])' ~ params.title | regex_escape ~ 's?([^a-z]|$)') | list
    message: the README has no finished section titled "{{ params.title }}"
    examples:
      - {params: {title: deployment}, files: {README.md: "## Deployment\n\nPush a tag."}, expect: pass}
      - {params: {title: deployment}, files: {README.md: "## Deployment\n"}, expect: fail}
      - {params: {title: deployment}, files: {README.md: "## Deployment\n\n<!-- say how -->\n### Steps\n\nTBD"}, expect: fail}
      - {params: {title: install}, files: {README.md: "## Uninstall\n\nDelete it."}, expect: fail}
