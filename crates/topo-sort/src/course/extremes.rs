//! The graphs with the highest degrees, the highest stack, the most repeats and the longest cycle.

use lab_cards::Random;

use crate::Problem;

/// The assignment promises this, so that a program may walk along a list to append an arc.
const MOST_ARCS_FROM_A_VERTEX: usize = 4000;

pub(super) fn all(random: &mut Random, size: usize) -> Vec<(&'static str, Problem)> {
    let vertex_count = size as u32;
    let mut vertices: Vec<u32> = (1..=vertex_count).collect();
    random.shuffle(&mut vertices);

    // There is one arc more than there are other vertices, so the first of them comes twice.
    let (hub, others) = (vertices[0], vertices[1..].iter().cycle());
    let fan_in = others.clone().take(size).map(|&other| (other, hub));
    let out_degree = size.min(MOST_ARCS_FROM_A_VERTEX);
    let fan_out = others.take(out_degree).map(|&other| (hub, other));

    let graph = |arcs| Problem { vertex_count, arcs };
    vec![
        ("no-arcs", graph(Vec::new())),
        ("fan-in", graph(fan_in.collect())),
        ("fan-out", graph(fan_out.collect())),
        (
            "repeated-arcs",
            Problem::acyclic(random, size.min(3), out_degree),
        ),
        ("long-cycle", graph(path_into_cycle(&vertices))),
    ]
}

/// A path through all the `vertices`, whose end leads back into it. The cycle's length is a power
/// of two, which a counter of too few bits takes for 0.
fn path_into_cycle(vertices: &[u32]) -> Vec<(u32, u32)> {
    let count = vertices.len();
    let cycle_length = 1 << count.ilog2();
    let mut arcs: Vec<_> = vertices.windows(2).map(|pair| (pair[0], pair[1])).collect();
    arcs.push((vertices[count - 1], vertices[count - cycle_length]));
    arcs
}
