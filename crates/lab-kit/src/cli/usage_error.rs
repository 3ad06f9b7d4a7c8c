//! Usage errors in Chinese. clap words its own in English only.

use std::error::Error;

use clap::error::{ContextKind, ErrorKind};

pub(super) fn in_chinese(error: &clap::Error) -> String {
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
