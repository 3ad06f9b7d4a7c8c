//! What the grader and the report need to know about this exercise.

mod extremes;
mod growth;
mod mistakes;
mod other_method;
mod plain;
mod situations;

use lab_cards::Random;
use lab_kit::Text;
use lab_kit::course::{Behaviour, Course, Mistake, Scale, Study, Variant};
use lab_kit::course::{lower, one_changed, shorter};

use crate::{Problem, TopoSort};

impl Course for TopoSort {
    const MISTAKES: &[Mistake] = mistakes::ALL;
    const STUDY: Study = growth::STUDY;

    fn plain(problem: &Problem, variant: Variant) -> Behaviour {
        plain::solve(problem, variant)
    }

    fn other_method(problem: &Problem, answer: &str) -> Option<Text> {
        other_method::advice(problem, answer)
    }

    fn situations(problem: &Problem) -> Vec<Text> {
        situations::of(problem)
    }

    fn scale(problem: &Problem) -> Scale {
        Scale::of_size(problem.arcs.len().max(problem.vertex_count as usize))
    }

    fn generate(random: &mut Random, Scale { size, .. }: Scale) -> Problem {
        let vertex_count = random.number(size / 2 + 1..=size);
        Problem::acyclic(random, vertex_count, size).perhaps_with_cycle(random)
    }

    fn extremes(random: &mut Random, bounds: Scale) -> Vec<(&'static str, Problem)> {
        extremes::all(random, bounds.size)
    }

    fn smaller(problem: &Problem) -> impl Iterator<Item = Problem> {
        let (vertex_count, arcs) = (problem.vertex_count, &problem.arcs);
        let first_vertices = lowered(vertex_count).map(|kept| first_vertices(problem, kept));
        let no_arcs = (!arcs.is_empty()).then(Vec::new);
        let with_arcs = move |arcs| Problem { vertex_count, arcs };
        let fewer_arcs = no_arcs.into_iter().chain(shorter(arcs)).map(with_arcs);
        let one_vertex_less = (1..vertex_count).map(|gone| without_vertex(problem, gone));
        let lower_ends = one_changed(arcs, |(from, to)| {
            let lower_from = lowered(from).map(move |from| (from, to));
            lower_from.chain(lowered(to).map(move |to| (from, to)))
        });
        (first_vertices.chain(fewer_arcs))
            .chain(one_vertex_less)
            .chain(lower_ends.map(with_arcs))
    }
}

fn lowered(vertex: u32) -> impl Iterator<Item = u32> {
    lower(vertex as usize, 1).map(|vertex| vertex as u32)
}

fn first_vertices(problem: &Problem, vertex_count: u32) -> Problem {
    let mut arcs = problem.arcs.clone();
    arcs.retain(|&(from, to)| from.max(to) <= vertex_count);
    Problem { vertex_count, arcs }
}

/// The vertices above the one that is `gone` move down.
fn without_vertex(problem: &Problem, gone: u32) -> Problem {
    let moved = |vertex: u32| vertex - u32::from(vertex > gone);
    let arcs = problem.arcs.iter();
    let kept = arcs.filter(|&&(from, to)| from != gone && to != gone);
    Problem {
        vertex_count: problem.vertex_count - 1,
        arcs: kept.map(|&(from, to)| (moved(from), moved(to))).collect(),
    }
}
