//! `overseer CLIENT hook run`, which an assistant's client calls with an event on standard input.

use std::io::{self, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Command, Declared, Shell};
use crate::clients::Client;
use crate::clients::hooks::{Happening, HookReply, Moment, codec_of, read_event};
use crate::error::{Code, Error, Result};
use crate::gate::Consent;
use crate::tools::Context;
use crate::tools::clients::hooks::{HookCall, answer_hook, carry_out_job};

/// An event can quote a whole file, or the assistant's last message.
const MAX_EVENT_BYTES: u64 = 64 << 20;

pub(super) fn declared() -> [Declared; Client::ALL.len()] {
    [
        Declared::of::<RunHook<0>>(),
        Declared::of::<RunHook<1>>(),
        Declared::of::<RunHook<2>>(),
        Declared::of::<RunHook<3>>(),
        Declared::of::<RunHook<4>>(),
        Declared::of::<RunHook<5>>(),
    ]
}

#[derive(clap::Args)]
struct RunHook<const CLIENT: usize> {
    /// Be the process that verifies for a hook
    #[arg(long, hide = true)]
    job: Option<String>,
}

impl<const CLIENT: usize> Command for RunHook<CLIENT> {
    const WORDS: &[&str] = &[Client::ALL[CLIENT].name(), "hook", "run"];
    const ABOUT: &str = "Answer the hook event on standard input, as the assistant has it do";
    const HOLDS_TERMINAL: bool = true;

    /// Never exits 2, which clients take as "keep the assistant going", where nothing would count the rounds.
    fn run(self, shell: &Shell) -> Result<u8> {
        // No person typed this, so a command that the assistant wrote into a plan may not run by it.
        let context = &Context { consent: Consent::Client, ..shell.context.clone() };
        let outcome = match self.job {
            Some(id) => carry_out_job(context, &id).map(|()| 0),
            None => answer(shell, context, Client::ALL[CLIENT]),
        };
        Ok(outcome.inspect_err(|error| shell.report(error, false)).unwrap_or(1))
    }
}

fn answer(shell: &Shell, context: &Context, addressed: Client) -> Result<u8> {
    let mut input = Vec::new();
    let read = io::stdin().lock().take(MAX_EVENT_BYTES).read_to_end(&mut input);
    read.map_err(|error| Error::io("read", "standard input", &error))?;
    let event = read_event(addressed, &input)?;
    let call = HookCall::new(context, addressed, &event);
    let outcome = catch_unwind(AssertUnwindSafe(|| answer_hook(&call))).unwrap_or_else(|_| {
        Err(Error::new(Code::INTERNAL, "overseer has a bug").with_help("please report it"))
    });
    // Only Claude Code both reads the reply of a hook that fails, and goes on.
    let code = u8::from(outcome.is_err() && event.sender == Client::Claude);
    let reply = outcome.unwrap_or_else(|error| {
        HookReply::Notify(format!("overseer's hook failed, so this work has not been checked: {error}"))
    });
    let codec = codec_of(event.sender);
    if let HookReply::Notify(text) = &reply
        && (code != 0 || !codec.shows_notices)
    {
        eprintln!("{text}");
    }
    let written = codec.write(event.happening.as_ref().map_or(Moment::Stop, Happening::moment), &reply);
    if !written.is_null() {
        shell.print_json(&written)?;
    }
    Ok(code)
}
