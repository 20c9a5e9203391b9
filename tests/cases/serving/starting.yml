- name: no-auth is refused beyond loopback
  steps:
    - {run: "overseer serve --no-auth --bind 0.0.0.0:0", exit: 2, says: [OVERSEER_TOKEN]}

- name: mistakes stop the server from starting
  steps:
    - {run: "OVERSEER_TOKEN='two words' overseer serve --bind 127.0.0.1:0", exit: 2, says: [no spaces]}
    - {run: "overseer serve --bind 127.0.0.1:0 --allow-host https://mcp.example", exit: 2, says: [is not a host]}
    - {run: "overseer serve --bind 127.0.0.1:0 --allow-origin app.example", exit: 2, says: [is not an origin]}
    - {run: "overseer serve --bind 7337", exit: 2, says: ["127.0.0.1:7337"]}
    - {run: "overseer mcp --toolsets phase", exit: 2, says: [phases]}
    - write: {~/.config/overseer/sentinel.yml: "pakcs: []"}
      run: overseer serve --bind 127.0.0.1:0
      exit: 2
      says: [packs]

- name: a client that leaves at once is no error
  steps:
    - {run: overseer mcp < /dev/null}
