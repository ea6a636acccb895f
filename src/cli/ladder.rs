//! `zmica ladder`, which a server's visitors have too: the table, one bot, or one game.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;

use super::args::{DatabaseArgs, Places};
use super::clock;
use zmica_core::ranking::Name;
use zmica_core::text::{aligned, counted, ordinal, thousands};
use zmica_match::ladder::command_at_home;
use zmica_store::{BotProfile, LadderBot, LadderGame, StoreReader};

#[derive(Args)]
#[command(after_help = "\
Examples:
  zmica ladder
  zmica ladder ana
  zmica ladder --export 1042 > game.json")]
pub(super) struct LadderArgs {
    /// One bot or pilot, with its record against the others and its games
    name: Option<Name>,
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
    /// Print a game as a replay file, and the command that repeats it
    #[arg(long, value_name = "GAME", conflicts_with_all = ["name", "json"])]
    export: Option<i64>,
    #[command(flatten)]
    database: DatabaseArgs,
}

#[derive(Serialize)]
pub(super) struct LadderLine<'a> {
    rank: usize,
    name: &'a str,
    kind: &'static str,
    rating: i64,
    rating_error: i64,
    games: u32,
    provisional: bool,
}

impl LadderLine<'_> {
    pub(super) fn of(rank: usize, bot: &LadderBot) -> LadderLine<'_> {
        let LadderBot { rating, rating_error, games, .. } = *bot;
        let (name, kind, provisional) = (bot.name.as_str(), bot.kind(), bot.is_provisional());
        LadderLine { rank, name, kind, rating, rating_error, games, provisional }
    }
}

pub(super) fn run(args: &LadderArgs, places: &Places) -> Result<ExitCode> {
    let database = args.database.database(places)?;
    let (out, note) = super::ask_store(&database, |store| args.print(store, None))?;
    io::stdout().write_all(out.as_bytes())?;
    io::stderr().write_all(note.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

impl LadderArgs {
    /// Standard output and standard error, for the member `asker` or anybody.
    pub(super) fn print(
        &self,
        store: &StoreReader,
        asker: Option<&Name>,
    ) -> Result<(String, String)> {
        let lines = match (self.export, &self.name) {
            (Some(number), _) => return export(store, number, asker),
            (None, None) => self.table(&store.ladder()?)?,
            (None, Some(name)) => {
                let profile = store.bot_profile(name, clock::now()?)?;
                self.one(
                    &profile.with_context(|| format!("no bot on the ladder is called `{name}`"))?,
                )?
            }
        };
        Ok((lines.into_iter().map(|line| line + "\n").collect(), String::new()))
    }

    fn table(&self, bots: &[LadderBot]) -> Result<Vec<String>> {
        if self.json {
            let line = |(rank, bot)| serde_json::to_string(&LadderLine::of(rank, bot));
            return Ok((1..).zip(bots).map(line).collect::<Result<_, _>>()?);
        } else if bots.is_empty() {
            return Ok(vec!["There is no ladder here. `zmica serve --bots` runs one.".to_owned()]);
        }
        let now = clock::now()?;
        let mut rows = vec![["", "name", "rating", "", "games", ""].map(str::to_owned).to_vec()];
        rows.extend((1..).zip(bots).map(|(rank, bot): (usize, _)| {
            let (rating, state) = (bot.rating.to_string(), bot.state(now).to_owned());
            vec![
                thousands(rank),
                bot.described(),
                rating,
                bot.error_words(),
                thousands(bot.games),
                state,
            ]
        }));
        Ok(aligned(&rows, &[1, 3, 5]))
    }

    fn one(&self, profile: &BotProfile) -> Result<Vec<String>> {
        if self.json {
            return Ok(vec![serde_json::to_string(&LadderLine::of(profile.rank, &profile.bot))?]);
        }
        let mut records =
            vec![["against", "rating", "won", "drawn", "lost"].map(str::to_owned).to_vec()];
        for (other, counts) in &profile.records {
            let counts = [counts.won, counts.drawn, counts.lost].map(thousands);
            records.push(
                [other.described(), other.rating.to_string()].into_iter().chain(counts).collect(),
            );
        }
        let mut lines = vec![standing(profile)];
        for table in [aligned(&records, &[0]), games_table(&profile.games)] {
            lines.extend(
                (table.len() > 1)
                    .then(|| [vec![String::new()], table].concat())
                    .into_iter()
                    .flatten(),
            );
        }
        Ok(lines)
    }
}

/// Such as `ana (bot) is 2nd of 9, rated 1712 ± 14 after 320 games.`
pub(super) fn standing(BotProfile { bot, rank, of, .. }: &BotProfile) -> String {
    let (name, rank, games) = (bot.described(), ordinal(*rank), counted(bot.games, "game"));
    format!("{name} is {rank} of {of}, rated {} after {games}.", bot.rating_words())
}

pub(super) fn games_table(games: &[LadderGame]) -> Vec<String> {
    let mut rows =
        vec![["game", "result", "turns", "ending", "against"].map(str::to_owned).to_vec()];
    rows.extend(games.iter().map(|game| {
        let (number, turns) = (game.own.game.to_string(), thousands(game.own.turns));
        vec![number, game.result_words(), turns, game.ending_words(), game.opponents()]
    }));
    aligned(&rows, &[1, 3, 4])
}

fn export(store: &StoreReader, number: i64, asker: Option<&Name>) -> Result<(String, String)> {
    let game = store.ladder_game(number)?;
    let (round, seats) = game.with_context(|| format!("the ladder keeps no game {number}"))?;
    let player = |index: usize| match seats.iter().find(|seat| seat.seat == index) {
        Some(seat) if !seat.is_pilot && Some(&seat.name) == asker => "YOUR-BOT".to_owned(),
        Some(seat) if seat.is_pilot => seat.name.to_string(),
        _ => format!("zmica bot moves game.json {}", index + 1),
    };
    let again =
        command_at_home(round.setup.seed, &Vec::from_iter((0..round.players.len()).map(player)));
    let note = format!(
        "Save it as game.json. `zmica replay game.json` shows it, and this plays it again:\n{again}\n"
    );
    Ok((round.to_json() + "\n", note))
}
