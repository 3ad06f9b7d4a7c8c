//! What a student's source says about their design: its functions, its types and its flowcharts.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use lab_course::{Exercise, Failure, shorten};
use lab_judge::{Given, Source};
use lab_kit::{Lang, text};
use lab_syntax::{Obstacle, Syntax};

use super::function::Function;
use super::types;
use crate::document::{Block, Figure, Piece, Span, Style, Table};
use crate::figures;

/// Besides that of the main function.
const MOST_FLOWCHARTS: usize = 4;
const MOST_FUNCTIONS: usize = 60;

/// The blocks for two sections of a chapter.
#[derive(Default)]
pub(super) struct Design {
    /// The table of functions, and the flowchart of the main function.
    pub(super) outline: Vec<Block>,
    /// The types, and the other flowcharts.
    pub(super) details: Vec<Block>,
    /// Which flowcharts were left out, and why.
    pub(super) warnings: Vec<String>,
}

impl Design {
    pub(super) fn of(
        exercise: &Exercise,
        source: Option<&Source>,
        lang: Lang,
    ) -> Result<Design, Failure> {
        let Some(source) = source else {
            return Ok(Design::default());
        };
        let (given, language) = (Given::starters_of(exercise)?, source.language());
        let files = given.own_files(source);
        let files = files.map(|(name, text)| (name, Syntax::of(text, language)));
        let [en, zh] = Lang::ALL.map(|lang| exercise.starter_sources(language, lang, 0));
        let starters = [en?, zh?].into_iter().flatten().collect_vec();
        let starters = starters.iter().map(|it| Syntax::of(&it.text, language));
        let (files, starters) = (files.collect_vec(), starters.collect_vec());
        Ok(Design::of_files(exercise.name(), &files, &starters, lang))
    }

    fn of_files(
        topic: &str,
        files: &[(&str, Arc<Syntax>)],
        starters: &[Arc<Syntax>],
        lang: Lang,
    ) -> Design {
        // A function that we gave out is not the student's design.
        let given = starters.iter().flat_map(|it| Function::all_in(it));
        let given: HashSet<_> = given.map(|it| it.tokens()).collect();
        let stubs = starters.iter().flat_map(|it| Function::all_in(it));
        let stubs = stubs.filter(|it| it.routine.name == Source::PLAY);
        let instructions: HashSet<_> = stubs.filter_map(|it| it.purpose(&[])).collect();
        let all = files
            .iter()
            .flat_map(|(_, syntax)| Function::all_in(syntax));
        let own = all.filter(|it| !given.contains(&it.tokens())).collect_vec();

        let mut design = Design::default();
        let purpose_of = |function: &Function| {
            // A starter's comment tells the student what to write, and not what they have written.
            let own = function
                .purpose(files)
                .filter(|it| !instructions.contains(it));
            let usual = match &*function.routine.name {
                "main" => Some(lang.pick("The main function", "主函数")),
                Source::PLAY => Some(lang.pick("The menu and prompts", "交互界面")),
                _ => None,
            };
            own.or(usual.map(str::to_owned))
        };
        let table = design.table(topic, &own, purpose_of, lang);
        design.outline.extend(Piece::Functions.of(table, lang));
        let listings =
            (files.iter()).filter_map(|(name, syntax)| types::listing(name, syntax, lang));
        design.details.extend(Piece::Types.of(listings, lang));

        let (main, others): (Vec<_>, Vec<_>) = own.iter().partition(|it| it.is_main());
        // A Python file's top level often only calls `main`.
        if let Some(main) = main.iter().max_by_key(|it| it.size()) {
            let chart = design.flowchart(topic, main, lang);
            design.outline.extend(Piece::MainFlow.of(chart, lang));
        }
        let branching = (others.iter().enumerate()).filter(|(_, it)| it.branches());
        let largest_first = branching.sorted_by_key(|(_, it)| Reverse(it.size()));
        let charts = largest_first
            .take(2 * MOST_FLOWCHARTS)
            .filter_map(|(index, it)| Some((index, design.flowchart(topic, it, lang)?)))
            .take(MOST_FLOWCHARTS)
            .sorted_by_key(|(index, _)| *index);
        let charts = charts.map(|(_, chart)| chart);
        design.details.extend(Piece::Flowcharts.of(charts, lang));
        design
    }

    fn table(
        &mut self,
        topic: &str,
        all: &[Function],
        purpose_of: impl Fn(&Function) -> Option<String>,
        lang: Lang,
    ) -> Option<Block> {
        let named = all
            .iter()
            .filter(|it| !it.routine.name.is_empty())
            .collect_vec();
        if named.iter().all(|it| it.is_main()) {
            return None;
        }
        let row = |function: &&Function| {
            let signature = function
                .syntax
                .bare_code(function.routine.signature.clone());
            let purpose = purpose_of(function).unwrap_or_default();
            vec![
                vec![Span::new(Style::Code, shorten(&signature, 160))],
                vec![Span::plain(shorten(&purpose, 160))],
            ]
        };
        let rows = named.iter().take(MOST_FUNCTIONS).map(row).collect();
        let bare = named.iter().filter(|it| purpose_of(it).is_none());
        let names = bare.map(|it| &it.routine.name).join(lang.pick(", ", "、"));
        if !names.is_empty() {
            let names = shorten(&names, 200);
            let warning = text!(
                "{topic}: the table of functions gives no purpose for {names}. Write a comment above each.",
                "{topic}：函数表中 {names} 的“功能”还空着。请在各函数的上方写一行注释。",
            );
            self.warnings.push(warning.render(lang));
        }
        let count = named.len();
        let caption = match count > MOST_FUNCTIONS {
            true => text!(
                "The first {MOST_FUNCTIONS} of the program's {count} functions",
                "程序中的函数（共 {count} 个，列出前 {MOST_FUNCTIONS} 个）"
            )
            .render(lang),
            false => lang
                .pick("The program's functions", "程序中的函数")
                .to_owned(),
        };
        let header = [
            lang.pick("Function", "函数原型"),
            lang.pick("Purpose", "功能"),
        ];
        Some(Block::Table(Table::of_filled_columns(
            &caption, &header, rows,
        )))
    }

    fn flowchart(&mut self, topic: &str, function: &Function, lang: Lang) -> Option<Block> {
        let name = match &*function.routine.name {
            "" => lang.pick("the main program", "主程序").to_owned(),
            name => text!("{name}", "函数 {name} ").render(lang),
        };
        match figures::function_flowchart(function.syntax, function.routine, lang) {
            Ok(chart) => {
                let mut title = text!("The flowchart of {name}", "{name}的流程图").render(lang);
                if chart.is_simplified {
                    title += lang.pick(
                        " (a box with double sides stands for several steps)",
                        "（双边框表示合并的若干步骤）",
                    );
                }
                Some(Block::Figure(Figure::drawn(&title, &chart.drawing)))
            }
            Err(obstacle) => {
                let why = reason(obstacle, lang);
                let warning = text!(
                    "{topic}: the flowchart of {name} is left out, because {why}.",
                    "{topic}：未画出{name}的流程图，因为{why}。",
                );
                self.warnings.push(warning.render(lang));
                None
            }
        }
    }
}

fn reason(obstacle: Obstacle, lang: Lang) -> &'static str {
    let (en, zh) = match obstacle {
        Obstacle::Goto => (
            "it jumps to a label, as `goto` does",
            "其中有 goto 或带标号的跳转",
        ),
        Obstacle::Try => ("it has a `try`", "其中有 try 语句"),
        Obstacle::Preprocessor => (
            "it has an `#if` or an `#ifdef`",
            "其中有条件编译（#if 或 #ifdef）",
        ),
        Obstacle::Unusual => (
            "its flow cannot be drawn exactly, as with a jump inside an expression",
            "其中有无法准确画出的控制结构，例如表达式内部的跳转",
        ),
        Obstacle::Unparsed => (
            "it has a syntax error, or a macro that hides its structure",
            "其中有语法错误，或有隐藏了程序结构的宏",
        ),
        Obstacle::TooLarge => (
            "it is too large for one page; split it into smaller functions",
            "它太长，一页画不下；可把它拆成几个较短的函数",
        ),
    };
    lang.pick(en, zh)
}

#[cfg(test)]
mod tests {
    use lab_course::Language;

    use super::*;
    use crate::document::plain_text;

    /// The rows of the table, the lines of the listings and the captions of the figures.
    fn summary(source: &str, starter: &str, language: Language) -> String {
        let (files, starters) = (
            [("a", Syntax::of(source, language))],
            [Syntax::of(starter, language)],
        );
        let design = Design::of_files("topic", &files, &starters, Lang::En);
        let lines = design
            .outline
            .iter()
            .chain(&design.details)
            .flat_map(|block| match block {
                Block::Table(table) => Vec::from_iter(
                    table
                        .rows
                        .iter()
                        .map(|row| row.iter().map(|it| plain_text(it)).join("|")),
                ),
                Block::Listing(listing) => Vec::from_iter(
                    listing.panes[0]
                        .lines
                        .iter()
                        .map(|line| line.tokens.iter().map(|it| &it.text).join("")),
                ),
                Block::Figure(figure) => vec![figure.caption.clone()],
                _ => Vec::new(),
            });
        lines.collect_vec().join("\n")
    }

    #[test]
    fn functions_and_types_are_listed_with_their_comments_but_given_code_is_not() {
        let given = "int given(int a) { if (a) return 1; return 0; }\n";
        let source = "// 栈\nclass Stack {\n  int top; // 栈顶\n  /** 判空 */\n  bool empty() {\n    return !top;\n  }\n};\n\
            void show(Stack &s); // 输出栈\n\
            void show(Stack &s) { while (more()) next(); }\n\
            // int old = 1;\nint main() // 主函数\n{ show(s); }\n";
        assert_eq!(
            summary(&format!("{given}{source}"), given, Language::Cpp),
            "bool empty()|判空\nvoid show(Stack &s)|输出栈\nint main()|主函数\nThe flowchart of main\n\
             // 栈\nclass Stack {\n  int top; // 栈顶\n};\nThe flowchart of show"
        );
    }

    #[test]
    fn the_top_level_of_a_python_file_is_its_main_program() {
        let source = "def twice(n):\n    \"\"\"Doubles n.\"\"\"\n    return 2 * n\nprint(twice(int(input())))\n";
        assert_eq!(
            summary(source, "", Language::Python),
            "def twice(n)|Doubles n.\nThe flowchart of the main program"
        );
    }

    #[test]
    fn the_starters_instruction_is_not_a_purpose() {
        let starter = "// Write a menu here.\nvoid play() {}";
        let source = starter.replace("{}", "{ menu(); }");
        assert_eq!(
            summary(&source, starter, Language::C),
            "void play()|The menu and prompts"
        );
    }
}
