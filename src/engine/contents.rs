//! A file's bytes, and which files are text.

use std::borrow::Cow;

use crate::code::Language;
use crate::text::{self, Encoded};

/// Beside the languages with a grammar. No layer can change this list, or it could hide files from locked rules.
const TEXT_EXTENSIONS: &str = "adoc astro bash bat c cc cfg cjs clj cmake cmd conf cpp csproj css csv cxx dart \
    dockerfile env erl fish gradle graphql groovy h hcl hpp hs htm html ini ipynb j2 json json5 jsonc key kt kts less \
    lock log lua m markdown md mdx mk nix pem pl pm properties proto ps1 psm1 r rst sass scala scss sh sql svelte svg \
    swift tex tf tfvars toml tsv txt vb vue xml yaml yml zig zsh";
const TEXT_STEMS: [&str; 6] = [".env", ".envrc", ".npmrc", "Dockerfile", "Makefile", "Jenkinsfile"];

/// A NUL makes a file binary unless it is source or text all the same, since compilers and shells read past one.
pub(super) fn is_binary(path: &str, bytes: &[u8]) -> bool {
    text::is_binary(bytes) && !is_named_as_text(path, bytes) && !is_mostly_text(bytes)
}

pub(super) fn is_named_as_text(path: &str, bytes: &[u8]) -> bool {
    let (extension, name) = (text::extension(path), text::base_name(path));
    // These share an extension with text: an MPEG stream, and Keynote's archive. Neither start is valid code.
    let is_media =
        matches!((extension, bytes), ("ts" | "mts", [b'G', b'@', ..]) | ("key", [b'P', b'K', 3, 4, ..]));
    let is_listed = TEXT_EXTENSIONS.split(' ').any(|known| known.eq_ignore_ascii_case(extension))
        || TEXT_STEMS
            .iter()
            .any(|stem| name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')));
    !is_media && (is_listed || Language::of_path(path).is_some() || bytes.starts_with(b"#!"))
}

fn is_mostly_text(bytes: &[u8]) -> bool {
    let probe = &bytes[..bytes.len().min(text::BINARY_PROBE)];
    let is_utf8 = str::from_utf8(probe).err().is_none_or(|error| error.error_len().is_none());
    let controls =
        || probe.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    is_utf8 && controls() * 24 <= probe.len()
}

/// What rules search: no byte-order mark, and UTF-8 unless the file is in a legacy encoding. `None` if binary.
#[inline]
pub(super) fn searchable<'a>(path: &str, raw: &'a [u8]) -> Option<Cow<'a, [u8]>> {
    if Encoded::of(raw).is_utf16() {
        return Some(without_padding(text::decode(raw).as_bytes()).into_owned().into());
    }
    let unmarked = raw.strip_prefix("\u{feff}".as_bytes()).unwrap_or(raw);
    if !text::is_binary(raw) {
        return Some(unmarked.into());
    }
    (!is_binary(path, raw)).then(|| without_padding(unmarked))
}

pub(super) fn text_of(path: &str, raw: &[u8]) -> Option<String> {
    if crate::repo::lfs::is_pointer(raw) {
        return None;
    }
    searchable(path, raw).map(|bytes| text::decode_unmarked(&bytes).into_owned())
}

/// UTF-16 with no mark, and UTF-32, put NULs between the letters of every word.
fn without_padding(bytes: &[u8]) -> Cow<'_, [u8]> {
    let probe = &bytes[..bytes.len().min(text::BINARY_PROBE)];
    if memchr::memchr_iter(0, probe).count() * 4 <= probe.len() {
        return bytes.into();
    }
    bytes.iter().copied().filter(|&byte| byte != 0).collect()
}
