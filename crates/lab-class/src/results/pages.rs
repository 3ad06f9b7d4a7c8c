//! The index and the feedback pages. Their layout and fixed words are in `templates/`.

use std::fs;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;
use lab_course::CourseSettings;
use lab_judge::{Pane, Problem, Verdict, record};
use lab_kit::Lang;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use sha2::{Digest, Sha256};

use super::by_hand::ByHand;
use super::listing::{Listing, Program};
use super::sheet::Sheet;
use super::statistics::Statistics;
use super::{Concern, ResultsFolder, read_sources, source_folder};
use crate::Gradebook;
use crate::gradebook::{Mark, Student, TopicHeading};

/// A name that ends in `.html` turns on escaping for every value.
const TEMPLATES: [(&str, &str); 8] = [
    ("parts.html", include_str!("../../templates/parts.html")),
    ("listing.html", include_str!("../../templates/listing.html")),
    ("page.html", include_str!("../../templates/page.html")),
    ("index.html", include_str!("../../templates/index.html")),
    ("similar.html", include_str!("../../templates/similar.html")),
    (
        "side_by_side.html",
        include_str!("../../templates/side_by_side.html"),
    ),
    ("summary.html", include_str!("../../templates/summary.html")),
    (
        "feedback.html",
        include_str!("../../templates/feedback.html"),
    ),
];
const STYLE: &str = include_str!("../../templates/page.css");
const TABLE_SCRIPT: &str = include_str!("../../templates/table.js");

/// A longer input would make a feedback page too large to send.
const LONGEST_INPUT_BYTES: usize = 2 << 20;

pub(super) struct Pages<'a> {
    gradebook: &'a Gradebook,
    course: &'a CourseSettings,
    folder: &'a ResultsFolder,
    lang: Lang,
    templates: Environment<'static>,
}

/// The path of a student's page within the results.
pub fn feedback_path(handle: &str) -> String {
    format!("feedback/{handle}.html")
}

/// The page that lists a `folder` in the tree of sources.
pub(super) fn listing_path(folder: &str) -> String {
    format!("listings/{}.html", folder.trim_start_matches("sources/"))
}

impl<'a> Pages<'a> {
    pub(super) fn new(
        gradebook: &'a Gradebook,
        course: &'a CourseSettings,
        folder: &'a ResultsFolder,
        lang: Lang,
    ) -> Pages<'a> {
        let mut templates = Environment::new();
        for (name, text) in TEMPLATES {
            templates
                .add_template(name, text)
                .expect("the template is valid");
        }
        templates.add_global("style", Value::from_safe_string(STYLE.to_owned()));
        templates.add_global("lang", lang.pick("en", "zh-CN"));
        templates.add_global("title", course.title.clone());
        templates.add_function("t", move |en: &str, zh: &str| lang.pick(en, zh).to_owned());
        templates.add_filter("points", |score: Option<f64>| {
            score.map_or("–".to_owned(), |it| it.to_string())
        });
        Pages {
            gradebook,
            course,
            folder,
            lang,
            templates,
        }
    }

    pub(super) fn index(
        &self,
        sheet: &Sheet,
        concerns: &[Concern],
        problems: &[Problem],
    ) -> String {
        let Pages {
            gradebook,
            course,
            lang,
            ..
        } = *self;
        let links = |student: &Student| {
            context! {
                handle => student.handle.as_str(),
                score => student.score,
                band => student.band.as_deref(),
                is_settled => student.is_settled(),
                reports => Serde(&student.reports),
            }
        };
        let is_weighted = !gradebook
            .topics
            .iter()
            .map(|it| it.weight.to_bits())
            .all_equal();
        self.render(
            "index.html",
            context! {
                students => gradebook.students.iter().map(links).collect_vec(),
                totals => gradebook.progress().1,
                seed => gradebook.seed,
                confined => gradebook.confined,
                best => course.best,
                has_choices => gradebook.students.iter().any(|it| !it.chosen.is_empty()),
                are_topics_inferred => course.topics.is_empty() && course.best.is_none(),
                failing_band => course.failing_band(),
                script => Value::from_safe_string(TABLE_SCRIPT.to_owned()),
                script_hash => BASE64_STANDARD.encode(Sha256::digest(TABLE_SCRIPT)),
                topics => Serde(&gradebook.topics),
                is_weighted,
                manual => Serde(&course.manual),
                share_of_programs => course.share_of_programs(),
                credit => (course.presentation_credit * 100.0).round(),
                sheet => Serde(sheet),
                concerns => Serde(concerns),
                findings => Serde(gradebook.findings(course, lang)),
                not_fully_checked => gradebook.not_fully_checked(),
                learns => course.learn_protocols,
                protocols => Serde(gradebook.protocols(lang)),
                mistakes => Serde(gradebook.mistakes(problems, lang)),
                statistics => Serde(Statistics::of(gradebook, course, lang)),
            },
        )
    }

    /// The template gets no other student's data, no flags and no seed, so it cannot leak them.
    pub(super) fn feedback(&self, student: &Student) -> String {
        let marks = student.topics.iter().zip(&self.gradebook.topics);
        let marks = marks
            .filter(|(mark, _)| mark.is_shown() && (student.has_handed_in() || !mark.is_absent()));
        self.render(
            "feedback.html",
            context! {
                id => student.id.as_str(),
                name => student.name.as_str(),
                has_handed_in => student.has_handed_in(),
                score => student.score,
                band => student.band.as_deref(),
                by_hand => Serde(ByHand::of(student, &self.gradebook.topics, self.course, self.lang)),
                programs => student.programs,
                share_of_programs => self.course.share_of_programs(),
                topics_lacking => student.topics_lacking,
                manual => Serde(&student.manual),
                ungraded => Serde(student.ungraded.iter().filter(|it| !it.is_about_another).collect_vec()),
                topics => marks.map(|(mark, heading)| self.topic(student, mark, heading)).collect_vec(),
            },
        )
    }

    pub(super) fn listing(&self, folder: &str) -> String {
        let files = read_sources(&self.folder.graded(folder));
        let files = files.iter().map(Listing::new).collect_vec();
        self.render("listing.html", context! { folder, files => Serde(files) })
    }

    fn topic(&self, student: &Student, mark: &Mark, heading: &TopicHeading) -> Value {
        let (record, lang) = (&mark.record, self.lang);
        let stage = |stage: &record::StageRecord| {
            let cases = record
                .findings
                .cases
                .iter()
                .filter(|case| case.stage == stage.name);
            let by_verdict =
                cases
                    .clone()
                    .map(|case| case.verdict)
                    .sorted()
                    .dedup()
                    .map(|verdict| {
                        let names = cases
                            .clone()
                            .filter(|case| case.verdict == verdict)
                            .map(|case| &case.name);
                        context! {
                            verdict => Serde(verdict),
                            label => verdict.label(lang),
                            names => Serde(names.collect_vec()),
                        }
                    });
            context! {
                name => stage.name.label(lang),
                score => stage.score,
                max => stage.max,
                cases => by_verdict.collect_vec(),
            }
        };
        let sources = source_folder(&record.topic, &student.handle);
        let sources = read_sources(&self.folder.graded(&sources));
        // A program that may be right is shown like one that could not be graded.
        let colour = match mark.may_be_right() {
            true => Verdict::JudgeError,
            false => record.verdict,
        };
        context! {
            heading => Serde(heading),
            verdict => Serde(colour),
            label => mark.label(lang),
            score => record.score,
            counts => mark.counts,
            adjustment => Serde(&mark.adjustment),
            source => record.source.as_deref(),
            compiler => record.compiler.as_deref(),
            tolerated => record.findings.tolerated.join(lang.pick(", ", "、")),
            stages => record.findings.stages.iter().map(stage).collect_vec(),
            remarks => Serde(&mark.remarks),
            whole_input => self.whole_input(mark),
            input_file => mark.input_file.as_deref(),
            program => Serde(Program::new(student, mark, &sources)),
        }
    }

    /// The failing input, if the remarks show only a part of it.
    fn whole_input(&self, mark: &Mark) -> Option<String> {
        let input = match &mark.input_file {
            Some(file) => fs::read_to_string(self.folder.graded(file)).ok()?,
            None => mark.record.findings.failing_input()?.to_owned(),
        };
        (Pane::would_cut(&input) && input.len() <= LONGEST_INPUT_BYTES).then_some(input)
    }

    pub(super) fn render(&self, name: &str, values: Value) -> String {
        let page = self
            .templates
            .get_template(name)
            .and_then(|template| template.render(values));
        page.expect("the template fits its values") + "\n"
    }
}
