//! Compares all the programs of one topic.

use std::collections::HashMap;

use itertools::Itertools;
use lab_course::Language;

use crate::parts::{self, Part};
use crate::rarity::{self, Member};
use crate::score::{Amount, Overlap};
use crate::{Program, Starters};

/// A student is reported with at most this many others, or a class in which everyone has copied
/// would have a million pairs.
const MOST_PARTNERS: usize = 15;
/// Common features still rank the pairs that have nothing else in common. They are no evidence.
const LEAST_FACTOR: f32 = 0.01;

/// Whose a program is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Author {
    /// A student of this class. Students of one team have the same number.
    Team(usize),
    /// A student of an earlier year.
    Earlier,
    /// It is a published solution.
    Published,
}

/// Two programs that are too similar.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pair {
    /// Their indices. The first is a student of this class; if both are, the lower comes first.
    pub programs: [usize; 2],
    /// From 0 to 1.
    pub similarity: f32,
}

/// The programs of one topic, with the weight that each feature has among them.
#[derive(Debug)]
pub struct Comparison<'a> {
    entries: Vec<Entry<'a>>,
    /// The number of each feature that is not in a starter.
    numbers: HashMap<(Language, u64), u32>,
    /// By the features' numbers.
    weights: Vec<f32>,
    /// By the features' numbers: from 0 for one that most of the class has, to 1.
    rarities: Vec<f32>,
    /// For each feature, the entries that have it, and how it counts for them.
    holders: Vec<Vec<(u32, Use)>>,
    /// The whole weight of each entry, after the discount for common features.
    sizes: Vec<Amount>,
}

#[derive(Debug)]
struct Entry<'a> {
    program: &'a Program,
    author: Author,
    features: Vec<(u32, Use)>,
}

/// Where a program has a feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    OwnCode,
    GuidedCode,
    Wording,
}

impl<'a> Comparison<'a> {
    /// Weighs the features of `programs`, which are then known by their indices.
    pub fn new(
        programs: impl IntoIterator<Item = (&'a Program, Author)>,
        starters: &Starters,
    ) -> Comparison<'a> {
        let mut comparison = Comparison {
            entries: Vec::new(),
            numbers: HashMap::new(),
            weights: Vec::new(),
            rarities: Vec::new(),
            sizes: Vec::new(),
            holders: Vec::new(),
        };
        for (program, author) in programs {
            comparison.add(program, author, starters);
        }
        // The class may share code that no earlier year had, and the other way round.
        let languages = comparison.entries.iter().map(|it| it.program.language);
        for language in languages.unique().collect_vec() {
            comparison.discount_common_features(language, |it| it != Author::Earlier);
            if comparison
                .entries
                .iter()
                .any(|it| it.author == Author::Earlier)
            {
                comparison.discount_common_features(language, |_| true);
            }
        }
        comparison.sizes = comparison.sizes_with(&comparison.rarities);
        comparison
    }

    fn add(&mut self, program: &'a Program, author: Author, starters: &Starters) {
        let guided = starters.guided_functions(program);
        let code = program.features.iter().map(|feature| {
            let function = program.places[feature.statements[1] as usize].function;
            match function.is_some_and(|it| guided.contains(&it)) {
                true => (feature.hash, feature.weight, Use::GuidedCode),
                false => (feature.hash, feature.weight, Use::OwnCode),
            }
        });
        let wording = program.wording.iter().map(|it| (it.0, it.1, Use::Wording));
        let mut features = Vec::new();
        for (hash, weight, used) in code.chain(wording).filter(|it| !starters.has(it.0)) {
            let number = self.numbers.entry((program.language, hash));
            let number = number.or_insert_with(|| {
                self.weights.push(weight);
                self.rarities.push(1.0);
                self.holders.push(Vec::new());
                self.weights.len() as u32 - 1
            });
            features.push((*number, used));
        }
        features.sort_unstable();
        features.dedup_by_key(|&mut (number, _)| number);
        for &(number, used) in &features {
            self.holders[number as usize].push((self.entries.len() as u32, used));
        }
        self.entries.push(Entry {
            program,
            author,
            features,
        });
    }

    /// A feature is common or rare among the programs in its own language.
    fn discount_common_features(&mut self, language: Language, counts: fn(Author) -> bool) {
        let entries = self.entries.iter();
        let entries = entries.filter(|it| it.program.language == language && counts(it.author));
        let member = |entry: &Entry| {
            let (wording, code): (Vec<_>, Vec<_>) =
                entry.features.iter().partition(|it| it.1 == Use::Wording);
            let numbers = |all: Vec<(u32, Use)>| all.into_iter().map(|it| it.0).collect();
            Member {
                code: numbers(code),
                wording: numbers(wording),
                is_published: entry.author == Author::Published,
            }
        };
        let factors = rarity::of_features(&entries.map(member).collect_vec(), &self.weights);
        for (rarity, factor) in self.rarities.iter_mut().zip(factors) {
            *rarity = rarity.min(factor);
        }
    }

    /// The pairs to report, the most similar first.
    pub fn pairs(&self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            match entry.author {
                Author::Team(_) => pairs.extend(self.partners_of(index)),
                Author::Published => pairs.extend(self.copies_of(index)),
                Author::Earlier => {}
            }
        }
        pairs.sort_by(Pair::order);
        pairs.into_iter().unique_by(|it| it.programs).collect()
    }

    /// The closest classmates and earlier students, among those that are too close.
    fn partners_of(&self, student: usize) -> impl Iterator<Item = Pair> {
        let own = self.entries[student].author;
        let overlaps = self.overlaps(student, &self.rarities, &self.sizes);
        let pair = |(other, overlap): (usize, &Overlap)| {
            let programs = match self.entries[other].author {
                author if author == own || author == Author::Published => return None,
                Author::Team(_) if other < student => [other, student],
                _ => [student, other],
            };
            overlap
                .is_suspicious()
                .then(|| Pair::new(programs, overlap))
        };
        let pairs = overlaps.iter().enumerate().filter_map(pair);
        pairs.k_smallest_by(MOST_PARTNERS, Pair::order)
    }

    /// Most of a class may have started from a published solution. That makes its code common, but
    /// does not excuse a plain copy. So it is also compared without the discount.
    fn copies_of(&self, solution: usize) -> Vec<Pair> {
        let no_discount = vec![1.0; self.weights.len()];
        let plain = self.overlaps(solution, &no_discount, &self.sizes_with(&no_discount));
        let discounted = self.overlaps(solution, &self.rarities, &self.sizes);
        let mut pairs = Vec::new();
        for (student, entry) in self.entries.iter().enumerate() {
            let overlap = match entry.author {
                Author::Earlier | Author::Published => continue,
                _ if discounted[student].is_suspicious() => &discounted[student],
                _ if plain[student].is_unmistakable() => &plain[student],
                _ => continue,
            };
            pairs.push(Pair::new([student, solution], overlap));
        }
        pairs
    }

    /// How similar one program is to each of the programs, whether that is reported or not.
    pub fn similarities(&self, index: usize) -> Vec<f32> {
        let overlaps = self.overlaps(index, &self.rarities, &self.sizes);
        overlaps.iter().map(Overlap::similarity).collect()
    }

    /// What one entry shares with each of the entries.
    fn overlaps(&self, index: usize, rarities: &[f32], sizes: &[Amount]) -> Vec<Overlap> {
        let empty = |&size: &Amount| Overlap {
            sizes: [sizes[index], size],
            ..Overlap::default()
        };
        let mut overlaps = sizes.iter().map(empty).collect_vec();
        for &(number, used) in &self.entries[index].features {
            let (weight, rarity) = (self.weights[number as usize], rarities[number as usize]);
            for &(other, used_there) in &self.holders[number as usize] {
                let (overlap, used) = (&mut overlaps[other as usize], used.max(used_there));
                used.add_to(&mut overlap.shared, discounted(weight, rarity));
                used.add_to(&mut overlap.evidence, weight * rarity);
            }
        }
        overlaps
    }

    fn sizes_with(&self, rarities: &[f32]) -> Vec<Amount> {
        let size = |entry: &Entry| {
            let mut size = Amount::default();
            for &(number, used) in &entry.features {
                let number = number as usize;
                used.add_to(
                    &mut size,
                    discounted(self.weights[number], rarities[number]),
                );
            }
            size
        };
        self.entries.iter().map(size).collect()
    }

    /// The parts of two programs that match, the largest first.
    pub fn parts(&self, programs: [usize; 2]) -> Vec<Part> {
        let programs = programs.map(|index| self.entries[index].program);
        let weight = |hash| {
            let number = self.numbers.get(&(programs[0].language, hash));
            let number = number.map(|&it| it as usize);
            let counted = number.filter(|&it| self.rarities[it] > 0.0);
            counted.map_or(0.0, |it| self.weights[it])
        };
        parts::between(programs, weight)
    }
}

/// What a feature adds to a similarity.
fn discounted(weight: f32, rarity: f32) -> f32 {
    weight * (rarity * rarity).max(LEAST_FACTOR)
}

impl Use {
    fn add_to(self, amount: &mut Amount, weight: f32) {
        match self {
            Use::OwnCode => amount.own_code += weight,
            Use::GuidedCode => amount.guided_code += weight,
            Use::Wording => amount.wording += weight,
        }
    }
}

impl Pair {
    fn new(programs: [usize; 2], overlap: &Overlap) -> Pair {
        Pair {
            programs,
            similarity: overlap.similarity(),
        }
    }

    fn order(&self, other: &Pair) -> std::cmp::Ordering {
        let by_similarity = other.similarity.total_cmp(&self.similarity);
        by_similarity.then(self.programs.cmp(&other.programs))
    }
}
