//! What is found in correct, faulty and enormous source.

use lab_course::Language::{self, C, Cpp, Java, Python, Rust};
use lab_syntax::{Kind, Syntax, Token};
use proptest::prelude::*;

fn texts<'a>(tokens: impl IntoIterator<Item = Token<'a>>) -> String {
    let texts: Vec<_> = tokens.into_iter().map(Token::text).collect();
    texts.join(" ")
}

fn functions(text: &str, language: Language) -> String {
    let syntax = Syntax::of(text, language);
    let names: Vec<_> = syntax.functions().map(|it| &*it.name).collect();
    names.join(" ")
}

#[test]
fn comments_and_strings_hold_no_words() {
    for (language, text, words) in [
        (
            C,
            "int a; /* b */ char *c = \"d // e\"; // f",
            "int a char c",
        ),
        (Cpp, "auto a = R\"(b \" c\n d)\";", "auto a"),
        (Java, "var a = \"\"\"\n b \" c\n\"\"\";", "var a"),
        (Python, "'''a\nb'''\nc = f'd {e} g' # h", "c e"),
        (Rust, "fn a<'b>() { \"c\nd\"; /* /* e */ f */ }", "fn a b"),
        // In a macro.
        (C, "#define A \"b\" // c\n#define D(e) f(e)\n", "A D e f e"),
        (C, "#define A \"+-/*\"\nint b; /* c */", "A int b"),
        // Near an error.
        (C, "#if 0\nit's \"a // b\"\n#endif\nint c;", "it s int c"),
        (C, "int a = b == '' || c == 'd';", "int a b c"),
        (Java, "int a = \"b;\nint c = \"d\";", "int a b int c"),
        (Python, "a = 'b\nc = 'd'", "a b c"),
    ] {
        assert_eq!(texts(Syntax::of(text, language).words()), words, "{text}");
    }
}

#[test]
fn blanking_keeps_every_offset_and_line() {
    let syntax = Syntax::of("def f():\n  '''甲\n'''\n  g('a') # b", Python);
    let lines = "def f():\n        \n   \n  g('a')    ";
    assert_eq!(syntax.without_comments(), lines);
    let without_strings = lines.replace("'a'", "   ");
    assert_eq!(syntax.without_comments_and_strings(), without_strings);
}

#[test]
fn functions_are_found_and_calls_and_prototypes_are_not() {
    for (language, text, names) in [
        (C, "int a(int); int *b(void) { if (a(1)) {} }", "b"),
        (C, "void main() {} a() { while (1) {} }", "main a"),
        (C, "#define SWAP(a, b) { a ^= b; }\n", ""),
        (C, "#define GUARD \nint main()\n{\n}", "main"),
        (C, "template <class T> void L<T>::a(T &b) {}", "a"),
        (
            Cpp,
            "A::A() : b{1}, c(2) {} bool operator<(A, A) {}",
            "A operator",
        ),
        (
            Java,
            "@Tag(1) class A { A() {} void b() throws C {} }",
            "A b",
        ),
        (Java, "import module java.base;\nvoid main() {}", "main"),
        (Python, "def a():\n  def b(): pass\n  b()", "a b"),
        (Rust, "fn a() { for b in c(1) {} } trait D { fn e(); }", "a"),
        // With errors.
        (C, "void a() { if (b) { c() }\nint main() { d(; }", "a main"),
        (
            C,
            "#ifdef A\nint b(int c) {\n#else\nint b() {\n#endif\n}",
            "b b",
        ),
        (Python, "def a(:\n  pass\ndef b():\n  pass", "a b"),
        (Rust, "fn a() { let = ( }\nfn main() {}", "a main"),
    ] {
        assert_eq!(functions(text, language), names, "{text}");
    }
}

#[test]
fn a_function_runs_from_its_name_to_the_end_of_its_body() {
    let text = "A::A() : b{1} { c(); } int d;";
    let syntax = Syntax::of(text, Cpp);
    let ranges: Vec<_> = syntax.functions().map(|it| it.range.clone()).collect();
    assert_eq!(&text[ranges[0].clone()], "A() : b{1} { c(); }");
}

#[test]
fn a_type_is_defined_where_it_has_its_body() {
    for (language, text) in [
        (C, "struct A { struct B *b; };"),
        (C, "template <class T> class A { T ; ( };"),
        (Java, "record A(B b) {}"),
        (Python, "class A(B): pass"),
        (Rust, "struct A(B);"),
    ] {
        let syntax = Syntax::of(text, language);
        assert!(syntax.types().map(|it| &it.name).eq(["A"]), "{text}");
    }
}

#[test]
fn includes_and_imports_are_found() {
    let text = "# include<a.h>\n// #include <b>\n#include \"c\\x 甲.h\"\n#include D\n";
    let syntax = Syntax::of(text, C);
    let found = syntax.includes().map(|it| (&text[it.range], it.is_quoted));
    assert!(found.eq([("<a.h>", false), ("\"c\\x 甲.h\"", true)]));

    let syntax = Syntax::of("import a.b\nfrom . import (c,\n d)\ne = 'import f'", Python);
    assert!(syntax.imported_names().eq(["a", "b", "c", "d"]));
}

#[test]
fn a_token_knows_its_place_and_its_arguments() {
    let syntax = Syntax::of("void f() {\n a.b /* c */ (d(1, 2), e[3]); }", Cpp);
    let call = syntax.find(&["b", "("]).next().expect("it is there");
    assert_eq!((call.kind(), call.line(), call.depth()), (Kind::Name, 2, 1));
    assert!(call.is_after(&["a", "."]));
    assert_eq!(call.arguments().map(texts).as_deref(), Some("d e"));
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let depth = 20_000;
    let text = format!("int main() {}{}", "{".repeat(depth), "}".repeat(depth));
    assert_eq!(functions(&text, C), "main");
}

#[test]
fn parsing_stops_at_its_limit_and_keeps_the_start() {
    // The lexer looks for the end of each of these comments, which would take hours.
    let text = format!("int main() {{}}\n{}", "/* ".repeat(300_000));
    assert_eq!(functions(&text, C), "main");
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn tokens_and_comments_never_overlap(
        text in r##"(#define A |#include |def |f|R|if|1|甲| |\n|"""|["'/*#\\(){}<>;:]){0,25}"##,
    ) {
        for language in Language::ALL {
            let syntax = Syntax::of(&text, language);
            let mut ranges: Vec<_> = syntax.tokens().map(Token::range).collect();
            prop_assert!(ranges.is_sorted_by_key(|range| range.start));
            ranges.extend_from_slice(syntax.comments());
            ranges.sort_by_key(|range| range.start);
            prop_assert!(ranges.is_sorted_by(|a, b| a.end <= b.start));
            prop_assert_eq!(syntax.without_comments_and_strings().len(), text.len());
            prop_assert!(syntax.includes().all(|it| text.get(it.range).is_some()));
        }
    }
}
