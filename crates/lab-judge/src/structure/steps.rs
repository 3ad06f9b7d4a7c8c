//! How a program's structure changes during one run, line by line.

use lab_course::shorten;
use lab_kit::view_model::{ViewData, draw_as_text};
use lab_kit::{Lang, Text, text, visible};

use super::layout::Purpose;
use super::recording::{Ending, Recorder, Recording};
use super::replay::line_text;

const MOST_STEPS: usize = 500;
const LONGEST_CODE: usize = 90;

/// The steps of one run, in one language.
#[derive(Debug, Clone, Default)]
pub struct Steps {
    /// The first of them.
    pub all: Vec<Step>,
    /// Sentences that say how to read the pictures.
    pub key: Vec<String>,
    /// Why there are no steps, or no more, unless the program has simply ended.
    pub notice: Option<String>,
}

/// A line that has changed a node or a pointer to one.
#[derive(Debug, Clone)]
pub struct Step {
    /// Which line it is, and its code.
    pub caption: String,
    /// The structure after it. What it has changed is marked.
    pub views: Vec<ViewData<String>>,
    /// How many nodes the structure has.
    pub nodes: usize,
}

impl Step {
    /// The structure, as a terminal shows it.
    pub fn picture(&self) -> String {
        draw_as_text(&self.views)
    }
}

impl Steps {
    pub(super) fn none(why: Text, lang: Lang) -> Steps {
        Steps {
            notice: Some(why.render(lang)),
            ..Steps::default()
        }
    }

    pub(super) fn of(recording: &Recording, recorder: &Recorder, lang: Lang) -> Steps {
        let history = &recording.history;
        let (mut all, mut is_cut) = (Vec::<Step>::new(), history.has_gaps || !history.is_complete);
        let (mut last_picture, mut last_place) = (String::new(), None);
        for moment in history.moments.iter().take_while(|it| !it.is_after_gap) {
            let Some(place) = moment.place.filter(|_| moment.is_change) else {
                continue;
            };
            // Marks alone do not make a picture new.
            let picture = draw_as_text(&recording.lay_out(moment, Purpose::Other, lang).views);
            if picture == last_picture || picture.is_empty() {
                continue;
            }
            // A node that one line makes and fills in, as `new` does, is one step.
            let is_same_statement = last_place == Some(place) && last_picture.contains('?');
            if is_same_statement {
                all.pop();
            }
            (last_picture, last_place) = (picture, Some(place));
            if all.len() == MOST_STEPS {
                is_cut = true;
                break;
            }
            let line = recorder.line_name(place, lang);
            let code = line_text(&recorder.files, place).trim().replace('\t', " ");
            let code: String = shorten(&code, LONGEST_CODE).chars().map(visible).collect();
            all.push(Step {
                caption: text!("{line}: {code}", "{line}：{code}").render(lang),
                views: recording.lay_out(moment, Purpose::Step, lang).views,
                nodes: moment.snapshot.nodes.len(),
            });
        }
        let notice = match recording.ending {
            _ if is_cut => Some(Text::new(
                "The run goes on, but these are all the steps that are shown. Try a smaller input.",
                "程序还在继续运行，后面的步骤不再显示。可以换一组较小的输入。",
            )),
            Ending::Fault => Some(Text::new(
                "The program stopped at a fault after this step.",
                "这一步之后程序出错，停止了运行。",
            )),
            Ending::Runaway => Some(Text::new(
                "The program keeps running after this step, but changes no pointer.",
                "这一步之后程序仍不结束，但不再改变任何指针。",
            )),
            Ending::Normal => None,
        };
        Steps {
            all,
            key: recording.key(lang),
            notice: notice.map(|notice| notice.render(lang)),
        }
    }
}
