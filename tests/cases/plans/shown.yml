- name: phase files and status blocks tell verified from attested and waived
  files:
    README.md: "# Shop\n"
    sign.txt: Open
    ../phases.yml: [{name: Shop, tasks: ["Sweep | dust", Paint], deliverables: [sign.txt]}, {name: Till, tasks: [Count]}]
  steps:
    - run: overseer plan --phases ../phases.yml && overseer sync-docs
      files: {README.md: {has: ["| 1 | Shop | In progress |\n"]}}
    - run: overseer update tick Sweep && overseer update waive Paint --reason 'No <b>paint' && overseer advance
      files:
        README.md: {has: ["| 1 | Shop | Locked | 1 verified, 1 attested, 1 waived |\n| 2 | Till | In progress | |\n"]}
        PHASE-01.md: {has: ['| Sweep \| dust | Attested by its tick |', '| Paint | Waived: No \<b\>paint |']}
    - run: overseer update waive sign.txt --phase 1 --reason Stolen && overseer sync-docs --check
      files: {README.md: {has: ["| Locked | 1 attested, 2 waived |"]}}
    - {run: overseer status --phase 1 --format json, json: {total: 3}}
