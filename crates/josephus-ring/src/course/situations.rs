//! The special cases of the counting, which programs often get wrong.

use lab_kit::Text;

use crate::Problem;

/// One person's leaving.
struct Turn {
    count: usize,
    /// How many people are in the circle before it.
    size: usize,
    /// The place of the person who leaves, among those people in the order of their numbers.
    place: usize,
}

type Test = fn(&Turn) -> bool;

const AT_ANY_TURN: [(Text, Test); 8] = [
    (
        Text::new(
            "a count (m or a password) is 1",
            "某次的报数上限（m 或密码）为 1 ",
        ),
        |turn| turn.count == 1,
    ),
    (
        Text::new(
            "the person who starts a count is the one to leave",
            "某次开始报数的人恰好就是出列的人",
        ),
        |turn| (turn.count - 1).is_multiple_of(turn.size),
    ),
    (
        Text::new(
            "a count equals the number of people left",
            "某次的报数上限恰好等于剩余人数",
        ),
        |turn| turn.count == turn.size,
    ),
    (
        Text::new(
            "a count is a multiple of the number of people left",
            "某次的报数上限是剩余人数的倍数",
        ),
        |turn| turn.count.is_multiple_of(turn.size),
    ),
    (
        Text::new(
            "a count is twice the number of people left, or a larger multiple of it",
            "某次的报数上限是剩余人数的 2 倍或更大的整数倍",
        ),
        |turn| turn.count > turn.size && turn.count.is_multiple_of(turn.size),
    ),
    (
        Text::new(
            "a count is larger than the number of people left",
            "某次的报数上限大于剩余人数",
        ),
        |turn| turn.count > turn.size,
    ),
    (
        Text::new(
            "the person at the head of the list leaves while others remain",
            "圈中还有别人，而链表的第一个结点出列",
        ),
        |turn| turn.place == 0,
    ),
    (
        Text::new(
            "the person at the tail of the list leaves while others remain",
            "圈中还有别人，而链表的最后一个结点出列",
        ),
        |turn| turn.place == turn.size - 1,
    ),
];

const AT_THE_FIRST_TURN: [(Text, Test); 2] = [
    (
        Text::new("person 1 is the first to leave", " 1 号第一个出列"),
        |turn| turn.place == 0,
    ),
    (
        Text::new("person n is the first to leave", " n 号第一个出列"),
        |turn| turn.place == turn.size - 1,
    ),
];

pub(super) fn of(problem: &Problem) -> Vec<Text> {
    let turns = turns(problem);
    let first = &turns[..turns.len().min(1)];
    let mut found = Vec::new();
    for (situations, turns) in [(&AT_ANY_TURN[..], &turns[..]), (&AT_THE_FIRST_TURN, first)] {
        let met = situations.iter().filter(|(_, test)| turns.iter().any(test));
        found.extend(met.map(|(words, _)| *words));
    }
    found
}

/// Every turn but the last, in which there is no choice.
fn turns(problem: &Problem) -> Vec<Turn> {
    let mut passwords = problem.passwords.clone();
    let (mut count, mut place) = (problem.first_count, 0);
    let mut turns = Vec::new();
    for size in (2..=passwords.len()).rev() {
        place = (place + count - 1) % size;
        turns.push(Turn { count, size, place });
        count = passwords.remove(place);
    }
    turns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_persons_count_is_no_special_case() {
        let problem = Problem {
            first_count: 2,
            passwords: vec![1, 1],
        };
        let words: Vec<&str> = of(&problem).iter().map(|it| it.en).collect();
        assert_eq!(
            words,
            [
                "a count equals the number of people left",
                "a count is a multiple of the number of people left",
                "the person at the tail of the list leaves while others remain",
                "person n is the first to leave",
            ]
        );
    }
}
