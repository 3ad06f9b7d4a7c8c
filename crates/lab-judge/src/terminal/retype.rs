//! Shows a graded run as a terminal would have shown it.

use itertools::Itertools;
use lab_course::Failure;

use super::{Event, Keys, Purpose, Session, Stop, Terminal};
use crate::{Attempt, Likeness, Question, Verdict, regex};

/// Any fixed time will do for a program whose answer depends only on its input.
const TIME: u32 = 1_700_000_000;

impl Terminal {
    /// Types the input of `attempt` again. `None` if the program then does something else, so that
    /// a picture would not show the run that was graded.
    pub fn retype(&self, attempt: &Attempt) -> Result<Option<Session>, Failure> {
        let lines = attempt.typed.lines().map(str::to_owned).collect_vec();
        let is_same = |session: &Session| self.is_same_run(session, attempt);
        // A person types one item after each prompt, where the grader types a whole line.
        let items = lines.iter().flat_map(|line| items_of(line)).collect_vec();
        if items.len() > lines.len()
            && let Some(session) = self.type_until(items, &attempt.question, is_same)?
        {
            return Ok(Some(rejoined(session, &lines)));
        }
        self.type_until(lines, &attempt.question, is_same)
    }

    /// How many steps the program takes in `attempt`. `None` if it does not get to its end.
    pub(crate) fn count_steps(&self, attempt: &Attempt) -> Result<Option<u64>, Failure> {
        let keys = Keys {
            lines: attempt.typed.lines().map(str::to_owned).collect(),
            has_end: !(self.built.protocol.as_ref()).is_some_and(|it| it.never_ends),
            time: TIME,
            is_play: false,
        };
        Ok(self
            .run(&keys, Purpose::Count, &attempt.question.files)?
            .steps)
    }

    /// Types the `lines`, and then ends the input too if the program needs that.
    fn type_until(
        &self,
        lines: Vec<String>,
        question: &Question,
        is_wanted: impl Fn(&Session) -> Result<bool, Failure>,
    ) -> Result<Option<Session>, Failure> {
        let mut keys = Keys {
            lines,
            has_end: false,
            time: TIME,
            is_play: false,
        };
        loop {
            let session = self.run(&keys, Purpose::Retype, &question.files)?;
            if is_wanted(&session)? {
                return Ok(Some(session));
            }
            if keys.has_end || session.stop != Stop::WantsLine {
                return Ok(None);
            }
            keys.has_end = true;
        }
    }

    fn is_right(&self, session: &Session, question: &Question) -> Result<bool, Failure> {
        let output = without_escapes(session);
        match &self.built.protocol {
            _ if matches!(session.stop, Stop::Failed(_)) => Ok(false),
            Some(protocol) => protocol.accepts(question, &output),
            None => Ok(question.check(&output)? != Likeness::Different),
        }
    }

    fn is_same_run(&self, session: &Session, attempt: &Attempt) -> Result<bool, Failure> {
        let squeezed = |text: &str| text.split_whitespace().join("");
        let shown = squeezed(&without_escapes(session));
        let [graded, errors] = [&attempt.run.stdout, &attempt.run.stderr].map(|it| squeezed(it));
        // Output that was cut off may end in half a character.
        let graded = escapes().replace_all(graded.trim_end_matches('\u{FFFD}'), "");
        Ok(match session.stop {
            // A crash loses the output that was still in its buffer.
            Stop::Failed(verdict) => verdict == attempt.verdict && shown.starts_with(&*graded),
            _ if attempt.verdict.is_right() && self.is_right(session, &attempt.question)? => true,
            // The graded output ends with the files that were written.
            Stop::Ended if !attempt.question.files.written.is_empty() => graded.starts_with(&shown),
            // The terminal also shows standard error.
            _ => {
                let mut characters = shown.chars();
                attempt.has_finished()
                    && shown.len() == graded.len() + errors.len()
                    && graded.chars().all(|it| characters.contains(&it))
            }
        })
    }
}

impl Session {
    /// A run that printed nothing but the right answer. It has no prompts, so the input can come
    /// first.
    pub fn without_prompts(attempt: &Attempt) -> Option<Session> {
        let is_plain = attempt.verdict == Verdict::Accepted
            && attempt.run.stderr.is_empty()
            && attempt.question.files.written.is_empty();
        let lines = attempt.typed.lines().map(|it| Event::Line(it.to_owned()));
        is_plain.then(|| Session {
            events: (lines.chain([Event::Printed(attempt.run.stdout.clone())])).collect(),
            stop: Stop::Ended,
            steps: None,
        })
    }
}

fn escapes() -> &'static regex::Regex {
    regex!(r"\x1B\[[0-9;?]*[A-Za-z]")
}

fn without_escapes(session: &Session) -> String {
    escapes().replace_all(&session.printed(), "").into_owned()
}

/// An empty line is typed too.
fn items_of(line: &str) -> Vec<String> {
    let items = line.split_whitespace().pad_using(1, |_| "");
    items.map(str::to_owned).collect()
}

/// Puts the items of each of the `lines` together again, unless there is a prompt between them.
fn rejoined(session: Session, lines: &[String]) -> Session {
    let mut columns = lines.iter().flat_map(|line| 0..items_of(line).len());
    let mut events = Vec::new();
    for event in session.events {
        let continues = matches!(event, Event::Line(_)) && columns.next() > Some(0);
        match (events.last_mut(), event) {
            (Some(Event::Line(line)), Event::Line(item)) if continues => {
                *line += &format!(" {item}");
            }
            (_, event) => events.push(event),
        }
    }
    Session { events, ..session }
}
