//! Answers the editor's requests about one map file.
//!
//! A request may end in `?draft=NAME`, which is the draft that it is about.

use std::cell::LazyCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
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
            listener: Listener::bind(port, |port| drafts.secret(port))?,
            file: file.into(),
            drafts,
            turn: Mutex::new(()),
        };
        server.page(NO_DRAFT)?;
        drop(atomic::AtomicFile::create(file)?);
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
            ("POST", "store") => {
                self.drafts.store(&Painting::parse(body)?.0, draft).map(|()| String::new())?
            }
            ("POST", "discard") => self.drafts.remove(draft).map(|()| String::new())?,
            ("POST", "revert") => self.revert(draft).map(|()| String::new())?,
            _ => return Ok(Response::not_found()),
        };
        Ok(Response::text(OK, text))
    }

    /// Shows the `wanted` draft, or else the newest that was made from the file as it is, or else
    /// the file. Any draft stands in for a file that holds no map.
    fn page(&self, wanted: &str) -> Result<String> {
        let document = Document::read(&self.file);
        let can_mark =
            document.as_ref().map_or(true, |it| Draft::can_mark_arrival_points(&it.bytes));
        let is_blank = document.as_ref().is_ok_and(|it| it.bytes.is_empty());
        let saved = document.and_then(|document| {
            let (cells, original) = (document.cells()?.to_string(), document.to_original());
            Ok(Painting { version: digest(&document.bytes), shift: [0, 0], cells, original })
        });
        let problem = saved.as_ref().err().map(|error| format!("{error:#}"));
        let opens = |(name, draft): &(String, Painting)| match &saved {
            Ok(_) if wanted == NO_DRAFT => false,
            Ok(saved) => name == wanted || is_blank || draft.version == saved.version,
            Err(_) => true,
        };
        let (draft, painting) = match self.drafts.load(wanted).find(opens) {
            Some(draft) => draft,
            None => (String::new(), saved?),
        };
        let start = json!({
            "painting": painting,
            "draft": draft,
            "drafts": self.drafts.list().len(),
            "problem": problem,
            "canMarkArrivalPoints": can_mark,
        });
        Ok(super::page(&text::name(&text::stem(&self.file)), start))
    }

    /// Answers with the version that the file then has, and the original for the next Save. If the
    /// file has changed and holds no map, the answer says why.
    fn save(&self, body: &[u8], draft: &str) -> Result<Response> {
        let (mut painting, cells) = Painting::parse(body)?;
        // Another command must not save between this check and this write. A file system
        // without locks, or a drafts folder that has become unwritable, is no reason not to save.
        let _lock = self.drafts.prepare().inspect(|file| drop(file.lock()));
        let document = Document::read(&self.file)?;
        let mut version = digest(&document.bytes);
        let original = if version == painting.version {
            let mut original = painting.original.take().or_else(|| document.to_original());
            let mut shift = painting.shift;
            if let Some(original) = &mut original {
                shift = [0, 1].map(|axis| shift[axis].saturating_add(original.shift[axis]));
                original.shift = shift;
            }
            let opened = original.as_ref().and_then(|it| Document::from_original(&self.file, it));
            let bytes = opened.as_ref().unwrap_or(&document).with_cells(&cells, shift)?;
            atomic::write(&self.file, |file| file.write_all(&bytes))?;
            inform(format_args!("saved {}", text::path(&self.file)));
            version = digest(&bytes);
            original
        } else {
            let theirs = document.map();
            if !theirs.as_ref().is_ok_and(|theirs| *theirs == cells) {
                let problem = theirs.err().map(|error| format!("{error:#}"));
                let answer = json!({ "version": version, "problem": problem });
                return Ok(Response::text("412 Precondition Failed", answer.to_string()));
            }
            document.to_original()
        };
        // The work is saved, so a draft that cannot be removed does no harm.
        let _ = self.drafts.remove(draft);
        let before = LazyCell::new(|| document.cells().map_or(String::new(), |it| it.to_string()));
        for (name, _) in self.drafts.load("").filter(|(_, it)| it.is_within(&painting, &before)) {
            let _ = self.drafts.remove(&name);
        }
        Ok(Response::text(OK, json!({ "version": version, "original": original }).to_string()))
    }

    /// Discards a draft, but only if the file has a map to take its place.
    fn revert(&self, draft: &str) -> Result<()> {
        Document::read(&self.file)?.map()?;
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
