# The template that creates each missing file. The last match wins.
generators:
  "**":
    template: stack/stub
    # No text is a valid stand-in for these, and lock files are their package managers' to write.
    when: >-
      path is not globbing(['(?i)**/*.{png,jpg,jpeg,gif,webp,ico,pdf,zip,gz,tar,jar,wasm,woff,woff2,ttf,mp3,mp4,docx,xlsx,pptx,db,sqlite,exe}',
        '**/{*.lock,*.lockb,*-lock.json,*-lock.yaml,go.sum,.env}'])
  "**/*.{sh,bash}": {template: stack/stub, executable: true}
  "(?i)README.md": stack/README.md
  "{.gitignore,**/.dockerignore}": stack/ignore
  "**/Dockerfile": stack/Dockerfile
  "{docker-,}compose.{yml,yaml}": stack/compose.yml
  "{.env.{example,sample,template,dist},{example,sample}.env,env.{example,sample}}": stack/env.example
  ".github/workflows/*.{yml,yaml}": stack/ci/github-stub
  ".github/workflows/{ci,ci[-_]*,*[-_]ci,main,*build*,*test*,*check*}.{yml,yaml}": stack/ci/github-actions
  ".gitlab-ci.yml": stack/ci/gitlab-ci
  ".github/dependabot.{yml,yaml}": stack/dependabot.yml

# How the markers of a managed block are written; `%s` stands for their words. The last match wins.
comment_styles:
  "**": "# %s"
  "**/*.{c,cc,cjs,cpp,cs,cts,dart,go,gradle,groovy,h,hpp,java,js,json5,jsonc,jsx,kt,kts,mjs,mts,php,proto,rs,scala,swift,ts,tsx,zig}": "// %s"
  "**/{go.mod,go.work,Jenkinsfile}": "// %s"
  "**/*.{css,less,scss}": "/* %s */"
  "**/*.{csproj,htm,html,markdown,md,props,svelte,svg,targets,vue,xml}": "<!-- %s -->"
  "**/*.mdx": "{/* %s */}"
  "**/*.{elm,hs,lua,sql}": "-- %s"
  "**/*.{clj,cljs,el,ini}": "; %s"
  "**/*.{erl,tex}": "% %s"
  "**/*.{bat,cmd}": "REM %s"
  "**/*.{csv,ipynb,json,tsv}": ""
