//! What must hold for every topic, whatever its rules.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use lab_cards::Random;
use libtest_mimic::{Failed, Trial};

use super::TIME_LIMIT;
use crate::{Input, Lang, Reader, Topic, answer};

pub(super) fn trials<T: Topic + 'static>(binary: &'static Path) -> Vec<Trial> {
    vec![
        Trial::test("samples_are_valid_inputs", samples_are_valid_inputs::<T>),
        Trial::test(
            "damaged_input_never_panics",
            damaged_input_never_panics::<T>,
        ),
        Trial::test("a_closed_pipe_is_no_error", || {
            a_closed_pipe_is_no_error(binary)
        }),
        Trial::test("piped_input_gets_no_prompt", || {
            piped_input_gets_no_prompt::<T>(binary)
        }),
    ]
}

fn small_sample<T: Topic>(random: &mut Random) -> String {
    let (smallest, largest) = T::Problem::SAMPLE_SIZE.range.into_inner();
    let size = random.number(smallest..=largest.min(20));
    T::Problem::sample(random, size).to_string()
}

fn samples_are_valid_inputs<T: Topic>() -> Result<(), Failed> {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let sample = small_sample::<T>(&mut random);
        let mut input = Reader::new(sample.as_bytes());
        assert_eq!(T::Problem::read(&mut input)?.to_string(), sample);
        input.finish()?;
    }
    Ok(())
}

fn damaged_input_never_panics<T: Topic>() -> Result<(), Failed> {
    const STRAY_BYTES: &[u8] = b"0123459SHAT ,-\n\r\0\x1A\xA3\xE2\xFF";
    let mut random = Random::new(2);
    for _ in 0..500 {
        let mut bytes = small_sample::<T>(&mut random).into_bytes();
        let at = random.number(0..=bytes.len() - 1);
        match random.number(1..=4) {
            1 => bytes.truncate(at),
            2 => bytes.insert(at, random.pick(STRAY_BYTES)),
            3 => bytes[at] = random.pick(STRAY_BYTES),
            _ => drop(bytes.remove(at)),
        }
        match answer::<T>(Reader::new(&bytes[..])) {
            Ok(answer) => assert!(answer.to_string().ends_with('\n')),
            Err(error) => assert!(error.render(Lang::Zh).starts_with("错误")),
        }
    }
    Ok(())
}

fn piped_input_gets_no_prompt<T: Topic>(binary: &Path) -> Result<(), Failed> {
    let mut command = assert_cmd::Command::new(binary);
    let output = command
        .write_stdin(T::Problem::EXAMPLE)
        .timeout(TIME_LIMIT)
        .output()?;
    assert_eq!(String::from_utf8(output.stderr)?, "");
    Ok(())
}

fn a_closed_pipe_is_no_error(binary: &Path) -> Result<(), Failed> {
    for args in [["sample"], ["--help"], ["play"]] {
        let (reader, writer) = io::pipe()?;
        drop(reader);
        let mut command = Command::new(binary);
        command
            .args(args)
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer);
        assert_eq!(command.status()?.code(), Some(0), "{args:?}");
    }
    Ok(())
}
