//! `guide.toml`: the types and prototypes that a C or C++ starter suggests, and hints that fit them.

use itertools::Itertools;
use lab_kit::{Lang, text};

use crate::course::file::unknown;
use crate::course::syntax::{self, Setting};
use crate::folder::{hint, translated};
use crate::manifest::Translated;
use crate::{Exercise, Failure, Hole, Language, ProgramFiles};

pub(crate) const GUIDE: &str = "course/guide.toml";
pub(crate) const GUIDE_IN_FOLDER: &str = "guide.toml";

#[derive(Debug, Default)]
pub(crate) struct Guide {
    /// Code that is both C and C++.
    declarations: String,
    /// What is left to do in `main`.
    pub(super) main: Translated,
    /// What the interactive program might do.
    pub(super) play: Translated,
    /// These replace the steps that serve every language.
    steps: Vec<Hole>,
}

impl Guide {
    fn parse(text: &str) -> Result<Guide, Failure> {
        // Neither TOML nor C accepts wide spaces.
        let text = text.replace(['\u{A0}', '\u{3000}'], " ");
        let parsed = syntax::parse(&text)?;
        let mut guide = Guide::default();
        for setting in syntax::settings(&parsed, &text) {
            match setting.key {
                "declarations" => guide.declarations = declarations(setting)?,
                "main" => guide.main = translated(setting)?,
                "play" => guide.play = translated(setting)?,
                "hints" => guide.steps = (1..).zip(setting.items()).map(hint).try_collect()?,
                _ => return Err(unknown(setting, "declarations, main, play, hints")),
            }
        }
        Ok(guide)
    }

    /// The lines of the declarations. A comment that starts with `en:` or `zh:` is kept only in
    /// that language.
    pub(super) fn declarations(&self, lang: Lang) -> Vec<String> {
        let (own, other) = (lang.pick("/* en:", "/* zh:"), lang.pick("/* zh:", "/* en:"));
        let mut code = self.declarations.clone();
        while let Some(start) = code.find(other) {
            let end = (code[start..].find("*/")).map_or(code.len(), |at| start + at + 2);
            let before = code[..start].trim_end_matches([' ', '\t']);
            let is_alone = before.is_empty() || before.ends_with('\n');
            if is_alone && code[end..].starts_with('\n') {
                code.replace_range(before.len()..=end, "");
            } else if is_alone {
                code.replace_range(start..code.len() - code[end..].trim_start().len(), "");
            } else {
                code.replace_range(before.len()..end, "");
            }
        }
        let code = code.replace(own, "/*");
        code.trim().lines().map(str::to_owned).collect()
    }
}

/// An open comment would swallow the rest of the starter.
fn declarations(setting: Setting) -> Result<String, Failure> {
    let code = setting.string()?;
    match code.rsplit_once("/*") {
        Some((_, rest)) if !rest.contains("*/") => Err(setting.fault(text!(
            "the last comment is not closed with */",
            "最后一条注释缺少结尾的 */",
        ))),
        _ => Ok(code),
    }
}

impl Exercise {
    /// The steps of the work in `language`, each with its hints.
    pub fn steps(&self, language: Language) -> Result<&[Hole], Failure> {
        match self.guide(language)? {
            Some(guide) if !guide.steps.is_empty() => Ok(&guide.steps),
            _ => self.holes(),
        }
    }

    /// The steps for a program with these source `texts`. A C starter of the first release has no
    /// declarations and lists other steps at its top, so it keeps the general ones.
    pub fn steps_of(&self, language: Language, texts: &[&str]) -> Result<&[Hole], Failure> {
        let steps = self.steps(language)?;
        let lines = texts.iter().flat_map(|text| text.lines());
        let listed = lines.filter_map(|line| line.strip_prefix(" *   1. "));
        let is_ours = |title: &&str| {
            let is_titled = |step: &Hole| Lang::ALL.map(|lang| step.title(lang)).contains(title);
            steps.first().is_some_and(is_titled)
        };
        match listed.collect_vec() {
            listed if listed.is_empty() || listed.iter().any(is_ours) => Ok(steps),
            _ => self.holes(),
        }
    }

    /// The C starter, if a guide adds declarations to it. An instructor's may not compile.
    pub fn guided_starter(&self) -> Result<Option<ProgramFiles>, Failure> {
        if (self.guide(Language::C)?).is_none_or(|guide| guide.declarations.is_empty()) {
            return Ok(None);
        }
        let mut files = self.starter_sources(Language::C, Lang::En, 0)?;
        // A program's text is held without its byte-order mark.
        files[0].text.retain(|c| c != '\u{FEFF}');
        Ok(Some(ProgramFiles {
            name: "starter".to_owned(),
            shown: self.files.shown(self.guide_path()),
            files,
        }))
    }

    fn guide_path(&self) -> &'static str {
        self.folder().map_or(GUIDE, |_| GUIDE_IN_FOLDER)
    }

    /// `None` for other languages than C and C++, and for a problem that has no guide.
    pub(crate) fn guide(&self, language: Language) -> Result<Option<&Guide>, Failure> {
        let path = self.guide_path();
        if !language.is_c_or_cpp() || !self.files.has(path) {
            return Ok(None);
        }
        let guide = self.guide.get_or_init(|| {
            Guide::parse(&self.files.text(path)?.text).map_err(|why| self.files.fault(path, why))
        });
        guide.as_ref().map(Some).map_err(Failure::clone)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_is_kept_only_in_its_language() {
        let guide = Guide::parse(
            "declarations = '''\n/* en: A\n   stack. */\n/* zh: 栈。 */\nint top; /* en: Top. */ /* zh: 栈顶。 */\n\n/* Both. */\n'''",
        )
        .unwrap();
        assert_eq!(
            guide.declarations(Lang::En).join("|"),
            "/* A|   stack. */|int top; /* Top. */||/* Both. */"
        );
        assert_eq!(
            guide.declarations(Lang::Zh).join("|"),
            "/* 栈。 */|int top; /* 栈顶。 */||/* Both. */"
        );
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (text, said) in [
            ("\ndeclarations = 'int a; /* en: open'", "line 2: the last"),
            ("prototypes = ''", "declarations, main, play, hints"),
            ("[[hints]]\ntitle = 'Push'", "needs a `title` and an `idea`"),
        ] {
            let fault = Guide::parse(text).unwrap_err();
            assert!(fault.text().en.contains(said), "{fault:?}");
        }
    }
}
