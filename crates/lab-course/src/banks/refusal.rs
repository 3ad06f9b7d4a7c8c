//! Why a problem of another judge cannot be graded here.

use lab_kit::{Text, text};

use crate::Failure;

/// Refuses a kind of problem, given by the name that its judge has for it.
pub(super) fn of_kind(kind: &str) -> Failure {
    let Text { en, zh } = match &*kind.replace('_', "-") {
        "interactive" => Text::new("an interactive problem", "交互题"),
        "multi-pass" => Text::new("a multi-pass problem", "多次运行（multi-pass）题"),
        "submit-answer" => Text::new("a submit-answer problem", "提交答案题"),
        "communication" => Text::new("a communication problem", "通信题"),
        "objective" => Text::new("an objective question", "客观题"),
        "remote-judge" => Text::new(
            "a remote-judge problem, whose tests are on another site",
            "远程评测题，测试数据在其他网站上",
        ),
        "function" => Text::new(
            "a function problem, in which the judge adds code to each program",
            "函数题，评测时要给程序拼接其他代码",
        ),
        _ => return of_setting(&format!("type: {kind}")),
    };
    text!(
        "this is {en}; cardlab grades only whole programs that read one input and write one answer",
        "这是{zh}；cardlab 只能评测读入一组数据、输出一份答案的完整程序",
    )
    .into()
}

/// Refuses a setting that would change marks.
pub(super) fn of_setting(setting: &str) -> Failure {
    text!(
        "cardlab cannot follow `{setting}`, and ignoring it could change marks; remove it if the problem can do without it",
        "cardlab 不支持“{setting}”，忽略它又可能影响成绩；如果本题可以不用它，请将其删去",
    )
    .into()
}

/// Refuses scores that are not shared equally among the cases.
pub(super) fn of_scoring() -> Failure {
    text!(
        "this problem scores its cases or groups of cases separately, while in cardlab the cases of a stage share its points equally; to grade it in that way, add a problem.toml with [stages]",
        "本题按测试点或子任务分别计分，而 cardlab 中同一档的用例平分该档的分值；如接受这种计分方式，请添加 problem.toml，并在其中写明 [stages]",
    )
    .into()
}
