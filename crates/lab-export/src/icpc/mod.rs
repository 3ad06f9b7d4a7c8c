//! Problem packages for DOMjudge and Kattis, in the legacy format.

mod output_validator;

use itertools::Itertools;
use lab_course::{Exercise, Failure, Limits, ProgramFiles};
use lab_judge::{Exam, Question};
use lab_kit::Lang;

use crate::statement::{Statement, html, latex};
use crate::{Export, File, cases};
use output_validator::Validation;

/// What both judges allow unless a package says otherwise.
const USUAL_OUTPUT_MIB: usize = 8;

/// The format has no word for the MIT licence.
const OUR_RIGHTS: &str =
    "source: cardlab\nlicense: permission\nrights_owner: The cardlab contributors\n";

/// For each problem a folder, which Kattis's tools read, and a zip of it, which DOMjudge imports.
pub fn files(export: &Export) -> Result<Vec<File>, Failure> {
    let mut files = Vec::new();
    for exam in export.exams {
        cases::refuse_data_files(exam, "ICPC")?;
        let (exercise, samples) = (exam.exercise(), cases::samples(exam));
        let validation = Validation::of(exercise)?;
        let package = [
            settings(
                exam,
                &validation,
                exercise.limits(export.course.limits),
                export.lang,
            ),
            statements(exercise, &samples, export.lang)?,
            data(exam, &samples),
            solution(exercise)?,
            input_validator(exercise)?,
            validation.files,
        ]
        .concat();
        let folder = short_name(exam.topic(), export.exams);
        files.push(File::zip(&format!("{folder}.zip"), &package)?);
        files.extend(package.into_iter().map(|file| File {
            path: format!("{folder}/{}", file.path),
            ..file
        }));
    }
    Ok(files)
}

/// The format allows only small letters and digits here. If they do not tell `name` from the others,
/// a checksum is added.
fn short_name(name: &str, all: &[Exam]) -> String {
    let letters = |name: &str| {
        name.replace(|c: char| !c.is_ascii_alphanumeric(), "")
            .to_lowercase()
    };
    let own = letters(name);
    let namesakes = all.iter().filter(|it| letters(it.topic()) == own).count();
    match name.is_ascii() && !own.is_empty() && namesakes == 1 {
        true => own,
        false => format!("{own}{:08x}", crc32fast::hash(name.as_bytes())),
    }
}

fn settings(exam: &Exam, validation: &Validation, limits: Limits, lang: Lang) -> Vec<File> {
    let answers = exam.questions().iter().map(|it| it.expected.len());
    let output_mib = (2 * answers.max().unwrap_or(0)).div_ceil(1 << 20);
    let quoted = |text: &str| text.split_whitespace().join(" ").replace('\'', "''");
    let yaml = format!(
        include_str!("../../templates/problem.yaml.txt"),
        name = quoted(exam.exercise().title(lang)),
        // We do not know who owns an instructor's problem.
        rights = if exam.exercise().folder().is_some() {
            ""
        } else {
            OUR_RIGHTS
        },
        validation = if validation.files.is_empty() {
            "default"
        } else {
            "custom"
        },
        flags = quoted(&validation.flags.join(" ")),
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

fn statements(
    exercise: &Exercise,
    samples: &[&Question],
    asked: Lang,
) -> Result<Vec<File>, Failure> {
    let mut files = Vec::new();
    // Kattis always expects a statement in English.
    for lang in [Lang::En, asked].into_iter().dedup() {
        let title = exercise.title(lang);
        let statement = Statement::of(exercise, samples, lang)?;
        let path = format!("problem_statement/problem.{}.tex", lang.code());
        files.push(File::new(path, latex::document(title, &statement, lang)));
        // DOMjudge shows one statement, and reads no LaTeX.
        if lang == asked {
            let page = html::page(title, &statement, samples, lang);
            files.push(File::new("problem_statement/problem.html", page));
            for picture in latex::pictures(&statement) {
                files.push(File::new(
                    format!("problem_statement/{}", picture.name),
                    picture.bytes.clone(),
                ));
            }
        }
    }
    Ok(files)
}

/// The judges run the samples too, and `verifyproblem` warns about a duplicate input.
fn data(exam: &Exam, samples: &[&Question]) -> Vec<File> {
    let is_secret = |it: &&Question| samples.iter().all(|sample| sample.input != it.input);
    let mut others = exam.questions().iter().filter(is_secret).collect_vec();
    // A package must have a secret case.
    if others.is_empty() {
        others.extend(samples);
    }
    let secret = (1..).zip(others.into_iter().unique_by(|it| &it.input));
    let secret = secret.map(|(number, question)| {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-';
        let name = question.name.replace(|c| !is_allowed(c), "_");
        (format!("secret/{number:03}-{name}"), question)
    });
    let samples = (1..)
        .zip(samples)
        .map(|(number, &it)| (format!("sample/{number}"), it));
    let all = samples.chain(secret);
    all.flat_map(|(path, question)| {
        [
            File::new(format!("data/{path}.in"), &*question.input),
            File::new(format!("data/{path}.ans"), &*question.expected),
        ]
    })
    .collect()
}

fn solution(exercise: &Exercise) -> Result<Vec<File>, Failure> {
    let Some(folder) = exercise.folder() else {
        let path = "submissions/accepted/solution.c";
        return Ok(vec![File::new(path, exercise.solution_in_c()?.text)]);
    };
    Ok(match folder.accepted_program()? {
        Some(program) if program.files.len() == 1 => sources(&program, "submissions/accepted"),
        Some(program) => sources(&program, "submissions/accepted/solution"),
        None => Vec::new(),
    })
}

/// The files of `program`, moved to `folder`.
fn sources(program: &ProgramFiles, folder: &str) -> Vec<File> {
    let file = |(name, text): (&str, &str)| File::new(format!("{folder}/{name}"), text);
    program.texts().map(file).collect()
}

fn input_validator(exercise: &Exercise) -> Result<Vec<File>, Failure> {
    if exercise.folder().is_some() && exercise.reads().is_none() {
        let script = include_str!("../../templates/any_text.py");
        return Ok(vec![File::new("input_validators/any_text.py", script)]);
    }
    let path = |name| format!("input_validators/validator/{name}");
    Ok(vec![
        File::new(path("validator.py"), exercise.validator()?.text),
        File::new(
            path("reader.py"),
            include_str!("../../templates/validator/reader.py"),
        ),
        File::new(
            path("main.py"),
            include_str!("../../templates/validator/main.py"),
        ),
        File::executable(
            path("build"),
            include_str!("../../templates/validator/build"),
        ),
        File::executable(path("run"), include_str!("../../templates/validator/run")),
    ])
}
