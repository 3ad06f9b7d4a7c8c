//! `export`: package the topics for a judge that the school already runs.

mod gradescope;
mod save;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command};
use indicatif::HumanBytes;
use itertools::Itertools;
use lab_core::Installation;
use lab_core::student::Check;
use lab_course::{CourseSettings, Failure, disk};
use lab_export::{Export, File};
use lab_judge::Exam;
use lab_kit::{Lang, cli, layout, text};

use crate::{Entry, options};

pub(crate) use save::save;

pub(crate) const NAME: &str = "export";

/// A format to export in.
#[derive(Debug, Clone, Copy)]
enum Judge {
    Gradescope,
    Icpc,
    Fps,
}

impl Judge {
    const ALL: [Judge; 3] = [Judge::Gradescope, Judge::Icpc, Judge::Fps];

    fn name(&self) -> &'static str {
        match self {
            Judge::Gradescope => "gradescope",
            Judge::Icpc => "icpc",
            Judge::Fps => "fps",
        }
    }

    fn files(self, export: &Export, options: &ArgMatches) -> Result<Vec<File>, Failure> {
        match self {
            Judge::Gradescope => gradescope::files(export, options),
            Judge::Icpc => lab_export::icpc::files(export),
            Judge::Fps => lab_export::fps::files(export),
        }
    }

    /// What to do with the files.
    fn next_step(self, lang: Lang) -> &'static str {
        match self {
            Judge::Gradescope => lang.pick(
                "Upload the zip under Configure Autograder, in an assignment worth 100 points.",
                "请在 Gradescope 中把作业的满分设为 100，再到 Configure Autograder 页面上传该文件。",
            ),
            Judge::Icpc => lang.pick(
                "Import each zip into DOMjudge. Kattis takes the folders beside them.",
                "请将各 zip 文件逐个导入 DOMjudge；Kattis 则使用同名的文件夹。",
            ),
            Judge::Fps => lang.pick(
                "Import the file into HUSTOJ or Hydro. Hydro's total_time_limit, 60 s by default, must cover all of a problem's cases: set it to 600.",
                "请将该文件导入 HUSTOJ 或 Hydro。Hydro 要求一道题各用例的时限之和不超过 total_time_limit（默认 60 秒），请将其改为 600。",
            ),
        }
    }
}

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Package the exercises and their cases for an online judge",
        "导出题目和测试数据，供在线评测系统使用",
    );
    let judge = Arg::new("judge")
        .value_name("FORMAT")
        .required(true)
        .help_heading(lang.pick("Arguments", "参数"))
        .help(lang.pick(
            "gradescope, icpc for DOMjudge and Kattis, or fps for HUSTOJ and Hydro",
            "gradescope 用于 Gradescope，icpc 用于 DOMjudge 和 Kattis，fps 用于 HUSTOJ 和 Hydro",
        ))
        .value_parser(Judge::ALL.map(|judge| judge.name()))
        .hide_possible_values(true);
    let topic = options::topic_argument(topics, lang).help(lang.pick(
        "The exercises (default: the course's, or all)",
        "题目（默认为课程布置的各题，未指定课程则为全部）",
    ));
    let out = options::path_option("out", "DIR", lang)
        .required(true)
        .help(lang.pick(
            "The folder to write to. Only the files of an earlier export are replaced",
            "输出文件夹；只替换其中上次导出的文件，其他文件不受影响",
        ));
    let seed = cli::number_option("seed", 0..=u64::MAX, lang).help(lang.pick(
        "The seed that the secret cases are generated from (default: the course's, or a new one)",
        "生成测试数据的随机种子（默认按 course.toml；没有该文件则随机选取）",
    ));
    cli::command(NAME, about, lang)
        .args([judge, topic, out, options::course_option(lang), seed])
        .arg(gradescope::option(lang))
        .after_help(options::list_of(topics, lang))
}

pub(crate) fn export(
    cardlab: &Installation,
    named: &[&str],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let judge = options::chosen(options, "judge", &Judge::ALL, |judge| judge.name())[0];
    let out: &PathBuf = options.get_one("out").expect("clap requires it");
    disk::check_out_folder(out)?;
    let exercises = cardlab.exercises();
    let (mut course, course_file) = options::course(options, &exercises, named, lang)?;
    // The default seed is in the manual, where any student could find it.
    if course_file.is_none() && !options.contains_id("seed") {
        course.seed = lab_core::secret_seed()?;
    }

    let export = Export {
        exams: &cardlab.exams(&course)?,
        course: &course,
        lang,
    };
    let files = judge.files(&export, options)?;
    save(&files, out, judge.name())?;
    if let Judge::Fps = judge {
        warn_about_hydro(export.exams, lang);
    }
    Ok(announce(judge, &files, out, &course, lang))
}

fn warn_about_hydro(exams: &[Exam], lang: Lang) {
    let checked = exams
        .iter()
        .filter(|it| lab_export::fps::has_special_judge(it));
    let names = checked.map(Exam::topic).join(" ");
    if !names.is_empty() {
        let warning = text!(
            "These problems have a special judge: {names}. On HUSTOJ, compile each one's spj after the import. Hydro's importer leaves it out, so set the checker there yourself, or right answers will be marked wrong.\n",
            "下列题目带有特判程序：{names}。导入 HUSTOJ 后，请编译各题的 spj；Hydro 导入时会忽略特判程序，请自行为其配置，否则正确的答案也可能被判错。\n",
        );
        cli::say(warning.get(lang));
    }
}

/// Standard output gets only the paths of the files to upload, so that a script can read them.
fn announce(
    judge: Judge,
    files: &[File],
    out: &Path,
    course: &CourseSettings,
    lang: Lang,
) -> ExitCode {
    let uploads = files.iter().filter(|file| !file.path.contains('/'));
    let row = |file: &File| {
        let size = HumanBytes(file.bytes.len() as u64);
        [file.path.clone(), size.to_string()]
    };
    cli::say(layout::table(&uploads.clone().map(row).collect_vec()));
    cli::say(about_seed(course.seed, lang));
    if course.roster.is_some() {
        cli::say(lang.pick(
            "The roster is not exported, so all students have the same topics.",
            "学生名单不会导出，所有学生的题目都相同。",
        ));
    }
    cli::say(judge.next_step(lang));
    let paths = uploads.map(|file| format!("{}\n", out.join(&file.path).display()));
    cli::print(lang, paths.collect::<String>())
}

const SHORTEST_SECRET_SEED: u64 = 1_000_000_000;

fn about_seed(seed: u64, lang: Lang) -> String {
    if [Check::USUAL_SEED, CourseSettings::usual(lang).seed].contains(&seed) {
        return text!(
            "\nThe seed {seed} is in the manual, so students can generate these cases too. For \
             secret cases, give another seed with --seed.",
            "\n种子 {seed} 写在手册里，学生也能生成这些测试数据。如需保密，请用 --seed 另选一个。",
        )
        .render(lang);
    }
    let advice = text!(
        "\nTo get the same cases from `export` or `grade`, add --seed {seed}. Keep that number \
         and these files secret from students.",
        "\n在 export 或 grade 中加上 --seed {seed} 可得到相同的测试数据。请勿将该种子和导出的文件发给学生。",
    );
    let warning = lang.pick(
        " A seed of fewer than ten digits can be found by trying every value.",
        "种子不足十位时，逐个尝试就能猜到。",
    );
    let is_short = seed < SHORTEST_SECRET_SEED;
    advice.render(lang) + if is_short { warning } else { "" }
}
