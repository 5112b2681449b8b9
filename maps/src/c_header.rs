//! Writes a map and its sight table as C arrays.

use std::io::{self, BufWriter, Write};

use explorandum_core::{Map, Range, SightTable};

/// Writes a header for the C library's `explorandum_island_borrow`. It buffers and flushes `out`.
///
/// For the `name` `atoll`, it defines `ATOLL_RANGE`, `atoll_map` and `atoll_sight`. A character that
/// C does not allow in a name becomes `_`, and `island_` goes before a name that starts with no letter.
pub fn write_c_header(map: Map<'_>, range: Range, name: &str, out: impl Write) -> io::Result<()> {
    let mut storage = vec![0; SightTable::words_needed(range)];
    let sight = SightTable::build(range, &mut storage).map_err(io::Error::other)?;
    let name = identifier(name);
    let upper = name.to_ascii_uppercase();
    let (width, height) = (map.size().width(), map.size().height());
    let mut out = BufWriter::new(out);
    writeln!(
        out,
        "// A map of {width} x {height} cells and the sight table for range {range}, for explorandum_island_borrow.
// `explorandum map embed` wrote this file. Include it in one source file.

#ifndef {upper}_ISLAND_H
#define {upper}_ISLAND_H

#include <stdint.h>

#define {upper}_RANGE UINT32_C({})
",
        range.to_bits()
    )?;
    let bytes = map.as_bytes().iter().map(|byte| format!("{byte:#04x}"));
    write_array(&mut out, &format!("uint8_t {name}_map"), bytes, 16)?;
    let words = sight.to_stored().map(|word| format!("{word:#018x}"));
    write_array(&mut out, &format!("uint64_t {name}_sight"), words, 4)?;
    writeln!(out, "#endif")?;
    out.flush()
}

fn identifier(name: &str) -> String {
    let starts_with_letter = name.starts_with(|first: char| first.is_ascii_alphabetic());
    let name = name.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "_");
    if starts_with_letter { name } else { format!("island_{name}") }
}

fn write_array(
    out: &mut impl Write,
    declaration: &str,
    items: impl Iterator<Item = String>,
    per_line: usize,
) -> io::Result<()> {
    write!(out, "static const {declaration}[] = {{")?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item},", if index % per_line == 0 { "\n    " } else { " " })?;
    }
    writeln!(out, "\n}};\n")
}
