//! What a layer says and the graph does not follow. A check reports each.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// It would weaken a locked rule.
    Locked,
    /// It is inherited, and the layer that `--config` names says otherwise.
    Outranked,
}

#[derive(Debug, Clone)]
pub struct SetAside {
    pub cause: Cause,
    /// A file of the repository and a line of it. Any other place is named in the message.
    pub place: Option<(String, u32)>,
    pub message: String,
    pub help: &'static str,
}
