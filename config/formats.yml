# The reader for a file, by its name in any letter case. The last match wins.
formats:
  "*.{ini,cfg}": ini
  "{.editorconfig,.gitconfig,.gitmodules,.npmrc,.flake8,.pylintrc}": ini
  "*.properties": properties
  "*.{hcl,tf,tfvars}": hcl
  "{Dockerfile,Containerfile}{,.*}": dockerfile
  "*.{dockerfile,containerfile}": dockerfile
  "{.env.*,*.env,*.env.{example,sample,template,dist},env.{example,sample}}": dotenv
  "*.{xml,csproj,fsproj,vbproj,props,targets,svg,xsd,plist}": xml
  "*.{yml,yaml,cff}": yaml
  "{phases.lock,.clang-format}": yaml
  "*.{json,webmanifest,sarif}": json
  "{composer.lock,Pipfile.lock,flake.lock}": json
  "*.{jsonc,code-workspace}": jsonc
  "{tsconfig,jsconfig}{,.*}.json": jsonc
  "{,.}{devcontainer,eslintrc,settings,launch,tasks,extensions}.json": jsonc
  "*.toml": toml
  "{Cargo.lock,poetry.lock,uv.lock,Pipfile}": toml
  "*.{md,markdown,mdx}": markdown
