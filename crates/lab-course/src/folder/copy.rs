//! An editable copy of a built-in topic, as a problem's folder.

use itertools::Itertools;
use lab_kit::{Lang, Text, text};
use toml::Value;

use super::ProblemFolder;
use crate::{Contents, Exercise, Failure, Level, Stage, manifest, starter};

/// What is copied from the topic's manifest, as it stands.
const KEPT_SETTINGS: [&str; 4] = ["teaches", "references", "shortcuts", "structure"];

impl Exercise {
    /// The files of a folder that is graded like this topic. `inputs` are its cases, each with its
    /// stage and its name. They have no answers, so those follow any change to the solution.
    pub fn editable_copy(
        &self,
        inputs: &[(Level, &str, &str)],
        lang: Lang,
    ) -> Result<Contents, Failure> {
        let mut files = Contents::new();
        for (name, lang) in [("README.md", Lang::En), ("README.zh-CN.md", Lang::Zh)] {
            files.insert(
                name.into(),
                (self.standalone_assignment(lang)? + "\n").into(),
            );
        }
        files.insert("solution.c".into(), self.solution_in_c()?.text.into());
        if self.files.has(starter::GUIDE) {
            let guide = self.files.text(starter::GUIDE)?.text;
            files.insert(starter::GUIDE_IN_FOLDER.into(), guide.into());
        }
        for (level, name, input) in inputs {
            let stage = level.label(Lang::En);
            let name = name.trim_start_matches(&format!("{stage}-"));
            files.insert(format!("cases/{stage}/{name}.in"), (*input).into());
        }
        files.insert(
            ProblemFolder::SETTINGS.into(),
            self.settings_of_copy(lang)?.into(),
        );
        Ok(files)
    }

    fn settings_of_copy(&self, lang: Lang) -> Result<String, Failure> {
        let manifest: toml::Table = self.files.toml(manifest::PATH)?;
        let plan: toml::Table = self.files.toml(starter::PLAN)?;
        let name = self.name();
        let mut lines = vec![
            text!(
                "# A copy of {name}. Change a rule in solution.c and in the statement with its example.\n# The hints below and in guide.toml may mention that rule too.\n# The cases have no .out files, so their answers follow the solution.",
                "# 本题复制自 {name}。修改规则时，请同时修改 solution.c、题目说明及其中的样例。\n# 下面和 guide.toml 中的提示也可能提到这条规则。\n# 测试用例不带 .out 文件，答案会随参考程序改变。",
            )
            .render(lang),
            "format = 1".to_owned(),
        ];
        let kept = KEPT_SETTINGS
            .iter()
            .filter_map(|key| Some(format!("{key} = {}", manifest.get(*key)?)));
        lines.extend(kept);

        let parts = plan["reads"].as_array().into_iter().flatten();
        lines.push(format!(
            "\nreads = [\n{}]",
            parts.map(|part| format!("    {part},\n")).join("")
        ));
        if self.has_own_validator() {
            lines.push(lang.pick(
                "# The inputs have rules that `reads` cannot state, so no new ones are made from it.",
                "# 输入还有 reads 无法描述的规则，因此不根据它生成新的输入。",
            ).to_owned());
            lines.push("generate = false".to_owned());
        }
        for (&level, stage) in self.stages() {
            lines.push(self.stage_of_copy(level, stage));
        }
        for hole in plan["holes"].as_array().into_iter().flatten() {
            let line = |key| Some(format!("{key} = {}", hole.get(key)?));
            let own = ["title", "idea", "plan", "pseudocode"]
                .into_iter()
                .filter_map(line);
            lines.push(format!("\n[[hints]]\n{}", own.collect_vec().join("\n")));
        }
        Ok(lines.join("\n") + "\n")
    }

    fn stage_of_copy(&self, level: Level, stage: &Stage) -> String {
        let (name, points) = (level.label(Lang::En), stage.points);
        let mut lines = vec![format!(
            "\n[stages.{name}]\npoints = {points}\ncases = [\"{name}/*\"]"
        )];
        if !self.has_own_validator() {
            let (size, value, sizes) = (stage.bounds.size, stage.bounds.value, &stage.generated);
            lines.push(format!(
                "size = {size}\nvalue = {value}\ngenerated = {sizes:?}"
            ));
        }
        for (key, advice) in [("if_slow", stage.if_slow()), ("if_wrong", stage.if_wrong())] {
            let line = |Text { en, zh }| {
                format!(
                    "{key}.en = {}\n{key}.zh = {}",
                    Value::from(en),
                    Value::from(zh)
                )
            };
            lines.extend(advice.map(line));
        }
        lines.join("\n")
    }
}
