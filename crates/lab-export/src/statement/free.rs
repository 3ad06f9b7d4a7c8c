//! An instructor's statement, which may have any headings or none.

use itertools::Itertools;
use lab_course::{Failure, ProblemFolder, markdown_blocks};
use lab_judge::Question;
use lab_kit::Lang;

use super::{Picture, Statement};

/// A heading with one of these words introduces an example.
const EXAMPLE_WORDS: [&str; 4] = ["example", "sample", "样例", "示例"];

/// A paragraph of at most this many characters before a listing is its label, such as `Input:`.
const LONGEST_LABEL: usize = 20;

/// Keeps all of `markdown` except its title, and the sections that repeat the judge's `samples`.
pub(super) fn parse(markdown: &str, samples: &[&Question], lang: Lang) -> Statement {
    let mut blocks = markdown_blocks(markdown);
    if blocks
        .first()
        .is_some_and(|it| it.starts_with('#') && !it.starts_with("##"))
    {
        blocks.remove(0);
    }
    let (mut task, mut remarks) = (Vec::<&str>::new(), Vec::new());
    for section in blocks.chunk_by(|_, next| !next.starts_with('#')) {
        if !shows_only(section, samples) {
            task.extend(section);
            continue;
        }
        for (index, &block) in section.iter().enumerate().skip(1) {
            let is_label = block.chars().count() <= LONGEST_LABEL
                && section.get(index + 1).is_some_and(|it| is_listing(it));
            remarks.extend((!is_label && !is_listing(block)).then_some(block));
        }
    }
    let heading = lang.pick("### About the example", "### 样例说明");
    if !remarks.is_empty() {
        remarks.insert(0, heading);
    }
    Statement {
        task: task.join("\n\n"),
        notes: remarks.join("\n\n"),
        ..Statement::default()
    }
}

fn is_listing(block: &str) -> bool {
    block.starts_with("```")
}

/// Whether `section` is an example, and each of its listings is a part of one of the `samples`.
fn shows_only(section: &[&str], samples: &[&Question]) -> bool {
    let heading = section[0].to_lowercase();
    let is_example =
        heading.starts_with('#') && EXAMPLE_WORDS.iter().any(|it| heading.contains(it));
    let is_sample = |listing: &&str| {
        let lines = listing.lines().filter(|line| !is_listing(line));
        let words = lines.flat_map(str::split_whitespace);
        let mut texts = samples.iter().flat_map(|it| [&it.input, &it.expected]);
        texts.any(|text| text.split_whitespace().eq(words.clone()))
    };
    let listings = section
        .iter()
        .copied()
        .filter(|it| is_listing(it))
        .collect_vec();
    is_example && !listings.is_empty() && listings.iter().all(is_sample)
}

pub(super) fn pictures(folder: &ProblemFolder) -> Result<Vec<Picture>, Failure> {
    let picture = |(number, (link, bytes)): (usize, (&str, &[u8]))| {
        let (_, ending) = link.rsplit_once('.')?;
        let ending = ending.to_lowercase();
        // HUSTOJ stops importing at a picture of any other kind.
        ["png", "jpg", "jpeg", "gif", "bmp", "svg"]
            .contains(&&*ending)
            .then(|| Picture {
                link: link.to_owned(),
                name: format!("picture-{number}.{ending}"),
                bytes: bytes.to_vec(),
            })
    };
    Ok((1..).zip(folder.pictures()?).filter_map(picture).collect())
}
