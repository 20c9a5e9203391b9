- name: a conflict is one finding, and so is a marker that was missed
  only: [hygiene/merge-conflicts]
  found:
    whole.py: "<<<<<<< HEAD\na\n||||||| 1a2b3c4\nb\n=======\nc\n>>>>>>> topic\n"
    start.js: "a();\n<<<<<<< HEAD\nb();\n"
    end.js: "a();\n>>>>>>> origin/feature/login\n"
    rebase.txt: "a\n>>>>>>> 1a2b3c4 (Add a parser)\n"
    stash.md: "Text.\n\n<<<<<<< Updated upstream\nMore.\n"
    base.c: "a();\n||||||| merged common ancestors\n"
    divider.js: "a();\n=======\nb();\n"
    half.js: "a();\n=======\nb();\n>>>>>>> topic"
    after-code.md: "~~~\n```\n~~~\n\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n"
  silent:
    title.md: "Install\n=======\n"
    title.rst: "=======\nInstall\n=======\n"
    docstring.py: "\"\"\"\nReturns\n=======\n\"\"\"\n"
    ruler.txt: "a.\n=======\n>>>>>>>>>>>>\n<<<<<<<<<<<<\n"
    mail.txt: ">>>>>>> and then I wrote back\n"
    manual.md: "1. Delete this:\n\n````\n```\n<<<<<<< HEAD\n````\n"
    prompt.py: "'''\n<<<<<<< SEARCH\nold();\n=======\nnew();\n>>>>>>> REPLACE\n'''\n"
    edit.py: "'''\n<<<<<<< HEAD\nold();\n=======\nnew();\n>>>>>>> updated\n'''\n"
    parser.js: "if (line.startsWith('<<<<<<< ')) {}\n"
