//! What is around every page, and the files that it loads.

use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

use zmica_core::ranking::Name;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const ASSETS: [(&str, &str, &str); 5] = [
    ("arcade.js", SCRIPT, include_str!("../../../../assets/web/arcade.js")),
    ("input.js", SCRIPT, include_str!("../../../../assets/web/input.js")),
    ("painter.js", SCRIPT, include_str!("../../../../assets/web/painter.js")),
    ("style.css", "text/css; charset=utf-8", include_str!("../../../../assets/web/style.css")),
    ("icon.svg", "image/svg+xml", include_str!("../../../../assets/web/icon.svg")),
];
const ARROWS: [(&str, &str); 4] = [("Up", "↑"), ("Left", "←"), ("Right", "→"), ("Down", "↓")];

/// Their address holds a checksum of them all, so a browser keeps them until there are new ones.
fn asset_path(name: &str) -> String {
    static CHECKSUM: LazyLock<u32> =
        LazyLock::new(|| crc32fast::hash(ASSETS.map(|(.., text)| text).concat().as_bytes()));
    format!("/assets/{:08x}/{name}", *CHECKSUM)
}

pub(crate) async fn asset(Path((_, name)): Path<(String, String)>) -> Response {
    match ASSETS.into_iter().find(|(known, ..)| *known == name) {
        Some((_, kind, text)) => (
            [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=31536000, immutable")],
            text,
        )
            .into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

pub(super) fn document(title: &str, class: &str, body: Markup) -> Html<String> {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover";
                meta name="theme-color" content="#1c1c1c";
                title { (title) " · Zmica" }
                link rel="icon" href=(asset_path("icon.svg"));
                link rel="stylesheet" href=(asset_path("style.css"));
            }
            body class=(class) { (body) }
        }
    };
    Html(document.into_string())
}

fn navigation(member: Option<&Name>) -> Markup {
    html! {
        nav {
            a href="/" { "Play" }
            a href="/rank" { "Tables" }
            a href="/ladder" { "Ladder" }
            @if let Some(name) = member { (player_link(name.as_str())) }
        }
    }
}

pub(super) fn page(title: &str, body: Markup) -> Html<String> {
    document(title, "", html! { (navigation(None)) main { (body) } })
}

/// A page with the arcade on it, whose socket asks for `purpose`. Without scripts it shows `still`.
pub(super) fn live_page(
    title: &str,
    class: &str,
    purpose: &str,
    member: Option<&Name>,
    heading: Markup,
    still: Markup,
) -> Html<String> {
    let body = html! {
        (navigation(member))
        (heading)
        main.still { (still) }
        div id="stage" data-purpose=(purpose) {
            canvas id="screen" aria-hidden="true" {}
            pre id="text" {}
            input id="field" aria-label="Text" disabled autocomplete="off" autocapitalize="none"
                autocorrect="off" spellcheck="false" enterkeyhint="done";
            div id="over" {
                p id="notice" role="status" {}
                button id="again" hidden { "Play" }
            }
        }
        div id="pad" {
            div id="arrows" {
                @for (key, arrow) in ARROWS { button value=(key) aria-label=(key) { (arrow) } }
            }
            div id="commands" {}
        }
        script type="module" src=(asset_path("arcade.js")) {}
    };
    document(title, class, body)
}

pub(super) fn encoded(text: &str) -> String {
    // A plus is a space only in a query.
    String::from_iter(form_urlencoded::byte_serialize(text.as_bytes())).replace('+', "%20")
}

pub(super) fn player_link(name: &str) -> Markup {
    html! { a href={ "/players/" (encoded(name)) } { bdi { (name) } } }
}

pub(crate) struct ErrorPage {
    status: StatusCode,
    words: String,
    help: Markup,
}

impl ErrorPage {
    pub(crate) fn new(status: StatusCode, words: impl Into<String>) -> ErrorPage {
        ErrorPage { status, words: words.into(), help: html! {} }
    }

    pub(super) fn not_found(words: impl Into<String>, help: Markup) -> ErrorPage {
        ErrorPage { help, ..ErrorPage::new(StatusCode::NOT_FOUND, words) }
    }
}

/// The errors of the services are fit for a visitor to read.
impl From<anyhow::Error> for ErrorPage {
    fn from(error: anyhow::Error) -> ErrorPage {
        ErrorPage::new(StatusCode::SERVICE_UNAVAILABLE, format!("Sorry: {error}."))
    }
}

impl IntoResponse for ErrorPage {
    fn into_response(self) -> Response {
        let title = self.status.canonical_reason().unwrap_or_default();
        (self.status, page(title, html! { h2 { (self.words) } (self.help) })).into_response()
    }
}
