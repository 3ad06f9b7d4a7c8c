//! Lets one member's program count for the whole team.
//!
//! Each student's own uploads are marked first, and an upload that is named for a team is among
//! each member's own. This module then fills the topics that a member lacks. It never replaces a
//! member's own program with a different one, and never chooses between different programs.

use std::collections::BTreeSet;

use itertools::Itertools;
use lab_course::{CourseSettings, Failure};
use lab_judge::Outcome;
use rayon::prelude::*;

use super::member::Member;
use super::{HandInMarker, Run};
use crate::gradebook::{Candidate, Mark, Student, Team, Ungraded};
use crate::people::team_title;

/// If at least this many teams worked separately, and they are most of the teams, then the roster's
/// groups are probably only for seating or for the defence.
const FEWEST_SEPARATE_TEAMS: usize = 3;

impl Run<'_> {
    /// Returns the students in the order of the class, and the teams.
    pub(super) fn mark_everyone(
        &self,
        tick: &(dyn Fn() + Sync),
    ) -> Result<(Vec<Student>, Vec<Team>), Failure> {
        let hand_ins = &self.class.hand_ins;
        let team_of = |&at: &usize| hand_ins[at].person.team.as_ref().ok_or(at);
        let teams = (0..hand_ins.len()).into_group_map_by(team_of).into_values();
        let teams = teams.sorted().collect_vec();

        // One thread marks a whole team, so that the first member's result is in the cache for the
        // others. Hand out one team at a time, or one thread could get all the slow programs.
        let mark = |&at: &usize| HandInMarker::mark(self, &hand_ins[at]).inspect(|_| tick());
        let marked = (teams.par_iter().with_max_len(1)).map(|team| team.iter().map(mark).collect());
        let mut marked: Vec<Vec<Member>> = marked.collect::<Result<_, Failure>>()?;
        let shared = self.share_within(&mut marked)?;

        let members = teams.iter().flatten().zip(marked.into_iter().flatten());
        let in_order = members.sorted_by_key(|&(&at, _)| at);
        Ok((in_order.map(|(_, it)| it.into_student()).collect(), shared))
    }

    /// Completes the marks of the `teams`, and returns those that have several members.
    fn share_within(&self, teams: &mut [Vec<Member>]) -> Result<Vec<Team>, Failure> {
        let mut teams = teams.iter_mut().filter(|it| it.len() > 1).collect_vec();
        for members in &mut teams {
            self.withdraw_overruled(members)?;
        }
        let is_separate = |members: &[Member]| worked_separately(members, self.grader.course);
        let has_programs = |members: &[Member]| members.iter().any(|it| !it.programs.is_empty());
        let separate = teams.iter().filter(|it| is_separate(it)).count();
        let active = teams.iter().filter(|it| has_programs(it)).count();
        let are_only_groups = separate >= FEWEST_SEPARATE_TEAMS && 2 * separate > active;

        let share = |members: &mut Vec<Member>| {
            let is_sharing = !are_only_groups && !is_separate(members);
            for column in 0..self.subjects.len() {
                self.fill_topic(members, column, is_sharing)?;
            }
            if is_sharing {
                share_uploads(members);
            }
            Ok(Team {
                name: members[0].student.team.clone().unwrap_or_default(),
                members: members.iter().map(|it| it.student.handle.clone()).collect(),
                is_sharing,
            })
        };
        teams.into_iter().map(share).collect()
    }

    /// A member may have handed in a program that competes with the team's upload, or replaces it.
    /// The team's program then does not stand for the other members either.
    fn withdraw_overruled(&self, members: &mut [Member]) -> Result<(), Failure> {
        for (column, subject) in self.subjects.iter().enumerate() {
            let is_overruled = |member: &Member| {
                let own = member.paths(column);
                let has_more = |other: &Member| {
                    own.is_subset(&other.paths(column)) && own != other.paths(column)
                };
                let differs = |other: &Member| other.version(column) != member.version(column);
                !own.is_empty() && members.iter().any(|it| has_more(it) && differs(it))
            };
            for at in members.iter().positions(is_overruled).collect_vec() {
                let student = &mut members[at].student;
                student.topics[column] = self.mark_absent(subject, Outcome::Missing);
                self.folder
                    .forget_source(subject.exam.topic(), &student.handle)?;
            }
        }
        Ok(())
    }

    /// Gives the team's mark for a topic to each member who lacks it, or else a blank.
    fn fill_topic(
        &self,
        members: &mut [Member],
        column: usize,
        is_sharing: bool,
    ) -> Result<(), Failure> {
        let topic = self.subjects[column].exam.topic();
        let authors = members.iter().filter(|it| !it.mark(column).is_absent());
        let Some(author) = authors.clone().min_by_key(|it| it.mark(column).late) else {
            return Ok(());
        };
        let (author, mark) = (author.student.handle.clone(), author.mark(column).clone());
        let candidates = authors.flat_map(|it| it.candidates(column));
        let candidates = candidates.unique_by(|it| it.path.clone()).collect_vec();

        for member in members {
            if !member.mark(column).is_absent() {
                // To repeat what a teammate handed in on time is not to be late.
                member.student.topics[column].late &= mark.late || !is_sharing;
            } else if is_sharing && !member.may_have_more && member.student.may_choose(topic) {
                self.folder
                    .copy_source(topic, &author, &member.student.handle)?;
                member.student.topics[column] = Mark {
                    handed_in_by: Some(author.clone()),
                    ..mark.clone()
                };
            } else if member.needs(column, self.grader.course) {
                self.leave_open(&mut member.student, column, &candidates);
            }
        }
        Ok(())
    }

    fn leave_open(&self, student: &mut Student, column: usize, candidates: &[Candidate]) {
        let lang = self.grader.lang;
        let reason = lang.pick(
            "it is not clear whether a teammate's program counts for this student, or which one",
            "尚不能确定同组同学的程序是否计给该生，或以哪一个为准",
        );
        let (subject, team) = (
            &self.subjects[column],
            student.team.clone().unwrap_or_default(),
        );
        let source = format!(
            "{} / {}",
            team_title(&team, lang),
            subject.exercise.title(lang)
        );
        student.ungraded.push(Ungraded {
            team_topic: Some(subject.exam.topic().to_owned()),
            ..Ungraded::of(&student.handle, source, reason.to_owned())
        });
        let mut mark = Mark::blank(subject.exam.topic(), team, reason.to_owned());
        // With one program there is nothing to choose between.
        mark.candidates
            .extend(candidates.iter().filter(|_| candidates.len() > 1).cloned());
        student.topics[column] = mark;
    }
}

/// Whether the members have different programs for one topic, or each has topics of their own.
fn worked_separately(members: &[Member], course: &CourseSettings) -> bool {
    let differ_in = |column: usize| {
        let authors = members.iter().filter(|it| !it.mark(column).is_absent());
        !authors.map(|it| it.version(column)).all_equal()
    };
    let chosen = members
        .iter()
        .map(|it| BTreeSet::from_iter(&it.student.chosen));
    let has_enough =
        |topics: &BTreeSet<usize>| course.best.is_some_and(|best| topics.len() >= best);
    let whole_hand_ins = members.iter().map(Member::columns).filter(has_enough);
    let are_unrelated =
        |[one, other]: [BTreeSet<usize>; 2]| !one.is_subset(&other) && !other.is_subset(&one);

    (0..members[0].student.topics.len()).any(differ_in)
        || !chosen.filter(|it| !it.is_empty()).all_equal()
        || whole_hand_ins.array_combinations().any(are_unrelated)
}

/// Gives the team's uploads and reports to the members who have none. While a topic is missing,
/// what could not be graded concerns every member, and keeps that topic's mark blank.
fn share_uploads(members: &mut [Member]) {
    let students = || members.iter().map(|it| &it.student);
    let sources = students().map(|it| &it.source).filter(|it| !it.is_empty());
    let source = sources.unique().join(", ");
    let reports = students()
        .unique_by(|it| &it.source)
        .flat_map(|it| it.reports.clone())
        .collect_vec();
    let in_doubt = members.iter().flat_map(Member::ungraded_now).collect_vec();

    for Member { student, .. } in members {
        let is_lacking = |mark: &Mark| mark.is_absent() && student.may_choose(&mark.record.topic);
        if student.ungraded.is_empty() && student.topics.iter().any(is_lacking) {
            student.ungraded.extend(in_doubt.iter().map(|it| Ungraded {
                student: Some(student.handle.clone()),
                ..it.clone()
            }));
        }
        if !student.has_handed_in() {
            student.source.clone_from(&source);
        }
        if student.reports.is_empty() {
            student.reports.clone_from(&reports);
        }
    }
}
