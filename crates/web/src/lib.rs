//! The local page: its files, and a JSON API over the questions in `ask`.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

mod api;
mod guard;
mod pool;
mod refusal;

use std::{io, net::TcpListener, sync::Arc, time::Duration};

use axum::{
    Router,
    extract::{Path, rejection::PathRejection},
    http::{Method, StatusCode, Uri, header::CONTENT_TYPE},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use diagnostic::{Code, Diagnostic};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::sync::Semaphore;

use crate::{pool::WorkerPool, refusal::Refusal};

const JSON: &str = "application/json";

/// Under the 256 descriptors that macOS gives a process.
const CONNECTIONS: usize = 200;

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

fn not_found() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, Diagnostic::new("there is no such page").code(Code::UnknownName))
}

async fn page(uri: Uri) -> Result<Response, Refusal> {
    let name =
        Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let file = Page::get(name).ok_or_else(not_found)?;
    Ok(([(CONTENT_TYPE, format!("{}; charset=utf-8", file.metadata.mimetype()))], file.data).into_response())
}

async fn example(name: Result<Path<String>, PathRejection>) -> Result<Response, Refusal> {
    let Path(name) = name.map_err(|_| not_found())?;
    let example = ask::examples::named(&name).map_err(|error| Refusal::new(StatusCode::NOT_FOUND, error))?;
    Ok(example.bytes.into_response())
}

async fn wrong_method(method: Method) -> Refusal {
    let error = Diagnostic::new(format!("this address does not take {method} requests"))
        .code(Code::BadRequest)
        .hint("use POST for a question under /api/, and GET for everything else");
    Refusal::new(StatusCode::METHOD_NOT_ALLOWED, error)
}

/// Serves the page until the process ends.
pub fn serve(listener: TcpListener) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let pool: &WorkerPool = Box::leak(Box::new(WorkerPool::for_this_machine()));
    let routes = Router::new()
        .route("/api/{*question}", post(api::ask))
        .route("/examples/{name}", get(example))
        .method_not_allowed_fallback(wrong_method)
        .fallback(get(page).fallback(wrong_method))
        .layer(middleware::from_fn_with_state(listener.local_addr()?, guard::guard))
        .with_state(pool);
    // One thread is enough for requests, since all work is done on others.
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let places = Arc::new(Semaphore::new(CONNECTIONS));
        while let Ok(place) = places.clone().acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                // Out of descriptors, most likely, until a connection ends.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let _ = stream.set_nodelay(true);
            // Only with a timer does hyper close a connection that sends no request for 30 seconds, and `axum::serve` gives it none.
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
            tokio::spawn(async move { drop((connection.await, place)) });
        }
        Ok(())
    })
}
