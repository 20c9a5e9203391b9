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
