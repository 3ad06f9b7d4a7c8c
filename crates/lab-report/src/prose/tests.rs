use proptest::prelude::*;

use super::*;
use crate::document::{Span, Style};

fn blocks(markdown: &str) -> Vec<Block> {
    let picture = |path: &str, caption: &str| Block::gap(format!("{path}|{caption}"));
    let passages = parse(markdown, Lang::En, Some(&picture)).expect("it is not too deep");
    passages
        .into_iter()
        .flat_map(|passage| passage.blocks)
        .collect()
}

#[test]
fn comments_go_and_html_stays_as_text() {
    let markdown =
        "<!-- a\n\nb -->kept\n\nx<!-- c -->\n<i> 甲，\n乙\n\n<script>1</script>\n\n<!-- open";
    let texts = [
        "kept",
        "x",
        "<i> 甲，",
        "乙",
        "<script>1</script>",
        "<!-- open",
    ];
    assert_eq!(blocks(markdown), texts.map(Block::text));
}

#[test]
fn lists_nest_and_keep_their_numbers_and_pictures() {
    let list = |start, items| Block::List(List { start, items });
    let inner = list(None, vec![vec![Block::text("b"), Block::gap("c.png|d")]]);
    assert_eq!(
        blocks("3. a\n   - b![d](c.png)\n\n> e"),
        [
            list(Some(3), vec![vec![Block::text("a"), inner]]),
            Block::text("e")
        ]
    );
}

#[test]
fn chinese_habits_are_read_as_they_are_meant() {
    let bold = vec![Span::new(Style::Strong, "注意："), Span::plain("这里")];
    assert_eq!(blocks("　　**注意：**这里"), [Block::Paragraph(bold)]);
    assert_eq!(blocks("\t甲。\n\t乙。"), ["甲。", "乙。"].map(Block::text));
    assert_eq!(
        blocks("用 int **p 和 **q"),
        [Block::text("用 int **p 和 **q")]
    );
}

#[test]
fn a_flowchart_that_cannot_be_drawn_keeps_its_text() {
    let blocks = blocks("```flowchart\na\n  b\n```");
    assert!(matches!(&blocks[0], Block::Gap(why) if why.contains("look at `a`")));
    assert_eq!(blocks[1], Block::Listing(Listing::text("a\n  b")));
}

#[test]
fn endless_nesting_is_refused_with_its_line() {
    let failure = parse(&format!("a\n\n{} b", ">".repeat(10_000)), Lang::En, None).unwrap_err();
    assert!(failure.message(Lang::En).starts_with("line 3:"));
}

#[test]
fn a_students_lines_pointers_and_cells_are_kept() {
    for text in ["Node *p = (Node*)q，复杂度 n*m*k", "__init__ and 2**3**4"] {
        assert_eq!(blocks(text), [Block::text(text)]);
    }
    assert_eq!(
        blocks("1、甲\n2、乙\nit is\nwrapped"),
        ["1、甲", "2、乙", "it is wrapped"].map(Block::text)
    );
    assert_eq!(blocks("![b](a)\nc"), [Block::gap("a|b"), Block::text("c")]);
    let [Block::Table(table)] = &blocks("|a|b|\n|-|-|\n|c|d|e|\n|f|")[..] else {
        panic!("it is one table");
    };
    let cells = table.rows.iter().flatten().map(|cell| plain_text(cell));
    assert!(cells.eq(["c", "d|e", "f", ""]));
}

#[test]
fn what_only_looks_like_markup_stays_as_typed() {
    for text in [
        r"It is in C:\Users\me\_lab\*.c",
        r"\\server\share\[1]\(a)\",
        r#"printf("\"%c\"", '\\');"#,
        "[1]: 严蔚敏，数据结构",
        "[1]: https://example.org/ \"a title\"",
        "[^1]:note",
        "p = &top; a &lt; b &#65;",
        "handlers[i](x) and a[0]()",
        "vector<std::string> <ann@example.org>",
        ">= 0",
        ">>> print(n)",
        "/**注释**/",
        "*****菜单*****",
        "f(int**a, char**)",
        "----------",
    ] {
        assert_eq!(blocks(text), [Block::text(text)]);
        let items = vec![vec![Block::text(text)]];
        let list = Block::List(List {
            start: Some(1),
            items,
        });
        assert_eq!(blocks(&format!("1. {text}")), [list]);
        let fenced = format!("```\n{text}\n```");
        assert_eq!(blocks(&fenced), [Block::Listing(Listing::text(text))]);
    }
}

#[test]
fn titles_numbers_and_long_steps_are_kept() {
    assert_eq!(
        blocks("[a](https://b.org \"c\")"),
        [Block::text("a (https://b.org \"c\")")]
    );
    assert_eq!(blocks("![a](b.png \"c\")"), [Block::gap("b.png|a c")]);
    assert!(format!("{:?}", blocks("```运行结果\n1\n```")).contains("运行结果"));

    let list = |start, texts: &[&str]| {
        let items = texts.iter().map(|it| vec![Block::text(*it)]).collect();
        let start = Some(start);
        Block::List(List { start, items })
    };
    assert_eq!(blocks("1. a\n1. b"), [list(1, &["a", "b"])]);
    assert_eq!(
        blocks("1. a\n7. b\n8. c"),
        [list(1, &["a"]), list(7, &["b", "c"])]
    );

    let step = "长".repeat(LONG_STEP + 1);
    assert_eq!(
        blocks(&format!("```flowchart\n{step}\n```"))[1],
        Block::text(step)
    );
}

#[test]
fn our_own_lines_wrap_and_have_emphasis() {
    let passages = parse("*n* 甲\n乙", Lang::Zh, None).unwrap();
    let spans = vec![Span::new(Style::Emphasis, "n"), Span::plain(" 甲乙")];
    assert_eq!(passages[0].blocks, [Block::Paragraph(spans)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, ..lab_kit::testing::seeded() })]

    #[test]
    fn no_word_of_a_students_is_lost(
        markdown in r"(甲|甲|\*\*|[*_：#>|\\ \n]|\n\n|\n- |\n1\. |\n\|-\|\n|<b>|    |\[|\]|\]: |\]\(|\)|\x22|\n```|&|;){0,16}",
    ) {
        let passages = parse(&markdown, Lang::Zh, Some(&|_, _| Block::gap(""))).unwrap();
        let kept = format!("{passages:?}").matches('甲').count();
        prop_assert_eq!(kept, markdown.matches('甲').count());
    }
}
