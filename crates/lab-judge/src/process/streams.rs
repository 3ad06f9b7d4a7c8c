//! A process's standard streams.
//!
//! They are anonymous files, not pipes. A file never fills up and has no other end to wait for, so
//! neither unread input nor a child that keeps the output open can block the grader.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use lab_kit::decode;

pub(super) struct Streams {
    stdin: File,
    stdout: File,
    stderr: File,
}

impl Streams {
    pub(super) fn new(input: &[u8]) -> io::Result<Streams> {
        let mut stdin = nameless_file()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        Ok(Streams {
            stdin,
            stdout: nameless_file()?,
            stderr: nameless_file()?,
        })
    }

    pub(super) fn files(&self) -> [&File; 3] {
        [&self.stdin, &self.stdout, &self.stderr]
    }

    pub(super) fn longest_output(&self) -> io::Result<u64> {
        let (stdout, stderr) = (self.stdout.metadata()?, self.stderr.metadata()?);
        Ok(stdout.len().max(stderr.len()))
    }

    /// Standard output and standard error, each ready to be read from its start.
    pub(super) fn into_outputs(mut self) -> io::Result<[File; 2]> {
        self.stdout.rewind()?;
        self.stderr.rewind()?;
        Ok([self.stdout, self.stderr])
    }

    /// The process shared our file offset, so the offset moved if it read anything.
    pub(super) fn was_input_read(&mut self) -> io::Result<bool> {
        Ok(self.stdin.stream_position()? > 0)
    }
}

/// Reads at most `limit` bytes of an output as text.
pub(super) fn read_text(output: &File, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    output.take(limit).read_to_end(&mut bytes)?;
    Ok(decode(&bytes))
}

fn nameless_file() -> io::Result<File> {
    cfg_select! {
        target_os = "linux" => {
            Ok(rustix::fs::memfd_create("stream", rustix::fs::MemfdFlags::CLOEXEC)?.into())
        }
        _ => tempfile::tempfile(),
    }
}
