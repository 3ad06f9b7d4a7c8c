//! The command with which a person can compile a C or C++ program as it was written.

use itertools::Itertools;
use lab_course::{Failure, quoted};

use crate::build::{BuildJob, Builder, Built, Unbuilt};
use crate::{Language, Source};

impl Builder {
    /// Tries commands on the unrepaired `source`, and returns the shortest that compiles it. `None`
    /// if there is none, as when it needs another compiler, or if it is neither C nor C++.
    pub fn compile_command(
        &self,
        source: &Source,
        built: &Built,
    ) -> Result<Option<String>, Failure> {
        let Some(recipe) = &built.recipe else {
            return Ok(None);
        };
        let (tool, draft) = (self.tool(built.language)?, recipe.draft(source));
        let job = BuildJob::new(self, source, "command", self.settings.limits)?;
        for (name, text) in source.texts() {
            job.write(name, text)?;
        }
        // Only a name that starts with a letter or a digit is sure not to be taken for an option.
        let files = draft
            .units
            .iter()
            .map(|&unit| match &source.files[unit].name {
                name if name.starts_with(char::is_alphanumeric) => name.clone(),
                name => format!("./{name}"),
            });
        let files = files.collect_vec();
        let uses_math = source.texts().any(|(_, text)| text.contains("math.h"));
        let (compiler, leniency) = match built.language {
            Language::C if tool.major_version() < 14 => ("gcc", &["-fcommon"][..]),
            Language::C => ("gcc", &["-fcommon", "-fpermissive"][..]),
            _ => ("g++", &["-fpermissive", "-Wno-narrowing"][..]),
        };
        let lenient = [&[draft.dialect.standard(tool.major_version())], leniency].concat();
        for options in [Vec::new(), lenient] {
            let mut args = options.into_iter().map(String::from).collect_vec();
            args.extend(files.iter().cloned());
            args.extend((uses_math && built.language == Language::C).then(|| "-lm".to_owned()));
            args.extend(["-o", "main"].map(String::from));
            match job.compile(tool, &args, None) {
                Ok(()) => {
                    let args = args.iter().map(|arg| quoted(arg)).join(" ");
                    return Ok(Some(format!("{compiler} {args}")));
                }
                Err(Unbuilt::Rejected(_)) => {}
                Err(Unbuilt::Fault(failure)) => return Err(failure),
            }
        }
        Ok(None)
    }
}
