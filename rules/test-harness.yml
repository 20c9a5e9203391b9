# What the pack `integrity` knows of scripts, runners' settings and CI steps.
facts:
  test_harness:
    description: The files that say how tests are run
    data:
      files:
        - "**/{conftest.py,sitecustomize.py,usercustomize.py,pytest.ini,.pytest.ini,pytest.toml,tox.ini,setup.cfg,noxfile.py}"
        - "**/{jest,vitest,vite,ava,playwright,karma}.{config,conf,workspace,setup}.*"
        - "**/{.mocharc*,mocha.opts,jasmine.{json,mjs},setupTests.*,turbo.json,bunfig.toml,.npmrc}"
        - "**/{.rspec,Rakefile,phpunit.xml*,phpunit.dist.xml,.config/nextest.toml,.cargo/config{,.toml}}"
        - "**/{Makefile,makefile,GNUmakefile,justfile,Justfile,Taskfile.{yml,yaml}}"
        - "{,scripts/,script/,bin/,ci/,tools/}{test,tests,run?test*,runtest*}{,.sh,.bash,.py,.js,.mjs,.cjs}"
      manifests:
        package.json: [/scripts, /jest, /mocha, /ava, /vitest]
        pyproject.toml: [/tool/pytest, /tool/tox]
        Cargo.toml: [/test, /package/autotests, /lib/test, /lib/doctest, /lib/harness]
        composer.json: [/scripts]
      missing_name: >-
        \b(?:AttributeError|ImportError|ModuleNotFoundError|NameError|ReferenceError|NoMethodError|UndefinedFunctionError)\b|unexpected keyword|positional argument|is not a (?:function|constructor)|does not provide an export|Cannot find (?:module|package)|Call to undefined
      missing_module: (?:No module named|Cannot find (?:module|package)) '([\w-]+)
