//! What the server refuses, and how it keeps the result files up to date.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpStream;

use lab_course::Language;
use serde_json::json;

use super::{MARKUP, Marking, class};
use crate::support::{CARDLAB, TestDir, lacks};

impl Marking {
    /// The host with its port, and the secret.
    fn host_and_secret(&self) -> (&str, &str) {
        let names: Vec<&str> = self.address.split('/').collect();
        (names[2], names[3])
    }

    /// The whole response. In `head`, HOST and SECRET stand for the server's own.
    fn ask(&self, head: &str, body: &str) -> String {
        let (host, secret) = self.host_and_secret();
        let head = head.replace("HOST", host).replace("SECRET", secret);
        let (line, headers) = head.split_once('\n').expect("it has a header");
        let (headers, length) = (headers.replace('\n', "\r\n"), body.len());
        let mut stream = TcpStream::connect(host).expect("the server listens");
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream
            .write_all(request.as_bytes())
            .expect("the server reads");
        let mut response = String::new();
        stream
            .read_to_string(&mut response)
            .expect("the server answers");
        response
    }

    fn get(&self, path: &str) -> String {
        self.ask(&format!("GET {path}\nHost: HOST"), "")
    }

    fn post(&self, action: &str, body: &str) -> String {
        let head = format!("POST /SECRET/{action}\nHost: HOST\nOrigin: http://HOST");
        self.ask(&head, body)
    }
}

fn total(new: &str, old: &str) -> String {
    let entry =
        |mark| json!({"kind": "mark", "student": "2401-张三", "item": "total", "mark": mark});
    json!({"new": entry(new), "old": entry(old)}).to_string()
}

fn status(response: &str) -> &str {
    response.split(' ').nth(1).expect("it has a status")
}

fn only_our_own_page_gets_in(marking: &Marking) {
    assert!(marking.address.starts_with("http://127.0.0.1:"));
    assert_eq!(marking.host_and_secret().1.len(), 32);
    for head in [
        "GET /\nHost: HOST",
        "GET /status\nHost: HOST",
        "GET /SECRET0/\nHost: HOST",
        "GET /SECRET/\nHost: site.example",
        "GET /SECRET/\nHost: 127.0.0.1.site.example",
        "GET /SECRET/status\nHost: HOST\nOrigin: http://site.example",
        "GET /SECRET/main.js\nHost: HOST\nSec-Fetch-Site: cross-site\nSec-Fetch-Dest: script",
        "OPTIONS /SECRET/enter\nHost: HOST\nOrigin: http://site.example",
        "POST /SECRET/enter\nHost: HOST",
        "POST /SECRET/enter\nHost: HOST\nOrigin: null",
        "POST /SECRET/enter\nHost: HOST\nOrigin: http://127.0.0.1:1",
        "POST /wrong/enter\nHost: HOST\nOrigin: http://HOST",
    ] {
        let response = marking.ask(head, &total("1", ""));
        assert_eq!(status(&response), "403", "{head}");
        assert!(!response.contains("access-control"), "{response}");
    }
    let page = marking.get("/SECRET/");
    for header in [
        "content-security-policy: default-src 'none'; script-src 'self';",
        "frame-ancestors 'none'",
        "referrer-policy: no-referrer",
        "x-content-type-options: nosniff",
    ] {
        assert!(page.contains(header), "{header}");
    }
    assert_eq!(status(&marking.post("enter", "{")), "400");
    assert_eq!(
        status(&marking.post("enter", &" ".repeat(300 << 10))),
        "413"
    );
}

fn no_request_names_a_file(marking: &Marking) {
    for path in [
        "/SECRET/grades.json",
        "/SECRET/../course.toml",
        "/SECRET/download/..%2Fcourse.toml",
        "/SECRET/work/..%2F..%2F../double",
        "/file/grades.json/a",
        "/file/SECRET/a",
    ] {
        assert_eq!(status(&marking.get(path)), "404", "{path}");
    }
}

fn a_students_text_stays_text(marking: &Marking) {
    let student = "2402-_b_%E6%9D%8E%E5%9B%9B";
    let [program, report] =
        ["double", ":report"].map(|tab| marking.get(&format!("/SECRET/work/{student}/{tab}")));
    assert!(program.contains("&lt;script&gt;") && program.contains("a&amp;amp;b"));
    for part in [
        &program,
        &marking.get("/SECRET/class"),
        &marking.get("/SECRET/"),
    ] {
        for markup in ["<img src=x", "<script>", "<b>李四", "<i>"] {
            assert!(!part.contains(markup), "{markup} in {part}");
        }
    }

    // The report has a key of its own, which opens nothing else.
    let key = &report.split_once("../file/").expect("it has a report").1[..32];
    assert_eq!(status(&marking.get(&format!("/{key}/status"))), "403");
    let shown = marking.get(&format!("/file/{key}/report.html"));
    assert!(
        shown.contains("content-security-policy: sandbox allow-same-origin; default-src 'none'")
    );
    let download = marking.get(&format!("/SECRET/download/{key}"));
    assert!(download.contains("content-disposition: attachment") && download.contains(MARKUP));
}

#[test]
fn the_server_admits_only_its_own_page_and_loses_no_mark() {
    if lacks(Language::C) {
        return;
    }
    let folder = class();
    let marking = Marking::start(&folder, "en");
    only_our_own_page_gets_in(&marking);
    no_request_names_a_file(&marking);
    a_students_text_stays_text(&marking);
    assert!(!folder.path().join("grades/marking.toml").exists());

    // A crash right after the answer loses nothing.
    assert!(marking.post("enter", &total("77", "")).ends_with("{}"));
    drop(marking);
    let lock = File::create(folder.path().join("grades/.cardlab-lock")).unwrap();
    lock.lock().unwrap();
    let mut marking = Marking::start(&folder, "en");
    assert!(marking.post("enter", &total("60", "")).contains("“77”"));

    // It does not finish while `grade` has the result files.
    assert_eq!(status(&marking.post("finish", "")), "409");
    assert!(
        marking
            .get("/SECRET/status")
            .contains("Your entries are saved")
    );
    drop(lock);
    assert_eq!(status(&marking.post("finish", "")), "200");
    assert!(marking.process.wait().unwrap().success());
    assert_eq!(folder.gradebook()["students"][0]["score"], 77.0);
}

#[test]
fn results_are_opened_again_with_all_that_was_entered_after_they_were_written() {
    if lacks(Language::C) {
        return;
    }
    let folder = class();
    // As if `mark` had crashed just after saving this decision.
    let decision = "format = 1\n[[entry]]\nkind = 'rename'\npath = 'new folder'\nname = '2403'";
    folder.write("grades/marking.toml", decision);
    folder.write("grades/adjustments.csv", "学号,报告\n2403,50");
    // The whole course's folder may have moved.
    let moved = TestDir::with(&[]);
    fs::remove_dir(moved.path()).unwrap();
    fs::rename(folder.path(), moved.path()).unwrap();

    let marking = Marking::start(&moved, "en");
    assert_eq!(status(&marking.post("finish", "")), "200");
    assert_eq!(moved.gradebook()["students"][2]["score"], 80.0);

    fs::remove_file(moved.path().join("grades/.cardlab-details.json")).unwrap();
    let mut command = moved.command(CARDLAB);
    let run = command
        .args(["mark", "--no-open", "--lang", "en"])
        .assert()
        .code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("run `grade` again"));
}

#[test]
fn marking_needs_results() {
    let folder = TestDir::with(&[]);
    let mut command = folder.command(CARDLAB);
    let run = command.args(["mark", "--lang", "en"]).assert().code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("run `grade` first"));
}
