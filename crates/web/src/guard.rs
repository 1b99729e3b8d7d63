//! Keeps other sites away from the server, and other code out of the page.

use std::net::{IpAddr, SocketAddr};

use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::refusal::Refusal;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

/// A name other than `localhost` could be another site's, made to point here.
fn is_own(host: &str, own: SocketAddr) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let is_own_address = |address: IpAddr| address == own.ip() || own.ip().is_unspecified();
    let is_own_name = authority.host().eq_ignore_ascii_case("localhost")
        || authority.host().trim_matches(['[', ']']).parse().is_ok_and(is_own_address);
    is_own_name && !host.contains('@') && authority.port_u16().unwrap_or(80) == own.port()
}

fn forbidden(message: &str) -> Response {
    Refusal::bad_request(StatusCode::FORBIDDEN, message).into_response()
}

pub(crate) async fn guard(State(own): State<SocketAddr>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or("");
    let mut response = if !is_own(host, own) {
        forbidden("the request's Host is not this server's address")
    } else if request
        .headers()
        .get_all(header::ORIGIN)
        .iter()
        .any(|origin| *origin != format!("http://{host}"))
    {
        forbidden("the request's Origin is another site")
    } else {
        next.run(request).await
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
