//! The tests for each hole of the starter. A hole's tests never depend on a later hole.

use crate::Graph;
use crate::stack::Stack;

fn graph(vertex_count: usize, arcs: &[(usize, usize)]) -> Graph {
    let mut graph = Graph::new(vertex_count);
    arcs.iter().for_each(|&(from, to)| graph.add_arc(from, to));
    assert!(
        graph.is_valid(),
        "each arc must be in one list, and each list must end at its tail: {graph:?}"
    );
    graph
}

fn stack(vertices: &[usize]) -> Stack {
    let mut stack = Stack::with_capacity(vertices.len());
    vertices.iter().for_each(|&vertex| stack.push(vertex));
    stack
}

mod hole_1_add_arc {
    use super::graph;

    fn list(arcs: &[(usize, usize)], from: usize) -> Vec<usize> {
        graph(4, arcs).successors(from).collect()
    }

    #[test]
    fn the_first_arc_is_both_head_and_tail() {
        assert_eq!(list(&[(2, 0)], 2), [0]);
    }

    #[test]
    fn each_new_arc_comes_last_in_its_own_list() {
        let arcs = [(0, 3), (1, 2), (0, 1), (0, 2)];
        assert_eq!(list(&arcs, 0), [3, 1, 2]);
        assert_eq!(list(&arcs, 1), [2]);
    }

    #[test]
    fn repeated_arcs_and_loops_are_kept() {
        assert_eq!(list(&[(0, 1), (0, 0), (0, 1)], 0), [1, 0, 1]);
    }
}

mod hole_2_in_degrees {
    use super::graph;

    #[test]
    fn an_arc_counts_for_the_vertex_that_it_leads_to() {
        assert_eq!(graph(3, &[(0, 1), (0, 2), (1, 2)]).in_degrees(), [0, 1, 2]);
    }

    #[test]
    fn repeated_arcs_and_loops_count_too() {
        assert_eq!(graph(2, &[(1, 0), (1, 0), (1, 1)]).in_degrees(), [2, 1]);
    }
}

mod hole_3_push {
    #[test]
    fn each_vertex_goes_on_top() {
        assert_eq!(super::stack(&[7, 8]).as_slice(), [7, 8]);
    }
}

mod hole_4_pop {
    #[test]
    fn the_top_comes_off_until_there_is_none() {
        let mut stack = super::stack(&[0, 8]);
        let popped = [stack.pop(), stack.pop(), stack.pop()];
        assert_eq!(popped, [Some(8), Some(0), None]);
    }
}

mod hole_5_start {
    use super::graph;
    use crate::sorting::Sorting;

    #[test]
    fn the_vertices_of_in_degree_0_are_pushed_in_rising_order() {
        let graph = graph(4, &[(3, 1)]);
        let sorting = Sorting::start(&graph);
        assert_eq!(sorting.in_degrees, [0, 1, 0, 0]);
        assert_eq!(sorting.free.as_slice(), [0, 2, 3]);
    }

    #[test]
    fn the_stack_has_room_for_every_vertex() {
        assert_eq!(Sorting::start(&graph(3, &[])).free.as_slice(), [0, 1, 2]);
    }
}

mod hole_6_take_next {
    use super::graph;
    use crate::sorting::Sorting;

    #[test]
    fn vertices_are_freed_in_the_order_of_the_arcs() {
        let graph = graph(3, &[(0, 2), (0, 1)]);
        let mut sorting = Sorting::start(&graph);
        assert_eq!(sorting.take_next(), Some(0));
        assert_eq!(sorting.free.as_slice(), [2, 1]);
    }

    #[test]
    fn a_vertex_waits_for_its_last_arc() {
        let graph = graph(3, &[(0, 2), (1, 2)]);
        let mut sorting = Sorting::start(&graph);
        assert_eq!(sorting.take_next(), Some(1));
        assert_eq!(sorting.in_degrees, [0, 0, 1]);
        assert_eq!(sorting.free.as_slice(), [0]);
    }

    #[test]
    fn an_empty_stack_gives_no_vertex() {
        assert_eq!(Sorting::start(&graph(1, &[(0, 0)])).take_next(), None);
    }
}

mod hole_7_blocked {
    use super::graph;
    use crate::sorting::Sorting;

    #[test]
    fn a_cycle_blocks_itself_and_what_lies_behind_it() {
        let graph = graph(4, &[(1, 2), (2, 3), (3, 2), (3, 0)]);
        let mut sorting = Sorting::start(&graph);
        sorting.take_next();
        assert_eq!(sorting.blocked(), [0, 2, 3]);
    }
}

mod hole_8_topological_sort {
    use super::graph;
    use crate::topological_sort;

    #[test]
    fn the_example_gives_its_answer_with_vertices_from_0() {
        let arcs = [(0, 1), (0, 2), (5, 2), (2, 3), (3, 4), (4, 3)];
        let sorted = topological_sort(&graph(6, &arcs));
        assert_eq!(sorted.order, [5, 0, 2, 1]);
        assert_eq!(sorted.blocked, [3, 4]);
    }
}
