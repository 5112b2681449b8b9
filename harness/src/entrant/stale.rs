//! Detects a program left by an earlier build, which must not play if the build now writes another.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::declaration::Recipe;
use super::files;
use crate::os;

pub(super) struct StaleProgram {
    program: PathBuf,
    /// The programs in its folder before the build, with their modification times.
    before: BTreeSet<(PathBuf, SystemTime)>,
}

impl StaleProgram {
    /// Tracks the program that `recipe` runs. One in a tool's cache is deleted instead, to force a rebuild.
    pub(super) fn of(recipe: &Recipe, folder: &Path) -> Option<Self> {
        let (folder, word) =
            (os::real_path(folder), os::shell::split(&recipe.command)?.into_iter().next()?);
        let program = os::real_path(&os::find_program(&format!("./{word}"), &folder)?);
        if !program.starts_with(&folder) || !files::is_binary(&program) {
            return None;
        }
        let mut inside = program.ancestors().take_while(|above| *above != folder);
        if inside
            .any(|above| above.join("CACHEDIR.TAG").exists() && !above.join("pyvenv.cfg").exists())
        {
            let _ = fs::remove_file(program);
            return None;
        }
        files::backdate(&program);
        Some(Self { before: programs_beside(&program), program })
    }

    /// Returns the name of another program that the build wrote, if it did not write this one.
    pub(super) fn built_instead(&self) -> Option<String> {
        let after = programs_beside(&self.program);
        let written = Vec::from_iter(after.difference(&self.before).map(|(file, _)| file));
        let other = written.first().filter(|_| !written.contains(&&self.program))?;
        Some(other.file_name()?.to_string_lossy().into())
    }
}

fn programs_beside(program: &Path) -> BTreeSet<(PathBuf, SystemTime)> {
    let entries = program.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let programs =
        entries.map(|it| it.path()).filter(|it| os::is_executable(it) && files::is_binary(it));
    programs
        .filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file)))
        .map(|(time, file)| (file, time))
        .collect()
}
