when: exists('names.txt')
rules:
  - {id: shelved, files: names.txt, contains: shelf, gate_only: true}
