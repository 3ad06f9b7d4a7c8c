//! Decides who may talk to the server.
//!
//! Any web site that the instructor visits can send requests to this computer. So a request must
//! know the secret, must name our own host, and must not come from another site's page.

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::text;
use oxhttp::model::header::{HOST, ORIGIN};
use oxhttp::model::{Method, Request};
use rand::TryRng;
use rand::rngs::SysRng;
use sha2::{Digest, Sha256};

/// The only address that the server listens on.
const LOOPBACK: &str = "127.0.0.1";

#[derive(Debug, Clone)]
pub(crate) struct Guard {
    secret: String,
}

impl Guard {
    pub(crate) fn new() -> Result<Guard, Failure> {
        let mut bytes = [0; 16];
        SysRng.try_fill_bytes(&mut bytes).map_err(|error| {
            Failure::from(text!(
                "the system gives no random numbers for the page's secret: {error}",
                "无法从系统获取随机数来生成页面的密钥：{error}",
            ))
        })?;
        Ok(Guard {
            secret: hex(&bytes),
        })
    }

    /// The address of the page.
    pub(crate) fn address(&self, port: u16) -> String {
        format!("http://{LOOPBACK}:{port}/{}/", self.secret)
    }

    pub(crate) fn is_secret(&self, word: &str) -> bool {
        is_same_secret(word, &self.secret)
    }

    /// A key that opens only the file at `path`. A student's file may be able to read its own
    /// address, so that address holds this key in place of the secret.
    pub(crate) fn key_for(&self, path: &str) -> String {
        hex(&Sha256::digest(format!("{}/{path}", self.secret))[..16])
    }

    pub(crate) fn is_key_for(&self, word: &str, path: &str) -> bool {
        is_same_secret(word, &self.key_for(path))
    }
}

/// Whether `request` is for this computer by name, and no other site's page has made it.
pub(crate) fn is_from_our_page<Body>(request: &Request<Body>) -> bool {
    let header = |name: &str| request.headers().get(name)?.to_str().ok();
    // A site can point its own name at this computer, but the browser still sends that name.
    let host = header(HOST.as_str()).unwrap_or_default();
    let name = host.split_once(':').map_or(host, |(name, _port)| name);
    let is_our_host = [LOOPBACK, "localhost"].contains(&name);
    let is_our_origin = match header(ORIGIN.as_str()) {
        Some(origin) => origin.strip_prefix("http://") == Some(host),
        None => request.method() == Method::GET,
    };
    // Another site may link to the page, but may not embed any part of it.
    let is_embedded = matches!(header("sec-fetch-site"), Some("cross-site" | "same-site"))
        && header("sec-fetch-dest") != Some("document");
    is_our_host && is_our_origin && !is_embedded
}

/// Compares hashes, so that the time taken does not tell how much of a guess was right.
fn is_same_secret(guess: &str, secret: &str) -> bool {
    Sha256::digest(guess) == Sha256::digest(secret)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).join("")
}
