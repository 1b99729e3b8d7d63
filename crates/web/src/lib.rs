//! The local page: its files, and a JSON API over the questions in `ask`.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

mod api;
mod guard;
mod workshop;

use std::{io, net::TcpListener, sync::Arc};

use axum::{
    Router,
    extract::Path,
    http::{StatusCode, Uri, header::CONTENT_TYPE},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
    serve::ListenerExt,
};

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
        axum::serve(
            tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true)),
            routes,
        )
        .await
    })
}
