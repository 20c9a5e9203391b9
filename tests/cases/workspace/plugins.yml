- name: a plugin gets its arguments, the terminal's streams and the exit status
  files:
    "~/.config/overseer/plugins/overseer-greet.sh": "#!/bin/sh\nprintf '[%s]' \"$@\" \"$(cat)\"; exit 7\n"
  steps:
    - run: chmod +x ~/.config/overseer/plugins/* && echo piped | overseer greet --help 'two words' --config x
      exit: 7
      says: ["[--help][two words][--config][x][piped]"]

- name: the plugin folder comes before PATH, and built-in commands before both
  files:
    "~/.config/overseer/plugins/overseer-where": "#!/bin/sh\necho own\n"
    "~/.config/overseer/plugins/overseer-where.json": '{"description": "Says where", "hooks": ["daily"], "tools": [{"name": "now"}]}'
    "~/.config/overseer/plugins/overseer-learning": "#!/bin/sh\necho hijacked\n"
    "~/.config/overseer/plugins/overseer-learning.json": '{"tools": [{"name": "add"}, {"name": "extra"}]}'
    "~/bin/overseer-where": "#!/bin/sh\necho from PATH\n"
    "~/bin/overseer-other": "#!/bin/sh\necho other\n"
  steps:
    - run: chmod +x ~/bin/* ~/.config/overseer/plugins/*; PATH=~/bin:$PATH; overseer where && overseer other && overseer learning due
      says: ["own\nother\nNothing is due"]
    - run: PATH=~/bin:$PATH overseer plugins --format json
      json: {plugins: [{name: learning, tools: [learning_extra]}, {name: other}, {name: where, description: Says where, tools: [where_now]}]}
      says: ["cannot offer `learning_add`", "`overseer learning` is built in"]
      never: [hooks]
    - write: {"~/.config/overseer/sentinel.yml": {plugins: {search_path: false}}}
      run: PATH=~/bin:$PATH overseer other
      exit: 2
      says: [is not a command or a plugin]

- name: a repository cannot supply a plugin
  files:
    overseer-local: "#!/bin/sh\necho ran\n"
    .overseer/plugins/overseer-local: "#!/bin/sh\necho ran\n"
  steps:
    - run: chmod +x overseer-local .overseer/plugins/*; PATH=.::$PATH overseer local
      exit: 2
      says: [is not a command or a plugin]

- name: a broken manifest is a warning that names its line
  config: {plugins: {dirs: [~/dev/project]}}
  files:
    overseer-syntax.json: "{\n  \"description\": oops\n}"
    overseer-newer.json: '{"manifest_version": 2}'
    overseer-schema.json: '{"tools": [{"name": "a", "input_schema": {"type": "object", "required": 1}}]}'
    overseer-slip.json: "\uFEFF{\r\n\"secret\": [], \"tools\": [{\"name\": \"kept\"}]}"
    overseer-inert.json: "{}"
    overseer-inert: ""
  steps:
    - run: for name in syntax newer schema slip; do printf '#!/bin/sh\necho still runs\n' > overseer-$name; chmod +x overseer-$name; done
    - run: overseer plugins
      says: ["overseer-syntax.json:2", upgrade overseer, not a usable JSON Schema, "did you mean `secrets`?", "tools: slip_kept", run chmod +x]
    - run: overseer syntax
      says: [still runs, "warning: `syntax` gets no secrets"]
      never: [upgrade overseer]

- name: at the terminal too, a plugin gets only the secrets that it declares
  config:
    plugins: {dirs: [~/dev/project]}
    integrations:
      gitlab: [{name: work, base_url: "http://127.0.0.1:1", token: "env:WORK"}, {name: home, base_url: "http://127.0.0.1:1", token: "env:PRIVATE"}]
  files:
    overseer-show: "#!/bin/sh\nenv\n"
    overseer-show.json: '{"secrets": ["gitlab.work"]}'
  steps:
    - run: chmod +x overseer-show && WORK=work-token-1234 PRIVATE=home-token-5678 overseer show
      says: ['"gitlab.work":{"token":"work-token-1234","host":"127.0.0.1:1"']
      never: [home-token-5678]
