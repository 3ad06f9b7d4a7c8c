//! How much a feature counts: the more of the class has it, the less.
//!
//! Ten copies of one program would make its features look common, and so hide each other. So
//! programs that are nearly the same are put into one family first, and each family counts once.

use std::cmp::Reverse;

use itertools::Itertools;

/// A feature counts for nothing if this share of the other families has it.
const COMMON: f32 = 0.5;
/// A program is nearly the same as another if the other lacks at most this share of its weight...
const SMALL_SHARE: f32 = 0.2;
/// ...and at most this weight. Programs around a long piece of code from the teacher differ by a
/// small share, but by a larger weight.
const SMALL_WEIGHT: f32 = 12.0;
/// A larger family that is also most of the class was probably given its program.
const LARGEST_RING: usize = 15;

/// One program, as the numbers of its features.
pub(crate) struct Member {
    pub(crate) code: Vec<u32>,
    pub(crate) wording: Vec<u32>,
    /// Whether it is a published solution.
    pub(crate) is_published: bool,
}

/// For each of the features that `weights` has, a factor from 0 to 1. It is 1 for a feature that
/// none of the `members` has.
pub(crate) fn of_features(members: &[Member], weights: &[f32]) -> Vec<f32> {
    let class_size = members.iter().filter(|it| !it.is_published).count();
    let mut voters: Vec<Vec<usize>> = Vec::new();
    for family in families(members, weights) {
        let is_published = members[family[0]].is_published;
        if is_published && family.len() == 1 {
            // It says nothing about what students write.
        } else if !is_published && family.len() > LARGEST_RING.max(class_size / 2) {
            voters.extend(family.into_iter().map(|member| vec![member]));
        } else {
            voters.push(family);
        }
    }
    let mut counts = vec![0_usize; weights.len()];
    for family in &voters {
        let family = family.iter().map(|&member| &members[member]);
        let features = family.flat_map(|it| it.code.iter().chain(&it.wording));
        for &feature in features.sorted_unstable().dedup() {
            counts[feature as usize] += 1;
        }
    }
    // Two of those that have a feature are the two that are being compared.
    let share = |count: usize| count.saturating_sub(2) as f32 / (voters.len().max(2) - 1) as f32;
    let factor = |count| (1.0 - share(count) / COMMON).max(0.0);
    counts.into_iter().map(factor).collect()
}

/// Each family is led by a published solution, or else by its largest program.
fn families(members: &[Member], weights: &[f32]) -> Vec<Vec<usize>> {
    let size = |member: &Member| member.code.iter().map(|&it| weights[it as usize]).sum();
    let sizes: Vec<f32> = members.iter().map(size).collect();
    let order = |&index: &usize| (!members[index].is_published, Reverse(sizes[index] as u32));

    let mut families: Vec<Vec<usize>> = Vec::new();
    // For each feature, the families whose leader has it.
    let mut holders: Vec<Vec<u32>> = vec![Vec::new(); weights.len()];
    for index in (0..members.len()).sorted_by_key(order) {
        let mut shared = vec![0.0; families.len()];
        for &feature in &members[index].code {
            for &family in &holders[feature as usize] {
                shared[family as usize] += weights[feature as usize];
            }
        }
        let is_close = |&family: &usize| {
            let smaller = sizes[index].min(sizes[families[family][0]]);
            smaller - shared[family] < SMALL_WEIGHT.min(SMALL_SHARE * smaller)
        };
        match (0..families.len()).find(is_close) {
            Some(family) if !members[index].is_published => families[family].push(index),
            _ => {
                for &feature in &members[index].code {
                    holders[feature as usize].push(families.len() as u32);
                }
                families.push(vec![index]);
            }
        }
    }
    families
}
