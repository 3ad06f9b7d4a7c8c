//! Files that are missing or misnamed, so that they would be ignored without a word.

use lab_kit::{Lang, text};

use super::ProblemFolder;
use crate::Failure;
use crate::language::is_program;

impl ProblemFolder {
    /// What the instructor has probably not meant, though the problem can be graded.
    pub fn slips(&self) -> Vec<Failure> {
        let paths = self.contents().keys();
        let own = paths.filter(|it| !it.starts_with("cases/") && !it.starts_with("files/"));
        let mut slips = Vec::from_iter(own.filter_map(|path| self.misnamed(path)));
        if self.statement_path(Lang::En).is_none() {
            let why = text!(
                "this file is missing, so students get no statement",
                "缺少此文件，学生将看不到题目说明",
            );
            slips.push(self.fault("README.md", why));
        }
        slips
    }

    fn misnamed(&self, path: &str) -> Option<Failure> {
        // Notepad adds an extension that Windows then hides.
        if let Some(meant) = path.strip_suffix(".txt")
            && (meant.ends_with(".toml") || meant.ends_with(".md") || is_program(meant))
        {
            let why = text!(
                "this file is not used; rename it to {meant}",
                "没有用到此文件；请改名为 {meant}",
            );
            return Some(self.fault(path, why));
        }
        let programs = [&self.solution, &self.checker, &self.generator].into_iter();
        let programs = programs.flatten().chain(&self.mistakes);
        let is_used = programs.flat_map(|it| &it.files).any(|it| it.path == path);
        let why = text!(
            "this program is not used; a program is called solution, checker or generator, or is kept in mistakes/",
            "没有用到此程序；程序须命名为 solution、checker 或 generator，或者放在 mistakes/ 中",
        );
        (is_program(path) && !is_used).then(|| self.fault(path, why))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Files;

    #[test]
    fn only_files_that_look_misnamed_are_reported() {
        let paths = [
            "题目.md",
            "problem.toml.txt",
            "mistake/slow.c",
            "mistakes/fast.c",
            "solution.c",
            "files/sample.c",
            "notes.txt",
            "testlib.h",
        ];
        let files = Files::under("", &paths.map(|path| (path, &b""[..])));
        let slips = ProblemFolder::new(files).unwrap().slips();
        let messages = slips.iter().map(|it| it.message(Lang::En));
        let named = Vec::from_iter(messages.filter_map(|it| it.split(':').next()));
        assert_eq!(named, ["mistake/slow.c", "problem.toml.txt", "README.md"]);
    }
}
