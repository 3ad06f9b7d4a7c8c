//! The list of students, as a school's office hands it out.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::Path;

use itertools::{Itertools, izip};
use lab_course::{Exercise, Failure};
use lab_kit::text;

use super::columns::{Columns, lists};
use super::team_names::means_no_team;
use super::teams::Membership;
use super::{Person, Teams, class_in, doubts, id_key};
use crate::table::{self, Row};

/// The students of a class, in the order in which the gradebook will have them.
#[derive(Debug)]
pub struct Roster {
    pub(crate) people: Vec<Person>,
    pub(crate) teams: Teams,
    /// Entries that were read, but are probably not what the author meant.
    pub(crate) warnings: Vec<Failure>,
}

/// What the rows have said so far.
#[derive(Default)]
struct Reader {
    people: Vec<Person>,
    /// The index in `people` for each student number.
    indices: HashMap<String, usize>,
    memberships: Vec<Membership>,
    warnings: Vec<Failure>,
    unusual_ids: Vec<Failure>,
}

impl Roster {
    /// Reads every sheet of the file that has a list of students.
    pub fn load(path: &Path, exercises: &[Exercise]) -> Result<Roster, Failure> {
        let sheets = table::read_with_names(path)?;
        let in_file = |why: Failure| why.in_file(&path.display().to_string());
        let mut roster = Roster::from_sheets(&sheets, exercises).map_err(in_file)?;
        roster.warnings = roster.warnings.into_iter().map(in_file).collect();
        Ok(roster)
    }

    fn from_sheets(
        sheets: &[(String, Vec<Row>)],
        exercises: &[Exercise],
    ) -> Result<Roster, Failure> {
        let mut reader = Reader::default();
        for (sheet, rows) in sheets {
            for (number, (all_columns, rows)) in (1..).zip(lists(rows)) {
                let overlooked = all_columns.first().and_then(|it| it.overlooked_in(rows));
                reader.warnings.extend(overlooked);
                let list = match number {
                    1 => sheet.clone(),
                    _ => format!("{sheet} ({number})"),
                };
                for columns in &all_columns {
                    reader.read_list(&list, columns, rows, exercises)?;
                }
            }
        }
        reader.finish()
    }
}

impl Reader {
    fn read_list(
        &mut self,
        list: &str,
        columns: &Columns,
        rows: &[Row],
        exercises: &[Exercise],
    ) -> Result<(), Failure> {
        let mut students = Vec::new();
        for row in rows {
            if let Some(person) = columns.person(row, exercises, &mut self.warnings)? {
                students.push((self.add(person, row)?, row));
            }
        }
        let cells = |column| {
            students
                .iter()
                .map(|(_, row)| row.cell(column))
                .collect_vec()
        };
        let (mut classes, mut teams) = (cells(columns.class), cells(columns.team));
        if was_merged(&classes, classes.iter().filter(|it| !it.is_empty())) {
            fill_down(&mut classes);
        }
        let named_teams = teams
            .iter()
            .zip(&classes)
            .filter(|(it, _)| !it.is_empty() && !means_no_team(it));
        if !columns.is_from_platform() && was_merged(&teams, named_teams) {
            fill_down(&mut teams);
            self.warnings.push(doubts::teams_filled_down());
        }

        for (&(student, _), class, team) in izip!(&students, classes, teams) {
            let class =
                Some(class.to_owned()).filter(|it| !it.is_empty() && !doubts::is_missing_id(it));
            let known = &mut self.people[student].class;
            *known = known.take().or(class).or_else(|| class_in(list));
            if !team.is_empty() && !means_no_team(team) {
                let class = match columns.is_from_platform() {
                    true => String::new(),
                    false => known.clone().unwrap_or_else(|| list.to_owned()),
                };
                let team = team.to_owned();
                self.memberships.push(Membership {
                    student,
                    team,
                    class,
                });
            }
        }
        Ok(())
    }

    /// Returns the student's index.
    fn add(&mut self, person: Person, row: &Row) -> Result<usize, Failure> {
        if !person.id.is_empty() && !doubts::is_usual_id(&person.id) {
            self.unusual_ids
                .push(row.fault(doubts::unusual_id(&person.id)));
        }
        let next = self.people.len();
        let key = Some(id_key(&person.id)).filter(|key| !key.is_empty());
        let index = key.map_or(next, |key| *self.indices.entry(key).or_insert(next));
        match self.people.get_mut(index) {
            None => self.people.push(person),
            // A student with two topics may have a row for each.
            Some(known) if known.name.replace(' ', "") == person.name.replace(' ', "") => {
                let topics = known.topics.drain(..).chain(person.topics);
                known.topics = topics.unique().collect();
            }
            Some(known) => {
                let (id, first, second) = (&person.id, &known.name, &person.name);
                return Err(row.fault(text!(
                    "{first} and {second} both have the number {id}",
                    "{first} 与 {second} 的学号都是 {id}",
                )));
            }
        }
        Ok(index)
    }

    fn finish(mut self) -> Result<Roster, Failure> {
        if self.people.is_empty() {
            return Err(text!(
                "no students were found; a roster needs a header such as `id,name` or `学号,姓名`, and a row for each student below it",
                "没有找到学生；名单须有“学号”“姓名”两列的表头，其下每行一名学生",
            )
            .into());
        }
        // If most numbers are unusual, the school uses another kind of id, such as e-mail
        // addresses.
        if 2 * self.unusual_ids.len() <= self.people.len() {
            self.warnings.extend(self.unusual_ids);
        }

        let by_student = self
            .memberships
            .into_iter()
            .into_group_map_by(|it| it.student);
        let mut memberships = Vec::new();
        for (student, mut own) in by_student
            .into_iter()
            .sorted_by_key(|(student, _)| *student)
        {
            match own.iter().find(|it| it.key() != own[0].key()) {
                None => memberships.push(own.swap_remove(0)),
                Some(other) => {
                    let student = self.people[student].label();
                    self.warnings
                        .push(doubts::two_teams(&student, &own[0].team, &other.team));
                }
            }
        }
        Ok(Roster {
            people: self.people,
            teams: Teams::new(&memberships),
            warnings: self.warnings,
        })
    }
}

/// Whether a column's `cells` look as merged cells do once they are split or saved as CSV: each of
/// the `values` is there only once, and most have blank cells below them.
fn was_merged(cells: &[&str], values: impl Iterator<Item: Eq + Hash>) -> bool {
    let values = values.collect_vec();
    let pairs = cells.iter().tuple_windows();
    let above_blanks = pairs
        .filter(|(cell, below)| !cell.is_empty() && below.is_empty())
        .count();
    let starts_filled = cells.first().is_some_and(|cell| !cell.is_empty());
    starts_filled && values.iter().all_unique() && 2 * above_blanks >= values.len().max(1)
}

fn fill_down(cells: &mut [&str]) {
    for at in 1..cells.len() {
        if cells[at].is_empty() {
            cells[at] = cells[at - 1];
        }
    }
}
