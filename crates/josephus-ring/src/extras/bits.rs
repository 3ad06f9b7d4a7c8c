//! Finding the set bits of a word.

use std::iter;

/// A 1 in each byte. Multiplying by it adds every byte to all the bytes above it.
const ONES: u64 = 0x0101_0101_0101_0101;

/// The places of the set bits of every byte.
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

/// The places of the set bits, from the lowest.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = word.trailing_zeros() as usize;
        // Taking 1 away changes only the lowest set bit and the zeros below it.
        word &= word.checked_sub(1)?;
        Some(place)
    })
}

/// The place of the set bit that has `rank` set bits below it. There must be one.
///
/// It has no loop, whose end a processor could not foresee.
pub(crate) fn nth_set_bit(word: u64, rank: u32) -> usize {
    // Count the set bits of each pair of bits, then of each four, then of each byte.
    let pairs = word - ((word >> 1) & (0x55 * ONES));
    let fours = (pairs & (0x33 * ONES)) + ((pairs >> 2) & (0x33 * ONES));
    let bytes = (fours + (fours >> 4)) & (0x0F * ONES);
    let so_far = bytes.wrapping_mul(ONES);
    // A byte of this difference keeps its top bit if its count so far is at most `rank`.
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
