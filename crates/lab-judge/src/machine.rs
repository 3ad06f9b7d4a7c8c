//! Recognises failures of this machine, so that no student loses marks for them.

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::text;

use crate::process::{Allowance, Signal};
use crate::{Ending, Limits, Run, Source};

/// What compilers and linkers print when the system fails or when they crash.
const COMPILER_TROUBLES: [&str; 19] = [
    "No space left on device",
    "not enough space on the disk",
    "Disk quota exceeded",
    "Read-only file system",
    "Input/output error",
    "Too many open files",
    "Resource temporarily unavailable",
    "Cannot allocate memory",
    "out of memory allocating",
    "LLVM ERROR: out of memory",
    "memory allocation of ",
    "memory exhausted",
    "cannot open output file",
    "cannot execute '",
    "cannot execute ‘",
    "unable to execute command",
    "signal terminated program",
    "terminated with signal",
    "internal compiler error",
];

/// What they print when a file reaches a size limit, either ours or the machine's.
const FILE_TOO_LARGE: [&str; 3] = ["File size limit exceeded", "File too large", "SIGXFSZ"];

/// What is printed when a program cannot start, before any of its own code has run.
const START_TROUBLES: [&str; 6] = [
    "cannot open shared object file",
    "not found (required by",
    "Library not loaded:",
    "Error occurred during initialization of VM",
    "insufficient memory for the Java Runtime Environment",
    "Fatal Python error: init",
];

/// The exit statuses for such failures on Windows: a DLL is missing, is wrong, or cannot start.
const WINDOWS_START_TROUBLES: [u32; 4] = [0xC000_007B, 0xC000_0135, 0xC000_0139, 0xC000_0142];

/// Whether a compiler failed because a file that it wrote reached a size limit.
pub(crate) fn wrote_too_much(run: &Run, source: &Source) -> bool {
    run.ending.signal() == Some(Signal::FileTooLarge)
        || own_line_with(&FILE_TOO_LARGE, run, source).is_some()
}

/// Returns an error if this machine is the reason why a compiler's `run` on `source` failed.
pub(crate) fn fault_in_compiling(run: &Run, source: &Source, limits: Limits) -> Option<Failure> {
    let status = run.ending.status().ok()?;
    if wrote_too_much(run, source) {
        return Allowance::FileSize.shortage(limits).map(too_little);
    }
    let said = own_line_with(&COMPILER_TROUBLES, run, source)
        .or_else(|| own_line_with(&START_TROUBLES, run, source));
    let has_crashed = status.code().is_none_or(|code| code < 0);
    let said = (said.map(str::to_owned)).or_else(|| has_crashed.then(|| status.to_string()))?;
    Some(Failure::from(text!(
        "the compiler could not finish on this machine. Check its free disk space and memory, and try again. The compiler said: {said}",
        "编译器在本机上未能正常完成。请检查磁盘空间和内存是否充足，然后重试。编译器的提示：{said}",
    )))
}

/// Returns an error if this machine may be the reason why a program's `run` gave no right answer.
pub(crate) fn fault_in_running(run: &Run, limits: Limits) -> Option<Failure> {
    let Ending::Exited(status) = run.ending else {
        return None;
    };
    let signal = run.ending.signal();
    let explains_the_run = |&(allowance, allowed): &(Allowance, u64)| match allowance {
        // Java and Python go on after a write that fails.
        Allowance::FileSize => signal == Some(Signal::FileTooLarge) || run.output_bytes >= allowed,
        Allowance::Time => signal == Some(Signal::Stop),
        Allowance::Stack => signal == Some(Signal::BadAddress),
        Allowance::Memory => !status.success(),
    };
    let mut shortages = Allowance::ALL.iter().filter_map(|it| it.shortage(limits));
    if let Some(shortage) = shortages.find(explains_the_run) {
        return Some(too_little(shortage));
    }

    let code = status.code().filter(|&code| code != 0 && !run.has_read)?;
    let said = if WINDOWS_START_TROUBLES.contains(&code.cast_unsigned()) {
        status.to_string()
    } else {
        line_with(&START_TROUBLES, run)?.to_owned()
    };
    Some(Failure::from(text!(
        "the program compiled, but this machine cannot start it: {said}",
        "程序已通过编译，但本机无法启动它：{said}",
    )))
}

fn too_little((allowance, allowed): (Allowance, u64)) -> Failure {
    let kib = allowed / 1024;
    let what = match allowance {
        Allowance::FileSize => text!(
            "files of at most {kib} KiB (ulimit -f)",
            "单个文件最大 {kib} KiB（ulimit -f）"
        ),
        Allowance::Time => text!(
            "{allowed} s of CPU time (ulimit -t)",
            "CPU 时间最多 {allowed} 秒（ulimit -t）"
        ),
        Allowance::Stack => text!(
            "a stack of at most {kib} KiB (ulimit -s)",
            "栈最大 {kib} KiB（ulimit -s）"
        ),
        Allowance::Memory => text!(
            "at most {kib} KiB of memory (ulimit -v or -d)",
            "内存最多 {kib} KiB（ulimit -v 或 -d）"
        ),
    };
    let (en, zh) = (what.en, what.zh);
    Failure::from(text!(
        "this machine allows {en}, which is less than a program is promised and may be why this one failed. Raise that limit, and try again.",
        "本机限定{zh}，低于评测应提供的额度，程序可能因此而失败。请调高这项限制后重试。",
    ))
}

/// Like [`line_with`], but ignores phrases that appear in the source, since a compiler quotes it.
fn own_line_with<'a>(phrases: &[&str], run: &'a Run, source: &Source) -> Option<&'a str> {
    let is_in_source = |phrase: &str| source.texts().any(|(_, text)| text.contains(phrase));
    let phrases = phrases.iter().copied().filter(|it| !is_in_source(it));
    line_with(&phrases.collect_vec(), run)
}

/// The first line of either output that has one of the `phrases`.
fn line_with<'a>(phrases: &[&str], run: &'a Run) -> Option<&'a str> {
    let mut lines = run.stderr.lines().chain(run.stdout.lines());
    lines.find(|line| phrases.iter().any(|phrase| line.contains(phrase)))
}
