//! Parses one line of the dialogue.

use lab_kit::{Text, text};

use super::curriculum::Curriculum;
use super::name;

pub(super) enum Entry {
    /// The curriculum after this line, and the course that the line is about. The curriculum is a
    /// copy, so a line that is refused halfway changes nothing.
    Changed {
        changed: Curriculum,
        course: usize,
    },
    Textbook,
    Done,
}

pub(super) fn read(words: &[&str], curriculum: &Curriculum) -> Result<Entry, Text<String>> {
    let line = with_english_verbs(&words.join(" "));
    let words: Vec<_> = line.split_whitespace().collect();
    let parts: Vec<_> = words.split(|&it| it == "needs" || it == "drops").collect();
    let mut changed = curriculum.clone();
    let course = match parts[..] {
        [["textbook" | "教材"]] => return Ok(Entry::Textbook),
        [["done" | "完成"]] if curriculum.is_empty() => {
            return Err(text!("Add a course first.", "请先添加课程。").to_strings());
        }
        [["done" | "完成"]] => return Ok(Entry::Done),
        [["add", new @ ..]] if !new.is_empty() => changed.find_or_add(&name::checked(new)?)?,
        [["add", subject @ ..] | subject, others] if !subject.is_empty() && !others.is_empty() => {
            if words.contains(&"needs") {
                require(&mut changed, subject, others)?
            } else {
                waive(&mut changed, subject, others)?
            }
        }
        _ => {
            let why = text!(
                "Type add NAME, NAME needs A B, NAME drops A B, textbook or done.",
                "请输入“添加 课程”“课程 需要 甲 乙”“课程 不需要 甲 乙”“教材”或“完成”。",
            );
            return Err(why.to_strings());
        }
    };
    Ok(Entry::Changed { changed, course })
}

/// Chinese is typed without spaces, so Chinese verbs are also searched for inside words.
fn with_english_verbs(line: &str) -> String {
    let line = line.replace("不需要", " drops ").replace("需要", " needs ");
    match line.strip_prefix("添加") {
        Some(rest) => format!("add {rest}"),
        None => line,
    }
}

fn require(
    curriculum: &mut Curriculum,
    subject: &[&str],
    others: &[&str],
) -> Result<usize, Text<String>> {
    let course = curriculum.find_or_add(&name::checked(subject)?)?;
    for needed in known_courses(curriculum, others)? {
        curriculum.require(course, needed);
    }
    Ok(course)
}

fn waive(
    curriculum: &mut Curriculum,
    subject: &[&str],
    others: &[&str],
) -> Result<usize, Text<String>> {
    let course = curriculum.find(&name::join(subject));
    let course = course.ok_or_else(|| unknown(subject))?;
    for needed in known_courses(curriculum, others)? {
        curriculum.waive(course, needed);
    }
    Ok(course)
}

/// Finds the courses that `words` list. Nothing marks the end of a name, so each step takes the
/// longest known name.
fn known_courses(curriculum: &Curriculum, mut words: &[&str]) -> Result<Vec<usize>, Text<String>> {
    let first_in = |words: &[&str]| {
        (1..=words.len()).rev().find_map(|length| {
            let course = curriculum.find(&name::join(&words[..length]))?;
            Some((course, length))
        })
    };
    let mut courses = Vec::new();
    while !words.is_empty() {
        let Some((course, length)) = first_in(words) else {
            // The unknown name ends where a known name starts.
            let end = (1..words.len()).find(|&at| first_in(&words[at..]).is_some());
            return Err(unknown(&words[..end.unwrap_or(words.len())]));
        };
        courses.push(course);
        words = &words[length..];
    }
    Ok(courses)
}

/// Explains why `words` do not name a course. They are repeated only if they are a valid name.
fn unknown(words: &[&str]) -> Text<String> {
    match name::checked(words).or_else(|_| name::checked(&words[..1])) {
        Ok(name) => text!(
            "There is no course `{name}`. Add it, or list only names.",
            "没有“{name}”这门课。请先添加；多门课之间用空格或顿号分隔。",
        )
        .to_strings(),
        Err(why) => why,
    }
}

// starter: omit
#[cfg(test)]
mod tests;
