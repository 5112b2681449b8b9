//! `--to` and `--force`, for the commands that write a map

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use explorandum_maps::Format;

use super::common::Force;
use crate::game::maps;
use crate::util::atomic::AtomicFile;
use crate::util::{OutputKind, text};

#[derive(Args)]
pub(super) struct SaveFlags {
    /// The format [default: xml for .xml, packed for .bin, and otherwise text]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<FormatName>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Text,
    Xml,
    Packed,
}

impl SaveFlags {
    /// Opens the output file, and chooses its format.
    pub(super) fn create(&self, file: &Path, inputs: Vec<PathBuf>) -> Result<(AtomicFile, Format)> {
        let format = match (self.to, text::extension(file).as_str()) {
            (Some(FormatName::Xml), _) | (None, "xml") => Format::Xml,
            (Some(FormatName::Packed), _) | (None, "bin") => Format::Packed,
            (Some(FormatName::Text), _) | (None, _) => Format::Text,
        };
        let kind = OutputKind { is_text: format != Format::Packed, ..maps::MAP };
        Ok((self.force.outputs(inputs).create(file, kind)?, format))
    }
}
