//! Turns bytes into text. It detects UTF-8, UTF-16 or GBK while it reads.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Encoding, GBK, UTF_8};

const CHUNK_BYTES: usize = 64 * 1024;

/// The longest character in any of the encodings, and so also the longest byte-order mark.
const LONGEST_CHARACTER: usize = 4;

/// Decodes a stream a chunk at a time.
///
/// ASCII is the same in UTF-8 and GBK, so the encoding is chosen at the first byte that is not
/// ASCII. That is reliable, because none of the other characters allowed in a problem is valid
/// UTF-8 when it is saved as GBK.
pub(super) struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    chunk: Vec<u8>,
    /// Bytes that are read and not yet decoded.
    pending: Vec<u8>,
    /// `None` until a byte that is not ASCII has been read.
    chosen: Option<encoding_rs::Decoder>,
    ended: bool,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(source: impl Read + 'a) -> Decoder<'a> {
        Decoder {
            source: Box::new(source),
            chunk: vec![0; CHUNK_BYTES],
            pending: Vec::new(),
            chosen: None,
            ended: false,
        }
    }

    /// Whether all the text has been returned.
    pub(super) fn has_ended(&self) -> bool {
        self.ended
    }

    /// Reads once and appends what can be decoded. A broken character becomes U+FFFD.
    pub(super) fn read_into(&mut self, text: &mut String) -> io::Result<()> {
        self.ended = self.read_chunk()? == 0;
        if self.chosen.is_none() {
            let ascii = Encoding::ascii_valid_up_to(&self.pending);
            text.push_str(str::from_utf8(&self.pending[..ascii]).expect("ASCII is UTF-8"));
            self.pending.drain(..ascii);
            if self.can_choose() {
                self.chosen = Some(choose(&self.pending).new_decoder_without_bom_handling());
            }
        }
        if let Some(decoder) = &mut self.chosen {
            let room = decoder.max_utf8_buffer_length(self.pending.len());
            text.reserve(room.expect("a chunk is far too small to overflow"));
            // With this much space reserved, the decoder consumes every byte.
            let _ = decoder.decode_to_string(&self.pending, text, self.ended);
            self.pending.clear();
        }
        Ok(())
    }

    fn read_chunk(&mut self) -> io::Result<usize> {
        loop {
            match self.source.read(&mut self.chunk) {
                Ok(length) => {
                    self.pending.extend_from_slice(&self.chunk[..length]);
                    return Ok(length);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Whether all the bytes of the first non-ASCII character have been read.
    fn can_choose(&self) -> bool {
        self.pending.len() >= LONGEST_CHARACTER || self.pending.contains(&b'\n') || self.ended
    }
}

// starter: omit
/// A whole file as text, without its byte-order mark. A broken character becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    choose(bytes).decode(bytes).0.into_owned()
}

/// The encoding of `bytes`, which may stop in the middle of a character.
fn choose(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    match str::from_utf8(bytes) {
        Err(error) if error.error_len().is_some() || error.valid_up_to() == 0 => GBK,
        _ => UTF_8,
    }
}
