//! The PDF writer, which runs an installed `typst`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use lab_course::Failure;
use lab_course::disk::{self, cannot_read, cannot_write};
use lab_judge::{Limits, Program};
use lab_kit::{Text, text};

use super::{Written, fonts, typst};
use crate::document::{Document, Figure};

const LIMITS: Limits = Limits {
    time: Duration::from_secs(300),
    memory: 4 << 30,
    output: 1 << 30,
};

const NO_TYPST: Text = Text::new(
    "There is no PDF, because typst is not installed. Get it from https://github.com/typst/typst/releases, \
     or with `winget install Typst.Typst` or `brew install typst`. Then run this again, or `typst compile` on the .typ file.",
    "本机没有安装 typst，因此未生成 PDF。可从 https://github.com/typst/typst/releases 下载，\
     或用 winget install Typst.Typst、brew install typst 安装；然后重新运行本命令，或用 typst compile 编译 .typ 文件。",
);

const NO_FONT: Text = Text::new(
    "No Chinese (CJK) font is installed, so the PDF shows Chinese names and titles as boxes.",
    "本机没有安装中文字体，PDF 中的汉字将显示为方框。",
);

pub(super) fn write(document: &Document) -> Result<Written, Failure> {
    let source = typst::write(document);
    let Ok(program) = which::which("typst") else {
        return Ok(Written {
            extension: "typ",
            bytes: source.into_bytes(),
            notes: vec![NO_TYPST.to_strings()],
        });
    };
    // An English report has Chinese only here and there, as in its references.
    let note = match fonts::has_chinese(&source).then(fonts::chinese) {
        Some(Err(why)) if document.is_chinese() => return Err(why),
        Some(Err(_)) => Some(NO_FONT),
        _ => None,
    };
    let folder = disk::scratch()?;
    let bytes = compile(&program, &source, document, folder.path())?;
    Ok(Written {
        extension: "pdf",
        bytes,
        notes: Vec::from_iter(note.map(|it| it.to_strings())),
    })
}

fn compile(
    typst: &Path,
    source: &str,
    document: &Document,
    folder: &Path,
) -> Result<Vec<u8>, Failure> {
    let [input, output] = ["report.typ", "report.pdf"].map(|name| folder.join(name));
    let lay_out = || {
        fs::create_dir(folder.join(Figure::FOLDER))?;
        for figure in document.figures() {
            fs::write(folder.join(figure.path()), &figure.bytes)?;
        }
        fs::write(&input, source)
    };
    lay_out().map_err(|error| cannot_write(folder, error))?;

    let program = Program::new(typst).args(["compile", "--diagnostic-format=short"]);
    let run = program.args([&input, &output]).run(&[], &[], LIMITS)?;
    if !run.ending.is_success() {
        // Skip the warnings, since `typst` warns about every fallback font that is not installed.
        let said = run
            .stderr
            .lines()
            .filter(|line| !line.contains("warning:"))
            .take(10)
            .join("\n");
        return Err(Failure::from(text!(
            "typst could not make the PDF. It must be version 0.13 or later, and your pictures \
             must not be damaged.\n{said}",
            "typst 未能生成 PDF。请确认它的版本不低于 0.13，且插入的图片没有损坏。\n{said}",
        )));
    }
    fs::read(&output).map_err(|error| cannot_read(&output, error))
}
