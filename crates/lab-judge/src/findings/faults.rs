//! Words the fault that ended a checked run: what happened, and what usually causes it.

use lab_course::FindingKind::{self, *};
use lab_kit::{Message, Text, text};

use super::reading::Reading;
use super::{Finding, Place};
use crate::regex;

pub(super) const ALLOCATED: Text = Text::new("allocated", "申请于");
const FREED: Text = Text::new("freed", "释放于");
const CALLED: Text = Text::new("called by", "调用处");

/// The block on the heap that a fault concerns.
#[derive(Clone, Copy)]
struct Block {
    /// Of the fault's address from the start of the block.
    offset: i64,
    size: u64,
    allocated: Option<Place>,
    freed: Option<Place>,
}

impl Reading<'_> {
    /// The finding for the fault that ended the run, if one did.
    pub(super) fn fault(self) -> Option<Finding> {
        let (fault, _, depth) = self.record().fault()?;
        let finding = match (fault, self.block()) {
            ("stack-overflow", _) => return Some(self.stack_overflow(depth)),
            ("endless-loop", _) => return Some(self.loop_finding()),
            ("use-after-free", Some(block)) => self.use_after_free(block),
            ("double-free", Some(block)) => self.double_free(block),
            ("heap-overrun", Some(block)) => self.heap_overrun(block),
            ("variable-overrun", _) => self.variable_overrun(),
            ("bad-index", _) => self.bad_index()?,
            ("unset-pointer" | "unset-index", _) => self.unset(fault == "unset-pointer"),
            _ => self.plain_fault(fault)?,
        };
        // A short function such as `push` is often right, and its caller wrong.
        Some(finding.with(CALLED, self.source, self.caller()))
    }

    /// Whether the fault is a mistake even if the input made no sense to the program.
    pub(super) fn is_wrong_on_any_input(self) -> bool {
        match self.record().fault().map(|(fault, ..)| fault) {
            Some("use-after-free" | "double-free" | "invalid-free" | "ended-variable") => true,
            Some("heap-overrun") => self.block().is_some_and(|it| self.holds_one_pointer(it)),
            _ => false,
        }
    }

    fn block(self) -> Option<Block> {
        let (_, address, _) = self.record().fault()?;
        let [start, size, allocated, freed] = self.record().first("block")?;
        Some(Block {
            offset: address.wrapping_sub(start).cast_signed(),
            size,
            allocated: self.place(allocated),
            freed: self.place(freed),
        })
    }

    /// Whether it comes from something like `malloc(sizeof(Node *))`.
    fn holds_one_pointer(self, block: Block) -> bool {
        let allocation = block.allocated.and_then(|it| it.text(self.source));
        let pattern = regex!(r"alloc\s*\(\s*sizeof\s*\(?[\w\s*]+\)?\s*\)");
        matches!(block.size, 4 | 8) && allocation.is_some_and(|line| pattern.is_match(line))
    }

    fn here(self, kind: FindingKind, message: Message) -> Finding {
        Finding::new(kind, self.source, self.fault_place(), message)
    }

    fn line(self) -> String {
        let line = self.fault_place().and_then(|it| it.text(self.source));
        line.unwrap_or_default().to_owned()
    }

    fn plain_fault(self, fault: &str) -> Option<Finding> {
        let (kind, en, zh) = match fault {
            "null-pointer" if self.line().contains("scanf") => (
                Crash,
                "scanf was given a value where it needs an address. Put & before each variable \
                 that is not an array, and check that no pointer here is NULL.",
                "传给 scanf 的不是有效的地址。除数组外，每个变量前都要加 &；另请检查这里的指针是否为空。",
            ),
            "null-pointer" => (
                NullPointer,
                "This line uses a pointer that is NULL. Usually the structure is empty, or a loop \
                 has gone past the last node. Test the pointer before you use it.",
                "这一行使用了值为 NULL 的指针。常见原因是结构为空，或循环越过了最后一个结点。\
                 使用指针前请先判断它是否为空。",
            ),
            "invalid-free" => (
                InvalidFree,
                "This line frees an address that malloc or new did not return. It may be the \
                 address of a variable, or a pointer that has been moved since.",
                "这一行释放的地址不是 malloc 或 new 返回的。它可能是某个变量的地址，也可能是指针已经移动过。",
            ),
            "ended-variable" => (
                UseAfterFree,
                "This line uses a local variable through a pointer, after the function or block \
                 that declared it has ended. A node that must last longer needs malloc or new.",
                "这一行通过指针访问了一个局部变量，而定义它的函数或语句块已经结束。\
                 需要长期保留的结点应当用 malloc 或 new 申请。",
            ),
            "division-by-zero" => (
                Crash,
                "This line divides by zero, with / or with %. Often the divisor is a length that \
                 has become 0.",
                "这一行做除法或取余时，除数为 0。除数往往是某个已经减到 0 的长度。",
            ),
            "read-only" => (
                Crash,
                "This line changes memory that is read-only, such as a string in quotes. Copy the \
                 string into an array first.",
                "这一行修改了只读的内存，例如字符串常量。请先把字符串复制到数组中。",
            ),
            "abort" => (
                Crash,
                "The program was aborted here, by a failed assertion or an exception that nothing \
                 catches. Its stderr output says which.",
                "程序在这里中止，原因是断言不成立或异常没有被捕获。详情请看标准错误中的信息。",
            ),
            "bad-address" => (
                Crash,
                "This line uses an address that is not the program's. Look for a pointer with no \
                 value, an index far outside its array, or an argument that does not fit its \
                 format in scanf or printf.",
                "这一行访问了不属于本程序的地址。请检查：指针是否未赋值，下标是否远远超出数组范围，\
                 scanf、printf 的参数是否与格式符相符。",
            ),
            _ => return None,
        };
        Some(self.here(kind, text!("{en}", "{zh}")))
    }

    fn use_after_free(self, block: Block) -> Finding {
        let message = text!(
            "This line uses memory that has been freed. Read what you need from a node before you \
             free it, and make sure that no link or variable still points to it.",
            "这一行使用了已经释放的内存。应当先取出结点中要用的数据再释放，\
             并保证释放后不再有指针指向它。",
        );
        (self.here(UseAfterFree, message)).with(FREED, self.source, block.freed)
    }

    fn double_free(self, block: Block) -> Finding {
        let Text { en, zh } = match self.source.language() {
            crate::Language::Cpp => Text::new(
                " Copying an object that owns a pointer does this too, as passing it by value does.",
                "复制含有指针的对象（例如按值传参）也会造成这种错误。",
            ),
            _ => Text::new("", ""),
        };
        let message = text!(
            "This line frees memory that has already been freed. Usually two pointers lead to the \
             same node, or a freed node is still linked.{en}",
            "这一行释放的内存此前已经释放过。常见原因是两个指针指向同一个结点，\
             或结点释放后仍留在链表中。{zh}",
        );
        (self.here(DoubleFree, message)).with(FREED, self.source, block.freed)
    }

    fn heap_overrun(self, block: Block) -> Finding {
        let Block { offset, size, .. } = block;
        let [length] = self.record().first("size").unwrap_or([1]);
        let end = offset.saturating_add_unsigned(length);
        let Text { en, zh } = match offset {
            ..0 => Text::new(
                "Look for a negative index, as when an empty stack is popped.",
                "请检查下标是否为负，例如对空栈做了出栈操作。",
            ),
            _ if self.holds_one_pointer(block) => Text::new(
                "That is the size of a pointer: give sizeof the node's type, and not the type of a \
                 pointer to it.",
                "这只是一个指针的大小：sizeof 中应当写结点的类型，而不是指向结点的指针类型。",
            ),
            _ => Text::new(
                "Check the size that was asked for. An array of n elements has the indices 0 to \
                 n - 1, and a string needs one more byte for its '\\0'.",
                "请检查申请的大小。n 个元素的数组，下标是 0 到 n - 1；字符串还要多留一个字节存放 '\\0'。",
            ),
        };
        let finding = match offset {
            ..0 => self.here(
                OutOfBounds,
                text!(
                    "This line uses memory before the start of a block of {size} bytes. {en}",
                    "这一行访问的位置在一块 {size} 字节的内存之前。{zh}",
                ),
            ),
            _ => self.here(
                OutOfBounds,
                text!(
                    "This line needs {end} bytes of a block that has only {size}. {en}",
                    "这一行要用到一块内存的前 {end} 个字节，而它只有 {size} 个字节。{zh}",
                ),
            ),
        };
        finding.with(ALLOCATED, self.source, block.allocated)
    }

    fn variable_overrun(self) -> Finding {
        let known = (self.record().variable.as_ref()).zip(self.record().first("variable"));
        let Text { en, zh } = match known {
            Some((name, [size])) => text!(
                "`{name}`, which has {size} bytes",
                "变量 {name}（共 {size} 个字节）"
            )
            .to_strings(),
            None => text!("an array", "数组").to_strings(),
        };
        let message = text!(
            "This line goes outside {en}. An array of n elements has the indices 0 to n - 1, and \
             a string needs one more byte for its '\\0'.",
            "这一行超出了{zh}的范围。n 个元素的数组，下标是 0 到 n - 1；\
             字符串还要多留一个字节存放 '\\0'。",
        );
        self.here(OutOfBounds, message)
    }

    fn bad_index(self) -> Option<Finding> {
        let [index, length] = self.record().first("index")?.map(u64::cast_signed);
        let last = length.saturating_sub(1);
        let words = match (index, length) {
            (..0, _) => text!(
                "This line uses the index {index}, but indices start at 0. Usually a stack or a \
                 list is empty here, or a loop tests its bound too late.",
                "这一行使用了下标 {index}，而下标最小是 0。常见原因是栈或表已经为空，\
                 或循环条件中先取元素、后判断下标。",
            )
            .to_strings(),
            (_, 0) => text!(
                "This line uses the index {index}, which is past the end of the array. An array \
                 of n elements has the indices 0 to n - 1.",
                "这一行使用的下标 {index} 超出了数组的范围。n 个元素的数组，下标是 0 到 n - 1。",
            )
            .to_strings(),
            _ => text!(
                "This line uses the index {index} of an array whose indices are 0 to {last}. \
                 Either the array is too short, or the index goes too far.",
                "这一行使用了下标 {index}，而该数组的下标只能是 0 到 {last}。\
                 请检查数组是否开得太小，或下标是否算错。",
            )
            .to_strings(),
        };
        let Text { en, zh } = words;
        Some(self.here(OutOfBounds, text!("{en}", "{zh}")))
    }

    fn unset(self, is_pointer: bool) -> Finding {
        // The line that reads the value names the field, and the one that follows it may not.
        let (place, allocated) = match self.recent_unset_read() {
            Some((read, allocated)) => (Some(read), allocated),
            None => (self.fault_place(), None),
        };
        let Text { en, zh } = match (is_pointer, allocated) {
            (true, Some(_)) => Text::new(
                "This line uses a pointer that was never given a value. malloc and new do not \
                 clear a node, so set each of its links, to NULL if it leads nowhere.",
                "这一行使用了从未赋值的指针。malloc 和 new 不会把结点清零，\
                 新结点的每个指针域都要赋值，没有后继时应置为 NULL。",
            ),
            (true, None) => Text::new(
                "This line uses a pointer that was never given a value. Set it to NULL or to a \
                 node first. A function that gets a pointer by value cannot set it for its caller.",
                "这一行使用了从未赋值的指针。请先把它置为 NULL 或让它指向某个结点。\
                 注意：指针按值传入函数时，函数内的赋值不会改变调用者的指针。",
            ),
            (false, _) => Text::new(
                "This line uses an index that was never given a value. Local variables and new \
                 blocks do not start at 0.",
                "这一行用作下标的量从未赋值。局部变量和新申请的内存，初值并不是 0。",
            ),
        };
        Finding::new(Uninitialised, self.source, place, text!("{en}", "{zh}")).with(
            ALLOCATED,
            self.source,
            allocated,
        )
    }

    fn stack_overflow(self, depth: u64) -> Finding {
        let Some(call) = self.recursive_call() else {
            let message = text!(
                "The local variables of the function that starts or is called here do not fit on \
                 the stack. Make a large array global, or allocate it with malloc or new.",
                "这里定义或调用的函数，局部变量太大，栈中放不下。很大的数组应定义为全局变量，或用 malloc、new 申请。",
            );
            return self.here(StackOverflow, message);
        };
        // The exact depth depends on the machine.
        let depth = 10_u64.pow(depth.max(1).ilog10());
        let message = text!(
            "This recursive call went more than {depth} levels deep. Check that the function has \
             a case in which it stops, and that each call comes closer to that case.",
            "这里的递归调用已超过 {depth} 层。请检查递归是否有终止条件，每次调用是否都向终止条件靠近。",
        );
        Finding::new(StackOverflow, self.source, Some(call), message)
    }

    fn loop_finding(self) -> Finding {
        let message = text!(
            "This loop was still running when the program was stopped. Check that each round \
             changes what its condition tests. If it follows links, check that they end, and do \
             not form a cycle.",
            "程序被终止时，这个循环仍在运行。请检查每一轮是否都改变了循环条件中的变量；\
             如果是沿着指针遍历，请检查链表是否有结尾、是否连成了环。",
        );
        Finding::new(EndlessLoop, self.source, self.endless_loop(), message)
    }
}
