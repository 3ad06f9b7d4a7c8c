//! How the parts of a package refer to each other, and what type each one has.

use lab_course::Failure;

use crate::Package;
use crate::package::damaged;
use crate::xml::{self, Edits, escape};

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const NO_LINKS: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>"#;

impl Package {
    /// The part that gives the type of each other part.
    pub const TYPES: &str = "[Content_Types].xml";

    /// The name of the document or the workbook itself.
    pub fn main_part(&self) -> Result<String, Failure> {
        let found = self.linked("", "officeDocument")?.pop();
        found.ok_or_else(|| damaged("_rels/.rels"))
    }

    /// The names of the parts that `source` uses in one `role`, such as `styles` or `header`.
    pub fn linked(&self, source: &str, role: &str) -> Result<Vec<String>, Failure> {
        let links = self.linked_by_id(source, role)?.into_iter();
        Ok(links.map(|(_, name)| name).collect())
    }

    /// The same names as [`Package::linked`] gives, each after the id that `source` knows it by.
    pub fn linked_by_id(&self, source: &str, role: &str) -> Result<Vec<(String, String)>, Failure> {
        let (folder, links) = folder_and_links(source);
        let links = xml::parse(self.text(&links).unwrap_or(NO_LINKS))?;
        let role = format!("{RELATIONSHIPS}/{role}");
        let id_and_name = |link: xml::Node| {
            let target = link.attribute("Target")?;
            let name = match target.strip_prefix('/') {
                Some(from_the_top) => from_the_top.to_owned(),
                None => format!("{folder}{target}"),
            };
            let id = link.attribute("Id").unwrap_or_default().to_owned();
            self.bytes(&name).map(|_| (id, name))
        };
        let links = links.root_element().children();
        let links = links.filter(|link| link.attribute("Type") == Some(&role));
        Ok(links.filter_map(id_and_name).collect())
    }

    /// Adds a part that `source` refers to by `id`, and returns its name. `path` is relative to the
    /// folder of `source`. A part that was added under this `id` before is replaced.
    pub fn add_linked(
        &mut self,
        source: &str,
        (id, role): (&str, &str),
        (path, content_type): (&str, &str),
        bytes: impl Into<Vec<u8>>,
    ) -> Result<String, Failure> {
        let (folder, links) = folder_and_links(source);
        let name = format!("{folder}{path}");
        let [id, path, shown] = [id, path, &name].map(escape);
        let link =
            format!(r#"<Relationship Id="{id}" Type="{RELATIONSHIPS}/{role}" Target="{path}"/>"#);
        let entry = format!(r#"<Override PartName="/{shown}" ContentType="{content_type}"/>"#);
        if self.bytes(&name).is_none() {
            for (list, item) in [(links.as_str(), link), (Package::TYPES, entry)] {
                let old = xml::parse(self.text(list).unwrap_or(NO_LINKS))?;
                let mut edits = Edits::default();
                edits.append(old.root_element(), item);
                let new = edits.apply(old.input_text());
                self.set(list, new);
            }
        }
        self.set(&name, bytes);
        Ok(name)
    }
}

/// For `word/document.xml`, these are `word/` and `word/_rels/document.xml.rels`.
fn folder_and_links(source: &str) -> (&str, String) {
    let (folder, file) = source.split_at(source.rfind('/').map_or(0, |slash| slash + 1));
    (folder, format!("{folder}_rels/{file}.rels"))
}
