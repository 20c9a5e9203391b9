//! Turns the references in the settings into values, for one call, and remembers what to mask.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use indexmap::IndexMap;
use serde::Serialize;

use super::mask::Mask;
use super::one_password::OnePassword;
use crate::config::settings::{Named, SecretRef, SecretSet, Settings};
use crate::error::{Code, Error, Result};
use crate::process::{Cancel, lock};
use crate::text;

pub const SECRET_UNAVAILABLE: Code = Code("secret_unavailable");

const MAX_FILE_BYTES: u64 = 1 << 20;
const REFERENCE_FORMS: &str = "`env:NAME`, `file:PATH` or `op://VAULT/ITEM/FIELD`";

pub struct Secrets<'a> {
    settings: &'a Settings,
    cancel: &'a Cancel,
    mask: Mutex<Mask>,
    /// Answers from 1Password by account and reference, so that it is asked for each only once.
    asked: Mutex<HashMap<String, Result<String>>>,
}

/// What a program needs to act as the user on one service.
#[derive(Serialize)]
pub struct Credentials {
    pub token: String,
    pub host: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
    pub base_url: String,
}

impl<'a> Secrets<'a> {
    /// Secrets in variables and files are masked from the start, since a child could find them too.
    pub fn new(settings: &'a Settings, cancel: &'a Cancel) -> Self {
        let secrets = Self { settings, cancel, mask: Mutex::default(), asked: Mutex::default() };
        for reference in secrets.references() {
            match reference {
                // One that cannot be read is reported when it is needed.
                SecretRef::Variable(_) | SecretRef::File(_) => drop(secrets.reveal(reference, None)),
                SecretRef::Plain(value) => secrets.hide(value),
                SecretRef::OnePassword(_) => {}
            }
        }
        master_keys().for_each(|(_, value)| secrets.hide(&value.to_string_lossy()));
        secrets
    }

    /// The value behind a reference. `account` overrides `secrets.op_account`.
    pub fn reveal(&self, reference: &SecretRef, account: Option<&str>) -> Result<String> {
        let value = match reference {
            SecretRef::Variable(name) => read_variable(name)?,
            SecretRef::File(path) => read_file(path)?,
            SecretRef::OnePassword(item) => {
                let key = format!("{} {item}", account.unwrap_or_default());
                lock(&self.asked)
                    .entry(key)
                    .or_insert_with(|| self.one_password(account).read(item))
                    .clone()?
            }
            SecretRef::Plain(_) => {
                return Err(Error::new(Code::INVALID_CONFIG, "a secret is written out in sentinel.yml")
                    .with_help(format!("keep it elsewhere and refer to it as {REFERENCE_FORMS}")));
            }
        };
        self.hide(&value);
        match value.trim() {
            "" => Err(Error::new(SECRET_UNAVAILABLE, format!("{reference} is empty"))),
            value => Ok(value.to_owned()),
        }
    }

    /// The credentials of an instance named like `github.work`.
    pub fn credentials(&self, name: &str) -> Result<Credentials> {
        let all = &self.settings.integrations;
        let (service, instance) = name.split_once('.').unwrap_or((name, ""));
        let (token, account, base_url, email) = match service {
            "github" => {
                find(&all.github, instance).map(|it| (&it.token, &it.op_account, &it.base_url, &None))
            }
            "gitlab" => {
                find(&all.gitlab, instance).map(|it| (&it.token, &it.op_account, &it.base_url, &None))
            }
            "jira" => {
                find(&all.jira, instance).map(|it| (&it.token, &it.op_account, &it.base_url, &it.email))
            }
            "slack" => find(&all.slack, instance).map(|it| (&it.token, &it.op_account, &it.base_url, &None)),
            _ => Err(Error::invalid_input(format!("`{name}` does not name a secret"))
                .with_help("write github.NAME, gitlab.NAME, jira.NAME or slack.NAME")),
        }?;
        Ok(Credentials {
            token: self.reveal(token, account.as_deref())?,
            host: base_url.host().to_owned(),
            email: email.clone(),
            base_url: base_url.to_string(),
        })
    }

    /// The variables of an entry of `secrets.environments`, or of a 1Password Environment by its ID.
    pub fn environment(&self, name: &str) -> Result<IndexMap<String, String>> {
        let known = &self.settings.secrets.environments;
        let id = match known.get(name) {
            Some(SecretSet::Variables(variables)) => {
                let reveal =
                    |(name, reference): (&String, _)| Ok((name.clone(), self.reveal(reference, None)?));
                return variables.iter().map(reveal).collect();
            }
            Some(SecretSet::OnePassword(id)) => id,
            None if name.len() == 26 && name.bytes().all(|byte| byte.is_ascii_alphanumeric()) => name,
            None => {
                let example = format!("secrets: {{environments: {{{name}: ENVIRONMENT_ID}}}}");
                return Err(unknown("environment", name, known.keys().map(String::as_str), &example));
            }
        };
        let variables = self.one_password(None).environment(id, &self.variables())?;
        variables.values().for_each(|value| self.hide(value));
        Ok(variables)
    }

    /// Keeps from a child the variables that hold secrets. Call it before giving the child its own.
    pub fn withhold_from(&self, command: &mut Command) {
        for (name, _) in master_keys() {
            command.env_remove(name);
        }
        for name in self.variables() {
            command.env_remove(name);
        }
    }

    /// Masks a value that was derived from a secret or obtained with one.
    pub fn hide(&self, value: &str) {
        lock(&self.mask).add(value);
    }

    /// Hides every value that has been revealed so far.
    pub fn mask(&self) -> Mask {
        lock(&self.mask).clone()
    }

    fn references(&self) -> impl Iterator<Item = &'a SecretRef> + use<'a> {
        self.settings.integrations.references().chain(self.settings.secrets.references())
    }

    /// The names in `env:` references.
    fn variables(&self) -> Vec<&'a str> {
        let name = |reference: &'a SecretRef| match reference {
            SecretRef::Variable(name) => Some(name.as_str()),
            _ => None,
        };
        self.references().filter_map(name).collect()
    }

    fn one_password<'b>(&'b self, account: Option<&'b str>) -> OnePassword<'b> {
        let settings = &self.settings.secrets;
        OnePassword {
            account: account.or(settings.op_account.as_deref()),
            timeout: settings.op_timeout.0,
            cancel: self.cancel,
        }
    }
}

/// The instance of a service that has this name.
pub fn find<'a, T: Named>(instances: &'a [T], name: &str) -> Result<&'a T> {
    instances.iter().find(|instance| instance.name() == name).ok_or_else(|| {
        let example = example::<T>(name);
        unknown(&format!("{} instance", T::SERVICE), name, instances.iter().map(T::name), &example)
    })
}

/// The setting that adds an instance of a service.
pub fn example<T: Named>(name: &str) -> String {
    format!("integrations: {{{}: [{{name: {name}, {}}}]}}", T::SERVICE, T::EXAMPLE)
}

fn unknown<'a>(
    kind: &str,
    name: &str,
    known: impl ExactSizeIterator<Item = &'a str>,
    example: &str,
) -> Error {
    match known.len() {
        0 => super::not_configured(&format!("no {kind} is configured"), example),
        _ => Error::new(Code::NOT_FOUND, format!("there is no {kind} `{name}`"))
            .with_help(text::suggest(name, known)),
    }
}

/// The variables that open overseer's own server or a whole 1Password account.
fn master_keys() -> impl Iterator<Item = (OsString, OsString)> {
    const PREFIXES: [&str; 4] =
        ["OVERSEER_TOKEN", "OP_SERVICE_ACCOUNT_TOKEN", "OP_CONNECT_TOKEN", "OP_SESSION"];
    env::vars_os()
        .filter(|(name, _)| PREFIXES.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)))
}

fn read_variable(name: &str) -> Result<String> {
    env::var(name).map_err(|_| {
        Error::new(SECRET_UNAVAILABLE, format!("the environment variable {name} is not set"))
            .with_help("set it where overseer starts; an MCP client may need to be told to pass it on")
    })
}

fn read_file(path: &Path) -> Result<String> {
    let bytes = super::read_user_file(path, MAX_FILE_BYTES)
        .map_err(|error| Error::new(SECRET_UNAVAILABLE, error.to_string()))?;
    Ok(text::decode(&bytes).into_owned())
}
