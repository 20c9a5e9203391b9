//! Matches globs of only `*`, `?` and `**` directly. Compiling one would cost more than matching a whole repository.

pub(super) fn matches(glob: &str, path: &str, folded: bool) -> bool {
    let is_same =
        |own: &u8, byte: &u8| *own == b'?' || own == byte || folded && own.eq_ignore_ascii_case(byte);
    let is_name = |own: &&str, name: &&str| {
        fits(
            own.as_bytes().iter(),
            name.as_bytes().iter(),
            |own| **own == b'*',
            |own, byte| is_same(own, byte),
        )
    };
    // A final `**` stands for what is below a folder, and not for the folder.
    let (glob, below) = glob.strip_suffix("/**").map_or((glob, &[][..]), |folder| (folder, &["*", "**"]));
    fits(glob.split('/').chain(below.iter().copied()), path.split('/'), |own| *own == "**", is_name)
}

/// After a mismatch only the last star takes one more item, so the time is at most the product of the lengths.
fn fits<P: Iterator + Clone, T: Iterator + Clone>(
    mut pattern: P,
    mut text: T,
    is_star: impl Fn(&P::Item) -> bool,
    is_same: impl Fn(&P::Item, &T::Item) -> bool,
) -> bool {
    let mut last_star = None;
    loop {
        let own = pattern.next();
        if own.as_ref().is_some_and(&is_star) {
            last_star = Some((pattern.clone(), text.clone()));
            continue;
        }
        match (own, text.next()) {
            (None, None) => return true,
            (Some(own), Some(item)) if is_same(&own, &item) => continue,
            _ => {}
        }
        let Some((after, taken)) = &mut last_star else { return false };
        if taken.next().is_none() {
            return false;
        }
        (pattern, text) = (after.clone(), taken.clone());
    }
}
