//! What schools call the fields of a cover and the sections of a report.

use lab_course::{Part, ReportRules};
use lab_judge::regex;
use lab_office::word::plain_label;

use crate::document::Piece;

/// The labels for each key of `[cover]`, as [`plain_label`] writes them.
const LABELS: [(&str, &str); 9] = [
    (
        "name",
        "姓名 学生姓名 学生 学员姓名 作者 报告人 设计者 设计人 完成人 实验者 实验人 name studentname fullname student author",
    ),
    (
        "id",
        "学号 学生学号 学籍号 id studentid studentnumber studentno idnumber",
    ),
    (
        "class",
        "班级 专业班级 班级名称 学生班级 所在班级 年级班级 行政班级 行政班 班号 班别 专业及班级 专业年级班级 年级专业班级 class",
    ),
    (
        "department",
        "院系 学院 院 系 系别 系部 院部 院/系 学院名称 院系名称 所在学院 所在院系 学生学院 二级学院 department faculty college",
    ),
    ("school", "学校 学校名称 school university"),
    (
        "supervisor",
        "指导教师 指导老师 任课教师 任课老师 授课教师 授课老师 教师 导师 指导教师姓名 supervisor instructor teacher advisor tutor lecturer",
    ),
    (
        "date",
        "日期 完成日期 报告日期 提交日期 实验日期 设计日期 完成时间 提交时间 报告时间 实验时间 设计时间 时间 date submissiondate dateofsubmission",
    ),
    (
        "title",
        "题目 设计题目 课程设计题目 课设题目 题目名称 课题 课题名称 报告题目 实验题目 实验名称 实验项目 实验项目名称 项目名称 title topic projecttitle",
    ),
    (
        "专业",
        "专业 专业名称 所学专业 所在专业 学生专业 major programme",
    ),
];

/// The key of `[cover]` that a `label` stands for.
pub(super) fn key_of(label: &str) -> Option<&'static str> {
    let label = plain_label(label);
    let found = LABELS
        .iter()
        .find(|(_, labels)| labels.split(' ').any(|it| it == label));
    found.map(|&(key, _)| key)
}

/// The words in a heading that point to `part`, the surest first.
fn keywords(part: &Part) -> &'static str {
    match part {
        Part::Brief => "任务书 brief",
        Part::Abstract => "摘要 abstract",
        Part::Aims => "目的 aims objectives purpose",
        Part::Requirements => {
            "需求分析 问题描述 问题分析 问题陈述 任务描述 题目描述 题目的描述 题目要求 任务分析 设计内容 实验内容 设计任务 实验任务 需求 设计要求 实验要求 基本要求 requirements problem specification task"
        }
        Part::Outline => {
            "概要设计 总体设计 总体方案 系统设计 方案设计 设计方案 设计思路 设计思想 解题思路 逻辑设计 数据结构设计 抽象数据类型 模块 实验原理 outlinedesign overalldesign architecture overview"
        }
        Part::Details => {
            "详细设计 算法设计 算法实现 算法描述 算法思想 算法流程 物理设计 算法 程序设计 系统实现 程序实现 编码 实验步骤 实验过程 设计过程 实现 步骤 过程 detaileddesign implementation algorithm design"
        }
        Part::Analysis => {
            "调试分析 调试 算法分析 复杂度 性能分析 遇到的问题 结果分析 debugging complexity analysis discussion"
        }
        Part::Usage => {
            "使用说明 用户手册 使用手册 操作说明 使用方法 程序说明 howtouse userguide usermanual usage"
        }
        Part::Results => {
            "测试结果 运行结果 实验结果 运行截图 输出结果 测试 结果 成果 testresults results testing tests"
        }
        Part::Summary => "总结 小结 心得 体会 感想 收获 结论 结束语 summary conclusion reflection",
        Part::References => "参考文献 参考资料 参考书 references bibliography",
        Part::Thanks => "致谢 acknowledg thanks",
        Part::Appendix => {
            "附录 源程序 源代码 源码 程序清单 程序代码 代码清单 实验代码 附件 appendix sourcecode"
        }
        Part::Cover | Part::Contents | Part::Own(_) => "",
    }
}

/// Whether a heading with this `title` asks for just this `piece`.
pub(super) fn asks_for(title: &str, piece: Piece) -> bool {
    let words = match piece {
        Piece::TestData => regex!("测试数据|测试用例|testdata|testcases"),
        Piece::Calls => {
            regex!("调用关系|层次关系|模块(?:划分|结构|图)|功能(?:结构|模块)|callgraph|modules")
        }
        Piece::Functions => {
            regex!("函数(?:说明|原型|功能|列表|设计)|模块.*功能描述|接口|functions")
        }
        Piece::MainFlow => regex!("主(?:程序|函数)的?流程|总体流程|主流程|mainflow"),
        Piece::Types => regex!(
            "存储结构|存储表示|数据类型|数据结构(?:的?定义|的?设计|说明|$)|datatypes|datastructures?$"
        ),
        Piece::Flowcharts => regex!("流程图|算法流程|flowchart"),
        Piece::Structure => return false,
        Piece::WrongInput => {
            regex!("(?:异常|错误|非法).*(?:测试|数据|输入)|invalidinput|wronginput")
        }
        Piece::Cost => regex!("复杂度|时空|[性效][能率]分析|complexity|performance"),
        Piece::Screens => regex!("截图|截屏|运行(?:界面|画面|效果)|screenshot"),
    };
    // `异常测试数据` is not the place for the usual test data.
    let is_another = piece == Piece::TestData && asks_for(title, Piece::WrongInput);
    words.is_match(&plain_label(title)) && !is_another
}

/// How well a heading with this `title` suits `part`. Lower is better, and 0 means that the course
/// names this heading in `[headings]`.
pub(super) fn rank(title: &str, part: &Part, rules: &ReportRules) -> Option<usize> {
    let plain = plain_label(title);
    let is_named = |(key, own): &(String, String)| {
        key == part.key() && plain_label(split_number(own).1) == plain
    };
    if !plain.is_empty() && rules.headings.iter().any(is_named) {
        return Some(0);
    }
    // Such as `测试环境`, and `算法设计与分析课程设计报告` on a cover.
    if is_the_teachers(title) || regex!("环境$|报告$|说明书$|课程设计$|report$").is_match(&plain)
    {
        return None;
    }
    // `Requirements analysis` is not the analysis, and `算法分析` is not the design.
    let is_another = match part {
        Part::Analysis => regex!("requirement|problem").is_match(&plain),
        Part::Details => regex!("算法分析|要求|调试|测试|outline|overall").is_match(&plain),
        _ => false,
    };
    let mut words = keywords(part)
        .split_whitespace()
        .enumerate()
        .filter(|_| !is_another);
    let (index, word) = words.find(|(_, word)| plain.contains(word))?;
    Some(1 + 2 * index + usize::from(plain != word))
}

/// Whether `title` is nothing but the name of a part.
pub(super) fn is_a_name(title: &str, rules: &ReportRules) -> bool {
    let plain = plain_label(title);
    let plain =
        regex!("^(?:课程设计|实验|用户|程序|设计|系统)?(.*?)(?:与分析|及分析|与体会|体会)?$")
            .captures(&plain);
    let names = plain
        .iter()
        .flat_map(|it| it.iter().flatten())
        .map(|it| it.as_str());
    let names = Vec::from_iter(names);
    (Part::KNOWN.iter().chain(&rules.parts)).any(|part| {
        rank(title, part, rules) == Some(0)
            || keywords(part)
                .split_whitespace()
                .any(|it| names.contains(&it))
    })
}

/// Whether `text` belongs to what the teacher fills in.
pub(super) fn is_the_teachers(text: &str) -> bool {
    regex!(r"(?im)评\s*语|评阅|评定|评分|批阅|[师室]意见|签\s*[名字]|^\s*成\s*绩\s*(?:$|[:：_])|(?:总评|实验|设计|报告|答辩)成绩|考核|答辩记录|signature|examiner|marker|^\s*(?:grade|mark|score)s?\s*(?:$|:)|(?:teacher|instructor|supervisor)['’]?s? comment").is_match(text)
}

/// Whether `title` heads the school's rules for typing and binding the report.
pub(super) fn is_about_layout(title: &str) -> bool {
    regex!("字体|排版|装订|^格式|(?:报告|撰写|书写|打印)的?(?:格式|规范|要求)|注意事项|formatting")
        .is_match(&plain_label(title))
}

/// Splits a typed number from the start of a heading. Its kind is 0 for `第一章`, and grows for the
/// kinds that are used at lower levels.
pub(super) fn split_number(text: &str) -> (Option<usize>, &str) {
    let number = regex!(
        r"(?x)^\s*(?: (第\s*[\d一二三四五六七八九十]+\s*(?:章|部分)|(?i:chapter|part)\s+\d+)
            | ([一二三四五六七八九十]+\s*[、.．\s]|[IVX]+\.) | ([（(][一二三四五六七八九十]+[）)])
            | (\d\d?[.．]\d\d?[.．]\d\d?) | (\d\d?[.．]\d\d?) | (\d\d?) | ([（(]\d\d?[）)])
        )[\s、.．:：)）□]*"
    );
    const KINDS: [usize; 7] = [0, 1, 2, 5, 4, 3, 6];
    let Some(found) = number.captures(text) else {
        return (None, text.trim());
    };
    let rest = text[found[0].len()..].trim();
    // A year is not a number of a heading.
    if rest.starts_with(char::is_numeric) {
        return (None, text.trim());
    }
    (
        found
            .iter()
            .skip(1)
            .position(|it| it.is_some())
            .map(|it| KINDS[it]),
        rest,
    )
}
