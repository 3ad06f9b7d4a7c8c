//! A macro for writing a regular expression at the place where it is used.

/// A regular expression that is compiled when it is first used.
#[macro_export]
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<::regex::Regex> = std::sync::LazyLock::new(|| {
            ::regex::Regex::new($pattern).expect("the pattern is valid")
        });
        &*REGEX
    }};
}
