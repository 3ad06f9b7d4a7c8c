//! Warnings that the instructor's own files may not say what the instructor meant.

use itertools::Itertools;
use lab_kit::text;

use super::{Grader, Run};
use crate::Adjustments;
use crate::gradebook::{Student, TopicHeading};

impl Run<'_> {
    pub(super) fn warnings(
        &self,
        students: &[Student],
        topics: &[TopicHeading],
        adjustments: &Adjustments,
    ) -> Vec<String> {
        let Grader {
            course,
            exercises,
            lang,
            ..
        } = *self.grader;
        let of_class = self.class.warnings.iter();
        let mut warnings = of_class
            .map(|why| why.message(lang).to_owned())
            .collect_vec();

        let is_plain =
            |it: &&Student| it.has_handed_in() && it.chosen.is_empty() && it.ungraded.is_empty();
        let plain = students.iter().filter(is_plain);
        if course.best.is_none()
            && students.len() > 1
            && 2 * plain.clone().filter(|it| it.topics_lacking > 0).count() > plain.count()
        {
            let warning = text!(
                "Every topic counts, but most students have not handed in all of them. If \
                 students may choose their topics, set `best` in course.toml.",
                "目前每道题都计入成绩，但多数学生没有交齐。如果题目是任选的，请在 course.toml 中设置 best。",
            );
            warnings.push(warning.render(lang));
        }

        let is_graded = |name: &str| topics.iter().any(|it| it.topic == name);
        for exercise in exercises.iter().filter(|it| !is_graded(it.name())) {
            let (topic, title) = (exercise.name(), exercise.title(lang));
            let choosers = students
                .iter()
                .filter(|it| it.chosen.iter().any(|own| own == topic));
            let choosers = choosers.map(|student| &student.handle).join(", ");
            if !choosers.is_empty() {
                let warning = text!(
                    "{title} is not being graded, and so does not count for these students who chose it: {choosers}",
                    "“{title}”不在本次评分范围内，下列学生虽选了此题，也未计入：{choosers}",
                );
                warnings.push(warning.render(lang));
            }
            if adjustments.mention(topic) {
                let warning = text!(
                    "{title} is not being graded, so the marks that you entered for it are not used.",
                    "“{title}”不在本次评分范围内，为此题填写的分数没有生效。",
                );
                warnings.push(warning.render(lang));
            }
        }

        let ids = students
            .iter()
            .map(|it| it.id.as_str())
            .filter(|id| !id.is_empty());
        for id in ids.duplicates() {
            let warning = text!(
                "Several students have the number {id}. To identify them correctly, give a roster \
                 or set name_pattern in course.toml.",
                "有多名学生的学号都被识别为 {id}。请提供名单，或在 course.toml 中设置 name_pattern。",
            );
            warnings.push(warning.render(lang));
        }
        for path in self.class.renames.unused() {
            let warning = text!(
                "[rename] has a line for {path}, but no file has that path",
                "[rename] 中写有 {path}，但没有这个路径",
            );
            warnings.push(warning.render(lang));
        }
        warnings
    }
}
