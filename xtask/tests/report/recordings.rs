//! `record`, and the pictures of a student's runs.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use regex::Regex;
use tempfile::tempdir;

use crate::support::{cardlab, command, lacks, read, stderr, student, write};

/// Has the habits of a program for Windows, and reads its input in its own order.
const MENU: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <conio.h>
int main(void) {
    int choice, n, m, key[5001], next[5001];
    char name[20];
    while (printf("1.开始 2.问候 0.退出\n请选择:"), scanf("%d", &choice) == 1 && choice) {
        if (choice == 2) {
            system("cls");
            fscanf(fopen("name.txt", "r"), "%s", name);
            printf("%s，按键", name);
            printf("%c\n", getch());
            system("pause");
            continue;
        }
        while (printf("人数:"), scanf("%d", &n) == 0) fflush(stdin), getchar();
        for (int i = 1; i <= n; i++) printf("密码:"), scanf("%d", &key[i]), next[i] = i % n + 1;
        printf("上限:"), scanf("%d", &m);
        for (int at = n; n > 0; n--) {
            for (m = (m - 1) % n; m > 0; m--) at = next[at];
            printf("%d ", next[at]);
            m = key[next[at]];
            next[at] = next[next[at]];
        }
        puts("");
    }
}
"#;

/// The text of the figure whose caption has these `words`, with `|` between its rows.
fn picture(home: &Path, words: &str) -> String {
    let report = read(home, "report/report.md");
    let line = (report.lines()).find(|it| it.starts_with("![") && it.contains(words));
    let (_, path) = line.expect(words).rsplit_once('(').expect("it has a path");
    let svg = read(home, &format!("report/{}", path.trim_end_matches(')')));
    let [text, tag] = ["<text.*?</text>", r"<[^>]*>|\s"].map(|it| Regex::new(it).expect(it));
    let rows = text
        .find_iter(&svg)
        .map(|it| tag.replace_all(it.as_str(), ""));
    rows.skip(1).join("|")
}

fn record(home: &Path, args: &str, keys: &str) -> String {
    let mut command = command(home, &format!("record {args} --lang zh"));
    let run = command.write_stdin(keys).assert().success();
    String::from_utf8_lossy(&run.get_output().stdout).into_owned()
}

#[test]
fn a_menu_is_recorded_once_and_replayed_by_each_report() {
    if lacks(&["gcc"]) {
        return;
    }
    let folder = student("2024001", &[]);
    let home = folder.path();
    let source = "josephus-ring/main.c";
    write(home, source, encoding_rs::GBK.encode(MENU).0);
    write(
        home,
        "josephus-ring/name.txt",
        encoding_rs::GBK.encode("李四").0,
    );
    let seen = record(
        home,
        "josephus-ring --title 菜单",
        "2\nk\n1\nabc\n\n2\n3 1\n5\n0\n",
    );
    assert!(
        seen.contains("李四，按键k\n请按任意键继续") && seen.contains("上限:1 2"),
        "{seen}"
    );
    let keys = read(home, "josephus-ring/recordings/菜单.txt");
    assert!(keys.ends_with("\n2\nk\n1\nabc\n\n2\n3 1\n5\n0\n"), "{keys}");
    write(home, "josephus-ring/recordings/过时.txt", "0\r\n1\r\n");

    write(
        home,
        source,
        encoding_rs::GBK.encode(&MENU.replace("人数", "总数")).0,
    );
    let said = stderr(&cardlab(home, "report --format md --lang zh").code(1));
    assert!(said.contains("过时.txt：程序现在不等最后 1 行"), "{said}");
    assert_eq!(
        picture(home, "菜单"),
        "1.开始2.问候0.退出|请选择:2|清屏|李四，按键k|请按任意键继续...|1.开始2.问候0.退出|请选择:1|\
         总数:abc|总数:2|密码:31|密码:上限:5|12|1.开始2.问候0.退出|请选择:0|按键：k"
    );
    let example = picture(home, "样例（答案正确）");
    assert!(example.contains("总数:7|密码:3|密码:1|"), "{example}");
    assert!(example.contains("|上限:20|6741532|"), "{example}");

    let report = read(home, "report/report.md");
    assert!(report.contains("与 n² 大致成正比") && report.contains("答案正确 14 组"));
    assert_eq!(report.contains("gcc main.c"), cfg!(windows));
    assert_eq!(report.contains("本程序用到了 conio.h"), !cfg!(windows));
    cardlab(home, "pack").success();
    let zip = fs::read(home.join("2024001-张三.zip")).unwrap();
    assert!(String::from_utf8_lossy(&zip).contains("recordings/菜单.txt"));
}

#[test]
fn each_language_stops_at_its_prompts_and_may_read_to_the_end() {
    let programs = [
        (
            "cpp main.cpp g++",
            "#include <iostream>\nusing namespace std;\nint main() { ios::sync_with_stdio(false);
             int n, sum = 0; while (cout << sum << '?', cin >> n) sum += n; cout << \"end\"; }",
        ),
        (
            "python main.py python3",
            "sum = 0\ntry:\n while True: sum += int(input(f'{sum}?'))\nexcept EOFError: print(end='end')",
        ),
        (
            "java Main.java javac",
            "public class Main { public static void main(String[] args) {
             var in = new java.util.Scanner(System.in); int sum = 0; System.out.print(\"0?\");
             while (in.hasNextInt()) System.out.print((sum += in.nextInt()) + \"?\");
             System.out.print(\"end\"); } }",
        ),
        (
            "c main.rs rustc",
            "fn main() { let mut sum = 0; print!(\"0?\"); for line in std::io::stdin().lines() {
             sum += line.unwrap().parse::<i32>().unwrap(); print!(\"{sum}?\"); } print!(\"end\"); }",
        ),
    ];
    for (names, text) in programs {
        let [language, file, compiler] = names.split(' ').collect_array().unwrap();
        if lacks(&[compiler]) {
            continue;
        }
        let folder = tempdir().unwrap();
        let home = folder.path();
        cardlab(home, &format!("start . flip-cards --language {language}")).success();
        let _ = fs::remove_file(home.join("flip-cards/main.c"));
        write(home, &format!("flip-cards/{file}"), text);
        assert_eq!(record(home, "", "3\n4\n"), "0?3?7?end", "{file}");
        let keys = read(home, "flip-cards/recordings/第 1 次运行.txt");
        assert!(keys.ends_with("\n3\n4\n{End of input}\n"), "{keys}");
    }
}

#[test]
fn a_menu_that_is_written_where_the_starter_says_is_the_one_that_is_recorded() {
    let menus = [
        (
            "c main.c gcc",
            r#"puts("TODO")"#,
            r#"printf("menu?"), putchar(getchar())"#,
        ),
        (
            "python main.py python3",
            r#"print("TODO")"#,
            r#"print(end=input("menu?"))"#,
        ),
        (
            "java Main.java javac",
            r#"println("TODO")"#,
            r#"append("menu?").print(new Scanner(System.in).next())"#,
        ),
    ];
    for (names, stub, menu) in menus {
        let [language, file, compiler] = names.split(' ').collect_array().unwrap();
        if lacks(&[compiler]) {
            continue;
        }
        let folder = tempdir().unwrap();
        let (home, path) = (folder.path(), format!("flip-cards/{file}"));
        cardlab(home, &format!("start . flip-cards --language {language}")).success();
        assert!(!read(home, "README.md").contains("cargo"));
        write(home, &path, read(home, &path).replace(stub, menu));
        assert_eq!(record(home, "", "7\n"), "menu?7", "{file}");
    }
}
