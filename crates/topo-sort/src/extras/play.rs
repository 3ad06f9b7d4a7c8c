//! The `play` command: enter courses and their prerequisites, and get an order of study or a cycle.

mod curriculum;
mod entry;
mod name;

use lab_cards::Random;
use lab_kit::{Dialogue, Item, Play, Quit, Settings, Text, View, text};

use crate::Graph;
use crate::cycle::find_cycle;
use crate::sorting::topological_sort;
use curriculum::Curriculum;
use entry::Entry;

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "Plan the order in which to study some courses",
        "拓扑排序：根据先修关系安排课程的学习顺序",
    ),
    rules: Text::new(
        "A course can be studied only after its prerequisites. Enter up to 40 courses,\n\
         and get an order of study, or else a cycle that makes one impossible.\n\
         A name takes up to 24 letters or 12 Chinese characters, and may have spaces.\n\
         In `NAME needs A B`, A and B must be courses already, but NAME may be new.\n\
         In the picture, each course is followed by those that need it.",
        "一门课的先修课全部学完，才能学这门课。输入课程（至多 40 门）及其先修关系，\n\
         程序给出一种学习顺序；若无法安排，则指出一条回路。\n\
         课程名不超过 12 个汉字或 24 个字母，可以中英文混用。\n\
         “课程 需要 甲 乙”中的甲、乙必须是已有的课程，前面的课程可以是新的。\n\
         图中每门课的后面列出以它为先修课的课程。",
    ),
    run,
};

const ENTRIES: [Text<[&str; 2]>; 5] = [
    Text::new(["add NAME", "add one course"], ["添加 课程", "添加一门课"]),
    Text::new(
        ["NAME needs A B", "the courses A and B come before NAME"],
        ["课程 需要 甲 乙", "甲、乙是这门课的先修课"],
    ),
    Text::new(
        ["NAME drops A B", "NAME no longer needs A or B"],
        ["课程 不需要 甲 乙", "取消这些先修关系"],
    ),
    Text::new(
        ["textbook", "start again from the textbook's twelve courses"],
        ["教材", "改用教材中的 12 门课"],
    ),
    Text::new(["done", "find an order of study"], ["完成", "安排学习顺序"]),
];

fn run(dialogue: &mut Dialogue<'_>, _: &mut Random, _: &Settings) -> Result<(), Quit> {
    let lang = dialogue.lang();
    dialogue.table(&ENTRIES.map(|entry| entry.get(lang).map(String::from)));
    let mut curriculum = Curriculum::default();
    loop {
        dialogue.blank_line();
        edit(dialogue, &mut curriculum)?;
        show_plan(dialogue, &curriculum);
        if !dialogue.confirm(text!("Change the courses", "还要修改吗"))? {
            return Ok(());
        }
    }
}

/// Reads entries until the user is done.
fn edit(dialogue: &mut Dialogue<'_>, curriculum: &mut Curriculum) -> Result<(), Quit> {
    loop {
        let entry = dialogue.ask(text!("Entry:", "请输入："), |words| {
            entry::read(words, curriculum)
        })?;
        match entry {
            Entry::Done => return Ok(()),
            Entry::Textbook => {
                *curriculum = Curriculum::textbook();
                dialogue.say(text!("The twelve courses are loaded.", "已载入 12 门课。"));
            }
            Entry::Changed { changed, course } => {
                *curriculum = changed;
                show_course(dialogue, curriculum, course);
            }
        }
    }
}

/// Shows what is now known about `course`, so that the user sees how an entry was understood.
fn show_course(dialogue: &mut Dialogue<'_>, curriculum: &Curriculum, course: usize) {
    let rows: Vec<_> = (curriculum.prerequisites(course))
        .map(|needed| needs_row(dialogue, curriculum, course, needed))
        .collect();
    if rows.is_empty() {
        let name = curriculum.name(course, dialogue.lang());
        dialogue.say(text!("  {name} needs nothing.", "  {name} 没有先修课。"));
    } else {
        dialogue.table(&rows);
    }
}

fn show_plan(dialogue: &mut Dialogue<'_>, curriculum: &Curriculum) {
    let graph = curriculum.graph();
    dialogue.blank_line();
    show_graph(dialogue, curriculum, &graph);
    dialogue.blank_line();
    match find_cycle(&graph) {
        Some(cycle) => show_cycle(dialogue, curriculum, &cycle),
        None => show_order(dialogue, curriculum, &topological_sort(&graph).order),
    }
    dialogue.blank_line();
}

fn show_graph(dialogue: &mut Dialogue<'_>, curriculum: &Curriculum, graph: &Graph) {
    let lang = dialogue.lang();
    let item = |(course, in_degree)| Item::new(curriculum.name(course, lang)).noted(in_degree);
    let courses = graph.in_degrees().into_iter().enumerate().map(item);
    let view = View::graph(text!("courses", "课程"), courses, |it| {
        graph.successors(it)
    });
    dialogue.draw(&[view.with_notes(Text::new("in-degree", "入度"))]);
}

fn show_order(dialogue: &mut Dialogue<'_>, curriculum: &Curriculum, order: &[usize]) {
    dialogue.say(text!(
        "The courses can be studied in this order:",
        "可以安排，学习顺序如下：",
    ));
    let row = |(place, &course): (usize, &usize)| {
        let name = curriculum.name(course, dialogue.lang());
        [format!("{place:>2}"), name.to_owned()]
    };
    let rows: Vec<_> = (1..).zip(order).map(row).collect();
    dialogue.table(&rows);
}

fn show_cycle(dialogue: &mut Dialogue<'_>, curriculum: &Curriculum, cycle: &[usize]) {
    dialogue.say(text!(
        "No order is possible, because of this cycle:",
        "无法安排，下列先修关系构成回路：",
    ));
    // List the cycle against the direction of its arcs, so that each row continues the previous
    // one.
    let row = |index: usize| {
        let course = cycle[(index + 1) % cycle.len()];
        needs_row(dialogue, curriculum, course, cycle[index])
    };
    let rows: Vec<_> = (0..cycle.len()).rev().map(row).collect();
    dialogue.table(&rows);
}

fn needs_row(
    dialogue: &Dialogue<'_>,
    curriculum: &Curriculum,
    course: usize,
    needed: usize,
) -> [String; 3] {
    let lang = dialogue.lang();
    let [course, needed] = [course, needed].map(|it| curriculum.name(it, lang));
    [course, lang.pick("needs", "需要"), needed].map(String::from)
}
