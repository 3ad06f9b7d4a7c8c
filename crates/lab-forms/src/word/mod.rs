//! A marking sheet (评分表) in Word for each student.
//!
//! A school's form is read once. `rubric`, `boxes` and `question` find its places, `meaning` and
//! `whole` decide what each asks for, and the `plan` then fills it in for each student.

mod account;
mod boxes;
mod columns;
mod comment;
mod details;
mod grid;
mod meaning;
mod plain;
mod plan;
mod question;
mod rubric;
mod synonyms;
#[cfg(test)]
mod tests;
mod together;
mod whole;

use std::path::Path;

use lab_course::Failure;
use lab_kit::text;
use lab_office::{Kind, Package, word, xml};

use crate::{Field, Vocabulary};
use plan::Plan;

/// A marking sheet has far fewer, and reading a table takes longer than in proportion to its size.
const MOST_CELLS: usize = 2000;

/// The limit on the text of all the students' sheets together.
const MOST_MIB: usize = 300;

/// `field` as a marking sheet has it. The course's rounding is only for the total, because parts
/// that were rounded too would no longer add up to it.
fn unrounded(mut field: Field) -> Field {
    if let Field::Mark(mark) | Field::Band(mark) = &mut field
        && !mark.is_total()
    {
        mark.decimals = 2;
    }
    field
}

/// The marking sheets of a class.
#[derive(Debug)]
pub struct MarkingSheets {
    form: Package,
    main_part: String,
    /// Each student's version of the main part, in the class's order.
    sheets: Vec<String>,
    /// What was filled in and what was not, a line at a time.
    pub summary: Vec<Failure>,
    /// What the instructor should check before signing.
    pub warnings: Vec<Failure>,
}

impl MarkingSheets {
    /// Fills in the school's `form`, or our plain one if there is none.
    pub fn new(form: Option<&Path>, words: &Vocabulary) -> Result<MarkingSheets, Failure> {
        let mut sheets = match form {
            Some(path) => MarkingSheets::in_form(Package::open(path, Kind::Word)?, words)
                .map_err(|why| why.in_file(&path.display().to_string()))?,
            None => MarkingSheets::plain(words)?,
        };
        sheets
            .warnings
            .extend(account::check_totals(&words.class.students));
        sheets.warnings.extend(account::check_bands(words));
        Ok(sheets)
    }

    fn in_form(form: Package, words: &Vocabulary) -> Result<MarkingSheets, Failure> {
        let (main_part, students) = (form.main_part()?, &words.class.students);
        let text = form.text(&main_part)?.to_owned();
        let tree = word::parse(&text)?;
        let body = word::body(&tree);
        if xml::descendants(body, "tc").count() > MOST_CELLS
            || text.len() * students.len() > MOST_MIB << 20
        {
            return Err(Failure::from(text!(
                "it is too long for a marking sheet (the limits are {MOST_CELLS} cells, and {MOST_MIB} MiB for the class); delete its other pages",
                "作为评分表，此文件太长（上限为 {MOST_CELLS} 个单元格、全班合计 {MOST_MIB} MiB）；请删去其他页",
            )));
        }
        let plan = Plan::read(body, words);
        plan.check()?;
        Ok(MarkingSheets {
            sheets: students.iter().map(|it| plan.fill(it, words)).collect(),
            summary: plan.summary(words),
            warnings: Vec::from_iter(plan.check_sums(words)),
            form,
            main_part,
        })
    }

    fn plain(words: &Vocabulary) -> Result<MarkingSheets, Failure> {
        let form = Package::of_word(include_str!("plain.xml"));
        let students = words.class.students.iter();
        Ok(MarkingSheets {
            main_part: form.main_part()?,
            form,
            sheets: students.map(|it| plain::sheet(it, words)).collect(),
            summary: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// The file of each student, in the class's order.
    pub fn files(&self) -> impl Iterator<Item = Vec<u8>> {
        let mut package = self.form.clone();
        self.sheets.iter().map(move |sheet| {
            package.set(&self.main_part, sheet.as_str());
            package.to_bytes()
        })
    }

    /// One file with every student's sheet.
    pub fn all_in_one(&self) -> Result<Vec<u8>, Failure> {
        Ok(together::join(&self.form, &self.sheets)?.to_bytes())
    }
}
