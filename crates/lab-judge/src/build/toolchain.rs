//! Finding the compilers on this machine.

use std::env::{self, consts::EXE_EXTENSION};
use std::path::{self, Path, PathBuf};

use itertools::{Itertools, iproduct};
use lab_course::Failure;
use lab_kit::{Text, text};

use crate::folder::entries_starting;
use crate::{Language, Limits, Program, regex};

/// Where Windows installers put MinGW, under a drive or a folder of programs. None adds it to
/// the `PATH`.
const MINGW_FOLDERS: [&str; 12] = [
    "Dev-Cpp/MinGW64",
    "Dev-Cpp/MinGW32",
    "Dev-Cpp",
    "Embarcadero/Dev-Cpp/TDM-GCC-64",
    "RedPanda-Cpp/mingw64",
    "CodeBlocks/MinGW",
    "MinGW",
    "mingw64",
    "mingw32",
    "TDM-GCC-64",
    "msys64/ucrt64",
    "msys64/mingw64",
];

/// Makes Python print its version and its real executable, which a launcher or a shim hides.
const ASK_PYTHON: &str = "import sys; assert sys.version_info >= (3, 7); \
    print('Python', sys.version.split()[0]); print(getattr(sys, '_base_executable', sys.executable))";

/// A compiler or an interpreter that has been found and runs.
#[derive(Debug)]
pub(super) struct Tool {
    pub(super) language: Language,
    pub(super) path: PathBuf,
    /// Its name and version, as it reports them.
    pub(super) version: String,
}

impl Tool {
    /// The first candidate that works. A setting, if there is one, is the only candidate.
    pub(super) fn find(language: Language, limits: Limits) -> Result<Tool, Failure> {
        let (setting, names) = names(language);
        let probe = |path: PathBuf| Tool::probe(language, path, limits);
        if let Some(chosen) = env::var_os(setting).filter(|chosen| !chosen.is_empty()) {
            // cmd keeps the quotes that people put around a path with spaces.
            let chosen = chosen.to_string_lossy();
            let chosen = chosen.trim().trim_matches('"');
            return which::which(chosen).ok().and_then(probe).ok_or_else(|| {
                let name = names[0];
                Failure::from(text!(
                    "{setting} is set to {chosen}, which does not run; set it to the full path of \
                     {name}",
                    "{setting} 指定的 {chosen} 无法运行；请将其设为 {name} 的完整路径",
                ))
            });
        }
        let on_path = names.iter().flat_map(which::which_all).flatten();
        let elsewhere = usual_folders(language).into_iter();
        let elsewhere = elsewhere.map(|folder| folder.join(names[0]).with_extension(EXE_EXTENSION));
        let mut candidates = on_path.chain(elsewhere.filter(|path| path.is_file()));
        candidates.find_map(probe).ok_or_else(|| missing(language))
    }

    fn probe(language: Language, path: PathBuf, limits: Limits) -> Option<Tool> {
        let mut path = path::absolute(path).ok()?;
        let ask = |path: &Path, args: &[&str]| {
            // Run it outside the student's folder, where a file could select another toolchain.
            let program = Program::new(path).args(args).within(env::temp_dir(), None);
            let run = program.env("PYTHONUTF8", "1").run(&[], &[], limits).ok()?;
            run.ending.is_success().then(|| run.stdout + &run.stderr)
        };
        let answer = match language {
            Language::C | Language::Cpp => ask(&path, &["--version"])?,
            Language::Java => ask(&path, &["-version"])?,
            Language::Python => ask(&path, &["-I", "-X", "utf8", "-c", ASK_PYTHON])?,
            Language::Rust => {
                let root = ask(&path, &["--print", "sysroot"])?;
                let rustc = Path::new(root.lines().next()?).join("bin").join("rustc");
                path = rustc.with_extension(EXE_EXTENSION);
                ask(&path, &["--version"])?
            }
        };
        // Java may first say that it has picked up options.
        let mut lines = answer.lines().filter(|line| !line.starts_with("Picked up"));
        let version = lines.next()?.trim().to_owned();
        if language == Language::Python {
            path = lines.next()?.into();
        }
        Some(Tool {
            language,
            path,
            version,
        })
    }

    pub(super) fn is_clang(&self) -> bool {
        self.version.contains("clang")
    }

    /// The first part of a C compiler's version, or 0 if it has none.
    pub(super) fn major_version(&self) -> u32 {
        // Debian's MinGW calls itself `12-win32`.
        let numbers = regex!(r"(\d+)(?:\.\d+\.\d+|-win32|-posix)").captures_iter(&self.version);
        let major = numbers.last().and_then(|found| found[1].parse().ok());
        major.unwrap_or(0)
    }

    /// A program that is installed with this one.
    pub(super) fn sibling(&self, name: &str) -> PathBuf {
        let path = self.real_path().with_file_name(name);
        path.with_extension(EXE_EXTENSION)
    }

    /// The parts of its installation that compiled programs need. Never the whole installation,
    /// which may be `/usr` or a home folder.
    pub(super) fn folders_to_run(&self) -> Vec<PathBuf> {
        let mut paths = ["lib", "lib64"].map(|name| self.root().join(name)).to_vec();
        match self.language {
            Language::Java => {
                paths.extend(["conf", "jre"].map(|name| self.root().join(name)));
                paths.push(self.sibling("java"));
                paths.extend(entries_starting(Path::new("/etc"), "java"));
            }
            Language::Python => {
                paths.push(self.path.clone());
                paths.extend(entries_starting(Path::new("/etc"), "python"));
            }
            _ => {}
        }
        paths
    }

    /// The parts of its installation that the compiler itself needs.
    pub(super) fn folders_to_compile(&self) -> Vec<PathBuf> {
        let mut paths = self.folders_to_run();
        paths.extend(["bin", "include", "libexec"].map(|name| self.root().join(name)));
        // A compiler that brings its own system headers keeps them under the target's name.
        paths.extend(entries_starting(&self.root(), env::consts::ARCH));
        paths
    }

    /// The folder above its `bin`.
    fn root(&self) -> PathBuf {
        let path = self.real_path();
        path.ancestors().nth(2).unwrap_or(&path).to_owned()
    }

    fn real_path(&self) -> PathBuf {
        // On Windows this would give a form of path that Java cannot start from.
        let real = self.path.canonicalize().ok().filter(|_| cfg!(unix));
        real.unwrap_or_else(|| self.path.clone())
    }
}

/// The environment variable that chooses the tool, and the names that it goes by.
fn names(language: Language) -> (&'static str, &'static [&'static str]) {
    match language {
        Language::C => ("CARDLAB_CC", &["gcc", "clang", "cc"]),
        Language::Cpp => ("CARDLAB_CXX", &["g++", "clang++", "c++"]),
        Language::Java => ("CARDLAB_JAVAC", &["javac"]),
        Language::Python => ("CARDLAB_PYTHON", &["python3", "python", "py"]),
        Language::Rust => ("CARDLAB_RUSTC", &["rustc"]),
    }
}

fn usual_folders(language: Language) -> Vec<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from);
    let homes = match language {
        Language::C | Language::Cpp => {
            let programs = ["ProgramFiles(x86)", "ProgramFiles"].map(variable);
            let mut bases = programs.into_iter().flatten().collect_vec();
            if cfg!(windows) {
                let others = [
                    r"C:\",
                    r"D:\",
                    r"D:\Program Files (x86)",
                    r"D:\Program Files",
                ];
                bases.extend(others.map(PathBuf::from));
            }
            let homes = iproduct!(&bases, MINGW_FOLDERS);
            homes.map(|(base, name)| base.join(name)).collect()
        }
        Language::Java => variable("JAVA_HOME").into_iter().collect(),
        Language::Python | Language::Rust => Vec::new(),
    };
    homes.iter().map(|home| home.join("bin")).collect()
}

fn missing(language: Language) -> Failure {
    let Text { en, zh } = match language {
        Language::C | Language::Cpp => Text::new(
            "Dev-C++, Code::Blocks or MinGW-w64 on Windows, the g++ package on Linux, or Xcode's command-line tools on macOS",
            "编译器：Windows 上可用 Dev-C++、Code::Blocks 或 MinGW-w64，Linux 上为 g++ 软件包，macOS 上为 Xcode 命令行工具",
        ),
        Language::Java => Text::new("a JDK, version 8 or later", " JDK 8 或更高版本"),
        Language::Python => Text::new("Python 3.7 or later", " Python 3.7 或更高版本"),
        Language::Rust => Text::new(
            "Rust from https://rustup.rs",
            " Rust（见 https://rustup.rs）",
        ),
    };
    let (setting, names) = names(language);
    let name = names[0];
    Failure::from(text!(
        "{name} was not found. Install {en}. If it is installed, set {setting} to its full path.",
        "没有找到 {name}。请安装{zh}。如果已经安装，请把环境变量 {setting} 设为它的完整路径。",
    ))
}
