//! From a WebSocket to a visit: a new one, or the one that its browser already has.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use axum::Extension;
use axum::extract::WebSocketUpgrade;
use axum::http::Uri;
use axum::response::Response;
use tokio::sync::mpsc;

use super::browser::Browser;
use super::pages::{FormFields, StoredGame, kept_game};
use super::socket::{BrowserLink, PageSocket};
use super::{Peer, WebDoor};
use crate::app::Opening;
use crate::config::{Capabilities, ColourDepth};
use crate::gameplay::GamePlan;
use crate::hosts::server::{Appearance, Identity, Leaving, Visit, remote_window};
use zmica_core::replay::AnyReplay;
use zmica_store::KeyFingerprint;

const MAX_MESSAGE_BYTES: usize = 4096;
const READ_BUFFER_BYTES: usize = 512;
const APPEARANCE: Appearance = Appearance {
    capabilities: Capabilities { colours: ColourDepth::Rgb, has_unicode: true },
    wants_no_colour: false,
};

/// The way into each browser's one session of the arcade.
#[derive(Default)]
pub(super) struct OpenSessions(Mutex<HashMap<KeyFingerprint, mpsc::Sender<PageSocket>>>);

impl OpenSessions {
    /// Gives `page` back if its browser has no session to take it.
    fn resume(&self, key: &KeyFingerprint, page: PageSocket) -> Option<PageSocket> {
        match self.0.lock().unwrap_or_else(PoisonError::into_inner).get(key) {
            Some(session) => session.try_send(page).err().map(|refused| refused.into_inner()),
            None => Some(page),
        }
    }

    /// The browser's earlier session ends with that.
    fn begin(&self, key: KeyFingerprint) -> mpsc::Receiver<PageSocket> {
        let (sender, arrivals) = mpsc::channel(2);
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(key, sender);
        arrivals
    }

    fn forget_if_ended(&self, key: &KeyFingerprint) {
        let mut sessions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if sessions.get(key).is_some_and(mpsc::Sender::is_closed) {
            sessions.remove(key);
        }
    }
}

/// What a page opens its socket for.
enum SocketPurpose {
    Arcade,
    /// The arcade, against the ghost of the game with this ID.
    Beat(String),
    /// The arcade, against the ladder's bot of this name.
    Spar(String),
    Watch(String),
    WatchLadder(String),
    Wall,
}

pub(super) async fn connect(
    Extension(door): Extension<Arc<WebDoor>>,
    Extension(peer): Extension<Peer>,
    Extension(browser): Extension<Browser>,
    uri: Uri,
    upgrade: WebSocketUpgrade,
) -> Response {
    let query = FormFields::of(&uri);
    let side = |name| query.get(name).and_then(|number| number.parse().ok()).unwrap_or(0);
    let (window, has_buttons) =
        (remote_window(side("columns"), side("rows")), query.get("buttons").is_some());
    let asked = ["beat", "bot", "watch", "ladder", "wall"];
    let purpose =
        match asked.into_iter().find_map(|field| Some((field, query.get(field)?.to_owned()))) {
            Some(("beat", game)) => SocketPurpose::Beat(game),
            Some(("bot", name)) => SocketPurpose::Spar(name),
            Some(("watch", game)) => SocketPurpose::Watch(game),
            Some(("ladder", game)) => SocketPurpose::WatchLadder(game),
            Some(_) => SocketPurpose::Wall,
            None => SocketPurpose::Arcade,
        };
    upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES)
        .on_upgrade(move |socket| async move {
            Box::pin(serve(&door, browser, purpose, PageSocket::new(socket, window, has_buttons)))
                .await;
            drop(peer);
        })
}

async fn serve(door: &WebDoor, mut browser: Browser, purpose: SocketPurpose, page: PageSocket) {
    browser.caller.key.take_if(|_| !browser.has_cookie);
    let plays =
        matches!(purpose, SocketPurpose::Arcade | SocketPurpose::Beat(_) | SocketPurpose::Spar(_));
    let key = browser.caller.key.clone().filter(|_| plays);
    let page = match (&key, &purpose) {
        (Some(key), SocketPurpose::Arcade) => door.sessions.resume(key, page),
        _ => Some(page),
    };
    let Some(page) = page else { return };
    let arrivals = key.clone().map(|key| door.sessions.begin(key));
    let mut link = BrowserLink::new(page, arrivals, !matches!(purpose, SocketPurpose::Wall));
    let words = match visit(door, browser, purpose, &mut link).await {
        Ok(Some(Leaving::Closed | Leaving::Silent)) => None,
        Ok(why) => Some(why.and_then(Leaving::farewell).unwrap_or_default()),
        Err(error) => Some(format!("{error:#}")),
    };
    link.end(words).await;
    key.inspect(|key| door.sessions.forget_if_ended(key));
}

async fn visit(
    door: &WebDoor,
    browser: Browser,
    purpose: SocketPurpose,
    link: &mut BrowserLink,
) -> Result<Option<Leaving>> {
    let (server, caller) = (&door.server, &browser.caller);
    let _permits = server.begin_session(caller)?;
    let identity = match (caller.identify(&server.services).await?, &purpose) {
        // Watching takes no name, and a TV is not its member being online.
        (Identity::Unnamed(_), SocketPurpose::Watch(_) | SocketPurpose::WatchLadder(_))
        | (_, SocketPurpose::Wall) => Identity::Guest(None),
        (identity, _) => identity,
    };
    let opening = match purpose {
        SocketPurpose::Arcade => Opening::Title,
        SocketPurpose::Wall => Opening::Wall,
        SocketPurpose::Beat(id) => {
            Opening::Play(GamePlan::against(StoredGame::existing(door, &id).await?.moves()?))
        }
        SocketPurpose::Spar(name) => Opening::Sparring(name.parse()?),
        SocketPurpose::WatchLadder(id) => {
            let (round, _) = kept_game(door, &id).await?.context("That game is no longer kept.")?;
            Opening::Replay(Box::new(AnyReplay::Round(round)), None)
        }
        SocketPurpose::Watch(id) => {
            let game =
                StoredGame::existing(door, &id).await?.moves_to_watch(door, &browser).await?;
            Opening::Replay(Box::new(AnyReplay::Solo(game)), None)
        }
    };
    let visit = Visit::new(Arc::clone(server), browser.caller, APPEARANCE, link);
    visit.run(identity, Box::new(|_| Ok(opening))).await
}
