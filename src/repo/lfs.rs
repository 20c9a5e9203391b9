//! The small text that Git LFS commits in place of a large file.

const VERSION_LINE: &str = "version https://git-lfs.github.com/spec/v1";
/// The specification keeps a pointer below this size.
pub const MAX_POINTER_BYTES: usize = 1024;

/// Whether a file's bytes only stand for its contents.
pub fn is_pointer(bytes: &[u8]) -> bool {
    if bytes.len() >= MAX_POINTER_BYTES || !bytes.starts_with(VERSION_LINE.as_bytes()) {
        return false;
    }
    // Nothing else may be there, or any file could hide behind a pointer's first lines.
    let is_digest = |hex: &str| hex.len() == 64 && hex.bytes().all(|digit| digit.is_ascii_hexdigit());
    let is_extension = |line: &&str| {
        line.starts_with("ext-")
            && line.split_once(" sha256:").is_some_and(|(name, hex)| !name.contains(' ') && is_digest(hex))
    };
    let text = crate::text::decode(bytes);
    match text.lines().skip(1).skip_while(is_extension).collect::<Vec<_>>().as_slice() {
        [oid, size] => {
            text.lines().next() == Some(VERSION_LINE)
                && oid.strip_prefix("oid sha256:").is_some_and(is_digest)
                && size.strip_prefix("size ").is_some_and(|size| size.parse::<u64>().is_ok())
        }
        _ => false,
    }
}

pub(super) fn pointer(sha256: &str, size: u64) -> String {
    format!("{VERSION_LINE}\noid sha256:{sha256}\nsize {size}\n")
}
