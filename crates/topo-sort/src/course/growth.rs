//! The costs that the report measures. A step looks at one vertex or follows one arc. Counting
//! the in-degrees is the same for both methods, and is left out.

use lab_cards::Random;
use lab_kit::Text;
use lab_kit::course::{Growth, Series, Study};

use crate::sorting::Sorting;
use crate::{Graph, Problem};

pub(super) const STUDY: Study = Study {
    size: Text::new("vertices", "顶点数"),
    operations: Text::new("steps", "基本操作次数"),
    series: &[
        Series {
            label: Text::new("searching for a free vertex", "每次重新查找"),
            claim: Growth::Quadratic,
            count: |size, random| steps_by_searching(&sparse(size, random)),
        },
        Series {
            label: Text::new("a stack of free vertices", "用栈暂存"),
            claim: Growth::Linear,
            count: |size, random| steps_with_a_stack(&sparse(size, random)),
        },
    ],
};

fn sparse(vertex_count: usize, random: &mut Random) -> Graph {
    Problem::acyclic(random, vertex_count, 2 * vertex_count).graph()
}

fn steps_with_a_stack(graph: &Graph) -> u64 {
    let mut sorting = Sorting::start(graph);
    // The start has looked at each vertex once.
    let mut steps = graph.vertex_count() as u64;
    while sorting.take_next().is_some() {
        steps += 1;
    }
    steps + sorting.arcs_followed
}

/// Looks through the vertices from the first, each time that one is wanted.
fn steps_by_searching(graph: &Graph) -> u64 {
    let mut in_degrees = graph.in_degrees();
    let mut is_output = vec![false; graph.vertex_count()];
    let mut steps = 0;
    while let Some(from) = (0..graph.vertex_count()).find(|&vertex| {
        steps += 1;
        in_degrees[vertex] == 0 && !is_output[vertex]
    }) {
        is_output[from] = true;
        for to in graph.successors(from) {
            in_degrees[to] -= 1;
            steps += 1;
        }
    }
    steps
}
