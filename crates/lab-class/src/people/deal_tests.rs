//! Dealing topics, and keeping to the deal. All the people are fictional.

use itertools::Itertools;
use lab_course::CourseSettings;
use lab_kit::Lang;

use super::{Deal, Roster};
use crate::testing::{exercises, file};

const TOPICS: &[&str] = &["deal-cards", "shuffle"];

fn roster(text: &str) -> Roster {
    Roster::load(&file(text).1, &exercises()).expect("it is a roster")
}

fn course(seed: u64) -> CourseSettings {
    CourseSettings {
        seed,
        ..CourseSettings::usual(Lang::En)
    }
}

fn numbered(ids: impl Iterator<Item = usize>) -> String {
    let rows = ids.map(|id| format!("{id},S{id},class {}\n", id % 3));
    format!("id,name,class\n{}", rows.collect::<String>())
}

/// Everyone's topics as `grade` would take them, and its warnings.
fn followed(text: &str, deal: &Deal) -> (Vec<String>, String) {
    let mut roster = roster(text);
    roster.follow(deal, &course(0));
    let topics = roster.people.iter().map(|it| it.topics.join("+"));
    let mut warnings = roster.warnings.iter().map(|it| it.message(Lang::En));
    (topics.collect(), warnings.join("\n"))
}

fn dealt(text: &str, topics: (&[&str], usize), seed: u64) -> Deal {
    let mut deal = Deal::default();
    (deal.extend(&roster(text), topics, &course(seed))).expect("it can be dealt");
    deal
}

fn saved_and_read(deal: &Deal) -> Deal {
    let (_folder, path) = file(deal.to_csv(&exercises(), Lang::Zh));
    Deal::load(&path, &exercises()).expect("we can read our own file")
}

#[test]
fn topics_are_dealt_evenly_by_the_seed_whatever_the_rosters_order() {
    let (topics, text) = (["a", "b", "c", "d", "e"], numbered(1..=47));
    for count in 1..=4 {
        let (hands, _) = followed(&text, &dealt(&text, (&topics, count), 1));
        let is_whole = |hand: &String| hand.split('+').unique().count() == count;
        assert!(hands.iter().all(is_whole));
        let spread = |hands: Vec<&String>| {
            let uses = topics.map(|it| hands.iter().filter(|hand| hand.contains(it)).count());
            uses.iter().max().unwrap() - uses.iter().min().unwrap()
        };
        assert!(spread(hands.iter().collect()) <= 1);
        assert!((0..3).all(|class| spread(hands.iter().skip(class).step_by(3).collect()) <= 2));

        let reversed = dealt(&numbered((1..=47).rev()), (&topics, count), 1);
        assert_eq!(followed(&text, &reversed).0, hands);
        assert_ne!(followed(&text, &dealt(&text, (&topics, count), 2)).0, hands);
    }
}

#[test]
fn a_new_student_or_a_new_seed_changes_no_one_elses_topics() {
    let (before, after) = (numbered(2..=10), numbered(1..=10));
    let mut deal = saved_and_read(&dealt(&before, (TOPICS, 1), 1));
    let (old, _) = followed(&before, &deal);
    let (hands, warning) = followed(&after, &deal);
    assert_eq!((&*hands[0], &hands[1..]), ("?", &old[..]));
    assert!(warning.contains("no total") && warning.ends_with(": 1-S1"));

    let newcomers = deal.extend(&roster(&after), (TOPICS, 1), &course(99));
    assert_eq!(newcomers.unwrap(), ["1-S1"]);
    let (hands, warning) = followed(&after, &saved_and_read(&deal));
    assert_eq!((&hands[1..], &*warning), (&old[..], ""));
    assert_eq!(hands.iter().filter(|it| *it == "shuffle").count(), 5);
}

#[test]
fn a_team_gets_one_deal_and_a_choice_on_the_roster_stays() {
    let text = "id,name,team,topic\n1,A,1,\n2,B,1,\n3,C,2,洗牌\n4,D,2,\n";
    let deal = saved_and_read(&dealt(text, (TOPICS, 1), 1));
    let (hands, _) = followed(&format!("{text}5,E,1,\n"), &deal);
    let expected = "deal-cards deal-cards shuffle shuffle deal-cards";
    assert_eq!(hands.join(" "), expected);

    let (hands, warning) = followed("id,name,topic\n1,A,洗牌\n2,B,\n", &deal);
    assert_eq!(hands, ["shuffle", "deal-cards"]);
    assert!(warning.contains("different topics") && warning.ends_with(": 1-A"));
}

#[test]
fn a_student_is_known_by_name_only_where_that_is_certain() {
    let (_folder, path) = file("id,name,topic\n01,A,发牌\n2,B,洗牌\n3,B,发牌\n");
    let deal = Deal::load(&path, &exercises()).unwrap();
    let hands = |text| followed(text, &deal).0.join(" ");
    assert_eq!(hands("id,name\n7,A\n2,B\n"), "deal-cards shuffle");
    assert_eq!(hands("id,name\n1,A\n7,A\n"), "deal-cards ?");
    assert_eq!(hands("name\nA\nB\n"), "deal-cards ?");
    let refusal = Deal::default().extend(&roster("name\nB\nB\n"), (TOPICS, 1), &course(1));
    assert!(refusal.unwrap_err().message(Lang::En).contains("called B"));
}
