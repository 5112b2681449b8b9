//! The hashes in `tournament.json`. Stored folders depend on them, so they cannot change.

use sha2::{Digest, Sha256};

use crate::bot::{Entrant, Program};

pub(crate) fn of_bytes(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Returns a hash of a bot's version. For a subprocess, it covers only the command.
pub(crate) fn of_entrant(entrant: &Entrant) -> String {
    let mut hash = Sha256::new();
    match &entrant.program {
        Program::Builtin(builtin) => hash.update(format!("{builtin} 0.1.{}", builtin.revision())),
        Program::Script { moves, .. } => {
            moves.iter().for_each(|action| hash.update(format!("{action} ")))
        }
        // Firmware cannot be read back, so a new one goes unnoticed.
        Program::Serial(device) => hash.update(format!("serial@{}", device.baud)),
        Program::Command(launch) => hash.update(launch.words.join("\0")),
        Program::Human | Program::Absent(_) => {}
    }
    format!("{:x}", hash.finalize())
}
