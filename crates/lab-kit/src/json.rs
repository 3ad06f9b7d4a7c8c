//! Writes results as JSON, for `--json`.

use json_writer::{JSONObjectWriter, PrettyJSONWriter};

/// A JSON object that is being written. Its closing brace is written when it is dropped.
pub type JsonObject<'a, 'json> = JSONObjectWriter<'a, PrettyJSONWriter<'json>>;

/// Returns the text of one JSON object. `write` adds the fields.
pub fn json(write: impl FnOnce(&mut JsonObject<'_, '_>)) -> String {
    let mut text = String::new();
    write(&mut JsonObject::new(&mut PrettyJSONWriter::new(&mut text)));
    text + "\n"
}

/// Writes the field `name` as an array, with an object for each of `things`.
pub fn write_each<T>(
    parent: &mut JsonObject<'_, '_>,
    name: &str,
    things: &[T],
    write_one: impl Fn(JsonObject<'_, '_>, &T),
) {
    let mut array = parent.array(name);
    for thing in things {
        write_one(array.object(), thing);
    }
}
