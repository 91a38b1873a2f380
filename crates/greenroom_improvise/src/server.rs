//! A server that speaks OpenAI's chat and embeddings protocols.

mod events;
mod task;

use std::fmt;
use std::net::IpAddr;
use std::time::Duration;

use futures_util::StreamExt;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use reqwest::{Client, RequestBuilder, Response, StatusCode, Url};
use serde_json::{Map, Value, json};

use crate::backend::{Backend, BackendError, Pending, Piece, Prompt};
use events::Events;

/// Ends a request that was asked for ahead and is never polled.
const LONGEST_REQUEST: Duration = Duration::from_secs(600);
const MOST_BYTES: usize = 8 * 1024 * 1024;

/// An OpenAI-compatible server, such as llama.cpp's, Ollama or a hosted one.
///
/// Requests run on one shared thread, or in the browser's `fetch`. Clones share their connections.
#[derive(Clone)]
pub struct Server {
    client: Client,
    url: Url,
    key: Option<String>,
    fields: Map<String, Value>,
}

/// Why a [`Server`] could not be set up. It never repeats the address or the key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// The address is not an HTTP URL.
    #[error("the server's address is not a URL; write it as `http://127.0.0.1:8080`")]
    Address,
    /// The address has a user name or a password.
    #[error("the server's address has a password in it; give a key separately")]
    Password,
    /// The key could not go in a header.
    #[error("the key has characters that no key has; copy it again")]
    Key,
    /// The key would cross a network unencrypted.
    #[error("a key is only sent over HTTPS, or to this machine; use an `https://` address")]
    Unencrypted,
    /// The HTTP client could not start.
    #[error("the HTTP client could not start: {0}")]
    Client(String),
}

impl Server {
    /// `url` is what comes before `/chat/completions`. One with no path gets `/v1`.
    /// Nothing is sent yet.
    pub fn new(url: &str) -> Result<Self, ServerError> {
        let mut url = Url::parse(url).map_err(|_| ServerError::Address)?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(ServerError::Address);
        }
        if !url.username().is_empty() || url.password().is_some() {
            return Err(ServerError::Password);
        }
        let path = url.path().trim_end_matches('/');
        let path = path.trim_end_matches("/chat/completions").to_owned();
        url.set_path(if path.is_empty() { "/v1" } else { &path });
        Ok(Self {
            client: client(&url)?,
            url,
            key: None,
            fields: Map::new(),
        })
    }

    /// Sends a bearer token. A player can read any key that a game holds, so give each player one
    /// of their own, for a server of yours.
    pub fn with_key(mut self, key: &str) -> Result<Self, ServerError> {
        let key = key.trim();
        if key.is_empty() || !key.chars().all(|c| c.is_ascii_graphic()) {
            return Err(ServerError::Key);
        }
        if self.url.scheme() != "https" && !is_local(&self.url) {
            return Err(ServerError::Unencrypted);
        }
        self.key = Some(key.into());
        Ok(self)
    }

    /// Sets a field of every chat request, such as `temperature`. JSON's `null` removes one that a
    /// server does not take, such as `seed`, `max_tokens` or `response_format`.
    pub fn with_field(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.fields.insert(name.into(), value.into());
        self
    }

    fn post(&self, path: &str, body: &Value) -> Post {
        let mut url = self.url.clone();
        url.set_path(&format!("{}/{path}", self.url.path()));
        let mut request = (self.client.post(url).timeout(LONGEST_REQUEST))
            .header(CONTENT_TYPE, "application/json")
            .body(body.to_string());
        if let Some(key) = &self.key
            && let Ok(mut value) = HeaderValue::from_str(&format!("Bearer {key}"))
        {
            value.set_sensitive(true);
            request = request.header(AUTHORIZATION, value);
        }
        Post(request)
    }
}

impl Backend for Server {
    fn chat(&self, prompt: &Prompt) -> Pending<Piece> {
        let mut body = json!({
            "model": prompt.model,
            "messages": prompt.messages,
            "max_tokens": prompt.max_tokens,
            "seed": prompt.seed,
            "stream": true,
            "stream_options": { "include_usage": true },
            "response_format": {
                "type": "json_schema",
                "json_schema": { "name": "reply", "strict": true, "schema": prompt.schema },
            },
        });
        if let Some(fields) = body.as_object_mut() {
            fields.extend(self.fields.clone());
            fields.retain(|_, value| !value.is_null());
        }
        let post = self.post("chat/completions", &body);
        task::spawn(self.key.clone(), move |outbox| async move {
            let response = post.send().await?;
            let kind = response
                .headers()
                .get(CONTENT_TYPE)
                .map(HeaderValue::as_bytes);
            let mut events = Events::new(|piece| outbox.send(piece));
            if kind.is_some_and(|kind| kind.starts_with(b"application/json")) {
                events.take(&read_whole(response).await?)?;
            } else {
                read(response, |bytes| events.feed(bytes)).await?;
            }
            events.end()
        })
    }

    fn embed(&self, model: &str, texts: &[String]) -> Pending<Vec<Vec<f32>>> {
        #[derive(serde::Deserialize)]
        struct Vectors {
            data: Vec<Vector>,
        }
        #[derive(serde::Deserialize)]
        struct Vector {
            #[serde(default)]
            index: usize,
            embedding: Vec<f32>,
        }
        let post = self.post("embeddings", &json!({ "model": model, "input": texts }));
        task::spawn(self.key.clone(), move |_| async move {
            let body = read_whole(post.send().await?).await?;
            let Vectors { mut data } = serde_json::from_slice(&body)
                .map_err(|_| BackendError::Failed("the server sent no embeddings".into()))?;
            data.sort_by_key(|vector| vector.index);
            Ok(data.into_iter().map(|vector| vector.embedding).collect())
        })
    }
}

struct Post(RequestBuilder);

impl Post {
    async fn send(self) -> Result<Response, BackendError> {
        let response = self.0.send().await.map_err(unreachable)?;
        let status = response.status();
        match status {
            _ if status.is_success() => Ok(response),
            StatusCode::TOO_MANY_REQUESTS => {
                let wait = response.headers().get(RETRY_AFTER);
                let seconds = wait.and_then(|it| it.to_str().ok()?.parse().ok());
                Err(BackendError::RateLimited(seconds.map(Duration::from_secs)))
            }
            // These answers often quote part of the key.
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => Err(BackendError::Failed(format!(
                "the server answered {status}"
            ))),
            _ => {
                let body = read_whole(response).await.unwrap_or_default();
                let body: Value = serde_json::from_slice(&body).unwrap_or_default();
                let why = events::complaint(&body).map_or(String::new(), |why| format!(": {why}"));
                Err(BackendError::Failed(format!(
                    "the server answered {status}{why}"
                )))
            }
        }
    }
}

/// Reads until the body ends, or `take` says that it has had enough.
async fn read(
    response: Response,
    mut take: impl FnMut(&[u8]) -> Result<bool, BackendError>,
) -> Result<(), BackendError> {
    let (mut chunks, mut length) = (std::pin::pin!(response.bytes_stream()), 0);
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(unreachable)?;
        length += chunk.len();
        if length > MOST_BYTES {
            let limit = MOST_BYTES >> 20;
            return Err(BackendError::Failed(format!(
                "the server sent more than {limit} MiB"
            )));
        }
        if take(&chunk)? {
            break;
        }
    }
    Ok(())
}

async fn read_whole(response: Response) -> Result<Vec<u8>, BackendError> {
    let mut body = Vec::new();
    let keep = |bytes: &[u8]| {
        body.extend_from_slice(bytes);
        Ok(false)
    };
    read(response, keep).await?;
    Ok(body)
}

fn unreachable(error: reqwest::Error) -> BackendError {
    BackendError::Failed(format!("the connection failed: {}", root_cause(error)))
}

/// Without the URL, whose query may hold a key.
fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let mut cause: &dyn std::error::Error = &error;
    while let Some(deeper) = cause.source() {
        cause = deeper;
    }
    cause.to_string()
}

fn is_local(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|it: IpAddr| it.is_loopback())
}

#[cfg(not(target_arch = "wasm32"))]
fn client(url: &Url) -> Result<Client, ServerError> {
    // The player's words go to the server that the game named, and to no other.
    let mut builder = Client::builder().redirect(reqwest::redirect::Policy::none());
    if is_local(url) {
        builder = builder.no_proxy();
    }
    // A machine with no certificates can still use a server that needs none.
    #[cfg(feature = "https")]
    if url.scheme() == "http" {
        builder = builder.tls_certs_only([]);
    }
    if url.scheme() == "https" && !cfg!(feature = "https") {
        return Err(ServerError::Client("turn on the feature `https`".into()));
    }
    builder
        .build()
        .map_err(|error| ServerError::Client(root_cause(error)))
}

#[cfg(target_arch = "wasm32")]
fn client(_: &Url) -> Result<Client, ServerError> {
    Ok(Client::new())
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server")
            .field("host", &self.url.host_str())
            .finish_non_exhaustive()
    }
}
