use lab_kit::Lang;
use toml::Table;

use super::*;

fn contents(files: &[(&str, &str)]) -> Contents {
    let file = |(path, text): &(&str, &str)| ((*path).to_owned(), text.as_bytes().to_vec());
    files.iter().map(file).collect()
}

fn translated(files: &[(&str, &str)]) -> Contents {
    translate(contents(files), None).unwrap().contents
}

fn refusal(files: &[(&str, &str)]) -> String {
    let failure = translate(contents(files), None).unwrap_err();
    failure.message(Lang::En).to_owned()
}

fn paths(contents: &Contents) -> String {
    Vec::from_iter(contents.keys().map(String::as_str)).join(" ")
}

fn text<'a>(contents: &'a Contents, path: &str) -> &'a str {
    str::from_utf8(&contents[path]).unwrap()
}

#[track_caller]
fn assert_settings(contents: &Contents, expected: &str) {
    let actual: Table = text(contents, "problem.toml").parse().unwrap();
    assert_eq!(actual, expected.parse::<Table>().unwrap());
}

#[test]
fn our_own_layout_is_unchanged() {
    let files = [("cases/1.in", "1"), ("stray.in", ""), ("config.yaml", "[")];
    assert_eq!(translated(&files), contents(&files));
}

#[test]
fn a_hustoj_folder_keeps_what_the_instructor_has_added() {
    let translation = translate(
        contents(&[
            ("sample.in", "1"),
            ("sample.out", "2"),
            ("test.in", "3"),
            ("Main.c", "int main() {}"),
            ("spj", "\x7FELF"),
            ("spj.cc", "int main() {}"),
            ("README.md", "# Twice\n\n![](a.png)"),
            ("a.png", ""),
            ("secret.png", ""),
            ("problem.toml", "[limits]\nseconds = 2"),
        ]),
        None,
    );
    let Translation { contents, origins } = translation.unwrap();
    assert_eq!(
        paths(&contents),
        "README.md a.png cases/sample.in cases/sample.out cases/test.in checker/spj.cc \
         problem.toml solution/Main.c"
    );
    assert_settings(&contents, "checker_protocol = 'hustoj'\nlimits.seconds = 2");
    assert_eq!(origins["cases/test.in"], "test.in");
}

#[test]
fn an_accepted_program_that_is_not_needed_is_not_the_solution() {
    let problem = translated(&[("1.in", ""), ("1.out", ""), ("std.cpp", "")]);
    assert_eq!(paths(&problem), "accepted/std.cpp cases/1.in cases/1.out");
}

#[test]
fn a_special_judge_that_uses_testlib_gets_its_order_of_arguments() {
    let code = "#include \"testlib.h\"\nint main() { registerTestlibCmd(argc, argv); }";
    let with = |header| translated(&[("1.in", ""), ("spj.cc", code), ("testlib.h", header)]);
    assert_settings(&with("ouf.init(argv[2]"), "checker_protocol = 'testlib'");
    assert_settings(&with("ouf.init(argv[3]"), "checker_protocol = 'hustoj'");
    assert!(refusal(&[("1.in", ""), ("spj.cc", code)]).contains("needs testlib.h"));

    let shared = Some(&b"ouf.init(argv[3]"[..]);
    let problem = translate(contents(&[("1.in", ""), ("spj.cc", code)]), shared).unwrap();
    assert_settings(&problem.contents, "checker_protocol = 'hustoj'");
    assert!(problem.contents.contains_key("checker/testlib.h"));
}

#[test]
fn a_hydro_problem_has_its_statement_limits_and_checker() {
    let config = "time: 1500ms\nmemory: 1g\nchecker_type: testlib\nchecker: {file: chk.cc}";
    let problem = translated(&[
        ("problem.yaml", "title: 求和\npid: P1"),
        ("problem_zh.md", "求和。![图](file://a.png)"),
        ("additional_file/a.png", ""),
        ("testdata/config.yaml", config),
        ("testdata/chk.cc", ""),
        ("testdata/a1.in", ""),
        ("testdata/a1.ans", ""),
        ("testdata/input2.txt", ""),
        ("testdata/output2.txt", ""),
    ]);
    assert_eq!(
        paths(&problem),
        "README.zh-CN.md a.png cases/a1.in cases/a1.out cases/input2.in cases/input2.out \
         checker/chk.cc problem.toml"
    );
    assert_eq!(
        text(&problem, "README.zh-CN.md"),
        "# 求和\n\n求和。![图](a.png)\n"
    );
    assert_settings(
        &problem,
        "title = '求和'\nchecker_protocol = 'testlib'\nlimits = { optimise = true, seconds = 1.5, memory_mib = 1024 }",
    );
}

#[test]
fn hydros_listed_cases_and_file_names_are_followed() {
    let config = "filename: sum\nsubtasks:\n- {time: 2000, cases: [{input: x.txt, output: y.txt}]}";
    let files = [
        ("config.yaml", config),
        ("x.txt", "1"),
        ("y.txt", "2"),
        ("unused.in", ""),
    ];
    let problem = translated(&files);
    assert_eq!(
        paths(&problem),
        "cases/x.txt.files/sum.in cases/x.txt.in cases/x.txt.writes/sum.out problem.toml"
    );
    assert_settings(
        &problem,
        "writes = ['sum.out']\nlimits = { optimise = true, seconds = 2.0 }",
    );
}

#[test]
fn what_would_change_marks_is_refused_with_its_file() {
    let one = "{input: 1.in, output: 1.out}";
    let scores =
        format!("subtasks: [{{score: 10, cases: [{one}]}}, {{score: 90, cases: [{one}]}}]");
    let times = format!("subtasks: [{{time: 1s, cases: [{one}]}}, {{time: 2s, cases: [{one}]}}]");
    let (hydro, icpc) = ("1.in", "data/secret/1.in");
    for (input, path, text, expected) in [
        (
            hydro,
            "config.yaml",
            "type: interactive",
            "an interactive problem",
        ),
        (
            hydro,
            "config.yaml",
            "type: submit_answer",
            "a submit-answer problem",
        ),
        (
            hydro,
            "config.yaml",
            "multi_pass: 2",
            "a multi-pass problem",
        ),
        (
            hydro,
            "config.yaml",
            "checker_type: lemon",
            "`checker_type: lemon`",
        ),
        (hydro, "config.yaml", "time: soon", "`soon`"),
        (hydro, "config.yaml", "time: [", "line"),
        (hydro, "config.yaml", &scores, "[stages]"),
        (hydro, "config.yaml", &times, "differ in `time`"),
        (hydro, "spj", "", "source"),
        (hydro, "interactor.cc", "", "an interactive problem"),
        (hydro, "append.c", "", "a function problem"),
        (
            icpc,
            "problem.yaml",
            "validation: custom interactive",
            "an interactive problem",
        ),
        (
            icpc,
            "problem.yaml",
            "type: [pass-fail, multi-pass]",
            "a multi-pass problem",
        ),
        (icpc, "problem.yaml", "type: scoring", "[stages]"),
        (
            icpc,
            "problem.yaml",
            "validator_flags: space_change_sensitive",
            "`space_change",
        ),
        (icpc, "data/secret/1.yaml", "args: [-x]", "`args`"),
        (icpc, "output_validator/run", "", "source"),
    ] {
        let message = refusal(&[(input, ""), ("1.out", ""), (path, text)]);
        assert!(
            message.starts_with(path) && message.contains(expected),
            "{message}"
        );
    }
}

#[test]
fn a_legacy_package_has_its_samples_in_its_statement() {
    let problem = translated(&[
        (
            "problem.yaml",
            "validator_flags: float_tolerance 1e-6\nlimits:\n  memory: 64",
        ),
        (".timelimit", "2\n"),
        (
            "problem_statement/problem.tex",
            "\\problemname{Half}\nHalve it.",
        ),
        ("data/sample/1.in", "1\n"),
        ("data/sample/1.ans", "0.5\n"),
        ("data/secret/big/sample2.in", "2\n"),
        ("data/secret/big/sample2.ans", "1\n"),
        ("output_validators/unused/a.cc", ""),
    ]);
    assert_eq!(
        paths(&problem),
        "README.md cases/sample/1.in cases/sample/1.out cases/secret/big/sample2.in \
         cases/secret/big/sample2.out problem.toml"
    );
    assert_eq!(
        text(&problem, "README.md"),
        "# Half\n\nHalve it.\n\n## Example\n\nInput:\n\n```text\n1\n```\n\nOutput:\n\n```text\n0.5\n```\n"
    );
    assert_settings(
        &problem,
        "title = 'Half'\nlimits = { optimise = true, seconds = 2.0, memory_mib = 64 }\n\
         compare = { ignore_case = true, absolute_tolerance = 1e-6, relative_tolerance = 1e-6 }",
    );
}

#[test]
fn a_new_package_has_its_validator_with_arguments_and_constants() {
    let metadata = "problem_format_version: 2025-09\nname: {en: Path, zh: 路径}\n\
        constants: {most: 9}\nlimits: {time_limit: 0.5}";
    let problem = translated(&[
        ("problem.yaml", metadata),
        ("statement/problem.en.md", "At most {{most}}."),
        ("statement/problem.zh.md", "至多 {{most}}。"),
        (
            "data/secret/test_group.yaml",
            "output_validator_args: [any]",
        ),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", ""),
        ("data/secret/1.files/map.in", ""),
        ("output_validator/check/a.cc", "int most = {{most}};"),
        ("output_validator/check/a.h", ""),
    ]);
    assert_eq!(
        paths(&problem),
        "README.md README.zh-CN.md cases/secret/1.files/map.in cases/secret/1.in \
         cases/secret/1.out checker/a.cc checker/a.h problem.toml"
    );
    assert_eq!(text(&problem, "README.zh-CN.md"), "# 路径\n\n至多 9。\n");
    assert_eq!(text(&problem, "checker/a.cc"), "int most = 9;");
    assert_settings(
        &problem,
        "title = { en = 'Path', zh = '路径' }\nchecker_protocol = 'icpc'\nchecker_args = ['any']\n\
         limits = { optimise = true, seconds = 0.5 }",
    );
}

#[test]
fn an_fps_item_has_its_statement_cases_and_programs() {
    let xml = r#"<?xml version="1.0"?><!DOCTYPE fps PUBLIC "-//fps//EN" "fps.dtd"><fps><item>
        <title><![CDATA[A&amp;B]]></title>
        <time_limit unit="ms">500</time_limit><memory_limit unit="kb">1024</memory_limit>
        <description><![CDATA[<p>Add.<img src="/up/a.GIF"></p>]]></description>
        <img><src>/up/a.GIF</src><base64>R0lG</base64></img>
        <sample_input>1 2</sample_input><sample_output>3</sample_output>
        <test_input>2 2</test_input>
        <test_input>1 2</test_input><test_output>3</test_output>
        <test_input>3 2</test_input><test_output>5</test_output>
        <solution language="Pascal">begin end.</solution><solution language="C">main</solution>
        <prepend language="Java">class Main {</prepend><spj language="C++">check</spj>
    </item></fps>"#;
    let [(name, Ok(problem))] = &from_fps("sum", xml.as_bytes(), None).unwrap()[..] else {
        panic!("there is one item");
    };
    assert_eq!(name, "sum");
    assert_eq!(
        paths(problem),
        "README.md cases/1.in cases/3.in cases/3.out cases/sample1.in cases/sample1.out \
         checker/spj.cpp picture-1.gif problem.toml solution/Main.c"
    );
    assert_eq!(text(problem, "cases/3.out"), "5");
    assert_eq!(text(problem, "picture-1.gif"), "GIF");
    assert!(text(problem, "README.md").starts_with("# A&B\n\n## Task\n\nAdd.![](picture-1.gif)\n"));
    assert_settings(
        problem,
        "title = 'A&B'\nchecker_protocol = 'hustoj'\nlimits = { optimise = true, seconds = 0.5, memory_mib = 16 }",
    );
}

#[test]
fn fps_items_are_numbered_and_one_that_cannot_be_graded_is_named() {
    let bank = |last| format!("<fps>{}<item>{last}</item></fps>", "<item/>".repeat(9));
    let problems = from_fps("bank", bank("").as_bytes(), None).unwrap();
    assert_eq!([&problems[0].0, &problems[9].0], ["bank-01", "bank-10"]);
    let xml = bank("<title>Guess</title><interactor>main</interactor>");
    let mut problems = from_fps("bank", xml.as_bytes(), None).unwrap();
    assert!(problems[0].1.is_ok());
    let failure = problems.remove(9).1.unwrap_err();
    let expected = "<item> 10 (Guess): this is an interactive problem";
    assert!(failure.message(Lang::En).starts_with(expected));
}

#[test]
fn a_damaged_fps_item_spoils_no_other() {
    let good = "<item><title>求和</title><hint><![CDATA[</item><item>]]></hint></item>".as_bytes();
    let control = b"<item><test_input>\x01\xB0\xA1</test_input></item><!-- <item> -->";
    let xml = [
        b"<fps>",
        good,
        control,
        b"<item><title>",
        good,
        b"<item><ti",
    ]
    .concat();
    let problems = from_fps("bank", &xml, None).unwrap();
    let are_read = Vec::from_iter(problems.iter().map(|(_, it)| it.is_ok()));
    assert_eq!(are_read, [true, false, false, true, false]);
    assert_settings(
        problems[3].1.as_ref().unwrap(),
        "title = '求和'\nlimits.optimise = true",
    );
    let failure = problems[1].1.as_ref().unwrap_err();
    assert!(failure.message(Lang::En).starts_with("<item> 2: its XML"));
}

#[test]
fn the_problems_of_a_download_are_found_inside_its_folders() {
    let found = |paths: &[&str]| {
        let files = Vec::from_iter(paths.iter().map(|path| (*path, "<fps>")));
        let all = split(contents(&files)).into_iter();
        Vec::from_iter(all.map(|it| format!("{} {}", it.path, it.labels.join("-"))))
    };
    assert_eq!(found(&["1.in", "old/1.in"]), [" "]);
    assert_eq!(found(&["solution.c", "tests/1.in"]), [" "]);
    assert_eq!(found(&["a/b/data/secret/1.in", "notes.txt"]), ["/a/b "]);
    assert_eq!(
        found(&["a/1/problem.yaml", "a/2/1.in", "a/more.xml", "a/img/x.png"]),
        ["/a/more.xml more", "/a/1 1", "/a/2 2"]
    );
}

#[test]
fn html_becomes_markdown_that_shows_the_same_text() {
    for (html, markdown) in [
        (
            "<p>\n\ta*b &le; 10<sup>9</sup><br>\n<b>x </b>y<p>$a_i$",
            "a\\*b ≤ 10^9  \n**x** y\n\n$a_i$",
        ),
        (
            "<ol><li>a<li>b<ul><li>c</ul></ol>",
            "1. a\n\n2. b\n\n   - c",
        ),
        (
            "<table><tr><td>a<td><p>b|c</p><tr><td>1</table>",
            "| a | b\\|c |\n|---|---|\n| 1 |  |",
        ),
        (
            "<pre>a &lt; *b<br>\n\n c</pre><style>p {}</style>",
            "```text\na < *b\n\n\n c\n```",
        ),
        (
            "[code lang=c]#include <a.h>[/code]",
            "```text\n#include <a.h>\n```",
        ),
        ("<span class='md'>\n# a_b\n</span>", "# a_b"),
        (
            "<span class=katex><span class=katex-mathml><math><mi>n</mi><annotation>n_1</annotation>\
             </math></span><span class=katex-html>n1</span></span>",
            "$n_1$",
        ),
        (
            "<span class=katex><span class=katex-mathml>W2\\frac{W}{2}</span>\
             <span class=katex-html>2W</span></span>",
            "$\\frac{W}{2}$",
        ),
    ] {
        assert_eq!(html::to_markdown(html), markdown);
    }
    assert_eq!(
        html::to_markdown(&format!("{}a", "<div>".repeat(10_000))),
        "a"
    );
}

#[test]
fn latex_becomes_markdown_that_shows_the_same_text() {
    let convert = |latex: &str| latex::to_markdown(latex, &|name| format!("{name}.png")).1;
    for (latex, markdown) in [
        (
            "\\section*{Input}\n  ``5\\%'' of \\(a_i\\) % why\n\\texttt{a\\_b}",
            "## Input\n\n“5%” of $a_i$ `a_b`",
        ),
        (
            "\\begin{itemize}\n\\item \\emph{a}\n b\n\\item c\\end{itemize}",
            "- *a*\n  b\n- c",
        ),
        (
            "\\begin{tabular}{|l|l|}\\hline a & b \\\\ \\hline\n1 & 2\\end{tabular}",
            "| a | b |\n|---|---|\n| 1 | 2 |",
        ),
        (
            "\\begin{figure}[h]\\includegraphics[width=1cm]{map}\\end{figure}",
            "![](map.png)",
        ),
        (
            "\\begin{verbatim}\n 5% {\n\\end{verbatim}",
            "```text\n 5% {\n```",
        ),
    ] {
        assert_eq!(convert(latex), markdown);
    }
    assert!(convert(&format!("{}a", "{".repeat(10_000))).ends_with('a'));
}
