//! Reads views back from the JSON that `docs/trace.md` describes.

use lab_kit::view_model::{ItemData, Row, Shape};
use serde::de::{Deserialize, Deserializer, Error};
use serde_json::Value;

use super::View;

/// For serde's `deserialize_with`. lab-kit does not use serde, which every student would then
/// have to compile.
pub(in crate::figures) fn read_views<'de, D: Deserializer<'de>>(
    json: D,
) -> Result<Vec<View>, D::Error> {
    each(&Value::deserialize(json)?, view).ok_or_else(|| D::Error::custom("a malformed view"))
}

fn view(json: &Value) -> Option<View> {
    Some(View {
        title: text(&json["title"])?,
        shape: shape(json)?,
        numbering: text(&json["numbers_title"]).zip(index(&json["first_number"])),
        notes_title: text(&json["notes_title"]),
    })
}

fn shape(json: &Value) -> Option<Shape> {
    let bucket = |bucket: &Value| text(&bucket["name"]).zip(row(bucket));
    let children = |node: &Value| Some([index(&node["left"]), index(&node["right"])]);
    Some(match json["kind"].as_str()? {
        "sequence" => Shape::Sequence {
            row: row(json)?,
            is_linked: json["linked"] == true,
        },
        "ring" => Shape::Ring {
            row: row(json)?,
            cursor: index(&json["cursor"]),
        },
        "stack" => Shape::Stack(row(json)?),
        "buckets" => Shape::Buckets(each(&json["buckets"], bucket)?),
        "graph" => Shape::Graph {
            row: row(json)?,
            arcs: each(&json["arcs"], |targets| each(targets, index))?,
        },
        "tree" => Shape::Tree {
            row: row(json)?,
            children: each(&json["children"], children)?,
        },
        _ => return None,
    })
}

fn row(json: &Value) -> Option<Row> {
    Some(Row {
        items: each(&json["items"], item)?,
        is_cut: json["cut"] == true,
    })
}

fn item(json: &Value) -> Option<ItemData> {
    Some(ItemData {
        text: text(&json["text"])?,
        note: text(&json["note"]),
        is_marked: json["marked"] == true,
        is_face_down: json["face_down"] == true,
        ..ItemData::default()
    })
}

fn each<T>(array: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    array.as_array()?.iter().map(read).collect()
}

fn text(json: &Value) -> Option<String> {
    json.as_str().map(str::to_owned)
}

fn index(json: &Value) -> Option<usize> {
    json.as_u64()?.try_into().ok()
}
