//! Arguments that several commands share.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches};
use itertools::Itertools;

use crate::Entry;

/// Has `arg` take any number of the topics' names.
pub(crate) fn of_topics(arg: Arg, topics: &[Entry]) -> Arg {
    let names = topics.iter().map(|topic| topic.name);
    arg.action(ArgAction::Append)
        .value_delimiter(',')
        .value_parser(PossibleValuesParser::new(names))
        .hide_possible_values(true)
}

/// The items that argument `id` names, in the user's order, or all if it names none.
pub(crate) fn chosen<T: Copy>(
    options: &ArgMatches,
    id: &str,
    all: &[T],
    name: fn(&T) -> &str,
) -> Vec<T> {
    let Some(wanted) = options.get_many::<String>(id) else {
        return all.to_vec();
    };
    let find = |wanted: &String| all.iter().find(|item| name(item) == wanted);
    wanted.unique().filter_map(find).copied().collect()
}
