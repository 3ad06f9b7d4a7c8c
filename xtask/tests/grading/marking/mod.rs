//! `cardlab mark`: its server, and its page in a real browser. All the students are fictional.

#[cfg(target_os = "linux")]
mod page;
mod server;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::support::{CARDLAB, TestDir, cache};

/// Markup that sets a global variable if it ever runs.
const MARKUP: &str = "<img src=x onerror=top.ran=1><script>top.ran=1</script>";

const COURSE: &str = r#"format = 1
title = "<i>Course</i>"
roster = "roster.csv"
learn_protocols = false
[topics]
double = 1
[manual]
"报告" = 40
[criteria."报告"]
"设计" = 10
"测试" = 10
"#;

const PROGRAM: &str = "#include <stdio.h>\nint main(void) {\n    int n, sum = 0;\n    \
    scanf(\"%d\", &n);\n    for (int i = 0; i < 2; i++) {\n        sum += n;\n    }\n    \
    printf(\"%d\\n\", sum);\n}\n";

/// It leaves the sum as it is, and makes a program long enough to be reported as a copy.
const DETOUR: &str = "    int digits[12], count = 0, rest = sum, power = 1, back = 0;
    while (rest > 0) { digits[count++] = rest % 10; rest /= 10; }
    for (int k = 0; k < count / 2; k++) {
        int kept = digits[k];
        digits[k] = digits[count - 1 - k];
        digits[count - 1 - k] = kept;
    }
    while (count > 0) { back += power * digits[--count]; power *= 10; }
    if (back != sum || power < back) return back - sum;
    sum = (back * 3 - sum) / 2;
";

/// A graded class of three. The second prints markup. The third has copied from the first, and
/// their upload has no name.
fn class() -> TestDir {
    let prints_markup = PROGRAM.replace("%d\\n", &format!("{MARKUP}%d"));
    let report = format!("<h1>My report</h1>{MARKUP}<svg onload=top.ran=1></svg>");
    let long = PROGRAM.replace("    printf", &format!("{DETOUR}    printf"));
    let folder = TestDir::with(&[
        ("course.toml", COURSE),
        (
            "roster.csv",
            "学号,姓名\n2401,张三\n2402,<b>李四\n2403,王五",
        ),
        ("problems/double/README.md", "# Double\n\nPrint twice n."),
        ("problems/double/cases/1.in", "21\n"),
        ("problems/double/cases/1.out", "42\n"),
        ("in/2401/double.c", &long),
        ("in/2402/double 'a&amp;b'.c", &prints_markup),
        ("in/2402/report.html", &report),
        ("in/new folder/double.c", &long.replace("sum", "total")),
    ]);
    folder.grade(&[]);
    folder
}

/// A running `cardlab mark`, which is stopped when this is dropped.
struct Marking {
    process: Child,
    address: String,
}

impl Marking {
    fn start(folder: &TestDir, lang: &str) -> Marking {
        let mut command = Command::new(CARDLAB);
        command
            .args(["mark", "--no-open", "--port", "0", "--lang", lang])
            .current_dir(folder.path())
            .env("CARDLAB_CACHE", cache())
            .env("CARDLAB_FINDINGS", "off")
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = command.spawn().expect("cardlab starts");
        let output = BufReader::new(process.stdout.take().expect("it is a pipe"));
        let address = output.lines().next().and_then(Result::ok);
        Marking {
            process,
            address: address.expect("it prints the address"),
        }
    }
}

impl Drop for Marking {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
