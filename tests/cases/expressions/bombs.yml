# Small layers of an untrusted repository that ask for too much.

# One value
- {name: repeated text in forty facts, layer: "facts([\"'x' * 99000000\"] * 40)", fails: "facts.f0: it makes a value larger than the limit of 8 MiB"}
- {name: a repeated list, layer: "asserts('([0] * 99999999) | string')", fails: &large larger than the limit}
- {name: constants that would be folded, layer: "asserts(\"[0] * 99999999 ~ ''\")", fails: *large}
- {name: a long text many times in a list, layer: "asserts(\"(['x' * 1000000] * 5000) | join\")", fails: *large}
- {name: a long joiner, layer: "asserts(\"range(100000) | join('x' * 6000)\")", fails: *large}
- {name: replace, layer: "asserts(\"('x' * 20000) | replace('x', 'y' * 20000)\")", fails: *large}
- {name: regex_replace, layer: "asserts(\"('x' * 20000) | regex_replace('x', 'y' * 20000)\")", fails: *large}
- {name: nested groups, layer: "asserts(\"('x' * 1000000) | regex_find('(' * 99 ~ '.*' ~ ')' * 99)\")", fails: *large}
- {name: indent, layer: "asserts(\"'a\\\\nb' | indent(width=200000000)\")", fails: *large}
- {name: format, layer: "asserts(\"'%500000000s' | format('a')\")", fails: *large}
- {name: one argument in many fields, layer: "asserts(\"('%(a)s' * 500) | format(a='x' * 1000000)\")", fails: *large}
- {name: tojson, layer: "asserts('[1] | tojson(indent=99999999999)')", fails: *large}
- {name: split, layer: "asserts(\"('x' * 8000000) | split('')\")", fails: *large}
- {name: batch, layer: "asserts('[1] | batch(15000000, 0)')", fails: *large}
- {name: slice, layer: "asserts('[1] | slice(15000000)')", fails: *large}
- {name: product, layer: "asserts('range(100000) | product(range(100000))')", fails: *large}
- {name: a sum of texts, layer: "asserts(\"(['x' * 50] * 100000) | sum(start='')\")", fails: *large}
- {name: map, layer: "asserts(\"range(100000) | map('pad', 10000)\")", fails: *large}
- {name: map within map, layer: "asserts(\"[['x' * 20000]] | map('map', 'replace', 'x', 'y' * 20000)\")", fails: *large}
- {name: a default for each item, layer: "asserts(\"range(100000) | map(attribute='a', default='x' * 100000) | string\")", fails: *large}
- {name: fill, layer: "asserts(\"('{a}' * 5000) | fill({'a': 'x' * 100000})\")", fails: *large}
- {name: a query, layer: "asserts(\"[[['x' * 4000000]]] | query('$[0,0,0,0,0,0,0,0][0,0,0,0,0,0,0,0][0,0,0,0]')\")", fails: *large}
- {name: a dense document, layer: "asserts(\"('[a](b)' * 1000000) | parse('markdown')\")", fails: *large}
- {name: a pattern, layer: "asserts(\"'a' is matching('\\\\w' * 2000000)\")", fails: limit}
- {name: globs, layer: "asserts(\"'a' is globbing(['{a,b}' * 12 ~ 'x' * 3000] * 500)\")", fails: limit}

# Templates
- name: doubling a text
  layer: says("{% set n = namespace(s='x') %}{% for i in range(40) %}{% set n.s = n.s ~ n.s %}{% endfor %}")
  fails: *large
- name: doubling a list that shares its halves
  layer: says("{% set a = [1] %}" + "{% set a = [a, a] %}" * 60 + "{{ a }}")
  fails: *large
- name: doubling by a macro
  layer: says("{% macro f(a, n) %}{{ f(dict(x=a, y=a), n - 1) if n else a }}{% endmacro %}{{ f(1, 50) }}")
  fails: *large
- name: doubling captured output
  layer: says("{% set a = 'x' %}" + "{% set a %}{{ a }}{{ a }}{% endset %}" * 40)
  fails: &much too much data
- name: plain text in a loop
  layer: says("{% for i in range(100000) %}" + "x" * 5000 + "{% endfor %}")
  fails: *much
- name: many variables
  layer: says("{% with a = 'x' * 8000000 %}{% with " + ", ".join(f"v{i} = a[{i}:]" for i in range(70)) + " %}{% endwith %}{% endwith %}")
  fails: *much
- name: a namespace that holds itself
  layer: says("{% set n = namespace() %}{% set n.a = [n] %}{{ n }}")
  fails: a namespace cannot be put inside
- name: a namespace with one text under many names
  layer: says("{% set n = namespace() %}{% set a = 'x' * 8000000 %}" + "".join(f"{{% set n.v{i} = a %}}" for i in range(500)) + "{{ n }}")
  fails: *much
- name: nesting without end
  layer: says("{% set n = namespace(a=1) %}{% for i in range(100000) %}{% set n.a = [n.a] %}{% endfor %}")
  fails: levels deep
- name: a macro that calls itself
  layer: says("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}")
  fails: recursion
- name: a template file
  files: {.overseer/templates/t.j2: "{{ 'x' * 99000000 }}", a.txt: a}
  layer: "{'rules': [{'id': 'a', 'files': 'a.txt', 'template': 't'}]}"
  fails: *large

# Depth
- {name: a long chain of operators, layer: "asserts('1' + ' + 1' * 100000)", fails: &chain operators in a row}
- {name: chains inside chains, layer: "asserts('[' * 60 + '1' + (' + 1' * 900 + ', 0]') * 60)", fails: *chain}
- {name: the longest chain allowed, layer: "asserts('fail(1' + ' + 1' * 990 + ' ~ 0)')", fails: unsupported types}
- {name: a long chain of negations, layer: "asserts('not ' * 100000 + 'true')", fails: *chain}
- {name: a long chain of branches, layer: "says('{% if 0 %}' + '{% elif 0 %}' * 100000 + '{% endif %}')", fails: *chain}
- name: a long chain of facts
  layer: "{**facts([f'facts.f{i + 1}' for i in range(8000)] + ['1']), **asserts('facts.f0')}"
  fails: chain of more than 64

# What is kept
- {name: facts that are small enough alone, layer: "facts([\"'x' * 5000000\"] * 200)", fails: the facts together take more than the limit of 32 MiB}
- {name: facts that double each other, layer: "facts([\"'x'\"] + [f'[facts.f{i}, facts.f{i}]' for i in range(60)])", fails: limit}
- name: a gathered fact
  layer: "{'facts': {'f': {'each_item': 'range(1000)', 'collect': \"'x' * 5000000\"}}, **asserts('facts.f')}"
  fails: the facts together
- {name: keys, layer: "{'rules': [{'id': 'a', 'each_item': 'range(1000)', 'unique': \"'x' * 5000000 ~ value\"}]}", fails: &kept "findings, keys and fixes"}
- name: messages
  layer: "{'rules': [{'id': f'a{i}', 'each_item': 'range(100000)', 'assert': False, 'message': \"{{ 'x' * 2000 }}\"} for i in range(5)]}"
  fails: *kept
- name: fixes
  files: {a.json: "[0]"}
  layer: "{'rules': [{'id': 'a', 'each_item': 'range(1000)', 'assert': False, 'fix': {'path': 'a.json', 'append': \"{{ 'x' * 5000000 }}\"}}]}"
  command: fix
  fails: *kept
- name: questions to functions
  layer: "{'rules': [{'id': 'a', 'each_item': 'range(60)', 'assert': \"read('x' * 8000000 ~ value)\"}]}"
  fails: takes no path longer
- name: fields filled in when rules are compiled
  layer: "{'rules': [{'id': f'a{i}', 'files': '*', 'schema': \"{{ 'x' * 8000000 }}\"} for i in range(30)]}"
  fails: once compiled
- name: aliases
  layer: "'x-0: &a0 [x]\\n' + ''.join(f'x-{i + 1}: &a{i + 1} [*a{i}, *a{i}]\\n' for i in range(17))"
  fails: aliases expand
