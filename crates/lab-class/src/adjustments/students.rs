//! The students for whom marks can be entered.

use std::collections::HashSet;

use lab_course::{CourseSettings, Exercise, Failure};

use crate::people::{Directory, Labels, Person};
use crate::{Class, Gradebook};

/// The students of a class, either before it is graded or from its gradebook.
#[derive(Debug)]
pub struct Students(Vec<(String, Person)>);

impl From<&Class> for Students {
    fn from(class: &Class) -> Students {
        let hand_ins = class.hand_ins.iter();
        Students(Vec::from_iter(
            hand_ins.map(|it| (it.handle.clone(), it.person.clone())),
        ))
    }
}

impl From<&Gradebook> for Students {
    fn from(gradebook: &Gradebook) -> Students {
        let students = gradebook.students.iter().map(|student| {
            let person = Person {
                id: student.id.clone(),
                name: student.name.clone(),
                ..Person::default()
            };
            (student.handle.clone(), person)
        });
        Students(students.collect())
    }
}

/// Finds a student by their handle, number or name.
#[derive(Debug)]
pub(super) struct Register {
    /// In the class's order, as the directory has them.
    pub(super) handles: Vec<String>,
    known: HashSet<String>,
    directory: Directory,
}

impl Register {
    pub(super) fn new(
        students: Students,
        course: &CourseSettings,
        exercises: &[Exercise],
    ) -> Register {
        let (handles, people): (Vec<_>, _) = students.0.into_iter().unzip();
        let labels = Labels::new(exercises, course.name_pattern.as_deref());
        Register {
            known: handles.iter().cloned().collect(),
            handles,
            directory: Directory::new(people, &labels),
        }
    }

    /// Two cells for each student. If a number and a name do not tell them apart, the handle does.
    pub(super) fn numbers_and_names(&self) -> impl Iterator<Item = [&str; 2]> {
        let students = self.directory.people().iter().zip(&self.handles);
        students.map(|(Person { id, name, .. }, handle)| {
            match self.find(format!("{id} {name}").trim()) {
                Ok(found) if found == handle => [id.as_str(), name],
                _ => ["", handle],
            }
        })
    }

    /// The handle of the student whom `who` means.
    pub(super) fn find(&self, who: &str) -> Result<&str, Failure> {
        if let Some(handle) = self.known.get(who) {
            return Ok(handle);
        }
        let index = self.directory.find(who).map_err(|why| why.in_file(who))?;
        Ok(&self.handles[index])
    }
}
