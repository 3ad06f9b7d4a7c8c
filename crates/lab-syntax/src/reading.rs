//! Walks a file's tree once, and notes all that a [`Syntax`](crate::Syntax) is asked later.

use std::ops::Range;

use lab_course::Language;
use tree_sitter::{Node, Tree};

use crate::parser::Parser;
use crate::{Definition, Kind, Routine, definitions, quotes};

/// How often a file is parsed again because a quote has misled the parser.
const MOST_RETRIES: usize = 8;

/// A token, before it is linked to its neighbours.
pub(crate) struct Leaf {
    pub(crate) range: Range<usize>,
    pub(crate) kind: Kind,
}

/// What one grammar makes of a file.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) leaves: Vec<Leaf>,
    pub(crate) comments: Vec<Range<usize>>,
    pub(crate) functions: Vec<Definition>,
    pub(crate) types: Vec<Definition>,
    pub(crate) routines: Vec<Routine>,
    pub(crate) type_declarations: Vec<Range<usize>>,
    pub(crate) loops: Vec<Range<usize>>,
    /// Python's import statements.
    pub(crate) imports: Vec<Range<usize>>,
    /// How many nodes were missing, or fitted nowhere.
    pub(crate) errors: usize,
    /// The offsets of the quotes that are not part of a well-formed literal.
    pub(crate) loose_quotes: Vec<usize>,
    /// The bodies of macros, which the C grammars leave as plain text.
    macro_bodies: Vec<Range<usize>>,
}

pub(crate) fn read(text: &str, language: Language) -> Reading {
    let mut parser = Parser::new();
    let reading = read_as(&mut parser, text, language);
    // A header may be C or C++, and students often write C++ in a `.c` file.
    if language == Language::C && reading.errors > 0 {
        let as_cpp = read_as(&mut parser, text, Language::Cpp);
        if as_cpp.errors < reading.errors && !parser.is_exhausted() {
            return as_cpp;
        }
    }
    reading
}

fn read_as(parser: &mut Parser, text: &str, language: Language) -> Reading {
    let mut input = text.as_bytes().to_vec();
    let mut reading = read_once(parser, text, &input, language);
    for _ in 0..MOST_RETRIES {
        if !quotes::hide_misleading(&reading, &mut input) {
            break;
        }
        let again = read_once(parser, text, &input, language);
        if parser.is_exhausted() {
            break;
        }
        // The file still has its error, even if the parser no longer sees it.
        let errors = again.errors.max(1);
        reading = Reading { errors, ..again };
    }
    quotes::join_literals(&mut reading, &input);
    reading
}

/// `input` is what the parser sees: `text`, in which some bytes may be hidden.
fn read_once(parser: &mut Parser, text: &str, input: &[u8], language: Language) -> Reading {
    let mut reading = Reading::default();
    let whole = Walk {
        text,
        start: 0,
        language,
    };
    whole.over(&parser.parse(input, language), &mut reading);

    // A macro's body is seldom a whole statement, so its errors say nothing about the file.
    let errors = reading.errors;
    while let Some(body) = reading
        .macro_bodies
        .pop()
        .filter(|_| !parser.is_exhausted())
    {
        let start = body.start;
        Walk { start, ..whole }.over(&parser.parse(&input[body], language), &mut reading);
    }
    reading.errors = errors;
    reading.leaves.sort_by_key(|leaf| leaf.range.start);
    reading.comments.sort_by_key(|comment| comment.start);
    reading.functions.sort_by_key(|it| it.range.start);
    reading.types.sort_by_key(|it| it.range.start);
    reading.loose_quotes.sort();
    reading
}

/// A walk over the tree of a file, or of a part that begins at `start`.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    pub(crate) text: &'a str,
    start: usize,
    pub(crate) language: Language,
}

impl<'a> Walk<'a> {
    /// Uses a cursor and no recursion, because source can be nested to any depth.
    fn over(self, tree: &Tree, reading: &mut Reading) {
        let mut cursor = tree.walk();
        loop {
            if self.visit(cursor.node(), reading) && cursor.goto_first_child() {
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return;
                }
            }
        }
    }

    /// Notes what `node` is, and returns whether its children should be visited.
    fn visit(self, node: Node<'_>, reading: &mut Reading) -> bool {
        let (kind, range) = (node.kind(), self.range(node));
        let children = node.child_count() as usize;
        if node.is_error() || node.is_missing() {
            reading.errors += children.max(1);
        }
        match kind {
            _ if range.is_empty() => {}
            "comment" | "line_comment" | "block_comment" => reading.comments.push(range),
            "expression_statement" if self.is_docstring(node) => reading.comments.push(range),
            "preproc_arg" => reading.macro_bodies.push(range),
            "string" | "string_literal" | "raw_string_literal" | "char_literal"
            | "character_literal"
                if node.is_named() && self.is_one_literal(node) =>
            {
                let kind = Kind::String;
                reading.leaves.push(Leaf { range, kind });
            }
            // The parts of an f-string. What stands in its braces is code.
            "string_content" | "string_end" if self.language == Language::Python => {
                let kind = Kind::String;
                reading.leaves.push(Leaf { range, kind });
            }
            "for_statement" | "for_range_loop" | "while_statement" | "do_statement" => {
                reading.loops.push(range);
                return true;
            }
            "import_statement" | "import_from_statement" => {
                reading.imports.push(range);
                return true;
            }
            _ if children > 0 => {
                definitions::note(self, node, kind, reading);
                return true;
            }
            _ => self.add_leaf(node, reading),
        }
        false
    }

    fn add_leaf(self, node: Node<'_>, reading: &mut Reading) {
        let (range, text) = (self.range(node), self.text_of(node));
        let is_quote = text.ends_with(['"', '\'']);
        let kind = match node.kind() {
            _ if text.trim().is_empty() => return,
            "string_start" => {
                let is_plain = !text.contains(['f', 'F']) && text.matches(['"', '\'']).count() == 1;
                reading.loose_quotes.extend(is_plain.then(|| range.end - 1));
                Kind::String
            }
            // In Rust, a quote may start a lifetime, and a string may have many lines.
            _ if is_quote && self.language != Language::Rust => {
                reading.loose_quotes.push(range.end - 1);
                Kind::Symbol
            }
            "number_literal" => Kind::Number,
            _ if text.starts_with(|c: char| c.is_ascii_digit()) => Kind::Number,
            "primitive_type" if self.language == Language::Rust => Kind::Name,
            "identifier" | "field_identifier" | "type_identifier" if self.is_reserved(text) => {
                Kind::Keyword
            }
            kind if kind.ends_with("identifier") => Kind::Name,
            _ if text.starts_with('#') && text.len() > 1 => Kind::Directive,
            _ if !text.starts_with(char::is_alphabetic) => Kind::Symbol,
            _ if node.is_error() => Kind::Name,
            _ => Kind::Keyword,
        };
        reading.leaves.push(Leaf { range, kind });
    }

    /// The parser takes a keyword for a name where no keyword fits, as often happens in a macro.
    #[rustfmt::skip]
    fn is_reserved(self, word: &str) -> bool {
        match self.language {
            Language::Python => false,
            Language::Rust => matches!(word, "Self" | "else" | "in"),
            Language::C | Language::Cpp | Language::Java => matches!(
                word,
                "break" | "case" | "char" | "const" | "continue" | "do" | "double" | "else" | "enum"
                    | "float" | "for" | "if" | "int" | "long" | "return" | "short" | "static"
                    | "switch" | "unsigned" | "void" | "while"
            ),
        }
    }

    /// Whether a string or character literal is well formed, and has no code in it.
    fn is_one_literal(self, node: Node<'_>) -> bool {
        let text = self.text_of(node);
        match self.language {
            Language::Rust => true,
            _ if node.has_error() => false,
            Language::Python => {
                let mut cursor = node.walk();
                let mut parts = node.children(&mut cursor);
                parts.all(|part| part.kind() != "interpolation")
            }
            // The C grammars take the second quote of `''` for a character.
            _ if text.starts_with("''") => false,
            // The grammars let an unclosed string run on to a quote in a later line.
            _ => {
                let may_span_lines = text.starts_with("\"\"\"") || node.kind().starts_with("raw");
                may_span_lines || !text.replace("\\\n", "").contains('\n')
            }
        }
    }

    /// Whether a Python statement is only a string, which does nothing.
    pub(crate) fn is_docstring(self, statement: Node<'_>) -> bool {
        let is_string = |node: Node<'_>| node.kind() == "string" && self.is_one_literal(node);
        self.language == Language::Python
            && statement.child_count() == 1
            && statement.child(0).is_some_and(is_string)
    }

    /// Where `node` lies in the whole file.
    pub(crate) fn range(self, node: Node<'_>) -> Range<usize> {
        let in_file = |offset| self.text.floor_char_boundary(self.start + offset);
        in_file(node.start_byte())..in_file(node.end_byte())
    }

    pub(crate) fn text_of(self, node: Node<'_>) -> &'a str {
        &self.text[self.range(node)]
    }
}
