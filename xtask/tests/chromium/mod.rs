//! A real Chromium, which is sent real clicks and keys through its debugging pipe.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The pipe is descriptors 3 and 4. No name resolves, and only root goes without the sandbox.
const START: &str = r#"exec chromium --headless --disable-gpu --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' \
    --no-proxy-server $([ "$(id -u)" = 0 ] && echo --no-sandbox) \
    --user-data-dir="$0" --remote-debugging-pipe about:blank 3<&0 4>&1 >/dev/null 2>&1"#;

pub(crate) struct Browser {
    process: Child,
    answers: BufReader<ChildStdout>,
    /// The ids of the tab, and of our session with it.
    tab: Option<(Value, Value)>,
}

impl Browser {
    pub(crate) fn start(profile: &Path) -> Outcome<Browser> {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", START])
            .arg(profile)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = shell.spawn()?;
        let answers = BufReader::new(process.stdout.take().ok_or("it has an output")?);
        let mut browser = Browser {
            process,
            answers,
            tab: None,
        };
        browser.change_tab()?;
        Ok(browser)
    }

    /// Closes the tab, if there is one, and goes on in a new one.
    pub(crate) fn change_tab(&mut self) -> Outcome {
        if let Some((old, _)) = self.tab.take() {
            self.call("Target.closeTarget", json!({"targetId": old}))?;
        }
        let tab = self.call("Target.createTarget", json!({"url": "about:blank"}))?;
        let link = self.call(
            "Target.attachToTarget",
            json!({"targetId": tab["targetId"], "flatten": true}),
        )?;
        self.tab = Some((tab["targetId"].clone(), link["sessionId"].clone()));
        self.call("Page.enable", json!({}))?;
        // As a user's tab does, it gets the events of the focus.
        self.call(
            "Emulation.setFocusEmulationEnabled",
            json!({"enabled": true}),
        )?;
        Ok(())
    }

    fn send(&mut self, method: &str, params: Value) -> Outcome {
        let mut message = json!({"id": 1, "method": method, "params": params});
        if let Some((_, session)) = &self.tab {
            message["sessionId"] = session.clone();
        }
        Ok(write!(
            self.process.stdin.as_ref().ok_or("it has an input")?,
            "{message}\0"
        )?)
    }

    fn wait_for(&mut self, field: &str, value: Value) -> Outcome<Value> {
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes)?;
            let message: Value =
                serde_json::from_slice(bytes.strip_suffix(&[0]).ok_or("Chromium has ended")?)?;
            if message[field] == value {
                return Ok(message);
            }
        }
    }

    pub(crate) fn call(&mut self, method: &str, params: Value) -> Outcome<Value> {
        self.send(method, params)?;
        let answer = self.wait_for("id", json!(1))?;
        Ok(answer.get("result").ok_or(answer.to_string())?.clone())
    }

    pub(crate) fn open(&mut self, address: &str) -> Outcome {
        self.call("Page.navigate", json!({"url": address}))?;
        self.wait_until("location.protocol != 'about:' && document.readyState == 'complete'")
    }

    /// Gives up after a minute.
    pub(crate) fn wait_until(&mut self, condition: &str) -> Outcome {
        for _ in 0..1200 {
            if self.value(condition)? == true {
                return Ok(());
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        let text = self.value("document.body.innerText")?;
        Err(format!("it never came true that {condition}. The page says {text}").into())
    }

    pub(crate) fn value(&mut self, expression: &str) -> Outcome<Value> {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        Ok(self.call("Runtime.evaluate", params)?["result"]["value"].take())
    }

    /// `key` is a key's name, perhaps after `Ctrl+`. A character is also typed.
    pub(crate) fn press(&mut self, key: &str) -> Outcome {
        const CONTROL: u8 = 2;
        let with_control = key.strip_prefix("Ctrl+").map(|key| (key, CONTROL));
        let (key, modifiers) = with_control.unwrap_or((key, 0));
        let text = match key {
            "Enter" => "\r",
            _ if key.chars().count() == 1 => key,
            _ => "",
        };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "key": key, "text": text, "modifiers": modifiers});
            self.call("Input.dispatchKeyEvent", event)?;
        }
        Ok(())
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It ends when its pipe closes, which waiting does.
        let _ = self.process.wait();
    }
}
