//! The input: the number of vertices, and the arcs.

use std::fmt::{self, Display, Formatter};

use lab_cards::Random;
use lab_kit::{Input, InputError, Reader, SampleSize, Text, text};

use crate::Graph;

const MAX_VERTICES: u32 = 1_000_000;
const MAX_ARCS: usize = 5_000_000;

/// A graph with at least one vertex.
#[derive(Debug, Clone)]
pub struct Problem {
    pub(crate) vertex_count: u32,
    /// The start and the end of each arc, numbered from 1 as in the input.
    pub(crate) arcs: Vec<(u32, u32)>,
}

impl Problem {
    /// Builds the graph, whose vertices are numbered from 0.
    pub(crate) fn graph(&self) -> Graph {
        let mut graph = Graph::new(self.vertex_count as usize);
        for &(from, to) in &self.arcs {
            graph.add_arc(from as usize - 1, to as usize - 1);
        }
        graph
    }

    /// Generates random arcs that all follow one hidden order, so that they form no cycle. A graph
    /// with one vertex gets no arcs.
    pub(crate) fn acyclic(random: &mut Random, vertex_count: usize, arc_count: usize) -> Problem {
        let mut hidden: Vec<u32> = (1..).take(vertex_count).collect();
        random.shuffle(&mut hidden);
        let mut arcs = Vec::new();
        while arcs.len() < arc_count && vertex_count > 1 {
            let [a, b] = [(); 2].map(|()| random.number(0..=vertex_count - 1));
            if a < b {
                arcs.push((hidden[a], hidden[b]));
            }
        }
        let vertex_count = vertex_count as u32;
        Problem { vertex_count, arcs }
    }

    /// With probability one half, changes a few of the arcs to form a cycle.
    pub(crate) fn perhaps_with_cycle(mut self, random: &mut Random) -> Problem {
        let length = random.number(1..=4).min(self.arcs.len());
        if random.pick(&[true, false]) {
            for index in 0..length {
                self.arcs[index].0 = self.arcs[(index + 1) % length].1;
            }
            random.shuffle(&mut self.arcs);
        }
        self
    }
}

impl Input for Problem {
    const FORM: Text = Text::new(
        "The numbers of vertices n and of arcs m, then each arc as: from to.",
        "先输入顶点数 n 和弧数 m，再依次输入每条弧的起点和终点。",
    );
    const EXAMPLE: &str = include_str!("../tests/cases/example.in");
    const SAMPLE_SIZE: SampleSize = SampleSize {
        counts: Text::new("The number of vertices", "顶点数"),
        range: 1..=MAX_VERTICES as usize,
        default: 6,
    };

    fn read(input: &mut Reader<'_>) -> Result<Problem, InputError> {
        let what = text!("the number of vertices", "顶点数");
        let vertex_count = input.number(what, 1..=MAX_VERTICES)?;
        let arc_count = input.number(text!("the number of arcs", "弧数"), 0..=MAX_ARCS)?;
        let arcs = input.list(arc_count, |input, n| {
            let start = text!("the start of arc {n}", "第 {n} 条弧的起点");
            let from = input.number(start, 1..=vertex_count)?;
            let end = text!("the end of arc {n}", "第 {n} 条弧的终点");
            Ok((from, input.number(end, 1..=vertex_count)?))
        })?;
        Ok(Problem { vertex_count, arcs })
    }

    fn sample(random: &mut Random, vertex_count: usize) -> Problem {
        Problem::acyclic(random, vertex_count, vertex_count * 3 / 2).perhaps_with_cycle(random)
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.vertex_count, self.arcs.len())?;
        for (from, to) in &self.arcs {
            writeln!(f, "{from} {to}")?;
        }
        Ok(())
    }
}
