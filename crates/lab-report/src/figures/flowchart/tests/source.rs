//! The charts that are drawn from source code.

use lab_course::Language::{self, C, Cpp, Java, Python, Rust};
use lab_kit::Lang;
use lab_syntax::{Obstacle, Syntax};

use super::picture::Picture;
use crate::figures::function_flowchart;

/// The words in the symbols of the last function in `source`.
fn symbols(source: &str, language: Language) -> Result<String, Obstacle> {
    let syntax = Syntax::of(source, language);
    let chart = function_flowchart(&syntax, syntax.routines().last().unwrap(), Lang::Zh)?;
    let (width, height) = chart.drawing.size();
    assert!(width <= 750.0 && height <= 975.0);
    let picture = Picture::of(&chart.drawing);
    Ok(Vec::from_iter(picture.symbols.into_iter().map(|it| it.words)).join(" | "))
}

#[test]
fn one_function_gives_the_same_chart_in_five_languages() {
    let in_c = "int f(int n) { while (n > 0) { if (n == 3) break; else if (n == 5) continue; \
        else if (n == 7) return 1; n -= 1; } return n; }";
    let in_python = "def f(n):\n while n > 0:\n  if n == 3: break\n  elif n == 5: continue\n  \
        elif n == 7: return 1\n  n -= 1\n return n\n";
    let in_rust = "fn f(mut n: u8) -> u8 { while n > 0 { if n == 3 { break } else if n == 5 \
        { continue; } else if n == 7 { return 1; } n -= 1; } return n; }";
    let in_java = format!("class A {{ {in_c} }}");
    for (source, language) in [
        (in_c, C),
        (in_c, Cpp),
        (&in_java, Java),
        (in_python, Python),
        (in_rust, Rust),
    ] {
        assert_eq!(
            symbols(source, language).unwrap(),
            "开始 | n > 0？ | n == 3？ | n == 5？ | n == 7？ | 返回 1 | n -= 1 | 返回 n | 结束",
            "{language:?}"
        );
    }
}

#[test]
fn labels_are_comments_or_else_code_and_conditions_are_always_code() {
    let source = r#"int main() {
        int n, sum = 0; // 总和
        printf("请输入："); scanf("%d %d", &n, &a[0]);
        // 交换两数
        t = a;
        a = b;

        // printf("%d", t);
        free(p -> next);
        for (i = 0; i < n; i++) // 累加
            sum += i; /* 加上 i */
        do printf("%d\n", sum); while (--n);
        printf("input is %d", n);
        printf("-1\n");
        system("pause");
        return 0;
        never();
    }"#;
    assert_eq!(
        symbols(source, C).unwrap(),
        "开始 | int n, sum = 0 | 输入 n, a[0] | 交换两数; free(p->next); i = 0 | i < n？ | 加上 i \
         | i++ | 输出 sum | --n？ | 输出 n; 输出“-1” | 结束"
    );
}

#[test]
fn what_cannot_be_drawn_exactly_is_not_drawn() {
    for (source, language, obstacle) in [
        ("void f() { a: if (x) goto a; }", C, Obstacle::Goto),
        (
            "class A { void f() { a: for (;;) for (;;) break a; } }",
            Java,
            Obstacle::Goto,
        ),
        (
            "fn f() { 'a: loop { loop { continue 'a; } } }",
            Rust,
            Obstacle::Goto,
        ),
        (
            "void f() {\n#if A\na();\n#else\nb();\n#endif\n}",
            C,
            Obstacle::Preprocessor,
        ),
        ("void f() { rep(i, n) { a(); } }", Cpp, Obstacle::Unparsed),
        ("void f() { rep(i) a(i); }", C, Obstacle::Unparsed),
        (
            "#define CHECK(p) \\\n if (!p) return\nvoid f() { CHECK(a); b(); }",
            C,
            Obstacle::Unparsed,
        ),
        ("void f() { if (a) b() c(); }", C, Obstacle::Unparsed),
        (
            "void f() { switch (a) { case 1: do { case 2: b(); } while (c); } }",
            C,
            Obstacle::Unusual,
        ),
        (
            "def f():\n for a in b: c()\n else: d()\n",
            Python,
            Obstacle::Unusual,
        ),
        ("def f():\n try: a()\n except: b()\n", Python, Obstacle::Try),
        (
            "fn f() { let a = if b { return } else { 1 }; }",
            Rust,
            Obstacle::Unusual,
        ),
        (
            &format!("void f() {{ {} }}", "if (a) return;".repeat(60)),
            C,
            Obstacle::TooLarge,
        ),
        (
            &format!("void f() {{ {}; }}", "if (a) ".repeat(5000)),
            C,
            Obstacle::TooLarge,
        ),
    ] {
        assert_eq!(symbols(source, language), Err(obstacle), "{source}");
    }
}

#[test]
fn a_large_function_is_folded_but_its_jumps_stay() {
    let inner = "// 排序\nfor (;i < n;) { if (a) b(); else break; }\n".repeat(8);
    let source = format!("void f() {{ while (1) {{\n{inner} if (done) return; }} }}");
    let chart = symbols(&source, C).unwrap();
    assert!(
        chart.contains("排序; （第 3 行）") && chart.ends_with("done？ | 结束"),
        "{chart}"
    );
}
