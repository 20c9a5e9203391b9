//! Parts of paths that are written with `/`.

pub fn base_name(path: &str) -> &str {
    memchr::memrchr(b'/', path.as_bytes()).map_or(path, |slash| &path[slash + 1..])
}

/// Empty at the root.
pub fn dir_name(path: &str) -> &str {
    memchr::memrchr(b'/', path.as_bytes()).map_or("", |slash| &path[..slash])
}

/// A path from the root, for one that is written from `folder`. The root itself is empty.
pub fn resolve_path(path: &str, folder: &str) -> String {
    let from = if path.starts_with('/') { "" } else { folder };
    let mut parts = Vec::new();
    for part in from.split('/').chain(path.split('/')).filter(|part| !matches!(*part, "" | ".")) {
        match (part, parts.last()) {
            ("..", Some(&last)) if last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The base name without its last extension. A leading dot starts no extension.
pub fn stem(path: &str) -> &str {
    let name = base_name(path);
    name.rfind('.').filter(|&dot| dot > 0).map_or(name, |dot| &name[..dot])
}

pub fn extension(path: &str) -> &str {
    base_name(path).get(stem(path).len() + 1..).unwrap_or_default()
}

/// A path or JSON pointer, then each shorter one that it lies under.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.rsplit_once('/')?.0))
}
