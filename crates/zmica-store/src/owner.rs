//! What only the owner does: voiding a game, merging two people, and removing one. The last two find
//! a person's rows by the schema's references, so they cover every table, also one that is new.

use anyhow::{Result, ensure};

use crate::games::GameRow;
use crate::handle::Transaction;
use crate::schema::{self, TableShape, references};
use crate::sql::params;
use crate::{Listing, PersonId, Store, bests, ladder, rounds};

impl Store {
    /// Takes the game with `number` out of every table, or puts it back, with all its parts.
    /// `None` if there is no such game.
    pub fn set_voided(&self, number: i64, is_voided: bool) -> Result<Option<Listing>> {
        self.write(|tx| {
            let game: Option<GameRow> = tx.first("WHERE number = :number", params! { number })?;
            let Some(GameRow { id, player, .. }) = game else { return Ok(None) };
            let sql = "UPDATE games SET is_voided = :is_voided WHERE id = :id AND player = :player";
            tx.execute(sql, params! { is_voided, id, player })?;
            bests::work_out(tx, &[player])?;
            tx.game(number)
        })
    }

    /// Gives `new` all that is `old`'s, and frees that name. Where only one can stay, it is `new`'s.
    pub fn merge(&self, old: PersonId, new: PersonId) -> Result<()> {
        ensure!(old != new, "those are one person");
        let tables = schema::tables()?;
        self.write(|tx| {
            let execute = |sql: &str| tx.execute(sql, params! { old, new });
            ladder::before_merge(tx, old, new)?;
            execute("DELETE FROM look_alikes WHERE player = :old")?;
            for (table, column) in references(&tables, "players") {
                let TableShape { name, keys, .. } = table;
                // What the two did against each other would be against oneself.
                for (_, other) in references(std::slice::from_ref(table), "players") {
                    execute(&format!("DELETE FROM {name} WHERE {column} = :old AND {other} = :new"))?;
                }
                for key in keys.iter().filter(|key| key.iter().any(|part| part == column)) {
                    let others = key.iter().filter(|part| *part != column);
                    let same: String = others.map(|part| format!(" AND kept.{part} = {name}.{part}")).collect();
                    execute(&format!(
                        "DELETE FROM {name} WHERE {column} = :old
                         AND EXISTS (SELECT 1 FROM {name} AS kept WHERE kept.{column} = :new{same})"
                    ))?;
                }
                execute(&format!("UPDATE {name} SET {column} = :new WHERE {column} = :old"))?;
            }
            execute(
                "UPDATE players SET
                    joined_at = (SELECT min(joined_at) FROM players WHERE number IN (:old, :new)),
                    is_banned = (SELECT max(is_banned) FROM players WHERE number IN (:old, :new)),
                    settings = coalesce(nullif(settings, ''), (SELECT settings FROM players WHERE number = :old))
                 WHERE number = :new",
            )?;
            execute("DELETE FROM players WHERE number = :old")?;
            execute("INSERT INTO merged_players VALUES (:old, :new)")?;
            bests::work_out(tx, &[new])
        })
    }

    /// Deletes a person and all that is theirs.
    pub fn remove(&self, player: PersonId) -> Result<()> {
        self.write(|tx| {
            tx.db.take_time()?;
            rounds::forget(tx, player)?;
            delete(tx, &schema::tables()?, "players", "number = :player", player)?;
            tx.change_roster()
        })
    }
}

/// Deletes the rows of `table` that `condition` chooses, after all that refer to them.
fn delete(
    tx: &Transaction<'_>,
    tables: &[TableShape],
    table: &str,
    condition: &str,
    player: PersonId,
) -> Result<()> {
    for (child, column) in references(tables, table).filter(|(child, _)| child.name != table) {
        let theirs = format!("{column} IN (SELECT number FROM {table} WHERE {condition})");
        delete(tx, tables, &child.name, &theirs, player)?;
    }
    tx.execute(&format!("DELETE FROM {table} WHERE {condition}"), params! { player })
}

/// Forgets `player` if their name is all that is left of them.
pub(crate) fn free_unused_name(tx: &Transaction<'_>, player: PersonId) -> Result<()> {
    let tables = schema::tables()?;
    let mut is_used = tx.account(player)?.is_some();
    for (table, column) in
        references(&tables, "players").filter(|(table, _)| table.name != "look_alikes")
    {
        is_used = is_used
            || tx.has(&format!("{} WHERE {column} = :player", table.name), params! { player })?;
    }
    if is_used { Ok(()) } else { delete(tx, &tables, "players", "number = :player", player) }
}
