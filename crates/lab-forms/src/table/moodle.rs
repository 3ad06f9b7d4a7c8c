//! Moodle's grading worksheet for one assignment.
//!
//! Its headers are in the teacher's language, but their order is fixed: the participant, some
//! columns about them, the grade, its maximum or its scale, and later the feedback comments.

use itertools::Itertools;
use lab_class::{ID_HEADERS, Platform, Score, Transcript, safe_name, squeezed};
use lab_course::{Failure, MarkItem};
use lab_judge::regex;
use lab_kit::text;
use lab_office::excel::{Content, Place, Rule, Sheet};
use lab_office::xml::escape;

use super::filler::{Column, Filler, Outcome, band_among};
use super::notes::Note;
use super::students::{self, Listed};
use super::{number, used_rows};
use crate::Field;

/// Marks our own comment, so that a later run can tell it from the instructor's.
const OUR_PARAGRAPH: &str = r#"<p class="cardlab">"#;

pub(super) struct MoodleWorksheet<'a> {
    sheet: &'a Sheet,
    header: u32,
    /// The column with `Participant 123`.
    identifier: u32,
    /// Each participant's row, and their number.
    participants: Vec<(u32, String)>,
}

impl<'a> MoodleWorksheet<'a> {
    pub(super) fn recognise(sheet: &'a Sheet) -> Option<MoodleWorksheet<'a>> {
        let participant = regex!(r"^(?:\p{L}{3,}[\p{L} /*:]*) ?([0-9]+)$");
        let number_in = |cell: &str| Some(participant.captures(cell.trim())?[1].to_owned());
        let rows = used_rows(sheet);
        let header = *rows.iter().find(|&&row| sheet.row(row).count() >= 5)?;
        let is_identifier = |&(_, cell): &(u32, &str)| {
            ["identifier", "标识符", "识别码", "識別碼"].contains(&squeezed(cell).as_str())
        };
        let named = sheet.row(header).find(is_identifier);
        let (identifier, title) = named.or(sheet.row(header).next())?;
        let below = rows.into_iter().filter(|&row| row > header).collect_vec();
        let with_number =
            |&row: &u32| Some((row, number_in(sheet.text(Place::new(row, identifier)))?));
        let worksheet = MoodleWorksheet {
            sheet,
            header,
            identifier,
            participants: below.iter().filter_map(with_number).collect(),
        };
        // In a language that we do not know, everything else must fit.
        let has_the_shape = worksheet.participants.len() == below.len()
            && !ID_HEADERS.contains(&squeezed(title).as_str())
            && worksheet.maximum_column().is_some()
            && worksheet.column("^(?:学号|學號|总评.*)$").is_none();
        (!worksheet.participants.is_empty() && (named.is_some() || has_the_shape))
            .then_some(worksheet)
    }

    /// Returns the folders for the zip of feedback files, each with its student's handle.
    pub(super) fn fill(&self, filler: &mut Filler) -> Result<Vec<(String, String)>, Failure> {
        let grade = self.grade_column(filler)?;
        let comments = self.column("^(?:feedbackcomments|.*评语|.*評語)$|^(?:反馈|回饋)");
        if comments.is_none() {
            filler.notes.warn(text!(
                "the worksheet has no column for comments; to get one, turn on “Feedback comments” in the assignment's settings",
                "评分表中没有评语一列；如需填写评语，请在作业设置中启用反馈评语后重新下载",
            ));
        }
        let can_be_changed =
            self.column("gradecanbechanged|(?:更改|修改|變更).*成[绩績]$|成[绩績]可");
        let listed = self.participants.iter().map(|it| self.listed(it));
        let class = &filler.vocabulary.class.students;
        let found = students::find(&listed.collect_vec(), class, &mut filler.notes)?;

        let mut folders = Vec::new();
        for ((row, number), student) in self.participants.iter().zip(found) {
            let Some(student) = student else { continue };
            if can_be_changed.is_some_and(|it| ["No", "否"].contains(&self.cell(*row, it))) {
                filler.notes.list(Note::Locked, &student.handle);
                continue;
            }
            // Feedback that is unfinished, or that states another mark, must not reach the student.
            let outcome = filler.fill(&grade, *row, student);
            let is_absent = matches!(student.score(&MarkItem::Total), Score::Absence(_));
            if outcome == Outcome::Filled || (is_absent && self.cell(*row, grade.index).is_empty())
            {
                if let Some(column) = comments {
                    self.add_comment(filler, Place::new(*row, column), student);
                }
                // Moodle splits the folder's name at its underscores.
                let name = safe_name(&student.handle).replace('_', "-");
                let folder = format!("{name}_{number}_assignsubmission_file_");
                folders.push((folder, student.handle.clone()));
            }
        }
        Ok(folders)
    }

    fn cell(&self, row: u32, column: u32) -> &'a str {
        self.sheet.text(Place::new(row, column)).trim()
    }

    /// The first column whose squeezed header matches `pattern`.
    fn column(&self, pattern: &str) -> Option<u32> {
        let pattern = regex::Regex::new(pattern).expect("the pattern is valid");
        let mut headers = self.sheet.row(self.header);
        headers.find_map(|(column, cell)| pattern.is_match(&squeezed(cell)).then_some(column))
    }

    /// The column after the grade. It is the same in every row: `100.00`, or the lines of a scale.
    fn maximum_column(&self) -> Option<u32> {
        let has_the_shape = |&column: &u32| {
            let mut cells = self.participants.iter().map(|it| self.cell(it.0, column));
            let shape = regex!(r"^[0-9]+[.,][0-9]+$|\n");
            cells.all_equal_value().is_ok_and(|it| shape.is_match(it))
        };
        let by_shape = || {
            self.sheet
                .row(self.header)
                .map(|it| it.0)
                .find(has_the_shape)
        };
        let named = self.column("^(?:maximumgrade|scale|最高(?:成[绩績]|得?分数?)|量[表尺])$");
        named.or_else(by_shape).filter(|&column| column > 1)
    }

    fn grade_column(&self, filler: &Filler) -> Result<Column, Failure> {
        let unknown = || {
            Failure::from(text!(
                "this looks like Moodle's grading worksheet, but it has no “Grade” column with a “Maximum grade” above 0 or a “Scale” after it; download it again, and leave it as it is",
                "这像是 Moodle 的评分表，但没有找到“成绩”一列及其后的“最高成绩”（须大于 0）或“量表”；请重新下载，不要改动",
            ))
        };
        let maximum = self.maximum_column().ok_or_else(unknown)?;
        let index = self.column("^(?:grade|成[绩績])$").unwrap_or(maximum - 1);
        let mut maxima = self.participants.iter().map(|it| self.cell(it.0, maximum));
        let maximum = maxima.all_equal_value().map_err(|_| unknown())?;
        let vocabulary = filler.vocabulary;
        let mut mark = match vocabulary.set_by_course("Moodle") {
            Some(Field::Mark(mark)) => mark,
            _ => vocabulary.total(),
        };
        let (field, rule) = match number(maximum) {
            Some(out_of) if out_of > 0.0 => {
                mark.scale_for_platform(out_of);
                (Field::Mark(mark), None)
            }
            None if maximum.contains('\n') => {
                // Moodle compares a grade with these exactly, spaces included.
                let scale = maximum.lines().map(str::to_owned).collect_vec();
                check_scale(&scale, filler)?;
                mark.scale_for_platform(lab_judge::Graded::MAX);
                (Field::Band(mark), Some(Rule::List(scale)))
            }
            _ => return Err(unknown()),
        };
        Ok(Column {
            sheet: 0,
            index,
            header: self.cell(self.header, index).to_owned(),
            field,
            rule,
            takes_absences: false,
        })
    }

    fn listed(&self, (row, number): &(u32, String)) -> Listed {
        let about_them = || self.sheet.row(self.header);
        let name = about_them().find(|it| {
            regex!("name$|姓名|全名").is_match(&squeezed(it.1))
                && !squeezed(it.1).starts_with("user")
        });
        // The name comes second in any language. Under blind marking, the status does.
        let second = Some(self.identifier + 1)
            .filter(|&it| Some(it) != self.column("^(?:status|状态|狀態)$"));
        let name = name.map(|(column, _)| column).or(second);
        let name = name.map_or("", |column| self.cell(*row, column));
        let may_have_number =
            regex!("idnumber|username|mail|[学學帐账帳][号號]|id[号號]|用户名|[邮郵]");
        let others = about_them().filter(|it| may_have_number.is_match(&squeezed(it.1)));
        let others = others.map(|(column, _)| self.cell(*row, column));
        let account = (Platform::Moodle, number.clone());
        Listed::on_platform(account, name, others)
    }

    /// Puts our comment after whatever the instructor has written on Moodle.
    fn add_comment(&self, filler: &mut Filler, place: Place, student: &Transcript) {
        let old = self.sheet.text(place);
        let ours = format!("{OUR_PARAGRAPH}{}</p>", escape(&student.comment));
        let earlier = old.find(OUR_PARAGRAPH).and_then(|start| {
            let length = old[start..].find("</p>")? + "</p>".len();
            Some(&old[start..start + length])
        });
        let new = match earlier {
            _ if student.comment.is_empty() => return,
            Some(earlier) if earlier != ours && !filler.may_replace => {
                let header = self.cell(self.header, place.column);
                return (filler.notes).list(Note::Kept, format!("{} {header}", student.handle));
            }
            Some(earlier) => old.replacen(earlier, &ours, 1),
            None => format!("{old}{ours}"),
        };
        let meaning = text!("the comment", "评语").to_strings();
        (filler.notes).count(self.cell(self.header, place.column), &meaning, 1);
        if new != old {
            filler.changes.insert((0, place), Content::Text(new));
        }
    }
}

fn check_scale(scale: &[String], filler: &Filler) -> Result<(), Failure> {
    let course = filler.vocabulary.course;
    let is_missing = |band: &&String| band_among(scale, band, course).is_none();
    let mut bands = course.bands.iter().map(|(band, _)| band);
    let (Some(band), scale) = (bands.find(is_missing), scale.join(", ")) else {
        return Ok(());
    };
    Err(Failure::from(text!(
        "the assignment is graded on the scale {scale}, which has no “{band}”; use the scale's names under [bands] in course.toml",
        "此作业按量表（{scale}）评分，其中没有“{band}”；请在 course.toml 的 [bands] 中改用量表中的名称",
    )))
}
