//! The pages. All text goes through maud, which escapes it, and only what moves needs a script.

mod games;
mod ladder;
mod layout;
mod players;
mod tables;

pub(super) use games::{StoredGame, game};
pub(super) use ladder::{kept_game, ladder, ladder_bot, ladder_game, ladder_game_file};
pub(super) use layout::{ErrorPage, asset};
pub(super) use players::player;
pub(super) use tables::{rank, rank_as_json, wall};

use std::sync::Arc;

use axum::Extension;
use axum::body::Bytes;
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use maud::html;

use super::WebDoor;
use super::browser::Browser;
use layout::{document, encoded, live_page, page};
use zmica_store::LinkCode;

/// The fields of a query or a form.
pub(super) struct FormFields(Vec<(String, String)>);

impl FormFields {
    pub(super) fn of(uri: &Uri) -> FormFields {
        FormFields::parse(uri.query().unwrap_or_default().as_bytes())
    }

    fn parse(bytes: &[u8]) -> FormFields {
        FormFields(form_urlencoded::parse(bytes).into_owned().collect())
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(given, _)| given == name).map(|(_, value)| value.trim())
    }
}

pub(super) async fn arcade(
    Extension(door): Extension<Arc<WebDoor>>,
    Extension(browser): Extension<Browser>,
    uri: Uri,
) -> Html<String> {
    let query = FormFields::of(&uri);
    let game = query.get("beat").and_then(|id| id.parse::<i64>().ok());
    let bot = query.get("bot").map(|name| format!("bot={}", encoded(name)));
    let purpose = game.map(|id| format!("beat={id}")).or(bot).unwrap_or_default();
    let name = browser.account(&door).await.ok().flatten().map(|account| account.name);
    let still = html! {
        h1 { "Zmica" }
        p { "The snake arcade needs JavaScript. " a href="/rank" { "The tables" } " do not." }
    };
    live_page("Play", "arcade", &purpose, name.as_ref(), html! {}, still)
}

pub(super) async fn link_form() -> Html<String> {
    code_form(None)
}

/// All that a stranger sees of a server that lets in only its members.
pub(super) fn code_form(mistake: Option<&str>) -> Html<String> {
    let body = html! {
        main {
            h1 { "Link this browser" }
            p {
                "Get a code where you are already known: with " code { "ssh HOST link" }
                ", or in the arcade under Records, Link another key. It works once, for "
                (LinkCode::MINUTES) " minutes."
            }
            @if let Some(mistake) = mistake { p.found role="alert" { "Sorry: " (mistake) "." } }
            form method="post" action="/link" {
                input name="code" aria-label="Code" placeholder="7KQ4-M2XD-9FTB" required autofocus
                    autocomplete="off" autocapitalize="characters";
                button.button { "Link" }
            }
        }
    };
    document("Link this browser", "", body)
}

pub(super) async fn link(
    Extension(door): Extension<Arc<WebDoor>>,
    Extension(browser): Extension<Browser>,
    form: Bytes,
) -> Result<Response, ErrorPage> {
    let linked = match FormFields::parse(&form).get("code").and_then(LinkCode::parse) {
        _ if !browser.has_cookie => {
            Err("this needs cookies, and the browser has sent none".to_owned())
        }
        Some(code) => browser.caller.claim(&door.server.services, &code.to_string()).await?,
        None => Err("a code looks like 7KQ4-M2XD-9FTB".to_owned()),
    };
    Ok(match linked {
        Ok(_) => Redirect::to("/").into_response(),
        Err(mistake) => (StatusCode::FORBIDDEN, code_form(Some(&mistake))).into_response(),
    })
}

/// Anyone may ask, so a cause names no path and no host.
pub(super) async fn health(Extension(door): Extension<Arc<WebDoor>>) -> (StatusCode, &'static str) {
    let services = &door.server.services;
    let cause = match services.ask_store(|store| store.revision()).await {
        _ if *door.server.is_closing.borrow() => "the server is shutting down\n",
        Err(_) => "the database is away\n",
        Ok(_) if services.rankings().borrow().is_unsaved => "games cannot be written\n",
        Ok(_) => return (StatusCode::OK, "ok\n"),
    };
    (StatusCode::SERVICE_UNAVAILABLE, cause)
}

pub(super) async fn unknown() -> (StatusCode, Html<String>) {
    let body = html! {
        h1 { "There is no such page" }
        p { "You can " a href="/" { "play" } ", or look at " a href="/rank" { "the tables" } "." }
    };
    (StatusCode::NOT_FOUND, page("No such page", body))
}
