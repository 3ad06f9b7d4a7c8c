//! Runs the solution in a problem's folder to collect the data for its chapter.

use lab_course::{CourseSettings, Failure, ProblemFolder};
use lab_judge::{Builder, Exam, Problem, Source, Unbuilt};
use lab_report::Examined;

use super::attempts;
use crate::student::Check;

/// Uses the students' seed, so that no generated case of the course appears in a report.
pub(super) fn examined(problem: &Problem, builder: &Builder) -> Result<Examined, Failure> {
    let exam = Exam::new(
        problem.clone(),
        Check::USUAL_SEED,
        CourseSettings::USUAL_CREDIT,
    )?;
    let mut examined = Examined {
        exposures: exam.exposures()?,
        ..Examined::default()
    };
    let program = problem
        .exercise
        .folder()
        .map(ProblemFolder::accepted_program);
    let Some(program) = program.transpose()?.flatten() else {
        return Ok(examined);
    };
    let source = Source::of_texts(&program.files)?;
    let built = match exam.build(builder, &source) {
        Ok(built) => built,
        Err(Unbuilt::Fault(why)) => return Err(why),
        // Only a bank's program can fail here, since the exam has built any other.
        Err(Unbuilt::Rejected(_)) => return Ok(examined),
    };
    examined.runs = attempts(&built, exam.questions().iter().cloned())?;
    examined.source = Some(source);
    Ok(examined)
}
