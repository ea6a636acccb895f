//! The database's versions, and the way from each to the next.

use anyhow::{Result, ensure};
use rusqlite::{Connection, Transaction, TransactionBehavior, params};

use crate::game::Mode;
use crate::ranking::Name;
use crate::replay::{Fingerprint, Replay};

/// `ZMCA`.
const APPLICATION_ID: i32 = 0x5a4d_4341;

/// Each takes the database from the version that is its index to the next. Only ever append.
const MIGRATIONS: [fn(&Connection) -> Result<()>; 2] = [to_version_1, to_version_2];

/// Refuses a database that is newer, or not ours.
pub(super) fn version(db: &Connection) -> Result<usize> {
    let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let (owner, version) = (pragma("application_id")?, pragma("user_version")? as usize);
    let known = MIGRATIONS.len();
    ensure!(
        version <= known,
        "a newer Zmica wrote it (version {version}; this one reads up to {known})"
    );
    let is_empty = || pragma("schema_version").is_ok_and(|changes| changes == 0);
    ensure!(owner == APPLICATION_ID || is_empty(), "it is another program's database");
    Ok(version)
}

/// Brings the database to the latest version, or leaves it as it was.
pub(super) fn migrate(db: &Connection) -> Result<()> {
    if db.pragma_query_value(None, "user_version", |row| row.get(0)) == Ok(MIGRATIONS.len() as u32)
    {
        return Ok(());
    }
    let migrating = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    // Another window may have got there first.
    for migration in &MIGRATIONS[version(&migrating)?..] {
        migration(&migrating)?;
    }
    migrating.pragma_update(None, "application_id", APPLICATION_ID)?;
    migrating.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    Ok(migrating.commit()?)
}

fn to_version_1(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(include_str!("schema_1.sql"))?)
}

/// A row that cannot be read is carried over as it is.
fn to_version_2(db: &Connection) -> Result<()> {
    db.execute_batch(include_str!("schema_2.sql"))?;
    renew_name_keys(db)?;
    rescore(db)?;
    add_fingerprints(db)
}

fn renew_name_keys(db: &Connection) -> Result<()> {
    let mut update =
        db.prepare("UPDATE games SET name_key = ?1 WHERE number = ?2 AND name_key != ?1")?;
    let mut names = db.prepare("SELECT number, name FROM games NOT INDEXED")?;
    let mut rows = names.query([])?;
    while let Some(row) = rows.next()? {
        if let Ok(text) = row.get::<_, String>("name")
            && let Ok(name) = text.parse::<Name>()
        {
            update.execute(params![name.key(), row.get::<_, i64>("number")?])?;
        }
    }
    Ok(())
}

/// Puts every game on the scale of the latest rules, so that one table can compare them.
fn rescore(db: &Connection) -> Result<()> {
    let mut update = db.prepare("UPDATE games SET score = ?, rules = ? WHERE number = ?")?;
    let mut games = db.prepare("SELECT number, mode, rules, apples FROM games NOT INDEXED")?;
    let mut rows = games.query([])?;
    while let Some(row) = rows.next()? {
        if let Some(mode) = row.get::<_, String>("mode").ok().and_then(|id| Mode::from_id(&id))
            && let Some(change) = mode.rescoring_after(row.get("rules")?)
            && let Ok(apples) = row.get("apples")
        {
            let score = (change.since)(apples);
            update.execute(params![score.0, change.rules, row.get::<_, i64>("number")?])?;
        }
    }
    Ok(())
}

fn add_fingerprints(db: &Connection) -> Result<()> {
    let mut update =
        db.prepare("UPDATE games SET setup = ?, fingerprint = ?, steps = ? WHERE number = ?")?;
    let mut replays = db.prepare("SELECT number, json FROM replays")?;
    let mut rows = replays.query([])?;
    while let Some(row) = rows.next()? {
        if let Ok(json) = row.get::<_, String>("json")
            && let Ok(game) = Replay::from_json(&json)
            && let Some(fingerprint) = game.fingerprint()
        {
            update.execute(params![
                Fingerprint::of_setup(&game.setup).0,
                fingerprint.0,
                game.steps().len() as u32,
                row.get::<_, i64>("number")?,
            ])?;
        }
    }
    Ok(())
}
