//! A pilot of the arena that answers as a Battlesnake. It keeps nothing between two requests, so
//! no game can harm another.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::timeout;

use super::server::accept;
use zmica_core::game::Direction;
use zmica_core::game::arena::{ArenaError, ArenaSetup};
use zmica_core::pilot::arena::{ArenaPilot, ArenaView};
use zmica_match::read_request;

const MAX_BODY_BYTES: usize = 1 << 20;
/// However long a request allows.
const LONGEST_THOUGHT: Duration = Duration::from_secs(5);
/// A peer that is lost in the middle of its request would else hold a connection for ever.
const LONGEST_REQUEST: Duration = Duration::from_secs(30);

pub(crate) struct PilotServer {
    pilot: ArenaPilot,
    /// The part of `game.timeout` that is left for the link.
    margin: Duration,
    cores: u32,
    /// Each move that is being thought about holds a copy, and lets go however it ends.
    thinking: Arc<()>,
}

impl PilotServer {
    pub(crate) fn new(pilot: ArenaPilot, margin: Duration) -> PilotServer {
        let cores = thread::available_parallelism().map_or(1, NonZero::get) as u32;
        PilotServer { pilot, margin, cores, thinking: Arc::default() }
    }

    fn routes(self) -> Router {
        Router::new()
            .route("/", get(describe))
            .route("/start", post(acknowledge))
            .route("/move", post(answer))
            .route("/end", post(acknowledge))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(middleware::from_fn(give_up_in_time))
            .with_state(Arc::new(self))
    }

    /// For ever.
    pub(crate) async fn serve(self, listener: TcpListener) {
        let routes = self.routes();
        accept(listener, &mut JoinSet::new(), |stream, _| {
            let _only_slower_without = stream.set_nodelay(true);
            let service = TowerToHyperService::new(routes.clone());
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .serve_connection(TokioIo::new(stream), service);
            async { _ = connection.await }
        })
        .await;
    }

    fn think(&self, body: &[u8], asked: Instant) -> Result<Direction> {
        let (view, me) = read(body)?;
        let allowed = (view.timeout - self.margin.min(view.timeout / 2))
            .min(self.pilot.time.unwrap_or(LONGEST_THOUGHT));
        let thinking = Arc::clone(&self.thinking);
        // Threads that queue for a core learn late that their time is up, so a crowd stops sooner.
        let is_time_up = || {
            let moves = Arc::strong_count(&thinking) as u32 - 1;
            asked.elapsed() * moves.div_ceil(2 * self.cores) >= allowed
        };
        Ok(self.pilot.make().answer_in_time(&view, me, &is_time_up))
    }
}

fn read(body: &[u8]) -> Result<(ArenaView, usize)> {
    let (view, me) = read_request(&String::from_utf8_lossy(body))?;
    let size = view.position.board.size();
    if size.width().max(size.height()) > *ArenaSetup::SIDES.end() {
        return Err(ArenaError::Size(size)).context("`board`");
    }
    Ok((view, me))
}

async fn give_up_in_time(request: Request, next: Next) -> Result<Response, StatusCode> {
    timeout(LONGEST_REQUEST, next.run(request)).await.or(Err(StatusCode::REQUEST_TIMEOUT))
}

async fn describe() -> Response {
    json_response(&json!({
        "apiversion": "1",
        "color": "#2fbf71",
        "head": "default",
        "tail": "default",
        "version": env!("CARGO_PKG_VERSION"),
    }))
}

/// The last request of a game may show no living `you`, so these two need only be JSON objects.
async fn acknowledge(body: Bytes) -> Response {
    match serde_json::from_str::<serde_json::Map<String, Value>>(&String::from_utf8_lossy(&body)) {
        Ok(_) => json_response(&json!({})),
        Err(error) => {
            (StatusCode::BAD_REQUEST, format!("not a JSON object: {error}\n")).into_response()
        }
    }
}

async fn answer(State(server): State<Arc<PilotServer>>, body: Bytes) -> Response {
    let asked = Instant::now();
    match spawn_blocking(move || server.think(&body, asked)).await {
        Ok(Ok(way)) => json_response(&json!({ "move": format!("{way:?}").to_lowercase() })),
        Ok(Err(error)) => (StatusCode::BAD_REQUEST, format!("{error:#}\n")).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

fn json_response(body: &Value) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}

#[cfg(test)]
mod tests {
    use axum::body::Body;
    use hyper::service::Service;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_request_whose_body_never_comes_is_given_up() {
        let routes = PilotServer::new(ArenaPilot::ALL[0], Duration::ZERO).routes();
        let body = Body::from_stream(futures_util::stream::pending::<Result<Bytes>>());
        let answer =
            TowerToHyperService::new(routes).call(Request::post("/move").body(body).unwrap());
        let answer = timeout(2 * LONGEST_REQUEST, answer).await.unwrap().unwrap();
        assert_eq!(answer.status(), StatusCode::REQUEST_TIMEOUT);
    }
}
