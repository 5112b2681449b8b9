//! Detects text encodings, and rejects binary files.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::Cause;

/// How many bytes at a file's start are examined to tell text from binary data.
pub(crate) const HEAD_LEN: usize = 4096;

const DRAW: &str = "draw the map in a text file, one row a line";
const PLAIN: &str = "save it as plain text in UTF-8";
const UNPACK: &str = "save the sheet as CSV, or unpack the archive";

/// The first bytes of files that people mistake for maps, what they are, and the fix.
const SIGNATURES: [(&[u8], &str, &str); 10] = [
    (b"PK\x03\x04", "a zip archive or a workbook such as .xlsx", UNPACK),
    (b"\xd0\xcf\x11\xe0", "an Office file such as .xls", "save it as CSV or plain text"),
    (b"\x1f\x8b", "a gzip archive", "unpack it first"),
    (b"\x89PNG", "a PNG image", DRAW),
    (b"\xff\xd8\xff", "a JPEG image", DRAW),
    (b"GIF8", "a GIF image", DRAW),
    (b"%PDF-", "a PDF document", DRAW),
    (b"{\\rtf", "a rich text document", PLAIN),
    (b"\xff\xfe\0\0", "UTF-32 text", PLAIN),
    (b"\0\0\xfe\xff", "UTF-32 text", PLAIN),
];

/// Looks only at the first [`HEAD_LEN`] bytes.
pub(crate) fn check_is_text(bytes: &[u8]) -> Result<(), Cause> {
    match SIGNATURES.iter().find(|(signature, ..)| bytes.starts_with(signature)) {
        Some(&(_, what, fix)) => Err(Cause::Foreign { what, fix }),
        None if decode(head(bytes)).contains('\0') => Err(Cause::Foreign {
            what: "binary data, or UTF-16 without a byte-order mark",
            fix: PLAIN,
        }),
        None => Ok(()),
    }
}

fn head(bytes: &[u8]) -> &[u8] {
    bytes.get(..HEAD_LEN).unwrap_or(bytes)
}

/// Decodes a text file in UTF-8, in UTF-16 with a byte-order mark, or in a detected legacy
/// encoding. Invalid bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // A byte-order mark overrides the encoding that this is called on.
    unmarked_encoding(bytes).decode(bytes).0
}

/// `text` in the encoding of the file `original`, and with its byte-order mark.
pub(crate) fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(original).unwrap_or((unmarked_encoding(original), 0));
    let mut bytes = original[..mark].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(&*encoding.encode(text).0);
    }
    bytes
}

fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    // The detector expects prose. It takes rows with `…` or non-breaking spaces for Russian.
    let is_letter = |byte: &u8| !matches!(byte, ..0x80 | 0x85 | 0xa0);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
        if line.iter().any(is_letter) {
            detector.feed(line, false);
        }
    }
    // A Western domain breaks ties in favour of Windows-1252. Without it, `Hélène` becomes
    // `Hélčne`.
    detector.guess(Some(b"fr"), Utf8Detection::Deny)
}
