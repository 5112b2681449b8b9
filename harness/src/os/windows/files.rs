//! Locks, and the names that Windows forbids.

use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Component, Path};
use std::process::Command;

use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;

use crate::util::text;

const FORBIDDEN: [char; 7] = ['<', '>', ':', '"', '|', '?', '*'];
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

/// Opens or creates a file with a lock that allows readers. Fails with `WouldBlock` if another run holds it.
pub(crate) fn lock_for_writing(path: &Path) -> io::Result<File> {
    // `File::lock` would block readers too, and a file that is open for appending cannot be truncated.
    let mut options = File::options();
    options.write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ);
    options.open(path).map_err(|error| match error.raw_os_error().map(i32::cast_unsigned) {
        Some(ERROR_SHARING_VIOLATION) => io::ErrorKind::WouldBlock.into(),
        _ => error,
    })
}

/// Does nothing, since Windows has no executable bit.
pub(crate) fn make_executable(_: &File) {}

/// Lets only this user open a folder. A file inherits its folder's permissions, so it needs no change.
pub(crate) fn make_private(path: &Path) -> io::Result<()> {
    if !path.is_dir() {
        return Ok(());
    }
    let variable = |name| std::env::var(name).map_err(io::Error::other);
    let grant = format!("{}\\{}:(OI)(CI)F", variable("USERDOMAIN")?, variable("USERNAME")?);
    let mut icacls = Command::new(Path::new(&variable("SystemRoot")?).join("System32/icacls.exe"));
    let done = icacls.arg(path).args(["/inheritance:r", "/grant:r", &grant]).output()?;
    if done.status.success() { Ok(()) } else { Err(io::Error::other("icacls failed")) }
}

/// Refuses a name that Windows would reject, or treat as a device or an alternate data stream.
pub(crate) fn check_new_path(path: &Path) -> Result<(), String> {
    for part in path.components() {
        let Component::Normal(name) = part else { continue };
        let name = name.to_string_lossy();
        if let Some(ch) = name.chars().find(|c| FORBIDDEN.contains(c) || c.is_ascii_control()) {
            return Err(format!("Windows allows no {ch:?} in a name; choose another"));
        }
        if is_device(&name) {
            let name = text::quoted(&name);
            return Err(format!("Windows keeps the name {name} for a device; choose another"));
        }
    }
    Ok(())
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = stem.strip_suffix(|last| "123456789¹²³".contains(last));
    DEVICES.contains(&&*stem) || matches!(port, Some("COM" | "LPT"))
}
