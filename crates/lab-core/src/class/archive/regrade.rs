//! The part of an archive from which `grade` makes the same gradebook again.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_class::{Adjustments, Decisions};
use lab_course::{CourseSettings, Failure, Topics, disk, quoted};
use lab_kit::text;

use super::contents::Contents;
use crate::Installation;
use crate::class::ClassRequest;
use crate::paths::{is_same, whole_path};

pub(super) const FOLDER: &str = "regrade";

/// Adds everything that the `request` read. Returns the command that grades it again, and a
/// warning for each file that is no longer there.
pub(super) fn add(
    contents: &mut Contents,
    cardlab: &Installation,
    request: &ClassRequest,
) -> Result<(String, Vec<Failure>), Failure> {
    let (course, top, mut missing) = (&request.course, Path::new(FOLDER), Vec::new());
    let mut paths = Vec::new();
    let sheet = request.adjustments();
    let files = [
        ("roster", course.roster.as_ref()),
        (
            "adjustments",
            Some(&sheet).filter(|it| it.exists() || course.adjustments.is_some()),
        ),
        ("report.template", course.report.template.as_ref()),
        ("report.logo", course.report.logo.as_ref()),
    ];
    for (key, path) in files
        .into_iter()
        .filter_map(|(key, path)| Some((key, path?)))
    {
        let ending = path.extension().unwrap_or("csv".as_ref()).display();
        let name = format!("{}.{ending}", key.trim_start_matches("report."));
        if !contents.copy(top.join(&name), path)? && key == "roster" {
            missing.push(path);
        }
        paths.push((key, name));
    }
    let text = match &request.course_file {
        Some(path) => disk::as_text(&disk::read_at_most(path, 1)?),
        None => "format = 1\n".to_owned(),
    };
    let text = CourseSettings::moved(&text, course.seed, &paths)?;
    contents.add(top.join(CourseSettings::FILE), text);
    if let Some(deal) = &course.deal {
        contents.copy(top.join(CourseSettings::DEAL), deal)?;
    }
    for name in [Adjustments::JOURNAL, Decisions::FILE] {
        contents.copy(top.join("grades").join(name), &request.out.join(name))?;
    }
    // Of two problems with one name, the later has replaced the earlier.
    for problem in cardlab
        .problem_paths
        .iter()
        .rev()
        .unique_by(|it| name_of(it))
    {
        contents.copy(top.join(Topics::FOLDER).join(name_of(problem)), problem)?;
    }

    let mut command = vec!["cardlab grade".to_owned()];
    let own_files = [request.own_files(), cardlab.problem_paths.clone()].concat();
    let on_time = request.downloads.iter().map(|it| ("", it));
    let downloads = on_time.chain(request.late_downloads.iter().map(|it| ("--late ", it)));
    for (number, (option, download)) in (1..).zip(downloads) {
        // A download keeps its name, which may give the topic or the student.
        let name = Path::new(&format!("download-{number}")).join(name_of(download));
        let is_own = |path: &Path| {
            own_files
                .iter()
                .any(|own| own.file_name() == path.file_name() && is_same(own, path))
        };
        if !contents.copy_except(top.join(&name), download, is_own)? {
            missing.push(download);
        }
        command.push(format!("{option}{}", quoted(&disk::with_slashes(&name))));
    }
    let topics = course.topics.iter().map(|(name, _)| name);
    command.extend(topics.map(|name| format!("--topic {}", quoted(name))));
    command.push(format!("--lang {}", request.lang.code()));
    command.extend((!request.is_confined).then(|| "--unconfined".to_owned()));

    let warning = |path: &PathBuf| {
        let path = path.display();
        Failure::from(text!(
            "{path} is no longer there, so the class cannot be graded again from this archive",
            "{path} 已不在原处，因此无法用这份存档重新批改",
        ))
    };
    Ok((
        command.join(" "),
        missing.into_iter().map(warning).collect(),
    ))
}

fn name_of(path: &Path) -> PathBuf {
    whole_path(path).file_name().unwrap_or_default().into()
}
