//! The courses by name, and their prerequisites.

use lab_kit::{Lang, Text, text};

use crate::Graph;

const MOST_COURSES: usize = 40;

/// Each course's English and Chinese names, and the numbers (from 1) of its prerequisites.
const TEXTBOOK: [(&str, &str, &[usize]); 12] = [
    ("programming", "程序设计基础", &[]),
    ("discrete maths", "离散数学", &[1]),
    ("data structures", "数据结构", &[1, 2]),
    ("assembly", "汇编语言", &[1]),
    ("language design", "语言的设计和分析", &[3, 4]),
    ("architecture", "计算机原理", &[11]),
    ("compilers", "编译原理", &[3, 5]),
    ("operating systems", "操作系统", &[3, 6]),
    ("calculus", "高等数学", &[]),
    ("linear algebra", "线性代数", &[9]),
    ("physics", "普通物理", &[9]),
    ("numerical analysis", "数值分析", &[1, 9, 10]),
];

/// A course is identified by its index, which is also its vertex in the graph.
#[derive(Debug, Clone, Default)]
pub(super) struct Curriculum {
    names: Vec<Text<String>>,
    /// Each arc goes from a prerequisite to the course that needs it. No arc is repeated.
    arcs: Vec<(usize, usize)>,
}

impl Curriculum {
    pub(super) fn textbook() -> Curriculum {
        let mut curriculum = Curriculum::default();
        for (course, (en, zh, numbers)) in TEXTBOOK.into_iter().enumerate() {
            curriculum.names.push(Text::new(en, zh).to_strings());
            for number in numbers {
                curriculum.require(course, number - 1);
            }
        }
        curriculum
    }

    pub(super) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub(super) fn name(&self, course: usize, lang: Lang) -> &str {
        self.names[course].get(lang)
    }

    /// Finds the course that has this name in either language.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let is_named = |it: &Text<String>| it.en == name || it.zh == name;
        self.names.iter().position(is_named)
    }

    pub(super) fn find_or_add(&mut self, name: &str) -> Result<usize, Text<String>> {
        if let Some(course) = self.find(name) {
            return Ok(course);
        }
        if self.names.len() == MOST_COURSES {
            let why = text!(
                "There is room for only {MOST_COURSES} courses.",
                "课程不能超过 {MOST_COURSES} 门。",
            );
            return Err(why.to_strings());
        }
        self.names.push(Text::new(name, name).to_strings());
        Ok(self.names.len() - 1)
    }

    pub(super) fn require(&mut self, course: usize, needed: usize) {
        if !self.arcs.contains(&(needed, course)) {
            self.arcs.push((needed, course));
        }
    }

    pub(super) fn waive(&mut self, course: usize, needed: usize) {
        self.arcs.retain(|&arc| arc != (needed, course));
    }

    pub(super) fn prerequisites(&self, course: usize) -> impl Iterator<Item = usize> {
        let arriving = self.arcs.iter().filter(move |&&(_, to)| to == course);
        arriving.map(|&(from, _)| from)
    }

    pub(super) fn graph(&self) -> Graph {
        let mut graph = Graph::new(self.names.len());
        for &(from, to) in &self.arcs {
            graph.add_arc(from, to);
        }
        graph
    }
}
