- name: here-documents are read as BuildKit reads them
  only: [docker]
  found:
    open/Dockerfile: "FROM a:1\nRUN <<EOF\nls\n"
  silent:
    escaped/Dockerfile: "FROM a:1\nCOPY <<-\\TXT /a\n\thello $USER\n\tTXT\nCMD [\"true\"]\n"
    spaced/Dockerfile: "FROM a:1\nRUN cat << 'END OF TEXT' > /a\nfrom here\nEND OF TEXT\n"
    mixed/Dockerfile: "FROM a:1\nRUN <<E\"O\"F\ncmd one\ncmd two\nEOF\n"
    odd-name/Dockerfile: "FROM a:1\nCOPY <<.env <<1.txt /app/\nA=1\n.env\nb\n1.txt\n"
    numbered/Dockerfile: "FROM a:1\nRUN cat 3<<A /dev/fd/3\nuser root\nA\n"
    shift/Dockerfile: "FROM a:1\nRUN echo $(( size << bits )) $((1<<3)) && (( a <<= b ))\n"
    string/Dockerfile: "FROM a:1\nRUN cat <<< text && echo \"a <<B\" 'c <<D' \\<<E # <<F\n"
    backslash/Dockerfile: "FROM a:1\nRUN echo \"\\\\\" && cat <<A\nhello\nA\n"
    other-syntax/Dockerfile: "# syntax=devtools/dockerfile-plus\nINCLUDE ./base\n"

- name: copying the whole context counts only if it reaches the final image
  only: [docker/ignore-file]
  found:
    final/Dockerfile: "FROM a:1 AS build\nFROM b:1\nCOPY . .\n"
    parent/Dockerfile: "FROM a:1 AS base\nCOPY . /app\nFROM base AS next\nFROM NEXT\n"
    folder/Dockerfile: "FROM a:1 AS build\nWORKDIR /app\nCOPY . .\nFROM b:1\nCOPY --from=build /app/ /srv\n"
    twice/Dockerfile: "FROM a:1\nCOPY . /src\nFROM a:1 AS b\nCOPY --from=0 /src /app\nFROM c:1\nCOPY --from=b /app/* /\n"
  silent:
    builder/Dockerfile: "FROM a:1 AS build\nWORKDIR /app\nCOPY . .\nFROM b:1\nCOPY --from=build /app/dist /srv\n"
    root/Dockerfile: "FROM a:1 AS build\nCOPY . .\nFROM scratch\nCOPY --from=build /bin/app /app\n"
    sibling/Dockerfile: "FROM a:1 AS base\nFROM base AS build\nCOPY . /src\nFROM base\nCOPY --from=build /out /app\n"

- name: a secret in ENV counts only in the final image
  only: [docker/secret-variables]
  found:
    inherited/Dockerfile: "FROM a:1 AS base\nENV API_TOKEN=‹key›\nFROM base\n"
  silent:
    builder/Dockerfile: "FROM a:1 AS build\nARG T\nENV NPM_TOKEN=$T\nFROM b:1\nCOPY --from=build / /\n"
    placeholder/Dockerfile: "FROM a:1\nENV SECRET_KEY=changeme USE_TOKEN=false\n"

- name: the user is that of the final image
  only: [docker/non-root]
  found:
    argument/Dockerfile: "FROM a:1\nARG NAME=root\nUSER ${NAME}\n"
    unknown/Dockerfile: "FROM a:1\nARG NAME\nUSER $NAME\n"
    quoted/Dockerfile: "FROM a:1\nUSER \"root\"\n"
    Dockerfile.worker: "FROM a:1\n"
    Dockerfile-api: "FROM a:1 AS a\nUSER app\nFROM a AS b\nUSER 0\nFROM b\n"
  silent:
    deep/Dockerfile: "FROM a:1 AS a\nUSER app\nFROM a AS b\nFROM b\n"
    default/Dockerfile: "FROM a:1\nARG UID=1000\nUSER $UID:$UID\n"
    base/Dockerfile: "FROM static:nonroot AS a\nFROM a\n"
    Dockerfile.dockerignore: ".git\n"
