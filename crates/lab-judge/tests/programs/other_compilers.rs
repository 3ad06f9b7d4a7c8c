//! C and C++ that only another compiler accepts. Each program prints 42 if it keeps its meaning.

use lab_judge::{Language, Verdict};

use crate::support::{attempt, build, habits, lacks, messages, settings};

/// Asserts that the program is right, and gives what was tolerated.
fn passes(name: &str, program: &str) -> String {
    let built = build(settings(), &[(name, program)]);
    let attempt = attempt(&built);
    assert_eq!(attempt.verdict, Verdict::Accepted, "{:?}", attempt.run);
    habits(&built)
}

/// The first line of the messages that reports an error.
fn first_error(name: &str, program: &str) -> String {
    let said = messages(settings(), &[(name, program)]).expect("the compiler says why");
    assert!(
        !said.contains("cardlab") && !said.contains("stand_in"),
        "{said}"
    );
    let mut lines = said.lines();
    let error = lines.find(|it| it.contains("error") || it.contains("undefined"));
    error.expect("there is an error").to_owned()
}

#[test]
fn the_secure_functions_and_the_clocks_work() {
    if lacks(Language::Cpp) {
        return;
    }
    // In C++ the macro leaves out each size that can be left out.
    let program = r#"
        #include <corecrt.h>
        #include <mem.h>
        #include <io.h>
        #include <windows.h>
        #ifdef __cplusplus
        #define SIZED(array) array
        #else
        #define SIZED(array) array, sizeof array
        #endif
        #define CHECK(condition) if (!(condition)) return printf("%s", #condition)
        int descending(void *sign, const void *a, const void *b) {
            return *(int *)sign * (*(const char *)a - *(const char *)b);
        }
        int main(void) {
            char a[8], b[4], *rest;
            int sign = -1;
            FILE *file;
            errno_t error = fopen_s(&file, "marks.txt", "r");
            CHECK(error != 0 && file == NULL && fopen_s(&file, "marks.txt", "w") == 0);
            CHECK(fprintf_s(file, "%d", 123) == 3 && fclose(file) == 0);
            struct _finddata_t found;
            intptr_t search = _findfirst("*.txt", &found);
            CHECK(search != -1 && !strcmp(found.name, "marks.txt") && _findnext(search, &found));
            strcpy_s(a, sizeof a, "ab");
            strncat_s(SIZED(a), "cdef", 2);
            strcat_s(a, sizeof a, ",e");
            strncpy_s(SIZED(b), a, _TRUNCATE);
            CHECK(!strcmp(a, "abcd,e") && !strcmp(b, "abc"));
            CHECK(!strcmp(strtok_s(a, ",", &rest), "abcd") && *rest == 'e');
            qsort_s(a, 4, 1, descending, &sign);
            CHECK(!strcmp(_strupr(a), "DCBA") && !stricmp(strrev(a), "abcd"));
            _itoa_s(-255, a, sizeof a, 10);
            CHECK(!strcmp(a, "-255") && sprintf_s(SIZED(b), "%x", 255) == 2);

            LARGE_INTEGER rate, before, after;
            SYSTEMTIME date;
            struct tm parts;
            time_t now = time(NULL);
            QueryPerformanceFrequency(&rate);
            QueryPerformanceCounter(&before);
            GetLocalTime(&date);
            localtime_s(&parts, &now);
            QueryPerformanceCounter(&after);
            CHECK(rate.QuadPart > 0 && after.QuadPart >= before.QuadPart);
            CHECK(date.wYear >= parts.tm_year + 1900 && date.wYear > 2020 && date.wMonth <= 12);

            char tens = (char)getchar();
            rewind(stdin);
            printf("%d\n", 2 * (10 * (tens - '0') + getchar() - '0'));
        }"#;
    for name in ["a.c", "a.cpp"] {
        let tolerated = passes(name, program);
        assert!(!tolerated.contains("C++"), "{tolerated}");
    }
}

#[test]
fn no_stand_in_replaces_a_name_of_the_students() {
    if lacks(Language::Cpp) {
        return;
    }
    let program = r#"
        #include <stdio.h>
        template <class _T> struct Card {
            _T _stat;
            Card(double value) : _stat(_T(value)) {}
            void add(_T stat) { _stat += stat; }
        };
        int main() {
            Card<int> card(40.5);
            card.add(2);
            printf("%d\n", card._stat);
        }"#;
    assert_eq!(passes("a.cpp", program), "");
}

#[test]
fn c23_is_compiled_as_c() {
    if lacks(Language::C) {
        return;
    }
    let program = r#"
        #include <stdio.h>
        #include <stdlib.h>
        constexpr int SIZE = 2;
        int factors[SIZE] = {2, 1};
        inline int first(void) { return factors[0]; }
        int main() {
            int *new = nullptr;
            bool is_read = false;
            auto half = 0.5;
            new = malloc(sizeof *new);
            uint32_t count = scanf("%d", new);
            is_read = count == 1;
            if (is_read == true) printf("%d\n", (int)(half * 2 * first() * max(*new, 3)));
        }"#;
    assert!(!passes("a.c", program).contains("C++"));
}

#[test]
fn visual_c_may_mismatch_a_prototype_and_assign_to_a_cast() {
    if lacks(Language::C) {
        return;
    }
    let program = r#"
        #include <stdio.h>
        #include <stdlib.h>
        int twice();
        int show(int n) { return printf("%d\n", same(n)); }
        int same(short n) { return n; }
        const int INFINITY = 99;
        int main() {
            int *class;
            (int *)class = (int *)malloc(sizeof(int));
            scanf("%d", class);
            show(twice(*class), "ignored");
            exit(OVERFLOW);
        }
        int twice(char n) { return n < INFINITY ? 2 * n : 0; }"#;
    passes("a.c", program);
}

#[test]
fn tolerances_can_be_combined() {
    if lacks(Language::Cpp) {
        return;
    }
    let program = r#"
        #define status int
        enum Kind { stmt, exp };
        #include <iostream>
        #include <vector>
        using namespace std;
        int size, data[2];
        struct Node { int data; };
        status twice(int n) throw(int) { return n * (exp + strlen("a")); }
        int main() {
            vector<Node> nodes(1);
            cin >> nodes.data()->data;
            size = nodes.size();
            data[size] = min(nodes[0].data, numeric_limits<long>::digits + 0L);
            cout << twice(data[1]) << endl;
        }"#;
    passes("a.cpp", program);
}

#[test]
fn a_loop_variable_outlives_its_loop_as_in_visual_cpp_6() {
    if lacks(Language::Cpp) {
        return;
    }
    let program = r#"
        #include <iostream.h>
        int k = 100;
        int two() {
            for (int k = 0; k < 2; k++);
            return k;
        }
        void main() {
            int n;
            cin >> n;
            for (int i = 0,
                     j = 0; i < n; i++)
                for (int step = 0; step < two(); step++) j++;
            for (i = 0; i < 0; i++) {}
            cout << i + j << endl;
        }"#;
    assert!(passes("a.cpp", program).contains("a for variable used after its loop"));
}

#[test]
fn templates_are_read_as_visual_cpp_reads_them() {
    if lacks(Language::Cpp) {
        return;
    }
    let program = r#"
        #include <iostream>
        #include <vector>
        using namespace std;
        template <class T> class List {
            template <class T> friend class Walker;
            friend ostream &operator<<(ostream &out, List<T> &list);
            int secret;
        public:
            virtual int factor() { return 1; }
            void never_called() { no_such_name = 0; }
        protected:
            struct Node { T item; };
            vector<T> items;
            int size;
        };
        template <class T> ostream &operator<<(ostream &out, List<T> &list) {
            vector<T>::iterator first = list.items.begin();
            return out << *first;
        }
        template <class T> class Stack : public List<T> {};
        template <class T> class Doubler : public Stack<T> {
        public:
            int factor() { return 2; }
            void push(T item);
        };
        template <class T> void Doubler<T>::push(T item) {
            Node node = {item};
            size = 1;
            items.push_back(node.item * factor() * size);
        }
        int main() {
            Doubler<int> doubler;
            int n;
            cin >> n;
            doubler.push(n);
            List<int> &list = doubler;
            cout << list << endl;
        }"#;
    assert!(passes("a.cpp", program).contains("without this->"));
}

#[test]
fn a_temporary_can_be_passed_by_reference() {
    if lacks(Language::Cpp) {
        return;
    }
    let program = r#"
        #include <iostream>
        class Term { friend class Poly; Poly *owner; };
        class Poly {
        public:
            static const int ONE = 1;
            int n;
            Poly(const int &n) : n(n) {}
            Poly operator+(Poly &other) { other.n *= 1; return Poly(n + other.n); }
            friend std::ostream &operator<<(std::ostream &, Poly &);
        };
        std::ostream &operator<<(std::ostream &out, Poly &poly) { return out << poly.n++; }
        int main() {
            Poly poly(Poly::ONE);
            if (!(std::cin >> poly.n)) throw std::exception("no input");
            std::cout << poly + Poly(poly.n) << std::endl;
        }"#;
    assert!(passes("a.cpp", program).contains("a temporary passed by reference"));
}

#[test]
fn other_spellings_of_visual_cpp_keep_their_meaning() {
    if lacks(Language::Cpp) {
        return;
    }
    let program = r#"
        #include <iostream>
        const TWO = 2;
        struct Empty : std::exception { const char *what() const { return "empty"; } };
        template <class T> class Node { friend class List<T>; T item; };
        template <class T> class List {
            Node<T> node;
        public:
            List(T item);
            T get() { return node.item; }
            friend T operator+ <>(List<T> &list);
        };
        template <class T> T operator+ <>(List<T> &list) { return list.get(); }
        template <class T> List<T>::List<T>(T item) { node.item = item; }
        int main() {
            int **rows = new (int *)[TWO], below = -1, n;
            if (rows > 0 && below > 0) return 0;
            if ((std::cin >> n) == NULL) goto end;
            int factor = TWO * (sizeof Empty) / sizeof(Empty);
            { List<int> list(n); n = +list; }
            std::cout << unsigned int(List<int>(n).get()) * factor * 1i64 << std::endl;
        end:
            return 0;
        }"#;
    passes("a.cpp", program);
}

#[test]
fn the_first_error_is_the_students_own() {
    if lacks(Language::Cpp) {
        return;
    }
    // Line 2 of each has a habit, and the mistake is on line 3.
    for (name, program) in [
        (
            "a.c",
            "#include <stdio.h>\nbool b = true;\nint main() { return mising; }",
        ),
        (
            "a.c",
            "#include <stdio.h>\nint main() { FILE *f;\nfopen_s(&f, 1.5); }",
        ),
        (
            "a.cpp",
            "#include <math.h>\nint y1;\nint main() { y1 = \"a\" * 2; }",
        ),
        (
            "a.cpp",
            "#include <stdio.h>\nint main() { char a[2];\nstrcpy_s(a, 2, 1.5); }",
        ),
        (
            "a.cpp",
            "template <class T> T f() {\nreturn strlen(\"\") +\nmising; }\nint main() { f<int>(); }",
        ),
        (
            "a.cpp",
            "void f(int &n) {}\nint main() { for (int i = 0; i < 1; i++) {} i = 0;\nf(i + 1); }",
        ),
    ] {
        let error = first_error(name, program);
        assert!(error.starts_with(&format!("{name}:3:")), "{error}");
    }
}
