//! Chooses the random seed that a course's secret cases are generated from.

use lab_course::Failure;
use lab_kit::text;
use rand::TryRng;
use rand::rngs::SysRng;

/// A seed of 63 random bits, which is too many values for a student to try them all.
pub fn secret_seed() -> Result<u64, Failure> {
    let bits = SysRng.try_next_u64().map_err(|error| {
        Failure::from(text!(
            "the system gives no random numbers for a secret seed ({error}); choose a number of 18 digits yourself, and give it as `seed` in course.toml or with --seed",
            "无法从系统获取随机数来生成保密的种子（{error}）；请自选一个 18 位的整数，写在 course.toml 的 seed 一项中，或用 --seed 指定",
        ))
    })?;
    // An integer in TOML has 64 bits, and one of them is the sign.
    Ok(bits >> 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_63_bits_of_a_secret_seed_varies() {
        // The chance that some bit is the same in all of these is below 1 in 10^50.
        let seeds = [(); 200].map(|()| secret_seed().unwrap());
        let ever_set = seeds.iter().fold(0, |bits, seed| bits | seed);
        let always_set = seeds.iter().fold(u64::MAX, |bits, seed| bits & seed);
        assert_eq!((ever_set, always_set), (u64::MAX >> 1, 0));
    }
}
