//! Serves the editor for one file, to this computer alone and under a secret path.

use std::io::{Cursor, Read, Write};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use explorandum_maps::{parse, survey};
use tiny_http::{Header, Method, Request};

use super::document::{self, Document, MAX_FILE_MIB};
use crate::game::maps;
use crate::util::{self, atomic, inform, text};

type Response = tiny_http::Response<Cursor<Vec<u8>>>;

const OK: u16 = 200;
const NOT_FOUND: u16 = 404;
const CHANGED_MEANWHILE: u16 = 412;
const FAILED: u16 = 422;

pub(crate) struct Server {
    listener: tiny_http::Server,
    file: PathBuf,
    /// As it was when the page was last loaded.
    document: Document,
    secret: String,
}

impl Server {
    pub(crate) fn new(file: &Path) -> Result<Self> {
        let document = Document::open(file)?;
        // Nobody should paint for an hour to learn that the file cannot be written.
        drop(atomic::AtomicFile::create(file)?);
        let listener = tiny_http::Server::http((Ipv4Addr::LOCALHOST, 0))
            .map_err(|error| anyhow!("cannot listen on this computer's loopback: {error}"))?;
        let secret = String::from_iter(
            [util::random_seed()?, util::random_seed()?].map(|half| format!("{half:016x}")),
        );
        Ok(Self { listener, file: file.into(), document, secret })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://{}/{}/", self.listener.server_addr(), self.secret)
    }

    /// Until the program is stopped.
    pub(crate) fn run(mut self) -> Result<()> {
        loop {
            let mut request = self.listener.recv().context("cannot take the page's requests")?;
            let response = self
                .answer(&mut request)
                .unwrap_or_else(|error| plain(FAILED, format!("{error:#}")));
            // A tab may have been closed.
            let _ = request.respond(response);
        }
    }

    fn answer(&mut self, request: &mut Request) -> Result<Response> {
        let path = request.url().strip_prefix(&format!("/{}/", self.secret)).map(String::from);
        Ok(match (request.method(), path.as_deref()) {
            (Method::Get, Some("")) => {
                self.document = Document::open(&self.file)?;
                respond(OK, "text/html", super::served(&self.document))
            }
            (Method::Post, Some("findings")) => plain(OK, findings(&body(request)?).join("\n")),
            (Method::Post, Some("save")) => self.save(request)?,
            _ => plain(NOT_FOUND, "Open the whole address that `map edit` printed.".into()),
        })
    }

    /// Answers with the version that the file then has.
    fn save(&self, request: &mut Request) -> Result<Response> {
        let bytes = self.document.bytes_for(&body(request)?)?;
        let current = document::version(&document::read(&self.file)?);
        let names_it = |header: &Header| header.field.equiv("If-Match") && header.value == *current;
        if !request.headers().iter().any(names_it) {
            return Ok(plain(CHANGED_MEANWHILE, current));
        }
        atomic::write(&self.file, |file| file.write_all(&bytes))?;
        inform(format_args!("saved {}", text::path(&self.file)));
        Ok(plain(OK, document::version(&bytes)))
    }
}

fn body(request: &mut Request) -> Result<String> {
    let most = MAX_FILE_MIB << 20;
    let mut text = String::new();
    request.as_reader().take(most + 1).read_to_string(&mut text)?;
    ensure!(text.len() as u64 <= most, "the file would be past the limit of {MAX_FILE_MIB} MiB");
    Ok(text)
}

/// Those of `map check`.
fn findings(text: &str) -> Vec<String> {
    match parse(text.as_bytes()) {
        Ok(parsed) => {
            let warnings = parsed.warnings.iter().map(ToString::to_string);
            warnings.chain(maps::findings(&survey(parsed.island.map()))).collect()
        }
        Err(error) => vec![error.to_string()],
    }
}

fn plain(status: u16, text: String) -> Response {
    respond(status, "text/plain", text)
}

fn respond(status: u16, kind: &str, text: String) -> Response {
    let headers = [
        format!("Content-Type: {kind}; charset=utf-8"),
        "Cache-Control: no-store".into(),
        "X-Content-Type-Options: nosniff".into(),
    ];
    let headers = headers.iter().filter_map(|header| header.parse::<Header>().ok());
    headers.fold(Response::from_data(text).with_status_code(status), Response::with_header)
}
