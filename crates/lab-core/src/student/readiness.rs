//! What a student may want to put right before they hand in. None of it stops them.

use std::path::Path;

use itertools::Itertools;
use lab_course::{Failure, NOTES, Part, disk};
use lab_judge::{Graded, Verdict, regex};
use lab_kit::{Lang, text};
use lab_report::Notes;

use super::reports::Report;
use super::{Package, TopicWork};
use crate::paths::is_same;

/// A list in a warning names this many items.
const MOST_NAMED: usize = 3;

impl Package<'_> {
    /// One sentence for each thing that seems unfinished. `results` are those of `all` the work.
    pub fn warnings(&self, all: &[TopicWork], results: &[Graded], lang: Lang) -> Vec<String> {
        let is_begun = |work: &TopicWork| work.is_started() || work.trouble.is_some();
        let begun = all.iter().zip(results).filter(|(work, _)| is_begun(work));
        let (begun, results): (Vec<_>, Vec<_>) = begun.unzip();
        let (command, mut warnings) = (self.folder.command, Vec::new());
        if begun.is_empty() {
            let none = text!("No exercise has been started.", "还没有动手做任何一题。");
            warnings.push(none.render(lang));
        }
        for (work, graded) in begun.iter().zip(results) {
            let (name, verdict) = (work.name(), graded.verdict().label(lang));
            let failing = text!(
                "{name} does not pass ({verdict}). See `{command} check {name}`.",
                "{name} 尚未通过（{verdict}）。可用“{command} check {name}”查看原因。",
            );
            warnings.extend((graded.verdict() != Verdict::Accepted).then(|| failing.render(lang)));
        }
        warnings.extend(self.leftovers(&begun, lang));

        let reports = self.folder.reports(&self.files);
        // What they have written in Word instead, we cannot see.
        if reports.is_empty() || reports.iter().any(|report| report.is_untouched) {
            warnings.extend(self.unwritten(&begun, lang));
        }
        if reports.is_empty() {
            let missing = text!(
                "There is no report. Run `{command} report --format docx`, or put your own in this \
                 folder.",
                "文件夹中没有报告。请运行“{command} report --format docx”，或把自己写的报告放进来。",
            );
            warnings.push(missing.render(lang));
        }
        warnings.extend(self.outdated(&reports, &begun, lang));
        warnings
    }

    fn leftovers(&self, begun: &[&TopicWork], lang: Lang) -> Option<String> {
        // In a comment, or Rust's macro. A program may well print the word.
        let in_code = regex!(r"(//|/\*|#|^\s*\*).*(?-u:\b)TODO(?-u:\b)|\btodo!\(");
        let in_notes = regex!(r"(?-u:\b)TODO(?-u:\b)");
        let mut places = Vec::new();
        let mut search = |path: &Path, text: &str, pattern: &regex::Regex| {
            let lines = text.lines().positions(|line| pattern.is_match(line));
            places.extend(lines.map(|at| format!("{}:{}", self.folder.name_of(path), at + 1)));
        };
        for source in begun.iter().filter_map(|work| work.source.as_ref()) {
            for (name, text) in source.texts() {
                search(&source.path_of(name), text, in_code);
            }
        }
        for file in self.files.iter().filter(|file| file.ends_with(NOTES)) {
            let bytes = disk::read_at_most(file, 1).unwrap_or_default();
            search(file, &disk::as_text(&bytes), in_notes);
        }
        let listed = some_of(&places, lang);
        let warning = text!("A TODO is left at {listed}.", "还留有 TODO：{listed}。");
        (!places.is_empty()).then(|| warning.render(lang))
    }

    fn unwritten(&self, begun: &[&TopicWork], lang: Lang) -> Vec<String> {
        let (root, rules) = (&self.folder.root, &self.folder.lab.course.report);
        let check = |folder: &Path, is_of_topic: bool| -> Result<Option<String>, Failure> {
            let notes = Notes::load(folder, root, "", rules, lang)?;
            let parts = rules.parts.iter().filter(|part| match part {
                Part::Outline | Part::Details | Part::Analysis | Part::Summary => is_of_topic,
                Part::Abstract | Part::Aims | Part::Thanks | Part::Own(_) => !is_of_topic,
                _ => false,
            });
            let mut headings = parts
                .filter(|part| notes.lacks(part))
                .map(|part| rules.heading(part, lang));
            let headings = headings.join(lang.pick(", ", "、"));
            let file = self.folder.name_of(&folder.join(NOTES));
            let warning = text!(
                "Not written yet in {file}: {headings}.",
                "{file} 中尚未撰写：{headings}。"
            );
            Ok((!headings.is_empty()).then(|| warning.render(lang)))
        };
        let paths = begun.iter().filter_map(|work| work.path.as_deref());
        let homes = paths.filter_map(|it| if it.is_dir() { Some(it) } else { it.parent() });
        let homes = homes.unique().collect_vec();
        let overall = (!homes.iter().any(|home| is_same(home, root))).then(|| check(root, false));
        let all = homes.iter().map(|home| check(home, true)).chain(overall);
        all.filter_map(|it| it.unwrap_or_else(|why| Some(why.message(lang).to_owned())))
            .collect()
    }

    fn outdated(&self, reports: &[Report], begun: &[&TopicWork], lang: Lang) -> Vec<String> {
        let (command, mut warnings) = (self.folder.command, Vec::new());
        let names = |group: &[&Report]| group.iter().map(|it| &it.name).join(lang.pick(", ", "、"));
        // The formats of one report share a warning.
        let reports = reports.iter().collect_vec();
        for group in reports.chunk_by(|a, b| (&a.changed, &a.topics) == (&b.changed, &b.topics)) {
            let (names, changed) = (names(group), some_of(&group[0].changed, lang));
            let is_covered =
                |name: &String| group[0].topics.as_ref().is_none_or(|it| it.contains(name));
            let topics = begun.iter().map(|work| work.name().to_owned());
            let lacking = some_of(&topics.filter(|it| !is_covered(it)).collect_vec(), lang);
            let formats = group.iter().filter_map(|it| it.name.rsplit('.').next());
            let formats = formats.unique().join(",");
            let remedy = match group[0].topics {
                Some(_) => text!(
                    "Run `{command} report --format {formats}` again.",
                    "请重新运行“{command} report --format {formats}”。"
                )
                .render(lang),
                None => (lang.pick("Check that it still fits.", "请核对其内容。")).to_owned(),
            };
            if !changed.is_empty() {
                let stale = text!(
                    "{names}: out of date, because {changed} changed afterwards. {remedy}",
                    "{names} 已过时：此后又改动过 {changed}。{remedy}",
                );
                warnings.push(stale.render(lang));
            } else if !lacking.is_empty() {
                let partial = text!(
                    "{names}: there is no chapter on {lacking}. {remedy}",
                    "{names} 中没有 {lacking} 的内容。{remedy}",
                );
                warnings.push(partial.render(lang));
            }
        }
        warnings
    }
}

fn some_of(items: &[String], lang: Lang) -> String {
    let named = items.iter().take(MOST_NAMED).join(lang.pick(", ", "、"));
    match (items.len(), items.len().saturating_sub(MOST_NAMED)) {
        (_, 0) => named,
        (all, more) => text!("{named} and {more} more", "{named} 等 {all} 处").render(lang),
    }
}
