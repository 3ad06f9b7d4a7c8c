//! Finds programs that are copies of each other.

use itertools::Itertools;
use lab_judge::ReviewFlag;

use crate::gradebook::{Copies, Student};

/// Flags the copies among the marks at `column` of each student's topics. `given` has the
/// fingerprints of the reference's files.
pub(super) fn flag(students: &mut [Student], column: usize, given: &[u64]) -> Vec<Copies> {
    let graded = students.iter().enumerate().filter_map(|(index, student)| {
        let own = &student.topics[column].fingerprints;
        // A copy of the reference crate may have only some of its files.
        let is_given = own.iter().all(|file| given.contains(file));
        (!own.is_empty()).then(|| ((!is_given).then(|| own.clone()), index))
    });
    let groups = graded.into_group_map().into_iter();
    let groups = groups
        .map(|(own, members)| (members, own.is_none()))
        .sorted();

    let mut all = Vec::new();
    for (members, is_reference) in groups {
        let is_other_team = |&at: &usize| !students[at].is_teammate_of(&students[members[0]]);
        let is_shared = members[1..].iter().any(is_other_team);
        if !is_reference && !is_shared {
            continue;
        }
        for &index in &members {
            let mark = &mut students[index].topics[column];
            if is_reference {
                mark.flag(ReviewFlag::SameAsReference);
            }
            if is_shared {
                mark.flag(ReviewFlag::SameAsAnother);
            }
        }
        all.push(Copies {
            topic: students[members[0]].topics[column].record.topic.clone(),
            is_reference,
            students: members
                .iter()
                .map(|&at| students[at].handle.clone())
                .collect(),
        });
    }
    all
}
