//! Makes inputs that differ from another input by one small change.

use itertools::Itertools;
use lab_cards::Random;
use lab_course::Values;

use super::columns::Column;

/// Where a change may be made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    /// Anywhere but in the length of a list.
    KeepingSizes,
    Anywhere,
}

/// `values` with one random change, which may make it invalid. A new item is next to the old one,
/// is 0 or 1, or is taken from the same list here or in the `example`.
pub(super) fn neighbour(
    values: &Values,
    example: &Values,
    change: Change,
    random: &mut Random,
) -> Option<Values> {
    let mut columns = Column::all(values);
    columns.retain(|column| !column.is_count || change == Change::Anywhere);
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
    changed.parts[part].items[index] = match random.number(0..=4) {
        0 => match old.parse::<i64>() {
            Ok(number) => number.checked_add(step)?.to_string(),
            Err(_) => with_a_character_of(others, old, random)?,
        },
        1 => (*any(&column.items(example), random)?).to_owned(),
        2 => others.clone(),
        // The smallest values are the usual special cases.
        3 => random.pick(&["0", "1", "1"]).to_owned(),
        // A swap is the only valid change to a list of distinct items, such as a deck.
        _ => {
            changed.parts[other_part].items[other].clone_from(old);
            others.clone()
        }
    };
    Some(changed)
}

/// `text`, such as a row of a grid, with one character replaced by one of `source`.
fn with_a_character_of(source: &str, text: &str, random: &mut Random) -> Option<String> {
    let new = *any(&source.chars().collect_vec(), random)?;
    let mut characters = text.chars().collect_vec();
    let at = random.number(0..=characters.len().checked_sub(1)?);
    characters[at] = new;
    Some(String::from_iter(characters))
}

/// How many items an input has in all.
pub(super) fn item_count(values: &Values) -> usize {
    values.parts.iter().map(|part| part.items.len()).sum()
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
