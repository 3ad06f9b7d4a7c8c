//! A folder of inputs and answers, as HUSTOJ keeps it. Hydro's `testdata` pairs them in the same
//! way.

use itertools::Itertools;

use super::draft::{includes_testlib, no_source};
use super::{Contents, Draft, TESTLIB, file_name, is_header, is_program, refusal};
use crate::{Failure, disk};

/// How the code starts that `export` adds to a testlib checker, to reorder HUSTOJ's arguments.
const EXPORTED_ADAPTER: &str = "/* Added by cardlab export.";

/// The paths of one case's files.
pub(super) struct CaseFiles {
    pub(super) name: String,
    pub(super) input: String,
    pub(super) answer: Option<String>,
}

/// The names of the files that a program must use instead of its standard input and output.
#[derive(Default)]
pub(super) struct FileNames {
    pub(super) input: Option<String>,
    pub(super) output: Option<String>,
}

/// Finds the cases in `folder`, which is empty or ends with `/`.
pub(super) fn cases(contents: &Contents, folder: &str) -> Vec<CaseFiles> {
    let case = |input: &String| {
        let file = input.strip_prefix(folder)?;
        let file = file.strip_prefix("input/").unwrap_or(file);
        let (name, ending) = file.rsplit_once('.').filter(|_| !file.contains('/'))?;
        let stem = &input[..input.len() - ending.len() - 1];
        let output = |ending| {
            format!(
                "{folder}{}.{ending}",
                stem[folder.len()..].replace("input", "output")
            )
        };
        let is_input = ending.eq_ignore_ascii_case("in");
        let endings = ["out", "ans", "OUT", "ANS"];
        let mut answers = endings.map(|it| format!("{stem}.{it}")).to_vec();
        answers.extend(endings.into_iter().chain(["txt"]).map(output));
        let answer = answers
            .into_iter()
            .find(|it| it != input && contents.contains_key(it));
        // `input1.txt` is a case only if `output1.txt` is there too.
        (is_input || (ending == "txt" && answer.is_some())).then(|| CaseFiles {
            name: name.to_owned(),
            input: input.clone(),
            answer,
        })
    };
    contents.keys().filter_map(case).collect()
}

/// Adds `cases`, each with the `extra` files in its working folder.
pub(super) fn add_cases(draft: &mut Draft, cases: &[CaseFiles], files: &FileNames, extra: &[&str]) {
    for CaseFiles {
        name,
        input,
        answer,
    } in cases
    {
        draft.copy(input, &format!("cases/{name}.in"));
        if let Some(file) = &files.input {
            draft.copy(input, &format!("cases/{name}.files/{file}"));
        }
        for path in extra {
            draft.copy(path, &format!("cases/{name}.files/{}", file_name(path)));
        }
        match (answer, &files.output) {
            (Some(answer), Some(file)) => {
                draft.copy(answer, &format!("cases/{name}.writes/{file}"));
            }
            (Some(answer), None) => draft.copy(answer, &format!("cases/{name}.out")),
            (None, _) => {}
        }
    }
    if let Some(file) = &files.output {
        draft.set("writes", vec![file.as_str()]);
    }
}

/// Reads HUSTOJ's data folder, which has neither a statement nor limits.
pub(super) fn read(draft: &mut Draft) -> Result<(), Failure> {
    let source = draft.source;
    let called = |stem: &'static str| {
        let paths = source.keys().map(String::as_str);
        paths.filter(move |it| it.split('.').next() == Some(stem) && !it.contains('/'))
    };
    let program = |stem| called(stem).find(|it| is_program(it));
    if let Some(path) = program("interactor").or(called("interactor").find(|it| !it.contains('.')))
    {
        return Err(refusal::of_kind("interactive").in_file(path));
    }
    if let Some(path) = program("prepend").or(program("append")) {
        return Err(refusal::of_kind("function").in_file(path));
    }
    // Its exit status is a partial score.
    if let Some(path) = called("upj").next() {
        return Err(refusal::of_setting("upj").in_file(path));
    }

    let cases = cases(source, "");
    // HUSTOJ reads a case's score from a name such as `big[40].in`.
    let score = |case: &CaseFiles| Some(case.name.split_once('[')?.1.to_owned());
    let tests = cases.iter().filter(|case| case.name != "sample");
    if !tests.map(score).all_equal() && !draft.has_own_stages() {
        return Err(refusal::of_scoring());
    }
    let named_in = |path| Some(file_name(draft.text(path)?.split_whitespace().next()?).to_owned());
    let files = FileNames {
        input: named_in("input.name"),
        output: named_in("output.name"),
    };
    let paths = source.keys().map(String::as_str);
    let dictionaries = paths.filter(|it| it.ends_with(".dic")).collect_vec();
    add_cases(draft, &cases, &files, &dictionaries);

    match program("tpj").or(program("spj")) {
        Some(_) if files.output.is_some() => {
            return Err(refusal::of_setting("output.name + spj").in_file("output.name"));
        }
        Some(path) => add_special_judge(draft, path)?,
        None => {
            if let Some(path) = called("tpj").chain(called("spj")).next() {
                return Err(no_source().in_file(path));
            }
            draft.keep_own("checker");
        }
    }
    draft.keep_own("generator");
    draft.keep_own_statement();
    draft.add_solution(called("Main").chain(called("std")));
    Ok(())
}

/// HUSTOJ passes the answer before the output, and testlib expects the opposite. Banks have testlib
/// checkers under either name, so the source decides.
pub(super) fn add_special_judge(draft: &mut Draft, path: &str) -> Result<(), Failure> {
    let code = draft.text(path).unwrap_or_default();
    if let Some((checker, _)) = code.split_once(EXPORTED_ADAPTER) {
        draft.write(&format!("checker/{path}"), checker, path);
        return Ok(());
    }
    let headers = draft.source.keys().filter(|it| is_header(it));
    let uses_shared = includes_testlib(&code) && !draft.source.contains_key(TESTLIB);
    let shared = draft.testlib.filter(|_| uses_shared);
    let mut all = headers
        .filter_map(|it| draft.text(it))
        .chain(shared.map(disk::as_text))
        .chain([code.clone()]);
    let is_adapted =
        all.any(|it| it.contains("ouf.init(argv[3]") || it.contains("ouf.init(args[3]"));
    let is_testlib = code.contains("registerTestlibCmd") && !is_adapted;
    draft.add_checker(path, if is_testlib { "testlib" } else { "hustoj" })
}
