//! `zmica bot`: a starter to begin from, and a bot on a ladder as its author or the owner sees it.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use chrono::{DateTime, Utc};
use clap::{Args, Subcommand};
use serde::Serialize;

use super::args::{DatabaseArgs, Places};
use super::clock;
use super::ladder::{LadderLine, games_table, standing};
use super::output::{OutputArgs, OutputKind};
use zmica_core::game::Direction;
use zmica_core::ranking::Name;
use zmica_core::replay::{MAX_FILE_BYTES, Round};
use zmica_core::text::{counted, is_printable};
use zmica_store::files::TextFile;
use zmica_store::{BotProfile, HandedIn, LadderBot, LadderGame, PersonId, StoreReader};

/// Each with its extension and its interpreter.
const STARTERS: [(&str, &str, &str); 2] = [
    ("py", "python3", include_str!("../../examples/my_bot.py")),
    ("js", "node", include_str!("../../examples/my_bot.js")),
];
const LONGEST_FILE_NAME: usize = 100;

#[derive(Args)]
#[command(after_help = "\
A member hands a bot in with `ssh HOST bot submit bot.py < bot.py`, and has the commands from \
status to withdraw there, without a name.

Examples:
  zmica bot new bot.js
  zmica bot log ana")]
pub(super) struct OneBotArgs {
    #[command(subcommand)]
    action: BotAction,
    #[command(flatten)]
    database: DatabaseArgs,
}

#[derive(Subcommand)]
enum BotAction {
    /// Write a bot that works, to make better
    #[command(after_help = "Examples:\n  zmica bot new\n  zmica bot new bot.js")]
    New {
        /// Its ending chooses the language: .py or .js
        #[arg(default_value = "bot.py")]
        file: PathBuf,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Be a bot that makes one snake's moves of a replay again, to repeat a ladder's game
    #[command(after_help = "\
Example:
  zmica arena --seed 7 --player 'python3 bot.py' --player 'zmica bot moves game.json 2'")]
    Moves {
        /// A round of the arena
        file: PathBuf,
        /// The snake's place among the players, from 1
        seat: usize,
    },
    #[command(flatten)]
    Question(BotQuestion),
    /// Take a member's bot off the ladder, and delete its source and logs
    #[command(after_help = "Example:\n  zmica bot withdraw ana")]
    Withdraw {
        /// Its author
        name: Name,
    },
}

/// What only a bot's author and the owner may ask.
#[derive(Subcommand)]
pub(super) enum BotQuestion {
    /// Show where a bot stands, and whether it is resting
    #[command(after_help = "Example:\n  zmica bot status ana")]
    Status(BotListArgs),
    /// List a bot's latest games, losses first
    #[command(after_help = "Example:\n  zmica bot games ana --json")]
    Games(BotListArgs),
    /// Print what a bot has written to standard error
    #[command(after_help = "Example:\n  zmica bot log ana --game 1042")]
    Log {
        #[command(flatten)]
        author: AuthorArg,
        /// Of this game, and not the latest
        #[arg(long)]
        game: Option<i64>,
    },
    /// Print the file that was handed in
    #[command(after_help = "Example:\n  zmica bot source ana > ana.py")]
    Source(AuthorArg),
}

#[derive(Args)]
pub(super) struct AuthorArg {
    /// Its author; on a server, only you
    name: Option<Name>,
}

#[derive(Args)]
pub(super) struct BotListArgs {
    #[command(flatten)]
    author: AuthorArg,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &OneBotArgs, places: &Places) -> Result<ExitCode> {
    let person = |store: &StoreReader, name: &Name| {
        store.person(name)?.with_context(|| format!("nobody here is called `{name}`"))
    };
    match &args.action {
        BotAction::New { file, output } => write_starter(file, *output)?,
        BotAction::Moves { file, seat } => repeat_moves(file, *seat)?,
        BotAction::Question(question) => {
            let name = question.author().context("whose bot? Give its author's name")?;
            let answer = super::ask_store(&args.database.database(places)?, |store| {
                let (author, name) = person(store, name)?;
                question.answer(store, author, &name)
            })?;
            ensure!(
                !io::stdout().is_terminal() || is_plain_text(&answer),
                "it is not plain text; send it to a file, with > FILE"
            );
            io::stdout().write_all(&answer)?;
        }
        BotAction::Withdraw { name } => {
            let (had_one, name) = super::ask_store(&args.database.database(places)?, |store| {
                let (author, name) = person(store, name)?;
                Ok((store.withdraw_bot(author)?, name))
            })?;
            writeln!(io::stdout(), "{}", withdrawn(had_one, &name)?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Whether it would do nothing to a terminal but be shown.
fn is_plain_text(bytes: &[u8]) -> bool {
    let is_harmless =
        |line: &str| line.chars().all(|letter| is_printable(letter) || letter == '\t');
    str::from_utf8(bytes).is_ok_and(|text| text.lines().all(is_harmless))
}

/// Its interpreter and its source.
pub(super) fn starter(file: &Path) -> Result<(&'static str, &'static str)> {
    let ending = file.extension().unwrap_or_default();
    let found = STARTERS.into_iter().find(|(extension, ..)| ending.eq_ignore_ascii_case(extension));
    let (_, interpreter, source) =
        found.context("a starter is in Python or JavaScript: name it bot.py or bot.js")?;
    Ok((interpreter, source))
}

fn write_starter(file: &Path, output: OutputArgs) -> Result<()> {
    let (interpreter, source) = starter(file)?;
    let kind = OutputKind { name: "a starter", is_earlier: None };
    output.begin().file("bot new", file, kind)?.write(|file| file.write_all(source.as_bytes()))?;
    let path = file.to_string_lossy();
    let (word, line) = (shell_words::quote(&path), shell_words::join([interpreter, &path]));
    let line = shell_words::quote(&line);
    Ok(writeln!(
        io::stdout(),
        "Wrote {path}.\n\n  watch it:    zmica arena --player {line} --player cautious\n  \
         hand it in:  ssh HOST bot submit {word} < {word}"
    )?)
}

/// Past the end of the record it keeps its heading.
fn repeat_moves(file: &Path, seat: usize) -> Result<()> {
    let text = TextFile::open(file, MAX_FILE_BYTES)?.text;
    let round = Round::from_json(&text).with_context(|| file.display().to_string())?;
    let snakes = round.players.len();
    ensure!((1..=snakes).contains(&seat), "{} has snakes 1 to {snakes}", file.display());
    let mut way = Direction::Up;
    for line in io::stdin().lock().lines() {
        let question: serde_json::Value = serde_json::from_str(&line?)?;
        let turn = question["step"].as_u64().context("a line has no `step`")?;
        way = round.moves_at(turn as usize).get(seat - 1).copied().unwrap_or(way);
        writeln!(io::stdout(), "{}", way.letter())?;
    }
    Ok(())
}

/// What a file that is handed in is called on the server: the last part of the word that was given.
pub(super) fn file_name(word: &str) -> Result<String> {
    ensure!(!word.contains("://"), "the ladder takes a file on standard input, and never a URL");
    let name = word.rsplit(['/', '\\']).next().unwrap_or_default();
    let is_fit = (1..=LONGEST_FILE_NAME).contains(&name.len()) && name.chars().all(is_printable);
    ensure!(
        is_fit && !name.starts_with(['.', '-']),
        "the word after `submit` is your file's name, such as bot.py or bot.zip"
    );
    Ok(name.to_owned())
}

pub(super) fn handed_in(HandedIn { bot, is_new }: &HandedIn) -> String {
    let (name, edition) = (bot.described(), bot.edition);
    let trial = counted(zmica_match::ladder::TRIAL_GAMES, "trial game");
    match is_new {
        true => format!(
            "It got through {trial}, and is on the ladder as {name}, version {edition}.\n\
             Its rating is provisional for {} games. `bot status` shows it.",
            LadderBot::SETTLING_GAMES
        ),
        false => format!(
            "It got through {trial}. It is the same code as version {edition} of {name},\n\
             and goes on with that one's rating, {}.",
            bot.rating_words()
        ),
    }
}

pub(super) fn withdrawn(had_one: bool, name: &Name) -> Result<String> {
    ensure!(had_one, has_no_bot(name));
    Ok(format!("{name} (bot) is off the ladder, and its source and logs are deleted."))
}

fn has_no_bot(name: &Name) -> String {
    format!("{name} has no bot on the ladder")
}

#[derive(Serialize)]
struct StatusLine<'a> {
    #[serde(flatten)]
    row: LadderLine<'a>,
    version: u32,
    submitted_at: DateTime<Utc>,
    resting: bool,
    last_forfeit: Option<&'a str>,
}

impl BotQuestion {
    pub(super) fn author(&self) -> Option<&Name> {
        match self {
            BotQuestion::Status(list) | BotQuestion::Games(list) => list.author.name.as_ref(),
            BotQuestion::Log { author, .. } | BotQuestion::Source(author) => author.name.as_ref(),
        }
    }

    /// Only a source is anything but printable text.
    pub(super) fn answer(
        &self,
        store: &StoreReader,
        author: PersonId,
        name: &Name,
    ) -> Result<Vec<u8>> {
        let (logs, now) =
            (store.bot_logs(author)?.with_context(|| has_no_bot(name))?, clock::now()?);
        let profile = || store.bot_profile(name, now)?.with_context(|| has_no_bot(name));
        let lines = match self {
            BotQuestion::Source(_) => {
                return Ok(store.bot_source(author)?.with_context(|| has_no_bot(name))?.bytes);
            }
            BotQuestion::Status(list) => status(&profile()?, &logs.forfeit_log, list.json, now)?,
            BotQuestion::Games(list) if list.json => {
                profile()?.games.iter().map(game_line).collect()
            }
            BotQuestion::Games(_) => match profile()?.games {
                games if games.is_empty() => vec!["It has no games yet.".to_owned()],
                games => games_table(&games),
            },
            BotQuestion::Log { game: Some(game), .. } => match store.log_of_game(author, *game)? {
                Some(log) => log.lines().map(str::to_owned).collect(),
                None => bail!("the ladder keeps no game {game} of {name}'s"),
            },
            BotQuestion::Log { game: None, .. } => {
                let parts = [
                    ("its latest game that has a log", logs.log),
                    ("its latest forfeit", logs.forfeit_log),
                ];
                let parts = parts.into_iter().filter(|(_, log)| !log.is_empty());
                let lines =
                    Vec::from_iter(parts.map(|(heading, log)| format!("== {heading} ==\n{log}")));
                if lines.is_empty() {
                    vec!["It has written nothing to standard error.".to_owned()]
                } else {
                    lines
                }
            }
        };
        Ok(String::from_iter(lines.into_iter().map(|line| line + "\n")).into_bytes())
    }
}

fn status(
    profile: &BotProfile,
    forfeit: &str,
    json: bool,
    now: DateTime<Utc>,
) -> Result<Vec<String>> {
    let (bot, last_forfeit) = (&profile.bot, forfeit.lines().next());
    let (version, submitted_at, resting) = (bot.edition, bot.handed_in_at, bot.is_resting(now));
    if json {
        let row = LadderLine::of(profile.rank, bot);
        let line = StatusLine { row, version, submitted_at, resting, last_forfeit };
        return Ok(vec![serde_json::to_string(&line)?]);
    }
    let time = |time: DateTime<Utc>| time.format("%Y-%m-%d %H:%M UTC");
    let mut lines = vec![
        standing(profile),
        format!("Version {version} was handed in at {}.", time(submitted_at)),
    ];
    if bot.is_provisional() {
        let games = counted(LadderBot::SETTLING_GAMES - bot.games, "more game");
        lines.push(format!("Its rating is provisional for {games}."));
    }
    if let Some(end) = bot.rests_until.filter(|_| resting) {
        lines.push(format!("It kept crashing or failing, so it is resting until {}.", time(end)));
        lines.push("Handing it in again ends that.".to_owned());
    }
    lines.extend(last_forfeit.map(|why| format!("Its latest forfeit, which `bot log` has: {why}")));
    Ok(lines)
}

fn game_line(LadderGame { own, others }: &LadderGame) -> String {
    let line = serde_json::json!({
        "game": own.game, "played_at": own.played_at, "version": own.edition, "result": own.result.word(),
        "place": own.place, "snakes": own.snakes, "turns": own.turns, "ending": own.ending,
        "against": Vec::from_iter(others.iter().map(|seat| seat.name.as_str())),
    });
    line.to_string()
}
