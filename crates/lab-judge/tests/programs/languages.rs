//! Each language, as students write it.

use lab_judge::{Language, Verdict};

use crate::support::{attempt, build, folder, habits, lacks, messages, settings, try_build};

/// Asserts that the program is right, and gives what was tolerated.
fn passes(files: &[(&str, impl AsRef<[u8]>)]) -> String {
    let built = build(settings(), files);
    let attempt = attempt(&built);
    assert_eq!(attempt.verdict, Verdict::Accepted, "{:?}", attempt.run);
    habits(&built)
}

fn verdict(name: &str, text: &str) -> Verdict {
    attempt(&build(settings(), &[(name, text)])).verdict
}

fn in_gbk(text: &str) -> Vec<u8> {
    let text = text.replace('\n', "\r\n");
    encoding_rs::GBK.encode(&text).0.into_owned()
}

#[test]
fn plain_c_needs_no_tolerance_and_keeps_its_own_functions() {
    if lacks(Language::C) {
        return;
    }
    let program = r#"
        #include <stdio.h>
        /* void main() { system("pause"); }
        #include <conio.h> */
        int getch(void) { int n; scanf("%d", &n); return n; }
        int main(void) { int system = 2; printf("%d\n", system * getch()); fflush(stdout); }"#;
    assert_eq!(passes(&[("-o 约瑟夫环.C", program)]), "");
}

#[test]
fn visual_c_gets_a_fair_run() {
    if lacks(Language::C) {
        return;
    }
    let program = r#"
        #include "stdafx.h"
        #include <Windows.h>
        #include <conio.h>
        #include <Malloc.h>
        void main() {
            char tens[2], ones, text[9], copy[9];
            __int64 n;
            system("cls");
            SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), FOREGROUND_RED);
            scanf_s("%1s%c", tens, 2, &ones, 1);
            fflush(stdin);
            sprintf_s(text, 9, "%s%c", tens, ones);
            sscanf_s(text, "%I64d", &n);
            strcpy_s(copy, 9, _itoa(2 * (int)n, text, 10));
            printf_s("%s\n", copy);
            Sleep(15000);
            _getch();
            system("pause");
        }"#;
    let tolerated = passes(&[("main.c", program)]);
    for habit in [
        "stdafx.h",
        "windows.h",
        "conio.h",
        "void main",
        "system",
        "Sleep",
        "scanf_s",
    ] {
        assert!(tolerated.contains(habit), "{tolerated}");
    }
}

#[test]
fn old_cpp_gets_a_fair_run_even_in_a_c_file_in_gbk() {
    if lacks(Language::Cpp) {
        return;
    }
    // In GBK the second byte of 乗 is a backslash, which would join the next line to the comment.
    let program = r#"
        #include <iostream.h>
        #include <stdlib.h>
        // 乗
        int twice(int &n) { n *= 2; }
        void main() {
            char suit[] = "黑桃", *name = "spades", copy[9];
            int n;
            cin >> n;
            twice(n);
            strcpy_s(copy, name);
            cout << n << endl;
            std::system("pause");
            return;
        }"#;
    assert_eq!(
        passes(&[("约瑟夫环.c", in_gbk(program))]),
        "iostream.h, void main, system(…), strcpy_s, C++ in a .c file, GBK encoding"
    );
}

#[test]
fn names_that_are_free_on_windows_can_be_used() {
    if lacks(Language::Cpp) {
        return;
    }
    let program = r#"
        #include <iostream>
        using namespace std;
        int index, size, y1;
        int main() { cin >> index; size = strlen("ab"); cout << index * size + y1; }"#;
    assert!(passes(&[("main.cpp", program)]).starts_with("missing headers"));
    let program = r#"
        #include <iostream>
        #include <math.h>
        using namespace std;
        int next = 42;
        int main() { cout << next; exit(OVERFLOW); }"#;
    passes(&[("main.cpp", program)]);
}

#[test]
fn c_comes_in_several_files_however_they_are_joined() {
    if lacks(Language::C) {
        return;
    }
    let main = r#"
        #include <stdio.h>
        #include "..\头文件\Twice.H"
        #include "read.c"
        int main(void) { shared = get(); printf("%d\n", twice()); }"#;
    passes(&[
        ("源文件/main.c", main),
        (
            "源文件/read.c",
            "int get(void) { int n; scanf(\"%d\", &n); return n; }",
        ),
        ("头文件/twice.h", "int shared; int twice(void);"),
        (
            "twice.c",
            "#include \"twice.h\"\nint twice(void) { return 2 * shared; }",
        ),
        ("Debug/old.c", "int main(void) {}"),
    ]);
}

#[test]
fn in_c_a_status_alone_is_no_crash_and_a_fault_is() {
    if lacks(Language::C) {
        return;
    }
    let with = |end| format!("#include <stdio.h>\nint main(void) {{ puts(\"42\"); {end} }}");
    assert_eq!(verdict("a.c", &with("return -1;")), Verdict::Accepted);
    assert_eq!(verdict("a.c", &with("return 139;")), Verdict::Accepted);
    let fault = with("fflush(stdout); *(volatile int *)8 = 1;");
    assert_eq!(verdict("a.c", &fault), Verdict::Crashed);
}

#[test]
fn a_compile_error_names_the_students_file_in_the_language_that_was_meant() {
    if lacks(Language::Cpp) {
        return;
    }
    let program = "#include <iostream>\nint main() {\nstd::cout << missing; }";
    let said = messages(settings(), &[("我的.c", program)]).unwrap();
    assert!(
        said.contains("我的.c:3:") && said.contains("missing"),
        "{said}"
    );
    assert!(!said.contains("cardlab_"), "{said}");

    let program = "void clear(int &n) { n = 0; }\nint main() { return missing; }";
    let said = messages(settings(), &[("a.c", program)]).unwrap();
    assert!(
        said.contains("a.c:2:") && !said.contains("a.c:1:"),
        "{said}"
    );
}

#[test]
fn java_needs_no_particular_file_names() {
    if lacks(Language::Java) {
        return;
    }
    let main = r#"
        package lab.one;
        class Helper { static class Inner {} }
        // 主类 class Wrong
        public final class Ring {
            static class Node {}
            public static void main(String[] args) {
                System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt()));
            }
        }"#;
    let twice = "package lab.one; public class Twice { static int of(int n) { return 2 * n; } }";
    let files = [
        ("Main-2.java", main),
        ("Twice.java", twice),
        ("module-info.java", "module m {}"),
    ];
    assert_eq!(
        passes(&files.map(|(name, text)| (name, in_gbk(text)))),
        "GBK encoding"
    );

    let said = messages(settings(), &[("我的.java", "class A { int x = ; }")]).unwrap();
    assert!(said.starts_with("我的.java:1:"), "{said}");
}

#[test]
fn java_crashes_by_an_exception_and_runs_out_of_its_heap() {
    if lacks(Language::Java) {
        return;
    }
    let with = |body| format!("class A {{ public static void main(String[] a) {{ {body} }} }}");
    assert_eq!(verdict("A.java", &with("a[0] = null;")), Verdict::Crashed);
    let hog = with("long[] many = new long[50000000];");
    assert_eq!(verdict("A.java", &hog), Verdict::MemoryLimit);
}

#[test]
fn python_starts_in_the_file_that_nothing_imports() {
    if lacks(Language::Python) {
        return;
    }
    let main = "# -*- coding: gbk -*-\nimport twice\nassert len('黑桃') == 2\n\
                print(twice.of(int(input())))\nexit()\n";
    let files = [
        ("约瑟夫环.py", main),
        ("twice.py", "def of(n): return 2 * n\n"),
    ];
    passes(&files.map(|(name, text)| (name, in_gbk(text))));

    assert_eq!(verdict("a.py", "print(42)\n1 / 0\n"), Verdict::Crashed);
    assert_eq!(
        verdict("a.py", "print(2 * int(input()))\ninput()\n"),
        Verdict::Accepted
    );
    assert_eq!(
        verdict("a.py", "input()\ninput()\nprint(42)\n"),
        Verdict::Crashed
    );
    let said = messages(settings(), &[("a.py", "print(42)\nif:\n")]).unwrap();
    assert!(
        said.contains("line 2") && said.contains("SyntaxError"),
        "{said}"
    );
}

#[test]
fn rust_may_be_one_file_of_either_edition() {
    assert_eq!(
        passes(&[(
            "2 倍.rs",
            "fn main() { let gen = 42; println!(\"{gen}\"); }"
        )]),
        ""
    );
    assert_eq!(
        verdict("a.rs", "fn main() { println!(\"42\"); panic!() }"),
        Verdict::Crashed
    );
}

#[test]
fn of_a_crate_only_the_sources_are_taken() {
    passes(&[
        ("Cargo.toml", "not even TOML"),
        (".cargo/config.toml", "nor this"),
        ("rust-toolchain.toml", "nor this"),
        ("build.rs", "fn main() { panic!() }"),
        ("course/solution.c", "int main(void) {}"),
        ("tests/cases/example.in", "0\n"),
        (
            "src/main.rs",
            "fn main() { println!(\"{}\", u32::min(any_name::of_example(), 99)); }",
        ),
        ("src/lib.rs", "mod twice; pub use twice::of_example;"),
        (
            "src/twice.rs",
            "pub fn of_example() -> u32 {
                2 * include_str!(\"../tests/cases/example.in\").trim().parse::<u32>().unwrap()
            }",
        ),
    ]);
}

#[test]
fn a_watched_crate_is_built_from_its_files_as_they_are_now() {
    if lacks(Language::Rust) {
        return;
    }
    let main = "mod answer; fn main() { println!(\"{}\", answer::get()) }";
    let (home, cache) = (folder(&[("src/main.rs", main)]), folder(&[("a", "")]));
    let module = home.path().join("src/answer.rs");
    let mut watching = settings();
    (watching.is_watching, watching.cache) = (true, cache.path().to_owned());
    for answer in ["41", "42"] {
        std::fs::write(&module, format!("pub fn get() -> u8 {{ {answer} }}")).unwrap();
        let built = try_build(watching.clone(), home.path()).unwrap();
        assert_eq!(attempt(&built).run.stdout.trim(), answer);
    }
    assert!(cache.path().join("watched").is_dir());
    std::fs::remove_file(module).unwrap();
    assert!(try_build(watching, home.path()).is_err());
}

#[test]
fn java_25_needs_no_class_and_no_static_main() {
    if lacks(Language::Java) {
        return;
    }
    let compact = r#"
        import java.util.Scanner;
        class Node { int item; }
        List<Node> nodes = new ArrayList<>();
        public void main() {
            nodes.add(new Node());
            IO.println(nodes.size() * 2 * Integer.parseInt(IO.readln()));
        }"#;
    passes(&[("约瑟夫环.java", compact)]);
    let instance = "package lab; class Ring { int n = 42; void main(String[] a) { IO.print(n); } }";
    passes(&[("Ring.java", instance)]);
}
