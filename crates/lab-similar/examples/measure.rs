//! Measures the comparison on programs that you supply. `docs/similarity.md` and
//! `docs/performance.md` have the results.
//!
//! ```text
//! measure class FOLDER [STARTER]...   each file or folder in FOLDER is an independent program
//! measure ir-plag TASK...             each TASK is a folder of the IR-Plag data set
//! measure speed FOLDER                FOLDER has a folder for each topic, as `sources/` has
//! ```

#![allow(clippy::print_stdout, reason = "it is a small tool for developers")]

use std::path::{Path, PathBuf};
use std::{env, fs};

use itertools::Itertools;
use lab_course::{Language, TextFile, disk};
use lab_similar::{Author, Comparison, Program, Starters};
use walkdir::WalkDir;

fn main() {
    let mode = env::args().nth(1).unwrap_or_default();
    let paths = env::args_os().skip(2).map(PathBuf::from).collect_vec();
    match (mode.as_str(), &paths[..]) {
        ("class", [folder, starters @ ..]) => false_alarms(folder, starters),
        ("ir-plag", tasks) => ranking(tasks),
        ("speed", [folder]) => entries(folder).iter().for_each(|topic| speed(topic)),
        _ => println!("see the top of examples/measure.rs"),
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1);
    let entries = entries.into_iter().flatten();
    entries.map(|it| it.into_path()).sorted().collect()
}

fn sources(path: &Path) -> Vec<TextFile> {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|it| Language::of(it.path()).is_some());
    let read = |path: &Path| {
        let bytes = fs::read(path).expect("the file can be read");
        let (path, text) = (disk::with_slashes(path), disk::as_text(&bytes));
        TextFile { path, text }
    };
    files.map(|it| read(it.path())).collect()
}

fn program(path: &Path) -> Program {
    Program::read(&sources(path))
}

fn compare<'a>(class: impl Iterator<Item = &'a Program>, starters: &Starters) -> Comparison<'a> {
    Comparison::new(class.zip((0..).map(Author::Team)), starters)
}

fn speed(topic: &Path) {
    let programs = entries(topic).iter().map(|it| program(it)).collect_vec();
    let pairs = compare(programs.iter(), &Starters::default()).pairs();
    let (programs, pairs) = (programs.len(), pairs.len());
    println!("{}: {programs} programs, {pairs} pairs", topic.display());
}

/// Counts the reported pairs in the whole class, and in smaller classes drawn from it.
fn false_alarms(folder: &Path, starter_paths: &[PathBuf]) {
    let mut starters = Starters::default();
    for path in starter_paths {
        starters.add(&sources(path));
    }
    let paths = entries(folder);
    let programs = paths.iter().map(|it| program(it)).collect_vec();
    for pair in compare(programs.iter(), &starters).pairs() {
        let [one, other] = pair.programs.map(|index| paths[index].display());
        println!("{:.2} {one} {other}", pair.similarity);
    }
    let count = programs.len();
    for size in [2, 3, 10, count].into_iter().filter(|&it| it <= count) {
        let (mut reported, mut pairs) = (0, 0);
        // Every two programs meet, with those that follow the second as their classmates.
        for two in (0..count).combinations(2) {
            let others = (two[1]..count)
                .chain(0..two[1])
                .filter(|it| !two.contains(it));
            let class = two.iter().copied().chain(others).take(size);
            let found = compare(class.map(|it| &programs[it]), &starters).pairs();
            reported += usize::from(found.iter().any(|it| it.programs == [0, 1]));
            pairs += 1;
        }
        println!("in classes of {size}: {reported} of {pairs} pairs");
    }
}

/// A program of IR-Plag, compared with its task's original.
struct Candidate {
    /// `L1` to `L6` for a copy, and `None` for an independent solution.
    level: Option<String>,
    similarity: f32,
    is_reported: bool,
}

fn ranking(tasks: &[PathBuf]) {
    let tasks = tasks.iter().map(|task| candidates(task)).collect_vec();
    println!("level\tAUC\tAP\tpooled AUC\tpooled AP\treported");
    for level in ["L", "L1", "L2", "L3", "L4", "L5", "L6"] {
        let is_meant = |it: &&Candidate| it.level.as_ref().is_none_or(|it| it.starts_with(level));
        let each = tasks
            .iter()
            .map(|it| it.iter().filter(is_meant).collect_vec());
        let each = each.collect_vec();
        let mean = |measure: fn(&[&Candidate]) -> f64| {
            each.iter().map(|it| measure(it)).sum::<f64>() / each.len() as f64
        };
        let all = each.concat();
        let copies = all.iter().filter(|it| it.level.is_some());
        println!(
            "{level}\t{:.3}\t{:.3}\t{:.3}\t{:.3}\t{} of {}",
            mean(auc),
            mean(average_precision),
            auc(&all),
            average_precision(&all),
            copies.clone().filter(|it| it.is_reported).count(),
            copies.count(),
        );
    }
    let independent = tasks.iter().flatten().filter(|it| it.level.is_none());
    let reported = independent.clone().filter(|it| it.is_reported).count();
    println!(
        "independent, reported: {reported} of {}",
        independent.count()
    );
}

/// All the programs of a task are one class, and the original is its published solution.
fn candidates(task: &Path) -> Vec<Candidate> {
    let independent = entries(&task.join("non-plagiarized")).into_iter();
    let mut labelled = independent.map(|path| (path, None)).collect_vec();
    for folder in entries(&task.join("plagiarized")) {
        let level = folder.file_name().map(|it| it.display().to_string());
        labelled.extend(entries(&folder).into_iter().map(|it| (it, level.clone())));
    }
    let programs = labelled.iter().map(|it| program(&it.0)).collect_vec();
    let (original, last) = (program(&task.join("original")), programs.len());
    let class = programs.iter().zip((0..).map(Author::Team));
    let class = class.chain([(&original, Author::Published)]);
    let comparison = Comparison::new(class, &Starters::default());
    let (pairs, similarities) = (comparison.pairs(), comparison.similarities(last));
    let candidate = |(index, (_, level))| Candidate {
        level,
        similarity: similarities[index],
        is_reported: pairs.iter().any(|it| it.programs == [index, last]),
    };
    labelled.into_iter().enumerate().map(candidate).collect()
}

/// The chance that a copy ranks above an independent solution. A tie counts as a half.
fn auc(all: &[&Candidate]) -> f64 {
    let (copies, others): (Vec<&Candidate>, Vec<_>) = all.iter().partition(|it| it.level.is_some());
    let pairs = copies.iter().cartesian_product(&others);
    let halves = pairs.map(|(copy, other)| copy.similarity.total_cmp(&other.similarity) as i32 + 1);
    f64::from(halves.sum::<i32>()) / (2 * copies.len() * others.len()) as f64
}

/// For each copy, the share of copies among all that rank at least as high; then the mean.
fn average_precision(all: &[&Candidate]) -> f64 {
    let precision = |copy: &&Candidate| {
        let above = all.iter().filter(|it| it.similarity >= copy.similarity);
        above.clone().filter(|it| it.level.is_some()).count() as f64 / above.count() as f64
    };
    let copies = all.iter().filter(|it| it.level.is_some());
    copies.clone().map(precision).sum::<f64>() / copies.count() as f64
}
