//! What a hook has to say.

#[derive(Debug)]
pub enum HookReply {
    Proceed,
    /// For the assistant to read as it goes on.
    Inform(String),
    /// The tool call needs the person's consent, and is refused where the client cannot ask.
    AskOwner(String),
    /// The assistant may not stop yet.
    SendBack(String),
    /// For the person to read. Nothing is held up.
    Notify(String),
}
