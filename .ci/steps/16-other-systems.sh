#!/usr/bin/env bash
# Lints and type-checks the code for Windows and macOS. Nothing is linked or run.
set -euo pipefail

targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
tools=$CI_TOOLS/other-systems
# The oldest release for which conda-forge has both standard libraries.
micromamba create --quiet --yes --prefix "$tools" --channel conda-forge --no-deps rust=1.96.0 \
  rust-std-x86_64-unknown-linux-gnu=1.96.0 "${targets[@]/#/rust-std-}"

# Dependencies compile C for the target, which a type check never reads. This writes each output as an empty file.
cat > "$tools/bin/no-c" << 'SCRIPT'
#!/usr/bin/env bash
for word in "$@"; do
  case $word in
    -Fo* | -out:*) word=${word#-Fo} && : >> "${word#-out:}" ;;
    */out/*.[oa]) : >> "$word" ;;
  esac
done
SCRIPT
chmod +x "$tools/bin/no-c"

export PATH=$tools/bin:$PATH CARGO_TARGET_DIR=$tools/target
for target in "${targets[@]}"; do
  export "CC_${target//-/_}=no-c" "CXX_${target//-/_}=no-c" "AR_${target//-/_}=no-c"
done
cargo clippy --quiet --locked "${targets[@]/#/--target=}" -- -D warnings
