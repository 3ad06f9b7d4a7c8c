//! Tests what `trace` shows of the tree, through the real binary.

use lab_kit::testing::assert_screens;

fn assert_trace(name: &str, frames: usize, input: &str) {
    let (binary, root) = (
        env!("CARGO_BIN_EXE_josephus-ring"),
        env!("CARGO_MANIFEST_DIR"),
    );
    let args = format!("trace --method tree --frames {frames}");
    assert_screens(binary, root, name, &args, input);
}

#[test]
fn a_small_ring_is_one_leaf() {
    assert_trace("one-leaf", 9, include_str!("cases/example.in"));
}

#[test]
fn nodes_are_shown_as_the_search_found_them() {
    assert_trace(
        "two-levels",
        4,
        &format!("1100 1090{}", " 100".repeat(1100)),
    );
}
