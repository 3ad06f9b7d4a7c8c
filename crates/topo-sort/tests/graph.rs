//! Tests the graph against `Vec`s, and the sort and the cycle against their definitions.

use proptest::prelude::*;
use topo_sort::{Graph, find_cycle, topological_sort};

type Arcs = Vec<(usize, usize)>;

fn graph(vertex_count: usize, arcs: &[(usize, usize)]) -> Graph {
    let mut graph = Graph::new(vertex_count);
    arcs.iter().for_each(|&(from, to)| graph.add_arc(from, to));
    graph
}

/// Most arcs agree with a hidden order, so that cycles are neither rare nor everywhere.
fn any_graph() -> impl Strategy<Value = (usize, Arcs)> {
    (1..12usize).prop_flat_map(|count| {
        let hidden = Just(Vec::from_iter(0..count)).prop_shuffle();
        let arc = (0..count, 0..count, prop::bool::weighted(0.25));
        (hidden, prop::collection::vec(arc, 0..4 * count)).prop_map(move |(hidden, arcs)| {
            let kept = arcs.into_iter().filter(|&(a, b, is_any)| a < b || is_any);
            (
                count,
                kept.map(|(a, b, _)| (hidden[a], hidden[b])).collect(),
            )
        })
    })
}

/// Whether a path of one arc or more leads from each vertex to each, by Warshall's method.
fn paths(count: usize, arcs: &[(usize, usize)]) -> Vec<Vec<bool>> {
    let mut leads = vec![vec![false; count]; count];
    arcs.iter().for_each(|&(from, to)| leads[from][to] = true);
    for via in 0..count {
        for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
            leads[from][to] |= leads[from][via] && leads[via][to];
        }
    }
    leads
}

#[test]
fn the_textbooks_twelve_courses_can_all_be_studied() {
    let needs: [&[usize]; 12] = [
        &[],
        &[1],
        &[1, 2],
        &[1],
        &[3, 4],
        &[11],
        &[3, 5],
        &[3, 6],
        &[],
        &[9],
        &[9],
        &[1, 9, 10],
    ];
    let mut graph = Graph::new(12);
    for (course, numbers) in needs.into_iter().enumerate() {
        numbers.iter().for_each(|it| graph.add_arc(it - 1, course));
    }
    assert_eq!(find_cycle(&graph), None);

    let mut studied = Vec::new();
    for course in topological_sort(&graph).order {
        assert!(needs[course].iter().all(|it| studied.contains(it)));
        studied.push(course + 1);
    }
    assert_eq!(studied.len(), 12);
}

#[test]
fn a_path_and_a_cycle_of_a_million_vertices_need_no_recursion() {
    let count = 1_000_000;
    let mut graph = Graph::new(count);
    (1..count).for_each(|to| graph.add_arc(to - 1, to));
    assert!(topological_sort(&graph).order.into_iter().eq(0..count));
    graph.add_arc(count - 1, 0);
    assert_eq!(find_cycle(&graph).unwrap().len(), count);
}

#[test]
fn a_list_of_a_million_arcs_is_built_without_walking_it() {
    let graph = graph(2, &vec![(1, 0); 1_000_000]);
    assert!(graph.is_valid());
    assert_eq!(topological_sort(&graph).order, [1, 0]);
}

#[test]
#[should_panic(expected = "no such vertex")]
fn an_arc_must_lead_to_a_vertex() {
    Graph::new(2).add_arc(0, 2);
}

proptest! {
    #![proptest_config(lab_kit::testing::seeded())]

    #[test]
    fn the_lists_behave_as_vectors((count, arcs) in any_graph()) {
        let mut graph = Graph::new(count);
        let (mut lists, mut in_degrees) = (vec![Vec::new(); count], vec![0; count]);
        for (from, to) in arcs {
            graph.add_arc(from, to);
            lists[from].push(to);
            in_degrees[to] += 1;
            prop_assert!(graph.is_valid());
            prop_assert_eq!(&graph.in_degrees(), &in_degrees);
            for (vertex, list) in lists.iter().enumerate() {
                prop_assert!(graph.successors(vertex).eq(list.iter().copied()));
            }
        }
    }

    #[test]
    fn the_order_is_that_of_deleting_arcs_with_a_vec_for_a_stack((count, arcs) in any_graph()) {
        let is_free = |arcs: &Arcs, vertex| arcs.iter().all(|&(_, to)| to != vertex);
        let mut left = arcs.clone();
        let mut stack: Vec<_> = (0..count).filter(|&it| is_free(&left, it)).collect();
        for vertex in topological_sort(&graph(count, &arcs)).order {
            prop_assert_eq!(stack.pop(), Some(vertex));
            while let Some(index) = left.iter().position(|&(from, _)| from == vertex) {
                let (_, to) = left.remove(index);
                stack.extend(is_free(&left, to).then_some(to));
            }
        }
        prop_assert!(stack.is_empty());
    }

    #[test]
    fn the_blocked_vertices_are_those_on_a_cycle_or_behind_one((count, arcs) in any_graph()) {
        let leads = paths(count, &arcs);
        let is_blocked = |&to: &usize| (0..count).any(|on| leads[on][on] && leads[on][to]);
        let sorted = topological_sort(&graph(count, &arcs));
        prop_assert_eq!(sorted.order.len() + sorted.blocked.len(), count);
        prop_assert!(sorted.blocked.into_iter().eq((0..count).filter(is_blocked)));
    }

    #[test]
    fn a_real_cycle_is_found_whenever_there_is_one((count, arcs) in any_graph()) {
        let leads = paths(count, &arcs);
        let found = find_cycle(&graph(count, &arcs));
        prop_assert_eq!(found.is_some(), (0..count).any(|it| leads[it][it]));
        if let Some(cycle) = found {
            prop_assert!(!cycle.is_empty());
            for (index, &from) in cycle.iter().enumerate() {
                prop_assert!(arcs.contains(&(from, cycle[(index + 1) % cycle.len()])));
                prop_assert!(!cycle[..index].contains(&from));
            }
        }
    }
}
