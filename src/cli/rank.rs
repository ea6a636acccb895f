//! `zmica rank`: standings and tables in the shell.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use super::args::{Places, TableArgs};
use super::lookup::{Lookup, Scope, write_json};
use crate::game::SpeedRule;
use crate::league::{Standings, TableId};
use crate::store::{LeagueFile, Store};
use crate::text::{pad, percent, thousands};

#[derive(Debug, Args)]
#[command(after_help = "\
With no name it lists one table: Classic 24x18, unless the flags choose another.

Examples:
  zmica rank ana
  zmica rank --mode breakout --top 20
  zmica rank --board 23x10 --json")]
pub(super) struct RankArgs {
    /// Players to look up, or - to read their names from standard input
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    table: TableArgs,
    /// The number of rows to list when no name is given
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &RankArgs, places: &Places) -> Result<ExitCode> {
    let table = args.table.table(places)?;
    let scope = match args.table.mode {
        _ if args.names.is_empty() || args.table.board.is_given() => Scope::Table(table.clone()),
        Some(mode) => Scope::Mode(mode),
        None => Scope::Everywhere,
    };
    let folder = places.data_dir()?;
    let mut bests = super::ask_store(places, Store::bests)?;
    let mut league_file = LeagueFile::new(&folder);
    let mut has_failed = false;
    let league = match scope {
        Scope::Everywhere => league_file.load().map_err(|error| super::complain(&error)).ok(),
        _ if !table.mode.has_rivals() => None,
        _ => Some(league_file.load()?),
    };
    if league.is_none() {
        // The other tables are still worth showing, but a rank in a league without its rivals would mislead.
        has_failed = matches!(scope, Scope::Everywhere);
        bests.retain(|best| !best.table.mode.has_rivals());
    }
    let standings = Standings::new(league, bests);
    if args.names.is_empty() {
        list(&standings, &table, args)?;
        return Ok(ExitCode::SUCCESS);
    }
    let code = Lookup { standings, scope, json: args.json }.run(&args.names, |_| Ok(()))?;
    Ok(if has_failed { ExitCode::FAILURE } else { code })
}

fn list(standings: &Standings, table: &TableId, args: &RankArgs) -> Result<()> {
    let view = standings.view(table);
    let rows = (1..=args.top).map_while(|rank| view.row(rank));
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        for row in rows {
            write_json(&mut out, table, &row, None)?;
        }
    } else if view.len() == 0 {
        writeln!(
            out,
            "Nobody has a score in {} yet. Play a game with `zmica play`,",
            table.title()
        )?;
        writeln!(out, "or see the league with `zmica rank --mode breakout`.")?;
    } else {
        let players = if view.len() == 1 { "player" } else { "players" };
        writeln!(out, "{}, {} {players}\n", table.title(), thousands(view.len()))?;
        writeln!(out, "{:>9}  {:22} {:>13} {:>9}  date", "rank", "name", "score", "top")?;
        for row in rows {
            let (rank, name) = (thousands(row.rank), pad(&row.described(), 22));
            let (score, top) = (thousands(row.score), percent(row.top_percent()));
            write!(out, "{rank:>9}  {name} {score:>13} {top:>9}")?;
            row.played_at.map(|time| write!(out, "  {}", time.date_naive())).transpose()?;
            let speed = row.speed.filter(|_| table.mode.speed() == SpeedRule::Chosen);
            speed.map(|speed| write!(out, "  speed {speed}")).transpose()?;
            writeln!(out)?;
        }
    }
    Ok(out.flush()?)
}
