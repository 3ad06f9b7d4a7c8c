//! Who the students are, and which of them a name means.

mod directory;
mod labels;
mod roster;
#[cfg(test)]
mod tests;

pub(crate) use directory::Directory;
pub(crate) use labels::Labels;
pub use roster::Roster;

/// A student. Either the number or the name may be unknown, and is then empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Person {
    pub(crate) id: String,
    pub(crate) name: String,
    /// The topics that count for this student. Empty if the roster does not say.
    pub(crate) topics: Vec<String>,
}

impl Person {
    /// The number and the name, as far as they are known.
    pub(crate) fn label(&self) -> String {
        match (self.id.as_str(), self.name.as_str()) {
            (only, "") | ("", only) => only.to_owned(),
            (id, name) => format!("{id}-{name}"),
        }
    }
}

/// What two spellings of one student number share. Excel drops leading zeros.
pub(crate) fn id_key(id: &str) -> String {
    let plain: String = id.chars().filter(char::is_ascii_alphanumeric).collect();
    plain.trim_start_matches('0').to_ascii_lowercase()
}
