//! Preparing Python. Its syntax is checked first, so that a syntax error is reported once and not
//! as a crash on every case.

use super::obstacle::is_python_2;
use super::{BuildJob, Built, Cause, Obstacle, Rejection, Unbuilt};
use crate::{Language, Program, Source, regex};

/// Compiles the files that it is given, and runs none of them.
const CHECK_SYNTAX: &str = "\
import sys, traceback
for name in sys.argv[1:]:
    try:
        compile(open(name, 'rb').read(), name, 'exec')
    except (SyntaxError, ValueError) as error:
        sys.exit(''.join(traceback.format_exception_only(type(error), error)))
";

pub(super) fn build(job: BuildJob<'_>, source: &Source) -> Result<Built, Unbuilt> {
    let python = job.builder.tool(Language::Python)?;
    // `-I` keeps a student's `traceback.py` from being imported.
    let mut args = ["-I", "-X", "utf8", "-c", CHECK_SYNTAX]
        .map(String::from)
        .to_vec();
    for file in &source.files {
        // The text is UTF-8 now, whatever its first lines say.
        let declaration = regex!(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
        job.write(&file.name, &declaration.replace(&file.text, "${1}utf-8"))?;
        args.push(file.name.clone());
    }
    let python_2 = |errors: &str| {
        Unbuilt::Rejected(Rejection {
            compiler: python.version.clone(),
            cause: Cause::Obstacle(Obstacle::PYTHON_2, errors.to_owned()),
        })
    };
    match job.compile(python, &args, None) {
        Ok(()) if is_python_2(source, false) => return Err(python_2("")),
        Err(Unbuilt::Rejected(Rejection {
            cause: Cause::Errors(errors),
            ..
        })) if is_python_2(source, true) => return Err(python_2(&errors)),
        result => result?,
    }

    let program = Program::new(&python.path)
        .args(["-s", "-B", "-X", "utf8"])
        .args([job.path(&source.entry().name)])
        .env("PYTHONIOENCODING", "utf-8")
        // Otherwise the order of a set, and so the mark, could change from run to run.
        .env("PYTHONHASHSEED", "0");
    job.finish(program, python, Vec::new())
}
