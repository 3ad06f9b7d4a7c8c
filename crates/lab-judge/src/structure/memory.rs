//! A copy of the program's memory at one step of its run.

use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;

use super::paged::Paged;

/// The run-time fills new blocks with the first byte, and gcc and clang fill new local variables
/// with the others.
const UNSET_BYTES: [u8; 3] = [0xBE, 0xFE, 0xAA];

/// Reads and writes are noted for each group of this many bytes.
const GRAIN: usize = 4;

const LONGEST_SHORT_ACCESS: u64 = 256;

/// A record that asks for more has been damaged by the program.
const LARGEST_REGION: u64 = 65 << 20;
const MOST_REGIONS: usize = 5;

#[derive(Debug, Default)]
pub(super) struct Memory {
    /// The size of a pointer.
    pub(super) word: u64,
    regions: Vec<Region>,
    /// By their first address. A freed block's memory is never used again.
    blocks: BTreeMap<u64, Block>,
    /// Counts the steps, from 1.
    pub(super) step: u32,
    /// Counts the calls of [`Memory::forget_reads`].
    reading: u32,
    /// Reads since then that were too long to note grain by grain.
    long_reads: Vec<Range<u64>>,
}

#[derive(Debug)]
struct Region {
    start: u64,
    size: usize,
    bytes: Paged<u8>,
    /// For each grain, the last `step` that wrote it and the last `reading` that read it.
    written: Paged<u32>,
    read: Paged<u32>,
}

impl Region {
    fn of_zeros(start: u64, size: usize) -> Region {
        Region {
            start,
            size,
            bytes: Paged::new(size),
            written: Paged::new(size.div_ceil(GRAIN)),
            read: Paged::new(size.div_ceil(GRAIN)),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Block {
    pub(super) start: u64,
    pub(super) size: u64,
    pub(super) is_freed: bool,
}

impl Memory {
    pub(super) fn new(word: u64) -> Memory {
        Memory {
            word,
            step: 1,
            reading: 1,
            ..Memory::default()
        }
    }

    pub(super) fn add_zeros(&mut self, range: Range<u64>) {
        let size = range.end.saturating_sub(range.start);
        if size <= LARGEST_REGION && self.regions.len() < MOST_REGIONS {
            self.regions
                .push(Region::of_zeros(range.start, size as usize));
        }
    }

    pub(super) fn add_region(&mut self, start: u64, bytes: &[u8]) {
        let mut region = Region::of_zeros(start, bytes.len());
        region.bytes.set(0, bytes);
        self.regions.push(region);
    }

    pub(super) fn allocate(&mut self, start: u64, size: u64) {
        let is_freed = false;
        let block = Block {
            start,
            size,
            is_freed,
        };
        self.blocks.insert(start, block);
    }

    pub(super) fn free(&mut self, start: u64) {
        if let Some(block) = self.blocks.get_mut(&start) {
            block.is_freed = true;
        }
    }

    /// The live or freed block that `address` points into.
    pub(super) fn block_at(&self, address: u64) -> Option<Block> {
        let (_, &block) = self.blocks.range(..=address).next_back()?;
        (address - block.start < block.size).then_some(block)
    }

    /// Sets `count` words to `value`. Returns whether any of them has been read.
    pub(super) fn write(&mut self, address: u64, value: u64, count: u64) -> bool {
        let (word, step, reading) = (self.word, self.step, self.reading);
        let is_in_long_read = self.is_in_long_read(address, word);
        let Some((region, range)) = self.find(address, count.saturating_mul(word)) else {
            return false;
        };
        let new = value.to_le_bytes()[..word as usize].repeat(count as usize);
        region.bytes.set(range.start, &new);
        // A long write only fills an array. Noting it would take time, and make no step.
        if new.len() as u64 > LONGEST_SHORT_ACCESS {
            return true;
        }
        region.written.fill(grains(&range), step);
        is_in_long_read || (region.read.slices(grains(&range))).any(|it| it.contains(&reading))
    }

    /// Reads are noted, so that a picture need only be made again when what it shows has changed.
    pub(super) fn forget_reads(&mut self) {
        self.reading += 1;
        self.long_reads.clear();
    }

    /// Notes the read, and returns the bytes in one or more slices.
    fn bytes(&mut self, address: u64, size: u64) -> Option<impl Iterator<Item = &[u8]> + Clone> {
        let reading = self.reading;
        let is_long = size > LONGEST_SHORT_ACCESS;
        if is_long && !self.is_in_long_read(address, size) {
            self.long_reads.push(address..address.saturating_add(size));
        }
        let (region, range) = self.find(address, size)?;
        if !is_long {
            region.read.fill(grains(&range), reading);
        }
        Some(region.bytes.slices(range))
    }

    /// An unsigned number of at most 8 bytes.
    pub(super) fn number(&mut self, address: u64, size: u64) -> Option<u64> {
        let mut all = [0; 8];
        for (index, &byte) in self.bytes(address, size)?.flatten().enumerate() {
            *all.get_mut(index)? = byte;
        }
        Some(u64::from_le_bytes(all))
    }

    pub(super) fn pointer(&mut self, address: u64) -> Option<u64> {
        self.number(address, self.word)
    }

    /// The characters before the first zero, or the first `most` of them.
    pub(super) fn string(&mut self, address: u64, most: u64) -> Vec<u8> {
        let byte = |index| self.number(address.wrapping_add(index), 1);
        let bytes = (0..most).map_while(byte).map(|byte| byte as u8);
        bytes.take_while(|&byte| byte != 0).collect()
    }

    /// Whether the program has never stored anything in these bytes.
    pub(super) fn is_unset(&mut self, address: u64, size: u64) -> bool {
        (self.bytes(address, size)).is_none_or(|bytes| is_filled_with(bytes, &UNSET_BYTES))
    }

    pub(super) fn is_zero(&mut self, address: u64, size: u64) -> bool {
        (self.bytes(address, size)).is_some_and(|bytes| is_filled_with(bytes, &[0]))
    }

    /// The last step that changed any of these bytes, or 0.
    pub(super) fn last_write(&mut self, address: u64, size: u64) -> u32 {
        let Some((region, range)) = self.find(address, size) else {
            return 0;
        };
        let steps = region.written.slices(grains(&range)).flatten();
        steps.copied().max().unwrap_or(0)
    }

    fn is_in_long_read(&self, address: u64, size: u64) -> bool {
        let is_around = |read: &Range<u64>| read.contains(&address) && size <= read.end - address;
        self.long_reads.iter().any(is_around)
    }

    fn find(&mut self, address: u64, size: u64) -> Option<(&mut Region, Range<usize>)> {
        self.regions.iter_mut().find_map(|region| {
            let start = address.checked_sub(region.start)?;
            let end = start.checked_add(size)?;
            (end <= region.size as u64).then_some((region, start as usize..end as usize))
        })
    }
}

/// Whether a `word` with this value has never been set.
pub(super) fn is_unset_word(value: u64, word: u64) -> bool {
    is_filled_with(
        iter::once(&value.to_le_bytes()[..word as usize]),
        &UNSET_BYTES,
    )
}

fn grains(bytes: &Range<usize>) -> Range<usize> {
    bytes.start / GRAIN..bytes.end.div_ceil(GRAIN)
}

/// Whether all the bytes are the same, and are one of the `fills`.
fn is_filled_with<'a>(mut slices: impl Iterator<Item = &'a [u8]> + Clone, fills: &[u8]) -> bool {
    let Some(first) = slices.clone().flatten().next() else {
        return false;
    };
    // All bytes are equal if a slice equals itself moved by one, which is a fast comparison.
    let is_filled = |bytes: &[u8]| bytes.first() == Some(first) && bytes.starts_with(&bytes[1..]);
    fills.contains(first) && slices.all(is_filled)
}
