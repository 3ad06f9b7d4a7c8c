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
    let scratch = disk::scratch()?;
    let (folder, input) = (scratch.path(), format!("form.{old}"));
    fs::write(folder.join(&input), bytes).map_err(|error| cannot_write(folder, error))?;
    // With the user's own profile, a LibreOffice that is already open would ignore the request.
    let profile = format!("-env:UserInstallation={}/profile", url(folder));
    let args = [
        &profile,
        "--headless",
        "--convert-to",
        new,
        "--outdir",
        "new",
        &input,
    ];
    (Program::new(program).args(args).working_in(folder)).run(&[], &[], LIMITS)?;
    fs::read(folder.join(format!("new/form.{new}"))).map_err(|_| {
        Failure::from(text!(
            "LibreOffice could not convert it; open it in Office or WPS, and save it as .{new} with no password",
            "LibreOffice 未能转换此文件；请用 Office 或 WPS 打开，另存为不带密码的 .{new}",
        ))
    })
}

fn libreoffice() -> Option<PathBuf> {
    PROGRAMS.iter().find_map(|name| which::which(name).ok())
}

fn url(folder: &std::path::Path) -> String {
    let path = folder.to_string_lossy().replace('\\', "/");
    let path = path.replace('%', "%25").replace(' ', "%20");
    format!("file:///{}", path.trim_start_matches('/'))
}
