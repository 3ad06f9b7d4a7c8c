//! How a description's names and words are spelled in each programming language.

use crate::Language;

// Each list has the language's keywords, and the names that its skeleton uses or includes.
const C: &str = "alignas alignof and and_eq argc argv asm auto bitand bitor bool break case catch \
    char char8_t char16_t char32_t class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue decltype default delete do double \
    dynamic_cast else enum errno explicit export extern false float for free friend goto i j if \
    inline int linux long malloc mutable namespace new noexcept not not_eq nullptr operator or \
    or_eq private protected public register reinterpret_cast requires restrict return scanf short \
    signed sizeof static static_assert static_cast std stderr stdin stdout strcmp struct switch \
    template this thread_local throw true try typedef typeid typename typeof typeof_unqual union \
    unix unsigned using virtual void volatile wchar_t while xor xor_eq";
const JAVA: &str = "abstract args assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto i j if implements import \
    input instanceof int interface long native new null package private protected public return \
    short static strictfp super switch synchronized this throw throws transient true try void \
    volatile while yield";
const PYTHON: &str = "and as assert async await break class continue def del elif else except \
    finally float for from global if import in input int is items lambda len list max min next \
    nonlocal not or pass print raise range reader return str sum sys try while with yield iter";
const RUST: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in input let loop macro match mod move mut \
    override priv pub ref return self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield";

/// The variable for `name`. A name that the language or the skeleton needs gets a suffix.
pub(crate) fn identifier(name: &str, language: Language) -> String {
    let (spelled, reserved, suffix) = match language {
        Language::C | Language::Cpp => (name.to_owned(), C, "_value"),
        Language::Java => (camel_case(name), JAVA, "Value"),
        Language::Python => (name.to_owned(), PYTHON, "_value"),
        Language::Rust => (name.to_owned(), RUST, "_value"),
    };
    let stem = spelled.trim_end_matches(|c: char| c.is_ascii_digit());
    // `turn`, `turn2` and so on count the loops. Types and macros start with a capital.
    let is_taken = stem == "turn"
        || (stem.len() > 1 && stem.starts_with(char::is_uppercase))
        || reserved.split(' ').any(|word| word == spelled);
    if is_taken { spelled + suffix } else { spelled }
}

fn camel_case(text: &str) -> String {
    let mut parts = text.split('_');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |whole, part| {
        let (initial, rest) = part.split_at(part.len().min(1));
        whole + &initial.to_uppercase() + rest
    })
}

/// `text` in quotes, which means the same in all five languages if it has no control character.
pub(crate) fn string_literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
