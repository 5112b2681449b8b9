//! Uninhabited stand-ins for the sandbox's types, on systems that have no sandbox.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub(crate) enum Sandbox {}

impl Sandbox {
    pub(crate) fn new<'a>(
        _secrets: &[&Path],
        _bots: impl Iterator<Item = &'a super::Launch>,
    ) -> anyhow::Result<Self> {
        anyhow::bail!("it needs Linux, on x86-64 or 64-bit Arm")
    }

    pub(crate) fn for_building(self, _libraries: Vec<PathBuf>) -> Self {
        self
    }
}

#[cfg(unix)]
pub(super) use unix::{Jail, Policy};

#[cfg(unix)]
mod unix {
    use std::io;
    use std::path::Path;
    use std::process::{Child, Command};

    use crate::os::{Exit, Launch};

    #[derive(serde::Serialize, serde::Deserialize)]
    pub(in crate::os) enum Policy {}
    pub(in crate::os) enum Jail {}

    impl super::Sandbox {
        pub(in crate::os) fn policy(&self, _: &Launch) -> Policy {
            match *self {}
        }
    }

    impl Jail {
        pub(in crate::os) fn new(policy: Policy, _: &Path) -> io::Result<Self> {
            match policy {}
        }

        pub(in crate::os) fn folder(&self) -> &Path {
            match *self {}
        }

        pub(in crate::os) fn spawn(
            &self,
            _: &[String],
            _: impl FnOnce(&mut Command),
        ) -> io::Result<io::Result<Child>> {
            match *self {}
        }

        pub(in crate::os) fn exceeded_limit(&mut self) -> Option<Exit> {
            match *self {}
        }

        pub(in crate::os) fn translate(&self, _: Exit) -> Exit {
            match *self {}
        }
    }
}
