//! The password that lets a player become a super player.

use lab_kit::{Setting, Text};

/// Without `--password` there is no password, and nobody can cheat.
#[derive(Debug, Clone, Default)]
pub(crate) struct Password(pub(super) Option<String>);

impl Setting for Password {
    const NAME: &str = "password";
    const VALUE: &str = "WORD";
    const HELP: Text = Text::new(
        "The password of the super player, who must also know a secret word",
        "超级玩家的口令；要成为超级玩家，还须知道一个不在帮助中列出的暗号",
    );

    fn parse(text: &str) -> Result<Password, Text> {
        let is_typable = text.len() <= 100 && !text.contains(char::is_control);
        if !is_typable || !text.contains(char::is_alphanumeric) {
            return Err(Text::new(
                "expected a short line with a letter or a digit in it",
                "应为含有文字或数字的一小段文本",
            ));
        }
        Ok(Password(Some(text.trim().to_owned())))
    }
}
