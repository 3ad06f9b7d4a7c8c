//! An Office file, which is a zip of parts.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use lab_course::{Failure, disk};
use lab_kit::text;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::convert;

/// The limit on the file, and on all its parts together once they are unpacked.
const MOST_MIB: u64 = 50;
const MOST_PARTS: usize = 2000;

/// How the formats of Office 97 to 2003, and RTF, begin.
const OLD_FORMATS: [&[u8]; 2] = [b"\xD0\xCF\x11\xE0", b"{\\rtf"];

/// The program that a file is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `.docx`, or `.doc` if LibreOffice is installed.
    Word,
    /// `.xlsx`, or `.xls` if LibreOffice is installed.
    Excel,
}

impl Kind {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Kind::Word => "docx",
            Kind::Excel => "xlsx",
        }
    }
}

/// The parts of an Office file, in memory and in their order.
#[derive(Debug, Clone, Default)]
pub struct Package {
    parts: Vec<(String, Vec<u8>)>,
}

impl Package {
    /// Reads the file at `path`, which is never changed. An old format is converted first.
    pub fn open(path: &Path, kind: Kind) -> Result<Package, Failure> {
        let bytes = disk::read_at_most(path, MOST_MIB)?;
        let package = match OLD_FORMATS.iter().any(|start| bytes.starts_with(start)) {
            true => convert::to_new_format(&bytes, kind).and_then(|it| Package::read(&it, kind)),
            false => Package::read(&bytes, kind),
        };
        package.map_err(|why| why.in_file(&path.display().to_string()))
    }

    /// A Word file that has only its `main` part, which is `word/document.xml`.
    pub fn of_word(main: &str) -> Package {
        let mut package = Package::default();
        package.set(Package::TYPES, include_str!("../templates/types.xml"));
        package.set(
            "_rels/.rels",
            include_str!("../templates/package-links.xml"),
        );
        package.set("word/document.xml", main);
        package
    }

    /// Unpacks the `bytes` of a file.
    pub fn read(bytes: &[u8], kind: Kind) -> Result<Package, Failure> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| not_a(kind))?;
        if zip.len() > MOST_PARTS {
            return Err(too_large());
        }
        let (mut package, mut room) = (Package::default(), MOST_MIB << 20);
        for index in 0..zip.len() {
            let file = zip.by_index(index).map_err(|_| not_a(kind))?;
            if file.size() > room {
                return Err(too_large());
            }
            let name = String::from_utf8_lossy(file.name_raw()).replace('\\', "/");
            // The size that the zip states may be false.
            let mut bytes = Vec::new();
            (file.take(room + 1).read_to_end(&mut bytes)).map_err(|_| not_a(kind))?;
            room = room.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
            if !name.ends_with('/') {
                package.set(&name, bytes);
            }
        }
        package.make_ordinary(kind)?;
        Ok(package)
    }

    /// The XML of the part with this `name`, such as `word/document.xml`.
    pub fn text(&self, name: &str) -> Result<&str, Failure> {
        let text = self.bytes(name).and_then(|it| str::from_utf8(it).ok());
        text.ok_or_else(|| damaged(name))
    }

    /// The contents of a part, if there is one with this `name`.
    pub fn bytes(&self, name: &str) -> Option<&[u8]> {
        self.position(name).map(|at| self.parts[at].1.as_slice())
    }

    /// Replaces a part, or adds it.
    pub fn set(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        match self.position(name) {
            Some(at) => self.parts[at].1 = bytes.into(),
            None => self.parts.push((name.to_owned(), bytes.into())),
        }
    }

    /// The whole file. The same parts always give the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let pack = || {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, bytes) in &self.parts {
                // Pictures are compressed already.
                let method = match name.rsplit('.').next() {
                    Some("png" | "jpeg" | "jpg" | "gif") => CompressionMethod::Stored,
                    _ => CompressionMethod::Deflated,
                };
                zip.start_file(
                    name,
                    SimpleFileOptions::default().compression_method(method),
                )?;
                zip.write_all(bytes)?;
            }
            zip.finish()
        };
        pack().expect("writing to memory cannot fail").into_inner()
    }

    fn position(&self, name: &str) -> Option<usize> {
        (self.parts.iter()).position(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    /// Checks the type of the main part. A `.dotx` or `.xltx` differs only in that type.
    fn make_ordinary(&mut self, kind: Kind) -> Result<(), Failure> {
        let (family, ordinary) = match kind {
            Kind::Word => ("wordprocessingml", "document"),
            Kind::Excel => ("spreadsheetml", "sheet"),
        };
        let [template, ordinary] = ["template", ordinary].map(|it| format!("{family}.{it}.main"));
        let types = self.text(Package::TYPES).map_err(|_| not_a(kind))?;
        let types = types.replace(&template, &ordinary);
        if !types.contains(&ordinary) || self.main_part().is_err() {
            return Err(not_a(kind));
        }
        self.set(Package::TYPES, types);
        Ok(())
    }
}

fn not_a(kind: Kind) -> Failure {
    let extension = kind.extension();
    Failure::from(text!(
        "this is not an ordinary .{extension} file, or it is damaged; open it in Office or WPS, and save it as .{extension}",
        "这不是普通的 .{extension} 文件，或者文件已损坏；请用 Office 或 WPS 打开，另存为 .{extension}",
    ))
}

fn too_large() -> Failure {
    Failure::from(text!(
        "it unpacks to more than {MOST_MIB} MiB or {MOST_PARTS} parts",
        "解压后超过了 {MOST_MIB} MiB 或 {MOST_PARTS} 个文件的上限",
    ))
}

pub(crate) fn damaged(detail: &str) -> Failure {
    Failure::from(text!(
        "the file is damaged ({detail}); open it in Office or WPS, and save it again",
        "文件已损坏（{detail}）；请用 Office 或 WPS 打开后重新保存",
    ))
}
