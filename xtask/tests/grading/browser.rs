//! What a user does in a browser.

use lab_kit::testing::is_skipped;

use crate::chromium::{Browser, Outcome};

pub(crate) fn lacks_browser() -> bool {
    is_skipped("chromium", which::which("chromium").is_ok())
}

impl Browser {
    /// Presses each of the `keys`, which are separated by spaces.
    pub(crate) fn keys(&mut self, keys: &str) -> Outcome {
        keys.split(' ').try_for_each(|key| self.press(key))
    }

    /// Waits until an element that can be seen matches `selector` and contains `text`.
    pub(crate) fn sees(&mut self, selector: &str, text: &str) -> Outcome {
        self.wait_until(&format!(
            "[...document.querySelectorAll({selector:?})].some((it) => \
             it.checkVisibility() && (it.value || it.textContent).includes({text:?}))"
        ))
    }

    pub(crate) fn focus(&mut self, selector: &str) -> Outcome {
        self.value(&format!("document.querySelector({selector:?}).focus()"))?;
        Ok(())
    }
}
