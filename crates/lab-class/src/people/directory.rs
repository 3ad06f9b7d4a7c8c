//! Looks up a label among the known students. A doubtful match counts as no match.

use std::collections::HashMap;

use itertools::Itertools;
use lab_course::Failure;
use lab_judge::regex;
use lab_kit::{half_width, text};

use super::{Account, Labels, Person, Sender, Team, Teams, id_key};

/// A shorter number could be a class or version number, unless the label starts with it.
const SHORTEST_ID_ANYWHERE: usize = 4;

/// A student number such as `B-2024-001` is split into at most this many words.
const MOST_WORDS_IN_ID: usize = 4;

#[derive(Debug)]
pub(crate) struct Directory {
    people: Vec<Person>,
    labels: Labels,
    by_id: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
}

impl Directory {
    pub(crate) fn new(people: Vec<Person>, labels: &Labels) -> Directory {
        let indexed = || people.iter().enumerate();
        let ids = indexed().map(|(index, person)| (id_key(&person.id), index));
        let names = indexed().flat_map(|(index, person)| {
            let keys = name_keys(&person.name).into_iter();
            keys.map(move |key| (key, index))
        });
        Directory {
            by_id: ids.filter(|(key, _)| !key.is_empty()).into_group_map(),
            by_name: names.into_group_map(),
            labels: labels.clone(),
            people,
        }
    }

    pub(crate) fn people(&self) -> &[Person] {
        &self.people
    }

    /// The students whose long number or Chinese name is in `label`. Such a match cannot be a
    /// coincidence, unlike a match on `1.c` or `main.c`.
    pub(crate) fn named_clearly(&self, label: &str) -> Vec<usize> {
        let (by_id, by_name) = self.look_up(label);
        let by_id = by_id
            .into_iter()
            .filter(|&at| id_key(&self.people[at].id).len() > SHORTEST_ID_ANYWHERE);
        let by_name = by_name
            .into_iter()
            .filter(|&at| self.people[at].has_chinese_name());
        by_id.chain(by_name).unique().collect()
    }

    /// The students whose number or name is in `label`, even if it is only a coincidence.
    pub(crate) fn mentioned_in(&self, label: &str) -> Vec<usize> {
        let (by_id, by_name) = self.look_up(label);
        by_id.into_iter().chain(by_name).unique().collect()
    }

    /// Those of the `teams` that `label` may name. It names none if it names a student.
    pub(crate) fn teams_named<'a>(&self, label: &str, teams: &'a Teams) -> Vec<&'a Team> {
        if !self.mentioned_in(label).is_empty() {
            return Vec::new();
        }
        let [plain_label, _] = self.labels.forms(label);
        teams.named_in(label, &plain_label)
    }

    /// The members of `team` whom `label` lists, if it lists several of them and nobody else.
    pub(crate) fn members_listed(&self, label: &str, team: &Team) -> Option<Vec<usize>> {
        let (by_id, by_name) = self.look_up(label);
        let name = |&at: &usize| self.people[at].name.as_str();
        // Chinese names may be written with nothing between them.
        let is_named =
            |at: &usize| by_name.contains(at) || (!name(at).is_ascii() && label.contains(name(at)));
        let named = team.members.iter().copied().filter(is_named).collect_vec();
        let names = named.iter().map(name).unique().collect_vec();
        let are_all_members = by_id.iter().all(|at| team.members.contains(at))
            && by_name.iter().all(|at| names.contains(&name(at)));
        // One number with another's name is more likely a typing mistake.
        let are_several = by_id.len() > 1 || names.len() > 1;
        (are_all_members && are_several)
            .then(|| by_id.iter().copied().chain(named).unique().collect())
    }

    /// The index of the one student whom `label` names, or why there is none.
    pub(crate) fn find(&self, label: &str) -> Result<usize, Failure> {
        let (by_id, by_name) = self.look_up(label);
        let listed = |found: &[usize]| found.iter().map(|&at| self.people[at].label()).join(", ");

        match (&by_id[..], &by_name[..]) {
            ([], []) => Err(text!(
                "no student has this number or name",
                "没有学号或姓名与之相符的学生"
            )
            .into()),
            (&[one], []) if self.is_anothers_name(label, &self.people[one]) => {
                let numbered = listed(&by_id);
                Err(Failure::from(text!(
                    "the number belongs to {numbered}, but the name does not match",
                    "学号是 {numbered} 的，但姓名不符",
                )))
            }
            (&[one], named) if named.is_empty() || named.contains(&one) => Ok(one),
            ([_], named) => {
                let (numbered, named) = (listed(&by_id), listed(named));
                Err(text!(
                    "the number belongs to {numbered}, but the name belongs to {named}",
                    "学号是 {numbered} 的，姓名却是 {named} 的",
                )
                .into())
            }
            // We cannot tell a mistyped number from a student of the same name in another class.
            ([], &[one]) if has_number_like(&half_width(label), &self.people[one].id) => {
                let named = listed(&by_name);
                Err(text!(
                    "the name belongs to {named}, but the number does not match",
                    "姓名与 {named} 相同，但学号不符",
                )
                .into())
            }
            ([], &[one]) => Ok(one),
            ([], several) | (several, _) => {
                let several = listed(several);
                Err(text!(
                    "it matches several students: {several}",
                    "与多名学生相符：{several}"
                )
                .into())
            }
        }
    }

    /// Like [`Directory::find`], for an upload that came through a platform. `file_labels` is what
    /// the sender called their files.
    pub(crate) fn find_sender(&self, sender: &Sender, file_labels: &str) -> Result<usize, Failure> {
        if let Some(holder) = self.holder_of_account(sender) {
            return Ok(holder);
        }
        if sender.is_anonymous {
            // The word in front keeps a file called `1.c` from being taken for student 1's.
            return self.find(&format!("anonymous {file_labels}")).map_err(|_| {
                Failure::from(text!(
                    "it was downloaded under anonymous marking, and its files do not name one student; download it again once the names are shown, or grade without a roster",
                    "这是匿名评分时下载的作业，从文件名也看不出是谁的；请在显示姓名后重新下载，或不使用名单批改",
                ))
            });
        }
        // A file's name may distinguish students of the same name, or show who a nickname belongs
        // to.
        let found = (self.find(&sender.name))
            .or_else(|_| self.find(&format!("{} {file_labels}", sender.name)))?;
        let person = &self.people[found];
        let has_another = |account: &Account| account.is_decisive_for(sender);
        // A student number at the end of the name may have been taken for the account.
        if person.account.as_ref().is_some_and(has_another) && person.id != sender.account {
            let (named, account) = (person.label(), &sender.account);
            return Err(Failure::from(text!(
                "the name belongs to {named}, but the Canvas ID {account} does not match",
                "姓名与 {named} 相同，但 Canvas ID（{account}）不符",
            )));
        }
        Ok(found)
    }

    /// The only student on the roster who has the sender's account. The name must match too, unless
    /// the account's number is decisive.
    fn holder_of_account(&self, sender: &Sender) -> Option<usize> {
        let (by_id, by_name) = self.look_up(&sender.name);
        let holds_it = |&at: &usize| {
            self.people[at].account.as_ref().is_some_and(|account| {
                let is_named = by_id.contains(&at) || by_name.contains(&at);
                let is_hidden = sender.is_anonymous && account.platform.is_some();
                account.fits(sender) && (is_named || is_hidden || account.is_decisive_for(sender))
            })
        };
        (0..self.people.len()).filter(holds_it).exactly_one().ok()
    }

    /// The students whose numbers are in `label`, and the students whose names are.
    fn look_up(&self, label: &str) -> (Vec<usize>, Vec<usize>) {
        let forms = self.labels.forms(label).map(|form| form.to_lowercase());
        let found = |index: &HashMap<String, Vec<usize>>, keys: fn(&str) -> Vec<String>| {
            let keys = forms.iter().flat_map(|form| keys(form));
            let found = keys.filter_map(|key| index.get(&key)).flatten().copied();
            found.sorted().dedup().collect()
        };
        (
            found(&self.by_id, possible_ids),
            found(&self.by_name, possible_names),
        )
    }

    /// Whether `label` has a different Chinese name. A student who is not on the roster may have
    /// mistyped their number.
    fn is_anothers_name(&self, label: &str, person: &Person) -> bool {
        let is_comparable = !person.name.is_ascii() && !label.contains(&person.name);
        is_comparable && self.labels.person(label).has_chinese_name()
    }
}

/// Runs of digits, of Chinese characters, and of other letters.
fn words(text: &str) -> Vec<&str> {
    let word =
        regex!(r"[0-9]+|[\u{3400}-\u{9FFF}\u{20000}-\u{323AF}]+|[\w--[0-9_\u{3400}-\u{9FFF}]]+");
    word.find_iter(text).map(|found| found.as_str()).collect()
}

/// The name without spaces, starting from each of its words, since family names go at either end.
fn name_keys(name: &str) -> Vec<String> {
    let name = half_width(name).to_lowercase();
    let words = words(&name);
    let from = |start| [&words[start..], &words[..start]].concat().concat();
    (0..words.len()).map(from).unique().collect()
}

fn possible_ids(label: &str) -> Vec<String> {
    let words = words(label);
    let mut ids = Vec::new();
    for start in 0..words.len() {
        let run = words[start..].iter().take_while(|word| word.is_ascii());
        let mut id = String::new();
        for word in run.take(MOST_WORDS_IN_ID) {
            id += word;
            if start == 0 || id.len() >= SHORTEST_ID_ANYWHERE {
                ids.push(id_key(&id));
            }
        }
    }
    ids
}

/// Only whole words, so that 张三丰 is not taken for 张三, nor Li Ming Hua for Li Ming.
fn possible_names(label: &str) -> Vec<String> {
    let words = words(label);
    let is_chinese = |word: &str| word.starts_with(|c| c >= '\u{3400}');
    let kind = |word: &str| {
        (
            is_chinese(word),
            word.starts_with(|c: char| c.is_ascii_digit()),
        )
    };
    let runs = words
        .chunk_by(|a, b| kind(a) == kind(b))
        .map(<[&str]>::concat);

    let mut names = runs.chain([words.concat()]).collect_vec();
    names.extend(
        words
            .iter()
            .filter(|word| is_chinese(word))
            .map(|&word| word.to_owned()),
    );
    // Moodle in English puts the given name first: 三 张.
    if let [given, family] = words[..] {
        names.push(format!("{family}{given}"));
    }
    names
}

/// Whether `label` has a number as long as `id`.
fn has_number_like(label: &str, id: &str) -> bool {
    let digits = id.chars().filter(char::is_ascii_digit).count();
    let is_like =
        |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit()) && word.len() == digits;
    digits >= SHORTEST_ID_ANYWHERE && words(label).iter().any(is_like)
}
