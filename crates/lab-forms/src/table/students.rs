//! Decides which student each row of a form is for.

use itertools::Itertools;
use lab_class::{Platform, Transcript, id_key, squeezed};
use lab_course::Failure;
use lab_judge::regex;
use lab_kit::{half_width, text};

use super::notes::{Note, Notes};

/// What a row says about its student. Any part may be empty.
#[derive(Debug, Clone, Default)]
pub(super) struct Listed {
    /// The platform's own number.
    pub(super) account: Option<(Platform, String)>,
    /// Whatever may be the student's number, the likeliest first.
    pub(super) ids: Vec<String>,
    pub(super) name: String,
}

/// The student of each of the `rows`. It notes who is in only one of the two lists.
pub(super) fn find<'a>(
    rows: &[Listed],
    class: &'a [Transcript],
    notes: &mut Notes,
) -> Result<Vec<Option<&'a Transcript>>, Failure> {
    let class = Class::new(class);
    let by_number = rows.iter().map(|row| class.by_number(row)).collect_vec();
    let mut found = Vec::new();
    for (row, numbered) in rows.iter().zip(&by_number) {
        let named = class.by_name(row);
        let student = match (&numbered[..], &named[..]) {
            (&[one], _) if named.contains(&one) => Ok(one),
            (&[one], []) => {
                let own = &class.students[one];
                if row.account.is_none() && !row.name.is_empty() && !own.name.is_empty() {
                    notes.list(Note::OtherName, format!("{} / {}", row.label(), own.name));
                }
                Ok(one)
            }
            ([], _) => {
                let is_free = |at: &usize| !by_number.iter().any(|it| it.contains(at));
                let candidates = named.iter().copied().filter(is_free);
                let candidates = candidates.filter(|&at| row.may_be(&class.students[at]));
                let namesakes = (rows.iter().zip(&by_number))
                    .filter(|(it, numbered)| numbered.is_empty() && it.name == row.name);
                match candidates.collect_vec()[..] {
                    [] => Err(Note::OnlyInForm),
                    [one] if namesakes.map(|(it, _)| (&it.account, &it.ids)).all_equal() => {
                        notes.list(Note::FoundByName, row.label());
                        Ok(one)
                    }
                    _ => Err(Note::TwoStudents),
                }
            }
            _ => Err(Note::TwoStudents),
        };
        let student = student.map_err(|note| notes.list(note, row.label()));
        found.push(student.ok());
    }
    if found.iter().all(Option::is_none) {
        return Err(nobody(rows, class.students));
    }
    for at in (0..class.students.len()).filter(|&at| !found.contains(&Some(at))) {
        notes.list(Note::OnlyInGradebook, &class.students[at].handle);
    }
    let student = |at: Option<usize>| Some(&class.students[at?]);
    Ok(found.into_iter().map(student).collect())
}

/// The students, with the forms in which their numbers and names are compared.
struct Class<'a> {
    students: &'a [Transcript],
    ids: Vec<String>,
    names: Vec<String>,
    /// Whether the download gave everyone the same name, as Moodle does under blind marking.
    is_anonymous: bool,
}

impl<'a> Class<'a> {
    fn new(students: &'a [Transcript]) -> Class<'a> {
        let with_account = students.iter().filter(|it| it.account.is_some());
        let accounts = with_account.map(|it| &it.account_name).collect_vec();
        Class {
            students,
            is_anonymous: accounts.len() > 1 && accounts.iter().all_equal(),
            ids: students.iter().map(|it| id_key(&it.id)).collect(),
            names: students.iter().map(|it| words(&it.name).concat()).collect(),
        }
    }

    /// Everyone whom the row's account or its student number points to.
    fn by_number(&self, row: &Listed) -> Vec<usize> {
        let has_account = |it: &Transcript| {
            it.account.is_some()
                && it.account == row.account
                && (self.is_anonymous || !row.is_another_than(it))
        };
        let with_id = |id: &String| {
            let key = id_key(id);
            let found = self
                .ids
                .iter()
                .positions(|own| !key.is_empty() && *own == key);
            let (same, similar): (Vec<_>, _) = found.partition(|&at| self.students[at].id == *id);
            [same, similar].into_iter().find(|it| !it.is_empty())
        };
        let by_id = row.ids.iter().find_map(with_id).unwrap_or_default();
        let by_account = self.students.iter().positions(has_account);
        by_account.chain(by_id).unique().collect()
    }

    /// A platform may put the family name first or last.
    fn by_name(&self, row: &Listed) -> Vec<usize> {
        let words = words(&row.name);
        let orders =
            (0..words.len().min(5)).map(|at| [&words[at..], &words[..at]].concat().concat());
        let orders = orders.collect_vec();
        (self.names.iter().positions(|it| orders.contains(it))).collect()
    }
}

impl Listed {
    /// A row of a platform's file. Schools put the student's number into any of the `others`, such
    /// as the e-mail address, or into the name.
    pub(super) fn on_platform<'a>(
        account: (Platform, String),
        name: &'a str,
        others: impl Iterator<Item = &'a str>,
    ) -> Listed {
        let number = regex!(r"(?:(?-u:\b)[A-Za-z]{1,2})?[0-9]{4,}");
        let in_name = number.find(name).map(|it| it.as_str());
        let others = others.filter_map(|cell| cell.split('@').next());
        let ids = others
            .chain(in_name)
            .filter_map(|it| lab_class::table::student_number(it).ok());
        Listed {
            account: Some(account),
            ids: ids.filter(|it| !it.is_empty()).collect(),
            name: name.to_owned(),
        }
    }

    /// Moodle numbers groups and participants separately, so a group's number may be the number of
    /// somebody in another group. Only the name shows that.
    fn is_another_than(&self, student: &Transcript) -> bool {
        let is_in = |name: &str| {
            words(&self.name)
                .iter()
                .all(|it| squeezed(name).contains(it))
        };
        matches!(self.account, Some((Platform::Moodle, _)))
            && !is_in(&student.account_name)
            && !is_in(&student.name)
    }

    /// Whether no number speaks against a `student` who has the same name.
    fn may_be(&self, student: &Transcript) -> bool {
        let has_other_account = matches!((&self.account, &student.account), (Some(one), Some(other)) if one.0 == other.0);
        // A platform's login may be any word.
        let is_a_number = |id: &String| {
            self.account.is_none()
                || (id.len() == student.id.len() && id.bytes().all(|it| it.is_ascii_digit()))
        };
        !has_other_account && (student.id.is_empty() || !self.ids.iter().any(is_a_number))
    }

    fn label(&self) -> String {
        let account = self.account.as_ref().map(|(_, number)| number);
        let number = self.ids.first().filter(|it| it.contains(char::is_numeric));
        let parts = number.or(account).into_iter().chain([&self.name]);
        parts.filter(|it| !it.is_empty()).join("-")
    }
}

/// The words of a name, without any number, sign or remark in brackets.
fn words(name: &str) -> Vec<String> {
    let name = half_width(name);
    let name = regex!(r"\(.*?\)|(?:(?-u:\b)[A-Za-z]{1,2})?[0-9]{4,}").replace_all(&name, " ");
    let words = name.split([' ', ',', '_', '-']).map(squeezed);
    words.filter(|word| !word.is_empty()).collect()
}

fn nobody(rows: &[Listed], class: &[Transcript]) -> Failure {
    let Some(row) = rows.first().map(Listed::label) else {
        return Failure::from(text!(
            "the form lists no students; use one that has the class's student numbers in it",
            "表格中没有学生；请使用带有本班学号的表格",
        ));
    };
    let student = class.first().map_or("-", |it| &it.handle);
    Failure::from(text!(
        "none of its students is in the gradebook. The form starts with {row}, and the gradebook with {student}. Is it for another class or another assignment? If teams handed in, run `grade` with a roster first",
        "表格中的学生都不在成绩册中：表格的第一人是 {row}，成绩册的第一人是 {student}。这是否是其他班级或其他作业的表格？如果是按小组提交的，请先带上名单重新运行 grade",
    ))
}
