//! Runs a checked program with its memory recorded, and works out what its nodes are for.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use itertools::Itertools;
use lab_course::{DataFiles, Failure, Structure};
use lab_kit::{Lang, text};

use super::debug_info::DebugInfo;
use super::history::{History, Moment};
use super::layout::{Layout, Plan, Purpose, has_ring, lay_out};
use super::record;
use super::replay::{Context, replay};
use super::roles::{Role, role};
use super::values::Labels;
use crate::Source;
use crate::findings::{CheckedProgram, RunSettings};

/// `runtime/structure.c` reads from these files which globals and whose steps to record.
const GLOBALS_FILE: &str = "cardlab-globals";
const FUNCTIONS_FILE: &str = "cardlab-functions";

/// A larger global is recorded only if it may lead to nodes. Smaller ones may hold a node's text.
const LARGEST_PLAIN_GLOBAL: u64 = 16 << 10;

/// A runaway's structure is the same after this much output as after any more.
const MOST_OUTPUT_BYTES: u64 = 64 << 10;

/// A checked program whose memory we can make sense of.
pub(super) struct Recorder<'a> {
    program: &'a CheckedProgram,
    pub(super) source: &'a Source,
    pub(super) files: Vec<Vec<&'a str>>,
    info: DebugInfo,
    labels: Labels,
    taught: Option<Structure>,
}

/// One run.
pub(super) struct Recording<'a> {
    recorder: &'a Recorder<'a>,
    pub(super) history: History,
    plan: Plan,
    pub(super) stdout: String,
    pub(super) ending: Ending,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Normal,
    Fault,
    /// It was stopped in a loop or a recursion that seemed to have no end.
    Runaway,
}

impl<'a> Recorder<'a> {
    /// `None` if the program's debug information cannot be used. `taught` is the topic's structure.
    pub(super) fn new(
        program: &'a CheckedProgram,
        source: &'a Source,
        taught: Option<Structure>,
    ) -> Option<Recorder<'a>> {
        let info = DebugInfo::read(&program.executable)?;
        Some(Recorder {
            program,
            source,
            files: source
                .files
                .iter()
                .map(|it| it.text.lines().collect())
                .collect(),
            labels: Labels::new(&info.types),
            info,
            taught,
        })
    }

    /// Whether the program uses any struct that points to its own type.
    pub(super) fn has_node_types(&self) -> bool {
        self.info.types.node_types().next().is_some()
    }

    /// `typed` is the input in the program's own protocol.
    pub(super) fn record(&self, typed: &str, files: &DataFiles) -> Result<Recording<'_>, Failure> {
        self.record_within(typed, files, RunSettings::default())
    }

    pub(super) fn record_within(
        &self,
        typed: &str,
        files: &DataFiles,
        limits: RunSettings,
    ) -> Result<Recording<'_>, Failure> {
        let mut files = files.clone();
        let functions = self.info.functions.iter().map(|it| it.code.clone());
        let functions = self.ranges_as_bytes(functions);
        let globals = self.ranges_as_bytes(self.watched_globals());
        (files.given).insert(FUNCTIONS_FILE.to_owned(), functions.into());
        (files.given).insert(GLOBALS_FILE.to_owned(), globals.into());
        let settings = RunSettings {
            structure: 1,
            most_output: MOST_OUTPUT_BYTES,
            ..limits
        };
        let observed = self.program.run(typed, &files, settings)?;
        let context = Context {
            info: &self.info,
            labels: &self.labels,
            slide: observed.slide,
            place_of: &|address| self.program.place(&observed, address),
            files: &self.files,
        };
        let history = replay(&context, record::entries(&observed.structure));
        let ending = match observed.record.fault() {
            None => Ending::Normal,
            Some(("endless-loop" | "stack-overflow", ..)) => Ending::Runaway,
            Some(_) => Ending::Fault,
        };
        Ok(Recording {
            recorder: self,
            plan: self.plan(&history, ending),
            history,
            stdout: observed.run.stdout,
            ending,
        })
    }

    /// Those that lead to nodes come first, since the run-time takes only so many.
    fn watched_globals(&self) -> impl Iterator<Item = Range<u64>> {
        let typed = (self.info.globals.iter()).map(|it| (it, &self.info.types[it.type_id]));
        let wanted =
            typed.filter(|(_, own)| own.leads_to_nodes || own.size <= LARGEST_PLAIN_GLOBAL);
        let in_order = wanted.sorted_by_key(|(_, own)| !own.leads_to_nodes);
        in_order.map(|(global, own)| {
            let start = global.location.offset.cast_unsigned();
            start..start.saturating_add(own.size)
        })
    }

    fn ranges_as_bytes(&self, ranges: impl Iterator<Item = Range<u64>>) -> Vec<u8> {
        let numbers = |it: Range<u64>| [it.start.wrapping_sub(self.info.main), it.end - it.start];
        ranges
            .flat_map(numbers)
            .flat_map(u64::to_le_bytes)
            .collect()
    }

    fn plan(&self, history: &History, ending: Ending) -> Plan {
        let (mut roles, mut rings) = (BTreeMap::new(), BTreeSet::new());
        for type_id in self.info.types.node_types() {
            let Some(Moment { snapshot, .. }) = history.fullest(Some(type_id)) else {
                continue;
            };
            let role = role(&self.info.types[type_id].links, type_id, snapshot);
            // A cycle that the program gets stuck in is not taken for a circular list.
            if let Role::List { next, .. } = role
                && (self.taught == Some(Structure::CircularList)
                    || (ending != Ending::Runaway
                        && has_ring(snapshot, &snapshot.nodes_of(type_id), next)))
            {
                rings.insert(type_id);
            }
            roles.insert(type_id, role);
        }
        Plan { roles, rings }
    }
}

impl Recording<'_> {
    pub(super) fn lay_out(&self, moment: &Moment, purpose: Purpose, lang: Lang) -> Layout {
        lay_out(moment, &self.recorder.info.types, &self.plan, purpose, lang)
    }

    /// The structures as they are when they are complete. A ring that is still being built is a
    /// list, and that should not count.
    pub(super) fn structures(&self) -> BTreeSet<Structure> {
        let mut all = BTreeSet::new();
        for (&type_id, role) in &self.plan.roles {
            let plan = Plan {
                roles: BTreeMap::from([(type_id, role.clone())]),
                rings: self.plan.rings.clone(),
            };
            let types = &self.recorder.info.types;
            let fullest = self.history.fullest(Some(type_id));
            let layout = fullest.map(|it| lay_out(it, types, &plan, Purpose::Other, Lang::En));
            all.extend(layout.into_iter().flat_map(|layout| layout.structures));
        }
        all
    }

    /// Says which fields the nodes show, where they show several, and which a table shows.
    pub(super) fn key(&self, lang: Lang) -> Vec<String> {
        let Recorder { info, labels, .. } = self.recorder;
        let sentence = |&type_id| {
            let (name, fields) = (&info.types[type_id].name, labels.names(type_id));
            let list = fields.join(lang.pick(", ", "、"));
            let words = text!("Each {name} shows {list}.", "{name} 结点上依次是 {list}。");
            (fields.len() > 1).then(|| words.render(lang))
        };
        let mut key = Vec::from_iter(self.plan.roles.keys().filter_map(sentence));

        let fullest = self.history.fullest(None);
        let fullest = fullest.filter(|_| self.structures().contains(&Structure::ArrayOfLists));
        let pointers = fullest.iter().flat_map(|moment| &moment.snapshot.pointers);
        let mut entries = pointers.filter_map(|pointer| pointer.entry.as_ref());
        if let Some(entry) = entries.find(|it| it.index.is_some() && !it.text.is_empty()) {
            let (array, fields) = (&entry.array, labels.names(entry.type_id));
            let list = fields.join(lang.pick(", ", "、"));
            let words = text!(
                "Each element of {array} shows its index, and then {list}.",
                "{array} 的每个元素先标下标，再标 {list}。"
            );
            key.push(words.render(lang));
        }
        key
    }
}
