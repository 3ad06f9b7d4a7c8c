//! A PDF may hold scripts. A browser keeps them away from our page, but would still run them in
//! its viewer, so a file in which we find one is not shown.

use std::io::Read;

use flate2::read::ZlibDecoder;
use lab_course::Failure;
use lab_kit::text;
use memchr::{memchr_iter, memmem};

/// The limit on all the compressed objects together, once they are unpacked.
const MOST_UNPACKED_BYTES: u64 = 64 << 20;

/// The same `bytes`, if they are a PDF in which no script is found.
pub(super) fn without_scripts(bytes: Vec<u8>) -> Result<Vec<u8>, Failure> {
    if memmem::find(&bytes[..bytes.len().min(1024)], b"%PDF-").is_none() {
        return Err(text!("It is not a PDF file.", "这不是 PDF 文件。").into());
    }
    let has_script = |text: &[u8]| places_of(b"JavaScript", text).next().is_some();
    match compressed_objects(&bytes) {
        Some(objects) if !has_script(&objects) && !has_script(&bytes) => Ok(bytes),
        Some(_) => Err(text!("It contains a script.", "其中含有脚本。").into()),
        None => Err(text!(
            "It is encrypted or damaged, so it could not be checked for scripts.",
            "文件已加密或已损坏，无法检查其中是否含有脚本。"
        )
        .into()),
    }
}

/// The contents of the file's object streams. `None` if one of them cannot be read.
fn compressed_objects(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut objects, mut end) = (Vec::new(), 0);
    for place in places_of(b"ObjStm", bytes) {
        // In a sound file, each of these names comes after the start of the previous stream.
        if place < end {
            return None;
        }
        end = place + memmem::find(&bytes[place..], b"stream")? + b"stream".len();
        let room = MOST_UNPACKED_BYTES - objects.len() as u64;
        let mut stream = ZlibDecoder::new(bytes[end..].trim_ascii_start()).take(room);
        stream.read_to_end(&mut objects).ok()?;
        if stream.limit() == 0 {
            return None;
        }
    }
    Some(objects)
}

/// Where `/name` occurs in `text`.
fn places_of<'a>(name: &'a [u8], text: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    memchr_iter(b'/', text).filter(move |&slash| starts_with_name(&text[slash + 1..], name))
}

/// Any letter of a name may be written as its code: `#4A` is `J`.
fn starts_with_name(mut text: &[u8], name: &[u8]) -> bool {
    name.iter().all(|&wanted| {
        let (letter, rest) = match text {
            [b'#', high, low, rest @ ..] => {
                let [high, low] = [high, low].map(|&digit| char::from(digit).to_digit(16));
                (high.zip(low).map(|(high, low)| high * 16 + low), rest)
            }
            [letter, rest @ ..] => (Some(u32::from(*letter)), rest),
            [] => (None, text),
        };
        text = rest;
        letter == Some(u32::from(wanted))
    })
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::read::ZlibEncoder;

    use super::*;

    fn with_object_stream(objects: &str) -> Vec<u8> {
        let mut file = b"%PDF-1.5\n1 0 obj <</Type/ObjStm>> stream\r\n".to_vec();
        let mut packed = ZlibEncoder::new(objects.as_bytes(), Compression::best());
        packed.read_to_end(&mut file).unwrap();
        [file, b"\nendstream".to_vec()].concat()
    }

    #[test]
    fn a_script_is_found_however_it_is_stored() {
        for (file, is_shown) in [
            (b"%PDF-1.4 (I know JavaScript) /Java".to_vec(), true),
            (with_object_stream("<</Type/Page>>"), true),
            (b"%PDF-1.4 <</S/JavaScript>>".to_vec(), false),
            (b"%PDF-1.4 <</S/#4aava#53cript>>".to_vec(), false),
            (with_object_stream(&"<</S/JavaScript>>".repeat(9)), false),
            (b"%PDF-1.5 /ObjStm stream\nencrypted".to_vec(), false),
        ] {
            let shown = String::from_utf8_lossy(&file).into_owned();
            assert_eq!(without_scripts(file).is_ok(), is_shown, "{shown}");
        }
    }
}
