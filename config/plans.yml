gates:
  allow_attested: true
  bare_file_names: [
    Brewfile, Caddyfile, CHANGELOG, CODEOWNERS, Containerfile, COPYING, Dockerfile, Gemfile, Jenkinsfile,
    Justfile, justfile, LICENCE, LICENSE, Makefile, NOTICE, Pipfile, Procfile, Rakefile, Vagrantfile,
  ]
  folder_names: [
    api, app, apps, assets, backend, bench, benches, bin, charts, ci, client, cmd, components, config, configs,
    core, crates, data, db, deploy, doc, docker, docs, e2e, examples, frontend, helm, include, infra, internal,
    k8s, lib, libs, migrations, modules, packages, pages, pkg, public, scripts, server, services, source, spec,
    src, static, templates, terraform, test, tests, tools, utils, web,
  ]
  product_names: [
    Alpine.js, Angular.js, Auth.js, Babylon.js, Backbone.js, Chart.js, D3.js, Day.js, Discord.js, Electron.js,
    Ember.js, Ethers.js, Express.js, Moment.js, Nest.js, Next.js, NextAuth.js, Node.js, Nuxt.js, p5.js,
    Passport.js, PDF.js, React.js, Solid.js, TensorFlow.js, Three.js, Video.js, Vue.js, Web3.js, .NET,
    highlight.js, sql.js,
  ]
  domain_endings: [ai, app, biz, ca, cloud, co, com, de, dev, edu, eu, fr, gov, io, me, net, org, tv, uk, us, xyz]
  file_extensions: [
    adoc, bash, bat, c, cc, cff, cfg, cjs, clj, cmake, conf, cpp, cs, csproj, css, csv, dart, env, ex, example,
    exs, go, gradle, graphql, h, hcl, hpp, hs, html, ini, java, js, json, jsonc, jsx, kt, kts, lua, md, mdx, mjs,
    mk, mod, mts, nix, php, pl, properties, proto, ps1, py, r, rb, rs, rst, sample, scala, scss, sh, sql, svelte,
    svg, swift, tex, tf, tfvars, toml, ts, tsv, tsx, txt, vue, xml, yaml, yml, zig,
  ]
  product_extensions: [js]
  comments:
    slashes:
      files: [
        c, cc, cjs, cpp, cs, css, cts, cxx, dart, go, gradle, groovy, h, hpp, java, js, jsx, kt, kts, less, mjs, mts,
        prisma, proto, rs, scala, scss, sol, swift, ts, tsx, zig, Jenkinsfile,
      ]
      line: [//, "#!"]
      block: [["/*", "*/"]]
    hash:
      files: [
        bash, cmake, ex, exs, fish, gql, graphql, jl, mk, nix, pl, r, sh, zsh, Caddyfile, CMakeLists.txt, Justfile,
        justfile, Makefile, Procfile,
      ]
      line: ["#"]
    python: {files: [py, pyi], line: ["#"], block: [['"""', '"""'], ["'''", "'''"]]}
    ruby: {files: [rake, rb, Gemfile, Rakefile], line: ["#"], block: [["=begin", "=end"]]}
    php: {files: [php], line: [//, "#"], block: [["/*", "*/"], ["<?php", ""], ["?>", ""]]}
    powershell: {files: [ps1], line: ["#"], block: [["<#", "#>"]]}
    sql: {files: [sql], line: ["--"], block: [["/*", "*/"]]}
    dashes: {files: [elm, hs, lua], line: ["--"], block: [["--[[", "]]"], ["{-", "-}"]]}
    lisp: {files: [clj, cljs, el], line: [";"]}
    percent: {files: [erl, tex], line: ["%"]}
    markup: {files: [htm, html, md, mdx, svelte, svg, vue, xml], block: [["<!--", "-->"]]}
  comment_only_files: [__init__.py, doc.go, package-info.java, next-env.d.ts, vite-env.d.ts, env.d.ts]
  task_words:
    creates: [
      create, write, add, generate, scaffold, author, draft, crear, criar, créer, erstellen, создать,
      added, created, wrote, escribir, escrever, 创建, 新建, 新增, 建立, 编写, 撰寫,
    ]
    changes: [
      update, modify, edit, change, extend, implement, refactor, rewrite, fix, configure, enhance, build, define,
      complete, expand, wire, actualizar, atualizar, implementar, modificar, обновить, реализовать,
      built, configured, enhanced, expanded, extended, implemented, modified, refactored, updated,
      更新, 修改, 扩展, 擴充, 实现, 實作, 配置, 重构,
    ]
    adds: [add, added, append, insert, register, document, 新增, 添加, 追加, 추가]
    revises: [
      update, modify, edit, change, extend, refactor, rewrite, fix, enhance, expand, improve, adjust, integrate, migrate,
      replace, remove, actualizar, atualizar, modificar, обновить, 更新, 修改, 编辑, 扩展, 擴充, 重构, 修复, 修正,
    ]
    inspects: [
      verify, check, confirm, validate, review, audit, inspect, read, ensure, test, note, manually, manual,
      verified, confirmed, list, identify, analyze, analyse, investigate, examine, study, understand, locate, verificar, validar, revisar,
      проверить, 验证, 驗證, 检查, 檢查, 确认, 確認, 审查, 阅读, 検証, 확인, 검증,
    ]
    runs: [run, rerun, re-run, execute, start, install, deploy, ejecutar, executar, запустить, 运行, 执行, 執行]
    removes: [
      delete, remove, drop, retire, deleting, removing, eliminar, remover, удалить, 删除, 刪除, 移除, 削除, 삭제, 제거,
    ]
    moves: [move, rename, replace, migrate, convert, split, merge, port, copy, archive, 移动, 重命名, 迁移, 替换]
    transfers: [
      save, saves, saved, store, stores, stored, persist, persists, load, loads, output, outputs, export, exports,
      log, logs, cache, download, upload, writes, reads, emit, emits, 保存, 输出, 读取, 加载,
    ]
    places: [
      in, into, at, to, under, inside, within, path, location, →, en, em, dans, в, 在, 到, 至, 于, 於, 路径为, 路径, 文件,
    ]
    origins: [from, 从, 從]
    references: [
      per, see, like, using, use, uses, via, against, than, of, with, by, "on", for, as, following, matching,
      mirroring, mirror, mirrors, import, imports, importing, reuse, reuses, reusing, call, calls, calling,
      reference, references, referencing, pattern, patterns, approach, convention, conventions,
      参考, 参照, 参见, 按, 使用, 基于, 通过, 对照,
    ]
    doubts: [
      if, unless, optional, optionally, maybe, consider, e.g, such, example, not, don't, never, without, instead,
      either, usually, probably, likely, 如果, 例如, 可选, 不要, 若, 通常, 可能,
    ]
    denials: ["no", none, avoid, free]
    hedges: [
      already, applicable, necessary, needed, requested, satisfied, unchanged, necesario, necessário, необходимости,
      已有, 已存在, 既有, 无需, 無需, 不要, 必要, 如需, 如有, 필요,
    ]
    choices: [or, /, ou, или, 或, または, 또는]
    joiners: [and, +, "&", "y", e, et, und, и, 和, 与, 及, 以及, と, 및]
    fillers: [a, an, the, new, existing, file, files, both, el, la, archivo, arquivo, файл]
    folders: [folder, folders, directory, directories, structure, layout, scaffold, 目录, 目錄, ディレクトリ, 디렉토리]
    handlers: [
      checker, directory, fetcher, folder, format, generation, handler, handling, loader, loading, parser, parsing,
      reader, scanner, support, validator,
    ]
    withdrawals: [
      skipped, deferred, n/a, cancelled, canceled, dropped, obsolete, superseded, descoped, postponed, omitted,
      跳过, 不适用, 已取消, スキップ,
    ]
    removals: [delete, deleted, deletion, remove, removed, gone, absent, 删除]
    proves: [verify, verified, verification, ensure, confirm, check, checked, proved, proven, covered, 验证, 确认]
    means: [by, with, via, using, that, running, then]
    passes: [passes, pass, succeeds, succeed, 通过]
    failures: [fail, fails, failing, red, baseline, 失败, 失敗]
    programs: [
      bun, bundle, cabal, cargo, composer, dart, deno, dotnet, eslint, flutter, go, gradle, jest, just, make, mix,
      mvn, mypy, node, npm, npx, php, pnpm, poetry, pytest, python, python3, rake, rspec, ruff, swift, tsc, uv,
      vitest, yarn,
    ]
    testers: [test, grep, diff, cmp, sh, bash]
    checks: [
      test, tests, pytest, unittest, jest, vitest, rspec, phpunit, lint, eslint, ruff, mypy, clippy, vet, tsc,
      typecheck, check, build, verify, smoke,
    ]
    effects: [
      watch, dev, serve, start, ui, install, add, deploy, publish, push, commit, migrate, seed, reset, fix, write,
      update, rm, mv, kill, pkill, sudo, curl, wget, ssh, docker, sleep, open, localhost, e2e, playwright, cypress,
    ]
    front_files: [index, __init__, mod, lib]
    sketches: [
      stub, stubs, stubbed, skeleton, skeletons, scaffold, placeholder, placeholders, empty, blank, boilerplate,
      骨架, 占位,
    ]
    remarks: [comment, docstring, 注释]
    common_names: [
      __init__, actions, client, config, constants, index, layout, lib, main, mod, model, models, package, page,
      readme, route, router, routes, schema, schemas, service, test, tests, types, utils, views,
    ]
    test_marks: [test, tests, spec, e2e, 测试, 測試, テスト, 테스트]
    test_openers: [describe, context, it, test, suite]
    definers: [
      class, const, def, defmodule, enum, fn, fun, func, function, interface, object, protocol, record, struct, trait,
      type,
    ]
    stand_ins: [
      [requirements, pyproject.toml, Pipfile], [docker-compose., compose.], [.eslintrc, eslint.config., biome.json],
      [.prettierrc, prettier.config., biome.json], [jest.config., vitest.config., vite.config.],
      [pytest.ini, ruff.toml, .ruff.toml, mypy.ini, setup.py, setup.cfg, .flake8, pyproject.toml],
      [.env.example, .env.sample, .env.template, .env.local.example], [application.properties, application.y],
    ]
    kindred_extensions: [
      [js, jsx, mjs, cjs, ts, tsx, mts, json], [yml, yaml], [css, scss], [java, kt], [c, cc, cpp], [h, hpp],
    ]
    readers: [you, your, put, place, creates, created, generates, generated, written, default, defaults]
    package_folders: [apps, backend, cmd, crates, frontend, internal, libs, packages, pkg, services, src]
    placeholders: [XXX, xxx, NNN, YYYY, yyyy, TIMESTAMP, timestamp_, path/to/]
    dot_files: [
      .gitignore, .gitattributes, .dockerignore, .editorconfig, .prettierrc, .prettierignore, .eslintrc, .npmrc,
      .nvmrc,
    ]
    document_extensions: [adoc, md, mdx, rst]
    setting_extensions: [example, toml, yaml, yml]
    source_extensions: [
      astro, bash, c, cc, cjs, clj, cpp, cs, cshtml, css, dart, erb, ex, exs, gd, go, gs, h, heex, hpp, hs, java, js,
      jsx, kt, kts, lua, mjs, mts, php, prisma, proto, ps1, py, rake, razor, rb, rs, scala, scss, sh, sol, sql,
      svelte, swift, tf, ts, tsx, vue, xaml, zig,
    ]

plan:
  folders: [docs]
  files: [BUILD_PLAN.md]
  likely_files: [IMPLEMENTATION_PLAN.md, IMPLEMENTATION_PLANS.md, ROADMAP.md, PLAN.md]
  formats:
    spec_kit: [specs/*/tasks.md, specs/*/*/tasks.md, .specify/specs/*/tasks.md]
    openspec: [openspec/changes/*/tasks.md, openspec/changes/archive/*/tasks.md]
    kiro: [.kiro/specs/*/tasks.md, .kiro/specs/*/*/tasks.md]
    gsd: [.planning/ROADMAP.md, .planning/workstreams/*/ROADMAP.md]
    task_master: [.taskmaster/tasks/tasks.json]
    backlog: [backlog/config.yml, backlog/tasks, .backlog/config.yml, .backlog/tasks]
    ralph: [prd.json, scripts/ralph/prd.json, .ralph/prd.json]
  project_folders: ["*", apps/*, packages/*, services/*]
  skipped_folders: [
    examples, example, fixtures, node_modules, samples, target, template, templates, test, testdata, tests,
    third_party, vendor,
  ]
  archive_folders: [archive, archived, _archive, .archive, completed, done]
  status_files: [README.md, BUILD.md, BUILD_PLAN.md, docs/BUILD.md, docs/BUILD_PLAN.md]
  phase_words: [
    phase, fase, faz, faza, fáze, fázis, фаза, etapa, étape, etap, этап, етап, aşama, tahap, vaihe,
    giai đoạn, 阶段, 階段, 第, フェーズ, 단계, مرحله, المرحلة, שלב,
    milestone, stage, sprint, iteration, wave,
  ]
  span_words: [milestone, stage, sprint, iteration, wave]
  step_words: [
    gate, epic, module, módulo, part, week, semana, day, día, dia, step, paso, passo, schritt, шаг,
  ]
  qualifiers: [optional, bonus, extra, final, stretch, build, implementation]
  number_words: [
    zero, one, two, three, four, five, six, seven, eight, nine, ten,
    零, 一, 二, 三, 四, 五, 六, 七, 八, 九, 十,
  ]
  done: [
    ✅, ✔, ✓, ☑, done, complete, completed, finished, implemented, shipped, delivered, released, locked,
    merged, closed, completado, completo, hecho, terminado, finalizado, listo, implementado, entregado, concluído,
    feito, pronto, completato, fatto, terminato, terminé, achevé, complété, livré, erledigt, fertig,
    abgeschlossen, tamamlandı, selesai, готово, завершено, завершён, выполнено, реализовано, ukończony,
    zakończony, hotovo, 已完成, 完成, 完了, 완료,
  ]
  current: [
    🚧, 🔄, 🟡, current, in progress, active, wip, ongoing, underway, started, doing, now, in review,
    in development, en curso, en progreso, em andamento, en cours, in arbeit, devam ediyor, в работе,
    в процессе, 进行中, 進行中, 진행 중, 진행중,
  ]
  open: [
    ⏳, ⬜, 🔲, ☐, ⚪, ⏸, 🔜, not, not started, not yet, pending, planned, todo, to do, to be, will be,
    upcoming, next, up next, next up, future, later, backlog, open, blocked, deferred, paused, on hold, queued,
    incomplete, unfinished, remaining, partial, partially, partly, mostly, nearly, almost, except,
    não, nicht, pendiente, pendente, planificado, planejado, bloqueado,
    parcial, à faire, offen, bekliyor, belum, не, 未开始, 未完成, 待开始, 部分完成,
    未着手, 예정,
  ]
  dropped: [❌, removed, dropped, cancelled, canceled, deprecated, skipped, abandoned, superseded, cancelado, annulé]
  optional: [optional, opcional, optionnel, 可选, 可選, 任意, オプション, 선택]
  schedule_words: [
    hour, hours, hr, hrs, h, min, mins, minutes, day, days, week, weeks, wk, month, months, sprint, sprints,
    q1, q2, q3, q4, jan, january, feb, february, mar, march, apr, april, may, jun, june, jul, july, aug,
    august, sep, sept, september, oct, october, nov, november, dec, december, est, estimated, about, approx,
    all, fully, as, of, "on", in, to, and, semana, semanas, día, días,
  ]
  endings: [
    [ado, ada, ados, adas], [ído, ída, ídos, ídas], [cho, cha, chos, chas], [to, ta, tos, tas, ti, te],
    [ente, entes], [é, ée, és, ées], [ено, ен, ена, ены], [ано, ан, ана, аны], [ово, ов, ова, овы],
    [ony, ona, one], [ovo, ov, ová, ový, ové],
  ]
  ticks: [x, X, ✓, ✔, ✅]
  labels:
    name: [name, title, focus, theme, feature, scope, goal, description, deliverable, what, nombre, nome]
    status: [status, state, current status, phase status, progress, estado, statut, durum, статус, 状态, 상태]
    description: [description, goal, objective, purpose, summary, aim, objetivo, objectif, ziel, цель, 目标]
    tasks: [tasks, task, what we ll do, what we ll build, task list, issues, todo, steps, scope, work, what to build, tareas, tarefas, задачи, 任务]
    deliverables: [
      deliverables, deliverable, key deliverables, outputs, output, entregables, entregable, entregáveis,
      livrables, 交付物,
    ]
    artifacts: [artifacts, artefacts]
    done_criteria: [
      done criteria, acceptance criteria, acceptance, success criteria, exit criteria, exit criterion, exit,
      completion criteria, definition of done, dod, done when, verify, verification, checkpoint, kabul,
      kabul kriterleri, criterios de aceptación, critérios de aceite, критерии готовности, 验收标准, 验收,
    ]
    requirements: [requirement, validates, requisito, exigence, anforderung, требовани, 要件, 検証, 需求, 验证, 요구사항]
    deferred: [
      deferred, defer, out of scope, non goals, not in scope, not included, not in this, future, later, nice to have,
      nice to haves, stretch, optional, postponed, won t do, not doing, excluded, post mvp, fuera de alcance,
      fora do escopo, hors périmètre, 暂不, 不做,
    ]
    remarks: [
      note, notes, remarks, comments, risk, risks, mitigation, mitigations, learn, learned, learning, learnings,
      lessons, technologies, technology, tech stack, stack, decision, decisions, depends on, dependencies,
      prerequisites, blockers, references, resources, background, context, why, why this matters, rationale,
      questions, assumptions, limitations, known issues, caveats, gotchas, pitfalls, challenges, considerations,
      duration, time, timeline, estimate, effort, priority, owner, next, next steps, tips, skills, concepts,
      started, files to delete, files to remove, files removed, files deleted, rollback, notas, riesgos, riscos,
      备注, 风险,
    ]
    checks: [
      validation, test, tests, testing, checks, checklist, how to verify, how to test, verification commands,
      criteria, criterion, gate, success metrics, demo,
    ]
    files_to_create: [files to create, files created, new files, files to add, files added]
    files_to_change: [
      files, file, files to modify, files to change, files to update, files to edit, files to touch,
      files to create modify, files to create or modify, files modified, files changed, files touched,
      files affected, modified files, changed files, affected files, archivos, arquivos, 文件,
    ]
    fillers: [
      a, all, and, are, by, design, did, do, doing, enhancements, estimated, expected, explicitly, features, for,
      from, goals, ideas, implementation, improvements, in, intentionally, is, items, key, known, ll, main, made,
      manual, mvp, new, now, of, open, or, our, outcomes, plan, potential, release, requirements, s, steps, tasks,
      technical, the, this, to, until, used, version, we, what, will, work, you,
    ]
    nothing: [none, n a, tbd, nothing]
    evidence: [evidence]
    note: [not yet met]
