//! Converts `.doc` and `.xls` files with an installed LibreOffice.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use lab_course::Failure;
use lab_course::disk::{self, cannot_write};
use lab_judge::{Limits, Program};
use lab_kit::text;

use crate::Kind;

const LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory: 4 << 30,
    output: 200 << 20,
};

/// Its installers for Windows and macOS do not add it to the `PATH`.
const PROGRAMS: [&str; 4] = [
    "soffice",
    "libreoffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
];

pub(crate) fn to_new_format(bytes: &[u8], kind: Kind) -> Result<Vec<u8>, Failure> {
    let new = kind.extension();
    let old = new.trim_end_matches('x');
    let Some(program) = libreoffice() else {
        return Err(Failure::from(text!(
            "this is in the old .{old} format; open it in Office or WPS and save it as .{new}, or install LibreOffice",
            "这是旧的 .{old} 格式；请用 Office 或 WPS 打开，另存为 .{new}，或者安装 LibreOffice",
        )));
    };
    convert(program, bytes, old, new)?.ok_or_else(|| {
        Failure::from(text!(
            "LibreOffice could not convert it; open it in Office or WPS, and save it as .{new} with no password",
            "LibreOffice 未能转换此文件；请用 Office 或 WPS 打开，另存为不带密码的 .{new}",
        ))
    })
}

/// Converts the `bytes` of a `.docx` or `.xlsx` file, for a system that takes nothing newer.
pub fn to_old_format(bytes: &[u8], kind: Kind) -> Result<Vec<u8>, Failure> {
    let new = kind.extension();
    let old = new.trim_end_matches('x');
    let converted = libreoffice().map(|program| convert(program, bytes, new, old));
    converted.transpose()?.flatten().ok_or_else(|| {
        Failure::from(text!(
            "writing a .{old} file needs a working LibreOffice; write a .{new} file, and save it as .{old} in Office or WPS",
            "生成 .{old} 文件需要可用的 LibreOffice；请改为生成 .{new} 文件，再用 Office 或 WPS 另存为 .{old}",
        ))
    })
}

/// `from` and `to` are extensions. `None` if LibreOffice wrote nothing.
fn convert(
    program: PathBuf,
    bytes: &[u8],
    from: &str,
    to: &str,
) -> Result<Option<Vec<u8>>, Failure> {
    let scratch = disk::scratch()?;
    let (folder, input) = (scratch.path(), format!("form.{from}"));
    fs::write(folder.join(&input), bytes).map_err(|error| cannot_write(folder, error))?;
    // With the user's own profile, a LibreOffice that is already open would ignore the request.
    let profile = format!("-env:UserInstallation={}/profile", url(folder));
    let args = [
        &profile,
        "--headless",
        "--convert-to",
        to,
        "--outdir",
        "new",
        &input,
    ];
    (Program::new(program).args(args).working_in(folder)).run(&[], &[], LIMITS)?;
    Ok(fs::read(folder.join(format!("new/form.{to}"))).ok())
}

fn libreoffice() -> Option<PathBuf> {
    PROGRAMS.iter().find_map(|name| which::which(name).ok())
}

fn url(folder: &std::path::Path) -> String {
    let path = folder.to_string_lossy().replace('\\', "/");
    let path = path.replace('%', "%25").replace(' ', "%20");
    format!("file:///{}", path.trim_start_matches('/'))
}
