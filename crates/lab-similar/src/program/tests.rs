//! A disguised copy must have exactly the features of its original.

use std::collections::BTreeMap;

use lab_cards::Random;

use super::*;

const C: &str = r#"
#include <stdio.h>
typedef struct Node { int value; struct Node *next; } Node;
Node *push(Node *top, int value) {
    Node *node = malloc(sizeof *node);
    node->value = value;
    node->next = top;
    return node;
}
int main(void) {
    int n, total = 0;
    Node *top = NULL;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) top = push(top, i * 3);
    while (top != NULL) {
        if (top->value > 10) total += top->value;
        else if (total == 0) n--;
        top = top->next;
    }
    printf("%d %d\n", total, n);
    return 0;
}"#;

const JAVA: &str = r#"
import java.util.*;
public class Main {
    static int largest(List<Integer> items) {
        int best = 0;
        for (int i = 1; i < items.size(); i++)
            if (items.get(i) > items.get(best)) best = i;
        return best;
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<Integer> items = new ArrayList<>();
        while (in.hasNextInt()) items.add(in.nextInt());
        System.out.println("At " + largest(items));
    }
}"#;

const PYTHON: &str = r#"
import sys
class Stack:
    def __init__(self):
        self.items = []
    def put(self, item):
        self.items = [item] + self.items
def main():
    stack, seen = Stack(), {}
    for i in range(int(input())):
        if i % 3 in seen:
            stack.put(i)
        elif i > 4:
            seen[i % 3] = i
    print(f"Left: {stack.items}")
main()
"#;

const RUST: &str = r#"
use std::io::{self, Read};
struct Pair { low: usize, high: usize }
fn spread(items: &[usize]) -> Pair {
    let mut low = items[0];
    let mut high: usize = 0;
    for i in 1..items.len() {
        match items[i] % 2 {
            0 => low = low.min(items[i]),
            _ => high += items[i],
        }
    }
    Pair { low, high }
}
fn main() {
    let items: Vec<usize> = io::stdin().lines().map(|it| it.unwrap().len()).collect();
    let pair = spread(&items);
    let width = pair.high - pair.low;
    println!("{width}");
}"#;

/// The hash of each feature, with the text of its statements.
fn features_of(files: &[(&str, &str)]) -> BTreeMap<u64, [String; 2]> {
    let file = |&(path, text): &(&str, &str)| TextFile {
        path: path.to_owned(),
        text: text.to_owned(),
    };
    let program = Program::read(&files.iter().map(file).collect_vec());
    let text = |index: u32| {
        let place = &program.places[index as usize];
        files[place.file].1[place.range.clone()].to_owned()
    };
    let features = program.features.iter();
    features
        .map(|it| (it.hash, it.statements.map(text)))
        .collect()
}

/// The statements of each feature that only one of the programs has.
fn differences(original: (&str, &str), copy: &[(&str, &str)]) -> Vec<[String; 2]> {
    let (original, copy) = (features_of(&[original]), features_of(copy));
    assert!(original.len() >= 20, "{original:?}");
    let is_shared = |hash: &u64| original.contains_key(hash) && copy.contains_key(hash);
    let all = original.iter().chain(&copy);
    all.filter(|it| !is_shared(it.0))
        .map(|it| it.1.clone())
        .collect()
}

#[track_caller]
fn assert_same(name: &str, original: &str, copy: &[(&str, &str)]) {
    let differences = differences((name, original), copy);
    assert!(differences.is_empty(), "{differences:?}");
}

#[test]
fn c_is_the_same_under_every_disguise_at_once() {
    let header = r"
        #ifndef LIST_H
        #define LIST_H
        #define LIMIT 99
        #define DEBUG 0
        typedef long Item;
        typedef struct cell { struct cell *link; Item data; int unused; } Cell, *List;
        List add(List head, Item x);
        #endif";
    let list = r#"
        #include "list.h"
        int calls;
        static int square(int x) { int y = x * x; return y; }
        void never(List p) { while (p) { printf("%d", p->data); p = p->link; } }
        List add(List head, Item x)
        {
            List fresh;   /* A new comment. */
            calls++;
            fresh = (List)malloc(sizeof(Cell));
            int junk[3] = {1, 2, 3}, *more = NULL;
            fresh->data = x;
            junk[0] = square(x) + junk[1];
            fresh->unused = x;
            fresh->link = head;
            return (fresh);
        }"#;
    let main = r#"
        #include "list.h"
        int main(int argc, char **argv)
        {
            List head; int size; int sum; int k; int spare = 7;
            sum = 0;
            head = 0;
            scanf_s("%i", &size);
            size = size + 0; (void)size; sum = sum;
            k = 0;
            while (size > k) { head = add(head, k * 3); spare += k; k += 1; }
            if (DEBUG) { never(head); sum = 5; }
            for (int j = 0; j < 3; ++j) { if (size > j) spare *= 2; }
        #if 0
            sum = size * size;
        #endif
            for (; head != NULL; head = head->link)
            {
                if (LIMIT < head->data) { sum = sum + head->data; }
                else { while (1 > 2) puts("?"); if (0 == sum) { size = size - 1; } }
            }
            do { printf("Sum: %d, " "size: %d", sum, size); } while (0);
            return 0;
        }"#;
    let copy = [("main.cpp", main), ("list.c", list), ("list.h", header)];
    assert_same("main.c", C, &copy);
}

#[test]
fn java_is_the_same_under_every_disguise_at_once() {
    let main = r#"
        package mine;
        class Work {
            static final int UNUSED = 3;
            public static void main(String[] words) throws Exception, Error {
                java.util.Scanner reader = new Scanner(System.in);
                Map<String, Integer> junk = new HashMap<String, Integer>();
                ArrayList<Integer> all;
                all = new ArrayList<Integer>();
                for (; reader.hasNextInt();) { all.add(reader.nextInt()); int size = all.size(); }
                if (false) { all.clear(); }
                System.out.print("位置：" + top(all));
            }
            private static void never() { System.out.println(UNUSED); }
            /** A new comment. */
            static int top(ArrayList<Integer> all) {
                int at = 0, k = 1;
                while (k < all.size()) { if (all.get(at) < all.get(k)) { at = k; } k += 1; }
                return at;
            }
        }"#;
    assert_same("Main.java", JAVA, &[("Work.java", main)]);
}

#[test]
fn python_is_the_same_under_every_disguise_at_once() {
    let main = r#"
from pile import Pile
def never(x):
  print(x)
def run() -> None:
  """A new comment."""
  pile, known = Pile(), {
  }
  junk = 0
  k = 0
  while k < int(input()):
    junk += k
    if (k % 3) in known: pile.add(k)
    else:
      if False:
        never(pile)
      if 4 < k:
        known[k % 3] = \
            k
        pass
    k = k + 1
  print(f'剩余{pile.data}')
run()
"#;
    let pile = "class Pile(object):\n\tdef add(self, x: int):\n\t\tself.data = [x] + self.data\n\
                \tdef __init__(self):\n\t\tself.unused = 0\n\t\tself.data = []";
    assert_same("main.py", PYTHON, &[("a.py", main), ("pile.py", pile)]);
}

#[test]
fn rust_is_the_same_under_every_disguise_at_once() {
    let main = r#"
        mod ends;
        #[allow(dead_code)]
        fn never(x: u8) -> u8 { x + 1 }
        fn main() {
            let all = std::io::stdin().lines().map(|line| line.unwrap().len()).collect::<Vec<_>>();
            let _junk = all.len() * 2;
            let ends = ends_of(&all);
            if false { println!("{}", never(1)); }
            let gap: usize = ends.b - ends.a;
            println!("The gap is {}", gap,);
        }"#;
    let ends = r"
        #[derive(Debug, Clone)]
        pub struct Ends { pub a: usize, pub b: usize }
        pub fn ends_of(all: &[usize]) -> Ends {
            let mut a = all[0];
            let mut b = 0;
            let mut k = 1;
            while k < all.len() {
                let mut junk = k;
                junk *= 2;
                match all[k] % 2 { 0 => a = a.min(all[k]), _ => b = b + all[k] }
                k += 1;
            }
            return Ends { a, b, };
        }";
    assert_same("main.rs", RUST, &[("main.rs", main), ("ends.rs", ends)]);
}

#[test]
fn a_change_of_meaning_changes_the_features() {
    for (name, original, old, new) in [
        ("a.c", C, "node->next = top", "node->next = node"),
        ("a.c", C, "i < n", "i <= n"),
        ("a.c", C, "n--", "total--"),
        ("a.c", C, "i * 3);", "i * 3), n--;"),
        ("A.java", JAVA, "best = i", "best = i - 1"),
        ("a.py", PYTHON, "[item] + self.items", "self.items + [item]"),
        ("a.py", PYTHON, "    print", "        print"),
        ("a.rs", RUST, "high += items[i]", "high += i"),
        ("a.rs", RUST, "pair.high - pair.low", "pair.high"),
    ] {
        let changed = original.replace(old, new);
        assert!(
            !differences((name, original), &[(name, &changed)]).is_empty(),
            "{new}"
        );
    }
}

#[test]
fn damaged_source_is_read_and_its_places_are_in_its_text() {
    let mut random = Random::new(1);
    let samples = [
        ("a.c", C),
        ("A.java", JAVA),
        ("a.py", PYTHON),
        ("a.rs", RUST),
    ];
    let nested = [
        "if (a) ",
        "{",
        "(",
        "a = 1, ",
        "for (;;) ",
        "else ",
        "#define A A A\n",
    ];
    let mut texts = nested
        .map(|it| ("a.c", format!("void f() {{ if (a) {}", it.repeat(300))))
        .to_vec();
    for (name, text) in samples.into_iter().cycle().take(200) {
        let mut pieces = text.split_inclusive([' ', '(', ')']).collect_vec();
        for _ in 0..10 {
            let piece = pieces.remove(random.number(0..=pieces.len() - 1));
            pieces.insert(random.number(0..=pieces.len() - 1), piece);
        }
        pieces.truncate(random.number(1..=2 * pieces.len()));
        texts.push((name, pieces.concat()));
    }
    for (name, text) in texts {
        let files = [TextFile {
            path: name.to_owned(),
            text,
        }];
        for place in Program::read(&files).places {
            assert!(files[0].text.get(place.range).is_some(), "{files:?}");
        }
    }
}
