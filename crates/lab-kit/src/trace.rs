//! Records how a structure changes step by step, and how many operations that takes.

use std::fmt::Display;

use itertools::Itertools;

use crate::json::{JsonObject, write_each};
use crate::view::draw;
use crate::{Lang, Signs, Text, View, columns, text};

/// The version of the JSON. It goes up when a field changes its meaning, but not for a new field.
const FORMAT: u32 = 1;

/// A list of frames, followed by counts of operations. A frame is a caption and some [`View`]s.
///
/// After a set number of frames, further frames are counted but not stored. A topic can therefore
/// run to the end of a large problem and report the total cost.
#[derive(Debug)]
pub struct Trace {
    lang: Lang,
    most_frames: usize,
    frames: Vec<Frame>,
    frames_left_out: u64,
    counts: Vec<Count>,
}

#[derive(Debug)]
struct Frame {
    caption: String,
    views: Vec<View>,
}

#[derive(Debug)]
struct Count {
    name: &'static str,
    label: &'static str,
    value: u64,
}

impl Trace {
    pub(crate) fn new(lang: Lang, most_frames: usize) -> Trace {
        Trace {
            lang,
            most_frames,
            frames: Vec::new(),
            frames_left_out: 0,
            counts: Vec::new(),
        }
    }

    /// The language of the captions. Use it to choose words that are inserted into a caption.
    pub fn lang(&self) -> Lang {
        self.lang
    }

    /// Records a step. `views` is called only if the frame is kept.
    pub fn frame<Views>(&mut self, caption: Text<impl Display>, views: impl FnOnce() -> Views)
    where
        Views: IntoIterator<Item = View>,
    {
        if self.frames.len() == self.most_frames {
            self.frames_left_out += 1;
            return;
        }
        self.frames.push(Frame {
            caption: caption.render(self.lang),
            views: views().into_iter().collect(),
        });
    }

    /// Records how many times an operation was done. `name` identifies the count in the JSON, and
    /// `label` is shown to people.
    pub fn count(&mut self, name: &'static str, label: Text, value: u64) {
        let label = label.get(self.lang);
        self.counts.push(Count { name, label, value });
    }

    pub(crate) fn to_text(&self) -> String {
        let signs = Signs::letters();
        let mut parts = Vec::new();
        for (number, Frame { caption, views }) in (1..).zip(&self.frames) {
            let picture = draw(views, self.lang, &signs);
            parts.push(format!("{number}. {caption}\n{picture}\n"));
        }
        if self.frames_left_out > 0 {
            let shown = self.frames.len();
            let all = shown as u64 + self.frames_left_out;
            let notice = text!(
                "Stopped at frame {shown} of {all}; --frames sets the limit.\n\
                 The counts are for the whole run.\n",
                "共 {all} 帧，只显示前 {shown} 帧（可用 --frames 调整）。\n\
                 下面的操作次数仍按全过程统计。\n",
            );
            parts.push(notice.render(self.lang));
        }
        let row = |count: &Count| [count.label.to_owned(), count.value.to_string()];
        let counts = columns::table(&self.counts.iter().map(row).collect_vec());
        let heading = self.lang.pick("Operations", "操作次数");
        parts.push(format!("{heading}\n{counts}\n"));
        parts.join("\n")
    }

    pub(crate) fn write_json(&self, topic: &str, trace: &mut JsonObject<'_, '_>) {
        trace.value("format", FORMAT);
        trace.value("topic", topic);
        trace.value("lang", self.lang.code());
        write_each(trace, "frames", &self.frames, |mut object, frame| {
            object.value("caption", &frame.caption);
            write_each(&mut object, "views", &frame.views, |object, view| {
                view.write_json(object, self.lang);
            });
        });
        trace.value("frames_left_out", self.frames_left_out);
        write_each(trace, "counts", &self.counts, |mut object, count| {
            object.value("name", count.name);
            object.value("label", count.label);
            object.value("value", count.value);
        });
    }
}
