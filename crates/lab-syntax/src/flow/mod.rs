//! Turns the body of a function into [`Statement`]s.
//!
//! The five grammars mostly use the same names for the same things, so one reader serves them all.
//! Whatever it cannot describe exactly is an [`Obstacle`].

mod expressions;

use lab_course::Language;
use tree_sitter::Node;

use crate::reading::Walk;
use crate::statement::{Case, Flow, Jump, Loop, Obstacle, Statement};

/// The reader is recursive, so it needs this limit. Each `else if` is a level.
const DEEPEST: usize = 100;
const MOST_NODES: usize = 1500;

type Read<T> = Result<T, Obstacle>;

pub(crate) fn read(walk: Walk<'_>, body: Node<'_>) -> Read<Vec<Statement>> {
    if body.has_error() {
        return Err(Obstacle::Unparsed);
    }
    let mut reader = Reader {
        walk,
        enclosing: Vec::new(),
        depth: 0,
        nodes: 0,
    };
    reader.block(Some(body))
}

struct Reader<'a> {
    walk: Walk<'a>,
    /// What a `break` would do in each loop and `switch` around this place, the innermost last.
    enclosing: Vec<Jump>,
    depth: usize,
    nodes: usize,
}

impl Reader<'_> {
    fn block<'t>(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> Read<Vec<Statement>> {
        let mut statements = Vec::new();
        self.depth += 1;
        for node in nodes {
            self.nodes += 1;
            if self.depth > DEEPEST || self.nodes > MOST_NODES {
                return Err(Obstacle::TooLarge);
            }
            statements.extend(self.statements(node)?);
        }
        self.depth -= 1;
        Ok(statements)
    }

    /// A block gives many statements, and a node that does nothing gives none.
    fn statements(&mut self, node: Node<'_>) -> Read<Vec<Statement>> {
        let (parts, language) = (parts(node), self.walk.language);
        let field = |name| node.child_by_field_name(name);
        let flow = match node.kind() {
            "block" if parts.first().is_some_and(|it| it.kind() == "label") => {
                return Err(Obstacle::Goto);
            }
            "block" | "compound_statement" | "constructor_body" | "else_clause" | "module"
            | "unsafe_block" => return self.block(parts),
            // In Rust, `if` and the loops are expressions.
            "expression_statement" if language == Language::Rust => return self.block(parts),
            "expression_statement" if parts.is_empty() || self.walk.is_docstring(node) => {
                return Ok(Vec::new());
            }
            // A label does nothing until something jumps to it.
            "labeled_statement" => return self.block(parts.last().copied()),
            "with_statement" => {
                let opening = self.statement(*parts.first().unwrap_or(&node), Flow::Plain);
                let body = self.block(field("body"))?;
                return Ok([opening].into_iter().chain(body).collect());
            }
            "goto_statement" => return Err(Obstacle::Goto),
            "try_statement" | "try_with_resources_statement" => return Err(Obstacle::Try),
            "preproc_if" | "preproc_ifdef" => return Err(Obstacle::Preprocessor),
            "case_statement" => return Err(Obstacle::Unusual),
            // C has no nested functions, so this is a macro such as `repeat(i, n) { ... }`.
            "function_definition" if language.is_c_or_cpp() => return Err(Obstacle::Unparsed),
            kind if does_nothing(kind) => return Ok(Vec::new()),
            "if_statement" | "if_expression" => self.choice(node)?,
            "while_statement"
            | "while_expression"
            | "loop_expression"
            | "do_statement"
            | "for_statement"
            | "for_expression"
            | "for_range_loop"
            | "enhanced_for_statement" => self.repetition(node)?,
            "switch_statement" | "switch_expression" | "match_statement" | "match_expression" => {
                self.switch(node)?
            }
            "break_statement"
            | "break_expression"
            | "continue_statement"
            | "continue_expression" => Flow::Jump(self.jump(node)?),
            "return_statement" | "return_expression" => {
                Flow::Return(parts.first().map(|&it| self.expression(it)).transpose()?)
            }
            "throw_statement" | "raise_statement" => Flow::Exit,
            // Rust's `let ... else`.
            "let_declaration" if field("alternative").is_some() => Flow::If {
                test: self.walk.range(node).start..self.expression(needed(field("value"))?)?.end,
                yes: Vec::new(),
                no: self.block(field("alternative"))?,
            },
            "declaration" | "local_variable_declaration" | "let_declaration" => {
                let has_value = |it: &Node<'_>| it.child_by_field_name("value").is_some();
                let has = |kind| parts.iter().any(|it| it.kind() == kind);
                // `repeat(n) work(n);` looks like a declaration.
                if has("macro_type_specifier") {
                    return Err(Obstacle::Unparsed);
                }
                // In C++, `Game game(n);` looks like that of a function.
                let is_constructed = language == Language::Cpp && has("function_declarator");
                if !has_value(&node) && !parts.iter().any(has_value) && !is_constructed {
                    return Ok(Vec::new());
                }
                self.expression(node)?;
                Flow::Declaration
            }
            _ if self.is_exit(node) => Flow::Exit,
            _ => self.expression(node).map(|_| Flow::Plain)?,
        };
        Ok(vec![self.statement(node, flow)])
    }

    fn statement(&self, node: Node<'_>, flow: Flow) -> Statement {
        let range = self.walk.range(node);
        Statement { range, flow }
    }

    fn choice(&mut self, node: Node<'_>) -> Read<Flow> {
        // Python lists each `elif` beside the `if`. The other grammars nest them.
        let mut cursor = node.walk();
        let others: Vec<_> = (node.children_by_field_name("alternative", &mut cursor)).collect();
        if self.depth + others.len() > DEEPEST {
            return Err(Obstacle::TooLarge);
        }
        let mut no = Vec::new();
        for other in others.into_iter().rev() {
            no = match other.kind() {
                "elif_clause" => {
                    let flow = self.branch(other, no)?;
                    let range = self.walk.range(other).start..self.walk.range(node).end;
                    vec![Statement { range, flow }]
                }
                _ => self.block([other])?,
            };
        }
        self.branch(node, no)
    }

    fn branch(&mut self, node: Node<'_>, no: Vec<Statement>) -> Read<Flow> {
        Ok(Flow::If {
            test: self.condition(needed(node.child_by_field_name("condition"))?)?,
            yes: self.block(node.child_by_field_name("consequence"))?,
            no,
        })
    }

    fn repetition(&mut self, node: Node<'_>) -> Read<Flow> {
        let field = |name| node.child_by_field_name(name);
        if field("alternative").is_some() {
            return Err(Obstacle::Unusual);
        }
        let test = field("condition").map(|it| self.condition(it));
        let test = test.transpose()?;
        let item = ["left", "pattern", "declarator", "name"];
        let kind = match (item.into_iter().find_map(field), test) {
            (Some(item), _) => Loop::Each {
                item: self.walk.range(item),
                items: self.expression(needed(field("right").or(field("value")))?)?,
            },
            (_, Some(test)) if node.kind() == "do_statement" && !self.is_true(&test) => {
                Loop::TestLast(test)
            }
            (_, test) => Loop::TestFirst {
                start: self.span(node, "initializer").or(self.span(node, "init")),
                test: test.filter(|test| !self.is_true(test)),
                update: self.span(node, "update"),
            },
        };
        self.enclosing.push(Jump::OutOfLoop);
        let body = self.block(field("body"))?;
        self.enclosing.pop();
        Ok(Flow::Loop { kind, body })
    }

    fn switch(&mut self, node: Node<'_>) -> Read<Flow> {
        let value = ["condition", "value", "subject"].map(|name| self.span(node, name));
        let value = match node.child_by_field_name("condition") {
            Some(condition) => self.condition(condition)?,
            None => (value.into_iter().flatten().next()).ok_or(Obstacle::Unusual)?,
        };
        // A `break` in a `match` leaves the loop around it.
        let outer = self.enclosing.len();
        if node.kind().starts_with("switch") {
            self.enclosing.push(Jump::OutOfSwitch);
        }
        let mut cases = Vec::new();
        for case in parts(needed(node.child_by_field_name("body"))?) {
            // What stands before the first case is never run.
            if case.kind() != "declaration" {
                cases.push(self.case(case)?);
            }
        }
        self.enclosing.truncate(outer);
        Ok(Flow::Switch { value, cases })
    }

    fn case(&mut self, node: Node<'_>) -> Read<Case> {
        let (mut body, range) = (parts(node), self.walk.range(node));
        let (label_nodes, falls_through) = match node.kind() {
            "case_statement" => (node.child_by_field_name("value").iter().len(), true),
            "switch_block_statement_group" => {
                let is_label = |it: &&Node<'_>| it.kind() == "switch_label";
                (body.iter().take_while(is_label).count(), true)
            }
            "switch_rule" | "match_arm" | "case_clause" => (body.len().saturating_sub(1), false),
            "preproc_if" | "preproc_ifdef" => return Err(Obstacle::Preprocessor),
            _ => return Err(Obstacle::Unusual),
        };
        let label = self.covering(body.drain(..label_nodes));
        let label = label.filter(|it| !["default", "_"].contains(&&self.walk.text[it.clone()]));
        let mut body = self.block(body)?;
        if !falls_through {
            let (range, flow) = (range.end..range.end, Flow::Jump(Jump::OutOfSwitch));
            body.push(Statement { range, flow });
        }
        let start = range.start;
        Ok(Case { start, label, body })
    }

    fn jump(&self, node: Node<'_>) -> Read<Jump> {
        if let Some(part) = parts(node).first() {
            let is_label = self.walk.language == Language::Java || part.kind() == "label";
            return Err(match is_label {
                true => Obstacle::Goto,
                false => Obstacle::Unusual,
            });
        }
        let is_in_loop = self.enclosing.contains(&Jump::OutOfLoop);
        let jump = match node.kind().starts_with("break") {
            true => self.enclosing.last().copied(),
            false => is_in_loop.then_some(Jump::NextRound),
        };
        jump.ok_or(Obstacle::Unparsed)
    }
}

/// The children of `node`, without punctuation and comments.
fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    let mut cursor = node.walk();
    let children = node.named_children(&mut cursor);
    children.filter(|it| !it.is_extra()).collect()
}

fn needed(node: Option<Node<'_>>) -> Read<Node<'_>> {
    node.ok_or(Obstacle::Unusual)
}

/// Whether this kind of node only defines or imports something, or is empty.
fn does_nothing(kind: &str) -> bool {
    let starts = ["import_", "preproc_", "use_", "using_", "class_"];
    let ends = ["_definition", "_item", "_specifier", "import_statement"];
    let empty = ["empty", "global", "nonlocal", "pass"];
    [";", "unit_expression"].contains(&kind)
        || starts.iter().any(|start| kind.starts_with(start))
        || ends.iter().any(|end| kind.ends_with(end))
        || (kind.strip_suffix("_statement")).is_some_and(|it| empty.contains(&it))
}
