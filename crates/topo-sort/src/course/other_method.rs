//! Recognises a topological order that is valid, but is not the assignment's.

use lab_kit::Text;
use lab_kit::course::{Behaviour, Variant};

use super::plain;
use crate::Problem;

const ADVICE: Text = Text::new(
    "Your program finds a valid topological order, but by another method than the assignment's. \
     The assignment asks for the order that a stack of the vertices of in-degree 0 gives, printed \
     as two labelled lines, \"order:\" and \"blocked:\".",
    "你的程序求出的也是拓扑序列，但所用的方法不符合本题的规定。本题要求用栈存放入度为 0 的顶点，\
     并输出分别以“order:”和“blocked:”开头的两行。",
);

pub(super) fn advice(problem: &Problem, answer: &str) -> Option<Text> {
    let Behaviour::Prints(right) = plain::solve(problem, Variant::new(None)) else {
        return None;
    };
    let (order, right) = (order_in(answer), order_in(&right));
    // For a graph with a cycle, many programs say only that there is no order.
    let has_cycle = right.len() < problem.vertex_count as usize;
    let is_other = (order.is_empty() && has_cycle) || (order != right && is_valid(problem, &order));
    is_other.then_some(ADVICE)
}

/// The numbers before the word "blocked". A `-1` is no vertex, and is left out.
fn order_in(answer: &str) -> Vec<u32> {
    let order = answer.split("blocked").next().unwrap_or(answer);
    let numbers = order.split(|c: char| !c.is_ascii_digit() && c != '-');
    let numbers = numbers.filter_map(|number| number.trim_end_matches('-').parse().ok());
    numbers.collect()
}

/// Whether each vertex comes after all its predecessors, and only blocked vertices are left out.
fn is_valid(problem: &Problem, order: &[u32]) -> bool {
    let vertices = 1..=problem.vertex_count;
    let is_free = |vertex: &u32, done: &[u32]| {
        let mut arcs = problem.arcs.iter();
        !done.contains(vertex) && arcs.all(|(from, to)| to != vertex || done.contains(from))
    };
    let mut steps = order.iter().enumerate();
    steps.all(|(at, vertex)| vertices.contains(vertex) && is_free(vertex, &order[..at]))
        && !vertices.clone().any(|vertex| is_free(&vertex, order))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_valid_order_that_is_not_the_assignments_is_another_method() {
        let is_other = |arcs: &[(u32, u32)], answer| {
            let (vertex_count, arcs) = (3, arcs.to_vec());
            advice(&Problem { vertex_count, arcs }, answer).is_some()
        };
        assert!(is_other(&[(1, 2)], "1->3->2"));
        for answer in ["3 1 2", "2 1 3", "1 3", "1 1 2 3", "1 2 3 4", "no"] {
            assert!(!is_other(&[(1, 2)], answer), "{answer}");
        }
        assert!(is_other(&[(2, 2)], "order: 1 3\nblocked: 2"));
        assert!(is_other(&[(2, 2)], "-1"));
    }
}
