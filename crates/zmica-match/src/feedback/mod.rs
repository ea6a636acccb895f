//! One page for each student, which loads nothing and tells nothing of any other.

mod film;

use anyhow::Result;
use chrono::{DateTime, Utc};
use html_escape::encode_quoted_attribute as escaped;

use crate::runner::{Played, RoundResult, SeatEnding};
use crate::sim::estimate;
use crate::tournament::{MarkRow, MarkTable, report};
use film::Film;
use zmica_core::game::arena::Cause;
use zmica_core::game::{Obstacle, Outcome};
use zmica_core::pilot::bot_name;
use zmica_core::text::{counted, thousands};

/// What the file of the worst game is called, once it is saved from the page.
pub const REPLAY_FILE: &str = "worst-game.json";
/// By which a page is known again.
pub const GENERATOR: &str = r#"<meta name="generator" content="Zmica feedback">"#;

/// Commands that repeat a game at home, each after what it is for.
pub type RepeatCommands = Vec<(&'static str, String)>;

/// `commands` is given the worst game and the student's seat in it.
pub fn page(
    table: &MarkTable,
    row: &MarkRow,
    now: DateTime<Utc>,
    commands: impl FnOnce(&Played, usize) -> RepeatCommands,
) -> Result<String> {
    let name = escaped(&row.name);
    let mut body = format!("<h1>{name}</h1>\n{}", marks(table, row));
    if let Some(notes) = report::forfeit_notes(row) {
        let title = if row.unmarked.is_some() { "Why there is no mark" } else { "What went wrong" };
        body += &format!("<h2>{title}</h2>\n{}", block(&notes));
    }
    if let Some(kept) = &row.worst_game {
        let mut game = kept.load()?;
        for (seat, player) in game.fixture.seats.iter_mut().enumerate() {
            player.name = bot_name(if seat == kept.seat { "yours" } else { "opponent" });
        }
        body += &worst_game(&game, kept.seat, now, commands(&game, kept.seat))?;
    }
    let (head, style) = (include_str!("head.html"), include_str!("style.css"));
    Ok(format!(
        "{head}{GENERATOR}\n<title>{name}: Zmica feedback</title>\n<style>\n{style}</style>\n{body}</html>\n"
    ))
}

fn marks(table: &MarkTable, row: &MarkRow) -> String {
    if row.games == 0 {
        return String::new();
    }
    let mut figures = Vec::new();
    if let Some(rating) = row.rating {
        let lost = row.games - row.wins - row.draws;
        figures
            .push(("rating", format!("{rating:.0} ± {:.0}", row.rating_error.unwrap_or_default())));
        figures.push(("won, drawn, lost", format!("{}, {}, {lost}", row.wins, row.draws)));
    }
    figures.extend(estimate(row.scores, 1).map(|mean| ("mean score", mean)));
    figures.extend(row.best_score.map(|best| ("best score", thousands(best))));
    figures.push(("games", thousands(row.games)));
    figures
        .extend((!table.has_duels && row.wins > 0).then(|| ("boards filled", thousands(row.wins))));
    figures.push(("forfeits", thousands(row.forfeits)));
    figures
        .extend(row.seconds_a_move.map(|seconds| ("ms a move", format!("{:.2}", seconds * 1e3))));
    let figure = |(name, value): (&str, String)| format!("<div><dt>{name}<dd>{value}</div>\n");
    let (figures, seed) = (String::from_iter(figures.into_iter().map(figure)), table.first_seed);
    let unfinished = if table.is_complete() { "" } else { " The tournament was stopped early." };
    format!(
        "<dl>\n{figures}</dl>\n<p class=\"note\">± is the standard error. The first seed was {seed}.{unfinished}</p>\n"
    )
}

fn worst_game(
    game: &Played,
    seat: usize,
    now: DateTime<Utc>,
    commands: RepeatCommands,
) -> Result<String> {
    let (side, film) = (&game.sides[seat], Film::of(game, seat, game.to_json(now)?));
    let (score, moves) = (thousands(side.result.score), counted(game.turns, "move"));
    let mut html = format!(
        "<h2>Your worst game</h2>\n<p>It was {}, and you scored {score} in {moves}. <strong>{}</strong></p>\n{}",
        escaped(&game.fixture.contest.describe(1)),
        escaped(&ending(game, seat, film.outcome)),
        include_str!("player.html"),
    );
    html += "<h2>Your bot's standard error in that game</h2>\n";
    html += &match side.error_output.as_str() {
        "" => "<p>It wrote nothing there.</p>\n".to_owned(),
        text => block(text),
    };
    html += "<h2>Repeat that game</h2>\n";
    for (purpose, command) in commands {
        html += &format!("<p>{purpose}</p>\n{}", block(&command));
    }
    if let Some(line) = &film.last_question {
        html += &format!(
            "<details><summary>The last line that your bot was sent</summary>\n{}</details>\n",
            block(line)
        );
    }
    // No `<` may stand in a script's text, or a maze's name could end it.
    let data = serde_json::to_string(&film)?.replace('<', "\\u003c");
    let script = include_str!("player.js");
    Ok(format!(
        "{html}<script id=\"film\" type=\"application/json\">{data}</script>\n<script type=\"module\">\n{script}</script>\n"
    ))
}

/// Why the game ended, as a sentence.
fn ending(game: &Played, seat: usize, outcome: Option<Outcome>) -> String {
    let side = &game.sides[seat];
    let why = match (side.result.ending, outcome) {
        (SeatEnding::Forfeit, _) => {
            let fault = side.forfeit.as_ref().map(|fault| fault.brief(&side.error_output));
            return format!("It was a forfeit: {}", fault.unwrap_or_default());
        }
        (SeatEnding::Won, None) => "You won it",
        (SeatEnding::Won, _) => "You filled the board",
        (SeatEnding::Stalled, _) => "Your snake went too long without eating",
        (_, Some(Outcome::Died(crash))) if crash.obstacle == Obstacle::Body => {
            "Your snake ran into itself"
        }
        (SeatEnding::Out(Cause::OwnBody), _) => "Your snake ran into itself",
        (_, Some(Outcome::TimeUp)) => "The time was up",
        (SeatEnding::Died | SeatEnding::Out(Cause::Wall), _) => "Your snake ran into a wall",
        (SeatEnding::Out(Cause::Starved), _) => "Your snake starved",
        (SeatEnding::Out(Cause::Hazard), _) => "Your snake lost its health to hazards",
        (SeatEnding::Out(Cause::OtherBody), _) => "Your snake ran into the other snake",
        (SeatEnding::Out(Cause::HeadOn), _) => {
            "Your snake met the other head-on, and was not the longer"
        }
    };
    format!("{why}{}.", if side.result.verdict == RoundResult::Drawn { ", in a draw" } else { "" })
}

fn block(text: &str) -> String {
    format!("<pre>{}</pre>\n", escaped(text))
}
