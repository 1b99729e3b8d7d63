//! `POST /api/GAME/QUESTION`: a body in, and an answer or a stream of progress out.

use std::{collections::HashMap, convert::Infallible, sync::Arc, time::Duration};

use ask::Remark;
use axum::{
    body::{Body, HttpBody},
    extract::{Path, Query, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::StreamExt;
use input::MAX_TEXT_BYTES;
use serde_json::json;

use crate::workshop::{Update, Workshop, trouble};

const MAX_FILE_BYTES: usize = 256 << 20;

/// A body that trickles in would keep its place from others.
const UPLOAD_TIME: Duration = Duration::from_secs(60);

const JSON: &str = "application/json";
const FILE: &str = "application/octet-stream";
const STREAM: &str = "application/x-ndjson";

fn failed(status: StatusCode, mistake: &Remark) -> Response {
    (status, [(header::CONTENT_TYPE, JSON)], json!({ "error": mistake }).to_string()).into_response()
}

pub(crate) fn refusal(status: StatusCode, message: &str) -> Response {
    failed(status, &trouble(message))
}

/// A client that is still sending would see a broken connection in place of the refusal.
fn discard(body: Body) {
    tokio::spawn(tokio::time::timeout(Duration::from_secs(1), body.into_data_stream().count()));
}

fn line(update: Update) -> String {
    match update {
        Update::Progress(done, all) => json!({ "progress": [done, all] }).to_string() + "\n",
        Update::Done(Ok(answer)) => format!("{{\"answer\":{answer}}}\n"),
        Update::Done(Err((_, mistake))) => json!({ "error": mistake }).to_string() + "\n",
    }
}

pub(crate) async fn ask(
    State(workshop): State<Arc<Workshop>>,
    Path(question): Path<String>,
    Query(query): Query<HashMap<String, String>>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    let says = |name, kind: &str| {
        headers
            .get(name)
            .is_some_and(|value: &header::HeaderValue| value.as_bytes().starts_with(kind.as_bytes()))
    };
    let is_file = says(header::CONTENT_TYPE, FILE);
    // Another site's form cannot send either of the two.
    if !is_file && !says(header::CONTENT_TYPE, JSON) {
        discard(body);
        return refusal(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            &format!("the Content-Type must be {JSON}, or {FILE} for a file"),
        );
    }
    let (limit, size) = (if is_file { MAX_FILE_BYTES } else { MAX_TEXT_BYTES }, body.size_hint());
    let too_large = || {
        refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            &format!("the request is cut short, or larger than the limit of {} MiB", limit >> 20),
        )
    };
    if size.lower() > limit as u64 {
        discard(body);
        return too_large();
    }
    let Some(ticket) =
        workshop.admit(is_file && size.upper().is_none_or(|size| size > MAX_TEXT_BYTES as u64))
    else {
        discard(body);
        return (
            [(header::RETRY_AFTER, "1")],
            refusal(StatusCode::SERVICE_UNAVAILABLE, "the server is busy; try again in a moment"),
        )
            .into_response();
    };
    let Ok(Ok(body)) = tokio::time::timeout(UPLOAD_TIME, axum::body::to_bytes(body, limit)).await else {
        return too_large();
    };
    let keys = match serde_json::from_slice(if is_file {
        query.get("keys").map_or(b"{}", |keys| keys.as_bytes())
    } else {
        &body
    }) {
        Ok(keys) => keys,
        Err(error) => {
            return refusal(StatusCode::BAD_REQUEST, &format!("the request is no JSON object: {error}"));
        }
    };

    let mut updates = workshop.start(ticket, question, keys, is_file.then_some(body));
    if says(header::ACCEPT, STREAM) {
        let lines = futures_util::stream::poll_fn(move |context| {
            updates.poll_recv(context).map(|update| update.map(line).map(Ok::<_, Infallible>))
        });
        return ([(header::CONTENT_TYPE, STREAM)], Body::from_stream(lines)).into_response();
    }
    loop {
        match updates.recv().await {
            Some(Update::Progress(..)) => {}
            Some(Update::Done(Ok(answer))) => {
                return ([(header::CONTENT_TYPE, JSON)], answer).into_response();
            }
            Some(Update::Done(Err((status, mistake)))) => return failed(status, &mistake),
            None => return refusal(StatusCode::INTERNAL_SERVER_ERROR, "the work ended with no answer"),
        }
    }
}
