//! A problem's way of checking an output, as the one C or C++ file that HUSTOJ calls `spj`.

use lab_course::{CheckerProtocol, Comparison, Exercise, Failure, Language, ProgramFiles};
use lab_judge::Source;
use lab_kit::text;

/// The language and the source. `None` if HUSTOJ's own comparison will do.
pub(super) fn of(exercise: &Exercise) -> Result<Option<(Language, String)>, Failure> {
    let Some(folder) = exercise.folder() else {
        return Ok(None);
    };
    let checking = folder.checking();
    let Some(checker) = &folder.checker else {
        return Ok(checking.comparison.map(|it| (Language::C, comparing(it))));
    };
    let language = Source::of_texts(&checker.files)?.language();
    let code = as_one_file(checker).filter(|_| language.is_c_or_cpp() && checking.args.is_empty());
    match (code, checking.protocol) {
        (Some(code), CheckerProtocol::Hustoj) => Ok(Some((language, code))),
        (Some(code), CheckerProtocol::Testlib) => {
            let swap = include_str!("../../templates/checker/swap.c");
            Ok(Some((language, format!("{code}\n{swap}"))))
        }
        _ => Err(Failure::from(text!(
            "FPS can carry only a checker that is one C or C++ file with its headers, has the protocol testlib or hustoj, and takes no `checker_args`; rewrite it, export the other topics by name, or use `export icpc`",
            "FPS 只支持这样的检查程序：一个 C 或 C++ 源文件（可带头文件），采用 testlib 或 hustoj 协议，且不设 checker_args；请改写检查程序、指定其他题目导出，或改用 export icpc",
        ))
        .in_file(&checker.shown)),
    }
}

fn comparing(comparison: Comparison) -> String {
    let tolerance = |it: Option<f64>| it.unwrap_or(-1.0);
    format!(
        "#define IGNORE_CASE {}\n#define ABSOLUTE_TOLERANCE {:e}\n#define RELATIVE_TOLERANCE {:e}\n\n{}",
        u8::from(comparison.ignores_case),
        tolerance(comparison.absolute_tolerance),
        tolerance(comparison.relative_tolerance),
        include_str!("../../templates/checker/compare.c"),
    )
}

/// The source with its own headers pasted in. `None` if it has several source files.
fn as_one_file(checker: &ProgramFiles) -> Option<String> {
    let is_header = |(name, _): &(&str, &str)| name.ends_with(".h") || name.ends_with(".hpp");
    let (headers, sources): (Vec<_>, Vec<_>) = checker.texts().partition(is_header);
    let [(_, source)] = sources[..] else {
        return None;
    };
    Some(with_headers(source, &headers, &mut Vec::new()))
}

/// Each header is pasted only once, as its guard would ensure.
fn with_headers<'a>(code: &str, headers: &[(&'a str, &str)], pasted: &mut Vec<&'a str>) -> String {
    let mut whole = String::new();
    for line in code.lines() {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default();
        let included = directive.trim_start().strip_prefix("include");
        let included = included.and_then(|it| it.split(['"', '<', '>']).nth(1));
        match headers.iter().find(|(name, _)| Some(*name) == included) {
            Some((name, _)) if pasted.contains(name) => {}
            Some((name, text)) => {
                pasted.push(name);
                whole += &with_headers(text, headers, pasted);
            }
            None => whole.extend([line, "\n"]),
        }
    }
    whole
}
