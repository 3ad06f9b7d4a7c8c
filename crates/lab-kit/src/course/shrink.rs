//! The steps from which a topic builds its smaller problems.

use std::iter::successors;

/// Numbers from `least` up to just below `number`, each halving the distance that is left.
///
/// ```
/// assert!(lab_kit::course::lower(20, 1).eq([1, 11, 16, 18, 19]));
/// ```
pub fn lower(number: usize, least: usize) -> impl Iterator<Item = usize> {
    successors(Some(number.saturating_sub(least)), |gap| Some(gap / 2))
        .take_while(|&gap| gap > 0)
        .map(move |gap| number - gap)
}

/// Shorter lists, none of them empty: beginnings, then ends, then all but one item.
pub fn shorter<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let length = items.len();
    let beginnings = lower(length, 1).map(|kept| items[..kept].to_vec());
    let ends = lower(length, 1).map(move |kept| items[length - kept..].to_vec());
    let inner = 1..length.saturating_sub(1);
    let gapped = inner.map(|gap| [&items[..gap], &items[gap + 1..]].concat());
    beginnings.chain(ends).chain(gapped)
}

/// The lists in which one item has become one of its `simpler` forms.
pub fn one_changed<T: Copy, I: Iterator<Item = T>>(
    items: &[T],
    simpler: impl Fn(T) -> I,
) -> impl Iterator<Item = Vec<T>> {
    (0..items.len()).flat_map(move |index| {
        simpler(items[index]).map(move |item| {
            let mut changed = items.to_vec();
            changed[index] = item;
            changed
        })
    })
}
