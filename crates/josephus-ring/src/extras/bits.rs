//! Finds the set bits (the ones) of a 64-bit word.

use std::iter;

/// A 1 in each byte. Multiplying by it adds every byte to all the bytes above it.
const ONES: u64 = 0x0101_0101_0101_0101;

/// For every byte value, the positions of its set bits.
const SET_BITS: [[u8; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < table.len() {
        let (mut rest, mut rank) = (byte, 0);
        while rest != 0 {
            table[byte][rank] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            rank += 1;
        }
        byte += 1;
    }
    table
};

/// Returns the positions of the set bits, starting with the lowest.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = word.trailing_zeros() as usize;
        // Subtracting 1 changes only the lowest set bit and the zeros below it.
        word &= word.checked_sub(1)?;
        Some(place)
    })
}

/// Returns the position of the set bit that has `rank` set bits below it. That bit must exist.
///
/// It uses no loop, because the processor could not predict when the loop ends.
pub(crate) fn nth_set_bit(word: u64, rank: u32) -> usize {
    // Count the set bits in each group of 2 bits, then of 4 bits, then in each byte.
    let pairs = word - ((word >> 1) & (0x55 * ONES));
    let fours = (pairs & (0x33 * ONES)) + ((pairs >> 2) & (0x33 * ONES));
    let bytes = (fours + (fours >> 4)) & (0x0F * ONES);
    let so_far = bytes.wrapping_mul(ONES);
    // In this difference, a byte keeps its top bit if the running count there is at most `rank`.
    let is_passed = ((((0x80 + u64::from(rank)) * ONES) - so_far) >> 7) & ONES;
    let shift = 8 * (is_passed.wrapping_mul(ONES) >> 56);

    let (byte, below) = ((word >> shift) as u8, (so_far << 8 >> shift) as u8);
    shift as usize + usize::from(SET_BITS[usize::from(byte)][rank as usize - usize::from(below)])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(lab_kit::testing::seeded())]

        #[test]
        fn it_finds_each_set_bit_in_turn(a: u64, b: u64) {
            for word in [a, a & b, a | b, u64::MAX, 1 << 63] {
                for (rank, place) in (0..).zip((0..64).filter(|place| word >> place & 1 == 1)) {
                    prop_assert_eq!(super::nth_set_bit(word, rank), place);
                    prop_assert_eq!(super::set_bits(word).nth(rank as usize), Some(place));
                }
            }
        }
    }
}
