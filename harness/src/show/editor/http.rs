//! A small HTTP server for one page: loopback only, under a secret path, one request a connection.
//!
//! No client can hold up another or use much memory. Each connection has its own thread, a body is
//! read only after the secret, and too many connections close the oldest.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

/// Browsers send the cookies of every other server on this host.
const MAX_HEAD_BYTES: u64 = 64 << 10;
const MAX_HEADERS: usize = 100;
/// The largest map has 16 Mi cells, and each takes a byte. Its original comes with it.
const MAX_BODY_BYTES: u64 = 40 << 20;
const MAX_CONNECTIONS: usize = 32;
const TIMEOUT: Duration = Duration::from_secs(30);
const ACCEPT_RETRY: Duration = Duration::from_millis(50);

pub(super) struct Request {
    pub(super) method: String,
    /// The part of the address after the secret.
    pub(super) path: String,
    pub(super) body: Vec<u8>,
}

pub(super) struct Response {
    pub(super) status: &'static str,
    pub(super) content_type: &'static str,
    pub(super) body: String,
}

impl Response {
    pub(super) fn text(status: &'static str, body: impl Into<String>) -> Self {
        Self { status, content_type: "text/plain", body: body.into() }
    }

    pub(super) fn not_found() -> Self {
        Self::text("404 Not Found", "this is not the whole address that `map edit` printed")
    }
}

pub(super) struct Listener {
    socket: TcpListener,
    /// The secret, between slashes.
    root: String,
    /// These are apart, so that connections without the secret cannot close those that have it.
    anonymous: Connections,
    authorised: Connections,
}

impl Listener {
    /// Port 0 stands for any free one. `secret` is given the real port.
    pub(super) fn bind(port: u16, secret: impl FnOnce(u16) -> Result<String>) -> Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}; give another with --port"))?;
        let root = format!("/{}/", secret(socket.local_addr()?.port())?);
        Ok(Self { socket, root, anonymous: Default::default(), authorised: Default::default() })
    }

    pub(super) fn address(&self) -> io::Result<String> {
        Ok(format!("http://{}{}", self.socket.local_addr()?, self.root))
    }

    pub(super) fn serve(&self, handle: &(impl Fn(Request) -> Response + Sync)) -> ! {
        thread::scope(|scope| {
            loop {
                let started = self.socket.accept().and_then(|(stream, _)| {
                    let slot = self.anonymous.add(Arc::new(stream));
                    thread::Builder::new().spawn_scoped(scope, move || self.respond(slot, handle))
                });
                // The system is short of descriptors or threads, or the client has already left.
                if started.is_err() {
                    thread::sleep(ACCEPT_RETRY);
                }
            }
        })
    }

    fn respond(&self, mut slot: Slot, handle: impl Fn(Request) -> Response) -> io::Result<()> {
        let stream = Arc::clone(&*slot);
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        let mut reader = BufReader::new(&*stream);
        let Response { status, content_type, body } = match self.parse(&read_head(&mut reader)?) {
            Ok((mut request, length)) => {
                slot = self.authorised.add(Arc::clone(&stream));
                if reader.by_ref().take(length).read_to_end(&mut request.body)? as u64 == length {
                    handle(request)
                } else {
                    Response::text("400 Bad Request", "the request was cut short")
                }
            }
            Err(refusal) => refusal,
        };
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {content_type}; charset=utf-8\r\n\
             Content-Length: {}\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
             Connection: close\r\n\r\n",
            body.len()
        );
        (&*stream).write_all((head + &body).as_bytes())?;
        stream.shutdown(Shutdown::Write)?;
        // Closing with unread input resets the connection, and the client may lose the response.
        io::copy(&mut reader.take(MAX_BODY_BYTES), &mut io::sink())?;
        drop(slot);
        Ok(())
    }

    /// Returns the request without its body, and the body's length.
    fn parse(&self, head: &[u8]) -> Result<(Request, u64), Response> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        if !parsed.parse(head).is_ok_and(|status| status.is_complete()) {
            return Err(Response::text("400 Bad Request", "the headers are invalid or too long"));
        }
        let path = parsed.path.and_then(|path| path.strip_prefix(&self.root));
        let path = path.ok_or_else(Response::not_found)?.into();
        let values = |name: &str| {
            let named =
                parsed.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
            Vec::from_iter(named.map(|header| String::from_utf8_lossy(header.value)))
        };
        let length = match (&values("Content-Length")[..], &values("Transfer-Encoding")[..]) {
            ([], []) => Some(0),
            ([length], []) => length.parse().ok(),
            _ => None,
        };
        let request =
            Request { method: parsed.method.unwrap_or("").into(), path, body: Vec::new() };
        match length {
            Some(length @ ..=MAX_BODY_BYTES) => Ok((request, length)),
            Some(_) => Err(Response::text("413 Content Too Large", "no map is that large")),
            None => Err(Response::text("411 Length Required", "give one valid Content-Length")),
        }
    }
}

/// Reads up to the first empty line, the end of the input or the limit.
fn read_head(reader: impl BufRead) -> io::Result<Vec<u8>> {
    let mut reader = reader.take(MAX_HEAD_BYTES);
    let mut head = Vec::new();
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}
    Ok(head)
}

/// A connection's place among [`Connections`]. Dropping it frees the place.
type Slot = Arc<Arc<TcpStream>>;

/// Open connections, oldest first.
#[derive(Default)]
struct Connections(Mutex<VecDeque<Weak<Arc<TcpStream>>>>);

impl Connections {
    fn add(&self, stream: Arc<TcpStream>) -> Slot {
        let mut open = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        open.retain(|slot| slot.strong_count() > 0);
        if open.len() == MAX_CONNECTIONS
            && let Some(oldest) = open.pop_front().and_then(|slot| slot.upgrade())
        {
            // Its thread then finds the end of the input, or fails to write.
            let _ = oldest.shutdown(Shutdown::Both);
        }
        let slot = Arc::new(stream);
        open.push_back(Arc::downgrade(&slot));
        slot
    }
}
