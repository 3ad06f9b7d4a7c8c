//! One round of counting, as `play` and `trace` show it.

use lab_kit::{Item, Text, View, text};

use crate::counting::{Counting, Person};

pub(crate) struct Step {
    /// The ring before the round, starting at its front, with as many people as a view can show.
    people: Vec<Person>,
    count: usize,
    pub(crate) leaver: Person,
}

impl Step {
    /// Counts one person out, or returns `None` if nobody is left.
    pub(crate) fn take(counting: &mut Counting) -> Option<Step> {
        // Take one more than a view can show, so that the view knows when the ring is larger.
        let people = counting.ring.iter().take(View::MOST_ITEMS + 1);
        Some(Step {
            people: people.copied().collect(),
            count: counting.count,
            leaver: counting.count_out()?,
        })
    }

    pub(crate) fn caption(&self) -> Text<String> {
        let (first, count) = (self.people[0].number, self.count);
        let Person { number, password } = self.leaver;
        text!(
            "Count to {count} from person {first}: person {number} leaves, with password {password}.",
            "从 {first} 号起报数，报到 {count} 的 {number} 号出列，其密码为 {password}。",
        )
        .to_strings()
    }

    /// Shows the ring, with the cursor where the counting starts and a mark where it ends.
    pub(crate) fn view(&self) -> View {
        let mut people = self.people.clone();
        let mut cursor = 0;
        if people.len() <= View::MOST_ITEMS {
            // A moving cursor is easier to follow than a rotating ring.
            let first = people[0].number;
            cursor = people.iter().filter(|person| person.number < first).count();
            people.rotate_right(cursor);
        }
        let items = people.iter().map(|person| {
            let is_leaver = person.number == self.leaver.number;
            Item::new(person.number)
                .noted(person.password)
                .marked(is_leaver)
        });
        View::ring(text!("person", "编号"), items, cursor).with_notes(Text::new("password", "密码"))
    }
}

/// Shows the people who have left, in order.
pub(crate) fn order_view(order: &[usize]) -> View {
    View::sequence(text!("order", "出列顺序"), order.iter().map(Item::new))
}
