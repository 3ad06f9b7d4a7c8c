//! Which section of the report a heading in a student's notes means.

use lab_course::{Part, ReportRules};
use lab_kit::Lang;

/// The names that the manual, schools and students also use for a section.
fn other_names(part: &Part) -> &'static [&'static str] {
    match part {
        Part::Brief => &["课程设计任务书", "设计任务书"],
        Part::Aims => &["目的", "设计目的", "实验目的"],
        Part::Outline => &["总体设计"],
        Part::Analysis => &["调试与分析"],
        Part::Usage => &[
            "使用说明",
            "用户手册",
            "用户说明",
            "操作说明",
            "user manual",
        ],
        Part::Results => &["运行结果", "测试与运行结果"],
        Part::Summary => &[
            "心得",
            "心得体会",
            "总结与体会",
            "conclusion",
            "conclusions",
        ],
        Part::Thanks => &["acknowledgements", "acknowledgments"],
        Part::Appendix => &["附录"],
        _ => &[],
    }
}

/// The part that `heading` names, in either language and ignoring any number before it. `current`
/// is the part whose text the heading stands in.
pub(super) fn part_called(
    heading: &str,
    current: Option<&Part>,
    rules: &ReportRules,
) -> Option<Part> {
    let wanted = Some(bare(heading)).filter(|it| !it.is_empty())?;
    let has_heading = |part: &&Part| {
        let names = Lang::ALL.map(|lang| [part.heading(lang), rules.heading(part, lang)]);
        names.as_flattened().iter().any(|name| bare(name) == wanted)
    };
    // Within a topic's section, a word such as 目的 is only a subheading.
    let is_in_chapter = current.is_some_and(Part::is_in_chapters);
    let has_other_name = |part: &&Part| {
        let mut names = other_names(part).iter().copied().chain([part.key()]);
        (!is_in_chapter || Part::OF_A_TOPIC.contains(part)) && names.any(|it| bare(it) == wanted)
    };
    let parts = || rules.parts.iter().chain(&Part::KNOWN);
    (parts()
        .find(has_heading)
        .or_else(|| parts().find(has_other_name)))
    .cloned()
}

fn bare(heading: &str) -> String {
    let is_number = |c: &char| c.is_numeric() || "一二三四五六七八九十".contains(*c);
    let letters = heading.chars().filter(|c| c.is_alphanumeric());
    String::from_iter(letters.skip_while(is_number)).to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_the_manual_is_understood() {
        let manual = include_str!("../../../../docs/report.zh-CN.md");
        let row = manual.lines().find(|line| line.starts_with("| `sections`"));
        let pieces = row
            .unwrap()
            .split('）')
            .filter_map(|it| it.rsplit_once("`（"));
        let mut count = 0;
        for (before, chinese) in pieces {
            let key = before.rsplit('`').next().unwrap();
            for name in [key, chinese, &format!("五、{chinese}")] {
                let part = part_called(name, None, &ReportRules::default());
                assert_eq!(part.as_ref().map(Part::key), Some(key), "{name}");
            }
            count += 1;
        }
        assert_eq!(count, Part::KNOWN.len());
    }

    #[test]
    fn a_short_name_does_not_take_text_out_of_a_chapter() {
        let called = |name| part_called(name, Some(&Part::Outline), &ReportRules::default());
        assert_eq!(
            (called("目的"), called("使用说明")),
            (None, Some(Part::Usage))
        );
    }
}
