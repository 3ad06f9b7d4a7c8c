//! Who is reported in a class. The programs are made of random statements, so two with different
//! seeds are independent.

use std::ops::Range;

use itertools::Itertools;
use lab_cards::Random;
use lab_course::TextFile;
use lab_similar::{Author, Comparison, Program, Starters};

/// A C function with this many statements, each on a line of its own.
fn function(name: &str, seed: u64, statements: usize) -> String {
    let mut random = Random::new(seed);
    let (values, operators) = (
        ["a", "b", "*c", "d[a]"],
        ["+", "-", "*", "/", "%", "^", "&"],
    );
    let mut text = format!("void {name}(int a, int b, int *c, int d[]) {{\n");
    for _ in 0..statements {
        let (target, left, right) = (
            random.pick(&values),
            random.pick(&values),
            random.pick(&values),
        );
        let (first, second) = (random.pick(&operators), random.pick(&operators));
        text += &format!("{target} = 2 {first} {left} {second} {right};\n");
    }
    text + "printf(\"%d\", a + b + d[0]);\n}\n"
}

/// Its `main` calls each of the `functions`.
fn source(functions: &[&str]) -> Vec<TextFile> {
    let call = |text: &&str| format!("{}(0);", &text[5..text.find('(').unwrap_or(5)]);
    let calls = functions.iter().map(call).join(" ");
    vec![TextFile {
        path: "main.c".to_owned(),
        text: format!("{}int main() {{ {calls} }}", functions.concat()),
    }]
}

fn program(functions: &[&str]) -> Program {
    Program::read(&source(functions))
}

fn independent(seeds: Range<u64>) -> impl Iterator<Item = Program> {
    seeds.map(|seed| program(&[&function("solve", seed, 15)]))
}

fn students(programs: &[Program]) -> impl Iterator<Item = (&Program, Author)> {
    programs.iter().zip((0..).map(Author::Team))
}

fn reported<'a>(
    programs: impl IntoIterator<Item = (&'a Program, Author)>,
    starters: &Starters,
) -> Vec<[usize; 2]> {
    let pairs = Comparison::new(programs, starters).pairs();
    pairs.iter().map(|it| it.programs).sorted().collect()
}

fn reported_in(class: &[Program]) -> Vec<[usize; 2]> {
    reported(students(class), &Starters::default())
}

#[test]
fn a_copy_is_the_only_pair_in_a_class_of_any_size() {
    for size in [2, 3, 40] {
        let class = independent(0..1).chain(independent(0..size - 1));
        assert_eq!(reported_in(&class.collect_vec()), [[0, 1]], "{size}");
    }
}

#[test]
fn a_copy_is_found_inside_a_program_of_three_times_its_size() {
    let padded = program(&[&function("more", 9, 30), &function("mine", 0, 15)]);
    let class = independent(0..3).chain([padded]).collect_vec();
    assert_eq!(reported_in(&class), [[0, 3]]);
}

#[test]
fn ten_copiers_do_not_hide_each_other_in_a_class_of_twelve() {
    let copy = |seed| program(&[&function("solve", 0, 20), &function("own", seed, 2)]);
    let class = (10..20).map(copy).chain(independent(1..3)).collect_vec();
    let ring = (0..10).array_combinations::<2>();
    assert_eq!(reported_in(&class), ring.collect_vec());
}

#[test]
fn what_most_of_the_class_shares_does_not_count() {
    let library = function("library", 99, 100);
    let with_library = |seed| program(&[&library, &function("solve", seed, 15)]);
    for seeds in [0..3, 0..20] {
        assert!(reported_in(&seeds.map(with_library).collect_vec()).is_empty());
    }
    let class = [0, 1, 2, 3, 4, 0].map(with_library);
    assert_eq!(reported_in(&class), [[0, 5]]);

    // Earlier years that had no such library do not make it rare.
    let earlier = independent(50..90).collect_vec();
    let all = students(&class).chain(earlier.iter().map(|it| (it, Author::Earlier)));
    assert_eq!(reported(all, &Starters::default()), [[0, 5]]);
}

#[test]
fn starter_code_does_not_count_even_between_two() {
    let given = function("given", 99, 100);
    let class = [1, 2].map(|seed| program(&[&given, &function("solve", seed, 15)]));
    assert_eq!(reported_in(&class), [[0, 1]]);
    let mut starters = Starters::default();
    starters.add(&source(&[&given]));
    assert!(reported(students(&class), &starters).is_empty());
}

#[test]
fn those_who_follow_the_guide_must_be_closer_than_others() {
    let original = function("Solve", 1, 15);
    let similar = original.replacen("= 2", "= 1", 1);
    let class = [&original, &similar].map(|it| program(&[it]));
    assert_eq!(reported_in(&class), [[0, 1]]);
    let mut starters = Starters::default();
    starters.add(&source(&["void Solve(int a, int b, int *c, int d[]);"]));
    assert!(reported(students(&class), &starters).is_empty());
    let class = [&original, &original].map(|it| program(&[it]));
    assert_eq!(reported(students(&class), &starters), [[0, 1]]);
}

#[test]
fn teammates_and_short_programs_are_not_reported() {
    let class = [0, 0, 0].map(|seed| program(&[&function("solve", seed, 15)]));
    let teams = class.iter().zip([7, 7, 8].map(Author::Team));
    assert_eq!(reported(teams, &Starters::default()), [[0, 2], [1, 2]]);
    assert!(reported_in(&[0, 0].map(|seed| program(&[&function("f", seed, 3)]))).is_empty());
}

#[test]
fn a_published_solution_is_reported_however_many_have_used_it() {
    let solution = function("solve", 0, 30);
    let published = program(&[&solution]);
    let half = solution.lines().take(20).join("\n") + "printf(\"%d\", a + b + d[0]); }\n";
    let borrower = |seed| program(&[&half, &function("own", seed, 15)]);
    let copies = (0..40).map(|_| program(&[&solution]));
    let class = copies.chain((1..40).map(borrower)).collect_vec();
    let all = students(&class).chain([(&published, Author::Published)]);
    let pairs = reported(all, &Starters::default());
    let copiers = pairs.iter().filter(|it| it[1] == class.len());
    assert!(copiers.map(|it| it[0]).eq(0..40));
    assert!(pairs.len() <= 40 * 16, "the number of pairs is bounded");
}

#[test]
fn reordered_functions_are_matched_with_each_other() {
    let (first, second) = (function("one", 1, 20), function("two", 2, 10));
    let own = function("own", 3, 10).replace("= 2", "= 1");
    let sources = [source(&[&first, &second]), source(&[&second, &own, &first])];
    let programs = sources.each_ref().map(|it| Program::read(it));
    let parts = Comparison::new(students(&programs), &Starters::default()).parts([0, 1]);
    for (side, files) in sources.iter().enumerate() {
        for (part, function) in parts.iter().zip([&first, &second]) {
            let mut marked = part.sides[side]
                .iter()
                .map(|it| &files[0].text[it.range.clone()]);
            let lines = function
                .lines()
                .map(|it| it.trim_end_matches([';', '{', ' ']));
            assert_eq!(marked.join("\n") + "\n}", lines.format("\n").to_string());
        }
    }
    assert_eq!(parts.len(), 2);
}
