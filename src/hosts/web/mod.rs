//! The door for browsers: the arcade over a WebSocket, and the [`pages`] that people send each
//! other. `docs/hosting/web.md` is its manual.

mod browser;
mod cells;
mod messages;
mod pages;
mod proxies;
mod sessions;
mod socket;

pub(crate) use proxies::TrustedProxies;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Request};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::Response;
use axum::routing::get;
use axum::{Extension, Router, middleware};
use futures_util::future::BoxFuture;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::server::{Admission, ServerState, throttled};
use sessions::OpenSessions;

/// For a request to arrive.
const REQUEST_PATIENCE: Duration = Duration::from_secs(10);
const MAX_HEAD_BYTES: usize = 16 << 10;
const MAX_BODY_BYTES: usize = 1 << 10;
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// What every request shares.
pub(crate) struct WebDoor {
    server: Arc<ServerState>,
    proxies: TrustedProxies,
    sessions: OpenSessions,
}

/// The other end of one connection: a browser, or a proxy.
#[derive(Clone)]
struct Peer {
    address: IpAddr,
    admission: Arc<Admission>,
    /// The connection counts as open until every clone of this is gone.
    _is_open: mpsc::Sender<()>,
}

impl WebDoor {
    /// Returns what serves one connection to its end.
    pub(crate) fn open(
        server: Arc<ServerState>,
        proxies: TrustedProxies,
    ) -> impl Fn(TcpStream, IpAddr) -> BoxFuture<'static, ()> {
        let door = Arc::new(WebDoor { server, proxies, sessions: OpenSessions::default() });
        let router = routes(&door);
        move |stream, address| Box::pin(Arc::clone(&door).serve(router.clone(), stream, address))
    }

    async fn serve(self: Arc<Self>, router: Router, stream: TcpStream, address: IpAddr) {
        let admission = match self.proxies.has(address) {
            true => self.server.admit_proxy(address),
            false => self.server.admit(address),
        };
        let Some(admission) = admission else { return };
        let (is_open, mut closed) = mpsc::channel(1);
        let peer = Peer { address, admission, _is_open: is_open };
        let service = TowerToHyperService::new(router);
        let with_peer = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(peer.clone());
            service.call(request)
        });
        let (reader, writer, _) = throttled(stream);
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(REQUEST_PATIENCE)
            .max_buf_size(MAX_HEAD_BYTES)
            .serve_connection(TokioIo::new(tokio::io::join(reader, writer)), with_peer)
            .with_upgrades();
        let _answered_or_gone = timeout(self.server.limits.stall, connection).await;
        closed.recv().await;
    }
}

fn routes(door: &Arc<WebDoor>) -> Router {
    let for_members = Router::new()
        .route("/", get(pages::arcade))
        .route("/rank", get(pages::rank))
        .route("/players/{name}", get(pages::player))
        .route("/games/{id}", get(pages::game))
        .route("/ladder", get(pages::ladder))
        .route("/ladder/{name}", get(pages::ladder_bot))
        .route("/ladder/games/{id}", get(pages::ladder_game))
        .route("/ladder/games/{id}/game.json", get(pages::ladder_game_file))
        .route("/wall", get(pages::wall))
        .route("/api/rank", get(pages::rank_as_json))
        .route("/socket", get(sessions::connect))
        .fallback(pages::unknown)
        .layer(middleware::from_fn(browser::keep_out_strangers));
    for_members
        .route("/link", get(pages::link_form).post(pages::link))
        .layer(middleware::from_fn(browser::recognise))
        .route("/assets/{checksum}/{name}", get(pages::asset))
        .route("/healthz", get(pages::health))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::map_response(with_headers))
        .layer(Extension(Arc::clone(door)))
}

async fn with_headers(mut response: Response) -> Response {
    // With one request on a connection, the limits on connections hold for requests too.
    let closes = (response.status() != StatusCode::SWITCHING_PROTOCOLS)
        .then_some((header::CONNECTION, "close"));
    for (name, value) in HEADERS.into_iter().chain(closes) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
