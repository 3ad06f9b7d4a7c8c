//! The `trace` command: shows the in-degrees and the stack after each step.

use lab_kit::{Item, Lang, Settings, Text, Trace, View, text};

use crate::sorting::Sorting;
use crate::{Graph, Problem, from_one};

/// A caption names at most this many vertices.
const MOST_NAMED: usize = 6;

pub(crate) fn trace(problem: Problem, _: &Settings, trace: &mut Trace) {
    let graph = problem.graph();
    let mut sorting = Sorting::start(&graph);
    let mut order = Vec::new();

    let mut pushes = sorting.free.as_slice().len();
    let sources = named(sorting.free.as_slice(), trace.lang());
    let caption = match pushes {
        0 => text!("No vertex has in-degree 0.", "没有入度为 0 的顶点。"),
        _ => text!(
            "Push the vertices of in-degree 0: {sources}.",
            "入度为 0 的顶点 {sources} 入栈。",
        ),
    };
    trace.frame(caption, || views(&graph, &sorting, &order, pushes));

    while let Some(vertex) = sorting.take_next() {
        order.push(vertex);
        // The vertices that were pushed earlier and have not been output are still below these.
        let freed = &sorting.free.as_slice()[pushes - order.len()..];
        pushes += freed.len();
        let (number, names) = (vertex + 1, named(freed, trace.lang()));
        let caption = match freed {
            [] => text!(
                "Output {number}, which frees no vertex.",
                "输出 {number}，没有顶点入栈。",
            ),
            _ => text!(
                "Output {number}, which frees {names}.",
                "输出 {number}，随后 {names} 入栈。",
            ),
        };
        trace.frame(caption, || views(&graph, &sorting, &order, freed.len()));
    }

    show_result(trace, &order, &sorting.blocked());
    trace.count("pushes", Text::new("pushes", "入栈"), pushes as u64);
    let label = Text::new("arcs followed", "处理的弧");
    trace.count("arcs_followed", label, sorting.arcs_followed);
}

fn show_result(trace: &mut Trace, order: &[usize], blocked: &[usize]) {
    let caption = match blocked {
        [] => text!(
            "The stack is empty and no vertex is left: there is no cycle.",
            "栈已空，顶点全部输出，图中没有回路。",
        ),
        _ => text!(
            "The stack is empty but vertices are left: there is a cycle.",
            "栈已空，仍有顶点未输出，图中有回路。",
        ),
    };
    trace.frame(caption, || {
        let blocked = from_one(blocked).map(Item::new);
        let blocked = View::sequence(text!("blocked", "受阻顶点"), blocked);
        [order_view(order), blocked]
    });
}

/// Shows the graph without the arcs that have been followed, the stack with the `just_pushed`
/// vertices marked, and the order so far.
fn views(graph: &Graph, sorting: &Sorting<'_>, order: &[usize], just_pushed: usize) -> [View; 3] {
    let vertices = sorting.in_degrees.iter().enumerate();
    let vertices = vertices.map(|(vertex, in_degree)| {
        let is_latest = order.last() == Some(&vertex);
        Item::new(vertex + 1).noted(in_degree).marked(is_latest)
    });
    let arcs_left = |from| {
        let is_left = !order.contains(&from);
        graph.successors(from).take_while(move |_| is_left)
    };
    let from_the_top = sorting.free.as_slice().iter().rev().enumerate();
    let free =
        from_the_top.map(|(depth, vertex)| Item::new(vertex + 1).marked(depth < just_pushed));
    [
        View::graph(text!("arcs left", "剩余的弧"), vertices, arcs_left)
            .with_notes(Text::new("in-degree", "入度")),
        View::stack(text!("stack", "栈"), free),
        order_view(order),
    ]
}

fn order_view(order: &[usize]) -> View {
    View::sequence(text!("order", "已输出"), from_one(order).map(Item::new))
}

/// Lists `vertices` for a caption. If there are many, it lists only the first few and the last.
fn named(vertices: &[usize], lang: Lang) -> String {
    let first = from_one(vertices).take(MOST_NAMED);
    let mut names: Vec<_> = first.map(|number| number.to_string()).collect();
    if let Some(last) = from_one(vertices).skip(MOST_NAMED).last() {
        names[MOST_NAMED - 1] = "...".to_owned();
        names.push(last.to_string());
    }
    names.join(lang.pick(", ", "、"))
}
