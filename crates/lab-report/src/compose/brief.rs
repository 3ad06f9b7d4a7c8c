//! The brief (任务书) as a document of its own. It is handed out before any program is written, so
//! nothing is run for it.

use itertools::Itertools;
use lab_course::{CourseSettings, Exercise, Failure, LatePenalty, Part, ReportRules};
use lab_kit::{Lang, text};

use super::{numbering, program};
use crate::document::{Block, Document, List, Section, Span, Table, printable};

/// What a brief is made from.
#[derive(Debug, Clone, Copy)]
pub struct Brief<'a> {
    /// The instructor's settings.
    pub course: &'a CourseSettings,
    /// The topics that are set.
    pub exercises: &'a [Exercise],
    /// For each student their number, name, class, team and topics. Empty if none has any topics.
    pub assignments: &'a [[String; 5]],
    /// The language to write in.
    pub lang: Lang,
}

impl Brief<'_> {
    /// Writes it. Fails only if a topic's own files are faulty.
    pub fn compose(self) -> Result<Document, Failure> {
        let (course, lang) = (self.course, self.lang);
        let name = &course.title;
        let title = printable(&text!("{name}: the brief", "{name}任务书").render(lang));
        let parts = [
            (lang.pick("Aims", "设计目的"), self.aims()),
            (lang.pick("Task", "设计任务"), self.task()),
            (lang.pick("Dates", "时间安排"), self.dates()),
            (lang.pick("What to hand in", "提交内容"), self.hand_in()),
            (lang.pick("Marks", "成绩评定"), self.marks()),
            (lang.pick("Rules", "其他要求"), list(&course.brief.rules)),
        ];
        let parts = parts.into_iter().filter(|(_, blocks)| !blocks.is_empty());
        let statements = self.exercises.iter().map(|it| self.statement(it));
        let mut chapters = vec![
            chapter("brief", &title, self.heading(), parts.collect()),
            chapter(
                "topics",
                lang.pick("The topics", "题目"),
                Vec::new(),
                statements.try_collect()?,
            ),
        ];
        if !self.assignments.is_empty() {
            let title = lang.pick("Each student's topics", "题目分配表");
            chapters.push(chapter("deal", title, vec![self.deal()], Vec::new()));
        }
        numbering::number(chapters.iter_mut(), &course.report.layout, lang);
        Ok(Document {
            language: lang.pick("en", "zh-CN"),
            header: title.clone(),
            title,
            layout: course.report.layout.clone(),
            cover: None,
            front: Vec::new(),
            contents_title: None,
            chapters,
        })
    }

    /// The fields of the report's cover that are the same for every student.
    fn heading(self) -> Vec<Block> {
        let fields = self.course.report.cover.iter();
        let common = fields.filter(|(_, value)| !value.is_empty() && !value.contains('{'));
        let line = |(key, value): &(String, String)| {
            let label = ReportRules::label(key, self.lang);
            Block::text(text!("{label}: {value}", "{label}：{value}").render(self.lang))
        };
        common.map(line).collect()
    }

    fn aims(self) -> Vec<Block> {
        if !self.course.brief.aims.is_empty() {
            return list(&self.course.brief.aims);
        }
        vec![Block::text(self.lang.pick(
            "You will choose a data structure for a problem, design the algorithm, write and test \
             the program, analyse its cost, and explain your work in a report.",
            "针对具体问题选择数据结构、设计算法，编写并测试程序，分析算法的效率，学会撰写规范的设计报告。",
        ))]
    }

    fn task(self) -> Vec<Block> {
        let (course, lang, total) = (self.course, self.lang, self.exercises.len());
        let usual = match course.best.filter(|&best| best < total) {
            Some(best) => text!(
                "choose {best} of these topics. If you hand in more, you are marked on the best {best}.",
                "从下列题目中任选 {best} 题；多做的，按最好的 {best} 题计分。",
            )
            .render(lang),
            None => (lang.pick("do each of these topics.", "完成下列各题。")).to_owned(),
        };
        let has_none = |[.., topics]: &[String; 5]| topics.is_empty();
        let dealt = lang.pick(
            "Do the topics that the table at the end gives you. Only those count.",
            "请完成文末《题目分配表》中分给自己的题目，其他题目不计分。",
        );
        let sentence = match self.assignments {
            [] => text!("You must {usual}", "{usual}").render(lang),
            all if all.iter().any(has_none) => text!(
                "{dealt} If it gives you none, {usual}",
                "{dealt}表中未指定题目的，{usual}"
            )
            .render(lang),
            _ => dealt.to_owned(),
        };

        let weight = |exercise: &Exercise| course.weight(exercise.name());
        let has_weights = !self.exercises.iter().map(weight).all_equal();
        let row = |(number, exercise): (usize, &Exercise)| {
            let weight = has_weights.then(|| weight(exercise).to_string());
            cells([
                &number.to_string(),
                exercise.title(lang),
                exercise.name(),
                exercise.teaches(lang),
                &weight.unwrap_or_default(),
            ])
        };
        let header = lang.pick(
            "No. | Topic | File name | Subject | Weight",
            "序号 | 题目 | 文件名 | 知识点 | 权重",
        );
        let rows = (1..).zip(self.exercises).map(row).collect();
        vec![Block::text(sentence), table(header, rows)]
    }

    fn dates(self) -> Vec<Block> {
        let dates = &self.course.brief.dates;
        let rows = dates.iter().map(|(event, date)| cells([date, event]));
        let header = self.lang.pick("When | What", "时间 | 内容");
        Vec::from_iter((!dates.is_empty()).then(|| table(header, rows.collect())))
    }

    fn hand_in(self) -> Vec<Block> {
        let (course, lang) = (self.course, self.lang);
        if !course.brief.hand_in.is_empty() {
            return list(&course.brief.hand_in);
        }
        let parts = course.report.parts.iter();
        let parts = parts.filter(|it| !matches!(it, Part::Cover | Part::Contents));
        let mut parts = parts.map(|part| course.report.heading(part, lang));
        let parts = parts.join(lang.pick("; ", "、"));
        let name = (course.name_pattern.as_deref().unwrap_or("{id}-{name}"))
            .replace("{id}", lang.pick("NUMBER", "学号"))
            .replace("{name}", lang.pick("NAME", "姓名"));
        list(&[
            lang.pick(
                "The source of one program for each topic, in a file or a folder that is named for the topic. Test it with cardlab check.",
                "源程序。每题一个程序，文件或文件夹以题目命名；可用 cardlab check 自测。",
            )
            .to_owned(),
            text!(
                "A report with these parts: {parts}. cardlab report writes a draft.",
                "设计报告。内容包括：{parts}；可用 cardlab report 生成初稿。",
            )
            .render(lang),
            text!(
                "Put both in one zip, and name it {name} with your student number and name. cardlab pack does this.",
                "以上内容压缩成一个 zip 文件，以“{name}”命名；可用 cardlab pack 打包。",
            )
            .render(lang),
        ])
    }

    fn marks(self) -> Vec<Block> {
        let (course, lang) = (self.course, self.lang);
        let programs = [
            lang.pick("Programs", "程序"),
            &format!("{}%", course.share_of_programs()),
            lang.pick(
                "Each is run on test cases, and marked out of 100.",
                "用测试用例自动评测，每题满分 100 分",
            ),
        ];
        let mut rows = Vec::from_iter((course.share_of_programs() > 0.0).then(|| cells(programs)));
        for (item, share) in &course.manual {
            let criteria = course.criteria_of(item).iter().map(|(name, points)| {
                text!("{name} ({points} points)", "{name}（{points} 分）").render(lang)
            });
            let how = match criteria.collect_vec().join(lang.pick(", ", "、")) {
                none if none.is_empty() => lang.pick("By the instructor.", "由教师评定").to_owned(),
                criteria => criteria,
            };
            rows.push(cells([item, &format!("{share}%"), &how]));
        }
        let header = lang.pick(
            "Item | Share of the total | How it is marked",
            "项目 | 占总评 | 评分办法",
        );
        let mut blocks = vec![table(header, rows)];
        blocks.extend(list(&self.rules_of_marking()));
        blocks
    }

    fn rules_of_marking(self) -> Vec<String> {
        let (course, lang) = (self.course, self.lang);
        let (mut rules, comma) = (Vec::new(), lang.pick(", ", "，"));
        if course.presentation_credit < 1.0 {
            let percent = (course.presentation_credit * 1000.0).round() / 10.0;
            let rule = text!(
                "A right answer with prompts, or in another layout, earns {percent}% of its points.",
                "答案正确但带有提示语或格式不符的，得该用例 {percent}% 的分数。",
            );
            rules.push(rule.render(lang));
        }
        if course.findings.is_on && !course.findings.deductions.is_empty() {
            let each = (course.findings.deductions.iter())
                .map(|(kind, points)| format!("{} {points}", kind.label(lang)))
                .join(comma);
            let rule = text!(
                "A topic loses these points for each kind of fault that is found: {each}.",
                "程序有下列缺陷的，每类从该题中扣除相应分数：{each}。",
            );
            rules.push(rule.render(lang));
        }
        if let Some(penalty) = course.late_penalty {
            let cost = match penalty {
                LatePenalty::Points(n) => text!("{n} points", "{n} 分").render(lang),
                LatePenalty::Percent(n) => format!("{n}%"),
            };
            let rule = text!(
                "Handing in late takes {cost} off the total, or a share of that if only some programs are late.",
                "迟交的，总评扣 {cost}；只有部分程序迟交的，按比例扣除。",
            );
            rules.push(rule.render(lang));
        }
        if !course.bands.is_empty() {
            let band = |(name, from): &(String, f64)| format!("{name} {from}");
            let bands = course.bands.iter().map(band).join(comma);
            let rule = text!(
                "The lowest total for each band: {bands}.",
                "各等级的最低分：{bands}。"
            );
            rules.push(rule.render(lang));
        }
        rules
    }

    fn statement(self, exercise: &Exercise) -> Result<(&str, Vec<Block>), Failure> {
        let mut blocks = program::whole_assignment(exercise, self.lang)?;
        let limits = exercise.limits(self.course.limits);
        let (seconds, mib) = (limits.time.as_secs_f64(), limits.memory >> 20);
        let limits = text!(
            "Each test case may take {seconds} s and {mib} MiB. Java and Python get twice the time.",
            "每个测试用例限时 {seconds} 秒（Java 和 Python 加倍），内存限制为 {mib} MiB。",
        );
        blocks.push(Block::text(limits.render(self.lang)));
        Ok((exercise.title(self.lang), blocks))
    }

    fn deal(self) -> Block {
        let header = self.lang.pick(
            "Student number | Name | Class | Team | Topics",
            "学号 | 姓名 | 班级 | 小组 | 题目",
        );
        table(header, self.assignments.iter().map(cells).collect())
    }
}

fn chapter(id: &str, title: &str, blocks: Vec<Block>, parts: Vec<(&str, Vec<Block>)>) -> Section {
    let section = |(number, (title, blocks)): (usize, (&str, _))| Section {
        id: format!("{id}-{number}"),
        title: printable(&format!("{number}. {title}")),
        blocks,
        ..Section::default()
    };
    Section {
        id: id.to_owned(),
        title: title.to_owned(),
        blocks,
        sections: (1..).zip(parts).map(section).collect(),
        ..Section::default()
    }
}

/// A numbered list, or only paragraphs if there is one text.
fn list(texts: &[String]) -> Vec<Block> {
    let paragraphs = |text: &String| text.lines().map(Block::text).collect_vec();
    match texts {
        [] | [_] => texts.iter().flat_map(paragraphs).collect(),
        _ => vec![Block::List(List {
            start: Some(1),
            items: texts.iter().map(paragraphs).collect(),
        })],
    }
}

fn cells(texts: impl IntoIterator<Item: AsRef<str>>) -> Vec<Vec<Span>> {
    texts.into_iter().map(|it| vec![Span::plain(it)]).collect()
}

/// The titles in the `header` are separated by bars. A column with nothing in it is left out.
fn table(header: &str, rows: Vec<Vec<Vec<Span>>>) -> Block {
    let header = &header.split(" | ").collect_vec();
    Block::Table(Table::of_filled_columns("", header, rows))
}
