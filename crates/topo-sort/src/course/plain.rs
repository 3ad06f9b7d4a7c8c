//! A second solution, which searches the array of arcs, and can make each known mistake.

use lab_kit::course::{Behaviour, Variant};
use lab_kit::spaced;

use super::mistakes::*;
use crate::Problem;

pub(super) fn solve(problem: &Problem, variant: Variant) -> Behaviour {
    let mut arcs = problem.arcs.clone();
    if variant.makes(REVERSES_ARCS) {
        arcs = arcs.into_iter().map(|(from, to)| (to, from)).collect();
    } else if variant.makes(IGNORES_LOOPS) {
        arcs.retain(|(from, to)| from != to);
    }
    let vertices = 1..=problem.vertex_count;
    let mut in_degrees = vec![0; problem.vertex_count as usize + 1];
    for &(_, to) in &arcs {
        in_degrees[to as usize] += 1;
    }

    let is_source = |&vertex: &u32| in_degrees[vertex as usize] == 0;
    let mut free: Vec<u32> = vertices.clone().filter(is_source).collect();
    if variant.makes(STARTS_FALLING) {
        free.reverse();
    }
    let (mut pushed, mut popped) = (free.clone(), Vec::new());
    while let Some(from) = take(&mut free, variant) {
        popped.push(from);
        for to in successors(&arcs, from, variant) {
            in_degrees[to as usize] -= 1;
            if in_degrees[to as usize] == 0 {
                free.push(to);
                pushed.push(to);
            }
        }
    }

    let order = if variant.makes(PRINTS_WHEN_PUSHED) {
        pushed
    } else {
        popped
    };
    let blocked = spaced(vertices.filter(|vertex| !order.contains(vertex)));
    Behaviour::Prints(format!("order: {}\nblocked: {blocked}\n", spaced(&order)))
}

fn take(free: &mut Vec<u32>, variant: Variant) -> Option<u32> {
    if variant.makes(USES_QUEUE) && !free.is_empty() {
        return Some(free.remove(0));
    }
    if variant.makes(SMALLEST_FIRST) {
        free.sort_by(|a, b| b.cmp(a));
    }
    free.pop()
}

fn successors(arcs: &[(u32, u32)], vertex: u32, variant: Variant) -> Vec<u32> {
    let leaving = arcs.iter().filter(|&&(from, _)| from == vertex);
    let mut successors: Vec<u32> = leaving.map(|&(_, to)| to).collect();
    if variant.makes(INSERTS_AT_HEAD) {
        successors.reverse();
    } else if variant.makes(ARCS_BY_NUMBER) {
        successors.sort();
    } else if variant.makes(LOSES_REPEATED_ARCS) {
        successors.sort();
        successors.dedup();
    }
    successors
}
