//! Help and usage errors in Chinese, because clap writes its own words only in English.

use std::error::Error;

use clap::error::{ContextKind, ErrorKind};

/// What clap writes in a help text and has no setting for, each with its translation.
const WORDS_IN_HELP: [(&str, &str); 14] = [
    ("[OPTIONS]", "[选项]"),
    ("[COMMAND]", "[命令]"),
    ("<COMMAND>", "<命令>"),
    ("[default: ", "[默认值："),
    ("[possible values: ", "[可选的值："),
    ("Possible values:", "可选的值："),
    ("[alias: ", "[别名："),
    ("[aliases: ", "[别名："),
    ("Arguments:", "参数："),
    ("Options:", "选项："),
    ("Commands:", "命令："),
    // clap adds a half-width colon to our own headings.
    ("参数:", "参数："),
    ("选项:", "选项："),
    ("命令:", "命令："),
];

/// Returns the help text or the version that clap hands over as an `error`.
pub(super) fn help(error: &clap::Error) -> String {
    let mut help = error.render().ansi().to_string();
    for (english, chinese) in WORDS_IN_HELP {
        help = help.replace(english, chinese);
    }
    help
}

/// Explains what is wrong with the command line.
pub(super) fn usage_error(error: &clap::Error) -> String {
    let detail = |kind| error.get(kind).map(ToString::to_string);
    let arg = detail(ContextKind::InvalidArg).unwrap_or_default();
    let value = detail(ContextKind::InvalidValue).unwrap_or_default();
    let command = detail(ContextKind::InvalidSubcommand).unwrap_or_default();

    let mut message = match error.kind() {
        ErrorKind::UnknownArgument => format!("无法识别参数“{arg}”"),
        ErrorKind::InvalidSubcommand => format!("没有“{command}”这个命令"),
        ErrorKind::MissingSubcommand => "请指定一个命令".to_owned(),
        ErrorKind::InvalidValue if value.is_empty() => format!("“{arg}”缺少取值"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            format!("“{arg}”不能取“{value}”")
        }
        ErrorKind::ArgumentConflict => {
            let other = detail(ContextKind::PriorArg).unwrap_or_default();
            format!("“{arg}”不能与“{other}”同时使用")
        }
        ErrorKind::MissingRequiredArgument => format!("缺少参数“{arg}”"),
        ErrorKind::InvalidUtf8 => "参数中含有无法识别的字符".to_owned(),
        _ => format!("命令行用法有误 {arg}"),
    };
    // The source is a value parser's own complaint, which is in Chinese already.
    if let Some(reason) = error.source() {
        message += &format!("：{reason}");
    }

    let hints = [
        (ContextKind::ValidValue, "可选的值"),
        (ContextKind::ValidSubcommand, "可用的命令"),
        (ContextKind::SuggestedValue, "相近的值"),
        (ContextKind::SuggestedArg, "相近的参数"),
        (ContextKind::SuggestedSubcommand, "相近的命令"),
    ];
    for (kind, label) in hints {
        if let Some(hint) = detail(kind).filter(|hint| !hint.is_empty()) {
            message += &format!("\n  {label}：{hint}");
        }
    }
    message + "\n\n加上 --help 可查看用法。"
}

// starter: omit
#[cfg(test)]
mod tests {
    use crate::Lang;
    use crate::arguments::{command, option, program};

    #[test]
    fn a_chinese_help_has_none_of_claps_english() {
        let speed = option("speed", "速度", Lang::Zh)
            .value_parser(["快", "慢"])
            .default_value("快")
            .visible_aliases(["pace", "rate"]);
        let error = program("demo", "演示", Lang::Zh)
            .arg(speed)
            .subcommand(command("go", "开始", Lang::Zh))
            .try_get_matches_from(["demo", "--help"])
            .unwrap_err();
        let help = anstream::adapter::strip_str(&super::help(&error)).to_string();
        for expected in [
            "用法：demo [选项] [命令]\n",
            "\n命令：\n",
            "\n选项：\n",
            "[默认值：快]",
            "[别名：--pace, --rate]",
            "[可选的值：快, 慢]",
        ] {
            assert!(help.contains(expected), "{expected} is not in:\n{help}");
        }
    }
}
