//! A Battlesnake server at play.

mod format;
mod game_file;
#[cfg(test)]
mod game_file_tests;
mod request_reader;
#[cfg(test)]
mod tests;

pub use format::request as write_request;
pub use game_file::OfficialGame;
pub use request_reader::read_request;

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::TryFutureExt;
use tokio::time::timeout;

use crate::http::{Endpoint, HttpClient};
use crate::runner::CoreLoan;
use crate::stopwatch::Stopwatch;
use crate::{BotFault, Sight, TimedAnswer};
use zmica_core::game::Edges;
use zmica_core::game::arena::{ArenaSnake, FoodRule, Position, RuleSet};
use zmica_core::pilot::arena::{ArenaView, Looks, PlayerView};
use zmica_core::pilot::{View, bot_name};
use zmica_core::ranking::Name;
use zmica_core::text::printable;

/// For the first request, which may have to wake a sleeping host.
const GREETING_TIME: Duration = Duration::from_secs(10);
/// The least time for `/start`, where a bot may set itself up, and for `/end`.
const NOTICE_TIME: Duration = Duration::from_secs(2);

/// A command may have a URL among its arguments, and is none itself.
pub fn is_url(text: &str) -> bool {
    let scheme = text.trim().split_once("://").map(|(scheme, _)| scheme);
    scheme.is_some_and(|scheme| scheme.chars().all(|letter| letter.is_ascii_alphabetic()))
}

/// Differs from game to game and from run to run, so that a server never takes one for another.
pub(crate) fn new_round_id() -> u64 {
    RandomState::new().hash_one(())
}

/// A server that has answered.
#[derive(Clone, Debug)]
pub struct HttpBot {
    pub(crate) name: Name,
    pub(crate) looks: Arc<Looks>,
    endpoint: Arc<Endpoint>,
    /// For a move when it plays alone.
    timeout: Duration,
    /// The body of every post, whatever there is to see.
    fixed_request: Option<Arc<str>>,
}

impl HttpBot {
    /// Fails unless `url` answers as a Battlesnake does. It blocks, so it is not for a runtime.
    pub fn connect(url: &str, move_timeout: Duration) -> Result<HttpBot> {
        let greet = || -> Result<HttpBot> {
            let endpoint = Arc::new(Endpoint::parse(url)?);
            let client = HttpClient::new(Arc::clone(&endpoint));
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            let greeting = runtime.block_on(async { timeout(GREETING_TIME, client.get()).await });
            let looks = format::read_looks(&greeting.or(Err(BotFault::Late(GREETING_TIME)))??)?;
            let name = bot_name(name_of_server(url));
            Ok(HttpBot {
                name,
                looks: Arc::new(looks),
                endpoint,
                timeout: move_timeout,
                fixed_request: None,
            })
        };
        greet().with_context(|| format!("no Battlesnake at {}", printable(url)))
    }

    pub(crate) fn always_sent(&self, request: String) -> HttpBot {
        HttpBot { fixed_request: Some(request.into()), ..self.clone() }
    }

    pub(crate) fn question(&self, sight: Sight<'_>) -> Vec<u8> {
        if let Some(request) = &self.fixed_request {
            return request.as_bytes().to_vec();
        }
        match sight {
            Sight::Arena(view, me) => format::request(view, me),
            Sight::Solo(view) => format::request(&self.alone_in(&view), 0),
        }
    }

    /// An arena with nobody else in it. Its health falls as it would there, so that a bot which eats
    /// only when it is hungry does eat, but stays at 1: the game's own rules say when it has stalled.
    fn alone_in(&self, view: &View<'_>) -> ArenaView {
        let hunger = u8::try_from(view.hunger).unwrap_or(u8::MAX);
        let snake = ArenaSnake {
            heading: view.snake.heading(),
            health: ArenaSnake::FULL_HEALTH.saturating_sub(hunger).max(1),
            ..ArenaSnake::new(view.snake.cells())
        };
        let mut position = Position::new(view.board.clone(), vec![snake], view.foods.to_vec());
        if view.board.edges() == Edges::Solid {
            position.rules = RuleSet::SOLO;
        }
        position.turn = u32::try_from(view.step).unwrap_or(u32::MAX);
        let looks = Some(Arc::clone(&self.looks));
        let players = vec![PlayerView { looks, ..PlayerView::new(self.name.clone()) }];
        let food = FoodRule { minimum: 1, chance: 0 };
        ArenaView { position, players, food, timeout: self.timeout, round_id: new_round_id() }
    }
}

/// The last part of the path, or else the host and port. A password or a query is left out.
fn name_of_server(url: &str) -> &str {
    let address = url.split(['?', '#']).next().unwrap_or_default();
    address.trim_end_matches('/').rsplit(['/', '@']).next().unwrap_or_default()
}

impl PartialEq for HttpBot {
    fn eq(&self, other: &HttpBot) -> bool {
        self.endpoint.url == other.endpoint.url
    }
}

impl fmt::Display for HttpBot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.endpoint.url)
    }
}

/// One seat of one game, with a connection of its own.
pub(crate) struct ServerGame {
    bot: HttpBot,
    client: HttpClient,
    stopwatch: Stopwatch,
    /// In a game of one snake, the last that it was shown.
    alone: Option<ArenaView>,
}

impl ServerGame {
    pub(crate) fn new(bot: &HttpBot, budget: Option<Duration>, core: CoreLoan) -> ServerGame {
        let client = HttpClient::new(Arc::clone(&bot.endpoint));
        let stopwatch = Stopwatch::new(budget, None, core);
        ServerGame { bot: bot.clone(), client, stopwatch, alone: None }
    }

    pub(crate) async fn begin(&mut self, sight: Sight<'_>) {
        if let Ok(body) = self.request(sight) {
            let start = self.client.post("start", body);
            let _its_first_move_will_tell = timeout(self.notice_time(Some(sight)), start).await;
        }
    }

    pub(crate) async fn answer(&mut self, sight: Sight<'_>) -> TimedAnswer {
        let (asked, limit) = (Instant::now(), sight.timeout(self.bot.timeout));
        let response = match self.request(sight) {
            Ok(body) => self.stopwatch.within(limit, self.client.post("move", body)).await,
            Err(fault) => Err(fault),
        };
        let (direction, shout) = match response {
            Ok(body) => format::read_move(&body),
            Err(fault) => (Err(fault), String::new()),
        };
        if let Some(view) = &mut self.alone {
            view.players[0].latency = asked.elapsed();
        }
        TimedAnswer { shout, ..TimedAnswer::since(asked, direction) }
    }

    /// Fails only if the server is gone.
    pub(crate) async fn end(&mut self, sight: Option<Sight<'_>>) -> Result<(), BotFault> {
        let body = match (sight, &self.alone) {
            (Some(sight @ Sight::Arena(..)), _) => self.bot.question(sight),
            (_, Some(view)) => format::request(view, 0),
            _ => return Ok(()),
        };
        // A dying process, or a proxy in front of a dead one, still takes connections. So the test
        // is whether it answers the greeting, as it once did.
        let end = self.client.post("end", body).or_else(|_| self.client.get());
        match timeout(self.notice_time(sight), end).await {
            Ok(Err(BotFault::BadResponse(how))) => Err(BotFault::Unreachable(format!("it {how}"))),
            Ok(Err(fault)) => Err(fault),
            _ => Ok(()),
        }
    }

    fn notice_time(&self, at: Option<Sight<'_>>) -> Duration {
        at.map_or(self.bot.timeout, |sight| sight.timeout(self.bot.timeout)).max(NOTICE_TIME)
    }

    fn request(&mut self, sight: Sight<'_>) -> Result<Vec<u8>, BotFault> {
        let Sight::Solo(view) = sight else { return Ok(self.bot.question(sight)) };
        if view.board.walls().next().is_some() || !view.variant.moves_plainly() {
            let reason = "cannot play this: Battlesnake has no walls, portals or poison";
            return Err(BotFault::NotStarted(reason.to_owned()));
        }
        let mut alone = self.bot.alone_in(&view);
        if let Some(last) = self.alone.take() {
            (alone.players, alone.round_id) = (last.players, last.round_id);
        }
        Ok(format::request(self.alone.insert(alone), 0))
    }
}
