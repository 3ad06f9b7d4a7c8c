//! The one picture that is shown beside a finding or a wrong answer.

use itertools::Itertools;
use lab_course::FindingKind;
use lab_kit::view_model::{ViewData, draw_as_text};
use lab_kit::{Lang, Text, text};
use serde::{Deserialize, Serialize};

use super::history::Moment;
use super::layout::{Flaw, Purpose};
use super::recording::{Ending, Recorder, Recording};
use crate::findings::Place;
use crate::{Attempt, Remark};

const MOST_FLAWS: usize = 3;

/// A program's structure at one moment.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Picture {
    /// As a terminal shows it.
    pub text: String,
    /// What a figure is drawn from.
    #[serde(skip)]
    pub views: Vec<ViewData<String>>,
    /// That figure, once it has been drawn.
    pub svg: Option<String>,
}

/// When a picture was taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Occasion {
    Fault,
    Runaway,
    Loss,
    WrongOutput,
    End,
    Fullest,
}

/// A moment to draw, and the line that goes with it.
pub(super) struct Still<'a> {
    recording: &'a Recording<'a>,
    occasion: Occasion,
    purpose: Purpose,
    moment: &'a Moment,
    place: Option<Place>,
}

impl<'a> Still<'a> {
    /// `None` if the run does not show this kind of finding, or there is nothing to draw then.
    pub(super) fn of_finding(recording: &'a Recording, kind: FindingKind) -> Option<Still<'a>> {
        let history = &recording.history;
        let is_about_a_pointer = matches!(
            kind,
            FindingKind::NullPointer | FindingKind::UseAfterFree | FindingKind::DoubleFree
        );
        let (occasion, moment) = match (kind, recording.ending) {
            (FindingKind::Leak, _) => (
                Occasion::Loss,
                history.moments.iter().find(|it| !it.lost.is_empty())?,
            ),
            (FindingKind::EndlessLoop | FindingKind::StackOverflow, Ending::Runaway) => {
                (Occasion::Runaway, history.moments.last()?)
            }
            (_, Ending::Fault) if history.is_complete => (Occasion::Fault, history.moments.last()?),
            _ => return None,
        };
        let mut still = Still::new(recording, occasion, moment);
        if kind == FindingKind::Uninitialised {
            still.purpose = Purpose::UnsetUse;
        }
        (moment.has_nodes() || is_about_a_pointer).then_some(still)
    }

    /// Many programs print only after they have taken their structure apart. The fullest moment
    /// then says most.
    pub(super) fn of_wrong_answer(recording: &'a Recording, run: &Attempt) -> Option<Still<'a>> {
        let history = &recording.history;
        let chosen = match wrong_byte(recording, run) {
            Some(offset) => history.printing(offset).map(|(moment, place)| Still {
                place,
                ..Still::new(recording, Occasion::WrongOutput, moment)
            }),
            None => (history.moments.last())
                .filter(|_| history.is_complete && recording.ending == Ending::Normal)
                .map(|last| Still::new(recording, Occasion::End, last)),
        };
        let fullest = || {
            Some(Still::new(
                recording,
                Occasion::Fullest,
                history.fullest(None)?,
            ))
        };
        chosen
            .filter(|it| !it.moment.snapshot.nodes.is_empty())
            .or_else(fullest)
    }

    fn new(recording: &'a Recording, occasion: Occasion, moment: &'a Moment) -> Still<'a> {
        Still {
            recording,
            occasion,
            purpose: Purpose::Other,
            moment,
            place: moment.place,
        }
    }

    pub(super) fn remarks(&self, recorder: &Recorder, lang: Lang) -> Vec<Remark> {
        let layout = self.recording.lay_out(self.moment, self.purpose, lang);
        if layout.views.is_empty() {
            return Vec::new();
        }
        let picture = Picture {
            text: draw_as_text(&layout.views),
            views: layout.views,
            svg: None,
        };
        let flaws = layout.flaws.iter().map(|flaw| flaw.describe(lang)).unique();
        let notes = self
            .recording
            .key(lang)
            .into_iter()
            .chain(flaws.take(MOST_FLAWS));
        let notes = notes.collect_vec().join(lang.pick(" ", ""));
        let mut remarks = vec![
            Remark::Fact(self.heading(recorder, lang)),
            Remark::Picture(picture),
        ];
        remarks.extend((!notes.is_empty()).then_some(Remark::Fact(notes)));
        remarks
    }

    fn heading(&self, recorder: &Recorder, lang: Lang) -> String {
        let line = self.place.map(|place| recorder.line_name(place, lang));
        let line = line.unwrap_or_else(|| lang.pick("the program", "程序").to_owned());
        let words = match self.occasion {
            Occasion::Fault => text!("Your structure at that moment:", "出错时你的数据结构："),
            Occasion::Runaway => text!(
                "Your structure while the program kept running:",
                "程序停不下来时你的数据结构："
            ),
            Occasion::Loss => text!(
                "Your structure after {line}, when the first node was lost:",
                "{line}执行后丢失了第一个结点，此时你的数据结构："
            ),
            Occasion::WrongOutput => text!(
                "Your structure when {line} printed the first difference:",
                "{line}输出第一处不同时，你的数据结构："
            ),
            Occasion::End => text!(
                "Your structure when the program ended:",
                "程序结束时你的数据结构："
            ),
            Occasion::Fullest => text!(
                "Your structure at its largest, after {line}:",
                "你的数据结构规模最大时（{line}执行后）："
            ),
        };
        words.render(lang)
    }
}

/// Where the first difference is among the bytes that the program wrote. `None` if the difference
/// is that the output ends too soon, or the checked program printed something else.
fn wrong_byte(recording: &Recording, run: &Attempt) -> Option<u64> {
    let visible = |text: &str| text.replace(char::is_whitespace, "");
    let text = &recording.stdout;
    let mut characters = text.char_indices().filter(|(_, c)| !c.is_whitespace());
    let (at, _) = characters.nth(run.characters_before_difference())?;
    if !visible(&run.run.stdout).starts_with(&visible(&text[..at])) {
        return None;
    }
    // The output has been decoded. If its length has changed, it was in GBK.
    let in_gbk = |c: char| if c.is_ascii() { 1 } else { 2 };
    Some(match text.len() as u64 == recording.history.printed {
        true => at as u64,
        false => text[..at].chars().map(in_gbk).sum(),
    })
}

impl Flaw {
    fn describe(&self, lang: Lang) -> String {
        match self {
            Flaw::FreedLink { node, link } => text!(
                "The link `{link}` of node {node} is dangling: it leads to a node that was freed.",
                "结点 {node} 的 {link} 是悬空指针，它指向的结点已经释放。"
            )
            .render(lang),
            Flaw::UnsetLink { node, link } => text!(
                "The link `{link}` of node {node} was never set, or does not lead to a node.",
                "结点 {node} 的 {link} 没有赋值，或者指向的不是结点。"
            )
            .render(lang),
            Flaw::Cycle { from, to } => text!(
                "Node {from} links back to node {to}, so following the links never reaches NULL.",
                "结点 {from} 又指回了结点 {to}，形成了环，沿着指针永远走不到 NULL。"
            )
            .render(lang),
            Flaw::Lost => Text::new(
                "A lost node was not freed, and no pointer leads to it any more.",
                "丢失的结点没有释放，也不再有指针能找到它。",
            )
            .render(lang),
        }
    }
}

impl Recorder<'_> {
    /// The file is named only if there are several.
    pub(super) fn line_name(&self, place: Place, lang: Lang) -> String {
        let (line, files) = (place.line, &self.source.files);
        match files.get(place.file).filter(|_| files.len() > 1) {
            Some(file) => {
                let file = &file.name;
                text!("{file}:{line}", "{file} 第 {line} 行").render(lang)
            }
            None => text!("line {line}", "第 {line} 行").render(lang),
        }
    }
}
