//! Writes the brief (任务书), and deals the topics.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_class::{Assignment, Deal, Roster};
use lab_course::disk::{self, cannot_write};
use lab_course::{CourseSettings, Exercise, Failure};
use lab_kit::{Lang, text};
use lab_report::{Brief, Format, Saved};

use crate::Installation;

/// What to write, and where.
#[derive(Debug)]
pub struct BriefRequest {
    /// The instructor's choices.
    pub course: CourseSettings,
    /// The file that `course` was read from. The deal is kept beside it.
    pub course_file: Option<PathBuf>,
    /// How many topics to deal to each student who has none yet.
    pub deal: Option<usize>,
    /// The files to write.
    pub formats: Vec<Format>,
    /// The folder to write them to.
    pub out: PathBuf,
    /// The language to write in.
    pub lang: Lang,
}

/// The outcome of writing a brief.
#[derive(Debug)]
pub struct BriefResults {
    /// The brief in each format.
    pub saved: Vec<Saved>,
    /// The file of the deal, if there is one.
    pub deal_file: Option<PathBuf>,
    /// The students who have just been dealt their topics.
    pub newcomers: Vec<String>,
    /// What is probably not as the instructor meant it.
    pub warnings: Vec<Failure>,
}

/// Writes the brief. A student who has been dealt topics before keeps them.
pub fn brief(cardlab: &Installation, request: &BriefRequest) -> Result<BriefResults, Failure> {
    let (course, lang, all) = (&request.course, request.lang, &cardlab.exercises());
    let problems = cardlab.chosen(course.topics.iter().map(|(name, _)| name.as_str()));
    let exercises = &problems.into_iter().map(|it| it.exercise).collect_vec();
    let roster = course.roster.as_ref().map(|path| Roster::load(path, all));
    let mut roster = roster.transpose()?;

    let (mut deal_file, mut newcomers, mut new_deal) = (course.deal.clone(), Vec::new(), None);
    if request.deal.is_some() || course.deal.is_some() {
        let roster = roster.as_mut().ok_or_else(needs_roster)?;
        let earlier = course.deal.as_ref().map(|path| Deal::load(path, all));
        let mut deal = earlier.transpose()?.unwrap_or_default();
        let count = request.deal.or(deal.usual_count()).unwrap_or(1);
        check_count(count, exercises)?;
        let topics = exercises.iter().map(Exercise::name).collect_vec();
        newcomers = deal.extend(roster, (&topics, count), course)?;
        if !newcomers.is_empty() {
            deal_file = Some(place_for_deal(request)?);
            new_deal = Some(deal.to_csv(all, lang));
        }
        roster.follow(&deal, course);
    }

    let mut assignments = (roster.iter().flat_map(|it| it.assignments(course))).collect_vec();
    if assignments.iter().all(|it| it.topics.is_empty()) {
        assignments.clear();
    }
    let mut warnings = roster.map_or(Vec::new(), |it| it.warnings().to_vec());
    warnings.extend(topics_not_set(&assignments, exercises));
    let rows = assignments.into_iter().map(|it| row(it, all, lang));
    let brief = Brief {
        course,
        exercises,
        assignments: &rows.collect_vec(),
        lang,
    };
    let document = brief.compose()?;

    // The deal is saved first, so that no brief can show a deal that `grade` does not know.
    disk::check_out_folder(&request.out)?;
    if let Some((path, bytes)) = deal_file.as_ref().zip(new_deal) {
        save_deal(path, &bytes)?;
    }
    Ok(BriefResults {
        saved: lab_report::save(&document, "brief", &request.formats, None, &request.out)?,
        deal_file,
        newcomers,
        warnings,
    })
}

/// The course's roster, with the topics that were dealt.
pub(super) fn load_roster(
    course: &CourseSettings,
    exercises: &[Exercise],
) -> Result<Option<Roster>, Failure> {
    let roster = course.roster.as_ref().map(|it| Roster::load(it, exercises));
    let mut roster = roster.transpose()?;
    if let Some(path) = &course.deal {
        let deal = Deal::load(path, exercises)?;
        (roster.as_mut().ok_or_else(needs_roster)?).follow(&deal, course);
    }
    Ok(roster)
}

fn needs_roster() -> Failure {
    let file = CourseSettings::DEAL;
    Failure::from(text!(
        "topics that are dealt ({file}) need the list of students; add --roster, or set `roster` in course.toml",
        "分配题目（{file}）须有学生名单；请加上 --roster，或在 course.toml 中设置 roster",
    ))
}

fn check_count(count: usize, exercises: &[Exercise]) -> Result<(), Failure> {
    let total = exercises.len();
    if count > total {
        return Err(Failure::from(text!(
            "cannot deal {count} topics to each student, since the course has only {total}",
            "课程只有 {total} 道题，无法给每人分 {count} 道",
        )));
    }
    Ok(())
}

fn place_for_deal(request: &BriefRequest) -> Result<PathBuf, Failure> {
    let course_file = request.course_file.as_ref().ok_or_else(|| {
        Failure::from(text!(
            "the deal is kept beside course.toml, where `grade` finds it; run `cardlab init` first, or add --course",
            "分配结果要保存在 course.toml 旁边，供 grade 读取；请先运行 cardlab init，或加上 --course",
        ))
    })?;
    Ok(course_file.with_file_name(CourseSettings::DEAL))
}

/// The earlier file is kept as a backup, since the instructor may have added notes to it.
fn save_deal(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let save = || {
        let draft = disk::draft(path, bytes)?;
        if path.exists() {
            fs::copy(path, disk::backup_path(path))?;
        }
        draft.persist(path).map_err(|failed| failed.error)
    };
    save().map(drop).map_err(|error| cannot_write(path, error))
}

fn topics_not_set(assignments: &[Assignment], exercises: &[Exercise]) -> Option<Failure> {
    let topics = assignments.iter().flat_map(|it| &it.topics).unique();
    let mut missing = topics.filter(|name| exercises.iter().all(|it| it.name() != *name));
    let missing = Some(missing.join(", ")).filter(|it| !it.is_empty())?;
    Some(Failure::from(text!(
        "some students have topics that are not under [topics], and that will not be graded: {missing}",
        "有学生的题目不在 [topics] 中，批改时不会计分：{missing}",
    )))
}

fn row(student: Assignment, exercises: &[Exercise], lang: Lang) -> [String; 5] {
    let find = |name: &String| exercises.iter().find(|it| it.name() == name);
    let mut titles = (student.topics.iter().filter_map(find)).map(|it| it.title(lang));
    let titles = titles.join(lang.pick(", ", "、"));
    [
        student.id,
        student.name,
        student.class,
        student.team,
        titles,
    ]
}
