//! Reads the record that `runtime/structure.c` writes.
//!
//! The program could write to that file too, so none of its numbers is trusted.

use std::ops::Range;

/// No address of a program is as high as this, so sums of addresses and sizes cannot overflow.
const END_OF_MEMORY: u64 = 1 << 56;

/// More than the run-time ever writes. They bound the time that a damaged record can take.
const MOST_ENTRIES: usize = 200_000;
const MOST_WORDS: u64 = 1 << 28;

#[derive(Debug)]
pub(super) enum Entry {
    /// The stack, the globals or the heap, which is all zeros so far.
    Region(Range<u64>),
    Call(NewCall),
    Block {
        start: u64,
        size: u64,
    },
    Free {
        start: u64,
    },
    Words(Write),
    /// Ends the entries of one step.
    Step(Step),
}

/// A call that has been made since the last step.
#[derive(Debug)]
pub(super) struct NewCall {
    /// How many calls are outside it.
    pub(super) depth: usize,
    pub(super) function: u64,
    pub(super) called_at: u64,
    pub(super) frame: Frame,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    pub(super) low: u64,
    pub(super) top: u64,
    /// The area of the variables whose address is taken, or 0.
    pub(super) locals: u64,
}

/// `count` words from `address` on now hold `value`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Write {
    pub(super) address: u64,
    pub(super) value: u64,
    pub(super) count: u64,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    pub(super) kind: StepKind,
    /// Where the program was at the step before, or for a step that is not `Next`, where it is.
    pub(super) from: u64,
    pub(super) depth: usize,
    /// How many bytes it has printed.
    pub(super) printed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum StepKind {
    /// No change since the last step has been left out.
    Next,
    Sampled,
    /// The program ends here, or has a fault.
    Last,
}

/// The entries as far as the first that is cut short or makes no sense.
pub(super) fn entries(bytes: &[u8]) -> impl Iterator<Item = Entry> {
    let mut numbers = bytes.as_chunks().0.iter().map(|it| u64::from_le_bytes(*it));
    let all = std::iter::from_fn(move || {
        let (kind, count) = (numbers.next()?, numbers.next()?);
        entry(kind, &Vec::from_iter(numbers.by_ref().take(count as usize)))
    });
    let mut words: u64 = 0;
    all.take(MOST_ENTRIES).take_while(move |entry| {
        if let Entry::Words(write) = entry {
            words = words.saturating_add(write.count);
        }
        words <= MOST_WORDS
    })
}

fn entry(kind: u64, numbers: &[u64]) -> Option<Entry> {
    Some(match (kind, numbers) {
        (0, &[low, high]) if high < END_OF_MEMORY => Entry::Region(low..high),
        (1, &[depth, function, called_at, low, top, locals]) => Entry::Call(NewCall {
            depth: depth as usize,
            function,
            called_at,
            frame: Frame { low, top, locals },
        }),
        (2, &[start, size]) if start.max(size) < END_OF_MEMORY => Entry::Block { start, size },
        (3, &[start]) => Entry::Free { start },
        (4, &[address, value, count]) => Entry::Words(Write {
            address,
            value,
            count,
        }),
        (5, &[kind, from, depth, printed]) => Entry::Step(Step {
            kind: *[StepKind::Next, StepKind::Sampled, StepKind::Last].get(kind as usize)?,
            from,
            depth: depth as usize,
            printed,
        }),
        _ => return None,
    })
}
