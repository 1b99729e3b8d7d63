//! The local page: its files, and a JSON API over the questions in `ask`.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

mod api;
mod guard;
mod workshop;

use std::{io, net::TcpListener, sync::Arc, time::Duration};

use axum::{
    Router,
    extract::Path,
    http::{StatusCode, Uri, header::CONTENT_TYPE},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::sync::Semaphore;

/// Under the 256 descriptors that macOS gives a process.
const CONNECTIONS: usize = 200;

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

async fn page(uri: Uri) -> Response {
    let name =
        Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    match Page::get(name) {
        Some(file) => ([(CONTENT_TYPE, format!("{}; charset=utf-8", file.metadata.mimetype()))], file.data)
            .into_response(),
        None => api::refusal(StatusCode::NOT_FOUND, "there is no such page"),
    }
}

async fn example(Path(name): Path<String>) -> Response {
    ask::examples::named(&name).map_or_else(
        |error| api::refusal(StatusCode::NOT_FOUND, &error.to_string()),
        |it| it.bytes.into_response(),
    )
}

/// Serves the page until the process ends.
pub fn serve(listener: TcpListener) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let routes = Router::new()
        .route("/api/{*question}", post(api::ask))
        .route("/examples/{name}", get(example))
        .fallback(get(page))
        .layer(middleware::from_fn_with_state(listener.local_addr()?, guard::guard))
        .with_state(Arc::new(workshop::Workshop::new()));
    // One thread is enough for requests, since all work is done on others.
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let (listener, places) =
            (tokio::net::TcpListener::from_std(listener)?, Arc::new(Semaphore::new(CONNECTIONS)));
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
