//! The parts that a report can have.

use lab_kit::Lang;

/// A part of the report, or a section of each exercise's chapter.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs, reason = "the headings say it all")]
pub enum Part {
    Cover,
    Brief,
    Abstract,
    Aims,
    Contents,
    Requirements,
    Outline,
    Details,
    Analysis,
    Usage,
    Results,
    Summary,
    References,
    Thanks,
    Appendix,
    /// One that a school has added, by its key.
    Own(String),
}

use Part::*;

impl Part {
    /// Every part that we know, in the order in which schools have them.
    #[rustfmt::skip]
    pub const KNOWN: [Part; 15] = [
        Cover, Brief, Abstract, Aims, Contents, Requirements, Outline, Details, Analysis, Usage,
        Results, Summary, References, Thanks, Appendix,
    ];

    #[rustfmt::skip]
    pub(crate) const USUAL: [Part; 11] = [
        Cover, Contents, Requirements, Outline, Details, Analysis, Usage, Results, Summary,
        References, Appendix,
    ];

    /// The headings of a topic's prose, and of a student's notes on a topic.
    pub const OF_A_TOPIC: [Part; 7] = [
        Requirements,
        Outline,
        Details,
        Analysis,
        Usage,
        Results,
        Summary,
    ];

    /// Its name in `course.toml` and in links.
    pub fn key(&self) -> &str {
        self.names()[0]
    }

    /// Its heading, unless a course has another.
    pub fn heading(&self, lang: Lang) -> &str {
        let [_, en, zh] = self.names();
        lang.pick(en, zh)
    }

    /// Whether each exercise has a section of this kind.
    pub fn is_in_chapters(&self) -> bool {
        *self != Summary && Part::OF_A_TOPIC.contains(self)
    }

    /// Whether the part is empty until the author writes it.
    pub fn is_only_prose(&self) -> bool {
        matches!(self, Abstract | Aims | Thanks | Own(_))
    }

    pub(crate) fn from_key(key: &str) -> Option<Part> {
        Part::KNOWN.into_iter().find(|part| part.key() == key)
    }

    fn names(&self) -> [&str; 3] {
        match self {
            Cover => ["cover", "Cover", "封面"],
            Brief => ["brief", "The brief", "任务书"],
            Abstract => ["abstract", "Abstract", "摘要"],
            Aims => ["aims", "Aims", "课程设计目的"],
            Contents => ["contents", "Contents", "目录"],
            Requirements => ["requirements", "Requirements", "需求分析"],
            Outline => ["outline", "Outline design", "概要设计"],
            Details => ["details", "Detailed design", "详细设计"],
            Analysis => ["analysis", "Analysis", "调试分析"],
            Usage => ["usage", "How to use it", "用户使用说明"],
            Results => ["results", "Test results", "测试结果"],
            Summary => ["summary", "Summary", "总结"],
            References => ["references", "References", "参考文献"],
            Thanks => ["thanks", "Thanks", "致谢"],
            Appendix => ["appendix", "Appendix: source code", "附录　源程序"],
            Own(key) => [key; 3],
        }
    }
}
