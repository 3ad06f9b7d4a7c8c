//! Deals topics evenly over a roster, and keeps the deal in a file.
//!
//! The file is the record of what was handed out. `grade` reads it and never deals, so neither a
//! new student nor a new seed can change anyone's topics.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use lab_course::{CourseSettings, Exercise, Failure};
use lab_kit::{Lang, text};
use sha2::{Digest, Sha256};

use super::{Person, Roster, UNKNOWN_TOPIC, id_key};
use crate::results::csv_bytes;

/// The students who have been dealt topics. Those whose topics are on the roster are not among them.
#[derive(Debug, Default)]
pub struct Deal {
    rows: Vec<Person>,
    warnings: Vec<Failure>,
}

/// One student's line in the brief.
#[derive(Debug)]
pub struct Assignment {
    /// The student number, which may be empty.
    pub id: String,
    /// The name, which may be empty.
    pub name: String,
    /// Empty if the roster gives none.
    pub class: String,
    /// Empty if they work alone.
    pub team: String,
    /// The names of their topics.
    pub topics: Vec<String>,
}

impl Deal {
    /// Reads a file that [`Deal::to_csv`] wrote, and that the instructor may have edited since.
    pub fn load(path: &Path, exercises: &[Exercise]) -> Result<Deal, Failure> {
        let Roster {
            people, warnings, ..
        } = Roster::load(path, exercises)?;
        Ok(Deal {
            rows: people,
            warnings,
        })
    }

    /// How many topics most students have been dealt.
    pub fn usual_count(&self) -> Option<usize> {
        let counts = self.rows.iter().map(|row| row.topics.len());
        let counts = counts.filter(|&count| count > 0).counts();
        let commonest = counts
            .into_iter()
            .max_by_key(|&(count, rows)| (rows, count));
        commonest.map(|(count, _)| count)
    }

    /// Deals `count` of the `topics` to each team or student who has none. Returns the students who
    /// are new to the deal.
    pub fn extend(
        &mut self,
        roster: &Roster,
        (topics, count): (&[&str], usize),
        course: &CourseSettings,
    ) -> Result<Vec<String>, Failure> {
        let mut people = self.with_topics(roster, course);
        let mut groups = groups(&people);
        groups.sort_by_cached_key(|group| {
            let first = &people[group[0]];
            (first.class.clone(), lot(course.seed, first, ""))
        });
        let (served, waiting): (Vec<_>, Vec<_>) =
            (groups.into_iter()).partition(|it| !people[it[0]].topics.is_empty());

        let mut tally = Tally::default();
        served.iter().for_each(|it| tally.add(&people[it[0]]));
        for group in waiting {
            let chosen = tally.rarest(topics, count, &people[group[0]], course.seed);
            for &member in &group {
                people[member].topics.clone_from(&chosen);
            }
            tally.add(&people[group[0]]);
        }

        let (mut newcomers, rows) = (Vec::new(), self.rows_of(&roster.people));
        for ((own, dealt), row) in roster.people.iter().zip(people).zip(rows) {
            if !own.topics.is_empty() || row.is_some_and(|at| !self.rows[at].topics.is_empty()) {
                continue;
            }
            check_is_distinct(own, &roster.people)?;
            newcomers.push(own.label());
            match row {
                Some(at) => self.rows[at] = dealt,
                None => self.rows.push(dealt),
            }
        }
        Ok(newcomers)
    }

    /// The file. It has a column for each topic, since a title may contain any separator.
    pub fn to_csv(&self, exercises: &[Exercise], lang: Lang) -> Vec<u8> {
        let most = self.rows.iter().map(|row| row.topics.len()).max();
        let columns = 0..most.unwrap_or(0);
        let shown = |name: &String| {
            let exercise = exercises.iter().find(|it| it.name() == name);
            let title = exercise.map(|it| it.title(lang));
            let owner = title.and_then(|it| exercises.iter().find(|own| own.is_called(it)));
            let title = title.filter(|_| owner.is_some_and(|it| it.name() == name));
            title.unwrap_or(name).to_owned()
        };
        let mut header = vec![lang.pick("Student ID", "学号"), lang.pick("Name", "姓名")];
        header.extend(columns.clone().map(|_| lang.pick("Topic", "题目")));
        let rows = self.rows.iter().map(|row| {
            let topics = columns.clone().map(|at| row.topics.get(at).map(shown));
            let person = [row.id.clone(), row.name.clone()].into_iter();
            person
                .chain(topics.map(Option::unwrap_or_default))
                .collect()
        });
        let header: Vec<String> = header.into_iter().map(str::to_owned).collect();
        csv_bytes([header].into_iter().chain(rows))
    }

    /// The roster's students with their own topics, or else those dealt to them or to their team.
    fn with_topics(&self, roster: &Roster, course: &CourseSettings) -> Vec<Person> {
        let mut people = roster.people.clone();
        for (person, row) in people.iter_mut().zip(self.rows_of(&roster.people)) {
            if let Some(at) = row.filter(|_| person.topics.is_empty()) {
                person.topics.clone_from(&self.rows[at].topics);
            }
        }
        if course.teams {
            roster.teams.assign_to(&mut people);
        }
        people
    }

    /// The row of each of the `people`. A name is enough if no other student has that row's number,
    /// so a number may be corrected later, or be missing from a platform's list.
    fn rows_of(&self, people: &[Person]) -> Vec<Option<usize>> {
        let by_id = |person: &Person| {
            let key = Some(id_key(&person.id)).filter(|key| !key.is_empty())?;
            self.rows.iter().position(|row| id_key(&row.id) == key)
        };
        let found = people.iter().map(by_id).collect_vec();
        let by_name = |person: &Person| {
            let is_namesake = |other: &Person| !other.name.is_empty() && other.name == person.name;
            let without_row = people.iter().zip(&found).filter(|(_, row)| row.is_none());
            let rivals = without_row.filter(|(other, _)| is_namesake(other));
            let rows = self.rows.iter().positions(is_namesake);
            let free = rows.filter(|&at| !found.contains(&Some(at)));
            free.exactly_one().ok().filter(|_| rivals.count() == 1)
        };
        let both = people.iter().zip(&found);
        both.map(|(person, row)| row.or_else(|| by_name(person)))
            .collect()
    }
}

impl Roster {
    /// Gives the students the topics of the `deal`. Anyone who was left out of it gets no total,
    /// since we cannot know which topics they were told to do.
    pub fn follow(&mut self, deal: &Deal, course: &CourseSettings) {
        let file = CourseSettings::DEAL;
        self.warnings.extend(deal.warnings.iter().cloned());
        let differs = |(own, row): &(&Person, Option<usize>)| {
            let dealt = row.map_or(&[][..], |at| &deal.rows[at].topics);
            let is_same = own.topics.iter().sorted().eq(dealt.iter().sorted());
            !own.topics.is_empty() && !dealt.is_empty() && !is_same
        };
        let changed = self.people.iter().zip(deal.rows_of(&self.people));
        let changed = changed.filter(differs).map(|(own, _)| own.label());
        let changed = changed.collect_vec().join(", ");
        if !changed.is_empty() {
            self.warnings.push(Failure::from(text!(
                "The roster and {file} give different topics to these students, and the roster's count: {changed}",
                "下列学生在名单和 {file} 中的题目不一致，现以名单为准：{changed}",
            )));
        }

        self.people = deal.with_topics(self, course);
        let mut left_out = Vec::new();
        for person in self.people.iter_mut().filter(|it| it.topics.is_empty()) {
            person.topics.push(UNKNOWN_TOPIC.to_owned());
            left_out.push(person.label());
        }
        if !left_out.is_empty() {
            let left_out = left_out.join(", ");
            self.warnings.push(Failure::from(text!(
                "These students were dealt no topics, and so have no total. Add a row with each one's topics to {file}: {left_out}",
                "下列学生没有分到题目，因此暂无总评。请在 {file} 中补上他们所做的题目：{left_out}",
            )));
        }
    }

    /// Everyone's topics, in the roster's order.
    pub fn assignments(&self, course: &CourseSettings) -> Vec<Assignment> {
        let assignment = |person: Person| Assignment {
            id: person.id,
            name: person.name,
            class: person.class.unwrap_or_default(),
            team: person.team.unwrap_or_default(),
            topics: (person.topics.into_iter())
                .filter(|it| it != UNKNOWN_TOPIC)
                .collect(),
        };
        let people = Deal::default().with_topics(self, course);
        people.into_iter().map(assignment).collect()
    }

    /// Entries that were read, but are probably not what the author meant.
    pub fn warnings(&self) -> &[Failure] {
        &self.warnings
    }
}

/// How many teams or students have each topic, in the whole course and in each class.
#[derive(Default)]
struct Tally {
    in_course: HashMap<String, usize>,
    in_class: HashMap<(Option<String>, String), usize>,
}

impl Tally {
    fn add(&mut self, person: &Person) {
        for topic in &person.topics {
            *self.in_course.entry(topic.clone()).or_default() += 1;
            let key = (person.class.clone(), topic.clone());
            *self.in_class.entry(key).or_default() += 1;
        }
    }

    /// The `count` topics that have been dealt least often, in the course's order.
    fn rarest(&self, topics: &[&str], count: usize, person: &Person, seed: u64) -> Vec<String> {
        let by_use = (0..topics.len()).sorted_by_cached_key(|&at| {
            let key = (person.class.clone(), topics[at].to_owned());
            let uses = (self.in_course.get(topics[at]), self.in_class.get(&key));
            (uses, lot(seed, person, topics[at]))
        });
        let chosen = by_use.take(count).sorted();
        chosen.map(|at| topics[at].to_owned()).collect()
    }
}

/// Those who get one deal together: a team's members who have the same topics so far, or a student.
fn groups(people: &[Person]) -> Vec<Vec<usize>> {
    let by_group = (0..people.len()).into_group_map_by(|&at| {
        let Person { team, topics, .. } = &people[at];
        (team, topics, team.is_none().then_some(at))
    });
    let in_order = |members: Vec<usize>| {
        let members = members.into_iter();
        members.sorted_by_key(|&at| people[at].label()).collect()
    };
    by_group.into_values().map(in_order).sorted().collect()
}

/// A random key for sorting. It does not depend on the roster's order, and does not give the seed away.
fn lot(seed: u64, person: &Person, topic: &str) -> [u8; 32] {
    let id = id_key(&person.id);
    let student = if id.is_empty() { &person.name } else { &id };
    Sha256::digest(format!("{seed}/{student}/{topic}")).into()
}

/// The file could not tell two students apart who have the same name and no number.
fn check_is_distinct(person: &Person, everyone: &[Person]) -> Result<(), Failure> {
    let name = &person.name;
    if person.id.is_empty() && everyone.iter().filter(|it| it.name == *name).count() > 1 {
        return Err(Failure::from(text!(
            "several students are called {name}; give their numbers in the roster, so that topics can be dealt",
            "有多名学生都叫{name}；请在名单中写明学号，才能分配题目",
        )));
    }
    Ok(())
}
