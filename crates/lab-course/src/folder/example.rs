//! The small problem that `init --problem` writes.

use lab_kit::Lang;

use super::ProblemFolder;
use crate::Contents;

const SOLUTION: &str = include_str!("../../templates/problem/solution.c");

impl ProblemFolder {
    /// A working problem in one language, with one mistake.
    pub fn example(lang: Lang) -> Contents {
        let statement = lang.pick(
            include_str!("../../templates/problem/README.md.txt"),
            include_str!("../../templates/problem/README.zh-CN.md.txt"),
        );
        let settings = lang.pick(
            include_str!("../../templates/problem/problem.toml"),
            include_str!("../../templates/problem/problem.zh-CN.toml"),
        );
        let advice = lang.pick(
            "A hill that is only as high as its neighbour is no peak. Compare with > and not with >=.",
            "与相邻的山一样高的不算山峰。比较时应当用 >，而不是 >=。",
        );
        let mistake = format!("/* {advice} */\n{}", SOLUTION.replace("] > ", "] >= "));
        let files = [
            ("README.md", statement),
            (ProblemFolder::SETTINGS, settings),
            ("solution.c", SOLUTION),
            ("cases/sample.in", "6\n1 3 3 2 5 4\n"),
            ("cases/level-ground.in", "3\n7 7 7\n"),
            ("mistakes/accepts-equal.c", &mistake),
        ];
        files.map(|(path, text)| (path.into(), text.into())).into()
    }
}
