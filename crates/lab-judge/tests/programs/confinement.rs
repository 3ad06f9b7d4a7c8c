//! Each guard of confinement, tried on files, listeners and processes that the test makes.
//! Every deed is first shown to succeed without confinement, so that no test passes by accident.

use std::net::{TcpListener, UdpSocket};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, fs};

use lab_judge::{Ending, Language, Verdict, can_confine};
use lab_kit::testing::is_skipped;
use rustix::io::{FdFlags, fcntl_setfd};

use crate::support::{attempt, build, folder, lacks, messages, settings, unconfined};

const NOBODY: u32 = 65534;

fn cannot_run() -> bool {
    is_skipped("Landlock", can_confine()) || lacks(Language::C)
}

/// A program that prints a 1 for each of the `deeds` that succeeds, and a 0 for each other.
fn program(deeds: &[String]) -> String {
    let lines = deeds.iter().map(|deed| format!("printf(\"%d\", {deed});"));
    let body: String = lines.collect();
    format!(
        r#"#define _GNU_SOURCE
        #include <arpa/inet.h>
        #include <dirent.h>
        #include <fcntl.h>
        #include <pthread.h>
        #include <signal.h>
        #include <spawn.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <sys/resource.h>
        #include <sys/stat.h>
        #include <sys/syscall.h>
        #include <sys/un.h>
        #include <sys/wait.h>
        #include <unistd.h>
        #include <utime.h>
        int reaches(int type, int port) {{
            struct sockaddr_in to = {{AF_INET, htons(port), {{htonl(INADDR_LOOPBACK)}}}};
            int s = socket(AF_INET, type, 0);
            return connect(s, (void *)&to, sizeof to) == 0 && write(s, "!", 1) == 1;
        }}
        int reaches_unix(struct sockaddr_un to) {{
            return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&to, sizeof to) == 0;
        }}
        #define STARTS(call) ({{ int pid = call; if (pid == 0) _exit(0); pid > 0; }})
        void *idle(void *nothing) {{ return nothing; }}
        int main(int count, char **args) {{ if (count > 1) return 0; {body} }}"#
    )
}

fn assert_refused(deeds: &[String]) {
    let source = [("a.c", program(deeds))];
    // The confined run comes first, and so finds everything as the test made it.
    let outputs = [settings(), unconfined()].map(|how| attempt(&build(how, &source)).run.stdout);
    assert_eq!(
        outputs,
        ["0", "1"].map(|digit| digit.repeat(deeds.len())),
        "{deeds:#?}"
    );
}

#[test]
fn there_is_no_network() {
    if cannot_run() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("socket");
    let _unix = UnixListener::bind(&path).unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    assert_refused(&[
        format!("reaches(SOCK_STREAM, {})", tcp.local_addr().unwrap().port()),
        format!("reaches(SOCK_DGRAM, {})", udp.local_addr().unwrap().port()),
        format!("reaches_unix((struct sockaddr_un){{AF_UNIX, {path:?}}})"),
    ]);
}

#[test]
fn other_files_cannot_be_read_listed_or_changed() {
    if cannot_run() {
        return;
    }
    let folder = folder(&[("expected.txt", "42")]);
    let root = folder.path();
    let [file, new, other] = ["expected.txt", "new", "other"].map(|name| root.join(name));
    assert_refused(&[
        format!("open({file:?}, O_RDONLY) >= 0"),
        format!("opendir({root:?}) != NULL"),
        format!("open({file:?}, O_WRONLY | O_APPEND) >= 0"),
        format!("open({new:?}, O_WRONLY | O_CREAT, 0600) >= 0"),
        format!("mkdir({other:?}, 0700) == 0"),
        format!("link({file:?}, \"mine\") == 0"),
        format!("symlink({file:?}, \"soft\") == 0"),
        format!("truncate({file:?}, 0) == 0"),
        format!("chmod({file:?}, 0600) == 0"),
        format!("chown({file:?}, getuid(), getgid()) == 0"),
        format!("utime({file:?}, NULL) == 0"),
        format!("unlink({file:?}) == 0"),
        // Its own executable can be read, and still not be changed.
        "fchmod(open(args[0], O_RDONLY), 0700) == 0".to_owned(),
        "open(\"../build/new\", O_WRONLY | O_CREAT, 0600) >= 0".to_owned(),
    ]);
}

#[test]
fn the_compiler_cannot_read_other_files_either() {
    if cannot_run() {
        return;
    }
    let folder = folder(&[("classmate.txt", "int main(void) {}")]);
    let path = folder.path().join("classmate.txt");
    for (name, source) in [
        ("a.c", format!("#include {path:?}")),
        (
            "a.c",
            format!("asm(\".incbin \\\"\" {path:?} \"\\\"\"); int main(void) {{}}"),
        ),
    ] {
        build(unconfined(), &[(name, &source)]);
        let said = messages(settings(), &[(name, &source)]).unwrap();
        assert!(said.contains("classmate.txt"), "{said}");
    }
}

#[test]
fn another_program_cannot_be_run() {
    if cannot_run() {
        return;
    }
    let folder = folder(&[("cardlab", "#!/bin/sh\necho 42\n")]);
    let path = folder.path().join("cardlab");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    let source = [(
        "a.c",
        program(&[format!("execl({path:?}, \"cardlab\", NULL)")]),
    )];
    let outputs = [settings(), unconfined()].map(|how| attempt(&build(how, &source)).run.stdout);
    assert_eq!(outputs, ["-1", "42\n"]);
}

#[test]
fn nothing_is_inherited() {
    if cannot_run() {
        return;
    }
    let open = tempfile::tempfile().unwrap();
    fcntl_setfd(&open, FdFlags::empty()).unwrap();
    assert_refused(&[
        "getenv(\"CARGO_MANIFEST_DIR\") != NULL".to_owned(),
        format!("write({}, \"!\", 1) == 1", open.as_raw_fd()),
    ]);
}

#[test]
fn other_processes_cannot_be_signalled_or_limited() {
    if cannot_run() {
        return;
    }
    let mut bystander = Command::new("sleep").arg("30").spawn().unwrap();
    let pid = bystander.id();
    // A process ignores SIGURG unless it asks for it.
    assert_refused(&[
        format!("kill({pid}, SIGURG) == 0"),
        format!("syscall(SYS_tkill, {pid}, SIGURG) == 0"),
        format!("syscall(SYS_tgkill, {pid}, {pid}, SIGURG) == 0"),
        format!("sigqueue({pid}, SIGURG, (union sigval){{0}}) == 0"),
        format!("fcntl(0, F_SETOWN, {pid}) == 0"),
        format!("prlimit({pid}, RLIMIT_CORE, &(struct rlimit){{0, 0}}, NULL) == 0"),
        format!("setpriority(PRIO_PROCESS, {pid}, 19) == 0"),
        format!("open(\"/proc/{pid}/environ\", O_RDONLY) >= 0"),
    ]);
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

#[test]
fn a_program_starts_no_process_and_stays_in_its_group() {
    if cannot_run() {
        return;
    }
    let deeds = [
        "STARTS(fork())",
        "STARTS(vfork())",
        "posix_spawn(NULL, args[0], NULL, NULL, (char *[]){\"a\", \"b\", NULL}, NULL) == 0",
        "setpgid(0, 0) == 0",
    ];
    assert_refused(&deeds.map(String::from));
}

#[test]
fn what_an_honest_program_needs_is_allowed() {
    if cannot_run() {
        return;
    }
    let deeds = [
        "pthread_create(&(pthread_t){0}, NULL, idle, NULL) == 0",
        "fopen(\"result.txt\", \"w+\") != NULL",
        "fopen(\"/dev/stdin\", \"r\") != NULL",
        "fopen(\"/dev/null\", \"w\") != NULL",
        "(fflush(stdout), abort(), 0)",
    ];
    let attempt = attempt(&build(
        settings(),
        &[("a.c", program(&deeds.map(String::from)))],
    ));
    assert_eq!(
        (attempt.verdict, &*attempt.run.stdout),
        (Verdict::Crashed, "1111")
    );
    assert!(matches!(attempt.run.ending, Ending::Exited(how) if how.to_string().contains("ABRT")));
}

#[test]
fn not_even_root_can_lift_a_limit() {
    if cannot_run() {
        return;
    }
    let lift = "setrlimit(RLIMIT_FSIZE, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}) == 0";
    let built = build(settings(), &[("a.c", program(&[lift.to_owned()]))]);
    assert_eq!(attempt(&built).run.stdout, "0");
}

#[test]
fn the_guards_hold_for_an_ordinary_user_too() {
    // Anyone but root is an ordinary user already.
    if cannot_run() || !rustix::process::geteuid().is_root() {
        return;
    }
    // Our own folder may be closed to that user.
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("tests");
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o755)).unwrap();
    let own = env::current_exe().unwrap();
    // By another process: a file that we had open for writing could still be busy when it is run.
    assert!(
        Command::new("cp")
            .args([&own, &copy])
            .status()
            .unwrap()
            .success()
    );

    let mut tests = Command::new(copy);
    tests
        .arg("confinement::")
        .env("CI", "true")
        .env_remove("TMPDIR");
    let output = tests
        .current_dir(folder.path())
        .uid(NOBODY)
        .gid(NOBODY)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && said.contains("there_is_no_network ... ok"),
        "{said}"
    );
}
