//! Deciding which of a student's programs is meant for which topic.

use itertools::Itertools;
use lab_judge::{Found, Source, find_programs};
use lab_kit::cli::Failure;
use lab_kit::text;

use super::Desk;

/// A program that has been given to a topic.
pub(super) struct Placed {
    pub(super) topic: String,
    pub(super) found: Found,
    /// Nothing but its output, or the roster, says that it is for this topic.
    pub(super) is_unnamed: bool,
}

impl Desk<'_> {
    /// Places every program that can be placed, and lists the others as not graded.
    pub(super) fn place_programs(&mut self) -> Vec<Placed> {
        let exams = self.run.grader.exams;
        let (mut placed, mut unnamed, mut for_others) = (Vec::new(), Vec::new(), Vec::new());
        for found in find_programs(self.run.grader.exercises, self.folder) {
            match found.topic.clone() {
                Some(topic) if exams.iter().any(|exam| exam.topic() == topic) => {
                    placed.push(Placed {
                        topic,
                        found,
                        is_unnamed: false,
                    });
                }
                Some(_) => for_others.push(found),
                None => unnamed.push(found),
            }
        }
        // With one topic, a program needs no name.
        if let ([exam], []) = (exams, &placed[..]) {
            let topic = exam.topic();
            placed.extend(unnamed.drain(..).map(|found| Placed {
                topic: topic.to_owned(),
                found,
                is_unnamed: false,
            }));
        }
        // A project may have been copied from another topic's, name and all.
        if placed.is_empty() && unnamed.is_empty() {
            unnamed = for_others;
        }

        let named = placed.iter().map(|it| it.topic.clone()).collect_vec();
        let is_alone = placed.is_empty() && unnamed.len() == 1;
        for found in unnamed {
            match self.topic_for(&found, &named, is_alone) {
                Ok(topic) => placed.push(Placed {
                    topic,
                    found,
                    is_unnamed: true,
                }),
                Err(why) => self.leave_out(&found, &why),
            }
        }
        placed
    }

    /// The topic of a program whose name does not help. `named` are those that have a program.
    fn topic_for(
        &self,
        found: &Found,
        named: &[String],
        is_alone: bool,
    ) -> Result<String, Failure> {
        if named.iter().unique().count() == self.run.grader.exams.len() {
            return Err(text!(
                "its name says no topic, and every topic has a program that is named for it",
                "名称中没有题名，而各题都已有注明题名的程序",
            )
            .into());
        }
        let answered = self.run.examples_answered(&Source::load(&found.path)?)?;
        let chosen = &self.hand_in.person.topics;
        let is_graded = |topic: &str| {
            self.run
                .grader
                .exams
                .iter()
                .any(|exam| exam.topic() == topic)
        };
        match (answered.as_deref(), &chosen[..]) {
            (Some([topic]), _) if named.contains(topic) => Err(text!(
                "it seems to be for {topic}, but another program is named for that",
                "它像是 {topic} 一题的程序，但该题已有注明题名的程序",
            )
            .into()),
            (Some([topic]), _) => Ok(topic.clone()),
            _ if found.topic.is_some() => Err(text!(
                "it is named for a topic that is not being graded",
                "名称中的题目不在本次评分范围内",
            )
            .into()),
            (_, [only]) if is_alone && is_graded(only) => Ok(only.clone()),
            (Some(_), _) => Err(text!(
                "its name says no topic, and it answers no topic's example",
                "名称中没有题名，运行结果也与各题的样例都不符",
            )
            .into()),
            (None, _) => Err(text!(
                "its name says no topic, and it does not compile",
                "名称中没有题名，而且无法通过编译",
            )
            .into()),
        }
    }
}
