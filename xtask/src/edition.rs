//! The two editions of `cardlab`. The one for students is built by `dist --student`.

use clap::{Arg, Command};
use lab_course::Failure;
use lab_kit::text;

/// Which files and commands a `cardlab` has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edition {
    Full,
    /// Contains no solution's source, and no command that needs it.
    Student,
}

impl Edition {
    /// The edition of this program. `build.rs` reads the same variable.
    pub(crate) const OURS: Edition = match option_env!("CARDLAB_STUDENT_FILES") {
        Some(_) => Edition::Student,
        None => Edition::Full,
    };
}

/// A placeholder for an instructor's `command`. It accepts any arguments, so that a student is told
/// [why the command is missing](lacks) instead of seeing a usage error.
pub(crate) fn stand_in(command: &Command) -> Command {
    let anything = Arg::new("anything").num_args(0..).allow_hyphen_values(true);
    Command::new(command.get_name().to_owned()).arg(anything)
}

/// Why the students' edition does not run an instructor's `command`.
pub(crate) fn lacks(command: &str) -> Failure {
    Failure::from(text!(
        "`{command}` is for instructors, and this is the students' edition",
        "{command} 命令供教师使用，学生版没有此命令",
    ))
}

/// Why the students' edition writes no report outside a student's folder.
pub(crate) fn lacks_reference() -> Failure {
    Failure::from(text!(
        "the students' edition reports on your own programs. Go into your folder with cd, or name it with --from",
        "学生版只能为你自己的程序生成报告。请先用 cd 进入你的文件夹，或用 --from 指定",
    ))
}
