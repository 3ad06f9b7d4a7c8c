//! The pictures of a student's notes or an instructor's statement.

use std::path::{Path, PathBuf};

use imagesize::ImageType;
use lab_course::{Failure, disk};
use lab_judge::regex;
use lab_kit::{Text, text};
use percent_encoding::percent_decode_str;

use crate::document::{Figure, Turn};

const MOST_MIB: u64 = 20;

/// The error ends a sentence that starts with the picture's name.
pub(super) fn load(folder: &Path, root: &Path, path: &str, caption: &str) -> Result<Figure, Text> {
    let spellings = [path.into(), percent_decode_str(path).decode_utf8_lossy()];
    let mut found = spellings
        .iter()
        .flat_map(|it| folder.join(it.replace('\\', "/")).canonicalize());
    let file: PathBuf = found
        .find(|file| file.starts_with(root) && file.is_file())
        .ok_or(Text::new(
            "is not in your folder; put it beside the notes",
            "不在你的文件夹中，请把它放到 notes.md 旁边",
        ))?;
    let bytes = disk::read_at_most(&file, MOST_MIB).map_err(|_| {
        Text::new(
            "cannot be read, or is over 20 MiB",
            "无法读取，或者超过了 20 MiB",
        )
    })?;
    // The report does the numbering.
    let caption = regex!(r"(?i)^(?:图|figure|fig\.)\s*[0-9][0-9.-]*[:：\s]*").replace(caption, "");
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    figure(bytes, if caption.is_empty() { &stem } else { &caption })
}

/// The error ends a sentence that starts with the picture's name.
pub(crate) fn figure(bytes: Vec<u8>, caption: &str) -> Result<Figure, Text> {
    let unfit = Text::new(
        "is not a PNG, JPEG or GIF; save it in one of those formats",
        "不是 PNG、JPEG 或 GIF 格式，请另存为其中之一",
    );
    let format = match imagesize::image_type(&bytes) {
        Ok(ImageType::Png) => "png",
        Ok(ImageType::Jpeg) => "jpeg",
        Ok(ImageType::Gif) => "gif",
        _ => return Err(unfit),
    };
    let size = imagesize::blob_size(&bytes)
        .ok()
        .filter(|size| size.width > 0 && size.height > 0);
    let size = size
        .map(|size| (size.width as f64, size.height as f64))
        .ok_or(unfit)?;
    let size = Turn::of(&bytes).upright(size);
    Ok(Figure::new(caption, format, bytes, size))
}

/// The school's logo, for the cover.
pub(crate) fn logo(path: &Path) -> Result<Figure, Failure> {
    let logo = figure(disk::read_at_most(path, MOST_MIB)?, "").map_err(|Text { en, zh }| {
        let path = path.display();
        Failure::from(text!("the logo {path} {en}", "校徽图片 {path} {zh}"))
    });
    logo.map(Figure::into_logo)
}
