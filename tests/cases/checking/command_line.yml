- name: an unknown command is refused
  steps:
    - {run: overseer no-such-command, exit: 2, says: [is not a command or a plugin]}
