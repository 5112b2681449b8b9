//! Any bytes as lines in either direction, and any reply that a bot could mean.

#![no_main]

use arbitrary::{Arbitrary, Unstructured};
use explorandum_core::*;
use explorandum_fuzz::{Mutation, mutate, within_bytes};
use explorandum_protocol::*;

const BUFFER: usize = 40;

#[derive(Arbitrary, Debug)]
enum AnyReply<'a> {
    Step(u8, Option<u32>),
    Wait(Option<u32>),
    Retire,
    Mark(i32, i32, Option<[u8; 3]>),
    Note(&'a str),
    Ready(&'a str),
}

impl<'a> From<AnyReply<'a>> for Reply<'a> {
    fn from(original: AnyReply<'a>) -> Self {
        let act = |action, hour: Option<u32>| Self::Act { action, hour: hour.map(Hour) };
        match original {
            AnyReply::Step(way, hour) => act(Action::Step(Direction::N.turned(way.into())), hour),
            AnyReply::Wait(hour) => act(Action::Wait, hour),
            AnyReply::Retire => act(Action::Retire, None),
            AnyReply::Mark(x, y, colour) => {
                Self::Mark(Mark::new(Offset::new(x, y), colour.map(Colour)))
            }
            AnyReply::Note(text) => Self::Note(text),
            AnyReply::Ready(text) => Self::Ready(text),
        }
    }
}

fn check_reply(reply: Reply<'_>) {
    let printed = reply.to_string();
    assert!(!printed.contains('\n'), "a reply is one line");
    match (reply, Reply::parse(&printed).unwrap().unwrap()) {
        (Reply::Note(original), Reply::Note(read))
        | (Reply::Ready(original), Reply::Ready(read)) => {
            assert!(original.split_ascii_whitespace().eq(read.split_ascii_whitespace()))
        }
        (original, read) => assert_eq!(original, read),
    }
}

fn check_line(line: &[u8]) {
    if let Ok(Some(message)) = within_bytes(0, || Message::parse(line)) {
        let printed = message.to_string();
        assert_eq!(Message::parse(printed.as_bytes()), Ok(Some(message)));
    }
    let text = String::from_utf8_lossy(line);
    if let Ok(Some(reply)) = within_bytes(0, || Reply::parse(&text)) {
        check_reply(reply);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut buffer = LineBuffer::<BUFFER>::new();
    for line in input.split(|&byte| byte == b'\n') {
        check_line(line);
        assert!(line.iter().all(|&byte| buffer.push(byte).is_none()));
        let gathered = buffer.push(b'\n').unwrap().ok();
        assert_eq!(gathered, (line.len() <= BUFFER).then_some(line));
    }
    if let Ok((original, mutations)) =
        <(AnyReply, Vec<Mutation>)>::arbitrary(&mut Unstructured::new(input))
    {
        let reply = Reply::from(original);
        check_reply(reply);
        check_line(&mutate(reply.to_string().into_bytes(), &mutations));
    }
});
