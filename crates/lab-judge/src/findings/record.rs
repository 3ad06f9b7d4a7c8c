//! Reads the record that the run-time writes. `runtime/runtime.h` describes it.

/// The lines of a record. The program can write to the same file, so none of it is trusted.
#[derive(Debug, Default)]
pub(crate) struct Record {
    lines: Vec<(String, Vec<u64>)>,
    /// The name of the variable that a fault concerns.
    pub(super) variable: Option<String>,
}

impl Record {
    pub(super) fn read(bytes: &[u8]) -> Record {
        let mut record = Record::default();
        for line in String::from_utf8_lossy(bytes).lines() {
            let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
            if word == "name" {
                let is_name = rest.chars().all(|c| c.is_alphanumeric() || c == '_');
                record.variable = is_name.then(|| lab_course::shorten(rest, 40));
                continue;
            }
            let numbers = rest
                .split_whitespace()
                .map(|it| u64::from_str_radix(it, 16));
            if let Ok(numbers) = numbers.collect() {
                record.lines.push((word.to_owned(), numbers));
            }
        }
        record
    }

    /// Each line's word and numbers, in order.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, &[u64])> {
        self.lines.iter().map(|(word, rest)| (&**word, &**rest))
    }

    /// The numbers of each line that has this `word` and `N` numbers.
    pub(crate) fn lines<const N: usize>(&self, word: &str) -> impl Iterator<Item = [u64; N]> {
        let lines = self.all().filter(move |&(its_word, _)| its_word == word);
        lines.filter_map(|(_, numbers)| numbers.try_into().ok())
    }

    /// The first of those lines.
    pub(crate) fn first<const N: usize>(&self, word: &str) -> Option<[u64; N]> {
        self.lines(word).next()
    }

    /// The run-time's name for the fault that ended the run, its address and the depth of calls.
    pub(crate) fn fault(&self) -> Option<(&str, u64, u64)> {
        self.all().find_map(|(word, numbers)| match numbers {
            &[address, depth] => Some((word.strip_prefix("fault-")?, address, depth)),
            _ => None,
        })
    }
}
