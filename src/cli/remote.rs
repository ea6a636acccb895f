//! The commands that a visitor may give over SSH. They are read by the same parser as this machine's
//! own, and then every command and flag that is not in the list here is refused.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, Subcommand};

use super::arena::ArenaArgs;
use super::args::Places;
use super::bot::{self, BotQuestion};
use super::challenges::{ChallengeArgs, ChallengesArgs};
use super::clock;
use super::export::{Export, ExportArgs};
use super::field::FieldArgs;
use super::ladder::LadderArgs;
use super::lookup::FROM_INPUT;
use super::play::{self, PlayArgs};
use super::rank::{self, RankArgs};
use super::replay::STANDARD_STREAM;
use super::share;
use super::watch::{self, WatchArgs};
use crate::app::Opening;
use crate::app::Start;
use crate::config::themes;
use crate::hosts::server::{Interpreter, Printed, VisitorCommand};
use zmica_core::replay::Ending;
use zmica_core::text::{printable_lines, thousands};
use zmica_store::{Account, LinkCode, Whose};

const MOST_ROWS: usize = 1000;
const MOST_NAMES: usize = 100;

const GAME_FLAGS: [&str; 5] = ["no_wrap", "no_twists", "seed", "date", "theme"];
const TABLE_FLAGS: [&str; 7] = ["mode", "board", "level", "wrap", "apples", "twist", "speed"];

const HELP: &str = "\
With no command you are in the arcade. The commands, each of which has --help:

  play, watch      start a game, or watch a pilot (needs ssh -t)
  arena            meet the others in the arena (needs ssh -t)
  field            join everyone in the field, or --watch it (needs ssh -t)
  rank             show where players stand, or the top of a table
  share            print a few lines about today's run, for a chat
  wall             today's table and the best game, for a TV (needs ssh -t)
  replay export    print a game, as in: replay export --last -
  replay import -  send games that you played elsewhere, as `zmica sync` does
  challenge NAME   give someone one try at the apples of your last game
  challenges       list yours, and how you stand against each person
  ladder [NAME]    show the ladder of members' bots, or one of them
  bot              hand in a bot of your own, and look after it
  link [CODE]      print a code for your next key, or give this key one";

const BOT_HELP: &str = "\
Each member has one bot on the ladder. It reads a line of JSON and prints U, D, L or R.

  bot new [bot.js]           print a starter, as in: bot new > bot.py
  bot submit FILE < FILE     hand in one file or a zip; its name tells the language
  bot status [--json]        where it stands, and whether it is resting
  bot games [--json]         its latest games, losses first
  bot log [--game GAME]      what it has written to standard error
  bot source                 print the file that you handed in
  bot withdraw               take it off the ladder, and delete its source and logs";

/// The wall has no flag but the theme.
#[derive(Args)]
struct WallArgs {}

pub(super) fn interpreter(owners: &Places) -> Interpreter {
    let mut places = owners.clone();
    places.is_for_a_visitor = true;
    Arc::new(move |line| {
        match interpret(line, places.clone()).map_err(|error| error.downcast::<clap::Error>()) {
            Ok(wish) => Ok(wish),
            Err(Ok(usage)) => Ok(VisitorCommand::Print(printed(&usage))),
            Err(Err(error)) => Err(error),
        }
    })
}

fn printed(usage: &clap::Error) -> Printed {
    let text = printable_lines(&usage.render().to_string());
    match usage.use_stderr() {
        true => Printed { err: text + "\n", code: 2, ..Printed::default() },
        false => Printed::line(text),
    }
}

fn interpret(line: &str, places: Places) -> Result<VisitorCommand> {
    let words = shell_words::split(line).context("the command")?;
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words.strip_prefix(&["zmica"]).unwrap_or(&words) {
        [] => Ok(VisitorCommand::Arcade(Box::new(|_| Ok(Opening::Title)))),
        ["help" | "--help" | "-h"]
        | ["share" | "link" | "replay", "--help" | "-h"]
        | ["replay", "import", "--help" | "-h"] => Ok(VisitorCommand::Print(Printed::line(HELP))),
        ["--version" | "-V"] => {
            Ok(VisitorCommand::Print(Printed::line(concat!("zmica ", env!("CARGO_PKG_VERSION")))))
        }
        ["play", flags @ ..] => {
            let (args, theme) =
                read::<PlayArgs>("play", &[&TABLE_FLAGS, &GAME_FLAGS, &["pilot"]], flags)?;
            Ok(arcade(theme, places, move |start, places| play::opening(&args, start, places)))
        }
        ["watch", flags @ ..] => {
            let (args, theme) = read::<WatchArgs>(
                "watch",
                &[&TABLE_FLAGS, &GAME_FLAGS, &["pilot", "vs", "screensaver"]],
                flags,
            )?;
            Ok(arcade(theme, places, move |start, places| watch::opening(&args, start, places)))
        }
        ["arena", flags @ ..] => {
            let allowed = ["player", "board", "seed", "speed", "theme"];
            let rules = [
                "rules",
                "wrap",
                "map",
                "hazard_damage",
                "shrink_every",
                "minimum_food",
                "food_chance",
            ];
            let (args, theme) = read::<ArenaArgs>("arena", &[&allowed, &rules], flags)?;
            Ok(arcade(theme, places, move |start, places| {
                args.visitors_opening(start.role, places)
            }))
        }
        ["field", flags @ ..] => {
            let (args, theme) = read::<FieldArgs>("field", &[&["watch", "theme"]], flags)?;
            Ok(arcade(theme, places, move |_, _| Ok(args.opening())))
        }
        ["rank", flags @ ..] => {
            let allowed = [
                "names", "people", "offline", "date", "week", "month", "winners", "top", "tables",
                "json",
            ];
            tables(read("rank", &[&TABLE_FLAGS, &allowed], flags)?.0, &places)
        }
        ["replay", "export", flags @ ..] => {
            let allowed = ["last", "best", "round", "file"];
            export(read("replay export", &[&TABLE_FLAGS, &allowed], flags)?.0, &places)
        }
        ["share"] => Ok(VisitorCommand::OwnStanding(Box::new(|standings, name| {
            share::lines(standings, name).map(Printed::line)
        }))),
        ["wall", flags @ ..] => {
            let (_, theme) = read::<WallArgs>("wall", &[&["theme"]], flags)?;
            Ok(arcade(theme, places, |_, _| Ok(Opening::Wall)))
        }
        ["replay", "import", "-"] => Ok(VisitorCommand::Import),
        ["replay", "import", ..] => {
            bail!("on this server it is `replay import -`, with the file on standard input")
        }
        ["challenge", flags @ ..] => {
            let (args, _) = read::<ChallengeArgs>("challenge", &[&["name"]], flags)?;
            Ok(VisitorCommand::Challenge(args.name))
        }
        ["challenges", flags @ ..] => {
            let (args, _) = read::<ChallengesArgs>("challenges", &[&["json"]], flags)?;
            Ok(VisitorCommand::Records(Box::new(move |store, name| {
                Ok(Printed { out: args.list(store, name, clock::now()?)?, ..Printed::default() })
            })))
        }
        ["ladder", flags @ ..] => {
            let (args, _) = read::<LadderArgs>("ladder", &[&["name", "json", "export"]], flags)?;
            Ok(VisitorCommand::Ladder(Box::new(move |store, member| {
                let (out, err) = args.print(store, member.ok().map(|it| it.name).as_ref())?;
                Ok(Printed { out, err, ..Printed::default() })
            })))
        }
        ["bot", words @ ..] => own_bot(words),
        ["link"] => Ok(VisitorCommand::Link(None)),
        ["link", code] => Ok(VisitorCommand::Link(Some(
            LinkCode::parse(code).context("a code looks like 7KQ4-M2XD-9FTB")?,
        ))),
        _ => bail!("that is not a command on this server\n\n{HELP}"),
    }
}

fn own_bot(words: &[&str]) -> Result<VisitorCommand> {
    match words {
        [] | ["help"] | [.., "--help" | "-h"] => Ok(VisitorCommand::Print(Printed::line(BOT_HELP))),
        ["new", file @ ..] if file.len() < 2 => {
            let (_, source) = bot::starter(file.first().unwrap_or(&"bot.py").as_ref())?;
            Ok(VisitorCommand::Print(Printed::line(source.trim_end())))
        }
        ["submit", word] => Ok(VisitorCommand::SubmitBot {
            file_name: bot::file_name(word)?,
            print: |handed_in| Printed::line(bot::handed_in(handed_in)),
        }),
        ["submit", ..] => {
            bail!("it is `bot submit bot.py < bot.py`: one name, and the file on standard input")
        }
        ["withdraw"] => Ok(VisitorCommand::WithdrawBot(|had_one, name| {
            bot::withdrawn(had_one, name).map(Printed::line)
        })),
        [question, ..] if BotQuestion::has_subcommand(question) => {
            let command =
                BotQuestion::augment_subcommands(Command::new("bot").no_binary_name(true));
            let question = BotQuestion::from_arg_matches(&command.try_get_matches_from(words)?)?;
            Ok(VisitorCommand::Ladder(Box::new(move |store, member| {
                let Account { id, name, .. } = member?;
                ensure!(
                    question.author().is_none_or(|author| *author == name),
                    "that is for a bot's own author; `ladder NAME` shows what anyone may see"
                );
                Ok(Printed { file: question.answer(store, id, &name)?, ..Printed::default() })
            })))
        }
        _ => bail!("that is not a command on this server\n\n{BOT_HELP}"),
    }
}

/// The flags of one command, and the theme's name. Any flag that is not `allowed` is an error.
fn read<A: Args + FromArgMatches>(
    name: &'static str,
    allowed: &[&[&str]],
    flags: &[&str],
) -> Result<(A, Option<String>)> {
    let is_allowed = |flag: &Arg| allowed.concat().contains(&flag.get_id().as_str());
    let theme = Arg::new("theme").long("theme").value_name("NAME").help("The screen's theme");
    let hidden_unless_allowed = |flag: Arg| {
        let is_hidden = !is_allowed(&flag);
        flag.env(None).hide(is_hidden)
    };
    let mut command = A::augment_args(Command::new(name).no_binary_name(true).arg(theme))
        .mut_args(hidden_unless_allowed)
        .about(None)
        .long_about(None)
        .after_help(None)
        .term_width(80);
    let matches: ArgMatches = command.try_get_matches_from_mut(flags)?;
    for flag in command.get_arguments().filter(|flag| !is_allowed(flag) && flag.get_id() != "help")
    {
        let is_given =
            matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
        ensure!(
            !is_given,
            "--{} is not allowed on this server",
            flag.get_long().unwrap_or_default()
        );
    }
    Ok((A::from_arg_matches(&matches)?, matches.get_one::<String>("theme").cloned()))
}

fn arcade(
    theme: Option<String>,
    places: Places,
    opening: impl FnOnce(&mut Start, &Places) -> Result<Opening> + Send + 'static,
) -> VisitorCommand {
    VisitorCommand::Arcade(Box::new(move |start| {
        if let Some(name) = theme {
            let folder = places.config()?.themes();
            let found = themes::find(&name, &folder).and_then(Result::ok);
            start.theme =
                found.with_context(|| format!("--theme: {}", themes::expectation(&folder)))?;
        }
        opening(start, &places)
    }))
}

fn tables(args: RankArgs, places: &Places) -> Result<VisitorCommand> {
    ensure!(args.top <= MOST_ROWS, "--top is at most {} on this server", thousands(MOST_ROWS));
    let table = args.table(places)?;
    let reads_input = args.names.iter().any(|name| name == FROM_INPUT);
    let print = move |standings: &_, input: &str| {
        let given = args.names.iter().map(String::as_str).filter(|name| *name != FROM_INPUT);
        let lines = input.lines().filter(|line| !line.trim().is_empty());
        let names: Vec<&str> = given.chain(lines).map(str::trim).collect();
        ensure!(
            names.len() <= MOST_NAMES,
            "at most {MOST_NAMES} names are looked up at once on this server"
        );
        let table = args.dated(table, standings)?;
        let (mut out, mut printed, lookup) = (Vec::new(), Printed::default(), args.lookup(&table));
        if args.names.is_empty() {
            rank::list(standings, &table, &args, &mut out)?;
        }
        for name in names {
            if let Err(unknown) = lookup.show(standings, name, &mut out)? {
                printed.complain(&unknown);
            }
        }
        Ok(Printed { out: String::from_utf8(out)?, ..printed })
    };
    Ok(VisitorCommand::Tables { reads_input, print: Box::new(print) })
}

fn export(args: ExportArgs, places: &Places) -> Result<VisitorCommand> {
    ensure!(
        args.file.as_path() == STANDARD_STREAM,
        "on this server the file has to be -, for standard output"
    );
    let table = args.table.table(places)?;
    Ok(VisitorCommand::Records(Box::new(move |store, name| {
        let Export { json, summary, game } =
            args.choose(&table, &Whose::Only(name.clone()), store)?;
        // The file has the seed, from which every apple follows. That goes for one's own, too.
        if let Some(game) = game {
            ensure!(
                !store.calendar()?.is_secret(&game.setup, clock::now()?),
                "that run's day is not over, and its file would show where the apples come"
            );
            ensure!(
                game.ending != Ending::Unfinished || game.setup.day().is_some(),
                "that game is not over, and its file would show where its apples come"
            );
        }
        Ok(Printed { out: json, err: format!("Exported {summary}\n"), ..Printed::default() })
    })))
}
