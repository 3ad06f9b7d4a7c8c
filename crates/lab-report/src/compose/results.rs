//! Showing the reference's runs: the table of verdicts, one run's input and output, and what went wrong.

use lab_judge::{Ending, Judged, first_difference};
use lab_kit::suite::Kind;
use lab_kit::{Lang, text};

use super::Tested;
use super::panes::{self, diff_pane, pane};
use crate::document::{Block, Pane, Span, Style, Table};

/// The table of every run, and then each failure in full.
pub(super) fn overview(program: &str, tested: &Tested, lang: Lang) -> Vec<Block> {
    let introduction = lang.pick(
        "Each test was run as a process when this report was made, and its output was compared \
         byte for byte with the stored snapshot. Times include starting the process.",
        "下列各项测试均在生成本报告时实际运行，并将输出与事先保存的快照逐字节比对。表中用时包含进程的启动时间。",
    );
    let header = [
        lang.pick("Test", "测试用例"),
        lang.pick("What it checks", "测试内容"),
        lang.pick("Time (ms)", "用时（ms）"),
        lang.pick("Result", "结果"),
    ];
    let row = |result: &Judged| {
        let cells = [
            Span::new(Style::Code, result.case.check.id()),
            Span::plain(&result.case.purpose),
            Span::plain(format!("{:.1}", result.run.elapsed.as_secs_f64() * 1000.0)),
            verdict(result, lang),
        ];
        cells.map(|span| vec![span]).into()
    };
    let title = lang.pick("Results of all tests", "测试结果一览");
    let table = Table::titled(title, &header, tested.results.iter().map(row).collect());
    let mut blocks = vec![Block::text(introduction), Block::Table(table)];
    for result in tested.failures() {
        blocks.extend(failure(program, result, lang));
    }
    blocks
}

/// What went in and what came out.
pub(super) fn run(program: &str, result: &Judged, lang: Lang) -> Block {
    let label = match result.case.check.kind {
        Kind::Refused => lang.pick("Standard error", "错误提示"),
        _ => lang.pick("Output", "输出"),
    };
    let panes = vec![
        input(program, result, lang),
        pane(label, result.actual(), lang),
    ];
    listing(result, panes, lang)
}

fn failure(program: &str, result: &Judged, lang: Lang) -> [Block; 2] {
    let (expected, actual) = (&result.case.expected, result.actual());
    let mut panes = vec![input(program, result, lang)];
    if actual != expected {
        panes.push(diff_pane(expected, actual, lang));
    }
    let (label, other_stream) = match result.case.check.kind {
        Kind::Refused => (lang.pick("Output", "输出"), &result.run.stdout),
        _ => (lang.pick("Standard error", "错误提示"), &result.run.stderr),
    };
    if !other_stream.is_empty() {
        panes.push(pane(label, other_stream.trim_start_matches('\n'), lang));
    }
    let explanation = vec![
        Span::new(Style::Code, result.case.check.id()),
        Span::plain(lang.pick(" failed: ", " 未通过：")),
        Span::plain(cause(result, lang)),
    ];
    [Block::Paragraph(explanation), listing(result, panes, lang)]
}

/// The first thing that was wrong with a run, as a sentence.
fn cause(result: &Judged, lang: Lang) -> String {
    let wanted = result.case.check.exit_status();
    match result.run.ending {
        Ending::TimeLimit(limit) => {
            let seconds = limit.as_secs_f64();
            text!(
                "it was still computing after {seconds} s.",
                "计算 {seconds} 秒仍未结束，已被终止。"
            )
            .render(lang)
        }
        Ending::Stalled => text!(
            "it was waiting for something, and was stopped.",
            "程序一直在等待，已被终止。"
        )
        .render(lang),
        Ending::MemoryLimit => text!(
            "it used far too much memory, and was stopped.",
            "占用内存过多，已被终止。"
        )
        .render(lang),
        Ending::OutputLimit => text!(
            "it printed far too much and was cut off.",
            "输出过多，已被截断。"
        )
        .render(lang),
        Ending::Exited(status) => match status.code() {
            None => text!("it was killed ({status}).", "进程异常终止（{status}）。").render(lang),
            Some(code) if code != wanted => text!(
                "the exit status was {code}, not {wanted}.",
                "退出码应为 {wanted}，实际为 {code}。"
            )
            .render(lang),
            Some(_) => wrong_output(&result.case.expected, result.actual(), lang),
        },
    }
}

fn wrong_output(expected: &str, actual: &str, lang: Lang) -> String {
    if expected == actual {
        return text!(
            "bad input must leave standard output empty.",
            "输入有误时，标准输出应为空。"
        )
        .render(lang);
    }
    match first_difference(expected, actual) {
        Some(difference) => difference.describe(expected, actual, lang),
        None => text!(
            "only spaces or line ends differ.",
            "仅空格或换行与预期不同。"
        )
        .render(lang),
    }
}

fn listing(result: &Judged, panes: Vec<Pane>, lang: Lang) -> Block {
    let title = match result.case.purpose.as_str() {
        "" => &result.case.check.name,
        purpose => purpose,
    };
    panes::run(title, verdict(result, lang), panes, lang)
}

fn verdict(result: &Judged, lang: Lang) -> Span {
    Span::result(result.has_passed(), result.verdict().label(lang))
}

fn input(program: &str, result: &Judged, lang: Lang) -> Pane {
    let case = &result.case;
    if let Kind::Command | Kind::Game = case.check.kind {
        let mut command = format!("{program} {}", case.check.args.join(" "));
        if let Some(path) = &case.check.input_path {
            command += &format!(" < {path}");
        }
        return pane(lang.pick("Command", "命令"), &command, lang);
    }
    pane(
        lang.pick("Input", "输入"),
        &lab_kit::decode(&case.input),
        lang,
    )
}
