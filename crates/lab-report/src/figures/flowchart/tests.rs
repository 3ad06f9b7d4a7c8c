//! Follows the lines of drawn charts as a reader would, and compares that with running their steps.

use lab_course::Language::{self, C, Cpp, Java, Python, Rust};
use lab_kit::Lang;
use lab_syntax::{Obstacle, Syntax};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::step::{Case, Jump, Step, go_on};
use super::{draw, function_flowchart};
use crate::figures::{Drawing, Point, Shape, Stroke};

/// Endless loops are followed only this far.
const LONGEST_WALK: usize = 60;

/// A symbol, by its bounding box.
struct Outline {
    low: Point,
    high: Point,
    words: String,
}

impl Outline {
    fn around(points: &[Point]) -> Outline {
        let all = points.iter().copied();
        Outline {
            low: all
                .clone()
                .fold(points[0], |a, b| (a.0.min(b.0), a.1.min(b.1))),
            high: all.fold(points[0], |a, b| (a.0.max(b.0), a.1.max(b.1))),
            words: String::new(),
        }
    }

    fn touches(&self, (x, y): Point) -> bool {
        self.meets(&Outline::around(&[(x, y)]), 0.01)
    }

    fn meets(&self, other: &Outline, margin: f64) -> bool {
        self.low.0 < other.high.0 + margin
            && other.low.0 < self.high.0 + margin
            && self.low.1 < other.high.1 + margin
            && other.low.1 < self.high.1 + margin
    }
}

/// What a reader sees.
#[derive(Default)]
struct Picture {
    symbols: Vec<Outline>,
    /// Each goes from its first point to its last.
    lines: Vec<Vec<Point>>,
    /// The words beside the lines.
    labels: Vec<(Point, String)>,
}

impl Picture {
    fn of(drawing: &Drawing) -> Picture {
        let mut picture = Picture::default();
        for (at, shape) in drawing.shapes() {
            let moved =
                |path: &[Point]| Vec::from_iter(path.iter().map(|it| (at.0 + it.0, at.1 + it.1)));
            match shape {
                // A triangle is the head of an arrow.
                Shape::Polygon(corners, _) if corners.len() > 3 => {
                    picture.symbols.push(Outline::around(&moved(corners)));
                }
                Shape::Circle(radius, _) => {
                    let corners = moved(&[(-radius, -radius), (*radius, *radius)]);
                    picture.symbols.push(Outline::around(&corners));
                }
                Shape::Line(path, Stroke::Solid) => picture.lines.push(moved(path)),
                Shape::Text(words, font) if font.colour > 0 => {
                    picture.labels.push((at, words.clone()));
                }
                Shape::Text(words, _) => {
                    let symbol = picture.symbols.last_mut().unwrap();
                    symbol.words += if symbol.words.is_empty() { "" } else { "; " };
                    symbol.words += words;
                }
                _ => {}
            }
        }
        picture
    }

    fn assert_nothing_overlaps(&self) {
        let segments = self.lines.iter().flat_map(|line| line.windows(2));
        let segments = Vec::from_iter(segments.map(Outline::around));
        for (index, symbol) in self.symbols.iter().enumerate() {
            // The side of a parallelogram is a little inside its bounding box.
            let is_hit = segments.iter().any(|it| symbol.meets(it, -5.0))
                || self.symbols[..index].iter().any(|it| symbol.meets(it, 1.0));
            assert!(!is_hit, "something overlaps {}", symbol.words);
        }
    }

    fn line_from(&self, start: Point, is_across: bool) -> Option<&Vec<Point>> {
        let here = Outline::around(&[start]);
        let goes_across = |line: &[Point]| (line[0].0 - line[1].0).abs() > 0.01;
        (self.lines.iter()).find(|line| here.touches(line[0]) && goes_across(line) == is_across)
    }

    /// The symbol that `line` leads to, through any lines that it joins.
    fn follow<'a>(&'a self, mut line: &'a [Point]) -> &'a Outline {
        for _ in 0..self.lines.len() {
            let end = line[line.len() - 1];
            if let Some(symbol) = self.symbols.iter().find(|it| it.touches(end)) {
                return symbol;
            }
            let leads_on = |other: &&Vec<Point>| {
                other.windows(2).any(|it| Outline::around(it).touches(end))
                    && !Outline::around(&other[other.len() - 1..]).touches(end)
            };
            line = self
                .lines
                .iter()
                .find(leads_on)
                .expect("a line ends nowhere");
        }
        panic!("the lines go round in a circle")
    }

    /// The words of the symbols on the way, where `answers` decide each question in turn.
    fn walk(&self, answers: &[usize]) -> Vec<String> {
        let (mut seen, mut symbol) = (Vec::new(), &self.symbols[0]);
        while seen.len() < LONGEST_WALK {
            let Outline { low, high, words } = symbol;
            let answer = answers[seen.len()];
            seen.push(words.clone());
            let (x, y) = ((low.0 + high.0) / 2.0, (low.1 + high.1) / 2.0);
            let down = self.line_from((x, high.1), false);
            let across = (self.line_from((high.0, y), true)).or(self.line_from((low.0, y), true));
            let line = if words.ends_with('?') {
                let is_below =
                    |at: Point| (at.0 - x - 7.0).abs() < 0.1 && (at.1 - high.1 - 12.0).abs() < 1.0;
                let label = self.labels.iter().find(|it| is_below(it.0)).unwrap();
                if (label.1 == "yes") == (answer.is_multiple_of(2)) {
                    down
                } else {
                    across
                }
            } else if words == "value" {
                Some(self.case(down.unwrap(), answer))
            } else {
                down.or(across)
            };
            let Some(line) = line else { break };
            symbol = self.follow(line);
            if symbol.words == "A" {
                let Outline { low, high, .. } =
                    self.symbols.iter().rfind(|it| it.words == "A").unwrap();
                symbol = self.follow(
                    self.line_from(((low.0 + high.0) / 2.0, high.1), false)
                        .unwrap(),
                );
            }
        }
        seen
    }

    /// Goes down from a `switch` to the branch with this number, or else to the last line.
    fn case<'a>(&'a self, mut line: &'a Vec<Point>, number: usize) -> &'a Vec<Point> {
        for passed in 0.. {
            match (
                self.line_from(line[1], true),
                self.line_from(line[1], false),
            ) {
                (Some(branch), down) if passed == number || down.is_none() => return branch,
                (Some(_), Some(down)) => line = down,
                _ => break,
            }
        }
        line
    }
}

/// Runs steps directly. An error is a jump, or with `None` the end.
struct Machine<'a> {
    answers: &'a [usize],
    seen: Vec<String>,
}

impl Machine<'_> {
    fn visit(&mut self, words: &str) -> Result<usize, Option<Jump>> {
        let answer = self.answers.get(self.seen.len()).ok_or(None)?;
        self.seen.push(words.to_owned());
        Ok(*answer)
    }

    fn ask(&mut self, test: &str) -> Result<bool, Option<Jump>> {
        Ok(self.visit(&format!("{test}?"))? % 2 == 0)
    }

    /// Returns whether the loop goes on.
    fn round(&mut self, body: &[Step]) -> Result<bool, Option<Jump>> {
        match self.run(body) {
            Ok(()) | Err(Some(Jump::NextRound)) => Ok(true),
            Err(Some(Jump::OutOfLoop)) => Ok(false),
            Err(other) => Err(other),
        }
    }

    fn run(&mut self, steps: &[Step]) -> Result<(), Option<Jump>> {
        for step in steps {
            match step {
                Step::Action(_, lines) => drop(self.visit(&lines.join("; "))?),
                Step::Remark(_) => {}
                Step::Return(words) => return self.visit(words).and(Err(None)),
                Step::Jump(jump) => return Err(Some(*jump)),
                Step::Choice(test, yes, no) => {
                    let branch = if self.ask(test)? { yes } else { no };
                    self.run(branch)?;
                }
                Step::Switch(value, cases) => {
                    let default = cases.iter().position(|case| case.is_default);
                    let first = self.visit(value)?.min(default.unwrap_or(cases.len()));
                    match cases[first..].iter().try_for_each(|it| self.run(&it.steps)) {
                        Err(Some(Jump::OutOfSwitch)) => {}
                        other => other?,
                    }
                }
                Step::Loop(test, body, update) => {
                    while test.as_ref().map_or(Ok(true), |it| self.ask(it))? && self.round(body)? {
                        self.run(update)?;
                    }
                }
                Step::DoWhile(body, test) => while self.round(body)? && self.ask(test)? {},
            }
        }
        Ok(())
    }
}

/// Random steps, which may make the `jumps` that are allowed where they stand.
fn random_steps(dice: &mut impl FnMut(usize) -> usize, depth: usize, jumps: &[Jump]) -> Vec<Step> {
    let mut steps = Vec::new();
    for _ in 0..dice(3) + 3 * usize::from(depth == 0) {
        let name = format!("{}{}", "x".repeat(dice(24)), dice(100));
        let in_loop = [Jump::OutOfLoop, Jump::NextRound];
        let mut body = |jumps: &[Jump]| random_steps(dice, depth + 1, jumps);
        let kind = name.len() % if depth < 4 { 10 } else { 3 };
        steps.push(match kind {
            1 if !jumps.is_empty() => Step::Jump(jumps[dice(jumps.len())]),
            2 if name.ends_with('1') => Step::Return(name),
            3..=5 => Step::Choice(name, body(jumps), body(jumps)),
            6 => Step::Loop(Some(name), body(&in_loop), vec![Step::process("next")]),
            7 => Step::Loop(
                None,
                [vec![Step::process(name)], body(&in_loop)].concat(),
                vec![],
            ),
            8 => Step::DoWhile(body(&in_loop), name),
            9 => {
                let jumps = [jumps, &[Jump::OutOfSwitch]].concat();
                let case = |number| Case {
                    label: format!("{number}"),
                    is_default: number == 2 && name.ends_with(['1', '2', '3', '4', '5']),
                    steps: body(&jumps),
                };
                Step::Switch("value".to_owned(), (0..3).map(case).collect())
            }
            _ => Step::Action(super::step::Symbol::Process, vec![name; 1 + dice(3)]),
        });
        if !go_on(&steps) {
            break;
        }
    }
    steps
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1526), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn the_lines_lead_where_the_program_goes(
        rolls in prop::collection::vec(0..1000_usize, 300),
        walks in prop::collection::vec(prop::collection::vec(0..4_usize, LONGEST_WALK), 6),
    ) {
        let mut rolls = rolls.into_iter();
        let steps = random_steps(&mut |sides| rolls.next().unwrap_or(0) % sides, 0, &[]);
        let picture = Picture::of(&draw(&steps, Lang::En));
        picture.assert_nothing_overlaps();
        for answers in &walks {
            let mut machine = Machine { answers, seen: vec!["Start".to_owned()] };
            let _ = machine.run(&steps).and_then(|()| machine.visit("End"));
            prop_assert_eq!(picture.walk(answers), machine.seen, "{:?}", steps);
        }
    }
}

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
