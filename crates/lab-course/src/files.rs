//! The files of one topic, held in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use lab_kit::suite::Folder;
use lab_kit::text;
use serde::de::DeserializeOwned;

use crate::Failure;

/// A folder's files by their paths, which use `/` on every platform.
pub type Contents = BTreeMap<String, Vec<u8>>;

/// The files of a topic's crate or a problem's folder.
#[derive(Debug, Clone)]
pub struct Files {
    root: String,
    contents: Arc<Contents>,
    /// For a file that was translated from another judge's layout, its path on the disk.
    origins: Arc<BTreeMap<String, String>>,
}

/// A file that has been read as text.
#[derive(Debug, Clone, Hash)]
pub struct TextFile {
    /// The path from the workspace's root, or for a starter's file from its own folder.
    pub path: String,
    /// The text, decoded from any encoding, with LF line ends and no byte-order mark.
    pub text: String,
}

impl TextFile {
    pub(crate) fn new(path: impl Into<String>, text: String) -> TextFile {
        let path = path.into();
        TextFile { path, text }
    }

    /// Its path and its bytes, as an entry of [`Contents`].
    pub fn into_entry(self) -> (String, Vec<u8>) {
        (self.path, self.text.into_bytes())
    }
}

impl Files {
    /// The files under `root`, out of `all` the files of the workspace.
    pub fn under(root: &str, all: &[(&str, &[u8])]) -> Files {
        let root = format!("{root}/").trim_start_matches('/').to_owned();
        let contents = all
            .iter()
            .filter_map(|(path, bytes)| {
                Some((path.strip_prefix(&root)?.to_owned(), bytes.to_vec()))
            })
            .collect();
        Files {
            root,
            contents: Arc::new(contents),
            origins: Arc::default(),
        }
    }

    /// The files that were read from the folder `root`.
    pub(crate) fn new(root: &str, contents: Contents, origins: BTreeMap<String, String>) -> Files {
        Files {
            root: format!("{}/", root.trim_end_matches(['/', '\\'])),
            contents: Arc::new(contents),
            origins: Arc::new(origins),
        }
    }

    pub(crate) fn all(&self) -> &Contents {
        &self.contents
    }

    /// The path by which a user can find the file.
    pub(crate) fn shown(&self, path: &str) -> String {
        let real = self.origins.get(path).map_or(path, String::as_str);
        format!("{}{real}", self.root)
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.contents.contains_key(path)
    }

    pub(crate) fn bytes(&self, path: &str) -> Result<&[u8], Failure> {
        match self.contents.get(path) {
            Some(bytes) => Ok(bytes),
            None => Err(self.fault(path, text!("the file is missing", "缺少此文件"))),
        }
    }

    pub(crate) fn text(&self, path: &str) -> Result<TextFile, Failure> {
        let text = crate::disk::as_text(self.bytes(path)?);
        if text.contains(char::REPLACEMENT_CHARACTER) {
            let why = text!("save this file as UTF-8", "请将此文件另存为 UTF-8 编码");
            return Err(self.fault(path, why));
        }
        Ok(TextFile {
            path: self.shown(path),
            text,
        })
    }

    pub(crate) fn toml<T: DeserializeOwned>(&self, path: &str) -> Result<T, Failure> {
        toml::from_str(&self.text(path)?.text)
            .map_err(|error| self.fault(path, text!("{error}", "内容有误：{error}")))
    }

    /// A failure that names the file at `path`.
    pub(crate) fn fault(&self, path: &str, why: impl Into<Failure>) -> Failure {
        why.into().in_file(&self.shown(path))
    }
}

impl Folder for Files {
    /// Sorted, and including the files in subfolders.
    fn file_names(&self, folder: &str) -> Vec<String> {
        let folder = format!("{folder}/");
        let paths = self.contents.keys();
        paths
            .filter_map(|path| Some(path.strip_prefix(&folder)?.to_owned()))
            .collect()
    }

    fn contents(&self, path: &str) -> Option<Vec<u8>> {
        self.contents.get(path).cloned()
    }
}
