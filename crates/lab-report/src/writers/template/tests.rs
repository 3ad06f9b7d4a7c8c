//! Made-up templates, each with habits that real ones have.

use itertools::Itertools;
use lab_course::{Part, ReportRules};
use lab_kit::Lang;
use lab_office::xml;

use super::*;
use crate::document::{Block, Piece, Section, Table};

/// One paragraph for each line. `#` marks bold type, and `---` is a page break.
fn paragraphs(lines: &str) -> String {
    let paragraph = |line: &str| match line.strip_prefix('#') {
        _ if line == "---" => filling::PAGE_BREAK.to_owned(),
        _ if line.is_empty() => "<w:p/>".to_owned(),
        Some(text) => format!("<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>{text}</w:t></w:r></w:p>"),
        None => format!("<w:p><w:r><w:t>{line}</w:t></w:r></w:p>"),
    };
    lines.split('|').map(paragraph).collect()
}

fn table(rows: &[&[&str]]) -> String {
    let cell = |text: &&str| format!("<w:tc>{}</w:tc>", paragraphs(text));
    let row = |cells: &&[&str]| format!("<w:tr>{}</w:tr>", cells.iter().map(cell).join(""));
    format!("<w:tbl>{}</w:tbl>", rows.iter().map(row).join(""))
}

/// A report in which each section's text is the key of its part, after the exercise's title.
fn report(topics: &[&str], rules: &ReportRules) -> Document {
    let section = |part: Part, topic: &str| Section {
        id: format!("{topic}{}", part.key()),
        title: part.heading(Lang::Zh).to_owned(),
        blocks: vec![Block::text(format!("{topic}{}", part.key()))],
        part: Some(part),
        ..Section::default()
    };
    let chapter = |topic: &&str| Section {
        id: topic.to_string(),
        title: topic.to_string(),
        sections: [
            Part::Requirements,
            Part::Details,
            Part::Usage,
            Part::Results,
        ]
        .map(|it| section(it, topic))
        .into(),
        ..Section::default()
    };
    let closing = [Part::Summary, Part::References].map(|it| section(it, ""));
    Document {
        language: "zh-CN",
        title: "报告".to_owned(),
        header: String::new(),
        layout: rules.layout.clone(),
        cover: None,
        front: Vec::new(),
        contents_title: None,
        chapters: topics.iter().map(chapter).chain(closing).collect(),
    }
}

struct Filled {
    xml: String,
    /// Its paragraphs that have text, with `|` between them.
    text: String,
    notes: String,
}

fn fill(body: &str, document: &Document, rules: &ReportRules) -> Filled {
    let mut package = lab_office::Package::of_word("");
    let main = package.main_part().unwrap();
    package.set(
        &main,
        docx::new_part("document", &format!("<w:body>{body}</w:body>")),
    );
    let request = Request {
        rules,
        lang: Lang::Zh,
        date: "2025 年 6 月 30 日",
        name: "张三",
        id: "001",
    };
    let template = Template {
        path: "模板.docx".into(),
        package,
        request,
    };
    let (bytes, notes) = template.write(document).unwrap();
    let xml = Package::read(&bytes, Kind::Word)
        .unwrap()
        .text(&main)
        .unwrap()
        .to_owned();
    let text = word::text_in(word::parse(&xml).unwrap().root_element());
    Filled {
        text: text.lines().filter(|it| !it.is_empty()).join("|"),
        notes: notes.iter().map(|it| &it.en).join("\n"),
        xml,
    }
}

fn fill_usual(body: &str, topics: &[&str]) -> Filled {
    let rules = ReportRules::default();
    fill(body, &report(topics, &rules), &rules)
}

#[test]
fn sections_go_under_their_headings_and_only_certain_samples_go() {
    let marks = table(&[
        &["姓名", ""],
        &["需求分析", "10"],
        &["教师评语", ""],
        &["日期", ""],
    ]);
    let body = paragraphs(
        "#算法设计课程设计报告|题目：|姓名：李四|专业：____|日期：|---|\
         #一、设计内容（黑体小2号加粗居中）|给出一个求解的算法。|\
         #二、详细设计|说明各函数的功能：|(1) 输入|××××××|不得使用全局变量。|\
         #三、测试|正文宋体五号字||#四、心得体会|#五、展望|这部分写今后的打算。",
    );
    let filled = fill_usual(&(body + &marks), &["甲"]);
    assert_eq!(
        filled.text,
        "算法设计课程设计报告|题目：甲|姓名：张三|专业：____|日期：2025 年 6 月 30 日|\
         一、设计内容|给出一个求解的算法。|甲requirements|二、详细设计|不得使用全局变量。|甲details|\
         三、测试|甲results|用户使用说明|甲usage|四、心得体会|summary|五、展望|这部分写今后的打算。|\
         参考文献|references|姓名|张三|需求分析|10|教师评语|日期"
    );
    for note in [
        "Filled 姓名: 张三 (in place of “李四”)",
        "Not filled: “专业”.",
        "用户使用说明 has no heading in the template, and went under “三、测试”",
        "参考文献 has no heading in the template, and was added after “五、展望”",
        "Nothing was put under “五、展望”.",
        "own text was kept under “一、设计内容”, “二、详细设计”.",
    ] {
        assert!(filled.notes.contains(note), "{note}\n{}", filled.notes);
    }
}

#[test]
fn several_exercises_share_one_set_of_headings_or_take_one_each() {
    let set = paragraphs("#1 需求分析|#2 详细设计|#3 使用说明|#4 测试结果");
    let shared = fill_usual(&set, &["甲", "乙"]).text;
    assert!(
        shared.starts_with("1 需求分析|甲|甲requirements|乙|乙requirements|2 详细设计|甲|"),
        "{shared}"
    );
    let each = fill_usual(&set.repeat(2), &["甲", "乙"]).text;
    assert!(
        each.contains("甲results|1 需求分析|乙|乙requirements|2 详细设计"),
        "{each}"
    );
}

#[test]
fn a_form_gets_the_text_in_its_cells() {
    let rows: [&[&str]; 4] = [
        &["实验内容", ""],
        &["#二、算法描述||"],
        &["实验结果"],
        &[""],
    ];
    let filled = fill_usual(&table(&rows), &["甲"]);
    let tree = word::parse(&filled.xml).unwrap();
    let cells = xml::descendants(tree.root(), "tc")
        .map(word::text_in)
        .collect_vec();
    assert_eq!(
        cells[..4],
        [
            "实验内容",
            "甲requirements",
            "二、算法描述\n甲details",
            "实验结果"
        ]
    );
    assert!(cells[4].starts_with("甲results"));
}

#[test]
fn the_course_and_the_notes_can_name_a_label_or_a_heading() {
    let mut rules = ReportRules::default();
    rules.cover.push(("考生编号".to_owned(), "{id}".to_owned()));
    rules
        .headings
        .push(("details".to_owned(), "我的做法".to_owned()));
    let mut document = report(&["甲"], &rules);
    let own = [
        Block::Subheading("展望".to_owned()),
        Block::text("再快一些"),
    ];
    document.chapters[1].blocks.extend(own);
    let body = paragraphs("考生编号：|#一、详细设计|#二、我的做法|#三、展望|#四、总结");
    let text = fill(&body, &document, &rules).text;
    assert!(
        text.starts_with("考生编号：001|一、详细设计|二、我的做法|需求分析|"),
        "{text}"
    );
    assert!(
        text.contains("三、展望|再快一些|四、总结|summary|"),
        "{text}"
    );
}

#[test]
fn typed_contents_become_a_field_and_the_assignment_sheet_is_left_alone() {
    let sheet = paragraphs("#任务书|#一、设计内容|#二、参考文献|---");
    let rest = paragraphs("目 录|1 ××××……1|……|附录……9|---|#1 需求分析|#2 参考文献");
    let rules = ReportRules::default();
    let mut document = report(&["甲"], &rules);
    for (chapter, caption) in [(1, "表 2-1　甲"), (2, "表 1　乙")] {
        let table = Table::titled(caption, &["列"], Vec::new());
        document.chapters[chapter].blocks.push(Block::Table(table));
    }
    let filled = fill(&(sheet.clone() + &rest), &document, &rules);
    assert!(filled.xml.contains(&sheet) && filled.xml.contains(r#" TOC \o "1-3""#));
    assert!(
        filled.text.contains("目 录|1 需求分析\t3|") && !filled.text.contains('…'),
        "{}",
        filled.text
    );
    assert!(filled.text.contains("表 1　甲") && filled.text.contains("表 2　乙"));
}

#[test]
fn a_cover_alone_gets_the_report_before_the_teachers_page() {
    let text = fill_usual(
        &paragraphs("学号：|---|#成绩评定|指导教师：|日期："),
        &["甲"],
    )
    .text;
    assert!(
        text.starts_with("学号：001|甲|需求分析|甲requirements|"),
        "{text}"
    );
    assert!(
        text.ends_with("references|成绩评定|指导教师：|日期："),
        "{text}"
    );
}

#[test]
fn our_pieces_go_to_the_headings_that_ask_for_them() {
    let rules = ReportRules::default();
    let mut document = report(&["甲"], &rules);
    let pieces = [(Piece::Types, "types"), (Piece::Flowcharts, "charts")];
    let blocks = pieces.map(|(piece, text)| piece.of([Block::text(text)], Lang::Zh));
    document.chapters[0].sections[1]
        .blocks
        .extend(blocks.into_iter().flatten());
    let body = paragraphs(
        "#1 需求分析|#2 详细设计|#2.1 数据的存储结构|#3 测试|#3.1 功能|#3.1.1 输入|#结论：通过|#图 2 测试结果|测试结果（要有截图）。",
    );
    let text = fill(&body, &document, &rules).text;
    assert!(
        text.contains("甲details|主要函数的流程|charts|2.1 数据的存储结构|types|"),
        "{text}"
    );
    assert!(
        text.contains("|3 测试|甲results|") && text.contains("。|总结|summary"),
        "{text}"
    );
}

#[test]
fn a_sheet_for_each_section_gets_its_own_and_only_a_past_date_is_replaced() {
    let sheet = |name: &str| {
        paragraphs(&format!("---|#{name}报告")) + &table(&[&["#报告内容|"], &["#小结|"]])
    };
    let body = paragraphs("日期：2019年5月1日") + &sheet("需求分析") + &sheet("测试");
    let text = fill_usual(&body, &["甲"]).text;
    assert!(
        text.starts_with("日期：2025 年 6 月 30 日|需求分析报告|报告内容|甲requirements|"),
        "{text}"
    );
    assert!(
        text.contains("|小结|测试报告|报告内容|甲results|") && text.contains("|小结|summary|"),
        "{text}"
    );
    assert!(
        fill_usual(&body.replace("2019", "2025"), &["甲"])
            .text
            .starts_with("日期：2025年5月1日")
    );
}

#[test]
fn the_empty_lines_under_a_floating_box_stay() {
    let floating = r#"<w:p><w:r><w:pict><shape style="position:absolute"/></w:pict></w:r></w:p>"#;
    let body = paragraphs("#1 需求分析") + floating + &paragraphs("||不得使用全局变量。||#2 测试");
    let xml = fill_usual(&body, &["甲"]).xml;
    assert!(
        xml.contains(&format!("{floating}<w:p/><w:p/><w:p>")),
        "{xml}"
    );
    assert_eq!(xml.matches("<w:p/>").count(), 2);
}

#[test]
fn a_word_in_place_of_the_page_number_becomes_a_field() {
    let part = docx::new_part("footer", &paragraphs("页码|第×页|页码居中"));
    let part = margins::with_page_numbers(&part).unwrap();
    assert_eq!(part.matches(" PAGE ").count(), 2);
    let text = word::text_in(word::parse(&part).unwrap().root_element());
    assert_eq!(text, "1\n第 1 页\n页码居中");
}

#[test]
fn a_spare_heading_gets_the_outline_and_the_rules_for_typing_stay_last() {
    let rules = ReportRules::default();
    let mut document = report(&["甲"], &rules);
    let outline = Section {
        part: Some(Part::Outline),
        blocks: vec![Block::text("甲outline")],
        ..Section::default()
    };
    document.chapters[0].sections.insert(1, outline);
    let body =
        paragraphs("一、实验内容|二、设计过程|三、实验过程|四、总结|五、字体要求|正文用宋体");
    let Filled { text, .. } = fill(&body, &document, &rules);
    assert!(
        text.contains("二、设计过程|甲outline|三、实验过程"),
        "{text}"
    );
    assert!(text.contains("参考文献|references|五、字体要求"), "{text}");
}
