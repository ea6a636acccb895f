//! The ladder of bots: its table, one bot, and one game.

use std::sync::Arc;

use anyhow::Result;
use axum::Extension;
use axum::extract::Path;
use axum::http::header;
use axum::response::{Html, IntoResponse};
use chrono::Utc;
use maud::{Markup, html};

use super::layout::{encoded, live_page, page};
use super::{ErrorPage, WebDoor};
use zmica_core::ranking::Name;
use zmica_core::replay::Round;
use zmica_core::text::{counted, ordinal, thousands};
use zmica_store::{BotProfile, LadderSeat, RatingPoint, StoreReader};

/// Of the chart's lines, in its own units. Its labels lie around them.
const CHART: (usize, i64) = (600, 150);

fn bot_link(name: &Name, described: &str) -> Markup {
    html! { a href={ "/ladder/" (encoded(name.as_str())) } { bdi { (described) } } }
}

fn not_on_the_ladder(words: String) -> ErrorPage {
    ErrorPage::not_found(words, html! { p { "See " a href="/ladder" { "the ladder" } "." } })
}

pub(crate) async fn ladder(
    Extension(door): Extension<Arc<WebDoor>>,
) -> Result<Html<String>, ErrorPage> {
    let (bots, now) = (door.server.services.ask_store(StoreReader::ladder).await?, Utc::now());
    let body = html! {
        h1 { "Ladder" }
        @if bots.is_empty() {
            p { "This server has no ladder of bots. Its owner can start one with " code { "--bots" } "." }
        } @else {
            p { "Members' bots play each other day and night. The pilots' ratings are fixed. Choose one to watch its games, or to play it." }
            table {
                tr { th { "#" } th.words { "name" } th { "rating" } th {} th { "games" } }
                @for (rank, bot) in (1_usize..).zip(&bots) {
                    tr.dim[bot.is_pilot] {
                        td { (thousands(rank)) }
                        td.words { (bot_link(&bot.name, &bot.described())) " " small { (bot.state(now)) } }
                        td { (bot.rating) }
                        td.dim { (bot.error_words()) }
                        td { (thousands(bot.games)) }
                    }
                }
            }
            p {
                "To enter yours, begin with " code { "ssh HOST bot new > bot.py" } ", and hand it in with "
                code { "ssh HOST bot submit bot.py < bot.py" } "."
            }
        }
    };
    Ok(page("Ladder", body))
}

pub(crate) async fn ladder_bot(
    Extension(door): Extension<Arc<WebDoor>>,
    Path(asked): Path<String>,
) -> Result<Html<String>, ErrorPage> {
    let profile = match asked.parse() {
        Ok(name) => {
            door.server
                .services
                .ask_store(move |store| store.bot_profile(&name, Utc::now()))
                .await?
        }
        Err(_) => None,
    };
    let BotProfile { bot, rank, of, history, records, games } = profile
        .ok_or_else(|| not_on_the_ladder(format!("No bot on the ladder is called {asked}.")))?;
    let body = html! {
        h1 { bdi { (bot.described()) } }
        p {
            (ordinal(rank)) " of " (thousands(of)) " on " a href="/ladder" { "the ladder" }
            ", rated " strong { (bot.rating_words()) } " after " (counted(bot.games, "game"))
            @if !bot.is_pilot { " of version " (bot.edition) } ". " small { (bot.state(Utc::now())) }
        }
        p { a.button href={ "/?bot=" (encoded(bot.name.as_str())) } { "Play it" } }
        (chart(&history))
        div.columns.wide {
            section {
                h3 { "Games, losses first" }
                @if games.is_empty() { p.dim { "None yet." } }
                table {
                    @for game in &games {
                        tr {
                            td { a href={ "/ladder/games/" (game.own.game) } { (game.result_words()) } }
                            td.words { bdi { (game.opponents()) } " " small { (game.ending_words()) } }
                            td.dim { (counted(game.own.turns, "turn")) }
                        }
                    }
                }
            }
            section {
                h3 { "Against the others" }
                table {
                    tr { th.words { "name" } th { "won" } th { "drawn" } th { "lost" } }
                    @for (other, counts) in &records {
                        tr {
                            td.words { (bot_link(&other.name, &other.described())) }
                            @for count in [counts.won, counts.drawn, counts.lost] { td { (thousands(count)) } }
                        }
                    }
                }
            }
        }
    };
    Ok(page(&bot.described(), body))
}

/// A line through the ratings, with an upright one where each version begins.
fn chart(history: &[RatingPoint]) -> Markup {
    let [first, .., last] = history else { return html! {} };
    let ratings = || history.iter().map(|point| point.rating);
    let (low, high) = (ratings().min().unwrap_or(0) - 10, ratings().max().unwrap_or(0) + 10);
    let (width, height) = CHART;
    let x = |index: usize| index * width / (history.len() - 1);
    let place =
        |(index, rating)| format!("{},{}", x(index), (high - rating) * height / (high - low));
    let begins = (1..history.len()).filter(|&at| history[at].edition != history[at - 1].edition);
    html! {
        svg.chart viewBox={ "-44 -8 " (width + 50) " " (height + 32) } role="img" aria-label="Its rating over time" {
            @for index in begins.chain([0]) { line x1=(x(index)) x2=(x(index)) y1="0" y2=(height) {} }
            line x1="0" x2=(width) y1=(height) y2=(height) {}
            polyline points=(Vec::from_iter(ratings().enumerate().map(place)).join(" ")) {}
            text x="-6" y="8" text-anchor="end" { (high) }
            text x="-6" y=(height) text-anchor="end" { (low) }
            text y=(height + 18) { "version " (first.edition) ", " (first.rated_at.date_naive()) }
            text x=(width) y=(height + 18) text-anchor="end" { "version " (last.edition) ", now" }
        }
    }
}

/// `None` if no game that is kept has this number.
pub(crate) async fn kept_game(
    door: &WebDoor,
    id: &str,
) -> Result<Option<(Round, Vec<LadderSeat>)>> {
    let Ok(number) = id.parse() else { return Ok(None) };
    door.server.services.ask_store(move |store| store.ladder_game(number)).await
}

async fn existing_game(door: &WebDoor, id: &str) -> Result<(Round, Vec<LadderSeat>), ErrorPage> {
    let unknown = || not_on_the_ladder("The ladder keeps no game with that number.".to_owned());
    kept_game(door, id).await?.ok_or_else(unknown)
}

pub(crate) async fn ladder_game(
    Extension(door): Extension<Arc<WebDoor>>,
    Path(id): Path<String>,
) -> Result<Html<String>, ErrorPage> {
    let ((round, seats), id) = (existing_game(&door, &id).await?, encoded(&id));
    let heading = html! {
        header.facts {
            div {
                h1 { @for (index, seat) in seats.iter().enumerate() {
                    @if index > 0 { ", " }
                    (seat.place) ". " (bot_link(&seat.name, &seat.described()))
                } }
                small { "Ladder game " (id) ", " (round.played_at.date_naive()) ", seed " (round.setup.seed) }
            }
            a.button href={ "/ladder/games/" (id) "/game.json" } download { "Export" }
        }
    };
    let still = html! { p { "To watch it you need JavaScript." } };
    Ok(live_page(
        &format!("Ladder game {id}"),
        "replay",
        &format!("ladder={id}"),
        None,
        heading,
        still,
    ))
}

pub(crate) async fn ladder_game_file(
    Extension(door): Extension<Arc<WebDoor>>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, ErrorPage> {
    let (round, _) = existing_game(&door, &id).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], round.to_json() + "\n"))
}
