//! The special cases of a graph, which programs often get wrong.

use lab_kit::Text;

use crate::{Problem, topological_sort};

pub(super) fn of(problem: &Problem) -> Vec<Text> {
    let size = problem.vertex_count as usize + 1;
    let (mut in_degrees, mut out_degrees) = (vec![0; size], vec![0; size]);
    for &(from, to) in &problem.arcs {
        out_degrees[from as usize] += 1;
        in_degrees[to as usize] += 1;
    }
    let sources = (1..size).filter(|&vertex| in_degrees[vertex] == 0);
    let has_cycle = !topological_sort(&problem.graph()).blocked.is_empty();
    let all = [
        (Text::new("the graph has a cycle", "图中有回路"), has_cycle),
        (
            Text::new("the graph has no cycle", "图中没有回路"),
            !has_cycle,
        ),
        (
            Text::new("no vertex has in-degree 0", "没有入度为 0 的顶点"),
            sources.clone().count() == 0,
        ),
        (
            Text::new(
                "several vertices have in-degree 0",
                "入度为 0 的顶点不止一个",
            ),
            sources.clone().count() > 1,
        ),
        (
            Text::new("a vertex has no arcs at all", "图中有孤立顶点"),
            sources.clone().any(|vertex| out_degrees[vertex] == 0),
        ),
        (
            Text::new("several arcs leave one vertex", "某个顶点的出度大于 1 "),
            out_degrees.iter().any(|&degree| degree > 1),
        ),
        (
            Text::new("several arcs enter one vertex", "某个顶点的入度大于 1 "),
            in_degrees.iter().any(|&degree| degree > 1),
        ),
    ];
    let met = all.into_iter().filter(|&(_, is_met)| is_met);
    met.map(|(words, _)| words).collect()
}
