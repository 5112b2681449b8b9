//! Any bytes as lines in either direction, and any reply that a bot could mean.

#![no_main]

use arbitrary::{Arbitrary, Unstructured};
use explorandum_core::*;
use explorandum_fuzz::{Slip, with_slips, within_bytes};
use explorandum_protocol::*;

const BUFFER: usize = 40;

#[derive(Arbitrary, Debug)]
enum Meant<'a> {
    Step(u8, Option<u32>),
    Wait(Option<u32>),
    Retire,
    Mark(i32, i32, Option<[u8; 3]>),
    Note(&'a str),
    Ready(&'a str),
}

impl<'a> From<Meant<'a>> for Reply<'a> {
    fn from(meant: Meant<'a>) -> Self {
        let act = |action, hour: Option<u32>| Self::Act { action, hour: hour.map(Hour) };
        match meant {
            Meant::Step(way, hour) => act(Action::Step(Direction::N.turned(way.into())), hour),
            Meant::Wait(hour) => act(Action::Wait, hour),
            Meant::Retire => act(Action::Retire, None),
            Meant::Mark(x, y, colour) => {
                Self::Mark(Mark::new(Offset::new(x, y), colour.map(Colour)))
            }
            Meant::Note(text) => Self::Note(text),
            Meant::Ready(text) => Self::Ready(text),
        }
    }
}

fn check_reply(reply: Reply<'_>) {
    let printed = reply.to_string();
    assert!(!printed.contains('\n'), "a reply is one line");
    match (reply, Reply::parse(&printed).unwrap().unwrap()) {
        (Reply::Note(meant), Reply::Note(read)) | (Reply::Ready(meant), Reply::Ready(read)) => {
            assert!(meant.split_ascii_whitespace().eq(read.split_ascii_whitespace()))
        }
        (meant, read) => assert_eq!(meant, read),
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
    if let Ok((meant, slips)) = <(Meant, Vec<Slip>)>::arbitrary(&mut Unstructured::new(input)) {
        let reply = Reply::from(meant);
        check_reply(reply);
        check_line(&with_slips(reply.to_string().into_bytes(), &slips));
    }
});
