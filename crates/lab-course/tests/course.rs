//! `course.toml`, as it is written, saved and mistyped.

use std::fs;
use std::time::Duration;

use lab_course::{CourseSettings, Exercise, Files, LatePenalty, Limits};
use lab_kit::Lang;

/// Every setting of the first format. This text must stay readable, and so is never changed.
const FORMAT_1: &str = r#"format = 1
title = "课程"
seed = 12
best = 2
presentation_credit = 0.5
roster = "名单.xlsx"
adjustments = "marks.csv"
name_pattern = "*-{id}-{name}"
[topics]
"回声" = 1.5
[manual]
report = 20
"答辩" = 10
[bands]
no = 0
yes = 59.5
[limits]
seconds = 0.5
memory_mib = 64
compile_seconds = 20
unpacked_mib = 5
[rename]
'a.zip\b' = ""
"#;

fn exercises() -> [Exercise; 1] {
    let manifest = r#"title = { en = "Echo", zh = "回声" }
        teaches = { en = "", zh = "" }
        references = []
        stages = {}
        inputs = {}"#;
    let files = Files::under("echo", &[("echo/course/topic.toml", manifest.as_bytes())]);
    [Exercise::load("echo", files).expect("the manifest is whole")]
}

fn load(bytes: impl AsRef<[u8]>, lang: Lang) -> Result<CourseSettings, String> {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let path = folder.path().join(CourseSettings::FILE);
    fs::write(&path, bytes).expect("a file can be written");
    CourseSettings::load(&path, &exercises(), lang).map_err(|why| why.message(lang).to_owned())
}

#[test]
fn the_first_format_opens_whole_also_from_notepad() {
    let notepad = format!(
        "\u{FEFF}{}",
        FORMAT_1.replace('\n', "\r\n").replace(" = ", "\u{3000}= ")
    );
    let utf16 = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        FORMAT_1.as_bytes().to_vec(),
        notepad.clone().into_bytes(),
        utf16,
    ] {
        let course = load(bytes, Lang::En).unwrap();
        assert_eq!(
            (&*course.title, course.seed, course.best),
            ("课程", 12, Some(2))
        );
        assert_eq!(
            (course.presentation_credit, course.weight("echo")),
            (0.5, 1.5)
        );
        assert_eq!(
            course.manual,
            [("report".into(), 20.0), ("答辩".into(), 10.0)]
        );
        assert_eq!(
            [59.4, 59.5].map(|total| course.band(total)),
            [Some("no"), Some("yes")]
        );
        let limits = Limits {
            time: Duration::from_millis(500),
            memory: 64 << 20,
            compile_time: Duration::from_secs(20),
            unpacked: 5 << 20,
            is_optimised: false,
        };
        assert_eq!(course.limits, limits);
        assert_eq!(course.rename["a.zip/b"], "");
        assert_eq!(course.name_pattern.unwrap(), "*-{id}-{name}");
        assert!(course.roster.unwrap().ends_with("名单.xlsx"));
        assert!(course.adjustments.unwrap().is_absolute());
    }
}

#[test]
fn the_template_says_what_the_defaults_are_and_its_examples_work() {
    for lang in Lang::ALL {
        let (template, mut usual) = (
            CourseSettings::template(&exercises(), 5, lang),
            CourseSettings::usual(lang),
        );
        (usual.seed, usual.topics) = (5, vec![("echo".into(), 1.0)]);
        assert_eq!(
            format!("{:?}", load(&template, lang).unwrap()),
            format!("{usual:?}")
        );

        let uncommented = |line: &str| match line.strip_prefix("# ") {
            Some(setting) if line.contains(" = ") => format!("{setting}\n"),
            _ => format!("{line}\n"),
        };
        let course = load(template.lines().map(uncommented).collect::<String>(), lang).unwrap();
        assert_eq!((course.share_of_programs(), course.rename.len()), (70.0, 2));
        let criteria = course.criteria_of(&course.manual[0].0).iter();
        assert_eq!(criteria.map(|it| it.1).collect::<Vec<_>>(), [8.0, 8.0, 4.0]);
        assert_eq!(course.points_of_band("不及格"), Some(40.0));
    }
}

#[test]
fn a_late_penalty_is_points_or_a_percentage() {
    for (written, penalty) in [
        ("10", Some(LatePenalty::Points(10.0))),
        ("'12.5 ％'", Some(LatePenalty::Percent(12.5))),
        ("0", None),
    ] {
        let course = load(format!("format = 1\nlate_penalty = {written}"), Lang::En);
        assert_eq!(course.unwrap().late_penalty, penalty);
    }
}

#[test]
fn a_slip_is_named_with_its_line() {
    for (rest, cause) in [
        (
            "title = “课程”",
            "line 2: type quotes, punctuation and digits in their half-width",
        ),
        ("[criteria.viva]\nlogic = 5", "“viva” is not listed"),
        ("[manual]\n答辩 = 10", "line 3: put Chinese words"),
        (
            "roster = \"D:\\class\\list.csv\"",
            "line 2: write a path with /",
        ),
        ("seed = 1\nseed = 2", "line 3: this is set twice"),
        ("[manual]\n'报告' = 20%", "without %"),
        ("sead = 1", "line 2: `sead` is unknown"),
        ("late_penalty = 10%", "put a percentage in \"quotes\""),
        ("late_penalty = 0.2", "from 1 to 100, or a percentage"),
        ("late_penalty = -10", "from 1 to 100, or a percentage"),
        ("[manual]\nteams = false", "move this line up"),
        ("best = 0", "expected a whole number from 1"),
        ("presentation_credit = 80", "expected a number from 0 to 1"),
        ("presentation_credit = nan", "expected a number from 0 to 1"),
        ("[bands]\npass = 0\nbest = 2", "line 4: move this line up"),
        ("[bands]\npass = 60", "the lowest band must start at 0"),
        ("[fill]\nrounding = 'even'", "line 3: expected \"nearest\""),
        (
            "[columns]\nFinal = 'exam'",
            "“exam” is not one of this course's marks",
        ),
        ("[columns]\nFinal = ['echo', 'Echo']", "listed twice"),
        (
            "[objectives]\nexpected = 65",
            "expected a number from 0 to 1",
        ),
        ("[objectives]\nfirst = {}", "at least one mark"),
        ("[topics]\nchess = 1", "expected one of: echo"),
        ("[manual]\nreport = 0.2", "expected a number from 1 to 100"),
        ("[manual]\na = 60\nb = 50", "add up to 110%"),
        ("[manual]\nEcho = 10", "neither a topic's nor the total's"),
        ("name_pattern = \"{学号}\"", "a pattern has {id}"),
        (
            "[report]\nsections = [\n'cover',\n'outlien']",
            "line 5: there is no section `outlien`",
        ),
        ("[report]\nsections = []", "at least one is needed"),
        (
            "[report]\nsections = ['usage', 'summary', 'results']",
            "must be listed together",
        ),
        (
            "[report]\nsections = ['usage', 'cover']",
            "`cover` must come first",
        ),
        ("[report]\nsections = ['usage', 'usage']", "listed twice"),
        ("[report]\nmargins_cm = [2, 3]", "one number, or four"),
        ("[cover]\nshcool = ''", "no field `shcool`"),
        ("[cover]\nname = '{nmae}'", "braces may contain only"),
        ("[report]\nmargins_cm = 25", "from 1 to 5"),
        ("[report]\nbody_font = '</style>'", "the name of one font"),
        ("[headings]\nreview = 'Review'", "add it to `sections`"),
    ] {
        let said = load(format!("format = 1\n{rest}\n"), Lang::En).unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
    assert!(
        load("format = 2\nnew = 1", Lang::En)
            .unwrap_err()
            .contains("upgrade cardlab")
    );
    assert!(
        load("seed = 1", Lang::En)
            .unwrap_err()
            .contains("`format = 1`")
    );
}
