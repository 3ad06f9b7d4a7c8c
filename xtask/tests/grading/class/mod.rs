//! `cardlab grade`, as an instructor uses it. All the students are fictional.

mod archive;
mod brief;
mod by_hand;
mod course_rules;
mod files;
mod forms;
mod marks;
mod pages;
mod similar;

use assert_cmd::Command;
use itertools::Itertools;
use serde_json::Value;

use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, solution};

const FLIP: &str = "flip-cards";

impl TestDir {
    fn grade_command(&self, args: &[&str]) -> Command {
        let mut command = self.command(CARDLAB);
        command.args(["grade", "in", "--lang", "en"]).args(args);
        command.args((!lab_judge::can_confine()).then_some("--unconfined"));
        command
    }

    /// Grades the folder `in`, and gives what was said on standard error.
    pub(crate) fn grade(&self, args: &[&str]) -> String {
        let run = self.grade_command(args).assert().success();
        String::from_utf8_lossy(&run.get_output().stderr).into_owned()
    }

    pub(crate) fn gradebook(&self) -> Value {
        serde_json::from_str(&self.read("grades/grades.json")).expect("it is JSON")
    }

    /// A line for each student: the total, and each topic's verdict, score and flags.
    fn marks(&self) -> Vec<String> {
        let topic = |it: &Value| {
            let parts = [&it["verdict"], &it["score"]]
                .into_iter()
                .chain(list(&it["flags"]));
            parts.map(plain).join(" ")
        };
        let student = |it: &Value| {
            let topics = list(&it["topics"]).iter().map(topic).join(", ");
            format!("{} {}: {topics}", plain(&it["handle"]), it["score"])
        };
        list(&self.gradebook()["students"])
            .iter()
            .map(student)
            .collect()
    }

    /// What was not graded, each with its reason.
    fn unmatched(&self) -> String {
        let line = |it: &Value| format!("{}: {}", plain(&it["source"]), plain(&it["reason"]));
        list(&self.gradebook()["unmatched"])
            .iter()
            .map(line)
            .join("\n")
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("it is an array")
}

fn plain(value: &Value) -> String {
    value.as_str().map_or(value.to_string(), str::to_owned)
}

/// A right program, which is like no other with another `variable`.
fn right(topic: &str, variable: &str) -> String {
    format!("{}int {variable};\n", solution(topic, &[]))
}

/// A program that earns just the presentation credit.
fn prompting(variable: &str) -> String {
    right(RING, variable).replace("int main(void) {", "int main(void) { printf(\"Order: \");")
}
