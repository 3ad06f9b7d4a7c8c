//! One writer for each file format. A writer knows the document model and nothing else.

mod docx;
mod fonts;
mod html;
mod markdown;
mod pdf;
mod raster;
mod template;
mod typst;

use lab_course::Failure;
use lab_kit::Text;

use crate::Document;

pub use template::Template;

/// A file format for the report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    /// One web page that needs no other file and no network.
    Html,
    /// Markdown as GitHub and VS Code read it, with its figures beside it.
    Markdown,
    /// For Word and WPS.
    Docx,
    /// Made by `typst`. If that is not installed, the Typst source is written instead.
    Pdf,
}

/// What a writer has made.
pub(crate) struct Written {
    pub(crate) extension: &'static str,
    pub(crate) bytes: Vec<u8>,
    /// What the user should know about it.
    pub(crate) notes: Vec<Text<String>>,
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 4] = [Format::Html, Format::Markdown, Format::Docx, Format::Pdf];

    /// Those that are written unless others are asked for.
    pub const USUAL: [Format; 2] = [Format::Html, Format::Markdown];

    /// The file name's extension, which is also what `--format` takes.
    pub fn extension(self) -> &'static str {
        match self {
            Format::Html => "html",
            Format::Markdown => "md",
            Format::Docx => "docx",
            Format::Pdf => "pdf",
        }
    }

    pub(crate) fn write(
        self,
        document: &Document,
        template: Option<&Template>,
    ) -> Result<Written, Failure> {
        let (bytes, notes) = match (self, template) {
            (Format::Html, _) => (html::write(document).into_bytes(), Vec::new()),
            (Format::Markdown, _) => (markdown::write(document).into_bytes(), Vec::new()),
            (Format::Docx, None) => docx::write(document)?,
            (Format::Docx, Some(template)) => template.write(document)?,
            (Format::Pdf, _) => return pdf::write(document),
        };
        let extension = self.extension();
        Ok(Written {
            extension,
            bytes,
            notes,
        })
    }
}

/// The extensions of the formats that link to their figures instead of embedding them.
pub(crate) const WITH_FIGURES_BESIDE: [&str; 2] = ["md", "typ"];
