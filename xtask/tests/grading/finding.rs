//! Which programs a folder holds, and what is noticed in their source.

use itertools::Itertools;
use lab_course::Exercise;
use lab_judge::{Given, Source, find_programs};
use xtask::TOPICS;

use crate::support::{TestDir, crate_root};

const MAIN: &str = "int main(void) {}";

fn exercises() -> Vec<Exercise> {
    let all = TOPICS.iter().map(|topic| topic.exercise()).try_collect();
    all.expect("the manifests load")
}

fn found(files: &[(&str, &str)]) -> String {
    let test_dir = TestDir::with(files);
    let programs = find_programs(&exercises(), test_dir.path())
        .into_iter()
        .map(|found| {
            let path = found
                .path
                .strip_prefix(test_dir.path())
                .expect("it is inside");
            let topic = found.topic.as_deref().unwrap_or("?");
            format!("{topic} {}", path.to_string_lossy().replace('\\', "/"))
        });
    programs.sorted().join("; ")
}

#[test]
fn the_innermost_name_decides() {
    let both = [("约瑟夫环/GO_FISH.c", MAIN), ("约瑟夫环/main.c", MAIN)];
    assert_eq!(
        found(&both),
        "go-fish 约瑟夫环/GO_FISH.c; josephus-ring 约瑟夫环/main.c"
    );
    assert_eq!(
        found(&[("约瑟夫环+二十一点/a.c", MAIN)]),
        "? 约瑟夫环+二十一点"
    );
    let project = [("GoFish/src/go-fish.c", MAIN), ("GoFish/lib/list.c", "")];
    assert_eq!(found(&project), "go-fish GoFish");
}

#[test]
fn a_helper_is_no_program_but_may_name_one() {
    let main = format!("#include \"go-fish.h\"\n{MAIN}");
    let in_c = [("main.c", &*main), ("go-fish.h", ""), ("go-fish.c", "")];
    assert_eq!(found(&in_c), "go-fish main.c");
    let in_python = [
        ("main.py", "from go_fish import play"),
        ("go_fish.py", "def main(): pass"),
    ];
    assert_eq!(found(&in_python), "go-fish main.py");
    let tested = [
        ("test.py", "import go_fish"),
        ("go_fish.py", "if __name__: pass"),
    ];
    assert_eq!(found(&tested), "? test.py; go-fish go_fish.py");
}

#[test]
fn no_program_is_lost_beside_another() {
    assert_eq!(
        found(&[("a/1.c", MAIN), ("a/2.py", "")]),
        "? a/1.c; ? a/2.py"
    );
    assert_eq!(
        found(&[("a.c", MAIN), ("go-fish.c", "int mian() {}")]),
        "? a.c; go-fish go-fish.c"
    );
    let crate_within = [
        ("go-fish/p/src/main.rs", "fn main() {}"),
        ("go-fish/p/build.rs", "fn main() {}"),
    ];
    assert_eq!(found(&crate_within), "go-fish go-fish/p");
}

fn library_uses(topic: &str, source: &Source) -> Vec<String> {
    let exercises = exercises();
    let exercise = exercises
        .iter()
        .find(|it| it.name() == topic)
        .expect("it is a topic");
    let given = Given::of(exercise).expect("its files are embedded");
    let uses = source.library_uses(exercise.shortcuts(), &given);
    uses.into_iter().map(|it| it.code).collect()
}

fn source(name: &str, text: &str) -> Source {
    Source::load(&TestDir::with(&[(name, text)]).path().join(name)).expect("it is a source file")
}

#[test]
fn a_librarys_sort_or_container_is_noticed_and_the_students_own_is_not() {
    #[rustfmt::skip]
    let programs = [
        ("radix-deck", "a.c", "qsort(a, n, 1, by_rank);", true),
        ("radix-deck", "a.c", "/* qsort(a) */ puts(\"sort(\");", false),
        ("radix-deck", "a.cpp", "void sort(int *a) {} void f() { sort(b); }", false),
        ("radix-deck", "a.cpp", "void sort(int *a) { std::sort(a, a + n); }", true),
        ("radix-deck", "a.py", "print(sorted(cards, key=rank))", true),
        ("radix-deck", "a.rs", "fn main() { cards.sort_by_key(rank); }", true),
        ("poker-sort", "a.c", "qsort(a, n, 1, by_rank);", false),
        ("poker-sort", "a.cpp", "sort(a.begin(), a.end(), by_rank);", false),
        ("poker-sort", "a.cpp", "sort(a, a + n, [](int x, int y) { return x > y; });", false),
        ("poker-sort", "a.cpp", "sort(a.begin(), a.end());", true),
        ("poker-sort", "a.cpp", "sort(a, a + n, greater<int>());", true),
        ("poker-sort", "a.cpp", "bool operator<(C a, C b); sort(a, a + n);", false),
        ("poker-sort", "a.java", "Arrays.sort(hand);", true),
        ("poker-sort", "a.java", "hand.sort(Main::compare); hand.sort(BY_RANK);", false),
        ("poker-sort", "a.py", "hand.sort(key=place)", false),
        ("poker-sort", "a.py", "print(sorted(hand, reverse=True))", true),
        ("flip-cards", "a.cpp", "vector<int> row(n);", true),
        ("josephus-ring", "a.cpp", "vector<int> next(n); if (list < n) {}", false),
        ("josephus-ring", "a.cpp", "ring.erase(ring.begin() + at);", true),
        ("josephus-ring", "a.py", "person = ring.pop(at)", true),
        ("josephus-ring", "a.py", "ring = deque(people)", true),
        ("josephus-ring", "a.py", "del self.ring[at]", true),
        ("josephus-ring", "a.py", "'''A ring,\nwritten without deque().'''", false),
        ("josephus-ring", "a.py", "usage = '''\nring.pop(at)\n'''", false),
        ("josephus-ring", "a.c", "#define TAKE(at) ring.erase(at)", true),
        ("go-fish", "a.java", "s = \"\"\"\nnew LinkedList()\n\"\"\";", false),
        ("go-fish", "a.java", "hand = new LinkedList<>();", true),
        ("go-fish", "a.java", "class LinkedList { void remove(int r) {} } h = new LinkedList(); h.remove(1);", false),
        ("bst-duel", "a.cpp", "std::set<int> hand;", true),
        ("bst-duel", "a.cpp", "map<char, int> ranks; stack<Node *> path;", false),
        ("blackjack", "a.cpp", "vector<int> shoe; sort(a, b);", false),
    ];
    for (topic, name, code, is_flagged) in programs {
        let uses = library_uses(topic, &source(name, &format!("\n{code}\n")));
        assert_eq!(
            uses,
            Vec::from_iter(is_flagged.then_some(code)),
            "{topic}: {code}"
        );
    }
}

#[test]
fn our_own_solutions_take_no_shortcut() {
    for topic in TOPICS {
        for path in ["", "course/solution.c"].map(|path| crate_root(topic.name).join(path)) {
            assert_eq!(
                library_uses(topic.name, &Source::load(&path).unwrap()),
                [""; 0]
            );
        }
    }
}

#[test]
fn only_comments_and_spacing_leave_a_fingerprint_as_it_is() {
    let original = source("a.c", "int main(void) { puts(\"// a\"); }").fingerprints();
    let copy = source(
        "b.c",
        "// Mine.\r\nint main( void )\r\n{\r\n\tputs(\"// a\"); /* ! */\r\n}",
    );
    assert_eq!(copy.fingerprints(), original);
    assert_ne!(
        source("a.c", "int main(void) { puts(\"// b\"); }").fingerprints(),
        original
    );
}
