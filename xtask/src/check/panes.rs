//! Inputs and outputs, laid out for a terminal.

use clap::builder::styling::{AnsiColor, Style};
use lab_judge::{Line, Pane};
use lab_kit::layout::{padding, width};

const MARK: Style = AnsiColor::BrightRed.on_default().bold();

/// Puts the panes one below another, each beside its label.
pub(super) fn lay_out(panes: &[Pane]) -> String {
    let columns = panes.iter().map(|pane| width(&pane.label)).max();
    let mut all = Vec::new();
    for pane in panes {
        let mut label = pane.label.as_str();
        for line in pane.lines.iter().flat_map(with_carets) {
            let line = match columns {
                None | Some(0) => format!("  {line}"),
                Some(columns) => format!("  {label}{} | {line}", padding(label, columns)),
            };
            all.push(line.trim_end().to_owned());
            label = "";
        }
    }
    all.join("\n")
}

/// Returns the line, followed by a line of carets if it has a marked item.
fn with_carets(Line { start, marked }: &Line) -> Vec<String> {
    let Some((item, after)) = marked else {
        return vec![start.clone()];
    };
    let (indent, carets) = (" ".repeat(width(start)), "^".repeat(width(item).max(1)));
    vec![
        format!("{start}{MARK}{item}{MARK:#}{after}"),
        format!("{indent}{MARK}{carets}{MARK:#}"),
    ]
}
