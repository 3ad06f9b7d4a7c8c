//! Writes what a school keeps of a course: each student's work and marks, and how to grade again.

mod contents;
mod regrade;

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_class::{ResultsFolder, Transcript, feedback_path, safe_name};
use lab_course::{Failure, MarkItem};
use lab_forms::MarkingSheets;
use lab_kit::{Lang, text};

use super::{CurrentMarks, reopen};
use crate::Installation;
use contents::Contents;

/// The folders of `sources/` that have programs which got no mark.
const NOT_GRADED: [&str; 3] = ["ungraded", "candidates", "replaced"];

/// What to archive, and where.
#[derive(Debug)]
pub struct ArchiveRequest {
    /// The results of `grade`.
    pub grades: PathBuf,
    /// The school's marking sheet, if it has one.
    pub form: Option<PathBuf>,
    /// A new folder, or a new zip.
    pub out: PathBuf,
    /// The language to use if the results do not record theirs.
    pub lang: Lang,
}

/// What the instructor should know about an archive.
#[derive(Debug)]
pub struct Archived {
    /// The number of students.
    pub students: usize,
    /// What was filled in on the marking sheets.
    pub summary: Vec<Failure>,
    /// What is missing or doubtful.
    pub warnings: Vec<Failure>,
}

/// Brings the results up to date with the marks that have been entered, and archives them.
pub fn archive(cardlab: &Installation, request: &ArchiveRequest) -> Result<Archived, Failure> {
    let ArchiveRequest { grades, out, .. } = request;
    check_is_new(out)?;
    let marks = CurrentMarks::read(cardlab, grades, None, request.lang)?;
    let (students, lang) = (&marks.class.students, marks.lang);
    let sheets = MarkingSheets::new(request.form.as_deref(), &marks.vocabulary())?;
    let (mut contents, mut warnings) = (Contents::default(), sheets.warnings.clone());

    warnings.extend(marks.bring_pages_up_to_date(cardlab, grades)?);

    let command = if super::saved::can_reopen(grades) {
        warnings.extend(marks.warnings.clone());
        let mut cardlab = cardlab.clone();
        let graded = reopen(&mut cardlab, grades)?.request;
        let (command, missing) = regrade::add(&mut contents, &cardlab, &graded)?;
        warnings.extend(missing);
        Some(command)
    } else {
        warnings.push(Failure::from(text!(
            "the settings of these results cannot be found, so the archive has only the marks of grades.json; run `grade` again first to archive the settings too",
            "找不到批改时所用的设置，存档中只有 grades.json 中的成绩；如需连同设置一并存档，请先重新运行 grade",
        )));
        None
    };

    let mut lacking = [Vec::new(), Vec::new()];
    for (student, sheet) in students.iter().zip(sheets.files()) {
        let folder = folder_of(student, students, lang);
        contents.add(
            folder.join(lang.pick("marking-sheet.docx", "评分表.docx")),
            sheet,
        );
        let found = add_work(&mut contents, &folder, student, grades, lang)?;
        for (list, _) in lacking
            .iter_mut()
            .zip(found)
            .filter(|(_, is_found)| !is_found)
        {
            list.push(student.handle.as_str());
        }
    }
    contents.add(
        lang.pick("marking-sheets.docx", "评分表（全部）.docx"),
        sheets.all_in_one()?,
    );
    for name in ResultsFolder::MAIN_FILES
        .iter()
        .filter(|it| it.starts_with("grades."))
    {
        contents.copy(name, &grades.join(name))?;
    }
    let gaps = what_is_lacking(&lacking);
    contents.add("README.txt", readme(&marks, command, &gaps));
    contents.write(out)?;
    warnings.extend(gaps);
    Ok(Archived {
        students: students.len(),
        summary: sheets.summary,
        warnings,
    })
}

fn check_is_new(out: &Path) -> Result<(), Failure> {
    let is_empty_folder = fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none());
    if out.exists() && !is_empty_folder {
        let out = out.display();
        return Err(Failure::from(text!(
            "{out} exists already, and an archive never replaces anything; give --out a new name",
            "{out} 已存在，存档不会覆盖任何文件；请用 --out 另取一个名称",
        )));
    }
    Ok(())
}

fn folder_of(student: &Transcript, all: &[Transcript], lang: Lang) -> PathBuf {
    let top = Path::new(lang.pick("students", "学生材料"));
    let class = match &student.class {
        Some(class) => safe_name(class),
        None if all.iter().any(|it| it.class.is_some()) => {
            lang.pick("no-class", "未分班").to_owned()
        }
        None => String::new(),
    };
    top.join(class).join(safe_name(&student.handle))
}

/// Adds a student's files from the results. Returns whether they have any source, and any report.
fn add_work(
    contents: &mut Contents,
    folder: &Path,
    student: &Transcript,
    grades: &Path,
    lang: Lang,
) -> Result<[bool; 2], Failure> {
    let handle = safe_name(&student.handle);
    let page = grades.join(feedback_path(&handle));
    contents.copy(folder.join(lang.pick("feedback.html", "反馈.html")), &page)?;

    let topics = student.scores.keys().filter_map(|item| match item {
        MarkItem::Topic(name) => Some(name.as_str()),
        _ => None,
    });
    let (sources, mut has_source) = (folder.join(lang.pick("source", "源程序")), false);
    for tree in topics.chain(NOT_GRADED).map(safe_name).unique() {
        let own = grades.join("sources").join(&tree).join(&handle);
        has_source |= contents.copy(sources.join(tree), &own)?;
    }
    let reports = grades.join("reports").join(&handle);
    let has_report = contents.copy(folder.join(lang.pick("report", "报告")), &reports)?;
    Ok([has_source, has_report])
}

fn what_is_lacking([source, report]: &[Vec<&str>; 2]) -> Vec<Failure> {
    let listed = |handles: &[&str]| (!handles.is_empty()).then(|| handles.join(", "));
    let no_source = listed(source).map(|students| {
        Failure::from(text!(
            "no source from: {students}",
            "下列学生没有源程序：{students}"
        ))
    });
    let no_report = listed(report).map(|students| {
        Failure::from(text!(
            "no report from: {students}",
            "下列学生没有报告：{students}"
        ))
    });
    no_source.into_iter().chain(no_report).collect()
}

fn readme(marks: &CurrentMarks, command: Option<String>, gaps: &[Failure]) -> String {
    let (lang, version, folder) = (marks.lang, env!("CARGO_PKG_VERSION"), regrade::FOLDER);
    let layout = lang.pick(
        "grades.xlsx has the marks, as do grades.csv and grades.json. Under students, each student has their source, report, marking sheet and feedback. marking-sheets.docx has every sheet, for printing.",
        "grades.xlsx 是成绩表（grades.csv、grades.json 内容相同）。“学生材料”中是每名学生的源程序、报告、评分表和反馈。“评分表（全部）.docx”供打印。",
    );
    let mut paragraphs = vec![marks.class.title.clone(), layout.to_owned()];
    paragraphs.extend(gaps.iter().map(|it| it.message(lang).to_owned()));
    paragraphs.extend(command.map(|command| {
        text!(
            "The folder {folder} has the hand-ins as they were downloaded, the settings and the marks by hand. Its seed is secret, so keep it from students. To make the gradebook again with cardlab {version}, run this in that folder:\n\n    {command}",
            "{folder} 文件夹中是下载的原始作业、课程设置和人工评分，其中含有随机种子，请勿交给学生。用 cardlab {version} 在该文件夹中运行下面的命令，即可重新得到成绩表：\n\n    {command}",
        )
        .render(lang)
    }));
    paragraphs.join("\n\n") + "\n"
}
