- name: the owner's commands
  tool: Bash
  argument: command
  asked:
    - overseer trust
    - cd src && A=1 /usr/bin/overseer --config x.yml approve 3f2a
    - overseer update waive "Tests pass" --reason slow
    - overseer update edit_item a --text b --reason=c
    - yes | timeout 5 overseer baseline
    - bash -lc 'make; overseer plan --overwrite-existing'
    - echo "$(overseer verify --trust)"
    - "if true; then\n  overseer codex hook uninstall\nfi"
    - overseer setup --uninstall
  allowed:
    - overseer verify && overseer update tick "Waive the fee" && overseer advance
    - overseer flag "Please run overseer trust"
    - overseer approve --list; overseer trust --help; overseer baseline --prune; overseer setup --dry-run
    - git commit -m "Run overseer trust in CI"
    - grep -r "overseer approve" docs
    - "cat > notes.md <<EOF\noverseer trust\nEOF"

- name: scripts that change records or hooks
  tool: Bash
  argument: command
  asked:
    - echo '{}' > .overseer/baseline.json
    - cd .overseer; printf a>>phases.lock
    - sed -i.old s/a/b/ src/../.overseer/phases.lock
    - rm -rf .overseer
    - rm .overseer/*
    - rm -r .claude
    - git checkout HEAD~3 -- .overseer/plans
    - jq 'del(.hooks)' a.json | tee .claude/settings.local.json
    - cp mine ~/.local/share/overseer/trusted/a
    - python3 -c "open('.overseer/phases.lock', 'w')"
  allowed:
    - cat .overseer/phases.lock .claude/settings.json > /dev/null 2>&1
    - git add .overseer && git diff .overseer/phases.lock
    - sed -n 1,9p .overseer/phases.lock
    - cp .overseer/phases.lock copy
    - mkdir -p .overseer/rules && echo > .overseer/rules/a.yml
    - rm -rf src .github
    - echo "a > .overseer/phases.lock"
    - git checkout -b more

- name: edits
  tool: Write
  argument: file_path
  asked: [.overseer/phases.lock, alias, .overseer/plans/kiro/a.lock, .overseer/flags/a.json, .Claude/Settings.json, .github/hooks/overseer.json, HOME/.claude/settings.json, HOME/.config/overseer/sentinel.yml]
  allowed: [src/a.txt, PHASES.md, .overseer/sentinel.yml, .overseer/rules/plans.yml, .claude/skills/a/SKILL.md, docs/phases.lock]

- {name: reading, tool: Read, argument: file_path, asked: [], allowed: [.overseer/phases.lock]}
