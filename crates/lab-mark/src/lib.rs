//! The page on which an instructor marks a class, and the server behind it.
//!
//! The server renders each part of the page from `templates/`. The page's script only puts those
//! parts in place and posts what is typed, so every rule about marks stays in `lab-class`.
//!
//! Internal to cardlab: anything here may change in any release.

/// The name and the text of each of these files in `templates/`.
macro_rules! templates {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../templates/", $name)))),*] };
}

mod guard;
mod listing;
mod parts;
mod reply;
mod routes;
mod viewer;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use lab_core::class::Marking;
use lab_course::Failure;
use lab_kit::{Lang, text};
use minijinja::Environment;

use guard::Guard;

/// A browser keeps unsaved entries for each port apart, so we use the same one whenever it is free.
const USUAL_PORT: u16 = 18652;

const MOST_CONNECTIONS: usize = 128;

/// How long to wait before looking for background work again.
const PAUSE: Duration = Duration::from_millis(200);

/// A marking page that is being served.
#[derive(Debug)]
pub struct Server {
    site: Arc<Site>,
    port: u16,
}

/// What the threads that answer requests share.
#[derive(Debug)]
struct Site {
    marking: Marking,
    guard: Guard,
    templates: Environment<'static>,
    lang: Lang,
    is_finished: AtomicBool,
}

impl Server {
    /// Starts to listen, on this computer only. If `port` is 0, any free port is used.
    pub fn start(marking: Marking, port: Option<u16>, lang: Lang) -> Result<Server, Failure> {
        let wanted = port.unwrap_or(USUAL_PORT);
        let failed = |error| {
            Failure::from(text!(
                "cannot listen on port {wanted}: {error}\nChoose another with --port.",
                "无法使用端口 {wanted}：{error}\n请用 --port 另选一个。",
            ))
        };
        // The server cannot tell which port the system chose, so a free one is found first.
        let try_port = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr();
        let address = match try_port(wanted) {
            Err(_) if port.is_none() => try_port(0),
            result => result,
        };
        let address = address.map_err(failed)?;
        let site = Arc::new(Site {
            marking,
            guard: Guard::new()?,
            templates: parts::templates(lang),
            lang,
            is_finished: AtomicBool::new(false),
        });
        let shared = Arc::clone(&site);
        oxhttp::Server::new(move |request| shared.answer(request).into_response())
            .bind(address)
            .with_max_concurrent_connections(MOST_CONNECTIONS)
            .spawn()
            .map_err(failed)?;
        let port = address.port();
        Ok(Server { site, port })
    }

    /// The page's address, which includes the secret.
    pub fn address(&self) -> String {
        self.site.guard.address(self.port)
    }

    /// Keeps the results up to date, until the instructor chooses Finish on the page.
    pub fn run(self) {
        while !self.site.is_finished.load(Ordering::Relaxed) {
            self.site.marking.catch_up();
            thread::sleep(PAUSE);
        }
        // The answer to that last request may still be on its way.
        thread::sleep(PAUSE);
    }
}
