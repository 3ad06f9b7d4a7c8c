//! The `play` command: set up a ring, and watch the people leave.

use lab_cards::Random;
use lab_kit::{Dialogue, Play, Quit, Settings, Text, View, parse_number, text};

use crate::counting::Counting;
use crate::extras::step::{Step, order_view};
use crate::problem::MAX_COUNT;

pub(crate) const PLAY: Play = Play {
    title: Text::new(
        "Set up a ring and watch it shrink",
        "约瑟夫环：输入人数和密码，观看逐个出列的过程",
    ),
    rules: Text::new(
        "People numbered from 1 sit in a ring, each with a password. Person 1 counts\n\
         \"one\". Whoever reaches the count leaves, their password becomes the count,\n\
         and the next person counts \"one\".\n\
         In the pictures, ^ is where the counting starts and [ ] is who leaves.",
        "若干人按编号围成一圈，每人持有一个密码。从 1 号起由 1 开始报数，\n\
         报到上限的人出列，其密码成为新的报数上限，再从下一个人起重新报数。\n\
         图中 ^ 指向开始报数的人，方括号中是出列的人。",
    ),
    run,
};

fn run(dialogue: &mut Dialogue<'_>, random: &mut Random, _: &Settings) -> Result<(), Quit> {
    loop {
        let people =
            dialogue.number(text!("How many people", "请输入人数"), 1..=View::MOST_ITEMS)?;
        let count = dialogue.number(
            text!("The first count", "请输入初始报数上限"),
            1..=MAX_COUNT,
        )?;
        let passwords = ask_passwords(dialogue, people, random)?;
        show_counting(dialogue, Counting::new(count, &passwords));
        if !dialogue.confirm(text!("Another ring", "再来一次吗"))? {
            return Ok(());
        }
        dialogue.blank_line();
    }
}

fn ask_passwords(
    dialogue: &mut Dialogue<'_>,
    people: usize,
    random: &mut Random,
) -> Result<Vec<usize>, Quit> {
    dialogue.say(text!(
        "Type one or more passwords on each line, or type random for the rest.",
        "密码可逐个输入，也可一行输入多个；输入 random 则随机生成余下的密码。",
    ));
    let mut passwords = Vec::new();
    while passwords.len() < people {
        let (next, left) = (passwords.len() + 1, people - passwords.len());
        let prompt = text!("Password of person {next}:", "{next} 号的密码：");
        let given: Vec<usize> = dialogue.ask(prompt, |words| match words {
            ["random" | "随机"] => Ok((0..left).map(|_| random.number(1..=3 * people)).collect()),
            _ if words.len() > left => Err(text!(
                "That is too many, so none were used. Passwords still needed: {left}.",
                "密码个数过多，本行无效；还需输入 {left} 个。",
            )
            .to_strings()),
            _ => words
                .iter()
                .map(|word| parse_number(word, 1..=MAX_COUNT))
                .collect(),
        })?;
        passwords.extend(given);
    }
    Ok(passwords)
}

fn show_counting(dialogue: &mut Dialogue<'_>, mut counting: Counting) {
    let mut order = Vec::new();
    while let Some(step) = Step::take(&mut counting) {
        order.push(step.leaver.number);
        dialogue.blank_line();
        dialogue.say(step.caption());
        dialogue.draw(&[step.view()]);
    }
    dialogue.say(text!("\nThe ring is empty.", "\n所有人都已出列。"));
    dialogue.draw(&[order_view(&order)]);
    dialogue.blank_line();
}
