//! A check together with its input and its snapshot.

use lab_kit::suite::{Check, Kind};
use lab_kit::text;

use crate::{Failure, Files};

/// One run to make, and what it should print.
#[derive(Debug, Clone)]
pub struct Case {
    /// Which run this is.
    pub check: Check,
    /// What the case is for. Empty if the manifest does not say.
    pub purpose: String,
    /// Standard input.
    pub input: Vec<u8>,
    /// The output that the snapshot records.
    pub expected: String,
}

impl Case {
    pub(crate) fn load(files: &Files, check: Check, purpose: &str) -> Result<Case, Failure> {
        let input = match &check.input_path {
            // A case is normalised, however it was saved. Other inputs test unusual forms, so they
            // stay as they are.
            Some(path) if check.kind == Kind::Case => {
                format!("{}\n", files.text(path)?.text.trim()).into_bytes()
            }
            Some(path) => files.bytes(path)?.to_vec(),
            None => Vec::new(),
        };
        let expected = read_snapshot(files, &check.snapshot_path())?;
        Ok(Case {
            check,
            purpose: purpose.to_owned(),
            input,
            expected,
        })
    }
}

/// Reads insta's format directly, so that no setting of insta's can turn a failure into a pass.
fn read_snapshot(files: &Files, path: &str) -> Result<String, Failure> {
    if !files.has(path) {
        let why = text!(
            "the snapshot is missing; run `cargo test`, read the .snap.new file that it writes, and rename it to .snap",
            "缺少此快照；请运行 cargo test，核对生成的 .snap.new 文件后，将其改名为 .snap",
        );
        return Err(files.fault(path, why));
    }
    let file = files.text(path)?;
    let after_opening = file.text.strip_prefix("---\n");
    let Some((_header, body)) = after_opening.and_then(|text| text.split_once("\n---\n")) else {
        let why = text!(
            "a snapshot starts with a header between two `---` lines",
            "快照的开头应有夹在两行“---”之间的文件头",
        );
        return Err(files.fault(path, why));
    };
    // insta keeps no record of the final line end, and every output of ours has exactly one.
    Ok(format!("{}\n", body.trim_end()))
}
