//! Tests what `trace` shows of the bit set, through the real binary.

#[test]
fn a_hand_is_shown_as_its_bits() {
    lab_kit::testing::assert_screens(
        env!("CARGO_BIN_EXE_poker-sort"),
        env!("CARGO_MANIFEST_DIR"),
        "bitset",
        "trace --method bitset --frames 2",
        include_str!("cases/example.in"),
    );
}
