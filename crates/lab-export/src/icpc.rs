//! Problem packages for DOMjudge and Kattis, in the legacy format.

use itertools::Itertools;
use lab_course::{Exercise, Failure, Limits};
use lab_judge::Exam;
use lab_kit::Lang;

use crate::statement::{Statement, html, latex};
use crate::{Export, File};

/// What both judges allow unless a package says otherwise.
const USUAL_OUTPUT_MIB: usize = 8;

/// For each problem a folder, which Kattis's tools read, and a zip of it, which DOMjudge imports.
pub fn files(export: &Export) -> Result<Vec<File>, Failure> {
    let mut files = Vec::new();
    for exam in export.exams {
        let package = [
            settings(exam, export.course.limits, export.lang),
            statements(exam, export.lang)?,
            cases(exam),
            programs(exam.exercise())?,
        ]
        .concat();
        // The format allows only letters and digits here.
        let folder = exam.topic().replace(['-', '_'], "");
        files.push(File::zip(&format!("{folder}.zip"), &package)?);
        files.extend(package.into_iter().map(|file| File {
            path: format!("{folder}/{}", file.path),
            ..file
        }));
    }
    Ok(files)
}

fn settings(exam: &Exam, limits: Limits, lang: Lang) -> Vec<File> {
    let answers = exam.questions().iter().map(|it| it.expected.len());
    let output_mib = (2 * answers.max().unwrap_or(0)).div_ceil(1 << 20);
    let yaml = format!(
        include_str!("../templates/problem.yaml.txt"),
        name = exam.exercise().title(lang).replace('\'', "''"),
        // The same in every export, so that a judge recognises a new version of a problem.
        uuid_end = crc32fast::hash(exam.topic().as_bytes()),
        memory_mib = limits.memory >> 20,
        output_mib = output_mib.max(USUAL_OUTPUT_MIB),
    );
    // The legacy problem.yaml has no time limit. DOMjudge takes it from either of the other
    // files, and the PDF from the last.
    let seconds = limits.time.as_secs_f64();
    vec![
        File::new("problem.yaml", yaml),
        File::new("domjudge-problem.ini", format!("timelimit = {seconds}\n")),
        File::new(".timelimit", format!("{seconds}\n")),
    ]
}

fn statements(exam: &Exam, asked: Lang) -> Result<Vec<File>, Failure> {
    let mut files = Vec::new();
    // Kattis always expects a statement in English.
    for lang in [Lang::En, asked].into_iter().dedup() {
        let title = exam.exercise().title(lang);
        let statement = Statement::of(exam.exercise(), lang)?;
        let path = format!("problem_statement/problem.{}.tex", lang.code());
        files.push(File::new(path, latex::document(title, &statement, lang)));
        // DOMjudge shows one statement, and reads no LaTeX.
        if lang == asked {
            let page = html::page(title, &statement, exam.example(), lang);
            files.push(File::new("problem_statement/problem.html", page));
        }
    }
    Ok(files)
}

/// The judges run the sample too, and `verifyproblem` warns about a duplicate input.
fn cases(exam: &Exam) -> Vec<File> {
    let example = exam.example();
    let others = exam
        .questions()
        .iter()
        .filter(|it| it.input != example.input);
    let secret = (1..).zip(others.unique_by(|it| &it.input));
    let secret = secret.map(|(number, question)| {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-';
        let name = question.name.replace(|c| !is_allowed(c), "_");
        (format!("secret/{number:03}-{name}"), question)
    });
    let all = [("sample/1".to_owned(), example)].into_iter().chain(secret);
    all.flat_map(|(path, question)| {
        [
            File::new(format!("data/{path}.in"), &*question.input),
            File::new(format!("data/{path}.ans"), &*question.expected),
        ]
    })
    .collect()
}

fn programs(exercise: &Exercise) -> Result<Vec<File>, Failure> {
    let path = |name| format!("input_validators/validator/{name}");
    Ok(vec![
        File::new(
            "submissions/accepted/solution.c",
            exercise.solution_in_c()?.text,
        ),
        File::new(path("validator.py"), exercise.validator()?.text),
        File::new(
            path("reader.py"),
            include_str!("../templates/validator/reader.py"),
        ),
        File::new(
            path("main.py"),
            include_str!("../templates/validator/main.py"),
        ),
        File::executable(path("build"), include_str!("../templates/validator/build")),
        File::executable(path("run"), include_str!("../templates/validator/run")),
    ])
}
