//! Writes views as JSON. `docs/trace.md` describes the fields, which later releases must keep.

use super::View;
use super::model::{Row, Shape};
use crate::Lang;
use crate::json::{JsonObject, write_each};

impl View {
    pub(crate) fn write_json(&self, mut view: JsonObject<'_, '_>, lang: Lang) {
        view.value("title", self.0.title.get(lang));
        match &self.0.shape {
            Shape::Sequence { row, is_linked } => {
                view.value("kind", "sequence");
                view.value("linked", *is_linked);
                write_row(&mut view, row);
            }
            Shape::Ring { row, cursor } => {
                view.value("kind", "ring");
                view.value("cursor", cursor.map(|index| index as u64));
                write_row(&mut view, row);
            }
            Shape::Stack(row) => {
                view.value("kind", "stack");
                write_row(&mut view, row);
            }
            Shape::Graph { row, arcs } => {
                view.value("kind", "graph");
                write_row(&mut view, row);
                let mut all = view.array("arcs");
                for targets in arcs {
                    let mut own = all.array();
                    targets.iter().for_each(|&to| own.value(to as u64));
                }
            }
            Shape::Buckets(buckets) => {
                view.value("kind", "buckets");
                write_each(&mut view, "buckets", buckets, |mut bucket, (name, row)| {
                    bucket.value("name", name);
                    write_row(&mut bucket, row);
                });
            }
            Shape::Tree { row, children } => {
                view.value("kind", "tree");
                write_row(&mut view, row);
                write_each(
                    &mut view,
                    "children",
                    children,
                    |mut node, [left, right]| {
                        node.value("left", left.map(|index| index as u64));
                        node.value("right", right.map(|index| index as u64));
                    },
                );
            }
        }
        if let Some((title, first)) = &self.0.numbering {
            view.value("numbers_title", title.get(lang));
            view.value("first_number", *first as u64);
        }
        if let Some(title) = &self.0.notes_title {
            view.value("notes_title", title.get(lang));
        }
    }
}

fn write_row(parent: &mut JsonObject<'_, '_>, row: &Row) {
    write_each(parent, "items", &row.items, |mut object, item| {
        object.value("text", &item.text);
        if let Some(note) = &item.note {
            object.value("note", note);
        }
        for (name, is_set) in [("marked", item.is_marked), ("face_down", item.is_face_down)] {
            if is_set {
                object.value(name, true);
            }
        }
    });
    parent.value("cut", row.is_cut);
}
