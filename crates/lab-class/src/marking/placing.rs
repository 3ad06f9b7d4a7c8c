//! Deciding which of a student's programs is meant for which topic.

use itertools::Itertools;
use lab_course::Failure;
use lab_judge::{Found, Source, find_programs};
use lab_kit::text;

use super::versions::is_same;
use super::{Grader, HandInMarker};

/// A program that has been assigned to a topic.
pub(super) struct Placed {
    pub(super) topic: String,
    pub(super) found: Found,
    /// Whether the topic was inferred from the output or the roster, and not from a name.
    pub(super) is_unnamed: bool,
}

impl Placed {
    fn new(topic: &str, found: Found, is_unnamed: bool) -> Placed {
        Placed {
            topic: topic.to_owned(),
            found,
            is_unnamed,
        }
    }
}

impl HandInMarker<'_> {
    /// Assigns each program to a topic where possible, and lists the others as not graded.
    pub(super) fn place_programs(&mut self) -> Vec<Placed> {
        let grader = self.run.grader;
        let (mut placed, mut unnamed, mut for_others) = (Vec::new(), Vec::new(), Vec::new());
        for mut found in self.programs() {
            let path = self.shown(&found.starts[0]);
            found.topic = found.topic.or(self.hand_in.topic_of_upload(&path));
            if let Some(other) = self.run.class.other_student_in(&path, self.hand_in) {
                self.set_aside(found, &other);
                continue;
            }
            match found.topic.clone() {
                Some(topic) if grader.grades(&topic) => {
                    placed.push(Placed::new(&topic, found, false));
                }
                Some(_) => for_others.push(found),
                None => unnamed.push(found),
            }
        }
        // With one topic, a program needs no name.
        if let ([exam], []) = (grader.exams, &placed[..]) {
            placed.extend(
                unnamed
                    .drain(..)
                    .map(|it| Placed::new(exam.topic(), it, false)),
            );
        }
        // A project may have been copied from another topic's project and kept its name.
        if placed.is_empty() && unnamed.is_empty() {
            unnamed = for_others;
        }

        let is_alone = placed.is_empty() && self.are_one_program(&unnamed);
        for found in unnamed {
            // A spare copy is kept, since it may be the one that came on time.
            if let Some(twin) = placed.iter().find(|it| is_same(&it.found, &found)) {
                placed.push(Placed::new(&twin.topic.clone(), found, true));
                continue;
            }
            let is_rival = |it: &Placed| !it.is_unnamed && !self.may_replace(&it.found, &found);
            match self.topic_by_output(&found, is_alone) {
                Ok(topic) if placed.iter().any(|it| it.topic == topic && is_rival(it)) => {
                    let why = text!(
                        "it seems to be for {topic}, but another program is named for that topic",
                        "它像是 {topic} 一题的程序，但该题已有注明题名的程序",
                    );
                    self.leave_out(&found, &why.into());
                    self.add_rival(Some(topic), &found.starts[0]);
                }
                Ok(topic) => placed.push(Placed::new(&topic, found, true)),
                Err(why) => self.leave_out(&found, &why),
            }
        }
        placed
    }

    /// Whether the course lets one of these two programs replace the other.
    fn may_replace(&self, one: &Found, other: &Found) -> bool {
        let wins = self.run.grader.course.later_download_wins;
        wins && self.download_of(one) != self.download_of(other)
    }

    /// Whether all of these are copies of one program, or later versions of it.
    fn are_one_program(&self, all: &[Found]) -> bool {
        let mut pairs = all.iter().array_combinations();
        pairs.all(|[one, other]| self.may_replace(one, other) || is_same(one, other))
    }

    /// Each upload with source code counts as a program, even if it has no `main`.
    fn programs(&self) -> Vec<Found> {
        let mut all = find_programs(self.run.grader.exercises, self.folder);
        for path in self
            .hand_in
            .upload_names()
            .map(|name| self.folder.join(name))
        {
            if all.iter().all(|it| !it.path.starts_with(&path)) && Source::load(&path).is_ok() {
                let starts = vec![path.clone()];
                all.push(Found {
                    path,
                    topic: None,
                    starts,
                });
            }
        }
        all
    }

    /// The topic of a program whose name does not help.
    fn topic_by_output(&self, found: &Found, is_alone: bool) -> Result<String, Failure> {
        let answered = self.run.examples_answered(&Source::load(&found.path)?)?;
        match (answered.as_deref(), &self.hand_in.person.topics[..]) {
            (Some([topic]), _) => Ok(topic.clone()),
            _ if found.topic.is_some() => Err(Failure::from(text!(
                "it is named for a topic that is not being graded",
                "名称中的题目不在本次评分范围内",
            ))),
            (_, [only]) if is_alone && self.run.grader.grades(only) => Ok(only.clone()),
            (Some(_), _) => Err(Failure::from(text!(
                "its name matches no topic, and it solves no topic's example",
                "名称中没有题名，运行结果也与各题的样例都不符",
            ))),
            (None, _) => Err(Failure::from(text!(
                "its name matches no topic, and it does not compile",
                "名称中没有题名，而且无法通过编译",
            ))),
        }
    }
}

impl Grader<'_> {
    fn grades(&self, topic: &str) -> bool {
        self.exams.iter().any(|exam| exam.topic() == topic)
    }
}
