//! Recognises common problems in what a board sent instead of an answer.

/// Text that a Python prompt prints, including after a program has crashed into one.
const PYTHON_MARKERS: [&str; 3] = [">>>", "Traceback (most recent", "raw REPL"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::bot) enum Symptom {
    PythonPrompt,
    Echo,
    Noise,
}

impl Symptom {
    pub(in crate::bot) fn in_text(received: &str) -> Option<Self> {
        let is_noise = |ch: &char| {
            *ch == char::REPLACEMENT_CHARACTER || ch.is_control() && !ch.is_whitespace()
        };
        let noise = received.chars().filter(is_noise).count();
        if PYTHON_MARKERS.iter().any(|sign| received.contains(sign)) {
            Some(Self::PythonPrompt)
        } else if received.contains("hello protocol=") || received.contains("turn hour=") {
            Some(Self::Echo)
        } else {
            (noise > 0 && 4 * noise >= received.trim().chars().count()).then_some(Self::Noise)
        }
    }

    pub(in crate::bot) fn fix(self, baud: u32) -> String {
        match self {
            Self::PythonPrompt => "it is at a Python prompt, so the bot is not running; copy the bot to the board as main.py and reset it. If it stops again, a serial monitor shows the error".into(),
            Self::Echo => "it echoes what it is sent, and does not answer; put the bot on the board and do not print its input back. In Python read `sys.stdin`, and not `input()`".into(),
            Self::Noise => format!("it sent bytes that are not text, so its baud rate is probably not {baud}; give its firmware's rate, as in serial:PATH@{}", if baud == 9600 { 115_200 } else { 9600 }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_no_noise_for_one_bad_byte_or_another_script() {
        assert_eq!(Symptom::in_text("\0booting the radio\r\n"), None);
        assert_eq!(Symptom::in_text("起動しました\r\n"), None);
        assert_eq!(Symptom::in_text("\r\n"), None);
        assert_eq!(Symptom::in_text("x\u{fffd}\0f\u{fffd}~"), Some(Symptom::Noise));
    }
}
