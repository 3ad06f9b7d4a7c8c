//! The text, tables and plots that a topic prints as JSON. `docs/topics.md` has the format.

use lab_course::Failure;
use lab_kit::text;
use serde::Deserialize;
use serde::de::Error;

use crate::document::{Block, Cell, Figure, Span, Style, Table};
use crate::figures::PrintedPlot;

#[derive(Deserialize)]
struct Printed {
    blocks: Vec<PrintedBlock>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum PrintedBlock {
    Text {
        text: String,
    },
    Table {
        caption: String,
        header: Vec<String>,
        rows: Vec<Vec<PrintedCell>>,
    },
    Plot(PrintedPlot),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PrintedCell {
    text: String,
    #[serde(default)]
    style: CellStyle,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum CellStyle {
    #[default]
    Plain,
    Strong,
    Code,
    Good,
    Bad,
}

/// Turns what a topic printed into blocks of the report.
pub(super) fn blocks(json: &str) -> serde_json::Result<Vec<Block>> {
    let printed: Printed = serde_json::from_str(json)?;
    printed.blocks.into_iter().map(block).collect()
}

/// The error for the topic's author when [`blocks`] refuses the figure `id`.
pub(super) fn malformed(id: &str, why: &serde_json::Error) -> Failure {
    Failure::from(text!(
        "the JSON of the figure `{id}` is not as docs/topics.md describes it: {why}",
        "图表“{id}”的 JSON 不符合 docs/topics.zh-CN.md 中的格式：{why}",
    ))
}

fn block(printed: PrintedBlock) -> serde_json::Result<Block> {
    match printed {
        PrintedBlock::Text { text } => Ok(Block::text(text)),
        PrintedBlock::Table {
            caption,
            header,
            rows,
        } => {
            if header.is_empty() || rows.iter().any(|row| row.len() != header.len()) {
                return Err(Error::custom("each row needs one cell for each heading"));
            }
            let header: Vec<&str> = header.iter().map(String::as_str).collect();
            let rows = rows.iter().map(|row| row.iter().map(cell).collect());
            let table = Table::titled(&caption, &header, rows.collect());
            Ok(Block::Table(table))
        }
        PrintedBlock::Plot(plot) => match plot.draw() {
            Some(drawing) => Ok(Block::Figure(Figure::drawn(&plot.caption, &drawing))),
            None => Err(Error::custom(
                "a plot needs points, and values that its axes can show",
            )),
        },
    }
}

fn cell(printed: &PrintedCell) -> Cell {
    let style = match printed.style {
        CellStyle::Plain => Style::Plain,
        CellStyle::Strong => Style::Strong,
        CellStyle::Code => Style::Code,
        CellStyle::Good => Style::Passed,
        CellStyle::Bad => Style::Failed,
    };
    vec![Span::new(style, &printed.text)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_block(fields: &str) -> Result<Block, String> {
        let all = blocks(&format!(r#"{{"blocks": [{{{fields}}}]}}"#));
        all.map(|mut all| all.remove(0))
            .map_err(|why| why.to_string())
    }

    #[test]
    fn a_table_keeps_its_styles_and_must_be_rectangular() {
        let table = |row| {
            one_block(&format!(
                r#""kind": "table", "caption": "Heights", "header": ["n", "h"], "rows": [[{row}]]"#
            ))
        };
        let Ok(Block::Table(sound)) = table(r#"{"text": "7"}, {"text": "3", "style": "good"}"#)
        else {
            panic!("a sound table was refused");
        };
        assert_eq!(
            sound.rows,
            [[[Span::plain("7")], [Span::new(Style::Passed, "3")]]]
        );
        assert!(table(r#"{"text": "7"}"#).is_err_and(|why| why.contains("one cell for each")));
    }

    #[test]
    fn a_plot_that_cannot_be_drawn_is_refused() {
        let plot = |points| {
            one_block(&format!(
                r#""kind": "plot", "caption": "Time", "x": {{"title": "n", "logarithmic": true}},
                "y": {{"title": "ms"}}, "series": [{{"label": "sort", "points": [{points}]}}]"#
            ))
        };
        assert!(matches!(plot(r#"{"x": 1, "y": 0}"#), Ok(Block::Figure(_))));
        for points in [
            "",
            r#"{"x": 0, "y": 1}"#,
            r#"{"x": 1, "y": 0, "error": 1e308}"#,
        ] {
            assert!(plot(points).is_err(), "{points}");
        }
    }
}
