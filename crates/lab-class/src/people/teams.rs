//! The teams of a roster, and which of them a name means.

use itertools::Itertools;

use super::team_names::{classes_in, mentions, plain_number, squeezed, team_number_in};
use super::{Person, class_in};

/// Students who hand in their work together.
#[derive(Debug, Clone)]
pub(crate) struct Team {
    /// As the roster writes it.
    written: String,
    /// Empty unless each class numbers its teams anew.
    class: String,
    /// Indices in the roster.
    pub(crate) members: Vec<usize>,
}

/// A student's place in a team, as one row of the roster gives it.
#[derive(Debug)]
pub(super) struct Membership {
    pub(super) student: usize,
    pub(super) team: String,
    /// Their class, or else the sheet or list that they are in. Empty in a platform's export, where
    /// a team's name is unique.
    pub(super) class: String,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Teams(Vec<Team>);

impl Team {
    /// A name that no other team has.
    pub(crate) fn name(&self) -> String {
        format!("{} {}", self.class, self.written).trim().to_owned()
    }

    fn class(&self) -> String {
        class_in(&self.written).unwrap_or_else(|| self.class.clone())
    }
}

impl Membership {
    /// The same for `3`, `03` and `第三组`.
    pub(super) fn key(&self) -> String {
        plain_number(&self.team).unwrap_or_else(|| self.team.to_lowercase().replace(' ', ""))
    }
}

impl Teams {
    pub(super) fn new(memberships: &[Membership]) -> Teams {
        let is_anew = are_numbered_anew(memberships);
        let class_of = |it: &Membership| match is_anew && plain_number(&it.team).is_some() {
            true => it.class.clone(),
            false => String::new(),
        };
        let by_team = (memberships.iter()).into_group_map_by(|it| (class_of(it), it.key()));
        let teams = by_team.into_iter().map(|((class, _), members)| Team {
            written: members[0].team.clone(),
            class,
            members: members.iter().map(|it| it.student).collect(),
        });
        Teams(teams.sorted_by_key(|team| team.members[0]).collect())
    }

    pub(crate) fn all(&self) -> &[Team] {
        &self.0
    }

    /// Gives each of the roster's `people` their team. The topics that a team chose are often
    /// written in only one member's row, so the other members get them too.
    pub(crate) fn assign_to(&self, people: &mut [Person]) {
        for team in &self.0 {
            let choices = team.members.iter().map(|&at| people[at].topics.clone());
            let common = choices.filter(|it| !it.is_empty()).all_equal_value();
            for &member in &team.members {
                people[member].team = Some(team.name());
                if let Ok(topics) = &common {
                    people[member].topics.clone_from(topics);
                }
            }
        }
    }

    /// The teams that a `label` may name. `plain_label` is the same without topics and common words.
    pub(super) fn named_in(&self, label: &str, plain_label: &str) -> Vec<&Team> {
        let is_named = |team: &&Team| {
            let is_whole_name = squeezed(label) == squeezed(&team.written);
            plain_number(&team.written).is_none()
                && (is_whole_name || mentions(plain_label, &team.written))
        };
        let named = self.0.iter().filter(is_named);
        let named = named.max_set_by_key(|team| squeezed(&team.written).len());
        let Some(number) = team_number_in(label).filter(|_| named.is_empty()) else {
            return named;
        };
        let has_number = |team: &&Team| {
            let own = plain_number(&team.written).or_else(|| team_number_in(&team.written));
            own.as_ref() == Some(&number)
        };
        self.0.iter().filter(has_number).collect()
    }

    /// Removes from `teams` those of other classes, going by the first of the `names` that mentions
    /// a class.
    pub(crate) fn keep_of_class<'a>(
        &self,
        teams: &mut Vec<&Team>,
        names: impl Iterator<Item = &'a str>,
    ) {
        let classes = self.0.iter().map(Team::class).unique().collect_vec();
        let classes = classes.iter().map(String::as_str).collect_vec();
        let mut mentioned = names.map(|name| classes_in(name, &classes));
        if let Some(meant) = mentioned.find(|classes| !classes.is_empty()) {
            teams.retain(|team| team.class().is_empty() || meant.contains(&&*team.class()));
        }
    }
}

/// Whether team 1 of one class and team 1 of another are two teams. If they are, the classes start
/// from the same number. If teams only mix the classes, most have one member from each.
fn are_numbered_anew(memberships: &[Membership]) -> bool {
    let numbered = (memberships.iter()).filter_map(|it| Some((plain_number(&it.team)?, &it.class)));
    let sizes = numbered.counts();
    let by_class = sizes
        .keys()
        .map(|(number, class)| (class, (number.len(), number)));
    let first_numbers = by_class.into_grouping_map().min();

    let classes_with = sizes.keys().counts_by(|(number, _)| number);
    let repeated = sizes
        .iter()
        .filter(|((number, _), _)| classes_with[number] > 1);
    let alone = repeated.clone().filter(|&(_, &size)| size == 1).count();
    !first_numbers.values().all_unique() && 2 * alone <= repeated.count()
}
