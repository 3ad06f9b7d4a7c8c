//! Finds the programs that look like disguised copies, and writes the pages in `similar/`.
//!
//! One topic is compared at a time, from the tree of sources, so only its programs are in memory.

mod given;
mod groups;
mod side_by_side;

use std::io::Write;

use itertools::Itertools;
use lab_course::{Exercise, Failure, Language, TextFile};
use lab_kit::Lang;
use lab_similar::{Author, Comparison, Pair, Program};
use minijinja::context;
use minijinja::value::Serde;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::pages::Pages;
use super::source_folder;
use crate::cache::{Cache, hash};
use crate::gradebook::Similar;
use crate::{Gradebook, Grader, OutsideProgram, ResultsFolder, read_sources};
use given::{solutions, starters};
use groups::Connections;

const INDEX: &str = "similar/index.html";
/// For each topic. Nobody would read more.
const MOST_PAGES: usize = 100;

/// A program of one student, or of the members of one team.
#[derive(Hash)]
struct ClassProgram {
    handles: Vec<String>,
    team: usize,
    files: Vec<TextFile>,
}

/// What is found in one topic.
#[derive(Serialize, Deserialize)]
struct Resemblances {
    similar: Vec<Similar>,
    /// The path and the text of each page.
    pages: Vec<(String, String)>,
}

/// One of the programs that are compared.
struct Candidate<'a> {
    /// Empty for a program from outside the class.
    handles: &'a [String],
    source: Option<&'a str>,
    author: Author,
    files: &'a [TextFile],
    program: &'a Program,
}

struct Search<'a> {
    gradebook: &'a Gradebook,
    folder: &'a ResultsFolder,
    earlier: &'a [OutsideProgram],
    pages: Pages<'a>,
    cache: Cache,
    lang: Lang,
}

impl Gradebook {
    /// Compares the programs that were graded into `folder` with each other, with the published
    /// solutions and with the `earlier` ones. It changes no mark and no flag.
    pub fn find_similar(
        &mut self,
        folder: &ResultsFolder,
        grader: &Grader,
        earlier: &[OutsideProgram],
    ) -> Result<(), Failure> {
        let Grader {
            course,
            exercises,
            build_id,
            lang,
            ..
        } = *grader;
        let search = Search {
            gradebook: self,
            folder,
            earlier,
            pages: Pages::new(self, course, folder, lang),
            cache: Cache::new(&folder.cache(), build_id),
            lang,
        };
        let mut similar = Vec::new();
        for heading in &self.topics {
            if let Some(exercise) = exercises.iter().find(|it| it.name() == heading.topic) {
                similar.extend(search.in_topic(exercise)?);
            }
        }
        if !similar.is_empty() {
            let groups = Serde(groups::of(&similar, self));
            let page = search.pages.render("similar.html", context! { groups });
            folder.write(INDEX, |file| file.write_all(page.as_bytes()))?;
        }
        self.similar = similar;
        Ok(())
    }
}

impl Search<'_> {
    /// Compares the topic's programs, unless they are the same as in the last run.
    fn in_topic(&self, exercise: &Exercise) -> Result<Vec<Similar>, Failure> {
        let topic = exercise.name();
        let class = self.class_programs(topic);
        let is_for_topic = |it: &&OutsideProgram| it.topic.as_ref().is_none_or(|it| it == topic);
        let earlier = self.earlier.iter().filter(is_for_topic).collect_vec();
        let earlier_texts = earlier.iter().map(|it| (&it.source, &it.files));
        let compared = hash((exercise.content_hash(), &class, earlier_texts.collect_vec()));

        // The pages are large, so a new result takes the place of the topic's old one.
        let key = ("similar", topic, self.lang);
        let found = match self.cache.get::<(u64, Resemblances)>(key) {
            Some((last_compared, known)) if last_compared == compared => known,
            _ => {
                let found = self.compare(exercise, &class, &earlier)?;
                self.cache.put(key, &(compared, &found));
                found
            }
        };
        for (path, page) in &found.pages {
            (self.folder).write(path, |file| file.write_all(page.as_bytes()))?;
        }
        Ok(found.similar)
    }

    fn compare(
        &self,
        exercise: &Exercise,
        class: &[ClassProgram],
        earlier: &[&OutsideProgram],
    ) -> Result<Resemblances, Failure> {
        let topic = exercise.name();
        let read: Vec<_> = class
            .par_iter()
            .map(|it| Program::read(&it.files))
            .collect();
        let languages = class.iter().flat_map(|it| &it.files);
        let languages = languages.filter_map(|file| Language::of(file.path.as_ref()));
        let languages = languages.unique().collect_vec();
        let solutions = solutions(exercise, &languages)?;
        let candidates = (class.iter().zip(&read).map(Candidate::in_class))
            .chain(
                solutions
                    .iter()
                    .map(|it| Candidate::outside(it, Author::Published)),
            )
            .chain(
                earlier
                    .iter()
                    .map(|it| Candidate::outside(it, Author::Earlier)),
            )
            .collect_vec();

        let programs = candidates.iter().map(|it| (it.program, it.author));
        let comparison = Comparison::new(programs, &starters(exercise, &languages)?);
        // The Rust solution is there in two forms, of which the closer one is enough.
        let identity = |pair: &Pair| {
            let [one, other] = pair.programs;
            (one, candidates[other].source.ok_or(other))
        };
        let pairs = comparison.pairs().into_iter().unique_by(identity);
        let pairs = pairs.collect_vec();

        let describe = |(pair, page): (&Pair, Option<usize>)| {
            let sides = pair.programs.map(|index| &candidates[index]);
            let similarity = (f64::from(pair.similarity) * 100.0).round() / 100.0;
            let path = page.map(|number| format!("similar/{topic}-{number}.html"));
            let page = path.clone().map(|path| {
                let values = context! {
                    topic => exercise.title(self.lang),
                    similarity,
                    sides => Serde(side_by_side::of(sides, &comparison.parts(pair.programs))),
                };
                (path, self.pages.render("side_by_side.html", values))
            });
            let in_class = sides.iter().filter(|it| it.source.is_none());
            let members = in_class.map(|it| it.handles.iter().cloned());
            let for_each_member = members.multi_cartesian_product().map(|students| Similar {
                topic: topic.to_owned(),
                students,
                similarity,
                source: sides[1].source.map(str::to_owned),
                page: path.clone(),
            });
            (for_each_member.collect_vec(), page)
        };
        let numbers = page_numbers(&pairs, candidates.len());
        let (similar, pages): (Vec<_>, Vec<_>) =
            pairs.par_iter().zip(numbers).map(describe).unzip();
        Ok(Resemblances {
            similar: similar.into_iter().flatten().collect(),
            pages: pages.into_iter().flatten().collect(),
        })
    }

    /// Each member of a team has the team's program, which is compared only once.
    fn class_programs(&self, topic: &str) -> Vec<ClassProgram> {
        let students = &self.gradebook.students;
        let read = |index: usize| {
            let student = &students[index];
            let sources = source_folder(topic, &student.handle);
            let files = read_sources(&self.folder.graded(&sources));
            let teammate = students.iter().position(|it| it.is_teammate_of(student));
            (!files.is_empty()).then(|| ClassProgram {
                handles: vec![student.handle.clone()],
                team: teammate.unwrap_or(index),
                files,
            })
        };
        let each: Vec<_> = (0..students.len()).into_par_iter().map(read).collect();
        let mut programs: Vec<ClassProgram> = Vec::new();
        for program in each.into_iter().flatten() {
            let is_same = |it: &&mut ClassProgram| {
                it.team == program.team && texts(&it.files).eq(texts(&program.files))
            };
            match programs.iter_mut().find(is_same) {
                Some(same) => same.handles.extend(program.handles),
                None => programs.push(program),
            }
        }
        programs
    }
}

impl<'a> Candidate<'a> {
    fn in_class((own, program): (&'a ClassProgram, &'a Program)) -> Candidate<'a> {
        Candidate {
            handles: &own.handles,
            source: None,
            author: Author::Team(own.team),
            files: &own.files,
            program,
        }
    }

    fn outside(outside: &'a OutsideProgram, author: Author) -> Candidate<'a> {
        Candidate {
            handles: &[],
            source: Some(&outside.source),
            author,
            files: &outside.files,
            program: &outside.program,
        }
    }
}

fn texts(files: &[TextFile]) -> impl Iterator<Item = &str> {
    files.iter().map(|file| file.text.as_str())
}

/// The number of each pair's page, if it gets one. The pairs that bring a program into its group
/// come first, so that one large group does not take all the pages.
fn page_numbers(pairs: &[Pair], programs: usize) -> Vec<Option<usize>> {
    let mut connections = Connections::new(programs);
    let connects = pairs.iter().map(|it| connections.connect(it.programs));
    let order = connects
        .enumerate()
        .sorted_by_key(|(_, connects)| !connects);
    let mut numbers = vec![None; pairs.len()];
    for (number, (index, _)) in (1..=MOST_PAGES).zip(order) {
        numbers[index] = Some(number);
    }
    numbers
}
