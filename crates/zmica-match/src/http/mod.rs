//! The one HTTP client, for bots and for webhooks: requests to one server, each limited in size.

#[cfg(feature = "https")]
mod tls;

use std::error::Error;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue, LOCATION, USER_AGENT};
use hyper::{Request, Response, Uri};
use hyper_util::client::legacy::{Client, connect::HttpConnector};
use hyper_util::rt::TokioExecutor;

use crate::BotFault;
use zmica_core::text::{clip, printable};

const MAX_BODY_BYTES: usize = 64 * 1024;
const QUOTED_COLUMNS: usize = 100;
const JSON: HeaderValue = HeaderValue::from_static("application/json");
const ZMICA: HeaderValue = HeaderValue::from_static(concat!("zmica/", env!("CARGO_PKG_VERSION")));

#[cfg(feature = "https")]
type Connector = hyper_rustls::HttpsConnector<HttpConnector>;
#[cfg(not(feature = "https"))]
type Connector = HttpConnector;

/// Where a server is.
#[derive(Debug)]
pub struct Endpoint {
    pub(crate) url: String,
    /// For a URL with a user and a password.
    authorization: Option<String>,
}

impl Endpoint {
    /// No error quotes `url`, since it may hold a secret.
    pub fn parse(url: &str) -> Result<Endpoint> {
        let uri: Uri = url.parse().context("that is not a URL")?;
        ensure!(uri.host().is_some_and(|host| !host.is_empty()), "the URL names no host");
        match uri.scheme_str() {
            Some("http") => {}
            Some("https") if cfg!(feature = "https") => {}
            Some("https") => {
                bail!("this zmica was built without the `server` feature, which https needs")
            }
            _ => bail!("the URL has to begin with http:// or https://"),
        }
        let login = uri.authority().and_then(|authority| authority.as_str().rsplit_once('@'));
        let authorization =
            login.map(|(login, _)| format!("Basic {}", BASE64_STANDARD.encode(login)));
        Ok(Endpoint { url: url.to_owned(), authorization })
    }

    /// `path` goes after the URL's own path, and before its query.
    pub(crate) fn join(&self, path: &str) -> String {
        let (base, query) = self.url.split_at(self.url.find(['?', '#']).unwrap_or(self.url.len()));
        format!("{}/{path}{query}", base.trim_end_matches('/'))
    }
}

/// It keeps its connection open, uses no proxy, follows no redirect, and never sends a request
/// again once any of it has left.
pub struct HttpClient {
    endpoint: Arc<Endpoint>,
    client: Client<Connector, Full<Bytes>>,
}

impl HttpClient {
    pub fn new(endpoint: Arc<Endpoint>) -> HttpClient {
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        #[cfg(feature = "https")]
        let connector = tls::with_tls(connector);
        // Small servers often look for `Content-Length` as it is usually written.
        let client =
            Client::builder(TokioExecutor::new()).http1_title_case_headers(true).build(connector);
        HttpClient { endpoint, client }
    }

    pub(crate) async fn get(&self) -> Result<Bytes, BotFault> {
        body_of(self.send(Request::get(&self.endpoint.url), Vec::new()).await?).await
    }

    pub(crate) async fn post(&self, path: &str, json: Vec<u8>) -> Result<Bytes, BotFault> {
        body_of(self.post_to(&self.endpoint.join(path), json).await?).await
    }

    /// Posts to the URL as it was given, and returns the answer whatever its status, with its body
    /// unread.
    pub async fn post_to_url(&self, json: Vec<u8>) -> Result<Response<Incoming>, BotFault> {
        self.post_to(&self.endpoint.url, json).await
    }

    async fn post_to(&self, url: &str, json: Vec<u8>) -> Result<Response<Incoming>, BotFault> {
        self.send(Request::post(url).header(CONTENT_TYPE, JSON), json).await
    }

    async fn send(
        &self,
        mut request: hyper::http::request::Builder,
        body: Vec<u8>,
    ) -> Result<Response<Incoming>, BotFault> {
        if let Some(authorization) = &self.endpoint.authorization {
            request = request.header(AUTHORIZATION, authorization);
        }
        let request = request.header(USER_AGENT, ZMICA);
        let request = request.body(body.into()).map_err(|error| bad_response(&error))?;
        self.client.request(request).await.map_err(|error| match error.is_connect() {
            true => BotFault::Unreachable(root_cause(&error)),
            false => bad_response(error.source().unwrap_or(&error)),
        })
    }
}

/// Of an answer that is a success.
async fn body_of(answer: Response<Incoming>) -> Result<Bytes, BotFault> {
    // The body is read whatever the status, so that the connection can be used again.
    let (head, body) = answer.into_parts();
    let body = Limited::new(body, MAX_BODY_BYTES).collect().await;
    let body = body.map_err(|error| bad_response(&*error))?.to_bytes();
    Err(BotFault::BadResponse(match head.headers.get(LOCATION) {
        _ if head.status.is_success() => return Ok(body),
        Some(to) if head.status.is_redirection() => {
            let to = quote(&String::from_utf8_lossy(to.as_bytes()));
            format!("redirects to `{to}`; give the URL that it answers at")
        }
        _ => format!("answered with status {}", head.status.as_u16()),
    }))
}

fn bad_response(error: &(dyn Error + 'static)) -> BotFault {
    BotFault::BadResponse(match error.downcast_ref::<hyper::Error>() {
        Some(error) if !error.is_parse() => "closed the connection without an answer".to_owned(),
        _ if error.is::<LengthLimitError>() => {
            format!("answered with more than {} KiB", MAX_BODY_BYTES / 1024)
        }
        _ => format!("could not be asked: {}", root_cause(error)),
    })
}

fn root_cause(error: &(dyn Error + 'static)) -> String {
    quote(&anyhow::Chain::new(error).last().unwrap_or(error).to_string())
}

fn quote(text: &str) -> String {
    clip(&printable(text), QUOTED_COLUMNS)
}
