//! `POST /api/GAME/QUESTION`: a body in, and an answer or a stream of progress out.

use std::{collections::HashMap, convert::Infallible, time::Duration};

use ask::{Job, Keys, MAX_FILE_BYTES};
use axum::{
    body::{Body, HttpBody},
    extract::{Path, Query, State, rejection::PathRejection},
    http::{HeaderMap, HeaderName, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use diagnostic::{Code, Diagnostic};
use futures_util::StreamExt;
use input::MAX_TEXT_BYTES;
use serde_json::json;
use tokio::sync::mpsc::Receiver;

use crate::{
    JSON,
    pool::{Ticket, Update, WorkerPool, internal_fault},
    refusal::Refusal,
};

/// A body that trickles in would keep its place from others.
const UPLOAD_TIME: Duration = Duration::from_secs(60);

/// How long the body of a refused request is still read.
const DISCARD_TIME: Duration = Duration::from_secs(1);

/// A body is held as bytes, as text, as what was read from it and in the answer, and each may have room to double.
const COPIES_OF_A_BODY: u64 = 8;

/// A value is held as JSON and as input. Lists within lists take the most, about 900 bytes each.
const BYTES_A_VALUE: u64 = 1024;

const FILE: &str = "application/octet-stream";
const STREAM: &str = "application/x-ndjson";

/// What a request's body holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Keys,
    File,
}

impl Content {
    fn of(headers: &HeaderMap) -> Result<Self, Refusal> {
        // Another site's form cannot send either of the two.
        if says(headers, header::CONTENT_TYPE, JSON) {
            Ok(Self::Keys)
        } else if says(headers, header::CONTENT_TYPE, FILE) {
            Ok(Self::File)
        } else {
            let message = format!("the Content-Type must be {JSON}, or {FILE} for a file");
            Err(Refusal::bad_request(StatusCode::UNSUPPORTED_MEDIA_TYPE, message))
        }
    }

    fn limit(self) -> u64 {
        (if self == Self::File { MAX_FILE_BYTES } else { MAX_TEXT_BYTES }) as u64
    }
}

/// The memory for the values in a text of JSON, and in any TOML within it. Each value comes with one of these marks.
fn bytes_of_values(text: &[u8]) -> u64 {
    text.iter().filter(|byte| b",[{=.".contains(byte)).count() as u64 * BYTES_A_VALUE
}

fn says(headers: &HeaderMap, name: HeaderName, kind: &str) -> bool {
    headers.get(name).is_some_and(|value| value.as_bytes().starts_with(kind.as_bytes()))
}

fn too_large(limit: u64) -> Refusal {
    let error = Diagnostic::new(format!("the request is larger than the limit of {} MiB", limit >> 20));
    Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, error.code(Code::Limit))
}

/// A request that has been let in, and may send up to `limit` bytes.
struct Admission {
    content: Content,
    limit: u64,
    ticket: Ticket,
}

fn admit(pool: &'static WorkerPool, headers: &HeaderMap, body: &Body) -> Result<Admission, Refusal> {
    let content = Content::of(headers)?;
    let limit = match body.size_hint().exact() {
        Some(length) if length > content.limit() => return Err(too_large(content.limit())),
        Some(length) => length,
        // A body of unknown length must leave memory for its work.
        None => content.limit().min(pool.memory() / 2 / COPIES_OF_A_BODY),
    };
    Ok(Admission { content, limit, ticket: pool.admit(limit * COPIES_OF_A_BODY)? })
}

async fn receive(body: Body, limit: u64) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::with_capacity(body.size_hint().lower() as usize);
    let mut chunks = body.into_data_stream();
    while let Some(chunk) = chunks.next().await {
        let chunk =
            chunk.map_err(|_| Refusal::bad_request(StatusCode::BAD_REQUEST, "the request was cut short"))?;
        if (bytes.len() + chunk.len()) as u64 > limit {
            return Err(too_large(limit));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

fn too_slow_to_arrive() -> Refusal {
    let message = format!("the request took more than {} seconds to arrive", UPLOAD_TIME.as_secs());
    Refusal::new(StatusCode::REQUEST_TIMEOUT, Diagnostic::new(message).code(Code::TimeLimit))
}

fn read_keys(json: &[u8]) -> Result<Keys, Refusal> {
    serde_json::from_slice(json).map_err(|error| {
        let error = Diagnostic::new(format!("the request is not a JSON object: {error}"));
        Refusal::new(StatusCode::BAD_REQUEST, error.code(Code::Syntax))
    })
}

fn keys_in_address(uri: &Uri) -> Result<String, Refusal> {
    let Query(mut query) = Query::<HashMap<String, String>>::try_from_uri(uri)
        .map_err(|error| Refusal::bad_request(StatusCode::BAD_REQUEST, error.body_text()))?;
    Ok(query.remove("keys").unwrap_or_else(|| "{}".into()))
}

fn stream(mut updates: Receiver<Update>) -> Response {
    let line = |update| match update {
        Update::Progress(done, all) => json!({ "progress": [done, all] }).to_string() + "\n",
        Update::Done(Ok(answer)) => format!("{{\"answer\":{answer}}}\n"),
        Update::Done(Err(error)) => json!({ "error": error }).to_string() + "\n",
    };
    let lines = futures_util::stream::poll_fn(move |context| updates.poll_recv(context));
    let body = Body::from_stream(lines.map(line).map(Ok::<_, Infallible>));
    ([(header::CONTENT_TYPE, STREAM)], body).into_response()
}

async fn answer(mut updates: Receiver<Update>) -> Result<Response, Refusal> {
    loop {
        if let Update::Done(reply) = updates.recv().await.ok_or_else(internal_fault)? {
            return Ok(([(header::CONTENT_TYPE, JSON)], reply?).into_response());
        }
    }
}

pub(crate) async fn ask(
    State(pool): State<&'static WorkerPool>,
    question: Result<Path<String>, PathRejection>,
    uri: Uri,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let Admission { content, limit, mut ticket } = match admit(pool, &headers, &body) {
        Ok(admission) => admission,
        Err(refusal) => {
            // A client that is still sending would see a broken connection in place of the refusal.
            tokio::spawn(tokio::time::timeout(DISCARD_TIME, body.into_data_stream().count()));
            return Err(refusal);
        }
    };
    let body =
        tokio::time::timeout(UPLOAD_TIME, receive(body, limit)).await.map_err(|_| too_slow_to_arrive())??;
    let (json, file) = match content {
        Content::Keys => (body, None),
        Content::File => (keys_in_address(&uri)?.into_bytes(), Some(body)),
    };
    pool.reserve(&mut ticket, bytes_of_values(&json))?;
    let keys = read_keys(&json)?;
    let question = question.map_or_else(|_| uri.path().into(), |Path(name)| name);

    let updates = pool.start(ticket, move |job| {
        let file = file.as_deref().map(|bytes| ask::File { name: None, bytes: Box::new(bytes) });
        let Job { cancel, progress, memory, host, charts, .. } = job;
        ask::ask_json(&question, keys, Job { cancel, progress, memory, host, charts, file })
    });
    if says(&headers, header::ACCEPT, STREAM) { Ok(stream(updates)) } else { answer(updates).await }
}
