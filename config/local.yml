repos: []
repo_dirs: []

notes:
  config_folder: .obsidian
  extensions: [md]

plugins:
  dirs: [plugins]
  search_path: true
  timeout: 60s
  output_limit: 9000
