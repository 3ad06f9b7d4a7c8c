//! Cuts an FPS file into its items before any is decoded or parsed. Judges paste test data into the
//! file unchecked, and a stray byte in one problem must not spoil the others.

use memchr::{memchr, memmem};

/// The bytes of each `<item>`. The last may be cut short.
pub(super) fn items(xml: &[u8]) -> Vec<&[u8]> {
    let (mut items, mut start, mut at) = (Vec::new(), None, 0);
    while let Some(offset) = memchr(b'<', &xml[at..]) {
        let tag = at + offset;
        let rest = &xml[tag..];
        let ending: &[u8] = match rest {
            _ if rest.starts_with(b"<![CDATA[") => b"]]>",
            _ if rest.starts_with(b"<!--") => b"-->",
            _ => b">",
        };
        at = memmem::find(rest, ending).map_or(xml.len(), |it| tag + it + ending.len());
        let opens = is_tag(rest, b"<item");
        if opens {
            items.extend(start.replace(tag).map(|unclosed| &xml[unclosed..tag]));
        }
        if is_tag(rest, b"</item") || opens && xml[..at].ends_with(b"/>") {
            items.extend(start.take().map(|start| &xml[start..at]));
        }
    }
    items.extend(start.map(|unclosed| &xml[unclosed..]));
    items
}

/// Whether `xml` has the element that an FPS file starts with.
pub(super) fn has_root(xml: &[u8]) -> bool {
    memmem::find_iter(xml, b"<fps").any(|at| is_tag(&xml[at..], b"<fps"))
}

fn is_tag(xml: &[u8], start: &[u8]) -> bool {
    let next = xml.strip_prefix(start).and_then(<[u8]>::first);
    next.is_some_and(|it| it.is_ascii_whitespace() || b"/>".contains(it))
}
