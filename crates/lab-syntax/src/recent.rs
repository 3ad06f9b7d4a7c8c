//! Keeps the files that were parsed last.
//!
//! One file is read many times: to find the programs in a folder, to load one, to build it, and
//! every 40 ms in watch mode. The text itself is the key, so an entry can never be out of date.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lab_course::Language;

use crate::Syntax;

const MOST_FILES: usize = 1000;
const MOST_TEXT_BYTES: usize = 2 << 20;

/// The file that was used last comes first.
static RECENT: Mutex<VecDeque<Arc<Syntax>>> = Mutex::new(VecDeque::new());

pub(crate) fn find(text: &str, language: Language) -> Option<Arc<Syntax>> {
    let mut recent = lock();
    let is_wanted = |it: &Arc<Syntax>| it.language == language && it.text == text;
    let index = recent.iter().position(is_wanted)?;
    let syntax = recent.remove(index)?;
    recent.push_front(Arc::clone(&syntax));
    Some(syntax)
}

pub(crate) fn keep(syntax: Syntax) -> Arc<Syntax> {
    let syntax = Arc::new(syntax);
    let mut recent = lock();
    recent.push_front(Arc::clone(&syntax));
    let mut bytes = 0;
    let fitting = recent.iter().take(MOST_FILES).take_while(|it| {
        bytes += it.text.len();
        bytes <= MOST_TEXT_BYTES
    });
    let count = fitting.count();
    recent.truncate(count);
    syntax
}

fn lock() -> MutexGuard<'static, VecDeque<Arc<Syntax>>> {
    RECENT.lock().unwrap_or_else(PoisonError::into_inner)
}
