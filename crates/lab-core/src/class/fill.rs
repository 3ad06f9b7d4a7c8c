//! Writes a filled copy of a school's or a platform's form.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use lab_class::feedback_path;
use lab_course::Failure;
use lab_course::disk::{self, cannot_read, cannot_write};
use lab_forms::TableForm;
use lab_kit::{Lang, text};
use lab_office::Kind;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{CurrentMarks, sheets};
use crate::Installation;
use crate::paths::{extension, is_same};

/// What to fill in, and with which marks.
#[derive(Debug)]
pub struct FillRequest {
    /// The form, which is never changed. `None` for our own marking sheet.
    pub form: Option<PathBuf>,
    /// The results of `grade`.
    pub grades: PathBuf,
    /// Other settings than those that the class was graded with.
    pub course_file: Option<PathBuf>,
    /// The copy, or a folder for it.
    pub out: PathBuf,
    /// Whether a mark that the form already has is replaced.
    pub may_replace: bool,
    /// The language, if the results do not record theirs.
    pub lang: Lang,
}

/// What was written.
#[derive(Debug, Default)]
pub struct FillOutcome {
    /// The files.
    pub written: Vec<PathBuf>,
    /// What was filled in.
    pub summary: Vec<Failure>,
    /// What the instructor should look at.
    pub warnings: Vec<Failure>,
}

/// Fills in the form. Nothing is written if it is not understood.
pub fn fill(cardlab: &Installation, request: &FillRequest) -> Result<FillOutcome, Failure> {
    let course_file = request.course_file.as_deref();
    let marks = CurrentMarks::read(cardlab, &request.grades, course_file, request.lang)?;
    let mut outcome = FillOutcome::default();
    outcome.warnings.extend(marks.warnings.clone());

    let path = match request.form.as_deref() {
        Some(path) if !sheets::is_for_word(path) => path,
        for_word => {
            sheets::fill(for_word, &marks, &request.out, &mut outcome)?;
            return Ok(outcome);
        }
    };
    let form = TableForm::open(path)?;
    let out = place_for_copy(path, &request.out, form.is_workbook())?;
    let filled = form.fill(marks.vocabulary(), request.may_replace);
    let filled = filled.map_err(|why| why.in_file(&path.display().to_string()))?;
    let bytes = match extension(&out).as_str() {
        "xls" => lab_office::to_old_format(&filled.bytes, Kind::Excel)?,
        _ => filled.bytes,
    };
    outcome.summary = filled.summary;
    outcome.warnings.extend(filled.warnings);

    let mut files = vec![(out.clone(), bytes)];
    if !filled.feedback_folders.is_empty() {
        outcome
            .warnings
            .extend(marks.bring_pages_up_to_date(cardlab, &request.grades)?);
        let stem = out.file_stem().unwrap_or_default().display();
        match feedback_zip(&filled.feedback_folders, &request.grades) {
            Ok(zip) => files.push((out.with_file_name(format!("{stem}-feedback.zip")), zip)),
            Err(why) => outcome.warnings.push(why),
        }
    }
    for (path, bytes) in files {
        outcome.save(path, &bytes)?;
    }
    Ok(outcome)
}

impl FillOutcome {
    /// Writes a whole file. One that is in the way may have been edited, so it is kept as a backup.
    pub(super) fn save(&mut self, path: PathBuf, bytes: &[u8]) -> Result<(), Failure> {
        let mut write = || -> io::Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let draft = disk::draft(&path, bytes)?;
            if disk::read_if_there(&path)?.is_some_and(|old| old != bytes) {
                let backup = disk::backup_path(&path);
                fs::rename(&path, &backup)?;
                let (path, backup) = (path.display(), backup.display());
                self.warnings.push(Failure::from(text!(
                    "{path} was there already, and is kept as {backup}",
                    "{path} 原已存在，已保留为 {backup}",
                )));
            }
            draft.persist(&path)?;
            Ok(())
        };
        write().map_err(|error| cannot_write(&path, error))?;
        self.written.push(path);
        Ok(())
    }
}

/// The copy's path, whose extension must not say that it is another kind of file.
fn place_for_copy(form: &Path, out: &Path, is_workbook: bool) -> Result<PathBuf, Failure> {
    let mut out = out.to_owned();
    let is_folder = out.to_string_lossy().ends_with(std::path::is_separator);
    if is_folder || out.is_dir() {
        out.push(form.file_name().unwrap_or_default());
    }
    let (right, wrong): (_, &[&str]) = match is_workbook {
        true => ("xlsx", &["csv", "txt", "docx", "pdf", "zip"]),
        false => ("csv", &["xlsx", "xls", "docx", "pdf", "zip"]),
    };
    if is_same(&out, form) {
        Err(Failure::from(text!(
            "--out names the form itself, which is never changed; choose another name for the copy",
            "--out 指向的是表格原件；原件不会被改动，请给填好的文件另取一个名字",
        )))
    } else if wrong.contains(&extension(&out).as_str()) {
        Err(Failure::from(text!(
            "the copy has the format of the form, so --out must end in .{right}",
            "填好的文件与原表格式相同，--out 的扩展名应为 .{right}",
        )))
    } else {
        Ok(out)
    }
}

/// Each student's page, in the folder that Moodle knows them by.
fn feedback_zip(folders: &[(String, String)], grades: &Path) -> Result<Vec<u8>, Failure> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (folder, handle) in folders {
        let path = grades.join(feedback_path(handle));
        let page = fs::read(&path).map_err(|error| {
            let lab_kit::Text { en, zh } = cannot_read(&path, error).text().clone();
            Failure::from(text!(
                "there is no zip of the feedback pages, so run `grade` again: {en}",
                "未生成反馈页的压缩包，请重新运行 grade：{zh}",
            ))
        })?;
        let name = format!("{folder}/feedback.html");
        let started = zip.start_file(name, SimpleFileOptions::default());
        (started.map_err(io::Error::other))
            .and_then(|()| zip.write_all(&page))
            .map_err(|error| cannot_write(folder.as_ref(), error))?;
    }
    let zip = zip.finish().expect("writing to memory cannot fail");
    Ok(zip.into_inner())
}
