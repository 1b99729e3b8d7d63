//! Every reply that is an error: its status, and JSON with a code.

use ask::Remark;
use axum::{
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use diagnostic::{Code, Diagnostic};
use serde_json::json;

use crate::JSON;

pub(crate) struct Refusal {
    status: StatusCode,
    error: Box<Remark>,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, error: Diagnostic) -> Self {
        Self { status, error: error.into() }
    }

    /// For a request that the server does not take, whatever its question.
    pub(crate) fn bad_request(status: StatusCode, message: impl Into<String>) -> Self {
        Self::new(status, Diagnostic::new(message).code(Code::BadRequest))
    }
}

impl From<Box<Remark>> for Refusal {
    fn from(error: Box<Remark>) -> Self {
        let status = match error.code {
            Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self { status, error }
    }
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Self {
        Box::<Remark>::from(error).into()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = json!({ "error": self.error }).to_string();
        let mut response = (self.status, [(header::CONTENT_TYPE, JSON)], body).into_response();
        if self.error.code == Code::Busy {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
