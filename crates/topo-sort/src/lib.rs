//! Topological sorting. Teaches adjacency lists and in-degrees.

mod cycle;
mod graph;
mod problem;
mod sorting;
mod stack;

// The rest is not part of the lesson.
mod course;
mod extras;

use std::fmt::{self, Display, Formatter};

use lab_kit::{Play, Text, Topic, Tracer, spaced};

pub use cycle::find_cycle;
pub use graph::Graph;
pub use problem::Problem;
pub use sorting::{Sorted, topological_sort};

/// The exercise, as the command line sees it.
#[derive(Debug)]
pub struct TopoSort;

impl Topic for TopoSort {
    const NAME: &str = "topo-sort";
    const ABOUT: Text = Text::new(
        "Sort a directed graph topologically, and list what its cycles block",
        "拓扑排序：输出有向图的拓扑序列，以及因回路而受阻的顶点",
    );
    const PLAY: Option<Play> = Some(extras::play::PLAY);
    // starter: omit
    const TRACE: Option<Tracer<Problem>> = Some(extras::trace::trace);

    type Problem = Problem;
    type Answer = Answer;

    fn solve(problem: Problem) -> Answer {
        let sorted = topological_sort(&problem.graph());
        Answer { sorted }
    }
}

/// The topological order, and the vertices that could not be included in it.
#[derive(Debug, Clone)]
pub struct Answer {
    sorted: Sorted,
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Sorted { order, blocked } = &self.sorted;
        writeln!(f, "order: {}", spaced(from_one(order)))?;
        writeln!(f, "blocked: {}", spaced(from_one(blocked)))
    }
}

/// Converts a graph's `vertices` to the assignment's numbers, which start at 1.
fn from_one(vertices: &[usize]) -> impl Iterator<Item = usize> + Clone {
    vertices.iter().map(|vertex| vertex + 1)
}
