assistants:
  forward_env:
    - CLAUDE_CONFIG_DIR
    - SSH_AUTH_SOCK
    - OP_ACCOUNT
    - OP_SERVICE_ACCOUNT_TOKEN
    - HTTPS_PROXY
    - NO_PROXY
    - https_proxy
    - no_proxy
    - SSL_CERT_FILE
  stop_hook_rounds: 3
