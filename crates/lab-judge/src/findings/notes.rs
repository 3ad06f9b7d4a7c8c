//! Words what a checked run noted without stopping the program.

use itertools::Itertools;
use lab_course::FindingKind;
use lab_kit::{Text, text};

use super::faults::ALLOCATED;
use super::reading::Reading;
use super::{Finding, Place};
use crate::Source;

/// A ring often drops its header node, once. A faulty deletion loses a node each time.
const FEWEST_UNLINKED: usize = 2;

/// One or two nodes may be lost with nothing unlinked: a header, or the last node of a ring.
const FEWEST_LOST_WITHOUT_UNLINKING: usize = 3;

impl Reading<'_> {
    /// The nodes that were lost, if any were.
    pub(super) fn leak(self) -> Option<Finding> {
        let lost = self.record().lines("lost");
        let lost =
            lost.filter_map(|[made, unlinked]| Some((self.place(made)?, self.place(unlinked))));
        let lost = lost.collect_vec();
        let commonest = |places: Vec<Place>| {
            let counts = places.into_iter().counts().into_iter();
            counts.map(|(place, count)| (count, place)).max()
        };
        if let Some((FEWEST_UNLINKED.., unlinked)) =
            commonest(lost.iter().filter_map(|it| it.1).collect())
        {
            let (allocated, _) = *lost.iter().find(|it| it.1 == Some(unlinked))?;
            let message = text!(
                "This line overwrites the last link to a node, and the node is never freed. Keep \
                 a pointer to a node that you remove, and free it.",
                "这一行改写了指向某个结点的指针，此后该结点再也无法访问，也没有被释放。\
                 删除结点时，应先用指针记下它，摘下后再释放。",
            );
            let finding = Finding::new(FindingKind::Leak, self.source, Some(unlinked), message);
            return Some(finding.with(ALLOCATED, self.source, Some(allocated)));
        }
        let (count, allocated) = commonest(lost.iter().map(|it| it.0).collect())?;
        let message = text!(
            "Nodes that are made here are lost: nothing points to them any more, and they are \
             never freed. Free each node when you remove it, or before you move past it for good.",
            "这里申请的结点丢失了：已经没有指针指向它们，却从未释放。删除结点或不再使用结点时，应当将其释放。",
        );
        let finding = Finding::new(FindingKind::Leak, self.source, Some(allocated), message);
        (count >= FEWEST_LOST_WITHOUT_UNLINKING).then_some(finding)
    }

    /// The last read of memory that had no value. Copying such memory is harmless, so this counts
    /// only if the program's behaviour depends on it.
    pub(super) fn unset_read(self) -> Option<Finding> {
        let notes = self.notes("unset-read").collect_vec();
        // A line that only copies, such as `a = b;`, is the less likely cause.
        let is_copy = |place: Place| {
            let line = place.text(self.source).unwrap_or_default();
            crate::regex!(r"^[\w\s*.>\[\]-]+=[\w\s*.>\[\]-]+;").is_match(line)
        };
        let used = notes.iter().find(|&&(place, _)| !is_copy(place));
        let &(place, allocated) = used.or(notes.first())?;
        Some(unset(self.source, place, None).with(ALLOCATED, self.source, allocated))
    }

    /// The first signed arithmetic whose result did not fit.
    pub(super) fn overflow(self) -> Option<Finding> {
        let (place, _) = self.notes("overflow").next()?;
        let message = text!(
            "The result of this arithmetic does not fit its type. An int holds up to 2147483647. \
             Use long long, and convert before you add or multiply.",
            "这一行的运算结果超出了其类型的范围。int 最大只能表示 2147483647；\
             请改用 long long，并在相加、相乘之前就转换类型。",
        );
        Some(Finding::new(
            FindingKind::Overflow,
            self.source,
            Some(place),
            message,
        ))
    }
}

/// The finding for a use of a value that was never set. `name` is its variable's, if that is known.
pub(super) fn unset(source: &Source, place: Place, name: Option<&str>) -> Finding {
    let Text { en, zh } = match name {
        Some(name) => text!("`{name}`", "变量 {name}").to_strings(),
        None => text!("a variable or a field", "某个变量或数据域").to_strings(),
    };
    let message = text!(
        "This line uses {en} before it has been given a value. Local variables and new blocks do \
         not start at 0, so the result is a matter of luck.",
        "这一行使用了{zh}，而它还没有赋值。局部变量和新申请的内存，初值并不是 0，结果对错全凭运气。",
    );
    Finding::new(FindingKind::Uninitialised, source, Some(place), message)
}
