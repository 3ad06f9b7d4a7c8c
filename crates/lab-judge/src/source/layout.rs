//! Where the classes, functions and other blocks of a C or C++ file begin and end.

use std::ops::Range;

use super::{SourceFile, code};
use crate::regex;

/// The structure of one file, as far as its braces and semicolons show it.
pub(crate) struct Layout {
    /// The text without comments, literals and directives. Every byte keeps its offset.
    pub(crate) code: String,
    /// In the order in which they open.
    pub(crate) blocks: Vec<Block>,
    /// What ends with a semicolon, outside every function.
    pub(crate) declarations: Vec<Range<usize>>,
}

/// A pair of braces.
pub(crate) struct Block {
    pub(crate) kind: Kind,
    /// What stands before the opening brace, such as `int main(void)`.
    pub(crate) head: Range<usize>,
    /// What stands between the braces.
    pub(crate) body: Range<usize>,
    /// Whether it is in no other block.
    pub(crate) is_outermost: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Namespace,
    /// A class, a struct or a union.
    Class,
    Function,
    /// An initialiser, an enum, or anything inside a function.
    Other,
}

impl SourceFile {
    pub(crate) fn layout(&self) -> Layout {
        let code = self.compiled_code();
        let (mut blocks, mut declarations) = (Vec::<Block>::new(), Vec::new());
        let (mut open, mut start) = (Vec::<usize>::new(), 0);
        for (at, mark) in code.match_indices(['{', '}', ';']) {
            let head = at - code[start..at].trim_start().len()..at;
            let holds_declarations =
                |&block: &usize| matches!(blocks[block].kind, Kind::Namespace | Kind::Class);
            let is_outside = open.last().is_none_or(holds_declarations);
            if mark == "{" {
                let kind = match is_outside {
                    true => kind_of(&code[head.clone()]),
                    false => Kind::Other,
                };
                blocks.push(Block {
                    kind,
                    head,
                    body: at + 1..code.len(),
                    is_outermost: open.is_empty(),
                });
                open.push(blocks.len() - 1);
            } else if mark == ";" {
                declarations.extend(is_outside.then_some(head));
            } else if let Some(block) = open.pop() {
                blocks[block].body.end = at;
            }
            start = at + 1;
        }
        Layout {
            code,
            blocks,
            declarations,
        }
    }
}

fn kind_of(head: &str) -> Kind {
    let has = |word| code::has_word(head, word);
    if head.trim_end().ends_with('=') || (has("enum") && !head.contains('(')) {
        Kind::Other
    } else if head.contains('(') {
        Kind::Function
    } else if has("namespace") || has("extern") {
        Kind::Namespace
    } else if has("class") || has("struct") || has("union") {
        Kind::Class
    } else {
        Kind::Other
    }
}

impl Layout {
    pub(crate) fn head(&self, block: &Block) -> &str {
        &self.code[block.head.clone()]
    }

    pub(crate) fn blocks_of(&self, kind: Kind) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }

    /// The blocks whose bodies hold `offset`, the outermost first.
    pub(crate) fn around(&self, offset: usize) -> impl Iterator<Item = &Block> {
        (self.blocks.iter()).filter(move |block| block.body.contains(&offset))
    }

    /// The innermost class whose body holds `offset`.
    pub(crate) fn class_around(&self, offset: usize) -> Option<&Block> {
        self.around(offset)
            .filter(|it| it.kind == Kind::Class)
            .last()
    }

    /// The name of a class. It is empty if the class has none.
    pub(crate) fn class_name(&self, class: &Block) -> &str {
        let names = regex!(r"\b(?:class|struct|union)\s+(\w+)").captures_iter(self.head(class));
        let name = names.last().and_then(|found| found.get(1));
        name.map_or("", |name| name.as_str())
    }

    /// Whether the members of a class are public until it says otherwise.
    pub(crate) fn is_struct(&self, class: &Block) -> bool {
        let keywords = regex!(r"\b(?:class|struct|union)\b").find_iter(self.head(class));
        keywords.last().is_some_and(|it| it.as_str() != "class")
    }

    /// Each declaration, and the head of each function with its body.
    pub(crate) fn heads(&self) -> impl Iterator<Item = (&Range<usize>, Option<&Range<usize>>)> {
        let functions = self.blocks_of(Kind::Function);
        let functions = functions.map(|block| (&block.head, Some(&block.body)));
        self.declarations
            .iter()
            .map(|head| (head, None))
            .chain(functions)
    }

    /// The variables, functions and types that a class declares, but for those with no plain name.
    pub(crate) fn members(&self, class: &Block) -> Vec<Member> {
        let is_own = |offset| {
            self.around(offset)
                .last()
                .is_some_and(|it| it.body == class.body)
        };
        let labels = regex!(r"\b(public|protected|private)\s*:")
            .captures_iter(&self.code[class.body.clone()]);
        let labels: Vec<_> = labels
            .map(|it| (class.body.start + it.get_match().end(), &it[1] == "private"))
            .filter(|&(offset, _)| is_own(offset))
            .collect();
        let member = |head: &Range<usize>, name: &str, is_type| {
            let label = labels.iter().rfind(|(offset, _)| *offset <= head.end);
            Member {
                name: name.to_owned(),
                is_type,
                is_private: label.map_or(!self.is_struct(class), |label| label.1),
            }
        };
        let nested = self
            .blocks_of(Kind::Class)
            .filter(|it| is_own(it.head.start));
        let mut members: Vec<_> = nested
            .map(|it| member(&it.head, self.class_name(it), true))
            .collect();
        for (head, _) in self.heads().filter(|(head, _)| is_own(head.start)) {
            let text = &self.code[head.clone()];
            let has = |word| code::has_word(text, word);
            if has("friend") || has("operator") {
                continue;
            }
            let is_type = has("typedef") || has("class") || (has("using") && text.contains('='));
            match self.function(head) {
                Some(function) => members.push(member(head, &function.name, false)),
                None if text.split('=').next().is_some_and(|it| it.contains('(')) => {}
                None => members.extend(code::variables(text).map(|it| member(head, it, is_type))),
            }
        }
        let is_plain = |name: &str| name.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let others = [self.class_name(class), "public", "protected", "private"];
        members.retain(|it| is_plain(&it.name) && !others.contains(&&*it.name));
        members
    }

    /// The function that `head` declares or begins to define, if it is one.
    pub(crate) fn function(&self, head: &Range<usize>) -> Option<Function> {
        let text = &self.code[head.clone()];
        let pattern = regex!(
            r"(?:(\w+)\s*(?:<[^()<>]*>)?\s*::\s*)?(\boperator\b\s*(?:\(\s*\)|[^(]+)|~?\w+)\s*\("
        );
        let found = pattern.captures(text)?;
        // Neither a variable that a call initialises, nor a pointer to a function.
        let (before, after) = (
            &text[..found.get_match().start()],
            &text[found.get_match().end()..],
        );
        if before.contains('=') || after.trim_start().starts_with('*') {
            return None;
        }
        let own_class = || {
            let class = self.class_around(head.start)?;
            (!code::has_word(text, "friend")).then(|| self.class_name(class))
        };
        let class = found.get(1).map(|it| it.as_str()).or_else(own_class);
        let start = head.start + found.get_match().end();
        Some(Function {
            class: class.map(str::to_owned),
            name: code::without_spaces(&found[2]),
            parameters: code::list_from(&self.code[..head.end], start),
        })
    }
}

/// The head of a function.
pub(crate) struct Function {
    /// The class that it is a member of.
    pub(crate) class: Option<String>,
    pub(crate) name: String,
    /// Where each one stands. An empty list has one, which is empty.
    pub(crate) parameters: Vec<Range<usize>>,
}

/// Something that a class declares.
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) is_type: bool,
    pub(crate) is_private: bool,
}
