//! Turns the references in the settings into values, for one call, and remembers what to mask.

use std::collections::HashMap;
use std::sync::Mutex;

use indexmap::IndexMap;
use serde::Serialize;

use super::one_password::OnePassword;
use crate::config::settings::{Named, SecretRef, SecretSet, Settings};
use crate::config::{self, SECRET_UNAVAILABLE};
use crate::error::{Code, Error, Result};
use crate::process::{Cancel, Mask, Shield, lock};
use crate::text;

const REFERENCE_FORMS: &str = "`env:NAME`, `file:PATH` or `op://VAULT/ITEM/FIELD`";

pub struct Secrets<'a> {
    settings: &'a Settings,
    cancel: &'a Cancel,
    shield: Mutex<Shield>,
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
    pub fn new(settings: &'a Settings, cancel: &'a Cancel) -> Self {
        Self { settings, cancel, shield: Mutex::new(settings.shield()), asked: Mutex::default() }
    }

    /// The value behind a reference. `account` overrides `secrets.op_account`.
    pub fn reveal(&self, reference: &SecretRef, account: Option<&str>) -> Result<String> {
        let value = self.read(reference, account)?;
        self.hide(&value);
        Ok(value)
    }

    fn read(&self, reference: &SecretRef, account: Option<&str>) -> Result<String> {
        let value = match reference {
            SecretRef::Variable(name) => config::read_secret_variable(name)?,
            SecretRef::File(path) => config::read_secret_file(path)?,
            SecretRef::OnePassword(item) => {
                let key = format!("{} {item}", account.unwrap_or_default());
                lock(&self.asked)
                    .entry(key)
                    .or_insert_with(|| self.one_password(account).read(item))
                    .clone()?
            }
            SecretRef::WrittenOut(_) => {
                let help = format!(
                    "keep it elsewhere and refer to it as {REFERENCE_FORMS}; list a variable that is no secret under `secrets.plain`"
                );
                return Err(Error::new(Code::INVALID_CONFIG, "a secret is written out in sentinel.yml")
                    .with_help(help));
            }
        };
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
        let is_plain = |name: &String| self.settings.secrets.plain.contains(name);
        let id = match known.get(name) {
            Some(SecretSet::Variables(variables)) => {
                let value = |name, reference: &SecretRef| match (is_plain(name), reference) {
                    (true, SecretRef::WrittenOut(value)) => Ok(value.clone()),
                    (true, _) => self.read(reference, None),
                    (false, _) => self.reveal(reference, None),
                };
                let values =
                    variables.iter().map(|(name, reference)| Ok((name.clone(), value(name, reference)?)));
                return values.collect();
            }
            Some(SecretSet::OnePassword(id)) => id,
            None if name.len() == 26 && name.bytes().all(|byte| byte.is_ascii_alphanumeric()) => name,
            None => {
                let example = format!("secrets: {{environments: {{{name}: ENVIRONMENT_ID}}}}");
                return Err(unknown("environment", name, known.keys().map(String::as_str), &example));
            }
        };
        let variables = self.one_password(None).environment(id, &self.variables())?;
        variables.iter().filter(|(name, _)| !is_plain(name)).for_each(|(_, value)| self.hide(value));
        Ok(variables)
    }

    /// Masks a value that was derived from a secret or obtained with one.
    pub fn hide(&self, value: &str) {
        lock(&self.shield).mask.add(value);
    }

    /// Covers every value that has been revealed so far.
    pub fn shield(&self) -> Shield {
        lock(&self.shield).clone()
    }

    pub fn mask(&self) -> Mask {
        self.shield().mask
    }

    /// The names in `env:` references.
    fn variables(&self) -> Vec<&'a str> {
        let name = |reference: &'a SecretRef| match reference {
            SecretRef::Variable(name) => Some(name.as_str()),
            _ => None,
        };
        let Settings { integrations, secrets, .. } = self.settings;
        integrations.references().chain(secrets.references()).filter_map(name).collect()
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
        0 => Error::not_configured(&format!("no {kind} is configured"), example),
        _ => Error::new(Code::NOT_FOUND, format!("there is no {kind} `{name}`"))
            .with_help(text::suggest(name, known)),
    }
}
