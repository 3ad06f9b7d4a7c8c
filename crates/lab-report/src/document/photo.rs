//! A phone stores a photo as its sensor saw it, with an EXIF note on how to turn it upright.

use std::io::Cursor;

use exif::{Exif, In, Reader, Tag};
use serde::Serialize;

/// How to show a picture upright: mirror it if need be, then turn it clockwise.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Turn {
    is_mirrored: bool,
    degrees: u32,
}

impl Turn {
    pub(crate) fn of(picture: &[u8]) -> Turn {
        let orientation = |exif: Exif| {
            exif.get_field(Tag::Orientation, In::PRIMARY)?
                .value
                .get_uint(0)
        };
        let (is_mirrored, degrees) = match exif_of(picture).and_then(orientation) {
            Some(2) => (true, 0),
            Some(3) => (false, 180),
            Some(4) => (true, 180),
            Some(5) => (true, 270),
            Some(6) => (false, 90),
            Some(7) => (true, 90),
            Some(8) => (false, 270),
            _ => (false, 0),
        };
        Turn {
            is_mirrored,
            degrees,
        }
    }

    /// The size of the turned picture.
    pub(crate) fn upright(self, (width, height): (f64, f64)) -> (f64, f64) {
        match self.degrees {
            90 | 270 => (height, width),
            _ => (width, height),
        }
    }

    /// The picture without its note. Some word processors follow the note and some do not, so a
    /// document must do the turning itself.
    pub(crate) fn without_note(picture: &[u8]) -> Vec<u8> {
        /// The marker of the JPEG segment, its length, and `Exif\0\0`.
        const HEADER: usize = 10;
        let segment = exif_of(picture).and_then(|exif| {
            let start = picture
                .windows(exif.buf().len())
                .position(|it| it == exif.buf())?;
            Some(start.checked_sub(HEADER)?..start + exif.buf().len())
        });
        let mut bytes = picture.to_vec();
        bytes.drain(segment.unwrap_or_default());
        bytes
    }
}

fn exif_of(picture: &[u8]) -> Option<Exif> {
    let is_jpeg = picture.starts_with(b"\xFF\xD8");
    is_jpeg.then(|| {
        Reader::new()
            .read_from_container(&mut Cursor::new(picture))
            .ok()
    })?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sideways_photo_is_turned_once() {
        let note = b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        let photo = [b"\xFF\xD8", &note[..], b"\xFF\xD9"].concat();
        assert_eq!(Turn::of(&photo).degrees, 90);
        assert_eq!(Turn::of(&photo).upright((4.0, 3.0)), (3.0, 4.0));
        assert_eq!(Turn::without_note(&photo), b"\xFF\xD8\xFF\xD9");
        assert_eq!(Turn::of(b"\xFF\xD8\xFF\xD9").degrees, 0);
    }
}
