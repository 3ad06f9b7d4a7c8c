//! `report`: run the exercises, ours or a student's, and write the lab report.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use itertools::Itertools;
use lab_core::report::{self, OpenArchive, StudentSubjects};
use lab_core::student::{self, Check, StudentFolder, TopicWork};
use lab_core::{Installation, paths};
use lab_course::{CourseSettings, Failure, ReportRules};
use lab_judge::Verdict;
use lab_kit::{Lang, cli, text};
use lab_report::{Format, Notes, Request, Solution, Subject, Template};

use crate::edition::{self, Edition};
use crate::options::{self, chosen};
use crate::{Entry, places, plain, print, standing};

pub(crate) const NAME: &str = "report";

const REFERENCE_FIGURES: &str = "reference-figures";

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Run the exercises and write a lab report from their output",
        "运行各题的程序，用实际输出生成课程设计报告",
    );
    let listed = options::list_of(topics, lang);
    let closing = text!(
        "{listed}\n\nThe exit status is 1 if any test fails. The report is still written.",
        "{listed}\n\n只要有测试未通过，退出码就是 1，但报告照常生成。",
    );
    let topic = options::topic_argument(topics, lang).help(lang.pick(
        "The exercises to cover (default: the course's, or all; for a student, those that are started)",
        "要写入报告的题目（默认为课程布置的各题或全部；学生的报告默认为已动手的各题）",
    ));
    let from = options::path_option("from", "PATH", lang).help(lang.pick(
        "Report on a student's folder, zip or source file (default: the student's folder that you are in, or else the reference solutions)",
        "为学生的文件夹、zip 或源文件生成报告（默认为当前所在的学生文件夹；不在其中则用参考程序）",
    ));
    let format = options::format_option(lang).help(lang.pick(
        "The files to write (default: html,md); pdf needs typst",
        "报告的格式（默认为 html,md）；生成 pdf 须安装 typst",
    ));
    let course = options::path_option("course", "FILE", lang).help(lang.pick(
        "Take the cover, fonts and sections from here (default: a student's lab.toml, or course.toml if it is here)",
        "封面、字体和章节的设置（默认取自学生的 lab.toml，或当前文件夹中的 course.toml）",
    ));
    let template = options::path_option("template", "FILE", lang).help(lang.pick(
        "Write report.docx inside this Word file of your school's (default: the course's, if it has one)",
        "把 report.docx 写入学校的 Word 模板（默认用课程指定的模板）",
    ));
    let out = options::path_option("out", "DIR", lang).help(lang.pick(
        "The folder to write to (default: report, or target/report in cardlab's repository)",
        "输出文件夹（默认为 report，在 cardlab 的仓库中为 target/report）",
    ));
    let reference = cli::switch(REFERENCE_FIGURES, lang).help(lang.pick(
        "In a student's report, also show the reference solution's figures, for comparison",
        "在学生的报告中另附参考程序的图，供对照之用",
    ));
    cli::command(NAME, about, lang)
        .args([topic, from, format, course, template, out, reference])
        .after_help(closing.render(lang))
}

pub(crate) fn report(
    cardlab: &Installation,
    named: &[&str],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let given = options.get_one::<PathBuf>("from").map(PathBuf::as_path);
    let archive = given.map(|path| open_archive(path, cardlab, options, lang));
    let archive = archive.transpose()?.flatten();
    let given = archive.as_ref().map(|it| it.root.as_path()).or(given);
    let folder = StudentFolder::around(given.unwrap_or(Path::new(".")), cardlab, lang)?;
    let root = folder.as_ref().map(|folder| folder.root.as_path());
    let course = course(options.get_one("course"), folder.as_ref(), cardlab, lang)?;
    let mut rules = course.report;
    // `pack` leaves the template out of the zip.
    (rules.template).take_if(|path| archive.is_some() && !path.exists());
    let lab = folder.as_ref().map(|folder| &folder.lab);
    let (name, id) = lab.map_or(("", ""), |lab| (&lab.name, &lab.id));
    let request = Request {
        rules: &rules,
        lang,
        date: &today(lang),
        name,
        id,
    };
    let formats = formats(options, &rules);
    // Open it first, so that an unusable file is refused before any program runs.
    let template = options.get_one("template").or(rules.template.as_ref());
    let template = template.filter(|_| formats.contains(&Format::Docx));
    let template = template
        .map(|path| Template::open(path, request))
        .transpose()?;

    let (subjects, notes) = match given.or(root) {
        None if Edition::OURS == Edition::Student => return Err(edition::lacks_reference()),
        None => {
            let mut problems = cardlab.chosen(named.iter().copied());
            if named.is_empty() && !course.topics.is_empty() {
                problems.retain(|it| course.topics.iter().any(|(name, _)| name == it.name()));
            }
            (
                report::reference_subjects(cardlab, &problems, course.limits, lang)?,
                Notes::default(),
            )
        }
        Some(path) => {
            let check = Check::new(cardlab, folder.as_ref(), true);
            let own = own_subjects(cardlab, &check, (path, named), &rules, options, lang)?;
            (own.subjects, own.notes)
        }
    };
    say_results(&subjects, lang);
    let has_passed = subjects.iter().all(|subject| subject.work.has_passed());

    let topics = (subjects.iter().map(|it| it.exercise.name().to_owned())).collect_vec();
    let (document, warnings) = lab_report::compose(subjects, notes, request)?;
    let out = options.get_one("out").cloned();
    let out = out.unwrap_or_else(|| default_folder(root.filter(|_| given.is_none())));
    let saved = lab_report::save(&document, NAME, &formats, template.as_ref(), &out)?;
    if let Some(folder) = &folder {
        folder.remember_reports(&saved, &topics);
    }

    list_gaps(&document.gaps(), lang);
    warnings.iter().for_each(|warning| cli::say(plain(warning)));
    let status = print::announce(lang.pick("The report is in:", "报告已生成："), &saved, lang);
    Ok(if has_passed {
        status
    } else {
        ExitCode::FAILURE
    })
}

/// A template adds the Word file to the usual formats, and `--template` adds it to any.
fn formats(options: &ArgMatches, rules: &ReportRules) -> Vec<Format> {
    let mut formats = match options.contains_id("format") {
        true => chosen(options, "format", &Format::ALL, |format| format.extension()),
        false => (Format::USUAL.into_iter())
            .chain(rules.template.as_ref().map(|_| Format::Docx))
            .collect(),
    };
    if options.contains_id("template") && !formats.contains(&Format::Docx) {
        formats.push(Format::Docx);
    }
    formats
}

/// Unpacks `path` if it is an archive, within the limits of the instructor's course.
fn open_archive(
    path: &Path,
    cardlab: &Installation,
    options: &ArgMatches,
    lang: Lang,
) -> Result<Option<OpenArchive>, Failure> {
    if !OpenArchive::is_at(path) {
        return Ok(None);
    }
    let course = course(options.get_one("course"), None, cardlab, lang)?;
    let archive = OpenArchive::unpack(path, cardlab, &course)?;
    for why in &archive.unread {
        cli::say(plain(why.message(lang)));
    }
    Ok(Some(archive))
}

/// The runs of the student's programs at `path`, for the `named` topics or else the started ones.
fn own_subjects(
    cardlab: &Installation,
    check: &Check,
    (path, named): (&Path, &[&str]),
    rules: &ReportRules,
    options: &ArgMatches,
    lang: Lang,
) -> Result<StudentSubjects, Failure> {
    let mut all = print::mention_unnamed(student::find_work(cardlab, path, named)?, lang);
    if named.is_empty() {
        let left_out = report::leave_out_unstarted(&mut all);
        let names = left_out.iter().map(TopicWork::name).join(" ");
        if !names.is_empty() {
            let note = text!(
                "Not started, and so left out: {names}",
                "下列各题尚未开始，不写入报告：{names}"
            );
            cli::say(note.get(lang));
        }
    }
    if (check.folder).is_some_and(|it| it.lab.id.is_empty() || it.lab.name.is_empty()) {
        cli::say(lang.pick(
            "Fill in `id` and `name` in lab.toml: the cover and your own test inputs come from them.",
            "请在 lab.toml 中填写学号（id）和姓名（name），封面和你的专属测试数据由此生成。",
        ));
    }
    report::leave_out_secrets(cardlab, &mut all)?;
    let mut own =
        report::student_subjects(check, (path, &all), rules, lang, &print::progress(lang))?;
    if options.get_flag(REFERENCE_FIGURES) {
        report::add_reference_figures(&mut own.subjects, &all, lang)?;
    }
    Ok(own)
}

fn say_results(subjects: &[Subject], lang: Lang) {
    let mut own = Vec::new();
    for Subject { exercise, work, .. } in subjects {
        match work {
            Solution::Reference(tested) => {
                let failures = tested
                    .failures()
                    .map(|it| (it.case.check.id(), it.verdict()));
                say_tests(
                    exercise.name(),
                    tested.results.len(),
                    failures.collect(),
                    lang,
                );
            }
            Solution::Instructor(examined) if examined.runs.is_empty() => {}
            Solution::Instructor(examined) => {
                let failures = examined
                    .failures()
                    .map(|it| (it.question.name.clone(), it.verdict));
                say_tests(
                    exercise.name(),
                    examined.runs.len(),
                    failures.collect(),
                    lang,
                );
            }
            Solution::Student(it) => own.push((exercise, it.source.as_ref(), &it.graded)),
        }
    }
    if !own.is_empty() {
        cli::say(standing::table(own.into_iter(), lang));
    }
}

fn say_tests(name: &str, total: usize, failures: Vec<(String, Verdict)>, lang: Lang) {
    let passed = total - failures.len();
    let line = text!(
        "{name:<14} {passed}/{total} passed",
        "{name:<14} 通过 {passed}/{total}"
    );
    cli::say(line.get(lang));
    for (id, verdict) in failures {
        let verdict = verdict.label(lang);
        cli::say(text!("  {id}: {verdict}", "  {id}：{verdict}").get(lang));
    }
}

/// The course's file overrides the student's settings. Only cover fields that the course leaves
/// blank are taken from the student's.
fn course(
    given: Option<&PathBuf>,
    folder: Option<&StudentFolder>,
    cardlab: &Installation,
    lang: Lang,
) -> Result<CourseSettings, Failure> {
    let own = folder.map(|folder| folder.lab.course.clone());
    let path = match (given, &own) {
        (None, None) => places::course_file_here()?,
        _ => given.cloned(),
    };
    let Some(path) = path else {
        return Ok(own.unwrap_or_else(|| CourseSettings::usual(lang)));
    };
    let mut course = CourseSettings::load(&path, &cardlab.exercises(), lang)?;
    for (key, value) in own.into_iter().flat_map(|own| own.report.cover) {
        let mut blanks = course
            .report
            .cover
            .iter_mut()
            .filter(|field| field.1.is_empty());
        if let Some(field) = blanks.find(|field| field.0 == key) {
            field.1 = value;
        }
    }
    Ok(course)
}

/// For a student who is anywhere `inside` their folder, the report goes at the top of that folder.
fn default_folder(inside: Option<&Path>) -> PathBuf {
    match (inside, places::checkout()) {
        (Some(root), _) => paths::tidied(&root.join("report")).to_owned(),
        (None, Some(checkout)) => checkout.join("target").join("report"),
        (None, None) => PathBuf::from("report"),
    }
}

fn today(lang: Lang) -> String {
    let pattern = lang.pick("%-d %B %Y", "%Y 年 %-m 月 %-d 日");
    jiff::ZonedDateTime::now().strftime(pattern).to_string()
}

fn list_gaps(gaps: &[(String, &str)], lang: Lang) {
    if !gaps.is_empty() {
        cli::say(lang.pick(
            "These parts are marked in the report as incomplete:",
            "下列内容尚有欠缺，已在报告中标出：",
        ));
    }
    for (section, gap) in gaps {
        cli::say(text!("  {section}: {gap}", "  {section}：{gap}").get(lang));
    }
}
