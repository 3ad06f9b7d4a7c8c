mod making;
mod reading;
mod skeletons;

use std::collections::BTreeMap;

use lab_kit::course::Scale;

use crate::{Failure, Reads};

fn samples() -> BTreeMap<String, Reads> {
    toml::from_str(include_str!("../../../tests/reads.toml")).unwrap()
}

fn sample(name: &str) -> Reads {
    samples().remove(name).unwrap()
}

/// `parts` is what stands between the brackets of `reads = [...]`.
fn described(parts: &str) -> Result<Reads, Failure> {
    let table: toml::Table = format!("reads = [{parts}]").parse().unwrap();
    Reads::from_toml(&table["reads"])
}

fn scale(size: usize, value: usize) -> Scale {
    Scale { size, value }
}
