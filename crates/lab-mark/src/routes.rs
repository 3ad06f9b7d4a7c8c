//! Answers a request. No part of a request is ever used as a path: a student, a topic or a file is
//! looked up in the gradebook.

use std::io::Read;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use itertools::Itertools;
use lab_class::{Entry, Refusal};
use lab_course::{Failure, disk};
use lab_kit::text;
use oxhttp::model::{Body, Method, Request, StatusCode};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::json;

use crate::reply::{HTML, Reply};
use crate::{Site, guard, viewer};

const MOST_BODY_KIB: u64 = 256;

const STYLE: &str = include_str!("../templates/mark.css");

const SCRIPTS: &[(&str, &str)] = templates![
    "attention.js",
    "dom.js",
    "drafts.js",
    "entries.js",
    "keys.js",
    "main.js",
    "moving.js",
    "notices.js",
    "phrases.js",
    "roster.js",
    "server.js",
    "source.js",
    "student.js"
];

/// An entry, and the same entry as the tab last saw it.
#[derive(Deserialize)]
struct Change {
    new: Entry,
    old: Entry,
}

impl Site {
    pub(crate) fn answer(&self, request: &mut Request<Body>) -> Reply {
        let names = request.uri().path().split('/').skip(1);
        let names = names.map(|name| percent_decode_str(name).decode_utf8_lossy().into_owned());
        let names = names.collect_vec();
        let names = names.iter().map(String::as_str).collect_vec();
        if !guard::is_from_our_page(request) {
            return self.forbidden();
        }
        let reply = match (request.method().clone(), &names[..]) {
            (Method::GET, ["file", key, _title]) => {
                self.file(key).map(|path| viewer::show(&path, self.lang))
            }
            (_, [secret, ..]) if !self.guard.is_secret(secret) => Some(self.forbidden()),
            (Method::GET, [_, rest @ ..]) => self.get(rest),
            (Method::POST, [_, action]) => self.post(action, request.body_mut()),
            _ => None,
        };
        reply.unwrap_or_else(|| {
            let message = self.lang.pick(
                "This is not in the results. Reload the page.",
                "成绩中没有这一项，请刷新页面。",
            );
            Reply::error(StatusCode::NOT_FOUND, message)
        })
    }

    fn get(&self, names: &[&str]) -> Option<Reply> {
        let html = |part: String| Reply::ours(HTML, part);
        match *names {
            [""] => Some(html(self.page())),
            ["class"] => Some(html(self.class())),
            ["attention"] => Some(html(self.attention())),
            ["work", student, tab] => self.work(student, tab).map(html),
            ["rubric", student] => self.rubric(student).map(html),
            ["comments", item] => {
                let comments = self.marking.read(|it| it.gradebook.comments_used(item));
                Some(Reply::json(&comments))
            }
            ["status"] => Some(Reply::json(&self.marking.status(self.lang))),
            ["download", key] => self.file(key).map(|path| self.download(path)),
            ["mark.css"] => Some(Reply::ours("text/css; charset=utf-8", STYLE)),
            [name] => {
                let (_, script) = SCRIPTS.iter().find(|(own, _)| *own == name)?;
                Some(Reply::ours("text/javascript; charset=utf-8", *script))
            }
            _ => None,
        }
    }

    fn post(&self, action: &str, body: &mut Body) -> Option<Reply> {
        let done = Reply::json(&json!({}));
        match action {
            "enter" => Some(self.enter(body)),
            "grade" => {
                self.marking.grade_again();
                Some(done)
            }
            "finish" => Some(match self.marking.finish() {
                Ok(()) => {
                    self.is_finished.store(true, Ordering::Relaxed);
                    done
                }
                Err(why) => self.failed(StatusCode::CONFLICT, &why),
            }),
            _ => None,
        }
    }

    fn enter(&self, body: &mut Body) -> Reply {
        let (mut bytes, most) = (Vec::new(), MOST_BODY_KIB << 10);
        if (body.take(most + 1).read_to_end(&mut bytes)).is_ok_and(|length| length as u64 > most) {
            let why = text!(
                "This is longer than {MOST_BODY_KIB} KiB, and was not saved.",
                "内容超过了 {MOST_BODY_KIB} KiB，未能保存。"
            );
            return self.failed(StatusCode::PAYLOAD_TOO_LARGE, &why.into());
        }
        let Change { new, old } = match serde_json::from_slice(&bytes) {
            Ok(change) => change,
            Err(error) => return Reply::error(StatusCode::BAD_REQUEST, &error.to_string()),
        };
        Reply::json(&match self.marking.enter(new, &old) {
            Ok(()) => json!({}),
            Err(Refusal::Invalid(why) | Refusal::NotSaved(why)) => {
                json!({"refusal": why.message(self.lang)})
            }
            Err(Refusal::Conflict(present)) => {
                json!({"refusal": conflict(&present).message(self.lang), "present": present})
            }
        })
    }

    /// The path of the file that `key` opens.
    fn file(&self, key: &str) -> Option<PathBuf> {
        self.marking.read(|results| {
            let mut paths = results.gradebook.documents();
            let path = paths.find(|path| self.guard.is_key_for(key, path))?;
            Some(results.request.out.join(path))
        })
    }

    fn download(&self, path: PathBuf) -> Reply {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match disk::read_at_most(&path, viewer::MOST_MIB) {
            Ok(bytes) => Reply::download(&name, bytes),
            Err(why) => self.failed(StatusCode::NOT_FOUND, &why),
        }
    }

    fn forbidden(&self) -> Reply {
        let message = self.lang.pick(
            "Open the whole address that `cardlab mark` printed. It is new each time.",
            "请打开 cardlab mark 显示的完整网址。每次运行，网址都不相同。",
        );
        Reply::error(StatusCode::FORBIDDEN, message)
    }

    fn failed(&self, status: StatusCode, why: &Failure) -> Reply {
        Reply::error(status, why.message(self.lang))
    }
}

fn conflict(present: &Entry) -> Failure {
    let words = match present {
        Entry::Mark { mark, reason, .. } => format!("{mark} {reason}"),
        Entry::Line { text, .. } => text.clone(),
        Entry::Rename { name, .. } => name.clone().unwrap_or_default(),
        Entry::LookedAt { .. } => String::new(),
    };
    let words = words.trim();
    Failure::from(text!(
        "Not saved: another tab or the spreadsheet has just changed this to “{words}”.",
        "未保存：这一项刚在别的标签页或表格中改成了“{words}”。",
    ))
}
