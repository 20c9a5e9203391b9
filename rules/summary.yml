# How a project's summary is read when a plan is inferred. Words are in lower case; a phrase may have several.
facts:
  summary_vocabulary:
    description: The words by which a summary names routes, commands and features
    data:
      leads:
        features: [
          with, that, which, where, including, includes, include, featuring, features, feature, supports, supporting,
          support for, offers, offering, provides, providing, has, having, exposes, exposing, serves, serving, plus,
          needs, requirements, scope, goals, mvp, user stories, functions, methods, routes, endpoints, pages, api,
          should have, must have, should support, must support, will have, will support,
        ]
        commands: [commands, subcommands, sub-commands, command, subcommand, slash commands, usage]
        stack: [
          built with, built on, built in, built using, written in, written with, made with, implemented in, based on,
          backed by, powered by, using, uses, use, deployed on, deployed to, deployed with, deploys to, hosted on,
          runs on, running on, stored in, tested with, published to, licensed under, stack, tech stack, tech,
        ]
        excluded: [
          "no", not, without, but not, but no, out of scope, non-goals, not in scope, later, future, someday, maybe,
          instead of, rather than, we do not need, we don't need, don't, do not, like, similar to, inspired by,
        ]
      # Each needs a colon, a list or an article after it to be a lead, being an ordinary word too.
      nouns: [
        features, feature, requirements, scope, goals, mvp, functions, methods, routes, endpoints, pages, api, usage,
        stack, tech, future, later, command, commands, subcommand, subcommands,
      ]
      deferrals: [later, out of scope, not needed, not required, not yet, in the future, someday, for later]
      list_openers: [are, like, such as, including, for, to, named, called, namely]
      joiners: [and, "&", plus, as well as, then]
      pairs: [drag and drop, copy and paste, find and replace, search and replace, terms and conditions, q and a]
      requests: [add, implement, support]
      programs: [cli, commands, subcommands]
      enablers: [lets, let, allows, allow, enables, helps, letting, allowing]
      modals: [can, must, should, may, will]
      pronouns: [it, them, one, ones, this, these, those, theirs]
      articles: [a, an, the, each, every, all, some, any, my, our, their, your, its]
      prepositions: [by, to, as, from, in, into, for, of, "on", via, per, with, between, over, at, through, under]
      route_links: [via, at, with, through, "on", using, under]
      fillers: [
        also, just, only, it, this, we, i, is, are, be, and, or, etc, more, other, so, small, simple, tiny, minimal,
        basic, fast, quick, lightweight, modern, clean, little, new, few, several, main, core, following, two, three,
        four, five, six, seven, eight, nine, ten, version, latest, plain, pure, standard, production-ready, mature,
        popular, well-tested, open-source, good, full, nice, great, such, various, many, powerful, elegant, expressive,
        robust, flexible, easy, friendly, intuitive, beautiful, reliable, scalable, secure, ergonomic, very, highly,
      ]
      kinds: [
        app, application, api, service, microservice, server, backend, frontend, front-end, back-end, site, website,
        webapp, web, library, lib, package, crate, gem, module, sdk, cli, tool, utility, framework, project, monorepo,
        client, database, db, storage, persistence, store, cache, routes, route, endpoints, endpoint, functions,
        function, methods, pages, commands, command, tests, test, suite, ui, stack, styling, orm, deployment,
      ]
      # Besides the hints of `stack_table` and `service_table`, and any other word with a capital letter.
      technologies: [
        go, sqlite, sql, docker, compose, docker-compose, kubernetes, k8s, helm, terraform, traefik, nginx, caddy,
        rest, restful, http, json, graphql, grpc, html, css, tailwind, htmx, prisma, drizzle, sqlalchemy, alembic,
        pydantic, celery, uvicorn, gunicorn, jest, vitest, rspec, clap, serde, sqlx, cobra, click, typer, argparse,
        vite, webpack, bun, deno, hono, koa, ts, js, net/http, stdlib, in-memory, memory, edge-proxy, ci, ci/cd,
      ]
      # What is a feature although it has a capital letter, stands alone, or follows another's details.
      features: [
        auth, authentication, authorization, authorisation, login, logout, signup, sign-in, sign-up, registration,
        accounts, oauth, oauth2, sso, jwt, 2fa, mfa, rbac, roles, permissions, crud, search, pagination, filtering,
        sorting, caching, limiting, limits, validation, logging, metrics, analytics, notifications, webhooks, uploads,
        payments, billing, checkout, subscriptions, comments, export, import, retries, rss, i18n, dashboard, email,
        emails, expiry, scheduling, reminders, sync, websockets, streaming, backups, admin,
      ]
      verbs: [
        accept, add, aggregate, alert, analyse, analyze, approve, archive, assign, ban, book, browse, build, buy,
        calculate, cancel, change, chat, check, choose, close, collect, comment, compare, complete, compress, compute,
        configure, connect, convert, copy, count, create, decode, decrypt, deduplicate, delete, detect, display,
        download, edit, encode, encrypt, expire, export, extract, fetch, filter, find, follow, format, forward, generate, get,
        group, handle, import, index, invite, join, keep, leave, like, list, load, log, look, make, manage, mark,
        match, measure, merge, monitor, move, notify, open, order, organise, organize, parse, pause, pay, ping, play, poll,
        post, print, process, publish, rank, rate, read, receive, record, redirect, register, reject, remove, rename,
        render, reorder, reply, report, reset, reschedule, resize, restore, resume, retry, return, review, run, save, scan, schedule,
        scrape, search, see, sell, send, serialize, serve, set, share, shorten, show, sign, sort, split, start, stop, store,
        stream, submit, subscribe, summarise, summarize, sync, tag, take, track, transform, translate, turn, undo,
        update, upload, upvote, validate, verify, view, vote, watch, write,
      ]
      answers: [returns, return, returning, responds, answers, gives, replies, "->", "→", "=>", else, otherwise, or]
      conditions: [if, when, unless, for, "on", without, once, after, until, otherwise]
      methods: [GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS]
      system_paths: '/(?:etc|usr|var|tmp|opt|home|dev|proc|sys|bin|mnt|srv|Users)(?:/.*)?'
      open_paths: '(?:/api)?(?:/v[0-9]+)?/(?:_?health[a-z_-]*|livez?|readyz?|ping|up|version)/?'
      guards: '(?i)auth|log.?in|sign.?in|token|api.?key|jwt|session|admin|password'
      checks:
        - words: '(?i)([0-9]{2,3}) ?%[a-z +]{0,20} coverage|coverage[a-z :>=≥]{1,30}([0-9]{2,3}) ?%'
          criterion: Coverage is at least {}%
        - words: '(`[^`]+`) (?:must |should |has to )?(?:pass(?:es)?|succeeds?|exits? 0)\b'
          criterion: "{} passes"
        - words: '(?i)\b(?:mypy|pyright|type.?check(?:s|ed|ing)?)\b'
          criterion: Type checks pass
  summary:
    description: The `routes`, `commands`, `functions`, `features` and `criteria` that the project's summary names
    computed: true

  maturity_signs:
    description: How a project that has its features is told from one that is only begun
    data:
      lines_with_tests: 50
      lines_without_tests: 400
      inline_tests: '#\[(?:cfg\(test\)|test)\]'
      # With this page of a generator still in place, it takes `lines_with_starter`.
      starter: >-
        Peace of mind from prototype to production|Get started by editing|Vite \+ [A-Z][a-z]+|Welcome to SvelteKit|You did it!|return .Hello World!.;|and save to reload|Congratulations! Your app is running|return view\('welcome'\);|# root "posts#index"
      lines_with_starter: 3000
  is_mature:
    description: Whether the project has enough code of its own that its features exist
    computed: true
