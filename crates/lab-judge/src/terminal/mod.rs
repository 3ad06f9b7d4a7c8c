//! Runs a program as if a person were typing at a terminal.
//!
//! Windows has no pseudo-terminal that we could use, and from outside a process it is only a guess
//! whether it is waiting. So the program is built with a keyboard of ours, which gives it one line
//! at a time and marks its output wherever it has to wait. When the lines run out, the keyboard
//! stops the program. Such a run is confined and limited like any other, and depends on no timing.
//!
//! The keyboard reads the file `cardlab-keys`. Its first line has four numbers: the time, whether
//! `getch` takes keys from the file, whether steps are to be counted, and whether the input ends
//! after the last line. A marker is the character
//! 0x1E and then `<line>`, `<key>`, `<pause>`, `<silent pause>` or `<steps N>`.

mod retype;

use itertools::Itertools;
use lab_course::{DataFiles, Failure};

use crate::{Built, Ending, Source, Verdict, regex};

const KEYS_FILE: &str = "cardlab-keys";

/// A program may print this much, and in addition some prompt for each byte that is typed.
const SPARE_OUTPUT_BYTES: usize = 1 << 20;
const OUTPUT_PER_TYPED_BYTE: usize = 80;

/// The keys that have no character, with the codes that `getch` gives for them on Windows.
const NAMED_KEYS: [(&str, &[u8]); 6] = [
    ("{Up}", b"\xE0H"),
    ("{Down}", b"\xE0P"),
    ("{Left}", b"\xE0K"),
    ("{Right}", b"\xE0M"),
    ("{Esc}", b"\x1B"),
    ("{Backspace}", b"\x08"),
];

/// A program that has been built with our keyboard.
#[derive(Debug)]
pub struct Terminal {
    pub(crate) built: Built,
    /// Whether its strings are in GBK, so that typed Chinese must be too.
    pub(crate) is_gbk: bool,
    pub(crate) can_count: bool,
}

/// What a person types in one run.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Keys {
    /// A line for each time that the program waits. A single key is a line too.
    pub lines: Vec<String>,
    /// Whether the input ends after them, as with Ctrl-D or Ctrl-Z.
    pub has_end: bool,
    /// The time that the program is told, in seconds since 1970. It also seeds random numbers.
    pub time: u32,
    /// Whether the program is started with the argument [`Source::PLAY`], to show its menu.
    pub is_play: bool,
}

/// One run, as a person would have seen it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Session {
    /// What happened, in order.
    pub events: Vec<Event>,
    /// How the run ended.
    pub stop: Stop,
    /// How many basic blocks or lines the program executed, if they were counted.
    steps: Option<u64>,
}

/// Something that happens at a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    /// The program prints this, which may have escape sequences.
    Printed(String),
    /// The person types this line.
    Line(String),
    /// The person presses this key, which is not shown.
    Key(String),
    /// `system("pause")`, and whether it prints its prompt.
    Pause(bool),
}

/// Why a session is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The program has ended by itself.
    Ended,
    /// It is waiting for another line.
    WantsLine,
    /// It is waiting for a single key.
    WantsKey,
    /// It has crashed or exceeded a limit.
    Failed(Verdict),
}

/// Except in a recording, `getch` returns Enter at once, as it does when the program is graded.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Recording,
    Retype,
    Count,
}

impl Terminal {
    /// Runs the program from its start, in a folder that has only the given `files`.
    pub fn play(&self, keys: &Keys, files: &DataFiles) -> Result<Session, Failure> {
        self.run(keys, Purpose::Recording, files)
    }

    /// Like [`Terminal::play`], but `getch` returns at once, as it does when the program is graded.
    pub(crate) fn type_in(&self, keys: &Keys, files: &DataFiles) -> Result<Session, Failure> {
        self.run(keys, Purpose::Retype, files)
    }

    fn run(&self, keys: &Keys, purpose: Purpose, files: &DataFiles) -> Result<Session, Failure> {
        let bytes = self.keys_file(keys, purpose);
        let output = SPARE_OUTPUT_BYTES + OUTPUT_PER_TYPED_BYTE * bytes.len();
        let mut files = DataFiles {
            given: files.given.clone(),
            ..DataFiles::default()
        };
        files.given.insert(KEYS_FILE.to_owned(), bytes.into());
        let args = Vec::from_iter(keys.is_play.then(|| Source::PLAY.to_owned()));
        let run = (self.built).run(&args, "", &files, self.built.limits(output as u64))?;

        let mut session = Session::read(&run.stdout, &keys.lines);
        if session.stop == Stop::Ended {
            session.stop = match run.ending.status() {
                Err(verdict) => Stop::Failed(verdict),
                Ok(_) if self.built.has_crashed(&run) => Stop::Failed(Verdict::Crashed),
                Ok(_) => Stop::Ended,
            };
            if matches!(run.ending, Ending::Exited(_)) && !run.stderr.is_empty() {
                session.events.push(Event::Printed(run.stderr));
            }
        }
        Ok(session)
    }

    fn keys_file(&self, keys: &Keys, purpose: Purpose) -> Vec<u8> {
        let switches = [
            purpose == Purpose::Recording,
            purpose == Purpose::Count,
            keys.has_end,
        ];
        let switches = switches.map(u8::from).iter().join(" ");
        // On Windows a `long` has 32 bits.
        let time = keys.time.min(i32::MAX as u32 - (1 << 20));
        let mut bytes = format!("{time} {switches}\n").into_bytes();
        for line in &keys.lines {
            match NAMED_KEYS.iter().find(|(name, _)| name == line) {
                Some((_, codes)) => bytes.extend(*codes),
                None if self.is_gbk => bytes.extend(&*encoding_rs::GBK.encode(line).0),
                None => bytes.extend(line.as_bytes()),
            }
            bytes.push(b'\n');
        }
        bytes
    }
}

impl Session {
    /// Puts the `lines` into the `output`, where its markers are.
    fn read(output: &str, lines: &[String]) -> Session {
        let steps = regex!(r"\x1E<steps (\d+)>");
        let mut session = Session {
            events: Vec::new(),
            stop: Stop::Ended,
            steps: (steps.captures(output)).and_then(|it| it[1].parse().ok().filter(|&it| it > 0)),
        };
        let output = steps.replace_all(output, "");
        let (mut lines, mut start) = (lines.iter().cloned(), 0);
        for marker in regex!(r"\x1E<(line|key|pause|silent pause)>").captures_iter(&output) {
            session.print(&output[start..marker.get_match().start()]);
            start = marker.get_match().end();
            let event = match &marker[1] {
                "line" => lines.next().map(Event::Line).ok_or(Stop::WantsLine),
                "key" => lines.next().map(Event::Key).ok_or(Stop::WantsKey),
                pause => Ok(Event::Pause(pause == "pause")),
            };
            match event {
                Ok(event) => session.events.push(event),
                Err(stop) => return Session { stop, ..session },
            }
        }
        session.print(&output[start..]);
        session
    }

    fn print(&mut self, text: &str) {
        if !text.is_empty() {
            self.events.push(Event::Printed(text.to_owned()));
        }
    }

    /// How many lines and keys the program has taken.
    pub fn lines_taken(&self) -> usize {
        self.events.iter().filter(|it| it.is_typed()).count()
    }

    /// The events after the last line or key.
    pub fn latest_events(&self) -> &[Event] {
        let last = self.events.iter().rposition(Event::is_typed);
        &self.events[last.map_or(0, |at| at + 1)..]
    }

    /// All that the program has printed.
    pub fn printed(&self) -> String {
        let texts = self.events.iter().filter_map(|event| match event {
            Event::Printed(text) => Some(text),
            _ => None,
        });
        texts.format("").to_string()
    }
}

impl Event {
    /// What `system("pause")` prints on Windows.
    pub const PAUSE_PROMPT: lab_kit::Text =
        lab_kit::Text::new("Press any key to continue . . . ", "请按任意键继续. . . ");

    fn is_typed(&self) -> bool {
        matches!(self, Event::Line(_) | Event::Key(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_go_where_the_markers_are_until_they_run_out() {
        let output = "n? \x1E<line>\x1E<pause>\x1E<key>m? \x1E<line>\x1E<steps 12>late";
        let session = Session::read(output, &["7".to_owned(), "y".to_owned()]);
        let events = [
            Event::Printed("n? ".to_owned()),
            Event::Line("7".to_owned()),
            Event::Pause(true),
            Event::Key("y".to_owned()),
            Event::Printed("m? ".to_owned()),
        ];
        assert_eq!(session.events, events);
        assert_eq!((session.stop, session.steps), (Stop::WantsLine, Some(12)));
        assert_eq!(session.latest_events(), &events[4..]);
    }
}
