//! What the server answers, and the headers that limit what a browser does with it.

use oxhttp::model::{Body, Response, StatusCode};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

pub(crate) const HTML: &str = "text/html; charset=utf-8";

/// Our page runs only our own script files, and connects only to this server.
const OUR_PAGE: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    connect-src 'self'; frame-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

/// A student's document may not run a script, submit a form, open a window or load anything. It
/// keeps our origin only so that our script can scroll it.
const INERT_PAGE: &str = "sandbox allow-same-origin; default-src 'none'; \
    style-src 'unsafe-inline'; img-src data:; font-src data:; frame-ancestors 'self'";

/// Browsers refuse to show a PDF under `sandbox`. Their viewers have a sandbox of their own.
const PDF_VIEWER: &str = "default-src 'none'; frame-ancestors 'self'";

const EVERY_REPLY: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-dns-prefetch-control", "off"),
];

#[derive(Debug)]
pub(crate) struct Reply {
    status: StatusCode,
    content_type: &'static str,
    policy: &'static str,
    /// The name to save it under, if it is a download.
    file_name: Option<String>,
    body: Vec<u8>,
}

impl Reply {
    /// A part of our own page.
    pub(crate) fn ours(content_type: &'static str, body: impl Into<Vec<u8>>) -> Reply {
        Reply {
            status: StatusCode::OK,
            content_type,
            policy: OUR_PAGE,
            file_name: None,
            body: body.into(),
        }
    }

    pub(crate) fn json(value: &impl Serialize) -> Reply {
        let body = serde_json::to_vec(value).expect("every key is a string");
        Reply::ours("application/json", body)
    }

    pub(crate) fn error(status: StatusCode, message: &str) -> Reply {
        Reply::ours("text/plain; charset=utf-8", message).with_status(status)
    }

    /// HTML that a student has written, or that holds a student's text.
    pub(crate) fn inert(html: String) -> Reply {
        Reply {
            policy: INERT_PAGE,
            ..Reply::ours(HTML, html)
        }
    }

    pub(crate) fn pdf(bytes: Vec<u8>) -> Reply {
        Reply {
            policy: PDF_VIEWER,
            ..Reply::ours("application/pdf", bytes)
        }
    }

    pub(crate) fn download(file_name: &str, bytes: Vec<u8>) -> Reply {
        Reply {
            policy: INERT_PAGE,
            file_name: Some(file_name.to_owned()),
            ..Reply::ours("application/octet-stream", bytes)
        }
    }

    pub(crate) fn with_status(self, status: StatusCode) -> Reply {
        Reply { status, ..self }
    }

    pub(crate) fn into_response(self) -> Response<Body> {
        let mut response = Response::builder()
            .status(self.status)
            .header("content-type", self.content_type)
            .header("content-security-policy", self.policy);
        for (name, value) in EVERY_REPLY {
            response = response.header(name, value);
        }
        if let Some(name) = &self.file_name {
            let name = utf8_percent_encode(name, NON_ALPHANUMERIC);
            let disposition = format!("attachment; filename*=UTF-8''{name}");
            response = response.header("content-disposition", disposition);
        }
        (response.body(self.body.into())).expect("the headers are plain ASCII")
    }
}
