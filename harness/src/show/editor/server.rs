//! Answers the editor's requests about one map file.
//!
//! A request may end in `?draft=NAME`, which is the draft that its tab shows.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use explorandum_maps::{Draft, Regions, parse, survey};
use serde_json::{Value, json};

use super::document::{Document, digest};
use super::drafts::{DraftStore, Painting};
use super::http::{Listener, Request, Response};
use crate::game::maps;
use crate::util::{atomic, inform, text};

const OK: &str = "200 OK";
/// The name by which a tab asks for the file itself.
const NO_DRAFT: &str = "none";
/// The page draws every mark in each frame.
const MAX_MARKS: usize = 10_000;

pub(crate) struct Server {
    listener: Listener,
    file: PathBuf,
    drafts: DraftStore,
    /// Requests that use files take turns, so a reload sees the draft that was sent before it.
    turn: Mutex<()>,
}

impl Server {
    /// Fails now if the work could not be saved later.
    pub(crate) fn new(file: &Path, port: u16) -> Result<Self> {
        let drafts = DraftStore::new(file)?;
        let server = Self {
            listener: Listener::bind(port)?,
            file: file.into(),
            drafts,
            turn: Mutex::new(()),
        };
        server.page(NO_DRAFT)?;
        drop(atomic::AtomicFile::create(file)?);
        server.drafts.prepare()?;
        Ok(server)
    }

    pub(crate) fn address(&self) -> io::Result<String> {
        self.listener.address()
    }

    pub(crate) fn run(&self) -> ! {
        let failure = |error| Response::text("422 Unprocessable Content", format!("{error:#}"));
        self.listener.serve(&|request| self.answer(&request).unwrap_or_else(failure))
    }

    fn answer(&self, Request { method, path, body }: &Request) -> Result<Response> {
        let (path, draft) = path.split_once("?draft=").unwrap_or((path, ""));
        let _turn = (path != "findings").then(|| self.turn.lock());
        let text = match (method.as_str(), path) {
            ("GET", "") => {
                return Ok(Response {
                    status: OK,
                    content_type: "text/html",
                    body: self.page(draft)?,
                });
            }
            ("POST", "save") => return self.save(body, draft),
            ("POST", "findings") => findings(body).to_string(),
            ("POST", "drafts") => serde_json::to_string(&self.drafts.list())?,
            ("POST", "store") => self.drafts.store(&Painting::parse(body)?.0, draft)?,
            ("POST", "discard") => self.drafts.remove(draft).map(|()| String::new())?,
            ("POST", "revert") => self.revert(draft).map(|()| String::new())?,
            _ => return Ok(Response::not_found()),
        };
        Ok(Response::text(OK, text))
    }

    /// Shows the `wanted` draft, or else the newest, or else the file. A draft also stands in for
    /// a file that does not load.
    fn page(&self, wanted: &str) -> Result<String> {
        let document = Document::read(&self.file);
        let can_mark =
            document.as_ref().map_or(true, |it| Draft::can_mark_arrival_points(&it.bytes));
        let saved = document.and_then(|document| {
            let cells = document.cells()?.to_string();
            Ok(Painting { version: digest(&document.bytes), shift: [0, 0], cells })
        });
        let wants_draft = wanted != NO_DRAFT || saved.is_err();
        let (draft, painting) = match wants_draft.then(|| self.drafts.load(wanted)).flatten() {
            Some(draft) => draft,
            None => (String::new(), saved?),
        };
        let start = json!({
            "painting": painting,
            "draft": draft,
            "drafts": self.drafts.list().len(),
            "canMarkArrivalPoints": can_mark,
        });
        Ok(super::page(&text::name(&text::stem(&self.file)), start))
    }

    /// Answers with the version that the file then has, whether it was saved or not.
    fn save(&self, body: &[u8], draft: &str) -> Result<Response> {
        let (painting, cells) = Painting::parse(body)?;
        // Another command must not save between this check and this write. A file system
        // without locks, or a drafts folder that has become unwritable, is no reason not to save.
        let _lock = self.drafts.prepare().inspect(|file| drop(file.lock()));
        let document = Document::read(&self.file)?;
        let mut version = digest(&document.bytes);
        if version == painting.version {
            let bytes = document.with_cells(&cells, painting.shift)?;
            atomic::write(&self.file, |file| file.write_all(&bytes))?;
            inform(format_args!("saved {}", text::path(&self.file)));
            version = digest(&bytes);
        } else if !Draft::parse(&document.bytes).is_ok_and(|theirs| theirs == cells) {
            return Ok(Response::text("412 Precondition Failed", version));
        }
        // The work is saved, so a draft that cannot be removed does no harm.
        let _ = self.drafts.remove(draft);
        Ok(Response::text(OK, version))
    }

    /// Discards a draft, but only if the file has a map to take its place.
    fn revert(&self, draft: &str) -> Result<()> {
        let document = Document::read(&self.file)?;
        ensure!(!document.bytes.is_empty(), "{} is missing or empty", text::path(&self.file));
        document.cells()?;
        self.drafts.remove(draft)
    }
}

/// Returns the findings of `map check`, and the stranded arrival points to mark.
fn findings(cells: &[u8]) -> Value {
    let parsed = match parse(cells) {
        Ok(parsed) => parsed,
        Err(error) => return json!({ "findings": [error.to_string()], "marks": [] }),
    };
    let map = parsed.island.map();
    let warnings = parsed.warnings.iter().map(ToString::to_string);
    let findings = Vec::from_iter(warnings.chain(maps::findings(&survey(map))));
    let regions = Regions::of(map);
    let marks = regions.stranded_arrival_points().take(MAX_MARKS).map(|at| [at.x, at.y]);
    json!({ "findings": findings, "marks": Vec::from_iter(marks) })
}
