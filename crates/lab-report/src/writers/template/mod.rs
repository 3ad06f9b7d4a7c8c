//! Writes the report inside a school's Word file, and changes as little of that file as it can.
//!
//! The steps are: remove the formatting instructions (`samples`), fill the cover's blanks
//! (`cover`), find the headings (`outline`), choose one for each passage (`plan`), and put the
//! passages in (`filling`). `account` tells the user what was done.

mod account;
mod clearing;
mod contents;
mod cover;
mod filling;
mod heading;
mod look;
mod margins;
mod outline;
mod plan;
mod room;
mod samples;
#[cfg(test)]
mod tests;
mod vocabulary;
mod whole;

use std::path::{Path, PathBuf};

use lab_course::Failure;
use lab_kit::Text;
use lab_office::word::{self, Page, Styles};
use lab_office::{Kind, Package};

use super::docx::{self, Markup};
use crate::{Document, Request};
use account::Account;
use cover::CoverFiller;
use filling::Filling;
use outline::Outline;
use plan::Plan;

/// A school's Word file, with what the course says about filling it.
#[derive(Debug)]
pub struct Template<'a> {
    path: PathBuf,
    package: Package,
    request: Request<'a>,
}

impl<'a> Template<'a> {
    /// Reads the file at `path`, which is never changed.
    pub fn open(path: &Path, request: Request<'a>) -> Result<Template<'a>, Failure> {
        let template = Template {
            path: path.to_owned(),
            package: Package::open(path, Kind::Word)?,
            request,
        };
        let package = &template.package;
        let check = || word::parse(package.text(&package.main_part()?)?).map(drop);
        check().map_err(|why| template.blame(why))?;
        Ok(template)
    }

    /// The name of its file, if that is directly in `folder`.
    pub(crate) fn name_within(&self, folder: &Path) -> Option<String> {
        let path = self.path.canonicalize().ok()?;
        let name = path.strip_prefix(folder.canonicalize().ok()?).ok()?;
        Some(name.to_string_lossy().into_owned())
    }

    /// The filled file, and an account of what went where.
    pub(super) fn write(
        &self,
        document: &Document,
    ) -> Result<(Vec<u8>, Vec<Text<String>>), Failure> {
        let (mut package, mut account) = (self.package.clone(), Account::default());
        let markup =
            (self.fill(&mut package, document, &mut account)).map_err(|why| self.blame(why))?;
        Ok((docx::finish(package, &markup)?, account.lines(&self.path)))
    }

    fn fill<'b>(
        &self,
        package: &mut Package,
        document: &'b Document,
        account: &mut Account,
    ) -> Result<Markup<'b>, Failure> {
        let main = package.main_part()?;
        let part = |role| -> Result<String, Failure> {
            let name = self.package.linked(&main, role)?.pop();
            let text = name.map(|name| self.package.text(&name)).transpose()?;
            Ok(text.map_or_else(|| docx::new_part(role, ""), str::to_owned))
        };
        let (styles_part, lists) = (part("styles")?, part("numbering")?);
        let (styles, rules) = (Styles::read(&styles_part)?, self.request.rules);

        let text = samples::without_instructions(package.text(&main)?, account)?;
        let tree = word::parse(&text)?;
        let outline = Outline::read(word::body(&tree), &styles, &lists, rules)?;
        let mut cover = CoverFiller::new(self.request, document, account);
        let text = cover.fill(&text, &outline)?;
        for header in package.linked(&main, "header")? {
            package.set(&header, cover.fill_header(package.text(&header)?)?);
        }
        for name in [
            package.linked(&main, "header")?,
            package.linked(&main, "footer")?,
        ]
        .concat()
        {
            package.set(&name, margins::with_page_numbers(package.text(&name)?)?);
        }

        let tree = word::parse(&text)?;
        let outline = Outline::read(word::body(&tree), &styles, &lists, rules)?;
        let page = Page::of(outline.headings.last().map_or(outline.body, |it| it.node));
        let look = look::of_text(&outline, (&styles_part, &lists), &document.layout);
        let markup = Markup::new(document, look, [page.width, page.height]);
        let filling = Filling::new(&outline, &markup, account);
        let edits = match Plan::new(document, &outline, rules) {
            Some(plan) => filling.under_headings(&plan),
            None => whole::after_the_cover(filling, package)?,
        };
        package.set(&main, edits.apply(&text));
        if account.has_contents {
            contents::ask_to_update(package)?;
        }
        Ok(markup)
    }

    fn blame(&self, why: Failure) -> Failure {
        why.in_file(&self.path.display().to_string())
    }
}
