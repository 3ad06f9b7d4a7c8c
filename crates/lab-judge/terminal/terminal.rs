/// The keyboard of a Rust program. src/terminal/mod.rs describes the keys and the markers.
pub mod cardlab_terminal {
    use std::io::{self, BufRead, Read, Write};
    use std::sync::Mutex;

    struct Keys {
        /// What is left of the line that has been typed.
        line: &'static [u8],
        later_lines: std::str::SplitInclusive<'static, char>,
        has_end: bool,
    }

    static KEYS: Mutex<Option<Keys>> = Mutex::new(None);

    fn with_keys<T>(action: impl FnOnce(&mut Keys) -> T) -> T {
        let load = || {
            let text = std::fs::read_to_string("cardlab-keys").expect("cardlab wrote the keys");
            let mut later_lines = Box::leak(text.into_boxed_str()).split_inclusive('\n');
            Keys {
                line: b"",
                has_end: later_lines.next().is_some_and(|it| it.ends_with("1\n")),
                later_lines,
            }
        };
        let mut keys = KEYS.lock().expect("no thread panics while it reads");
        action(keys.get_or_insert_with(load))
    }

    /// Has the methods of both `Stdin` and `StdinLock`.
    pub struct Keyboard;

    pub fn stdin() -> Keyboard {
        Keyboard
    }

    impl Keyboard {
        pub fn lock(&self) -> Keyboard {
            Keyboard
        }

        pub fn read_line(&self, line: &mut String) -> io::Result<usize> {
            BufRead::read_line(&mut Keyboard, line)
        }

        pub fn lines(self) -> io::Lines<Keyboard> {
            BufRead::lines(self)
        }
    }

    impl BufRead for Keyboard {
        fn fill_buf(&mut self) -> io::Result<&[u8]> {
            with_keys(|keys| {
                if keys.line.is_empty() {
                    let next = keys.later_lines.next();
                    if next.is_none() && keys.has_end {
                        return Ok(keys.line);
                    }
                    print!("\x1e<line>");
                    io::stdout().flush()?;
                    keys.line = next.unwrap_or_else(|| std::process::exit(0)).as_bytes();
                }
                Ok(keys.line)
            })
        }

        fn consume(&mut self, count: usize) {
            with_keys(|keys| keys.line = &keys.line[count..]);
        }
    }

    impl Read for Keyboard {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = self.fill_buf()?.read(buffer)?;
            self.consume(count);
            Ok(count)
        }
    }
}
