//! Turns an address in an executable into a line of the student's source.

use gimli::{Dwarf, EndianSlice, LittleEndian};
use object::{Object, ObjectSection, ObjectSymbol};

use super::Place;
use crate::regex;

/// An executable's table of lines.
#[derive(Debug)]
pub(super) struct LineTable {
    /// The address of `main` in the file.
    pub(super) main: u64,
    /// By address. Each row holds until the next, and has no place if the code is not the student's.
    rows: Vec<(u64, Option<Place>)>,
}

impl LineTable {
    /// `None` if the executable has no debugging information that we can read.
    pub(super) fn read(executable: &[u8]) -> Option<LineTable> {
        let file = object::File::parse(executable).ok()?;
        let is_main = |it: &object::Symbol| matches!(it.name(), Ok("main" | "_main"));
        let main = file.symbols().find(is_main)?.address();
        let section = |id: gimli::SectionId| {
            let data = file
                .section_by_name(id.name())
                .and_then(|it| it.data().ok());
            Ok(EndianSlice::new(data.unwrap_or_default(), LittleEndian))
        };
        let mut rows = Dwarf::load(section).and_then(|it| rows(&it)).ok()?;
        // One function may end at the address where the next one starts.
        rows.sort_by_key(|&(address, place)| (address, place.is_some()));
        Some(LineTable { main, rows })
    }

    /// The line of the instruction at `address`.
    pub(super) fn place(&self, address: u64) -> Option<Place> {
        let after = self.rows.partition_point(|&(start, _)| start <= address);
        self.rows[after.checked_sub(1)?].1
    }
}

fn rows(dwarf: &Dwarf<EndianSlice<LittleEndian>>) -> gimli::Result<Vec<(u64, Option<Place>)>> {
    let mut all = Vec::new();
    let mut headers = dwarf.units();
    while let Some(header) = headers.next()? {
        let unit = dwarf.unit(header)?;
        // MinGW links in its own libraries, whose tables are long.
        let is_own = (unit.name).is_some_and(|it| file_index(&it.to_string_lossy()).is_some());
        let Some(program) = unit.line_program.clone().filter(|_| is_own) else {
            continue;
        };
        let mut files = std::collections::HashMap::new();
        let mut rows = program.rows();
        while let Some((header, row)) = rows.next_row()? {
            let file = *files.entry(row.file_index()).or_insert_with(|| {
                let name = dwarf.attr_string(&unit, row.file(header)?.path_name());
                file_index(&name.ok()?.to_string_lossy())
            });
            let line = row.line().filter(|_| !row.end_sequence());
            let place = file.zip(line).map(|(file, line)| Place {
                file,
                line: line.get() as usize,
            });
            all.push((row.address(), place));
        }
    }
    Ok(all)
}

/// The compiler knows the student's files only by their numbers.
pub(crate) fn file_index(path: &str) -> Option<usize> {
    let found = regex!(r"cardlab_([0-9]+)\.[ch]$").captures(path)?;
    found[1].parse().ok()
}
