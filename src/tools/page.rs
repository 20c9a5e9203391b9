//! Keeps a list in a reply small, and says where the rest of it starts.

use schemars::JsonSchema;
use serde::Serialize;

/// Some clients cut the middle out of a reply above 10 KB.
pub const REPLY_BYTES: usize = 9_600;
/// What the lists of a reply may take of that.
pub const LIST_BYTES: usize = REPLY_BYTES - 600;
const MAX_ITEMS: usize = 1_000;

/// The part of a list that a call asks for.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub offset: usize,
    pub limit: usize,
    bytes: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Page {
    /// How many there are in all.
    pub total: usize,
    /// Pass this as `offset` for more. Absent on the last page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<usize>,
}

impl Window {
    /// Without a `limit`, up to `usual` items: as many as fit in a small reply.
    pub fn new(offset: Option<usize>, limit: Option<usize>, usual: usize) -> Self {
        let bytes = if limit.is_some() { usize::MAX } else { LIST_BYTES };
        Self { offset: offset.unwrap_or(0), limit: limit.unwrap_or(usual).clamp(1, MAX_ITEMS), bytes }
    }

    /// Keeps so many bytes of a small reply free for its other fields.
    #[must_use]
    pub fn leaving(self, bytes: usize) -> Self {
        Self { bytes: self.bytes.saturating_sub(bytes), ..self }
    }

    /// Shortens `items`, which start at the offset, to what fits. The first always stays.
    pub fn fit(self, items: &mut Vec<impl Serialize>, total: usize) -> Page {
        let mut used = 0;
        let fits = |item: &&_| {
            used += size(item);
            used <= self.bytes
        };
        let fitting = items.iter().take(self.limit).take_while(fits).count();
        items.truncate(fitting.max(1));
        Page {
            total,
            next_offset: Some(self.offset.saturating_add(items.len())).filter(|next| *next < total),
        }
    }
}

/// The bytes that a value takes in a reply, with its comma.
pub fn size(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len() + 1)
}

/// The first of a list that fit in so many bytes of a reply.
pub fn leading<T: Serialize>(mut items: Vec<T>, bytes: usize) -> Vec<T> {
    Window { offset: 0, limit: MAX_ITEMS, bytes }.fit(&mut items, 0);
    items
}
