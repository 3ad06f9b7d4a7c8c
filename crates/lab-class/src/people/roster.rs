//! The list of students, as a school's office hands it out.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use lab_course::{Exercise, Failure};
use lab_kit::text;

use super::columns::lists;
use super::{Person, doubts, id_key};
use crate::table::{self, Row};

/// The students of a class, in the order in which the gradebook will have them.
#[derive(Debug)]
pub struct Roster {
    pub(crate) people: Vec<Person>,
    /// Entries that were read, but are probably not what the author meant.
    pub(crate) warnings: Vec<Failure>,
}

impl Roster {
    /// Reads every sheet of the file that has a list of students.
    pub fn load(path: &Path, exercises: &[Exercise]) -> Result<Roster, Failure> {
        let sheets = table::read(path)?;
        let in_file = |why: Failure| why.in_file(&path.display().to_string());
        let Roster { people, warnings } =
            Roster::from_sheets(&sheets, exercises).map_err(in_file)?;
        let warnings = warnings.into_iter().map(in_file).collect();
        Ok(Roster { people, warnings })
    }

    fn from_sheets(sheets: &[Vec<Row>], exercises: &[Exercise]) -> Result<Roster, Failure> {
        let mut people: Vec<Person> = Vec::new();
        let mut indices = HashMap::new();
        let (mut warnings, mut unusual_ids) = (Vec::new(), Vec::new());
        for (all_columns, rows) in sheets.iter().flat_map(|rows| lists(rows)) {
            warnings.extend(all_columns.first().and_then(|it| it.overlooked_in(rows)));
            for (columns, row) in all_columns.iter().cartesian_product(rows) {
                let Some(person) = columns.person(row, exercises, &mut warnings)? else {
                    continue;
                };
                if !person.id.is_empty() && !doubts::is_usual_id(&person.id) {
                    unusual_ids.push(row.fault(doubts::unusual_id(&person.id)));
                }
                let key = Some(id_key(&person.id)).filter(|key| !key.is_empty());
                let index = key.map_or(people.len(), |key| {
                    *indices.entry(key).or_insert(people.len())
                });
                match people.get_mut(index) {
                    None => people.push(person),
                    // A student with two topics may have a row for each.
                    Some(known) if known.name.replace(' ', "") == person.name.replace(' ', "") => {
                        known.topics = known
                            .topics
                            .drain(..)
                            .chain(person.topics)
                            .unique()
                            .collect();
                    }
                    Some(known) => {
                        let (id, first, second) = (&person.id, &known.name, &person.name);
                        return Err(row.fault(text!(
                            "{first} and {second} both have the number {id}",
                            "{first} 与 {second} 的学号都是 {id}",
                        )));
                    }
                }
            }
        }
        if people.is_empty() {
            return Err(text!(
                "no students were found; a roster needs a header such as `id,name` or `学号,姓名`, and a row for each student below it",
                "没有找到学生；名单须有“学号”“姓名”两列的表头，其下每行一名学生",
            )
            .into());
        }
        // If most numbers are unusual, the school uses another kind of id, such as e-mail
        // addresses.
        if 2 * unusual_ids.len() <= people.len() {
            warnings.extend(unusual_ids);
        }
        Ok(Roster { people, warnings })
    }
}
