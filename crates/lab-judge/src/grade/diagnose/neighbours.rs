//! Makes inputs that differ from another input by one small change.

use itertools::Itertools;
use lab_cards::Random;
use lab_course::Values;

use super::columns::Column;

/// Where a change may be made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    /// Only to the items of a list, so that the sizes stay the same.
    InAList,
    Anywhere,
}

/// `values` with one random change, which may make it invalid. A new item is next to the old one,
/// or is taken from the same list here or in the `example`.
pub(super) fn neighbour(
    values: &Values,
    example: &Values,
    change: Change,
    random: &mut Random,
) -> Option<Values> {
    let mut columns = Column::all(values);
    columns.retain(|column| column.is_list || change == Change::Anywhere);
    let column = any(&columns, random)?;
    let step = random.pick(&[-1, 1]);
    if column.is_count && !column.is_list {
        return Some(column.set(values, column.number(values)?.checked_add(step)?));
    }

    let places = places(values, &column.name);
    let (&(part, index), &(other_part, other)) = (any(&places, random)?, any(&places, random)?);
    let old = &values.parts[part].items[index];
    let others = &values.parts[other_part].items[other];
    let mut changed = values.clone();
    changed.parts[part].items[index] = match random.number(0..=3) {
        0 => old.parse::<i64>().ok()?.checked_add(step)?.to_string(),
        1 => (*any(&column.items(example), random)?).to_owned(),
        2 => others.clone(),
        // A swap is the only valid change to a list of distinct items, such as a deck.
        _ => {
            changed.parts[other_part].items[other].clone_from(old);
            others.clone()
        }
    };
    Some(changed)
}

/// Where the items of this name are: which part, and which of its items.
fn places(values: &Values, name: &str) -> Vec<(usize, usize)> {
    let in_parts = values.parts.iter().enumerate().flat_map(|(at, part)| {
        let names = part.names().into_iter().cycle().take(part.items.len());
        names.positions(|it| it == name).map(move |item| (at, item))
    });
    in_parts.collect()
}

fn any<'a, T>(items: &'a [T], random: &mut Random) -> Option<&'a T> {
    items.get(random.number(0..=items.len().checked_sub(1)?))
}
