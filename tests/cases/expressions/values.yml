# Each name is an expression.

# Ordering
- {name: '"1" >= 2', fails: cannot order text against a number; convert with}
- {name: '1 < 2 < "3"', fails: cannot order a number against text}
- {name: '[1] > 0', fails: a list against a number}
- {name: 'true > 0', fails: true or false against a number}
- {name: '{} < {}', fails: a map against a map}
- {name: '[1, "a"] < [1, 2]', fails: text against a number}
- {name: '"1" is gt(2)', fails: cannot order}
- {name: '[3, "1"] | select("gt", 2)', fails: cannot order}
- {name: '[{"a": "1"}] | rejectattr("a", "<=", 2)', fails: cannot order}
- {name: '[10, "9"] | max', fails: cannot order}
- {name: '[{"a": 10}, {"a": "9"}] | sort(attribute="a")', fails: cannot order}
- {name: '[[10, "9"]] | map("min")', fails: cannot order}
- {name: '[{}.a < 1, {}.a >= 1, {}.a.b is le("x"), none < 1, 1 > none]', gives: [false, false, false, false, false]}
- {name: '[1 < 1.5, "a" < "b", [1, 9] < [1, 22], "2027-01-09" < "2027-01-10", "item9" > "item10"]', gives: [true, true, true, true, true]}
- {name: '[[3, 1.5] | min, ["b", "A"] | sort, [{"a": 1}, {}] | max(attribute="a")]', gives: [1.5, [A, b], {a: 1}]}

# Versions
- {name: '"1.9" >= "1.22"', fails: put `| version` or `| int` after one}
- {name: '"9" < "10"', fails: wrong order}
- {name: '"go1.9" is lt("go1.22")', fails: wrong order}
- {name: '"2.0.0-rc.1" >= "2.0.0"', fails: wrong order}
- {name: '["1.9", "1.22"] | max', fails: "map('version')"}
- {name: '["v1.10.0", "v1.9.0"] | sort', fails: "map('version')"}
- {name: '"1.23" >= "1.22"', gives: true}
- {name: '["1.9" | version >= "1.22", "1.22" < "v1.100" | version, "^18.2.0" | version >= 18]', gives: [false, true, true]}
- {name: '["1.22" | version == "1.22.0", "1.2.3+b" | version != "1.2.3", {}.a | version >= "1"]', gives: [true, false, false]}
- name: '["3.13.0", "3.13.0rc10", "3.9", "3.13.0rc9", "3.13.0.1"] | map("version") | sort'
  gives: ["3.9", 3.13.0rc9, 3.13.0rc10, 3.13.0, 3.13.0.1]
- {name: '[("20.x" | version).major, "1.5" is satisfying(">=1.2, <2"), "2" is satisfying("^1")]', gives: [20, true, false]}
- {name: '"1.3" | version >= 1.20', fails: put the version in quotes}
- {name: '"latest" | version', fails: "`version` needs one such as"}

# Several documents
- {name: '"a: 1\n---\na: 2" | parse("yaml")', fails: holds 2 YAML documents; use `parse_all`}
- {name: '"---\na: 1\n---\na: 2\n---" | parse_all("yaml")', gives: [{a: 1}, {a: 2}]}
- {name: '["---\n---\na: 1\n---" | parse("yaml"), "" | parse("yaml")]', gives: [{a: 1}, null]}

# Accents, as one character and as two
- name: '["caf\u00e9", "cafe\u0301", "CAFE\u0301", "cafe"] | select("matching", "(?i)^caf\u00e9$") | length'
  gives: 3
- {name: '["\u00e9\u00e8", "e\u0301e\u0300"] | select("matching", "^e\u0301[a\u00e8]+$") | length', gives: 2}
- {name: '["\u1112\u1161\u11ab" is matching("\ud55c"), "e\u0301.md" is globbing("\u00e9.*")]', gives: [true, true]}
- {name: '["e\u0301" is matching("\\u{e9}"), ";" is matching("\u037e")]', gives: [false, false]}

# Ranges
- {name: '["17.9.0", "18.0.0", "19.1.0", "20.11.1", "v21"] | select("satisfying", "^18 || ^20")', gives: [18.0.0, 20.11.1]}
- {name: '["0.2.2", "0.2.9", "0.3.0"] | select("satisfying", "^0.2.3")', gives: [0.2.9]}
- {name: '["1.1.9", "1.2.0", "1.4.7", "1.5.0"] | select("satisfying", "1.2 - 1.4")', gives: [1.2.0, 1.4.7]}
- {name: '["3.8.9", "3.9", "3.10.2", "3.11", "4"] | select("satisfying", ">= 3.9, != 3.10.*, <4")', gives: ["3.9", "3.11"]}
- {name: '["5.30", "5.31.2", "5.99", "6"] | select("satisfying", "~> 5.31")', gives: [5.31.2, "5.99"]}
- {name: '["5.31.2", "5.32"] | select("satisfying", "~=5.31.0")', gives: [5.31.2]}
- {name: '["7.1.3", "7.1.3.4", "7.1.4"] | select("satisfying", "~> 7.1.3.2")', gives: [7.1.3.4]}
- {name: '["2.0.0-rc.1", "1.5.0-rc.1", "1.2.0-rc.2"] | select("satisfying", ">=1.2.0-rc.1 <2")', gives: [1.2.0-rc.2]}
- name: '["1.2.5" is satisfying(">1.2"), "1.2.5" is satisfying(">1.2" | range("python"))]'
  gives: [false, true]
- name: '["1.9" is satisfying("1.2"), "1.9" is satisfying("1.2" | range("cargo")), "1.2.1" is satisfying("1.2" | range("ruby"))]'
  gives: [false, true, false]
- {name: '[">=18 <21", "^18 || ^22", ">=18", "20", "*", ">2 <1"] | select("within", "18 || 19 || 20")', gives: [">=18 <21", "20"]}
- {name: '["20", "20.10", "20.11.0", 22, "lts/iron", none] | select("overlapping", ">=20.11")', gives: ["20", 20.11.0, 22]}
- {name: '["20" | version is overlapping(">=20.11"), "1" is within(none), none is satisfying("*")]', gives: [false, false, false]}
- {name: '["^18.2 || >=20", "<=1.2.3", "=1.2.3"] | map("range") | map(attribute="min")', gives: [18.2.0, 0.0.0, 1.2.3]}
- {name: '[">=20", "<=1.2.3", "~1.2"] | map("range") | map(attribute="max")', gives: [null, 1.2.3, 1.3.0]}
- {name: '["1.2.3", "==1.2", "1.2", "^1.2.3"] | map("range") | map(attribute="is_exact")', gives: [true, true, false, false]}
- {name: '["workspace:*", "latest", "file:../a", ">=", [1]] | map("range") | select', gives: []}
- {name: '"1" is satisfying("=>1")', fails: a range such as}
- {name: '3.10 | range', fails: put the version in quotes}
- {name: '"1" | range("maven")', fails: "expected one of `npm`, `cargo`"}

# Images
- name: '"node:20.11-alpine3.19" | image'
  gives: {name: docker.io/library/node, registry: docker.io, repository: library/node, tag: 20.11-alpine3.19, digest: null,
          version: "20.11", variant: alpine3.19, is_latest: false}
- name: '["nginx", "library/nginx", "docker.io/nginx", "index.docker.io/library/nginx:1"] | map("image") | map(attribute="name") | unique'
  gives: [docker.io/library/nginx]
- name: '["localhost/a", "host:5000/a:1", "GHCR.io/a/b/c", "team/app", "[::1]:5000/a"] | map("image") | map(attribute="registry")'
  gives: [localhost, "host:5000", ghcr.io, docker.io, "[::1]:5000"]
- name: '["a", "a:latest", "host:5000/a", "a:1", "a:latest@sha256:" ~ "0" * 64] | map("image") | map(attribute="is_latest")'
  gives: [true, true, true, false, false]
- {name: '["a:v1.9", "a:22", "a:3f2a1bc", "a:bookworm"] | map("image") | map(attribute="version")', gives: [v1.9, "22", null, null]}
- {name: '("node:20-alpine" | image).version >= 20', gives: true}
- {name: '["${BASE}:1", "Nginx", "a:", "a@sha256:12", "a b", "", "a" * 256, 7, none] | map("image") | select', gives: []}

# Dates
- name: >-
    ["2026-03-05", " 2026/3/5", "5 March 2026", "Mar 5, 2026", "2026-03-05T10:00", "2026-03-04T23:30:00-02:00",
    "Thu, 05 Mar 2026 10:00:00 +0000"] | map("date") | unique
  gives: ["2026-03-05"]
- {name: '["05/03/2026", "1/2/27", "2026-02-30", "soon", "", none] | map("date") | select', gives: []}
- {name: '["05/03/2026" | date("%d/%m/%Y"), "05/03/2026" | date("%m/%d/%Y")]', gives: ["2026-03-05", "2026-05-03"]}
- {name: '["2024-02-28" | days_until("2024-03-01"), "2024-03-01" | days_until("2024-02-28"), "x" | days_until("2024-03-01") <= 180]', gives: [2, -2, false]}
- {name: '["2026-08-31" | plus("6 months"), "2026-01-01" | plus("-1 day"), none | plus("1 day")]', gives: ["2027-02-28", "2025-12-31", null]}
- {name: '"2026-01-01" | plus("half a year")', fails: needs a span such as}

# Licences
- name: '["MIT/Apache-2.0", "apache-2.0", "Apache 2.0", "MIT License", "// SPDX-License-Identifier: ISC */", "BSD", "UNLICENSED", none] | map("license")'
  gives: [MIT/Apache-2.0, Apache-2.0, Apache-2.0, MIT, ISC, null, null, null]
- name: >-
    ["MIT", "MIT OR GPL-3.0-only", "MIT AND GPL-3.0-only", "(MIT OR ISC) AND Apache-2.0 WITH LLVM-exception", "mit", "MIT-0",
    "SEE LICENSE IN a", "", none] | select("licensed_under", ["MIT", "Apache-2.0"])
  gives: [MIT, MIT OR GPL-3.0-only, (MIT OR ISC) AND Apache-2.0 WITH LLVM-exception, mit]
- name: '["GPL-2.0-only", "GPL-2.0-or-later", "GPL-2.0+", "GPL-3.0-only", "AGPL-3.0-only"] | select("licensed_under", "GPL-3.0")'
  gives: [GPL-2.0-or-later, GPL-2.0+, GPL-3.0-only]
- {name: '"GPL-2.0-only" is licensed_under("GPL-2.0-only WITH Classpath-exception-2.0")', gives: false}
- {name: '"LicenseRef-Ours" is licensed_under("LicenseRef-Ours")', gives: true}
- {name: '"MIT" is licensed_under(["Apache-2"])', fails: did you mean `Apache-2.0`}
- {name: '["(MIT OR ISC)", "GPL-2.0", "(MIT OR", "Apache 2", "MIT/ISC"] | select("spdx")', gives: [(MIT OR ISC), GPL-2.0]}
