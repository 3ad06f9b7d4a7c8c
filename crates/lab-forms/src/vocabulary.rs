//! What the labels on a form mean, as schools write them.

use itertools::Itertools;
use lab_class::{
    CLASS_HEADERS, ID_HEADERS, Label, NAME_HEADERS, TEAM_HEADERS, Transcripts, squeezed,
};
use lab_course::{ColumnRule, CourseSettings, MarkItem, composed};
use lab_judge::regex;
use lab_kit::{Lang, half_width};

use crate::Field;

#[rustfmt::skip]
const OTHER_FIELDS: [(&[&str], Field); 8] = [
    (ID_HEADERS, Field::Id),
    (NAME_HEADERS, Field::Name),
    (CLASS_HEADERS, Field::Class),
    (TEAM_HEADERS, Field::Team),
    (&["题目", "选题", "课题", "课题名称", "题目名称", "设计题目", "课设题目", "课程设计题目", "项目名称", "topic", "topics", "projecttitle"], Field::Topics),
    (&["课程", "课程名", "课程名称", "course", "coursename", "coursetitle"], Field::Course),
    (&["评语", "教师评语", "指导教师评语", "综合评语", "评阅意见", "教师意见", "指导教师意见", "comment", "comments", "feedback"], Field::Comment),
    (&["考试状态", "考试情况", "考试标志", "成绩标志", "成绩标识", "特殊原因", "特殊情况", "缺考标记", "absence"], Field::Absence),
];

/// The names of the total and of the programs, which may have an ending such as 成绩.
const TOTAL: [&str; 7] = [
    "总评",
    "總評",
    "学期总评",
    "期末总评",
    "合计",
    "total",
    "overall",
];
const PROGRAMS: [&str; 3] = ["程序", "编程", "programs"];

/// These need such an ending: 学期成绩 is a mark, but 学期 is not.
#[rustfmt::skip]
const TOTAL_WITH_ENDING: [&str; 10] = ["", "总", "總", "综合", "最终", "学期", "课程", "课设", "课程设计", "course"];
const PROGRAMS_WITH_ENDING: [&str; 4] = ["程序设计", "代码", "program", "code"];

/// Connects the labels of a form with the marks of one class.
#[derive(Debug, Clone, Copy)]
pub struct Vocabulary<'a> {
    /// The students and their marks.
    pub class: &'a Transcripts,
    /// The course's settings, for its `[fill]`, its `[columns]` and its bands.
    pub course: &'a CourseSettings,
    /// The language of the results.
    pub lang: Lang,
}

impl Vocabulary<'_> {
    /// What `text` asks for, if that is certain. A full mark in it, as in `报告（20分）`, sets the
    /// scale. A weight, as in `报告（20%）`, does not.
    pub fn field(&self, text: &str) -> Option<Field> {
        let text = composed(text);
        // A label may be in both languages, as in `总评 Total`.
        let chinese = regex!(r"^([^A-Za-z]*[一-鿿][^A-Za-z]*?)[\s/(]*[A-Za-z][A-Za-z .]+\)?\s*$");
        self.set_by_course(&text)
            .or_else(|| self.mark_named(&text))
            .or_else(|| other_field(&text))
            .or_else(|| {
                let chinese = &chinese.captures(&text)?[1];
                self.mark_named(chinese).or_else(|| other_field(chinese))
            })
    }

    /// Whether `text` is a header for student numbers. This is much faster than [`Self::field`].
    pub(crate) fn is_id(&self, text: &str) -> bool {
        let name = squeezed(text.split(['(', '（']).next().unwrap_or(text));
        let chinese = name.trim_matches(|c: char| c.is_ascii_alphabetic());
        let mut rules = self.course.fill.columns.iter();
        match rules.find(|(key, _)| squeezed(key) == name) {
            Some((_, rule)) => *rule == ColumnRule::Id,
            None => ID_HEADERS.contains(&name.as_str()) || ID_HEADERS.contains(&chinese),
        }
    }

    /// What the course's `[columns]` says about `text`.
    pub(crate) fn set_by_course(&self, text: &str) -> Option<Field> {
        let label = Label::read(text);
        Some(match self.rule_for(text)? {
            ColumnRule::Marks(weights, out_of) => {
                let mark = self.mark(weights.clone(), out_of.or(label.out_of));
                match asks_for_band(&label.name) {
                    true => Field::Band(mark),
                    false => Field::Mark(mark),
                }
            }
            ColumnRule::Id => Field::Id,
            ColumnRule::Name => Field::Name,
            ColumnRule::Band => Field::Band(self.total()),
            ColumnRule::Comment => Field::Comment,
            ColumnRule::Skip => Field::Skip,
        })
    }

    /// Whether the course's `[columns]` gives the full mark for `text`.
    pub(crate) fn has_set_full_mark(&self, text: &str) -> bool {
        matches!(self.rule_for(text), Some(ColumnRule::Marks(_, Some(_))))
    }

    fn rule_for(&self, text: &str) -> Option<&ColumnRule> {
        let label = Label::read(text);
        let find = |is_it: &dyn Fn(&str) -> bool| {
            let mut rules = self.course.fill.columns.iter();
            rules.find(|(key, _)| is_it(key)).map(|(_, rule)| rule)
        };
        let stems = stems(&label.name);
        find(&|key| squeezed(key) == squeezed(text)).or_else(|| {
            stems
                .iter()
                .find_map(|stem| find(&|key| squeezed(key) == *stem))
        })
    }

    fn mark_named(&self, text: &str) -> Option<Field> {
        let label = Label::read(text);
        if !label.name.contains(char::is_alphabetic) {
            return None;
        }
        // An item's own name may look like a scale, as in `实验(1)`.
        if let Some(item) = self.item(&squeezed(text)) {
            return Some(Field::Mark(self.mark(vec![(item, 1.0)], None)));
        }
        let stems = stems(&label.name);
        let has_ending = regex!("成[绩績]|分|等[级第]|评定|小计|mark|score|grade|points|band")
            .is_match(&stems[0]);
        let is_called = |names: &[&str], with_ending: &[&str]| {
            let mut stems = stems.iter().map(String::as_str);
            stems.any(|it| names.contains(&it) || (has_ending && with_ending.contains(&it)))
        };
        let is_total = is_called(&TOTAL, &TOTAL_WITH_ENDING)
            || ["finalgrade", "finalmark"].contains(&stems[0].as_str());
        let is_programs = is_called(&PROGRAMS, &PROGRAMS_WITH_ENDING);
        let without_prefix = |stem: &String| {
            let prefix = regex!("^(?:课程设计|课设|设计|实验|实习|实践)");
            self.item(&prefix.replace(stem, ""))
        };
        let item = (stems.iter().find_map(|stem| self.item(stem)))
            .or(is_total.then_some(MarkItem::Total))
            .or(is_programs.then_some(MarkItem::Programs))
            .or_else(|| stems.iter().find_map(without_prefix))?;
        let mark = self.mark(vec![(item, 1.0)], label.out_of);
        Some(match asks_for_band(&label.name) {
            true => Field::Band(mark),
            false => Field::Mark(mark),
        })
    }

    /// The one item that has this squeezed `name`. A criterion's name alone is tried last.
    fn item(&self, name: &str) -> Option<MarkItem> {
        let is_called = |item: &MarkItem, title: &str| match item {
            MarkItem::Topic(topic) => [topic, title].map(squeezed).contains(&name.to_owned()),
            MarkItem::Criterion(item, criterion) => squeezed(&format!("{item}{criterion}")) == name,
            MarkItem::Manual(item) => squeezed(item) == name,
            MarkItem::Programs | MarkItem::Total => false,
        };
        let only = |is_it: &dyn Fn(&MarkItem, &str) -> bool| {
            let found = (self.class.items.iter()).filter(|it| is_it(&it.item, &it.title));
            found.exactly_one().ok().map(|it| it.item.clone())
        };
        if name.is_empty() {
            return None;
        }
        only(&is_called).or_else(|| {
            only(&|item, title| *item != MarkItem::Total && stems(title).contains(&name.to_owned()))
        })
    }
}

fn other_field(text: &str) -> Option<Field> {
    let name = squeezed(half_width(text).split('(').next().unwrap_or(text));
    let mut fields = OTHER_FIELDS.into_iter();
    fields.find_map(|(names, field)| names.contains(&name.as_str()).then_some(field))
}

/// The squeezed `name`, and what is left of it each time that a word such as 成绩 is taken off.
pub(crate) fn stems(name: &str) -> Vec<String> {
    let ending = regex!(
        r"(?x) (?: 成绩|成績|得分|分数|评分|评定|等级制?|等第|五级分?制?|小计|情况|必填|录入项?|分
        | marks?|score|grade|points|band|letter )$"
    );
    let shorter = |stem: &String| Some(stem[..ending.find(stem)?.start()].to_owned());
    // 平时总评 is only the sum of the coursework, whereas 期末总评 is the total.
    let name = squeezed(name);
    let name = regex!("^平时总评?").replace(&name, "平时").into_owned();
    std::iter::successors(Some(name), shorter).collect()
}

fn asks_for_band(name: &str) -> bool {
    regex!("等级|等第|五级|band$|letter").is_match(&squeezed(name))
}

#[cfg(test)]
mod tests {
    use crate::testing::SmallClass;

    #[test]
    fn labels_are_read_as_schools_write_them() {
        let class = SmallClass::new("");
        let vocabulary = class.vocabulary();
        let expected = [
            ("学  号：", "0024001"),
            ("Student ID", "0024001"),
            ("姓名 Name", "张三"),
            ("总评成绩", "83.9"),
            ("总成绩(必填)", "83.9"),
            ("课程设计成绩", "83.9"),
            ("Final grade", "83.9"),
            ("成绩（五级制）", "良"),
            ("等级", "良"),
            ("报告(20%)", "90"),
            ("设计报告（20分）", "18"),
            ("报告等级", "优"),
            ("答辩情况", "95"),
            ("程序成绩", "80.5"),
            ("课程", "数据结构课程设计"),
            ("学期成绩", "83.9"),
            ("洗牌", "80.5"),
            ("格式", "7"),
            ("报告/设计 (6分)", "5.5"),
            ("指导教师评语", "总评 83.9 分。"),
        ];
        for (label, value) in expected {
            let field = vocabulary.field(label).expect(label);
            let found = vocabulary.value(&field, &class.marks.students[0]);
            assert_eq!(found.to_string(), value, "{label}");
        }
        for label in [
            "平时(30%)",
            "期末成绩",
            "实验成绩",
            "补考成绩",
            "总评（调整前）",
            "学分",
            "学期",
            "代码",
            "Program",
            "情况",
            "序号",
            "30%",
            "",
        ] {
            assert_eq!(vocabulary.field(label), None, "{label}");
        }
    }

    #[test]
    fn the_course_groups_items_and_chooses_the_rounding() {
        let class = SmallClass::new(
            r#"[fill]
            decimals = 0
            [columns]
            "平时" = ["报告", "答辩"]
            "期末" = { marks = "程序", out_of = 70 }
            "实验" = { "报告/格式" = 1, "答辩" = 3 }
            "答辩" = """#,
        );
        let vocabulary = class.vocabulary();
        let row = |student: usize| {
            ["平时成绩(30%)", "期末", "实验", "答辩", "总评", "等级"].map(|label| {
                let field = vocabulary.field(label).expect(label);
                let value = vocabulary.value(&field, &class.marks.students[student]);
                value.to_string()
            })
        };
        assert_eq!(row(0), ["92", "56", "93", "", "84", "良"]);
        assert_eq!(row(1), ["58", "42", "52", "", "60", "及格"]);
        assert_eq!(row(2), ["缺考", "49", "缺考", "", "缺考", "缺考"]);
        assert_eq!(row(3), ["", "70", "", "", "", ""]);
    }
}
