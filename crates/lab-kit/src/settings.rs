//! Options that belong to one topic, such as `--method`.

use clap::{Arg, ArgMatches};

use crate::{Lang, Text, arguments};

/// A value that is set by the option `--NAME VALUE`. If the option is absent, the default is used.
pub trait Setting: Default + Clone + Send + Sync + 'static {
    /// The option's name, without its dashes.
    const NAME: &'static str;
    /// What the help shows for the value, such as `fast|slow`.
    const VALUE: &'static str;
    /// What the option does, and what the default is.
    const HELP: Text;

    /// Parses the value. The error says what was expected.
    fn parse(text: &str) -> Result<Self, Text>;
}

/// A [`Setting`] and the commands that take it, for [`Topic::FLAGS`](crate::Topic::FLAGS).
#[derive(Debug, Clone, Copy)]
pub struct Flag {
    pub(crate) arg: fn(Lang) -> Arg,
    /// Whether the judge form and `trace` take it.
    pub(crate) is_for_solving: bool,
    pub(crate) is_for_play: bool,
}

impl Flag {
    /// An option of the judge form, `trace` and `play`.
    pub const fn of<S: Setting>() -> Flag {
        Flag {
            arg: arg::<S>,
            is_for_solving: true,
            is_for_play: true,
        }
    }

    /// An option that only `play` takes.
    pub const fn for_play<S: Setting>() -> Flag {
        Flag {
            is_for_solving: false,
            ..Flag::of::<S>()
        }
    }

    /// An option of the judge form and `trace`.
    pub const fn for_solving<S: Setting>() -> Flag {
        Flag {
            is_for_play: false,
            ..Flag::of::<S>()
        }
    }
}

fn arg<S: Setting>(lang: Lang) -> Arg {
    arguments::option(S::NAME, S::VALUE, lang)
        .help(S::HELP.render(lang))
        .value_parser(move |text: &str| S::parse(text).map_err(|why| why.render(lang)))
}

/// The options that the program was started with.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    matches: ArgMatches,
}

impl Settings {
    pub(crate) fn new(matches: ArgMatches) -> Settings {
        Settings { matches }
    }

    /// The value that was given, or else the default.
    pub fn get<S: Setting>(&self) -> S {
        // An option may come before or after the command's name.
        let command = self.matches.subcommand().map(|(_, options)| options);
        let mut places = command.into_iter().chain([&self.matches]);
        let given = places.find_map(|options| options.try_get_one::<S>(S::NAME).ok()?);
        given.cloned().unwrap_or_default()
    }
}
