//! The SQLite file: opening it, its version, and transactions.
//!
//! It keeps SQLite's rollback journal, so at rest it is one file that can be copied, and reading it
//! writes nothing.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

use super::UNAVAILABLE;
use crate::error::{Code, Error, Result};

const SCHEMA: &str = include_str!("schema.sql");
const VERSION: i64 = 1;
/// "OVSR", which tells this database from another program's.
const APPLICATION_ID: i64 = 0x4F56_5352;
/// How long to wait for other processes.
const PATIENCE: Duration = Duration::from_secs(30);

/// Why a transaction stopped.
pub(super) enum Failure {
    Refused(Error),
    Storage(rusqlite::Error),
}

pub(super) type Attempt<T> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Self::Storage(error)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
    /// Writes that are rolled back.
    Rehearse,
}

/// Runs `work` in one transaction. Only a write creates the file; until then it reads as empty.
pub(super) fn transact<T>(
    path: &Path,
    access: Access,
    failed: Code,
    work: impl FnOnce(&Connection) -> Attempt<T>,
) -> Result<T> {
    let attempt = || {
        let connection = connect(path, access)?;
        // A writer that began as a reader could not wait for another writer.
        let behaviour = if access == Access::Read {
            TransactionBehavior::Deferred
        } else {
            TransactionBehavior::Immediate
        };
        let transaction = Transaction::new_unchecked(&connection, behaviour)?;
        if !has_schema(&transaction, path)? {
            if access != Access::Write {
                return work(&empty()?);
            }
            keep_private(path)?;
            create_schema(&transaction)?;
        }
        let answer = work(&transaction)?;
        if access == Access::Write {
            transaction.commit()?;
        }
        Ok(answer)
    };
    attempt().map_err(|failure| match failure {
        Failure::Refused(error) => error,
        Failure::Storage(error) => explain(path, failed, &error),
    })
}

fn connect(path: &Path, access: Access) -> Attempt<Connection> {
    if access != Access::Write && !path.try_exists().map_err(|error| unavailable(path, error))? {
        return Ok(Connection::open_in_memory()?);
    }
    if let (Access::Write, Some(folder)) = (access, path.parent()) {
        fs::create_dir_all(folder).map_err(|error| unavailable(path, error))?;
    }
    // Even a reader needs to write, to roll back what a killed process left half done.
    let connection = Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)?;
    connection.busy_timeout(PATIENCE)?;
    Ok(connection)
}

fn has_schema(connection: &Connection, path: &Path) -> Attempt<bool> {
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    match (pragma("application_id")?, pragma("user_version")?) {
        (APPLICATION_ID, VERSION) => Ok(true),
        (APPLICATION_ID, version) => {
            let fault = format!("it has format version {version}, and this overseer reads version {VERSION}");
            Err(unavailable(path, fault).with_help("upgrade overseer").into())
        }
        (0, 0) if pragma("schema_version")? == 0 => Ok(false),
        _ => Err(unavailable(path, "it belongs to another program").into()),
    }
}

fn create_schema(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch(SCHEMA)?;
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", VERSION)
}

fn empty() -> rusqlite::Result<Connection> {
    let connection = Connection::open_in_memory()?;
    create_schema(&connection)?;
    Ok(connection)
}

#[cfg(unix)]
fn keep_private(path: &Path) -> Result<()> {
    let owner_only = std::os::unix::fs::PermissionsExt::from_mode(0o600);
    fs::set_permissions(path, owner_only).map_err(|error| unavailable(path, error))
}

#[cfg(not(unix))]
fn keep_private(_: &Path) -> Result<()> {
    Ok(())
}

fn unavailable(path: &Path, fault: impl std::fmt::Display) -> Error {
    Error::new(UNAVAILABLE, format!("cannot use the learning database {}: {fault}", path.display()))
        .with_help("check the file and its permissions, or name another in `learning.database`")
}

fn explain(path: &Path, failed: Code, error: &rusqlite::Error) -> Error {
    let help = match error.sqlite_error_code() {
        Some(ErrorCode::CannotOpen | ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
            return unavailable(path, error);
        }
        Some(ErrorCode::DatabaseBusy) => {
            return unavailable(path, error).with_help("another process is holding it; try again");
        }
        Some(ErrorCode::ReadOnly) => "nothing was changed; make the file and its folder writable",
        _ => "nothing was changed; check that the disk has room, and try again",
    };
    Error::new(failed, format!("the learning database {} failed: {error}", path.display())).with_help(help)
}
