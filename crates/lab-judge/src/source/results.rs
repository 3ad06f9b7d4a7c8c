//! Tells whether a C or C++ program uses the value that one of its functions returns.

use lab_syntax::Token;

use super::Source;

impl Source {
    /// Whether some call of the function `name` is part of a larger expression.
    pub(crate) fn uses_result_of(&self, name: &str) -> bool {
        self.files.iter().any(|file| {
            let syntax = file.syntax();
            let texts = [name, "("];
            let mut calls = syntax.find(&texts);
            calls.any(|call| {
                let is_around = |it: &&lab_syntax::Definition| {
                    it.range.start < call.range().start && call.range().end < it.range.end
                };
                let Some(caller) = syntax.functions().find(is_around) else {
                    return false;
                };
                match before_call(call).map(Token::text) {
                    // A recursive call only passes the question on to the outer one.
                    Some("return") => caller.name != name && caller.name != "main",
                    Some(";" | "{" | "}" | ")" | ":" | "else" | "do") | None => false,
                    Some(_) => true,
                }
            })
        })
    }
}

/// The token before a call, and before the object in a call such as `lists[i].insert(x)`.
fn before_call(call: Token<'_>) -> Option<Token<'_>> {
    let mut earlier = call.preceding();
    loop {
        let token = earlier.next()?;
        if !matches!(token.text(), "." | "->" | "::") {
            return Some(token);
        }
        while earlier.next()?.text() == "]" {
            earlier.find(|it| it.text() == "[")?;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Language, Source};

    #[test]
    fn a_call_that_is_a_whole_statement_does_not_use_the_result() {
        let is_used = |body: &str| {
            let text = format!("int f(int); int f(int x) {{ return f(x); }} void g() {{ {body} }}");
            Source::of(Language::Cpp, &[("a.cpp", &text)]).uses_result_of("f")
        };
        assert!(!is_used("f(1); if (a) f(2); else p->q[i].f(3);"));
        for body in [
            "a = f(1);",
            "if (f(1)) {}",
            "h(1, p->f(2));",
            "return f(1);",
        ] {
            assert!(is_used(body), "{body}");
        }
    }
}
