//! Renders the parts of the page. Their layout and fixed words are in `templates/`.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;
use lab_class::{ProgramView, StudentView, TopicFile, read_sources};
use lab_core::class::CurrentResults;
use lab_core::paths::whole_path;
use lab_course::{FindingKind, Language, Level};
use lab_judge::ReviewFlag;
use lab_kit::Lang;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::Site;
use crate::listing::Listing;

/// A name that ends in `.html` turns on escaping for every value.
const TEMPLATES: &[(&str, &str)] = templates![
    "attention.html",
    "class.html",
    "page.html",
    "pieces.html",
    "program.html",
    "rubric.html",
    "undecided.html",
    "work.html"
];

pub(crate) fn templates(lang: Lang) -> Environment<'static> {
    let mut templates = Environment::new();
    for (name, text) in TEMPLATES {
        (templates.add_template(name, text)).expect("the template is valid");
    }
    templates.add_function("t", move |en: &str, zh: &str| lang.pick(en, zh).to_owned());
    templates.add_filter("points", |score: Option<f64>| {
        score.map_or("–".to_owned(), |it| it.to_string())
    });
    templates.add_filter("json", |it: Value| serde_json::json!(it).to_string());
    templates.add_filter("base64", |text: &str| BASE64_STANDARD.encode(text));
    templates.add_filter("stage", label(Level::label, lang));
    templates.add_filter("flag", label(ReviewFlag::label, lang));
    templates.add_filter("finding", label(FindingKind::label, lang));
    templates.add_test("source", |path: &str| {
        Language::of(Path::new(path)).is_some()
    });
    templates
}

/// A filter that turns a word of the gradebook, such as `null-pointer`, into its label.
fn label<T: DeserializeOwned>(
    label_of: fn(T, Lang) -> &'static str,
    lang: Lang,
) -> impl Fn(&str) -> String {
    move |word| {
        let value: Result<T, value::Error> = T::deserialize(word.into_deserializer());
        value.map_or(word, |it| label_of(it, lang)).to_owned()
    }
}

impl Site {
    pub(crate) fn page(&self) -> String {
        self.marking.read(|results| {
            let folder = whole_path(&results.request.out).display().to_string();
            let values = context! { title => &results.request.course.title, folder };
            self.render("page.html", values)
        })
    }

    /// The list of students, and the progress.
    pub(crate) fn class(&self) -> String {
        self.marking.read(|CurrentResults { gradebook, .. }| {
            let values = context! {
                students => Serde(gradebook.rows()),
                marked => gradebook.progress().1,
                open_matters => gradebook.open_matters(),
            };
            self.render("class.html", values)
        })
    }

    pub(crate) fn attention(&self) -> String {
        self.marking.read(|results| {
            let gradebook = &results.gradebook;
            let values = context! {
                undecided => Serde(gradebook.undecided()),
                decisions => Serde(gradebook.decisions()),
                concerns => Serde(gradebook.concerns(self.lang)),
                ..self.for_files(results)
            };
            self.render("attention.html", values)
        })
    }

    pub(crate) fn rubric(&self, handle: &str) -> Option<String> {
        self.marking.read(|results| {
            let (student, course) = (
                results.gradebook.student(handle, self.lang)?,
                &results.request.course,
            );
            let values = context! {
                student => Serde(&student),
                programs => Serde(&student.programs),
                share_of_programs => course.share_of_programs(),
                has_late_penalty => course.late_penalty.is_some(),
            };
            Some(self.render("rubric.html", values))
        })
    }

    /// The student's tabs, and the panel of one: the `wanted` tab if they have it, or else the first.
    pub(crate) fn work(&self, handle: &str, wanted: &str) -> Option<String> {
        self.marking.read(|results| {
            let student = results.gradebook.student(handle, self.lang)?;
            let tabs = student.tabs();
            let tab = tabs.iter().find(|tab| **tab == wanted).or(tabs.first());
            let tab = tab.copied().unwrap_or_default();
            let panel = match student.programs.iter().find(|it| it.topic == tab) {
                Some(program) => self.program(results, program),
                None if tab == StudentView::DEFENCE => self.defence(results, handle, &student),
                None => context! {},
            };
            let values = context! {
                student => Serde(&student),
                programs => Serde(&student.programs),
                tabs => Serde(&tabs),
                tab,
                panel,
                ..self.for_files(results)
            };
            Some(self.render("work.html", values))
        })
    }

    fn program(&self, results: &CurrentResults, program: &ProgramView) -> Value {
        let files = read_sources(&results.request.out.join(&program.folder));
        let listings = files.iter().map(|it| Listing::of(it, program, self.lang));
        let is_stray = |file: &String| files.iter().all(|it| it.path != *file);
        let strays = program.comments.iter().filter(|it| is_stray(&it.file));
        context! {
            program => Serde(program),
            listings => Serde(listings.collect_vec()),
            stray_comments => Serde(strays.collect_vec()),
        }
    }

    fn defence(&self, results: &CurrentResults, handle: &str, student: &StudentView) -> Value {
        let read = |it: &ProgramView| read_sources(&results.request.out.join(&it.folder));
        let sources = student.programs.iter().map(|it| (it.topic, read(it)));
        let sources = sources.collect_vec();
        let files = sources.iter().flat_map(|(topic, files)| {
            files.iter().map(|file| TopicFile {
                topic,
                name: &file.path,
                text: &file.text,
            })
        });
        let (files, exercises) = (files.collect_vec(), &results.exercises);
        match (results.gradebook).defence_questions(handle, &files, exercises, self.lang) {
            Ok(questions) => context! { questions => Serde(questions) },
            Err(why) => context! { fault => why.message(self.lang) },
        }
    }

    /// What a template needs in order to show uploads, and to offer the choices about them.
    fn for_files(&self, results: &CurrentResults) -> Value {
        let (guard, out) = (self.guard.clone(), results.request.out.clone());
        let sources = move |folder: &str| {
            let files = read_sources(&out.join(folder)).into_iter();
            let files = files.map(|file| context! { path => file.path, text => file.text });
            files.collect_vec()
        };
        context! {
            key_for => Value::from_function(move |path: &str| guard.key_for(path)),
            sources => Value::from_function(sources),
            students => Serde(results.gradebook.rows()),
            topics => Serde(results.gradebook.topics()),
        }
    }

    fn render(&self, name: &str, values: Value) -> String {
        let page = self
            .templates
            .get_template(name)
            .and_then(|it| it.render(values));
        page.expect("the template fits its values")
    }
}
